"""Telling the user that the search is being compiled, and how far that has come."""

import sys
from contextvars import ContextVar
from typing import Any

from numba.core import event

from pyzzle.text.console import can_show_bar

is_awaited = ContextVar("is_awaited", default=True)  # A thread that compiles ahead of need clears this.


class Announcer(event.Listener):
    """Counts the `parts` compiled so far. Numba signals only a cache miss, which is when the user has to wait.

    Numba compiles in one thread at a time, so this needs no lock.
    """

    def __init__(self) -> None:
        self.parts = 0
        self._depth, self._is_announced = 0, False
        self._bar: Any = None

    def on_start(self, started: event.Event) -> None:
        """Open the counter for a kernel. The functions that it calls are compiled before it ends."""
        if not _is_ours(started):
            return
        self._depth += 1
        if self._depth > 1 or not is_awaited.get():
            return
        if not self._is_announced:
            self._is_announced = True
            print("Compiling the search for this computer; later runs reuse it ...", file=sys.stderr)
        if can_show_bar():
            from tqdm import tqdm

            self._bar = tqdm(
                initial=self.parts, bar_format="Parts compiled: {n}", mininterval=0, miniters=1, leave=False
            )

    def on_end(self, ended: event.Event) -> None:
        """Count one function, and clear the counter away after a kernel."""
        if not _is_ours(ended):
            return
        self._depth -= 1
        self.parts += 1
        if self._bar is not None:
            self._bar.update()
            if not self._depth:
                self._bar.close()
                self._bar = None


def _is_ours(compiling: event.Event) -> bool:
    return str(compiling.data["dispatcher"].py_func.__module__).startswith("pyzzle.")


ANNOUNCER = Announcer()
