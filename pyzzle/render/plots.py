"""Plots of a search's progress."""

from __future__ import annotations

import io
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from numpy.typing import NDArray

from pyzzle.errors import PyzzleError
from pyzzle.render.notebook import in_notebook
from pyzzle.render.text.faces import Face
from pyzzle.render.text.fonts import FontStack, bundled_fonts
from pyzzle.text.messages import printable

if TYPE_CHECKING:
    from pandas import DataFrame

_MOST_POINTS = 8000
_MOST_MARKED_POINTS = 40
_LONGEST_LABEL = 60


class _LogFigure(Figure):
    """A figure that a notebook can show even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.savefig(png, format="png")
        return png.getvalue()


def plot_log(log: DataFrame, title: str, axes: Any = None) -> NDArray[np.object_]:
    """Plot each column of `log` against the epoch, and return one Axes for each.

    Without `axes`, the figure is made outside pyplot: a notebook shows it at once, and a script saves
    it with `axes[0].figure.savefig(path)`. Pass axes from `plt.subplots` to get a window.
    """
    count = len(log.columns)
    if not count:
        raise PyzzleError("The log is empty. Call solve() first.")
    panels = _new_axes(count) if axes is None else _checked_axes(axes, count)
    for panel, (name, column) in zip(panels, log.items(), strict=True):
        _plot_column(panel, log.index.to_numpy(), column.to_numpy(dtype=float, na_value=np.nan))
        _set_literally(panel.set_title(" ", loc="left", fontsize="medium"), str(name))
    panels[-1].set_xlabel("Epoch")
    if axes is None:
        _set_literally(panels[0].figure.suptitle(""), title)
        if in_notebook():
            from IPython.display import display

            display(panels[0].figure)
    return panels


def _new_axes(count: int) -> NDArray[np.object_]:
    figure = _LogFigure(figsize=(7, 0.9 + 1.4 * count), layout="constrained")
    return figure.subplots(count, sharex=True, squeeze=False)[:, 0]


def _checked_axes(axes: Any, count: int) -> NDArray[np.object_]:
    panels = np.asarray(axes, dtype=object).ravel()
    if len(panels) != count or not all(isinstance(panel, Axes) for panel in panels):
        raise PyzzleError(f"Pass {count} Matplotlib Axes, one for each column of the log.")
    return panels


def _plot_column(panel: Axes, epochs: NDArray[Any], values: NDArray[np.float64]) -> None:
    kept = _visible_rows(values)
    known = np.isfinite(values[kept])
    # A line needs two points, so a value between two gaps shows only as a marker.
    alone = known & ~np.r_[False, known[:-1]] & ~np.r_[known[1:], False]
    marked = None if len(kept) <= _MOST_MARKED_POINTS else alone.tolist()
    panel.plot(epochs[kept], values[kept], drawstyle="steps-post", marker=".", markevery=marked)
    panel.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    panel.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    whole = bool((values[kept][known] % 1 == 0).all())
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
