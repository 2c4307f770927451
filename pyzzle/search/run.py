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
from pyzzle.search.budget import Budget, Stop
from pyzzle.search.incumbent import Incumbent, Verdict
from pyzzle.search.problem import SearchProblem

Result = TypeVar("Result")


def best_of_starts(
    budget: Budget,
    rng: np.random.Generator,
    work: Callable[[int, np.random.Generator, Budget], tuple[ObjectiveValues, Result]],
    choose: Callable[[int], None],
) -> Result:
    """Call `work` for each of the budget's starts, with a budget of its own, and give the result that scores best.

    `choose` is told which start that was.
    """
    seeds = rng.integers(2**63, size=budget.starts).tolist()
    jobs, stop = min(budget.jobs, budget.starts), budget.stop
    waves = math.ceil(budget.starts / jobs)
    began, seconds = time.perf_counter(), budget.seconds_left
    winner: list[tuple[tuple[ObjectiveValues, int], Result]] = []
    lock = threading.Lock()

    def run_start(start: int) -> None:
        if start and stop.is_set():
            return
        deadline = began + seconds * ((start // jobs + 1) / waves)
        share = Budget(budget.work, deadline - time.perf_counter(), stop)
        score, result = work(start, np.random.default_rng(seeds[start]), share)
        with lock:
            # The earliest start wins a tie, so that the result does not depend on the threads.
            winner[:] = [max([*winner, ((score, -start), result)], key=lambda entry: entry[0])]

    with stop.on_ctrl_c():
        if jobs == 1:
            for start in range(budget.starts):
                run_start(start)
        else:
            _run_in_threads(run_start, budget.starts, jobs, stop)
    (_, minus_start), result = winner[0]
    choose(-minus_start)
    return result


def _run_in_threads(run_start: Callable[[int], None], starts: int, jobs: int, stop: Stop) -> None:
    with ThreadPoolExecutor(jobs) as pool:
        futures = [pool.submit(run_start, start) for start in range(starts)]
        try:
            # Short waits, because Windows delivers Ctrl-C only between them.
            while (state := wait(futures, 0.05, FIRST_EXCEPTION)).not_done:
                if any(future.exception() for future in state.done):
                    stop.set()
                    break
        except KeyboardInterrupt:
            stop.interrupt()
    for future in futures:
        future.result()


class Start(Protocol):
    """An optimizer at work on one start."""

    def run_epoch(self, incumbent: Incumbent, budget: Budget) -> None:
        """Offer boards to `incumbent`."""


class Strategy(Protocol):
    """An optimizer, as something that begins starts."""

    @property
    def name(self) -> str:
        """The cause that its steps have in the history."""

    def __call__(self, problem: SearchProblem, board: Board, rng: np.random.Generator, /) -> Start:
        """Begin one start."""

    def default_epochs(self, board: Board, /) -> int:
        """The epochs of a search without a budget."""


Observer = Callable[[int, Incumbent, Verdict, float], None]
"""Told at epoch 0 and after each epoch: the start, its incumbent, the verdict and the spent share of its budget."""


def run_search(
    problem: SearchProblem,
    board: Board,
    strategy: Strategy,
    budget: Budget,
    overtime: float,
    rng: np.random.Generator,
    logged: Sequence[Objective],
    observer: Observer,
    choose: Callable[[int], None],
) -> Incumbent:
    """The best incumbent of all starts from the legal `board`. One that lacks its stars gets `overtime` epochs."""

    def work(start: int, rng: np.random.Generator, budget: Budget) -> tuple[ObjectiveValues, Incumbent]:
        incumbent = Incumbent(board, problem.objectives, logged, strategy.name)
        try:
            observer(start, incumbent, "Stayed", 0)
            optimizer = strategy(problem, board, rng)

            def run_until(end: Budget, is_done: Callable[[ObjectiveValues], bool]) -> None:
                while end.spent(incumbent.epochs) < 1 and not is_done(incumbent.score):
                    optimizer.run_epoch(incumbent, end)
                    observer(start, incumbent, incumbent.end_epoch(), budget.spent(incumbent.epochs))

            run_until(budget, lambda _: False)
            run_until(Budget(incumbent.epochs + overtime, stop=budget.stop), problem.has_stars)
        except KeyboardInterrupt:
            budget.stop.interrupt()
            if incumbent.pending:
                incumbent.end_epoch()
        return incumbent.score, incumbent

    return best_of_starts(budget, rng, work, choose)
