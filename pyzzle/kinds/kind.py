"""What every kind of puzzle must say, and the aids that any kind can have: a keyword and extra givens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from pyzzle.core.board import Board
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.requirements import RequirementError, Requirements
from pyzzle.core.word import Cells, Position, Word
from pyzzle.errors import PyzzleError
from pyzzle.options.groups import SaveOptions, SheetOptions
from pyzzle.render.layout.page import Measure
from pyzzle.render.layout.panel import PanelSetter
from pyzzle.render.text.word_groups import ClueGroup, WordGroup
from pyzzle.render.text.wording import Wording
from pyzzle.solver.aids.prizes import lacking_letters, mend_marks
from pyzzle.solver.exact.checking import Check
from pyzzle.solver.exact.problem import Filling
from pyzzle.solver.exact.steps import StepBudget
from pyzzle.solver.human.explaining import Step
from pyzzle.solver.human.grading import Grade
from pyzzle.text.messages import Message, quoted, some_of, term
from pyzzle.words.vocabulary import Vocabulary


@dataclass(frozen=True)
class GridWishes:
    """What a kind wants of a grid that is made for it. The options that a user states come first."""

    patterned: bool = False  # From a long list, the grid is a lattice, or a fill-in where the script has that habit.
    lettered: bool = False  # A fill has all the alphabet that it can, and words that tell each letter from the others.
    large_kana: bool = False  # Small kana are written large.


class Kind(ABC):
    """A way to make a puzzle of a filled grid. Its texts are the catalogues' tables under its name."""

    needs_clues = False
    marks_keyword = True  # Whether each letter of a keyword is marked in a cell of its own.
    level_needs_steering = True  # Whether methods must search for a grid of the level, or givens alone will set it.
    lists_words = False  # Whether the solver has the words to copy from.
    grid_wishes = GridWishes()
    meaningless: tuple[str, ...] = ()  # The requirements that this kind cannot have.
    list_sizes: tuple[int, ...] = (14, 13, 12, 11, 10, 9, 8, 7)  # The sizes of type to try beside the grid, in points.
    page_files: tuple[str, ...] = ()  # The scripts and styles that it adds to the playable page.
    ipuz_kinds: tuple[str, ...] = ()  # What an ipuz file says that it is, besides a crossword.

    # Making.

    def obstacle(self, record: PuzzleRecord) -> str:
        """Why the grid cannot be a puzzle of this kind, or "" if it can."""
        return ""

    def knowing(self, record: PuzzleRecord, vocabulary: Vocabulary) -> PuzzleRecord:
        """The record with all that its proof needs of the list that it is made from."""
        return record

    @abstractmethod
    def ambiguity(self, board: Board, requirements: Requirements) -> float:
        """How far the bare grid is from having one solution: 0 if it needs no givens. Methods try to lower it."""

    @abstractmethod
    def finish(
        self, record: PuzzleRecord, requirements: Requirements, listed: Iterable[Word], seed: int
    ) -> PuzzleRecord:
        """The puzzle with one solution and the required aids, or a `RequirementError`. A leftover is from `listed`."""

    @abstractmethod
    def givens_needed(
        self, record: PuzzleRecord, avoid: frozenset[Position], *, whole_words: bool
    ) -> frozenset[Position] | None:
        """The record's givens, with any more that one solution needs. None if it needs a cell in `avoid`."""

    def given_cells(self, board: Board, letters: Mapping[Position, str]) -> frozenset[Position]:
        """The cells of `board` that are shown if these letters are given. They may be from before an edit."""
        return frozenset(letters).intersection(board.letters)

    def keyword_marks(
        self, board: Board, keyword: Cells, givens: Collection[Position], marked: Sequence[Position]
    ) -> tuple[Position, ...] | None:
        """The cells that spell the keyword, as near to the `marked` ones as an edit allows. None if there are none."""
        return mend_marks(board, keyword, marked, givens, Random(0))

    # Solving.

    @abstractmethod
    def check(self, record: PuzzleRecord) -> Check:
        """Whether all that the solver is told allows only one solution."""

    def summary(self, record: PuzzleRecord) -> str:
        """What a command says of a finished puzzle, before its grade."""
        return f"One solution; given letters: {len(record.givens)}"

    @abstractmethod
    def fillings(self, record: PuzzleRecord, work: StepBudget) -> Iterator[Filling]:
        """Each solution, as the words of the slots in reading order."""

    @property
    def is_graded(self) -> bool:
        """Whether it has stars, a grade and a worked solution."""
        return "level" not in self.meaningless

    def stars(self, record: PuzzleRecord) -> int:
        """The stars alone, which a kind may find faster than the whole grade."""
        return self.grade(record).stars

    def grade(self, record: PuzzleRecord) -> Grade:
        """How hard the puzzle is. Raises `PyzzleError` if it has no grade."""
        raise _ungraded(record)

    def explain(
        self, record: PuzzleRecord, language: str, spell: Callable[[Word], str], solved: Collection[Cells] = ()
    ) -> list[Step]:
        """The steps that follow the `solved` words, naming each word as `spell` gives it."""
        raise _ungraded(record)

    # Showing.

    def numbers(self, record: PuzzleRecord) -> dict[Position, int]:
        """The small number in each cell that has one."""
        return {}

    def ringed(self, record: PuzzleRecord) -> tuple[Position, ...]:
        """The keyword's cells, which are ringed and tagged. Without any, their `numbers` spell the keyword."""
        return record.keyword.positions if record.keyword and self.marks_keyword else ()

    def clues(self, record: PuzzleRecord, *, marked: bool = False) -> list[ClueGroup]:
        """The numbered clues. If `marked`, those of the theme's words are starred."""
        return []

    def clue_texts(self, record: PuzzleRecord) -> list[str]:
        """The clues without their numbers."""
        return [clue for group in self.clues(record) for _, clue in group.clues]

    @abstractmethod
    def lists(self, record: PuzzleRecord, style: SheetOptions) -> list[WordGroup]:
        """What the solver gets besides the grid and the clues, as text under headings."""

    @abstractmethod
    def list_setter(self, record: PuzzleRecord, measure: Measure, style: SheetOptions) -> PanelSetter:
        """A function that sets all that stands beside the grid on a sheet, for a type size and a width."""

    def key_setter(self, record: PuzzleRecord, measure: Measure, style: SheetOptions) -> PanelSetter | None:
        """The same for an answer, if the solver fills in more than the grid. Books print it too."""
        return None

    def advice(self, wording: Wording, graded: Iterable[PuzzleRecord]) -> list[str]:
        """The paragraphs with which a book teaches this kind, going as deep as its `graded` puzzles need."""
        return list(wording.how_to_steps)

    @abstractmethod
    def page_data(self, record: PuzzleRecord, style: SaveOptions) -> dict[str, Any]:
        """What the page's scripts know besides the grid. `groups` has the words that the solver may pick."""


def _ungraded(record: PuzzleRecord) -> PyzzleError:
    text = "A {kind} has no grade and no worked solution."
    return PyzzleError(Message("kind_not_graded", text, kind=term(record.kind)))


def require_keyword_letters(record: PuzzleRecord, keyword: Word | None) -> None:
    """Refuse a grid that cannot spell the keyword outside the cells that the setter has given."""
    if keyword and (lacking := lacking_letters(record.board, keyword.cells, record.own_givens)):
        outside = Message("outside_own_givens", ", outside the cells that you gave") if record.own_givens else ""
        text = "The grid has too few of {letters} for the keyword {word}{outside}."
        letters, word = some_of(sorted(set(lacking))), quoted(keyword.spelling)
        reason = Message("keyword_letters_lacking", text, letters=letters, word=word, outside=outside)
        raise RequirementError(reason, "keyword", len(lacking))


def topped_up(
    board: Board,
    givens: frozenset[Position],
    avoid: Collection[Position],
    requirements: Requirements,
    rng: Random,
    is_harmless: Callable[[frozenset[Position]], bool] | None = None,
) -> frozenset[Position]:
    """At least `min_givens` letters, or whole words. They are ones that keep the givens harmless, while any do."""
    if not requirements.min_givens:
        return givens
    units = (
        [set(p.positions) for p in board.placements]
        if requirements.whole_words
        else [{at} for at in sorted(board.letters)]
    )
    allowed = [unit for unit in units if unit.isdisjoint(avoid)]
    if (lacking := requirements.min_givens - len(allowed)) > 0:
        text = "`min_givens` is {asked}, but this grid has only {count} to give."
        reason = Message("too_many_givens", text, asked=requirements.min_givens, count=len(allowed))
        raise RequirementError(reason, "min_givens", lacking)
    rng.shuffle(allowed)
    shown = sum(unit <= givens for unit in allowed)
    more = [unit for unit in allowed if not unit <= givens]
    for _ in range(requirements.min_givens - shown):
        if (unit := next((unit for unit in more if not is_harmless or is_harmless(givens | unit)), None)) is None:
            unit, is_harmless = more[0], None
        more.remove(unit)
        givens |= unit
    return givens
