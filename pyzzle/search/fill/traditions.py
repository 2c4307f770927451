"""What a fill-in looks like. That depends on the script, since a letter that stands for a syllable is hard to cross."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import regex

from pyzzle.core.mask import BoolGrid
from pyzzle.core.word import Cells


@dataclass(frozen=True)
class Tradition:
    """The rules and habits of one kind of dense grid.

    `shares` has the share of the words that should have each length: ordinarily, for a hard puzzle, and for one that
    must be harder still. The fewer the lengths, the harder it is to begin a solve.
    """

    shortest: int
    least_percent: int  # Of the cells, so many must have a letter.
    usual_share_of_letters: float
    shares: tuple[Mapping[int, float], ...]
    large_shares: Mapping[int, float] | None = None  # The ordinary shares tend to these as the list is strained.
    uncrossed_share: float = 0  # Of the letters, about so many are in one word only.
    blocks_apart: bool = False  # Whether no two blocks may share a side, and none may be in a corner.

    def least_letters(self, mask: BoolGrid) -> int:
        """How many cells must have a letter."""
        return math.ceil(int(mask.sum()) * self.least_percent / 100)


AMERICAN = Tradition(
    shortest=3,
    least_percent=78,
    usual_share_of_letters=0.82,
    shares=(
        {3: 0.21, 4: 0.25, 5: 0.2, 6: 0.14, 7: 0.11, 8: 0.06, 9: 0.03},
        {3: 0.2, 4: 0.3, 5: 0.3, 6: 0.2},
        {3: 0.25, 4: 0.4, 5: 0.35},
    ),
    large_shares={3: 0.13, 4: 0.37, 5: 0.39, 6: 0.09, 7: 0.015, 8: 0.004, 9: 0.001},
)
JAPANESE = Tradition(
    shortest=2,
    least_percent=75,
    usual_share_of_letters=0.79,
    shares=(
        {2: 0.25, 3: 0.32, 4: 0.26, 5: 0.11, 6: 0.04, 7: 0.02},
        {2: 0.22, 3: 0.38, 4: 0.3, 5: 0.1},
        {2: 0.2, 3: 0.42, 4: 0.38},
    ),
    uncrossed_share=0.3,
    blocks_apart=True,
)
_BY_SCRIPT = {regex.compile(r"[\p{Hiragana}\p{Katakana}]"): JAPANESE}


def tradition_of(words: Collection[Cells]) -> Tradition:
    """The tradition of the script in which most words begin."""
    initials = "".join(cells[0][0] for cells in words)
    fitting = (each for script, each in _BY_SCRIPT.items() if 2 * len(script.findall(initials)) > len(words))
    return next(fitting, AMERICAN)
