"""Choosing the words of a fill for their letters, as a puzzle needs whose solver must work out an alphabet."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache

import numpy as np

from pyzzle.search.budget import Budget
from pyzzle.search.fill.assignment import Assignment

_TRIES_PER_LETTER = 40
_ROUNDS_PER_WORD = 3  # With fewer, the words that are easiest to cross would come too often.
_EXCHANGES_PER_SLOT = 25
_WORTH_LOST = 0.1


def seat_alphabet(assignment: Assignment, rng: np.random.Generator, budget: Budget) -> None:
    """Seat a familiar word for each letter that the fill lacks. The rarest go first, while most words can give way.

    Each word is drawn at random, a heavy one more gladly, so that puzzles do not all have the same few.
    """
    index, lengths = assignment.index, assignment.slots.length
    if not assignment.lacking_letters:
        return
    fits = np.isin(index.lengths, lengths) & (index.tables.values >= 0) & ~index.is_obscure
    tries = Counter[int]()
    while not budget.is_spent and (lacking := [k for k in assignment.lacking_letters if tries[k] < _TRIES_PER_LETTER]):
        letter = lacking[-1]
        tries[letter] += 1
        if len(words := np.flatnonzero(fits & (index.letter_sets >> letter & 1 == 1))):
            odds = np.sqrt(index.tables.odds[words])
            word = int(rng.choice(words, p=odds / odds.sum()))
            slots = _ROUNDS_PER_WORD * rng.permutation(np.flatnonzero(lengths == index.lengths[word])).tolist()
            any(assignment.seat_for_letters(word, slot, budget) for slot in slots)


def tie_down_letters(
    assignment: Assignment, rng: np.random.Generator, budget: Budget, is_allowed: Callable[[], bool]
) -> None:
    """Exchange words until no letter is *loose*: could give way to one that the fill lacks, and leave only words."""
    substitutes, spans = cache(assignment.index.substitutes), assignment.spans

    def loose_letters() -> list[list[int]]:
        """The slots of each."""
        holders, others = defaultdict[str, list[int]](list), dict[str, frozenset[str]]()
        for slot, (span, number) in enumerate(zip(spans, assignment.answer.tolist(), strict=True)):
            for letter, possible in substitutes(number, span.length).items():
                holders[letter].append(slot)
                others[letter] = others.get(letter, possible) & possible
        return [slots for letter, slots in holders.items() if not others[letter] <= holders.keys()]

    loose, least_worth = loose_letters(), int((1 - _WORTH_LOST) * assignment.worth)
    for _ in range(_EXCHANGES_PER_SLOT * len(spans)):
        if not loose or budget.is_spent:
            return
        before, slots = assignment.answer.copy(), loose[rng.integers(len(loose))]
        if assignment.exchange(slots[rng.integers(len(slots))], least_worth):
            if len(still := loose_letters()) <= len(loose) and is_allowed():
                loose = still
            else:
                assignment.answer = before
