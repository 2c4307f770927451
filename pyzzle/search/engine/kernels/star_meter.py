"""Annealing toward a number of stars: each promising move is also judged by a person's solve of the grid.

`solver/human/stars.py` defines that solve, and has the last word. Here a slot is the rank of its word among the placed
ones, and a set of words is one integer, with a bit for each placed word of one length.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from pyzzle.core import levels
from pyzzle.core.levels import FAIR_ROUNDS, LETTERS_AGAINST_HARDNESS
from pyzzle.search.engine.compiling import callable_by_kernels, inlined, kernel, subroutine
from pyzzle.search.engine.kernels import entry
from pyzzle.search.engine.kernels.bits import ONE, count_bits, lowest_bit, uniform
from pyzzle.search.engine.kernels.grid import commit, compare_with_best, gain_of_move, save_best, step_of, undo_to
from pyzzle.search.engine.kernels.pointers import with_pointers
from pyzzle.search.engine.kernels.state import FILL, LEVEL, NONE, EngineState, record

GROUP_SIZE = 64  # This many words of one length fit in a set.
_UNMEASURABLE = 10.0
_SEVERAL = 3
_PROPOSE: Any = np.bool_(True)  # For a literal, Numba would compile `anneal` again.
# A solve costs as much as ten moves, so a move is measured only if it would pass after gaining this much.
_HOPED_GAIN, _HOPED_HARDNESS = 0.3, 0.15

# `order` sorts the slots as they are read: by row, then column, with down before across.
SLOT = record(
    order="i8", length="i8", word="i8", first_link="i8", last_link="i8", fitting="i8", is_open="?", is_sure="?"
)
LINK = record(other="i8", ours="i8", theirs="i8")  # The last two are where the letters at the crossing start.
GAUGE = record(
    least_stars="i8",
    most_stars="i8",
    least_lengths="i8",  # This many lengths should have several words each,
    most_share="f8",  # and no length more than this share of them.
    short="i8",  # Words of up to this length
    most_short="f8",  # should have no more than this share.
    centre_down="i8",  # With a starter word, these are twice the centre's row and column. Otherwise they are NONE.
    centre_across="i8",
    hardness_price="f8",  # A unit of hardness is worth so many typical words.
    shortfall_cost="f8",
    moves_on_level="i8",
    # The rest describe the last board that was measured.
    slots="i8",
    work="f8",
    stalls="i8",
    shortfall="f8",
    hardness="f8",
)


class StarMeter(NamedTuple):
    """The arrays of the measure."""

    gauge: NDArray[Any]  # The array holds a single GAUGE record.
    slots: NDArray[Any]
    links: NDArray[Any]
    sizes: NDArray[np.int64]  # This is the number of words of each length.
    first_letter: NDArray[np.int64]  # The letters of each length start at this index of `letters`.
    letters: NDArray[np.int64]  # Each length, position and word has its letter as a set of one.
    letter_bits: NDArray[np.int64]  # Each letter on the board is given a bit for one measurement.
    options: NDArray[np.int64]  # Row 0 has each slot's candidates, and row 1 those before the latest round.
    looks: NDArray[
        np.int64
    ]  # For each link and round: the other slot's candidates when last seen, and what they allow.
    once: NDArray[np.int64]  # For each length, these are the words that are a candidate somewhere,
    twice: NDArray[np.int64]  # and these in more than one slot.


_anneal = callable_by_kernels(entry.anneal)
_step_work, _fair_rounds = inlined(levels.step_work), inlined(levels.fair_rounds)
_shortfall, _hardness = inlined(levels.shortfall), inlined(levels.hardness)
register_jitable(levels.least_work)


@subroutine
def _pose(state: EngineState, meter: StarMeter) -> bool:
    """Number the words and list the crossings. False if a length has too many words."""
    run, gauge, sizes = state.run[0], meter.gauge[0], meter.sizes
    gauge.slots = run.placed
    for length in range(len(sizes)):
        sizes[length] = 0
    for rank in range(run.placed):
        word, slot = state.words[state.placed[rank]], meter.slots[rank]
        if sizes[word.length] == GROUP_SIZE:
            return False
        slot.length, slot.word, slot.is_open = word.length, sizes[word.length], True
        slot.order = word.spot
        sizes[word.length] += 1
        for k in range(word.length):
            meter.letter_bits[state.spelt[word.text + k]] = 0
    links = bits = 0
    for rank in range(run.placed):
        word, slot = state.words[state.placed[rank]], meter.slots[rank]
        step, slot.first_link, slot.fitting = step_of(run, word.spot), links, (ONE << sizes[word.length] - 1) * 2 - 1
        for k in range(word.length):
            letter, ours = state.spelt[word.text + k], meter.first_letter[word.length] + k * GROUP_SIZE
            if not meter.letter_bits[letter]:
                # Beyond 64, letters share bits. A grid then seems a little harder than it is.
                meter.letter_bits[letter] = ONE << (bits & 63)
                bits += 1
            meter.letters[ours + slot.word] = meter.letter_bits[letter]
            here = (word.spot ^ 1) + 2 * k * step
            if state.owner[here] != NONE:
                other, link = state.words[state.owner[here]], meter.links[links]
                offset = ((here >> 1) - (other.spot >> 1)) // step_of(run, here)
                link.other, link.ours, link.theirs = (
                    other.rank,
                    ours,
                    meter.first_letter[other.length] + offset * GROUP_SIZE,
                )
                links += 1
        slot.last_link = links
    return True


@inlined
def _with_letters(meter: StarMeter, words: int, position: int, letters: int) -> int:
    kept = 0
    while words:
        word = lowest_bit(words)
        words &= words - 1
        kept |= (ONE if meter.letters[position + word] & letters else 0) << word
    return kept


@inlined
def _look_ahead(meter: StarMeter, done: int) -> bool:
    """Make the round of eliminations that follows `done` others, and say whether it ruled anything out."""
    options, looks, changed = meter.options, meter.looks, False
    for rank in range(meter.gauge[0].slots):
        options[1, rank] = options[0, rank]
    for rank in range(meter.gauge[0].slots):
        slot, ours = meter.slots[rank], options[0, rank]
        for index in range(slot.first_link, slot.last_link if slot.is_open else 0):
            link, seen = meter.links[index], 2 * (FAIR_ROUNDS * index + done)
            if meter.slots[link.other].is_open:
                # Most slots have the candidates that they had at the last stall, and ours only ever lose some.
                theirs = options[1, link.other]
                if looks[seen] != theirs:
                    looks[seen], letters = theirs, 0
                    while theirs:
                        letters |= meter.letters[link.theirs + lowest_bit(theirs)]
                        theirs &= theirs - 1
                    looks[seen + 1] = _with_letters(meter, slot.fitting, link.ours, letters)
                ours &= looks[seen + 1]
        changed |= ours != options[0, rank]
        options[0, rank] = ours
    return changed


@subroutine
def _mark_sure(meter: StarMeter) -> int:
    """Mark and count the open slots that have one candidate, or are the only place for their word."""
    for length in range(len(meter.sizes)):
        meter.once[length] = meter.twice[length] = 0
    for rank in range(meter.gauge[0].slots):
        slot = meter.slots[rank]
        if slot.is_open:
            meter.twice[slot.length] |= meter.once[slot.length] & meter.options[0, rank]
            meter.once[slot.length] |= meter.options[0, rank]
    sure = 0
    for rank in range(meter.gauge[0].slots):
        slot = meter.slots[rank]
        answer = ONE << slot.word
        slot.is_sure = slot.is_open and (meter.options[0, rank] == answer or meter.twice[slot.length] & answer == 0)
        sure += slot.is_sure
    return sure


@subroutine
def give_word(meter: StarMeter, rank: int) -> None:
    """Show the letters of a slot's word, in it and in the slots that cross it."""
    slot = meter.slots[rank]
    slot.fitting = ONE << slot.word
    for index in range(slot.first_link, slot.last_link):
        link = meter.links[index]
        other = meter.slots[link.other]
        if other.is_open:
            other.fitting = _with_letters(meter, other.fitting, link.theirs, meter.letters[link.ours + slot.word])


@subroutine
def _write_sure(meter: StarMeter) -> int:
    """Write in the sure words, and count them."""
    written = 0
    for length in range(len(meter.sizes)):
        meter.once[length] = 0
    for rank in range(meter.gauge[0].slots):
        slot = meter.slots[rank]
        if slot.is_sure:
            slot.is_open, written = False, written + 1
            meter.once[slot.length] |= ONE << slot.word
            give_word(meter, rank)
    for rank in range(meter.gauge[0].slots):
        meter.slots[rank].fitting &= ~meter.once[meter.slots[rank].length]
    return written


@inlined
def _mark_only_one(meter: StarMeter, any_is_sure: bool) -> None:
    """End a stall with one word: the sure one that crosses the most open slots, or else the least open to choice."""
    least, chosen = 1 << 62, 0
    for rank in range(meter.gauge[0].slots):
        slot = meter.slots[rank]
        if slot.is_sure or (slot.is_open and not any_is_sure):
            key = count_bits(meter.options[0, rank])
            if any_is_sure:
                key = GROUP_SIZE
                for index in range(slot.first_link, slot.last_link):
                    key -= meter.slots[meter.links[index].other].is_open
            key = (key << 32) + slot.order
            if key < least:
                least, chosen = key, rank
            slot.is_sure = False
    meter.slots[chosen].is_sure = True


@inlined
def _sameness(meter: StarMeter) -> float:
    """How far the lengths are from varied. Short words of one length would be the cheapest way to a hard puzzle."""
    gauge, varied, commonest, short = meter.gauge[0], 0, 0, 0
    for length in range(len(meter.sizes)):
        size = meter.sizes[length]
        varied, commonest, short = (
            varied + (size >= _SEVERAL),
            max(commonest, size),
            short + size * (length <= gauge.short),
        )
    excess = max(commonest - int(gauge.most_share * gauge.slots), 0) + max(
        short - int(gauge.most_short * gauge.slots), 0
    )
    return 0.3 * max(gauge.least_lengths - varied, 0) + 0.15 * excess


@subroutine
def solve(meter: StarMeter) -> None:
    """Solve the puzzle that is posed in the meter, and set the gauge's work, stalls, shortfall and hardness.

    A stall that is not fair earns nothing, so that a second solution never passes for difficulty.
    """
    gauge = meter.gauge[0]
    words, left, deepest = gauge.slots, gauge.slots, _fair_rounds(gauge.most_stars)
    work, stalls, unfair, free_starts = 0.0, 0, 0, 0
    for seen in range(0, 2 * FAIR_ROUNDS * meter.slots[words - 1].last_link, 2):
        meter.looks[seen] = 0
    while left:
        for rank in range(words):
            meter.options[0, rank] = meter.slots[rank].fitting
        rounds, sure = 0, _mark_sure(meter)
        free_starts = sure if left == words else free_starts
        while not sure and rounds < deepest and _look_ahead(meter, rounds):
            rounds, sure = rounds + 1, _mark_sure(meter)
        if rounds or not sure:
            _mark_only_one(meter, sure > 0)
        if not sure:
            rounds, sure, unfair = 0, 1, unfair + 1
        work, stalls = work + _step_work(left, rounds, sure), stalls + (rounds > 0)
        left -= _write_sure(meter)
    gauge.work, gauge.stalls = work / words, stalls
    gauge.shortfall = _sameness(meter) + _shortfall(
        gauge.least_stars, gauge.most_stars, words, gauge.work, stalls, unfair, free_starts
    )
    gauge.hardness = _hardness(gauge.work, stalls)


@subroutine
def _measure(state: EngineState, meter: StarMeter) -> None:
    """Solve the board, from its central word if that will be given."""
    gauge, run = meter.gauge[0], state.run[0]
    if not (run.placed and _pose(state, meter)):
        gauge.shortfall, gauge.hardness = _UNMEASURABLE, 0.0
        return
    if gauge.centre_down != NONE:
        least, central = 1 << 62, 0
        for rank in range(run.placed):
            word = state.words[state.placed[rank]]
            first = word.spot >> 1
            last = first + (word.length - 1) * step_of(run, word.spot)
            down = first // run.stride + last // run.stride - gauge.centre_down
            across = first % run.stride + last % run.stride - gauge.centre_across
            key = ((down * down + across * across) << 32) + word.spot
            if key < least:
                least, central = key, rank
        give_word(meter, central)
    solve(meter)


@inlined
def _changes_nothing(state: EngineState) -> bool:
    """Whether the move put back just what it removed, which is common."""
    fingerprint = 0
    for index in range(state.run[0].steps):
        step = state.journal[index]
        fingerprint += (1 if step.added else -1) * (step.word * 40503 + 1) * (step.spot * step.spot + 7)
    return fingerprint == 0


@kernel
def steer(arrays: EngineState, meter: StarMeter, moves: int, temperature: float, least_gain: float) -> bool:
    """Anneal for `moves` moves with a cost for the shortfall, and say whether the best puzzle changed."""
    state = with_pointers(arrays)
    run, gauge = state.run[0], meter.gauge[0]
    _measure(state, meter)
    lack, hardness, price = gauge.shortfall, gauge.hardness, gauge.hardness_price
    improved, connected_moves = False, 0
    for _ in range(moves):
        threshold = temperature * math.log(1.0 - uniform(run))
        run.least_proposed_gain = threshold - gauge.shortfall_cost * min(lack, _HOPED_GAIN) - price * _HOPED_HARDNESS
        if _anneal(arrays, ONE, temperature, least_gain, _PROPOSE):
            if _changes_nothing(state):
                gauge.shortfall, gauge.hardness = lack, hardness
            else:
                _measure(state, meter)
            gain = gain_of_move(state) + run.island_cost * (run.islands - run.proposed_islands)
            if gain + gauge.shortfall_cost * (lack - gauge.shortfall) + price * (gauge.hardness - hardness) < threshold:
                undo_to(state, 0)
            else:
                commit(state)
                lack, hardness = gauge.shortfall, gauge.hardness
                merit = hardness + LETTERS_AGAINST_HARDNESS * math.log(state.tally[FILL] + 1) if price else 0.0
                state.tally[LEVEL] = -math.ceil(1000 * lack) if lack else int(1000 * merit)
                if run.islands == 1 and compare_with_best(state) > 0:
                    save_best(state)
                    improved = True
        connected_moves += run.islands == 1
        gauge.moves_on_level += lack == 0
    run.connected_moves, run.least_proposed_gain = connected_moves, -math.inf
    return improved
