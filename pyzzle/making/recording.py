"""Keeping the record of a call's searches, whatever their method, and adding it to the puzzle's timeline."""

import os
import time
from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from pathlib import PurePath
from typing import Any

import numpy as np

from pyzzle import __version__
from pyzzle.core.board import Board
from pyzzle.core.objectives import MEASURES, Objective
from pyzzle.core.runs import Point, RunRecord, Values, bounded
from pyzzle.core.state import PuzzleState
from pyzzle.core.timeline import Row
from pyzzle.search.budget import Budget

AREA = Objective("area", lambda board: board.width * board.height, 1, "area")

_MOST_POINTS_OF_A_START = 4_000
_MOST_ITEMS, _MOST_CHARACTERS, _DEEPEST = 20, 200, 2
# Only these are measured on a search's working grid. It may be in pieces, which a user's function is never shown.
_QUICK_MEASURES = {*MEASURES, "required", "area"}


@dataclass(slots=True)
class _Track:
    """One start's points. Whenever they grow too many, every other one goes, and the `stride` doubles."""

    points: list[Point] = field(default_factory=list)
    latest: Point | None = None
    count: int = 0
    stride: int = 1
    board: Board | None = None  # The best one that was last measured.
    changes: list[Row] = field(default_factory=list)

    @property
    def whole(self) -> list[Point]:
        """The points, which end with the latest."""
        return [*(point for point in self.points if point[0] < self.latest[0]), self.latest] if self.latest else []


class Recorder:
    """The record of one search while it runs. Each start writes only its own track, so threads need no lock.

    Unless the search keeps a log of its own, the recorder measures its grids by `columns`, and makes the log.
    """

    def __init__(self, budget: Budget, optimizer: str = "", columns: Sequence[Objective] = ()) -> None:
        self.optimizer, self.goes_on, self.has_own_log = optimizer, False, False
        self.objectives: tuple[str, ...] = ()
        self.best_start, self.seconds, self.outcome = 0, 0.0, ""
        self._budget, self._columns = budget, columns
        self._tracks: dict[int, _Track] = {}

    def follow(self, optimizer: str, objectives: Sequence[Objective]) -> None:
        """Begin afresh with an optimizer that measures its own best grids, and logs them."""
        self.optimizer, self.has_own_log, self._columns, self._tracks = optimizer, True, objectives, {}
        self.objectives = tuple(objective.name for objective in objectives)

    def go_on_from(self, board: Board) -> None:
        """Begin with the grid of the try before, whose epochs then stay in the log."""
        self.goes_on = True
        self.measure(0, 0, board)

    def choose(self, start: int) -> None:
        """Take note of the start that did best."""
        self.best_start = start

    def epochs_of(self, start: int) -> int:
        """The epochs that a start has ended."""
        track = self._tracks.get(start)
        return track.latest[0] if track and track.latest else 0

    def note(self, start: int, epoch: int, best: Values, current: Callable[[], Board] | None = None) -> None:
        """Add a start's epoch. `current` gives the grid that it works on, if that is not its best."""
        # Local search comes here over 10,000 times a second.
        track = self._tracks.get(start) or self._tracks.setdefault(start, _Track())
        now = self._current_values(current()) if current else best
        track.latest = point = epoch, time.perf_counter() - self._budget.started, best, now
        if not track.count % track.stride:
            track.points.append(point)
            if len(track.points) > _MOST_POINTS_OF_A_START:
                track.points, track.stride = track.points[::2], 2 * track.stride
        track.count += 1

    def measure(self, start: int, epoch: int, best: Board, current: Callable[[], Board] | None = None) -> None:
        """Add an epoch of a search that keeps no log. Of several reports in one epoch, the first counts."""
        track = self._tracks.setdefault(start, _Track())
        if track.latest and epoch <= track.latest[0]:
            return
        if not track.board or (best.placements, best.mask.shape) != (track.board.placements, track.board.mask.shape):
            track.board = best
            track.changes.append((epoch, self._values(best)))
        self.note(start, epoch, track.changes[-1][1], current)

    def end(self, grid: PuzzleState | None, outcome: str) -> None:
        """Stop the clock. The last epoch gets the values of the `grid` as the method left it."""
        if grid and not self.has_own_log:
            track, values = self._tracks.setdefault(self.best_start, _Track()), self._values(grid.record.board)
            # A search that goes on counts as an epoch at least, since its epoch 0 is the last one's.
            epoch = max(self.epochs_of(self.best_start), int(self.goes_on))
            if not track.latest or (track.latest[0], track.latest[2]) != (epoch, values):
                self.note(self.best_start, epoch, values)
                self.correct(values)
        self.seconds, self.outcome = time.perf_counter() - self._budget.started, outcome

    def correct(self, values: Values) -> None:
        """Change some of the best start's last values."""
        if (track := self._tracks.get(self.best_start)) and track.latest:
            epoch, seconds, best, current = track.latest
            track.latest = epoch, seconds, {**best, **values}, current
            track.changes = [*(row for row in track.changes if row[0] < epoch), (epoch, track.latest[2])]

    @property
    def rows(self) -> list[Row]:
        """The best start's log. Until its first report, it has the values of that."""
        (_, first), *later = self._tracks[self.best_start].changes
        return [(0, first), *later]

    @property
    def tracks(self) -> dict[int, list[Point]]:
        """The points of each start."""
        return {start: points for start in sorted(self._tracks) if (points := self._tracks[start].whole)}

    def _values(self, board: Board) -> Values:
        return {column.name: _plain_number(column(board)) for column in self._columns}

    def _current_values(self, board: Board) -> Values:
        quick = [column for column in self._columns if column.measure in _QUICK_MEASURES and board.placements]
        return {column.name: _plain_number(column(board)) for column in quick}


def recorded(
    state: PuzzleState,
    before: PuzzleState,
    method: str,
    options: Mapping[str, Any],
    tries: Sequence[Recorder],
    chosen: Recorder,
    stars: float | None = None,
) -> PuzzleState:
    """The `state` that a call made from `before` by its `chosen` try, with a run for each of its `tries`.

    The log ends with the finished puzzle's `stars`, if given, since its givens may have changed them.
    """
    state = state.finished(state.record)  # Even a search that changed nothing starts its own future.
    timeline, earlier = state.timeline, before.timeline.runs
    first = last = tries.index(chosen)
    while first and tries[first].goes_on:
        first -= 1
    if stars is not None:
        chosen.correct({"stars": stars})
    runs, began = list(earlier), before.timeline.log.last_epoch
    number, summary = earlier[-1].number + 1 if earlier else 0, summarised_options(options)
    for index, each in enumerate(tries):
        first_epoch = runs[-1].first_epoch + runs[-1].epochs if each.goes_on else began
        is_kept = first <= index <= last
        run = RunRecord(
            method=method,
            optimizer=each.optimizer,
            objectives=each.objectives,
            options=summary,
            seed=_summarised(state.record.seed),
            seconds=each.seconds,
            version=__version__,
            attempt=index + 1,
            best_start=each.best_start,
            kept=is_kept,
            outcome=_summarised(each.outcome),
            number=number + index,
            step=before.timeline.step,
            first_epoch=first_epoch,
            tracks=each.tracks,
        )
        runs.append(run)
        if is_kept and not each.has_own_log and run.tracks:
            timeline = timeline.having_logged(each.rows, run.epochs)
    if stars is not None:
        timeline = replace(timeline, full_log=timeline.full_log.ending_with({"stars": stars}))
    record = replace(state.record, epoch=timeline.full_log.last_epoch)
    return replace(state, record=record, timeline=replace(timeline, full_runs=bounded(runs)))


def summarised_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are set, as a little plain data that any process can unpickle."""
    summaries = {name: _summarised(value) for name, value in options.items()}
    return {name: value for name, value in summaries.items() if value is not False and value not in (None, [])}


def _summarised(value: object, depth: int = 0) -> Any:
    if value is None:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, Real):
        return _plain_number(value)
    if isinstance(value, os.PathLike):  # Its folders would tell whoever gets the pickle about this computer.
        return f"<file {PurePath(os.fsdecode(value)).name}>"
    if isinstance(value, str):
        if PurePath(value).is_absolute():
            return _summarised(PurePath(value))
        return "".join(value[:_MOST_CHARACTERS]) + "…" * (len(value) > _MOST_CHARACTERS)
    if isinstance(value, list | tuple) and len(value) <= _MOST_ITEMS and depth < _DEEPEST:
        return [_summarised(item, depth + 1) for item in value]
    if callable(value) and isinstance(name := getattr(value, "__name__", None), str):
        return f"<function {name.strip('<>')}>"
    size = f" of {len(value):,}" if isinstance(value, Sized) and getattr(value, "ndim", None) != 0 else ""
    return f"<{type(value).__name__}{size}>"


def _plain_number(value: Any) -> float:
    return int(value) if isinstance(value, Integral) else float(value)
