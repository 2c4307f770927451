"""The crossword with clues. Each clue says where its word goes, so it needs no givens and has no stars."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.core.requirements import Requirements
from pyzzle.core.word import Word
from pyzzle.kinds.kind import Kind, require_keyword_letters, topped_up
from pyzzle.solver.aids.keyword import mark_cells


class Crossword(Kind):
    """A grid with numbered clues."""

    needs_clues = True
    meaningless = ("level", "leftover")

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
        givens = topped_up(board, record.own_givens, requirements.withheld(board).union(marked), requirements, rng)
        return replace(record, givens=givens, keyword=keyword and Keyword(keyword.spelling, marked), leftover=None)
