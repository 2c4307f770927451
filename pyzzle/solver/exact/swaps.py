"""Second fillings that keep every crossing letter. They are the usual kind, and need no search."""

from collections.abc import Sequence

from pyzzle.solver.exact.matching import Matching
from pyzzle.solver.exact.problem import FillingProblem, members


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
