"""What a setter holds against a grid, in the points of the `interlock` objective. A letter is worth about three."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.board import Board
from pyzzle.core.mask import BoolGrid

FILL_POINTS = 2  # Each filled cell earns this, so that a word that dangles is still better than none.
DANGLING_CHARGE = 5
TWO_LETTER_CHARGE = 2
_EMPTY_BLOCK_CHARGE = 3
_UNREACHED_SIDE_CHARGE = 10
_CELLS_PER_SIDE_POINT = 8  # In a tiny grid, the full charge for a side would outweigh whole words.
_BLOCK_SIDE = 3
_LEAST_BLOCK_CELLS = 7  # A scrap of a block at the outline may well stay empty.

Zones = tuple[NDArray[np.int32], NDArray[np.int64]]


def zones_of(mask: BoolGrid) -> Zones:
    """Two zones for each cell, and the charge for each zone that holds no letter. Zone 0 costs nothing.

    A cell's first zone is its block of 3×3 cells: any large empty region covers one. Its second is the side
    of the grid that it lies on, if any.
    """
    return _zones_of(mask.tobytes(), mask.shape[1])


@lru_cache(maxsize=8)
def _zones_of(cells: bytes, width: int) -> Zones:
    mask = np.frombuffer(cells, dtype=bool).reshape(-1, width)
    i, j = np.indices(mask.shape)
    rows, columns = np.nonzero(mask)
    sides = np.select([i == rows.min(), i == rows.max(), j == columns.min(), j == columns.max()], [1, 2, 3, 4])
    across = -(-mask.shape[1] // _BLOCK_SIDE)
    blocks = 5 + i // _BLOCK_SIDE * across + j // _BLOCK_SIDE
    zones = (np.stack([blocks, sides], axis=-1) * mask[..., None]).astype(np.int32)
    sizes = np.bincount(zones.ravel())
    charges = np.where(sizes >= _LEAST_BLOCK_CELLS, _EMPTY_BLOCK_CHARGE, 0)
    charges[1:5] = min(_UNREACHED_SIDE_CHARGE, len(rows) // _CELLS_PER_SIDE_POINT) * (sizes[1:5] > 0)
    charges[0] = 0
    return zones, charges


def dangling_count(board: Board) -> int:
    """The words that cross fewer than two others."""
    positions = [placement.positions for placement in board.placements]
    uses = Counter(position for word in positions for position in word)
    return sum(sum(uses[position] for position in word) - len(word) < 2 for word in positions)


def charges(board: Board, zoning: Callable[[BoolGrid], Zones] = zones_of) -> int:
    """The charges for dangling words, two-letter words, empty blocks and sides that no word reaches."""
    zones, zone_charges = zoning(board.mask)
    empty = np.bincount(zones[board.filled].ravel(), minlength=len(zone_charges)) == 0
    two_letter_words = sum(len(placement.word.cells) == 2 for placement in board.placements)
    return DANGLING_CHARGE * dangling_count(board) + TWO_LETTER_CHARGE * two_letter_words + int(zone_charges @ empty)
