"""What the designers of patterns share. Cells are numbered along the rows of a grid that has a closed border."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from pyzzle.core.mask import BoolGrid, largest_piece
from pyzzle.core.symmetry import Span, cell_images
from pyzzle.core.word import Placement, Position
from pyzzle.search.budget import Budget
from pyzzle.search.fill.tables import FillIndex
from pyzzle.search.limits import room

SHORTEST = 3
_AMPLE_WORDS = 30  # A letter is easy to cross where so many words have it.
_MOVE_WORK = 150
_REDRAWN_RADIUS = 4
_CAUTION_RADIUS, _CAUTION_GROWTH, _CAUTION_MEMORY, _MOST_CAUTION = 2, 1.6, 0.95, 6


class Designer(ABC):
    """A pattern with a symmetry, which can be drawn again wherever it turns out to be at fault.

    Only the cells of `room` can be open. A subclass has the arrays of its kernels in `_drawing`.
    """

    always_open: frozenset[Position] = frozenset()
    _drawing: Any
    _moves_per_cell: int
    _temperatures: tuple[float, float]
    _longest_tail = 0  # So many cells may hang on one, as the end of a word does.

    def __init__(self, room: BoolGrid, symmetry: str | None, index: FillIndex, rng: np.random.Generator) -> None:
        self._rng, self._symmetry, self._shape = rng, symmetry, (room.shape[0] + 2, room.shape[1] + 2)
        self.room, self._index = room, index
        self._costs_by_letter: dict[str, Any] = {}
        self._cells, self._images = np.flatnonzero(np.pad(room, 1)), _orbits(symmetry, self._shape)
        self._listed = np.zeros(max(self._shape), np.int64)
        self._listed[: len(index.groups)] = [len(group) for group in index.groups]

    @abstractmethod
    def fault(self) -> Position | None:
        """A cell near which the pattern breaks a rule, or wants more words than the list has."""

    @abstractmethod
    def _flip(self, cells: Any) -> None:
        """Open those of `cells` that are closed, and close the others."""

    @abstractmethod
    def _anneal(self, cells: Any, moves: int, hot: float, cold: float) -> None:
        """Make moves that start at one of `cells`."""

    @property
    def spans(self) -> list[Span]:
        """The slots."""
        lengths = room(self._open)
        before = np.stack([np.roll(self._open, 1, axis) for axis in (0, 1)])
        starts = np.argwhere(((lengths > 1) & ~before).transpose(1, 2, 0)).tolist()
        return [Span(ori, i - 1, j - 1, int(lengths[ori, i, j])) for i, j, ori in starts]

    @property
    def pattern(self) -> Any:
        """A copy of the pattern, for `restore`."""
        return self._drawing.is_open.copy()

    def restore(self, pattern: Any) -> None:
        """Go back to an earlier pattern, without the caution of the failed one: it would pile up into blocks."""
        self._drawing.caution[:] = 1
        self._flip(np.flatnonzero(self._drawing.is_open != pattern))

    def demands(self, span: Span) -> set[tuple[Position, bool]]:
        """The cells that must be open (True) or closed for the pattern to have a slot. Some may lie outside it."""
        ori, i, j, length = span
        cells = Span(ori, i - (1 - ori), j - ori, length + 2).positions
        own = {(cell, 0 < offset <= length) for offset, cell in enumerate(cells)}
        if self._symmetry is None:
            return own
        height, width = self.room.shape
        return own | {(at, opens) for cell, opens in own for at in cell_images(self._symmetry, width, height, *cell)}

    def hold(self, placements: Sequence[Placement]) -> None:
        """Make slots for these words, whose demands must agree, and keep them until the next call."""
        drawing, stride = self._drawing, self._shape[1]
        held = {(i + 1) * stride + j + 1: opens for p in placements for (i, j), opens in self.demands(p.span)}
        held |= {(i + 1) * stride + j + 1: True for i, j in self.always_open}
        drawing.is_movable[self._cells] = True
        drawing.is_movable[list(held)] = False
        self._flip(np.array([at for at in sorted(held) if drawing.is_open[at] != held[at]], np.int64))

    def draw(self, budget: Budget, around: Position | None = None) -> None:
        """Draw the whole pattern afresh, or the part around a cell."""
        cells = self._cells if around is None else self._near(around, _REDRAWN_RADIUS)
        orbit = int((self._images[cells] >= 0).sum(axis=1).max())
        moves = self._moves_per_cell * len(cells) // (orbit if around is None else 4)
        first, last = self._temperatures
        # The cooling goes in stages, between which a large grid can be interrupted.
        stages = np.linspace(first * orbit, last * orbit, 2 + len(cells) // 500)
        for hot, cold in pairwise(stages):
            if not budget.is_spent:
                self._anneal(cells, moves // (len(stages) - 1), hot, cold)
        budget.used += _MOVE_WORK * moves * orbit

    def take_care(self, cell: Position) -> None:
        """Make hard crossings cost more around a cell where a fill has stuck."""
        caution, images = self._drawing.caution, self._images[self._near(cell, _CAUTION_RADIUS)]
        caution[:] = 1 + _CAUTION_MEMORY * (caution - 1)
        near = np.unique(images[images >= 0])
        caution[near] = np.minimum(caution[near] * _CAUTION_GROWTH, _MOST_CAUTION)

    def neck(self) -> Position | None:
        """A cell that alone joins two parts of the pattern, which would then be two puzzles."""
        is_open, stride = self._drawing.is_open, self._shape[1]
        around = np.array([-stride - 1, -stride, -stride + 1, 1, stride + 1, stride, stride - 1, -1])
        cells = self._cells[is_open[self._cells]]
        rings = is_open[cells[:, None] + around]
        for cell in cells[(rings & ~np.roll(rings, 1, axis=1)).sum(axis=1) > 1]:
            rest = self._open.copy()
            rest.flat[cell] = False
            if np.count_nonzero(rest != largest_piece(rest)) > self._longest_tail:
                return self._position(cell)
        return None

    def letter_costs(self, letter: str) -> Any:
        """What it costs to cross a letter, by length and position: much where few words have it."""
        if letter not in self._costs_by_letter:
            counts = np.zeros((len(self._listed),) * 2)
            for length in np.flatnonzero(self._listed).tolist():
                counts[length, :length] = self._index.count_having(letter, length)
            self._costs_by_letter[letter] = np.maximum(np.log(_AMPLE_WORDS / (counts + 0.2)), 0)
        return self._costs_by_letter[letter]

    def _cut_off(self) -> Any:
        """The cells outside the largest piece, or if there are any, those of them that one block parts from it."""
        main = largest_piece(self._open)
        cut_off = self._open & ~main
        behind_one_block = np.any([np.roll(main, step, axis) for step in (-2, 2) for axis in (0, 1)], axis=0)
        return np.flatnonzero(cut_off & behind_one_block if (cut_off & behind_one_block).any() else cut_off)

    def _position(self, cell: int) -> Position:
        i, j = divmod(int(cell), self._shape[1])
        return i - 1, j - 1

    @property
    def _open(self) -> Any:
        return self._drawing.is_open.reshape(self._shape)

    def _near(self, cell: Position, radius: int) -> Any:
        i, j = np.divmod(self._cells, self._shape[1])
        return self._cells[np.maximum(abs(i - 1 - cell[0]), abs(j - 1 - cell[1])) <= radius]


def _orbits(symmetry: str | None, shape: tuple[int, int]) -> Any:
    (height, width), (i, j) = shape, np.indices(shape)
    images = [(i, j), *(cell_images(symmetry, width, height, i, j) if symmetry else ())]
    orbits = np.sort(np.stack([(row * width + column).ravel() for row, column in images], axis=1))
    orbits[:, 1:][orbits[:, 1:] == orbits[:, :-1]] = -1
    return orbits
