"""The routes of the Crossword tab."""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any

import numpy as np
from fastapi import APIRouter, Depends, Query, Request

from pyzzle import Mask, PyzzleError
from pyzzle.core.defaults import DEFAULT_KIND, KINDS
from pyzzle.core.levels import LEVELS, stars_for
from pyzzle.errors import collected_notes
from pyzzle.kinds import kind_named
from pyzzle.options.declaration import options_of, resolved
from pyzzle.options.groups import FitOptions, GenerateOptions, ReadingOptions
from pyzzle.options.values import ChoiceCheck
from pyzzle.render.text.wording import wording_for
from pyzzle.shapes import outlines
from pyzzle.studio.models import RARER, controls_for
from pyzzle.studio.requests import (
    FILLERS,
    MAX_CLUE,
    MAX_SECONDS,
    MAX_SIDE,
    MAX_TEXT,
    MIN_SIDE,
    MarkedWords,
    Reading,
    SearchRequest,
    Source,
    as_stream,
    check_size,
)
from pyzzle.studio.searches import Searches
from pyzzle.studio.transfer import Upload, opened
from pyzzle.studio.translation import worded_list, worded_notes
from pyzzle.studio.views import View, list_view
from pyzzle.text.catalogue import LANGUAGES
from pyzzle.text.conventions import CONVENTIONS
from pyzzle.words import bundled
from pyzzle.words.reading.reader import read_entries
from pyzzle.words.reading.workbook import WORKBOOK_SIGNATURE, read_sheets

router = APIRouter(prefix="/api/crossword")

Side = Annotated[int, Query(ge=MIN_SIDE, le=MAX_SIDE)]


@router.get("/form")
def form() -> View:
    """The choices and limits of the form."""
    kinds = {name: kind_named(name) for name in (DEFAULT_KIND, *reversed(KINDS))}
    return {
        "sides": (MIN_SIDE, MAX_SIDE),
        "seconds": MAX_SECONDS,
        "text_length": MAX_TEXT,
        "clue_length": MAX_CLUE,
        "titles": {language: wording_for(language).title for language in LANGUAGES},
        "shapes": list(outlines.NAMES),
        "kinds": {name: {"meaningless": kind.meaningless, "clues": kind.needs_clues} for name, kind in kinds.items()},
        "modes": {"fit": list(options_of(FitOptions)), "generate": list(options_of(GenerateOptions))},
        "fillers": FILLERS,
        "rarer": controls_for(RARER),
        "symmetries": _choices_of(GenerateOptions, "symmetry"),
        "levels": [{"name": level, "stars": list(stars_for(level))} for level in LEVELS],
        "formats": _choices_of(ReadingOptions, "format"),
        "languages": sorted({*CONVENTIONS, *_choices_of(ReadingOptions, "language")}),
    }


@router.get("/lists")
@cache
def lists() -> list[View]:
    """The bundled lists."""
    return [worded_list(name) for name in bundled.names()]


@router.post("/words")
def words(source: Source) -> View:
    """How a source is read."""
    with collected_notes() as notes:
        return list_view(source.dictionary(), notes)


@router.post("/unlisted")
def unlisted(marked: MarkedWords) -> list[str]:
    """Those of the marked words that the list lacks."""
    with collected_notes():  # The page has shown these beside the list.
        dictionary = marked.source.dictionary()
    return [spelling for spelling in marked.spellings if spelling not in dictionary]


@router.post("/word-file")
def word_file(
    content: Upload, name: Annotated[str, Query(max_length=255)], reading: Annotated[Reading, Depends()]
) -> View:
    """A file's entries, for the page to keep. None is merged or skipped yet, since that depends on the folding."""
    found = read_entries(as_stream(content, name), resolved(ReadingOptions, dict(reading)))
    check_size(len(found.spellings))
    entries = [row if row[-1] else row[:-1] for row in found.rows()]
    return {"entries": entries, "credit": found.credit, "notes": worded_notes(found.notes)}


@router.post("/workbook-sheets")
def workbook_sheets(content: Upload) -> list[str]:
    """The names of a workbook's sheets. Any other file has none."""
    with suppress(PyzzleError):  # Reading its words tells what is wrong with it.
        return list(read_sheets(content)) if content.startswith(WORKBOOK_SIGNATURE) else []
    return []


@router.get("/shape")
def shape(name: str, width: Side, height: Side) -> list[list[bool]]:
    """The cells of a named shape."""
    return _rows_of(Mask.named(name, width, height))


@router.post("/shape-image")
def shape_image(content: Upload, width: Side, height: Side) -> list[list[bool]]:
    """The cells of the shape in an image."""
    return _rows_of(opened(content, lambda path: Mask.from_image(path, width, height)))


@router.post("/searches")
def start(asked: SearchRequest, request: Request) -> View:
    """Begin a search."""
    return {"key": _searches_of(request).start(asked)}


@router.get("/searches/{key}")
def report(key: str, request: Request) -> View:
    """How a search is going."""
    return _searches_of(request)[key].report()


@router.post("/searches/{key}/stop")
def stop(key: str, request: Request) -> None:
    """End a search with the best grid that it has."""
    _searches_of(request)[key].stopping.set()


def _choices_of(group: Any, name: str) -> list[str]:
    option = options_of(group)[name]
    return list(option.check.choices if isinstance(option.check, ChoiceCheck) else option.examples)


def _searches_of(request: Request) -> Searches:
    searches: Searches = request.app.state.searches
    return searches


def _rows_of(mask: Mask) -> list[list[bool]]:
    return [row.tolist() for row in np.array(mask)]
