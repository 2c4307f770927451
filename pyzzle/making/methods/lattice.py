"""The British lattice: words lie on alternate rows and columns, so the cells between those lines are blocks."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import BoolGrid, as_mask, largest_piece
from pyzzle.core.rules import spellings
from pyzzle.core.state import PuzzleState
from pyzzle.core.symmetry import needs_square
from pyzzle.errors import PlacementError
from pyzzle.making.progress import Progress
from pyzzle.making.request import Method, Request
from pyzzle.search.budget import Budget
from pyzzle.text.messages import Message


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

    def __init__(self, request: Request, annealer: Callable[[Request], Method]) -> None:
        super().__init__(request)
        board = request.start.record.board
        # A symmetric search grows from words that cross at the centre.
        self._mask, holed = board.mask, as_mask(lattice_of(board, centred=True))
        self._annealer = inner = annealer(replace(request, start=_framed(request.start, holed)))
        self.epochs, self.retry_epochs, self.spare_epochs = inner.epochs, inner.retry_epochs, inner.spare_epochs
        self.requirements = replace(self.requirements, fixed_pattern=True)

    def search(self, budget: Budget, spare: Budget, progress: Progress) -> PuzzleState:
        """The annealer's grid, in the whole frame."""
        self._grid = self._annealer.search(budget, spare, progress)
        return _framed(self._grid, self._mask)

    def refine(self, grid: PuzzleState, seed: int) -> PuzzleState:
        """What the annealer makes of its grid."""
        return _framed(self._annealer.refine(self._grid, seed), self._mask)


def _framed(state: PuzzleState, mask: BoolGrid) -> PuzzleState:
    record = replace(state.record, board=replace(state.record.board, mask=mask))
    return replace(
        state, record=record, timeline=replace(state.timeline, origin=replace(state.timeline.origin, mask=mask))
    )
