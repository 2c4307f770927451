"""Running an optimizer, epoch by epoch."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.objectives import Objective, Score
from pyzzle.search.budget import Budget
from pyzzle.search.problem import Problem
from pyzzle.search.starts import Plan, best_of_starts
from pyzzle.search.trail import Trail, Verdict


class Walk(Protocol):
    """An optimizer at work on one start."""

    def run_epoch(self, trail: Trail, budget: Budget) -> None:
        """Offer boards to `trail`."""


class Method(Protocol):
    """A way to search."""

    @property
    def name(self) -> str:
        """The cause that its steps have in the history."""

    def __call__(self, problem: Problem, board: Board, rng: np.random.Generator, /) -> Walk:
        """Begin one start."""

    def default_epochs(self, board: Board, /) -> int:
        """The epochs of a search without a budget."""


Observer = Callable[[int, Trail, Verdict, float], None]
"""Told after each epoch: the start, its trail, the verdict and the share of its budget that is spent."""


def run_search(
    problem: Problem,
    board: Board,
    method: Method,
    plan: Plan,
    rng: np.random.Generator,
    logged: Sequence[Objective],
    observer: Observer,
) -> Trail:
    """The best trail of all starts from the legal `board`."""

    def work(start: int, rng: np.random.Generator, budget: Budget) -> tuple[Score, Trail]:
        trail = Trail(board, problem.objectives, logged, method.name)
        try:
            walk = method(problem, board, rng)
            while budget.spent(trail.epochs) < 1:
                walk.run_epoch(trail, budget)
                observer(start, trail, trail.end_epoch(), budget.spent(trail.epochs))
        except KeyboardInterrupt:
            plan.stop.set()
            if trail.pending:
                trail.end_epoch()
        return trail.score, trail

    return best_of_starts(plan, rng, work)
