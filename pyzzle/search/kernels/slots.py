"""Choosing the word to lay through one letter."""

from typing import Any

from pyzzle.compiling import inlined
from pyzzle.core.word import MAX_WORD_CELLS
from pyzzle.search.kernels.bits import ONE, below, lowest_bit, uniform
from pyzzle.search.kernels.grid import step_of
from pyzzle.search.kernels.state import EMPTY, MAX_LETTER_CLASSES, NONE, State

_MIDDLE = MAX_WORD_CELLS + 1  # `state.fixed` grows both ways from here.


@inlined
def _scan(state: State, anchor: int, way: int, may_touch: bool) -> tuple[int, int, int]:
    """Walk backward (`way` -1) or forward (1) from a spot for as far as a word can reach.

    Returns the distances at which a word may end and those at which it would touch a parallel
    letter, both as bitsets, and the far end of the crossings noted in `state.fixed`.
    """
    run, letter = state.run[0], state.letter
    step = step_of(run, anchor)
    side, across = run.stride + 1 - step, (anchor & 1) ^ 1
    cell, ends, touches, edge = anchor >> 1, 0, 0, _MIDDLE
    for distance in range(1, run.longest + 1):
        cell += way * step
        if letter[cell] > EMPTY:
            if state.owner[2 * cell + (anchor & 1)] != NONE:
                break
            edge += way
            state.fixed[edge] = way * distance
            continue
        ends |= ONE << (distance - 1)
        if letter[cell] != EMPTY:
            break
        if max(letter[cell - side], letter[cell + side]) > EMPTY:
            if not may_touch:
                break
            if max(state.owner[2 * (cell - side) + across], state.owner[2 * (cell + side) + across]) != NONE:
                break
            touches |= ONE << distance
    return ends, touches, edge


@inlined
def _agrees(state: State, word: Any, start: int, step: int) -> bool:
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
def _next_match(state: State, slot: tuple[int, int, int, int, int], touching: bool, low: int, high: int) -> int:
    """The first unused word from `low` up to `high` that fits the slot, or NONE."""
    anchor, back, length, first, last = slot
    run, group = state.run[0], state.lengths[length]
    step, fold = step_of(run, anchor), run.classes - 1
    must_check = touching or run.classes == MAX_LETTER_CLASSES
    wanted = -ONE << (low & 63)
    for block in range(low >> 6, (high + 63) >> 6):
        matches = state.unused[block] & wanted
        wanted = -ONE
        for index in range(first, last):
            offset = state.fixed[index]
            row = (back + offset) * run.classes + (state.letter[(anchor >> 1) + offset * step] & fold)
            matches &= state.having[group.rows + row * group.blocks + block - group.first_block]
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
def _count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@inlined
def choose_word(state: State, anchor: int, may_touch: bool, least_gain: float) -> tuple[int, int, bool]:
    """The most promising word through the letter at the free spot `anchor`, its spot, and if it meets another word."""
    run = state.run[0]
    step, fold = step_of(run, anchor), run.classes - 1
    state.fixed[_MIDDLE] = 0
    starts, touches_before, farthest_back = _scan(state, anchor, -1, may_touch)
    ends, touches_after, farthest_on = _scan(state, anchor, 1, may_touch)
    best, best_promise, best_slot, best_touching = NONE, -1e300, (0, 0, 0, 0, 0), False
    first = _MIDDLE
    while starts:
        back = lowest_bit(starts)
        starts ^= ONE << back
        while first > farthest_back and state.fixed[first - 1] >= -back:
            first -= 1
        lengths = (ends << (back + 1)) & run.unused_lengths
        for index in range(first, farthest_on + 1):
            position = back + state.fixed[index]
            if position >= run.longest:
                break
            letter_class = state.letter[(anchor >> 1) + state.fixed[index] * step] & fold
            lengths &= state.lengths_having[position * run.classes + letter_class]
        last = _MIDDLE + 1
        while lengths:
            length = lowest_bit(lengths)
            lengths ^= ONE << length
            while last <= farthest_on and back + state.fixed[last] < length:
                last += 1
            group, crossings = state.lengths[length], last - first
            touches = _count_bits(touches_before & ((2 << back) - 1))
            touches += _count_bits(touches_after & ((ONE << (length - back)) - 1))
            gain = group.bonus + run.crossing_value * crossings
            promise = gain + run.crossing_pull * crossings - run.cell_cost * (length - crossings)
            promise += run.touch_pull * touches + run.noise * uniform(run)
            if promise + group.top_value <= best_promise:
                continue
            slot = (anchor, back, length, first, last)
            low = 64 * group.first_block
            number = _next_match(state, slot, touches > 0, low, low + 64 * group.blocks)
            if number == NONE:
                continue
            value = state.words[number].value
            if promise + value > best_promise and gain + value >= least_gain:
                best, best_promise, best_slot, best_touching = number, promise + value, slot, touches > 0
    if best == NONE:
        return NONE, NONE, False
    _, back, _, first, last = best_slot
    return _vary(state, best_slot, best_touching, best), anchor - 2 * back * step, best_touching or last - first > 1


@inlined
def _vary(state: State, slot: tuple[int, int, int, int, int], touching: bool, heaviest: int) -> int:
    """Swap the first match for a random one of the same value, and now and then for a lighter one."""
    run, group = state.run[0], state.lengths[slot[2]]
    high = state.words[heaviest].ties_end
    if uniform(run) < run.skip_chance:
        high = 64 * group.first_block + group.count
    if high - heaviest < 2:
        return heaviest
    other = _next_match(state, slot, touching, heaviest + 1 + below(run, high - heaviest), high)
    return heaviest if other == NONE else other
