"""What becomes of the givens, the keyword and the leftover when the setter changes a puzzle."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.core.requirements import Requirements
from pyzzle.core.state import PuzzleState
from pyzzle.core.word import Position, cell_at
from pyzzle.errors import PyzzleError
from pyzzle.kinds import kind_of
from pyzzle.kinds.assessment import status_of
from pyzzle.solver.aids.prizes import mark_cells
from pyzzle.text.messages import Message, quoted

_KEYWORD_TRIES = 5
_SEED = 0  # An edit draws nothing from the puzzle's random stream, so it leaves later searches as they would be.


def with_aids_kept(before: PuzzleRecord, edited: PuzzleState) -> PuzzleState:
    """The edited state, with those aids of `before` that still hold on its grid."""
    if edited.record.board is before.board or not before.has_aids:
        return edited
    board, kind = edited.record.board, kind_of(before)
    givens = kind.given_cells(board, before.given_letters)
    is_placed = before.leftover and any(p.word.cells == before.leftover.cells for p in board.placements)
    record = replace(
        edited.record,
        givens=givens,
        own_givens=kind.given_cells(board, {at: before.board.letters[at] for at in before.own_givens}),
        leftover=None if is_placed else before.leftover,
    )
    return replace(edited, record=replace(record, keyword=_keyword_on(record, before)))


def proven_again(before: PuzzleRecord, edited: PuzzleState) -> PuzzleState:
    """As `with_aids_kept`, and with any more givens that one solution now calls for."""
    state = with_aids_kept(before, edited)
    record = state.record
    if bool(record.keyword) == bool(before.keyword) and status_of(record) == "unique":
        return state
    for keyword in _markings(record, before):
        marked = frozenset(keyword.positions if keyword else ())
        for manner in (_manner_of(before), Requirements()):
            kept, avoid = replace(record, givens=record.givens - marked), marked | manner.withheld(record.board)
            if (givens := kind_of(record).givens_needed(kept, avoid, whole_words=manner.whole_words)) is not None:
                return state.finished(replace(record, givens=givens, keyword=keyword))
    raise PyzzleError(
        Message(
            "replacement_unproven",
            "With that word the puzzle could not be proven to have one solution. Choose another.",
        )
    )


def give(state: PuzzleState, cells: Collection[Position]) -> PuzzleState:
    """Print the letters in `cells`. A mark of the keyword makes way."""
    before, cells = state.record, _shown_with(state.record, cells)
    record = replace(before, givens=before.givens.union(cells), own_givens=before.own_givens.union(cells))
    keyword = _keyword_on(record, before)
    if before.keyword and not keyword:
        needed = next(at for at in before.keyword.positions if at in cells)
        text = (
            "Cannot give that: the keyword {word} is marked at {cell}, and its letters are nowhere else. "
            'Remove the keyword first, with make_unique(keyword="").'
        )
        raise PyzzleError(
            Message("give_takes_keyword", text, word=quoted(before.keyword.spelling), cell=cell_at(needed))
        )
    return state.finished(replace(record, keyword=keyword))


def ungive(state: PuzzleState, cells: Collection[Position]) -> PuzzleState:
    """Stop printing the letters in `cells`."""
    record, cells = state.record, _shown_with(state.record, cells)
    return state.finished(
        replace(record, givens=record.givens.difference(cells), own_givens=record.own_givens.difference(cells))
    )


def _shown_with(record: PuzzleRecord, cells: Collection[Position]) -> frozenset[Position]:
    return kind_of(record).given_cells(record.board, {at: record.board.letters[at] for at in cells})


def starter_words(record: PuzzleRecord) -> dict[str, set[Position]]:
    """The cells of each word whose letters are all given, by its spelling."""
    return {p.word.spelling: {*p.positions} for p in record.board.placements if record.givens.issuperset(p.positions)}


def own_cells(record: PuzzleRecord, spelling: str) -> set[Position]:
    """The cells of a starter word that belong to no other starter word."""
    starters = starter_words(record)
    return starters.pop(spelling, set()).difference(*starters.values())


def _keyword_on(record: PuzzleRecord, before: PuzzleRecord) -> Keyword | None:
    """The keyword of `before` on the grid of `record`, with as few of its marks moved as can be."""
    if before.keyword is None:
        return None
    marked = kind_of(record).keyword_marks(
        record.board, before.keyword_letters, record.givens, before.keyword.positions
    )
    return Keyword(before.keyword.spelling, marked) if marked else None


def _markings(record: PuzzleRecord, before: PuzzleRecord) -> Iterator[Keyword | None]:
    """The keyword as it is marked, then marked anew, even on givens that pyzzle chose, and last no keyword."""
    if record.keyword:
        yield record.keyword
    if before.keyword:
        rng = Random(_SEED)
        for taken in (record.givens, record.own_givens):
            for _ in range(_KEYWORD_TRIES):
                if marked := mark_cells(record.board, before.keyword_letters, taken, rng):
                    yield Keyword(before.keyword.spelling, marked)
    yield None


def _manner_of(record: PuzzleRecord) -> Requirements:
    """Whether the givens are whole words, or first letters, so that new ones can be like them."""
    if "whole_words" in kind_of(record).meaningless:
        return Requirements()
    placements = record.board.placements
    starters = {at for p in placements if record.givens.issuperset(p.positions) for at in p.positions}
    if starters and starters == record.givens:
        return Requirements(whole_words=True)
    return Requirements(first_letters=record.givens - record.own_givens <= {(p.i, p.j) for p in placements})
