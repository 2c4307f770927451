"""Laying the same words out anew, in a box that may have to grow, until the puzzle has the wanted stars."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask
from pyzzle.core.symmetry import needs_square
from pyzzle.search.engine.kernels.state import CROSSINGS, LEVEL, WORDS
from pyzzle.search.engine.steering import can_steer
from pyzzle.search.fit.boxes import Size
from pyzzle.search.problem import SearchProblem

_MARGINS = (0, 1, 2, 3)  # In cells, on every side, so that a symmetric figure stays in the middle.
_MOVES_PER_WORD = 3000  # For one box.
_BATCH = 500
_FAVOUR = 0.1


def with_stars(
    board: Board,
    problem: SearchProblem,
    limit: Size,
    rng: np.random.Generator,
    distance: Callable[[Board], float],
    is_called_off: Callable[[], bool],
) -> Board:
    """The layout of all the words of `board` whose `distance` from `problem.aim` is least. It may have margins."""
    surrogate = replace(problem.surrogate, priorities=((WORDS, 1), (LEVEL, 1), (CROSSINGS, 1)))
    problem, nearest = replace(problem, surrogate=surrogate), board
    for margin in _MARGINS:
        right, down = (
            min(margin, (most - side) // 2) for most, side in zip(limit, (board.width, board.height), strict=True)
        )
        if needs_square(board.symmetry):
            right = down = min(right, down)
        mask = full_mask(board.width + 2 * right, board.height + 2 * down)
        start = replace(board, mask=mask, placements=tuple(p.moved(down, right) for p in board.placements))
        if not can_steer(start) or not distance(nearest):
            break
        engine = problem.steered_engine(start, rng)
        for _ in range(0, _MOVES_PER_WORD * board.nwords, _BATCH):
            if is_called_off():
                return nearest
            if engine.anneal(_BATCH, engine.parameters.cold) and engine.best_nwords == board.nwords:
                nearest = min(nearest, engine.best_board(), key=distance)
                if not distance(nearest):
                    break
            engine.favour_missing(_FAVOUR)
    return nearest
