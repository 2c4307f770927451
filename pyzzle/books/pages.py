"""A book's pages: the title, the puzzles and the answers, made one at a time."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pyzzle.books.store import Entry
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.text import printable
from pyzzle.errors import PyzzleError, quoted
from pyzzle.files import atomic_write
from pyzzle.formats.json_file import read_json
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.grid import cell_size, extent, lay_out_grid
from pyzzle.render.layout.page import (
    DOT,
    Fill,
    Label,
    Mark,
    Page,
    Paper,
    Rect,
    as_verso,
    centred,
    on_dots,
    paper_for,
    wrap,
)
from pyzzle.render.layout.sheet import lay_out_sheet
from pyzzle.render.text.fonts import fonts_for
from pyzzle.render.text.language import language_of
from pyzzle.render.writers.pdf import write_pdf

_MAX_TITLE_LENGTH = 200
_TITLE_SIZES = (36, 30, 24, 18, 14)
_MOST_TITLE_LINES = 3
_FOOTER = 24  # The page number stands inside the margins, where no trimming reaches it.
_GAP = 16


class _Phrases(NamedTuple):
    puzzle: str
    answers: str
    total: str


_PHRASES = {
    "en": _Phrases("Puzzle {}", "Answers", "Puzzles 1–{}"),
    "ja": _Phrases("第{}問", "解答", "全{}問"),
    "ru": _Phrases("Задача {}", "Ответы", "Задачи 1–{}"),
    "he": _Phrases("חידה {}", "פתרונות", "{} חידות"),
}


class Typesetter:
    """Sets books with one title and style."""

    def __init__(self, title: str, style: SheetOptions) -> None:
        if len(title) > _MAX_TITLE_LENGTH:
            raise PyzzleError(f"The title must be text of up to {_MAX_TITLE_LENGTH} characters, not {quoted(title)}.")
        self._title = printable(" ".join(title.split()))
        self._style = style
        self._answers_a_row = 1 if self._style["large_print"] else 2
        self._fonts = fonts_for(self._style["font"])
        self._measure = self._fonts.width
        self._measure(self._title)  # A missing glyph is better found before the puzzles are made.

    def count_pages(self, record: PuzzleRecord) -> int:
        """The pages that a puzzle takes in a thin book. Raises `PyzzleError` if it cannot be printed."""
        for letter in set(record.board.letters.values()):
            self._measure(printable(letter))
        return len(self._puzzle_pages(replace(record, name="1"), 1, self._paper(0)))

    def write(self, entries: Sequence[Entry], lead: Entry, path: Path) -> int:
        """Write the book, with headings in the language of `lead`, and return its number of pages."""
        phrases = self._phrases(read_json(lead.path))
        thickness = 2
        for entry in entries:
            thickness += _needs_blank(thickness, entry.pages) + entry.pages
        paper = self._paper(thickness + math.ceil(len(entries) / self._answers_a_row**2))
        number = 0

        def bound() -> Iterator[Page]:
            nonlocal number
            for number, marks in enumerate(self._contents(entries, phrases, paper), 1):
                page = Page(paper, [*marks, self._folio(number, paper)] if marks and number > 1 else marks)
                yield page if number % 2 else as_verso(page)
            if number % 2:
                number += 1
                yield Page(paper, [])

        with atomic_write(path) as file:
            write_pdf(bound(), self._fonts, file, title=self._title)
        return number

    def _paper(self, pages: int) -> Paper:
        # The thicker the book, the more of each page the binding hides.
        return paper_for(self._style)._replace(gutter=18 if pages <= 300 else 27 if pages <= 500 else 36)

    def _contents(self, entries: Sequence[Entry], phrases: _Phrases, paper: Paper) -> Iterator[list[Mark]]:
        yield self._title_page(phrases.total.format(len(entries)) if len(entries) > 1 else "", paper.body)
        yield []
        done = 2
        for number, entry in enumerate(entries, 1):
            record = replace(read_json(entry.path), name=phrases.puzzle.format(number))
            pages = [page.marks for page in self._puzzle_pages(record, entry.stars, paper)]
            if _needs_blank(done, len(pages)):
                pages.insert(0, [])
            done += len(pages)
            yield from pages
        answers_a_page = self._answers_a_row**2
        for start in range(0, len(entries), answers_a_page):
            records = [read_json(entry.path) for entry in entries[start : start + answers_a_page]]
            yield self._answers_page(phrases, records, start + 1, _above_footer(paper).body)

    def _phrases(self, record: PuzzleRecord) -> _Phrases:
        language = language_of(replace(record, language=self._style["language"] or record.language))
        return _PHRASES.get(language, _PHRASES["en"])

    def _title_page(self, subtitle: str, body: Rect) -> list[Mark]:
        widest = max(map(self._measure, self._title.split()), default=0)
        for size in _TITLE_SIZES:
            lines = wrap(self._title, body.width / size, self._measure)
            if len(lines) <= _MOST_TITLE_LINES and (widest * size <= body.width or size <= _TITLE_SIZES[2]):
                break
        top = body.top + body.height / 3 - 0.65 * size * (len(lines) - 1)
        marks: list[Mark] = [
            centred(line, body, top + 1.3 * size * row, size, self._measure) for row, line in enumerate(lines)
        ]
        if subtitle:
            rule = on_dots(top + 1.3 * size * (len(lines) - 1) + 30)
            marks.append(Fill(Rect(on_dots(body.left + body.width * 3 / 8), rule, body.width / 4, 4 * DOT)))
            marks.append(centred(subtitle, body, rule + 32, 16, self._measure))
        return marks

    def _puzzle_pages(self, record: PuzzleRecord, stars: int, paper: Paper) -> list[Page]:
        room = _above_footer(paper)
        return lay_out_sheet(
            record, self._measure, answer=False, style=self._style, paper=room, stars=stars, numbered=False
        )

    def _answers_page(self, phrases: _Phrases, records: Sequence[PuzzleRecord], first: int, body: Rect) -> list[Mark]:
        size = 16 if self._style["large_print"] else 11
        marks: list[Mark] = [centred(phrases.answers, body, body.top + 20, 20, self._measure)]
        body, caption = body.below(body.top + 20 + 1.5 * _GAP), 1.7 * size
        width, height = ((side + _GAP) / self._answers_a_row - _GAP for side in (body.width, body.height))
        board = records[0].board
        used = caption + cell_size(board, width, height - caption) * len(extent(board)[0])
        spare = (height - used) * 2 / 3  # Shared, so that the four stand as one block.
        # Clue numbers would be too small to read here, and would shrink the letters.
        style = self._style | {"clues": False}
        for place, record in enumerate(records):
            row, column = divmod(place, self._answers_a_row)
            top = body.top + spare / 2 + row * (used + _GAP + spare)
            area = Rect(body.left + column * (width + _GAP), top, width, height)
            name = phrases.puzzle.format(first + place)
            marks.append(centred(name, area, top + size, size, self._measure))
            marks += lay_out_grid(record, area.below(top + caption), self._measure, answer=True, style=style)
        return marks

    def _folio(self, number: int, paper: Paper) -> Label:
        size, body = 14 if self._style["large_print"] else 9, paper.body
        left = body.right - self._measure(str(number)) * size if number % 2 else body.left
        return Label(str(number), left, body.bottom - 1, size)


def _needs_blank(done: int, pages: int) -> bool:
    """Whether a puzzle of so many `pages`, after `done` others, would have its list on the back of its grid."""
    return pages > 1 and done % 2 == 0


def _above_footer(paper: Paper) -> Paper:
    return paper._replace(height=paper.height - _FOOTER)
