"""When a search stops."""

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Plan:
    """How much to search. `epochs` is for each start, `seconds` for all together."""

    epochs: float = math.inf
    seconds: float = math.inf
    starts: int = 1
    jobs: int = 1
    stop: threading.Event = field(default_factory=threading.Event)
    overtime: int = 0  # A start that lacks its stars goes on for at most this many more epochs.


@dataclass
class SearchBudget:
    """Epochs, seconds or both; whichever runs out first ends the search, as does `stop`."""

    epochs: float
    seconds: float
    stop: threading.Event
    started: float = field(default_factory=time.perf_counter)

    def spent(self, epochs: float) -> float:
        """The share that is used up after `epochs`, which may be a fraction; 1 once stopped."""
        if self.stop.is_set() or epochs >= self.epochs or self.seconds <= 0:
            return 1.0
        return min(1.0, max(epochs / self.epochs, (time.perf_counter() - self.started) / self.seconds))


@contextmanager
def stop_on_interrupt(stop: threading.Event) -> Iterator[None]:
    """Turn the first Ctrl-C into `stop`, so that the search ends between two steps. A second one raises."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return

    def request_stop(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop.set()

    signal.signal(signal.SIGINT, request_stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
