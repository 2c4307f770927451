"""The errors and warnings that a user can cause."""

import inspect
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Integral
from typing import Any

from pyzzle.text.messages import Message, counting_note, names_a_cell, term


def _kind_of(message: object) -> str | None:
    if not isinstance(message, Message):
        return None
    return _kind_of(message.values["first"]) if message.key == "sentences" else message.key.rpartition(".")[0]


def _text_of(message: str) -> str:
    """The message as Python shows it. The studio words positions in its own way, and so needs no note on them."""
    text, note = str(message), counting_note(0)
    return f"{text} {note}" if names_a_cell(message) and note not in text else text


class PyzzleError(Exception):
    """A mistake in the input. The message says what to change, and `kind` lets a program tell mistakes apart.

    `impossible` is False if a longer search, or another seed, might succeed. If a search came near what was asked
    for, `puzzle` is the nearest `Puzzle` that it made, which has one solution. Otherwise it is None.
    """

    kind = "input"
    impossible = True
    puzzle: Any = None

    def __init__(self, message: str = "", *more: object, kind: str | None = None) -> None:
        # The arguments are plain text, since serialisers such as YAML's refuse a subclass of `str`.
        super().__init__(_text_of(message), *more)
        self.message = message
        self.kind = kind or _kind_of(message) or self.kind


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
    """The call succeeded, but not quite as asked. `kind` lets a program tell notes apart."""

    def __init__(self, message: str = "", *more: object) -> None:
        super().__init__(_text_of(message), *more)
        self.message, self.kind = message, _kind_of(message) or "note"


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


@contextmanager
def each_note_once() -> Iterator[None]:
    """Hold back this thread's warnings, and then issue each different one."""
    with collected_notes() as notes:
        yield
    for note in dict.fromkeys(notes):
        warn(note)


def warn(message: str) -> None:
    """Issue a `PyzzleWarning` that points at the user's line rather than ours."""
    if listener := _listener.get():
        listener(message)
        return
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "pyzzle":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, PyzzleWarning, stacklevel=level)


def check_whole(name: str, number: object, least: int) -> int:
    """Refuse anything but a whole number of at least `least`."""
    if isinstance(number, bool) or not isinstance(number, Integral) or int(number) < least:
        text = "`{name}` must be a whole number of {least} or more, not {number!r}."
        raise PyzzleError(Message("not_whole", text, name=term(name), least=least, number=number))
    return int(number)
