"""From a grid to a skeleton with one solution: its givens, its level, its keyword and its leftover word."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.levels import describe_level, level_of, stars_for
from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.core.requirements import RequirementError, Requirements
from pyzzle.core.word import Position, Word
from pyzzle.errors import warn
from pyzzle.kinds.kind import require_keyword_letters, topped_up
from pyzzle.solver.aids.easing import givens_for_level
from pyzzle.solver.aids.givens import choose_givens
from pyzzle.solver.aids.prizes import choose_leftover, lacking_letters, mark_cells
from pyzzle.solver.exact.checking import check
from pyzzle.solver.human.stars import central_word, count_stars
from pyzzle.text.messages import Message, quoted, sentences, some_of, term

_TRIES = 5
_AMPLE_CHOICE = 10  # So many words of one length are no obstacle to any level.
_FEWEST_WORDS_FOR_A_STARTER = 5
_MOST_WORDS_TO_COMPARE = 150  # A larger grid takes too long to grade for each choice of givens.


def finished(record: PuzzleRecord, requirements: Requirements, listed: Iterable[Word], seed: int) -> PuzzleRecord:
    """The record, proven unique. If its givens make it too easy, others are tried."""
    board, rng, level = record.board, Random(seed), requirements.level
    least_stars = stars_for(level)[0] if level else 1
    compares = least_stars > 1 and board.nwords <= _MOST_WORDS_TO_COMPARE
    spare = requirements.spare

    def is_hard_enough(givens: frozenset[Position]) -> bool:
        return count_stars(board, givens, spare) >= least_stars

    for _ in range(_TRIES):
        spare = requirements.spare
        givens, marked, minimal = _givens_and_marks(record, requirements, spare, rng)
        if requirements.leftover is True:
            leftover, is_harmless = _leftover(board, givens, requirements, listed, rng)
            spare = (leftover,)
            if not is_harmless:
                givens, marked, minimal = _givens_and_marks(record, requirements, spare, rng)
        avoid = requirements.withheld(board).union(marked)
        givens = topped_up(board, givens, avoid, requirements, rng, is_hard_enough if compares else None)
        is_settled = givens == record.own_givens and requirements.leftover is not True
        if not compares or is_settled or is_hard_enough(givens):
            break
    if level:
        whole_words = requirements.whole_words
        levelled = givens_for_level(board, level, givens, spare=spare, avoid=avoid, whole_words=whole_words, seed=seed)
        if levelled is None:
            raise _level_refusal(level, count_stars(board, givens, spare), board)
        givens = levelled
    elif not minimal and not requirements.min_givens:
        text = "Some of the {count} givens may not be needed: they stand in for a proof too long to run."
        warn(Message("spare_givens", text, count=len(givens)))
    keyword = requirements.keyword and Keyword(requirements.keyword.spelling, marked)
    return replace(record, givens=givens, keyword=keyword, leftover=spare[0] if spare else None)


def _leftover(
    board: Board, givens: frozenset[Position], requirements: Requirements, listed: Iterable[Word], rng: Random
) -> tuple[Word, bool]:
    """A word other than the keyword, and whether the givens already rule it out."""
    answers = requirements.answers
    words = [word for word in listed if word.cells not in answers]
    if (chosen := choose_leftover(board, givens, words, rng)) is None:
        besides = Message("or_the_keyword", " or is the keyword") if answers else ""
        text = (
            "Every listed word is on the grid{besides}, or shows in the title, so none is left over. "
            "Name one, or use a smaller grid."
        )
        raise RequirementError(Message("nothing_left_over", text, besides=besides), "leftover")
    if requirements.first_letters and not chosen[1]:
        # It must be a word that first letters can rule out.
        most = givens.union(board.letters.keys() - requirements.withheld(board))
        return (choose_leftover(board, most, words, rng) or chosen)[0], False
    return chosen


def _givens_and_marks(
    record: PuzzleRecord, requirements: Requirements, spare: Sequence[Word], rng: Random
) -> tuple[frozenset[Position], tuple[Position, ...], bool]:
    """The givens, the keyword's cells, and whether every given is proven to be needed."""
    board, kept, keyword = record.board, record.own_givens, requirements.keyword
    require_keyword_letters(record, keyword)
    if requirements.whole_words and not kept and board.nwords >= _FEWEST_WORDS_FOR_A_STARTER:
        starter = frozenset(central_word(board).positions)
        kept = kept if keyword and lacking_letters(board, keyword.cells, starter) else starter
    withheld, taken = requirements.withheld(board), kept
    if requirements.first_letters:
        most = kept.union(board.letters.keys() - withheld)
        _require_unique_with_first_letters(board, most, spare)
        if keyword and not lacking_letters(board, keyword.cells, most):
            taken = most  # So few cells may be given that the marks had better leave them free.
    for _ in range(_TRIES):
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
        ),
        "keyword",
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
        raise RequirementError(Message("first_letters_not_enough", text, cause=cause), "first_letters")


def _level_refusal(level: str | int, reached: int, board: Board) -> RequirementError:
    wanted = describe_level(level)
    if reached >= stars_for(level)[0]:
        text = "No choice of givens that was tried makes this grid {level}."
        return RequirementError(Message("no_givens_for_level", text, level=wanted), "level")
    text = "Found no {level} puzzle: the nearest has {stars} {stars:star|stars} ({nearest})."
    told = [Message("level_not_found", text, level=wanted, stars=reached, nearest=term(level_of(reached)))]
    lengths = Counter(len(placement.word.cells) for placement in board.placements)
    if lone := [quoted(p.word.spelling) for p in board.placements if lengths[len(p.word.cells)] == 1]:
        text = "A word with a length of its own is a free start, and that grid has {lone}: {words}."
        told.append(Message("lone_lengths", text, lone=len(lone), words=some_of(lone, 8)))
    else:
        text = "Few words share a length, so a slot has little choice: at most {count}, of {length} letters."
        length, count = lengths.most_common(1)[0]
        told += [Message("few_of_a_length", text, count=count, length=length)] * (count < _AMPLE_CHOICE)
    told.append(
        Message(
            "level_advice",
            "More words that share lengths and letters would help, or a larger grid, or a longer search.",
        )
    )
    return RequirementError(sentences(*told), "level", stars_for(level)[0] - reached, kind="too_easy")
