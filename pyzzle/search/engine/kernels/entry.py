"""The kernels that Python calls. Each returns within milliseconds, so Ctrl-C is prompt."""

import math

import numpy as np
from numpy.typing import NDArray

from pyzzle.search.engine.compiling import kernel, only_with
from pyzzle.search.engine.kernels.anchors import offer_anchors
from pyzzle.search.engine.kernels.bits import below, uniform
from pyzzle.search.engine.kernels.grid import add, commit, compare_with_best, remove, save_best, undo_to
from pyzzle.search.engine.kernels.islands import count_islands
from pyzzle.search.engine.kernels.moves import remove_stranded, ruin_and_recreate
from pyzzle.search.engine.kernels.pointers import with_pointers
from pyzzle.search.engine.kernels.refill import refill
from pyzzle.search.engine.kernels.state import EngineState
from pyzzle.search.engine.kernels.symmetry import removed_whole_orbits


@kernel
def load(arrays: EngineState, numbers: NDArray[np.int64], spots: NDArray[np.int64]) -> None:
    """Replace the board with these words."""
    state = with_pointers(arrays)
    run = state.run[0]
    while run.placed:
        remove(state, state.placed[run.placed - 1])
    for index in range(len(numbers)):
        add(state, numbers[index], spots[index])
    run.proposed_islands = count_islands(state, False)
    commit(state)


@kernel
def anneal(arrays: EngineState, moves: int, temperature: float, least_gain: float, propose: bool) -> bool:
    """Anneal for `moves` moves, and say whether the best puzzle changed.

    With `propose`, stop at the first legal move that gains `least_proposed_gain`, and leave it in the journal.
    One kernel does both because each copy of the move costs seconds of compiling.
    """
    state = with_pointers(arrays)
    run = state.run[0]
    improved = False
    for _ in range(moves):
        # The threshold is drawn first, so that most moves never need the connectivity test.
        threshold = run.least_proposed_gain if propose else temperature * math.log(1.0 - uniform(run))
        if not ruin_and_recreate(state, threshold, least_gain):
            undo_to(state, 0)
        elif propose:
            return run.steps > 0
        else:
            commit(state)
            if run.islands == 1 and compare_with_best(state) > 0:
                save_best(state)
                improved = True
        run.connected_moves += run.islands == 1
    return improved


@only_with("images", otherwise=True)
def _can_kick(state: EngineState) -> bool:
    """Whether the islands that a kick would keep are symmetric."""
    since = state.run[0].steps
    count_islands(state, True)
    is_whole = removed_whole_orbits(state, since)
    undo_to(state, since)
    return is_whole


@kernel
def rebuild(arrays: EngineState, collapse: bool, kick: bool, fill: bool) -> None:
    """Run the chosen phases of a local search epoch, leaving them in the journal.

    `collapse` removes random words until the grid falls apart. `kick` removes all islands but the
    largest, or but those with a locked word. `fill` adds words until none fits.
    """
    state = with_pointers(arrays)
    run = state.run[0]
    run.repairs_left = 0  # The journal of a fill must hold only additions.
    if collapse:
        apart = run.islands
        for _ in range(8 * run.placed):
            number, since = state.placed[below(run, run.placed)], run.steps
            if state.words[number].locked:
                continue
            remove(state, number)
            if not remove_stranded(state, since) or run.placed == 0:
                undo_to(state, since)
            elif count_islands(state, False) > apart:
                if _can_kick(state):
                    break
                undo_to(state, since)
    run.collapse_end = run.steps
    count_islands(state, kick and (_can_kick(state)))
    run.kick_end = run.steps
    # A dense refill is partly noise, so it goes round until it has added nothing twice.
    idle_rounds = 0 if fill else 2
    while idle_rounds < 2:
        steps = run.steps
        for rank in range(run.placed):
            word = state.words[state.placed[rank]]
            offer_anchors(state, word.spot, word.length, 0)
        refill(state, -math.inf)
        idle_rounds = 2 if not run.dense else idle_rounds + 1 if run.steps == steps else 0
    run.proposed_islands = count_islands(state, False)


@kernel
def settle(arrays: EngineState, keep: bool) -> None:
    """Keep or undo what is in the journal."""
    state = with_pointers(arrays)
    if keep:
        commit(state)
    else:
        undo_to(state, 0)
