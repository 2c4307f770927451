"""Choosing the size of the lists' type and of the cells once, for all the puzzles of a book."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pyzzle.core.record import PuzzleRecord
from pyzzle.render.layout.grid import extent
from pyzzle.render.layout.page import DOT, on_dots
from pyzzle.render.layout.scale import Scale
from pyzzle.render.layout.sheet import Gauge

_STEP = 2 * DOT
_LEAST_SHARE = 0.85  # A grid gives up no more of its size than this to let the type grow.
_MOST_FORGONE = 1.5  # A grid that could have cells so many times as large as the others' gets them.
_OUTLIERS = 0.1  # Up to this share of the puzzles take two pages, sooner than put the whole book in small type.
_SMALL_TYPE = 9
_SMALLEST_TITLE, _LARGEST_TITLE = 18.0, 24.0  # One very long title is set smaller by itself.


Format = tuple[int, int, str, bool]


class _Setting(NamedTuple):
    """A size of type, and the side of the cell that should go with it. With 0, any legible cell will do."""

    size: float
    cell: float = 0
    tight: bool = False


_SETTINGS = (*(_Setting(size, 2 * size) for size in (14, 13, 12, 11, 10)), *map(_Setting, (9, 8, 7)))
_LARGE_SETTINGS = (*(_Setting(size, 1.6 * size) for size in (20, 18, 16)), _Setting(16, tight=True))
_USUAL_SIZE = 10


def format_of(record: PuzzleRecord) -> Format:
    """What decides how much room a grid needs. Numbers and a keyword's tags call for larger cells."""
    rows, columns = extent(record.board)
    return len(rows), len(columns), record.kind, bool(record.keyword)


def scales_for(formats: Sequence[Format], gauge: Callable[[int], Gauge], *, large_print: bool) -> list[Scale]:
    """The scale of each puzzle. The type is the largest that suits them all, and so are the cells of each format.

    `gauge` measures the puzzle at a place. It is asked again for each pass, so that a long book takes no more memory.
    """
    settings = _LARGE_SETTINGS if large_print else _SETTINGS
    least: dict[Format, float] = {}
    best: dict[Format, float] = {}
    needs, title = [], _LARGEST_TITLE
    for place, shape in enumerate(formats):
        gauged = gauge(place)
        title = min(title, max(gauged.title, _SMALLEST_TITLE))
        least[shape] = max(least.get(shape, 0), gauged.least)
        best[shape] = min(best.get(shape, gauged.most), gauged.most)
        needs.append(_largest_setting(gauged, settings, usual=settings[-1].size if large_print else _USUAL_SIZE))
    needs.sort(key=settings.index)
    size, _, tight = needs[-1]
    if size < _SMALL_TYPE:
        size = min(_SMALL_TYPE, needs[-1 - int(len(needs) * _OUTLIERS)].size)

    # Grids that grow through the book each fill their page.
    grows = len(best) > 2 and list(formats) == sorted(formats)
    # A list that wraps its grid may fit beside a larger one and not beside a smaller, so it is tried again.
    while True:
        before = dict(best)
        for place, shape in enumerate(formats):
            best[shape] = _largest_cell(gauge(place), Scale(best[shape], size, tight), least[shape])
        best = {shape: max(cell, least[shape]) for shape, cell in (best if grows else _shared_cells(best)).items()}
        if not tight or best == before:
            return [Scale(best[shape], size, tight, title) for shape in formats]


def needs_two_pages(gauge: Gauge) -> bool:
    """Whether a puzzle in large print cannot share a page with its list at any scale."""
    size, _, tight = _LARGE_SETTINGS[-1]
    return not gauge.fits(Scale(gauge.least, size, tight))


def _shared_cells(best: Mapping[Format, float]) -> dict[Format, float]:
    """The smallest of the `best` cells for all formats. Those with room for far larger ones share another size."""
    shared, cell = {}, 0.0
    for shape in sorted(best, key=best.__getitem__):
        cell = best[shape] if best[shape] > _MOST_FORGONE * cell else cell
        shared[shape] = cell
    return shared


def _largest_setting(gauge: Gauge, settings: Sequence[_Setting], usual: float) -> _Setting:
    """The first of `settings` that suits the puzzle. One that needs two pages in any case asks for the `usual` size."""
    for setting in settings:
        wanted = setting.cell if setting.size > usual else min(setting.cell, _LEAST_SHARE * gauge.most)
        cell = max(gauge.least, on_dots(wanted))
        if cell <= gauge.most and gauge.fits(Scale(cell, setting.size, setting.tight)):
            return setting
    return next(setting for setting in settings if setting.size == usual)


def _largest_cell(gauge: Gauge, scale: Scale, least: float) -> float:
    """The largest cell, up to that of `scale`, with which the list fits. If none will do, the grid need not shrink."""
    if gauge.fits(scale) or scale.cell <= least or not gauge.fits(scale._replace(cell=least)):
        return scale.cell
    cells = (on_dots(scale.cell - steps * _STEP) for steps in range(1, int((scale.cell - least) / _STEP) + 1))
    return next((cell for cell in cells if gauge.fits(scale._replace(cell=cell))), least)
