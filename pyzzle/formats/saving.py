"""Choosing a file format by its suffix."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import FilePath, as_path
from pyzzle.render.layout.paper import SheetStyle
from pyzzle.solver.exact import checking
from pyzzle.solver.human.grading import grade

if TYPE_CHECKING:
    from pyzzle.puzzle_view import PuzzleView

SHEET_SUFFIXES = (".pdf", ".png", ".svg")
SUFFIXES = (*SHEET_SUFFIXES, ".html", ".ipuz", ".json", ".pickle", ".pkl")
MOST_GRADED_WORDS = 1000  # Grading more could take the better part of a second.


def check_suffix(path: FilePath, *, answer: bool = False) -> str:
    """The suffix of `path`, if it names a format, and for an `answer` one that shows the solution."""
    suffix = as_path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise PyzzleError(f"Cannot tell the format of {str(path)!r}. End the name with one of {', '.join(SUFFIXES)}.")
    if answer and suffix in (".html", ".ipuz"):
        raise PyzzleError(f"{str(path)!r} cannot be an answer sheet. End the name with .pdf, .png or .svg.")
    return suffix


def save(puzzle: "PuzzleView", path: FilePath, *, answer: bool, style: SheetStyle) -> None:
    """Write `puzzle` in the format that the suffix names."""
    record = puzzle._state.record
    record = replace(record, language=style.language or record.language)
    match check_suffix(path, answer=answer):
        case ".json":
            puzzle.export_json(path)
        case ".pickle" | ".pkl":
            puzzle.to_pickle(path)
        case ".html":
            from pyzzle.formats.playable import write_html

            write_html(record, path)
            _warn_unless_unique(_status(record))
        case ".ipuz":
            from pyzzle.formats.ipuz_file import write_ipuz

            write_ipuz(record, path, clues=style.clues)
            if not style.clues:
                _warn_unless_unique(_status(record))
        case _:
            save_graded_sheet(record, path, answer=answer, style=style)


def save_graded_sheet(record: PuzzleRecord, path: FilePath, *, answer: bool, style: SheetStyle) -> None:
    """Write a sheet. A problem to be solved from its list gets a grade, or a warning if it has several solutions."""
    from pyzzle.render.sheets import save_sheet

    if answer or style.clues:
        save_sheet(record, path, answer=answer, style=style)
        return
    status = _status(record)
    save_sheet(record, path, answer=False, style=style, level=_level(record) if status == "unique" else None)
    _warn_unless_unique(status)


def _status(record: PuzzleRecord) -> str:
    return checking.check(record.board, record.givens, spare=record.spare).status


def _level(record: PuzzleRecord) -> str | None:
    if not 0 < record.board.nwords <= MOST_GRADED_WORDS:
        return None
    try:
        return grade(record.board, record.givens, record.spare).level
    except PyzzleError:  # The grader has a budget of its own.
        return None


def _warn_unless_unique(status: str) -> None:
    if status != "unique":
        state = "has more than one solution" if status == "ambiguous" else "is not proven to have one solution"
        warn(f"The saved puzzle {state}. Call make_unique() to add given letters, and save it again.")
