"""The line under a puzzle's grid. Its work is bounded, since it is made whenever a puzzle ends a cell."""

from itertools import islice

from pyzzle.core.levels import level_of, star_rating
from pyzzle.core.record import PuzzleRecord
from pyzzle.kinds import kind_of
from pyzzle.solver.exact.steps import OutOfBudgetError, StepBudget

_MOST_WORDS_TO_CHECK, _MOST_WORDS_TO_GRADE, _STEPS = 1000, 300, 300_000


def caption_of(record: PuzzleRecord) -> str:
    """The size, the words, whether there is one solution, and the stars. It names no word."""
    board = record.board
    words = "1 word" if board.nwords == 1 else f"{board.nwords:,} words"
    return ", ".join([f"{board.width}×{board.height}", words, *(_verdicts(record) if board.nwords else ())])


def _verdicts(record: PuzzleRecord) -> list[str]:
    kind = kind_of(record)
    if kind.obstacle(record):
        return [f"not yet a {record.kind}"]
    solutions = _count_solutions(record)
    if solutions != 1:
        return ["more than one solution" if solutions else "uniqueness not checked"]
    if not kind.is_graded:
        return ["one solution"]
    if record.board.nwords > _MOST_WORDS_TO_GRADE:
        return ["one solution", "stars not checked"]
    stars = kind.stars(record)
    return ["one solution", f"{level_of(stars)} {star_rating(stars)}"]


def _count_solutions(record: PuzzleRecord) -> int | None:
    """1, or 2 for several. None if it would take too long to tell."""
    if record.board.nwords > _MOST_WORDS_TO_CHECK:
        return None
    try:
        return len(list(islice(kind_of(record).fillings(record, StepBudget(_STEPS)), 2)))
    except OutOfBudgetError:
        return None
