"""The geometry of a worked solution: the labelled grid, and the numbered steps that fill it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from typing import NamedTuple, Protocol

import regex

from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.grid import fitting_cell, grid_size, lay_out_grid, least_cell
from pyzzle.render.layout.heading import GAP, title
from pyzzle.render.layout.page import Label, Mark, Measure, Page, Rect, centred, least_type, mirrored, paper_for, wrap
from pyzzle.render.text.casing import spelling_in_case
from pyzzle.render.text.language import is_right_to_left, language_of, language_of_words
from pyzzle.render.text.wording import title_of, wording_for
from pyzzle.text.catalogue import catalogue_for, or_english
from pyzzle.text.messages import Message

_SIZES, _LARGE_SIZES = (10, 9, 8), (16,)
_CELL = 24  # Nobody writes in this grid, so it need only be read.
_LEADING = 1.4  # In ems, like the next three.
_STEP_GAP = 0.6
_SENTENCE_GAP = 0.25
_CASE_INDENT = 1.2
_MOST_GRID_SHARE = 0.6  # Of the first page's height, unless the letters would be too small to read.
_LEAST_TEXT_EMS = 22
_KEPT_WHOLE = 6  # A step of no more lines than this is not split between pages.
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_PATTERN = regex.compile(r"\b\w*_\w*")
_MARKS = {False: "\N{LEFT-TO-RIGHT MARK}", True: "\N{RIGHT-TO-LEFT MARK}"}


class Told(Protocol):
    """A step of the solver's explanation."""

    @property
    def text(self) -> str:
        """Its sentences, one to a line, with two more spaces before those of each supposed case."""


class _Line(NamedTuple):
    text: str
    indent: float
    number: str = ""
    gap: float = 0  # What follows it, in ems.


def solution_language(record: PuzzleRecord, style: SheetOptions) -> str:
    """The language in which to explain the steps of a printed solution."""
    return or_english(language_of(replace(record, language=style["language"] or record.language)))


def solution_spelling(record: PuzzleRecord, style: SheetOptions) -> Callable[[Word], str]:
    """How a printed solution names a word: in the grid's case, since capitals set it apart from the sentence."""
    return partial(spelling_in_case, case=style["case"] or "upper", language=language_of_words(record))


def lay_out_solution(record: PuzzleRecord, steps: Sequence[Told], measure: Measure, style: SheetOptions) -> list[Page]:
    """The title, the answer grid with its rows and columns labelled, and `steps` on as many pages as they need.

    The steps are those that `explain` gives in `solution_language(record, style)`.
    """
    paper, measure, language = paper_for(style), cache(measure), solution_language(record, style)
    wording, size = wording_for(language), _sizes(style)[0]
    marks, body = title(title_of(replace(record, language=language)), paper.body, measure, style)
    marks.append(centred(wording.worked_solution, body, body.top + size, size, measure))
    body = body.below(body.top + size + GAP)
    grid = _Grid(record, body._replace(height=_MOST_GRID_SHARE * body.height), style)
    if not grid.fits(body):
        text = "The grid does not fit this paper with letters of {points:g} points. Choose larger paper."
        raise PyzzleError(Message("solution_too_large", text, points=least_type(style)))

    first, rest = body.below(body.top + grid.height + GAP), paper.body.below(paper.body.top + size + GAP)
    # The page number stands inside the margins, where no trimming reaches it.
    first, rest = (area._replace(height=area.height - 2 * size) for area in (first, rest))
    # Smaller type is better than a second page for the last few steps.
    columns = (_Steps(record, steps, language, points, body.width, measure) for points in _sizes(style))
    usual = next(columns)
    column = next((column for column in chain([usual], columns) if column.height <= first.height), usual)
    opening, *others = column.flowed(first, rest)
    running = centred(wording.continued.format(wording.worked_solution), rest, paper.body.top + size, size, measure)
    pages = [Page(paper, marks + grid.marks(body, measure) + opening)]
    pages += [Page(paper, [running, *other]) for other in others]
    for number, page in enumerate(pages if others else [], 1):
        page.marks.append(centred(f"{number} / {len(pages)}", rest, paper.body.bottom - 1, size, measure))
    return pages


def lay_out_example(
    record: PuzzleRecord, steps: Sequence[Told], area: Rect, measure: Measure, style: SheetOptions
) -> list[Mark] | None:
    """A small answer grid with its `steps` beside it or under it, at the top of `area`. None if they do not fit.

    The steps are those that `explain` gives in `solution_language(record, style)`.
    """
    language = solution_language(record, style)
    grid = _Grid(record, area, style)
    if not grid.fits(area):
        return None
    grid_area, beside = area._replace(width=grid.width), area._replace(width=area.width - grid.width - GAP)
    if _runs_backwards(language):
        grid_area = grid_area._replace(left=area.right - grid.width)
    else:
        beside = beside._replace(left=grid_area.right + GAP)
    choices = [(area, area.below(area.top + grid.height + GAP))]
    if beside.width >= _LEAST_TEXT_EMS * _sizes(style)[0]:
        choices.insert(0, (grid_area, beside))
    for size in _sizes(style):
        for place, room in choices:
            column = _Steps(record, steps, language, size, room.width, measure)
            if column.height <= room.height:
                return grid.marks(place, measure) + column.flowed(room, room)[0]
    return None


def _sizes(style: SheetOptions) -> tuple[int, ...]:
    return _LARGE_SIZES if style["large_print"] else _SIZES


def _runs_backwards(language: str) -> bool:
    return bool(catalogue_for(language)["direction"] == "rtl")


def _spaced(sentence: str) -> str:
    """`sentence` with its blanks apart, so that they can be counted, and with no break in "row 3" or "7 = E"."""
    apart = regex.sub("(?<=_)(?=_)", "\N{NARROW NO-BREAK SPACE}", sentence)
    return str(regex.sub(r"(?<!,) (?=\d{1,3}\b)| (?==)|(?<==) ", "\N{NO-BREAK SPACE}", apart))


class _Grid:
    """The labelled answer grid, which shrinks to fit `room` for as long as it stays legible."""

    def __init__(self, record: PuzzleRecord, room: Rect, style: SheetOptions) -> None:
        # The steps name no keyword cells, which would only shrink the letters.
        self._record, self._style = replace(record, keyword=None), style | {"labels": True}
        fitting = fitting_cell(self._record, room.width, room.height, self._style)
        # They may name the cells' numbers, which a problem keeps legible and an answer would drop.
        all_given = replace(self._record, givens=frozenset(record.board.letters))
        self._cell = max(least_cell(all_given, self._style, answer=False), min(_CELL, fitting))
        self.width, self.height = grid_size(self._record, self._cell, self._style)

    def fits(self, area: Rect) -> bool:
        """Whether `area` can hold it."""
        return self.width <= area.width + 1e-6 and self.height <= area.height + 1e-6

    def marks(self, area: Rect, measure: Measure) -> list[Mark]:
        """The grid, centred at the top of `area`."""
        return lay_out_grid(self._record, area, measure, answer=True, style=self._style, cell=self._cell)


class _Steps:
    """Numbered steps, broken into lines of one size and width."""

    def __init__(
        self, record: PuzzleRecord, steps: Sequence[Told], language: str, size: float, width: float, measure: Measure
    ) -> None:
        self._size, self._width, self._measure = size, width, measure
        self._backwards, self._words_backwards = _runs_backwards(language), is_right_to_left(record)
        self._number_width = measure(f"{len(steps)}.") * size
        self._steps = [self._lines(number, step.text) for number, step in enumerate(steps, 1)]

    @property
    def height(self) -> float:
        """The height of all the steps in one column."""
        return sum(self._depth(lines) for lines in self._steps)

    def flowed(self, first: Rect, rest: Rect) -> list[list[Mark]]:
        """The marks of each page: in `first` as far as they go, and then in `rest` as often as it takes."""
        pages: list[list[Mark]] = [[]]
        area, top = first, first.top
        for lines in self._steps:
            for row, line in enumerate(lines):
                left = len(lines) - row
                # No line of a long step stands alone at the foot or the head of a page.
                kept = left if len(lines) <= _KEPT_WHOLE or left == 2 else 2 if row == 0 else 1
                if top + self._depth(lines[row : row + kept]) > area.bottom + 1e-6:
                    pages.append([])
                    area, top = rest, rest.top
                pages[-1] += self._marks(line, area, top + self._size)
                top += self._depth([line])
        return pages

    def _depth(self, lines: Sequence[_Line]) -> float:
        return sum(_LEADING + line.gap for line in lines) * self._size

    def _lines(self, number: int, text: str) -> list[_Line]:
        lines = []
        for sentence in text.split("\n"):
            depth = (len(sentence) - len(sentence.lstrip(" "))) // 2
            indent = min(self._number_width + (0.5 + _CASE_INDENT * depth) * self._size, self._width / 2)
            spaced = _spaced(self._directed(sentence.strip()))
            *rows, last = wrap(spaced, (self._width - indent) / self._size, self._measure)
            lines += [*(_Line(row, indent) for row in rows), _Line(last, indent, gap=_SENTENCE_GAP)]
        lines[-1] = lines[-1]._replace(gap=_STEP_GAP)
        # Digits alone run from left to right, so the full stop is put on the side of the text.
        return [lines[0]._replace(number=f".{number}" if self._backwards else f"{number}."), *lines[1:]]

    def _directed(self, sentence: str) -> str:
        """`sentence`, with marks that keep it and its patterns, such as _A__, each in its own direction."""
        if not _RIGHT_TO_LEFT.search(sentence):
            return sentence
        own, words = _MARKS[self._backwards], _MARKS[self._words_backwards]
        return own + str(_PATTERN.sub(lambda pattern: words + pattern[0] + words, sentence))

    def _marks(self, line: _Line, area: Rect, baseline: float) -> list[Mark]:
        marks: list[Mark] = [Label(line.text, area.left + line.indent, baseline, self._size)]
        if line.number:
            left = area.left + self._number_width - self._measure(line.number) * self._size
            marks.insert(0, Label(line.number, left, baseline, self._size))
        return mirrored(marks, area, self._measure) if self._backwards else marks
