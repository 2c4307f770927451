"""Choosing the word to lay through one letter."""

import math

from pyzzle.core.word import MAX_WORD_CELLS
from pyzzle.search.engine.compiling import inlined
from pyzzle.search.engine.kernels.bits import ONE, below, count_bits, lowest_bit, uniform
from pyzzle.search.engine.kernels.grid import end_of_peers, step_of
from pyzzle.search.engine.kernels.matches import Slot, placed_match, unused_match
from pyzzle.search.engine.kernels.state import EMPTY, NONE, EngineState
from pyzzle.search.engine.kernels.symmetry import cost_of_images

# A chosen word crosses only at its anchor, or crosses a second word too, or lies beside a parallel letter.
DANGLES, BRIDGES, TOUCHES = range(3)

_MIDDLE = MAX_WORD_CELLS + 1  # `state.fixed` grows both ways from here.


@inlined
def _scan(state: EngineState, anchor: int, way: int, may_touch: bool) -> tuple[int, int, int]:
    """Scan backward (`way` -1) or forward (1) from a spot for as far as a word can reach.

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
def choose_word(state: EngineState, anchor: int, may_touch: bool, least_gain: float) -> tuple[int, int, float, int]:
    """The best word through the letter at the free spot `anchor`, its spot, its priority and how it meets the grid.

    Where no unused word fits a slot that meets two words, a placed one may be relocated to it.
    A short list needs this, because all its short words are soon on the board.
    """
    run = state.run[0]
    step, fold = step_of(run, anchor), run.classes - 1
    state.fixed[_MIDDLE] = 0
    starts, touches_before, farthest_back = _scan(state, anchor, -1, may_touch)
    ends, touches_after, farthest_on = _scan(state, anchor, 1, may_touch)
    best, best_priority, best_slot, best_touching = NONE, -math.inf, (0, 0, 0, 0, 0), False
    first = _MIDDLE
    while starts:
        back = lowest_bit(starts)
        starts ^= ONE << back
        while first > farthest_back and state.fixed[first - 1] >= -back:
            first -= 1
        lengths = (ends << (back + 1)) & (run.all_lengths if run.relocations_left else run.unused_lengths)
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
            touches = count_bits(touches_before & ((2 << back) - 1))
            touches += count_bits(touches_after & ((ONE << (length - back)) - 1))
            gain, earned = group.bonus + run.crossing_value * crossings, 0.0
            for index in range(first, last if run.counts_score else first):
                earned += (
                    run.point_value * state.crossing_points[state.letter[(anchor >> 1) + state.fixed[index] * step]]
                )
            gain += earned
            priority = gain + run.crossing_pull * crossings - run.cell_cost * (length - crossings)
            priority += run.touch_pull * touches + run.noise * uniform(run)
            if priority + group.top_value <= best_priority:
                continue
            slot = (anchor, back, length, first, last)
            low = 64 * group.first_block
            number = unused_match(state, slot, touches > 0, low, low + 64 * group.blocks)
            if number == NONE and run.relocations_left and (crossings + touches > 1 or earned > 1):
                priority -= run.relocation_cost
                if priority + group.top_value > best_priority:
                    number = placed_match(state, slot)
            if number == NONE:
                continue
            value = state.words[number].value
            priority += value
            if priority > best_priority and gain + value >= least_gain:
                priority -= cost_of_images(state, number, anchor - 2 * back * step, priority - best_priority)
                if priority > best_priority:
                    best, best_priority, best_slot, best_touching = number, priority, slot, touches > 0
    if best == NONE:
        return NONE, NONE, 0.0, DANGLES
    _, back, _, first, last = best_slot
    if state.words[best].spot == NONE:
        best = _vary(state, best_slot, best_touching, best)
    meeting = TOUCHES if best_touching else BRIDGES if last - first > 1 else DANGLES
    return best, anchor - 2 * back * step, best_priority, meeting


@inlined
def _vary(state: EngineState, slot: Slot, touching: bool, heaviest: int) -> int:
    """Swap the first match for a random one of equal or sometimes lower value, or a slot would always get one word."""
    run = state.run[0]
    high = state.words[heaviest].ties_end
    if uniform(run) < run.skip_chance:
        high = end_of_peers(state, heaviest)
    if high - heaviest < 2:
        return heaviest
    other = unused_match(state, slot, touching, heaviest + 1 + below(run, high - heaviest), high)
    return heaviest if other == NONE else other
