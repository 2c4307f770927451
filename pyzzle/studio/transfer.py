"""Uploads and downloads. The library works with files, so they pass through a temporary folder."""

import base64
import io
import threading
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, Request
from pydantic import Base64Bytes, BaseModel, ValidationError

from pyzzle import Puzzle, PyzzleError
from pyzzle.core.board import is_numeric
from pyzzle.errors import PyzzleWarning, collected_notes, warn
from pyzzle.formats.json_file import parse_json
from pyzzle.formats.opening import parse_puzzle
from pyzzle.making.outcome import outcome_of
from pyzzle.studio.requests import MAX_SIDE, MadeWith
from pyzzle.studio.translation import worded_notes
from pyzzle.studio.views import document_of
from pyzzle.text.messages import Message

Format = Literal["pdf", "png", "json", "html", "ipuz", "puz"]
Pictures = dict[Literal["picture", "cover_picture"], Base64Bytes]
T = TypeVar("T")

DRAWING = threading.Lock()  # Matplotlib, PDFium and the font caches are not thread-safe.


async def _body_of(request: Request) -> bytes:
    return await request.body()


Upload = Annotated[bytes, Depends(_body_of)]


def puzzle_in(content: str | bytes) -> Puzzle:
    """The puzzle whose file has this content: JSON, or as an upload also ipuz or .puz."""
    source = Message("the_file", "the file")
    record = parse_json(content, source) if isinstance(content, str) else parse_puzzle(content, source)
    puzzle = Puzzle.from_outcome(outcome_of(record, "from_json"))
    if max(puzzle.width, puzzle.height) > MAX_SIDE:
        raise PyzzleError(
            Message(
                "large_saved_grid",
                "The studio takes grids of up to {most} cells a side. Use the command line for this one.",
                most=MAX_SIDE,
            )
        )
    return puzzle


class _Saved(BaseModel):
    made_with: MadeWith


def recipe_in(content: str | bytes) -> MadeWith | None:
    """The settings that the studio has left in a puzzle's JSON, if there are any that it understands."""
    with suppress(ValidationError):
        return _Saved.model_validate_json(content).made_with
    return None


class SentPuzzle(BaseModel):
    """A puzzle that the page keeps: its JSON file, and the title that it has been given since.

    Digits are in no language, so a puzzle of numbers is printed in the `page_language`.
    """

    document: str
    name: str = ""
    page_language: Literal["en", "ja"] | None = None

    def puzzle(self) -> Puzzle:
        """The puzzle, under that title."""
        puzzle = puzzle_in(self.document)
        if self.name not in ("", puzzle.name):
            puzzle.name = self.name
        if is_numeric(puzzle.board):
            puzzle.language = puzzle.language or self.page_language
        return puzzle

    def as_json(self) -> str:
        """The file to download."""
        return document_of(self.puzzle(), recipe_in(self.document))


@contextmanager
def picture_files(pictures: Pictures) -> Iterator[dict[str, Path]]:
    """A file for each option that has a picture."""
    with TemporaryDirectory() as folder:
        paths = {str(name): Path(folder, name) for name in pictures}
        for path, content in zip(paths.values(), pictures.values(), strict=True):
            path.write_bytes(content)
        yield paths


def opened(content: bytes, read: Callable[[Path], T]) -> T:
    """What `read` makes of a file with this content."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(content)
        return read(path)


@contextmanager
def drawing_folder() -> Iterator[Path]:
    """An empty folder to save into. One request draws at a time."""
    with TemporaryDirectory() as folder, DRAWING:
        yield Path(folder)


def saved_pages(puzzle: Puzzle, suffix: str, **options: Any) -> dict[str, bytes]:
    """The files that saving gives, by name and in order. A PNG or an SVG has one for each page."""
    with drawing_folder() as folder:
        with collected_notes() as notes:
            puzzle.save(folder / f"puzzle.{suffix}", **options)
        paths = sorted(folder.iterdir(), key=lambda path: (len(path.name), path.name))
        pages = {path.name: path.read_bytes() for path in paths}
    for note in notes:
        # The user never sees the files that this one names.
        if PyzzleWarning(note).kind != "further_files":
            warn(note)
    return pages


def download_of(files: dict[str, bytes], notes: list[str]) -> dict[str, Any]:
    """One file for the page to hand over, with the notes that it gave. Several become a zip file."""
    (name, content), *others = files.items()
    if others:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for member in files.items():
                archive.writestr(*member)
        name, content = "files.zip", packed.getvalue()
    return {"content": base64.b64encode(content).decode(), "suffix": Path(name).suffix, "notes": worded_notes(notes)}
