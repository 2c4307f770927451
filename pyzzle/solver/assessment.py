"""What can be said of any puzzle: whether it has one solution and, if so, how hard it is."""

import contextlib
from typing import NamedTuple

from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import Message, PyzzleError
from pyzzle.solver.exact.checking import check
from pyzzle.solver.human.grading import Grade, grade

_MOST_GRADED_WORDS = 1000  # Grading more could take the better part of a second.


class Assessment(NamedTuple):
    """The `status` is "unique", "ambiguous" or "undecided". Only a unique puzzle can have a `grade`."""

    status: str
    grade: Grade | None = None


def status_of(record: PuzzleRecord) -> str:
    """Whether the puzzle is "unique", "ambiguous" or "undecided"."""
    return check(record.board, record.givens, spare=record.spare).status


def assess(record: PuzzleRecord) -> Assessment:
    """The puzzle's status, and its grade if it is unique and not too large."""
    status = status_of(record)
    if status == "unique" and 0 < record.board.nwords <= _MOST_GRADED_WORDS:
        with contextlib.suppress(PyzzleError):  # The grader has a budget of its own.
            return Assessment(status, grade(record.board, record.givens, record.spare))
    return Assessment(status)


def doubt_about(status: str) -> str:
    """What a note says of a puzzle whose status is not "unique"."""
    if status == "ambiguous":
        return Message("is_ambiguous", "has more than one solution")
    return Message("is_undecided", "is not proven to have one solution")
