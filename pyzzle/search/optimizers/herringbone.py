"""Herringbone patterns of slots, which pack words more tightly than annealing does on a large grid.

A pattern is one long strip of blocks. Each row of the grid shows the strip, moved on by four cells.
"""

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.mask import BoolGrid
from pyzzle.core.word import ACROSS, DOWN
from pyzzle.search.engine.kernels.state import NONE
from pyzzle.search.limits import room

# `#` holds a letter. The blocks join in any order, and each adds four words, of the lengths noted.
# Four words in fewer cells make a tighter pattern, which needs more short words.
_BLOCKS = {
    13: "#.#.###.#.###",  # 3, 4, 4, 4
    15: "#.#.#####.#.###",  # 4, 4, 5, 5
    17: "#.#.#####.#.#.###",  # 4, 5, 5, 5
    19: "#.#.#.#####.#.#.###",  # 4, 5, 5, 6
}
_SHIFT = 4
TIGHTEST, LOOSEST = min(_BLOCKS), max(_BLOCKS)


def herringbone(shape: tuple[int, ...], period: float, phase: float) -> BoolGrid:
    """The pattern whose blocks are `period` cells long on average. `phase`, from 0 to 1, slides it."""
    i, j = np.indices(shape)
    places = j + _SHIFT * i + int(phase * 2 * LOOSEST)
    block_ends = np.floor(np.arange(places.max() // TIGHTEST + 2) * (period - TIGHTEST) / 2 + phase)
    strip = "".join(_BLOCKS[TIGHTEST + 2 * int(step)] for step in np.diff(block_ends))
    pattern: BoolGrid = np.array([mark == "#" for mark in strip])[places]
    return pattern


def slots_of(pattern: BoolGrid) -> NDArray[np.int64]:
    """Rows of (ori, i, j, length), one for each run of two or more cells."""
    lengths = room(pattern)
    lengths[DOWN, 1:] *= ~pattern[:-1]
    lengths[ACROSS, :, 1:] *= ~pattern[:, :-1]
    return np.column_stack([np.argwhere(lengths > 1), lengths[lengths > 1]])


def crossings_of(slots: NDArray[np.int64], shape: tuple[int, ...]) -> NDArray[np.int64]:
    """Two tables by slot and position: the other slot there, or NONE, and the position in that slot."""
    longest = slots[:, 3].max(initial=0)
    slot, position = np.nonzero(np.arange(longest) < slots[:, 3:])
    ori = slots[slot, 0]
    i, j = slots[slot, 1] + position * (ori == DOWN), slots[slot, 2] + position * (ori == ACROSS)
    by_cell = np.full((2, 2, *shape), NONE, dtype=np.int64)
    by_cell[:, ori, i, j] = slot, position
    by_slot = np.full((2, len(slots), longest), NONE, dtype=np.int64)
    by_slot[:, slot, position] = by_cell[:, 1 - ori, i, j]
    return by_slot
