"""What a move does differently in a symmetric grid: words come and go in whole orbits.

These functions are compiled only for a state that has `images`. For any other, each stands for a constant.
"""

import math

from pyzzle.search.engine.compiling import inlined, only_with, subroutine
from pyzzle.search.engine.kernels.bits import ONE, below, lowest_bit, uniform
from pyzzle.search.engine.kernels.grid import add, end_of_peers, remove, step_of, undo_to
from pyzzle.search.engine.kernels.state import BLOCKED, EMPTY, MAX_LETTER_CLASSES, MOST_IMAGES, NONE, EngineState

_MOST_REPAIR_WORDS = 24


@only_with("images", otherwise=False)
def is_symmetric(state: EngineState) -> bool:
    """Whether the search keeps a symmetry."""
    return True


@inlined
def _image(state: EngineState, spot: int, length: int, turn: int) -> int:
    """The first spot of an image of a slot. A mirror may turn the slot round, so either end can come first."""
    last = spot + 2 * (length - 1) * step_of(state.run[0], spot)
    return min(state.images[MOST_IMAGES * spot + turn], state.images[MOST_IMAGES * last + turn])


@only_with("images", otherwise=True)
def leads_its_orbit(state: EngineState, cell: int) -> bool:
    """Whether no image of a cell comes before it. The images of an anchor offer the same slots, so one will do."""
    leads = True
    for turn in range(state.run[0].images):
        leads &= state.images[MOST_IMAGES * 2 * cell + turn] >> 1 >= cell
    return leads


@only_with("images", otherwise=True)
def remove_images(state: EngineState, spot: int) -> bool:
    """Remove the words through the images of a spot. False if one is locked."""
    for turn in range(state.run[0].images):
        number = state.owner[state.images[MOST_IMAGES * spot + turn]]
        if number != NONE:
            if state.words[number].locked:
                return False
            remove(state, number)
    return True


@only_with("images", otherwise=True)
def removed_whole_orbits(state: EngineState, since: int) -> bool:
    """Whether the words that were removed after journal step `since` left no image behind."""
    run, whole = state.run[0], True
    for index in range(since, run.steps):
        for turn in range(run.images):
            whole &= state.owner[state.images[MOST_IMAGES * state.journal[index].spot + turn]] == NONE
    return whole


@inlined
def _note_crossings(state: EngineState, spot: int, length: int) -> int:
    """List the bitsets of a slot's letters in `state.rows`, and count them; NONE if no word has one of the letters."""
    run, group, count = state.run[0], state.lengths[length], 0
    step = step_of(run, spot)
    for k in range(length):
        letter = state.letter[(spot >> 1) + k * step]
        if letter > EMPTY:
            row = k * run.classes + (letter & (run.classes - 1))
            if not state.lengths_having[row] >> length & 1:
                return NONE
            state.rows[count] = group.rows + row * group.blocks - group.first_block
            count += 1
    return count


@inlined
def _has_letters(state: EngineState, number: int, spot: int) -> bool:
    word, step, agrees = state.words[number], step_of(state.run[0], spot), True
    for k in range(word.length):
        letter = state.letter[(spot >> 1) + k * step]
        agrees &= letter == EMPTY or letter == state.spelt[word.text + k]
    return agrees


@inlined
def _first_match(state: EngineState, spot: int, crossings: int, low: int, high: int) -> int:
    """The first unused word from `low` up to `high` that has the letters that `_note_crossings` listed, or NONE."""
    wanted = -ONE << (low & 63)
    for block in range(low >> 6, (high + 63) >> 6):
        matches = state.unused[block] & wanted
        wanted = -ONE
        for index in range(crossings):
            matches &= state.having[state.rows[index] + block]
        while matches:
            number = 64 * block + lowest_bit(matches)
            if number >= high:
                return NONE
            if state.run[0].classes < MAX_LETTER_CLASSES or _has_letters(state, number, spot):
                return number
            matches &= matches - 1
    return NONE


@inlined
def _next_match(state: EngineState, spot: int, length: int, low: int) -> int:
    group, crossings = state.lengths[length], _note_crossings(state, spot, length)
    start = 64 * group.first_block
    return NONE if crossings == NONE else _first_match(state, spot, crossings, max(low, start), start + group.count)


@subroutine
def _some_match(state: EngineState, spot: int, length: int, any_value: bool) -> int:
    """A random unused word for a slot, or NONE. It is one of the most valuable, unless `any_value` will do."""
    run, group = state.run[0], state.lengths[length]
    low, crossings = 64 * group.first_block, _note_crossings(state, spot, length)
    best = NONE if crossings == NONE else _first_match(state, spot, crossings, low, low + group.count)
    if best == NONE:
        return NONE
    high = end_of_peers(state, best) if any_value else state.words[best].ties_end
    other = _first_match(state, spot, crossings, best + 1 + below(run, high - best), high)
    return best if other == NONE else other


@only_with("images", otherwise=0.0)
def cost_of_images(state: EngineState, number: int, spot: int, most: float) -> float:
    """What repairs and fillers in a word's images take off its priority. Past `most`, or too many, it is infinite."""
    run, length, cost, repairs = state.run[0], state.words[number].length, 0.0, 0
    for turn in range(run.images):
        image = _image(state, spot, length, turn)
        if image == spot:
            continue
        match = _next_match(state, image, length, 0)
        if match == number and run.filler_image_cost:
            match = _next_match(state, image, length, number + 1)
        if match != NONE:
            cost += run.filler_image_cost * state.words[match].filler
        else:
            cost, repairs = cost + run.repair_cost, repairs + 1
            if cost >= most or repairs > run.repairs_left:
                return math.inf
    return cost


@inlined
def _is_open(state: EngineState, spot: int, length: int) -> bool:
    """Whether a slot has room for a word. The slot's own images are the only new words that can be in its way."""
    run, letter, owner = state.run[0], state.letter, state.owner
    step, first = step_of(run, spot), spot >> 1
    side, across = run.stride + 1 - step, (spot & 1) ^ 1
    if max(letter[first - step], letter[first + length * step]) > EMPTY:
        return False
    for k in range(length):
        cell = first + k * step
        if letter[cell] == BLOCKED or owner[spot + 2 * k * step] != NONE:
            return False
        # In a dense grid a word may touch a parallel one, since the refill then covers the run that they form.
        touches = letter[cell] == EMPTY and max(letter[cell - side], letter[cell + side]) > EMPTY
        if touches and not (
            run.dense and max(owner[2 * (cell - side) + across], owner[2 * (cell + side) + across]) == NONE
        ):
            return False
    return True


@subroutine
def _repair(state: EngineState, spot: int, length: int) -> bool:
    """Put a theme word in a slot that none fits, by changing one of the words that cross it.

    In a short list with many letters, all the images of a slot seldom have a word as they stand.
    """
    run = state.run[0]
    if run.repairs_left == 0:
        return False
    run.repairs_left -= 1
    step, offset = step_of(run, spot), below(run, length)
    for turn in range(length):
        k = (offset + turn) % length
        cell, crossing = (spot >> 1) + k * step, state.owner[(spot ^ 1) + 2 * k * step]
        if crossing == NONE or state.words[crossing].locked:
            continue
        since, other_spot, other_length = run.steps, state.words[crossing].spot, state.words[crossing].length
        remove(state, crossing)
        number = _next_match(state, spot, length, 0)
        for _ in range(_MOST_REPAIR_WORDS):
            if number == NONE or state.words[number].filler:
                break
            state.letter[cell] = state.spelt[state.words[number].text + k]
            other = _next_match(state, other_spot, other_length, 0)
            state.letter[cell] = EMPTY
            if other != NONE and other != number and state.words[other].filler <= state.words[crossing].filler:
                add(state, number, spot)
                add(state, other, other_spot)
                return True
            number = _next_match(state, spot, length, number + 1)
        undo_to(state, since)
    return False


@only_with("images", otherwise=True)
def add_images(state: EngineState, spot: int, length: int) -> bool:
    """Put a word in each image of a slot that was just filled. After False, the caller undoes the whole orbit."""
    run = state.run[0]
    for turn in range(run.images):
        image = _image(state, spot, length, turn)
        present = state.owner[image]
        if present != NONE and state.words[present].spot == image and state.words[present].length == length:
            continue
        if not _is_open(state, image, length):
            return False
        number = _some_match(state, image, length, uniform(run) < run.skip_chance)
        if (number == NONE or state.words[number].filler) and _repair(state, image, length):
            continue
        if number == NONE:
            return False
        add(state, number, image)
    return True


@only_with("images", otherwise=False)
def substitute(state: EngineState, number: int) -> bool:
    """Put another word in the place of one, and of each of its images that has a choice. False if there is none.

    The slots stay, so this costs nothing. The new letters may let a further orbit cross.
    """
    run, word = state.run[0], state.words[number]
    spot, length, changed = word.spot, word.length, False
    for turn in range(-1, run.images):
        place = spot if turn < 0 else _image(state, spot, length, turn)
        old = state.owner[place]
        if (
            old == NONE
            or state.words[old].locked
            or state.words[old].spot != place
            or state.words[old].length != length
        ):
            return False
        remove(state, old)
        state.unused[old >> 6] ^= ONE << (old & 63)
        new = _some_match(state, place, length, uniform(run) < run.skip_chance)
        state.unused[old >> 6] ^= ONE << (old & 63)
        add(state, old if new == NONE else new, place)
        changed |= new != NONE
    return changed
