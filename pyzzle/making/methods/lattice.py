"""The British lattice: words lie on alternate rows and columns, so the cells between those lines are blocks."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import BoolGrid, as_mask, largest_piece, own_symmetry
from pyzzle.core.rules import spellings
from pyzzle.core.state import PuzzleState
from pyzzle.core.symmetry import needs_square
from pyzzle.errors import FitError, PlacementError, PyzzleError, warn
from pyzzle.making.progress import Progress
from pyzzle.making.request import Method, Request
from pyzzle.options.groups import GenerateOptions
from pyzzle.search.budget import Budget
from pyzzle.search.fill.designer import SHORTEST
from pyzzle.text.messages import Message

_FEWEST_SYMMETRIC_WORDS = 4


def lattice_options(mask: BoolGrid, options: GenerateOptions) -> GenerateOptions:
    """The options with the symmetry that a lattice has by default."""
    if options["dense"]:
        text = "A lattice has no words side by side, so it can be neither dense nor a fill-in."
        raise PyzzleError(Message("dense_lattice", text))
    if (shorter := min(mask.shape)) < SHORTEST:
        text = "A lattice needs at least {least} rows and columns, not {side}."
        raise PyzzleError(Message("thin_lattice", text, least=SHORTEST, side=shorter))
    return options | {"symmetry": options["symmetry"] or own_symmetry(mask)}


def lattice_of(board: Board, *, centred: bool = False) -> BoolGrid:
    """The cells of a lattice that has the board's words. Its lines run along the edges, or through the centre."""
    for rows, columns in product(_lines(board.height, centred), _lines(board.width, centred)):
        cells = board.mask & (rows[:, None] | columns)
        is_square = not needs_square(board.symmetry) or (rows == columns).all()
        if is_square and cells.any() and all(cells[at] for at in board.letters):
            # The outline may cut off scraps. Mirrored pieces stay, since no one of them is the lattice.
            piece = largest_piece(cells)
            return piece if 2 * piece.sum() > cells.sum() and all(piece[at] for at in board.letters) else cells
    text = (
        "A lattice has words only on every other row and column, and the pinned {words} cannot all be on those. "
        "Move a word by one cell."
    )
    raise PlacementError(Message("pins_off_lattice", text, words=spellings(board.placements)))


def _lines(side: int, centred: bool) -> list[BoolGrid]:
    """The ways to take every other line, the best first. They are counted from both edges, so as to be symmetric."""
    from_edge = np.minimum(np.arange(side), np.arange(side)[::-1])
    if side % 2 == 0:  # The two middle lines are neighbours, so neither is taken.
        return [from_edge % 2 == side // 2 % 2]
    first = side // 2 % 2 if centred else 0
    return [from_edge % 2 == first, from_edge % 2 != first]


class OnLattice(Method):
    """Has the `annealer` search a frame from which the cells between the lines are cut out."""

    name = "lattice"

    def __init__(self, request: Request, annealer: Callable[[Request], Method]) -> None:
        super().__init__(request)
        self._new_annealer = annealer
        self._begin(request.start.record.board.symmetry)
        inner = self._annealer
        self.epochs, self.retry_epochs, self.spare_epochs = inner.epochs, inner.retry_epochs, inner.spare_epochs
        self.requirements = replace(self.requirements, fixed_pattern=True)

    def _begin(self, symmetry: str | None) -> None:
        start, self._symmetry = self.request.start, symmetry
        # A symmetric search grows from words that cross at the centre.
        holed = as_mask(lattice_of(replace(start.record.board, symmetry=symmetry), centred=bool(symmetry)))
        self._annealer = self._new_annealer(replace(self.request, start=_framed(start, holed, symmetry)))

    def search(self, budget: Budget, spare: Budget, progress: Progress) -> PuzzleState:
        """The annealer's grid, in the whole frame. A symmetry that nobody asked for gives way if it allows no grid."""
        if self._symmetry and not self.request.options["symmetry"]:
            with suppress(FitError):
                self._grid = self._annealer.search(budget, spare, progress)
                board = self._grid.record.board
                if budget.stop.is_set() or (board.nwords >= _FEWEST_SYMMETRIC_WORDS and not self.missing_from(board)):
                    return self._whole(self._grid)
            self._begin(None)
            budget = Budget(budget.work, budget.seconds, budget.stop, budget.starts, budget.jobs)
        if self._symmetry != self.request.start.record.board.symmetry:
            warn(Message("lattice_not_symmetric", "The lattice is not symmetric, since these words gave none that is."))
        self._grid = self._annealer.search(budget, spare, progress)
        return self._whole(self._grid)

    def refine(self, grid: PuzzleState, seed: int) -> PuzzleState:
        """What the annealer makes of its grid."""
        return self._whole(self._annealer.refine(self._grid, seed))

    def _whole(self, state: PuzzleState) -> PuzzleState:
        return _framed(state, self.request.start.record.board.mask, self._symmetry)


def _framed(state: PuzzleState, mask: BoolGrid, symmetry: str | None) -> PuzzleState:
    board, origin = (
        replace(each, mask=mask, symmetry=symmetry) for each in (state.record.board, state.timeline.origin)
    )
    return replace(state, record=replace(state.record, board=board), timeline=replace(state.timeline, origin=origin))
