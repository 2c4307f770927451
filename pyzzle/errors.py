"""The errors and warnings that a user can cause."""

import inspect
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from numbers import Integral
from typing import Self


class PyzzleError(Exception):
    """A mistake in the input. The message says what to change, and `kind` lets a program tell mistakes apart."""

    kind = "input"

    def __init__(self, message: str = "", *more: object, kind: str | None = None) -> None:
        super().__init__(message, *more)
        self.kind = kind or self.kind


class PlacementError(PyzzleError):
    """A word cannot be added or dropped without breaking a rule of the grid."""

    kind = "placement"


class FitError(PyzzleError):
    """Words that had to be placed were not. `impossible` is False if a longer search might place `words`."""

    kind = "fit"

    def __init__(self, message: str, words: Sequence[str] = (), impossible: bool = False) -> None:
        super().__init__(message)
        self.words, self.impossible = list(words), impossible


class PyzzleWarning(UserWarning):
    """The call succeeded, but not quite as asked."""

    @property
    def kind(self) -> str:
        """What lets a program tell notes apart."""
        return self.args[0].kind if self.args and isinstance(self.args[0], Note) else Note.kind


class Note(str):
    """The text of a warning, with a `kind` as an error has."""

    kind = "note"

    def __new__(cls, message: str, *, kind: str = "note") -> Self:
        """Make a string that remembers its kind."""
        note = super().__new__(cls, message)
        note.kind = kind
        return note


_listener: ContextVar[Callable[[str], object] | None] = ContextVar("listener", default=None)


@contextmanager
def notes_to(listener: Callable[[str], object]) -> Iterator[None]:
    """Hand this thread's warnings to `listener` instead of issuing them. `catch_warnings` would take every thread's."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def collected_notes() -> Iterator[list[str]]:
    """Gather this thread's warnings in a list instead of issuing them."""
    notes: list[str] = []
    with notes_to(notes.append):
        yield notes


def warn(message: str) -> None:
    """Issue a `PyzzleWarning` that points at the user's line rather than ours."""
    if listener := _listener.get():
        listener(message)
        return
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "pyzzle":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, PyzzleWarning, stacklevel=level)


def unknown_name(kind: str, name: object, choices: Iterable[str]) -> str:
    """A message for a misspelt name, with the nearest choice if there is one."""
    known = list(choices)
    nearest = get_close_matches(str(name).lower(), known, n=1)
    advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from {some_of(known, 12)}."
    return f"Unknown {kind} {name!r}. {advice}"


def quoted(text: object) -> str:
    """A user's text for a message: in quotes, with control characters spelt out, and not too long."""
    shown = repr(text)
    return shown if len(shown) <= 50 else f"{shown[:45]}...{shown[-1]}"


def some_of(items: Sequence[str], limit: int = 5) -> str:
    """The first few items, so that a message stays short for a large list."""
    shown = ", ".join(items[:limit])
    return shown if len(items) <= limit else f"{shown} and {len(items) - limit:,} more"


def check_whole(name: str, number: object, least: int) -> int:
    """Refuse anything but a whole number of at least `least`."""
    if isinstance(number, bool) or not isinstance(number, Integral) or int(number) < least:
        raise PyzzleError(f"`{name}` must be a whole number of {least} or more, not {number!r}.")
    return int(number)
