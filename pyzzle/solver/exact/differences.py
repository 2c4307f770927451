"""Where two fillings differ."""

from collections.abc import Iterator

from pyzzle.core.word import Position
from pyzzle.solver.exact.problem import Filling, FillingProblem


def independent_changes(problem: FillingProblem, known: Filling, other: Filling) -> Iterator[set[Position]]:
    """The cells that differ, in sets that each give another filling when changed alone."""
    old_slot = {word: slot for slot, word in enumerate(known)}
    new_slot = {word: slot for slot, word in enumerate(other)}
    seen: set[int] = set()
    for start in range(len(known)):
        if start in seen or known[start] == other[start]:
            continue
        seen.add(start)
        slots, cells = [start], set()
        for slot in slots:
            linked = [old_slot.get(other[slot]), new_slot.get(known[slot])]
            for position, old, new in zip(problem.slots[slot], known[slot], other[slot], strict=True):
                if old != new:
                    cells.add(position)
                    linked += [user for user, _ in problem.users[position]]
            for neighbour in linked:
                if neighbour is not None and neighbour not in seen:
                    seen.add(neighbour)
                    slots.append(neighbour)
        yield cells
