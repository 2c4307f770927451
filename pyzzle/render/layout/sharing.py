"""How a grid and its list share one page: the list under the grid or beside it, and both as large as they can be."""

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from pyzzle.core.record import PuzzleRecord
from pyzzle.kinds import kind_of
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.grid import fitting_cell, grid_size
from pyzzle.render.layout.heading import GAP
from pyzzle.render.layout.page import Rect
from pyzzle.render.layout.panel import Panel, PanelSetter

_LARGE_SIZES = (18, 17, 16)
_CELL_TO_TYPE = 2.3  # Room to write matters more than large type, so the list shrinks first.
_LARGE_CELL_TO_TYPE = 1.7


class Split(NamedTuple):
    """The side of a cell, and the places of the grid and the list."""

    cell: float
    grid: Rect
    words: Panel
    columns: list[Any]
    list_area: Rect


class Sharing:
    """The ways to set a grid with its list. `set_list` gives the list for a type size and a width."""

    def __init__(self, record: PuzzleRecord, style: SheetOptions, set_list: PanelSetter) -> None:
        self._record, self._style, self._set_list = record, style, set_list
        self._sizes = _LARGE_SIZES if style["large_print"] else kind_of(record).list_sizes
        self._cell_to_type = _LARGE_CELL_TO_TYPE if style["large_print"] else _CELL_TO_TYPE

    def largest_grid(self, body: Rect) -> tuple[float, Rect]:
        """The largest cell that fits `body`, and the area that the grid then takes at its top left."""
        cell = fitting_cell(self._record, body.width, body.height, self._style)
        return cell, self._grid(body, cell)

    def best(self, body: Rect, scales: Sequence[float], least_cell: float) -> Split | None:
        """The largest type that leaves room to write, or None if the list does not fit.

        The grid may shrink to each of the `scales` in turn, but not below `least_cell` if it can have that.
        """
        full_cell, full = self.largest_grid(body)
        floor = least_cell if least_cell <= full_cell else 0
        is_wide = body.width - full.width > body.height - full.height and body.width > 1.1 * body.height
        for scale, size in product(scales, self._sizes):
            least = max(floor, min(size * self._cell_to_type, scale * full_cell))
            if is_wide:
                splits = (self._beside(body, cell, size) for cell in (full_cell, (full_cell + least) / 2, least))
                split = next(filter(None, splits), None)
            else:
                split = self._under(body, least, size) or self._beside(body, least, size)
            if split:
                return split
        return None

    def with_list_in(self, area: Rect, cell: float, grid: Rect) -> Split | None:
        """The list in `area`, in the largest type that suits the cell, or None if it does not fit."""
        largest = max(cell / self._cell_to_type, self._sizes[-3])  # Even beside small cells, type need not be tiny.
        for size in self._sizes:
            words = self._set_list(size, area.width)
            if size <= largest and (columns := words.balanced(area.height)):
                return Split(cell, grid, words, columns, area)
        return None

    def _grid(self, body: Rect, cell: float) -> Rect:
        return Rect(body.left, body.top, *grid_size(self._record, cell, self._style))

    def _under(self, body: Rect, least_cell: float, size: float) -> Split | None:
        words = self._set_list(size, body.width)
        columns = words.balanced(body.height - GAP - self._grid(body, least_cell).height)
        if columns is None:
            return None
        reserved = words.height(columns) + GAP if columns else 0
        cell, grid = self.largest_grid(body._replace(height=body.height - reserved))
        return Split(cell, grid._replace(width=body.width), words, columns, body.below(grid.bottom + GAP))

    def _beside(self, body: Rect, about: float, size: float) -> Split | None:
        cell, grid = self.largest_grid(self._grid(body, about))
        area = body._replace(left=grid.right + GAP, width=body.width - grid.width - GAP)
        if area.width < body.width / 4:
            return None
        words = self._set_list(size, area.width)
        columns = words.balanced(area.height)
        return None if columns is None else Split(cell, grid, words, columns, area)
