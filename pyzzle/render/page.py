"""A page as plain geometry: points (1/72 inch) from its top left corner, and greys from 0 (black) to 1."""

from collections.abc import Callable
from typing import NamedTuple

import regex

DPI = 300
DOT = 72 / DPI

Measure = Callable[[str], float]
"""Gives the width of a text in ems."""


class Rect(NamedTuple):
    """An area of a page."""

    left: float
    top: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        """The lower edge."""
        return self.top + self.height

    def below(self, top: float) -> "Rect":
        """The part from `top` down."""
        return Rect(self.left, top, self.width, self.bottom - top)


class Fill(NamedTuple):
    """A filled rectangle. Lines are thin fills, so that they are equally heavy in every format."""

    area: Rect
    grey: float = 0


class Label(NamedTuple):
    """One line of literal text, `size` points to the em."""

    text: str
    left: float
    baseline: float
    size: float
    grey: float = 0


Mark = Fill | Label


class Paper(NamedTuple):
    """A paper size, and the margin that stays blank."""

    width: float
    height: float
    margin: float

    @property
    def body(self) -> Rect:
        """The area inside the margins."""
        return Rect(self.margin, self.margin, self.width - 2 * self.margin, self.height - 2 * self.margin)


A4 = Paper(595.28, 841.89, margin=45)


class Page(NamedTuple):
    """Marks on paper. Later marks cover earlier ones."""

    paper: Paper
    marks: list[Mark]


def on_dots(length: float) -> float:
    """`length`, rounded down to whole printer dots."""
    return int(length / DOT + 1e-6) * DOT


def wrap(text: str, ems: float, measure: Measure) -> list[str]:
    """`text` in lines no wider than `ems`, broken at spaces where there are any."""
    if measure(text) <= ems:
        return [text]
    lines, line, width = [], "", 0.0
    for word in regex.findall(r"[^ ]+| ", text):
        for piece in [word] if measure(word) <= ems else regex.findall(r"\X", word):
            if piece != " " and line and width + measure(piece) > ems:
                lines.append(line.rstrip())
                line, width = "", 0.0
            line, width = line + piece, width + measure(piece)
    return [*lines, line.rstrip()]
