"""What the two fills share: once a pattern has its words, they are exchanged for better ones."""

from abc import abstractmethod
from dataclasses import replace

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.levels import DEEPEST_LOOK, MOST_STARS, stars_for
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import has_block
from pyzzle.core.state import PuzzleState
from pyzzle.making.outcome import state_showing
from pyzzle.making.progress import Progress
from pyzzle.making.request import Method, Request
from pyzzle.search.budget import Budget
from pyzzle.search.fill.assignment import Assignment
from pyzzle.solver.aids.givens import choose_givens
from pyzzle.solver.aids.prizes import lacking_letters
from pyzzle.solver.human.stars import Solve, central_word, solve_of

_EPOCH_WORK_PER_SLOT = 150_000
_PATIENCE = 50  # The first fill may take this many epochs' work for each epoch that is asked for.
_PATIENCE_SLOTS = (40, 400)  # A tiny pattern can be as hard as a larger one, and a huge one must not take hours.
_SLOTS_PER_SPARE_EPOCH = 16  # A fill that is not found has used this up, so a large pattern gets no second try.
_IDLE_VARIATIONS = 200
_WORTH_KEPT = 0.93  # Unchecked, a harder puzzle drifts toward obscure words.
_VARIATIONS_PER_LETTER = 600
_MOST_WORDS_TO_VARY = 300


class Rewording(Method):
    """Finds a first fill, makes its words heavier, and then changes them for the keyword and the level.

    `blank` has the givens and pins that the puzzle is to have, but no words. It will have about `slots` of them.
    """

    epochs, retry_epochs, spare_epochs = 4, 1, 12

    def __init__(self, request: Request, blank: PuzzleRecord, slots: int) -> None:
        super().__init__(request)
        self._blank, self._slots, self._tries = blank, int(np.clip(slots, *_PATIENCE_SLOTS)), 0

    @abstractmethod
    def _first_fill(self, budget: Budget) -> Assignment | None:
        """A word in every slot, or None if the budget runs out."""

    @abstractmethod
    def _not_found(self, budget: Budget) -> Exception:
        """The refusal for a first fill that was not found."""

    def search(self, budget: Budget, spare: Budget, progress: Progress) -> PuzzleState:
        """A fill whose words are exchanged for heavier ones until the budget ends, or all are of the heaviest."""
        self._tries += 1
        first = budget.part(_PATIENCE * max(budget.work, 1) * _EPOCH_WORK_PER_SLOT * self._slots)
        if (assignment := self._first_fill(first)) is None:
            spare.used += self._slots / _SLOTS_PER_SPARE_EPOCH
            raise KeyboardInterrupt if budget.stop.by_ctrl_c else self._not_found(first)
        self._assignment, can_gain = assignment, True
        while can_gain and not budget.is_spent:
            can_gain = assignment.improve(budget.part(_EPOCH_WORK_PER_SLOT * len(assignment.spans)))
            budget.used += 1
            board = self._board
            progress.advance(
                0, budget.spent(), board, (board.weight,), f"mean weight {board.weight / board.nwords:.3g}"
            )
        return self._state

    def refine(self, grid: PuzzleState, seed: int) -> PuzzleState:
        """The fill, with words changed if its keyword or level calls for that."""
        self._bring_in_keyword()
        if self.requirements.level and len(self._assignment.spans) <= _MOST_WORDS_TO_VARY:
            self._harden(stars_for(self.requirements.level), seed)
        return self._state

    @property
    def _board(self) -> Board:
        board = with_placements(self._blank.board, self._assignment.placements)
        return replace(board, dense=has_block(board.letters))

    @property
    def _state(self) -> PuzzleState:
        return state_showing(self._blank, self._board, "fill")

    @property
    def _lacking(self) -> list[str]:
        keyword = self.requirements.keyword
        return lacking_letters(self._board, keyword.cells, self._blank.own_givens) if keyword else []

    def _bring_in_keyword(self) -> None:
        """Change words until the grid has the keyword's letters, or that seems hopeless."""
        assignment, lacking = self._assignment, self._lacking
        for _ in range(_VARIATIONS_PER_LETTER * len(lacking)):
            before = assignment.answer.copy()
            assignment.vary(int(self.rng.integers(len(before))), lacking[self.rng.integers(len(lacking))])
            if (assignment.answer != before).any() and len(still := self._lacking) <= len(lacking):
                lacking = still
            else:
                assignment.answer = before
            if not lacking:
                return

    def _harden(self, wanted: range, seed: int) -> None:
        """Change words until the solve has enough work, or nothing more is gained. Givens can see to too much."""
        assignment, rng, idle = self._assignment, self.rng, 0
        solve, least_worth = self._solve(seed), int(_WORTH_KEPT * assignment.worth)
        while (lack := solve.shortfall(wanted[0], MOST_STARS)) and solve.stars < wanted[0] and idle < _IDLE_VARIATIONS:
            before, idle = assignment.answer.copy(), idle + 1
            assignment.vary(int(rng.integers(len(before))), least_worth=least_worth)
            if (assignment.answer == before).all():
                continue
            varied = self._solve(seed)
            if (gain := lack - varied.shortfall(wanted[0], MOST_STARS)) < 0 or self._lacking:
                assignment.answer = before
            else:
                solve, idle = varied, 0 if gain else idle

    def _solve(self, seed: int) -> Solve:
        """A person's solve. A grid with several solutions has the givens that it needs, which make it easier."""
        board, requirements, givens = self._board, self.requirements, self._blank.own_givens
        spare, whole_words = requirements.spare, requirements.whole_words
        givens = givens or frozenset(central_word(board).positions if whole_words else ())
        solve = solve_of(board, givens, spare)
        if all(stage.rounds < DEEPEST_LOOK for stage in solve.stages):
            return solve
        avoid = requirements.withheld(board)
        needed = choose_givens(board, spare=spare, kept=givens, avoid=avoid, whole_words=whole_words, seed=seed)
        return solve_of(board, needed.positions, spare) if needed else solve
