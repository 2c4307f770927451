"""Finding the words that fit a slot, whose crossings are noted in `state.fixed`."""

from typing import Any

from pyzzle.search.engine.compiling import inlined
from pyzzle.search.engine.kernels.bits import ONE, count_bits, lowest_bit
from pyzzle.search.engine.kernels.grid import step_of
from pyzzle.search.engine.kernels.state import EMPTY, MAX_LETTER_CLASSES, NONE, EngineState

# A slot is given by its anchor, the number of cells before that, its length, and the range of `state.fixed` in it.
Slot = tuple[int, int, int, int, int]

_MOST_CROSSINGS_TO_RELOCATE = 2


@inlined
def _agrees(state: EngineState, word: Any, start: int, step: int) -> bool:
    """Whether the letters match, and each one that touches a parallel letter makes a known pair."""
    run, letter = state.run[0], state.letter
    side, fold = run.stride + 1 - step, run.classes - 1
    for k in range(word.length):
        cell, own = start + k * step, state.spelt[word.text + k]
        if letter[cell] != EMPTY:
            if letter[cell] != own:
                return False
            continue
        before, after = letter[cell - side], letter[cell + side]
        if before > EMPTY and not state.pairs[(before & fold) * run.classes + (own & fold)]:
            return False
        if after > EMPTY and not state.pairs[(own & fold) * run.classes + (after & fold)]:
            return False
    return True


@inlined
def _row_of(state: EngineState, slot: Slot, index: int) -> int:
    """Add a block's number to this, to find in `having` its words with the crossing letter `state.fixed[index]`."""
    anchor, back, length, _, _ = slot
    run, group, offset = state.run[0], state.lengths[length], state.fixed[index]
    letter_class = state.letter[(anchor >> 1) + offset * step_of(run, anchor)] & (run.classes - 1)
    return group.rows + ((back + offset) * run.classes + letter_class) * group.blocks - group.first_block


@inlined
def _having_letters(state: EngineState, slot: Slot, block: int, words: int) -> int:
    """Those of `words`, a bitset of one block, that have the slot's crossing letters."""
    for index in range(slot[3], slot[4]):
        words &= state.having[_row_of(state, slot, index) + block]
    return words


@inlined
def unused_match(state: EngineState, slot: Slot, touching: bool, low: int, high: int) -> int:
    """The first unused word from `low` up to `high` that fits the slot, or NONE."""
    run, anchor, back = state.run[0], slot[0], slot[1]
    step = step_of(run, anchor)
    must_check = touching or run.classes == MAX_LETTER_CLASSES
    wanted = -ONE << (low & 63)
    # The outermost crossings rule out most blocks of a long list, so their rows are found only once.
    first_row, last_row = _row_of(state, slot, slot[3]), _row_of(state, slot, slot[4] - 1)
    for block in range(low >> 6, (high + 63) >> 6):
        matches = state.unused[block] & wanted & state.having[first_row + block] & state.having[last_row + block]
        wanted = -ONE
        if matches and slot[4] - slot[3] > 2:
            matches = _having_letters(state, slot, block, matches)
        while matches:
            bit = lowest_bit(matches)
            number = 64 * block + bit
            if number >= high:
                return NONE
            if not must_check or _agrees(state, state.words[number], (anchor >> 1) - back * step, step):
                return number
            matches ^= ONE << bit
    return NONE


@inlined
def _may_relocate(state: EngineState, number: int, slot: Slot) -> bool:
    """Whether a placed word may be relocated to the slot. It needs few crossings, or the grid would fall apart."""
    run, word = state.run[0], state.words[number]
    if word.spot == NONE or word.locked:
        return False
    step, crossed = step_of(run, word.spot), 0
    for k in range(word.length):
        crossed = (crossed << 1) | (state.owner[(word.spot ^ 1) + 2 * k * step] != NONE)
    # Crossings side by side would be left as a run that is no word.
    if count_bits(crossed) > _MOST_CROSSINGS_TO_RELOCATE or crossed & (crossed << 1):
        return False
    anchor, _, _, first, last = slot
    needed = False
    for index in range(first, last):
        needed |= state.owner[(anchor ^ 1) + 2 * state.fixed[index] * step_of(run, anchor)] == number
    for index in range(run.steps):
        needed |= state.journal[index].word == number
    return not needed


@inlined
def placed_match(state: EngineState, slot: Slot) -> int:
    """A word from elsewhere on the board that may move to the slot, or NONE."""
    anchor, back, length, _, _ = slot
    step, group = step_of(state.run[0], anchor), state.lengths[length]
    for block in range(group.first_block, group.first_block + group.blocks):
        matches = _having_letters(state, slot, block, ~state.unused[block])
        while matches:
            bit = lowest_bit(matches)
            number = 64 * block + bit
            if _agrees(state, state.words[number], (anchor >> 1) - back * step, step) and _may_relocate(
                state, number, slot
            ):
                return number
            matches ^= ONE << bit
    return NONE
