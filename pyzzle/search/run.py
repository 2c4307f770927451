"""Running a search: its independent starts, their threads and shares of the time, and their epochs."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import Protocol, TypeVar

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.objectives import Objective, ObjectiveValues
from pyzzle.search.budget import Plan, SearchBudget, stop_on_interrupt
from pyzzle.search.incumbent import Incumbent, Verdict
from pyzzle.search.problem import SearchProblem

Result = TypeVar("Result")


def best_of_starts(
    plan: Plan,
    rng: np.random.Generator,
    work: Callable[[int, np.random.Generator, SearchBudget], tuple[ObjectiveValues, Result]],
) -> Result:
    """The result of `work` with the highest score. After Ctrl-C, `plan.stop` is set."""
    seeds = rng.integers(2**63, size=plan.starts).tolist()
    jobs = min(plan.jobs, plan.starts)
    waves = math.ceil(plan.starts / jobs)
    began = time.perf_counter()
    winner: list[tuple[tuple[ObjectiveValues, int], Result]] = []
    lock = threading.Lock()

    def run_start(start: int) -> None:
        if start and plan.stop.is_set():
            return
        deadline = began + plan.seconds * ((start // jobs + 1) / waves)
        budget = SearchBudget(plan.epochs, deadline - time.perf_counter(), plan.stop)
        score, result = work(start, np.random.default_rng(seeds[start]), budget)
        with lock:
            # The earliest start wins a tie, so that the result does not depend on the threads.
            winner[:] = [max([*winner, ((score, -start), result)], key=lambda entry: entry[0])]

    with stop_on_interrupt(plan.stop):
        if jobs == 1:
            for start in range(plan.starts):
                run_start(start)
        else:
            _run_in_threads(run_start, plan, jobs)
    return winner[0][1]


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


class Start(Protocol):
    """An optimizer at work on one start."""

    def run_epoch(self, incumbent: Incumbent, budget: SearchBudget) -> None:
        """Offer boards to `incumbent`."""


class Method(Protocol):
    """A way to search."""

    @property
    def name(self) -> str:
        """The cause that its steps have in the history."""

    def __call__(self, problem: SearchProblem, board: Board, rng: np.random.Generator, /) -> Start:
        """Begin one start."""

    def default_epochs(self, board: Board, /) -> int:
        """The epochs of a search without a budget."""


Observer = Callable[[int, Incumbent, Verdict, float], None]
"""Told after each epoch: the start, its incumbent, the verdict and the share of its budget that is spent."""


def run_search(
    problem: SearchProblem,
    board: Board,
    method: Method,
    plan: Plan,
    rng: np.random.Generator,
    logged: Sequence[Objective],
    observer: Observer,
) -> Incumbent:
    """The best incumbent of all starts from the legal `board`."""

    def work(start: int, rng: np.random.Generator, budget: SearchBudget) -> tuple[ObjectiveValues, Incumbent]:
        incumbent = Incumbent(board, problem.objectives, logged, method.name)
        try:
            optimizer = method(problem, board, rng)

            def run_until(end: SearchBudget, is_done: Callable[[ObjectiveValues], bool]) -> None:
                while end.spent(incumbent.epochs) < 1 and not is_done(incumbent.score):
                    optimizer.run_epoch(incumbent, end)
                    observer(start, incumbent, incumbent.end_epoch(), budget.spent(incumbent.epochs))

            run_until(budget, lambda _: False)
            run_until(SearchBudget(incumbent.epochs + plan.overtime, math.inf, plan.stop), problem.has_stars)
        except KeyboardInterrupt:
            plan.stop.set()
            if incumbent.pending:
                incumbent.end_epoch()
        return incumbent.score, incumbent

    return best_of_starts(plan, rng, work)
