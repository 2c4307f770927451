"""The recreate step of a move: growing the grid greedily from its anchors."""

import math
from typing import Any

from pyzzle.search.engine.compiling import inlined, subroutine
from pyzzle.search.engine.kernels.anchors import drop_hemmed_in, offer_anchors
from pyzzle.search.engine.kernels.bits import below, uniform
from pyzzle.search.engine.kernels.forcing import is_clear
from pyzzle.search.engine.kernels.grid import add, has_too_many_fillers, remove, step_of, undo_to
from pyzzle.search.engine.kernels.slots import DANGLES, TOUCHES, choose_word
from pyzzle.search.engine.kernels.state import BORDER, EMPTY, NONE, EngineState
from pyzzle.search.engine.kernels.symmetry import add_images, is_symmetric, leads_its_orbit

_MOST_TOUCHING_WORDS = 3  # In a dense grid, longer chains of touching words almost never end legally.
_MOST_COMPARED = 32  # Comparing all the waiting words would take quadratic time on a large grid.


@inlined
def uncovered_spot(state: EngineState, since: int) -> int:
    """A spot on a word added after journal step `since` that lies in a run that is no word yet."""
    run = state.run[0]
    for index in range(since, run.steps):
        entry = state.journal[index]
        step = step_of(run, entry.spot)
        side = run.stride + 1 - step
        for k in range(state.words[entry.word].length if entry.added else 0):
            crossing = (entry.spot ^ 1) + 2 * k * step
            cell = crossing >> 1
            if state.owner[crossing] == NONE and max(state.letter[cell - side], state.letter[cell + side]) > EMPTY:
                return crossing
    return NONE


@inlined
def _waits(run: Any, meeting: int, priority: float, is_filler: bool) -> bool:
    can_wait = meeting == DANGLES or (is_filler and meeting != TOUCHES)
    return can_wait and priority < run.urgent_priority and uniform(run) < run.wait_chance


@inlined
def _note_waiting(entry: Any, cell: int, number: int, spot: int, priority: float) -> None:
    entry.cell, entry.word, entry.spot, entry.priority = cell, number, spot, priority


@inlined
def _next_anchor(state: EngineState) -> tuple[int, int, int]:
    """A random queued cell, or else the cell of the waiting word of highest priority, with that word and its spot."""
    run, waiting = state.run[0], state.waiting
    if run.anchors:
        pick = below(run, run.anchors)
        for _ in range(run.anchors_compared):
            rival = below(run, run.anchors)
            points = state.crossing_points[state.letter[state.anchors[rival]]]
            pick = rival if points > state.crossing_points[state.letter[state.anchors[pick]]] else pick
        cell = state.anchors[pick]
        run.anchors -= 1
        state.anchors[pick] = state.anchors[run.anchors]
        return cell, NONE, NONE
    run.waiting -= 1
    pick, last = run.waiting, waiting[run.waiting]
    for index in range(max(run.waiting - _MOST_COMPARED, 0), run.waiting):
        pick = index if waiting[index].priority > waiting[pick].priority else pick
    cell, number, spot = waiting[pick].cell, waiting[pick].word, waiting[pick].spot
    _note_waiting(waiting[pick], last.cell, last.word, last.spot, last.priority)
    return cell, number, spot


@inlined
def _lay_through(state: EngineState, anchor: int, number: int, spot: int, least_gain: float) -> None:
    """Place a word through an anchor: the waiting word `number` if it still fits, or else a newly chosen one.

    A filler, or a new word with a single crossing, usually waits, so that better words get the room first.
    In a dense grid a word may touch parallel letters. Each run that it forms is then covered
    with a word at once, or the whole cluster is undone and the letter is tried without touching.
    """
    run = state.run[0]
    since, target, laid, may_touch = run.steps, anchor, 0, run.dense
    ready = number != NONE and state.words[number].spot == NONE and is_clear(state, number, spot)
    priority, meeting = 0.0, DANGLES
    while target != NONE:
        if not ready:
            touch = may_touch and laid < _MOST_TOUCHING_WORDS
            number, spot, priority, meeting = choose_word(state, target, touch, least_gain if laid == 0 else -math.inf)
        if number == NONE:
            if laid == 0:
                return
            undo_to(state, since)
            if not may_touch:  # A word touches its own image, however it is laid.
                return
            target, laid, may_touch = anchor, 0, False
        elif not ready and laid == 0 and _waits(run, meeting, priority, state.words[number].filler):
            state.is_anchor[anchor >> 1] = True
            _note_waiting(state.waiting[run.waiting], anchor >> 1, number, spot, priority)
            run.waiting += 1
            return
        else:
            if state.words[number].spot != NONE:
                remove(state, number)
                run.relocations_left -= 1
            add(state, number, spot)
            if not add_images(state, spot, state.words[number].length) or has_too_many_fillers(state):
                undo_to(state, since)
                return
            may_be_uncovered = laid or meeting == TOUCHES or (run.dense and is_symmetric(state))
            target, ready = uncovered_spot(state, since) if may_be_uncovered else NONE, False
            laid += 1


@subroutine
def refill(state: EngineState, least_gain: float) -> None:
    """Lay a word through each queued letter, and through the new letters too.

    Words that meet two others go in as they are found. The rest wait, and go in by their priority.
    """
    run = state.run[0]
    checked = 0
    while True:
        drop_hemmed_in(state, checked)
        if run.anchors == 0 and run.waiting == 0:
            return
        cell, number, spot = _next_anchor(state)
        since, checked = run.steps, run.anchors
        state.is_anchor[cell] = False
        if (run.unused_lengths | run.relocations_left) == 0 or (state.owner[2 * cell] ^ state.owner[2 * cell + 1]) >= 0:
            continue
        if not leads_its_orbit(state, cell):
            continue
        _lay_through(state, 2 * cell + (state.owner[2 * cell] != NONE), number, spot, least_gain)
        for index in range(since, run.steps):
            entry = state.journal[index]
            offer_anchors(state, entry.spot, state.words[entry.word].length, 0 if entry.added else BORDER)
