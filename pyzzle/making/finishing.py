"""From a grid to a puzzle with one solution: its givens, its level, its keyword and its leftover word."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.record import MAX_KEYWORD_CELLS, Keyword, PuzzleRecord
from pyzzle.core.word import MAX_WORD_CELLS, Cells, Position, Word
from pyzzle.errors import PyzzleError, check_whole, quoted, some_of
from pyzzle.solver.aids.givens import choose_givens
from pyzzle.solver.aids.keyword import lacking_letters, mark_cells
from pyzzle.solver.aids.levels import check_level, givens_for_level
from pyzzle.solver.exact.checking import check
from pyzzle.solver.human.grading import grade
from pyzzle.words.dictionary import Dictionary, look_up

_KEYWORD_TRIES = 5
_LEFTOVER_TRIES = 12
_LEFTOVER_BUDGET = 100_000


class RequirementError(PyzzleError):
    """This grid cannot be finished as wished, though another from the same list might."""

    effort = 0  # Of a grid that was too easy, so that a search can tell when it is getting closer.


@dataclass(frozen=True)
class Requirements:
    """What the finished puzzle must have. `leftover` is True for any listed word that is not placed."""

    level: str | None = None
    whole_words: bool = False
    min_givens: int = 0
    keyword: Word | None = None
    leftover: Word | bool = False

    @property
    def answers(self) -> list[Cells]:
        """Words to keep off the grid, where a leftover would not be left over and a keyword would be given away."""
        return [word.cells for word in (self.keyword, self.leftover) if isinstance(word, Word)]

    @classmethod
    def of(
        cls,
        dictionary: Dictionary,
        level: object,
        whole_words: bool,
        min_givens: int,
        keyword: object,
        leftover: object,
    ) -> "Requirements":
        """The checked requirements, with words folded as the list is."""
        if level is not None:
            check_level(level)
        return cls(
            level=None if level is None else str(level),
            whole_words=bool(whole_words),
            min_givens=check_whole("min_givens", min_givens, 0),
            keyword=None if keyword is None else _word(dictionary, "keyword", keyword, 1, MAX_KEYWORD_CELLS),
            leftover=leftover
            if isinstance(leftover, bool)
            else _word(dictionary, "leftover", leftover, 2, MAX_WORD_CELLS),
        )


def finish(
    record: PuzzleRecord, requirements: Requirements, listed: Iterable[Word], seed: int
) -> tuple[PuzzleRecord, bool]:
    """The record, proven unique, and whether every given that uniqueness called for is proven to be needed."""
    board, rng = record.board, Random(seed)
    if not board.placements:
        raise PyzzleError("The grid is empty. Call solve() first.")
    spare: Sequence[Word] = (requirements.leftover,) if isinstance(requirements.leftover, Word) else ()
    if any(placement.word.cells == word.cells for placement in board.placements for word in spare):
        raise PyzzleError(f"The leftover word {quoted(spare[0].spelling)} is on the grid. Choose another.")
    givens, marked, minimal = _givens_and_marks(board, requirements, spare, rng)
    if requirements.leftover is True:
        leftover, is_harmless = _choose_leftover(board, givens, listed, rng)
        spare = (leftover,)
        if not is_harmless:
            givens, marked, minimal = _givens_and_marks(board, requirements, spare, rng)
    givens = _topped_up(board, givens, marked, requirements, rng)
    if requirements.level:
        levelled = givens_for_level(
            board,
            requirements.level,
            givens,
            spare=spare,
            avoid=marked,
            whole_words=requirements.whole_words,
            seed=seed,
        )
        if levelled is None:
            reached = grade(board, givens, spare)
            refusal = RequirementError(_why_not(requirements.level, reached.level, board))
            refusal.effort = 0 if requirements.level == "easy" or reached.level == "hard" else reached.effort
            raise refusal
        givens = levelled
    keyword = requirements.keyword and Keyword(requirements.keyword.spelling, marked)
    return replace(record, givens=givens, keyword=keyword, leftover=spare[0] if spare else None), minimal


def _word(dictionary: Dictionary, role: str, text: object, least: int, most: int) -> Word:
    word = look_up(dictionary, text) if isinstance(text, str) else None
    if word is None or not least <= len(word.cells) <= most:
        raise PyzzleError(f"The {role} must be a word of {least} to {most} letters, not {quoted(text)}.")
    return word


def _givens_and_marks(
    board: Board, requirements: Requirements, spare: Sequence[Word], rng: Random
) -> tuple[frozenset[Position], tuple[Position, ...], bool]:
    keyword = requirements.keyword
    if keyword and (lacking := lacking_letters(board, keyword.cells)):
        raise RequirementError(
            f"The grid has too few of {some_of(sorted(set(lacking)))} for the keyword {quoted(keyword.spelling)}."
        )
    for _ in range(_KEYWORD_TRIES):
        marked = (mark_cells(board, keyword.cells, (), rng) or ()) if keyword else ()
        seed = rng.getrandbits(31)
        if givens := choose_givens(board, spare=spare, avoid=marked, whole_words=requirements.whole_words, seed=seed):
            return givens.positions, marked, givens.minimal
    raise RequirementError(
        "The grid has one solution only if a letter of the keyword is given. Choose another keyword."
    )


def _choose_leftover(
    board: Board, givens: Collection[Position], listed: Iterable[Word], rng: Random
) -> tuple[Word, bool]:
    """A word that looks as if it could fit, and whether these givens already rule it out."""
    placed = {placement.word.cells for placement in board.placements}
    lengths = set(map(len, placed))
    unplaced = [word for word in listed if word.cells not in placed]
    if not unplaced:
        raise RequirementError(
            "Every listed word is on the grid, so none is left over. Name one, or use a smaller grid."
        )
    rng.shuffle(unplaced)
    # A word with a length of its own would give itself away, and a rare word would stand out.
    unplaced.sort(key=lambda word: (len(word.cells) not in lengths, -word.weight))
    for word in unplaced[:_LEFTOVER_TRIES]:
        if (len(word.cells) in lengths) != (len(unplaced[0].cells) in lengths):
            break
        if check(board, givens, spare=[word], budget=_LEFTOVER_BUDGET).status == "unique":
            return word, True
    return unplaced[0], False


def _topped_up(
    board: Board, givens: frozenset[Position], marked: Collection[Position], requirements: Requirements, rng: Random
) -> frozenset[Position]:
    """At least `min_givens` letters, or whole words."""
    if not requirements.min_givens:
        return givens
    units = (
        [set(p.positions) for p in board.placements]
        if requirements.whole_words
        else [{at} for at in sorted(board.letters)]
    )
    allowed = [unit for unit in units if unit.isdisjoint(marked)]
    if requirements.min_givens > len(allowed):
        raise RequirementError(
            f"`min_givens` is {requirements.min_givens}, but this grid has only {len(allowed)} to give."
        )
    rng.shuffle(allowed)
    shown = sum(unit <= givens for unit in allowed)
    more = [unit for unit in allowed if not unit <= givens][: max(requirements.min_givens - shown, 0)]
    return givens.union(*more)


def _why_not(wanted: str, reached: str, board: Board) -> str:
    if wanted == "easy" or (wanted, reached) == ("medium", "hard"):
        return f"No choice of givens that was tried makes this grid {wanted}."
    most = max(Counter(len(placement.word.cells) for placement in board.placements).values())
    alike = "no two of its words" if most == 1 else f"at most {most} of its {board.nwords} words"
    return (
        f"This list gives no {wanted} puzzle: even with the fewest givens, the grid is {reached}, because "
        f"{alike} share a length, which leaves the solver too few choices. "
        "A harder puzzle needs many words of the same length that have letters in common."
    )
