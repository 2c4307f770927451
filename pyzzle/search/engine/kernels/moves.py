"""The annealer's move, ruin and recreate: remove a few neighbouring words, and refill the hole that they leave."""

from pyzzle.search.engine.compiling import inlined, subroutine
from pyzzle.search.engine.kernels.anchors import offer_anchors
from pyzzle.search.engine.kernels.bits import ONE, below, uniform
from pyzzle.search.engine.kernels.forcing import cheapest_spot, clear_way, pick_unused
from pyzzle.search.engine.kernels.grid import add, gain_of_move, has_too_many_fillers, remove, step_of
from pyzzle.search.engine.kernels.islands import count_islands, reconnect
from pyzzle.search.engine.kernels.refill import refill, uncovered_spot
from pyzzle.search.engine.kernels.state import BORDER, EMPTY, NONE, EngineState
from pyzzle.search.engine.kernels.symmetry import (
    add_images,
    is_symmetric,
    remove_images,
    removed_whole_orbits,
    substitute,
)

_RECENTRE_CHANCE = 0.12  # The chance is low, so that the hole mostly stays around its first word.


@subroutine
def remove_stranded(state: EngineState, since: int) -> bool:
    """Where two words crossed a removed one side by side, remove one of them too. False if both are locked.

    Their two adjacent letters would otherwise be left as a run that is no word. Images are removed too.
    """
    run = state.run[0]
    index = since
    while index < run.steps:
        entry = state.journal[index]
        index += 1
        if not remove_images(state, entry.spot):
            return False
        step = step_of(run, entry.spot)
        for k in range(state.words[entry.word].length - 1):
            crossing = (entry.spot ^ 1) + 2 * k * step
            first, second = state.owner[crossing], state.owner[crossing + 2 * step]
            if first == NONE or second == NONE:
                continue
            if state.words[first].locked or (not state.words[second].locked and below(run, 2) == 0):
                first = second
            if state.words[first].locked:
                return False
            remove(state, first)
    return True


@inlined
def _ruin(state: EngineState, first: int) -> None:
    """Remove the word `first` and a few random words near it."""
    run = state.run[0]
    number, spot, length = first, state.words[first].spot, state.words[first].length
    wanted = 1
    while wanted < run.most_removed and uniform(run) < run.more_chance:
        wanted += 1
    for _ in range(8 * wanted):
        if number != NONE and not state.words[number].locked:
            if uniform(run) < _RECENTRE_CHANCE:
                spot, length = state.words[number].spot, state.words[number].length
            remove(state, number)
            if run.steps == wanted:
                break
        step = step_of(run, spot)
        cell = (spot >> 1) + (below(run, length + 2) - 1) * step + (below(run, 5) - 2) * (run.stride + 1 - step)
        ori = below(run, 2)
        number = state.owner[2 * cell + ori]
        if number == NONE:
            number = state.owner[2 * cell + 1 - ori]


@subroutine
def _place_first_word(state: EngineState) -> bool:
    """Put a random word anywhere on the empty board."""
    run = state.run[0]
    for _ in range(200):
        group = state.lengths[2 + below(run, run.longest - 1)]
        if group.count == 0:
            continue
        number = 64 * group.first_block + below(run, group.count)
        spot = below(run, run.spots)
        length, step, k = state.words[number].length, step_of(run, spot), 0
        while k < length and state.letter[(spot >> 1) + k * step] == EMPTY:
            k += 1
        if k == length:
            add(state, number, spot)
            return True
    return False


@inlined
def _force_word(state: EngineState) -> bool:
    """Place an unused word where little is in its way, and remove what is."""
    run = state.run[0]
    number = pick_unused(state)
    spot = NONE if number == NONE else cheapest_spot(state, number)
    if spot == NONE:
        return False
    while True:
        since = run.steps
        removed = clear_way(state, number, spot)
        if removed == NONE or not remove_stranded(state, since):
            return False
        if removed == 0:
            add(state, number, spot)
            run.forced, since = number, run.steps - 1
            return add_images(state, spot, state.words[number].length) and (
                not is_symmetric(state) or uncovered_spot(state, since) == NONE
            )


@inlined
def ruin_and_recreate(state: EngineState, threshold: float, least_gain: float) -> bool:
    """Leave a move in the journal, and say whether it is legal and gains at least `threshold`."""
    run = state.run[0]
    run.gain, run.forced, run.repairs_left = 0.0, NONE, run.most_repairs
    first = state.placed[below(run, run.placed)]
    first_spot = state.words[first].spot
    tabu = False
    if is_symmetric(state) and uniform(run) < run.substitute_chance:
        if not substitute(state, first):
            return False
    elif uniform(run) < run.force_chance:
        if not _force_word(state):
            return False
    else:
        _ruin(state, first)
        if not remove_stranded(state, 0) or (run.placed == 0 and (is_symmetric(state) or not _place_first_word(state))):
            return False
        tabu = state.words[first].spot == NONE and uniform(run) < run.tabu_chance
    for index in range(max(run.steps, 1)):
        entry = state.journal[index]
        number, spot = (entry.word, entry.spot) if run.steps else (first, first_spot)
        offer_anchors(state, spot, state.words[number].length, BORDER)
    if tabu:
        # The word is hidden from the refill, which would otherwise often just put it back.
        state.unused[first >> 6] ^= ONE << (first & 63)
    run.relocations_left = run.most_relocations
    refill(state, least_gain)
    run.relocations_left = 0
    if tabu:
        state.unused[first >> 6] ^= ONE << (first & 63)
    if has_too_many_fillers(state):
        return False
    if run.allows_islands or run.islands > 1 or is_symmetric(state):
        # Each island is penalized. The same penalty draws together locked words that start apart.
        if gain_of_move(state) + run.island_cost * (run.islands - 1) < threshold:
            return False
        since = run.steps
        run.proposed_islands = count_islands(state, not run.allows_islands)
        # Of two halves that mirror each other, neither may be dropped.
        if not removed_whole_orbits(state, since):
            return False
        return gain_of_move(state) + run.island_cost * (run.islands - run.proposed_islands) >= threshold
    run.proposed_islands = 1
    return gain_of_move(state) >= threshold and reconnect(state) and gain_of_move(state) >= threshold
