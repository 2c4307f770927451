"""Telling the user how a search is going."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pyzzle.core.objectives import Objective, Score
from pyzzle.core.record import PuzzleRecord
from pyzzle.render.notebook import show
from pyzzle.render.text import printable
from pyzzle.search.runner import Observer, Plan
from pyzzle.search.trail import Trail, Verdict

_MOST_REPORTED_EPOCHS = 30


def silent(start: int, trail: Trail, verdict: Verdict, spent: float) -> None:
    """Report nothing."""


@contextmanager
def reporting(record: PuzzleRecord, objectives: Sequence[Objective], plan: Plan, narrate: bool) -> Iterator[Observer]:
    """A line for each epoch if the run is short and worth narrating, or else a progress bar."""

    def report_epoch(start: int, trail: Trail, verdict: Verdict, spent: float) -> None:
        print(f"Epoch {record.epoch + trail.epochs}: {verdict} ({_describe(objectives, trail.score)})")
        if verdict != "Stayed":
            show(replace(record, board=trail.best, givens=frozenset()))

    if narrate and plan.starts == 1 and plan.epochs <= _MOST_REPORTED_EPOCHS:
        yield report_epoch
        return

    from tqdm import tqdm

    shares: dict[int, float] = {}
    best: Score = ()
    lock = threading.Lock()
    layout = "{percentage:3.0f}%|{bar:20}| {elapsed}{postfix}"
    with tqdm(total=plan.starts, bar_format=layout, delay=0.3, miniters=0) as bar:

        def advance(start: int, trail: Trail, verdict: Verdict, spent: float) -> None:
            nonlocal best
            with lock:
                if trail.score > best:
                    best = trail.score
                    bar.set_postfix_str(_describe(objectives, best), refresh=False)
                shares[start] = spent
                bar.update(sum(shares.values()) - bar.n)

        yield advance


def _describe(objectives: Sequence[Objective], values: Score) -> str:
    pairs = zip(objectives, values, strict=True)
    return ", ".join(f"{printable(objective.name)} {round(value, 4):,}" for objective, value in pairs)
