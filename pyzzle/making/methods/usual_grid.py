"""The grid that a kind of puzzle wishes for, where the user's options leave the choice open."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pyzzle.core.mask import own_symmetry
from pyzzle.core.state import PuzzleState
from pyzzle.errors import FitError, PlacementError
from pyzzle.kinds import kind_named
from pyzzle.making.methods.fill_in import FillIn
from pyzzle.making.methods.magazine import Magazine, can_fill_a_pattern
from pyzzle.making.request import Method, Request
from pyzzle.search.fill.traditions import tradition_of

_LEAST_LATTICE_SIDE = 5


def usual_method(request: Request) -> Callable[[Request], Method] | None:
    """The method for the kind's own sort of grid, if it has one and the request allows it.

    Where that finds no pattern, the request's method takes over, with no symmetry that the user did not state.
    """
    start, options = request.start, request.options
    if options["lattice"] or not kind_named(start.record.kind).grid_wishes.patterned:
        return None
    if not can_fill_a_pattern(request, (tradition := tradition_of(request.vocabulary.words)).shortest):
        return None

    def annealer(screened: Request) -> Method:
        return request.method(replace(screened, start=start))

    if tradition.uncrossed_share:
        return partial(_fill_in, annealer=annealer)
    # A lattice would lose the outline of a shape, and might have no line where a word is pinned.
    is_lattice = not options["dense"] and start.record.board.mask.all() and not start.record.board.placements
    is_lattice = is_lattice and min(start.record.board.mask.shape) >= _LEAST_LATTICE_SIDE
    return lambda screened: Magazine(replace(screened, start=_symmetric(start)), annealer, is_lattice=bool(is_lattice))


def _fill_in(request: Request, annealer: Callable[[Request], Method]) -> Method:
    with suppress(FitError, PlacementError):
        return FillIn(request, annealer)
    return annealer(request)


def _symmetric(start: PuzzleState) -> PuzzleState:
    board = start.record.board
    board = replace(board, symmetry=board.symmetry or own_symmetry(board.mask))
    return replace(start, record=replace(start.record, board=board))
