"""Uploads and downloads. The library works with files, so they pass through a temporary folder."""

import io
import threading
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, Request

from pyzzle import Puzzle, PyzzleError
from pyzzle.errors import collected_notes
from pyzzle.formats.json_file import parse_json
from pyzzle.making.outcome import outcome_of
from pyzzle.studio.requests import MAX_SIDE

Format = Literal["pdf", "png", "json", "html"]
T = TypeVar("T")

_DRAWING = threading.Lock()  # Matplotlib and the font caches are not thread-safe.


async def _body_of(request: Request) -> bytes:
    return await request.body()


Upload = Annotated[bytes, Depends(_body_of)]


def puzzle_in(content: bytes) -> Puzzle:
    """The puzzle whose JSON file has this content."""
    puzzle = Puzzle.from_outcome(outcome_of(parse_json(content, "the file"), "from_json"))
    if max(puzzle.width, puzzle.height) > MAX_SIDE:
        raise PyzzleError(f"The studio takes grids of up to {MAX_SIDE} cells a side. Use `pyzzle render` for this one.")
    return puzzle


def opened(content: bytes, read: Callable[[Path], T], label: str) -> T:
    """What `read` makes of a file with this content. Errors call the file `label`."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(content)
        try:
            return read(path)
        except PyzzleError as error:
            raise PyzzleError(str(error).replace(repr(str(path)), label)) from None


def exported(puzzle: Puzzle, suffix: Format, **options: Any) -> tuple[bytes, str]:
    """The saved file's content and suffix. The pages of a PNG, if there are several, come as a zip file."""
    # The notes would be of further pages, and of uniqueness, which the page shows anyway.
    with TemporaryDirectory() as folder, _DRAWING, collected_notes():
        puzzle.save(Path(folder, f"puzzle.{suffix}"), **options)
        pages = sorted(Path(folder).iterdir())
        if len(pages) == 1:
            return pages[0].read_bytes(), suffix
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for page in pages:
                archive.write(page, page.name)
        return content.getvalue(), "zip"
