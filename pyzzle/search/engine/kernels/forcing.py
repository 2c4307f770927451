"""Forcing an unused word in, at the cost of the words in its way.

A long word seldom finds a small hole that suits it, so on short lists it would stay out for ever.
"""

import math

from pyzzle.search.engine.compiling import inlined, subroutine
from pyzzle.search.engine.kernels.bits import below, lowest_bit, uniform
from pyzzle.search.engine.kernels.grid import remove, step_of
from pyzzle.search.engine.kernels.state import BLOCKED, EMPTY, NONE, REQUIRED, EngineState

_CROSSED_WORDS_TRIED = 5
_THEME_WORDS_TRIED = 40


@inlined
def pick_unused(state: EngineState) -> int:
    """A required word that is missing, often a theme word, or else the better of two random unused words, or NONE."""
    run = state.run[0]
    if state.tally[REQUIRED] < len(state.required):
        offset = below(run, len(state.required))
        for index in range(len(state.required)):
            number = state.required[(offset + index) % len(state.required)]
            if state.words[number].spot == NONE:
                return number
    if run.theme_chance and uniform(run) < run.theme_chance:
        for _ in range(_THEME_WORDS_TRIED):
            number = state.theme[below(run, len(state.theme))]
            if state.words[number].spot == NONE:
                return number
    best = NONE
    for _ in range(2):
        number = below(run, len(state.words))
        for _ in range(len(state.words) // 64 + 1):
            later = state.unused[number >> 6] >> (number & 63)
            if later:
                number += lowest_bit(later)
                if best == NONE or state.words[number].value > state.words[best].value:
                    best = number
                break
            number = ((number | 63) + 1) % len(state.words)
    return best


@inlined
def _in_the_way(state: EngineState, number: int, spot: int, k: int) -> int:
    """A word that conflicts with cell `k` of this placement, or NONE.

    `k` may also be -1 or the word's length, because the cells just beyond its ends must be empty.
    """
    run, word, letter = state.run[0], state.words[number], state.letter
    step = step_of(run, spot)
    here = spot + 2 * k * step
    cell = here >> 1
    if k < 0 or k == word.length:
        return max(state.owner[here], state.owner[here ^ 1])
    if letter[cell] == EMPTY:
        side = 2 * (run.stride + 1 - step)
        before = max(state.owner[here - side], state.owner[(here - side) ^ 1])
        return before if before != NONE else max(state.owner[here + side], state.owner[(here + side) ^ 1])
    if state.owner[here] == NONE and letter[cell] != state.spelt[word.text + k]:
        return state.owner[here ^ 1]
    return state.owner[here]


@inlined
def is_clear(state: EngineState, number: int, spot: int) -> bool:
    """Whether no word is in the way of a placement."""
    k, length = -1, state.words[number].length
    while k <= length and _in_the_way(state, number, spot, k) == NONE:
        k += 1
    return k > length


@inlined
def _price(state: EngineState, number: int, spot: int, limit: float) -> float:
    """Roughly the value of the words in the way. It is infinite if it reaches `limit`, or if no price would do."""
    run, length = state.run[0], state.words[number].length
    price, last = 0.0, NONE
    for k in range(-1, length + 1):
        if 0 <= k < length and state.letter[(spot >> 1) + k * step_of(run, spot)] == BLOCKED:
            return math.inf
        other = _in_the_way(state, number, spot, k)
        if other != NONE and other != last:
            last = other
            price += 0.5 + 0.5 * state.words[other].value
            if price >= limit or state.words[other].locked:
                return math.inf
    return price


@subroutine
def cheapest_spot(state: EngineState, number: int) -> int:
    """Where the word crosses one of a few random placed words with the least in its way, or NONE."""
    run, word = state.run[0], state.words[number]
    best, best_price = NONE, run.most_price + max(word.value - 1, 0)
    for _ in range(_CROSSED_WORDS_TRIED):
        crossed = state.words[state.placed[below(run, run.placed)]]
        along, step = step_of(run, crossed.spot), step_of(run, crossed.spot ^ 1)
        for m in range(crossed.length):
            crossing = (crossed.spot ^ 1) + 2 * m * along
            for k in range(word.length):
                if state.spelt[word.text + k] != state.spelt[crossed.text + m]:
                    continue
                spot = crossing - 2 * k * step
                if spot < 2 * step or state.letter[spot >> 1] == BLOCKED:
                    continue
                discount = run.point_value * state.crossing_points[state.spelt[word.text + k]] - 0.5 * uniform(run)
                price = _price(state, number, spot, best_price + discount) - discount
                if price < best_price:
                    best, best_price = spot, price
    return best


@inlined
def clear_way(state: EngineState, number: int, spot: int) -> int:
    """Remove words in the way of a placement, and count them; NONE if one is locked."""
    removed = 0
    for k in range(-1, state.words[number].length + 1):
        other = _in_the_way(state, number, spot, k)
        if other != NONE:
            if state.words[other].locked:
                return NONE
            remove(state, other)
            removed += 1
    return removed
