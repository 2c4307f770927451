"""Pages of numbered puzzles, and of their answers."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pyzzle.games.matchstick._pictures import plain_marks, puzzle_marks
from pyzzle.games.matchstick._puzzle import Puzzle
from pyzzle.games.matchstick._sticks import DIGITS, HEIGHT, positions_of, sticks_of, width_of
from pyzzle.render.layout.page import DOT, Fill, Label, Mark, Measure, Page, Paper, Rect, mirrored, moved, wrap
from pyzzle.text.catalogue import catalogue_for


class WorksheetWording(NamedTuple):
    """The fixed texts of a worksheet."""

    title: str
    answers: str
    move_one: str
    move_two: str
    shapes: str
    key: str
    others: str
    no_answer: str
    direction: str


def worksheet_wording(language: str) -> WorksheetWording:
    """The texts in `language`. Raises `PyzzleError` if it has no catalogue."""
    catalogue = catalogue_for(language)
    return WorksheetWording(**catalogue["matchstick"], direction=catalogue["direction"])


_SIZE, _LEADING, _INDENT, _ROW_GAP = 11, 15, 34, 20
_LONGEST_STICK, _SAMPLE_STICK = 30, 14
_ANSWER_LINE = 150
_MOST_ANSWERS = 20  # A long equation can have more than a page holds.


def worksheet_pages(
    puzzles: list[Puzzle], paper: Paper, wording: WorksheetWording, measure: Measure, *, answers: bool
) -> Iterator[Page]:
    """The pages of the puzzles, or of their answers. Each form of 7 has its own pages, under its own samples."""
    body = paper.body
    length = min(_LONGEST_STICK, (body.width - _INDENT) / max(puzzle.size[0] for puzzle in puzzles))
    backwards = wording.direction == "rtl"

    def facing(marks: list[Mark]) -> list[Mark]:
        return mirrored(marks, body._replace(left=0), measure) if backwards else marks

    def placed(sticks: list[Mark], indent: float, width: float, top: float) -> list[Mark]:
        """An equation reads from left to right in every language, so it is moved and never mirrored."""
        return moved(sticks, body.width - indent - width if backwards else indent, top)

    for seven, numbered in groupby(enumerate(puzzles, 1), key=lambda entry: entry[1].seven):
        title, note, start = (wording.answers, wording.key, 64.0) if answers else (wording.title, wording.shapes, 110.0)
        heading = facing([Label(title, 0, 18, 20), Label(note, 0, 40, 10)])
        if not answers:
            sample = min(_SAMPLE_STICK, body.width / width_of(DIGITS))
            samples = plain_marks(positions_of(DIGITS), sticks_of(DIGITS, seven), sample)
            heading += placed(samples, -2, width_of(DIGITS) * sample, 47)
        marks, top = list(heading), start
        for number, puzzle in numbered:
            caption = (
                _answer_caption(puzzle, wording) if answers else (wording.move_one, wording.move_two)[puzzle.moves - 1]
            )
            lines = wrap(caption, (body.width - _INDENT) / _SIZE, measure)
            row: list[Mark] = [Label(f".{number}" if backwards else f"{number}.", 0, _SIZE, _SIZE)]
            row += [Label(line, _INDENT, _SIZE + i * _LEADING, _SIZE) for i, line in enumerate(lines)]
            answer = puzzle.answers[0] if answers and puzzle.answers else None
            height = len(lines) * _LEADING + 3 + HEIGHT * length
            if not answers and _INDENT + puzzle.size[0] * length + _ANSWER_LINE < body.width:
                row.append(Fill(Rect(body.width - _ANSWER_LINE, height - length / 4, _ANSWER_LINE, 2 * DOT), 0.4))
            sticks = puzzle_marks(puzzle, answer, length)
            row = facing(row) + placed(sticks, _INDENT - length / 5, puzzle.size[0] * length, len(lines) * _LEADING + 3)
            if top + height > body.height and top > start:
                yield Page(paper, moved(marks, body.left, body.top))
                marks, top = list(heading), start
            marks += moved(row, 0, top)
            top += height + _ROW_GAP
        yield Page(paper, moved(marks, body.left, body.top))


def _answer_caption(puzzle: Puzzle, wording: WorksheetWording) -> str:
    if not puzzle.answers:
        return wording.no_answer
    first, *others = puzzle.answers[:_MOST_ANSWERS]
    if (unlisted := len(puzzle.answers) - _MOST_ANSWERS) > 0:
        others.append(f"… (+{unlisted})")
    # In a right-to-left language, these marks keep the line in that direction and the equations in theirs.
    line, mark = ("\N{RIGHT-TO-LEFT MARK}", "\N{LEFT-TO-RIGHT MARK}") if wording.direction == "rtl" else ("", "")
    also = "     " + wording.others.format(mark + ",  ".join(others)) if others else ""
    return f"{line}{mark}{puzzle.equation}  →  {first}{also}"
