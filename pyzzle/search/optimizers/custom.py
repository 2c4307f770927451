"""Searching with the user's own optimizer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, runtime_checkable

import numpy as np

from pyzzle.core.board import Board, with_placements
from pyzzle.core.objectives import score
from pyzzle.core.rules import islands
from pyzzle.errors import PyzzleError

if TYPE_CHECKING:
    from pyzzle.puzzle import Puzzle
    from pyzzle.search.budget import SearchBudget
    from pyzzle.search.incumbent import Incumbent
    from pyzzle.search.problem import SearchProblem


@runtime_checkable
class Optimizer(Protocol):
    """What `Puzzle.solve` accepts as an optimizer of your own."""

    def run_epoch(
        self, draft: "Puzzle", score: "Callable[[Puzzle], tuple[float, ...]]", rng: np.random.Generator
    ) -> "Puzzle":
        """Return a candidate, usually `draft` after some edits.

        `draft` is a scratch copy of the best puzzle so far, and `score` gives a puzzle's objective values.
        The candidate is taken if it is in one piece, has the pinned words in place and is no worse.
        """


@dataclass(frozen=True)
class UserMethod:
    """An `Optimizer` in the form that the search runs. `draft_of` makes a scratch puzzle."""

    optimizer: Optimizer
    draft_of: "Callable[[Board, np.random.Generator], Puzzle]"

    @property
    def name(self) -> str:
        """The cause that its steps have in the history."""
        return type(self.optimizer).__name__

    def default_epochs(self, board: Board) -> int:
        """The epochs of a search without a budget."""
        return 100

    def __call__(self, problem: "SearchProblem", board: Board, rng: np.random.Generator) -> "_UserWalk":
        """Begin one start."""
        return _UserWalk(self, problem, rng)


@dataclass(frozen=True)
class _UserWalk:
    method: UserMethod
    problem: "SearchProblem"
    rng: np.random.Generator

    def run_epoch(self, incumbent: "Incumbent", budget: "SearchBudget") -> None:
        best, objectives = incumbent.best, self.problem.objectives
        draft = self.method.draft_of(best, self.rng)
        candidate = self.method.optimizer.run_epoch(draft, lambda puzzle: score(puzzle.board, objectives), self.rng)
        if not isinstance(candidate, type(draft)):
            raise PyzzleError(f"{self.method.name}.run_epoch must return a puzzle, not {candidate!r}.")
        board = candidate.board
        if not np.array_equal(board.mask, best.mask) or board.dense != best.dense:
            raise PyzzleError(f"{self.method.name}.run_epoch must not change the size, mask or density of the grid.")
        pinned = {placement for placement in best.placements if placement.word.cells in self.problem.pins}
        if len(islands(board)) == 1 and pinned.issubset(board.placements):
            incumbent.offer(with_placements(best, board.placements), take_ties=True)
