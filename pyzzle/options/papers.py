"""Lengths with a unit, and sizes of paper."""

import re

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, quoted, unknown_name

# The width, the height and the margin, in points.
PAPERS = {
    "a4": (595.28, 841.89, 45),
    "a5": (419.53, 595.28, 36),
    "b5": (515.91, 728.5, 40),  # This is the Japanese B5, 182 × 257 mm.
    "letter": (612, 792, 45),
    "6x9": (432, 648, 36),
    "8x10": (576, 720, 45),
    "8.5x11": (612, 792, 45),
}
_POINTS = {"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72, "pt": 1}
_SIDES_IN_MM = (100, 610)  # A smaller page holds no puzzle, and the PNG of a larger one takes too much memory.
_MARGINS = (27, 45)
_MARGIN_SHARE = 1 / 12  # Of the shorter side.

_NUMBER, _UNIT = r"(\d{1,6}(?:[.,]\d{1,20})?|\.\d{1,20})", f"({'|'.join(_POINTS)})"
_LENGTH = re.compile(rf"{_NUMBER}\s*{_UNIT}")
_SIZE = re.compile(rf"{_NUMBER}\s*{_UNIT}?\s*x\s*{_NUMBER}\s*{_UNIT}?")


def parse_length(text: str) -> float:
    """The points in a length such as "8mm", "0.8cm", "0.3in" or "24pt". Raises `PyzzleError` for anything else."""
    length = _LENGTH.fullmatch(str(text).strip().lower())
    if not length or not (number := float(length[1].replace(",", "."))):
        raise PyzzleError(f"A length is a number above 0 with mm, cm, in or pt, such as 8mm; not {quoted(text)}.")
    return number * _POINTS[length[2]]


def paper_size(paper: str) -> tuple[float, float, float]:
    """The width, height and margin in points of a paper that `check_paper` has passed. Others raise `PyzzleError`."""
    if paper in PAPERS:
        return PAPERS[paper]
    size = _SIZE.fullmatch(paper)
    if not size:
        text = "{unknown} Any other size is written like 148x210mm or 5x8in."
        raise PyzzleError(Message("unknown_paper", text, unknown=unknown_name("paper", paper, PAPERS), paper=paper))
    if not size[4]:
        text = "The paper {paper!r} needs a unit at its end: mm, cm, in or pt, as in 148x210mm or 5x8in."
        raise PyzzleError(Message("paper_without_unit", text, paper=paper))
    width, height = parse_length(size[1] + (size[2] or size[4])), parse_length(size[3] + size[4])
    shortest, longest = _SIDES_IN_MM
    if not all(shortest <= round(side / _POINTS["mm"], 2) <= longest for side in (width, height)):
        text = "A side of the paper is from {shortest} to {longest} mm (4 to 24 in), unlike in {paper!r}."
        raise PyzzleError(Message("paper_out_of_range", text, shortest=shortest, longest=longest, paper=paper))
    narrowest, widest = _MARGINS
    return round(width, 2), round(height, 2), max(narrowest, min(widest, round(min(width, height) * _MARGIN_SHARE)))


def check_paper(name: str, value: object) -> str:
    """The name of a paper, or its width x height with a unit, in either case."""
    paper = "".join(str(value).lower().replace("×", "x").split())
    paper_size(paper)
    return paper


def check_length(name: str, value: object) -> str:
    """A length with its unit."""
    parse_length(str(value))
    return str(value)
