"""What makes one puzzle better than another."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from numbers import Integral, Real
from os import PathLike

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.interlock import FILL_POINTS, charges
from pyzzle.core.score import CROZZLE, Score
from pyzzle.core.theme import OUTLINE_POINTS, filler_charge, fillers_on, outline, theme, zones_to_fill
from pyzzle.core.word import Cells
from pyzzle.errors import PyzzleError
from pyzzle.text.messages import unknown_name

Measure = Callable[[Board], float]
ObjectiveValues = tuple[float, ...]

CROWDING_COST = 0.6  # The share of its points that a word loses if all the words have its length.


def weight(board: Board) -> float:
    """The sum of the placed words' weights."""
    return board.weight


def nwords(board: Board) -> int:
    """The placed words."""
    return board.nwords


def fill_count(board: Board) -> int:
    """The cells with a letter."""
    return int(np.count_nonzero(board.filled))


def cross_count(board: Board) -> int:
    """The cells shared by two words."""
    return sum([len(placement.word.cells) for placement in board.placements]) - fill_count(board)


def max_connected_empties(board: Board) -> int:
    """The usable cells minus the largest region of empty ones."""
    from scipy import ndimage

    regions, _ = ndimage.label(board.mask & ~board.filled, [[0, 1, 0], [1, 1, 1], [0, 1, 0]])
    return int(np.count_nonzero(board.mask) - np.bincount(regions.ravel())[1:].max(initial=0))


def difficulty(board: Board) -> float:
    """From 0, when every word has a length of its own, to 1, when all share one."""
    lengths = {len(placement.word.cells) for placement in board.placements}
    return (board.nwords / len(lengths) - 1) / (board.nwords - 1) if board.nwords > 1 else 0.0


def ease(board: Board) -> float:
    """One minus the difficulty."""
    return 1 - difficulty(board)


def length_points(length: int) -> int:
    """Five points a letter, but fewer in words under five letters, which would otherwise crowd out the rest."""
    return length * min(length, 5)


def variety(board: Board) -> float:
    """Points for each word, fewer for short ones, less a charge for words that share a length."""
    lengths = [len(placement.word.cells) for placement in board.placements]
    crowding = sum(length_points(length) * words**2 for length, words in Counter(lengths).items()) / max(
        len(lengths), 1
    )
    return (sum(map(length_points, lengths)) - CROWDING_COST * crowding) / 5


def interlock(board: Board) -> float:
    """The variety and the filled cells, less charges for dangling and two-letter words and for empty parts."""
    return variety(board) + FILL_POINTS * fill_count(board) - charges(board)


def economy(board: Board) -> float:
    """The interlock and the letters on a shape's outline, less a charge for each filler and more for empty parts."""
    on_outline = int(np.count_nonzero(board.filled & outline(board.mask)))
    points = variety(board) + FILL_POINTS * fill_count(board) + OUTLINE_POINTS * on_outline
    return points - charges(board, zones_to_fill) - sum(map(filler_charge, fillers_on(board)))


def circulation(board: Board) -> int:
    """The regions that letters enclose and that hold a hole of the mask."""
    from scipy import ndimage

    if board.mask.all():
        return 0
    # A ring is broken where its letters meet only at a corner, so regions connect diagonally.
    open_cells = np.ones((board.height + 2, board.width + 2), dtype=bool)
    open_cells[1:-1, 1:-1] = ~board.filled
    regions, _ = ndimage.label(open_cells, np.ones((3, 3), dtype=bool))
    return len(set(regions[1:-1, 1:-1][~board.mask].tolist()) - {regions[0, 0]})


_PLAIN_MEASURES: dict[str, Measure] = {
    measure.__name__: measure
    for measure in (
        weight,
        nwords,
        cross_count,
        fill_count,
        max_connected_empties,
        difficulty,
        ease,
        variety,
        interlock,
        circulation,
        theme,
        economy,
    )
}
MEASURES: Mapping[str, Measure] = _PLAIN_MEASURES | {"crozzle": CROZZLE}


@dataclass(frozen=True)
class Objective:
    """A named function of a board. `measure` names the built-in one behind it, if there is one."""

    name: str
    function: Measure
    sign: int = 1
    measure: str | None = None

    @property
    def is_opaque(self) -> bool:
        """Whether it is a function of the user's, of which the search knows nothing."""
        return self.measure is None and not isinstance(self.function, Score)

    def __call__(self, board: Board) -> float:
        """The value, with its sign."""
        value = self.function(board)
        if self.measure is None:
            if not isinstance(value, Real | np.bool_) or math.isnan(value):
                raise PyzzleError(f"The objective {self.name!r} must return a number, not {value!r}.")
            value = int(value) if isinstance(value, Integral | np.bool_) else float(value)
        return value if self.sign > 0 else 0 - value


def required_count(required: Collection[Cells]) -> Objective:
    """The objective that counts the placed words among `required`."""
    wanted = set(required)
    return Objective("included", lambda board: sum(p.word.cells in wanted for p in board.placements), 1, "required")


def score(board: Board, objectives: Sequence[Objective]) -> ObjectiveValues:
    """The values in order, so that tuples compare as puzzles do."""
    return tuple([objective(board) for objective in objectives])


def resolve(
    wanted: object,
    measures: Mapping[str, Measure],
    earlier: Sequence[Objective] = (),
    read_score: Callable[[str], Score] | None = None,
) -> tuple[Objective, ...]:
    """Turn names, functions and (name, function) pairs into objectives. A lambda gets a name that is not `earlier`.

    With `read_score`, a name that ends in .json is the file of a `Score`.
    """
    if isinstance(wanted, set | frozenset):
        raise PyzzleError("Objectives are compared in order, so give them as a list, not a set.")
    if isinstance(wanted, str):
        wanted = [name.strip() for name in wanted.split(",")]
    elif isinstance(wanted, Mapping):
        wanted = list(wanted.items())
    elif not isinstance(wanted, Iterable) or _is_named_function(wanted):
        wanted = [wanted]
    objectives: dict[str, Objective] = {}
    for item in wanted:
        if read_score and isinstance(item, str | PathLike) and str(item).lower().endswith(".json"):
            item = read_score(str(item))
        objective = _resolve_one(item, measures, len(objectives) + 1, [*earlier, *objectives.values()])
        if objective.name in objectives:
            raise PyzzleError(f"The objective {objective.name!r} is listed twice.")
        objectives[objective.name] = objective
    if not objectives:
        raise PyzzleError("Name at least one objective, such as 'nwords'.")
    return tuple(objectives.values())


def _is_named_function(item: object) -> bool:
    return isinstance(item, tuple) and len(item) == 2 and isinstance(item[0], str) and callable(item[1])


def _resolve_one(item: object, measures: Mapping[str, Measure], rank: int, others: Sequence[Objective]) -> Objective:
    if isinstance(item, str):
        measure = item.removesuffix("_r")
        if measure not in measures:
            suffix = item[len(measure) :]
            raise PyzzleError(unknown_name("objective", item, [name + suffix for name in measures]))
        return Objective(item, measures[measure], 1 if measure == item else -1, measure)
    if isinstance(item, tuple) and _is_named_function(item):
        return Objective(*item)
    if isinstance(item, Score):
        return Objective(item.name, item)
    if callable(item):
        name = getattr(item, "__name__", type(item).__name__)
        if name == "<lambda>":
            taken = {other.name for other in others if other.function is not item}
            name = next(free for number in count(rank) if (free := f"objective_{number}") not in taken)
        return Objective(name, item)
    raise PyzzleError(f"An objective is a name, a function of a board or a (name, function) pair, not {item!r}.")


DEFAULT_OBJECTIVES = resolve(["weight", "nwords", "cross_count"], MEASURES)
