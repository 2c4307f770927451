"""The queue of anchors: the letters that a refill tries to cross with a new word.

These loops have no branches on the board's content, since the processor could not predict them.
"""

from pyzzle.search.engine.compiling import inlined, subroutine
from pyzzle.search.engine.kernels.grid import step_of
from pyzzle.search.engine.kernels.state import EMPTY, NONE, EngineState


@subroutine
def offer_anchors(state: EngineState, spot: int, length: int, margin: int) -> None:
    """Queue the letters with just one word through them, on a word's cells and within `margin` of them."""
    run, owner = state.run[0], state.owner
    step, count = step_of(run, spot), run.anchors
    side = run.stride + 1 - step
    for k in range(-margin, length + margin):
        for row in range(-margin, margin + 1):
            cell = (spot >> 1) + row * side + k * step
            wanted = ((owner[2 * cell] ^ owner[2 * cell + 1]) < 0) & (state.is_anchor[cell] == 0)
            state.is_anchor[cell] |= wanted
            state.anchors[count] = cell
            count += wanted
    run.anchors = count


@inlined
def drop_hemmed_in(state: EngineState, since: int) -> None:
    """Of the anchors after the first `since`, keep those from which a word has room to start."""
    run, letter, owner, kept = state.run[0], state.letter, state.owner, since
    for index in range(since, run.anchors):
        cell = state.anchors[index]
        taken = 1 if owner[2 * cell] == NONE else 0
        side = step_of(run, taken)
        step, has_room = run.stride + 1 - side, False
        for near in (cell - step, cell + step):
            if run.dense:
                clear = (owner[2 * (near - side) + taken] & owner[2 * (near + side) + taken]) == NONE
            else:
                clear = max(letter[near - side], letter[near + side]) <= EMPTY
            has_room |= (letter[near] > EMPTY) | ((letter[near] == EMPTY) & clear)
        state.is_anchor[cell] = has_room
        state.anchors[kept] = cell
        kept += has_room
    run.anchors = kept
