"""Steering a fill toward its stars: words are exchanged, and each exchange is judged by a person's solve."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.levels import Aim
from pyzzle.core.word import Position
from pyzzle.search.budget import Budget
from pyzzle.search.engine.kernels.fill_meter import measure_fill
from pyzzle.search.engine.kernels.star_meter import GROUP_SIZE
from pyzzle.search.engine.kernels.state import NONE
from pyzzle.search.engine.steering import meter_for
from pyzzle.search.fill.assignment import Assignment

Answer = NDArray[Any]
"""The number of the word in each slot."""

Measure = Callable[[], tuple[float, float]]
"""Gives the shortfall and the hardness of a fill as it stands."""

_WORTH_LOST = 0.07  # Unchecked, a harder puzzle drifts toward obscure words.
_HOT, _COLD = 4.0, 0.5  # These are divided by the number of words, since each then matters less.
_REPORTED_EXCHANGES = 2000


def can_meter(assignment: Assignment) -> bool:
    """Whether the compiled measure holds so many words of each length."""
    return max(Counter(span.length for span in assignment.spans).values()) <= GROUP_SIZE


def compiled_measure(assignment: Assignment, aim: Aim, givens: Collection[Position]) -> Measure:
    """The measure of a pattern that the meter can hold."""
    slots, words, spans = assignment.slots, assignment.index.tables, assignment.spans
    lengths = slots.length
    meter = meter_for(aim, int(lengths.sum()), lengths, 0)
    gauge, posed = meter.gauge[0], meter.slots[: len(spans)]
    # The pattern has settled the lengths, so their variety is not judged.
    gauge.slots, gauge.least_lengths, gauge.most_share, gauge.most_short = len(spans), 0, 1, 1
    meter.sizes[:] = np.bincount(lengths)
    for length in np.unique(lengths):
        posed["word"][lengths == length] = np.arange(int(meter.sizes[length]))
    slot, position = np.nonzero(slots.crosser != NONE)
    links, other = meter.links[: len(slot)], slots.crosser[slot, position]
    links["other"], links["ours"] = other, meter.first_letter[lengths[slot]] + GROUP_SIZE * position
    links["theirs"] = meter.first_letter[lengths[other]] + GROUP_SIZE * slots.crossed_at[slot, position]
    posed["first_link"], posed["last_link"] = np.searchsorted(slot, np.arange(len(spans)) + np.array([[0], [1]]))
    posed["length"], posed["order"] = lengths, 2 * slots.cell[:, 0] + [span.ori for span in spans]
    given = [(rank, k) for rank, span in enumerate(spans) for k, at in enumerate(span.positions) if at in givens]
    shown = np.array(given, np.int64).reshape(-1, 2)
    offsets = words.first_letter[lengths] - words.first_word[lengths] * lengths

    def measure() -> tuple[float, float]:
        measure_fill(meter, words.kinds, offsets + assignment.answer * lengths, shown)
        return gauge["shortfall"], gauge["hardness"]

    return measure


def steer(
    assignment: Assignment,
    measure: Measure,
    aim: Aim,
    rng: np.random.Generator,
    budget: Budget,
    is_allowed: Callable[[], bool],
    report: Callable[[Answer], None],
) -> None:
    """Anneal the words until they meet the `aim`, or with `aim.hardest` until the budget of exchanges is spent."""
    worth, slots = assignment.worth, len(assignment.spans)
    lack, hard = measure()
    best, most = assignment.answer.copy(), (-lack, hard)
    while (lack or aim.hardest) and (spent := budget.spent()) < 1:
        before, budget.used = assignment.answer.copy(), budget.used + 1
        least_worth = int(worth * (1 - _WORTH_LOST * min(0.2 + 3 * spent, 1)))  # An easy aim needs no lighter words.
        if assignment.exchange(int(rng.random() * slots), least_worth):
            new_lack, new_hard = measure()
            gain = lack - new_lack + aim.hardest * (new_hard - hard)
            if gain >= -_HOT * (_COLD / _HOT) ** spent / slots * rng.exponential() and is_allowed():
                lack, hard = new_lack, new_hard
                if (-lack, hard) > most:
                    best, most = assignment.answer.copy(), (-lack, hard)
            else:
                assignment.answer = before
        if budget.used % _REPORTED_EXCHANGES == 0:
            report(best)
    assignment.answer = best
