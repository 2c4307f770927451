"""From a word list to a full grid in one call."""

from collections.abc import Iterable
from typing import Any

from pyzzle.core.word import Word
from pyzzle.errors import FitError, PyzzleError, quoted, some_of
from pyzzle.progress import Callback
from pyzzle.puzzle import Puzzle
from pyzzle.search.budget import check_whole
from pyzzle.search.limits import longest_slot
from pyzzle.words.dictionary import Dictionary, WordSource, as_dictionary, folded_like, look_up, words_in

_DEFAULT_SIDE = 15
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
    The other arguments are those of `Puzzle` and `Puzzle.solve`.
    """
    if shape is None:
        width = width if width is not None else height if height is not None else _DEFAULT_SIDE
        puzzle = Puzzle(width, width if height is None else height, name=name, seed=seed, dense=dense)
    else:
        from pyzzle.shapes import mask_for

        mask = mask_for(shape, width, height)
        puzzle = Puzzle(mask.width, mask.height, mask=mask, name=name, seed=seed, dense=dense)
    dictionary = as_dictionary(words)
    required = _required_words(dictionary, [include] if isinstance(include, str) else list(include), puzzle)
    _keep_lengths(dictionary, min_length, max_length)
    words_in(dictionary).update((word.cells, word) for word in required)
    puzzle.import_dict(dictionary)
    if pinned := list(pin):
        puzzle.add(pinned)
        puzzle.pin(puzzle.words)
    objectives = _DEFAULT_OBJECTIVES if objective_function is None else objective_function
    cells = [word.cells for word in required]
    puzzle._solve(epoch, "anneal", objectives, time_limit, starts, jobs, verbose, callback, required=cells)
    placed = {placement.word.cells for placement in puzzle.board.placements}
    if (missing := [word.spelling for word in required if word.cells not in placed]) and not puzzle._interrupted:
        raise FitError(
            f"Found no place for {some_of(list(map(quoted, missing)))}. Search for longer, or use a larger grid.",
            missing,
            impossible=False,
        )
    puzzle.pin([word.spelling for word in required if word.cells in placed])
    return puzzle


def _required_words(dictionary: Dictionary, spellings: list[str], puzzle: Puzzle) -> list[Word]:
    if not spellings:
        return []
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
