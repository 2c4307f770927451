"""The answers, as many to a page as fit with legible letters."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from pyzzle.books.pages.design import Block, Design, placed, stacked
from pyzzle.core.board import is_numeric
from pyzzle.core.defaults import DEFAULT_KIND
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Word
from pyzzle.errors import warn
from pyzzle.kinds import kind_of
from pyzzle.render.layout.grid import fitting_cell, grid_size, lay_out_grid, least_cell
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


class _Answer(NamedTuple):
    caption: str
    record: PuzzleRecord
    notes: list[str]
    least_cell: float
    key: PanelSetter | None


class _Row(NamedTuple):
    """Answers side by side, each in a place of this `width`."""

    answers: list[_Answer]
    width: float


class AnswerPages:
    """Packs answers of any size and shape, in order, into rows and columns on pages with this `body`."""

    def __init__(self, design: Design, body: Rect) -> None:
        self._design, self._body = design, body
        # Labels serve the solving, and here they would take room from the letters.
        self._style = design.style | {"labels": False}
        self._heading = design.heading(design.wording.answers, body)
        self._height = body.height - self._heading.height
        self._most_columns = max(2, int(body.width / _LEAST_SHARE[0]))
        self._most_rows = max(2, int(self._height / _LEAST_SHARE[1]))

    def pages(self, puzzles: Iterable[PuzzleRecord]) -> Iterator[list[Mark]]:
        """The pages for `puzzles`, whose names are the captions. Only a page's worth is read ahead."""
        answers = map(self._answer, puzzles)
        most = self._most_columns * self._most_rows
        largest: float = _LARGEST_LARGE_PRINT_CELL if self._style["large_print"] else _LARGEST_CELL
        waiting: list[_Answer] = []
        cell = largest
        while waiting := [*waiting, *islice(answers, most + 1 - len(waiting))]:
            choices = [self._rows(waiting, columns) for columns in range(self._most_columns, 0, -1)]
            taken = max(map(_count, choices))
            waiting = waiting[taken:]
            # A last page that is not full keeps the scale of the one before.
            fullest = (
                (self._common_cell(rows, largest if waiting else cell), rows)
                for rows in choices
                if _count(rows) == taken
            )
            cell, rows = max(fullest, key=lambda choice: choice[0])
            yield self._page(rows, cell, spread=bool(waiting) or len(rows) == self._most_rows)

    def _answer(self, record: PuzzleRecord) -> _Answer:
        wording, notes = wording_for(self._design.language, numeric=is_numeric(record.board)), []
        spell = partial(spelling_in_case, case=self._style["case"], language=language_of_words(record))
        if record.keyword:
            notes.append(
                wording.note.format(
                    wording.keyword, printable(spell(Word(record.keyword_letters, record.keyword.spelling)))
                )
            )
        if record.leftover:
            notes.append(wording.note.format(wording.leftover, printable(spell(record.leftover))))
        # The note gives the keyword, and rings in the grid would call for cells half as large again.
        shaded = record.keyword if self._style["mark_keyword"] else None
        plain = replace(record, keyword=shaded, kind=DEFAULT_KIND)  # That kind puts no numbers in the cells.
        key = kind_of(record).key_setter(record, self._design.measure, self._style)
        return _Answer(record.name, plain, notes, least_cell(plain, self._style, answer=True), key)

    def _rows(self, answers: Sequence[_Answer], columns: int) -> list[_Row]:
        """As many of the first `answers` as a page holds at their least size. A wide one has a row to itself."""
        width = (self._body.width + _COLUMN_GAP) / columns - _COLUMN_GAP
        rows: list[_Row] = []
        for answer in answers:
            is_narrow = grid_size(answer.record, answer.least_cell, self._style)[0] <= width
            if is_narrow and rows and rows[-1].width == width and len(rows[-1].answers) < columns:
                more = [*rows[:-1], _Row([*rows[-1].answers, answer], width)]
            else:
                more = [*rows, _Row([answer], width if is_narrow else self._body.width)]
            if rows and (len(more) > self._most_rows or self._needed(more, 0) > self._height):
                break
            rows = more
        return rows

    def _common_cell(self, rows: Sequence[_Row], largest: float) -> float:
        def overflows(dots: int) -> bool:
            return self._needed(rows, dots * DOT) > self._height

        widest = max(fitting_cell(a.record, row.width, self._height, self._style) for row in rows for a in row.answers)
        return max(0, bisect_left(range(round(min(largest, widest) / DOT) + 1), True, key=overflows) - 1) * DOT

    def _needed(self, rows: Sequence[_Row], cell: float) -> float:
        return sum(self._row_height(row, cell) for row in rows) + _ROW_GAP * (len(rows) - 1)

    def _row_height(self, row: _Row, cell: float) -> float:
        area = self._body._replace(width=row.width)
        under = (
            grid_size(answer.record, self._cell(answer, row, cell), self._style)[1] + self._notes(answer, area).height
            for answer in row.answers
        )
        return self._caption_height(row) + max(under)

    def _cell(self, answer: _Answer, row: _Row, wanted: float) -> float:
        """The cell nearest to `wanted` that is legible, unless not even the whole page has room for that."""
        area = self._body._replace(width=row.width)
        height = self._height - self._caption_height(row) - self._notes(answer, area).height
        return min(max(wanted, answer.least_cell), fitting_cell(answer.record, row.width, height, self._style))

    def _caption(self, answer: _Answer, area: Rect) -> Block:
        design = self._design
        is_short = design.measure(answer.caption) * design.text_size <= area.width
        return design.centred(answer.caption, design.text_size if is_short else design.small_size, area)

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

    def _page(self, rows: Sequence[_Row], cell: float, *, spread: bool) -> list[Mark]:
        body, design = self._body, self._design
        spare = (self._height - self._needed(rows, cell)) / (len(rows) + 1)
        extra = min(spare, _WIDEST_ROW_GAP - _ROW_GAP) if spread else min(spare, _ROW_GAP)
        marks = placed(self._heading, body.top)
        top = body.top + self._heading.height + extra / 2
        for row in rows:
            grid_top = top + self._caption_height(row)
            pitch = row.width + _COLUMN_GAP
            for column, answer in enumerate(row.answers):
                inset = (body.width + _COLUMN_GAP - len(row.answers) * pitch) / 2 + column * pitch
                left = body.right - inset - row.width if design.backwards else body.left + inset
                side = self._cell(answer, row, cell)
                if side < answer.least_cell - 1e-6:
                    text = (
                        "An answer is too large for this paper to keep its type at {points:g} points. "
                        "Choose larger paper or a smaller grid."
                    )
                    warn(Message("small_answer_type", text, points=least_type(self._style)))
                area = Rect(left, grid_top, row.width, grid_size(answer.record, side, self._style)[1])
                caption = self._caption(answer, area)
                marks += placed(caption, grid_top - _CAPTION_GAP - caption.height)
                marks += lay_out_grid(answer.record, area, design.measure, answer=True, style=self._style, cell=side)
                marks += placed(self._notes(answer, area), area.bottom)
            top += self._row_height(row, cell) + _ROW_GAP + extra
        return marks


def _count(rows: Sequence[_Row]) -> int:
    return sum(len(row.answers) for row in rows)
