"""The best layout in a small frame: find the tightest that holds every word, then interlock them in one near it."""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import BoolGrid
from pyzzle.core.objectives import Objective, ObjectiveValues, required_count
from pyzzle.core.rules import islands
from pyzzle.core.word import Cells, Placement
from pyzzle.search.budget import Budget
from pyzzle.search.engine.kernels.state import INTERLOCK
from pyzzle.search.fit import boxes
from pyzzle.search.fit.frames import Frames
from pyzzle.search.fit.shrinking import EPOCH_MOVES, Report
from pyzzle.search.limits import room
from pyzzle.search.optimizers.symmetric_start import first_figures
from pyzzle.search.problem import SearchProblem

_BATCH = 250
_MOVES_BEFORE_ISLANDS = 16 * _BATCH
_FAVOUR = 0.2
_FIRST_CELLS_PER_LETTER, _MOST_CELLS_PER_LETTER = 2.2, 12
_GROWTH, _FIRST_STEP = 1.15, 0.08  # The change in area from one frame to the next, up and down.
_LEAST_PATIENCE, _MOST_FIRST_PATIENCE, _PATIENCE_SHARE = 300, 100_000, 0.6
# Refining is hot, and pays much for crossings, because a loop of words closes only if several move at once.
_CHARGE_COST = 0.3  # A point of charge is worth this many typical words.
_FILL_POINTS = -1  # With the same words, fewer filled cells mean more crossings.
_CROSSING_VALUE = 0.7
_HEAT = 3.2


def good_looking(problem: SearchProblem, frames: Frames, strength: float = 1) -> SearchProblem:
    """The problem with its last aim, which is more crossings, replaced by a low cost in these frames.

    The `strength` scales what crossings and charges count against words and stars.
    """
    surrogate = replace(
        problem.surrogate,
        priorities=(*problem.surrogate.priorities[:-1], (INTERLOCK, 1)),
        complete=False,
        crossing_value=strength * _CROSSING_VALUE,
        charge_cost=strength * _CHARGE_COST,
        fill_points=_FILL_POINTS,
        zones=frames.zones,
    )
    look = Objective("look", lambda board: frames.cost(frames.settled(board)), -1)
    return replace(problem, surrogate=surrogate, objectives=(*problem.objectives[:-1], look))


class Packer:
    """One search for the best layout of the `required` words. The problem may have other words, to be used sparingly.

    It goes on from `start`, which may be empty and need not be in one of the frames.
    """

    def __init__(
        self,
        problem: SearchProblem,
        required: Collection[Cells],
        frames: Frames,
        start: Board,
        rng: np.random.Generator,
        budget: Budget,
        report: Report,
        moves: int = 0,
    ) -> None:
        self._problem, self._required, self._frames = problem, required, frames
        self._rng, self._budget, self._report, self._moves = rng, budget, report, moves
        self._counts = required_count(problem.surrogate.required), required_count(required)
        self._latest, self._tightest = start, math.inf
        self.best = replace(start, placements=())

    def merit(self, board: Board) -> ObjectiveValues:
        """Higher is better: the words that come first, all the required ones, few others, and a low cost."""
        return (*(count(board) for count in self._counts), -board.nwords, -self._frames.cost(board))

    def offer(self, board: Board) -> None:
        """Keep `board` if it is the best so far."""
        board = self._frames.settled(board)
        if not self.best.placements or self.merit(board) > self.merit(self.best):
            self.best = board
        if self._is_whole(board):
            self._tightest = min(self._tightest, self._frames.area_of(board.mask))

    def pack(self, looseness: float = 1) -> None:
        """Search for as long as the budget lasts. With a `looseness` above 1, settle for a frame so much larger."""
        self._grow()
        if self._tightest == math.inf:
            return
        self._shrink()
        tightest, whole = self._tightest, self.best
        if looseness > 1:
            self.best = replace(whole, placements=())
            self._attempt(self._frames.around(looseness * tightest), 1, refining=True)
            self.best = self.best if self._is_whole(self.best) else whole
            return
        first, rooms = self._spent, self._frames.rooms
        for number, more in enumerate(rooms, 1):
            mask, self._latest = self._frames.around(more * tightest), self.best
            if math.log(self._frames.area_of(mask)) >= self._frames.cost(self.best):  # No layout there could win.
                mask = self.best.mask
            self._attempt(mask, first + (1 - first) * number / len(rooms), refining=True)

    @property
    def _spent(self) -> float:
        return self._budget.spent(self._moves / EPOCH_MOVES)

    def _is_whole(self, board: Board) -> bool:
        return self._counts[1](board) == len(self._required)

    def _grow(self) -> None:
        letters = sum(map(len, self._required))
        area = _FIRST_CELLS_PER_LETTER * letters
        while self._tightest == math.inf:
            self._attempt(mask := self._frames.around(area), 1)
            area = min(_GROWTH * max(area, self._frames.area_of(mask)), _MOST_CELLS_PER_LETTER * letters)
            if self._spent >= 1:
                return

    def _shrink(self) -> None:
        step, has_gained = _FIRST_STEP, True
        while self._spent < self._frames.shrinking_shares[has_gained]:
            area, began = self._tightest, self._moves
            mask = self._frames.within(min(area * (1 - step), area - 1))
            if mask is None and step * area < 1:
                return
            if mask is not None:
                self._attempt(mask, self._frames.shrinking_shares[True])
                has_gained = self._tightest < area
            if self._tightest == area or self._moves - began > self._patience() / 3:
                step /= 2

    def _patience(self) -> float:
        return max(min(_LEAST_PATIENCE * len(self._required), _MOST_FIRST_PATIENCE), _PATIENCE_SHARE * self._moves)

    def _attempt(self, mask: BoolGrid, until: float, *, refining: bool = False) -> None:
        """Anneal in one frame until every word is in or patience ends, or if `refining`, until that share is spent."""
        start, began = self._start_in(mask), self._moves
        if not start.placements:
            self._moves += int(self._patience())
            return
        last_move = math.inf if refining else began + self._patience()
        engine = (good_looking(self._problem, self._frames) if refining else self._problem).engine(start, self._rng)
        if not start.symmetry:
            engine.rebuild(kick=True, fill=True)
            engine.settle(True)
        if engine.connected:
            self.offer(engine.board())
        else:
            engine.seek_connection()
        while self._moves < last_move and self._spent < until:
            if self._moves == began + _MOVES_BEFORE_ISLANDS:
                engine.allow_islands()
            heat = _HEAT if refining else 1
            improved = engine.anneal(_BATCH, heat * engine.parameters.cold)
            if not start.symmetry:
                engine.favour_missing(_FAVOUR)
            self._moves += _BATCH
            if improved and engine.best_nwords >= len(self._required):
                self.offer(board := engine.best_board())
                if not refining and self._is_whole(board):
                    last_move = self._moves
            if self._moves % EPOCH_MOVES < _BATCH and self.best.placements:
                self._report(self.best, self._spent, self._moves // EPOCH_MOVES, engine.board)
        if engine.run.has_best:
            self.offer(engine.best_board())
        self._latest = engine.board()

    def _start_in(self, mask: BoolGrid) -> Board:
        """As much of the latest figure as fits, or else one word. A symmetric figure is begun afresh."""
        latest, lexicon = self._latest, self._problem.index.lexicon
        empty = Board(mask, (), latest.dense, latest.symmetry)
        if latest.symmetry:
            is_same = self._is_whole(latest) and np.array_equal(latest.mask, mask) and len(islands(latest)) == 1
            return latest if is_same else next(first_figures(empty, lexicon, self._rng), empty)
        if latest.placements and (start := boxes.squeezed(latest, mask, self._rng)).placements:
            return start
        word = min(lexicon.words, key=lambda word: len(word.cells))
        places = self._rng.permutation(np.argwhere(room(mask) >= len(word.cells)))[:1].tolist()
        return replace(empty, placements=tuple(Placement(ori, i, j, word) for ori, i, j in places))
