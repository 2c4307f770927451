"""Boxes for `fit`: which to try next, and moving a figure (the placed words, without a frame) from one to another."""

import math
from collections.abc import Sequence

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import BoolGrid, full_mask
from pyzzle.core.rules import bridges
from pyzzle.core.word import Placement
from pyzzle.search.limits import room

Size = tuple[int, int]

_MOST_UNEQUAL = 2
_OVERLAP_WORTH = 0.5  # A cell that keeps its letter is worth this many cells of room.


def fits_within(size: Size, limit: Size) -> bool:
    """Whether a box fits in another, one way round or the other."""
    return max(size) <= max(limit) and min(size) <= min(limit)


def size_of(placements: Sequence[Placement]) -> Size:
    """The width and height of the figure."""
    tops, lefts, bottoms, rights = _extents(placements)
    return int(rights.max() - lefts.min()) + 1, int(bottoms.max() - tops.min()) + 1


def framed(placements: Sequence[Placement], limit: Size, dense: bool, *, upright: bool = False) -> Board:
    """The figure in its smallest box, which is wide or `upright` unless only the other way fits within `limit`."""
    width, height = size_of(placements)
    lies_wrong = width > height if upright else width < height
    if (lies_wrong and height <= limit[0] and width <= limit[1]) or width > limit[0] or height > limit[1]:
        placements = _transposed(placements)
    return cropped(Board(full_mask(1, 1), tuple(placements), dense))


def cropped(board: Board) -> Board:
    """The figure in its smallest box, as it lies."""
    top, left = min(p.i for p in board.placements), min(p.j for p in board.placements)
    placements = tuple(placement.moved(-top, -left) for placement in board.placements)
    return Board(full_mask(*size_of(placements)), placements, board.dense, board.symmetry)


def box_of_area(area: float, longest: int, limit: Size) -> Size:
    """A nearly square box of about `area` that has room for the longest word, as far as `limit` allows."""
    short = min(math.ceil(math.sqrt(area)), min(limit))
    long = min(max(math.ceil(area / short), longest), max(limit))
    return long, min(max(short, math.ceil(long / _MOST_UNEQUAL)), min(limit))


def next_box(most_area: float, longest: int, limit: Size, present: Size) -> Size | None:
    """The box to try next, or None if no box of at most `most_area` holds the longest word.

    It has much room, and a shape like the `present` one, so that most words can stay where they are.
    """

    def worth(size: Size) -> float:
        return _room(size) + _OVERLAP_WORTH * min(size[0], max(present)) * min(size[1], min(present))

    unequal = max(_MOST_UNEQUAL, max(limit) / min(limit))
    boxes = []
    for short in range(1, min(min(limit), math.isqrt(int(most_area))) + 1):
        long = min(int(most_area // short), int(unequal * short), max(limit))
        if long >= longest:
            boxes.append((long, short))
    return max(boxes, key=worth, default=None)


def squeezed(board: Board, mask: BoolGrid, rng: np.random.Generator) -> Board:
    """As much of the figure as fits in `mask`, slid and transposed to lose the least.

    The words that are kept may no longer be connected.
    """
    height, width = mask.shape
    most, kept, lines = -1.0, list[Placement](), np.pad(room(mask), ((0, 0), (0, 1), (0, 1)))
    for placements in (board.placements, _transposed(board.placements)):
        tops, lefts, bottoms, rights = _extents(placements)
        cells = bottoms - tops + rights - lefts
        rows, columns = _offsets(tops, bottoms, height), _offsets(lefts, rights, width)
        # A word that starts outside the frame is looked up in the padding, which has no room.
        i, j = (tops - rows[:, None, None]).clip(-1, height), (lefts - columns[:, None]).clip(-1, width)
        is_inside = lines[[placement.ori for placement in placements], i, j] > cells
        saved = is_inside @ cells * rng.uniform(1, 1.05, (len(rows), len(columns)))
        if saved.max() > most:
            row, column = np.unravel_index(saved.argmax(), saved.shape)
            inside = np.flatnonzero(is_inside[row, column])
            most, kept = saved.max(), [placements[k].moved(-int(rows[row]), -int(columns[column])) for k in inside]
            figure = [placement.moved(-int(rows[row]), -int(columns[column])) for placement in placements]
    staying, leaning = set(kept), list(bridges(figure))
    while stranded := [one for bridge, one, other in leaning if bridge not in staying and {one, other} <= staying]:
        staying.difference_update(stranded)
    return Board(mask, tuple(p for p in kept if p in staying), board.dense)


def _room(size: Size) -> float:
    # Words keep a gap from each other but not from the edge, and an odd side holds one more line of them.
    return math.prod(side + 1 + 0.2 * (side % 2) for side in size)


def _offsets(starts: np.ndarray, ends: np.ndarray, span: int) -> np.ndarray:
    flush = int(starts.min()), int(ends.max()) - span + 1
    return np.arange(min(flush), max(flush) + 1)


def _extents(placements: Sequence[Placement]) -> tuple[np.ndarray, ...]:
    ori, tops, lefts, reach = np.array([(p.ori, p.i, p.j, len(p.word.cells) - 1) for p in placements]).T
    return tops, lefts, tops + reach * (1 - ori), lefts + reach * ori


def _transposed(placements: Sequence[Placement]) -> list[Placement]:
    return [Placement(1 - ori, j, i, word) for ori, i, j, word in placements]
