"""Driving the kernels that steer a search toward a number of stars."""

import math

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.board import Board
from pyzzle.core.levels import FAIR_ROUNDS, Aim
from pyzzle.search.engine.index import Lexicon
from pyzzle.search.engine.kernels.star_meter import GAUGE, GROUP_SIZE, LINK, SLOT, StarMeter, steer
from pyzzle.search.engine.kernels.state import BORDER, NONE, EngineState

_ON_LEVEL_SHARE = 0.3  # The cost of a shortfall adapts so that this share of the moves ends on the wanted level.
_PRICING_MOVES = 10_000
_FIRST_COST, _LEAST_COST, _MOST_COST = 4.0, 1.0, 12.0
_HARDNESS_PRICE = 0.22  # A unit of hardness is worth this many typical words for each word on the grid.
_CELLS_PER_WORD = 8
_WORDS_TO_SPARE = 500  # A longer list keeps its grid full at up to twice that price.
_VARIED_FROM_STARS = 3
_LEAST_LENGTHS, _MOST_SHARE, _MOST_SHORT = 3, 0.5, 0.25
_WORDS_OF_A_USABLE_LENGTH = 10
_LEAST_CELLS_FOR_VARIETY = 120
_MOST_STEERED_CELLS = 1000
_OVERTIME = {1: 5, 2: 10, 3: 20, 4: 40, 5: 60}
_WORDS_FOR_FULL_OVERTIME = 150
_CELLS_OF_TUNING = 225


def can_steer(board: Board) -> bool:
    """Whether the grid is small enough to be solved after each move. A larger one gets its level from its givens."""
    return bool(board.mask.sum() <= _MOST_STEERED_CELLS)


def overtime_for(aim: Aim, board: Board, words: int) -> int:
    """The further epochs that this aim may take with so many `words`. A short list soon shows all that it can do."""
    epochs = _OVERTIME[aim.least] * min(words / _WORDS_FOR_FULL_OVERTIME, 1)
    return math.ceil(epochs * min(_CELLS_OF_TUNING / board.mask.sum(), 1))


class Steering:
    """Anneals with a cost for missing the `aim`. No fixed cost would suit every list, so it adapts."""

    def __init__(self, aim: Aim, board: Board, lexicon: Lexicon) -> None:
        cells = int(board.mask.sum())
        self._meter = meter_for(aim, cells, lexicon.length, lexicon.alphabet_size)
        self.gauge = gauge = self._meter.gauge[0]
        gauge.hardness_price = aim.hardest * _HARDNESS_PRICE * cells / _CELLS_PER_WORD
        gauge.hardness_price *= min(max(len(lexicon.words) / _WORDS_TO_SPARE, 1), 2)
        if aim.starter:
            gauge.centre_down, gauge.centre_across = (side - 1 + 2 * BORDER for side in board.mask.shape)

    def anneal(self, state: EngineState, moves: int, temperature: float, least_gain: float) -> bool:
        """Make `moves` moves at one temperature, and say whether the best board changed."""
        gauge = self.gauge
        gauge.moves_on_level = 0
        improved = steer(state, self._meter, moves, temperature, least_gain)
        change = math.exp((_ON_LEVEL_SHARE * moves - gauge.moves_on_level) / _PRICING_MOVES)
        gauge.shortfall_cost = min(max(gauge.shortfall_cost * change, _LEAST_COST), _MOST_COST)
        return improved


def meter_for(aim: Aim, cells: int, listed: NDArray[np.int64], alphabet_size: int) -> StarMeter:
    """The arrays that measure a grid of so many `cells`, whose words come from a list with the `listed` lengths."""
    gauge, lengths = np.zeros(1, dtype=GAUGE).view(np.recarray), np.arange(listed.max() + 1)
    gauge.least_stars, gauge.most_stars, gauge.shortfall_cost = aim.least, aim.most, _FIRST_COST
    gauge.most_share, gauge.most_short, gauge.centre_down = 1, 1, NONE
    usable = np.flatnonzero(np.bincount(listed) >= _WORDS_OF_A_USABLE_LENGTH)
    if aim.least >= _VARIED_FROM_STARS and len(usable) >= _LEAST_LENGTHS and cells >= _LEAST_CELLS_FOR_VARIETY:
        gauge.least_lengths, gauge.most_share = _LEAST_LENGTHS, _MOST_SHARE
        # Three kana make a word of ordinary length.
        gauge.short, gauge.most_short = 3 if np.median(listed) >= 5 else 2, _MOST_SHORT
    return StarMeter(
        gauge=np.asarray(gauge),
        slots=np.zeros(cells, dtype=SLOT),
        links=np.zeros(2 * cells, dtype=LINK),
        sizes=np.zeros_like(lengths),
        first_letter=GROUP_SIZE * (np.cumsum(lengths) - lengths),
        letters=np.zeros(GROUP_SIZE * lengths.sum(), dtype=np.int64),
        letter_bits=np.zeros(alphabet_size + 1, dtype=np.int64),
        options=np.zeros((2, cells), dtype=np.int64),
        looks=np.zeros(4 * FAIR_ROUNDS * cells, dtype=np.int64),
        once=np.zeros_like(lengths),
        twice=np.zeros_like(lengths),
    )
