"""The geometry of a grid on a page."""

import math
from collections.abc import Iterator
from string import ascii_uppercase

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import BoolGrid
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.text import printable
from pyzzle.core.word import Position
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.page import DOT, Fill, Label, Mark, Measure, Rect, centred, frame, mirrored, on_dots
from pyzzle.render.text.language import is_right_to_left
from pyzzle.render.text.word_groups import clue_numbers

_LARGEST_CELL = 60
_LEGIBLE_TAG = 6
_BLOCK_GREY = 0.82
_SHAPE_GREY = 0.6
_HEAVIEST_LINE = 5  # In dots.
_LINE_SHARE = 0.03  # Of a cell's side, like the next six.
_LETTER_SHARE = 0.66
_TAGGED_LETTER_SHARE = 0.5
_WIDEST_LETTER_SHARE = 0.8
_TAG_SHARE = 0.25
_RING_SHARE = 0.05
_DOT_INSET_SHARE = 0.39
_LETTER_MIDDLE = 0.37  # Ems above the baseline, for capitals and kana alike.
_LOW_LETTER_MIDDLE = 0.28  # Hebrew and Arabic have no capitals.


def extent(board: Board) -> tuple[range, range]:
    """The rows and columns that the mask's shape spans."""
    rows, columns = np.nonzero(board.mask)
    return range(rows.min(), rows.max() + 1), range(columns.min(), columns.max() + 1)


def cell_size(board: Board, width: float, height: float) -> float:
    """The side of the largest cell at which the grid fits `width` × `height`."""
    rows, columns = extent(board)
    return max(2 * DOT, on_dots(min(_LARGEST_CELL, width / len(columns), height / len(rows))))


def lay_out_grid(
    record: PuzzleRecord, area: Rect, measure: Measure, *, answer: bool, style: SheetOptions
) -> list[Mark]:
    """The grid, as large as fits and centred at the top of any `area`, be it a quarter of a page.

    It has its keyword cells, its numbers if the style has clues, and its givens, or all its letters if `answer`.
    """
    board, backwards = record.board, is_right_to_left(record)
    rows, columns = extent(board)
    cell = cell_size(board, area.width, area.height)
    line = min(_HEAVIEST_LINE, math.ceil(cell * _LINE_SHARE / DOT)) * DOT
    left = on_dots(area.left + (area.width - cell * len(columns) - line) / 2) - columns.start * cell
    top = on_dots(area.top) - rows.start * cell

    def inside(position: Position) -> Rect:
        return Rect(left + position[1] * cell + line, top + position[0] * cell + line, cell - line, cell - line)

    def outlines(cells: BoolGrid, grey: float, *, inner: bool) -> Iterator[Mark]:
        for i, j, down, across in _edges(cells, inner=inner):
            yield Fill(Rect(left + j * cell, top + i * cell, across * cell + line, down * cell + line), grey)

    slots = sorted(board.letters)
    blocks = [inside((i, j)) for i, j in np.argwhere(_blocks(board)).tolist()]
    marks: list[Mark]
    if style["blocks"] == "outline":  # Without its dot, an unused cell between four words would pass for a slot.
        marks = [Fill(_grown(block, -on_dots(block.width * _DOT_INSET_SHARE)), _SHAPE_GREY) for block in blocks]
        if board.mask.sum() < len(rows) * len(columns):
            marks += outlines(board.mask, _SHAPE_GREY, inner=False)
    else:
        marks = [Fill(_grown(block, line), 0 if style["blocks"] == "black" else _BLOCK_GREY) for block in blocks]
    marks += outlines(board.filled, 0, inner=True)

    tags = dict(zip(record.keyword.positions, ascii_uppercase, strict=False)) if record.keyword else {}
    numbers = clue_numbers(board) if style["clues"] else {}
    # Letters are all of one size, which leaves room in the corners if any cell needs it.
    share = _TAGGED_LETTER_SHARE if numbers or (tags and answer) else _LETTER_SHARE
    for position in slots:
        letter = board.letters[position] if answer or position in record.givens else ""
        number, tag = str(numbers.get(position, "")), tags.get(position, "")
        marks += cell_marks(inside(position), measure, letter, tag, number, share=share, low=backwards)
    return mirrored(marks, area, measure) if backwards else marks


def cell_marks(
    inside: Rect,
    measure: Measure,
    letter: str,
    tag: str,
    number: str = "",
    *,
    share: float = _TAGGED_LETTER_SHARE,
    low: bool = False,
) -> list[Mark]:
    """What a cell holds: its letter, a clue number, and for a keyword cell a second frame and its tag."""
    marks: list[Mark] = []
    side, small = inside.width, inside.width * _TAG_SHARE
    if not letter:  # Small cells give up some room to write for a legible number.
        small = max(small, min(_LEGIBLE_TAG, side / 3))
    padding = side * 0.05
    if tag:
        gap = max(DOT, on_dots(side * _RING_SHARE))
        marks += frame(_grown(inside, -gap), max(DOT, on_dots(gap / 2.5)))
        padding += gap
        marks.append(Label(tag, inside.right - padding - measure(tag) * small, inside.bottom - padding, small))
    if number:
        marks.append(Label(number, inside.left + padding, inside.top + padding + 0.73 * small, small))
    if letter:
        text = printable(letter)
        size = side * share / max(1, measure(text) * share / _WIDEST_LETTER_SHARE)
        baseline = inside.top + side / 2 + (_LOW_LETTER_MIDDLE if low else _LETTER_MIDDLE) * size
        marks.append(centred(text, inside, baseline, size, measure))
    return marks


def _grown(area: Rect, by: float) -> Rect:
    return Rect(area.left - by, area.top - by, area.width + 2 * by, area.height + 2 * by)


def _blocks(board: Board) -> BoolGrid:
    """The unused cells of the shape, and holes in it that would look like a slot."""
    around = np.pad(board.filled, 1)
    enclosed = around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:]
    return (board.mask | enclosed) & ~board.filled


def _edges(cells: BoolGrid, *, inner: bool) -> Iterator[tuple[int, int, int, int]]:
    """The straight lines around `cells`, and between them if `inner`: row, column, and cells down and across."""
    for upright in (False, True):
        padded = np.pad(cells.T if upright else cells, 1)
        drawn = padded[:-1] | padded[1:] if inner else padded[:-1] ^ padded[1:]
        ends = np.argwhere(drawn[:, 1:] != drawn[:, :-1]).tolist()
        for (level, start), (_, stop) in zip(ends[::2], ends[1::2], strict=True):
            yield (start, level, stop - start, 0) if upright else (level, start, 0, stop - start)
