"""The codeword: each letter is a number, and the solver finds the one decoding in which every slot is a word."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from pyzzle.core.board import Board, is_numeric
from pyzzle.core.record import KnownWords, PuzzleRecord
from pyzzle.core.requirements import RequirementError, Requirements
from pyzzle.core.word import Cells, Position, Word
from pyzzle.errors import PyzzleError
from pyzzle.kinds.codeword.codes import cells_with, starters_of
from pyzzle.kinds.codeword.decoding import PosedCodeword
from pyzzle.kinds.codeword.lexicon import lexicon_of, with_vocabulary
from pyzzle.kinds.codeword.proving import checked, fewest_starters
from pyzzle.kinds.codeword.showing import ShownCodeword
from pyzzle.kinds.codeword.solving import discoveries, graded, stars_of, work_of
from pyzzle.kinds.codeword.starters import by_frequency, finished, keyword_cells
from pyzzle.kinds.codeword.telling import explained, require_one_solution
from pyzzle.kinds.kind import GridWishes
from pyzzle.solver.exact.checking import Check
from pyzzle.solver.exact.problem import Filling
from pyzzle.solver.exact.steps import StepBudget
from pyzzle.solver.human.explaining import Step
from pyzzle.solver.human.grading import Grade
from pyzzle.text.messages import Message
from pyzzle.words.vocabulary import Vocabulary

_MOST_CODES = 99  # A cell has room for two digits.


class Codeword(ShownCodeword):
    """A grid of code numbers, with a few starter letters."""

    level_needs_steering = False
    meaningless = ("leftover", "whole_words", "first_letters")
    marks_keyword = False
    grid_wishes = GridWishes(patterned=True, lettered=True, large_kana=True)

    def obstacle(self, record: PuzzleRecord) -> str:
        """It needs letters, and few enough to number."""
        if is_numeric(record.board):
            return Message("codeword_of_digits", "A codeword needs words, and this grid holds numbers.")
        if (count := len(set(record.board.letters.values()))) > _MOST_CODES:
            text = "A codeword has at most {most} different letters, and this grid has {count}."
            return Message("too_many_codes", text, most=_MOST_CODES, count=count)
        return ""

    def knowing(self, record: PuzzleRecord, vocabulary: Vocabulary) -> PuzzleRecord:
        """The whole list joins those that the proof takes."""
        known = record.known if record.board.placements else KnownWords()
        return replace(record, known=with_vocabulary(known, vocabulary))

    def ambiguity(self, board: Board, requirements: Requirements) -> float:
        """None to speak of: a starter letter or two settle any grid, and solvers expect them."""
        return 0

    def finish(
        self, record: PuzzleRecord, requirements: Requirements, listed: Iterable[Word], seed: int
    ) -> PuzzleRecord:
        """The puzzle with its codes, and as few starter letters as one solution and its level need."""
        if obstacle := self.obstacle(record):
            raise PyzzleError(obstacle) if is_numeric(record.board) else RequirementError(obstacle)
        return finished(record, requirements, seed)

    def givens_needed(
        self, record: PuzzleRecord, avoid: frozenset[Position], *, whole_words: bool
    ) -> frozenset[Position] | None:
        """The cells of its starter letters, and of as few more as will do."""
        board, kept = record.board, starters_of(record)
        withheld = {board.letters[at] for at in avoid}
        if not kept.isdisjoint(withheld):
            return None
        starters = fewest_starters(PosedCodeword(record), kept, by_frequency(board, withheld))
        return None if starters is None else cells_with(board, starters)

    def given_cells(self, board: Board, letters: Mapping[Position, str]) -> frozenset[Position]:
        """A letter that is given in one cell is given in all."""
        return cells_with(board, set(letters.values()))

    def keyword_marks(
        self, board: Board, keyword: Cells, givens: Collection[Position], marked: Sequence[Position]
    ) -> tuple[Position, ...] | None:
        """The keyword is spelt in codes, so any cell with a letter stands for it."""
        return keyword_cells(board, keyword, givens)

    def check(self, record: PuzzleRecord) -> Check:
        """Search the whole lists for a second decoding."""
        return checked(PosedCodeword(record), starters_of(record))

    def summary(self, record: PuzzleRecord) -> str:
        """What the proof took, and the starter letters."""
        return f"One solution, proven against {lexicon_of(record)}; starter letters: {len(starters_of(record))}"

    def fillings(self, record: PuzzleRecord, work: StepBudget) -> Iterator[Filling]:
        """The words of each decoding, the setter's first."""
        posed = PosedCodeword(record)
        return map(posed.words, posed.keys(posed.key_of(starters_of(record)), work, posed.answer))

    def stars(self, record: PuzzleRecord) -> int:
        """The stars, without the proof."""
        return stars_of(work_of(list(discoveries(PosedCodeword(record), starters_of(record)))))

    def grade(self, record: PuzzleRecord) -> Grade:
        """The work of the simulated solver."""
        posed, starters = PosedCodeword(record), starters_of(record)
        require_one_solution(posed, starters)
        return graded(posed, starters)

    def explain(
        self, record: PuzzleRecord, language: str, spell: Callable[[Word], str], solved: Collection[Cells] = ()
    ) -> list[Step]:
        """Which slot to turn to, and the letters that it gives."""
        steps = explained(PosedCodeword(record), starters_of(record).union(*solved), language, spell)
        done = {placement[:3] for placement in record.board.placements if placement.word.cells in solved}
        return [step for step in steps if (step.ori, step.i, step.j) not in done]
