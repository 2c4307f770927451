"""A puzzle's past: its steps, the objectives' values at each epoch, its runs, and its place among them."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pyzzle.core.board import Board
from pyzzle.core.history import Event, replay
from pyzzle.core.runs import RunRecord
from pyzzle.errors import PyzzleError

if TYPE_CHECKING:
    import pandas as pd

Row = tuple[int, Mapping[str, float]]


@dataclass(frozen=True)
class Log:
    """Each of `rows` holds from its epoch until the next row, or through `last_epoch`."""

    rows: tuple[Row, ...] = ()
    last_epoch: int = 0

    def extended(self, rows: Sequence[Row], epochs: int) -> "Log":
        """This log followed by a run whose `rows` count from its own epoch 0."""
        start = self.last_epoch
        if not self.rows:
            return Log(tuple((start + epoch, values) for epoch, values in rows), start + epochs)
        # The epoch at which the run starts is already logged, so what the run found there shows from the next.
        later = {start + max(epoch, min(epochs, 1)): values for epoch, values in rows}
        return Log((*self.rows, *later.items()), start + epochs)

    def ending_with(self, values: Mapping[str, float]) -> "Log":
        """This log with some other values at its last epoch."""
        earlier = (row for row in self.rows if row[0] < self.last_epoch)
        return Log((*earlier, (self.last_epoch, {**self.rows[-1][1], **values})), self.last_epoch)

    def until(self, epoch: int) -> "Log":
        """The part up to and including `epoch`."""
        return Log(tuple(row for row in self.rows if row[0] <= epoch), min(epoch, self.last_epoch))

    def frame(self) -> "pd.DataFrame":
        """One row for each epoch and one column for each objective."""
        import numpy as np
        import pandas as pd

        epochs = [epoch for epoch, _ in self.rows]
        first = epochs[0] if epochs else self.last_epoch + 1
        index = pd.RangeIndex(first, self.last_epoch + 1, name="epoch")
        changes = pd.DataFrame([dict(values) for _, values in self.rows])
        return changes.iloc[np.searchsorted(epochs, index, side="right") - 1].set_axis(index)


@dataclass(frozen=True)
class Timeline:
    """`events` lead from the empty `origin`; those from `step` on are the future of a puzzle that jumped back.

    `milestones` are (step, epoch) for each epoch that changed the grid. `paused_at` is the epoch that a jump asked
    for, since several can end at one step.
    """

    origin: Board
    events: tuple[Event, ...] = ()
    step: int = 0
    full_log: Log = Log()
    milestones: tuple[tuple[int, int], ...] = ()
    paused_at: int | None = None
    full_runs: tuple[RunRecord, ...] = ()

    @property
    def log(self) -> Log:
        """The epochs that had ended by this step."""
        if self.paused_at is not None:
            return self.full_log.until(self.paused_at)
        ahead = bisect_right(self.milestones, self.step, key=lambda milestone: milestone[0])
        if ahead == len(self.milestones):
            return self.full_log
        return self.full_log.until(max(self.milestones[ahead][1] - 1, 0)) if ahead else Log()

    def step_of(self, epoch: int) -> int:
        """The step at which `epoch` ended. Raises `PyzzleError` if the history does not have that epoch."""
        last = self.full_log.last_epoch
        milestones = self.milestones or ((len(self.events), last),)
        if not (first := milestones[0][1]) <= epoch <= last:
            known = f"epochs {first} to {last}" if first < last else f"only epoch {last}"
            raise PyzzleError(f"The history has {known}, so `epoch` cannot be {epoch}.")
        step, reached = max(milestone for milestone in milestones if milestone[1] <= epoch)
        # A long search keeps only its net change. Then the log moves on where no step does.
        rows = [values for _, values in self.full_log.until(reached).rows[-1:]]
        rows += [values for at, values in self.full_log.rows if reached < at <= epoch]
        moved = any(rows[-1].get(name, value) != value for values in rows for name, value in values.items())
        if moved:
            later = min((at for _, at in milestones if at > epoch), default=last)
            raise PyzzleError(f"The history did not keep the grid of epoch {epoch}. The next is that of epoch {later}.")
        return step

    @property
    def runs(self) -> tuple[RunRecord, ...]:
        """The searches that had begun by this step, as far as the log has them."""
        if self.step == len(self.events) and self.paused_at is None:
            return self.full_runs
        log, step = self.log, self.step
        begun = (run for run in self.full_runs if log.rows and (run.step, run.first_epoch) < (step, log.last_epoch))
        return tuple(run.until(log.last_epoch) for run in begun)

    def at(self, step: int) -> tuple["Timeline", Board]:
        """The timeline and the board after `step` events."""
        return replace(self, step=step, paused_at=None), replay(self.origin, self.events[:step])

    def then(self, events: Iterable[Event]) -> "Timeline":
        """This timeline with another future."""
        past = (*self.events[: self.step], *events)
        milestones = tuple(milestone for milestone in self.milestones if milestone[0] <= self.step)
        return Timeline(self.origin, past, len(past), self.log, milestones, full_runs=self.runs)

    def having_logged(self, rows: Sequence[Row], epochs: int) -> "Timeline":
        """This timeline with the epochs of a search whose steps it has already. Only the last step has those epochs."""
        log = self.full_log.extended(rows, epochs)
        first = min(self.full_log.last_epoch + 1, log.last_epoch) if self.full_log.rows else log.last_epoch
        reached = [(self.step, epoch) for epoch in sorted({first, log.last_epoch})]
        return replace(self, full_log=log, milestones=(*self.milestones, *reached))

    def then_run(
        self, events: Sequence[Event], milestones: Sequence[tuple[int, int]], rows: Sequence[Row], epochs: int
    ) -> "Timeline":
        """This timeline followed by a search, whose steps and epochs count from its start."""
        longer = self.then(events)
        first_epoch = longer.full_log.last_epoch
        # As in the log, what a later search starts from belongs to its first epoch.
        start = min(epochs, 1) if longer.full_log.rows else 0
        reached = [(self.step + step, first_epoch + max(epoch, start)) for step, epoch in milestones]
        if not longer.full_log.rows or all(step != self.step for step, _ in self.milestones):
            reached.insert(0, (self.step, first_epoch + start))
        return replace(
            longer, full_log=longer.full_log.extended(rows, epochs), milestones=(*longer.milestones, *reached)
        )
