"""Simulated annealing over small holes: the fast search."""

import numpy as np

from pyzzle.core.board import Board
from pyzzle.search.budget import SearchBudget
from pyzzle.search.incumbent import Incumbent
from pyzzle.search.optimizers.late_acceptance import LateAcceptance
from pyzzle.search.optimizers.pattern_start import from_pattern, pattern_pays
from pyzzle.search.optimizers.probing import probed
from pyzzle.search.problem import SearchProblem

# An epoch grows with the grid, so that a large grid does not get a long history of small changes.
MOVES_PER_CELL = 100
_STRETCHES = 20  # Per epoch. After each, Python judges the objectives that the kernel cannot.
_BATCH = 2000  # Moves between two looks at the clock.
_RETURN_CHANCE = 0.03  # In the second half, of going back to the best board after a stretch.
_MOST_WEAVING_SHARE = 0.5  # Of the time.
_DEFAULT_EPOCHS = 20
_MOST_DEFAULT_MOVES = 2_000_000


class Annealing:
    """Walks on the surrogate in compiled code, and offers the best boards that it passes.

    If the first objective is not a sum, the surrogate says little about it, so a walk that Python
    steers by the objectives themselves shares the epoch.
    """

    name = "anneal"

    def __init__(self, problem: SearchProblem, board: Board, rng: np.random.Generator) -> None:
        self._surrogate = problem.surrogate
        self._engine = problem.engine(board, rng)
        self._engine.allow_islands()
        self._rng, self._idle_stretches = rng, 0
        self._steered = None if problem.surrogate.leading else LateAcceptance(problem, board, rng)
        moves = epoch_moves(board) // _STRETCHES
        self._stretch = max(moves // 4, 1) if self._steered else moves
        self._unprobed = problem if problem.objectives[0].measure is None else None
        self._unwoven = problem if pattern_pays(problem, board) else None

    @staticmethod
    def default_epochs(board: Board) -> int:
        """The epochs of a search without a budget: about two seconds on 15×15."""
        return max(1, min(_DEFAULT_EPOCHS, _MOST_DEFAULT_MOVES // epoch_moves(board)))

    def run_epoch(self, incumbent: Incumbent, budget: SearchBudget) -> None:
        """Make one epoch's moves, or as many as the budget allows."""
        if self._unprobed and (better := probed(self._unprobed, incumbent.best, self._rng, budget)):
            self._engine = better.engine(incumbent.best, self._rng)
        if self._unwoven:
            self._weave(self._unwoven, incumbent, budget)
            self._unwoven = None
        engine, found, self._unprobed = self._engine, False, None
        if self._steered:
            engine.confine_lengths(self._lengths_to_try(incumbent.best))
        for stretch in range(_STRETCHES):
            moves = self._stretch
            if self._steered and self._idle_stretches > _STRETCHES:
                moves = max(moves // 8, 1)  # The steered walk is doing better, so it gets the time.
            for done in range(0, moves, _BATCH):
                spent = budget.spent(incumbent.epochs + (stretch + done / moves) / _STRETCHES)
                if spent < 1:
                    found |= engine.anneal(min(_BATCH, moves - done), engine.parameters.temperature(spent))
            self._idle_stretches += 1
            if spent > 0.5 and engine.run.soft and engine.run.has_best and self._rng.random() < _RETURN_CHANCE:
                engine.load(engine.best_board())
            if found and not self._surrogate.complete:
                if incumbent.offer(engine.best_board()):
                    self._idle_stretches = 0
                engine.forget_best()
                found = False
            if self._steered:
                self._steered.walk(incumbent, budget)
        if found:
            incumbent.offer(engine.best_board())

    def _weave(self, problem: SearchProblem, incumbent: Incumbent, budget: SearchBudget) -> None:
        """Go on from a filled pattern, if that beats a first solution."""
        if not problem.resumed:
            board = from_pattern(incumbent.best, problem, self._rng, lambda: budget.spent(0) < _MOST_WEAVING_SHARE)
            if board is None or not incumbent.offer(board):
                return
            self._engine.load(board)
        self._engine.parameters = self._engine.parameters.cooled_for_pattern()

    def _lengths_to_try(self, best: Board) -> list[int] | None:
        """Any lengths, or the best board's, or just one: many objectives that are not sums turn on the lengths."""
        lengths = [len(placement.word.cells) for placement in best.placements]
        return (None, None, lengths, [lengths[self._rng.integers(len(lengths))]])[self._rng.integers(4)]


def epoch_moves(board: Board) -> int:
    """The moves in one epoch."""
    return MOVES_PER_CELL * int(board.mask.sum())
