"""The codeword: each letter is a number, and the solver finds the one decoding in which every slot is a word."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.core.requirements import Requirements
from pyzzle.core.word import Position, Word
from pyzzle.kinds.codeword.codes import cells_with, codes_of
from pyzzle.kinds.codeword.showing import ShownCodeword
from pyzzle.solver.exact.checking import Check, posed
from pyzzle.solver.exact.problem import Filling
from pyzzle.solver.exact.steps import StepBudget


class Codeword(ShownCodeword):
    """A grid of code numbers, with a few starter letters."""

    meaningless = ("level", "leftover", "whole_words", "first_letters")

    def ambiguity(self, board: Board, requirements: Requirements) -> float:
        """None, whatever the grid."""
        return 0

    def finish(
        self, record: PuzzleRecord, requirements: Requirements, listed: Iterable[Word], seed: int
    ) -> PuzzleRecord:
        """The puzzle with its codes and starter letters."""
        board, keyword, rng = record.board, requirements.keyword, Random(seed)
        marked = tuple(rng.choice(sorted(cells_with(board, {letter}))) for letter in keyword.cells) if keyword else ()
        counts = Counter(letter for letter in board.letters.values() if not keyword or letter not in keyword.cells)
        givens = cells_with(board, [letter for letter, _ in counts.most_common(3)])
        prize = keyword and Keyword(keyword.spelling, marked)
        return replace(record, codes=tuple(codes_of(record)), givens=givens, keyword=prize, leftover=None)

    def givens_needed(
        self, record: PuzzleRecord, avoid: frozenset[Position], *, whole_words: bool
    ) -> frozenset[Position]:
        """No more than it has."""
        return record.givens

    def check(self, record: PuzzleRecord) -> Check:
        """Taken to be unique."""
        return Check("unique")

    def fillings(self, record: PuzzleRecord, work: StepBudget) -> Iterator[Filling]:
        """The setter's own."""
        yield posed(record.board)[1]
