"""The incumbent: the best board that one search has found so far, with the history that leads to it."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

from pyzzle.core.board import Board
from pyzzle.core.history import Event, net_change
from pyzzle.core.objectives import Objective, ObjectiveValues, score
from pyzzle.core.timeline import Row
from pyzzle.errors import warn

Verdict = Literal["Improved", "Replaced", "Stayed"]

_MOST_EVENTS = 10_000


class Incumbent:
    """Optimizers `offer` boards during an epoch; `end_epoch` writes the history and the log.

    `logged` are objectives of earlier searches, whose columns in the log go on. An optimizer that works on
    another grid than the best sets `current` to a function that gives it.
    """

    def __init__(self, board: Board, objectives: Sequence[Objective], logged: Sequence[Objective], cause: str) -> None:
        self._objectives, self._logged, self._cause = objectives, logged, cause
        self._first = self._recorded = self.best = board
        self._recorded_score = self.score = score(board, objectives)
        self._steps: list[Event] | None = None
        self.events: list[Event] = []
        self.milestones: list[tuple[int, int]] = []
        self.epochs = 0
        self.current: Callable[[], Board] | None = None
        self.rows: list[Row] = [(0, self._values())]

    def offer(self, board: Board, *, take_ties: bool = False, steps: Callable[[], list[Event]] | None = None) -> bool:
        """Take a legal board if it is better. `steps` tells the way from the last epoch's board."""
        values = score_if_no_worse(board, self._objectives, self.score)
        if values is None or (values == self.score and not take_ties):
            return False
        if set(board.placements) == set(self.best.placements):
            return False
        self.best, self.score, self._steps = board, values, steps() if steps else None
        return True

    def end_epoch(self) -> Verdict:
        """Record what the epoch achieved."""
        if not self.pending:
            self.epochs += 1
            return "Stayed"
        verdict: Verdict = "Improved" if self.score > self._recorded_score else "Replaced"
        steps, values = self._steps or net_change(self._recorded, self.best, self._cause), self._values()
        self.epochs += 1
        self.events += steps
        self.milestones.append((len(self.events), self.epochs))
        if len(self.events) > _MOST_EVENTS + 8 * self.best.nwords:
            self.events = net_change(self._first, self.best, self._cause)
            self.milestones = [(len(self.events), self.epochs)]
        if values != self.rows[-1][1]:
            self.rows.append((self.epochs, values))
        self._recorded, self._recorded_score = self.best, self.score
        return verdict

    @property
    def pending(self) -> bool:
        """Whether a board was taken since the last epoch ended."""
        return self.best is not self._recorded

    def _values(self) -> dict[str, float]:
        values = {objective.name: value for objective, value in zip(self._objectives, self.score, strict=True)}
        return values | {objective.name: _logged_value(objective, self.best) for objective in self._logged}


def _logged_value(objective: Objective, board: Board) -> float:
    try:
        return objective(board)
    except Exception as error:  # The user's function may fail, but this search does not need it.
        warn(f"The earlier objective {objective.name!r} raised {type(error).__name__}, so the log has NaN for it.")
        return math.nan


def score_if_no_worse(board: Board, objectives: Sequence[Objective], bar: ObjectiveValues) -> ObjectiveValues | None:
    """The board's score, or None as soon as it is known to be below `bar`; later objectives may be costly."""
    values: list[float] = []
    ahead = False
    for objective, needed in zip(objectives, bar, strict=True):
        values.append(objective(board))
        if values[-1] < needed and not ahead:
            return None
        ahead = ahead or values[-1] > needed
    return tuple(values)
