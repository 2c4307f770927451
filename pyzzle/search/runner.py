"""Running a search: its starts, its threads, its budget and Ctrl-C."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.objectives import Objective
from pyzzle.search.budget import Budget, stop_on_interrupt
from pyzzle.search.problem import Problem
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


@dataclass(frozen=True)
class Plan:
    """How much to search. `epochs` is for each start, `seconds` for all together."""

    epochs: float = math.inf
    seconds: float = math.inf
    starts: int = 1
    jobs: int = 1
    stop: threading.Event = field(default_factory=threading.Event)


def run_search(
    problem: Problem,
    board: Board,
    method: Method,
    plan: Plan,
    rng: np.random.Generator,
    logged: Sequence[Objective],
    observer: Observer,
) -> Trail:
    """The best trail of all starts from the legal `board`. After Ctrl-C, `plan.stop` is set."""
    seeds = rng.integers(2**63, size=plan.starts).tolist()
    jobs = min(plan.jobs, plan.starts)
    waves = math.ceil(plan.starts / jobs)
    began = time.perf_counter()
    winner: list[tuple[Trail, int]] = []
    lock = threading.Lock()

    def run_start(start: int) -> None:
        if start and plan.stop.is_set():
            return
        deadline = began + plan.seconds * ((start // jobs + 1) / waves)
        trail = Trail(board, problem.objectives, logged, method.name)
        try:
            walk = method(problem, board, np.random.default_rng(seeds[start]))
            budget = Budget(plan.epochs, deadline - time.perf_counter(), plan.stop)
            while budget.spent(trail.epochs) < 1:
                walk.run_epoch(trail, budget)
                observer(start, trail, trail.end_epoch(), budget.spent(trail.epochs))
        except KeyboardInterrupt:
            plan.stop.set()
            if trail.pending:
                trail.end_epoch()
        with lock:
            # The earliest start wins a tie, so that the result does not depend on the threads.
            winner[:] = [max([*winner, (trail, start)], key=lambda entry: (entry[0].score, -entry[1]))]

    with stop_on_interrupt(plan.stop):
        if jobs == 1:
            for start in range(plan.starts):
                run_start(start)
        else:
            _run_in_threads(run_start, plan, jobs)
    return winner[0][0]


def _run_in_threads(run_start: Callable[[int], None], plan: Plan, jobs: int) -> None:
    with ThreadPoolExecutor(jobs) as pool:
        futures = [pool.submit(run_start, start) for start in range(plan.starts)]
        try:
            # Short waits, because Windows delivers Ctrl-C only between them.
            while (state := wait(futures, 0.05, FIRST_EXCEPTION)).not_done:
                if any(future.exception() for future in state.done):
                    plan.stop.set()
                    break
        except KeyboardInterrupt:
            plan.stop.set()
    for future in futures:
        future.result()
