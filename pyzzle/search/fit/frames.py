"""The frames that `fit` chooses from, which are near-square boxes or the sizes of a shape, and how a layout looks."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, islice
from math import prod
from typing import NamedTuple

import numpy as np

from pyzzle.core import interlock
from pyzzle.core.board import Board
from pyzzle.core.interlock import Zones
from pyzzle.core.mask import MAX_SIDE, BoolGrid, full_mask
from pyzzle.search.fit import boxes
from pyzzle.search.fit.boxes import Size

_MOST_UNEQUAL = 4 / 3
_USUAL_ASPECT = 1.15
_LEEWAY = 2.5  # In cells. Boxes of like proportions let most words stay as the figure moves from one to the next.
# A layout's cost is the logarithm of its area, so a cost of 0.1 is worth a tenth more area.
_DANGLING_COST = 0.9  # If every word dangled.
_EMPTINESS_COST = 1.3  # For a point of charge on empty zones, divided by the area.
_MISFIT_COST = 0.3  # For a box of the wrong proportions, and again for one that is too large for the page.
_UNREACHED_PART_COST = 0.3
_COMPARED = 8  # The areas of a shape rise unevenly with its sides, so this many neighbours are compared.
_PART_CHARGE = 20
_PART_RADIUS, _LEAST_PART_RADIUS = 0.2, 2.0  # The first is a share of the side of a square of the shape's area.
_PART_SPACING = 2.5  # In radii.


class PageRoom(NamedTuple):
    """What a page leaves for a grid: its width over its height, and the most cells each way that print properly."""

    aspect: float
    most: Size


class Frames(ABC):
    """Frames of many areas. A layout is refined in those that are larger than the tightest by the `rooms`."""

    rooms: tuple[float, ...]
    shrinking_shares: tuple[float, float]  # Of the budget: the usual one, and the most while each try succeeds.
    look_weight: float  # How much dangling words and empty zones count against the area.

    def cost(self, board: Board) -> float:
        """What is held against a settled layout: its size, dangling words, empty zones and unreached parts."""
        zones, charges = self.zones(board.mask)
        empty = charges[np.bincount(zones[board.filled].ravel(), minlength=len(charges)) == 0]
        area, parts = self.area_of(board.mask), empty == _PART_CHARGE
        look = _DANGLING_COST * interlock.dangling_count(board) / max(board.nwords, 1)
        look += _EMPTINESS_COST * empty[~parts].sum() / max(area, 100)
        return float(math.log(area) + self.look_weight * look + _UNREACHED_PART_COST * parts.sum())

    @abstractmethod
    def within(self, area: float) -> BoolGrid | None:
        """The largest frame with at most this area."""

    @abstractmethod
    def around(self, area: float) -> BoolGrid:
        """The smallest frame with at least this area, or else the largest of all."""

    @abstractmethod
    def area_of(self, mask: BoolGrid) -> float:
        """The area of the frame that a settled layout with this mask takes."""

    @abstractmethod
    def settled(self, board: Board) -> Board:
        """The layout as the puzzle will have it."""

    @abstractmethod
    def zones(self, mask: BoolGrid) -> Zones:
        """The zones that should each hold a letter."""


class Boxes(Frames):
    """Boxes of at most 4:3 that lie as the `page` does, or else are wide.

    They are less square only where the `longest` word, the `limit` or the page leaves no choice.
    """

    rooms, shrinking_shares, look_weight = (1.03, 1.1), (0.2, 0.6), 1

    def __init__(self, longest: int, limit: Size, page: PageRoom | None) -> None:
        self._limit, self._most = limit, page.most if page else limit
        self._is_upright = page.aspect < 1 if page else limit[0] < limit[1]
        wanted = min(max(page.aspect, 1 / page.aspect), _MOST_UNEQUAL) if page else _USUAL_ASPECT
        sizes = {
            (max(long, longest), short)
            for short in range(1, MAX_SIDE + 1)
            for long in range(math.ceil(wanted * short - _LEEWAY), math.floor(wanted * short + _LEEWAY) + 1)
            if short <= long and long / short <= _MOST_UNEQUAL
        }
        # The longest word may be able to lie only the other way.
        if self._is_upright == (longest <= limit[self._is_upright]):
            sizes = {size[::-1] for size in sizes}
        sizes = {_clipped(size, self._most) for size in sizes} | {s for s in sizes if prod(s) > prod(self._most)}
        sizes = {size for size in (_clipped(size, limit) for size in sizes) if max(size) >= longest}
        self._sizes = sorted(sizes, key=lambda size: (prod(size), max(size), size))
        self.holding = cache(self._holding)

    def within(self, area: float) -> BoolGrid | None:
        """The largest box with at most this area."""
        index = bisect_right(self._sizes, area, key=prod)
        return full_mask(*self._sizes[index - 1]) if index else None

    def around(self, area: float) -> BoolGrid:
        """The smallest box with at least this area, or else the largest of all."""
        return full_mask(*self._sizes[min(bisect_left(self._sizes, area, key=prod), len(self._sizes) - 1)])

    def cost(self, board: Board) -> float:
        """The cost of any layout, and more for a box that is none of these or does not print properly."""
        is_too_large = board.width > self._most[0] or board.height > self._most[1]
        return super().cost(board) + _MISFIT_COST * (self.is_misshapen(board) + is_too_large)

    def is_misshapen(self, board: Board) -> bool:
        """Whether the layout's box is less square than it has to be."""
        size = board.width, board.height
        return self.holding(size) != board.mask.size and max(size) / min(size) > _MOST_UNEQUAL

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
        return prod(next((box for box in self._sizes if boxes.fits_within(size, box)), size))


class ShapeSizes(Frames):
    """A shape at every size. `drawn` gives the frames that will do for each of the `sides`, its longer side.

    There must be at least one.
    """

    rooms: tuple[float, ...] = (1, 1.05, 1.15, 1.3)
    shrinking_shares, look_weight = (0.5, 0.6), 0.05

    def __init__(self, drawn: Callable[[int], list[BoolGrid]], sides: range) -> None:
        self._drawn, self._sides = drawn, sides
        self._least = next(self._frames(sides))

    def within(self, area: float) -> BoolGrid | None:
        """The largest size with at most so many usable cells."""
        sides = range(min(self._side_for(area) + 2, self._sides[-1]), max(self._least.shape) - 1, -1)
        return max(islice((m for m in self._frames(sides) if m.sum() <= area), _COMPARED), key=np.sum, default=None)

    def around(self, area: float) -> BoolGrid:
        """The smallest size with at least so many usable cells, or else the largest of all."""
        sides = range(max(self._side_for(area) - 2, max(self._least.shape)), self._sides.stop)
        larger = list(islice((mask for mask in self._frames(sides) if mask.sum() >= area), _COMPARED))
        return min(larger, key=np.sum) if larger else next(self._frames(reversed(self._sides)))

    def area_of(self, mask: BoolGrid) -> float:
        """The usable cells."""
        return int(mask.sum())

    def settled(self, board: Board) -> Board:
        """The layout as it is, since cropping would cut the shape."""
        return board

    def zones(self, mask: BoolGrid) -> Zones:
        """The blocks, and the shape's parts in place of the sides."""
        return _zones_with_parts(mask.tobytes(), mask.shape[1])

    def _frames(self, sides: Iterable[int]) -> Iterator[BoolGrid]:
        return chain.from_iterable(map(self._drawn, sides))

    def _side_for(self, area: float) -> int:
        """An area grows about with the square of the side, so only a few sizes have to be drawn."""
        side, known = 0, self._least
        for _ in range(2):
            side = round(max(known.shape) * math.sqrt(area / known.sum()))
            known = next(self._frames([min(max(side, self._sides.start), self._sides[-1])]), known)
        return side


def _clipped(size: Size, limit: Size) -> Size:
    return min(size[0], limit[0]), min(size[1], limit[1])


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
    zones, charges = interlock.zones_of(mask)
    zones, charges, parts = zones.copy(), charges.copy(), parts_of(mask)
    charges[zones[..., 1]], zones[..., 1] = 0, 0
    for number, part in enumerate(parts, len(charges)):
        zones[part, 1] = number
    return zones, np.append(charges, np.full(len(parts), _PART_CHARGE))
