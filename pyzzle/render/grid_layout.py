"""The geometry of a grid on a page."""

import math
from collections.abc import Collection, Iterable

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.word import Position
from pyzzle.render.page import DOT, Fill, Label, Mark, Measure, Rect, on_dots
from pyzzle.render.text import printable

_LARGEST_CELL = 60
_BLOCK_GREY = 0.82
_HEAVIEST_LINE = 5  # In dots.
_LINE_SHARE = 0.03  # Of a cell's side, like the next two.
_LETTER_SHARE = 0.66
_WIDEST_LETTER_SHARE = 0.8
_LETTER_MIDDLE = 0.37  # Ems above the baseline, for capitals and kana alike.


def extent(board: Board) -> tuple[range, range]:
    """The rows and columns that the mask's shape spans."""
    rows, columns = np.nonzero(board.mask)
    return range(rows.min(), rows.max() + 1), range(columns.min(), columns.max() + 1)


def cell_size(board: Board, width: float, height: float) -> float:
    """The side of the largest cell at which the grid fits `width` × `height`."""
    rows, columns = extent(board)
    return on_dots(min(_LARGEST_CELL, width / len(columns), height / len(rows)))


def lay_out_grid(board: Board, shown: Collection[Position], area: Rect, measure: Measure) -> list[Mark]:
    """The grid, centred at the top of `area`, with letters in the `shown` cells only."""
    rows, columns = extent(board)
    cell = cell_size(board, area.width, area.height)
    line = min(_HEAVIEST_LINE, math.ceil(cell * _LINE_SHARE / DOT)) * DOT
    left = on_dots(area.left + (area.width - cell * len(columns) - line) / 2) - columns.start * cell
    top = on_dots(area.top) - rows.start * cell

    def squares(positions: Iterable[Position], inset: float, side: float, grey: float) -> list[Mark]:
        return [Fill(Rect(left + j * cell + inset, top + i * cell + inset, side, side), grey) for i, j in positions]

    slots = sorted(board.letters)
    blocks = [(i, j) for i, j in np.argwhere(board.mask & ~board.filled).tolist()]
    marks = [
        *squares(blocks, line, cell - line, _BLOCK_GREY),
        *squares(slots, 0, cell + line, 0),
        *squares(slots, line, cell - line, 1),
    ]
    for i, j in slots:
        if (i, j) in shown:
            text = printable(board.letters[i, j])
            ems = measure(text)
            size = cell * _LETTER_SHARE / max(1, ems * _LETTER_SHARE / _WIDEST_LETTER_SHARE)
            x, y = left + (j + 0.5) * cell + line / 2, top + (i + 0.5) * cell + line / 2
            marks.append(Label(text, x - ems * size / 2, y + _LETTER_MIDDLE * size, size))
    return marks
