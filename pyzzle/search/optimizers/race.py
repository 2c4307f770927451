"""Choosing the centre of a symmetric grid by successive halving.

Annealing seldom replaces the words that hold a symmetric grid together, and with a short list most centres
lead nowhere.
"""

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.objectives import score
from pyzzle.core.rules import islands
from pyzzle.search.budget import SearchBudget
from pyzzle.search.engine.engine import Engine
from pyzzle.search.optimizers.symmetric_start import first_figures
from pyzzle.search.problem import SearchProblem

_ENTRANTS = 27
_KEPT_SHARE = 3  # One in so many goes on to the next heat, and gets that many times the moves.
_FIRST_MOVES_PER_CELL = 6
_FULL_RACE_EPOCHS = 20  # A shorter search has a shorter race.
_MOST_SHARE_OF_TIME = 0.4


def raced_figure(start: Board, problem: SearchProblem, rng: np.random.Generator, budget: SearchBudget) -> Board:
    """The best grid after short searches from `start` and from many other centres."""
    entrants = int(_ENTRANTS * min(budget.epochs / _FULL_RACE_EPOCHS, 1))
    figures = first_figures(with_placements(start, ()), problem.index.lexicon, rng)
    boards = [start]
    while len(boards) < entrants and budget.spent(0) < _MOST_SHARE_OF_TIME / 4 and (figure := next(figures, None)):
        if len(islands(figure)) > 1:
            break
        boards.append(figure)
    moves = _FIRST_MOVES_PER_CELL * min(int(start.mask.sum()), 400)
    objectives = [objective for objective in problem.objectives if objective.measure != "level"]
    while len(boards) > 1:
        boards = [_annealed(problem.engine(board, rng), board, moves, budget) for board in boards]
        boards.sort(key=lambda board: score(board, objectives), reverse=True)
        boards, moves = boards[: max(len(boards) // _KEPT_SHARE, 1)], moves * _KEPT_SHARE
    return boards[0]


def _annealed(engine: Engine, board: Board, moves: int, budget: SearchBudget) -> Board:
    if budget.spent(0) < _MOST_SHARE_OF_TIME and engine.anneal(moves, engine.parameters.cold):
        return engine.best_board()
    return board
