"""Where two fillings differ, and the usual second fillings, which keep every crossing letter and need no search."""

from collections.abc import Iterator, Sequence

from pyzzle.core.word import Position
from pyzzle.solver.exact.matching import Matching
from pyzzle.solver.exact.problem import Filling, FillingProblem, members


def swapped(problem: FillingProblem, known: Sequence[int]) -> list[int] | None:
    """Another filling with the same crossing letters, if there is one.

    It makes many independent changes at once, so that one call shows many of a grid's weak spots.
    """
    candidates = problem.holding(problem.crossings, known).candidates
    other = list(known)
    for group in problem.groups:
        matching = Matching(len(group.words))
        for slot in group.slots:
            matching.assign(slot, known[slot])
        for pool in matching.pools(matching.taken, candidates):
            if pool.bit_count() > 1:
                for slot, word in _short_cycle(pool, matching.slot_of, candidates):
                    other[slot] = word
        spare = group.everything ^ matching.taken
        for slot in group.slots:
            if other[slot] == known[slot] and (fitting := candidates[slot] & spare):
                other[slot] = fitting.bit_length() - 1
                spare ^= 1 << other[slot]
    return None if other == list(known) else other


def _short_cycle(pool: int, slot_of: Sequence[int], candidates: Sequence[int]) -> list[tuple[int, int]]:
    """Slots with their new words: the shortest way to move one word of a pool, found breadth first."""
    start = pool.bit_length() - 1
    unseen = pool ^ 1 << start
    replaces: dict[int, int] = {}
    queue = [start]
    for word in queue:
        fitting = candidates[slot_of[word]]
        if word != start and fitting >> start & 1:
            break
        for successor in members(fitting & unseen):
            replaces[successor] = word
            queue.append(successor)
        unseen &= ~fitting
    moves = [(slot_of[word], start)]
    while word != start:
        moves.append((slot_of[replaces[word]], word))
        word = replaces[word]
    return moves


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
