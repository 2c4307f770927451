"""Drawing the pattern of a fill-in: few cheater blocks, a spread of lengths, and crossings that the list can make."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from pyzzle.core.mask import BoolGrid
from pyzzle.core.word import Placement, Position
from pyzzle.search.fill.designer import SHORTEST, Designer
from pyzzle.search.fill.kernels.blocks import DRAWING_RUN, Drawing, anneal_blocks, flip_cells
from pyzzle.search.fill.tables import FillIndex
from pyzzle.search.limits import room

LEAST_PERCENT = 78

# The share of the words that should have each length. The fewer the lengths, the harder it is to begin a solve.
SPREAD = {3: 0.21, 4: 0.25, 5: 0.2, 6: 0.14, 7: 0.11, 8: 0.06, 9: 0.03}
NARROW = {3: 0.2, 4: 0.3, 5: 0.3, 6: 0.2}
NARROWEST = {3: 0.25, 4: 0.4, 5: 0.35}
_USUAL_SHARE_OF_LETTERS = 0.82
_STRICTNESS = 1.5
_UNLISTED_LENGTH_COST = 6.0
_COMFORTABLE_SLACK = 0.7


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


class FillInDesigner(Designer):
    """A pattern in which every open cell is in two slots."""

    _moves_per_cell, _temperatures = 400, (1.5, 0.15)

    def __init__(
        self, mask: BoolGrid, symmetry: str | None, index: FillIndex, shares: dict[int, float], rng: np.random.Generator
    ) -> None:
        super().__init__(crossable(mask), symmetry, index, rng)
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
            images=self._images,
            caution=np.ones(size),
            lengths=np.zeros((2, size), np.int64),
            counts=np.zeros(len(wanted), np.int64),
            wanted=wanted,
            strictness=(length > 0) * _STRICTNESS / (wanted + 2),
            run_cost=((length > 0) & (self._listed == 0)) * _UNLISTED_LENGTH_COST + too_long,
            crossing_cost=_crossing_costs(self._listed, index.chance_of_agreeing),
            held=np.zeros(size, np.int64),
            letter_cost=np.zeros((1, 1, 1)),
            moved=np.zeros(24, np.int64),
        )
        flip_cells(self._drawing, self._cells)
        anneal_blocks(self._drawing, self._cells, 0, 0.0, 0.0)  # This compiles it before any clock starts.

    def hold(self, placements: Sequence[Placement]) -> None:
        """Make slots for these words, whose demands must agree, and keep them until the next call."""
        letters = sorted({letter for placement in placements for letter in placement.word.cells})
        costs = [np.zeros((len(self._listed),) * 2), *map(self.letter_costs, letters)]
        drawing, stride = self._drawing._replace(letter_cost=np.stack(costs)), self._shape[1]
        self._drawing, drawing.held[:] = drawing, 0
        for placement in placements:
            for (i, j), letter in zip(placement.positions, placement.word.cells, strict=True):
                drawing.held[(i + 1) * stride + j + 1] = 1 + letters.index(letter)
        super().hold(placements)

    def _flip(self, cells: Any) -> None:
        flip_cells(self._drawing, cells)

    def _anneal(self, cells: Any, moves: int, hot: float, cold: float) -> None:
        anneal_blocks(self._drawing, cells, moves, hot, cold)

    def fault(self) -> Position | None:
        """A cell near which the pattern breaks a rule of fill-ins, or wants more words than the list has."""
        drawing = self._drawing
        is_scarce = drawing.counts > self._listed
        at_fault = np.flatnonzero(drawing.is_open & is_scarce[drawing.lengths].any(axis=0))
        if not len(at_fault) and drawing.run["blocks"][0] > drawing.most_blocks:
            at_fault = self._cells[~drawing.is_open[self._cells]]
        elif not len(at_fault):
            at_fault = self._cut_off()
        return self._position(self._rng.choice(at_fault)) if len(at_fault) else None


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
