"""From a short word list to the smallest grid that holds all of it."""

import contextlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pyzzle.core import editing
from pyzzle.core.board import Board
from pyzzle.core.levels import stars_for
from pyzzle.core.mask import MAX_SIDE, as_size, full_mask
from pyzzle.core.objectives import ObjectiveValues
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import drop_words, islands
from pyzzle.core.word import MAX_WORD_CELLS, Word
from pyzzle.errors import FitError, Message, PlacementError, PyzzleError, quoted, sentences, some_of, term, warn
from pyzzle.making.finishing import ambiguity, left_unfinished, vary_and_finish
from pyzzle.making.outcome import Outcome, blank_record, random_stream, state_showing
from pyzzle.making.progress import ProgressBar
from pyzzle.making.requirements import RequirementError, Requirements
from pyzzle.making.searching import level_objective, progress_for
from pyzzle.options.groups import FitOptions, WordSource
from pyzzle.render.text.wording import not_in_title
from pyzzle.search.budget import Plan, SearchBudget
from pyzzle.search.fit import boxes, enumeration, linking
from pyzzle.search.fit.boxes import Size
from pyzzle.search.fit.levelling import with_stars
from pyzzle.search.fit.shrinking import EPOCH_MOVES, Shrinker, fitting_problem, merit
from pyzzle.search.fit.symmetric import parities_for, smallest_symmetric, symmetric_problem, unpaired_lengths
from pyzzle.search.limits import over_the_limit
from pyzzle.search.run import best_of_starts
from pyzzle.words.dictionary import vocabulary_of
from pyzzle.words.vocabulary import Vocabulary

_MOST_LETTERS = MAX_SIDE**2 // 2
_MOST_WORDS_FOR_A_PROOF = 16
_SHARE_FOR_PLACING = 0.7  # When a partial puzzle will do, the rest of the budget shrinks it.
_DEFAULT_MOVES_PER_WORD = 12_000
_MOST_DEFAULT_MOVES = 2_500_000
_LONG_LIST_MOVES = 700_000  # Beyond this many moves, a further word adds only a few.
_LONG_LIST_MOVES_PER_WORD = 250
_MOST_LAYOUTS_CHECKED = 50
_MOST_ROOM = 2.5  # A few words have so few tight layouts that a roomy box may be this many times as large.
_SYMMETRIC_EFFORT = 4  # Without fillers, symmetric layouts are so rare that the default budget is this much larger.


def fit_words(words: WordSource, options: FitOptions, *, roomy: bool = False) -> Outcome:
    """Choose the words, rule out what their letters make impossible, search, and finish the grid.

    A `roomy` grid is the first that holds the words. Seeds give many of those, but few smallest ones.
    """
    blank = blank_record(full_mask(1, 1), options)
    rng, vocabulary = random_stream(blank), vocabulary_of(words)
    requirements = Requirements.of(vocabulary, options)
    vocabulary = requirements.without_keyword(vocabulary)
    if requirements.leftover is True:
        requirements = replace(requirements, leftover=_word_to_hold_back(vocabulary, requirements, blank, rng))
    listed = [word for word in vocabulary.words.values() if word != requirements.leftover]
    if not listed:
        raise PyzzleError(Message("only_the_leftover", "The list has no word besides the leftover."))

    limit = (MAX_SIDE, MAX_SIDE) if options["max_size"] is None else as_size(options["max_size"])
    reserve = Vocabulary() if options["filler"] is None else vocabulary_of(options["filler"], like=vocabulary.folding)
    fillers = _fillers(reserve, vocabulary, requirements, limit)
    packer = _Packer(listed, fillers, limit, options["dense"], options["allow_missing"])
    packer.check_letters()
    symmetry = blank.board.symmetry
    default_moves = min(_DEFAULT_MOVES_PER_WORD * max(len(listed), 10), _MOST_DEFAULT_MOVES)
    if not symmetry:
        default_moves = min(default_moves, _LONG_LIST_MOVES + _LONG_LIST_MOVES_PER_WORD * len(listed))
    default_epochs = default_moves // EPOCH_MOVES * (_SYMMETRIC_EFFORT if symmetry and not fillers else 1)

    with progress_for(options["epoch"], default_epochs, options) as progress:
        if symmetry:
            board = packer.symmetric(symmetry, rng, progress)
        elif roomy:
            board = packer.searched(progress.plan, rng, progress, shrink=False)
        else:
            tiny = packer.enumerated(progress.plan, rng, lambda board: ambiguity(board, requirements))
            board = tiny or packer.searched(progress.plan, rng, progress)
    state = state_showing(vocabulary.passed_to(blank), board, "fit")
    searched = Outcome(state, vocabulary, rng, progress.conclude())
    try:
        outcome = _finish(searched, requirements, limit, progress)
    except KeyboardInterrupt:
        outcome = left_unfinished(searched, requirements)
    state = editing.shrink(outcome.state)
    if added := [p.word for p in state.record.board.placements if p.word.cells not in vocabulary.words]:
        _report_fillers(added, symmetry)
        state = replace(state, record=state.record.crediting(reserve.credit))
    return replace(outcome, state=state)


def _report_fillers(added: list[Word], symmetry: str | None) -> None:
    purpose = "complete the symmetry" if symmetry else "connect the words"
    warn(f"Added from the filler list, to {purpose}: {_names_of(added)}.")


def _finish(searched: Outcome, requirements: Requirements, limit: Size, progress: ProgressBar) -> Outcome:
    """Givens can only lower a level, so a layout that is too easy is searched again, steered toward the stars."""
    record, rng = searched.state.record, searched.rng
    problem = fitting_problem([placement.word for placement in record.board.placements], rng)
    try:
        return vary_and_finish(searched, problem, requirements)
    except RequirementError:
        if not requirements.level:
            raise
    stars = stars_for(requirements.level)
    nearness = level_objective(stars)
    steered = replace(problem, stars=stars)
    board = with_stars(record.board, steered, limit, rng, lambda board: -nearness(board), progress.consult_callback)
    return vary_and_finish(replace(searched, state=state_showing(record, board, "fit")), problem, requirements)


def _word_to_hold_back(
    vocabulary: Vocabulary, requirements: Requirements, blank: PuzzleRecord, rng: np.random.Generator
) -> Word:
    """One that shares its length with another, and that neither the other words nor the keyword need."""
    words = list(vocabulary.words.values())
    lengths = Counter(len(word.cells) for word in words)
    shuffled: list[Word] = [words[index] for index in rng.permutation(len(words)).tolist()]
    shuffled = list(not_in_title(shuffled, vocabulary.passed_to(blank))) or shuffled
    keyword = Counter(requirements.keyword.cells if requirements.keyword else ())
    for word in sorted(shuffled, key=lambda word: lengths[len(word.cells)] < 2)[:50]:
        rest = [other for other in words if other != word]
        if len(linking.letter_groups(rest)) == 1 and keyword <= Counter(cell for other in rest for cell in other.cells):
            return word
    return shuffled[0]


def _fillers(reserve: Vocabulary, vocabulary: Vocabulary, requirements: Requirements, limit: Size) -> list[Word]:
    spare = requirements.without_giveaways(reserve).without(vocabulary.words).one_form_each(vocabulary.words.values())
    return [word for word in spare.words.values() if len(word.cells) <= _longest_word(limit)]


class _Packer:
    """The words still to be placed. Each obstacle raises, or with `allow_missing` warns and sheds words."""

    def __init__(self, words: list[Word], fillers: list[Word], limit: Size, dense: bool, allow_missing: bool) -> None:
        self.words, self.fillers, self.limit = words, fillers, limit
        self.dense, self.allow_missing = bool(dense), allow_missing
        self.within = Message("within", "within {width}×{height}", width=limit[0], height=limit[1])
        self._listed = frozenset(words)
        self._is_impossible = False

    def check_letters(self) -> None:
        """Find at once what no search could overcome."""
        if reason := over_the_limit(self.words):
            self._shed([word for word in self.words if len(word.cells) > MAX_WORD_CELLS], reason, impossible=True)
        if too_long := [word for word in self.words if len(word.cells) > _longest_word(self.limit)]:
            text = "{word} ({count} cells)"
            names = some_of(
                [
                    Message("word_and_length", text, word=quoted(word.spelling), count=len(word.cells))
                    for word in too_long
                ]
            )
            text = "No line {within} is long enough for {words}."
            self._shed(too_long, Message("no_line_long_enough", text, within=self.within, words=names), impossible=True)
        letters = sum(len(word.cells) for word in self.words)
        if letters > _MOST_LETTERS:
            text = (
                "The list has {letters:,} letters, and `fit` takes at most {most:,}. "
                "Use `generate` to fill a grid from a large list."
            )
            raise FitError(Message("too_long_to_fit", text, letters=letters, most=_MOST_LETTERS), [], impossible=False)
        self.words = self.words + linking.bridging_words(self.words, self.fillers)
        main, *others = linking.letter_groups(self.words)
        if others:
            self._shed([word for group in others for word in group], _describe_groups(main, others), impossible=True)
        if self.allow_missing or self.fillers:
            return
        crossings = linking.most_crossings(self.words)
        if crossings < len(self.words) - 1:
            reason = Message(
                "too_few_crossings",
                "{count} words need {needed} crossings, but the letters of {words} allow only {crossings}.",
                count=len(self.words),
                needed=len(self.words) - 1,
                words=_names_of(self.words),
                crossings=crossings,
            )
            self._shed(self.words, reason, impossible=True)
        if letters - crossings > _most_letters(self.limit, self.dense):
            reason = Message(
                "too_many_cells",
                "The words {words} need at least {cells} cells, too many {within}.",
                words=_names_of(self.words),
                cells=letters - crossings,
                within=self.within,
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
            layouts = [boxes.framed(search.best[k], self.limit, self.dense) for k in rng.permutation(len(search.best))]
            best = max(map(merit, layouts))
            return min([layout for layout in layouts if merit(layout) == best][:_MOST_LAYOUTS_CHECKED], key=fault)
        self._is_impossible = search.complete and not self.fillers
        if self._is_impossible and not self.allow_missing:
            self._shed(self.words, self._no_grid(), impossible=True)
        return None

    def searched(self, plan: Plan, rng: np.random.Generator, progress: ProgressBar, *, shrink: bool = True) -> Board:
        """The smallest layout that annealing finds, or unless it may `shrink`, the first."""

        def find_help(missing: list[Word], placed: list[Word]) -> Word | None:
            used = {*missing, *placed}
            return linking.helpful_word(missing, placed, (word for word in self.fillers if word not in used))

        def work(start: int, rng: np.random.Generator, budget: SearchBudget) -> tuple[ObjectiveValues, Board]:
            shrinker = Shrinker(self.words, self.limit, self.dense, rng, budget, partial(_report, progress, start))
            room = 1 if shrink else rng.uniform(1, _MOST_ROOM)
            shrinker.place_all(_SHARE_FOR_PLACING if self.allow_missing else 1, find_help, room)
            shrinker.best = self._without_idle_fillers(shrinker.best)
            if shrink:
                shrinker.shrink()
                shrinker.interlock()
            best = self._without_idle_fillers(shrinker.best)
            return (-len(self._missing_from(best)), -best.nwords, *merit(best)[1:]), best

        fitting_problem(self.words[:1], rng).warm_up()
        board = best_of_starts(plan, rng, work)
        if self._missing_from(board) and enumeration.MOST_WORDS < len(self.words) <= _MOST_WORDS_FOR_A_PROOF:
            # Words that are this hard to connect have few layouts, so trying them all may settle the matter.
            board = (None if plan.stop.is_set() else self._tried_all(plan, rng, lambda board: 0)) or board
        if missing := self._missing_from(board):
            self.allow_missing |= plan.stop.is_set()
            self._shed(missing, self._no_grid() if self._is_impossible else self._not_found(missing), impossible=False)
        return board

    def symmetric(self, symmetry: str, rng: np.random.Generator, progress: ProgressBar) -> Board:
        """The smallest symmetric layout that annealing finds."""
        listed = [word for word in self.words if word in self._listed]
        parities = parities_for(listed, symmetry)
        if not parities and not (self.fillers or self.allow_missing):
            lengths = some_of([str(length) for length in unpaired_lengths(listed, symmetry)], 12)
            reason = Message(
                "unpaired_lengths",
                "With {symmetry} symmetry, words of one length must come in {orbit}, except at the centre, but "
                "those of length {lengths} do not. Add words of such lengths, or give a `filler` list.",
                symmetry=term(symmetry),
                orbit=Message("fours", "fours") if symmetry == "quarter-turn" else Message("pairs", "pairs"),
                lengths=lengths,
            )
            self._shed(listed, reason, impossible=True)
        problem = symmetric_problem(listed, self.fillers, symmetry, rng)
        frame = Board(full_mask(*self.limit), (), self.dense, symmetry)

        def work(start: int, rng: np.random.Generator, budget: SearchBudget) -> tuple[ObjectiveValues, Board]:
            return smallest_symmetric(
                problem, frame, parities or [(1, 1)], rng, budget, partial(_report, progress, start)
            )

        problem.warm_up(symmetry)
        board = best_of_starts(progress.plan, rng, work)
        if not board.nwords and progress.is_interrupted:
            raise KeyboardInterrupt
        if missing := self._missing_from(board):
            self.allow_missing |= progress.plan.stop.is_set()
            self.words = listed
            text = "{named} symmetry leaves few layouts."
            self._shed(
                missing,
                sentences(
                    self._not_found(missing),
                    Message("few_symmetric_layouts", text, named=symmetry.capitalize(), symmetry=term(symmetry)),
                ),
                impossible=False,
            )
        return board

    def _no_grid(self) -> str:
        words = _names_of(self.words)
        if min(self.limit) == MAX_SIDE:
            verdict = Message("no_grid", "No grid holds all of {words}.", words=words)
        else:
            verdict = Message(
                "no_grid_within", "No grid {within} holds all of {words}.", within=self.within, words=words
            )
        return sentences(verdict, Message("more_to_cross", "More words would give them more to cross."))

    def _not_found(self, missing: list[Word]) -> str:
        if self._may_shed(missing):  # The note has named the words.
            verdict = Message("no_place_in_time", "Found no place in the time given, though there may be one.")
        else:
            text = "Found no place for {words} in the time given, though there may be one."
            verdict = Message("no_place_for_words_in_time", text, words=_names_of(missing))
        if min(self.limit) < MAX_SIDE:
            return sentences(
                verdict, Message("fit_longer_or_larger", "Search for longer, allow a larger grid or add filler words.")
            )
        return sentences(verdict, Message("fit_longer", "Search for longer or add filler words."))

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

    def _may_shed(self, words: list[Word]) -> bool:
        return self.allow_missing and len(words) != len(self.words)

    def _shed(self, words: list[Word], reason: str, *, impossible: bool) -> None:
        if not self._may_shed(words):
            verdict = Message("fit_impossible", "It is impossible to fit every word.") if impossible else ""
            raise FitError(sentences(verdict, reason), [word.spelling for word in words], impossible=impossible)
        warn(sentences(Message("fit_left_out", "Left out {words}.", words=_names_of(words)), reason))
        lost = set(words)
        self.words = [word for word in self.words if word not in lost]


def _report(progress: ProgressBar, start: int, board: Board, spent: float) -> None:
    progress.advance(start, spent, board, merit(board), f"{board.nwords} words in {board.width}×{board.height}")


def _longest_word(limit: Size) -> int:
    """The most cells that a word can have within `limit`."""
    return min(max(limit), MAX_WORD_CELLS)


def _most_letters(limit: Size, dense: bool) -> int:
    """In a classic grid, each 2×2 square has an empty cell."""
    width, height = limit
    return width * height - (0 if dense else (width // 2) * (height // 2))


def _names_of(words: Sequence[Word]) -> str:
    """A few of the words, for a message."""
    return some_of([quoted(word.spelling) for word in words], 8)


def _describe_groups(main: list[Word], others: list[list[Word]]) -> str:
    advice = Message("add_a_link", "Add a word, or filler words, with letters of both.")
    if len(main) > 1 and all(len(group) == 1 for group in others):
        loners = [group[0] for group in others]
        text = "{words} {count:shares|share} no letter with any other word. {advice}"
        return Message("lone_words", text, words=_names_of(loners), advice=advice, count=len(loners))
    groups = some_of([Message("group", "[{words}]", words=_names_of(group)) for group in (main, *others)])
    return Message("separate_groups", "These groups share no letter: {groups}. {advice}", groups=groups, advice=advice)
