"""Telling the user how a search is going."""

import sys
import threading
from collections.abc import Sequence
from typing import Any, Protocol, Self, runtime_checkable

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.objectives import Objective, ObjectiveValues
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.text import printable
from pyzzle.errors import Message, warn
from pyzzle.options.groups import Callback
from pyzzle.render.notebook import in_notebook, show
from pyzzle.search.budget import Plan
from pyzzle.search.incumbent import Incumbent, Verdict
from pyzzle.search.run import Observer

_MOST_REPORTED_EPOCHS = 30


def can_show_bar() -> bool:
    """Whether stderr is a terminal or a notebook. A file or a pipe would keep every redrawing of a bar."""
    return in_notebook() or bool(sys.stderr and sys.stderr.isatty())


@runtime_checkable
class Supervisor(Protocol):
    """A callback that can also be asked while there is no board to show it, as before a first fill."""

    def wants_to_stop(self) -> bool:
        """Whether the search should end."""


class ProgressBar:
    """Follows all the starts of a search, for a bar on stderr and for the user's callback."""

    def __init__(self, plan: Plan, verbose: bool, callback: Callback | None) -> None:
        self.plan, self.verbose, self._callback = plan, verbose, callback
        self._shares: dict[int, float] = {}
        self._best: tuple[ObjectiveValues, Board] | None = None
        self._lock = threading.Lock()
        self._bar: Any = None
        self._supervisor = callback if isinstance(callback, Supervisor) else None
        self._called_off = False

    def __enter__(self) -> Self:
        if self.verbose and can_show_bar():
            from tqdm import tqdm

            layout = "{percentage:3.0f}%|{bar:20}| {elapsed}{postfix}"
            self._bar = tqdm(total=self.plan.starts, bar_format=layout, delay=0.3, miniters=0)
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
            self.consult_callback()

    def consult_callback(self) -> bool:
        """Show the callback the best board so far. Has it asked to stop, now or earlier?"""
        answer = self._callback and self._best and self._callback(self._best[1])
        # Only a boolean counts, since a callback may end on a call that returns a count.
        if isinstance(answer, bool | np.bool_) and answer:
            self._called_off = True
            self.plan.stop.set()
        return self._called_off

    def is_unwanted(self) -> bool:
        """Whether the callback would stop a search that has no board yet."""
        return self._supervisor is not None and self._supervisor.wants_to_stop()

    @property
    def is_interrupted(self) -> bool:
        """Whether Ctrl-C, and not the callback, has ended the search."""
        return self.plan.stop.is_set() and not self._called_off

    def conclude(self) -> bool:
        """Whether the search was interrupted. If so, the user is told."""
        if self.is_interrupted:
            warn(Message("interrupted", "The search was interrupted. The best puzzle so far is kept."))
        return self.is_interrupted


def observer(progress: ProgressBar, record: PuzzleRecord, objectives: Sequence[Objective], narrate: bool) -> Observer:
    """Reports each epoch in a line if the run is short and worth narrating, or else on the bar."""
    plan = progress.plan
    narrate = narrate and progress.verbose and plan.starts == 1 and plan.epochs <= _MOST_REPORTED_EPOCHS
    with_summary = progress.verbose
    progress.verbose &= not narrate

    def observe(start: int, incumbent: Incumbent, verdict: Verdict, spent: float) -> None:
        summary = _describe(objectives, incumbent.score) if with_summary else ""
        progress.advance(start, spent, incumbent.best, incumbent.score, summary)
        if narrate:
            print(f"Epoch {record.epoch + incumbent.epochs}: {verdict} ({summary})")
            if verdict != "Stayed":
                show(record.with_board(incumbent.best))

    return observe


def _describe(objectives: Sequence[Objective], values: ObjectiveValues) -> str:
    pairs = zip(objectives, values, strict=True)
    return ", ".join(f"{printable(objective.name)} {round(value, 4):,}" for objective, value in pairs)
