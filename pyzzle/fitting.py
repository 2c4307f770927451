"""Every word of a list, in the smallest grid."""

from collections.abc import Sequence

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import MAX_SIDE, as_size
from pyzzle.core.objectives import Score
from pyzzle.core.word import MAX_WORD_CELLS, Word
from pyzzle.errors import FitError, quoted, some_of, warn
from pyzzle.progress import Callback, ProgressBar
from pyzzle.puzzle import Puzzle, puzzle_showing
from pyzzle.search import boxes, linking, tiny_fit
from pyzzle.search.boxes import Size
from pyzzle.search.budget import Budget
from pyzzle.search.shrinking import EPOCH_MOVES, Shrinker, fitting_problem, merit
from pyzzle.search.starts import Plan, best_of_starts, plan_for
from pyzzle.words.dictionary import WordSource, as_dictionary, folded_like, words_in

_DEFAULT_MOVES_PER_WORD = 20_000
_MOST_DEFAULT_MOVES = 2_500_000
_MOST_LETTERS = MAX_SIDE**2 // 2
_SHARE_FOR_PLACING = 0.7  # When a partial puzzle will do, the rest of the budget shrinks it.


def fit(
    words: WordSource,
    *,
    max_size: int | tuple[int, int] | None = None,
    filler: WordSource | None = None,
    allow_missing: bool = False,
    name: str = "Criss Cross",
    seed: int | None = None,
    dense: bool = False,
    epoch: int | None = None,
    time_limit: float | None = None,
    starts: int = 1,
    jobs: int = 1,
    verbose: bool = False,
    callback: Callback | None = None,
) -> Puzzle:
    """Place every word, in the smallest grid that the search finds, within `max_size` (width, height) if given.

    Words from the list `filler` are added only where the others do not connect. If some words cannot
    be placed, `FitError` names them; with `allow_missing`, a warning does and the rest are placed.
    """
    blank = Puzzle(1, 1, name=name, seed=seed)
    limit = (MAX_SIDE, MAX_SIDE) if max_size is None else as_size(max_size)
    dictionary = as_dictionary(words)
    listed = list(words_in(dictionary).values())
    default_moves = min(_DEFAULT_MOVES_PER_WORD * max(len(listed), 10), _MOST_DEFAULT_MOVES)
    plan = plan_for(epoch, time_limit, starts, jobs, default_moves // EPOCH_MOVES)
    spare = [] if filler is None else list(words_in(folded_like(dictionary, filler) - dictionary).values())
    task = _Task(
        listed, [word for word in spare if len(word.cells) <= _longest_slot(limit)], limit, dense, allow_missing
    )
    task.check_letters()
    with ProgressBar(plan, verbose, callback) as progress:
        board = task.enumerated(blank._rng) or task.searched(plan, blank._rng, progress)
    if added := [placement.word for placement in board.placements if placement.word.cells not in words_in(dictionary)]:
        warn(f"Added from the filler list, to connect the words: {_names(added)}.")
    puzzle = puzzle_showing(blank, board, dictionary, "fit")
    progress.conclude(puzzle)
    return puzzle


class _Task:
    """The words still to be placed. Each obstacle raises, or with `allow_missing` warns and sheds words."""

    def __init__(self, words: list[Word], fillers: list[Word], limit: Size, dense: bool, allow_missing: bool) -> None:
        self.words, self.fillers, self.limit = words, fillers, limit
        self.dense, self.allow_missing = bool(dense), allow_missing
        self.within = f"within {limit[0]}×{limit[1]}"

    def check_letters(self) -> None:
        """Find at once what no search could overcome."""
        if too_long := [word for word in self.words if len(word.cells) > _longest_slot(self.limit)]:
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
            reason += f"{_names(self.words)} allow only {crossings}."
            self._shed(self.words, reason, impossible=True)
        if letters - crossings > _most_letters(self.limit, self.dense):
            reason = (
                f"The words {_names(self.words)} need at least {letters - crossings} cells, too many {self.within}."
            )
            self._shed(self.words, reason, impossible=True)

    def enumerated(self, rng: np.random.Generator) -> Board | None:
        """The very smallest layout, if the list is short enough to try them all."""
        if len(self.words) > tiny_fit.MOST_WORDS:
            return None
        search = tiny_fit.Enumeration(self.words, self.limit, self.dense)
        search.run()
        if search.complete and search.best:
            return boxes.framed(search.best[rng.integers(len(search.best))], self.limit, self.dense)
        if search.complete and not (self.allow_missing or self.fillers):
            where = "" if min(self.limit) == MAX_SIDE else f" {self.within}"
            self._shed(self.words, f"No grid{where} holds all of {_names(self.words)}.", impossible=True)
        return None

    def searched(self, plan: Plan, rng: np.random.Generator, progress: ProgressBar) -> Board:
        """The smallest layout that annealing finds."""

        def find_help(missing: list[Word], placed: list[Word]) -> Word | None:
            used = {*missing, *placed}
            return linking.helpful_word(missing, placed, (word for word in self.fillers if word not in used))

        def work(start: int, rng: np.random.Generator, budget: Budget) -> tuple[Score, Board]:
            def report(board: Board, spent: float) -> None:
                progress.advance(
                    start, spent, board, merit(board), f"{board.nwords} words in {board.width}×{board.height}"
                )

            shrinker = Shrinker(self.words, self.limit, self.dense, rng, budget, report)
            shrinker.place_all(_SHARE_FOR_PLACING if self.allow_missing else 1, find_help)
            shrinker.shrink()
            return (
                -len(self._missing_from(shrinker.best)),
                -shrinker.best.nwords,
                -shrinker.best.mask.size,
            ), shrinker.best

        fitting_problem(self.words[:1], rng).warm_up()
        board = best_of_starts(plan, rng, work)
        if missing := self._missing_from(board):
            self.allow_missing |= plan.stop.is_set()
            advice = "Search for longer" + (", allow a larger grid" if min(self.limit) < MAX_SIDE else "")
            self._shed(
                missing,
                f"Found no place for {_names(missing)} in the time given, though there may be one. "
                f"{advice} or add filler words.",
                impossible=False,
            )
        return board

    def _missing_from(self, board: Board) -> list[Word]:
        placed = {placement.word for placement in board.placements}
        return [word for word in self.words if word not in placed]

    def _shed(self, words: list[Word], reason: str, *, impossible: bool) -> None:
        if not self.allow_missing or len(words) == len(self.words):
            verdict = "It is impossible to fit every word. " if impossible else ""
            raise FitError(verdict + reason, [word.spelling for word in words], impossible=impossible)
        warn(f"Left out {_names(words)}. {reason}")
        lost = set(words)
        self.words = [word for word in self.words if word not in lost]


def _longest_slot(limit: Size) -> int:
    return min(max(limit), MAX_WORD_CELLS)


def _most_letters(limit: Size, dense: bool) -> int:
    """In a classic grid, each 2×2 square has an empty cell."""
    width, height = limit
    return width * height - (0 if dense else (width // 2) * (height // 2))


def _names(words: Sequence[Word]) -> str:
    return some_of([quoted(word.spelling) for word in words], 8)


def _describe_groups(main: list[Word], others: list[list[Word]]) -> str:
    advice = "Add a word, or filler words, with letters of both."
    if len(main) > 1 and all(len(group) == 1 for group in others):
        loners = [group[0] for group in others]
        return f"{_names(loners)} {'shares' if len(loners) == 1 else 'share'} no letter with any other word. {advice}"
    groups = some_of([f"[{_names(group)}]" for group in (main, *others)])
    return f"These groups share no letter: {groups}. {advice}"
