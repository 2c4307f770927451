"""Drawing the pattern of a fill-in: few cheater blocks, a spread of lengths, and crossings that the list can make."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from pyzzle.core.mask import BoolGrid, largest_piece
from pyzzle.core.symmetry import Span, cell_images
from pyzzle.core.word import Placement, Position
from pyzzle.search.budget import Budget
from pyzzle.search.fill.kernels.blocks import DRAWING_RUN, Drawing, anneal_blocks, flip_cells
from pyzzle.search.fill.tables import FillIndex
from pyzzle.search.limits import room

SHORTEST = 3
LEAST_PERCENT = 78

# The share of the words that should have each length. The fewer the lengths, the harder it is to begin a solve.
SPREAD = {3: 0.21, 4: 0.25, 5: 0.2, 6: 0.14, 7: 0.11, 8: 0.06, 9: 0.03}
NARROW = {3: 0.2, 4: 0.3, 5: 0.3, 6: 0.2}
NARROWEST = {3: 0.25, 4: 0.4, 5: 0.35}
_USUAL_SHARE_OF_LETTERS = 0.82
_STRICTNESS = 1.5
_UNLISTED_LENGTH_COST = 6.0
_COMFORTABLE_SLACK = 0.7
_AMPLE_WORDS = 30  # A letter is easy to cross where so many words have it.
_MOVES_PER_CELL = 400
_MOVE_WORK = 150
_HOT, _COLD = 1.5, 0.15
_REDRAWN_RADIUS = 4
_CAUTION_RADIUS, _CAUTION_GROWTH, _CAUTION_MEMORY, _MOST_CAUTION = 2, 1.6, 0.95, 6


def least_letters(mask: BoolGrid) -> int:
    """How many cells of a fill-in must have a letter."""
    return math.ceil(int(mask.sum()) * LEAST_PERCENT / 100)


def crossable(mask: BoolGrid) -> BoolGrid:
    """The cells that can be in two words, whose other cells can too."""
    while True:
        lengths = room(mask) + room(mask[::-1, ::-1])[:, ::-1, ::-1] - 1
        kept: BoolGrid = np.minimum(*lengths) >= SHORTEST
        if (kept == mask).all():
            return kept
        mask = kept


class Designer:
    """A pattern with a symmetry, which can be drawn again wherever it turns out to be at fault."""

    def __init__(
        self, mask: BoolGrid, symmetry: str | None, index: FillIndex, shares: dict[int, float], rng: np.random.Generator
    ) -> None:
        self._rng, self._symmetry, self._shape = rng, symmetry, (mask.shape[0] + 2, mask.shape[1] + 2)
        self.room, self._index = crossable(mask), index
        self._costs_by_letter: dict[str, Any] = {}
        self._cells = np.flatnonzero(np.pad(self.room, 1))
        self._listed = np.zeros(max(self._shape), np.int64)
        self._listed[: len(index.groups)] = [len(group) for group in index.groups]
        usable, size = int(mask.sum()), math.prod(self._shape)
        wanted, run = _wanted_counts(self._listed, shares, usable), np.zeros(1, DRAWING_RUN)
        run["random"], run["blocks"] = rng.integers(1, 2**62), usable
        length = np.arange(len(wanted))
        too_long = np.maximum(length - np.flatnonzero(self._listed).max(), 0)
        self._drawing = Drawing(
            run=run,
            stride=self._shape[1],
            most_blocks=usable - least_letters(mask),
            is_usable=np.pad(mask, 1).ravel(),
            is_open=np.zeros(size, bool),
            is_movable=np.pad(self.room, 1).ravel(),
            images=_orbits(symmetry, self._shape),
            caution=np.ones(size),
            lengths=np.zeros((2, size), np.int64),
            counts=np.zeros(len(wanted), np.int64),
            wanted=wanted,
            strictness=(length > 0) * _STRICTNESS / (wanted + 2),
            run_cost=((length > 0) & (self._listed == 0)) * _UNLISTED_LENGTH_COST + too_long,
            crossing_cost=_crossing_costs(self._listed, index.chance_of_agreeing),
            held=np.zeros(size, np.int64),
            letter_cost=np.zeros((1, 1, 1)),
            moved=np.zeros(16, np.int64),
        )
        flip_cells(self._drawing, self._cells)
        anneal_blocks(self._drawing, self._cells, 0, 0.0, 0.0)  # This compiles it before any clock starts.

    @property
    def spans(self) -> list[Span]:
        """The slots."""
        lengths = room(self._open)
        before = np.stack([np.roll(self._open, 1, axis) for axis in (0, 1)])
        starts = np.argwhere(((lengths > 0) & ~before).transpose(1, 2, 0)).tolist()
        return [Span(ori, i - 1, j - 1, int(lengths[ori, i, j])) for i, j, ori in starts]

    @property
    def pattern(self) -> Any:
        """A copy of the pattern, for `restore`."""
        return self._drawing.is_open.copy()

    def restore(self, pattern: Any) -> None:
        """Go back to an earlier pattern, without the caution of the failed one: it would pile up into blocks."""
        self._drawing.caution[:] = 1
        flip_cells(self._drawing, np.flatnonzero(self._drawing.is_open != pattern))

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
        letters = sorted({letter for placement in placements for letter in placement.word.cells})
        costs = [np.zeros((len(self._listed),) * 2), *map(self.letter_costs, letters)]
        drawing, stride = self._drawing._replace(letter_cost=np.stack(costs)), self._shape[1]
        self._drawing, drawing.held[:] = drawing, 0
        for placement in placements:
            for (i, j), letter in zip(placement.positions, placement.word.cells, strict=True):
                drawing.held[(i + 1) * stride + j + 1] = 1 + letters.index(letter)
        held = {(i + 1) * stride + j + 1: opens for p in placements for (i, j), opens in self.demands(p.span)}
        drawing.is_movable[self._cells] = True
        drawing.is_movable[list(held)] = False
        flip_cells(drawing, np.array([at for at in sorted(held) if drawing.is_open[at] != held[at]], np.int64))

    def draw(self, budget: Budget, around: Position | None = None) -> None:
        """Draw the whole pattern afresh, or the part around a cell."""
        cells = self._cells if around is None else self._near(around, _REDRAWN_RADIUS)
        orbit = int((self._drawing.images[cells] >= 0).sum(axis=1).max())
        moves = _MOVES_PER_CELL * len(cells) // (orbit if around is None else 4)
        # The cooling goes in stages, between which a large grid can be interrupted.
        stages = np.linspace(_HOT * orbit, _COLD * orbit, 2 + len(cells) // 500)
        for hot, cold in pairwise(stages):
            if not budget.is_spent:
                anneal_blocks(self._drawing, cells, moves // (len(stages) - 1), hot, cold)
        budget.used += _MOVE_WORK * moves * orbit

    def take_care(self, cell: Position) -> None:
        """Make hard crossings cost more around a cell where a fill has stuck."""
        caution, images = self._drawing.caution, self._drawing.images[self._near(cell, _CAUTION_RADIUS)]
        caution[:] = 1 + _CAUTION_MEMORY * (caution - 1)
        near = np.unique(images[images >= 0])
        caution[near] = np.minimum(caution[near] * _CAUTION_GROWTH, _MOST_CAUTION)

    def fault(self) -> Position | None:
        """A cell near which the pattern breaks a rule of fill-ins, or wants more words than the list has."""
        drawing = self._drawing
        is_scarce = drawing.counts > self._listed
        at_fault = np.flatnonzero(drawing.is_open & is_scarce[drawing.lengths].any(axis=0))
        if not len(at_fault) and drawing.run["blocks"][0] > drawing.most_blocks:
            at_fault = self._cells[~drawing.is_open[self._cells]]
        elif not len(at_fault):
            main = largest_piece(self._open)
            cut_off = self._open & ~main
            behind_one_block = np.any([np.roll(main, step, axis) for step in (-2, 2) for axis in (0, 1)], axis=0)
            at_fault = np.flatnonzero(cut_off & behind_one_block if (cut_off & behind_one_block).any() else cut_off)
        return self._position(self._rng.choice(at_fault)) if len(at_fault) else None

    def neck(self) -> Position | None:
        """A cell that alone joins two parts of the pattern, which would then be two puzzles."""
        is_open, stride = self._drawing.is_open, self._shape[1]
        around = np.array([-stride - 1, -stride, -stride + 1, 1, stride + 1, stride, stride - 1, -1])
        cells = self._cells[is_open[self._cells]]
        rings = is_open[cells[:, None] + around]
        for cell in cells[(rings & ~np.roll(rings, 1, axis=1)).sum(axis=1) > 1]:
            rest = self._open.copy()
            rest.flat[cell] = False
            if (rest != largest_piece(rest)).any():
                return self._position(cell)
        return None

    def letter_costs(self, letter: str) -> Any:
        """What it costs to cross a letter, by length and position: much where few words have it."""
        if letter not in self._costs_by_letter:
            counts = np.zeros((len(self._listed),) * 2)
            for length in range(SHORTEST, len(self._index.groups)):
                counts[length, :length] = self._index.count_having(letter, length)
            self._costs_by_letter[letter] = np.maximum(np.log(_AMPLE_WORDS / (counts + 0.2)), 0)
        return self._costs_by_letter[letter]

    def _position(self, cell: int) -> Position:
        i, j = divmod(int(cell), self._shape[1])
        return i - 1, j - 1

    @property
    def _open(self) -> Any:
        return self._drawing.is_open.reshape(self._shape)

    def _near(self, cell: Position, radius: int) -> Any:
        i, j = np.divmod(self._cells, self._shape[1])
        return self._cells[np.maximum(abs(i - 1 - cell[0]), abs(j - 1 - cell[1])) <= radius]


def _wanted_counts(listed: Any, shares: dict[int, float], usable: int) -> Any:
    """How many slots of each length to aim for. A length of which the list has few words gives way to the others."""
    length = np.arange(len(listed))
    wanted = np.array([shares.get(each, 1e-6) for each in range(len(listed))]) * (listed > 0)
    for _ in range(3):
        wanted = np.minimum(wanted * 2 * _USUAL_SHARE_OF_LETTERS * usable / (wanted @ length), listed / 2)
    return wanted


def _crossing_costs(listed: Any, chance_of_agreeing: float) -> Any:
    """A cell's *slack* is its share of the logarithm of the number of fills that random words would allow."""
    freedom = np.log(np.maximum(listed, 1)) / np.maximum(np.arange(len(listed)), 1)
    freedom[:SHORTEST] = freedom.max()
    slack = freedom[:, None] + freedom + math.log(chance_of_agreeing)
    # With a poor list every crossing is hard, and only the differences matter, or the blocks would take over.
    return np.square(np.maximum(min(_COMFORTABLE_SLACK, slack.max()) - slack, 0))


def _orbits(symmetry: str | None, shape: tuple[int, int]) -> Any:
    (height, width), (i, j) = shape, np.indices(shape)
    images = [(i, j), *(cell_images(symmetry, width, height, i, j) if symmetry else ())]
    orbits = np.sort(np.stack([(row * width + column).ravel() for row, column in images], axis=1))
    orbits[:, 1:][orbits[:, 1:] == orbits[:, :-1]] = -1
    return orbits
