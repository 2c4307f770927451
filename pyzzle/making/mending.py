"""What an exchange of words against second solutions must leave as it is."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.levels import stars_for
from pyzzle.core.objectives import score
from pyzzle.core.word import Word
from pyzzle.making.requirements import Requirements
from pyzzle.search.incumbent import score_if_no_worse
from pyzzle.search.problem import SearchProblem
from pyzzle.solver.aids.keyword import mark_cells
from pyzzle.solver.aids.mending import mended
from pyzzle.solver.human.stars import count_stars

_MOST_WEIGHT_LOST = 0.02  # Unless the user named the objectives, this share of the weight may go.


def with_fewer_rivals(
    board: Board,
    problem: SearchProblem,
    requirements: Requirements,
    rng: np.random.Generator,
    *,
    strict: bool,
    reserve: Sequence[Word],
) -> Board:
    """The same slots with words that need fewer givens. Pinned words stay, and so do the keyword's letters.

    If `strict`, the objectives get no worse. The grid never becomes too easy for the required level.
    The words in `reserve` are used only where those of the search do not help.
    """
    seed = int(rng.integers(2**31))
    marked = set((requirements.keyword and mark_cells(board, requirements.keyword.cells, (), Random(seed))) or ())
    fixed = problem.pins.union(p.word.cells for p in board.placements if not marked.isdisjoint(p.positions))
    sign = next((objective.sign for objective in problem.objectives if objective.measure == "weight"), None)
    if strict:
        most_loss = math.inf if sign is None else 0
    else:
        most_loss = _MOST_WEIGHT_LOST * sum(abs(placement.word.weight) for placement in board.placements)
    sign, result = sign or 1, board
    for listed in filter(None, (problem.index.lexicon.words, reserve)):
        slack = most_loss - sign * (board.weight - result.weight)
        result = mended(
            result, listed, fixed=fixed, spare=requirements.spare, weight_sign=sign, most_loss=slack, seed=seed
        )
    if strict and score_if_no_worse(result, problem.objectives, score(board, problem.objectives)) is None:
        return board
    if requirements.level and count_stars(result, (), requirements.spare) < stars_for(requirements.level)[0]:
        return board
    return result
