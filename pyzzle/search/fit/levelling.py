"""Laying the same words out anew, in a frame that may have to grow, until the puzzle has the wanted stars."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask
from pyzzle.core.symmetry import needs_square
from pyzzle.search.engine.kernels.state import LEVEL, WORDS
from pyzzle.search.engine.steering import can_steer
from pyzzle.search.fit.boxes import Size, squeezed
from pyzzle.search.fit.frames import Frames
from pyzzle.search.problem import SearchProblem

_MARGINS = (0, 1, 2, 3)  # In cells, on every side, so that a symmetric figure stays in the middle.
_ROOMS = (1, 1.08, 1.2, 1.35)
_MOVES_PER_WORD = 3000  # For one frame.
_HEAT = 1.6  # The look adds to the terms of the surrogate, so the usual temperature would freeze the layout.
_LAST_MOVES_PER_WORD = 1000  # Once it has the stars, the layout gets these to look better.
_BATCH = 500
_FAVOUR = 0.1


def with_margins(board: Board, limit: Size) -> Iterator[Board]:
    """The figure in the middle of ever larger boxes."""
    for margin in _MARGINS:
        right, down = (
            min(margin, (most - side) // 2) for most, side in zip(limit, (board.width, board.height), strict=True)
        )
        if needs_square(board.symmetry):
            right = down = min(right, down)
        mask = full_mask(board.width + 2 * right, board.height + 2 * down)
        yield replace(board, mask=mask, placements=tuple(p.moved(down, right) for p in board.placements))


def in_larger_frames(board: Board, frames: Frames, rng: np.random.Generator) -> Iterator[Board]:
    """As much of the figure as fits in ever larger frames. A symmetric figure cannot be moved, and keeps its own."""
    yield board
    for more in _ROOMS[1:]:
        mask = frames.around(more * frames.area_of(board.mask))
        if not board.symmetry and (start := squeezed(board, mask, rng)).placements:
            yield start


def with_stars(
    board: Board,
    starts: Iterable[Board],
    problem: SearchProblem,
    rng: np.random.Generator,
    distance: Callable[[Board], float],
    is_called_off: Callable[[], bool],
) -> Board:
    """The layout of all the words of `board` whose `distance` from `problem.aim` is least. It may have margins.

    Each of the `starts` is searched in turn, until one gives the stars. The problem's last objective settles ties.
    """
    surrogate = replace(problem.surrogate, priorities=((WORDS, 1), (LEVEL, 1), problem.surrogate.priorities[-1]))
    problem, nearest, look = replace(problem, surrogate=surrogate), board, problem.objectives[-1]
    for start in starts:
        if not can_steer(start) or not distance(nearest):
            break
        engine = problem.steered_engine(start, rng)
        if not engine.connected:
            engine.rebuild(kick=True, fill=True)
            engine.settle(True)
        moves_left = _MOVES_PER_WORD * board.nwords
        while moves_left > 0:
            moves_left -= _BATCH
            if is_called_off():
                return nearest
            if engine.anneal(_BATCH, _HEAT * engine.parameters.cold) and engine.best_nwords == board.nwords:
                nearest = min(nearest, engine.best_board(), key=lambda one: (distance(one), -look(one)))
                if not distance(nearest):
                    moves_left = min(moves_left, _LAST_MOVES_PER_WORD * board.nwords)
            engine.favour_missing(_FAVOUR)
    return nearest
