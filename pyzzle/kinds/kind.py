"""What every kind of puzzle must say, and the aids that any kind can have: a keyword and extra givens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.requirements import RequirementError, Requirements
from pyzzle.core.word import Position, Word
from pyzzle.errors import Message, quoted, some_of
from pyzzle.solver.aids.keyword import lacking_letters


class Kind(ABC):
    """A way to make a puzzle of a filled grid."""

    needs_clues = False
    meaningless: tuple[str, ...] = ()  # The requirements that this kind cannot have.

    @abstractmethod
    def ambiguity(self, board: Board, requirements: Requirements) -> float:
        """How far the bare grid is from having one solution: 0 if it needs no givens. Methods try to lower it."""

    @abstractmethod
    def finish(
        self, record: PuzzleRecord, requirements: Requirements, listed: Iterable[Word], seed: int
    ) -> PuzzleRecord:
        """The puzzle with one solution and its aids, or a `RequirementError`. A leftover is one of `listed`."""


def require_keyword_letters(record: PuzzleRecord, keyword: Word | None) -> None:
    """Refuse a grid that cannot spell the keyword outside the cells that the setter has given."""
    if keyword and (lacking := lacking_letters(record.board, keyword.cells, record.own_givens)):
        outside = Message("outside_own_givens", ", outside the cells that you gave") if record.own_givens else ""
        text = "The grid has too few of {letters} for the keyword {word}{outside}."
        letters, word = some_of(sorted(set(lacking))), quoted(keyword.spelling)
        reason = Message("keyword_letters_lacking", text, letters=letters, word=word, outside=outside)
        raise RequirementError(reason, "keyword", len(lacking))


def topped_up(
    board: Board,
    givens: frozenset[Position],
    avoid: Collection[Position],
    requirements: Requirements,
    rng: Random,
    is_harmless: Callable[[frozenset[Position]], bool] | None = None,
) -> frozenset[Position]:
    """At least `min_givens` letters, or whole words. They are ones that keep the givens harmless, while any do."""
    if not requirements.min_givens:
        return givens
    units = (
        [set(p.positions) for p in board.placements]
        if requirements.whole_words
        else [{at} for at in sorted(board.letters)]
    )
    allowed = [unit for unit in units if unit.isdisjoint(avoid)]
    if (lacking := requirements.min_givens - len(allowed)) > 0:
        text = "`min_givens` is {asked}, but this grid has only {count} to give."
        reason = Message("too_many_givens", text, asked=requirements.min_givens, count=len(allowed))
        raise RequirementError(reason, "min_givens", lacking)
    rng.shuffle(allowed)
    shown = sum(unit <= givens for unit in allowed)
    more = [unit for unit in allowed if not unit <= givens]
    for _ in range(requirements.min_givens - shown):
        if (unit := next((unit for unit in more if not is_harmless or is_harmless(givens | unit)), None)) is None:
            unit, is_harmless = more[0], None
        more.remove(unit)
        givens |= unit
    return givens
