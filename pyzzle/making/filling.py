"""What `fill` and `fill_in` share: their budget, and the way from a first fill to a puzzle."""

import math
import time
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.levels import MOST_STARS, stars_for
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import has_block
from pyzzle.making.finishing import finish, left_unfinished
from pyzzle.making.outcome import Outcome, state_showing
from pyzzle.making.progress import ProgressBar
from pyzzle.making.requirements import Requirements
from pyzzle.search.fill.allowance import Allowance
from pyzzle.search.fill.filler import Filler
from pyzzle.solver.aids.keyword import lacking_letters
from pyzzle.solver.exact.checking import check, posed
from pyzzle.solver.human.stars import stages
from pyzzle.words.vocabulary import Vocabulary

DEFAULT_EPOCHS = 4
_EPOCH_WORK_PER_SLOT = 150_000
_PATIENCE = 50  # The first fill may take this many epochs' work for each epoch that is asked for.
_PATIENCE_SLOTS = (40, 400)  # A tiny pattern can be as hard as a larger one, and a huge one must not take hours.
_ENDLESS_EPOCHS = 10**6  # Work is counted down, so a search that only the clock ends needs a finite amount.
_IDLE_VARIATIONS = 200
_SHARE_AIMED = 0.5
_WORTH_KEPT = 0.93  # Unchecked, a harder puzzle drifts toward obscure words.
_VARIATIONS_PER_LETTER = 600
_CHECK_BUDGET = 20_000
_MOST_WORDS_TO_VARY = 300


@dataclass(frozen=True)
class Commission:
    """A puzzle to be made from a fill. `blank` has the givens and pins that it is to have, but no words yet."""

    blank: PuzzleRecord
    vocabulary: Vocabulary
    requirements: Requirements
    progress: ProgressBar
    rng: np.random.Generator

    def allowance(self, slots: int) -> Allowance:
        """What the search for a first fill may spend, from now on."""
        plan = self.progress.plan
        epochs = min(max(plan.epochs, 1), _ENDLESS_EPOCHS)
        work = _PATIENCE * epochs * _EPOCH_WORK_PER_SLOT * int(np.clip(slots, *_PATIENCE_SLOTS))
        return Allowance(work, time.perf_counter() + plan.seconds, plan.stop, self.progress.is_unwanted)

    def board(self, filler: Filler) -> Board:
        """The grid of a complete fill."""
        board = with_placements(self.blank.board, filler.placements)
        return replace(board, dense=has_block(board.letters))


def improve(filler: Filler, commission: Commission, deadline: float) -> None:
    """Exchange words for heavier ones, epoch by epoch, until the plan ends or all are of the heaviest."""
    progress, plan = commission.progress, commission.progress.plan
    for epoch in count(1):
        allowance = Allowance(_EPOCH_WORK_PER_SLOT * len(filler.spans), deadline, plan.stop)
        if epoch > plan.epochs or allowance.is_spent:
            return
        can_go_on = filler.improve(allowance)
        board = commission.board(filler)
        timed = 1 - (deadline - time.perf_counter()) / plan.seconds if plan.seconds < math.inf else 0
        summary = f"mean weight {board.weight / board.nwords:.3g}"
        progress.advance(0, max(epoch / plan.epochs, timed), board, (board.weight,), summary)
        if not can_go_on:
            return


def finished(filler: Filler, commission: Commission) -> Outcome:
    """The puzzle, with words changed if its keyword or level calls for that. After Ctrl-C, it is the bare fill."""
    requirements, rng = commission.requirements, commission.rng
    outcome = _outcome(filler, commission)
    try:
        if commission.progress.conclude():
            raise KeyboardInterrupt
        before = filler.answer.copy()
        _bring_in_keyword(filler, commission)
        _harden(filler, commission)
        if (filler.answer != before).any():
            outcome = _outcome(filler, commission)
        listed = commission.vocabulary.words.values()
        return replace(outcome, state=finish(outcome.state, requirements, listed, int(rng.integers(2**31))))
    except KeyboardInterrupt:
        return left_unfinished(outcome, requirements)


def _outcome(filler: Filler, commission: Commission) -> Outcome:
    state = state_showing(commission.blank, commission.board(filler), "fill")
    return Outcome(state, commission.vocabulary, commission.rng)


def _bring_in_keyword(filler: Filler, commission: Commission) -> None:
    """Change words until the grid has the keyword's letters, or that seems hopeless."""
    lacking, rng = _lacking(filler, commission), commission.rng
    for _ in range(_VARIATIONS_PER_LETTER * len(lacking)):
        before = filler.answer.copy()
        filler.vary(int(rng.integers(len(before))), lacking[rng.integers(len(lacking))])
        if (filler.answer != before).any() and len(still := _lacking(filler, commission)) <= len(lacking):
            lacking = still
        else:
            filler.answer = before
        if not lacking:
            return


def _lacking(filler: Filler, commission: Commission) -> list[str]:
    keyword = commission.requirements.keyword
    return lacking_letters(commission.board(filler), keyword.cells, commission.blank.givens) if keyword else []


def _harden(filler: Filler, commission: Commission) -> None:
    """Change the words that a solver finds at the hardest step, until it has the stars or nothing more is gained."""
    level, rng = commission.requirements.level, commission.rng
    if not level or len(filler.spans) > _MOST_WORDS_TO_VARY:
        return
    (stars, ways_on), idle = _hardest_step(filler, commission), 0
    least_worth = int(_WORTH_KEPT * filler.worth)
    while stars < stars_for(level)[0] and idle < _IDLE_VARIATIONS:
        before, idle = filler.answer.copy(), idle + 1
        # A word also stops being certain when one elsewhere becomes its rival.
        filler.vary(int(rng.choice(ways_on if rng.random() < _SHARE_AIMED else len(before))), least_worth=least_worth)
        if (filler.answer == before).all():
            continue
        new_stars, new_ways_on = _hardest_step(filler, commission)
        gain = new_stars - stars or len(ways_on) - len(new_ways_on)
        if gain < 0 or _lacking(filler, commission):
            filler.answer = before
        else:
            stars, ways_on, idle = new_stars, new_ways_on, 0 if gain else idle


def _hardest_step(filler: Filler, commission: Commission) -> tuple[int, list[int]]:
    """The stars, and the slots that the tightest of the steps with so many settles.

    A grid with several solutions has no stars: the givens that it needs would make it easier.
    """
    board, spare, givens = commission.board(filler), commission.requirements.spare, commission.blank.givens
    problem, known = posed(board, spare, givens)
    steps = list(stages(problem, problem.numbered(known)))
    left_after = [*(step.open_slots for step in steps[1:]), ()]
    stars = max(step.stars for step in steps)
    settled = (
        set(s.open_slots).difference(left) for s, left in zip(steps, left_after, strict=True) if s.stars == stars
    )
    numbers = {tuple(span.positions): slot for slot, span in enumerate(filler.spans)}
    slots = sorted(numbers[tuple(problem.slots[slot])] for slot in min(settled, key=len))
    is_ambiguous = stars == MOST_STARS and check(board, givens, spare=spare, budget=_CHECK_BUDGET).status != "unique"
    return 0 if is_ambiguous else stars, slots
