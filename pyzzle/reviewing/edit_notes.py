"""Warnings of what a change to a puzzle has cost: its symmetry, its aids, its one solution or its stars."""

from collections.abc import Collection

from pyzzle.core.board import Board
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import unmatched
from pyzzle.core.word import Position, cell_at
from pyzzle.errors import warn
from pyzzle.kinds import kind_of
from pyzzle.kinds.assessment import status_of
from pyzzle.render.text.giveaways import warn_of_giveaways
from pyzzle.render.text.wording import title_of
from pyzzle.text.messages import Message, all_of, quoted, sentences, some_of, term

_MOST_WORDS_TO_GRADE = 300  # An edit should answer at once.


def report_edit(before: PuzzleRecord, after: PuzzleRecord) -> None:
    """Warn of all that adding or dropping words has cost."""
    if set(unmatched(after.board)).difference(unmatched(before.board)):
        report_asymmetry(after.board)
    report_aids(before, after)
    if not before.gives_prize_away:
        _report_listed_keyword(after)
    # Only aids show that a puzzle was finished. A grid that is still being built is spared the proof.
    if before.has_aids:
        report_lost_proof(before, after)


def report_asymmetry(board: Board) -> None:
    """Name the words that break the board's symmetry, if any do."""
    if lacking := unmatched(board):
        names = some_of([quoted(placement.word.spelling) for placement in lacking], 8)
        text = "The grid lacks its {symmetry} symmetry: no word stands in an image of the place of {words}."
        warn(Message("symmetry_lost", text, symmetry=term(board.symmetry), words=names))


def report_aids(before: PuzzleRecord, after: PuzzleRecord, advice: str = "") -> None:
    """Name the aids that were lost, the givens that were added, and what the puzzle's kind now lacks."""
    if (obstacle := kind_of(after).obstacle(after)) and obstacle != kind_of(before).obstacle(before):
        warn(obstacle)
    lost: list[str] = (
        [Message("the_keyword", "the keyword {word}", word=quoted(before.keyword.spelling))]
        if before.keyword and not after.keyword
        else []
    )
    if before.leftover and not after.leftover:
        lost.append(Message("the_leftover", "the leftover {word}", word=quoted(before.leftover.spelling)))
    if gone := before.givens - kind_of(after).given_cells(before.board, after.given_letters):
        lost.append(_givens_at(gone))
    if lost:
        text = "The grid has changed, and the puzzle has lost {aids}."
        warn(sentences(Message("aids_lost", text, aids=all_of(lost)), advice))
    if added := after.givens - kind_of(after).given_cells(after.board, before.given_letters):
        warn(Message("givens_added", "Added {givens}, so that there is one solution.", givens=_givens_at(added)))


def report_prize(record: PuzzleRecord) -> None:
    """Warn if the printed list shows the keyword, or the title shows it or the leftover."""
    warn_of_giveaways(record, {"title": title_of(record)})
    _report_listed_keyword(record)


def _report_listed_keyword(record: PuzzleRecord) -> None:
    kind = kind_of(record)
    if record.keyword and record.gives_prize_away and kind.marks_keyword and not kind.needs_clues:
        text = (
            "The keyword {word} is on the printed list, which gives the prize away. "
            "Take it off, or choose another keyword."
        )
        warn(Message("keyword_on_list", text, word=quoted(record.keyword.spelling)))


def report_lost_proof(before: PuzzleRecord, after: PuzzleRecord) -> None:
    """Warn if the puzzle had one solution, and may now have more."""
    if status_of(after) != "unique" and status_of(before) == "unique":
        warn(
            Message(
                "proof_lost",
                "The puzzle is no longer proven to have one solution. Call make_unique() when the edits are done.",
            )
        )


def report_stars(before: PuzzleRecord, after: PuzzleRecord) -> None:
    """Warn if a puzzle with one solution has become easier or harder."""
    kind = kind_of(after)
    if kind.is_graded and after.board.nwords <= _MOST_WORDS_TO_GRADE and status_of(before) == "unique":
        had, has = kind.stars(before), kind.stars(after)
        if had != has:
            warn(Message("stars_changed", "The puzzle's stars have gone from {had} to {has}.", had=had, has=has))


def _givens_at(cells: Collection[Position]) -> str:
    text = "the {count:given|givens} at {cells}"
    return Message("givens_at", text, cells=some_of([*map(cell_at, sorted(cells))]), count=len(cells))
