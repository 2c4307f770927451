"""Simulated annealing with ruin-and-recreate moves, which is the default optimizer."""

from dataclasses import replace

import numpy as np

from pyzzle.core.board import Board
from pyzzle.search.budget import Budget
from pyzzle.search.incumbent import Incumbent
from pyzzle.search.optimizers.late_acceptance import LateAcceptance
from pyzzle.search.optimizers.pattern_start import from_pattern, pattern_pays
from pyzzle.search.optimizers.probing import probed
from pyzzle.search.optimizers.race import Race
from pyzzle.search.problem import SearchProblem

# An epoch grows with the grid, so that a large grid does not get a long history of small changes.
MOVES_PER_CELL = 100
# An epoch is cut into this many stretches. After each, Python evaluates the objectives that the kernel cannot.
_STRETCHES = 20
_BATCH = 2000  # The clock is read after this many moves, so that a time limit is kept closely.
_RETURN_CHANCE = 0.03  # In the second half of a search, a stretch ends with a return to the best board this often.
_MOST_PATTERN_SHARE = 0.5  # A pattern start may use this share of the time, which leaves the rest for annealing.
_DEFAULT_EPOCHS = 20
_MOST_DEFAULT_MOVES = 2_000_000


class Annealing:
    """Anneals the surrogate objective in compiled code, and offers the best boards that it passes.

    The surrogate says little about a first objective that is not a sum over the words. In that case
    part of each epoch goes to late acceptance, which compares the objectives themselves.
    """

    name = "anneal"

    def __init__(self, problem: SearchProblem, board: Board, rng: np.random.Generator) -> None:
        self._surrogate = problem.surrogate
        self._engine = problem.steered_engine(board, rng)
        self._engine.allow_islands()
        self._rng = rng
        self._late_acceptance = None if problem.surrogate.leading else LateAcceptance(problem, board, rng)
        moves = epoch_moves(board) // _STRETCHES
        self._moves = max(moves // 4, 1) if self._late_acceptance else moves  # For one stretch.
        self._awaiting_probe = problem if problem.aims[0].is_opaque else None
        self._awaiting_pattern = problem if pattern_pays(problem, board) else None
        self._race = Race(problem, rng) if board.symmetry and not problem.pins else None

    @staticmethod
    def default_epochs(board: Board) -> int:
        """The epochs of a search without a budget: about two seconds on 15×15."""
        return max(1, min(_DEFAULT_EPOCHS, _MOST_DEFAULT_MOVES // epoch_moves(board)))

    def run_epoch(self, incumbent: Incumbent, budget: Budget) -> None:
        """Make one epoch's moves, or as many as the budget allows."""
        if self._awaiting_probe and (better := probed(self._awaiting_probe, incumbent.best, self._rng, budget)):
            self._engine = better.steered_engine(incumbent.best, self._rng)
        if self._awaiting_pattern:
            self._start_from_pattern(self._awaiting_pattern, incumbent, budget)
            self._awaiting_pattern = None
        if self._race and self._race.is_due(incumbent):
            self._engine.load(self._race.winner(incumbent, budget))
        engine, found, self._awaiting_probe = self._engine, False, None
        incumbent.current = engine.board
        if self._late_acceptance:
            engine.confine_lengths(self._lengths_to_try(incumbent.best))
        for stretch in range(_STRETCHES):
            for done in range(0, self._moves, _BATCH):
                spent = budget.spent(incumbent.epochs + (stretch + done / self._moves) / _STRETCHES)
                if spent < 1:
                    found |= engine.anneal(min(_BATCH, self._moves - done), engine.parameters.temperature(spent))
            may_return = spent > 0.5 and engine.run.allows_islands and engine.run.has_best
            if may_return and self._rng.random() < _RETURN_CHANCE:
                engine.load(engine.best_board())
            if found and not self._surrogate.complete:
                incumbent.offer(engine.best_board())
                engine.forget_best()
                found = False
            if self._late_acceptance:
                self._late_acceptance.advance(incumbent, budget)
        if found and not incumbent.offer(engine.best_board()) and engine.steering:
            engine.forget_best()  # The solver, which has the last word on stars, did not agree with the kernel.

    def _lengths_to_try(self, best: Board) -> list[int]:
        """Any lengths, or those of the best board, or just one of them.

        Objectives that are not sums often turn on the set of lengths, which no single move can change much.
        """
        lengths = [len(placement.word.cells) for placement in best.placements]
        choices = [[], [], lengths, self._rng.permutation(lengths)[:1].tolist()]
        return choices[self._rng.integers(len(choices))]

    def _start_from_pattern(self, problem: SearchProblem, incumbent: Incumbent, budget: Budget) -> None:
        """Go on from a filled pattern if that beats the first solution, at temperatures low enough to preserve it."""
        if not problem.resumed:
            board = from_pattern(incumbent.best, problem, self._rng, lambda: budget.spent(0) < _MOST_PATTERN_SHARE)
            if board is None or not incumbent.offer(board):
                return
            self._engine.load(board)
        self._engine.parameters = replace(self._engine.parameters, hot=0.22, cold=0.1)


def epoch_moves(board: Board) -> int:
    """The moves in one epoch."""
    return MOVES_PER_CELL * int(board.mask.sum())
