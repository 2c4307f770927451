"""Find, count or list the fillings of a grid.

Every function raises `OutOfBudgetError` rather than give an answer that it has not proven.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from pyzzle.solver.exact.domains import Domains
from pyzzle.solver.exact.problem import Filling, FillingProblem
from pyzzle.solver.exact.steps import StepBudget
from pyzzle.solver.exact.swaps import swapped

_CROSSINGS_SCANNED_PER_STEP = 8
# In successive short searches, these shares of the crossings keep their known letters.
_HELD_SHARES = (0.5, 0.3, 0.2, 0.15) * 6
_DEAD_ENDS_PER_TURN = 20
# One descent of the full search takes time in the square of the slots, so large grids try these first.
_LARGE_GRID_SLOTS = 300
_LARGE_GRID_HELD_SHARES = (0.85, 0.8, 0.75, 0.7, 0.65, 0.6)


def fillings(problem: FillingProblem, budget: StepBudget) -> Iterator[Filling]:
    """Each filling once, as the word in each slot."""
    yield from (problem.spelt(end) for end in _search(Domains(problem, budget)) if end is not None)


def other_filling(problem: FillingProblem, known: Filling, budget: StepBudget) -> Filling | None:
    """A second filling, or None if `known`, which must be a filling, is the only one."""
    numbers = problem.numbered(known)
    other = swapped(problem, numbers)
    if other is None:
        ends = _search_around(problem, numbers, budget)
        other = next((end for end in ends if end is not None and end != numbers), None)
    return None if other is None else problem.spelt(other)


def fillings_quickly(problem: FillingProblem, budget: StepBudget, known: Filling | None = None) -> Iterator[Filling]:
    """Each filling once, starting with `known` if given. The second comes from the quicker search near the first."""
    rest = fillings(problem, budget)
    first = next(rest, None) if known is None else known
    if first is None:
        return
    yield first
    second = other_filling(problem, first, budget)
    if second is not None:
        yield second
        yield from (filling for filling in rest if filling not in (first, second))


def _search_around(problem: FillingProblem, known: list[int], budget: StepBudget) -> Iterator[list[int] | None]:
    """The full search, taking turns with short ones in which many crossings keep their known letters.

    Only the full search can prove anything, but it may sink into one corner and miss a change in another.
    """
    rng = Random(0)

    def short_search(share: float) -> Iterator[list[int] | None]:
        held = [crossing for crossing in problem.crossings if rng.random() < share]
        return islice(_search(Domains(problem.holding(held, known), budget, known), known), _DEAD_ENDS_PER_TURN)

    domains = Domains(problem, budget, known)
    domains.start()
    if sum(words.bit_count() > 1 for words in domains.candidates) > _LARGE_GRID_SLOTS:
        for share in _LARGE_GRID_HELD_SHARES:
            yield from short_search(share)
    full = _search(domains, known)
    for share in _HELD_SHARES:
        turn = 0
        for end in islice(full, _DEAD_ENDS_PER_TURN):
            turn += 1
            yield end
        if turn < _DEAD_ENDS_PER_TURN:
            return
        yield from short_search(share)
    yield from full


def _search(domains: Domains, known: Sequence[int] = ()) -> Iterator[list[int] | None]:
    """Each end of a depth-first search: a numbered filling, or None for a dead end.

    It assumes that a slot takes one of some words, and later that it takes none of them.
    """
    assumptions: list[tuple[int, int, int]] = []
    possible = domains.start()
    while possible or assumptions:
        if not possible:
            yield None
            mark, slot, words = assumptions.pop()
            domains.undo(mark)
            possible = domains.narrow(slot, ~words)
        elif assumption := _next_assumption(domains, known):
            assumptions.append((domains.mark(), *assumption))
            possible = domains.narrow(*assumption)
        else:
            domains.budget.spend(len(domains.candidates))
            yield [words.bit_length() - 1 for words in domains.candidates]
            possible = False


def _next_assumption(domains: Domains, known: Sequence[int]) -> tuple[int, int] | None:
    """A letter for the crossing with the fewest letters for each failure there; after those, a word.

    Assuming letters refutes many words at once, and leaves a matching problem with no dead ends.
    """
    domains.budget.spend(len(domains.letters) // _CROSSINGS_SCANNED_PER_STEP)
    best, best_score = None, float("inf")
    for crossing, letters in enumerate(domains.letters):
        if len(letters) > 1 and (score := len(letters) / domains.failures[crossing]) < best_score:
            best, best_score = crossing, score
    slot = domains.open_slot() if best is None else domains.problem.crossings[best].first
    if slot is None:
        return None
    # A second filling usually differs little from the known one, so look near that first.
    words = domains.candidates[slot]
    word = 1 << (known[slot] if known and words >> known[slot] & 1 else words.bit_length() - 1)
    if best is None:
        return slot, word
    return slot, next(having for having, _ in domains.letters[best] if having & word)
