"""How much more a search for a fill may do."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Allowance:
    """Work, counted so that a seed repeats, and a time by `time.perf_counter`. The first to run out ends it."""

    work: float
    deadline: float
    stop: threading.Event
    is_unwanted: Callable[[], bool] = lambda: False

    @property
    def is_spent(self) -> bool:
        """Whether the search must end."""
        return self.work <= 0 or self.stop.is_set() or self.is_unwanted() or time.perf_counter() >= self.deadline
