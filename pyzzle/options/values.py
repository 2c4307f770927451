"""Checking the values of options, and reading them from the text of a command line."""

import math
import os
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from pyzzle.core.levels import LEVELS, MOST_STARS, level_of, stars_for
from pyzzle.errors import PyzzleError, check_whole
from pyzzle.files import as_path
from pyzzle.text.messages import Message, quoted, term, unknown_name

LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")
_LEVEL_RANGE = re.compile(r"\s*(\w+)\s*(?:[-–~〜]|\.\.)\s*(\w+)\s*")
_TEXT_FILE = re.compile(r"(?!.*://)\S+(?: \S+){0,2}\.(?:txt|md|rtf|docx?|odt)", re.IGNORECASE)
_MOST_STARTS = 10_000
_LONGEST_INSTRUCTIONS, _LONGEST_FOOTER = 2_000, 300
_COLOUR_CODE = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")


def at_least(least: int) -> Callable[[str, object], int]:
    """The check for a whole number of `least` or more."""
    return lambda name, number: check_whole(name, number, least)


@dataclass(frozen=True)
class ChoiceCheck:
    """A check that keeps its `choices`, so that a menu can offer them."""

    choices: Collection[str]

    def __call__(self, name: str, value: object) -> str:
        """The choice that `value` names."""
        choice = str(value).lower().replace("×", "x").replace("gray", "grey").replace("color", "colour")
        if choice not in self.choices:
            raise PyzzleError(unknown_name(name, value, self.choices))
        return choice


def one_of(choices: Collection[str]) -> ChoiceCheck:
    """The check for a name among `choices`, in either case and either spelling of grey and colour."""
    return ChoiceCheck(choices)


def check_level(name: str, level: object) -> str | int:
    """A level's name, or a number of stars, which may be written as text."""
    if isinstance(level, str) and not level.strip().isdecimal():
        return one_of(LEVELS)(name, level)
    if isinstance(level, bool) or not isinstance(level, str | Integral) or not 1 <= int(level) <= MOST_STARS:
        text = "The {name} is {levels}, or 1 to {most_stars} stars; not {level}."
        raise PyzzleError(
            Message(
                "bad_level", text, name=term(name), levels=", ".join(LEVELS), most_stars=MOST_STARS, level=quoted(level)
            )
        )
    return int(level)


def check_level_range(name: str, level: object) -> object:
    """One level, or a rising range of them, such as "1-5", "easy-hard" or `range(1, 6)`."""
    level_steps(name, level)
    return level


def level_steps(name: str, level: object) -> Sequence[str | int]:
    """The levels of a range, from the easiest: names if both its ends are names, and else stars."""
    if isinstance(level, range):
        steps: Sequence[str | int] = [check_level(name, stars) for stars in level] if level.step > 0 else []
    elif isinstance(level, str) and (ends := _LEVEL_RANGE.fullmatch(level)):
        first, last = (check_level(name, end) for end in ends.groups())
        stars = range(stars_for(first)[0], stars_for(last)[-1] + 1)
        steps = list(dict.fromkeys(map(level_of, stars))) if isinstance(first, str) and isinstance(last, str) else stars
    else:
        steps = [check_level(name, level)]
    if not steps:
        raise PyzzleError(f"A range of levels must rise, as 1-5 and easy-hard do; not {quoted(level)}.")
    return steps


def check_switch(name: str, value: object) -> bool:
    """Refuse anything but True and False."""
    if value not in (True, False):
        raise PyzzleError(
            Message("not_a_switch", "{name} must be True or False, not {value}.", name=term(name), value=quoted(value))
        )
    return bool(value)


def check_text(name: str, text: object) -> str:
    """Refuse anything but a string."""
    if not isinstance(text, str):
        raise PyzzleError(Message("not_text", "The {name} must be text, not {text!r}.", name=term(name), text=text))
    return text


def check_instructions(name: str, text: object) -> str:
    """Refuse anything but a string that a sheet could hold."""
    return _check_short_text(name, text, _LONGEST_INSTRUCTIONS)


def check_footer(name: str, text: object) -> str:
    """Refuse anything but a string that the foot of a sheet could hold."""
    return _check_short_text(name, text, _LONGEST_FOOTER)


def _check_short_text(name: str, text: object, most: int) -> str:
    if len(checked := check_text(name, text)) > most:
        template = "The {name} can have {most:,} characters, not {count:,}."
        raise PyzzleError(Message("long_instructions", template, name=term(name), most=most, count=len(checked)))
    return checked


def check_colour(name: str, colour: object) -> str:
    """A CSS colour's name, or its code. The # may be left out, since a shell takes it for a comment."""
    from PIL.ImageColor import colormap

    text = "".join(check_text(name, colour).lower().split())
    if code := _COLOUR_CODE.fullmatch(text):
        return f"#{code[1]}"
    if text not in colormap:
        template = "{colour} is not a colour. Give a name such as teal or crimson, or a code such as #c2185b."
        raise PyzzleError(Message("unknown_colour", template, colour=quoted(str(colour))))
    return text


def check_text_or_file(name: str, given: object) -> object:
    """A path names a file. A string is always the text itself, so that one from a web page can open nothing."""
    if isinstance(given, os.PathLike):
        return as_path(given)
    if _TEXT_FILE.fullmatch(text := check_text(name, given)):
        template = "The {name} {text} looks like the name of a file. Give the text itself, or in Python a Path."
        raise PyzzleError(Message("text_like_a_file", template, name=term(name), text=quoted(text)))
    return text


def check_path(name: str, path: object) -> object:
    """Refuse what cannot name a file."""
    as_path(path)
    return path


def check_items(name: str, given: object) -> list[Any]:
    """The items of a list. One string counts as a list of one, and None as an empty list."""
    if given is not None and not isinstance(given, Iterable):
        raise PyzzleError(f"`{name}` must be a list, not {given!r}.")
    return [] if given is None else [given] if isinstance(given, str) else list(given)


def check_words_or_files(name: str, given: object) -> list[Any]:
    """The items of a list. A path counts as one, and so does a `Dictionary`, whose words may have clues."""
    return [given] if isinstance(given, os.PathLike) or hasattr(given, "vocabulary") else check_items(name, given)


def check_seconds(name: str, seconds: object) -> float:
    """Refuse anything but a positive, finite time."""
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < float(seconds) < math.inf:
        text = "The time limit must be a positive number of seconds, not {seconds!r}."
        raise PyzzleError(Message("bad_seconds", text, seconds=seconds))
    return float(seconds)


def check_starts(name: str, starts: object) -> int:
    """Refuse a number of searches that is not from 1 to the limit."""
    if (number := check_whole(name, starts, 1)) > _MOST_STARTS:
        raise PyzzleError(f"`{name}` can be at most {_MOST_STARTS:,}, not {number:,}.")
    return number


def check_callback(name: str, callback: object) -> object:
    """Refuse what cannot be called."""
    if not callable(callback):
        raise PyzzleError(f"`{name}` must be a function of a board, not {callback!r}.")
    return callback


def check_language(name: str, language: object) -> str | None:
    """Refuse anything but a language code or None."""
    if language is None or (isinstance(language, str) and LANGUAGE_CODE.fullmatch(language)):
        return language
    text = "The {name} must be a code such as 'en', 'ja', 'ru' or 'he', not {language}."
    raise PyzzleError(Message("bad_language", text, name=term(name), language=quoted(language)))


def parse_size(size: str) -> tuple[int, int]:
    """The width and height in "15x12", or in "15" for a square."""
    sides = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", size)
    if not sides:
        raise PyzzleError(f"A size is width x height, such as 15x12, not {size!r}.")
    return int(sides[1]), int(sides[2] or sides[1])


def parse_sizes(size: str) -> tuple[int | range, int | range]:
    """The width and height in a size, or their ranges in one that grows, such as "11-19"."""
    if not (ends := re.fullmatch(r"\s*(\d{1,9})\s*[-–~〜]\s*(\d{1,9})\s*", size)):
        return parse_size(size)
    if not (sides := range(int(ends[1]), int(ends[2]) + 1)):
        raise PyzzleError(f"A range of sizes must rise, as 11-19 does; not {size!r}.")
    return sides, sides


def parse_text_or_file(text: str) -> object:
    """A path if `text` names a file or looks as if it should, and otherwise the text."""
    is_file = os.path.isfile(os.path.expanduser(text))  # noqa: PTH111, PTH113 (Path raises on a long text.)
    return as_path(text) if is_file or _TEXT_FILE.fullmatch(text) else text


def parse_pin(text: str) -> tuple[int, int, int, str]:
    """The (ori, i, j, word) in "cat,across,0,3"."""
    parts = re.fullmatch(r"(.+),\s*(down|across)\s*,\s*(\d{1,9})\s*,\s*(\d{1,9})\s*", text)
    if not parts:
        raise PyzzleError(f"A pin looks like cat,across,0,3 (row and column from 0), not {text!r}.")
    return int(parts[2] == "across"), int(parts[3]), int(parts[4]), parts[1]
