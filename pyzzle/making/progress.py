"""Telling the user how a search is going."""

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.objectives import Objective, ObjectiveValues
from pyzzle.core.record import PuzzleRecord
from pyzzle.making.recording import Recorder
from pyzzle.render.notebook import show
from pyzzle.search.budget import Budget
from pyzzle.search.incumbent import Incumbent, Verdict
from pyzzle.search.run import Observer
from pyzzle.text.console import can_show_bar
from pyzzle.text.messages import Message, printable

INTERRUPTED = Message("interrupted", "The search was interrupted. The best puzzle so far is kept.")
_MOST_REPORTED_EPOCHS = 30


class Progress:
    """Follows all the starts of one search, for a bar on stderr, the user's callback and the puzzle's record."""

    def __init__(
        self, options: Mapping[str, Any], budget: Budget, recorder: Recorder, *, is_retry: bool = False
    ) -> None:
        self.stop, self.recorder, self.is_retry = budget.stop, recorder, is_retry
        self._budget, self._verbose, self._callback = budget, options["verbose"], options.get("callback")
        self._shares: dict[int, float] = {}
        self._best: tuple[ObjectiveValues, Board] | None = None
        self._lock = threading.Lock()
        self._bar: Any = None

    def __enter__(self) -> Self:
        if self._verbose and can_show_bar():
            from tqdm import tqdm

            layout = "{percentage:3.0f}%|{bar:20}| {elapsed}{postfix}"
            self._bar = tqdm(
                total=self._budget.starts, bar_format=layout, delay=0.3, miniters=0, leave=not self.is_retry
            )
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def advance(self, start: int, spent: float, board: Board, score: ObjectiveValues, summary: str) -> None:
        """Take note of one start's best board and of the share of its budget that is spent."""
        with self._lock:
            if self._best is None or score >= self._best[0]:
                self._best = score, board
                if self._bar is not None:
                    self._bar.set_postfix_str(summary, refresh=False)
            if self._bar is not None:
                self._shares[start] = spent
                self._bar.update(min(sum(self._shares.values()), self._bar.total) - self._bar.n)
            answer = self._callback and self._callback(self._best[1])
            # Only a boolean counts, since a callback may end on a call that returns a count.
            if isinstance(answer, bool | np.bool_) and answer:
                self.stop.set()

    def end_epoch(
        self,
        start: int,
        epoch: int,
        spent: float,
        best: Board,
        score: ObjectiveValues,
        summary: str,
        current: Callable[[], Board] | None = None,
    ) -> None:
        """Record and report an epoch of a search that keeps no log. `current` gives the grid that it works on."""
        self.recorder.measure(start, epoch, best, current)
        self.advance(start, spent, best, score, summary)

    def observer(
        self, record: PuzzleRecord, optimizer: str, objectives: Sequence[Objective], *, narrate: bool
    ) -> Observer:
        """Records each epoch, and reports it in a line if the run is short and worth narrating, or else on the bar."""
        self.recorder.follow(optimizer, objectives)
        narrate = narrate and self._verbose and self._budget.starts == 1 and self._budget.work <= _MOST_REPORTED_EPOCHS
        if narrate:
            self.__exit__()
            self._bar = None

        def observe(start: int, incumbent: Incumbent, verdict: Verdict, spent: float) -> None:
            self.recorder.note(start, incumbent.epochs, incumbent.rows[-1][1], incumbent.current)
            if not incumbent.epochs:
                return
            summary = _describe(objectives, incumbent.score) if self._verbose else ""
            self.advance(start, spent, incumbent.best, incumbent.score, summary)
            if narrate:
                print(f"Epoch {record.epoch + incumbent.epochs}: {verdict} ({summary})")
                if verdict != "Stayed":
                    show(record.with_board(incumbent.best))

        return observe


def _describe(objectives: Sequence[Objective], values: ObjectiveValues) -> str:
    pairs = zip(objectives, values, strict=True)
    return ", ".join(f"{printable(objective.name)} {round(value, 4):,}" for objective, value in pairs)
