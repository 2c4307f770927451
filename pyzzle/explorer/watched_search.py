"""A search that runs in a thread, so that the kernel stays free to answer the page."""

import threading
import time
from copy import copy

from pyzzle import Board, Puzzle, PyzzleError
from pyzzle.core.objectives import MEASURES
from pyzzle.errors import collected_notes


class WatchedSearch:
    """`solve` on a copy of the puzzle. It sends nothing, since Colab drops messages from other threads.

    `best` is the best grid so far, and `progress` has its figures each time that it changed. Once it has `ended`,
    `found` is the result, or after an `error` the nearest puzzle if there was one.
    """

    def __init__(self, origin: Puzzle, seconds: float, optimizer: str) -> None:
        self.origin = origin
        self.best: Board | None = None
        self.progress: list[dict[str, float]] = []
        self.found: Puzzle | None = None
        self.notes: list[str] = []
        self.error = ""
        self.stopping, self.ended = threading.Event(), threading.Event()
        self._started = 0.0
        self._figures = dict.fromkeys(["nwords", *(name for name in origin.log if name in MEASURES)])
        threading.Thread(target=self._run, args=(seconds, optimizer), daemon=True).start()

    @property
    def seconds(self) -> float:
        """The time since the first grid, which leaves out compiling."""
        return time.perf_counter() - self._started

    def _run(self, seconds: float, optimizer: str) -> None:
        try:
            with collected_notes() as self.notes:
                draft = copy(self.origin)
                self.found = draft.solve(optimizer=optimizer, time_limit=seconds, callback=self._watch, verbose=False)
        except PyzzleError as error:
            self.found, self.error = error.puzzle, str(error)
        except Exception as error:  # The user's own objective may raise anything, and no cell is there to show it.
            self.error = f"{type(error).__name__}: {error}"
        finally:
            self.ended.set()

    def _watch(self, board: Board) -> bool:
        self._started = self._started or time.perf_counter()
        if board is not self.best:
            self.progress.append({"seconds": self.seconds} | {name: MEASURES[name](board) for name in self._figures})
            self.best = board
        return self.stopping.is_set()
