"""From a word list to a full grid in one call."""

import copy
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from pyzzle.core.word import Cells, Word
from pyzzle.errors import FitError, PyzzleError, check_whole, quoted, some_of, warn
from pyzzle.guarantee import Attempt, delivered
from pyzzle.making.finishing import Requirements
from pyzzle.making.progress import Callback
from pyzzle.puzzle import Puzzle
from pyzzle.search.carriers import carriers
from pyzzle.search.limits import longest_slot
from pyzzle.search.optimizers.annealing import epoch_moves
from pyzzle.search.problem import SearchProblem
from pyzzle.words.dictionary import Dictionary, WordSource, as_dictionary, folded_like, look_up, words_in

_DEFAULT_SIDE = 15
_RETRIES = 16
_RETRY_MOVES = 100_000
_DEFAULT_OBJECTIVES = ("variety", "weight", "cross_count")


def generate(
    words: WordSource,
    width: int | None = None,
    height: int | None = None,
    *,
    shape: Any = None,
    min_length: int | None = None,
    max_length: int | None = None,
    include: str | Iterable[str] = (),
    pin: Iterable[tuple[int, int, int, str]] = (),
    objective_function: Any = None,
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
    """Fill a grid from `words`: a `Dictionary`, or anything that it reads. The default is 15×15, with mixed lengths.

    `shape` is a `Mask`, an array, a shape's name, an image, a drawing or a short text. The words in
    `include` appear somewhere, and each (ori, i, j, word) in `pin` in that place; both end up pinned.
    The puzzle has exactly one solution. The other arguments are those of `Puzzle`, `solve` and `make_unique`.
    """
    if shape is None:
        width = width if width is not None else height if height is not None else _DEFAULT_SIDE
        puzzle = Puzzle(width, width if height is None else height, name=name, seed=seed, dense=dense)
    else:
        from pyzzle.shapes import mask_for

        mask = mask_for(shape, width, height)
        puzzle = Puzzle(mask.width, mask.height, mask=mask, name=name, seed=seed, dense=dense)
    dictionary = as_dictionary(words)
    required = _required_words(dictionary, _items("include", include), puzzle)
    _keep_lengths(dictionary, min_length, max_length)
    requirements = Requirements.of(dictionary, level, whole_words, min_givens, keyword, leftover or False)
    for answer in requirements.answers:
        words_in(dictionary).pop(answer, None)
    words_in(dictionary).update((word.cells, word) for word in required)
    if not dictionary:
        raise PyzzleError("The list has no word besides the keyword or the leftover.")
    puzzle.import_dict(dictionary)
    if pinned := _items("pin", pin):
        puzzle.add(pinned)
        puzzle.pin(puzzle.words)
    objectives = _DEFAULT_OBJECTIVES if objective_function is None else objective_function

    def attempts() -> Iterator[Attempt]:
        for retry in range(1 + _RETRIES * bool(requirements.level or requirements.keyword)):
            draft = puzzle._copy(puzzle._state, puzzle._rng)
            if retry and requirements.level in ("medium", "hard"):
                draft._use(_with_fewer_lengths(dictionary, retry, [word.cells for word in required], requirements))
            wanted = [word.cells for word in required] + _keyword_carriers(draft, requirements, every_letter=retry > 0)
            epochs, seconds = (max(1, _RETRY_MOVES // epoch_moves(draft.board)), None) if retry else (epoch, time_limit)
            # With one length, the most words make the most crossings, and leave many equally good grids to try.
            goal = "nwords" if retry > 2 and requirements.level == "hard" and objective_function is None else objectives
            draft._solve(epochs, "anneal", goal, seconds, starts, jobs, verbose, callback, wanted)
            puzzle._rng = draft._rng
            try:
                _pin_required(draft, required)
            except FitError:
                if retry:  # It is short, so it may fail where the first search did not.
                    continue
                raise
            record = draft._state.record
            yield draft, SearchProblem.of(record.board, draft._pool, draft._state.objectives, record.pins, draft._rng)

    return delivered(attempts(), requirements)


def _items(name: str, given: Any) -> list[Any]:
    if given is not None and not isinstance(given, Iterable):
        raise PyzzleError(f"`{name}` must be a list, not {given!r}.")
    return [] if given is None else [given] if isinstance(given, str) else list(given)


def _pin_required(puzzle: Puzzle, required: list[Word]) -> None:
    placed = {placement.word.cells for placement in puzzle.board.placements}
    if missing := [word.spelling for word in required if word.cells not in placed]:
        reason = f"Found no place for {some_of(list(map(quoted, missing)))}."
        if not puzzle._interrupted:
            raise FitError(f"{reason} Search for longer, or use a larger grid.", missing, impossible=False)
        warn(reason)
    puzzle.pin([word.text for word in required if word.cells in placed])


def _keyword_carriers(puzzle: Puzzle, requirements: Requirements, every_letter: bool) -> list[Cells]:
    if not requirements.keyword:
        return []
    words = puzzle._pool.lexicon(puzzle.board).words
    return carriers(requirements.keyword, words, int(puzzle.mask.sum()) // 2, puzzle._rng, every_letter=every_letter)


def _with_fewer_lengths(
    dictionary: Dictionary, retry: int, required: list[Cells], requirements: Requirements
) -> Dictionary:
    """The words of a few common lengths: the more words share a length, the more a solver must reason."""
    narrower = copy.copy(dictionary)
    listed = words_in(narrower)
    counts = Counter(map(len, listed))
    ranked = sorted(counts, key=lambda length: (-min(counts[length], 400), abs(length - 4.6)))
    # Three lengths, two, and then the commonest ones alone, in turn.
    kept = ranked[: 4 - retry] if retry < 3 else [ranked[(retry + 1) % min(2, len(ranked))]]
    needed = set(requirements.keyword.cells if requirements.keyword else ())
    needed -= {letter for cells in listed if len(cells) in kept for letter in cells if letter in needed}
    for cells in [
        cells for cells in listed if len(cells) not in kept and cells not in required and needed.isdisjoint(cells)
    ]:
        del listed[cells]
    return narrower


def _required_words(dictionary: Dictionary, spellings: list[str], puzzle: Puzzle) -> list[Word]:
    if not spellings:
        return []
    for spelling in spellings:
        if not isinstance(spelling, str) or len(look_up(dictionary, spelling).cells) < 2:
            raise PyzzleError(f"`include` takes words of two or more letters, not {quoted(spelling)}.")
    words = [look_up(dictionary, spelling) for spelling in folded_like(dictionary, spellings)]
    longest = longest_slot(puzzle.mask)
    if too_long := [word.spelling for word in words if len(word.cells) > longest]:
        reason = f"The grid has no line long enough for {some_of(list(map(quoted, too_long)))}."
        raise FitError(reason, too_long, impossible=True)
    return words


def _keep_lengths(dictionary: Dictionary, least: int | None, most: int | None) -> None:
    if least is None and most is None:
        return
    shortest = 2 if least is None else check_whole("min_length", least, 1)
    longest = float("inf") if most is None else check_whole("max_length", most, max(shortest, 2))
    listed = words_in(dictionary)
    for cells in [cells for cells in listed if not shortest <= len(cells) <= longest]:
        del listed[cells]
    if not listed:
        raise PyzzleError("No word in the list has a length from `min_length` to `max_length`.")
