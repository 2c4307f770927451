"""The words that each slot can still take, narrowed by deduction and restored on backtracking."""

from collections.abc import Sequence
from typing import Any

from pyzzle.solver.exact.matching import Matching
from pyzzle.solver.exact.problem import FillingProblem, members
from pyzzle.solver.exact.steps import StepBudget

# A letter of a crossing is kept as two sets: the words of the first slot that have it there, and those of the second.
Letter = tuple[int, int]

# A crossing's letters take about as long to look over as this many slots do.
_STEPS_PER_SLOT_COMPARED = 4
# Wider sets take longer and fill more memory, so the budget bounds both.
_WORDS_PER_EXTRA_STEP = 1024


class Domains:
    """Each slot's candidates and each crossing's letters.

    `start` and `narrow` deduce all that follows from two rules: crossing words agree, and no word is
    used twice. They return False on a contradiction, which must then be undone.
    """

    def __init__(self, problem: FillingProblem, budget: StepBudget, known: Sequence[int] = ()) -> None:
        self.problem = problem
        self.budget = budget
        self.candidates = list(problem.candidates)
        self.letters = _letters(problem)
        self.failures = [1] * len(problem.crossings)
        self._step = 1 + max((len(g.words) for g in problem.groups), default=0) // _WORDS_PER_EXTRA_STEP
        self._possible: bool | None = None
        self._trail: list[tuple[list[Any], int, Any]] = []

        self._links: list[list[tuple[int, int, int]]] = [[] for _ in problem.slots]
        for number, crossing in enumerate(problem.crossings):
            self._links[crossing.first].append((number, crossing.second, 0))
            self._links[crossing.second].append((number, crossing.first, 1))

        self._group_of = [0] * len(problem.slots)
        self._matchings = [Matching(len(group.words)) for group in problem.groups]
        # Each length keeps its slots with no word yet and its words with no slot yet, so that the rest are skipped.
        self._unsettled = [(group.slots, group.everything) for group in problem.groups]
        for number, group in enumerate(problem.groups):
            for slot in group.slots:
                self._group_of[slot] = number
                if known:
                    self._matchings[number].assign(slot, known[slot])

    def start(self) -> bool:
        """Make the first deductions, unless they have been made."""
        if self._possible is None:
            every_slot = dict.fromkeys(range(len(self.candidates)))
            self._possible = all(self.candidates) and self._deduce(every_slot)
        return self._possible

    def narrow(self, slot: int, words: int) -> bool:
        """Keep only those of the slot's candidates that are among `words`."""
        self._trail.append((self.candidates, slot, self.candidates[slot]))
        self.candidates[slot] &= words
        return bool(self.candidates[slot]) and self._deduce({slot: None})

    def mark(self) -> int:
        """A point that `undo` can return to."""
        return len(self._trail)

    def undo(self, mark: int) -> None:
        """Forget everything assumed or deduced since `mark`."""
        for values, index, old in reversed(self._trail[mark:]):
            values[index] = old
        del self._trail[mark:]

    def open_slot(self) -> int | None:
        """A slot with several candidates, if there is one."""
        return next((slots[0] for slots, _ in self._unsettled if slots), None)

    def _deduce(self, changed: dict[int, None]) -> bool:
        groups: set[int] = set()
        while self._make_crossings_agree(changed, groups):
            if not groups:
                return True
            if not self._keep_words_distinct(groups.pop(), changed):
                break
        return False

    def _make_crossings_agree(self, changed: dict[int, None], groups: set[int]) -> bool:
        candidates, letters, trail = self.candidates, self.letters, self._trail
        while changed:
            self.budget.spend(len(changed) * _STEPS_PER_SLOT_COMPARED * self._step)
            for slot in list(changed):
                del changed[slot]
                groups.add(self._group_of[slot])
                words = candidates[slot]
                for crossing, other, side in self._links[slot]:
                    before = letters[crossing]
                    # Usually every letter survives, and this finds that out without building a list.
                    for letter in before:
                        if not letter[side] & words:
                            break
                    else:
                        continue
                    kept, allowed = [], 0
                    for letter in before:
                        if letter[side] & words:
                            kept.append(letter)
                            allowed |= letter[1 - side]
                    trail.append((letters, crossing, before))
                    letters[crossing] = kept
                    allowed &= candidates[other]
                    if not allowed:
                        self.failures[crossing] += 1
                        return False
                    if allowed != candidates[other]:
                        trail.append((candidates, other, candidates[other]))
                        candidates[other] = allowed
                        changed[other] = None
        return True

    def _keep_words_distinct(self, group: int, changed: dict[int, None]) -> bool:
        candidates, trail, matching = self.candidates, self._trail, self._matchings[group]
        slots, words = self._unsettled[group]
        self.budget.spend(len(slots) * self._step)
        if not matching.repair(slots, candidates, self.budget):
            return False
        still_open = []
        for pool in matching.pools(words, candidates):
            for word in members(pool & matching.taken):
                slot = matching.slot_of[word]
                allowed = candidates[slot] & pool
                if allowed != candidates[slot]:
                    trail.append((candidates, slot, candidates[slot]))
                    candidates[slot] = allowed
                    changed[slot] = None
                if allowed == 1 << word:
                    words ^= allowed
                else:
                    still_open.append(slot)
        trail.append((self._unsettled, group, self._unsettled[group]))
        self._unsettled[group] = still_open, words
        return True


def _letters(problem: FillingProblem) -> list[list[Letter]]:
    # Crossings of one kind share a list, which matters when there are thousands of different letters.
    by_kind: dict[tuple[int, ...], list[Letter]] = {}
    letters = []
    for first, first_offset, second, second_offset in problem.crossings:
        kind = len(problem.slots[first]), first_offset, len(problem.slots[second]), second_offset
        if kind not in by_kind:
            ours, theirs = problem.having(first, first_offset), problem.having(second, second_offset)
            by_kind[kind] = [(ours.get(letter, 0), theirs.get(letter, 0)) for letter in ours | theirs]
        letters.append(by_kind[kind])
    return letters
