"""What stands in the way of placing every word, and the two ways to search."""

import contextlib
from collections.abc import Callable, Sequence

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import MAX_SIDE
from pyzzle.core.objectives import ObjectiveValues
from pyzzle.core.rules import drop_words, islands
from pyzzle.core.word import MAX_WORD_CELLS, Word
from pyzzle.errors import FitError, PlacementError, quoted, some_of, warn
from pyzzle.making.progress import ProgressBar
from pyzzle.search.budget import SearchBudget
from pyzzle.search.fit import boxes, enumeration, linking
from pyzzle.search.fit.boxes import Size
from pyzzle.search.fit.shrinking import Shrinker, fitting_problem, merit
from pyzzle.search.run import Plan, best_of_starts

_MOST_LETTERS = MAX_SIDE**2 // 2
_MOST_WORDS_FOR_A_PROOF = 16
_SHARE_FOR_PLACING = 0.7  # When a partial puzzle will do, the rest of the budget shrinks it.


class FitTask:
    """The words still to be placed. Each obstacle raises, or with `allow_missing` warns and sheds words."""

    def __init__(self, words: list[Word], fillers: list[Word], limit: Size, dense: bool, allow_missing: bool) -> None:
        self.words, self.fillers, self.limit = words, fillers, limit
        self.dense, self.allow_missing = bool(dense), allow_missing
        self.within = f"within {limit[0]}×{limit[1]}"
        self._listed = frozenset(words)
        self._is_impossible = False

    def check_letters(self) -> None:
        """Find at once what no search could overcome."""
        if too_long := [word for word in self.words if len(word.cells) > longest_word(self.limit)]:
            names = some_of([f"{quoted(word.spelling)} ({len(word.cells)} cells)" for word in too_long])
            self._shed(too_long, f"No line {self.within} is long enough for {names}.", impossible=True)
        letters = sum(len(word.cells) for word in self.words)
        if letters > _MOST_LETTERS:
            raise FitError(
                f"The list has {letters:,} letters, and `fit` takes at most {_MOST_LETTERS:,}. Use `generate` "
                "to fill a grid from a large list.",
                [],
                impossible=False,
            )
        self.words = self.words + linking.bridging_words(self.words, self.fillers)
        main, *others = linking.letter_groups(self.words)
        if others:
            self._shed([word for group in others for word in group], _describe_groups(main, others), impossible=True)
        if self.allow_missing or self.fillers:
            return
        crossings = linking.most_crossings(self.words)
        if crossings < len(self.words) - 1:
            reason = f"{len(self.words)} words need {len(self.words) - 1} crossings, but the letters of "
            reason += f"{names_of(self.words)} allow only {crossings}."
            self._shed(self.words, reason, impossible=True)
        if letters - crossings > _most_letters(self.limit, self.dense):
            reason = (
                f"The words {names_of(self.words)} need at least {letters - crossings} cells, too many {self.within}."
            )
            self._shed(self.words, reason, impossible=True)

    def enumerated(self, plan: Plan, rng: np.random.Generator, fault: Callable[[Board], float]) -> Board | None:
        """The very smallest layout, if the list is short enough to try them all; after Ctrl-C, the smallest so far."""
        return self._tried_all(plan, rng, fault) if len(self.words) <= enumeration.MOST_WORDS else None

    def _tried_all(self, plan: Plan, rng: np.random.Generator, fault: Callable[[Board], float]) -> Board | None:
        search = enumeration.Enumeration(self.words, self.limit, self.dense)
        try:
            search.run()
        except KeyboardInterrupt:
            search.complete = False
            plan.stop.set()
        if search.best and (search.complete or plan.stop.is_set()):
            layouts = [search.best[index] for index in rng.permutation(len(search.best))[:50].tolist()]
            return min((boxes.framed(layout, self.limit, self.dense) for layout in layouts), key=fault)
        self._is_impossible = search.complete and not self.fillers
        if self._is_impossible and not self.allow_missing:
            self._shed(self.words, self._no_grid(), impossible=True)
        return None

    def searched(self, plan: Plan, rng: np.random.Generator, progress: ProgressBar) -> Board:
        """The smallest layout that annealing finds."""

        def find_help(missing: list[Word], placed: list[Word]) -> Word | None:
            used = {*missing, *placed}
            return linking.helpful_word(missing, placed, (word for word in self.fillers if word not in used))

        def work(start: int, rng: np.random.Generator, budget: SearchBudget) -> tuple[ObjectiveValues, Board]:
            def report(board: Board, spent: float) -> None:
                progress.advance(
                    start, spent, board, merit(board), f"{board.nwords} words in {board.width}×{board.height}"
                )

            shrinker = Shrinker(self.words, self.limit, self.dense, rng, budget, report)
            shrinker.place_all(_SHARE_FOR_PLACING if self.allow_missing else 1, find_help)
            shrinker.best = self._without_idle_fillers(shrinker.best)
            shrinker.shrink()
            best = self._without_idle_fillers(shrinker.best)
            return (-len(self._missing_from(best)), -best.nwords, -best.mask.size), best

        fitting_problem(self.words[:1], rng).warm_up()
        board = best_of_starts(plan, rng, work)
        if self._missing_from(board) and enumeration.MOST_WORDS < len(self.words) <= _MOST_WORDS_FOR_A_PROOF:
            # Words that are this hard to connect have few layouts, so trying them all may settle the matter.
            board = (None if plan.stop.is_set() else self._tried_all(plan, rng, lambda board: 0)) or board
        if missing := self._missing_from(board):
            self.allow_missing |= plan.stop.is_set()
            self._shed(missing, self._no_grid() if self._is_impossible else self._not_found(missing), impossible=False)
        return board

    def _no_grid(self) -> str:
        where = "" if min(self.limit) == MAX_SIDE else f" {self.within}"
        return f"No grid{where} holds all of {names_of(self.words)}. More words would give them more to cross."

    def _not_found(self, missing: list[Word]) -> str:
        larger = ", allow a larger grid" if min(self.limit) < MAX_SIDE else ""
        return (
            f"Found no place for {names_of(missing)} in the time given, though there may be one. "
            f"Search for longer{larger} or add filler words."
        )

    def _without_idle_fillers(self, board: Board) -> Board:
        """A filler that was tried early may hold nothing together once another is in."""
        for filler in [placement for placement in board.placements if placement.word not in self._listed]:
            with contextlib.suppress(PlacementError):
                rest = drop_words(board, [filler])
                if len(islands(rest)) == 1:
                    return self._without_idle_fillers(boxes.framed(rest.placements, self.limit, self.dense))
        return board

    def _missing_from(self, board: Board) -> list[Word]:
        placed = {placement.word for placement in board.placements}
        return [word for word in self.words if word in self._listed and word not in placed]

    def _shed(self, words: list[Word], reason: str, *, impossible: bool) -> None:
        if not self.allow_missing or len(words) == len(self.words):
            verdict = "It is impossible to fit every word. " if impossible else ""
            raise FitError(verdict + reason, [word.spelling for word in words], impossible=impossible)
        warn(f"Left out {names_of(words)}. {reason.replace(f'place for {names_of(words)}', 'place')}")
        lost = set(words)
        self.words = [word for word in self.words if word not in lost]


def longest_word(limit: Size) -> int:
    """The most cells that a word can have within `limit`."""
    return min(max(limit), MAX_WORD_CELLS)


def _most_letters(limit: Size, dense: bool) -> int:
    """In a classic grid, each 2×2 square has an empty cell."""
    width, height = limit
    return width * height - (0 if dense else (width // 2) * (height // 2))


def names_of(words: Sequence[Word]) -> str:
    """A few of the words, for a message."""
    return some_of([quoted(word.spelling) for word in words], 8)


def _describe_groups(main: list[Word], others: list[list[Word]]) -> str:
    advice = "Add a word, or filler words, with letters of both."
    if len(main) > 1 and all(len(group) == 1 for group in others):
        loners = [group[0] for group in others]
        return f"{names_of(loners)} {'shares' if len(loners) == 1 else 'share'} no letter with any other word. {advice}"
    groups = some_of([f"[{names_of(group)}]" for group in (main, *others)])
    return f"These groups share no letter: {groups}. {advice}"
