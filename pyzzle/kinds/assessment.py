"""What can be said of any puzzle: whether it has one solution and, if so, how hard it is."""

import contextlib
from typing import NamedTuple

from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError
from pyzzle.kinds import kind_of
from pyzzle.solver.human.grading import Grade
from pyzzle.text.messages import Message

_MOST_GRADED_WORDS = 1000  # Grading more could take the better part of a second.


class Assessment(NamedTuple):
    """The `status` is "unique", "ambiguous" or "undecided". Only a unique puzzle can have a `grade`."""

    status: str
    grade: Grade | None = None


def status_of(record: PuzzleRecord) -> str:
    """Whether the puzzle is "unique", "ambiguous" or "undecided"."""
    return kind_of(record).check(record).status


def assess(record: PuzzleRecord) -> Assessment:
    """The puzzle's status, and its grade if it is unique and not too large."""
    status = status_of(record)
    if status == "unique" and 0 < record.board.nwords <= _MOST_GRADED_WORDS:
        with contextlib.suppress(PyzzleError):  # The kind may have no grades, or the grader run out of budget.
            return Assessment(status, kind_of(record).grade(record))
    return Assessment(status)


def doubt_about(status: str) -> str:
    """What a note says of a puzzle whose status is not "unique"."""
    if status == "ambiguous":
        return Message("is_ambiguous", "has more than one solution")
    return Message("is_undecided", "is not proven to have one solution")
