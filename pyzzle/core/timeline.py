"""A puzzle's past, and its place in it."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pyzzle.core.board import Board
from pyzzle.core.history import Event, replay
from pyzzle.core.log import Log, Row


@dataclass(frozen=True)
class Timeline:
    """`events` lead from the empty `origin`; those from `step` on are the future of a puzzle that jumped back.

    `milestones` are (step, epoch) for each epoch that changed the grid.
    """

    origin: Board
    events: tuple[Event, ...] = ()
    step: int = 0
    full_log: Log = Log()  # noqa: RUF009 - frozen
    milestones: tuple[tuple[int, int], ...] = ()

    @property
    def log(self) -> Log:
        """The epochs that had ended by this step."""
        ahead = bisect_right(self.milestones, self.step, key=lambda milestone: milestone[0])
        if ahead == len(self.milestones):
            return self.full_log
        return self.full_log.until(max(self.milestones[ahead][1] - 1, 0)) if ahead else Log()

    def at(self, step: int) -> tuple["Timeline", Board]:
        """The timeline and the board after `step` events."""
        return replace(self, step=step), replay(self.origin, self.events[:step])

    def then(self, events: Iterable[Event]) -> "Timeline":
        """This timeline with another future."""
        past = (*self.events[: self.step], *events)
        milestones = tuple(milestone for milestone in self.milestones if milestone[0] <= self.step)
        return Timeline(self.origin, past, len(past), self.log, milestones)

    def then_run(
        self, events: Sequence[Event], milestones: Sequence[tuple[int, int]], rows: Sequence[Row], epochs: int
    ) -> "Timeline":
        """This timeline followed by a search, whose steps and epochs count from its start."""
        longer = self.then(events)
        first_epoch = longer.full_log.last_epoch
        reached = [(self.step + step, first_epoch + epoch) for step, epoch in milestones]
        if not longer.full_log.rows:
            reached.insert(0, (self.step, first_epoch))
        return replace(
            longer, full_log=longer.full_log.extended(rows, epochs), milestones=(*longer.milestones, *reached)
        )
