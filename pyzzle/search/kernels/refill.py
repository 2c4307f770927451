"""Growing the grid from its free letters."""

from pyzzle.compiling import inlined, subroutine
from pyzzle.search.kernels.bits import below, uniform
from pyzzle.search.kernels.grid import add, step_of, undo_to
from pyzzle.search.kernels.slots import choose_word
from pyzzle.search.kernels.state import EMPTY, NONE, State

_MOST_TOUCHING_WORDS = 3  # In one dense cluster; longer chains almost never close.


@inlined
def offer_anchor(state: State, cell: int) -> None:
    """Queue a cell for the refill if one word runs through it and another has room to start."""
    run, letter = state.run[0], state.letter
    down, across = state.owner[2 * cell], state.owner[2 * cell + 1]
    if (down ^ across) >= 0:
        return
    step = 1 if across == NONE else run.stride
    side = run.stride + 1 - step
    # No branches here: most letters are hemmed in, and which ones cannot be predicted.
    has_room = run.dense
    for near in (cell - step, cell + step):
        beside = max(letter[near - side], letter[near + side])
        has_room |= (letter[near] > EMPTY) | ((letter[near] == EMPTY) & (beside <= EMPTY))
    wanted = has_room & (state.is_anchor[cell] == 0)
    state.is_anchor[cell] |= wanted
    state.anchors[run.anchors] = cell
    run.anchors += wanted


@inlined
def offer_anchors_near(state: State, spot: int, length: int) -> None:
    """Queue the letters within two cells of where a word was."""
    run = state.run[0]
    step = step_of(run, spot)
    side = run.stride + 1 - step
    for row in range(-2, 3):
        reach = 2 if abs(row) < 2 else 1
        for k in range(-reach, length + reach):
            offer_anchor(state, (spot >> 1) + row * side + k * step)


@inlined
def _loose_spot(state: State, since: int) -> int:
    """A spot on a word added after journal step `since` that lies in a run that is no word yet."""
    run = state.run[0]
    for index in range(since, run.steps):
        entry = state.journal[index]
        step = step_of(run, entry.spot)
        side = run.stride + 1 - step
        for k in range(state.words[entry.word].length):
            crossing = (entry.spot ^ 1) + 2 * k * step
            cell = crossing >> 1
            if state.owner[crossing] == NONE and max(state.letter[cell - side], state.letter[cell + side]) > EMPTY:
                return crossing
    return NONE


@subroutine
def refill(state: State, least_gain: float) -> None:
    """Lay a word through each queued letter, in random order, and through the new letters too.

    A word that meets only one other tends to wait, so that it does not block one that would meet two.

    In a dense grid a word may touch parallel letters. Each run that it forms is then covered
    with a word at once, or the whole cluster is undone and the letter is tried without touching.
    """
    run = state.run[0]
    waiting = 0
    while run.anchors or waiting:
        fresh = run.anchors > 0
        if fresh:
            pick = below(run, run.anchors)
            cell = state.anchors[pick]
            run.anchors -= 1
            state.anchors[pick] = state.anchors[run.anchors]
        else:
            pick = below(run, waiting)
            cell = state.queue[pick]
            waiting -= 1
            state.queue[pick] = state.queue[waiting]
        state.is_anchor[cell] = False
        if run.unused_lengths == 0 or (state.owner[2 * cell] ^ state.owner[2 * cell + 1]) >= 0:
            continue
        anchor = 2 * cell + (state.owner[2 * cell] != NONE)
        may_touch = run.dense
        since, target = run.steps, anchor
        while target != NONE:
            laid = run.steps - since
            touch = may_touch and laid < _MOST_TOUCHING_WORDS
            number, spot, bridges = choose_word(state, target, touch, least_gain if laid == 0 else -1e300)
            if number != NONE and fresh and laid == 0 and not bridges and uniform(run) < run.wait_chance:
                state.is_anchor[cell] = True
                state.queue[waiting] = cell
                waiting += 1
                break
            if number != NONE:
                add(state, number, spot)
                target = _loose_spot(state, since) if may_touch else NONE
            elif laid:
                undo_to(state, since)
                target, may_touch = anchor, False
            else:
                break
        for index in range(since, run.steps):
            entry = state.journal[index]
            step = step_of(run, entry.spot)
            for k in range(state.words[entry.word].length):
                offer_anchor(state, (entry.spot >> 1) + k * step)
