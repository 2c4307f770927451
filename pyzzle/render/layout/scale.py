"""How a grid and its list share a page when a book has fixed their sizes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pyzzle.core.record import PuzzleRecord
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.grid import grid_size
from pyzzle.render.layout.heading import GAP
from pyzzle.render.layout.page import Mark, Rect
from pyzzle.render.layout.panel import Panel, PanelSetter
from pyzzle.render.layout.sharing import Sharing, Split
from pyzzle.render.layout.word_list import WordList

_NARROWEST_SIDE = 4  # In ems.


class Scale(NamedTuple):
    """The side of a cell and the size of the list's type. A `tight` list has close lines, and wraps the grid."""

    cell: float
    size: float
    tight: bool = False
    title: float | None = None  # The largest size of the title.


class ScaledSharing(Sharing):
    """Sets a grid and its list at one scale, or not at all. Only a grid that is too large for the page is smaller."""

    def __init__(self, record: PuzzleRecord, style: SheetOptions, set_list: PanelSetter, scale: Scale) -> None:
        super().__init__(record, style, set_list)
        self._scale = scale

    def largest_grid(self, body: Rect) -> tuple[float, Rect]:
        """The cell, and the area that the grid takes at the top left of `body`."""
        cell = min(self._scale.cell, super().largest_grid(body)[0])
        return cell, Rect(body.left, body.top, *grid_size(self._record, cell, self._style))

    def best(self, body: Rect, scales: Sequence[float], least_cell: float) -> Split | None:
        """The list around the grid, under it or beside it, whichever is the first to fit."""
        cell, grid = self.largest_grid(body)
        if self._scale.tight and (around := self._around(body, cell, grid)):
            return around
        side = body._replace(left=grid.right + GAP, width=body.width - grid.width - GAP)
        under = self.with_list_in(body.below(grid.bottom + GAP), cell, grid._replace(width=body.width))
        return under or (self.with_list_in(side, cell, grid) if side.width >= body.width / 4 else None)

    def with_list_in(self, area: Rect, cell: float, grid: Rect) -> Split | None:
        """The list in `area`, or None if it does not fit."""
        words = self._words(area.width)
        columns = words.balanced(area.height)
        return None if columns is None else Split(cell, grid, words, columns, area)

    def _words(self, width: float) -> Panel:
        words = self._set_list(self._scale.size, width)
        return words.tightened() if self._scale.tight else words

    def _around(self, body: Rect, cell: float, grid: Rect) -> Split | None:
        """The shortest words beside the grid, and the others under both."""
        words, width, drop = self._words(body.width), body.width - grid.width - GAP, grid.height + GAP * 2 / 3
        if not isinstance(words, WordList) or width < _NARROWEST_SIDE * words.size:
            return None
        narrow = words.within(width)
        opening = narrow.first_page(drop)
        if not narrow.holds(opening) or not (rest := words.without(opening)):
            return None
        if not (columns := rest.balanced(body.height - drop)):
            return None
        wrapping = _Wrapping(words.size, narrow, opening, rest, drop)
        return Split(cell, grid._replace(left=body.right - grid.width), wrapping, columns, body)


@dataclass
class _Wrapping:
    """A `Panel` whose `opening` columns stand beside the grid. Its pieces are the columns of the `rest`, under it."""

    size: float
    narrow: WordList
    opening: list[Any]
    rest: WordList
    drop: float

    def balanced(self, height: float) -> list[Any] | None:
        return self.rest.balanced(height - self.drop)

    def paginated(self, first_height: float, height: float) -> list[list[Any]]:
        return self.rest.paginated(first_height - self.drop, height)

    def height(self, pieces: Sequence[Any], /) -> float:
        return self.drop + self.rest.height(pieces)

    def marks(self, pieces: Sequence[Any], area: Rect, /) -> list[Mark]:
        return self.narrow.marks(self.opening, area) + self.rest.marks(pieces, area.below(area.top + self.drop))

    def spread(self, pieces: Sequence[Any], height: float, /) -> Panel:
        return self

    def tightened(self) -> Panel:
        return self
