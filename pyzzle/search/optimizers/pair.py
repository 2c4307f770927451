"""Two searches side by side, which put a second core to work on one start."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from pyzzle.core.board import Board
from pyzzle.search.budget import Budget
from pyzzle.search.incumbent import Incumbent
from pyzzle.search.optimizers.annealing import Annealing
from pyzzle.search.problem import SearchProblem

# On a small grid, the better of two chains with this share of the epochs is as good as one chain with them all.
_SHARE_OF_EPOCHS = 0.45


class PairedAnnealing:
    """Two chains of annealing, of which the second runs in a thread and hands in its best board after each epoch.

    They share nothing within an epoch, so the result does not depend on the cores or on which is quicker.
    """

    name = Annealing.name

    def __init__(self, problem: SearchProblem, board: Board, rng: np.random.Generator) -> None:
        self._second = Annealing(problem, board, np.random.default_rng(rng.integers(2**63)))
        self._first = Annealing(problem, board, rng)
        self._best_of_second = Incumbent(board, problem.objectives, (), self.name)

    @staticmethod
    def default_epochs(board: Board) -> int:
        """The epochs of a search without a budget."""
        return round(_SHARE_OF_EPOCHS * Annealing.default_epochs(board))

    def run_epoch(self, incumbent: Incumbent, budget: Budget) -> None:
        """Run an epoch of each chain."""
        with ThreadPoolExecutor(1) as thread:
            second = thread.submit(self._second.run_epoch, self._best_of_second, budget)
            self._first.run_epoch(incumbent, budget)
        second.result()
        self._best_of_second.end_epoch()
        incumbent.offer(self._best_of_second.best)
