"""What counts in a grid that has fillers beside its theme, in the points of the `interlock` objective."""

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.interlock import Zones, zones_of
from pyzzle.core.mask import BoolGrid
from pyzzle.core.word import Word

OUTLINE_POINTS = 6
_EMPTINESS = 4  # A filler is there to reach the empty zones, so they are charged this many times over.
_LETTER_CHARGE = 3  # This takes back what a letter earns, so a filler must be of some use to the grid.
_SHORT = 5
_LONG_LETTER_CHARGE = 2


def theme(board: Board) -> int:
    """The letters of the words that are no fillers."""
    return sum(len(placement.word.cells) for placement in board.placements if not placement.word.is_filler)


def fillers_on(board: Board) -> list[Word]:
    """The placed words that came from a filler list."""
    return [placement.word for placement in board.placements if placement.word.is_filler]


def filler_charge(word: Word) -> float:
    """What a word costs for being a filler. A long one costs more than its letters can earn."""
    length = len(word.cells)
    return _LETTER_CHARGE * length + _LONG_LETTER_CHARGE * max(length - _SHORT, 0) if word.is_filler else 0


def zones_to_fill(mask: BoolGrid) -> Zones:
    """The zones of `interlock`, with the charges that they have where there are fillers."""
    zones, charges = zones_of(mask)
    return zones, _EMPTINESS * charges


def outline(mask: BoolGrid) -> BoolGrid:
    """The cells along the outer edge of a shape. A rectangle has none, since it is plain without them."""
    if mask.all():
        return ~mask
    from scipy import ndimage

    solid = ndimage.binary_fill_holes(mask)
    # A lattice may have notches in its sides, which make no shape of it.
    if ndimage.binary_dilation(solid, np.ones((3, 3), bool)).all():
        return np.zeros_like(mask)
    return np.asarray(mask & ~ndimage.binary_erosion(solid))


def centre(mask: BoolGrid) -> BoolGrid:
    """The middle cell, or the two or four that share the middle."""
    i, j = np.indices(mask.shape)
    return np.asarray((abs(2 * i + 1 - mask.shape[0]) <= 1) & (abs(2 * j + 1 - mask.shape[1]) <= 1))
