"""The listed words that are not on the grid, grouped by the reason."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from pyzzle import Dictionary, Puzzle
from pyzzle.core.word import Cells
from pyzzle.kinds import kind_of
from pyzzle.making.request import vocabulary_for
from pyzzle.search.limits import longest_slot
from pyzzle.studio.requests import SearchRequest
from pyzzle.studio.views import MOST_SHOWN
from pyzzle.words.vocabulary import Vocabulary

_REASONS = (
    "replaced",
    "banned",
    "keyword",
    "leftover",
    "no_clue",
    "other_length",
    "too_long",
    "no_shared_letter",
    "no_place",
)


class LeftOut(BaseModel):
    """How many words are left out for one reason, and the first of them."""

    reason: str
    count: int
    words: list[str]


def left_out_by_search(puzzle: Puzzle, dictionary: Dictionary, asked: SearchRequest) -> list[LeftOut]:
    """The groups for a puzzle that was just made."""
    vocabulary = vocabulary_for(puzzle.kind, dictionary)
    placed = {placement.word.cells for placement in puzzle.board.placements}
    banned = {vocabulary.look_up(spelling).cells for spelling in asked.banned}
    keyword = vocabulary.look_up(puzzle.keyword).cells if puzzle.keyword else None
    longest = max(asked.width, asked.height) if asked.mode == "fit" else longest_slot(puzzle.mask)
    letters = set(puzzle.board.letters.values())

    spare, needs_clues = {word.cells for word in puzzle.record.spare}, kind_of(puzzle.record).needs_clues
    lengths = range(asked.chosen.get("min_length", 0), asked.chosen.get("max_length", sys.maxsize - 1) + 1)

    def reason_for(cells: Cells) -> str:
        applies = {
            "banned": cells in banned,
            "keyword": cells == keyword,
            "leftover": cells in spare,
            "no_clue": needs_clues and not vocabulary.words[cells].clue.strip(),
            "other_length": len(cells) not in lengths,
            "too_long": len(cells) > longest,
        }
        return next(filter(applies.get, applies), None) or _reason_in_grid(cells, letters)

    reasons = {word.spelling: reason_for(cells) for cells, word in vocabulary.words.items() if cells not in placed}
    return _grouped(reasons, Counter())


def left_out_after_replacing(
    earlier: Sequence[LeftOut], puzzle: Puzzle, gone: str, come: str, *, is_listed: bool
) -> list[LeftOut]:
    """The groups once `come` has taken the place of `gone`. Only the words that they show can be judged again."""
    spelling = Vocabulary(folding=puzzle.record.folding)
    letters, placed = set(puzzle.board.letters.values()), {p.word.cells for p in puzzle.board.placements}
    reasons = {word: group.reason for group in earlier for word in group.words} | {gone: "replaced"}
    cells = dict(zip(reasons, spelling.cells_of([*reasons]), strict=True))
    unshown = Counter({group.reason: group.count - len(group.words) for group in earlier})
    if is_listed and spelling.look_up(come).cells not in cells.values():
        unshown -= Counter(["no_place"])  # A word that fits the grid can only have lacked room.
    judged = {
        word: _reason_in_grid(cells[word], letters) if reason in ("no_shared_letter", "no_place") else reason
        for word, reason in reasons.items()
        if cells[word] not in placed
    }
    return _grouped(judged, unshown)


def _reason_in_grid(cells: Cells, letters: set[str]) -> str:
    return "no_shared_letter" if letters.isdisjoint(cells) else "no_place"


def _grouped(reasons: Mapping[str, str], unshown: Counter[str]) -> list[LeftOut]:
    counts = Counter(reasons.values()) + unshown
    return [
        LeftOut(reason=reason, count=counts[reason], words=[w for w in reasons if reasons[w] == reason][:MOST_SHOWN])
        for reason in _REASONS
        if counts[reason]
    ]
