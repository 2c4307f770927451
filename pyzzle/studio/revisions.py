"""The routes that change a finished puzzle. The server keeps nothing: each takes a puzzle and gives the next."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from pyzzle import Dictionary, Puzzle
from pyzzle.core import editing
from pyzzle.core.board import with_placements
from pyzzle.core.word import Word
from pyzzle.errors import collected_notes
from pyzzle.kinds import kind_of
from pyzzle.making.outcome import outcome_of
from pyzzle.making.request import backed_by_fillers
from pyzzle.reviewing.revising import own_cells
from pyzzle.studio.left_out import LeftOut, left_out_after_replacing
from pyzzle.studio.requests import MAX_CLUE, Source, Text
from pyzzle.studio.transfer import SentPuzzle, recipe_in
from pyzzle.studio.translation import worded_notes
from pyzzle.studio.views import View, puzzle_view
from pyzzle.words.dictionary import vocabulary_of
from pyzzle.words.vocabulary import Vocabulary

router = APIRouter(prefix="/api/crossword")

_MOST_CANDIDATES = 200
_MOST_OTHERS = 8

Clue = Annotated[str, Field(max_length=MAX_CLUE)]


class ListedPuzzle(SentPuzzle):
    """A puzzle, and the list that is on the page, which need not be the one that it was made from."""

    source: Source | None = None
    banned: tuple[Text, ...] = ()

    def vocabulary(self, puzzle: Puzzle) -> Vocabulary:
        """The list in the cells of `puzzle`, backed by the filler list that it was made with."""
        record, recipe = puzzle.record, recipe_in(self.document)
        with collected_notes():  # The page has shown these beside the list.
            listed = Vocabulary(folding=record.folding)
            if self.source:
                listed = vocabulary_of(self.source.dictionary(), like=record.folding).agreeing_with(record.listed)
            listed = listed.excluding(listed.cells_of(list(self.banned)))
            filler = Dictionary.dataset[recipe.filler] if recipe and recipe.filler else None
            listed = backed_by_fillers(listed, record.requirements, {"filler": filler, "max_filler": None})
        return replace(listed, fillers=listed.fillers and listed.fillers.without(listed.excluded))


class CluesRequest(ListedPuzzle):
    """A puzzle and a list. If that `is_its_list`, what has been taken out of it goes from the puzzle too."""

    is_its_list: bool = False


class WordRequest(ListedPuzzle):
    """A puzzle and one of its words."""

    word: str


class ClueRequest(WordRequest):
    """A placed word and its new clue."""

    clue: Clue = ""


class ReplaceRequest(ClueRequest):
    """A placed word and the `new` one. That takes its weight, and without a `clue` its clue, from the list."""

    new: Text
    left_out: tuple[LeftOut, ...] = ()


class KindRequest(ListedPuzzle):
    """A puzzle and the kind that it is to become."""

    kind: Text


@router.post("/candidates")
def candidates(asked: WordRequest) -> View:
    """The listed words that fit in the place of a word, the heaviest first; or else `others` that have candidates."""
    puzzle = asked.puzzle()
    if not (listed := asked.vocabulary(puzzle)).words:
        return {"count": 0, "words": [], "others": []}
    puzzle = _with_list(puzzle, listed)
    found = puzzle.candidates(asked.word)
    others = [] if found else list(islice(filter(puzzle.candidates, puzzle.words), _MOST_OTHERS))
    return {"count": len(found), "words": found[:_MOST_CANDIDATES], "others": others}


@router.post("/replace")
def replace_word(asked: ReplaceRequest) -> View:
    """The puzzle with another word in one place. `listed_clue` is the one that the list has for it."""
    puzzle = asked.puzzle()
    listed = asked.vocabulary(puzzle)
    new = listed.look_up(asked.new)
    is_listed = new.cells in listed.words
    if new.cells not in listed.with_fillers.words:  # A word of the user's own owes the list no credit.
        listed = Vocabulary(folding=puzzle.record.folding)
    puzzle = _with_list(puzzle, listed.including([new._replace(clue=asked.clue.strip() or new.clue)]))
    view = _revised(asked, puzzle, lambda: puzzle.replace(asked.word, asked.new))
    left_out = left_out_after_replacing(asked.left_out, puzzle, asked.word, asked.new, is_listed=is_listed)
    return view | {"left_out": left_out, "listed_clue": _listed_clue(asked, asked.new)}


@router.post("/clue")
def clue(asked: ClueRequest) -> View:
    """The puzzle with another clue for one word. `listed_clue` is the one that the list has for it."""
    puzzle = asked.puzzle()
    (placement,) = editing.find(puzzle.board, Vocabulary(folding=puzzle.record.folding).look_up, [asked.word])
    puzzle = _reworded(puzzle, [placement.word._replace(clue=asked.clue.strip())])
    return _view(asked, puzzle, []) | {"listed_clue": _listed_clue(asked, asked.word)}


@router.post("/listed-clues")
def listed_clues(asked: CluesRequest) -> View | None:
    """The puzzle with the clues and display texts that its list has now. None if that changes nothing.

    A list that lacks most of the puzzle's words is another puzzle's, and changes nothing.
    """
    puzzle = asked.puzzle()
    listed, own = asked.vocabulary(puzzle).words, [word for word in puzzle.record.listed if not word.is_filler]
    pairs = [(word, listed[word.cells]) for word in own if word.cells in listed]
    # A crossword cannot do without a clue, and a list with none at all says nothing of them.
    is_final = asked.is_its_list and any(new.clue for _, new in pairs) and not kind_of(puzzle.record).needs_clues
    words = [
        word._replace(
            clue=new.clue if is_final else new.clue or word.clue,
            display=new.display if asked.is_its_list else new.display or word.display,
        )
        for word, new in pairs
    ]
    if 2 * len(pairs) <= len(own) or (reworded := _reworded(puzzle, words)).record.listed == puzzle.record.listed:
        return None
    return _view(asked, reworded, [])


@router.post("/kind")
def as_kind(asked: KindRequest) -> View:
    """The same grid as another kind of puzzle."""
    puzzle = asked.puzzle()
    with collected_notes() as notes:
        puzzle = _with_list(puzzle, asked.vocabulary(puzzle), credited=False).as_kind(asked.kind)
    return _view(asked, puzzle, notes)


@router.post("/give")
def give(asked: WordRequest) -> View:
    """The puzzle with one more starter word."""
    puzzle = asked.puzzle()
    return _revised(asked, puzzle, lambda: puzzle.give(asked.word))


@router.post("/ungive")
def ungive(asked: WordRequest) -> View:
    """The puzzle without a starter word. Those that cross it stay whole, unless they cover it."""
    puzzle = asked.puzzle()
    return _revised(asked, puzzle, lambda: puzzle.ungive(own_cells(puzzle.record, asked.word) or asked.word))


@router.post("/make-unique")
def make_unique(asked: SentPuzzle) -> View:
    """The puzzle with the given letters that one solution needs."""
    puzzle = asked.puzzle()
    return _revised(asked, puzzle, puzzle.make_unique)


def _with_list(puzzle: Puzzle, listed: Vocabulary, *, credited: bool = True) -> Puzzle:
    """The puzzle with a list to draw on. Unlike `import_dict`, this leaves the placed words as they are spelled."""
    record = puzzle.record.crediting(listed.credit) if credited else puzzle.record
    record = kind_of(record).knowing(record, listed)
    return Puzzle.from_outcome(replace(outcome_of(record, "from_json"), vocabulary=listed))


def _reworded(puzzle: Puzzle, words: Iterable[Word]) -> Puzzle:
    """The puzzle with these words in place of those that have the same cells."""
    record, new = puzzle.record, {word.cells: word for word in words}
    board = with_placements(
        record.board, (p._replace(word=new.get(p.word.cells, p.word)) for p in record.board.placements)
    )
    return Puzzle.from_outcome(outcome_of(replace(record, board=board), "from_json"))


def _listed_clue(asked: ListedPuzzle, spelling: str) -> str:
    with collected_notes():  # The page has shown these beside the list.
        return asked.source.as_listed().vocabulary.look_up(spelling).clue if asked.source else ""


def _revised(asked: SentPuzzle, puzzle: Puzzle, change: Callable[[], object]) -> View:
    with collected_notes() as notes:
        change()
    return _view(asked, puzzle, notes)


def _view(asked: SentPuzzle, puzzle: Puzzle, notes: list[str]) -> View:
    return puzzle_view(puzzle, recipe_in(asked.document)) | {"notes": worded_notes(notes)}
