"""Optimizers that offer one grid an epoch: the user's own, and local search, whose history shows every step."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.objectives import ObjectiveValues, score
from pyzzle.core.rules import islands, unmatched
from pyzzle.errors import PyzzleError
from pyzzle.search.budget import Budget
from pyzzle.search.incumbent import Incumbent
from pyzzle.search.optimizers.construction import rebuild_events
from pyzzle.search.problem import SearchProblem

Scorer = Callable[[Board], ObjectiveValues]


class LocalSearch:
    """Each epoch breaks the grid into islands, keeps the largest, refills it, and takes it if it is no worse."""

    name = "local_search"

    def __init__(self, problem: SearchProblem, board: Board, rng: np.random.Generator) -> None:
        self._engine = problem.engine(board, rng)

    @staticmethod
    def default_epochs(board: Board) -> int:
        """The epochs of a search without a budget."""
        return 1000

    def run_epoch(self, incumbent: Incumbent, budget: Budget) -> None:
        """Offer one rebuilt board."""
        engine, before = self._engine, incumbent.best
        engine.rebuild(collapse=True, kick=True, fill=True)
        board = engine.board()
        taken = engine.connected and incumbent.offer(
            board, take_ties=True, steps=lambda: rebuild_events(before, board, engine)
        )
        engine.settle(taken)


@dataclass(frozen=True)
class CustomStrategy:
    """A user's optimizer in the form that a search runs. `propose` makes a candidate from the best board."""

    name: str
    propose: Callable[[Board, Scorer, np.random.Generator], Board]

    def default_epochs(self, board: Board) -> int:
        """The epochs of a search without a budget."""
        return 100

    def __call__(self, problem: SearchProblem, board: Board, rng: np.random.Generator) -> "_CustomStart":
        """Begin one start."""
        return _CustomStart(self, problem, rng)


@dataclass(frozen=True)
class _CustomStart:
    method: CustomStrategy
    problem: SearchProblem
    rng: np.random.Generator

    def run_epoch(self, incumbent: Incumbent, budget: Budget) -> None:
        best = incumbent.best
        board = self.method.propose(best, lambda candidate: score(candidate, self.problem.objectives), self.rng)
        if not np.array_equal(board.mask, best.mask) or board.dense != best.dense:
            raise PyzzleError(f"{self.method.name}.run_epoch must not change the size, mask or density of the grid.")
        board = with_placements(best, board.placements)
        pinned = {placement for placement in best.placements if placement.word.cells in self.problem.pins}
        if len(islands(board)) == 1 and pinned.issubset(board.placements) and not unmatched(board):
            incumbent.offer(board, take_ties=True)
