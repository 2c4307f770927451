"""A walk that Python steers, for objectives that are not sums.

Late acceptance takes a move that is no worse than the board of some moves ago. It only compares
scores, so it needs no temperature and no idea of an objective's scale.
"""

from collections import deque

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.objectives import Score, score
from pyzzle.search.budget import Budget
from pyzzle.search.problem import Problem
from pyzzle.search.trail import Trail, score_if_no_worse

_MOVES = 30
_MEMORY = 20
_SHRINK_CHANCE = 0.15
_COLLAPSE_CHANCE = 0.3


class LateAcceptance:
    """Proposes moves in compiled code and judges each by the exact objectives."""

    _best: Score
    _current: Score
    _recent: deque[Score]

    def __init__(self, problem: Problem, board: Board, rng: np.random.Generator) -> None:
        self._objectives, self._rng = problem.objectives, rng
        self._engine = problem.engine(board, rng)
        self._restart(score(board, problem.objectives))

    def walk(self, trail: Trail, budget: Budget) -> None:
        """Make a few moves, offering each new best board."""
        engine = self._engine
        if trail.score > self._best:
            engine.load(trail.best)
            self._restart(trail.score)
        engine.vary_taste(self._rng)
        for draw in self._rng.random(_MOVES).tolist():
            if budget.spent(trail.epochs) >= 1:
                return
            if draw < _COLLAPSE_CHANCE:
                engine.rebuild(collapse=True, kick=True, fill=True)
            elif not engine.propose(refill=draw < 1 - _SHRINK_CHANCE):
                continue
            board = engine.board()
            bar = min(self._current, self._recent[0])
            values = score_if_no_worse(board, self._objectives, bar) if engine.connected else None
            engine.settle(values is not None)
            self._current = values or self._current
            self._recent.append(max(self._current, self._recent[0]))
            if self._current > self._best:
                self._best = self._current
                trail.offer(board)

    def _restart(self, values: Score) -> None:
        self._best = self._current = values
        self._recent = deque([values] * _MEMORY, maxlen=_MEMORY)
