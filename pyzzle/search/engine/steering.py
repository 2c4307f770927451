"""Driving the kernels that steer a search toward a number of stars."""

import math

import numpy as np

from pyzzle.core.board import Board
from pyzzle.search.engine.index import Lexicon
from pyzzle.search.engine.kernels.stars import GAUGE, GROUP_SIZE, LINK, SLOT, StarMeter
from pyzzle.search.engine.kernels.state import EngineState
from pyzzle.search.engine.kernels.steering import steer

_ON_LEVEL_SHARE = 0.3  # The cost of a shortfall adapts so that this share of the moves ends on the wanted level.
_PRICING_MOVES = 10_000
_FIRST_COST, _LEAST_COST, _MOST_COST = 2.0, 0.5, 8.0
_VARIED_FROM_STARS = 3
_LEAST_LENGTHS, _MOST_SHARE = 3, 0.5
_WORDS_OF_A_USABLE_LENGTH = 10
_LEAST_CELLS_FOR_VARIETY = 120
_MOST_STEERED_CELLS = 900
_OVERTIME = {1: 5, 2: 10, 3: 20, 4: 40, 5: 100}
_WORDS_FOR_FULL_OVERTIME = 150
_CELLS_OF_TUNING = 225


def can_steer(board: Board) -> bool:
    """Whether the grid is small enough to be solved after each move. A larger one gets its level from its givens."""
    return bool(board.mask.sum() <= _MOST_STEERED_CELLS)


def overtime_for(stars: range, board: Board, words: int) -> int:
    """The further epochs that these stars may take with so many `words`. A short list soon shows all that it can do."""
    epochs = _OVERTIME[stars[0]] * min(words / _WORDS_FOR_FULL_OVERTIME, 1)
    return math.ceil(epochs * min(_CELLS_OF_TUNING / board.mask.sum(), 1))


class Steering:
    """Anneals with a cost for missing the `stars`. No fixed cost would suit every list, so it adapts."""

    def __init__(self, stars: range, board: Board, lexicon: Lexicon) -> None:
        self._meter = _meter_for(board, lexicon)
        self._gauge = gauge = self._meter.gauge[0]
        gauge.least_stars, gauge.most_stars, gauge.shortfall_cost, gauge.most_share = (
            stars[0],
            stars[-1],
            _FIRST_COST,
            1,
        )
        usable_lengths = np.count_nonzero(np.bincount(lexicon.length) >= _WORDS_OF_A_USABLE_LENGTH)
        if (
            stars[0] >= _VARIED_FROM_STARS
            and usable_lengths >= _LEAST_LENGTHS
            and board.mask.sum() >= _LEAST_CELLS_FOR_VARIETY
        ):
            gauge.least_lengths, gauge.most_share = _LEAST_LENGTHS, _MOST_SHARE

    @property
    def last_stars(self) -> int:
        """The stars of the board that was measured last, or 0 if it could not be solved."""
        return int(self._gauge.stars)

    def anneal(self, state: EngineState, moves: int, temperature: float, least_gain: float) -> bool:
        """Make `moves` moves at one temperature, and say whether the best board changed."""
        gauge = self._gauge
        gauge.moves_on_level = 0
        improved = steer(state, self._meter, moves, temperature, least_gain)
        change = math.exp((_ON_LEVEL_SHARE * moves - gauge.moves_on_level) / _PRICING_MOVES)
        gauge.shortfall_cost = min(max(gauge.shortfall_cost * change, _LEAST_COST), _MOST_COST)
        return improved


def _meter_for(board: Board, lexicon: Lexicon) -> StarMeter:
    cells, lengths = int(board.mask.sum()), np.arange(lexicon.length.max() + 1)
    return StarMeter(
        gauge=np.zeros(1, dtype=GAUGE),
        slots=np.zeros(cells, dtype=SLOT),
        links=np.zeros(2 * cells, dtype=LINK),
        sizes=np.zeros_like(lengths),
        first_letter=GROUP_SIZE * (np.cumsum(lengths) - lengths),
        letters=np.zeros(GROUP_SIZE * lengths.sum(), dtype=np.int64),
        letter_bits=np.zeros(lexicon.alphabet_size + 1, dtype=np.int64),
        options=np.zeros((3, cells), dtype=np.int64),
        once=np.zeros_like(lengths),
        twice=np.zeros_like(lengths),
    )
