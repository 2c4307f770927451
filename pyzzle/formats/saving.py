"""Choosing a file format by its suffix. A writer is imported on first use, since some load heavy libraries."""

from dataclasses import replace

from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import islands, spellings
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import FilePath, as_path
from pyzzle.formats.json_file import write_json
from pyzzle.options.groups import SheetOptions
from pyzzle.solver.assessment import assess, status_of

PICKLE_SUFFIXES = (".pickle", ".pkl")
SHEET_SUFFIXES = (".pdf", ".png", ".svg")
_SUFFIXES = (*SHEET_SUFFIXES, ".html", ".ipuz", ".json", *PICKLE_SUFFIXES)


def check_suffix(path: FilePath, *, answer: bool = False) -> str:
    """The suffix of `path`, if it names a format, and for an `answer` one that shows the solution."""
    suffix = as_path(path).suffix.lower()
    if suffix not in _SUFFIXES:
        raise PyzzleError(f"Cannot tell the format of {str(path)!r}. End the name with one of {', '.join(_SUFFIXES)}.")
    if answer and suffix in (".html", ".ipuz"):
        raise PyzzleError(f"{str(path)!r} cannot be an answer sheet. End the name with .pdf, .png or .svg.")
    return suffix


def save(record: PuzzleRecord, path: FilePath, *, answer: bool, style: SheetOptions) -> None:
    """Write `record` in the format that the suffix names. A pickle holds more than a record, so it is not here."""
    shown = replace(record, language=style["language"] or record.language)
    match check_suffix(path, answer=answer):
        case ".json":
            write_json(record, path)
        case ".html":
            from pyzzle.formats.playable import write_html

            write_html(shown, path)
            _warn_if_in_pieces(record)
            _warn_unless_unique(status_of(record))
        case ".ipuz":
            from pyzzle.formats.ipuz_file import write_ipuz

            write_ipuz(shown, path, clues=style["clues"])
            _warn_if_in_pieces(record)
            if not style["clues"]:
                _warn_unless_unique(status_of(record))
        case _:
            save_graded_sheet(shown, path, answer=answer, style=style)


def save_graded_sheet(record: PuzzleRecord, path: FilePath, *, answer: bool, style: SheetOptions) -> None:
    """Write a sheet. A problem to be solved from its list gets a grade, if it is unique and in one piece."""
    from pyzzle.render.sheets import save_sheet

    if answer or style["clues"]:
        save_sheet(record, path, answer=answer, style=style)
        _warn_if_in_pieces(record)
        return
    status, grade = assess(record)
    stars = grade.stars if grade and len(islands(record.board)) == 1 else None
    save_sheet(record, path, answer=False, style=style, stars=stars)
    _warn_if_in_pieces(record)
    _warn_unless_unique(status)


def _warn_if_in_pieces(record: PuzzleRecord) -> None:
    pieces = sorted(islands(record.board), key=len, reverse=True)
    if stranded := [placement for piece in pieces[1:] for placement in piece]:
        warn(
            f"The saved grid is in {len(pieces):,} pieces. Cut off from the rest: {spellings(stranded)}. "
            "Add words that join them, or drop them, and save it again."
        )


def _warn_unless_unique(status: str) -> None:
    if status != "unique":
        state = "has more than one solution" if status == "ambiguous" else "is not proven to have one solution"
        warn(f"The saved puzzle {state}. Call make_unique() to add given letters, and save it again.")
