"""Messages that a front end can translate, and the ways to put a user's text safely into them."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from numbers import Integral, Real
from string import Formatter
from typing import Any, Self

# Controls, line separators, direction overrides, and code points that UTF-8 or XML cannot hold.
# Joiners and direction marks are part of ordinary spelling, so they stay.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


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
    if isinstance(message := getattr(value, "message", None), str):  # It is an error.
        return message
    if isinstance(value, str | bool) or not isinstance(value, Real):
        return str(value)
    return int(value) if isinstance(value, Integral) else float(value)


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


def counting_note(first: int) -> str:
    """The sentence that goes with any rulers or positions."""
    return f"Rows and columns count from {first}."


def names_a_cell(message: object) -> bool:
    """Whether a message, or any part of it, has a position. In its English text, that counts from 0."""
    return isinstance(message, Message) and (message.key == "cell" or any(map(names_a_cell, message.values.values())))


def printable(text: str) -> str:
    """`text` on one line, with each control character spelt out as a Python escape."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
