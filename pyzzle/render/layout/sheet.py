"""The geometry of a sheet: how the heading, the grid and the list share the pages."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

from pyzzle.core.board import Board, with_placements
from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.grid import cell_size, extent, lay_out_grid
from pyzzle.render.layout.heading import GAP, answer_boxes, heading, title
from pyzzle.render.layout.page import Mark, Measure, Page, Paper, Rect, centred, mirrored, moved, on_dots, paper_for
from pyzzle.render.layout.word_list import Column, WordList, clue_list, word_list
from pyzzle.render.text.coverage import without_missing_emoji
from pyzzle.render.text.language import is_right_to_left
from pyzzle.render.text.word_groups import clues_of, list_of

_LIST_SIZES = (14, 13, 12, 11, 10, 9, 8, 7)
_CLUE_SIZES = (12, 11, 10, 9, 8, 7)
_LARGE_SIZES = (18, 17, 16)
_OVERFLOW_SIZES = (10, 9, 8)
_CELL_TO_TYPE = 2.3  # Room to write matters more than large type, so the list shrinks first.
_LARGE_CELL_TO_TYPE = 1.7
_GRID_SCALES = (1, 0.75)  # A slightly smaller grid is better than a second page.
_PAGE_NUMBER_SIZE = 9
_LEAST_ROOM = 100
_LEAST_BOXES_WIDTH = 260


class _Split(NamedTuple):
    grid: Rect
    words: WordList
    columns: list[Column]
    list_area: Rect


def lay_out_sheet(
    record: PuzzleRecord,
    measure: Measure,
    *,
    answer: bool,
    style: SheetOptions,
    paper: Paper | None = None,
    stars: int | None = None,
    numbered: bool = True,
) -> list[Page]:
    """One page, or more if the list cannot share it with the grid at 7 points (16 in large print).

    `measure` is `fonts_for(font).width`, and `stars` the grade to print. A book passes its own `paper` with a
    gutter, turns left-hand pages with `as_verso`, and sets `numbered=False` to leave the bottom margin empty.
    """
    paper, measure = paper or paper_for(style), cache(measure)
    record = replace(
        record, language=style["language"] or record.language, leftover=None if style["clues"] else record.leftover
    )
    record = _with_printable_clues(record, measure) if style["clues"] else record
    board, backwards = record.board, is_right_to_left(record)
    clues, groups = (clues_of(record), []) if style["clues"] else ([], list_of(record))

    def set_list(size: float, width: float) -> WordList:
        return clue_list(clues, size, width, measure) if style["clues"] else word_list(groups, size, width, measure)

    def facing(marks: list[Mark]) -> list[Mark]:
        return (
            mirrored(
                marks, paper.body._replace(left=on_dots(paper.body.left), width=on_dots(paper.body.width)), measure
            )
            if backwards
            else marks
        )

    top, whole = heading(record, paper.body, measure, answer=answer, style=style, stars=stars)
    boxes, body = answer_boxes(record, whole, measure, answer=answer, style=style)
    if body.height < _LEAST_ROOM:
        raise PyzzleError("The title and the answer boxes leave no room for the grid. Choose larger paper.")

    def first_page(grid: Rect, words: WordList, columns: list[Column], area: Rect) -> Page:
        drawn = grid._replace(left=body.left + body.right - grid.right) if backwards else grid
        bottom = max(grid.bottom, area.top + words.height(columns) if columns else 0)
        below = words.marks(columns, area) + moved(boxes, 0, -on_dots(max(0, body.bottom - bottom - GAP / 2)))
        return Page(
            paper, facing(top) + lay_out_grid(record, drawn, measure, answer=answer, style=style) + facing(below)
        )

    split = _share(board, body, set_list, style)
    if boxes and whole.width > whole.height:  # Height is scarce, so the boxes go under the list if the grid gains.
        tall = _grid_area(board, whole._replace(width=whole.width - GAP - _LEAST_BOXES_WIDTH), 0)
        cell = cell_size(board, tall.width, tall.height)
        tall = tall._replace(width=cell * len(extent(board)[1]))
        side = whole._replace(left=tall.right + GAP, width=whole.width - tall.width - GAP)
        side_boxes, side = answer_boxes(record, side, measure, answer=answer, style=style)
        if not split or cell > cell_size(board, split.grid.width, split.grid.height):
            for words in (set_list(size, side.width) for size in _sizes(style) if size * _cell_to_type(style) <= cell):
                if columns := words.balanced(side.height):
                    boxes, split = side_boxes, _Split(tall, words, columns, side)
                    break
    if split:
        return [first_page(*split)]

    grid = _grid_area(board, body, 0)
    under = body.below(grid.bottom + GAP)
    repeated, full = title(record.name, paper.body, measure)
    full = full.below(full.top + GAP / 2)
    lists = [set_list(size, body.width) for size in (_LARGE_SIZES if style["large_print"] else _OVERFLOW_SIZES)]
    flows = [(words, words.paginated(under.height, full.height)) for words in lists]
    words, (opening, *rest) = min(flows, key=lambda flow: len(flow[1]))
    pages = [first_page(grid, words, opening, under)]
    pages += [Page(paper, repeated + facing(words.marks(columns, full))) for columns in rest]
    for number, page in enumerate(pages if numbered else [], 1):
        folio = f"{number} / {len(pages)}"
        page.marks.append(centred(folio, full, full.bottom + 2 * _PAGE_NUMBER_SIZE, _PAGE_NUMBER_SIZE, measure))
    return pages


def _with_printable_clues(record: PuzzleRecord, measure: Measure) -> PuzzleRecord:
    placements = []
    for placement in record.board.placements:
        word = placement.word
        clue = without_missing_emoji(word.clue, measure)
        # A clue of nothing but emoji cannot do without them, so their lack stays an error.
        placements.append(placement._replace(word=word._replace(clue=clue.strip() or word.clue)))
    return replace(record, board=with_placements(record.board, placements))


def _sizes(style: SheetOptions) -> tuple[int, ...]:
    return _LARGE_SIZES if style["large_print"] else _CLUE_SIZES if style["clues"] else _LIST_SIZES


def _cell_to_type(style: SheetOptions) -> float:
    return _LARGE_CELL_TO_TYPE if style["large_print"] else _CELL_TO_TYPE


def _share(
    board: Board, body: Rect, set_list: Callable[[float, float], WordList], style: SheetOptions
) -> _Split | None:
    """The largest type that leaves room to write, with the list under the grid or beside it."""
    rows, columns = map(len, extent(board))
    full_cell = cell_size(board, body.width, body.height)
    for scale, size in product(_GRID_SCALES, _sizes(style)):
        least = min(size * _cell_to_type(style), scale * full_cell)
        if body.width - full_cell * columns > body.height - full_cell * rows and body.width > 1.1 * body.height:
            splits = (
                _beside(board, body, cell, size, set_list) for cell in (full_cell, (full_cell + least) / 2, least)
            )
            split = next(filter(None, splits), None)
        else:
            split = _under(board, body, least, set_list(size, body.width))
            split = split or _beside(board, body, least, size, set_list)
        if split:
            return split
    return None


def _grid_area(board: Board, body: Rect, reserved: float) -> Rect:
    return body._replace(height=cell_size(board, body.width, body.height - reserved) * len(extent(board)[0]))


def _under(board: Board, body: Rect, least_cell: float, words: WordList) -> _Split | None:
    rows = len(extent(board)[0])
    columns = words.balanced(body.height - GAP - least_cell * rows)
    if columns is None:
        return None
    reserved = words.height(columns) + GAP if columns else 0
    grid = _grid_area(board, body, reserved)
    return _Split(grid, words, columns, body.below(grid.bottom + GAP))


def _beside(
    board: Board, body: Rect, cell: float, size: float, set_list: Callable[[float, float], WordList]
) -> _Split | None:
    rows, across = map(len, extent(board))
    grid = body._replace(width=cell * across, height=cell * rows)
    area = body._replace(left=grid.right + GAP, width=body.width - grid.width - GAP)
    if area.width < body.width / 4:
        return None
    words = set_list(size, area.width)
    columns = words.balanced(area.height)
    return None if columns is None else _Split(grid, words, columns, area)
