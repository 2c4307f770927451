"""Taking a finished puzzle into a book as it is."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pyzzle.books.inputs import Input
from pyzzle.books.store import Entry
from pyzzle.core.defaults import DEFAULT_TITLE
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import islands
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import as_path
from pyzzle.formats.opening import read_puzzle
from pyzzle.kinds import as_shown, kind_of
from pyzzle.kinds.assessment import assess, doubt_about
from pyzzle.options.groups import BookOptions
from pyzzle.puzzle import Puzzle
from pyzzle.render.text.language import language_of
from pyzzle.render.text.wording import theme_title
from pyzzle.solver.human.grading import Grade
from pyzzle.text.messages import Message

PageCounter = Callable[[PuzzleRecord], int]
"""Gives the pages that a puzzle takes under its name, or raises `PyzzleError` if it cannot be printed."""


def bound_entries(
    inputs: Sequence[Input], count_pages: PageCounter, options: BookOptions
) -> tuple[dict[int, Entry], list[str]]:
    """The finished puzzles by their positions in `inputs`, and a message for each that cannot be opened or printed."""
    entries = {}
    failures: list[str] = []
    for position, given in enumerate(inputs):
        try:
            if given.finished:
                entries[position] = _entry(given, count_pages, options)
        except PyzzleError as error:
            failures.append(
                Message("puzzle_left_out", "The puzzle {puzzle} is left out. {error}", puzzle=given.label, error=error)
            )
    return entries, failures


def _entry(puzzle: Input, count_pages: PageCounter, options: BookOptions) -> Entry:
    path = None if isinstance(puzzle.source, Puzzle) else as_path(puzzle.source)
    record = puzzle.source.record if path is None else read_puzzle(path)
    if not record.board.placements:
        raise PyzzleError(Message("its_grid_is_empty", "Its grid is empty."))
    title = record.name if record.name.strip() not in ("", DEFAULT_TITLE) else None
    # A handout's name stands on each sheet that has none of its own.
    if title is None and not (options["handout"] and options["name"] != DEFAULT_TITLE):
        language = language_of(replace(record, language=options["language"] or record.language))
        title = theme_title(record, language) or None
    pages = count_pages(record.named(title or DEFAULT_TITLE))
    is_grade_shown = kind_of(as_shown(record, clues=options["clues"])).is_graded
    grade = _grade_of(record, puzzle.label) if is_grade_shown else assess(record).grade
    return Entry(path, grade.stars if grade else None, grade.effort if grade else 0, pages, title, record)


def _grade_of(record: PuzzleRecord, label: str) -> Grade | None:
    if (pieces := len(islands(record.board))) > 1:
        text = "The puzzle {puzzle} is in {pieces:,} pieces, so it has no grade. Add words that join them."
        warn(Message("ungraded_in_pieces", text, puzzle=label, pieces=pieces))
        return None
    status, grade = assess(record)
    if status != "unique":
        text = "The puzzle {puzzle} {doubt}, so it has no grade. Call make_unique() to add given letters."
        warn(Message("ungraded_with_doubt", text, puzzle=label, doubt=doubt_about(status)))
    return grade
