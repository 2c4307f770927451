"""When a search stops: after so much work, after so many seconds, or when it is asked to."""

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


class Stop(threading.Event):
    """A request that a search end now, with the best that it has. `by_ctrl_c` tells whether the keyboard made it."""

    by_ctrl_c = False

    def interrupt(self) -> None:
        """Stop because of Ctrl-C."""
        self.by_ctrl_c = True
        self.set()

    @contextmanager
    def on_ctrl_c(self) -> Iterator[None]:
        """Meanwhile, the first Ctrl-C ends the search between two of its steps. A second one raises."""
        in_main_thread = threading.current_thread() is threading.main_thread()
        if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return

        def request_stop(*_: object) -> None:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            self.interrupt()

        signal.signal(signal.SIGINT, request_stop)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)


@dataclass
class Budget:
    """What a search may spend. It ends when `used` reaches `work`, when the seconds are over, or at the `stop`.

    Work is counted, in epochs or in a search's own steps, so that a seed repeats on any computer. Each of several
    `starts` has all the work, but they share the seconds. `jobs` of them run at once.
    """

    work: float = math.inf
    seconds: float = math.inf
    stop: Stop = field(default_factory=Stop)
    starts: int = 1
    jobs: int = 1
    used: float = 0
    started: float = field(default_factory=time.perf_counter)

    def spent(self, more: float = 0) -> float:
        """The share that is gone, from 0 to 1, once `more` work is done besides what is `used`."""
        if self.stop.is_set() or self.used + more >= self.work or self.seconds <= 0:
            return 1.0
        return min(1.0, max((self.used + more) / self.work, (time.perf_counter() - self.started) / self.seconds))

    @property
    def is_spent(self) -> bool:
        """Whether the search must end."""
        return self.spent() >= 1

    @property
    def seconds_left(self) -> float:
        """The time until the limit, which may be infinite or past."""
        return self.started + self.seconds - time.perf_counter()

    def part(self, work: float) -> "Budget":
        """A budget for one stage of the search, with work of its own and the same deadline and stop."""
        return Budget(work, self.seconds_left, self.stop)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock meanwhile, as for compiling."""
        began = time.perf_counter()
        yield
        self.started += time.perf_counter() - began
