"""The settings of the walk, found by an evolution strategy on lists of different kinds."""

from dataclasses import dataclass, replace

from pyzzle.core.board import Board
from pyzzle.search.engine.index import Lexicon
from pyzzle.search.engine.kernels.state import VARIETY, WORDS
from pyzzle.search.engine.surrogate import Surrogate

_MOST_CELLS_FOR_ISLANDS = 700  # Counting islands costs as much as the whole grid.
_MOST_CELLS_FOR_RELOCATING = 2500  # The test of connectivity must span the two places of the word.
_ABUNDANT_WORDS = 2000


@dataclass(frozen=True)
class AnnealingParameters:
    """Values are in units of one typical word."""

    hot: float = 0.47
    cold: float = 0.27
    # Added to the surrogate.
    crossing_bonus: float = 0.5  # Crossings save cells and hold the grid together.
    length_cost: float = 0.14
    scarce_cost: float = 0  # Against the shortest words if they run out, to save them for the tightest holes.
    edge_side: float = 0.1  # For each cell of a word that runs along the outline,
    edge_end: float = 0.13  # for a word that ends at it,
    edge_near: float = 0.02  # and against each cell that runs one line inside it.
    lattice: float = 0  # For each cell of a word on an even line, and against each on an odd one.
    island_cost: float = 0.8  # At first; 0 keeps the walk connected.
    pricing_moves: int = 10_000  # How soon the cost of islands adapts.
    # Making the hole.
    more_chance: float = 0.93  # Of removing one more word.
    taboo_chance: float = 0.6  # That the first removed word may not come back in this move.
    force_chance: float = 0.1  # Of forcing a word in instead,
    most_price: float = 4.0  # past words worth up to this.
    # Refilling it.
    cell_cost: float = 0.24
    crossing_pull: float = 0.1
    touch_pull: float = 0.13
    noise: float = 0.9
    skip_chance: float = 0.4  # Of taking a lighter word than the best match.
    wait_chance: float = 0.95  # That a word with one crossing lets better ones go first.
    most_relocations: int = 4  # Placed words that may move here, to slots that meet two words.
    relocation_cost: float = 0.8

    def temperature(self, spent: float) -> float:
        """The temperature when this share of the budget is spent."""
        return self.hot + (self.cold - self.hot) * spent

    def cooled_for_pattern(self) -> "AnnealingParameters":
        """The same, at temperatures that do not melt a from_pattern pattern."""
        return replace(self, hot=0.22, cold=0.1)


# Crossings come easily in a dense grid, and a word's length matters less.
_DENSE = AnnealingParameters(
    hot=0.54,
    cold=0.25,
    crossing_bonus=0.36,
    length_cost=0.09,
    edge_end=0.16,
    taboo_chance=0.3,
    force_chance=0.06,
    cell_cost=0.06,
    crossing_pull=0.16,
    touch_pull=0.22,
    relocation_cost=0.9,
)
# When words differ in value, the values already say which lengths pay.
_BY_VALUE = AnnealingParameters(
    hot=0.52,
    cold=0.23,
    length_cost=0,
    crossing_bonus=0.26,
    edge_end=0.14,
    taboo_chance=0.38,
    force_chance=0.15,
    most_price=3,
    cell_cost=0.04,
    crossing_pull=0.3,
    noise=0.75,
    wait_chance=0.85,
    relocation_cost=0.55,
)
# The few missing words must be forced in, at one steady temperature.
_FITTING = replace(
    _BY_VALUE,
    cold=0.32,
    crossing_bonus=0.35,
    edge_end=0.09,
    island_cost=1.5,
    pricing_moves=1000,
    taboo_chance=0.5,
    force_chance=0.32,
    cell_cost=0,
    noise=0.4,
    wait_chance=0.97,
    relocation_cost=0.75,
)
# A large grid gets few moves for each cell, and a large list fills any hole, so small, greedy moves do best.
_ABUNDANT = AnnealingParameters(
    hot=0.32,
    cold=0.12,
    crossing_bonus=0.12,
    length_cost=0.06,
    scarce_cost=0.45,
    more_chance=0.6,
    taboo_chance=0.85,
    force_chance=0,
    cell_cost=0.18,
    crossing_pull=-0.1,
    noise=0.25,
    wait_chance=0.9,
)


def is_abundant(board: Board, lexicon: Lexicon) -> bool:
    """Whether both the grid and the list are large."""
    return bool(board.mask.sum() > _MOST_CELLS_FOR_ISLANDS and len(lexicon.words) >= _ABUNDANT_WORDS)


def parameters_for(board: Board, lexicon: Lexicon, surrogate: Surrogate) -> AnnealingParameters:
    """The settings that suit this grid, list and goal."""
    parameters = AnnealingParameters()
    small = board.mask.sum() <= _MOST_CELLS_FOR_ISLANDS
    if surrogate.fits:
        parameters = replace(_FITTING, lattice=0.04 if small else 0)
    elif surrogate.first == VARIETY:
        parameters = replace(_BY_VALUE, crossing_bonus=0.05, cell_cost=0.1, edge_end=0.05)
    elif surrogate.first != WORDS:
        parameters = _BY_VALUE
    elif is_abundant(board, lexicon):
        parameters = _ABUNDANT
    elif len(lexicon.words) >= _ABUNDANT_WORDS:
        parameters = replace(parameters, cold=0.19, crossing_bonus=0.38)  # Crossings come easily.
    elif board.dense:
        parameters = _DENSE
    if len(lexicon.words) >= _ABUNDANT_WORDS or board.mask.sum() > _MOST_CELLS_FOR_RELOCATING or surrogate.shrinks:
        parameters = replace(parameters, most_relocations=0)
    if surrogate.shrinks:
        parameters = replace(
            parameters, crossing_bonus=0, length_cost=0, edge_side=0, edge_end=0, edge_near=0, island_cost=0
        )
    roomy = not surrogate.fits and lexicon.length.sum() < 0.7 * board.mask.sum()  # Islands would only drift apart.
    return parameters if small and not roomy else replace(parameters, island_cost=0)
