"""Iterated local search. It improves slowly, but its history shows every step."""

import numpy as np

from pyzzle.core.board import Board
from pyzzle.search.budget import Budget
from pyzzle.search.incumbent import Incumbent
from pyzzle.search.optimizers.construction import rebuild_events
from pyzzle.search.problem import SearchProblem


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
