"""Pages of numbered puzzles, and of their answers."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pyzzle.games.matchstick._pictures import plain_marks, puzzle_marks
from pyzzle.games.matchstick._puzzle import Puzzle
from pyzzle.games.matchstick._sticks import HEIGHT, positions_of, sticks_of
from pyzzle.render.layout.page import DOT, Fill, Label, Mark, Measure, Page, Paper, Rect, moved, wrap


class WorksheetWording(NamedTuple):
    """The fixed texts of a worksheet."""

    title: str
    answers: str
    tasks: tuple[str, str]
    shapes: str
    key: str
    others: str
    no_answer: str


WORDINGS = {
    "en": WorksheetWording(
        "Matchstick puzzles",
        "Answers",
        ("Move one stick to make it true.", "Move two sticks to make it true."),
        "The = stays as it is. Digits have these shapes:",
        "A dark stick has moved. Dashes show where it was.",
        "Also right: {}",
        "There is no answer.",
    ),
    "ja": WorksheetWording(
        "マッチ棒クイズ",
        "答え",
        ("1本動かして、正しい式にしましょう。", "2本動かして、正しい式にしましょう。"),
        "＝は動かせません。数字の形は次のとおりです。",
        "色のこい棒が動かした棒、点線がもとの場所です。",
        "別解：{}",
        "答えはありません。",
    ),
}
_DIGITS = "0123456789"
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
    for seven, numbered in groupby(enumerate(puzzles, 1), key=lambda entry: entry[1].seven):
        heading, start = _heading(wording, seven, answers)
        marks, top = list(heading), start
        for number, puzzle in numbered:
            caption = _answer_caption(puzzle, wording) if answers else wording.tasks[puzzle.moves - 1]
            lines = wrap(caption, (body.width - _INDENT) / _SIZE, measure)
            row: list[Mark] = [Label(f"{number}.", 0, _SIZE, _SIZE)]
            row += [Label(line, _INDENT, _SIZE + i * _LEADING, _SIZE) for i, line in enumerate(lines)]
            answer = puzzle.answers[0] if answers and puzzle.answers else None
            row += moved(puzzle_marks(puzzle, answer, length), _INDENT - length / 5, len(lines) * _LEADING + 3)
            height = len(lines) * _LEADING + 3 + HEIGHT * length
            if not answers and _INDENT + puzzle.size[0] * length + _ANSWER_LINE < body.width:
                row.append(Fill(Rect(body.width - _ANSWER_LINE, height - length / 4, _ANSWER_LINE, 2 * DOT), 0.4))
            if top + height > body.height and top > start:
                yield Page(paper, moved(marks, body.left, body.top))
                marks, top = list(heading), start
            marks += moved(row, 0, top)
            top += height + _ROW_GAP
        yield Page(paper, moved(marks, body.left, body.top))


def _heading(wording: WorksheetWording, seven: int, answers: bool) -> tuple[list[Mark], float]:
    if answers:
        return [Label(wording.answers, 0, 18, 20), Label(wording.key, 0, 40, 10)], 64
    samples = plain_marks(positions_of(_DIGITS), sticks_of(_DIGITS, seven), _SAMPLE_STICK)
    return [Label(wording.title, 0, 18, 20), Label(wording.shapes, 0, 40, 10), *moved(samples, -2, 47)], 110


def _answer_caption(puzzle: Puzzle, wording: WorksheetWording) -> str:
    if not puzzle.answers:
        return wording.no_answer
    first, *others = puzzle.answers[:_MOST_ANSWERS]
    if (unlisted := len(puzzle.answers) - _MOST_ANSWERS) > 0:
        others.append(f"… (+{unlisted})")
    also = "     " + wording.others.format(",  ".join(others)) if others else ""
    return f"{puzzle.equation}  →  {first}{also}"
