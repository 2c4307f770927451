"""From a long word list to a full grid with one solution."""

import heapq
import math
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from statistics import median

import numpy as np

from pyzzle.core import editing
from pyzzle.core.board import Board, with_placements
from pyzzle.core.levels import stars_for
from pyzzle.core.mask import BoolGrid
from pyzzle.core.rules import islands
from pyzzle.core.state import PuzzleState
from pyzzle.core.word import Word
from pyzzle.errors import FitError, Message, PyzzleError, check_whole, quoted, some_of, warn
from pyzzle.making import searching
from pyzzle.making.fill_in import make_fill_in
from pyzzle.making.finishing import left_unfinished, refuse_placed_leftover, vary_and_finish
from pyzzle.making.mending import with_fewer_rivals
from pyzzle.making.outcome import Outcome, blank_record, frame_for, random_stream
from pyzzle.making.requirements import RequirementError, Requirements
from pyzzle.options.groups import GenerateOptions, SelectionOptions, WordSource
from pyzzle.search.carriers import carriers
from pyzzle.search.engine.steering import can_steer
from pyzzle.search.limits import check_lengths, longest_slot, over_the_limit
from pyzzle.search.optimizers.annealing import Annealing, epoch_moves
from pyzzle.search.problem import SearchProblem, WordPool
from pyzzle.search.shortlist import reserve_words, shortlist
from pyzzle.words.dictionary import vocabulary_of
from pyzzle.words.vocabulary import Vocabulary

_KEYWORD_RETRIES = 8
_LEVEL_RETRIES = 3
_RETRY_MOVES = 100_000
_MOST_RETRY_EPOCHS = 4  # A tiny grid has shown all that it can hold long before it has had that many moves.
# Among the lengths with plenty of words, those near four or five letters leave a solver the most to choose from.
_PLENTY_OF_A_LENGTH, _BEST_LENGTH = 400, 4.6

# A long list makes each move slow, and fills any hole well at once, so the default search is shorter.
_LONG_LIST = 10_000
_LONG_LIST_MOVES = 112_500
_LONG_LIST_MOVES_PER_CELL = 25
_HURRIED_OVERTIME = 28
_QUICK_LENGTHS, _AMPLE_LETTERS_PER_CELL = 3, 1.5
_DEFAULT_OBJECTIVES = ("interlock", "weight", "cross_count")
_MOST_WORDS = ("nwords", "weight", "interlock")
_SAMPLE = 2000
_MOST_LETTERS_PER_CELL = 2.5
_FEW_WAYS_TO_CROSS = 0.25  # Two English words can cross in about 2 ways, two kana words in 0.5, two Chinese in 0.02.


@dataclass(frozen=True)
class _Brief:
    """What every search of one call starts from. The grid of `start` holds only the pinned words.

    A `choosy` search does without the lighter words of a long list. A `hurried` one soon gives up on its level.
    """

    start: PuzzleState
    vocabulary: Vocabulary
    pool: WordPool
    included: list[Word]
    requirements: Requirements
    options: GenerateOptions
    rng: np.random.Generator
    choosy: bool
    hurried: bool


def generate_grid(
    words: WordSource, width: int | None, height: int | None, options: GenerateOptions, *, hurried: bool = False
) -> Outcome:
    """Choose the words, search, and finish the grid. `hurried` is for a caller to whom another level would also do."""
    options = options | {"dense": options["dense"] or options["fill_in"]}
    blank = blank_record(frame_for(width, height, options), options)
    vocabulary = vocabulary_of(words)
    included = _included_words(vocabulary, options["include"], blank.board.mask)
    vocabulary = _of_wanted_lengths(vocabulary, options)
    requirements = Requirements.of(vocabulary, options)
    vocabulary = requirements.without_giveaways(vocabulary).including(included)
    if not vocabulary.words:
        raise PyzzleError(Message("only_the_answers", "The list has no word besides the keyword or the leftover."))
    check_lengths(vocabulary.words.values(), vocabulary.own_words, blank.board.mask)

    start = editing.add(PuzzleState.of(vocabulary.passed_to(blank)), vocabulary.look_up, options["pin"])
    start = editing.pin(start, start.record.board.placements, pinned=True)
    refuse_placed_leftover([*included, *(placement.word for placement in start.record.board.placements)], requirements)
    if options["fill_in"]:
        return make_fill_in(start.record, vocabulary, included, requirements, options)
    held = [*included, *requirements.spare, *(placement.word for placement in start.record.board.placements)]
    vocabulary = vocabulary.one_form_each(held, blank.seed or 0)
    pool, choosy = WordPool(vocabulary.words), options["objective_function"] is None
    hurried = hurried and len(vocabulary.words) < _LONG_LIST  # A long list soon reaches any level.
    brief = _Brief(start, vocabulary, pool, included, requirements, options, random_stream(blank), choosy, hurried)

    try:
        searched, problem = _search(brief, retry=0)
    except FitError:
        if not choosy or shortlist(vocabulary.words, ()) is vocabulary.words:
            raise
        # A light word may be the only one that can cross an included word.
        brief = replace(brief, choosy=False)
        searched, problem = _search(brief, retry=0)
    try:
        return _with_left_out_named(_finish(searched, problem, brief), requirements)
    except KeyboardInterrupt:
        return left_unfinished(searched, requirements)


def _included_words(vocabulary: Vocabulary, spellings: Iterable[str], mask: BoolGrid) -> list[Word]:
    if not spellings:
        return []
    for spelling in spellings:
        if not isinstance(spelling, str) or len(vocabulary.look_up(spelling).cells) < 2:
            text = "`include` takes words of two or more letters, not {word}."
            raise PyzzleError(Message("short_included", text, word=quoted(spelling)))
    typed = vocabulary_of(spellings, like=vocabulary.folding).words
    words = [vocabulary.words.get(cells, word) for cells, word in typed.items()]
    longest = longest_slot(mask)
    if too_long := [word.spelling for word in words if len(word.cells) > longest]:
        text = "The grid has no line long enough for {words}."
        reason = over_the_limit(words) or Message("included_too_long", text, words=some_of([*map(quoted, too_long)]))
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
        raise PyzzleError(
            Message("no_word_of_wanted_length", "No word in the list has a length from `min_length` to `max_length`.")
        )
    return narrower


def _search(brief: _Brief, retry: int, lengths: Collection[int] = ()) -> tuple[Outcome, SearchProblem]:
    """The best grid of one search, and the problem that it solves. A retry is short, and aims at the requirements.

    With `lengths`, a word of another length is used only if it is required.
    """
    options, requirements, rng, board = brief.options, brief.requirements, brief.rng, brief.start.record.board
    vocabulary, pool = brief.vocabulary, brief.pool
    required = [word.cells for word in brief.included]
    if requirements.keyword:
        cells_on_grid = int(board.mask.sum()) // 2
        required += carriers(
            requirements.keyword, pool.lexicon(board).words, cells_on_grid, rng, every_letter=retry > 0
        )
    words = vocabulary.words
    if brief.choosy:
        words = shortlist(words, required)
    if lengths := lengths or _quick_lengths(brief):
        words = {cells: word for cells, word in words.items() if len(cells) in lengths or cells in required}
    if words is not vocabulary.words:
        pool = WordPool(words)
    goal = (
        _default_objectives(vocabulary, board)
        if options["objective_function"] is None
        else options["objective_function"]
    )
    stars = stars_for(requirements.level) if requirements.level and can_steer(board) else None
    if retry:
        options = options | {
            "epoch": min(max(1, _RETRY_MOVES // epoch_moves(board)), _MOST_RETRY_EPOCHS),
            "time_limit": None,
            "starts": 1,
        }
    epochs: float = Annealing.default_epochs(board)
    if goal is _DEFAULT_OBJECTIVES and len(vocabulary.words) >= _LONG_LIST and not (stars or board.symmetry):
        epochs = min(epochs, max(_LONG_LIST_MOVES, _LONG_LIST_MOVES_PER_CELL * board.mask.sum()) / epoch_moves(board))
    progress = searching.progress_for(options["epoch"], epochs, options)
    objectives = searching.objectives_for(brief.start, goal)
    most_overtime = _HURRIED_OVERTIME if brief.hurried else None
    state = searching.solve(brief.start, pool, rng, Annealing, objectives, progress, required, stars, most_overtime)
    if state.record.board.nwords == 1:  # Some objectives are happiest with one word, which is no puzzle.
        grown = searching.rebuild(state, pool, rng, fill=True).record.board
        state = state.changed_to(grown if grown.symmetry else with_placements(grown, islands(grown)[0][:2]), "anneal")
    outcome = _with_included_pinned(Outcome(state, vocabulary, rng, progress.conclude()), brief.included)
    return outcome, SearchProblem.of(state.record.board, pool, objectives, outcome.state.record.pins, rng)


def _default_objectives(vocabulary: Vocabulary, board: Board) -> tuple[str, ...]:
    """The best interlocked grid, unless every word counts: much of the user's list could fit, or words seldom cross."""
    sample = list(vocabulary.words)[:: -(-len(vocabulary.words) // _SAMPLE)]
    letters = Counter(chain.from_iterable(sample))
    agreeing = sum(count**2 for count in letters.values()) / letters.total() ** 2
    is_mostly_placed = vocabulary.is_short and letters.total() <= _MOST_LETTERS_PER_CELL * board.mask.sum()
    seldom_cross = median(map(len, sample)) ** 2 * agreeing < _FEW_WAYS_TO_CROSS
    return _MOST_WORDS if is_mostly_placed or seldom_cross else _DEFAULT_OBJECTIVES


def _with_included_pinned(outcome: Outcome, included: list[Word]) -> Outcome:
    placed = {placement.word.cells: placement for placement in outcome.state.record.board.placements}
    if missing := [word.spelling for word in included if word.cells not in placed]:
        reason = Message(
            "included_not_placed", "Found no place for {words}.", words=some_of(list(map(quoted, missing)))
        )
        if not outcome.interrupted:
            text = "{reason} Search for longer, or use a larger grid."
            raise FitError(Message("search_longer_or_larger", text, reason=reason), missing, impossible=False)
        warn(reason)
    found = [placed[word.cells] for word in included if word.cells in placed]
    return replace(outcome, state=editing.pin(outcome.state, found, pinned=True))


def _finish(searched: Outcome, problem: SearchProblem, brief: _Brief) -> Outcome:
    """The first grid that meets the requirements. If none does, the refusal of the first search is the one to tell."""
    requirements = brief.requirements
    try:
        return _mend_and_finish(searched, problem, brief)
    except RequirementError as refusal:
        if refusal.kind == "too_easy" and not can_steer(searched.state.record.board):
            if outcome := _with_fewer_lengths(brief):
                return outcome
            raise
        # A search that did not reach the level has had its overtime already.
        if refusal.kind == "too_easy" and not _is_on_level(searched, requirements):
            raise
        needs_luck = requirements.keyword or requirements.first_letters
        retries = _LEVEL_RETRIES if requirements.level else _KEYWORD_RETRIES if needs_luck else 0
        for retry in range(1, 1 + retries):
            with suppress(FitError, RequirementError):
                return _mend_and_finish(*_search(brief, retry), brief)
        raise


def _richest_lengths(brief: _Brief) -> dict[int, int]:
    """How many words have each length, beginning with the lengths that best make a hard puzzle."""
    counts = Counter(len(word.cells) for word in brief.pool.lexicon(brief.start.record.board).words)
    ranked = sorted(counts, key=lambda length: (-min(counts[length], _PLENTY_OF_A_LENGTH), abs(length - _BEST_LENGTH)))
    return {length: counts[length] for length in ranked}


def _quick_lengths(brief: _Brief) -> list[int]:
    """The lengths for a hurried hard puzzle from a short list, if they fill the grid: rare ones are free starts."""
    if not brief.hurried or brief.requirements.level != "hard":
        return []
    counts = _richest_lengths(brief)
    lengths = [length for length in counts if length > 2][:_QUICK_LENGTHS]
    letters = sum(length * counts[length] for length in lengths)
    return lengths if letters >= _AMPLE_LETTERS_PER_CELL * brief.start.record.board.mask.sum() else []


def _with_fewer_lengths(brief: _Brief) -> Outcome | None:
    """A grid that is too large to steer can be made harder in only one way: more of its words must share a length."""
    ranked = list(_richest_lengths(brief))
    for kept in range(min(_LEVEL_RETRIES, len(ranked)), 0, -1):
        lengths = sorted(ranked[:kept])
        with suppress(PyzzleError):
            outcome = vary_and_finish(*_search(brief, retry=1, lengths=lengths), brief.requirements)
            text = (
                "This grid is too large to steer toward a level, so it was filled with words of {lengths} "
                "letters. A smaller grid would mix more lengths."
            )
            warn(Message("too_large_to_steer", text, lengths=some_of(list(map(str, lengths)))))
            return outcome
    return None


def _mend_and_finish(searched: Outcome, problem: SearchProblem, brief: _Brief) -> Outcome:
    is_strict = brief.options["objective_function"] is not None

    def mend(board: Board) -> Board:
        reserve = reserve_words(brief.vocabulary.words) if brief.choosy else []
        return with_fewer_rivals(board, problem, brief.requirements, brief.rng, strict=is_strict, reserve=reserve)

    return vary_and_finish(searched, problem, brief.requirements, mend)


def _is_on_level(searched: Outcome, requirements: Requirements) -> bool:
    """Whether the bare grid has the level, so that only its aids can have spoilt it."""
    return not requirements.level or not searching.level_objective(stars_for(requirements.level))(
        searched.state.record.board
    )


def _with_left_out_named(outcome: Outcome, requirements: Requirements) -> Outcome:
    """Name what a short list has lost, or the heaviest word of a longer one if the level has cost it its place."""
    record, vocabulary = outcome.state.record, outcome.vocabulary
    longest, printed = longest_slot(record.board.mask), {*record.spare, *(p.word for p in record.board.placements)}
    fitting = [word for word in vocabulary.own_words if len(word.cells) <= longest]
    absent = [word for word in fitting if word not in printed]
    if absent and vocabulary.is_short:
        text = "Left out {count} of the {total} words: {words}. To place them all, use `fit` or a larger grid."
        names = some_of([quoted(word.spelling) for word in absent], len(absent))
        warn(Message("words_left_out", text, count=len(absent), total=len(fitting), words=names))
    elif absent and requirements.level:
        heaviest, second = heapq.nlargest(2, fitting, key=lambda word: word.weight)
        if heaviest.weight > second.weight and heaviest in absent:
            text = "The heaviest word, {word}, is not in this grid. Use `include` to insist on it."
            warn(Message("heaviest_left_out", text, word=quoted(heaviest.spelling)))
    return outcome
