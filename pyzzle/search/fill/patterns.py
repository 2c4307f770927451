"""Drawing the pattern of a fill-in: few cheater blocks, a spread of lengths, and crossings that the list can make."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from pyzzle.core.mask import BoolGrid
from pyzzle.core.symmetry import Span
from pyzzle.core.word import Placement, Position
from pyzzle.search.fill.designer import Designer
from pyzzle.search.fill.kernels.blocks import DRAWING_RUN, Drawing, anneal_blocks, flip_cells
from pyzzle.search.fill.tables import FillIndex
from pyzzle.search.fill.traditions import Tradition
from pyzzle.search.limits import room

_STRICTNESS = 1.5
_UNLISTED_LENGTH_COST = 6.0
_COMFORTABLE_SLACK = 0.7
_LONGEST_TAIL = 12
_CHEATER_COST, _TOUCHING_COST = 1.2, 5.0
_UNSTRAINED_CELLS, _STRAIN_FOR_LARGE_SHARES, _MOST_STRAIN = 450, 2.2, 2.5
_TELLING_LENGTH = 6  # A list that crosses words of this length with ease is never strained.
_CROSSING_GROWTH, _CHEATER_GROWTH, _HEAT_GROWTH = 3.2, 1.8, 0.75  # For each unit of strain.


def crossable(mask: BoolGrid, tradition: Tradition) -> BoolGrid:
    """The cells that can be in as many words as the tradition wants, whose other cells can too."""
    while True:
        lengths = room(mask) + room(mask[::-1, ::-1])[:, ::-1, ::-1] - 1
        kept: BoolGrid = (lengths.max(0) if tradition.uncrossed_share else lengths.min(0)) >= tradition.shortest
        if (kept == mask).all():
            return kept
        mask = kept


class FillInDesigner(Designer):
    """A pattern that keeps the rules of a `tradition`. With more `hardness`, from 0 to 2, it has fewer lengths."""

    _moves_per_cell, _temperatures = 400, (1.5, 0.15)

    def __init__(
        self,
        mask: BoolGrid,
        symmetry: str | None,
        index: FillIndex,
        tradition: Tradition,
        rng: np.random.Generator,
        hardness: int = 0,
    ) -> None:
        super().__init__(crossable(mask, tradition), symmetry, index, rng)
        usable, size, self._tradition = int(mask.sum()), math.prod(self._shape), tradition
        if tradition.uncrossed_share:  # Its words may end in uncrossed letters, and a few may hang on one cell.
            self._longest_tail = _LONGEST_TAIL
        if tradition.blocks_apart:
            corners = product((0, mask.shape[0] - 1), (0, mask.shape[1] - 1))
            self.always_open = frozenset(cell for cell in corners if self.room[cell])
        crossing_costs = _crossing_costs(self._listed, index.chance_of_agreeing, tradition)
        strain = _strain(usable, crossing_costs) if tradition.large_shares else 0.0
        (hot, cold), heat = self._temperatures, 1 + _HEAT_GROWTH * strain
        self._temperatures = hot * heat, cold * heat
        wanted, run = _wanted_counts(self._listed, tradition, hardness, usable, strain), np.zeros(1, DRAWING_RUN)
        self._most = self._listed.copy()
        self._most[1] = usable if tradition.uncrossed_share else 0
        run["random"], run["blocks"] = rng.integers(1, 2**62), usable
        length = np.arange(len(wanted))
        too_long = np.maximum(length - np.flatnonzero(self._listed).max(), 0)
        self._drawing = Drawing(
            run=run,
            stride=self._shape[1],
            most_blocks=usable - tradition.least_letters(mask),
            cheater_cost=0.0 if tradition.blocks_apart else _CHEATER_COST * (1 + _CHEATER_GROWTH * strain),
            touching_cost=_TOUCHING_COST if tradition.blocks_apart else 0.0,
            is_usable=np.pad(mask, 1).ravel(),
            is_open=np.zeros(size, bool),
            is_movable=np.pad(self.room, 1).ravel(),
            images=self._images,
            caution=np.ones(size),
            lengths=np.zeros((2, size), np.int64),
            counts=np.zeros(len(wanted), np.int64),
            wanted=wanted,
            strictness=(length > 0) * _STRICTNESS / (wanted + 2),
            run_cost=((length > 0) & (self._most == 0)) * _UNLISTED_LENGTH_COST + too_long,
            crossing_cost=crossing_costs * (1 + _CROSSING_GROWTH * strain),
            held=np.zeros(size, np.int64),
            letter_cost=np.zeros((1, 1, 1)),
            moved=np.zeros(24, np.int64),
        )
        flip_cells(self._drawing, self._cells)
        anneal_blocks(self._drawing, self._cells, 0, 0.0, 0.0)  # This compiles it before any clock starts.

    def demands(self, span: Span) -> set[tuple[Position, bool]]:
        """The cells that must be open (True) or closed for the pattern to have a slot. Some may lie outside it."""
        demands = super().demands(span)
        if not self._tradition.blocks_apart:
            return demands
        is_inside = np.pad(self.room, (0, 2))  # Row and column -1 are then outside too.
        blocks = [cell for cell, opens in demands if not opens and is_inside[cell]]
        beside = [at for i, j in blocks for at in ((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1))]
        return demands | {(at, True) for at in beside if is_inside[at]}

    def letter_costs(self, letter: str) -> Any:
        """What it costs to cross a letter, by length and position. Where it may stay uncrossed, that is free."""
        costs = super().letter_costs(letter)
        if self._tradition.uncrossed_share:
            costs[1] = 0
        return costs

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
        is_scarce = drawing.counts > self._most
        at_fault = np.flatnonzero(drawing.is_open & is_scarce[drawing.lengths].any(axis=0))
        if not len(at_fault) and self._tradition.blocks_apart:
            is_block = drawing.is_usable & ~drawing.is_open
            at_fault = np.flatnonzero(is_block & (np.roll(is_block, 1) | np.roll(is_block, drawing.stride)))
        if not len(at_fault) and drawing.run["blocks"][0] > drawing.most_blocks:
            at_fault = self._cells[~drawing.is_open[self._cells]]
        elif not len(at_fault):
            at_fault = self._cut_off()
        return self._position(self._rng.choice(at_fault)) if len(at_fault) else None


def _strain(usable: int, crossing_costs: Any) -> float:
    """How much easier than usual a pattern must be: a large one uses up the words that are handiest to cross."""
    if usable <= _UNSTRAINED_CELLS or not crossing_costs.diagonal()[: _TELLING_LENGTH + 1][-1]:
        return 0.0
    return min(math.log(usable / _UNSTRAINED_CELLS), _MOST_STRAIN)


def _wanted_counts(listed: Any, tradition: Tradition, hardness: int, usable: int, strain: float) -> Any:
    """How many slots of each length to aim for. A length of which the list has few words gives way to the others."""
    length, shares = np.arange(len(listed)), tradition.shares[hardness]
    if tradition.large_shares and not hardness:
        blend = min(strain / _STRAIN_FOR_LARGE_SHARES, 1)
        shares = {each: share + blend * (tradition.large_shares[each] - share) for each, share in shares.items()}
    letters = tradition.usual_share_of_letters * usable
    wanted = np.array([shares.get(each, 1e-6) for each in range(len(listed))]) * (listed > 0)
    for _ in range(3):
        wanted = np.minimum(wanted * (2 - tradition.uncrossed_share) * letters / (wanted @ length), listed / 2)
    wanted[1] = tradition.uncrossed_share * letters  # An uncrossed letter is a run of one cell.
    return wanted


def _crossing_costs(listed: Any, chance_of_agreeing: float, tradition: Tradition) -> Any:
    """A cell's *slack* is its share of the logarithm of the number of fills that random words would allow."""
    freedom = np.log(np.maximum(listed, 1)) / np.maximum(np.arange(len(listed)), 1)
    freedom[: tradition.shortest] = freedom.max()
    slack = freedom[:, None] + freedom + math.log(chance_of_agreeing)
    # With a poor list every crossing is hard, and only the differences matter, or the blocks would take over.
    costs = np.square(np.maximum(min(_COMFORTABLE_SLACK, slack.max()) - slack, 0))
    if tradition.uncrossed_share:
        costs[1], costs[:, 1], costs[1, 1] = 0, 0, _UNLISTED_LENGTH_COST
    return costs
