"""From a long word list to a full grid with one solution."""

import math
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from pyzzle.core import editing
from pyzzle.core.mask import BoolGrid
from pyzzle.core.state import PuzzleState
from pyzzle.core.word import Word
from pyzzle.errors import FitError, PyzzleError, check_whole, quoted, some_of, warn
from pyzzle.making import searching
from pyzzle.making.finishing import left_unfinished, refuse_placed_leftover, vary_and_finish
from pyzzle.making.outcome import Outcome, blank_record, frame_for, random_stream
from pyzzle.making.requirements import RequirementError, Requirements
from pyzzle.options.groups import GenerateOptions, SelectionOptions, WordSource
from pyzzle.search.carriers import carriers
from pyzzle.search.limits import check_lengths, longest_slot
from pyzzle.search.optimizers.annealing import Annealing, epoch_moves
from pyzzle.search.problem import SearchProblem, WordPool
from pyzzle.words.dictionary import vocabulary_of
from pyzzle.words.vocabulary import Vocabulary

_RETRIES = 16
_RETRY_MOVES = 100_000
_MOST_RETRY_EPOCHS = 4  # A tiny grid has shown all that it can hold long before it has had that many moves.
_DEFAULT_OBJECTIVES = ("variety", "weight", "cross_count")


@dataclass(frozen=True)
class _Brief:
    """What every search of one call starts from. The grid of `start` holds only the pinned words."""

    start: PuzzleState
    vocabulary: Vocabulary
    pool: WordPool
    included: list[Word]
    requirements: Requirements
    options: GenerateOptions
    rng: np.random.Generator


def generate_grid(words: WordSource, width: int | None, height: int | None, options: GenerateOptions) -> Outcome:
    """Choose the words, search, and finish the grid."""
    blank = blank_record(frame_for(width, height, options), options)
    vocabulary = vocabulary_of(words)
    included = _included_words(vocabulary, options["include"], blank.board.mask)
    vocabulary = _of_wanted_lengths(vocabulary, options)
    requirements = Requirements.of(vocabulary, options)
    vocabulary = vocabulary.without(requirements.answers).including(included)
    if not vocabulary.words:
        raise PyzzleError("The list has no word besides the keyword or the leftover.")
    check_lengths(vocabulary.words.values(), vocabulary.own_words, blank.board.mask)

    start = editing.add(PuzzleState.of(blank), vocabulary.look_up, options["pin"])
    start = editing.pin(start, start.record.board.placements, pinned=True)
    refuse_placed_leftover([*included, *(placement.word for placement in start.record.board.placements)], requirements)
    brief = _Brief(start, vocabulary, WordPool(vocabulary.words), included, requirements, options, random_stream(blank))

    searched, problem = _search(brief, retry=0)
    try:
        return _finish(searched, problem, brief)
    except KeyboardInterrupt:
        return left_unfinished(searched, requirements)


def _included_words(vocabulary: Vocabulary, spellings: Iterable[str], mask: BoolGrid) -> list[Word]:
    if not spellings:
        return []
    for spelling in spellings:
        if not isinstance(spelling, str) or len(vocabulary.look_up(spelling).cells) < 2:
            raise PyzzleError(f"`include` takes words of two or more letters, not {quoted(spelling)}.")
    typed = vocabulary_of(spellings, like=vocabulary).words
    words = [vocabulary.words.get(cells, word) for cells, word in typed.items()]
    longest = longest_slot(mask)
    if too_long := [word.spelling for word in words if len(word.cells) > longest]:
        reason = f"The grid has no line long enough for {some_of(list(map(quoted, too_long)))}."
        raise FitError(reason, too_long, impossible=True)
    return words


def _of_wanted_lengths(vocabulary: Vocabulary, options: SelectionOptions) -> Vocabulary:
    least, most = options["min_length"], options["max_length"]
    if least is None and most is None:
        return vocabulary
    shortest = least or 2
    longest = math.inf if most is None else check_whole("max_length", most, max(shortest, 2))
    narrower = vocabulary.keeping(lambda cells: shortest <= len(cells) <= longest)
    if not narrower.words:
        raise PyzzleError("No word in the list has a length from `min_length` to `max_length`.")
    return narrower


def _search(brief: _Brief, retry: int) -> tuple[Outcome, SearchProblem]:
    """The best grid of one search, and the problem that it solves. A retry is short, and aims at the requirements."""
    options, requirements, rng, board = brief.options, brief.requirements, brief.rng, brief.start.record.board
    vocabulary, pool = brief.vocabulary, brief.pool
    if retry and requirements.level in ("medium", "hard"):
        vocabulary = _with_fewer_lengths(brief, retry)
        pool = WordPool(vocabulary.words)
    required = [word.cells for word in brief.included]
    if requirements.keyword:
        cells_on_grid = int(board.mask.sum()) // 2
        required += carriers(
            requirements.keyword, pool.lexicon(board).words, cells_on_grid, rng, every_letter=retry > 0
        )
    goal = options["objective_function"]
    if goal is None:
        # With one length, the most words make the most crossings, and leave many equally good grids to try.
        goal = "nwords" if retry > 2 and requirements.level == "hard" else _DEFAULT_OBJECTIVES
    if retry:
        options = options | {
            "epoch": min(max(1, _RETRY_MOVES // epoch_moves(board)), _MOST_RETRY_EPOCHS),
            "time_limit": None,
        }
    progress = searching.progress_for(options["epoch"], Annealing.default_epochs(board), options)
    objectives = searching.objectives_for(brief.start, goal)
    state = searching.solve(brief.start, pool, rng, Annealing, objectives, progress, required)
    outcome = _with_included_pinned(Outcome(state, vocabulary, rng, progress.conclude()), brief.included)
    return outcome, SearchProblem.of(state.record.board, pool, objectives, outcome.state.record.pins, rng)


def _with_fewer_lengths(brief: _Brief, retry: int) -> Vocabulary:
    """The words of a few common lengths: the more words share a length, the more a solver must reason."""
    listed, keyword = brief.vocabulary.words, brief.requirements.keyword
    counts = Counter(map(len, listed))
    ranked = sorted(counts, key=lambda length: (-min(counts[length], 400), abs(length - 4.6)))
    # It tries three lengths, then two, and then the commonest ones alone, in turn.
    kept = ranked[: 4 - retry] if retry < 3 else [ranked[(retry + 1) % min(2, len(ranked))]]
    needed = set(keyword.cells if keyword else ())
    needed -= {letter for cells in listed if len(cells) in kept for letter in cells if letter in needed}
    included = {word.cells for word in brief.included}
    return brief.vocabulary.keeping(
        lambda cells: len(cells) in kept or cells in included or not needed.isdisjoint(cells)
    )


def _with_included_pinned(outcome: Outcome, included: list[Word]) -> Outcome:
    placed = {placement.word.cells: placement for placement in outcome.state.record.board.placements}
    if missing := [word.spelling for word in included if word.cells not in placed]:
        reason = f"Found no place for {some_of(list(map(quoted, missing)))}."
        if not outcome.interrupted:
            raise FitError(f"{reason} Search for longer, or use a larger grid.", missing, impossible=False)
        warn(reason)
    found = [placed[word.cells] for word in included if word.cells in placed]
    return replace(outcome, state=editing.pin(outcome.state, found, pinned=True))


def _finish(searched: Outcome, problem: SearchProblem, brief: _Brief) -> Outcome:
    """The first grid that meets the requirements. If none does, the refusal of the first search is the one to tell."""
    requirements = brief.requirements
    try:
        return vary_and_finish(searched, problem, requirements)
    except RequirementError:
        for retry in range(1, 1 + _RETRIES * bool(requirements.level or requirements.keyword)):
            with suppress(FitError, RequirementError):
                return vary_and_finish(*_search(brief, retry), requirements)
        raise
