"""The skeleton: the solver has the list of words, and finds the one way in which they fit the grid."""

from collections.abc import Iterable

from pyzzle.core.board import Board
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.requirements import Requirements
from pyzzle.core.word import Word
from pyzzle.kinds.kind import Kind
from pyzzle.kinds.skeleton.finishing import finished
from pyzzle.solver.exact.checking import check

_LOOK_BUDGET = 20_000


class Skeleton(Kind):
    """A grid with a list of its words."""

    def ambiguity(self, board: Board, requirements: Requirements) -> float:
        """About how many words could be elsewhere in a second solution; 0 if there is proven to be none."""
        result = check(board, spare=requirements.spare, budget=_LOOK_BUDGET)
        return board.nwords if result.status == "undecided" else sum(map(len, result.swaps))

    def finish(
        self, record: PuzzleRecord, requirements: Requirements, listed: Iterable[Word], seed: int
    ) -> PuzzleRecord:
        """The puzzle with as few givens as one solution and its level need."""
        return finished(record, requirements, listed, seed)
