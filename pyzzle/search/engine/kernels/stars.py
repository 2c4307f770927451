"""A person's solve of the board, on bitsets, to tell the search how far a grid is from the stars that were asked for.

`solver/human/stars.py` defines steps, rounds and look-ahead, and has the last word. Here a slot is the rank of its
word among the placed ones, and a set of words is one integer, with a bit for each placed word of one length.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.levels import FEW_PLACES, MOST_STARS, is_near_the_end
from pyzzle.search.engine.compiling import inlined, subroutine
from pyzzle.search.engine.kernels.bits import ONE, count_bits, lowest_bit
from pyzzle.search.engine.kernels.grid import step_of
from pyzzle.search.engine.kernels.state import NONE, EngineState, record

GROUP_SIZE = 63  # This many words of one length fit in a set.
_DEEPEST_LOOK = 12
_ROUND_DISCOUNT = 0.6  # A word that is sure only after one more round counts this much less against a hard puzzle.
_CASE_SLOTS_TRIED = 4
_MOST_CASES = 3  # A slot with more words to rule out would need a long argument,
_MOST_CASE_ROUNDS = 4  # and so would a case that takes more rounds to reach its dead end.
_UNMEASURABLE = 10.0
_SEVERAL = 3

SLOT = record(length="i8", word="i8", first_link="i8", last_link="i8", fitting="i8", is_open="?", is_sure="?")
LINK = record(other="i8", ours="i8", theirs="i8")  # The last two are where the letters at the crossing start.
GAUGE = record(
    least_stars="i8",
    most_stars="i8",
    least_lengths="i8",  # This many lengths should have several words each,
    most_share="f8",  # and no length more than this share of them.
    slots="i8",
    lengths="i8",  # The lengths on the board are its set bits.
    stars="i8",  # The last board that was measured has this many, or 0 if it could not be solved.
    shortfall="f8",  # This is the shortfall of the board as of the last accepted move.
    shortfall_cost="f8",
    moves_on_level="i8",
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
    options: NDArray[np.int64]  # Row 0 has each slot's candidates, row 1 those within a case, and row 2 is scratch.
    once: NDArray[np.int64]  # For each length, these are the words that are a candidate somewhere,
    twice: NDArray[np.int64]  # and these in more than one slot.


_is_near_the_end = inlined(is_near_the_end)


@subroutine
def _pose(state: EngineState, meter: StarMeter) -> bool:
    """Number the words and list the crossings. False if a length has too many words."""
    run, gauge, sizes = state.run[0], meter.gauge[0], meter.sizes
    gauge.slots, gauge.lengths = run.placed, 0
    for length in range(len(sizes)):
        sizes[length] = 0
    for rank in range(run.placed):
        word, slot = state.words[state.placed[rank]], meter.slots[rank]
        if sizes[word.length] == GROUP_SIZE:
            return False
        slot.length, slot.word, slot.is_open = word.length, sizes[word.length], True
        sizes[word.length] += 1
        gauge.lengths |= ONE << word.length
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


@subroutine
def _look_ahead(meter: StarMeter, row: int) -> bool:
    """Make one round of eliminations in a row of `options`, and say whether it ruled anything out."""
    options, changed = meter.options, False
    for rank in range(meter.gauge[0].slots):
        options[2, rank] = options[row, rank]
    for rank in range(meter.gauge[0].slots):
        slot, ours = meter.slots[rank], options[row, rank]
        for index in range(slot.first_link, slot.last_link if slot.is_open else 0):
            link, letters = meter.links[index], 0
            if meter.slots[link.other].is_open:
                theirs = options[2, link.other]
                while theirs:
                    letters |= meter.letters[link.theirs + lowest_bit(theirs)]
                    theirs &= theirs - 1
                ours = _with_letters(meter, ours, link.ours, letters)
        changed |= ours != options[row, rank]
        options[row, rank] = ours
    return changed


@inlined
def _count_places(meter: StarMeter, row: int) -> None:
    for length in range(len(meter.sizes)):
        meter.once[length] = meter.twice[length] = 0
    for rank in range(meter.gauge[0].slots):
        slot = meter.slots[rank]
        if slot.is_open:
            meter.twice[slot.length] |= meter.once[slot.length] & meter.options[row, rank]
            meter.once[slot.length] |= meter.options[row, rank]


@subroutine
def _count_sure(meter: StarMeter, mark: bool) -> int:
    """The open slots that have one candidate, or the only place for a word. With `mark`, they are noted as sure."""
    _count_places(meter, 0)
    sure = 0
    for rank in range(meter.gauge[0].slots):
        slot = meter.slots[rank]
        answer = ONE << slot.word
        is_sure = slot.is_open and (meter.options[0, rank] == answer or meter.twice[slot.length] & answer == 0)
        slot.is_sure = is_sure if mark else slot.is_sure
        sure += is_sure
    return sure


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
            for index in range(slot.first_link, slot.last_link):
                link = meter.links[index]
                other = meter.slots[link.other]
                if other.is_open:
                    other.fitting = _with_letters(
                        meter, other.fitting, link.theirs, meter.letters[link.ours + slot.word]
                    )
    for rank in range(meter.gauge[0].slots):
        meter.slots[rank].fitting &= ~meter.once[meter.slots[rank].length]
    return written


@subroutine
def _is_refuted(meter: StarMeter, supposed: int, word: int) -> bool:
    """Whether supposing a word in a slot soon leaves some slot with no word."""
    options, slots = meter.options, meter.gauge[0].slots
    for rank in range(slots):
        options[1, rank] = word if rank == supposed else options[0, rank]
    for _ in range(_MOST_CASE_ROUNDS):
        for length in range(len(meter.sizes)):
            meter.once[length] = 0
        for rank in range(slots):
            slot, words = meter.slots[rank], options[1, rank]
            if slot.is_open and words & (words - 1) == 0:
                if words & ~meter.once[slot.length] == 0:
                    return True
                meter.once[slot.length] |= words
        for rank in range(slots):
            if options[1, rank] & (options[1, rank] - 1):
                options[1, rank] &= ~meter.once[meter.slots[rank].length]
        _look_ahead(meter, 1)
        for rank in range(slots):
            if meter.slots[rank].is_open and options[1, rank] == 0:
                return True
    return False


@inlined
def _settle_by_cases(meter: StarMeter) -> bool:
    """Mark as sure a slot whose few wrong words each lead to a dead end. False if none is found."""
    tried = 0
    for cases in range(1, _MOST_CASES + 1):
        for rank in range(meter.gauge[0].slots):
            slot = meter.slots[rank]
            wrong = meter.options[0, rank] & ~(ONE << slot.word)
            if slot.is_open and count_bits(wrong) == cases and tried < _CASE_SLOTS_TRIED:
                tried += 1
                while wrong and _is_refuted(meter, rank, wrong & -wrong):
                    wrong &= wrong - 1
                if not wrong:
                    slot.is_sure = True
                    return True
    return False


@inlined
def _sameness(meter: StarMeter) -> float:
    """How far the lengths are from varied. Words of one length would be the cheapest way to a hard puzzle."""
    gauge, varied, commonest = meter.gauge[0], 0, 0
    for size in meter.sizes:
        varied += size >= _SEVERAL
        commonest = max(commonest, size)
    return max(gauge.least_lengths - varied, 0) + 0.5 * max(commonest - int(gauge.most_share * gauge.slots), 0)


@subroutine
def shortfall(state: EngineState, meter: StarMeter) -> float:
    """0 if the board, with no givens, has one solution and the wanted stars. Otherwise it falls as those come nearer.

    A grid is too easy by the sure words of its tightest step, and too hard by the number of its steps that are.
    """
    gauge, options = meter.gauge[0], meter.options
    gauge.stars = 0
    if not _pose(state, meter):
        return _UNMEASURABLE
    least, words, left = gauge.least_stars, gauge.slots, gauge.slots
    too_easy, too_hard, hardest = 0.0 if least == 1 else math.inf, _sameness(meter), 1
    while left:
        for rank in range(words):
            options[0, rank] = meter.slots[rank].fitting
        rounds, sure = 0, _count_sure(meter, True)
        while not sure and _look_ahead(meter, 0):
            rounds, sure = rounds + 1, _count_sure(meter, True)
        is_narrow = sure <= FEW_PLACES and not _is_near_the_end(left, words)
        stars = MOST_STARS if not sure else 2 + min(rounds, 2) if rounds else 1 + is_narrow
        if not sure and not (gauge.most_stars == MOST_STARS and _settle_by_cases(meter)):
            # A second solution must never pass for difficulty, so this step earns nothing.
            return min(too_easy, 2.0 if left == words else _UNMEASURABLE) + too_hard + 1 + left / words
        hardest = max(hardest, stars)
        too_hard += stars > gauge.most_stars
        # A puzzle that is hard only for its last few words would not feel so.
        if too_easy and (left == words or not _is_near_the_end(left, words)):
            too_easy = 0.0 if stars >= least else min(too_easy, _too_easy(meter, rounds, sure, left, too_easy))
        left -= _write_sure(meter)
    gauge.stars = hardest
    return min(too_easy, _UNMEASURABLE) + too_hard


@inlined
def _too_easy(meter: StarMeter, rounds: int, sure: int, left: int, bar: float) -> float:
    """How far a step is from the least stars. Counting may stop at `bar`."""
    gauge = meter.gauge[0]
    if gauge.least_stars == 2:
        return math.inf if _is_near_the_end(left, gauge.slots) else math.log(sure / FEW_PLACES)
    # A late step has few sure words only because it has few words.
    deepest = _DEEPEST_LOOK if gauge.least_stars == MOST_STARS else gauge.least_stars - 3
    rounds = min(rounds, deepest)
    worth = gauge.slots / left * _ROUND_DISCOUNT ** (rounds - deepest)
    total = sure * worth
    for _ in range(rounds, min(deepest, rounds + 2)):
        if math.log(1 + total) >= bar:
            break
        _look_ahead(meter, 0)
        worth *= _ROUND_DISCOUNT
        total += _count_sure(meter, False) * worth
    return math.log(1 + total)
