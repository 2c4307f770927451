"""Everything about a puzzle that an operation may change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pyzzle.core.board import Board, with_placements
from pyzzle.core.history import Event, adds, net_change
from pyzzle.core.objectives import DEFAULT_OBJECTIVES, Objective
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.timeline import Log, Timeline


@dataclass(frozen=True)
class PuzzleState:
    """Operations build a new state and swap it in last, so one that fails leaves the puzzle as it was.

    `objectives` are the last ones used, and `logged` all that have a column in the log.
    `lost_objectives` name the user's functions that a pickle could not keep.
    `latest` is where the timeline ends, for a puzzle that has jumped back.
    """

    record: PuzzleRecord
    timeline: Timeline
    objectives: tuple[Objective, ...] = DEFAULT_OBJECTIVES
    logged: tuple[Objective, ...] = ()
    lost_objectives: tuple[str, ...] = ()
    latest: PuzzleRecord | None = None

    @classmethod
    def of(cls, record: PuzzleRecord, cause: str = "") -> "PuzzleState":
        """A state whose whole history is the adding of the record's words, in their order."""
        board = record.board
        start = Timeline(with_placements(board, ()), full_log=Log(last_epoch=record.epoch))
        return cls(record, start.then(adds(board, board.placements, cause)))

    def showing(self, board: Board, timeline: Timeline) -> "PuzzleState":
        """The state with another grid."""
        record = replace(self.record.with_board(board), epoch=timeline.log.last_epoch)
        return replace(self, record=record, timeline=timeline, latest=None)

    def after(self, board: Board, events: Sequence[Event]) -> "PuzzleState":
        """The state once `events` have led to `board`."""
        return self.showing(board, self.timeline.then(events)) if events else self

    def changed_to(self, board: Board, cause: str) -> "PuzzleState":
        """The state with `board`, reached by as few drops and adds as will do."""
        return self.after(board, net_change(self.record.board, board, cause))

    def at(self, step: int) -> "PuzzleState":
        """The state after the first `step` events, which keeps the later ones as its future."""
        now = self.record
        latest = replace(
            self.latest or now, name=now.name, language=now.language, credit=now.credit, folding=now.folding
        )
        timeline, board = self.timeline.at(step)
        return replace(replace(self, record=latest).showing(board, timeline), latest=latest)

    def at_epoch(self, epoch: int) -> "PuzzleState":
        """The state when `epoch` had ended, which keeps all that came later as its future."""
        state = self.at(self.timeline.step_of(epoch))
        timeline = replace(state.timeline, paused_at=epoch)
        return replace(state, timeline=timeline, record=replace(state.record, epoch=epoch))

    def finished(self, record: PuzzleRecord) -> "PuzzleState":
        """The state with the same grid and other givens. Like any edit, this starts its own future."""
        return replace(self, record=record, timeline=self.timeline.then([]), latest=None)
