"""Finding slots in a fixed pattern for the words that it must hold."""

from collections.abc import Mapping, Sequence

import numpy as np

from pyzzle.core.symmetry import Span
from pyzzle.core.word import Position, Word
from pyzzle.search.budget import Budget
from pyzzle.search.fill.assignment import Assignment
from pyzzle.search.fill.tables import FillIndex

_FAILURES_PER_SEAT = 300
_SLOT_WORK = 2000  # What it costs to set up a fill, for each slot.


def seats_for(word: Word, spans: Sequence[Span], letters: Mapping[Position, str]) -> list[Span]:
    """The slots of the word's length whose known `letters` are its own."""
    return [
        span
        for span in spans
        if span.length == len(word.cells)
        and all(letters.get(at, cell) == cell for at, cell in zip(span.positions, word.cells, strict=True))
    ]


def fill_with(
    words: Sequence[Word],
    index: FillIndex,
    spans: Sequence[Span],
    givens: Mapping[Position, str],
    rng: np.random.Generator,
    budget: Budget,
) -> Assignment | None:
    """A fill that holds all of `words`, or None if the budget runs out.

    The words take seats one by one, the longest first, and each must leave the rest fillable. A word that finds no
    seat starts all over again, with more patience for each fill.
    """
    patience = _FAILURES_PER_SEAT
    while not budget.is_spent:
        letters, kept = dict(givens), dict[Span, int]()
        for word in sorted(words, key=lambda word: -len(word.cells)):
            seats = seats_for(word, spans, letters)
            budget.used += _SLOT_WORK
            for number in rng.permutation(len(seats)).tolist():
                seated = letters | dict(zip(seats[number].positions, word.cells, strict=True))
                assignment = Assignment(index, spans, seated, rng, kept)
                budget.used += _SLOT_WORK * len(spans)
                if assignment.complete(budget, patience):
                    letters, kept = seated, assignment.numbers
                    break
            else:
                break
        else:
            return assignment
        patience += _FAILURES_PER_SEAT
    return None
