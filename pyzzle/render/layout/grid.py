"""The geometry of a grid on a page."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import BoolGrid
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Position
from pyzzle.kinds import kind_of
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.cell import CAPITAL_HEIGHT, Content, Lettering, cell_marks
from pyzzle.render.layout.colours import Colour
from pyzzle.render.layout.page import (
    DOT,
    LEAST_LINE,
    Fill,
    Label,
    Mark,
    Measure,
    Rect,
    centred,
    least_type,
    mirrored,
    on_dots,
)
from pyzzle.render.layout.palette import palette_of
from pyzzle.render.text.casing import letters_in_case
from pyzzle.render.text.fonts import fonts_for
from pyzzle.render.text.language import is_right_to_left
from pyzzle.render.text.wording import keyword_tags

_LARGEST_CELL, _LARGEST_LARGE_PRINT_CELL = 60, 90
_LEAST_RULED_CELL = 34 * DOT  # Lines of the least weight would clog a smaller cell, so it has finer ones.
_MOST_DOTS = 10_000  # No cell needs more.
_BLOCK_GREY = 0.82
_THEME_GREY, _KEYWORD_GREY, _BLOCK_GREY_BESIDE_SHADE = 0.84, 0.75, 0.45
_SHAPE_GREY = 0.6
_LABEL_GREY = 0.3
_USUAL_LINE = 5 * DOT
_LINE_SHARE = 0.03  # Of a cell's side, like the next four.
_POSTER_LINE_SHARE = 0.02
_LABEL_SHARE = 0.3
_WIDEST_LABEL_SHARE = 0.85
_DOT_INSET_SHARE = 0.39
_LABEL_GAP = 0.45  # In ems.

_Ink = tuple[float, Colour | None]
"""A grey, and any colour that takes its place."""


class _Frame(NamedTuple):
    """The measures of a grid, in points. `left` and `top` are what labels and the border add before the cells."""

    line: float
    border: float  # What a heavy border adds outside the line.
    label_size: float
    left: float
    top: float
    width: float
    height: float


def extent(board: Board) -> tuple[range, range]:
    """The rows and columns that the mask's shape spans."""
    rows, columns = np.nonzero(board.mask)
    return range(rows.min(), rows.max() + 1), range(columns.min(), columns.max() + 1)


def grid_size(record: PuzzleRecord, cell: float, style: SheetOptions) -> tuple[float, float]:
    """The outer width and height of the grid with cells of `cell` points, with its lines, border and labels."""
    frame = _frame(*extent(record.board), cell, style)
    return frame.width, frame.height


def fitting_cell(record: PuzzleRecord, width: float, height: float, style: SheetOptions) -> float:
    """The side of the largest cell at which `grid_size` is within `width` × `height`."""
    rows, columns = extent(record.board)

    def overflows(dots: int) -> bool:
        frame = _frame(rows, columns, dots * DOT, style)
        return frame.width > width + 1e-6 or frame.height > height + 1e-6

    largest = _LARGEST_LARGE_PRINT_CELL if style["large_print"] else _LARGEST_CELL
    return max(2, bisect_left(range(round(largest / DOT) + 1), True, lo=2, key=overflows) - 1) * DOT


def least_cell(record: PuzzleRecord, style: SheetOptions, *, answer: bool) -> float:
    """The side of the smallest cell with no line under 0.75 points and no type under 7, or 16 in large print."""
    measure, (rows, columns) = cache(fonts_for(style["font"]).width), extent(record.board)
    contents = _contents(record, style, answer=answer).values()
    needed = {_letter_alone(content, style) if answer else content for content in contents}

    def is_legible(dots: int) -> bool:
        frame = _frame(rows, columns, dots * DOT, style)
        labelled = not style["labels"] or frame.label_size >= least_type(style)
        return labelled and _is_legible(needed, dots * DOT - frame.line, _lettering(frame, style), measure)

    return bisect_left(range(_MOST_DOTS), True, lo=round(_LEAST_RULED_CELL / DOT), key=is_legible) * DOT


def lay_out_grid(
    record: PuzzleRecord, area: Rect, measure: Measure, *, answer: bool, style: SheetOptions, cell: float | None = None
) -> list[Mark]:
    """The grid, centred at the top of any `area`, with cells of exactly `cell` points or else as large as fit.

    It has its keyword cells, its kind's numbers, and its givens, or all its letters if `answer`.
    An answer does without numbers and tags where they would be too small to read.
    """
    board, backwards = record.board, is_right_to_left(record)
    rows, columns = extent(board)
    pitch = cell or fitting_cell(record, area.width, area.height, style)
    frame = _frame(rows, columns, pitch, style)
    line = frame.line
    outer = Rect(on_dots(area.left + (area.width - frame.width) / 2), on_dots(area.top), frame.width, frame.height)
    left, top = outer.left + frame.left - columns.start * pitch, outer.top + frame.top - rows.start * pitch

    def inside(position: Position) -> Rect:
        return Rect(left + position[1] * pitch + line, top + position[0] * pitch + line, pitch - line, pitch - line)

    def insides(cells: BoolGrid) -> list[Rect]:
        return [inside((i, j)) for i, j in np.argwhere(cells).tolist()]

    def outlines(ink: _Ink, *, ruled: BoolGrid, framed: BoolGrid) -> Iterator[Mark]:
        for i, j, down, across in _edges(ruled=ruled, framed=framed):
            yield Fill(Rect(left + j * pitch, top + i * pitch, across * pitch + line, down * pitch + line), *ink)

    # An unused cell between four words would pass for a slot, so it is marked in every style.
    blocks = enclosed(board) if style["blocks"] == "white" else enclosed(board) | board.mask & ~board.filled
    marks: list[Mark]
    palette, shades = palette_of(style), _shades(record, style) if answer else {}
    if style["blocks"] == "outline":
        dots = (block.grown(-on_dots(block.width * _DOT_INSET_SHARE)) for block in insides(blocks))
        marks = [Fill(dot, _SHAPE_GREY, palette.block) for dot in dots]
        if board.mask.sum() < len(rows) * len(columns):
            marks += outlines((_SHAPE_GREY, palette.block), ruled=np.zeros_like(board.mask), framed=board.mask)
    else:
        ink = (_BLOCK_GREY_BESIDE_SHADE, palette.block_beside_shade) if shades else (_BLOCK_GREY, palette.block)
        ink = (0, palette.solid_block) if style["blocks"] == "black" else ink
        marks = [Fill(block.grown(line), *ink) for block in insides(blocks)]
    marks += [Fill(inside(at).grown(line), *shade) for at, shade in shades.items()]
    framed = board.mask | blocks if style["blocks"] in ("grey", "black") else board.filled
    marks += outlines((0, None), ruled=board.filled, framed=framed)
    if style["heavy_border"]:
        marks += [Fill(side) for side in _border(board.mask | blocks, left, top, pitch, frame)]

    contents = _contents(record, style, answer=answer)
    lettering = _lettering(frame, style)._replace(low=backwards)
    if answer and not _is_legible(set(contents.values()), pitch - line, lettering, measure):
        contents = {position: _letter_alone(content, style) for position, content in contents.items()}
    cornered = any(content.number or (content.tag and answer) for content in contents.values())
    for position, content in contents.items():
        marks += cell_marks(inside(position), content, lettering._replace(cornered=cornered), measure)
    if style["labels"]:  # They count from the board's first row and column, as the explanation does.
        size, end = frame.label_size, outer.left + frame.left - frame.border - _LABEL_GAP * frame.label_size
        for j in columns:
            label = centred(str(j + 1), inside((0, j)), outer.top + (CAPITAL_HEIGHT + 0.05) * size, size, measure)
            marks.append(label._replace(grey=_LABEL_GREY))
        for i in rows:
            baseline = top + (i + 0.5) * pitch + (line + CAPITAL_HEIGHT * size) / 2
            marks.append(Label(str(i + 1), end - measure(str(i + 1)) * size, baseline, size, _LABEL_GREY))
    return mirrored(marks, outer, measure) if backwards else marks


def _shades(record: PuzzleRecord, style: SheetOptions) -> dict[Position, _Ink]:
    """The cells that an answer highlights."""
    palette, shades = palette_of(style), dict[Position, _Ink]()
    if style["mark_theme"]:
        theme = {at for placed in record.board.placements if not placed.word.is_filler for at in placed.positions}
        shades |= dict.fromkeys(sorted(theme), (_THEME_GREY, palette.theme))
    if style["mark_keyword"] and record.keyword:
        shades |= dict.fromkeys(record.keyword.positions, (_KEYWORD_GREY, palette.keyword))
    return shades


def _frame(rows: range, columns: range, cell: float, style: SheetOptions) -> _Frame:
    line = min(math.ceil(cell * _LINE_SHARE / DOT) * DOT, max(_USUAL_LINE, on_dots(cell * _POSTER_LINE_SHARE)))
    line = max(line, LEAST_LINE) if cell >= _LEAST_RULED_CELL - 1e-6 else min(line, cell / 2)
    border = on_dots(1.5 * line) if style["heavy_border"] else 0
    size, left, top = 0.0, border, border
    if style["labels"]:
        measure = fonts_for(style["font"]).width
        widest = cell * _WIDEST_LABEL_SHARE / max(1, measure(str(columns.stop)))
        size = min(max(cell * _LABEL_SHARE, least_type(style)), widest)
        left += on_dots((measure(str(rows.stop)) + _LABEL_GAP) * size) + DOT
        top += on_dots((CAPITAL_HEIGHT + _LABEL_GAP) * size) + DOT
    width, height = left + len(columns) * cell + line + border, top + len(rows) * cell + line + border
    return _Frame(line, border, size, left, top, width, height)


def _lettering(frame: _Frame, style: SheetOptions) -> Lettering:
    ring = max(min(frame.line, LEAST_LINE), on_dots(frame.line * 0.8))
    return Lettering(least_type(style), ring, cornered=False, low=False)


def _contents(record: PuzzleRecord, style: SheetOptions, *, answer: bool) -> dict[Position, Content]:
    letters = letters_in_case(replace(record, language=style["language"] or record.language), style["case"])
    tags = dict(zip(kind_of(record).ringed(record), keyword_tags(record), strict=False))
    numbers = kind_of(record).numbers(record)
    return {
        at: Content(
            letter * (answer or at in record.givens),
            str(numbers.get(at, "")),
            tags.get(at, ""),
            at in tags,
            at in record.circles,
        )
        for at, letter in sorted(letters.items())
    }


def _letter_alone(content: Content, style: SheetOptions) -> Content:
    """What a small answer keeps of a cell. A keyword that is shaded can do without its rings."""
    return content._replace(number="", tag="", ringed=content.ringed and not style["mark_keyword"])


def _is_legible(contents: Iterable[Content], side: float, lettering: Lettering, measure: Measure) -> bool:
    marks = (mark for content in contents for mark in cell_marks(Rect(0, 0, side, side), content, lettering, measure))
    return all(mark.size >= lettering.least_size - 1e-9 for mark in marks if isinstance(mark, Label))


def enclosed(board: Board) -> BoolGrid:
    """The empty cells that have a letter on all four sides."""
    around = np.pad(board.filled, 1)
    return around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:] & ~board.filled


def _edges(*, ruled: BoolGrid, framed: BoolGrid) -> Iterator[tuple[int, int, int, int]]:
    """The lines around each `ruled` cell and the whole `framed` area: row, column, and cells down and across."""
    for upright in (False, True):
        cells, area = (np.pad(grid.T if upright else grid, 1) for grid in (ruled, framed))
        for level, start, stop in _runs(cells[:-1] | cells[1:] | (area[:-1] ^ area[1:])):
            yield (start, level, stop - start, 0) if upright else (level, start, 0, stop - start)


def _border(cells: BoolGrid, left: float, top: float, cell: float, frame: _Frame) -> Iterator[Rect]:
    """The sides of a heavy line around `cells`. It grows outwards only, so that all cells stay of one size."""
    weight = frame.line + frame.border
    for upright in (False, True):
        padded = np.pad(cells.T if upright else cells, 1)
        for outside, within, shift in ((padded[:-1], padded[1:], frame.border), (padded[1:], padded[:-1], 0)):
            for level, start, stop in _runs(within & ~outside):
                # An end reaches round the corner, unless it would run into a cell.
                first = start * cell - frame.border * (not outside[level, start])
                last = stop * cell + frame.line + frame.border * (not outside[level, stop + 1])
                if upright:
                    yield Rect(left + level * cell - shift, top + first, weight, last - first)
                else:
                    yield Rect(left + first, top + level * cell - shift, last - first, weight)


def _runs(padded: BoolGrid) -> Iterator[tuple[int, int, int]]:
    """The row, start and stop of each run of True, counted without the padding at the start of the row."""
    ends = np.argwhere(padded[:, 1:] != padded[:, :-1]).tolist()
    for (level, start), (_, stop) in zip(ends[::2], ends[1::2], strict=True):
        yield level, start, stop
