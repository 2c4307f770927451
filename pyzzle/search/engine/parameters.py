"""The parameters of annealing, which were tuned by an evolution strategy on lists of different kinds."""

import math
from dataclasses import dataclass, replace

from pyzzle.core.board import Board
from pyzzle.core.symmetry import orbit_size
from pyzzle.search.engine.index import Lexicon
from pyzzle.search.engine.kernels.state import INTERLOCK, SCORE, VARIETY, WORDS
from pyzzle.search.engine.surrogate import Surrogate

_MOST_CELLS_FOR_ISLANDS = 700  # Counting islands takes time in proportion to the whole grid.
_MOST_CELLS_FOR_RELOCATING = 2500  # The test of connectivity must reach from a word's old place to its new one.
_ABUNDANT_WORDS = 2000
MANY_TO_FIT = 150


@dataclass(frozen=True)
class AnnealingParameters:
    """The temperatures, the extra terms of the surrogate and the odds within a move.

    Temperatures, bonuses and costs are in units of the value of one typical word.
    """

    hot: float = 0.47
    cold: float = 0.27

    # These terms are added to the surrogate, because they favour grids that have room for more words.
    crossing_bonus: float = 0.5  # Crossings save cells and hold the grid together.
    length_cost: float = 0.14  # Each further letter costs this much, since it takes room from other words.
    scarce_cost: float = 0  # The shortest words cost this if they are few, which saves them for the tightest holes.
    edge_side: float = 0.1  # Each cell of a word along the outline earns this, since it needs no gap on that side.
    edge_end: float = 0.13  # A word that ends at the outline earns this, since it needs no gap after it.
    edge_near: float = 0.02  # Each cell of a word one line inside the outline costs this, since it blocks that line.
    lattice: float = 0  # A cell earns this on an even line and costs it on an odd one, so that words share gaps.
    island_cost: float = 0.8  # Each extra island costs this at first. At 0, the grid always stays connected.
    pricing_moves: int = 10_000  # The cost of an island adapts over about this many moves.

    # These govern the ruin step, which makes a hole.
    more_chance: float = 0.93  # After each removed word, one more is removed with this chance.
    most_removed: int = 6  # Larger holes give no better puzzles.
    tabu_chance: float = 0.6  # With this chance, the first removed word may not return in the same move.
    force_chance: float = 0.1  # With this chance, the hole is made by forcing an unused word in.
    substitute_chance: float = 0.2  # In a symmetric grid, a move only changes the words of one orbit this often.
    most_repairs: int = 8  # In a symmetric grid, one move may change this many words to let an image cross them.
    repair_cost: float = 2.0  # Each such repair lowers a slot's priority by this much, since it may fail.
    most_price: float = 4.0  # A forced word may displace words worth up to this much.

    # These govern the recreate step, which fills the slot of highest priority at each anchor.
    cell_cost: float = 0.24  # Each empty cell that a slot uses up lowers its priority by this much.
    crossing_pull: float = 0.1  # Each crossing raises the priority by this much.
    touch_pull: float = 0.13  # In a dense grid, each cell beside a parallel letter raises the priority by this much.
    anchors_compared: int = 0  # The next anchor is the most valuable crossing among this many more random ones.
    noise: float = 0.9  # A random amount up to this is added, so that a hole is not always refilled alike.
    skip_chance: float = 0.4  # With this chance, a slot may take a less valuable word than its best match.
    wait_chance: float = 0.95  # With this chance, a word with one crossing lets better ones go first.
    urgent_priority: float = math.inf  # A word of this priority never waits, or a lesser one might take its room.
    most_relocations: int = 4  # One move may relocate this many placed words to slots that meet two words.
    relocation_cost: float = 0.8  # A relocation lowers the priority by this much, since it leaves another hole.

    def temperature(self, spent: float) -> float:
        """The temperature when this share of the budget is spent."""
        return self.hot + (self.cold - self.hot) * spent

    def cooled_for_pattern(self) -> "AnnealingParameters":
        """The same parameters, at temperatures low enough to preserve a pattern start."""
        return replace(self, hot=0.22, cold=0.1)


# Crossings come easily in a dense grid, and a word's length matters less.
_DENSE = AnnealingParameters(
    hot=0.54,
    cold=0.25,
    crossing_bonus=0.36,
    length_cost=0.09,
    edge_end=0.16,
    tabu_chance=0.3,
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
    tabu_chance=0.38,
    force_chance=0.15,
    most_price=3,
    cell_cost=0.04,
    crossing_pull=0.3,
    noise=0.75,
    wait_chance=0.85,
    relocation_cost=0.55,
)
_INTERLOCKED = replace(_BY_VALUE, crossing_bonus=0.05, cell_cost=0.1, edge_end=0.05, lattice=0.03)
# A long list has a three-letter word for every hole, which a greedy refill would take too often.
_INTERLOCKED_LONG = replace(_INTERLOCKED, length_cost=-0.08)
# In a large grid, long words score more and leave far fewer second solutions, but a greedy refill would pass them over.
_INTERLOCKED_ABUNDANT = replace(
    _INTERLOCKED,
    hot=0.4,
    cold=0.1,
    crossing_bonus=0.2,
    length_cost=-0.25,
    scarce_cost=0.5,
    more_chance=0.7,
    force_chance=0,
)
# A score pays for crossings itself, and more for some, so the refill goes to the most valuable letters first.
_BY_SCORE = replace(
    _DENSE,
    hot=0.8,
    cold=0.27,
    crossing_bonus=-0.08,
    length_cost=0.03,
    edge_side=0.09,
    edge_end=0.08,
    most_removed=5,
    force_chance=0.15,
    tabu_chance=0.35,
    cell_cost=0,
    crossing_pull=0.35,
    touch_pull=0.15,
    anchors_compared=10,
    noise=0.8,
    wait_chance=0.92,
    urgent_priority=1.5,
    skip_chance=0.15,
    relocation_cost=0.7,
)
# The few missing words must be forced in, at one steady temperature.
_FITTING = replace(
    _BY_VALUE,
    cold=0.32,
    crossing_bonus=0.35,
    edge_end=0.09,
    island_cost=1.5,
    pricing_moves=1000,
    tabu_chance=0.5,
    force_chance=0.32,
    cell_cost=0,
    noise=0.4,
    wait_chance=0.97,
    relocation_cost=0.75,
)
# In a large box, crossings save the most room. Every word is soon on the board, so a hole needs one from elsewhere.
_FITTING_MANY = replace(
    _FITTING, cold=0.36, crossing_bonus=0.7, most_price=2.2, most_relocations=1, relocation_cost=1.2
)
# A large grid gets few moves for each cell, and a large list fills any hole, so small, greedy moves do best.
_ABUNDANT = AnnealingParameters(
    hot=0.32,
    cold=0.12,
    crossing_bonus=0.12,
    length_cost=0.06,
    scarce_cost=0.45,
    more_chance=0.6,
    tabu_chance=0.85,
    force_chance=0,
    cell_cost=0.18,
    crossing_pull=-0.1,
    noise=0.25,
    wait_chance=0.9,
)


def _for_orbits(parameters: AnnealingParameters, size: int) -> AnnealingParameters:
    """A move changes whole orbits, so its gains are larger. A refill seldom finds one, so more are forced in."""
    heat = size**0.4
    return replace(
        parameters,
        hot=parameters.hot * heat,
        cold=parameters.cold * heat,
        force_chance=parameters.force_chance and 0.12 * size,
        most_price=5,
        most_relocations=0,  # A relocated word would leave its images behind.
        island_cost=0,
    )


def is_long(lexicon: Lexicon) -> bool:
    """Whether the list has a word for nearly any slot."""
    return len(lexicon.words) >= _ABUNDANT_WORDS


def is_abundant(board: Board, lexicon: Lexicon) -> bool:
    """Whether both the grid and the list are large."""
    return bool(board.mask.sum() > _MOST_CELLS_FOR_ISLANDS and is_long(lexicon))


def parameters_for(board: Board, lexicon: Lexicon, surrogate: Surrogate) -> AnnealingParameters:
    """The parameters that suit this grid, word list and surrogate."""
    parameters = AnnealingParameters()
    small = board.mask.sum() <= _MOST_CELLS_FOR_ISLANDS
    fits_many = surrogate.fits and len(lexicon.words) >= MANY_TO_FIT
    if fits_many:
        parameters = _FITTING_MANY
    elif surrogate.fits:
        parameters = replace(_FITTING, lattice=0.04 if small else 0)
    elif surrogate.first == SCORE:
        parameters = _BY_SCORE
    elif surrogate.first == INTERLOCK and is_long(lexicon) and not board.dense:
        # In a dense grid, a preference for long words makes each move five times as slow.
        parameters = _INTERLOCKED_ABUNDANT if is_abundant(board, lexicon) else _INTERLOCKED_LONG
    elif surrogate.first == INTERLOCK:
        parameters = _INTERLOCKED
    elif surrogate.first == VARIETY:
        parameters = replace(_BY_VALUE, crossing_bonus=0.05, cell_cost=0.1, edge_end=0.05)
    elif surrogate.first != WORDS:
        parameters = _BY_VALUE
    elif is_abundant(board, lexicon):
        parameters = _ABUNDANT
    elif is_long(lexicon):
        parameters = replace(parameters, cold=0.19, crossing_bonus=0.38)  # A long list crosses easily.
    elif board.dense:
        parameters = _DENSE
    most_cells = _MOST_CELLS_FOR_RELOCATING * (2 if fits_many else 1)
    if is_long(lexicon) or board.mask.sum() > most_cells or surrogate.shrinks:
        parameters = replace(parameters, most_relocations=0)
    if is_long(lexicon):
        parameters = replace(parameters, most_repairs=0)  # Its images have words anyway, and a failed look is slow.
    if board.symmetry:
        parameters = _for_orbits(parameters, orbit_size(board.symmetry))
    if surrogate.shrinks:
        parameters = replace(
            parameters, crossing_bonus=0, length_cost=0, edge_side=0, edge_end=0, edge_near=0, island_cost=0
        )
    # With much more room than letters, islands would drift apart and never rejoin.
    roomy = not surrogate.fits and lexicon.length.sum() < 0.7 * board.mask.sum()
    return parameters if small and not roomy else replace(parameters, island_cost=0)
