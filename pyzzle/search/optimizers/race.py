"""Choosing the centre of a symmetric grid by successive halving.

Annealing seldom replaces the words that hold a symmetric grid together, and with a short list most centres
lead nowhere.
"""

from itertools import islice, takewhile

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.objectives import score
from pyzzle.core.rules import islands
from pyzzle.search.budget import Budget
from pyzzle.search.engine.engine import Engine
from pyzzle.search.incumbent import Incumbent
from pyzzle.search.limits import is_long
from pyzzle.search.optimizers.symmetric_start import first_figures
from pyzzle.search.problem import SearchProblem

_ENTRANTS = 27
_ENTRANTS_FROM_A_LONG_LIST = 4  # Nearly any centre will do.
_KEPT_SHARE = 3  # One in so many goes on to the next heat, and gets that many times the moves.
_FIRST_MOVES_PER_CELL = 6
_FULL_RACE_EPOCHS = 20  # A shorter search has a shorter race.
_MOST_SHARE_OF_TIME = 0.4
_MOST_CELLS_COUNTED = 400  # The centre of a large grid is judged as soon as that of a small one.
_SPARSE_SHARE = 0.47
_PATIENCE = 2  # In epochs.


class Race:
    """Short searches from many centres, of which the best go on for longer until one is left."""

    def __init__(self, problem: SearchProblem, rng: np.random.Generator) -> None:
        self._problem, self._rng = problem, rng
        self._last_epoch: int | None = 0 if problem.resumed else None

    def is_due(self, incumbent: Incumbent) -> bool:
        """Whether to race now: at the start of a search, and again if it is stuck with a sparse grid."""
        if self._last_epoch is None:
            return True
        cells, last_gain = incumbent.best.mask.sum(), incumbent.milestones[-1][1] if incumbent.milestones else 0
        has_words_to_spare = (
            self._problem.index.lexicon.theme_lengths.sum() > cells and not self._problem.surrogate.shrinks
        )
        is_stuck = incumbent.epochs - max(self._last_epoch, last_gain) >= _PATIENCE
        return bool(is_stuck and has_words_to_spare and incumbent.best.filled.sum() < _SPARSE_SHARE * cells)

    def winner(self, incumbent: Incumbent, budget: Budget) -> Board:
        """The best grid after short searches from many centres. The first race has the first solution in it too."""
        problem, rng, start = self._problem, self._rng, incumbent.best
        deadline = budget.spent(0) + _MOST_SHARE_OF_TIME
        boards, self._last_epoch = [start] if self._last_epoch is None else [], incumbent.epochs
        most = _ENTRANTS_FROM_A_LONG_LIST if is_long(problem.index.lexicon.theme_lengths) else _ENTRANTS
        entrants = int(most * min(budget.work / _FULL_RACE_EPOCHS, 1))
        figures = first_figures(with_placements(start, ()), problem.index.lexicon, rng)
        boards += takewhile(
            lambda figure: len(islands(figure)) == 1 and budget.spent(0) < min(deadline, 1), islice(figures, entrants)
        )
        moves = _FIRST_MOVES_PER_CELL * min(int(start.mask.sum()), _MOST_CELLS_COUNTED)
        while len(boards) > 1:
            boards = [
                _annealed(problem.engine(board, rng), board, moves) if budget.spent(0) < min(deadline, 1) else board
                for board in boards
            ]
            boards.sort(key=lambda board: score(board, problem.aims), reverse=True)
            boards, moves = boards[: max(len(boards) // _KEPT_SHARE, 1)], moves * _KEPT_SHARE
        return boards[0] if boards else start


def _annealed(engine: Engine, board: Board, moves: int) -> Board:
    return engine.best_board() if engine.anneal(moves, engine.parameters.cold) else board
