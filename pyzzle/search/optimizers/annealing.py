"""Simulated annealing with ruin-and-recreate moves, which is the default optimizer."""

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
# In the second half of a search, a stretch ends with a return to the best board this often. Earlier it gains nothing.
_RETURN_CHANCE = 0.03
_MOST_PATTERN_SHARE = 0.5  # A pattern start may use this share of the time, which leaves the rest for annealing.
_DEFAULT_EPOCHS = 20
_MOST_DEFAULT_MOVES = 2_000_000


class Annealing:
    """Anneals the surrogate objective in compiled code, and offers the best boards that it passes.

    If the first objective is not a sum, the surrogate says little about it, so a late acceptance
    search on the objectives themselves shares the epoch.
    """

    name = "anneal"

    def __init__(self, problem: SearchProblem, board: Board, rng: np.random.Generator) -> None:
        self._surrogate = problem.surrogate
        self._engine = problem.steered_engine(board, rng)
        self._engine.allow_islands()
        self._rng, self._idle_stretches = rng, 0
        self._late_acceptance = None if problem.surrogate.leading else LateAcceptance(problem, board, rng)
        moves = epoch_moves(board) // _STRETCHES
        self._stretch = max(moves // 4, 1) if self._late_acceptance else moves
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
        if self._late_acceptance:
            engine.confine_lengths(self._lengths_to_try(incumbent.best))
        for stretch in range(_STRETCHES):
            moves = self._stretch
            if self._late_acceptance and self._idle_stretches > _STRETCHES:
                moves = max(moves // 8, 1)  # Late acceptance is doing better, so it gets the time.
            for done in range(0, moves, _BATCH):
                spent = budget.spent(incumbent.epochs + (stretch + done / moves) / _STRETCHES)
                if spent < 1:
                    found |= engine.anneal(min(_BATCH, moves - done), engine.parameters.temperature(spent))
            self._idle_stretches += 1
            if (
                spent > 0.5
                and engine.run.allows_islands
                and engine.run.has_best
                and self._rng.random() < _RETURN_CHANCE
            ):
                engine.load(engine.best_board())
            if found and not self._surrogate.complete:
                if incumbent.offer(engine.best_board()):
                    self._idle_stretches = 0
                engine.forget_best()
                found = False
            if self._late_acceptance:
                self._late_acceptance.advance(incumbent, budget)
        if found and not incumbent.offer(engine.best_board()) and engine.steering:
            engine.forget_best()  # The solver, which has the last word on stars, did not agree with the kernel.

    def _start_from_pattern(self, problem: SearchProblem, incumbent: Incumbent, budget: Budget) -> None:
        """Go on from a filled pattern if that beats the first solution. A resumed search is only cooled."""
        if not problem.resumed:
            board = from_pattern(incumbent.best, problem, self._rng, lambda: budget.spent(0) < _MOST_PATTERN_SHARE)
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
