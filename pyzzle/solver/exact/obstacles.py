"""Why a grid has no filling."""

from collections.abc import Mapping

from pyzzle.core.word import Position
from pyzzle.solver.exact.problem import FillingProblem, Slot, members
from pyzzle.text.messages import counting_note, some_of


def plain_obstacle(problem: FillingProblem, givens: Mapping[Position, str]) -> str | None:
    """A reason that a reader can check at a glance, if there is one."""
    shortages = [
        f"{_count(len(group.slots), 'slot')} of length {len(group.having)} for {_count(len(group.words), 'word')}"
        for group in problem.groups
        if len(group.slots) > len(group.words)
    ]
    if shortages:
        return f"The grid has {some_of(shortages)}."
    note = counting_note(1)
    for slot, words in zip(problem.slots, problem.candidates, strict=True):
        if not words:
            return f"No word fits {''.join(givens.get(at, '_') for at in slot)}, {describe_slot(slot)}. {note}"
    only_home: dict[tuple[int, int], Slot] = {}
    for slot, words, group in zip(problem.slots, problem.candidates, problem.group_of, strict=True):
        if words.bit_count() == 1 and (rival := only_home.setdefault((len(slot), words), slot)) is not slot:
            word = "".join(group.words[next(members(words))])
            both = f"{describe_slot(rival)} and {describe_slot(slot)}"
            return f"Only {word} fits {both}, and it cannot be in both. {note}"
    for first, first_offset, second, second_offset in problem.crossings:
        theirs = problem.having(second, second_offset)
        if not any(
            words & problem.candidates[first] and theirs.get(letter, 0) & problem.candidates[second]
            for letter, words in problem.having(first, first_offset).items()
        ):
            return (
                f"No word for {describe_slot(problem.slots[first])} "
                f"can cross a word for {describe_slot(problem.slots[second])}. {note}"
            )
    return None


def describe_slot(slot: Slot) -> str:
    """A slot's direction and start, counted from 1."""
    (i, j), (next_i, _) = slot[:2]
    return f"the slot {'across' if next_i == i else 'down'} from row {i + 1}, column {j + 1}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
