"""Plots of a search's progress."""

from __future__ import annotations

import io
import textwrap
from collections.abc import Mapping, Sequence
from itertools import accumulate, product
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from numpy.typing import NDArray

from pyzzle.core.levels import MOST_STARS
from pyzzle.core.runs import RunRecord, Values
from pyzzle.errors import PyzzleError
from pyzzle.options.values import one_of
from pyzzle.render.text.faces import Face
from pyzzle.render.text.fonts import FontStack, bundled_fonts
from pyzzle.text.console import in_notebook
from pyzzle.text.messages import printable

if TYPE_CHECKING:
    from pandas import DataFrame

_MOST_POINTS = 8000
_MOST_MARKED_POINTS = 40
_LONGEST_LABEL = 60
_SHORT_LABEL, _LEGEND_COLUMNS = 24, 3
_WIDTH_OF_A_LETTER = 0.011  # As a share of a panel's width.
_AXES = ("epoch", "seconds")
_UNTIMED = "JSON files, pickles of earlier releases and puzzles made by hand have none."

Style = Mapping[str, Any]
_KEPT: Style = {"color": "C0", "zorder": 3}
_OTHER: Style = {"color": "C1", "linewidth": 0.9, "alpha": 0.7}
_DISCARDED: Style = {"color": "0.6", "linewidth": 0.9}


class _LogFigure(Figure):
    """A figure that a notebook can show even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.savefig(png, format="png")
        return png.getvalue()


class _Curve(NamedTuple):
    """One start of one run, with its best values at each place along the axis."""

    run: RunRecord
    start: int
    places: NDArray[np.float64]
    values: Sequence[Values]

    @property
    def is_kept(self) -> bool:
        return self.run.kept and self.start == self.run.best_start

    def draw(self, panel: Axes, name: str, **style: Any) -> None:
        values = np.array([each.get(name, np.nan) for each in self.values], dtype=float)
        if np.isfinite(values).any():
            _draw(panel, self.places, values, is_marked=False, **style)


def plot_log(
    log: DataFrame, title: str, axes: Any = None, runs: Sequence[RunRecord] = (), x: str = "epoch"
) -> NDArray[np.object_]:
    """Plot each column of `log` with the other starts and tries of its `runs`, and return one Axes for each.

    Without `axes`, the figure is made outside pyplot: a notebook shows it at once, and a script saves
    it with `axes[0].figure.savefig(path)`. Pass axes from `plt.subplots` to get a window.
    """
    if not len(log.columns):
        raise PyzzleError("The log is empty. Call solve() first.")
    curves = _curves(runs, x)
    if x == "seconds" and not curves:
        raise PyzzleError(f"This puzzle has no record of seconds. {_UNTIMED}")
    panels = _new_axes(len(log.columns)) if axes is None else _checked_axes(axes, len(log.columns))
    others = [curve for curve in curves if not curve.is_kept]
    for panel, (name, column) in zip(panels, log.items(), strict=True):
        if x == "epoch":
            _draw(panel, log.index.to_numpy(), column.to_numpy(dtype=float, na_value=np.nan), **_KEPT)
        for curve in curves if x == "seconds" else others:
            curve.draw(panel, str(name), **(_KEPT if curve.is_kept else _OTHER if curve.run.kept else _DISCARDED))
        _dress(panel, str(name), x)
    _mark_calls(panels, runs, x)
    legend = [("the puzzle", _KEPT)] * bool(others)
    legend += [("other starts", _OTHER)] * any(curve.run.kept for curve in others)
    legend += [("tries not kept", _DISCARDED)] * any(not curve.run.kept for curve in others)
    return _finished(panels, x, title, legend, is_ours=axes is None)


def plot_searches(
    searches: Mapping[str, Sequence[RunRecord]], columns: Sequence[str], axes: Any, x: str
) -> NDArray[np.object_]:
    """Plot the runs of several labelled puzzles, each in a colour of its own, with one Axes for each of `columns`."""
    curves = {label: _curves(runs, x) for label, runs in searches.items()}
    if not any(curves.values()):
        raise PyzzleError(f"None of these puzzles has a record of its search. {_UNTIMED}")
    panels = _new_axes(len(columns), len(curves)) if axes is None else _checked_axes(axes, len(columns))
    legend: list[tuple[str, Style]] = []
    for number, (label, own) in enumerate(curves.items()):
        style = {"color": f"C{number % 10}", "linestyle": ("-", "--", ":", "-.")[number // 10 % 4]}
        legend.append((label, style) if own else (f"{label} (no record)", {"linestyle": "none"}))
        for (panel, name), curve in product(zip(panels, columns, strict=True), own):
            curve.draw(panel, name, **style, **({} if curve.is_kept else {"linewidth": 0.8, "alpha": 0.45}))
    for panel, name in zip(panels, columns, strict=True):
        _dress(panel, name, x)
    return _finished(panels, x, "", legend, is_ours=axes is None)


def _beginnings(runs: Sequence[RunRecord], x: str) -> list[float]:
    """Where each run begins along the axis."""
    if one_of(_AXES)("x", x) == "epoch":
        return [run.first_epoch for run in runs]
    return [*accumulate((run.seconds for run in runs), initial=0.0)][:-1]


def _curves(runs: Sequence[RunRecord], x: str) -> list[_Curve]:
    curves = []
    for run, beginning in zip(runs, _beginnings(runs, x), strict=True):
        for start, points in run.tracks.items():
            places = beginning + np.array([point[x == "seconds"] for point in points], dtype=float)
            curves.append(_Curve(run, start, places, [point[2] for point in points]))
    return curves


def _mark_calls(panels: NDArray[np.object_], runs: Sequence[RunRecord], x: str) -> None:
    """Draw a line where each further call begins, and name the optimizers if there is room."""
    calls = [(run, at) for run, at in zip(runs, _beginnings(runs, x), strict=True) if run.attempt == 1]
    if len(calls) < 2:
        return
    for panel in panels:
        places = [at for _, at in calls[1:]]
        panel.vlines(places, 0, 1, transform=panel.get_xaxis_transform(), colors="0.35", linestyles="--", linewidth=0.8)
    left, right = panels[0].get_xlim()
    for (run, at), end in zip(calls, [*places, right], strict=True):
        name = run.optimizer if run.method in ("solve", "generate") else run.method
        if (end - at) / (right - left) > _WIDTH_OF_A_LETTER * (len(name) + 1):
            place = {"xycoords": panels[0].get_xaxis_transform(), "xytext": (-3, 3), "textcoords": "offset points"}
            _set_literally(panels[0].annotate("", (end, 0), ha="right", fontsize="small", color="0.35", **place), name)


def _finished(
    panels: NDArray[np.object_], x: str, title: str, legend: Sequence[tuple[str, Style]], *, is_ours: bool
) -> NDArray[np.object_]:
    """Label the axis and add the legend. A figure of our own also gets its title, and is shown in a notebook."""
    figure = panels[0].figure
    panels[-1].set_xlabel(x.capitalize())
    if legend:
        lines, names = [Line2D([], [], **style) for _, style in legend], [" "] * len(legend)
        if is_ours:
            across = _LEGEND_COLUMNS if max(len(name) for name, _ in legend) <= _SHORT_LABEL else 1
            box = figure.legend(lines, names, loc="outside lower center", ncols=across, fontsize="small", frameon=False)
        else:
            box = panels[0].legend(lines, names, fontsize="small")
        for text, (name, _) in zip(box.get_texts(), legend, strict=True):
            _set_literally(text, name)
    if is_ours:
        if title:
            _set_literally(figure.suptitle(""), title)
        if in_notebook():
            from IPython.display import display

            display(figure)
    return panels


def _new_axes(count: int, labels: int = 0) -> NDArray[np.object_]:
    figure = _LogFigure(figsize=(7, 0.9 + (2.0 if labels else 1.4) * count + 0.2 * labels), layout="constrained")
    return figure.subplots(count, sharex=True, squeeze=False)[:, 0]


def _checked_axes(axes: Any, count: int) -> NDArray[np.object_]:
    panels = np.asarray(axes, dtype=object).ravel()
    if len(panels) != count or not all(isinstance(panel, Axes) for panel in panels):
        raise PyzzleError(f"Pass {count} Matplotlib Axes, one for each column that is plotted.")
    return panels


def _draw(
    panel: Axes, places: NDArray[Any], values: NDArray[np.float64], *, is_marked: bool = True, **style: Any
) -> None:
    kept = _visible_rows(values)
    known = np.isfinite(values[kept])
    # A line needs two points, so a value between two gaps shows only as a marker.
    marked = known & ~np.r_[False, known[:-1]] & ~np.r_[known[1:], False]
    marked[-1] = True
    every = None if is_marked and len(kept) <= _MOST_MARKED_POINTS else marked.tolist()
    panel.plot(places[kept], values[kept], drawstyle="steps-post", marker=".", markevery=every, **style)


def _dress(panel: Axes, name: str, x: str) -> None:
    """Give a panel its title, ticks and grid."""
    _set_literally(panel.set_title(" ", loc="left", fontsize="medium"), name)
    panel.xaxis.set_major_locator(MaxNLocator(6, integer=x == "epoch", min_n_ticks=1, steps=[1, 2, 5, 10]))
    panel.xaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    values = np.concatenate([[], *(np.asarray(line.get_ydata(), dtype=float) for line in panel.lines)])
    values, stars = values[np.isfinite(values)], range(1, MOST_STARS + 1)
    if name == "stars" and np.isin(values, stars).all():
        panel.set_yticks(stars, ["★" * count for count in stars], fontfamily="DejaVu Sans", fontsize="small")
        panel.set_ylim(0.5, MOST_STARS + 0.5)
    else:
        whole = bool((values % 1 == 0).all())
        panel.yaxis.set_major_locator(MaxNLocator(4, integer=whole, min_n_ticks=1, steps=[1, 2, 5, 10]))
        panel.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    panel.grid(True, alpha=0.3)


def _visible_rows(values: NDArray[np.float64]) -> NDArray[np.intp]:
    """Every row of a short log; of a long one, the ends and extremes of stretches under a pixel wide."""
    if len(values) <= _MOST_POINTS:
        return np.arange(len(values))
    rows, start = [], 0
    for stretch in np.array_split(values, _MOST_POINTS // 4):
        rows += [start, start + len(stretch) - 1]
        if not np.isnan(stretch).all():
            rows += [start + int(np.nanargmin(stretch)), start + int(np.nanargmax(stretch))]
        start += len(stretch)
    return np.unique(rows)


def _set_literally(label: Text, text: str) -> None:
    """Show a user's text as it is, in their font if it has the glyphs and otherwise in one of ours."""
    text = printable(text)
    found = findfont(label.get_fontproperties())
    theirs = Face(Path(found), getattr(found, "face_index", 0))  # Matplotlib has face indices from 3.11.
    fonts = FontStack((theirs, *bundled_fonts().faces))
    font = max(fonts.faces, key=lambda face: sum(bool(FontStack((face,)).font_for(char)) for char in text))
    if font != theirs:
        label.set_fontproperties(FontProperties(fname=font.file, size=label.get_fontsize()))
    # A plot is for its maker's eyes, so a missing glyph is spelt out and does not stop the plot.
    chosen = FontStack((font,))
    text = "".join(char if chosen.font_for(char) else ascii(char)[1:-1] for char in text)
    lines = textwrap.wrap(text, _LONGEST_LABEL if text.isascii() else _LONGEST_LABEL * 2 // 3)
    label.set(text="\n".join(lines), parse_math=False, usetex=False)
