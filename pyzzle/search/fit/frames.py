"""The frames that `fit` chooses from, which are near-square boxes or the sizes of a shape, and how a layout looks."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from pyzzle.core import interlock
from pyzzle.core.board import Board
from pyzzle.core.interlock import Zones
from pyzzle.core.mask import MAX_SIDE, BoolGrid, full_mask
from pyzzle.search.fit import boxes
from pyzzle.search.fit.boxes import Size

_MOST_UNEQUAL = 4 / 3
_LEEWAY = 1.15  # A box may be this much wider or taller than would suit the page best.
# A layout's cost is the logarithm of its area, so a cost of 0.1 is worth a tenth more area.
_DANGLING_COST = 0.9  # If every word dangled.
_EMPTINESS_COST = 0.013  # For each point of charge on empty zones, in a frame of 100 cells.
_MISFIT_COST = 0.3  # For a box of the wrong proportions, and again for one that is too large for the page.
_UNREACHED_PART_COST = 0.3
_PART_CHARGE = 20
_PART_RADIUS, _LEAST_PART_RADIUS = 0.2, 2.0  # The first is a share of the side of a square of the shape's area.
_PART_SPACING = 2.5  # In radii.


class PageRoom(NamedTuple):
    """What a page leaves for a grid: its width over its height, and the most cells each way that print properly."""

    aspect: float
    most: Size


class Frames(ABC):
    """Frames of rising `areas`. A layout is refined in frames that are larger than the tightest by the `rooms`."""

    areas: list[float]
    rooms: tuple[float, ...]

    def within(self, area: float) -> BoolGrid | None:
        """The largest frame with at most this area."""
        return self._first_of(reversed(range(bisect_right(self.areas, area))))

    def around(self, area: float) -> BoolGrid | None:
        """The smallest frame with at least this area, or else the largest of all."""
        mask = self._first_of(range(bisect_left(self.areas, area), len(self.areas)))
        return self.within(area) if mask is None else mask

    def cost(self, board: Board) -> float:
        """What is held against a settled layout: its size, its dangling words and its empty zones."""
        zones, charges = self.zones(board.mask)
        empty = charges[np.bincount(zones[board.filled].ravel(), minlength=len(charges)) == 0]
        area, parts = self.area_of(board.mask), empty == _PART_CHARGE
        dangling = _DANGLING_COST * interlock.dangling_count(board) / max(board.nwords, 1)
        emptiness = _EMPTINESS_COST * empty[~parts].sum() * 100 / max(area, 100)
        return float(math.log(area) + dangling + emptiness + _UNREACHED_PART_COST * parts.sum())

    @abstractmethod
    def area_of(self, mask: BoolGrid) -> float:
        """The area of the frame that a settled layout with this mask takes."""

    @abstractmethod
    def settled(self, board: Board) -> Board:
        """The layout as the puzzle will have it."""

    @abstractmethod
    def zones(self, mask: BoolGrid) -> Zones:
        """The zones that should each hold a letter."""

    @abstractmethod
    def _mask(self, index: int) -> BoolGrid | None:
        """The frame at this place in `areas`, or None if it will not do."""

    def _first_of(self, indices: Iterable[int]) -> BoolGrid | None:
        return next((mask for mask in map(self._mask, indices) if mask is not None), None)


class Boxes(Frames):
    """Boxes of at most 4:3 that lie as the `page` does, or else are wide.

    They are less square only where the `longest` word, the `limit` or the page leaves no choice.
    """

    rooms = (1.04, 1.12)

    def __init__(self, longest: int, limit: Size, page: PageRoom | None) -> None:
        self._limit, self._most = limit, page.most if page else limit
        self._is_upright = page.aspect < 1 if page else limit[0] < limit[1]
        least, most = 1.0, _MOST_UNEQUAL
        if page:
            wanted = min(max(page.aspect, 1 / page.aspect), most)
            least, most = max(wanted / _LEEWAY, 1), min(wanted * _LEEWAY, most)
        long, short = np.indices((MAX_SIDE, MAX_SIDE)).reshape(2, -1) + 1
        is_near_square = (long >= np.floor(least * short)) & (long <= most * short + 1e-9)
        sizes = np.stack([np.maximum(long, longest), short], axis=1)[is_near_square]
        sizes = sizes[:, :: -1 if self._is_upright else 1]
        if longest > limit[self._is_upright]:  # The longest word can only lie the other way.
            sizes = sizes[:, ::-1]
        printable = np.minimum(sizes, self._most)
        sizes = np.concatenate([printable, sizes[sizes.prod(axis=1) > math.prod(self._most)]])
        if max(self._most) < longest:
            sizes = sizes[sizes.max(axis=1) >= longest]
        sizes = np.minimum(sizes, limit)
        self._sizes = np.unique(np.column_stack([sizes.prod(axis=1), sizes]) @ [1 << 20, 1 << 10, 1])
        self._sizes = np.column_stack([self._sizes >> 10 & 1023, self._sizes & 1023])
        self._sizes = self._sizes[self._sizes.max(axis=1) >= longest]
        self.areas = self._sizes.prod(axis=1).tolist()
        self.holding = cache(self._holding)

    def cost(self, board: Board) -> float:
        """The cost of any layout, and more for a box that is none of these or does not print properly."""
        size = board.width, board.height
        is_misshapen = self.holding(size) != board.mask.size and max(size) > _MOST_UNEQUAL * min(size)
        is_too_large = board.width > self._most[0] or board.height > self._most[1]
        return super().cost(board) + _MISFIT_COST * (is_misshapen + is_too_large)

    def area_of(self, mask: BoolGrid) -> float:
        """The area of the smallest of the boxes that holds this one."""
        return self.holding((mask.shape[1], mask.shape[0]))

    def settled(self, board: Board) -> Board:
        """The layout without its margins, and turned to lie as the boxes do. A mirror keeps its axis."""
        if board.symmetry in ("left-right", "top-bottom"):
            return boxes.cropped(board)
        framed = boxes.framed(board.placements, self._limit, board.dense, upright=self._is_upright)
        return replace(framed, symmetry=board.symmetry)

    def zones(self, mask: BoolGrid) -> Zones:
        """The blocks and the sides."""
        return interlock.zones_of(mask)

    def _holding(self, size: Size) -> int:
        holds = (self._sizes >= size).all(axis=1) | (self._sizes >= size[::-1]).all(axis=1)
        return int(self._sizes[holds.argmax()].prod()) if holds.any() else math.prod(size)

    def _mask(self, index: int) -> BoolGrid:
        return full_mask(*self._sizes[index].tolist())


class ShapeSizes(Frames):
    """A shape at every size. `drawn` gives it for the length of its longer side, or None if it will not do there."""

    rooms = (1, 1.01)

    def __init__(self, drawn: Callable[[int], BoolGrid | None], sides: range) -> None:
        self._drawn, self._sides = cache(drawn), sides
        usual = next((mask for mask in map(self._drawn, sides) if mask is not None), None)
        # An area is taken to grow with the square of the side, so that few sizes have to be drawn.
        self._share = 0 if usual is None else int(usual.sum()) / max(usual.shape) ** 2
        self.areas = [self._share * side**2 for side in sides if self._share]

    def area_of(self, mask: BoolGrid) -> float:
        """The usable cells, near enough."""
        return self._share * int(max(mask.shape)) ** 2

    def settled(self, board: Board) -> Board:
        """The layout as it is, since cropping would cut the shape."""
        return board

    def zones(self, mask: BoolGrid) -> Zones:
        """The blocks, and the shape's parts in place of the sides."""
        return _zones_with_parts(mask.tobytes(), mask.shape[1])

    def _mask(self, index: int) -> BoolGrid | None:
        return self._drawn(self._sides[index])


def parts_of(mask: BoolGrid) -> list[BoolGrid]:
    """The cells at each end of a shape, such as a heart's lobes and point, where it is farthest from the middle."""
    cells = np.argwhere(mask)
    reach = np.hypot(*(cells - cells.mean(axis=0)).T)
    radius = max(_PART_RADIUS * math.sqrt(len(cells)), _LEAST_PART_RADIUS)
    parts, is_open = [], np.ones(len(cells), dtype=bool)
    while is_open.any():
        end = np.where(is_open, reach, -1).argmax()
        distance = np.hypot(*(cells - cells[end]).T)
        is_near = distance <= radius
        is_end = reach[is_near].max() <= reach[end] + 1e-9
        is_open &= distance > radius * (_PART_SPACING if is_end else 0.5)
        if is_end:
            parts.append(np.zeros_like(mask))
            parts[-1][tuple(cells[is_near].T)] = True
    return parts


@lru_cache(maxsize=8)
def _zones_with_parts(cells: bytes, width: int) -> Zones:
    mask = np.frombuffer(cells, dtype=bool).reshape(-1, width)
    (zones, charges), parts = map(np.copy, interlock.zones_of(mask)), parts_of(mask)
    charges[zones[..., 1]], zones[..., 1] = 0, 0
    for number, part in enumerate(parts, len(charges)):
        zones[part, 1] = number
    return zones, np.append(charges, np.full(len(parts), _PART_CHARGE))
