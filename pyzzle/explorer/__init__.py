"""The notebook widget behind `Puzzle.explore`. What passes between it and its page is private and may change."""

from importlib.util import find_spec

from pyzzle.errors import PyzzleError


def require_extra() -> None:
    """Say how to install what the widget needs, if it is missing."""
    if not find_spec("anywidget"):
        raise PyzzleError(
            'explore() needs anywidget. In the pyzzle folder, run: python -m pip install ".[notebook]"\n'
            "Then restart the kernel and reload the page."
        )
