"""The share of a call's time that goes to keeping its record: `runs`, `trace` and the log's stars.

Two whole calls differ by more than this share from noise alone, so the clock is read around the recording itself.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from harness import listed, report

import pyzzle.puzzle
from pyzzle import Puzzle, fit, generate
from pyzzle.making import driver
from pyzzle.making.recording import Recorder
from pyzzle.search import incumbent

RECORDING = [
    *((Recorder, name) for name in ("follow", "note", "measure", "end")),
    (driver, "_with_record"),
    (pyzzle.puzzle, "recorded"),
    (incumbent, "_logged_value"),
]


class Stopwatch:
    """Adds up the seconds in the functions that it wraps. A call within another counts once."""

    def __init__(self) -> None:
        self.seconds, self.is_running = 0.0, False

    def around(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function, timed."""

        def timed(*arguments: Any) -> Any:
            if self.is_running:
                return function(*arguments)
            self.is_running, began = True, time.perf_counter()
            result = function(*arguments)
            self.seconds, self.is_running = self.seconds + time.perf_counter() - began, False
            return result

        return timed


def solve(optimizer: str, epochs: int, seed: int) -> Puzzle:
    """The search of the engine's benchmark."""
    puzzle = Puzzle(15, 15, seed=seed)
    puzzle.import_dict(listed("pokemon809"))
    return puzzle.solve(epochs, optimizer, ["nwords"], verbose=False)


def percent(make: Callable[..., Puzzle], watch: Stopwatch, seed: int) -> float:
    """The recording's share of one call."""
    watch.seconds, began = 0.0, time.perf_counter()
    make(seed=seed)
    return 100 * watch.seconds / (time.perf_counter() - began)


if __name__ == "__main__":
    stopwatch, names = Stopwatch(), listed("countries").word[::8]
    for owner, name in RECORDING:
        setattr(owner, name, stopwatch.around(getattr(owner, name)))
    calls = {
        "local_search, 1,000 epochs": partial(solve, "local_search", 1000),
        "local_search, 10,000 epochs": partial(solve, "local_search", 10_000),
        "anneal, 5 epochs": partial(solve, "anneal", 5),
        "generate, 3 stars": partial(generate, "countries", 13, level=3, epoch=5, verbose=False),
        "fit": partial(fit, names, verbose=False),
        "fit, 3 stars": partial(fit, names, level=3, verbose=False),
        "fill-in": partial(generate, "english", 9, fill_in=True, verbose=False),
    }
    for label, call in calls.items():
        call(seed=0)  # This loads the kernels and the lists.
        report(f"{label}, % of the time", partial(percent, call, stopwatch))
