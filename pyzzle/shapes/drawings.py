"""Shapes drawn in text, with one character for a cell."""

import textwrap

import numpy as np
import regex

from pyzzle.core.mask import MAX_SIDE, BoolGrid
from pyzzle.errors import PyzzleError, quoted

_BLANKS = frozenset(" ._-0・·．□⬜")
_MAX_CHARACTERS = 4 * MAX_SIDE**2


def read_drawing(drawing: object) -> BoolGrid:
    """The cells of a drawing, in which every character but a blank is usable."""
    if not isinstance(drawing, str):
        raise PyzzleError(f"A drawing is text, with '#' for a usable cell and '.' for a blank, not {quoted(drawing)}.")
    too_large = PyzzleError(f"A drawing can have at most {MAX_SIDE} rows of {MAX_SIDE} characters.")
    if len(drawing) > _MAX_CHARACTERS:
        raise too_large
    lines = [line.rstrip() for line in drawing.removeprefix("\ufeff").replace("\u3000", " ").splitlines()]
    text = textwrap.dedent("\n".join(lines)).strip("\n")
    if "\t" in text:
        raise PyzzleError("The drawing holds a tab, which has no fixed width. Use '.' for a blank.")
    rows = [[cell[0] not in _BLANKS for cell in regex.findall(r"\X", line)] for line in text.splitlines()]
    if not any(map(any, rows)):
        raise PyzzleError("The drawing has no usable cell. Mark usable cells with '#'.")
    width = max(map(len, rows))
    if max(width, len(rows)) > MAX_SIDE:
        raise too_large
    return np.array([row + [False] * (width - len(row)) for row in rows])
