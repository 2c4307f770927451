"""What `fill` and `fill_in` share: their budget, and the way from a first fill to a puzzle."""

import math
import threading
import time
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.levels import stars_for
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import has_block
from pyzzle.core.word import Position
from pyzzle.making.finishing import finish, left_unfinished
from pyzzle.making.outcome import Outcome, state_showing
from pyzzle.making.progress import ProgressBar
from pyzzle.making.requirements import Requirements
from pyzzle.search.fill.allowance import Allowance
from pyzzle.search.fill.filler import Filler
from pyzzle.solver.aids.keyword import lacking_letters
from pyzzle.solver.human.stars import count_stars
from pyzzle.words.vocabulary import Vocabulary

DEFAULT_EPOCHS = 4
_EPOCH_WORK_PER_SLOT = 150_000
_PATIENCE = 50  # The first fill may take this many epochs' work for each epoch that is asked for.
_PATIENCE_SLOTS = (40, 400)  # A tiny pattern can be as hard as a larger one, and a huge one must not take hours.
_VARIATIONS_FOR_A_LEVEL = 60
_VARIATIONS_PER_LETTER = 150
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
        work = _PATIENCE * max(plan.epochs, 1) * _EPOCH_WORK_PER_SLOT * int(np.clip(slots, *_PATIENCE_SLOTS))
        return Allowance(work, time.perf_counter() + plan.seconds, plan.stop)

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
        if _vary(filler, commission):
            outcome = _outcome(filler, commission)
        listed = commission.vocabulary.words.values()
        return replace(outcome, state=finish(outcome.state, requirements, listed, int(rng.integers(2**31))))
    except KeyboardInterrupt:
        return left_unfinished(outcome, requirements)


def _outcome(filler: Filler, commission: Commission) -> Outcome:
    state = state_showing(commission.blank, commission.board(filler), "fill")
    return Outcome(state, commission.vocabulary, commission.rng)


def _vary(filler: Filler, commission: Commission) -> bool:
    """Change words until the keyword's letters are there and the grid is hard enough. Say whether any was tried."""
    requirements, givens = commission.requirements, commission.blank.givens
    lacking, too_easy = _shortfall(commission.board(filler), requirements, givens)
    tries = _VARIATIONS_PER_LETTER * len(lacking) + _VARIATIONS_FOR_A_LEVEL * bool(too_easy)
    allowance = Allowance(math.inf, math.inf, threading.Event())
    for _ in range(tries):
        before = filler.answer.copy()
        filler.vary(allowance, lacking[commission.rng.integers(len(lacking))] if lacking else None)
        if (filler.answer == before).all():
            continue
        now_lacking, now_too_easy = _shortfall(commission.board(filler), requirements, givens)
        # Words are given up for the keyword only if that gains a letter.
        if len(now_lacking) < len(lacking) or (not lacking and not now_lacking and now_too_easy <= too_easy):
            lacking, too_easy = now_lacking, now_too_easy
        else:
            filler.answer = before
        if not lacking and not too_easy:
            break
    return tries > 0


def _shortfall(board: Board, requirements: Requirements, givens: Collection[Position]) -> tuple[list[str], int]:
    """The keyword's letters that the grid lacks, and the stars."""
    keyword, level = requirements.keyword, requirements.level
    lacking = sorted(lacking_letters(board, keyword.cells, givens)) if keyword else []
    if not level or stars_for(level)[0] == 1 or board.nwords > _MOST_WORDS_TO_VARY:
        return lacking, 0
    return lacking, max(stars_for(level)[0] - count_stars(board, givens, requirements.spare), 0)
