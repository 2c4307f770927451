"""From a grid to a puzzle with one solution: its givens, its level, its keyword and its leftover word."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.levels import describe_level, level_of, stars_for
from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.core.state import PuzzleState
from pyzzle.core.word import Position, Word
from pyzzle.errors import Message, PyzzleError, quoted, sentences, some_of, term, warn
from pyzzle.making.edit_notes import report_prize
from pyzzle.making.outcome import Outcome
from pyzzle.making.requirements import RequirementError, Requirements
from pyzzle.render.text.wording import not_in_title
from pyzzle.search.optimizers.plateau import descend
from pyzzle.search.problem import SearchProblem
from pyzzle.solver.aids.givens import choose_givens
from pyzzle.solver.aids.keyword import lacking_letters, mark_cells
from pyzzle.solver.aids.leftover import choose_leftover
from pyzzle.solver.aids.levels import givens_for_level
from pyzzle.solver.exact.checking import check
from pyzzle.solver.human.stars import count_stars

_KEYWORD_TRIES = 5
_MOST_WORDS_TO_VARY = 150  # Larger grids are never unique as they stand.
_LOOKS = 80
_LOOK_BUDGET = 20_000
_LOOKS_FOR_A_KEYWORD = 25


def vary_and_finish(
    searched: Outcome, problem: SearchProblem, requirements: Requirements, mend: Callable[[Board], Board] | None = None
) -> Outcome:
    """Finish the grid that needs the least help, among those that are as good as the one that the search found.

    If that one still has several solutions, `mend` may exchange some of its words.
    """
    if searched.interrupted:
        raise KeyboardInterrupt
    state, rng, listed = searched.state, searched.rng, searched.vocabulary.words.values()
    seed = int(rng.integers(2**31))

    def varied(fault: Callable[[Board], float], looks: int) -> PuzzleState:
        if state.record.board.nwords > _MOST_WORDS_TO_VARY:
            return state
        return state.changed_to(descend(state.record.board, problem, rng, fault, looks), "make_unique")

    def shortfall(board: Board) -> float:
        try:
            _finished_record(state.record.with_board(board), requirements, listed, seed)
        except RequirementError:
            return 1
        return 0

    state = varied(lambda board: ambiguity(board, requirements), _LOOKS)
    if mend and ambiguity(state.record.board, requirements):
        state = state.changed_to(mend(state.record.board), "make_unique")
    if requirements.keyword or requirements.first_letters:
        state = varied(shortfall, _LOOKS_FOR_A_KEYWORD)
    return replace(searched, state=finish(state, requirements, listed, seed))


def finish(state: PuzzleState, requirements: Requirements, listed: Iterable[Word], seed: int) -> PuzzleState:
    """The same grid with the givens that make it unique, and with the aids that are required."""
    record, minimal = _finished_record(state.record, requirements, listed, seed)
    if not minimal and not (requirements.level or requirements.min_givens):
        text = "Some of the {count} givens may not be needed: they stand in for a proof too long to run."
        warn(Message("spare_givens", text, count=len(record.givens)))
    report_prize(record)
    printed = [*record.spare, *(placement.word for placement in record.board.placements)]
    showing = [quoted(word.spelling) for word in printed if requirements.shows_keyword(word.cells)]
    if record.keyword and showing and not record.gives_prize_away:
        text = "The keyword {word} is part of {words}, which may give the prize away."
        warn(Message("keyword_in_word", text, word=quoted(record.keyword.spelling), words=some_of(showing)))
    return state.finished(record)


def left_unfinished(searched: Outcome, requirements: Requirements) -> Outcome:
    """What there is to keep after Ctrl-C, with a warning of what it lacks."""
    lacking = "" if requirements == Requirements() else ", and it has no givens, keyword or leftover"
    warn(f"After the interruption, the puzzle may have several solutions{lacking}. Check it, or call make_unique().")
    return replace(searched, interrupted=True)


def refuse_placed_leftover(placed: Iterable[Word], requirements: Requirements) -> None:
    """Refuse a leftover word that is among the words on the grid."""
    if any(word.cells == spare.cells for word in placed for spare in requirements.spare):
        text = "The leftover word {word} is on the grid. Choose another."
        raise PyzzleError(Message("leftover_placed", text, word=quoted(requirements.spare[0].spelling)))


def ambiguity(board: Board, requirements: Requirements) -> float:
    """About how many words could be elsewhere in a second solution; 0 if there is proven to be none."""
    if requirements.keyword and lacking_letters(board, requirements.keyword.cells):
        return 2 * board.nwords
    result = check(board, spare=requirements.spare, budget=_LOOK_BUDGET)
    return board.nwords if result.status == "undecided" else sum(map(len, result.swaps))


def _finished_record(
    record: PuzzleRecord, requirements: Requirements, listed: Iterable[Word], seed: int
) -> tuple[PuzzleRecord, bool]:
    """The record, proven unique, and whether every given that uniqueness called for is proven to be needed."""
    board, rng = record.board, Random(seed)
    if not board.placements:
        raise PyzzleError(Message("empty_grid", "The grid is empty. Call solve() first."))
    if board.nwords == 1:
        text = (
            "No two words were found to cross in this grid, and one word is no puzzle. "
            "Add words that share letters, or use a larger grid."
        )
        raise RequirementError(Message("one_word", text))
    spare = requirements.spare
    refuse_placed_leftover([placement.word for placement in board.placements], requirements)
    givens, marked, minimal = _givens_and_marks(record, requirements, spare, rng)
    if requirements.leftover is True:
        leftover, is_harmless = _leftover(board, givens, requirements, not_in_title(listed, record), rng)
        spare = (leftover,)
        if not is_harmless:
            givens, marked, minimal = _givens_and_marks(record, requirements, spare, rng)
    avoid = requirements.withheld(board).union(marked)
    givens = _topped_up(board, givens, spare, avoid, requirements, rng)
    if requirements.level:
        levelled = givens_for_level(
            board,
            requirements.level,
            givens,
            spare=spare,
            avoid=avoid,
            whole_words=requirements.whole_words,
            seed=seed,
        )
        if levelled is None:
            raise _level_refusal(requirements.level, count_stars(board, givens, spare), board)
        givens = levelled
    keyword = requirements.keyword and Keyword(requirements.keyword.spelling, marked)
    return replace(record, givens=givens, keyword=keyword, leftover=spare[0] if spare else None), minimal


def _leftover(
    board: Board, givens: frozenset[Position], requirements: Requirements, listed: Iterable[Word], rng: Random
) -> tuple[Word, bool]:
    """A word other than the keyword, and whether the givens already rule it out."""
    answers = requirements.answers
    words = [word for word in listed if word.cells not in answers]
    if (chosen := choose_leftover(board, givens, words, rng)) is None:
        besides = Message("or_the_keyword", " or is the keyword") if answers else ""
        text = "Every listed word is on the grid{besides}, so none is left over. Name one, or use a smaller grid."
        raise RequirementError(Message("nothing_left_over", text, besides=besides))
    if requirements.first_letters and not chosen[1]:
        # It must be a word that first letters can rule out.
        most = givens.union(board.letters.keys() - requirements.withheld(board))
        return (choose_leftover(board, most, words, rng) or chosen)[0], False
    return chosen


def _givens_and_marks(
    record: PuzzleRecord, requirements: Requirements, spare: Sequence[Word], rng: Random
) -> tuple[frozenset[Position], tuple[Position, ...], bool]:
    board, kept, keyword = record.board, record.own_givens, requirements.keyword
    if keyword and (lacking := lacking_letters(board, keyword.cells, kept)):
        outside = Message("outside_own_givens", ", outside the cells that you gave") if kept else ""
        raise RequirementError(
            Message(
                "keyword_letters_lacking",
                "The grid has too few of {letters} for the keyword {word}{outside}.",
                letters=some_of(sorted(set(lacking))),
                word=quoted(keyword.spelling),
                outside=outside,
            )
        )
    withheld, taken = requirements.withheld(board), kept
    if requirements.first_letters:
        most = kept.union(board.letters.keys() - withheld)
        _require_unique_with_first_letters(board, most, spare)
        if keyword and not lacking_letters(board, keyword.cells, most):
            taken = most  # So few cells may be given that the marks had better leave them free.
    for _ in range(_KEYWORD_TRIES):
        marked = (mark_cells(board, keyword.cells, taken, rng) or ()) if keyword else ()
        avoid, seed = withheld.union(marked), rng.getrandbits(31)
        if givens := choose_givens(
            board, spare=spare, kept=kept, avoid=avoid, whole_words=requirements.whole_words, seed=seed
        ):
            return givens.positions, marked, givens.minimal
    raise RequirementError(
        Message(
            "keyword_letter_given",
            "The grid has one solution only if a letter of the keyword is given. Choose another keyword.",
        )
    )


def _require_unique_with_first_letters(board: Board, givens: Collection[Position], spare: Sequence[Word]) -> None:
    result = check(board, givens, spare=spare)
    if result.status != "unique":
        words = some_of([quoted(word) for cycle in result.swaps for word in cycle], 8)
        cause = (
            Message("words_can_swap", "{words} can change places", words=words)
            if words
            else Message("proof_too_long", "the proof is too long to run")
        )
        text = (
            "First letters cannot make this grid unique: even with all of them given, {cause}. "
            "Replace a word, give another letter by hand, or do without `first_letters`."
        )
        raise RequirementError(Message("first_letters_not_enough", text, cause=cause))


def _topped_up(
    board: Board,
    givens: frozenset[Position],
    spare: Sequence[Word],
    avoid: Collection[Position],
    requirements: Requirements,
    rng: Random,
) -> frozenset[Position]:
    """At least `min_givens` letters, or whole words. They are ones that leave the level as it is, as far as may be."""
    if not requirements.min_givens:
        return givens
    units = (
        [set(p.positions) for p in board.placements]
        if requirements.whole_words
        else [{at} for at in sorted(board.letters)]
    )
    allowed = [unit for unit in units if unit.isdisjoint(avoid)]
    if requirements.min_givens > len(allowed):
        text = "`min_givens` is {asked}, but this grid has only {count} to give."
        raise RequirementError(Message("too_many_givens", text, asked=requirements.min_givens, count=len(allowed)))
    rng.shuffle(allowed)
    shown = sum(unit <= givens for unit in allowed)
    more = [unit for unit in allowed if not unit <= givens]
    least_stars = stars_for(requirements.level)[0] if requirements.level else 1
    is_choosy = least_stars > 1 and board.nwords <= _MOST_WORDS_TO_VARY
    for _ in range(requirements.min_givens - shown):
        harmless = (unit for unit in more if not is_choosy or count_stars(board, givens | unit, spare) >= least_stars)
        if (unit := next(harmless, None)) is None:
            unit, is_choosy = more[0], False
        more.remove(unit)
        givens |= unit
    return givens


def _level_refusal(level: str | int, reached: int, board: Board) -> RequirementError:
    wanted = describe_level(level)
    if reached >= stars_for(level)[0]:
        return RequirementError(
            Message("no_givens_for_level", "No choice of givens that was tried makes this grid {level}.", level=wanted)
        )
    text = "Found no {level} puzzle: the nearest has {stars} {stars:star|stars} ({nearest})."
    told = [Message("level_not_found", text, level=wanted, stars=reached, nearest=term(level_of(reached)))]
    if lone := list(Counter(len(placement.word.cells) for placement in board.placements).values()).count(1):
        text = "A word with a length of its own is a free start, and that grid has {lone}."
        told.append(Message("lone_lengths", text, lone=lone))
    told.append(
        Message(
            "level_advice",
            "More words that share lengths and letters would help, or a larger grid, or a longer search.",
        )
    )
    return RequirementError(sentences(*told), kind="too_easy")
