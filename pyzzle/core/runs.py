"""The record of a puzzle's searches: how each was made, and how its starts fared against the clock."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

Values = Mapping[str, float]
Point = tuple[int, float, Values, Values]
"""An epoch and the seconds, both counted from the run's beginning, with the best and the current grid's values."""

MOST_RUNS, MOST_POINTS = 1_000, 10_000

_RUN_COLUMNS = {
    "method": str,
    "optimizer": str,
    "objectives": object,
    "options": object,
    "seed": object,  # It may be too large for any column of integers.
    "seconds": float,
    "version": str,
    "attempt": int,
    "starts": int,
    "best_start": int,
    "epochs": int,
    "kept": bool,
    "outcome": str,
}
_TRACE_COLUMNS = {"run": int, "start": int, "epoch": int, "seconds": float}


@dataclass(frozen=True)
class RunRecord:
    """One search, in built-in types. It began at `step` of the history and `first_epoch` of the log.

    A call's first search is `attempt` 1, and its further tries count on. A run is `kept` if the puzzle's grid came
    through it. `tracks` has the points of each start.
    """

    method: str
    optimizer: str
    objectives: tuple[str, ...]
    options: Mapping[str, Any]
    seed: int | None
    seconds: float
    version: str
    attempt: int
    best_start: int
    kept: bool
    outcome: str
    number: int
    step: int
    first_epoch: int
    tracks: Mapping[int, Sequence[Point]]

    @property
    def starts(self) -> int:
        """The starts that got under way."""
        return len(self.tracks)

    @property
    def epochs(self) -> int:
        """The epochs of the best start."""
        return points[-1][0] if (points := self.tracks.get(self.best_start)) else 0

    def until(self, epoch: int) -> "RunRecord":
        """The run as it stood at an epoch of the log."""
        epochs = epoch - self.first_epoch
        if not self.kept or epochs >= self.epochs:
            return self
        tracks = {start: [point for point in points if point[0] <= epochs] for start, points in self.tracks.items()}
        tracks = {start: points for start, points in tracks.items() if points}
        return replace(self, tracks=tracks, seconds=max((points[-1][1] for points in tracks.values()), default=0.0))


def bounded(runs: Sequence[RunRecord]) -> tuple[RunRecord, ...]:
    """The latest runs, whose longest tracks are thinned until there are at most `MOST_POINTS` in all."""
    runs = runs[-MOST_RUNS:]
    while sum(lengths := [len(points) for run in runs for points in run.tracks.values()]) > MOST_POINTS:
        if (longest := max(lengths)) > 2:
            runs = [_thinned(run, max(longest // 2, 2)) for run in runs]
        elif len(runs) > 1:
            runs = runs[1:]
        else:
            (run,) = runs
            starts = sorted({*list(run.tracks)[: MOST_POINTS // 2 - 1], run.best_start} & run.tracks.keys())
            runs = [replace(run, tracks={start: run.tracks[start] for start in starts})]
    return tuple(runs)


def _thinned(run: RunRecord, most: int) -> RunRecord:
    """The run with every other point of its tracks that have over `most`. Each track keeps both its ends."""
    tracks = {start: [*at[:-1:2], at[-1]] if len(at) > most else at for start, at in run.tracks.items()}
    return replace(run, tracks=tracks)


def runs_frame(runs: Sequence[RunRecord]) -> "pd.DataFrame":
    """A row for each run."""
    import pandas as pd

    index = pd.Index([run.number for run in runs], dtype=int, name="run")
    # The options are copied, since whoever gets the frame may change them.
    columns = {name: [copy.deepcopy(getattr(run, name)) for run in runs] for name in _RUN_COLUMNS}
    return pd.DataFrame({name: pd.Series(columns[name], index, dtype) for name, dtype in _RUN_COLUMNS.items()})


def trace_frame(runs: Sequence[RunRecord]) -> "pd.DataFrame":
    """A row for each point of each start, whose epochs count as the log's do."""
    import pandas as pd

    points = [(run, start, point) for run in runs for start, track in run.tracks.items() for point in track]
    rows = [(run.number, start, run.first_epoch + point[0], point[1]) for run, start, point in points]
    places = pd.DataFrame(rows, columns=list(_TRACE_COLUMNS)).astype(_TRACE_COLUMNS)
    best = pd.DataFrame([point[2] for *_, point in points])
    current = pd.DataFrame([point[3] for *_, point in points]).reindex(columns=best.columns)
    return pd.concat([places, best.add_prefix("best_"), current.add_prefix("current_")], axis=1)
