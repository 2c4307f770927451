"""Equations in sticks: whether one is true, where its sticks lie, and what moving them can turn it into."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import quoted

# Sizes are in stick lengths. A digit is a little wider than a stick, so that sticks do not touch at its corners.
_MARGIN, _SPAN, _GAP = 0.25, 1.24, 0.62
HEIGHT = 2 * (_SPAN + _MARGIN)

# Each stick is given by its middle, in spans from the symbol's top left, and by the way its head points.
_DIGIT_PARTS = {
    "a": (0.5, 0, 1, 0),
    "b": (1, 0.5, 0, 1),
    "c": (1, 1.5, 0, 1),
    "d": (0.5, 2, -1, 0),
    "e": (0, 1.5, 0, -1),
    "f": (0, 0.5, 0, -1),
    "g": (0.5, 1, -1, 0),
}
_SIGN_PARTS = {"h": (0.5, 1, 1, 0), "v": (0.5, 1, 0, -1)}
_EQUALS_PARTS = {"t": (0.5, 0.85, 1, 0), "u": (0.5, 1.15, -1, 0)}
_DIGITS = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abcf", "abcdefg", "abcdfg")
# Forms that players know from elsewhere. Of the two 7s, a puzzle accepts one.
_OTHER_FORMS = {"ef": "1", "cdefg": "6", "abc": "7", "abcf": "7", "abcfg": "9"}
DIGITS = "0123456789"
MAX_SYMBOLS = 20
_MAX_TYPED = 200
# NFKC is avoided, since it would read 2² as 22. A Japanese keyboard types ー for the minus key.
_PLAIN = str.maketrans("０１２３４５６７８９＋＝－−–ー", "0123456789+=----")
_SUM = r"[0-9]+(?:[+-][0-9]+)*"
_TERM = re.compile(r"[+-]?[0-9]+")
_LEADING_ZERO = re.compile(r"(?<![0-9])0[0-9]")


class Position(NamedTuple):
    """A place for a stick, in stick lengths from the top left. The head is at (`x2`, `y2`)."""

    id: str
    x1: float
    y1: float
    x2: float
    y2: float
    fixed: bool


@cache
def _shapes(symbol: str, seven: int) -> dict[str, frozenset[str]]:
    """The sticks of each symbol that can stand where `symbol` does."""
    if symbol.isdigit():
        shapes = {str(digit): parts for digit, parts in enumerate(_DIGITS)} | ({"7": "abc"} if seven == 3 else {})
    else:
        shapes = {"=": "tu"} if symbol == "=" else {"+": "hv", "-": "h"}
    return {other: frozenset(parts) for other, parts in shapes.items()}


def _parts(symbol: str) -> dict[str, tuple[float, float, int, int]]:
    return dict(_DIGIT_PARTS if symbol.isdigit() else _EQUALS_PARTS if symbol == "=" else _SIGN_PARTS)


def width_of(symbols: str) -> float:
    """The width of a row of symbols with its margins, in stick lengths."""
    return round(len(symbols) * (_SPAN + _GAP) - _GAP + 2 * _MARGIN, 3)


def positions_of(symbols: str) -> tuple[Position, ...]:
    """Every place for a stick. An id is the symbol's index and a letter for the part."""
    positions = []
    for index, symbol in enumerate(symbols):
        for part, (across, down, right, lower) in _parts(symbol).items():
            x, y = _MARGIN + index * (_SPAN + _GAP) + across * _SPAN, _MARGIN + down * _SPAN
            x1, y1, x2, y2 = (round(end, 3) for end in (x - right / 2, y - lower / 2, x + right / 2, y + lower / 2))
            positions.append(Position(f"{index}{part}", x1, y1, x2, y2, symbol == "="))
    return tuple(positions)


def sticks_of(symbols: str, seven: int) -> frozenset[str]:
    """The ids of the positions that `symbols` fills."""
    return frozenset(f"{i}{part}" for i, symbol in enumerate(symbols) for part in _shapes(symbol, seven)[symbol])


def spell(sticks: frozenset[str], layout: str, seven: int) -> str:
    """What `sticks` shows in the places of the equation `layout`, with ? for a shape that is no symbol."""
    spelt = ""
    for index, symbol in enumerate(layout):
        laid = {part for part in _parts(symbol) if f"{index}{part}" in sticks}
        spelt += next((other for other, parts in _shapes(symbol, seven).items() if parts == laid), "?")
    return spelt


def lookalike(sticks: frozenset[str], spelt: str) -> str:
    """The first digit that is laid in a form that is not accepted, at a ? of `spelt`, or "" if there is none."""
    for index, symbol in enumerate(spelt):
        laid = "".join(part for part in _DIGIT_PARTS if f"{index}{part}" in sticks)
        if symbol == "?" and laid in _OTHER_FORMS:
            return _OTHER_FORMS[laid]
    return ""


@cache
def _changes(symbol: str, seven: int) -> list[tuple[str, int, int]]:
    shapes = _shapes(symbol, seven)
    return [(other, len(shapes[symbol] - parts), len(parts - shapes[symbol])) for other, parts in shapes.items()]


def rearrangements(equation: str, moves: int, seven: int) -> Iterator[str]:
    """Every equation, true or false, that has exactly `moves` sticks in new places."""

    def extend(start: str, to_take: int, to_lay: int) -> Iterator[str]:
        if not to_take and not to_lay:
            yield start + equation[len(start) :]
        elif len(start) < len(equation):
            for symbol, taken, laid in _changes(equation[len(start)], seven):
                if taken <= to_take and laid <= to_lay:
                    yield from extend(start + symbol, to_take - taken, to_lay - laid)

    return extend("", moves, moves)


def read_equation(typed: object) -> str:
    """`typed` in ASCII without spaces, if it has the form of an equation. It may be false."""
    if not isinstance(typed, str):
        raise PyzzleError(f"An equation must be text such as '6+4=4', not {type(typed).__name__}.")
    if len(typed) > _MAX_TYPED or len(equation := "".join(typed.split()).translate(_PLAIN)) > MAX_SYMBOLS:
        raise PyzzleError(f"The equation is too long. The limit is {MAX_SYMBOLS} digits and signs.")
    if stray := re.search(r"[^0-9+=-]", equation):
        raise PyzzleError(f"{quoted(stray[0])} cannot be laid in sticks. Use only digits, +, - and =.")
    if equation.count("=") != 1:
        raise PyzzleError(f"{quoted(equation)} must have exactly one =, as in 6+4=4.")
    if not re.fullmatch(f"{_SUM}={_SUM}", equation):
        raise PyzzleError(f"Every sign in {quoted(equation)} needs a number on both sides, as in 6+4=4.")
    return equation


def has_leading_zero(equation: str) -> bool:
    """Whether a number is written like 05."""
    return _LEADING_ZERO.search(equation) is not None


def is_true(equation: str) -> bool:
    """Whether the sides are equal, and every number is properly written."""
    left, right = (sum(map(int, _TERM.findall(side))) for side in equation.split("="))
    return left == right and not has_leading_zero(equation)
