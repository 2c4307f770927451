"""Several puzzles side by side: their grids, a table of their figures and a plot of their searches."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from numpy.typing import NDArray

from pyzzle.core.objectives import MEASURES
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.runs import RunRecord
from pyzzle.errors import PyzzleError
from pyzzle.kinds.assessment import assess
from pyzzle.render.notebook import grid_html
from pyzzle.render.text.wording import title_of
from pyzzle.text.messages import printable, unknown_name

if TYPE_CHECKING:
    import pandas as pd

_GRID_WIDTH = 240  # In CSS pixels.
_ALWAYS_MEASURED = ("nwords", "weight", "cross_count", "fill_count")


class Entrant(NamedTuple):
    """One puzzle of a comparison. Without a `label`, it gets one that tells it from the others."""

    label: str | None
    record: PuzzleRecord
    log: "pd.DataFrame"
    runs: Sequence[RunRecord]

    @property
    def last_run(self) -> RunRecord | None:
        """The search that gave the grid."""
        return next((run for run in reversed(self.runs) if run.kept), None)


class Comparison:
    """What `compare` returns. `table` is a DataFrame with a row for each puzzle, under its label."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        import pandas as pd

        self._entrants = dict(zip(_labels(entrants), entrants, strict=True))
        logged = list(dict.fromkeys(str(name) for entrant in entrants for name in entrant.log.columns))
        index = pd.Index(list(self._entrants), name="puzzle")
        rows = [_figures(entrant, logged) for entrant in entrants]
        self.table = pd.DataFrame(rows, index).astype({"stars": "Int64", "seconds": float})
        self.table["seed"] = pd.Series([row["seed"] for row in rows], index, object)  # A float would round it.

    def plot(self, columns: str | Sequence[str] | None = None, *, x: str = "seconds", axes: Any = None) -> NDArray[Any]:
        """Plot the searches against "seconds" or "epoch", on `axes` if given, and return one Axes for each column.

        The `columns` are those of the logs. By default they are the ones that all the searches share, or else all.
        """
        from pyzzle.render.plots import plot_searches

        logs = [[str(name) for name in entrant.log.columns] for entrant in self._entrants.values() if entrant.runs]
        known = list(dict.fromkeys(name for names in logs for name in names))
        shared = [name for name in known if all(name in names for names in logs)]
        chosen = [columns] if isinstance(columns, str) else list(columns or shared or known)
        if known and (unknown := [name for name in chosen if name not in known]):
            raise PyzzleError(unknown_name("column", unknown[0], known))
        return plot_searches({label: entrant.runs for label, entrant in self._entrants.items()}, chosen, axes, x)

    def __repr__(self) -> str:
        return str(self._shown().to_string())

    def _repr_html_(self) -> str:
        grids = "".join(
            f'<div style="display:inline-block;vertical-align:top;margin:0 12px 12px 0;max-width:{_GRID_WIDTH}px">'
            f"<div><b><bdi>{escape(printable(label))}</bdi></b></div>{grid_html(entrant.record)}</div>"
            for label, entrant in self._entrants.items()
        )
        # The classes stop MathJax from reading the text between two $ signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore"><div>{grids}</div>{self._shown().to_html(border=0)}</div>'

    def _shown(self) -> "pd.DataFrame":
        """The table as text, with a blank for what is unknown."""
        table = self.table.round(3).astype(object)
        texts = table.where(table.notna(), "").apply(lambda column: column.map(lambda value: printable(str(value))))
        return texts.rename(index=printable, columns=printable).rename_axis(None)


def _labels(entrants: Sequence[Entrant]) -> list[str]:
    """A label for each. A name that several share gives way to how each was made, and then to a number."""
    names, labels = Counter(title_of(entrant.record) for entrant in entrants), list[str]()
    for entrant in entrants:
        label, run = title_of(entrant.record) if entrant.label is None else entrant.label, entrant.last_run
        if entrant.label is None and names[label] > 1 and run:
            label = f"{run.optimizer if run.method in ('solve', 'generate') else run.method}, seed {run.seed}"
        numbered = (f"{label} ({number})" if number > 1 else label for number in count(1))
        labels.append(next(free for free in numbered if free not in labels))
    return labels


def _figures(entrant: Entrant, logged: Sequence[str]) -> dict[str, Any]:
    """A puzzle's row. Built-in objectives are measured on its grid, so that it has them whatever it was made for."""
    record, run, board = entrant.record, entrant.last_run, entrant.record.board
    status, grade = assess(record) if board.placements else (None, None)
    last = entrant.log.iloc[-1].to_dict() if len(entrant.log) else {}
    own = {name: last.get(name) for name in logged if name != "level"} | {"area": board.width * board.height}
    measured = {name: MEASURES[name](board) for name in (*_ALWAYS_MEASURED, *logged) if name in MEASURES}
    figures = {
        "width": board.width,
        "height": board.height,
        **measured,
        "status": status,
        "givens": len(record.givens),
        "stars": grade and grade.stars,
        "method": run and run.method,
        "optimizer": run and run.optimizer,
        "seed": record.seed,
        "epochs": record.epoch,
        "seconds": sum(each.seconds for each in entrant.runs) if run else None,
    }
    return figures | {name: value for name, value in own.items() if name in logged and name not in figures}
