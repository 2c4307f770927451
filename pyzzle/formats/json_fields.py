"""Taking values out of untrusted JSON, with errors that say which value is wrong."""

import json
import reprlib
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from pyzzle.core.mask import check_size
from pyzzle.core.word import Position
from pyzzle.errors import PyzzleError

T = TypeVar("T")
Document = dict[str, Any]
Check = Callable[[object, str], T]


def decode(content: str | bytes) -> object:
    """The value that `content` spells. Bytes may be UTF-8, UTF-16 or UTF-32, with or without a BOM."""
    if not content.strip():
        raise PyzzleError("It is empty.")
    if isinstance(content, str):
        content = content.removeprefix("\ufeff")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise PyzzleError(f"It is not valid JSON at line {error.lineno}, column {error.colno} ({cause}).") from None
    except UnicodeDecodeError:
        raise PyzzleError("It is not UTF-8 text. If it is JSON, save it again as UTF-8.") from None
    except RecursionError:
        raise PyzzleError("Its brackets are nested too deeply for a puzzle.") from None
    except ValueError:
        raise PyzzleError("It holds a number with too many digits.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> Document:
    unique = dict(pairs)
    if len(unique) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise PyzzleError(f"The key {reprlib.repr(key)} appears twice in one object. Remove one.")
    return unique


def refuse(where: str, wanted: str, value: object) -> NoReturn:
    """Raise the error for a value of the wrong kind."""
    raise PyzzleError(f"`{where}` must be {wanted}, not {reprlib.repr(value)}.")


def field(document: Document, key: str, check: Check[T], prefix: str = "") -> T:
    """The checked value of a key that must be there. `prefix` locates a nested object."""
    if key not in document:
        raise PyzzleError(f"`{prefix}{key}` is missing.")
    return check(document[key], prefix + key)


def size_of(document: Document) -> tuple[int, int]:
    """The checked width and height."""
    width, height = field(document, "width", whole), field(document, "height", whole)
    check_size(width, height)
    return width, height


def grid_field(document: Document, key: str, check: Check[T]) -> list[list[T]]:
    """The checked rows of a key that has one value for each cell."""
    width, height = size_of(document)
    rows = field(document, key, array)
    if len(rows) != height:
        raise PyzzleError(f"`{key}` has {len(rows)} rows, but `height` is {height}.")
    for i, row in enumerate(rows):
        if len(array(row, f"{key}[{i}]")) != width:
            raise PyzzleError(f"`{key}[{i}]` has {len(row)} cells, but `width` is {width}.")
    return [[check(item, f"{key}[{i}][{j}]") for j, item in enumerate(row)] for i, row in enumerate(rows)]


def letters_of(document: Document) -> dict[Position, str]:
    """The filled cells of `cell`."""
    rows = grid_field(document, "cell", text)
    return {(i, j): letter for i, row in enumerate(rows) for j, letter in enumerate(row) if letter}


def start_of(entry: Document, prefix: str) -> tuple[int, int, int]:
    """The direction, row and column of a listed word."""
    ori, i, j = (field(entry, key, whole, prefix) for key in ("ori", "i", "j"))
    if ori > 1:
        refuse(f"{prefix}ori", "0 (down) or 1 (across)", ori)
    return ori, i, j


def mapping(value: object, where: str) -> Document:
    """A JSON object."""
    if not isinstance(value, dict):
        refuse(where, "an object", value)
    return value


def array(value: object, where: str) -> list[Any]:
    """A JSON array."""
    if not isinstance(value, list):
        refuse(where, "a list", value)
    return value


def text(value: object, where: str) -> str:
    """A string that can be written out again."""
    if not isinstance(value, str):
        refuse(where, "text", value)
    try:
        value.encode()
    except UnicodeEncodeError:
        refuse(where, "valid Unicode (it holds half of a surrogate pair)", value)
    return value


def flag(value: object, where: str) -> bool:
    """True or false, which other tools may write as 1 or 0."""
    if value not in (True, False):
        refuse(where, "true or false", value)
    return bool(value)


def whole(value: object, where: str) -> int:
    """An integer of 0 or more. JSON does not tell 15 from 15.0."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or value < 0:
        refuse(where, "a whole number, 0 or more", value)
    return value


def number(value: object, where: str) -> float:
    """A finite number."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= sys.float_info.max:
        refuse(where, "a finite number", value)
    return value
