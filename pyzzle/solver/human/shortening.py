"""A short argument for a move that is known to be forced.

The rules rule a word out by whatever comes first. Here the argument is made again, backwards from the move: each word
that stands in the way goes by whichever crossing, move or case adds least to what has been said already.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import NamedTuple

from pyzzle.solver.exact.problem import members
from pyzzle.solver.exact.steps import OutOfBudgetError, StepBudget
from pyzzle.solver.human.proofs import Fact, Link, Trace
from pyzzle.solver.human.working_grid import Find, WorkingGrid

# A text is a set of bits, some for each thing that it says. So the size of a union counts what is shared only once.
Text = int
_SENTENCE, _CLAUSE, _MENTION = 6, 6, 1
_STEPS_FOR_A_WORD = 10  # Weighing the ways against a word takes about as long as so many looks at a slot.


class _Phrasebook:
    """Gives each thing that can be said its own bits. It holds the `budget` too, since all the ways share both."""

    def __init__(self, budget: StepBudget) -> None:
        self.budget = budget
        self._texts: dict[Hashable, Text] = {}
        self._size = 0

    def text(self, key: Hashable, size: int) -> Text:
        if key not in self._texts:
            self._texts[key] = ((1 << size) - 1) << self._size
            self._size += size
        return self._texts[key]


class _Way(NamedTuple):
    """A way to rule a word out of a slot, and all that it takes to say so."""

    means: Fact | Link
    text: Text


class _Ways:
    """The ways to rule out each word that a trace has lost, with an estimate of their texts.

    A way may rest only on what was known before a deadline, so no argument goes round in a circle.
    """

    def __init__(
        self, grid: WorkingGrid, told: Sequence[int], trace: Trace, phrases: _Phrasebook, outer: "_Ways | None" = None
    ) -> None:
        self._grid, self._problem, self._told, self._trace = grid, grid.problem, told, trace
        self._phrases, self._outer = phrases, outer
        self._move_in = {move.slot: move for move in trace.moves}
        self._move_of = {(self._problem.group_of[move.slot], move.words): move for move in trace.moves}
        self._causes: dict[int, dict[int, Fact]] = {}
        self._blockers: dict[tuple[Link, str], tuple[int, float]] = {}
        self._word_texts: dict[tuple[int, int], Text] = {}
        self._fact_texts: dict[Fact, Text] = {}
        self._cases: dict[Fact, _Ways] = {}

    def within(self, dead_end: Fact) -> "_Ways":
        """The ways inside a case."""
        if dead_end not in self._cases:
            assert dead_end.trace
            self._cases[dead_end] = _Ways(self._grid, self._told, dead_end.trace, self._phrases, self)
        return self._cases[dead_end]

    def to_rule_out(self, slot: int, word: int, deadline: int, left: Sequence[int]) -> Iterator[_Way]:
        """Each way, given the words that are `left` in each slot."""
        self._phrases.budget.spend(_STEPS_FOR_A_WORD)
        cause = self._causes_in(slot)[word]
        if cause.case:
            yield _Way(cause, self.text_of(cause))
        for move in self.moves_against(slot, word):
            if move.time <= deadline:
                yield _Way(move, self.text_of(move))
        for link in self._grid.links[slot]:
            blockers, time = self.blockers(slot, word, link)
            if time < deadline:
                yield _Way(link, self.clause(slot, word, link) | self.text_for(link[1], blockers & left[link[1]]))

    def blockers(self, slot: int, word: int, link: Link) -> tuple[int, float]:
        """The words of a crossing slot that agree with a word, and when the last of them was ruled out."""
        offset, other, other_offset = link
        key = link, self._problem.group_of[slot].words[word][offset]
        if key not in self._blockers:
            words = self._problem.having(other, other_offset).get(key[1], 0) & self._grid.fitting[other]
            causes, time = self._causes_in(other), 0.0
            for number in members(words & ~self._told[other]):
                time = max(time, causes[number].time if number in causes else float("inf"))
            self._blockers[key] = words, time
        return self._blockers[key]

    def clause(self, slot: int, word: int, link: Link) -> Text:
        """The text that rules out a word at a crossing, without its premises."""
        text = self._phrases.text
        return text(slot, _SENTENCE) | text((slot, link), _CLAUSE) | text((slot, word), _MENTION)

    def statement(self, fact: Fact) -> Text:
        """The text that states a move or a case, without its premises."""
        return self._phrases.text(fact, 2 * (_SENTENCE + _CLAUSE) if fact.case else _SENTENCE // 2 + _CLAUSE)

    def text_of(self, fact: Fact) -> Text:
        """The text of a move or a case, with its premises."""
        if fact.rule == "supposed":
            return 0
        if fact not in self._fact_texts:
            ways, text = self.within(fact) if fact.case else self, self.statement(fact)
            for slot, words, _ in fact.premises:
                text |= ways.text_for(slot, words)
            self._fact_texts[fact] = text
        return self._fact_texts[fact]

    def text_for(self, slot: int, words: int) -> Text:
        """The text that rules some words out of a slot."""
        text = 0
        for word in members(words & self._grid.fitting[slot]):
            if (slot, word) not in self._word_texts:
                self._word_texts[slot, word] = self._shortest_text(slot, word)
            text |= self._word_texts[slot, word]
        return text

    def _shortest_text(self, slot: int, word: int) -> Text:
        if self._outer and self._trace.moves[0] in self.moves_against(slot, word):
            return 0
        if self._told[slot] >> word & 1:
            return self._phrases.text(("recalled", slot), _CLAUSE) | self._phrases.text((slot, word), _MENTION)
        time = self._causes_in(slot)[word].time
        if self._outer and time < self._trace.moves[0].time:
            return self._outer.text_for(slot, 1 << word)
        return min([way.text for way in self.to_rule_out(slot, word, time, self._grid.fitting)], key=int.bit_count)

    def moves_against(self, slot: int, word: int) -> Iterator[Fact]:
        """The moves, within cases, that use the word, fill the slot, or cross it with another letter."""
        group = self._problem.group_of[slot]
        for move in self._move_in.get(slot), self._move_of.get((group, 1 << word)):
            if move and (move.slot, move.words) != (slot, 1 << word):
                yield move
        for offset, other, other_offset in self._grid.links[slot]:
            move = self._move_in.get(other)
            if move and not self._problem.having(other, other_offset).get(group.words[word][offset], 0) & move.words:
                yield move
        if self._outer:
            yield from self._outer.moves_against(slot, word)

    def _causes_in(self, slot: int) -> dict[int, Fact]:
        if slot not in self._causes:
            causes, losses = self._causes.setdefault(slot, {}), self._trace.losses[slot]
            while losses:
                lost, cause, losses = losses
                causes.update(dict.fromkeys(members(lost), cause))
        return self._causes[slot]


class _Argument:
    """An argument in the making. Its grid has lost only what the argument has ruled out so far.

    Inside a case that began at the time `since`, earlier cases are `borrowed`: taken on trust, to be told outside.
    """

    def __init__(self, grid: WorkingGrid, ways: _Ways, said: Text = 0, since: int = 0) -> None:
        self._grid, self._ways, self._said, self._since = grid, ways, said, since
        self.borrowed: list[Fact] = []

    def justified(self, move: Fact) -> Fact:
        """The same move, with premises from this argument."""
        self.establish(move)
        find = Find(move.rule, move.slot, move.words)
        return Fact(*find, self._grid.premises(find))

    def establish(self, fact: Fact) -> None:
        """Rule out all that a fact needs ruled out."""
        for slot, words, _ in fact.premises:
            self._rule_out(slot, words, fact.time - 1)

    def _rule_out(self, slot: int, words: int, deadline: int) -> None:
        grid = self._grid
        while left := words & grid.candidates[slot]:
            means, chosen = self._cheapest(slot, left, deadline)
            if not isinstance(means, Fact):
                self._cross_out(slot, chosen, means)
            elif means.case:
                self._refute(means)
            else:
                move = self.justified(means)
                if grid.is_open(move.slot):
                    grid.place(move)
                # A false case may have filled either slot already, and a move strikes no word from a filled slot.
                grid.strike(slot, sum(1 << word for word in chosen), move)
                self._said |= self._ways.statement(means)

    def _cheapest(self, slot: int, words: int, deadline: int) -> tuple[Fact | Link, list[int]]:
        """The means that rules out some of the words with the least new text for each, and those words."""
        new_texts: defaultdict[Fact | Link, dict[int, Text]] = defaultdict(dict)
        for word in members(words):
            for means, text in self._ways.to_rule_out(slot, word, deadline, self._grid.candidates):
                new_texts[means][word] = text & ~self._said
        offers = []
        for means, texts in new_texts.items():
            ranked, text = sorted(texts, key=lambda word: texts[word].bit_count()), 0
            for number, word in enumerate(ranked, 1):
                text |= texts[word]
                offers.append((text.bit_count() / number, means, ranked[:number]))
        return min(offers, key=lambda offer: offer[0])[1:]

    def _cross_out(self, slot: int, words: Sequence[int], link: Link) -> None:
        grid, other = self._grid, link[1]
        blockers, times = zip(*(self._ways.blockers(slot, word, link) for word in words), strict=True)
        self._rule_out(other, reduce(or_, blockers), max(times))
        lost = sum(1 << word for word in words)
        grid.strike(slot, lost, Fact("crossing", slot, lost, [(other, 0, grid.losses[other])], link))
        for word in words:
            self._said |= self._ways.clause(slot, word, link)

    def _refute(self, dead_end: Fact) -> None:
        grid, slot, word = self._grid, dead_end.slot, dead_end.words
        assert dead_end.case
        if dead_end.time < self._since:
            self.borrowed.append(dead_end)
            grid.strike(slot, word, dead_end)
        while grid.candidates[slot] & word:
            trial, case = grid.branch(), Fact("supposed", slot, word)
            if trial.is_open(slot):  # An enclosing case may have forced the same word.
                trial.place(case)
            inner = _Argument(trial, self._ways.within(dead_end), self._said, dead_end.case.time)
            inner.establish(dead_end)
            for earlier in inner.borrowed:
                self._refute(earlier)
            if not inner.borrowed:
                grid.strike(slot, word, trial.dead_end(case, Find(dead_end.rule, dead_end.stuck_slot, dead_end.stuck)))


def shortened(
    moves: Sequence[Fact], grid: WorkingGrid, told: Sequence[int], most: int, budget: StepBudget
) -> list[Fact]:
    """The `most` promising of the moves that `grid` forces, each with a short argument for its premises.

    `told` holds, for each slot, the words that earlier steps have ruled out. There are fewer moves, or none, if
    the budget runs out.
    """
    ways, start = _Ways(grid, told, Trace(grid.losses, ()), _Phrasebook(budget)), grid.unmarked()
    start.candidates = [words & ~known for words, known in zip(start.candidates, told, strict=True)]
    done: list[Fact] = []
    with suppress(OutOfBudgetError):
        sizes = {move: ways.text_of(move).bit_count() for move in moves}
        # An estimate is seldom twice the length of the argument that comes of it.
        promising = sorted((move for move in moves if sizes[move] <= 2 * min(sizes.values())), key=sizes.__getitem__)
        done.extend(_Argument(start.branch(), ways).justified(move) for move in promising[:most])
    return done
