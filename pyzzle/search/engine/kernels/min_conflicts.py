"""Filling a fixed pattern of slots by min-conflicts: an empty slot takes the word that displaces the fewest others."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyzzle.search.engine.compiling import inlined, kernel
from pyzzle.search.engine.kernels.bits import ONE, below, lowest_bit, uniform
from pyzzle.search.engine.kernels.state import NONE, record

PATTERN_RUN = record(random="i8", classes="i8", vacant="i8")

# A word is allowed two conflicts this often, so that the search can leave a local minimum.
_TWO_CONFLICTS_CHANCE = 0.005


class PatternState(NamedTuple):
    """A pattern being filled. `EngineState` explains the word numbers and the arrays of the same names."""

    run: NDArray[Any]  # The array holds a single PATTERN_RUN record.
    words: NDArray[Any]
    lengths: NDArray[Any]
    spelt: NDArray[np.int32]
    having: NDArray[np.int64]
    unused: NDArray[np.int64]
    slot_length: NDArray[np.int64]
    crossed: NDArray[np.int64]  # Each slot and position holds the slot that crosses there, or NONE.
    crossed_at: NDArray[np.int64]  # Each slot and position holds the position within the crossing slot.
    word_in: NDArray[np.int64]  # Each slot holds its word, or NONE.
    slot_of: NDArray[np.int64]  # Each word holds its slot, or NONE.
    vacant: NDArray[np.int64]  # The first `run.vacant` entries are the empty slots.
    rows: NDArray[np.int64]  # The bitsets of the current slot's crossing letters start here in `having`.


@inlined
def _crossing_letter(pattern: PatternState, slot: int, position: int) -> int:
    other = pattern.crossed[slot, position]
    if other == NONE or pattern.word_in[other] == NONE:
        return NONE
    return pattern.spelt[pattern.words[pattern.word_in[other]].text + pattern.crossed_at[slot, position]]


@inlined
def _vacate(pattern: PatternState, slot: int) -> None:
    run, number = pattern.run[0], pattern.word_in[slot]
    pattern.word_in[slot] = pattern.slot_of[number] = NONE
    pattern.unused[number >> 6] ^= ONE << (number & 63)
    pattern.vacant[run.vacant] = slot
    run.vacant += 1


@inlined
def _random_member(run: Any, block: int, bits: int) -> int:
    later = bits & (-ONE << below(run, 64))
    return 64 * block + lowest_bit(later if later else bits)


@inlined
def _least_conflicting(pattern: PatternState, slot: int) -> int:
    """A word that conflicts with no crossing word, or else with one, or rarely with two. NONE if there is none."""
    run, group = pattern.run[0], pattern.lengths[pattern.slot_length[slot]]
    known = 0
    for position in range(pattern.slot_length[slot]):
        letter = _crossing_letter(pattern, slot, position)
        if letter != NONE:
            pattern.rows[known] = group.rows + (position * run.classes + (letter & (run.classes - 1))) * group.blocks
            known += 1
    fallback_block, fallback = 0, 0
    allows_two = uniform(run) < _TWO_CONFLICTS_CHANCE
    block = below(run, group.blocks)
    for _ in range(group.blocks):
        block = block + 1 if block + 1 < group.blocks else 0
        none_out, one_out, two_out = pattern.unused[group.first_block + block], -ONE, -ONE
        for index in range(known):
            agreeing = pattern.having[pattern.rows[index] + block]
            two_out = one_out | (two_out & agreeing)
            one_out = none_out | (one_out & agreeing)
            none_out &= agreeing
        if none_out:
            return _random_member(run, group.first_block + block, none_out)
        if not fallback:
            existing = -ONE if 64 * block + 64 <= group.count else ~(-ONE << (group.count & 63))
            fallback_block, fallback = block, (two_out if allows_two else one_out) & existing
    return _random_member(run, group.first_block + fallback_block, fallback) if fallback else NONE


@kernel
def min_conflicts(pattern: PatternState, moves: int) -> None:
    """Make up to `moves` moves; fewer if no slot is left empty."""
    run = pattern.run[0]
    for _ in range(moves):
        if run.vacant == 0:
            return
        pick = below(run, run.vacant)
        slot = pattern.vacant[pick]
        number = _least_conflicting(pattern, slot)
        if number == NONE:
            continue
        run.vacant -= 1
        pattern.vacant[pick] = pattern.vacant[run.vacant]
        if pattern.slot_of[number] != NONE:
            _vacate(pattern, pattern.slot_of[number])
        for position in range(pattern.slot_length[slot]):
            letter = _crossing_letter(pattern, slot, position)
            if letter != NONE and letter != pattern.spelt[pattern.words[number].text + position]:
                _vacate(pattern, pattern.crossed[slot, position])
        pattern.word_in[slot], pattern.slot_of[number] = number, slot
        pattern.unused[number >> 6] ^= ONE << (number & 63)
