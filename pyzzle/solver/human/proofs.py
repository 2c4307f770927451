"""Facts, and the proof that a move needs.

A *case* is a word that is supposed in a slot, in order to rule it out by the contradiction (*dead end*) that follows.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import Literal, NamedTuple

from pyzzle.solver.exact.problem import FillingProblem, members

Rule = Literal[
    "only word", "only slot", "supposed", "searched", "crossing", "recalled", "slot left empty", "word left over"
]
# A slot's losses say why it lost words, newest first. They are a linked list so that a case need not copy them.
Losses = tuple[int, "Fact", "Losses"] | None
# A premise says that a slot cannot take some words, and holds the slot's losses at the time.
Premise = tuple[int, int, Losses]
# An offset in a slot, the slot that crosses it there, and the offset in that one.
Link = tuple[int, int, int]

FORCED = ("only word", "only slot")
DEAD_ENDS = ("slot left empty", "word left over")
next_serial = count(1).__next__


class Trace(NamedTuple):
    """All that follows from a case: each slot's losses, and the words written in, beginning with the supposed one."""

    losses: Sequence[Losses]
    moves: Sequence["Fact"]


@dataclass(eq=False, slots=True)
class Fact:
    """That `words` (a set) go in `slot` or, for a crossing, a dead end or a recalled fact, cannot go there.

    A crossing has its `link`, and shares `round` with those found at the same time. A dead end has the `case` that it
    refutes, the `trace` of that case, and `stuck`: the slot left empty or the word left over.
    """

    rule: Rule
    slot: int
    words: int
    premises: Sequence[Premise] = ()
    link: Link = (0, 0, 0)
    round: int = 0
    case: "Fact | None" = None
    trace: Trace | None = None
    stuck: int = 0
    stuck_slot: int = 0
    serial: int = field(default_factory=next_serial)

    @property
    def time(self) -> int:
        """A number that is higher than that of every fact that this one rests on."""
        return self.round or self.serial


class Reason(NamedTuple):
    """A fact in a proof, cut down to the words that matter, with their `length` and the facts that it `needs`."""

    fact: Fact
    words: int
    length: int
    needs: frozenset[Fact] = frozenset()


def proof(move: Fact, problem: FillingProblem, fitting: Sequence[int], told: Sequence[int]) -> list[Reason]:
    """The facts that a move needs, each after its premises, leaving out what the written letters make plain.

    For each slot, `fitting` holds the unused words that match its letters, and `told` those that earlier steps ruled
    out, which are only recalled.
    """
    needed = {move: move.words}
    # The newest fact goes first, so that all that is asked of a fact is known before its own premises are traced.
    pending = [(-move.serial, move)]
    reasons = []
    recalled: defaultdict[int, int] = defaultdict(int)
    while pending:
        _, fact = heappop(pending)
        words = needed[fact] if fact.rule == "crossing" else fact.words
        causes: defaultdict[Fact, int] = defaultdict(int, {fact.case: 0} if fact.case else {})
        for slot, excluded, losses in _premises(fact, words, problem):
            excluded &= fitting[slot]
            while excluded and losses:
                lost, cause, losses = losses
                if new := lost & excluded & ~told[slot]:
                    causes[cause] |= new
                    excluded ^= new
            recalled[slot] |= excluded
        for cause, lost in causes.items():
            if cause not in needed:
                heappush(pending, (-cause.serial, cause))
            needed[cause] = needed.get(cause, 0) | lost
        reasons.append(Reason(fact, words, len(problem.slots[fact.slot]), frozenset(causes)))
    known = [
        Reason(Fact("recalled", slot, words), words, len(problem.slots[slot]))
        for slot, words in sorted(recalled.items())
        if words
    ]
    return known + reasons[:0:-1]


def outside_cases(reasons: Sequence[Reason]) -> Iterator[Reason]:
    """The reasons that go on holding after the proof."""
    depth = 0
    for reason in reasons:
        depth += (reason.fact.rule == "supposed") - (reason.fact.rule in DEAD_ENDS)
        if not depth:
            yield reason


def crossing_letters(fact: Fact, words: int, problem: FillingProblem) -> list[str]:
    """The letters that some words would put in the crossing of a fact."""
    listed = problem.group_of[fact.slot].words
    return sorted({listed[word][fact.link[0]] for word in members(words)})


def _premises(fact: Fact, words: int, problem: FillingProblem) -> Iterator[Premise]:
    if fact.rule != "crossing":
        yield from fact.premises
        return
    other, _, losses = fact.premises[0]
    having = problem.having(other, fact.link[2])
    yield other, sum(having.get(letter, 0) for letter in crossing_letters(fact, words, problem)), losses
