"""A `Score` as the whole numbers that the kernels add up."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.board import Board
from pyzzle.core.score import Score
from pyzzle.search.engine.index import Lexicon

_CROSSINGS_PER_WORD = 1.3
_BITS = 40  # The largest entry gets this many, which leaves room for the sum over any grid.


@dataclass(frozen=True)
class PointTables:
    """The points for each word, for a crossing at each letter, and for each covered cell.

    A word's points include those of all its letters, so a crossing's take back the letter that is counted twice.
    """

    words: NDArray[np.int64]
    crossings: NDArray[np.int64]
    cells: NDArray[np.int64]
    typical: float  # A typical word earns about this much, with its crossings and cells.

    def prospects(self, lexicon: Lexicon) -> NDArray[np.float64]:
        """For each word, what its two most valuable letters would earn as crossings, beyond what is usual."""
        points = self.crossings[lexicon.spelt].astype(float)
        holder = np.repeat(np.arange(len(lexicon.words)), lexicon.length)
        falling = points[np.lexsort((-points, holder))]
        best_two = falling[lexicon.text] + falling[lexicon.text + 1]
        return np.asarray((best_two - np.median(best_two)) / self.typical)


def tables_for(score: Score, lexicon: Lexicon, board: Board) -> PointTables:
    """The tables of a score. They are scaled by a power of two, so that whole points stay exact."""
    words = np.array([score.word_points(word) for word in lexicon.words])
    crossings = np.array([0.0, *(score.crossing.get(own, 0) - score.letter.get(own, 0) for own in lexicon.alphabet)])
    cells = score.cell_points(board) * board.mask
    _, exponent = np.frexp(max(np.abs(table).max() for table in (words, crossings, cells)))
    words, crossings, cells = (np.rint(np.ldexp(table, _BITS - exponent)) for table in (words, crossings, cells))
    by_cells = np.abs(cells).sum() / board.mask.sum() * min(np.median(lexicon.length), 5)
    typical = np.abs(words).mean() + _CROSSINGS_PER_WORD * np.abs(crossings[lexicon.spelt]).mean() + by_cells
    return PointTables(
        words.astype(np.int64), crossings.astype(np.int64), cells.astype(np.int64), max(float(typical), 1)
    )
