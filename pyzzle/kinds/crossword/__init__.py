"""The crossword with clues. Each clue says where its word goes, so it needs no givens and has no stars."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from pyzzle.core.board import Board, with_placements
from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.core.requirements import Requirements
from pyzzle.core.word import Position, Word
from pyzzle.errors import PyzzleError
from pyzzle.kinds.kind import Kind, require_keyword_letters, topped_up
from pyzzle.options.groups import SaveOptions, SheetOptions
from pyzzle.render.layout.page import Measure
from pyzzle.render.layout.word_list import ListLook, WordList, clue_list
from pyzzle.render.text.coverage import without_missing_emoji
from pyzzle.render.text.word_groups import (
    ClueGroup,
    WordGroup,
    clue_numbers,
    clues_of,
    legend_of,
    word_bank_of,
    words_to_pick,
)
from pyzzle.solver.aids.prizes import mark_cells
from pyzzle.solver.exact.checking import Check, posed
from pyzzle.solver.exact.problem import Filling
from pyzzle.solver.exact.steps import StepBudget
from pyzzle.text.display import has_article, share_a_word
from pyzzle.text.messages import Message, quoted, some_of


class Crossword(Kind):
    """A grid with numbered clues."""

    needs_clues = True
    meaningless = ("level", "leftover")
    list_sizes = (12, 11, 10, 9, 8, 7)
    page_files = ("kinds/crossword/page.js", "kinds/crossword/page.css")

    def obstacle(self, record: PuzzleRecord) -> str:
        """Every word needs a clue."""
        lacking = [quoted(p.word.spelling) for p in sorted(record.board.placements) if not p.word.clue.strip()]
        text = "There is no clue for {words}. Give every word a clue in the list, or do without clues."
        return Message("no_clue", text, words=some_of(lacking)) if lacking else ""

    def ambiguity(self, board: Board, requirements: Requirements) -> float:
        """None, whatever the grid."""
        return 0

    def finish(
        self, record: PuzzleRecord, requirements: Requirements, listed: Iterable[Word], seed: int
    ) -> PuzzleRecord:
        """The puzzle with its keyword, and only the givens that the setter asked for."""
        board, keyword, rng = record.board, requirements.keyword, Random(seed)
        require_keyword_letters(record, keyword)
        marked = (keyword and mark_cells(board, keyword.cells, record.own_givens, rng)) or ()
        if record.keyword and keyword and keyword.cells == record.keyword_letters:
            before = record.keyword.positions
            marked = before if len(set(before)) == len(before) else marked
        givens = topped_up(board, record.own_givens, requirements.withheld(board).union(marked), requirements, rng)
        return replace(record, givens=givens, keyword=keyword and Keyword(keyword.spelling, marked), leftover=None)

    def givens_needed(
        self, record: PuzzleRecord, avoid: frozenset[Position], *, whole_words: bool
    ) -> frozenset[Position]:
        """No more than it has."""
        return record.givens

    def check(self, record: PuzzleRecord) -> Check:
        """Each clue is taken to mean its own word, which only the setter can judge."""
        return Check("unique")

    def fillings(self, record: PuzzleRecord, work: StepBudget) -> Iterator[Filling]:
        """The setter's own."""
        yield posed(record.board)[1]

    def numbers(self, record: PuzzleRecord) -> dict[Position, int]:
        """The cells where words start, counted in reading order."""
        return clue_numbers(record.board)

    def clues(self, record: PuzzleRecord, *, marked: bool = False) -> list[ClueGroup]:
        """Across, then down. Raises `PyzzleError` if a word has none."""
        if obstacle := self.obstacle(record):
            raise PyzzleError(obstacle)
        return clues_of(record, marked=marked)

    def lists(self, record: PuzzleRecord, style: SheetOptions) -> list[WordGroup]:
        """The word bank, if it is asked for."""
        marked = style["mark_theme"]
        return [word_bank_of(_for_the_bank(record), style["case"], marked=marked)] * style["word_bank"] + [
            legend_of(record)
        ] * marked

    def list_setter(
        self, record: PuzzleRecord, measure: Measure, style: SheetOptions
    ) -> Callable[[float, float], WordList]:
        """The clues without the emoji that no font has, and then any word bank."""
        placements = [
            # A clue of nothing but emoji cannot do without them, so their lack stays an error.
            p._replace(word=p.word._replace(clue=without_missing_emoji(p.word.clue, measure).strip() or p.word.clue))
            for p in record.board.placements
        ]
        clues = self.clues(replace(record, board=with_placements(record.board, placements)), marked=style["mark_theme"])
        banks = self.lists(record, style)
        return lambda size, width: clue_list(clues, size, width, measure, banks, ListLook.of(style))

    def page_data(self, record: PuzzleRecord, style: SaveOptions) -> dict[str, Any]:
        """The clues, and only the help that is asked for."""
        groups = (
            words_to_pick(_for_the_bank(record), style["case"], marked=style["mark_theme"])
            if style["word_bank"]
            else []
        )
        clues = [group._asdict() for group in self.clues(record, marked=style["mark_theme"])]
        return {"groups": groups, "clues": clues, "hints": style["hints"], "labels": style["labels"]}


def _for_the_bank(record: PuzzleRecord) -> PuzzleRecord:
    """The record without its display texts if any is like its word's clue, which would pair the two. Articles stay."""
    shown = [word for word in record.listed if word.display and not has_article(word.spelling, word.display)]
    if not any(share_a_word(word.display, word.clue) for word in shown):
        return record
    plain = (p._replace(word=p.word._replace(display="")) if p.word in shown else p for p in record.board.placements)
    return replace(record, board=with_placements(record.board, plain))
