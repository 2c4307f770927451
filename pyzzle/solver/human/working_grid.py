"""A grid that is being solved, and the rules that a person applies to it."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from pyzzle.solver.exact.problem import FillingProblem, members
from pyzzle.solver.exact.steps import StepBudget
from pyzzle.solver.human.proofs import DEAD_ENDS, Fact, Link, Losses, Premise, Rule, Trace, next_serial


class Find(NamedTuple):
    """A forced move or a dead end that has been noticed. `word` is a set of one word, or empty."""

    rule: Rule
    slot: int
    word: int


class WorkingGrid:
    """For each slot, the unused words `fitting` its written letters, and the `candidates` not yet ruled out.

    It does not know the answer. `changed` holds the slots that lost candidates since the last `eliminate`, and
    `moves` the words written in since it was copied.
    """

    def __init__(self, problem: FillingProblem) -> None:
        self.problem = problem
        self.fitting = list(problem.candidates)
        self.candidates = list(problem.candidates)
        self.losses: list[Losses] = [None] * len(problem.slots)
        self.moves: list[Fact] = []
        self.open = {group: dict.fromkeys(group.slots) for group in problem.groups}
        self.unused = {group: group.everything for group in problem.groups}
        self.changed = dict.fromkeys(range(len(problem.slots)))
        self.links: list[list[Link]] = [[] for _ in problem.slots]
        for first, first_offset, second, second_offset in problem.crossings:
            self.links[first].append((first_offset, second, second_offset))
            self.links[second].append((second_offset, first, first_offset))

    def branch(self) -> "WorkingGrid":
        """A copy to try a case on."""
        other = copy(self)
        other.fitting, other.candidates, other.losses = self.fitting[:], self.candidates[:], self.losses[:]
        other.open = {group: dict(slots) for group, slots in self.open.items()}
        other.unused, other.changed = dict(self.unused), dict(self.changed)
        other.moves = []
        return other

    def unmarked(self) -> "WorkingGrid":
        """A copy with the same words written in, and nothing else ruled out."""
        other = self.branch()
        other.candidates, other.losses = self.fitting[:], [None] * len(self.losses)
        other.changed = dict.fromkeys(self.open_slots())
        return other

    def open_slots(self) -> list[int]:
        """The slots with no word yet."""
        return [slot for slots in self.open.values() for slot in slots]

    def is_open(self, slot: int) -> bool:
        """Whether a slot has no word yet."""
        return slot in self.open[self.problem.group_of[slot]]

    def finds(self, options: Sequence[int], *, every: bool = False) -> list[Find]:
        """The dead ends in `options` (`fitting` or `candidates`), or else the moves that they force.

        A word's only slot is harder to see than a slot's only word, so both kinds are given only for `every`.
        """
        dead_ends, only_words, only_slots = [], [], []
        for group, slots in self.open.items():
            once = twice = 0
            for slot in slots:
                words = options[slot]
                if not words & (words - 1):
                    if words:
                        only_words.append(Find("only word", slot, words))
                    else:
                        dead_ends.append(Find("slot left empty", slot, 0))
                twice |= once & words
                once |= words
            # With a spare word of this length, no particular word has to go anywhere.
            if len(group.words) > len(group.slots):
                continue
            if homeless := self.unused[group] & ~once:
                dead_ends += [Find("word left over", group.slots[0], 1 << word) for word in members(homeless)]
            if alone := once & ~twice:
                only_slots += [
                    Find("only slot", slot, 1 << word) for slot in slots for word in members(options[slot] & alone)
                ]
        return dead_ends or (only_words + only_slots if every else only_words or only_slots)

    def premises(self, find: Find) -> list[Premise]:
        """What must have been ruled out for a find to hold."""
        rule, slot, word = find
        if rule in ("only word", "slot left empty"):
            return [(slot, ~word, self.losses[slot])]
        rivals = self.problem.group_of[slot].slots
        return [(s, word, self.losses[s]) for s in rivals if s != slot or rule == "word left over"]

    def dead_end(self, case: Fact, stuck: Find) -> Fact:
        """That the `case` which this grid has tried is false, because of what is `stuck`."""
        return Fact(
            stuck.rule,
            case.slot,
            case.words,
            self.premises(stuck),
            case=case,
            trace=Trace(self.losses, self.moves),
            stuck=stuck.word,
            stuck_slot=stuck.slot,
        )

    def place(self, move: Fact) -> None:
        """Write a word in its slot and strike it off the list."""
        slot, word = move.slot, move.words
        group = self.problem.group_of[slot]
        del self.open[group][slot]
        self.moves.append(move)
        self.unused[group] ^= word
        self._write(slot, word, move)
        fitting, others = self.fitting, ~word
        for rival in self.open[group]:
            if fitting[rival] & word:
                self._write(rival, others, move)
        cells = group.words[word.bit_length() - 1]
        for offset, other, other_offset in self.links[slot]:
            self._write(other, self.problem.having(other, other_offset).get(cells[offset], 0), move)

    def give(self, slot: int, offset: int, letter: str) -> None:
        """Add a given letter to one slot."""
        words = self.problem.having(slot, offset)[letter]
        self.fitting[slot] &= words
        self.candidates[slot] &= words
        self.changed[slot] = None

    def strike(self, slot: int, words: int, cause: Fact) -> None:
        """Rule out some words for a slot."""
        if lost := self.candidates[slot] & words:
            self.candidates[slot] ^= lost
            self.losses[slot] = lost, cause, self.losses[slot]
            self.changed[slot] = None

    def eliminate(self, budget: StepBudget | None = None) -> bool:
        """Look once over the crossings of the slots that changed. True if any word was ruled out.

        Every look uses the candidates from before the round, so the shortest arguments are found first.
        """
        changed, self.changed = self.changed, {}
        if budget:
            budget.spend(len(changed) * 4)
        before = [(slot, self.candidates[slot], self.losses[slot]) for slot in changed if self.is_open(slot)]
        having, serial = self.problem.having, next_serial()
        for slot, words, losses in before:
            for offset, other, other_offset in self.links[slot]:
                if not self.is_open(other):
                    continue
                ours, theirs = having(slot, offset), self.candidates[other]
                lost = 0
                for letter, with_letter in having(other, other_offset).items():
                    if with_letter & theirs and not ours.get(letter, 0) & words:
                        lost |= with_letter & theirs
                if lost:
                    link = other_offset, slot, offset
                    self.strike(other, lost, Fact("crossing", other, lost, [(slot, 0, losses)], link, serial))
        return bool(self.changed)

    def advance(self, *, crossings: bool, budget: StepBudget | None = None) -> Find | None:
        """Make every forced move, with or without elimination across crossings. Returns a dead end, if any."""
        while True:
            if budget:
                budget.spend(sum(map(len, self.open.values())))
            finds = self.finds(self.candidates)
            if not finds and not (crossings and self.eliminate(budget)):
                return None
            for find in finds:
                if find.rule in DEAD_ENDS:
                    return find
                # In a false case, one forced move may undo another; the next look then finds the dead end.
                if self.is_open(find.slot) and self.candidates[find.slot] & find.word:
                    if budget:
                        budget.spend(len(self.open[self.problem.group_of[find.slot]]))
                    self.place(Fact(*find, self.premises(find) if budget else ()))

    def _write(self, slot: int, words: int, move: Fact) -> None:
        self.fitting[slot] &= words
        self.strike(slot, ~words, move)
