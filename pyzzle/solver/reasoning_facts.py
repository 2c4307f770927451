"""What a person concludes while solving, and the earlier facts that each conclusion rests on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import Literal

from pyzzle.solver.problem import Problem, members

Rule = Literal["only word", "only slot", "supposed", "searched", "crossing", "slot left empty", "word left over"]
# Why a slot lost words, newest first. It is a linked list so that a case can branch off without copying it.
Losses = tuple[int, "Fact", "Losses"] | None
# That a slot cannot take some words, with its losses at the time.
Premise = tuple[int, int, Losses]

DEAD_ENDS = ("slot left empty", "word left over")
_serials = count()


@dataclass(eq=False, slots=True)
class Fact:
    """That `words` (a set) go in `slot` or, for a crossing or a dead end, cannot go there.

    A crossing has `link`: its offset in this slot, the other slot, and its offset there.
    A dead end has the `case` that it refutes, and `stuck`: the slot left empty or the word left over.
    """

    rule: Rule
    slot: int
    words: int
    premises: Sequence[Premise] = ()
    link: tuple[int, int, int] = (0, 0, 0)
    case: "Fact | None" = None
    stuck: int = 0
    stuck_slot: int = 0
    serial: int = field(default_factory=_serials.__next__)


@dataclass(frozen=True, slots=True)
class Reason:
    """A fact in a proof, cut down to the words that matter. It is `recalled` if an earlier proof showed it."""

    fact: Fact
    words: int
    recalled: bool


def proof(move: Fact, problem: Problem, fitting: Sequence[int], shown: dict[Fact, int]) -> list[Reason]:
    """The facts that a move needs, oldest first, leaving out what the written letters make plain.

    `fitting` holds the unused words that match each slot's letters; `shown` collects what has been proved.
    """
    needed = {move: move.words}
    # Newest first, so that all that is asked of a fact is known before its own premises are traced.
    pending = [(-move.serial, move)]
    reasons = []

    def need(fact: Fact, words: int) -> None:
        if fact not in needed:
            heappush(pending, (-fact.serial, fact))
        needed[fact] = needed.get(fact, 0) | words

    while pending:
        _, fact = heappop(pending)
        words = needed[fact] if fact.rule == "crossing" else fact.words
        recalled = not words & ~shown.get(fact, 0)
        reasons.append(Reason(fact, words, recalled))
        if recalled:
            continue
        shown[fact] = shown.get(fact, 0) | words
        if fact.case:
            need(fact.case, fact.case.words)
        for slot, excluded, losses in _premises(fact, words, problem):
            excluded &= fitting[slot]
            while excluded and losses:
                lost, cause, losses = losses
                if lost & excluded:
                    need(cause, lost & excluded)
                    excluded &= ~lost
    # What held only within a case cannot be recalled outside this proof.
    depth = 0
    for reason in reasons:
        depth += not reason.recalled and reason.fact.rule in DEAD_ENDS
        if depth and not (depth == 1 and reason.fact.rule in DEAD_ENDS):
            shown.pop(reason.fact, None)
        depth -= reason.fact.rule == "supposed"
    return reasons[:0:-1]


def merged(reasons: Sequence[Reason]) -> list[Reason]:
    """The same argument in fewer parts: what is recalled comes first, and looks at one crossing are joined."""
    recalled: dict[int, Reason] = {}
    new: dict[Fact, Reason] = {}
    # For each slot and offset, an elimination that nothing has used yet, and so can wait for the next.
    waiting: defaultdict[int, dict[int, Fact]] = defaultdict(dict)
    for reason in reasons:
        fact, words = reason.fact, reason.words
        if reason.recalled:
            recalled[fact.slot] = Reason(fact, words | recalled.get(fact.slot, reason).words, True)
            continue
        if fact.rule == "crossing":
            offset, other, _ = fact.link
            waiting.pop(other, None)
            if offset in waiting[fact.slot]:
                words |= new.pop(waiting[fact.slot][offset]).words
            waiting[fact.slot][offset] = fact
        else:
            waiting.clear()
        new[fact] = Reason(fact, words, False)
    return [*recalled.values(), *new.values()]


def crossing_letters(fact: Fact, words: int, problem: Problem) -> list[str]:
    """The letters that some words would put in the crossing of a fact."""
    listed = problem.group_of[fact.slot].words
    return sorted({listed[word][fact.link[0]] for word in members(words)})


def _premises(fact: Fact, words: int, problem: Problem) -> Iterator[Premise]:
    if fact.rule != "crossing":
        yield from fact.premises
        return
    other, _, losses = fact.premises[0]
    having = problem.having(other, fact.link[2])
    yield other, sum(having.get(letter, 0) for letter in crossing_letters(fact, words, problem)), losses
