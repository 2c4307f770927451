"""The routes that bind finished puzzles: the book, its cover, and pictures of their pages."""

import base64
import io
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import pypdfium2
from fastapi import APIRouter
from pydantic import BaseModel, Field

from pyzzle.books.making import make_book
from pyzzle.books.planning import MAX_PUZZLES
from pyzzle.errors import collected_notes
from pyzzle.studio.models import BOOK, COVER, model_with
from pyzzle.studio.transfer import DRAWING, Pictures, SentPuzzle, download_of, drawing_folder, picture_files
from pyzzle.studio.translation import worded_notes
from pyzzle.studio.views import View

router = APIRouter(prefix="/api/crossword")

_PAGES_AT_ONCE = 12
_PAGE_PIXELS = 1100  # The height of a page's picture, at which its smallest type can be read.

if TYPE_CHECKING:
    _BookStyle = BaseModel
else:
    _BookStyle = model_with("BookStyle", BOOK | COVER)


class Collection(BaseModel):
    """Puzzles in the order in which they are bound."""

    puzzles: Annotated[list[SentPuzzle], Field(max_length=MAX_PUZZLES)]


class BookRequest(Collection):
    """A book. One with a `cover` is meant for print on demand."""

    options: _BookStyle = _BookStyle()
    pictures: Pictures = Field(default_factory=dict)
    cover: bool = False


class _Bound(NamedTuple):
    files: dict[str, bytes]
    pages: int
    puzzles: int
    notes: list[str]


@router.post("/book")
def bind(asked: BookRequest, part: Literal["book", "cover"] = "book") -> View:
    """A book, or its cover, as PDF."""
    bound = _bound(asked.model_copy(update={"cover": asked.cover or part == "cover"}).model_dump_json())
    return download_of({f"{part}.pdf": bound.files[part]}, bound.notes) | _sizes(bound)


@router.post("/book-preview")
def preview(asked: BookRequest, first: int = 0) -> View:
    """Pictures of the cover and of some pages, counted from 0. They are made from the PDFs themselves."""
    bound = _bound(asked.model_dump_json())
    first = max(0, min(first, bound.pages - 1)) // _PAGES_AT_ONCE * _PAGES_AT_ONCE
    numbers = range(first, min(first + _PAGES_AT_ONCE, bound.pages))
    return _sizes(bound) | {
        "first": first,
        "at_once": _PAGES_AT_ONCE,
        "shown": _pictures_of(bound.files["book"], numbers),
        "cover": _pictures_of(bound.files["cover"], range(1))[0] if asked.cover and not first else None,
        "notes": worded_notes(bound.notes),
    }


@router.post("/archive")
def archive(asked: Collection) -> View:
    """The puzzles as JSON files."""
    files = {f"{number}.json": sent.as_json().encode() for number, sent in enumerate(asked.puzzles, 1)}
    return download_of(files, [])


@lru_cache(maxsize=1)  # The preview is leafed through and then downloaded, and a thick book takes seconds to bind.
def _bound(request: str) -> _Bound:
    asked = BookRequest.model_validate_json(request)
    with collected_notes() as notes, picture_files(asked.pictures) as pictures:
        puzzles = [sent.puzzle() for sent in asked.puzzles]
        options: dict[str, Any] = asked.options.model_dump(exclude_defaults=True) | pictures
        with drawing_folder() as folder:
            cover = folder / "cover.pdf" if asked.cover else None
            book = make_book(puzzles, folder / "book.pdf", verbose=False, cover=cover, **options)
            files = {path.stem: path.read_bytes() for path in (book.path, book.cover) if path}
    # Only a printer on demand has a least number of pages.
    notes = [note for note in notes if asked.cover or getattr(note, "key", None) != "page_count"]
    return _Bound(files, book.pages, len(book.puzzles), notes)


def _sizes(bound: _Bound) -> View:
    return {"pages": bound.pages, "puzzles": bound.puzzles}


def _pictures_of(content: bytes, numbers: range) -> list[str]:
    """These pages of a PDF as data addresses."""
    addresses = []
    with DRAWING, pypdfium2.PdfDocument(content) as document:
        for number in numbers:
            page, file = document[number], io.BytesIO()
            page.render(scale=_PAGE_PIXELS / page.get_height()).to_pil().save(file, "PNG", compress_level=1)
            addresses.append(f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}")
    return addresses
