"""Which words a grid has room for."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.mask import BoolGrid
from pyzzle.core.word import MAX_WORD_CELLS, Word
from pyzzle.errors import PyzzleError, some_of, warn


def room(mask: BoolGrid) -> NDArray[np.int64]:
    """By (ori, i, j): the length of the longest word that can start there."""
    lengths = np.stack([mask, mask]).astype(np.int64)
    for lines in (lengths[0], lengths[1].T):
        for line in range(len(lines) - 2, -1, -1):
            lines[line] *= lines[line + 1] + 1
    return lengths


def longest_slot(mask: BoolGrid) -> int:
    """The length of the longest word that fits."""
    return min(int(room(mask).max()), MAX_WORD_CELLS)


def report_too_long(words: Collection[Word], mask: BoolGrid) -> None:
    """Warn of the words that cannot fit; an error if that is all of them."""
    longest = longest_slot(mask)
    too_long = [word for word in words if len(word.cells) > longest]
    if len(too_long) == len(words):
        shortest = min(words, key=lambda word: len(word.cells))
        raise PyzzleError(
            f"No word is short enough for the grid, which has room for {longest} cells in a line: the shortest, "
            f"{shortest.spelling!r}, has {len(shortest.cells)}. Use a larger grid or shorter words."
        )
    if too_long:
        names = some_of([repr(word.spelling) for word in too_long])
        warn(f"Too long for the grid (over {longest} cells), so left out: {names}.")
