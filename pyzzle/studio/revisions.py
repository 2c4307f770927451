"""The routes that change a finished puzzle. The server keeps nothing: each takes a puzzle and gives the next."""

from collections.abc import Callable
from itertools import islice

from fastapi import APIRouter

from pyzzle import Dictionary, Puzzle
from pyzzle.errors import collected_notes
from pyzzle.reviewing.revising import own_cells
from pyzzle.studio.left_out import LeftOut, left_out_after_replacing
from pyzzle.studio.requests import Source, Text
from pyzzle.studio.transfer import SentPuzzle
from pyzzle.studio.translation import worded_notes
from pyzzle.studio.views import View, puzzle_view

router = APIRouter(prefix="/api/crossword")

_MOST_CANDIDATES = 200
_MOST_OTHERS = 8


class WordRequest(SentPuzzle):
    """A puzzle and one of its words."""

    word: str


class CandidatesRequest(WordRequest):
    """A placed word, and the list in which to look for others."""

    source: Source
    banned: tuple[Text, ...] = ()


class ReplaceRequest(WordRequest):
    """A placed word and the `new` one, which takes its clue and weight from `source` if it is listed there."""

    new: Text
    source: Source | None = None
    left_out: tuple[LeftOut, ...] = ()


@router.post("/candidates")
def candidates(asked: CandidatesRequest) -> View:
    """The listed words that fit in the place of a word, the heaviest first; or else `others` that have candidates."""
    puzzle = asked.puzzle()
    listed = _words_of(asked.source) - asked.banned
    if not listed:
        return {"count": 0, "words": [], "others": []}
    spellings = puzzle.words  # The list may spell them otherwise.
    _import_list(puzzle, listed)
    found = puzzle.candidates(asked.word)
    others = [] if found else list(islice(filter(puzzle.candidates, spellings), _MOST_OTHERS))
    return {"count": len(found), "words": found[:_MOST_CANDIDATES], "others": others}


@router.post("/replace")
def replace(asked: ReplaceRequest) -> View:
    """The puzzle with another word in one place."""
    puzzle = asked.puzzle()
    listed = _words_of(asked.source) if asked.source else Dictionary()
    if is_listed := asked.new in listed:
        _import_list(puzzle, listed)
    view = _revised(puzzle, lambda: puzzle.replace(asked.word, asked.new))
    return view | {
        "left_out": left_out_after_replacing(asked.left_out, puzzle, asked.word, asked.new, is_listed=is_listed)
    }


@router.post("/give")
def give(asked: WordRequest) -> View:
    """The puzzle with one more starter word."""
    puzzle = asked.puzzle()
    return _revised(puzzle, lambda: puzzle.give(asked.word))


@router.post("/ungive")
def ungive(asked: WordRequest) -> View:
    """The puzzle without a starter word. Those that cross it stay whole, unless they cover it."""
    puzzle = asked.puzzle()
    return _revised(puzzle, lambda: puzzle.ungive(own_cells(puzzle.record, asked.word) or asked.word))


@router.post("/make-unique")
def make_unique(asked: SentPuzzle) -> View:
    """The puzzle with the given letters that one solution needs."""
    puzzle = asked.puzzle()
    return _revised(puzzle, puzzle.make_unique)


def _words_of(source: Source) -> Dictionary:
    with collected_notes():  # The page has shown these beside the list.
        return source.dictionary()


def _import_list(puzzle: Puzzle, listed: Dictionary) -> None:
    with collected_notes():  # These are about searching with the list.
        puzzle.import_dict(listed)


def _revised(puzzle: Puzzle, change: Callable[[], object]) -> View:
    with collected_notes() as notes:
        change()
    return puzzle_view(puzzle) | {"notes": worded_notes(notes)}
