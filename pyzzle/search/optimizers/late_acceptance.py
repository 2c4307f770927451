"""Late acceptance hill climbing, for objectives that are not sums.

Late acceptance takes a move that is no worse than the board of some moves ago. It only compares
scores, so it needs no temperature and no idea of an objective's scale.
"""

from collections import deque

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.objectives import ObjectiveValues, score
from pyzzle.search.budget import Budget
from pyzzle.search.incumbent import Incumbent, score_if_no_worse
from pyzzle.search.problem import SearchProblem

_MOVES = 30
_MEMORY = 20
_SHRINK_CHANCE = 0.15
_COLLAPSE_CHANCE = 0.3


class LateAcceptance:
    """Proposes moves in compiled code and judges each by the exact objectives."""

    _best: ObjectiveValues
    _current: ObjectiveValues
    _recent: deque[ObjectiveValues]

    def __init__(self, problem: SearchProblem, board: Board, rng: np.random.Generator) -> None:
        self._objectives, self._rng = problem.objectives, rng
        self._engine = problem.engine(board, rng)
        self._restart(score(board, problem.objectives))

    def advance(self, incumbent: Incumbent, budget: Budget) -> None:
        """Make a few moves, offering each new best board."""
        engine = self._engine
        if incumbent.score > self._best:
            engine.load(incumbent.best)
            self._restart(incumbent.score)
        engine.randomize_priorities(self._rng)
        for draw in self._rng.random(_MOVES).tolist():
            if budget.spent(incumbent.epochs) >= 1:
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
                incumbent.offer(board)

    def _restart(self, values: ObjectiveValues) -> None:
        self._best = self._current = values
        self._recent = deque([values] * _MEMORY, maxlen=_MEMORY)
