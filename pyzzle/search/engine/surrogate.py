"""The surrogate objective: the single number that annealing maximizes.

Annealing needs the size of a gain, which a ranked list of objectives does not give. Which puzzle is best
is still decided by the objectives alone.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pyzzle.core import interlock
from pyzzle.core.board import Board
from pyzzle.core.mask import BoolGrid
from pyzzle.core.objectives import CROWDING_COST, Objective, length_points
from pyzzle.core.score import Score
from pyzzle.core.theme import OUTLINE_POINTS, filler_charge, outline, zones_to_fill
from pyzzle.core.word import Cells
from pyzzle.search.engine.index import MOST_VALUE, Lexicon
from pyzzle.search.engine.kernels.state import (
    CROSSINGS,
    ECONOMY,
    FILL,
    INTERLOCK,
    LEVEL,
    REQUIRED,
    SCORE,
    THEME,
    VARIETY,
    WEIGHT,
    WORDS,
)

_CROSSINGS_PER_WORD = 1.3
_BITS = 40  # The largest entry gets this many, which leaves room for the sum over any grid.
_COUNTERS = {
    "weight": WEIGHT,
    "nwords": WORDS,
    "cross_count": CROSSINGS,
    "fill_count": FILL,
    "variety": VARIETY,
    "interlock": INTERLOCK,
    "required": REQUIRED,
    "level": LEVEL,
    "theme": THEME,
    "economy": ECONOMY,
}
_TIE_BREAKER_SHARE = 0.1
_WEIGHT_SHARE_AFTER_VARIETY = 0.4  # Variety almost never ties, and a list's weights should still count.
_THEME_VALUE = 0.6  # This comes on top of what `economy` gives a word.
_REQUIRED_VALUE = 3.0
_UNFAMILIAR_COST = 0.5
_TALLY_POINT = 5 * 2**20  # The tally of `interlock` has this much for a point.
_PROSPECT_SHARE = 0.25
_POINTS_PER_LETTER = 5  # `length_points` counts in fifths of the objectives' points.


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


@dataclass(frozen=True)
class Surrogate:
    """What each word and each crossing is worth, in units of one typical word.

    `priorities` lists the objectives that the kernels can compare, as (tally index, sign). They are all
    of the objectives if `complete`, and include the user's first one if `leading`.
    """

    values: NDArray[np.float64]
    crossing_value: float
    priorities: tuple[tuple[int, int], ...]
    complete: bool
    leading: bool
    shrinks: bool = False  # This is set if no word adds any value, so that removing words pays.
    first: int = WORDS  # This is the tally index of the objective that counts most in `values`.
    fits: bool = False  # This is set if the aim is to place every word of the list.
    crowding_cost: float = 0.0
    charge_cost: float = 0.0
    fill_points: float = interlock.FILL_POINTS
    zones: Callable[[BoolGrid], interlock.Zones] = interlock.zones_of
    points: PointTables | None = None  # These are the tables of the first `Score` among the objectives.
    point_value: float = 0.0
    prospects: NDArray[np.float64] | float = 0.0  # This part of `values` is no gain in itself.
    required: Collection[Cells] = ()
    max_filler: int | None = None


def surrogate_for(
    objectives: Sequence[Objective], lexicon: Lexicon, board: Board, required: Collection[Cells]
) -> Surrogate:
    """The surrogate for the frame of `board`."""
    capacity = max(1, int(board.mask.sum()) // 4)
    counters = [_COUNTERS.get(objective.measure or "") for objective in objectives]
    points, point_value, prospects = None, 0.0, np.zeros(len(lexicon.words))
    for rank, objective in enumerate(objectives):
        if isinstance(objective.function, Score) and points is None:
            counters[rank], points = SCORE, tables_for(objective.function, lexicon, board)
    if ECONOMY in counters and points:  # The kernels have only one set of tables.
        counters[counters.index(ECONOMY)] = None
    if ECONOMY in counters:  # They have only one set of zones, too.
        counters = [None if counter == INTERLOCK else counter for counter in counters]
    informative = [
        (counter, objective.sign)
        for counter, objective in zip(counters, objectives, strict=True)
        if counter != WEIGHT or lexicon.weight.any()
    ]
    additive = [(counter, sign) for counter, sign in informative if counter is not None]
    lead = next((rank for rank, (counter, _) in enumerate(informative) if counter is None), len(informative))
    weighted = [entry for entry in additive if entry[0] not in (REQUIRED, LEVEL)] or [(WORDS, 1)]
    values, crossing_value, crowding_cost, charge_cost = np.zeros(len(lexicon.words)), 0.0, 0.0, 0.0
    for rank, (counter, sign) in enumerate(weighted):
        after_variety = counter == WEIGHT and weighted[0][0] in (VARIETY, INTERLOCK)
        share = _WEIGHT_SHARE_AFTER_VARIETY if after_variety else _TIE_BREAKER_SHARE**rank
        if counter == ECONOMY:
            # This is what decides on the fillers, so it counts in full even after the theme.
            points, share = _economy_tables(lexicon, board), 1
            point_value = sign * _POINTS_PER_LETTER / _TALLY_POINT / _typical_points(lexicon, INTERLOCK)
            prospects[:], counter = point_value * points.words, INTERLOCK
            values += prospects - unfamiliarity(lexicon)
        if counter == SCORE and points:
            # The kernels add the points themselves, so the words' values serve only to choose among them.
            point_value = share * sign / points.typical
            prospects = point_value * points.words + share * sign * _PROSPECT_SHARE * points.prospects(lexicon)
            values += prospects
            continue
        per_word, per_crossing = _worth(counter, sign, lexicon, capacity)
        values += share * per_word
        crossing_value += share * per_crossing
        if counter in (VARIETY, INTERLOCK):
            crowding_cost += share * sign * CROWDING_COST / _typical_points(lexicon, counter)
        if counter == INTERLOCK:
            charge_cost = share * sign * _POINTS_PER_LETTER / _typical_points(lexicon, counter)
    shrinks = bool(values.max() + crossing_value + _most_from_the_board(points, point_value) <= 0)
    # A required word must outweigh the words in its way, whatever the scale of the weights.
    wanted = [lexicon.position[cells] for cells in required]
    values[wanted] = np.maximum(values[wanted], 0) + _REQUIRED_VALUE * max(1, values.max() / _REQUIRED_VALUE)
    return Surrogate(
        values=values,
        crossing_value=crossing_value,
        priorities=tuple(additive[:lead] or weighted),
        complete=lead == len(informative),
        leading=lead > sum(counter in (REQUIRED, LEVEL) for counter in counters) or lead == len(informative),
        shrinks=shrinks,
        first=weighted[0][0],
        crowding_cost=crowding_cost,
        charge_cost=charge_cost,
        zones=zones_to_fill if ECONOMY in counters else interlock.zones_of,
        points=points,
        point_value=point_value,
        prospects=prospects,
        required=required,
    )


def unfamiliarity(lexicon: Lexicon) -> NDArray[np.float64]:
    """What each filler costs for being lighter than the heaviest. Only the order of the weights counts."""
    costs = np.zeros(len(lexicon.words))
    weights, ranks = np.unique(-lexicon.weight[lexicon.is_filler], return_inverse=True)
    costs[lexicon.is_filler] = _UNFAMILIAR_COST * ranks / max(len(weights) - 1, 1)
    return costs


def _economy_tables(lexicon: Lexicon, board: Board) -> PointTables:
    """What `economy` adds to `interlock`, in the units of the tally."""
    words = np.array([-round(_TALLY_POINT * filler_charge(word)) for word in lexicon.words], dtype=np.int64)
    cells = _TALLY_POINT * OUTLINE_POINTS * outline(board.mask).astype(np.int64)
    return PointTables(words, np.zeros(lexicon.alphabet_size + 1, dtype=np.int64), cells, 1)


def _most_from_the_board(points: PointTables | None, point_value: float) -> float:
    return max(float((point_value * table).max()) for table in (points.crossings, points.cells)) if points else 0


def _typical_length(lexicon: Lexicon) -> int:
    """The typical length of a placed word. It is capped because a search places mostly the shorter words."""
    return min(int(np.median(lexicon.length)), 5)


def _typical_points(lexicon: Lexicon, counter: int) -> float:
    shares = np.bincount(lexicon.length) / len(lexicon.words)
    length = _typical_length(lexicon)
    points = length_points(length) * (1 - CROWDING_COST * float(shares @ shares))
    return points + (counter == INTERLOCK) * interlock.FILL_POINTS * _POINTS_PER_LETTER * (length - 1)


def _worth(counter: int, sign: int, lexicon: Lexicon, capacity: int) -> tuple[NDArray[np.float64], float]:
    count = len(lexicon.words)
    if counter == WORDS:
        return np.full(count, float(sign)), 0.0
    if counter == THEME:
        return sign * _THEME_VALUE * ~lexicon.is_filler * lexicon.length / _typical_length(lexicon), 0.0
    if counter == CROSSINGS:
        return np.zeros(count), float(sign)
    if counter in (VARIETY, INTERLOCK):
        points = np.array(list(map(length_points, range(lexicon.length.max() + 1))))
        per_cell = (counter == INTERLOCK) * interlock.FILL_POINTS * _POINTS_PER_LETTER
        scale = sign / _typical_points(lexicon, counter)
        return scale * (points[lexicon.length] + per_cell * lexicon.length), -scale * per_cell
    if counter == FILL:
        typical = _typical_length(lexicon) - 1
        return sign * lexicon.length / typical, -sign / typical
    weights = sign * lexicon.weight / np.abs(lexicon.weight).max()
    wanted = np.sort(weights[weights > 0])[-4 * capacity :]
    usual = float(np.median(wanted if len(wanted) else -weights[weights < 0]))
    return weights / max(usual, 1 / MOST_VALUE), 0.0
