"""Finding the islands (the connected components) of the grid, and removing those that a move cut off."""

from pyzzle.search.engine.compiling import inlined, subroutine
from pyzzle.search.engine.kernels.grid import remove, step_of
from pyzzle.search.engine.kernels.state import NONE, EngineState

# A move is refused if its flood fill has to visit more words than this, which keeps large grids fast.
_LOCAL_FLOOD_LIMIT = 400


@inlined
def _start_island(state: EngineState, island: int, number: int, queued: int) -> None:
    record = state.islands[island]
    record.parent, record.waiting, record.words, record.cells, record.locked = island, 1, 0, 0, False
    state.words[number].island = island
    state.queue[queued] = number


@inlined
def _root(state: EngineState, island: int) -> int:
    while state.islands[island].parent != island:
        island = state.islands[island].parent
    return island


@inlined
def _forget(state: EngineState, queued: int) -> None:
    for index in range(queued):
        state.words[state.queue[index]].island = NONE


@subroutine
def count_islands(state: EngineState, kick: bool) -> int:
    """Count the islands. With `kick`, leave only those with a locked word, or else the largest."""
    run = state.run[0]
    count = queued = visited = largest = locked = 0
    for rank in range(run.placed):
        if state.words[state.placed[rank]].island != NONE:
            continue
        _start_island(state, count, state.placed[rank], queued)
        island = state.islands[count]
        queued += 1
        while visited < queued:
            word = state.words[state.queue[visited]]
            visited += 1
            island.locked |= word.locked
            step = step_of(run, word.spot)
            for k in range(word.length):
                other = state.owner[(word.spot ^ 1) + 2 * k * step]
                island.cells += other == NONE or word.spot & 1 == 1
                if other != NONE and state.words[other].island == NONE:
                    state.words[other].island = count
                    state.queue[queued] = other
                    queued += 1
        locked += island.locked
        if island.cells > state.islands[largest].cells:
            largest = count
        count += 1
    if kick and count > 1:
        for index in range(queued):
            home = state.words[state.queue[index]].island
            if not (state.islands[home].locked if locked else home == largest):
                remove(state, state.queue[index])
        count = max(locked, 1)
    _forget(state, queued)
    return count


@subroutine
def reconnect(state: EngineState) -> bool:
    """After a move on a connected grid, remove what it cut off. False if that cannot be done.

    Every island holds a word that crossed a removed one. Flood fills from all of those words take turns
    and merge when they meet, so the cost depends on the small islands and not on the whole grid.
    """
    run = state.run[0]
    queued = 0
    if run.forced != NONE:
        _start_island(state, queued, run.forced, queued)
        queued += 1
    for index in range(run.steps):
        entry = state.journal[index]
        if entry.added:
            continue
        step = step_of(run, entry.spot)
        for k in range(state.words[entry.word].length):
            other = state.owner[(entry.spot ^ 1) + 2 * k * step]
            if other != NONE and state.words[other].island == NONE:
                _start_island(state, queued, other, queued)
                queued += 1
    spreading, visited, cut_off, possible = queued, 0, 0, True
    while spreading > 1 and possible:
        word = state.words[state.queue[visited]]
        visited += 1
        home = _root(state, word.island)
        island = state.islands[home]
        step = step_of(run, word.spot)
        for k in range(word.length):
            other = state.owner[(word.spot ^ 1) + 2 * k * step]
            if other == NONE:
                continue
            if state.words[other].island == NONE:
                state.words[other].island = home
                state.queue[queued] = other
                queued += 1
                island.waiting += 1
            elif _root(state, state.words[other].island) != home:
                met = state.islands[_root(state, state.words[other].island)]
                met.parent = home
                island.waiting += met.waiting
                island.words += met.words
                island.locked |= met.locked
                spreading -= 1
        island.waiting -= 1
        island.words += 1
        island.locked |= word.locked
        if island.waiting == 0 and spreading > 1:
            spreading -= 1
            cut_off += island.words
            island.waiting = NONE
            possible = not island.locked and 2 * cut_off <= run.placed
        possible = possible and visited < _LOCAL_FLOOD_LIMIT
    if possible and cut_off:
        for index in range(visited):
            if state.islands[_root(state, state.words[state.queue[index]].island)].waiting == NONE:
                remove(state, state.queue[index])
    _forget(state, queued)
    return possible
