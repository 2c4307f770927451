"""The routes of the Crossword tab."""

from dataclasses import asdict, replace
from functools import cache
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Query, Request

from pyzzle import Dictionary, Mask
from pyzzle.errors import collected_notes
from pyzzle.studio.requests import MAX_SIDE, SearchRequest, Source, read_words
from pyzzle.studio.searches import Searches
from pyzzle.studio.transfer import Upload, opened, puzzle_in
from pyzzle.studio.views import View, list_view, puzzle_view
from pyzzle.studio.wording import worded_notes
from pyzzle.words import bundled

router = APIRouter(prefix="/api/crossword")


Side = Annotated[int, Query(ge=2, le=MAX_SIDE)]


@router.get("/lists")
@cache
def lists() -> list[View]:
    """The bundled lists."""
    return [{"name": name, **bundled.describe(name)._asdict()} for name in bundled.names()]


@router.post("/words")
def words(source: Source) -> View:
    """How a source is read."""
    with collected_notes() as notes:
        return list_view(source.dictionary(), notes)


@router.post("/word-file")
def word_file(content: Upload, name: Annotated[str, Query(max_length=255)]) -> View:
    """A file's entries, for the page to keep."""
    with collected_notes() as notes:
        dictionary = read_words(content, name)
    entries = list(zip(dictionary.word, dictionary.weight, dictionary.clue, strict=True))
    # Notes on the words themselves come with each reading, and depend on its folding.
    with collected_notes() as repeated:
        Dictionary(entries)
    return {"entries": entries, "notes": worded_notes(note for note in notes if note not in repeated)}


@router.get("/shape")
def shape(name: str, width: Side, height: Side) -> list[list[bool]]:
    """The cells of a named shape."""
    return _rows_of(Mask.named(name, width, height))


@router.post("/shape-image")
def shape_image(content: Upload, width: Side, height: Side) -> list[list[bool]]:
    """The cells of the shape in an image."""
    return _rows_of(opened(content, lambda path: Mask.from_image(path, width, height), "you chose"))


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


@router.post("/open")
def reopen(content: Upload) -> View:
    """A saved puzzle, and its words as a list to search with."""
    with collected_notes() as notes:
        puzzle = puzzle_in(content)
    placed = [placement.word for placement in puzzle.board.placements]
    folding = puzzle.record.folding
    return {
        "puzzle": puzzle_view(puzzle) | {"left_out": [], "notes": worded_notes(notes)},
        "entries": [word[1:] for word in placed],
        "pins": puzzle.pins,
        "fold_kana": folding.kana,
        "folding": asdict(replace(folding, kana=False)),
    }


def _searches_of(request: Request) -> Searches:
    searches: Searches = request.app.state.searches
    return searches


def _rows_of(mask: Mask) -> list[list[bool]]:
    return [row.tolist() for row in np.array(mask)]
