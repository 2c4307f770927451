"""Drawing the pattern of a magazine's skeleton or a British lattice, in which every word is crossed twice or more."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import BoolGrid
from pyzzle.core.word import Position
from pyzzle.search.engine.kernels.star_meter import GROUP_SIZE
from pyzzle.search.fill.designer import Designer
from pyzzle.search.fill.kernels.blocks import DRAWING_RUN
from pyzzle.search.fill.kernels.open_pattern import LONGEST_MOVE, Sketch, anneal_sketch
from pyzzle.search.fill.tables import FillIndex

_SHARE_OF_LETTERS, _DENSE_SHARE_OF_LETTERS, _LEAST_SHARE_OF_LETTERS = 0.645, 0.72, 0.45
_CROSSINGS_PER_WORD = 1.5
_MOST_CROSSINGS = 4  # More earn nothing, since they would leave a solver little to decide.
_FAULT_COST = 3.0
_CROSSING_GAIN = 0.45
_VOID_COST, _OUTLINE_GAIN = 0.5, 0.3
_BARE_COST = 0.8
_LENGTH_STRICTNESS, _LETTER_STRICTNESS = 1.0, 15.0
_UNWANTED_LENGTH_COST = 3.0
_COMFORTABLE_SLACK = 1.0
_MOST_OF_A_LENGTH = 0.85 * GROUP_SIZE
_LISTED_PER_SLOT = 8


class MagazineDesigner(Designer):
    """A pattern for the `frame`, with open cells only in `room`. `shares` has the share of the words of each length.

    If it `is_full`, it aims for as many letters as a dense one has.
    """

    _moves_per_cell, _temperatures, _longest_tail = 1000, (0.9, 0.2), 3

    def __init__(
        self,
        frame: Board,
        room: BoolGrid,
        index: FillIndex,
        shares: Mapping[int, float],
        rng: np.random.Generator,
        *,
        is_full: bool = False,
    ) -> None:
        super().__init__(room, frame.symmetry, index, rng)
        usable, size, self._frame = np.pad(frame.mask, 1), math.prod(self._shape), frame
        letters = (_DENSE_SHARE_OF_LETTERS if frame.dense or is_full else _SHARE_OF_LETTERS) * usable.sum()
        wanted, run = _wanted_counts(self._listed, shares, letters), np.zeros(1, DRAWING_RUN)
        run["random"] = rng.integers(1, 2**62)
        self._most = np.minimum(self._listed, GROUP_SIZE) if wanted.max() <= _MOST_OF_A_LENGTH else self._listed
        strictness = _LENGTH_STRICTNESS / (wanted + 2)
        wanted[0], strictness[:2] = letters, (_LETTER_STRICTNESS / letters, 0)
        square_cost = np.zeros((size, 5))
        square_cost[:, 0], square_cost[:, 4] = _VOID_COST * _squares(usable).ravel(), _FAULT_COST * (not frame.dense)
        is_inland = np.all([np.roll(usable, step, axis) for step in (-1, 1) for axis in (0, 1)], axis=0)
        most_bare = 2 if (room == frame.mask).all() else 1
        self._drawing = Sketch(
            run=run,
            stride=self._shape[1],
            is_open=np.zeros(size, bool),
            is_movable=np.pad(room, 1).ravel(),
            images=self._images,
            caution=np.ones(size),
            cell_cost=-_OUTLINE_GAIN * ~is_inland.ravel(),
            square_cost=square_cost,
            word_cost=_word_costs(self._listed, wanted, index.chance_of_agreeing),
            bare_cost=_BARE_COST * (np.arange(len(wanted)) > most_bare),
            counts=np.zeros(len(wanted), np.int64),
            wanted=wanted,
            strictness=strictness,
            earlier_counts=np.zeros(len(wanted), np.int64),
            moved=np.zeros(LONGEST_MOVE * self._images.shape[1], np.int64),
        )
        self._flip(self._cells[:0])  # This compiles it before any clock starts.

    def fault(self) -> Position | None:
        """A cell of a word that dangles or whose length is too common, of a block of four, or of a second piece."""
        is_open, counts = self._open, self._drawing.counts
        is_crossing = np.all([is_open & (np.roll(is_open, 1, axis) | np.roll(is_open, -1, axis)) for axis in (0, 1)], 0)
        at_fault = [
            (i + 1) * self._shape[1] + j + 1
            for span in self.spans
            if counts[span.length] > self._most[span.length]
            or sum(is_crossing[i + 1, j + 1] for i, j in span.positions) < 2
            for i, j in span.positions
        ]
        if not self._frame.dense:
            at_fault += np.flatnonzero(_squares(is_open)).tolist()
        if counts[0] < _LEAST_SHARE_OF_LETTERS * self._frame.mask.sum():
            at_fault = self._cells.tolist()
        at_fault = at_fault or self._cut_off().tolist()
        return self._position(self._rng.choice(at_fault)) if at_fault else None

    def _flip(self, cells: Any) -> None:
        anneal_sketch(self._drawing, cells, 0, 0.0, 0.0)

    def _anneal(self, cells: Any, moves: int, hot: float, cold: float) -> None:
        anneal_sketch(self._drawing, cells, max(moves, 1), hot, cold)


def _squares(cells: Any) -> Any:
    """The top left cell of each square of four."""
    pairs = cells & np.roll(cells, -1, 0)
    return pairs & np.roll(pairs, -1, 1)


def _wanted_counts(listed: Any, shares: Mapping[int, float], letters: float) -> Any:
    """How many slots of each length to aim for. A length that would be too common gives way to the others."""
    length = np.arange(len(listed))
    wanted = np.array([shares.get(each, 1e-4 / (1 + each) ** 4) for each in range(len(listed))]) * (listed > 0)
    # A huge grid must have more of a length than the meter of the stars can hold.
    most = np.minimum(listed / _LISTED_PER_SLOT, max(_MOST_OF_A_LENGTH, letters / 15))
    for _ in range(100):
        wanted = np.minimum(wanted * letters / max(wanted @ (length - _CROSSINGS_PER_WORD), 1e-12), most)
    return wanted


def _word_costs(listed: Any, wanted: Any, chance_of_agreeing: float) -> Any:
    """A word's *slack* is its share of the logarithm of the number of fills that random words would allow."""
    length, crossings = np.ogrid[: len(listed), : len(listed)]
    slack = np.log(np.maximum(listed, 1))[:, None] + crossings / 2 * math.log(chance_of_agreeing)
    costs = _CROSSING_GAIN * (
        2 * _CROSSINGS_PER_WORD - np.minimum(crossings, np.minimum(length // 2 + 1, _MOST_CROSSINGS))
    )
    costs += np.maximum(_COMFORTABLE_SLACK - slack, 0) * (listed > 0)[:, None] + _FAULT_COST * (crossings < 2)
    costs += np.where(listed > 0, _UNWANTED_LENGTH_COST * (wanted < 0.25), _FAULT_COST)[:, None]
    costs += np.maximum(length - np.flatnonzero(listed).max(), 0)
    costs[1] = 0
    costs[1, 0] = _FAULT_COST / 2  # A lone cell is met twice.
    return costs
