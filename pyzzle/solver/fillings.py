"""Find, count or list the fillings of a grid.

Every function raises `OutOfBudgetError` rather than give an answer that it has not proven.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from pyzzle.solver.budget import Budget
from pyzzle.solver.problem import Filling, Problem
from pyzzle.solver.state import State
from pyzzle.solver.swaps import swapped

_CROSSINGS_SCANNED_PER_STEP = 8


def fillings(problem: Problem, budget: Budget) -> Iterator[Filling]:
    """Each filling once, as the word in each slot."""
    return map(problem.spelt, _search(State(problem, budget)))


def find_filling(problem: Problem, budget: Budget) -> Filling | None:
    """A filling, or None if there is none."""
    return next(fillings(problem, budget), None)


def count_fillings(problem: Problem, budget: Budget, limit: int | None = None) -> int:
    """The number of fillings, counting no further than `limit`."""
    return sum(1 for _ in islice(_search(State(problem, budget)), limit))


def other_filling(problem: Problem, known: Filling, budget: Budget) -> Filling | None:
    """A second filling, or None if `known`, which must be a filling, is the only one."""
    numbers = problem.numbered(known)
    other = swapped(problem, numbers)
    if other is None:
        found = _search(State(problem, budget, numbers), numbers)
        other = next((filling for filling in found if filling != numbers), None)
    return None if other is None else problem.spelt(other)


def _search(state: State, known: Sequence[int] = ()) -> Iterator[list[int]]:
    """Depth first: assume that a slot takes one of some words, and later that it takes none of them."""
    assumptions: list[tuple[int, int, int]] = []
    possible = state.start()
    while possible or assumptions:
        if not possible:
            mark, slot, words = assumptions.pop()
            state.undo(mark)
            possible = state.narrow(slot, ~words)
        elif assumption := _next_assumption(state, known):
            assumptions.append((state.mark(), *assumption))
            possible = state.narrow(*assumption)
        else:
            state.budget.spend(len(state.candidates))
            yield [words.bit_length() - 1 for words in state.candidates]
            possible = False


def _next_assumption(state: State, known: Sequence[int]) -> tuple[int, int] | None:
    """A letter for the crossing with the fewest letters for each failure there; after those, a word.

    Assuming letters refutes many words at once, and leaves a matching problem with no dead ends.
    """
    state.budget.spend(len(state.letters) // _CROSSINGS_SCANNED_PER_STEP)
    best, best_score = None, float("inf")
    for crossing, letters in enumerate(state.letters):
        if len(letters) > 1 and (score := len(letters) / state.failures[crossing]) < best_score:
            best, best_score = crossing, score
    slot = state.open_slot() if best is None else state.problem.crossings[best].first
    if slot is None:
        return None
    # A second filling usually differs little from the known one, so look near that first.
    words = state.candidates[slot]
    word = 1 << (known[slot] if known and words >> known[slot] & 1 else words.bit_length() - 1)
    if best is None:
        return slot, word
    return slot, next(having for having, _ in state.letters[best] if having & word)
