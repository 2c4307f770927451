"""Annealing toward a number of stars: each promising move is also judged by a person's solve of the grid."""

import math
from typing import Any

import numpy as np

from pyzzle.search.engine.compiling import callable_by_kernels, inlined, kernel
from pyzzle.search.engine.kernels import entry
from pyzzle.search.engine.kernels.bits import ONE, uniform
from pyzzle.search.engine.kernels.grid import commit, compare_with_best, gain_of_move, save_best, undo_to
from pyzzle.search.engine.kernels.pointers import with_pointers
from pyzzle.search.engine.kernels.stars import StarMeter, shortfall
from pyzzle.search.engine.kernels.state import LEVEL, EngineState

_PROPOSE: Any = np.bool_(True)  # For a literal, Numba would compile `anneal` again.
_anneal = callable_by_kernels(entry.anneal)
# A solve costs as much as ten moves, so a move is measured only if it would pass after gaining this much.
_HOPED_GAIN = 0.3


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
    gauge.shortfall = shortfall(state, meter)
    improved, connected_moves = False, 0
    for _ in range(moves):
        threshold = temperature * math.log(1.0 - uniform(run))
        run.least_proposed_gain = threshold - gauge.shortfall_cost * min(gauge.shortfall, _HOPED_GAIN)
        if _anneal(arrays, ONE, temperature, least_gain, _PROPOSE):
            proposed = gauge.shortfall if _changes_nothing(state) else shortfall(state, meter)
            gain = gain_of_move(state) + run.island_cost * (run.islands - run.proposed_islands)
            if gain + gauge.shortfall_cost * (gauge.shortfall - proposed) < threshold:
                undo_to(state, 0)
            else:
                commit(state)
                gauge.shortfall, state.tally[LEVEL] = proposed, -math.ceil(1000 * proposed)
                if run.islands == 1 and compare_with_best(state) > 0:
                    save_best(state)
                    improved = True
        connected_moves += run.islands == 1
        gauge.moves_on_level += gauge.shortfall == 0
    run.connected_moves, run.least_proposed_gain = connected_moves, -math.inf
    return improved
