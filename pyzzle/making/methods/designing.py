"""What the methods that draw their own patterns share: the annealer may take over if no pattern can be filled."""

from collections.abc import Callable

from pyzzle.core.record import PuzzleRecord
from pyzzle.core.state import PuzzleState
from pyzzle.errors import FitError
from pyzzle.making.driver import budget_for
from pyzzle.making.methods.rewording import Rewording
from pyzzle.making.progress import Progress
from pyzzle.making.request import Method, Request
from pyzzle.search.budget import Budget

_WORK_PER_CELL, _WORK_PER_NAMED_WORD = 2_000_000, 100_000_000
_SHARE_OF_SECONDS = 0.7  # The rest is kept for the annealer, in case no pattern can be filled.


class Designing(Rewording):
    """Where the list, shape or named words allow no pattern, `annealer` takes over. Without one, that is a refusal."""

    def __init__(
        self, request: Request, blank: PuzzleRecord, slots: int, annealer: Callable[[Request], Method] | None
    ) -> None:
        super().__init__(request, blank, slots)
        self._new_annealer = annealer
        self._annealer: Method | None = None

    def search(self, budget: Budget, spare: Budget, progress: Progress) -> PuzzleState:
        """A filled pattern, or else the annealer's grid."""
        if self._annealer is None:
            try:
                return super().search(budget, spare, progress)
            except FitError:
                if self._tries > 1 or not self._new_annealer:
                    raise
            with budget.paused():
                self._annealer = annealer = self._new_annealer(self.request)
            budget.work = budget_for(self.request.options, annealer.epochs, budget.stop).work
            spare.work, spare.used = spare.work * annealer.spare_epochs / self.spare_epochs, 0
            self.requirements, self.retry_epochs = annealer.requirements, annealer.retry_epochs
        return self._annealer.search(budget, spare, progress)

    def refine(self, grid: PuzzleState, seed: int) -> PuzzleState:
        """What the method that found the grid makes of it."""
        return self._annealer.refine(grid, seed) if self._annealer else grid

    def _share_of(self, budget: Budget) -> Budget:
        """What the first fill may take, so that the annealer has its turn in good time."""
        if not self._new_annealer:
            return budget
        cells, named = int(self._blank.board.mask.sum()), len(self.request.named_words)
        work = _WORK_PER_CELL * cells + _WORK_PER_NAMED_WORD * (1 + named)
        return Budget(work, _SHARE_OF_SECONDS * budget.seconds, budget.stop)
