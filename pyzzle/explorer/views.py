"""What the widget draws that the studio does not: the log's plot, and a grid that is partly solved."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pyzzle import Puzzle
from pyzzle.kinds import kind_of
from pyzzle.solver.human.explaining import Step
from pyzzle.studio.views import View

_MOST_POINTS = 400


def plot_view(table: pd.DataFrame) -> View:
    """A curve for each column of numbers, against the index. A long table is thinned, and keeps both its ends."""
    rows = np.unique(np.linspace(0, len(table) - 1, min(len(table), _MOST_POINTS)).round().astype(int))
    thinned = table.iloc[rows].select_dtypes("number").astype(float)
    curves = [
        {"name": str(name), "points": [[x, y] for x, y in column.items() if np.isfinite(y)]}
        for name, column in thinned.items()
    ]
    return {
        "axis": table.index.name,
        "ends": thinned.index[[0, -1]].tolist() if len(thinned) else [0, 0],
        "curves": [curve for curve in curves if curve["points"]],
    }


def rows_after(steps: Sequence[Step], puzzle: Puzzle, rows: list[list[str | None]]) -> list[list[str | None]]:
    """The `rows` with a space for each letter that is neither given nor known after the `steps`."""
    solved = {(step.ori, step.i, step.j) for step in steps}
    written = set(puzzle.givens).union(*(p.positions for p in puzzle.board.placements if (p.ori, p.i, p.j) in solved))
    known = kind_of(puzzle.record).given_cells(puzzle.board, {at: puzzle.board.letters[at] for at in written})
    return [
        [" " if letter and (i, j) not in known else letter for j, letter in enumerate(row)]
        for i, row in enumerate(rows)
    ]
