"""The skeleton: the solver has the list of words, and finds the one way in which they fit the grid."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from pyzzle.core.board import Board
from pyzzle.core.levels import DEEPEST_LOOK
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.requirements import Requirements
from pyzzle.core.word import Cells, Position, Word
from pyzzle.kinds.kind import Kind
from pyzzle.kinds.skeleton.setting import finished
from pyzzle.options.groups import SaveOptions, SheetOptions
from pyzzle.render.layout.page import Measure
from pyzzle.render.layout.word_list import ListLook, WordList, word_list
from pyzzle.render.text.word_groups import WordGroup, legend_of, list_of, words_to_pick
from pyzzle.render.text.wording import Wording
from pyzzle.solver.aids.givens import choose_givens
from pyzzle.solver.exact.checking import Check, check, posed
from pyzzle.solver.exact.depth_first import fillings_quickly
from pyzzle.solver.exact.problem import Filling
from pyzzle.solver.exact.steps import StepBudget
from pyzzle.solver.human.explaining import Step, explain
from pyzzle.solver.human.grading import Grade, grade
from pyzzle.solver.human.stars import count_stars, solve_of

_LOOK_BUDGET = 20_000


class Skeleton(Kind):
    """A grid with a list of its words."""

    lists_words = True
    page_files = ("formats/page/working-grid.js", "formats/page/hints.js")

    def ambiguity(self, board: Board, requirements: Requirements) -> float:
        """About how many words could be elsewhere in a second solution; 0 if there is proven to be none."""
        result = check(board, spare=requirements.spare, budget=_LOOK_BUDGET)
        return board.nwords if result.status == "undecided" else sum(map(len, result.swaps))

    def finish(
        self, record: PuzzleRecord, requirements: Requirements, listed: Iterable[Word], seed: int
    ) -> PuzzleRecord:
        """The puzzle with as few givens as one solution and its level need."""
        return finished(record, requirements, listed, seed)

    def givens_needed(
        self, record: PuzzleRecord, avoid: frozenset[Position], *, whole_words: bool
    ) -> frozenset[Position] | None:
        """As few more as will do."""
        board, kept = record.board, record.givens
        givens = choose_givens(board, spare=record.spare, kept=kept, avoid=avoid, whole_words=whole_words, seed=0)
        return givens.positions if givens else None

    def check(self, record: PuzzleRecord) -> Check:
        """Search for a second way to place the listed words."""
        return check(record.board, record.givens, spare=record.spare)

    def fillings(self, record: PuzzleRecord, work: StepBudget) -> Iterator[Filling]:
        """Each way to place the listed words."""
        problem, known = posed(record.board, record.spare, record.givens)
        return fillings_quickly(problem, work, known)

    def stars(self, record: PuzzleRecord) -> int:
        """A full grade argues every step, which takes far longer on a large grid."""
        return count_stars(record.board, record.givens, record.spare)

    def grade(self, record: PuzzleRecord) -> Grade:
        """The reasoning that it takes to place the words."""
        return grade(record.board, record.givens, record.spare)

    def explain(
        self, record: PuzzleRecord, language: str, spell: Callable[[Word], str], solved: Collection[Cells] = ()
    ) -> list[Step]:
        """Why each word goes where it does."""
        return explain(record.board, record.givens, record.spare, solved=solved, language=language, spell=spell)

    def lists(self, record: PuzzleRecord, style: SheetOptions) -> list[WordGroup]:
        """The words by length."""
        marked = style["mark_theme"]
        return list_of(record, style["case"], marked=marked) + [legend_of(record)] * marked

    def list_setter(
        self, record: PuzzleRecord, measure: Measure, style: SheetOptions
    ) -> Callable[[float, float], WordList]:
        """The words in columns."""
        groups = self.lists(record, style)
        return lambda size, width: word_list(groups, size, width, measure, ListLook.of(style))

    def advice(self, wording: Wording, graded: Iterable[PuzzleRecord]) -> list[str]:
        """The usual steps, and any deeper ones that the puzzles need, which their stars do not tell."""
        rounds = max((solve_of(record.board, record.givens, record.spare).rounds for record in graded), default=0)
        deeper = [wording.how_to_look_again] * (rounds > 1) + [wording.how_to_try_a_case] * (rounds == DEEPEST_LOOK)
        return [*wording.how_to_steps, *deeper]

    def page_data(self, record: PuzzleRecord, style: SaveOptions) -> dict[str, Any]:
        """The words."""
        return {"groups": words_to_pick(record, style["case"], marked=style["mark_theme"])}
