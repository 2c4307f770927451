"""Every word of a list, in the smallest grid."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pyzzle.core.mask import MAX_SIDE, as_size
from pyzzle.core.word import Word
from pyzzle.errors import FitError, PyzzleError, warn
from pyzzle.fit_task import FitTask, longest_word, names_of
from pyzzle.guarantee import Attempt, ambiguity, delivered
from pyzzle.making.finishing import Requirements
from pyzzle.making.progress import Callback, ProgressBar
from pyzzle.puzzle import Puzzle, puzzle_showing
from pyzzle.search.fit import linking
from pyzzle.search.fit.shrinking import EPOCH_MOVES, fitting_problem
from pyzzle.search.run import plan_for
from pyzzle.words.dictionary import WordSource, as_dictionary, folded_like, words_in

_DEFAULT_MOVES_PER_WORD = 12_000
_MOST_DEFAULT_MOVES = 2_500_000
_RETRIES = 8


def fit(
    words: WordSource,
    *,
    max_size: int | tuple[int, int] | None = None,
    filler: WordSource | None = None,
    allow_missing: bool = False,
    level: str | None = None,
    whole_words: bool = False,
    min_givens: int = 0,
    keyword: str | None = None,
    leftover: str | bool = False,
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
    The puzzle has exactly one solution. The other arguments are those of `Puzzle`, `solve` and `make_unique`;
    `leftover=True` holds back one word of the list.
    """
    blank = Puzzle(1, 1, name=name, seed=seed)
    limit = (MAX_SIDE, MAX_SIDE) if max_size is None else as_size(max_size)
    dictionary = as_dictionary(words)
    requirements = Requirements.of(dictionary, level, whole_words, min_givens, keyword, leftover or False)
    if requirements.leftover is True:
        requirements = replace(
            requirements, leftover=_word_to_hold_back(list(words_in(dictionary).values()), requirements, blank._rng)
        )
    listed = [word for word in words_in(dictionary).values() if word != requirements.leftover]
    if not listed:
        raise PyzzleError("The list has no word besides the leftover.")
    default_moves = min(_DEFAULT_MOVES_PER_WORD * max(len(listed), 10), _MOST_DEFAULT_MOVES)
    plan = plan_for(epoch, time_limit, starts, jobs, default_moves // EPOCH_MOVES)
    spare = [] if filler is None else list(words_in(folded_like(dictionary, filler) - dictionary).values())
    fillers = [
        word for word in spare if len(word.cells) <= longest_word(limit) and word.cells not in requirements.answers
    ]
    task = FitTask(listed, fillers, limit, dense, allow_missing)
    task.check_letters()

    def attempts() -> Iterator[Attempt]:
        for retry in range(1 + _RETRIES * (requirements.level is not None)):
            budget = plan_for(1 + default_moves // EPOCH_MOVES // 10, None, 1, 1, 0) if retry else plan
            try:
                with ProgressBar(budget, verbose, callback) as progress:
                    board = task.enumerated(budget, blank._rng, lambda board: ambiguity(board, requirements))
                    board = board or task.searched(budget, blank._rng, progress)
            except FitError:
                if retry:
                    continue
                raise
            # A retry is short, so it may fail where the first search did not. That must cost no word.
            task.allow_missing = False
            puzzle = puzzle_showing(blank, board, dictionary, "fit")
            progress.conclude(puzzle)
            yield puzzle, fitting_problem([placement.word for placement in board.placements], blank._rng)

    puzzle = delivered(attempts(), requirements)
    puzzle.shrink()
    if added := [p.word for p in puzzle.board.placements if p.word.cells not in words_in(dictionary)]:
        warn(f"Added from the filler list, to connect the words: {names_of(added)}.")
    return puzzle


def _word_to_hold_back(words: list[Word], requirements: Requirements, rng: np.random.Generator) -> Word:
    """One that shares its length with another, and that neither the other words nor the keyword need."""
    lengths = Counter(len(word.cells) for word in words)
    shuffled = [words[index] for index in rng.permutation(len(words)).tolist()]
    keyword = Counter(requirements.keyword.cells if requirements.keyword else ())
    for word in sorted(shuffled, key=lambda word: lengths[len(word.cells)] < 2)[:50]:
        rest = [other for other in words if other != word]
        if len(linking.letter_groups(rest)) == 1 and keyword <= Counter(cell for other in rest for cell in other.cells):
            return word
    return shuffled[0]
