"""Other grids that are just as good, so that one can be chosen for what the objectives do not measure."""

from collections.abc import Callable

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.objectives import score
from pyzzle.search.incumbent import score_if_no_worse
from pyzzle.search.problem import SearchProblem

_MOVES = 6000
_MORE_CHANCE = 0.4  # Small holes are refilled to the same score far more often.


def descend(
    board: Board, problem: SearchProblem, rng: np.random.Generator, fault: Callable[[Board], float], looks: int
) -> Board:
    """Search the boards that score no worse for one whose `fault` is 0, or else the lowest found.

    `fault` may be costly, so it is called for at most `looks` new boards.
    """
    least = fault(board)
    if not least:
        return board
    engine, bar, best = problem.engine(board, rng), score(board, problem.objectives), board
    engine.run.more_chance = _MORE_CHANCE
    counter, sign = problem.surrogate.priorities[0]
    needed = sign * engine.state.tally[counter] if problem.surrogate.leading else -np.inf
    for _ in range(_MOVES):
        if not engine.propose(refill=True):
            continue
        taken = False
        # An island with a pinned word survives a move, so the grid may be in pieces.
        if engine.connected and sign * engine.state.tally[counter] >= needed:
            candidate = engine.board()
            is_new = set(candidate.placements) != set(best.placements)
            if is_new and score_if_no_worse(candidate, problem.objectives, bar) is not None:
                looks -= 1
                if taken := (found := fault(candidate)) <= least:
                    best, least = candidate, found
        engine.settle(taken)
        if not least or not looks:
            break
    return best
