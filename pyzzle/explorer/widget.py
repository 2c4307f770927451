"""The widget itself, which carries messages between an `Exploration` and the page."""

import re
import threading
from collections.abc import Callable
from importlib.resources import files
from typing import Any
from weakref import WeakSet

import traitlets
from anywidget import AnyWidget
from IPython import get_ipython

from pyzzle import Puzzle
from pyzzle.explorer.exploration import Exploration

_SCRIPTS = (
    "studio/static/dom.js",
    "studio/static/crossword/board.js",
    "explorer/static/plot.js",
    "explorer/static/explorer.js",
)
_STYLES = ("studio/static/studio.css", "studio/static/board.css", "explorer/static/explorer.css")

_explorers: "WeakSet[Explorer]" = WeakSet()
_lock = threading.RLock()  # JupyterLab may deliver a widget's messages in a thread of their own.


def _joined(paths: tuple[str, ...]) -> str:
    return "\n".join((files("pyzzle") / path).read_text(encoding="utf-8") for path in paths)


class Explorer(AnyWidget):
    """A puzzle to look through, edit and search in a notebook. `Puzzle.explore` makes one."""

    # A notebook cannot fetch our files, so the scripts go as one module, without their imports of each other.
    _esm = re.sub(r"^import .*", "", _joined(_SCRIPTS), flags=re.MULTILINE)
    # anywidget would apply `_css` to the whole notebook.
    styles = traitlets.Unicode(_joined(_STYLES)).tag(sync=True)
    view = traitlets.Dict().tag(sync=True)
    plot = traitlets.Dict().tag(sync=True)

    def __init__(self, puzzle: Puzzle, restore: Callable[[Puzzle], None]) -> None:
        self._exploration = Exploration(puzzle, restore)
        super().__init__(view=self._exploration.view(), plot=self._exploration.plot())
        self.on_msg(lambda _widget, message, _buffers: self.receive(*message))
        with _lock:
            _explorers.add(self)
        if shell := get_ipython():
            for event in ("pre_run_cell", "post_run_cell"):
                shell.events.register(event, _catch_up)  # IPython keeps a function only once.

    def receive(self, action: str, *arguments: Any) -> None:
        """Answer a message from the page. The page holds back a slider's next position until it hears of the last."""
        try:
            with _lock:
                self.catch_up()
                self._exploration.act(action, *arguments)
                self._draw()
                _catch_up()
        finally:
            self.send("done")

    def catch_up(self) -> None:
        """Show what has happened to the puzzle since the page was last told."""
        if self._exploration.catch_up():
            self._draw()

    def close(self) -> None:
        """Stop any search, and no longer follow the puzzle."""
        with _lock:
            if self in _explorers:
                _explorers.remove(self)
                self._exploration.act("stop")
        super().close()

    def _draw(self) -> None:
        with self.hold_sync():
            self.view, self.plot = self._exploration.view(), self._exploration.plot()


def _catch_up(_event: object = None) -> None:
    with _lock:
        for explorer in list(_explorers):
            explorer.catch_up()
