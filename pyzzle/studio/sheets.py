"""The routes that turn finished puzzles into pages: a sheet's preview, its files, and a book."""

from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from pyzzle.books.making import make_book
from pyzzle.books.planning import MAX_PUZZLES
from pyzzle.errors import collected_notes
from pyzzle.formats.usable_options import keeping_only, usable_options
from pyzzle.options.declaration import resolved
from pyzzle.options.groups import BookOptions, MatterOptions, PlayOptions, SaveOptions, SheetOptions
from pyzzle.studio.models import controls_for, model_with, offered
from pyzzle.studio.transfer import Format, SentPuzzle, download_of, drawing_folder, saved_pages
from pyzzle.studio.translation import worded_notes
from pyzzle.studio.views import View

router = APIRouter(prefix="/api/crossword")

_SHEET = offered(SheetOptions, PlayOptions)
# A book has defaults of its own. Its other options are for making puzzles, and these are finished.
_BOOK = {name: offered(BookOptions)[name] for name in ("name", *offered(MatterOptions, SheetOptions))}

if TYPE_CHECKING:
    _SheetStyle = BaseModel
    _BookStyle = BaseModel
else:
    _SheetStyle, _BookStyle = model_with("SheetStyle", _SHEET), model_with("BookStyle", _BOOK)


class SheetRequest(SentPuzzle):
    """The problem or the answer of one puzzle."""

    answer: bool = False
    options: _SheetStyle = _SheetStyle()

    def saved_as(self, suffix: str) -> dict[str, bytes]:
        """The files. The problem and the answer share one set of controls, so an answer passes over the problem's."""
        style = resolved(SaveOptions, self.options.model_dump())
        style["hints"] &= suffix == "html"  # Its label says that it is for the page alone.
        if self.answer:
            style = keeping_only(usable_options(f".{suffix}", answer=True, part=None), style)
        return saved_pages(self.puzzle(), suffix, answer=self.answer, **style)


class BookRequest(BaseModel):
    """Puzzles in the order in which they are bound."""

    puzzles: Annotated[list[SentPuzzle], Field(max_length=MAX_PUZZLES)]
    options: _BookStyle = _BookStyle()


@router.get("/controls")
def controls() -> View:
    """The controls for a sheet and for a book."""
    return {"sheet": controls_for(_SHEET), "book": controls_for(_BOOK)}


@router.post("/preview")
def preview(asked: SheetRequest) -> View:
    """Each page of a sheet as SVG, which has the layout of the PDF."""
    with collected_notes() as notes:
        pages = asked.saved_as("svg")
    return {"pages": [page.decode() for page in pages.values()], "notes": worded_notes(notes)}


@router.post("/download/{suffix}")
def download(suffix: Format, asked: SheetRequest) -> View:
    """A puzzle as a file."""
    with collected_notes() as notes:
        files = asked.saved_as(suffix)
    return download_of(files, notes)


@router.post("/book")
def bind(asked: BookRequest) -> View:
    """A book as PDF."""
    with collected_notes() as notes:
        puzzles = [sent.puzzle() for sent in asked.puzzles]
        with drawing_folder() as folder:
            book = make_book(puzzles, folder / "book.pdf", verbose=False, **asked.options.model_dump())
            content = book.path.read_bytes()
    return download_of({book.path.name: content}, notes) | {"pages": book.pages, "puzzles": len(book.puzzles)}
