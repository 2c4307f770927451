"""A surrogate for the user's own objective, from what it says of each word alone."""

from dataclasses import replace

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.word import Placement
from pyzzle.search.budget import Budget
from pyzzle.search.engine.index import WordIndex
from pyzzle.search.engine.kernels.state import LEVEL, WEIGHT
from pyzzle.search.limits import room
from pyzzle.search.problem import SearchProblem

_MOST_PROBES = 2000
_SHARE_OF_TIME = 0.15
_OLD_SURROGATE_SHARE = 0.2


def probed(problem: SearchProblem, board: Board, rng: np.random.Generator, budget: Budget) -> SearchProblem | None:
    """The problem with words valued by the first objective; None if that tells them apart no better.

    Many objectives are close to a sum over the words, and compiled annealing can then optimize them.
    """
    objective, lexicon = problem.aims[0], problem.index.lexicon
    space = room(board.mask)
    ori, i, j = map(int, np.unravel_index(space.argmax(), space.shape))
    worth = np.full(len(lexicon.words), np.nan)
    for position in rng.permutation(len(worth))[:_MOST_PROBES].tolist():
        if budget.spent(0) > _SHARE_OF_TIME:
            break
        try:
            worth[position] = objective(with_placements(board, [Placement(ori, i, j, lexicon.words[position])]))
        except Exception:  # The user's function need not expect a grid of one word.
            return None
    known = worth[np.isfinite(worth)]
    if not len(known) or known.min() == known.max():
        return None
    gains = np.where(np.isfinite(worth), worth, np.median(known)) - known.min()
    values = (
        gains / np.median(known[known > known.min()] - known.min()) + _OLD_SURROGATE_SHARE * problem.surrogate.values
    )
    surrogate = replace(
        problem.surrogate,
        values=values,
        prospects=0.0,
        points=None,
        point_value=0.0,
        first=WEIGHT,
        shrinks=False,
        priorities=((LEVEL, 1), (WEIGHT, 1)),
    )
    return replace(problem, index=WordIndex(lexicon, values, rng, weights=np.nan_to_num(values)), surrogate=surrogate)
