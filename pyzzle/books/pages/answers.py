"""The answers, as many to a page as fit with legible letters, and all at one scale."""

import math
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from pyzzle.books.pages.design import Block, Design, parts_of, placed, stacked
from pyzzle.core.board import is_numeric
from pyzzle.core.defaults import DEFAULT_KIND
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Word
from pyzzle.errors import warn
from pyzzle.kinds import kind_of
from pyzzle.render.layout.grid import extent, fitting_cell, grid_size, lay_out_grid, least_cell
from pyzzle.render.layout.page import DOT, Mark, Rect, least_type, mirrored
from pyzzle.render.layout.panel import PanelSetter
from pyzzle.render.text.casing import spelling_in_case
from pyzzle.render.text.language import is_right_to_left, language_of_words
from pyzzle.render.text.wording import wording_for
from pyzzle.text.messages import Message, printable

_COLUMN_GAP, _ROW_GAP, _WIDEST_ROW_GAP = 16, 12, 48
_CAPTION_GAP = 4
_LEAST_SHARE = (180, 160)  # The width and height of paper that it takes to add a third column or row, and more.
_LARGEST_CELL, _LARGEST_LARGE_PRINT_CELL = 24, 48
_SIDE_WIDTH = 10  # Of a caption that stands beside its grid, in ems.


class _Answer(NamedTuple):
    caption: str
    record: PuzzleRecord
    notes: list[str]
    size: Hashable
    key: PanelSetter | None


class _Row(NamedTuple):
    """Answers side by side, each in a place of this `width`."""

    answers: list[_Answer]
    width: float


class AnswerPages:
    """Packs the answers to `count` puzzles, in order, on pages with this `body`. `page_of` counts those from 0.

    `puzzle` gives the one at a place, named with its caption. `compact` answers are never in large print.
    """

    def __init__(
        self, design: Design, body: Rect, puzzle: Callable[[int], PuzzleRecord], count: int, *, compact: bool
    ) -> None:
        self._puzzle, self._count = puzzle, count
        # Labels serve the solving, and here they would take room from the letters.
        self._style = design.style | {"labels": False, "large_print": design.style["large_print"] and not compact}
        self._design = replace(design, style=self._style)
        self._answer = lru_cache(64)(self._read)  # A long book's puzzles are not all held at once.
        self._least: dict[Hashable, float] = {}
        for answer in map(self._answer, range(count)):
            least = least_cell(answer.record, self._style, answer=True)
            self._least[answer.size] = max(least, self._least.get(answer.size, 0))
        # Large grids leave no height for a heading and captions, but they leave room at the side.
        layouts = [_Layout(self._design, body, self._least, design.heading(design.wording.answers, body))]
        if self._style["large_print"]:
            layouts.append(_SideLayout(self._design, body, self._least, Block([], 0)))
        plans = [(layout, *self._planned(layout)) for layout in layouts if layout.suits(self._answers(range(count)))]
        self._layout, self._pages, self._cell = min(plans, key=lambda plan: len(plan[1]))
        self.page_of = [number for number, (places, _) in enumerate(self._pages) for _ in places]

    def pages(self) -> Iterator[list[Mark]]:
        """Each page, made only when it is asked for."""
        for places, columns in self._pages:
            rows = self._layout.rows(list(self._answers(places)), columns)
            yield self._layout.page(rows, self._cell, is_last=places.stop == self._count)

    def _answers(self, places: range) -> Iterator[_Answer]:
        return map(self._answer, places)

    def _planned(self, layout: "_Layout") -> tuple[list[tuple[range, int]], float]:
        """The places and the columns of each page, and the largest cell that suits them all."""
        pages: list[tuple[range, int]] = []
        best, first = math.inf, 0
        while first < self._count:
            waiting = list(
                self._answers(range(first, min(self._count, first + layout.most_columns * layout.most_rows)))
            )
            choices = {columns: layout.rows(waiting, columns) for columns in range(layout.most_columns, 0, -1)}
            taken = max(map(_count, choices.values()))
            cells = {n: layout.common_cell(rows) for n, rows in choices.items() if _count(rows) == taken}
            # A last page that is not full keeps the columns of the one before.
            keeps = pages and first + taken == self._count and pages[-1][1] in cells
            columns = pages[-1][1] if keeps else max(cells, key=cells.__getitem__)
            for row in choices[columns]:
                for answer in row.answers:
                    cell = max(layout.cell(answer, row, cells[columns]), self._least[answer.size])
                    best = min(best, cell)
            pages.append((range(first, first + taken), columns))
            first += taken
        return pages, best

    def _read(self, place: int) -> _Answer:
        record, notes = self._puzzle(place), []
        wording = wording_for(self._design.language, numeric=is_numeric(record.board))
        spell = partial(spelling_in_case, case=self._style["case"], language=language_of_words(record))
        if record.keyword:
            keyword = Word(record.keyword_letters, record.keyword.spelling)
            notes.append(wording.note.format(wording.keyword, printable(spell(keyword))))
        if record.leftover:
            notes.append(wording.note.format(wording.leftover, printable(spell(record.leftover))))
        # The note gives the keyword, and rings in the grid would call for cells half as large again.
        shaded = record.keyword if self._style["mark_keyword"] else None
        plain = replace(record, keyword=shaded, kind=DEFAULT_KIND)  # That kind puts no numbers in the cells.
        key = kind_of(record).key_setter(record, self._design.measure, self._style)
        return _Answer(record.name, plain, notes, tuple(map(len, extent(record.board))), key)


class _Layout:
    """Answers in rows and columns under the `heading`, each with its caption above it and its notes below."""

    def __init__(self, design: Design, body: Rect, least: dict[Hashable, float], heading: Block) -> None:
        self._design, self._style, self._body, self._least, self._heading = design, design.style, body, least, heading
        self._height = body.height - heading.height
        self.most_columns = max(2, int(body.width / _LEAST_SHARE[0]))
        self.most_rows = max(2, int(self._height / _LEAST_SHARE[1]))

    def suits(self, answers: Iterator[_Answer]) -> bool:
        """Whether this layout can be used for `answers`."""
        return True

    def rows(self, answers: Sequence[_Answer], columns: int) -> list[_Row]:
        """As many of the first `answers` as a page holds at their least size. A wide one has a row to itself."""
        width = (self._body.width + _COLUMN_GAP) / columns - _COLUMN_GAP
        rows: list[_Row] = []
        for answer in answers:
            is_narrow = grid_size(answer.record, self._least[answer.size], self._style)[0] <= width
            if is_narrow and rows and rows[-1].width == width and len(rows[-1].answers) < columns:
                more = [*rows[:-1], _Row([*rows[-1].answers, answer], width)]
            else:
                more = [*rows, _Row([answer], width if is_narrow else self._body.width)]
            if rows and (len(more) > self.most_rows or self._needed(more, 0) > self._height):
                break
            rows = more
        return rows

    def common_cell(self, rows: Sequence[_Row]) -> float:
        """The largest cell at which `rows` fit the page."""

        def overflows(dots: int) -> bool:
            return self._needed(rows, dots * DOT) > self._height

        largest = _LARGEST_LARGE_PRINT_CELL if self._style["large_print"] else _LARGEST_CELL
        widest = max(self.cell(answer, row, largest) for row in rows for answer in row.answers)
        return max(0, bisect_left(range(round(widest / DOT) + 1), True, key=overflows) - 1) * DOT

    def cell(self, answer: _Answer, row: _Row, wanted: float) -> float:
        """The cell nearest to `wanted` that is legible, unless not even the whole page has room for that."""
        fitting = fitting_cell(answer.record, *self._room(answer, row), self._style)
        return min(max(wanted, self._least[answer.size]), fitting)

    def page(self, rows: Sequence[_Row], wanted: float, *, is_last: bool) -> list[Mark]:
        """The marks for `rows`, with cells of the `wanted` size where those are legible."""
        body = self._body
        spare = (self._height - self._needed(rows, wanted)) / (len(rows) + 1)
        extra = min(spare, _ROW_GAP if is_last and len(rows) < self.most_rows else _WIDEST_ROW_GAP - _ROW_GAP)
        marks = placed(self._heading, body.top)
        top = body.top + self._heading.height + extra / 2
        for row in rows:
            pitch = row.width + _COLUMN_GAP
            for column, answer in enumerate(row.answers):
                inset = (body.width + _COLUMN_GAP - len(row.answers) * pitch) / 2 + column * pitch
                left = body.right - inset - row.width if self._design.backwards else body.left + inset
                cell = self.cell(answer, row, wanted)
                if cell < self._least[answer.size] - 1e-6:
                    text = (
                        "An answer is too large for this paper to keep its type at {points:g} points. "
                        "Choose larger paper or a smaller grid."
                    )
                    warn(Message("small_answer_type", text, points=least_type(self._style)))
                area = Rect(left, top, row.width, grid_size(answer.record, cell, self._style)[1])
                marks += self._drawn(answer, row, area, cell, is_first=row is rows[0])
            top += self._row_height(row, wanted, is_first=row is rows[0]) + _ROW_GAP + extra
        return marks

    def _drawn(self, answer: _Answer, row: _Row, area: Rect, cell: float, *, is_first: bool) -> list[Mark]:
        grid, caption = area._replace(top=area.top + self._caption_height(row)), self._caption(answer, area)
        marks = placed(caption, grid.top - _CAPTION_GAP - caption.height)
        return marks + self._grid(answer, grid, cell) + placed(self._notes(answer, area), grid.bottom)

    def _grid(self, answer: _Answer, area: Rect, cell: float) -> list[Mark]:
        return lay_out_grid(answer.record, area, self._design.measure, answer=True, style=self._style, cell=cell)

    def _needed(self, rows: Sequence[_Row], wanted: float) -> float:
        heights = (self._row_height(row, wanted, is_first=row is rows[0]) for row in rows)
        return sum(heights) + _ROW_GAP * (len(rows) - 1)

    def _row_height(self, row: _Row, wanted: float, *, is_first: bool) -> float:
        area = self._body._replace(width=row.width)
        under = (self._grid_height(a, row, wanted) + self._notes(a, area).height for a in row.answers)
        return self._caption_height(row) + max(under)

    def _grid_height(self, answer: _Answer, row: _Row, wanted: float) -> float:
        return grid_size(answer.record, self.cell(answer, row, wanted), self._style)[1]

    def _room(self, answer: _Answer, row: _Row) -> tuple[float, float]:
        """The width and height that a grid could have if its row were alone on the page."""
        notes = self._notes(answer, self._body._replace(width=row.width))
        return row.width, self._height - self._caption_height(row) - notes.height

    def _caption(self, answer: _Answer, area: Rect) -> Block:
        return self._design.centred(answer.caption, self._design.text_size, area)

    def _caption_height(self, row: _Row) -> float:
        area = self._body._replace(width=row.width)
        return max(self._caption(answer, area).height for answer in row.answers) + _CAPTION_GAP

    def _notes(self, answer: _Answer, area: Rect) -> Block:
        notes = [self._design.centred(note, self._design.small_size, area) for note in answer.notes]
        if answer.key:
            key = answer.key(least_type(self._style), area.width)
            pieces = key.balanced(math.inf) or []
            marks = key.marks(pieces, area._replace(top=0))
            marks = mirrored(marks, area, self._design.measure) if is_right_to_left(answer.record) else marks
            notes.insert(0, Block(marks, key.height(pieces) + _CAPTION_GAP, _CAPTION_GAP))
        return stacked([Block([], _CAPTION_GAP), *notes] if notes else [])


class _SideLayout(_Layout):
    """Answers one under another, with the heading, the captions and the notes in a column beside the grids."""

    def __init__(self, design: Design, body: Rect, least: dict[Hashable, float], heading: Block) -> None:
        super().__init__(design, body, least, heading)
        self.most_columns, self._side = 1, _SIDE_WIDTH * design.text_size

    def suits(self, answers: Iterator[_Answer]) -> bool:
        """Whether every grid leaves room for the column."""
        room = self._body.width - self._side - _COLUMN_GAP
        return all(grid_size(answer.record, self._least[answer.size], self._style)[0] <= room for answer in answers)

    def _drawn(self, answer: _Answer, row: _Row, area: Rect, cell: float, *, is_first: bool) -> list[Mark]:
        grid = area._replace(width=self._room(answer, row)[0])
        grid = grid if self._design.backwards else grid._replace(left=area.right - grid.width)
        return placed(self._column(answer, is_first=is_first), area.top) + self._grid(answer, grid, cell)

    def _row_height(self, row: _Row, wanted: float, *, is_first: bool) -> float:
        (answer,) = row.answers
        return max(self._grid_height(answer, row, wanted), self._column(answer, is_first=is_first).height)

    def _room(self, answer: _Answer, row: _Row) -> tuple[float, float]:
        return row.width - self._side - _COLUMN_GAP, self._height

    def _column(self, answer: _Answer, *, is_first: bool) -> Block:
        design, body = self._design, self._body
        area = body._replace(left=body.right - self._side if design.backwards else body.left, width=self._side)
        heading = [design.display(design.wording.answers, design.text_size, area)] * is_first
        caption = (design.centred(part, design.text_size, area) for part in parts_of(answer.caption))
        notes = self._notes(answer, area)
        return stacked([*heading, *caption, notes._replace(height=notes.height - _CAPTION_GAP)])


def _count(rows: Sequence[_Row]) -> int:
    return sum(len(row.answers) for row in rows)
