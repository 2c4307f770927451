"""The errors and warnings that a user can cause, and the messages that they carry."""

import inspect
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from numbers import Integral, Real
from string import Formatter
from typing import Any, Self


class Template(Formatter):
    """`str.format`, in which `{count:word|words}` also chooses between a singular and a plural."""

    def format_field(self, value: Any, format_spec: str) -> str:
        """The text for one placeholder."""
        one, is_choice, many = format_spec.partition("|")
        return (one if value == 1 else many) if is_choice else format(value, format_spec)


class Message(str):
    """English text that keeps its `key` and `values`, so that a front end can word it in its own way.

    A value may be another message, or an error that carries one. A key such as "bad_weight.negative" also gives the
    error or warning its `kind`, which is the part before the dot.
    """

    key: str
    template: str
    values: dict[str, str | int | float]

    def __new__(cls, key: str, template: str, /, **values: object) -> Self:
        """Fill in `template`."""
        kept = {name: _plain(value) for name, value in values.items()}
        # `format_map` is several times quicker, and a long list may have a message for each word.
        text = Template().vformat(template, (), values) if "|" in template else template.format_map(values)
        return cls._restored(text, key, template, kept)

    @classmethod
    def _restored(cls, text: str, key: str, template: str, values: dict[str, str | int | float]) -> Self:
        message = super().__new__(cls, text)
        message.key, message.template, message.values = key, template, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return self._restored, (str(self), self.key, self.template, self.values)


def _plain(value: object) -> str | int | float:
    """Text or a number, so that a message can always be pickled."""
    if isinstance(value, Message):
        return value
    if isinstance(value, PyzzleError):
        return value.message
    if isinstance(value, str | bool) or not isinstance(value, Real):
        return str(value)
    return int(value) if isinstance(value, Integral) else float(value)


def _kind_of(message: object) -> str | None:
    if not isinstance(message, Message):
        return None
    return _kind_of(message.values["first"]) if message.key == "sentences" else message.key.rpartition(".")[0]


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
        super().__init__(str(message), *more)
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
        super().__init__(str(message), *more)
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


def warn(message: str) -> None:
    """Issue a `PyzzleWarning` that points at the user's line rather than ours."""
    if listener := _listener.get():
        listener(message)
        return
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "pyzzle":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, PyzzleWarning, stacklevel=level)


def term(name: object) -> Message:
    """One of pyzzle's own names, as of an option or a level. The studio has a word of its own for each."""
    return Message("term", "{name}", name=name)


def quoted(text: object) -> str:
    """A user's text for a message: in quotes, with control characters spelt out, and not too long."""
    shown = repr(text)
    shown = shown if len(shown) <= 50 else f"{shown[:45]}...{shown[-1]}"
    if not isinstance(text, str):
        return Message("verbatim", "{text}", text=shown)
    return Message("quoted", "{mark}{text}{mark}", mark=shown[0], text=shown[1:-1])


def some_of(items: Sequence[str], limit: int = 5) -> str:
    """The first few items, so that a message stays short for a large list."""
    shown = _chained(items[:limit], lambda first, rest: Message("items", "{first}, {rest}", first=first, rest=rest))
    if len(items) <= limit:
        return shown
    return Message("items_and_more", "{shown} and {more:,} more", shown=shown, more=len(items) - limit)


def sentences(*parts: str) -> str:
    """Several messages as one, of the same kind as the first. Empty ones are left out."""
    said = [part for part in parts if part]
    return _chained(said, lambda first, rest: Message("sentences", "{first} {rest}", first=first, rest=rest))


def all_of(items: Sequence[str]) -> str:
    """Every item, with "and" between them."""
    return _chained(items, lambda first, rest: Message("both", "{first} and {rest}", first=first, rest=rest))


def in_lines(parts: Sequence[str]) -> str:
    """Several messages as one, each on its own line."""
    return _chained(parts, lambda first, rest: Message("lines", "{first}\n{rest}", first=first, rest=rest))


def _chained(parts: Sequence[str], join: Callable[[str, str], Message]) -> str:
    # By halves, so that a long list is not nested deeply.
    if len(parts) < 2:
        return parts[0] if parts else ""
    half = len(parts) // 2
    return join(_chained(parts[:half], join), _chained(parts[half:], join))


def unknown_name(what: str, name: object, choices: Iterable[str]) -> Message:
    """A message for a misspelt name, with the nearest choice if there is one."""
    known = list(choices)
    if nearest := get_close_matches(str(name).lower(), known, n=1):
        advice = Message("did_you_mean", "Did you mean {nearest}?", nearest=quoted(nearest[0]))
    else:
        advice = Message("choose_from", "Choose from {choices}.", choices=some_of(known, 12))
    return Message("unknown_name", "Unknown {what} {name!r}. {advice}", what=term(what), name=name, advice=advice)


def check_whole(name: str, number: object, least: int) -> int:
    """Refuse anything but a whole number of at least `least`."""
    if isinstance(number, bool) or not isinstance(number, Integral) or int(number) < least:
        text = "`{name}` must be a whole number of {least} or more, not {number!r}."
        raise PyzzleError(Message("not_whole", text, name=term(name), least=least, number=number))
    return int(number)
