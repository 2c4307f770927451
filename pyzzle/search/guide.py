"""The single number that steers a search. Which puzzle is best is decided by the objectives alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.objectives import Objective
from pyzzle.search.index import Lexicon
from pyzzle.search.kernels.state import CROSSINGS, FILL, WEIGHT, WORDS

_COUNTERS = {"weight": WEIGHT, "nwords": WORDS, "cross_count": CROSSINGS, "fill_count": FILL}
_TIE_BREAKER_SHARE = 0.1
_CROSSING_BONUS = 0.25  # Crossings save cells and hold the grid together.


@dataclass(frozen=True)
class Guide:
    """What each word and each crossing is worth, in units of one typical word.

    `priorities` are the additive objectives as (tally counter, sign). They are the whole comparison
    if `complete`, and at least its beginning if `leading`.
    """

    values: NDArray[np.float64]
    crossing_value: float
    priorities: tuple[tuple[int, int], ...]
    complete: bool
    leading: bool
    shrinks: bool


def guide_for(objectives: Sequence[Objective], lexicon: Lexicon, capacity: int) -> Guide:
    """The guide for a grid that holds roughly `capacity` words."""
    counters = [_COUNTERS.get(objective.measure or "") for objective in objectives]
    telling = [
        (counter, objective.sign)
        for counter, objective in zip(counters, objectives, strict=True)
        if counter != WEIGHT or lexicon.weight.any()
    ]
    additive = [(counter, sign) for counter, sign in telling if counter is not None]
    lead = next((rank for rank, (counter, _) in enumerate(telling) if counter is None), len(telling))
    steering = additive or [(WORDS, 1)]
    values, crossing_value = np.zeros(len(lexicon.words)), 0.0
    for rank, (counter, sign) in enumerate(steering):
        per_word, per_crossing = _worth(counter, sign, lexicon, capacity)
        values += _TIE_BREAKER_SHARE**rank * per_word
        crossing_value += _TIE_BREAKER_SHARE**rank * per_crossing
    shrinks = bool(values.max() + crossing_value <= 0)
    return Guide(
        values=values,
        crossing_value=crossing_value if shrinks else crossing_value + _CROSSING_BONUS,
        priorities=tuple(telling[:lead] if lead else steering),  # type: ignore[arg-type]
        complete=lead == len(telling),
        leading=lead > 0 or not telling,
        shrinks=shrinks,
    )


def _worth(counter: int, sign: int, lexicon: Lexicon, capacity: int) -> tuple[NDArray[np.float64], float]:
    count = len(lexicon.words)
    if counter == WORDS:
        return np.full(count, float(sign)), 0.0
    if counter == CROSSINGS:
        return np.zeros(count), float(sign)
    if counter == FILL:
        typical = float(np.median(lexicon.length)) - 1
        return sign * lexicon.length / typical, -sign / typical
    weights = sign * lexicon.weight / np.abs(lexicon.weight).max()
    wanted = np.sort(weights[weights > 0])[-4 * capacity :]
    typical = float(np.median(wanted if len(wanted) else -weights[weights < 0]))
    return weights / max(typical, 1e-12), 0.0
