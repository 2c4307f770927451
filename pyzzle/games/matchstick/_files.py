"""Puzzles as JSON, pictures and worksheets."""

import json
import reprlib
from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, as_path, atomic_write, read_bytes
from pyzzle.games.matchstick._generating import MAX_PUZZLES
from pyzzle.games.matchstick._pictures import picture
from pyzzle.games.matchstick._puzzle import Puzzle
from pyzzle.games.matchstick._worksheet import worksheet_pages, worksheet_wording

_FORMAT, _VERSION = "pyzzle-matchstick", 1
_MAX_BYTES = 2**20


def as_json(puzzles: Puzzle | Iterable[Puzzle]) -> str:
    """The text that `save` writes. Answers are left out, since they follow from the rest."""
    entries = [{"equation": p.equation, "moves": p.moves, "seven": p.seven} for p in _listed(puzzles)]
    return json.dumps({"format": _FORMAT, "format_version": _VERSION, "puzzles": entries}, indent=2) + "\n"


def save(puzzles: Puzzle | Iterable[Puzzle], path: FilePath) -> None:
    """Save up to 1,000 puzzles as JSON."""
    _suffix(path, "puzzles", ".json")
    with atomic_write(path) as file:
        file.write(as_json(puzzles).encode())


def load(path: FilePath) -> list[Puzzle]:
    """The puzzles in a JSON file."""
    content = read_bytes(path)
    try:
        return [_puzzle(entry, number) for number, entry in enumerate(_entries(content), 1)]
    except PyzzleError as error:
        raise PyzzleError(f"Cannot load {str(path)!r}. {error}") from None


def save_picture(puzzle: Puzzle, path: FilePath, *, answer: str | None = None) -> None:
    """Save the puzzle as PNG or SVG, or one of its answers with the moved sticks marked."""
    from pyzzle.render.text.fonts import fonts_for
    from pyzzle.render.writers.png import write_png
    from pyzzle.render.writers.svg import write_svg

    if not isinstance(puzzle, Puzzle):
        raise PyzzleError("A picture shows one matchstick puzzle, such as Puzzle('6+4=4').")
    write = write_png if _suffix(path, "a picture", ".png", ".svg") == ".png" else write_svg
    page = picture(puzzle, answer)
    with atomic_write(path) as file:
        write(page, fonts_for(), file)


def save_worksheet(
    puzzles: Puzzle | Iterable[Puzzle], path: FilePath, *, paper: str = "a4", language: str = "en"
) -> None:
    """Save a PDF of numbered puzzles, followed by their answers on pages of their own."""
    from pyzzle.options.declaration import resolved
    from pyzzle.options.groups import SheetOptions
    from pyzzle.render.layout.page import paper_for
    from pyzzle.render.text.fonts import fonts_for
    from pyzzle.render.text.sheet_fonts import require_wording
    from pyzzle.render.writers.pdf import write_pdf

    _suffix(path, "a worksheet", ".pdf")
    listed, sheet, wording, fonts = (
        _listed(puzzles),
        paper_for(resolved(SheetOptions, {"paper": paper})),
        worksheet_wording(language),
        fonts_for(language=language),
    )
    require_wording(language)
    parts = (worksheet_pages(listed, sheet, wording, fonts.width, answers=answers) for answers in (False, True))
    with atomic_write(path) as file:
        write_pdf(chain.from_iterable(parts), fonts, file, title=wording.title)


def _suffix(path: FilePath, what: str, *allowed: str) -> str:
    if (suffix := as_path(path).suffix.lower()) not in allowed:
        raise PyzzleError(f"Cannot save {what} as {str(path)!r}: give it a name that ends in {' or '.join(allowed)}.")
    return suffix


def _listed(puzzles: Puzzle | Iterable[Puzzle]) -> list[Puzzle]:
    listed = list(islice(puzzles, MAX_PUZZLES + 1)) if isinstance(puzzles, Iterable) else [puzzles]
    if not 1 <= len(listed) <= MAX_PUZZLES or not all(isinstance(puzzle, Puzzle) for puzzle in listed):
        raise PyzzleError(f"Expected 1 to {MAX_PUZZLES:,} matchstick puzzles, such as [Puzzle('6+4=4')].")
    return listed


def _entries(content: bytes) -> list[Any]:
    if len(content) > _MAX_BYTES:
        raise PyzzleError("It is larger than the limit of 1 MB.")
    try:
        document = json.loads(content)
    except json.JSONDecodeError as error:
        raise PyzzleError(f"It is not valid JSON at line {error.lineno}, column {error.colno}.") from None
    except (ValueError, RecursionError):
        raise PyzzleError("It is not readable JSON in UTF-8.") from None
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise PyzzleError(f"It holds no matchstick puzzles: `format` must be {_FORMAT!r}.")
    if (version := document.get("format_version")) != _VERSION:
        raise PyzzleError(f"Its `format_version` is {reprlib.repr(version)}, but this pyzzle reads version {_VERSION}.")
    entries = document.get("puzzles")
    if not isinstance(entries, list) or not 1 <= len(entries) <= MAX_PUZZLES:
        raise PyzzleError(f"`puzzles` must be a list of 1 to {MAX_PUZZLES:,} puzzles.")
    return entries


def _puzzle(entry: object, number: int) -> Puzzle:
    if not isinstance(entry, dict) or "equation" not in entry:
        raise PyzzleError(f"Puzzle {number} must be an object with an `equation`.")
    try:
        return Puzzle(entry["equation"], entry.get("moves", 1), seven=entry.get("seven", 4))
    except PyzzleError as error:
        raise PyzzleError(f"Puzzle {number}: {error}") from None
