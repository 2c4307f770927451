"""A grid in aligned columns of text."""

from collections.abc import Mapping

from wcwidth import wcswidth

from pyzzle.core.board import Board
from pyzzle.core.mask import BoolGrid
from pyzzle.core.word import Position
from pyzzle.text.messages import printable


def grid_text(board: Board, encoding: str = "utf-8") -> str:
    """The grid in aligned columns, with `.` for an empty cell and a blank for a masked one.

    A letter that `encoding` cannot hold becomes `?`.
    """
    return "\n".join(_aligned(_rows(board.mask, board.letters, encoding)))


def ruled_text(mask: BoolGrid, cells: Mapping[Position, str], encoding: str) -> str:
    """As `grid_text`, with any text in the cells, and with rulers that count from 0."""
    height, width = mask.shape
    lines = _aligned([[str(j) for j in range(width)], *_rows(mask, cells, encoding)])
    labels = ["", *map(str, range(height))]
    return "\n".join(f"{label:>{len(labels[-1])}}  {line}".rstrip() for label, line in zip(labels, lines, strict=True))


def _rows(mask: BoolGrid, cells: Mapping[Position, str], encoding: str) -> list[list[str]]:
    shown = {text: _cell_text(text, encoding) for text in set(cells.values())}
    rows = [["." if usable else " " for usable in row] for row in mask]
    for (i, j), text in cells.items():
        rows[i][j] = shown[text]
    return rows


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = {text: wcswidth(text) for text in set().union(*rows)}
    widest = max(widths.values())
    return [" ".join(text + " " * (widest - widths[text]) for text in row) for row in rows]


def _cell_text(letter: str, encoding: str) -> str:
    text = printable(letter)
    if wcswidth(text) < 1:  # A lone accent would join the cell before it.
        text = "◌" + text
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return "?"
    return text
