"""An independent check of the rules, for every grid that leaves the kernels.

It trusts none of the search's own bookkeeping, and tests every index before it uses it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyzzle.search.engine.compiling import kernel
from pyzzle.search.engine.kernels.state import BLOCKED, EMPTY, NONE


@kernel
def is_legal(
    numbers: NDArray[np.int64],
    spots: NDArray[np.int32],
    words: NDArray[Any],
    spelt: NDArray[np.int32],
    letter: NDArray[np.int32],
    owner: NDArray[np.int32],
    stride: int,
    dense: bool,
) -> bool:
    """Whether these words agree where they cross, and are exactly the runs. `letter` and `owner` are scratch copies."""
    for index in range(len(numbers)):
        word, spot = words[numbers[index]], spots[index]
        step = 1 if spot & 1 else stride
        for k in range(word.length):
            cell, own = (spot >> 1) + k * step, spelt[word.text + k]
            if not 0 <= cell < len(letter) or letter[cell] == BLOCKED or owner[2 * cell + (spot & 1)] != NONE:
                return False
            if letter[cell] != EMPTY and letter[cell] != own:
                return False
            letter[cell], owner[2 * cell + (spot & 1)] = own, index
    for cell in range(len(letter) - stride - 1):
        if letter[cell] > EMPTY:
            below, right = letter[cell + stride] > EMPTY, letter[cell + 1] > EMPTY
            if below and (owner[2 * cell] == NONE or owner[2 * cell] != owner[2 * (cell + stride)]):
                return False
            if right and (owner[2 * cell + 1] == NONE or owner[2 * cell + 1] != owner[2 * cell + 3]):
                return False
            if below and right and letter[cell + stride + 1] > EMPTY and not dense:
                return False
    return True
