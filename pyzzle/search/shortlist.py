"""The words that the default search takes from a long weighted list.

A long list has a word for every hole, so a light word would get in whenever it made one more crossing.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from pyzzle.core.word import Cells, Word
from pyzzle.search.limits import is_long

_FEWEST_KEPT = 1000
# A few heavy words among many light ones are favourites, which cannot fill a grid by themselves.
_PLENTY_OF_A_LENGTH, _LEAST_SHARE_OF_A_LENGTH = 200, 0.1
_STRAY_SHARE = 0.01


def shortlist(words: Mapping[Cells, Word], required: Collection[Cells]) -> Mapping[Cells, Word]:
    """The `required` words and the heavier ones of each length, or `words` itself if that leaves too few or all."""
    if not is_long(words):
        return words
    weights = defaultdict(list)
    for cells, word in words.items():
        weights[len(cells)].append(word.weight)
    least = {length: _least_weight(of_length) for length, of_length in weights.items()}
    kept = {cells: word for cells, word in words.items() if word.weight >= least[len(cells)]}
    kept |= {cells: words[cells] for cells in required if cells in words}
    return kept if _FEWEST_KEPT <= len(kept) < len(words) else words


def reserve_words(words: Mapping[Cells, Word]) -> list[Word]:
    """The words that may mend a grid made from the shortlist: all but the lightest. None if there is no shortlist."""
    if shortlist(words, ()) is words:
        return []
    lightest = lowest_weight([word.weight for word in words.values()])
    return [word for word in words.values() if word.weight > lightest]


def lowest_weight(weights: Sequence[float]) -> float:
    """The weight of a list's lightest words. A few that are lighter still, as those a user adds are, do not count."""
    return float(np.quantile(weights, _STRAY_SHARE, method="lower")) if weights else 0


def _least_weight(weights: list[float]) -> float:
    """The middle one of the different weights, or a lower one if too few words reach that."""
    ranked = np.sort(weights)[::-1]
    enough = min(_PLENTY_OF_A_LENGTH, int(_LEAST_SHARE_OF_A_LENGTH * len(ranked)))
    return float(min(np.median(np.unique(ranked)), ranked[enough]))
