"""Putting words on the board and taking them off, with a journal to undo from."""

from typing import Any

from pyzzle.core.objectives import CROWDING_COST
from pyzzle.search.engine.compiling import inlined, subroutine
from pyzzle.search.engine.kernels.bits import ONE
from pyzzle.search.engine.kernels.state import (
    CROSSINGS,
    ECONOMY,
    EMPTY,
    FILL,
    FILLERS,
    INTERLOCK,
    NONE,
    REQUIRED,
    SCORE,
    TALLY_SIZE,
    THEME,
    VARIETY,
    WEIGHT,
    WORDS,
    EngineState,
)


@inlined
def step_of(run: Any, spot: int) -> int:
    """The distance between a word's cells."""
    return 1 if spot & 1 else run.stride


@inlined
def _count(state: EngineState, number: int, spot: int, crossings: int, spot_bonus: float, sign: int) -> None:
    run, tally, word = state.run[0], state.tally, state.words[number]
    run.gain += sign * (word.value + state.lengths[word.length].bonus + run.crossing_value * crossings + spot_bonus)
    tally[WEIGHT] += sign * word.weight
    tally[WORDS] += sign
    tally[CROSSINGS] += sign * crossings
    tally[FILL] += sign * (word.length - crossings)
    tally[REQUIRED] += sign * word.required
    if word.filler:
        tally[FILLERS] += sign
        for k in range(word.length):
            run.gain -= sign * state.filler_cost[(spot >> 1) + k * step_of(run, spot)]
    else:
        tally[THEME] += sign * word.length
    group = state.lengths[word.length]
    run.points += sign * group.points
    run.squares += group.points * (2 * sign * (group.count - group.unused) - 1)
    if run.counts_charges:
        _count_charges(
            run, state.words, state.owner, (state.zones, state.zone_letters, state.zone_charges), number, spot
        )
    if run.counts_score:
        points = sign * _points_of(
            run, word, spot, state.owner, (state.spelt, state.crossing_points, state.cell_points)
        )
        tally[SCORE] += points
        run.gain += run.point_value * points - sign * word.prospect


@subroutine
def _points_of(run: Any, word: Any, spot: int, owner: Any, tables: Any) -> int:
    """What a word at `spot` adds to the `Score` of the other words."""
    spelt, crossing_points, cell_points = tables
    points, step = word.points, step_of(run, spot)
    for k in range(word.length):
        here = spot + 2 * k * step
        points += cell_points[here >> 1] if owner[here ^ 1] == NONE else crossing_points[spelt[word.text + k]]
    return points


@subroutine
def _count_charges(run: Any, words: Any, owner: Any, zoning: Any, number: int, spot: int) -> None:
    """Bring the charges up to date after a word was put at `spot`, or lifted from it."""
    zones, zone_letters, zone_charges = zoning
    word, step = words[number], step_of(run, spot)
    sign, crossings, danglers, charges = -1 if word.spot == NONE else 1, 0, 0, 0
    for k in range(word.length):
        here = spot + 2 * k * step
        if owner[here ^ 1] != NONE:
            other = words[owner[here ^ 1]]
            danglers += int(other.crossings + sign < 2) - int(other.crossings < 2)
            other.crossings += sign
            crossings += 1
        for zone in (zones[here], zones[here ^ 1]):
            charges += zone_charges[zone] * (int(zone_letters[zone] + sign == 0) - int(zone_letters[zone] == 0))
            zone_letters[zone] += sign
    word.crossings = crossings
    charges += run.dangling_charge * (danglers + sign * (crossings < 2)) + run.two_letter_charge * sign * (
        word.length == 2
    )
    run.charges += charges
    run.gain -= run.charge_cost * charges


@inlined
def has_too_many_fillers(state: EngineState) -> bool:
    """Whether the board, with the steps in the journal, breaks the cap on fillers."""
    return state.tally[FILLERS] > state.run[0].most_fillers


@inlined
def end_of_peers(state: EngineState, number: int) -> int:
    """The end of the numbers that may stand in for a word. A filler never stands in for a theme word."""
    word = state.words[number]
    group = state.lengths[word.length]
    return max(64 * group.first_block + (group.count if word.filler else group.theme), word.ties_end)


@inlined
def crowding(state: EngineState) -> float:
    """The sum of the words' points, each multiplied by the share of the placed words that have its length."""
    run = state.run[0]
    return run.squares / max(run.placed, 1)


@inlined
def gain_of_move(state: EngineState) -> float:
    """What the steps in the journal add to the surrogate."""
    run = state.run[0]
    return run.gain - run.crowding_cost * (crowding(state) - run.crowding)


@inlined
def _put(state: EngineState, number: int, spot: int) -> None:
    run, word = state.run[0], state.words[number]
    step, crossings, spot_bonus = step_of(run, spot), 0, 0.0
    for k in range(word.length):
        here = spot + 2 * k * step
        spot_bonus += state.spot_value[here]
        crossings += state.letter[here >> 1] != EMPTY
        state.letter[here >> 1] = state.spelt[word.text + k]
        state.owner[here] = number
    word.spot, word.rank = spot, run.placed
    state.placed[run.placed] = number
    run.placed += 1
    state.unused[number >> 6] ^= ONE << (number & 63)
    state.lengths[word.length].unused -= 1
    if state.lengths[word.length].unused == 0:
        run.unused_lengths ^= ONE << word.length
    _count(state, number, spot, crossings, spot_bonus, 1)


@inlined
def _lift(state: EngineState, number: int) -> None:
    run, word = state.run[0], state.words[number]
    spot = word.spot
    step, crossings, spot_bonus = step_of(run, spot), 0, 0.0
    for k in range(word.length):
        here = spot + 2 * k * step
        spot_bonus += state.spot_value[here]
        state.owner[here] = NONE
        crossed = state.owner[here ^ 1] != NONE
        crossings += crossed
        state.letter[here >> 1] *= crossed
    word.spot = NONE
    run.placed -= 1
    last = state.placed[run.placed]
    state.placed[word.rank] = last
    state.words[last].rank = word.rank
    state.unused[number >> 6] ^= ONE << (number & 63)
    state.lengths[word.length].unused += 1
    run.unused_lengths |= ONE << word.length
    _count(state, number, spot, crossings, spot_bonus, -1)


@inlined
def _note(state: EngineState, number: int, spot: int, added: bool) -> None:
    run = state.run[0]
    entry = state.journal[run.steps]
    entry.word, entry.spot, entry.added = number, spot, added
    run.steps += 1


@subroutine
def add(state: EngineState, number: int, spot: int) -> None:
    """Place a word and note it in the journal. The caller has made sure that it fits."""
    _note(state, number, spot, True)
    _put(state, number, spot)


@subroutine
def remove(state: EngineState, number: int) -> None:
    """Take a word off and note it in the journal. The caller repairs the grid that is left."""
    _note(state, number, state.words[number].spot, False)
    _lift(state, number)


@subroutine
def undo_to(state: EngineState, steps: int) -> None:
    """Undo all but the first `steps` entries of the journal."""
    run = state.run[0]
    while run.steps > steps:
        run.steps -= 1
        entry = state.journal[run.steps]
        if entry.added:
            _lift(state, entry.word)
        else:
            _put(state, entry.word, entry.spot)


@subroutine
def commit(state: EngineState) -> None:
    """Accept the journal's steps, which can then no longer be undone."""
    run = state.run[0]
    for index in range(run.steps):
        number = state.journal[index].word
        if not state.words[number].changed:
            state.words[number].changed = True
            state.changed[run.changed] = number
            run.changed += 1
    run.steps = 0
    run.gain = 0.0
    run.islands = run.proposed_islands
    run.crowding = crowding(state)
    state.tally[VARIETY] = int(2**20 * (run.points - CROWDING_COST * run.crowding))
    state.tally[INTERLOCK] = state.tally[VARIETY] + int(5 * 2**20 * (run.fill_points * state.tally[FILL] - run.charges))
    state.tally[ECONOMY] = state.tally[INTERLOCK] + state.tally[SCORE]


@inlined
def compare_with_best(state: EngineState) -> int:
    """1, 0 or -1 as the board is better than the best puzzle, ties with it or is worse."""
    if not state.run[0].has_best:
        return 1
    for row in range(len(state.priorities)):
        counter, sign = state.priorities[row, 0], state.priorities[row, 1]
        lead = sign * (state.tally[counter] - state.best_tally[counter])
        if lead != 0:
            return 1 if lead > 0 else -1
    return 0


@subroutine
def save_best(state: EngineState) -> None:
    """Make the board the best puzzle, at a cost that depends only on what changed."""
    run = state.run[0]
    for index in range(run.changed):
        word = state.words[state.changed[index]]
        word.best_spot, word.changed = word.spot, False
    run.changed = 0
    run.has_best = True
    for counter in range(TALLY_SIZE):
        state.best_tally[counter] = state.tally[counter]
