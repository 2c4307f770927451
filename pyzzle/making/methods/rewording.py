"""What the fills share: once a pattern has its words, they are exchanged for better ones."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.levels import MOST_STARS, Aim, hardness
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import has_block
from pyzzle.core.state import PuzzleState
from pyzzle.kinds import kind_named
from pyzzle.making.outcome import state_showing
from pyzzle.making.progress import Progress
from pyzzle.making.request import Method, Request
from pyzzle.making.searching import aim_for
from pyzzle.search.budget import Budget
from pyzzle.search.fill.assignment import Assignment
from pyzzle.search.fill.lettering import seat_alphabet, tie_down_letters
from pyzzle.search.fill.levelling import Answer, can_meter, compiled_measure, steer
from pyzzle.solver.aids.prizes import lacking_letters
from pyzzle.solver.human.stars import central_word, solve_of

_EPOCH_WORK_PER_SLOT = 150_000
_SEATING_WORK_PER_SLOT = 1_500_000
_PATIENCE = 50  # The first fill may take this many epochs' work for each epoch that is asked for.
_PATIENCE_SLOTS = (40, 400)  # A tiny pattern can be as hard as a larger one, and a huge one must not take hours.
_SLOTS_PER_SPARE_EPOCH = 16  # A fill that is not found has used this up, so a large pattern gets no second try.
_EXCHANGES, _FAIR_EXCHANGES = 35, 10  # For each slot and epoch, with a level and without.
_SHARE_FOR_WEIGHT, _SHARE_WITHOUT_A_LEVEL = 0.2, 0.8
_VARIATIONS_PER_LETTER = 600
_MOST_WORDS_TO_STEER = 300


class Rewording(Method):
    """Finds a first fill, makes its words heavier, and then changes them for the keyword and the level.

    `blank` has the givens and pins that the puzzle is to have, but no words. It will have about `slots` of them.
    """

    optimizer = "backtracking"
    epochs, retry_epochs, spare_epochs = 4.0, 1.0, 12.0

    def __init__(self, request: Request, blank: PuzzleRecord, slots: int) -> None:
        super().__init__(request)
        self._blank, self._slots, self._tries = blank, int(np.clip(slots, *_PATIENCE_SLOTS)), 0
        self._is_lettered = kind_named(blank.kind).grid_wishes.lettered

    @abstractmethod
    def _first_fill(self, budget: Budget) -> Assignment | None:
        """A word in every slot, or None if the budget runs out."""

    @abstractmethod
    def _not_found(self, budget: Budget) -> Exception:
        """The refusal for a first fill that was not found."""

    def search(self, budget: Budget, spare: Budget, progress: Progress) -> PuzzleState:
        """A fill whose words are exchanged for heavier ones, and then for the keyword and the level."""
        self._tries += 1
        first = budget.part(_PATIENCE * max(budget.work, 1) * _EPOCH_WORK_PER_SLOT * self._slots)
        if (assignment := self._first_fill(first)) is None:
            spare.used += self._slots / _SLOTS_PER_SPARE_EPOCH
            raise KeyboardInterrupt if budget.stop.by_ctrl_c else self._not_found(first)
        self._assignment, can_gain = assignment, True
        aim = self._aim()
        if self._is_lettered:
            assignment.alphabet = assignment.index.alphabet
            if not assignment.index.has_theme:
                seat_alphabet(assignment, self.rng, budget.part(math.inf))
        # A level has most of the budget, and heavier words then have no more than their usual epochs.
        level = self.requirements.level
        share = _SHARE_FOR_WEIGHT if level else _SHARE_WITHOUT_A_LEVEL if aim else 1
        weighing = Budget(
            min(budget.work, self.epochs) if level else budget.work, share * budget.seconds_left, budget.stop
        )

        def report(spent: float, best: Answer | None = None) -> None:
            board = current = self._board
            if best is not None:
                working, assignment.answer = assignment.answer, best
                board, assignment.answer = self._board, working
            epoch, summary = progress.recorder.epochs_of(0) + 1, f"mean weight {board.weight / board.nwords:.3g}"
            progress.end_epoch(0, epoch, spent, board, (spent,), summary, lambda: current)

        progress.recorder.measure(0, 0, self._board)
        while can_gain and not weighing.is_spent:
            assignment.seat_theme(weighing.part(_SEATING_WORK_PER_SLOT * len(assignment.spans)))
            seat_alphabet(assignment, self.rng, weighing.part(_SEATING_WORK_PER_SLOT * len(assignment.spans)))
            can_gain = assignment.improve(weighing.part(_EPOCH_WORK_PER_SLOT * len(assignment.spans)))
            weighing.used += 1
            report(share * weighing.spent())
        self._bring_in_keyword()
        if self._is_lettered:
            lacking = len(self._lacking)
            tie_down_letters(assignment, self.rng, budget.part(math.inf), lambda: len(self._lacking) <= lacking)
        if aim:
            self._steer(aim, budget, lambda spent, best: report(share + (1 - share) * spent, best))
        return self._state

    def refine(self, grid: PuzzleState, seed: int) -> PuzzleState:
        """The fill as it is, since the search has seen to its keyword and its level."""
        return grid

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
        if not keyword:
            return []
        needed = keyword.cells if kind_named(self._blank.kind).marks_keyword else tuple(dict.fromkeys(keyword.cells))
        return lacking_letters(self._board, needed, self._blank.own_givens)

    def _bring_in_keyword(self) -> None:
        """Change words until the grid has the keyword's letters, or that seems hopeless."""
        assignment, lacking = self._assignment, self._lacking
        for _ in range(_VARIATIONS_PER_LETTER * len(lacking)):
            before = assignment.answer.copy()
            slot = int(self.rng.integers(len(before)))
            assignment.bring_in(lacking[self.rng.integers(len(lacking))], slot)
            if (assignment.answer != before).any() and len(still := self._lacking) <= len(lacking):
                lacking = still
            else:
                assignment.answer = before
            if not lacking:
                return

    def _aim(self) -> Aim | None:
        """The level, or else a fair solve without further givens. A fill-in has that anyway, and other kinds none."""
        requirements, slots = self.requirements, self._assignment.slots
        kind = kind_named(self._blank.kind)
        if not (kind.is_graded and kind.level_needs_steering):
            return None
        is_all_crossed = np.count_nonzero(slots.crosser >= 0) == slots.length.sum()
        fair = None if is_all_crossed else Aim(1, MOST_STARS, starter=requirements.whole_words)
        return aim_for(requirements, hardest=True) or fair

    def _steer(self, aim: Aim, budget: Budget, report: Callable[[float, Answer], None]) -> None:
        """Exchange words toward the aim. Where a solve cannot be compiled, it takes the work of many exchanges."""
        assignment, slots, givens = self._assignment, len(self._assignment.spans), self._blank.own_givens
        givens = givens or frozenset(central_word(self._board).positions if aim.starter else ())
        effort = _EXCHANGES if self.requirements.level else _FAIR_EXCHANGES
        share = budget.part(effort * min(slots, _PATIENCE_SLOTS[1]) * max(budget.work, 1))
        keyword = self.requirements.keyword

        def interpreted() -> tuple[float, float]:
            share.used += slots
            solve = solve_of(self._board, givens, self.requirements.spare)
            return solve.shortfall(aim.least, aim.most), hardness(solve.work, solve.stalls)

        def is_allowed() -> bool:
            return not keyword or len(lacking_letters(self._board, keyword.cells, givens)) <= lacking

        if can_meter(assignment):
            with budget.paused(), share.paused():
                (measure := compiled_measure(assignment, aim, givens))()
        elif self.requirements.level and slots <= _MOST_WORDS_TO_STEER:
            measure = interpreted
        else:
            return
        lacking = len(lacking_letters(self._board, keyword.cells, givens)) if keyword else 0
        steer(assignment, measure, aim, self.rng, share, is_allowed, lambda best: report(share.spent(), best))
