"""The routes that turn a finished puzzle into pages: a sheet's preview and its files."""

from typing import TYPE_CHECKING

from fastapi import APIRouter
from pydantic import BaseModel, Field

from pyzzle.errors import collected_notes
from pyzzle.formats.usable_options import keeping_only, usable_options, warn_of_unusable
from pyzzle.options.declaration import resolved
from pyzzle.options.groups import SaveOptions
from pyzzle.studio.models import BOOK, COVER, PICTURES, SHEET, controls_for, model_with
from pyzzle.studio.transfer import Format, Pictures, SentPuzzle, download_of, picture_files, saved_pages
from pyzzle.studio.translation import worded_notes
from pyzzle.studio.views import View

router = APIRouter(prefix="/api/crossword")

if TYPE_CHECKING:
    _SheetStyle = BaseModel
else:
    _SheetStyle = model_with("SheetStyle", SHEET)


class SheetRequest(SentPuzzle):
    """The problem or the answer of one puzzle."""

    answer: bool = False
    options: _SheetStyle = _SheetStyle()
    pictures: Pictures = Field(default_factory=dict)

    def saved_as(self, suffix: str) -> dict[str, bytes]:
        """The files. All share one set of controls, so each passes over those that are plainly for another."""
        if suffix == "json":
            warn_of_unusable(resolved(SaveOptions, self.options.model_dump()), [])
            return {"puzzle.json": self.as_json().encode()}
        with picture_files(self.pictures) as pictures:
            style = resolved(SaveOptions, self.options.model_dump() | {"picture": pictures.get("picture")})
            style["hints"] &= suffix == "html"
            style["mark_keyword"] &= self.answer
            if self.answer or suffix in ("ipuz", "puz"):
                style = keeping_only(usable_options(f".{suffix}", answer=self.answer, part=None), style)
            return saved_pages(self.puzzle(), suffix, answer=self.answer, **style)


@router.get("/controls")
def controls() -> View:
    """The controls for a sheet, a book and its cover."""
    picture, cover_picture = ({name: option} for name, option in PICTURES.items())
    groups = {"sheet": SHEET | picture, "book": BOOK | picture, "cover": COVER | cover_picture}
    return {name: controls_for(options) for name, options in groups.items()}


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
