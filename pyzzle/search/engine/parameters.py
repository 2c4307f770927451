"""The parameters of annealing: one set of defaults, and a few profiles that change some of them.

`docs/search.md` gives what each profile gains. Add one only if a benchmark shows a gain beyond its noise.
"""

import math
from dataclasses import dataclass, replace

from pyzzle.core.board import Board
from pyzzle.core.symmetry import orbit_size
from pyzzle.search.engine.index import Lexicon
from pyzzle.search.engine.kernels.state import INTERLOCK, LEVEL, SCORE, THEME, WORDS
from pyzzle.search.engine.surrogate import Surrogate
from pyzzle.search.limits import is_long

MOST_CELLS_FOR_ISLANDS = 700  # Counting islands takes time in proportion to the whole grid.
_MANY_TO_FIT = 150  # From this many words on, `fit` has its own profile.
_MOST_CELLS_FOR_RELOCATING = 5000  # The test of connectivity must reach from a word's old place to its new one.


@dataclass(frozen=True)
class AnnealingParameters:
    """The temperatures, the extra terms of the surrogate and the odds within a move.

    Temperatures, bonuses and costs are in units of the value of one typical word.
    """

    hot: float = 0.52
    cold: float = 0.23

    # These terms are added to the surrogate, because they favour grids that have room for more words.
    crossing_bonus: float = 0.26  # Crossings save cells and hold the grid together.
    length_cost: float = 0  # Each further letter costs this much, since it takes room from other words.
    scarce_cost: float = 0  # The shortest words cost this if they are few, which saves them for the tightest holes.
    edge_side: float = 0.1  # Each cell of a word along the outline earns this, since it needs no gap on that side.
    edge_end: float = 0.14  # A word that ends at the outline earns this, since it needs no gap after it.
    edge_near: float = 0.02  # Each cell of a word one line inside the outline costs this, since it blocks that line.
    island_cost: float = 0.8  # Each extra island costs this at first. At 0, the grid always stays connected.

    # These govern the ruin step, which makes a hole.
    more_chance: float = 0.93  # After each removed word, one more is removed with this chance.
    most_removed: int = 6  # Larger holes give no better puzzles.
    tabu_chance: float = 0.38  # With this chance, the first removed word may not return in the same move.
    force_chance: float = 0.15  # With this chance, the hole is made by forcing an unused word in.
    substitute_chance: float = 0.2  # In a symmetric grid, a move only changes the words of one orbit this often.
    most_repairs: int = 8  # In a symmetric grid, one move may change this many words to let an image cross them.
    repair_cost: float = 2.0  # Each such repair lowers a slot's priority by this much, since it may fail.
    most_price: float = 3.0  # A forced word may displace words worth up to this much.

    # These govern the recreate step, which fills the slot of highest priority at each anchor.
    cell_cost: float = 0.04  # Each empty cell that a slot uses up lowers its priority by this much.
    crossing_pull: float = 0.3  # Each crossing raises the priority by this much.
    touch_pull: float = 0.13  # In a dense grid, each cell beside a parallel letter raises the priority by this much.
    anchors_compared: int = 0  # The next anchor is the most valuable crossing among this many more random ones.
    noise: float = 0.75  # A random amount up to this is added, so that a hole is not always refilled alike.
    skip_chance: float = 0.4  # With this chance, a slot may take a less valuable word than its best match.
    wait_chance: float = 0.85  # With this chance, a word with one crossing lets better ones go first.
    urgent_priority: float = math.inf  # A word of this priority never waits, or a lesser one might take its room.
    most_relocations: int = 4  # One move may relocate this many placed words to slots that meet two words.
    relocation_cost: float = 0.55  # A relocation lowers the priority by this much, since it leaves another hole.

    # These matter only where there are fillers.
    theme_chance: float = 0  # With this chance, the word that is forced in is a theme word.
    filler_image_cost: float = 0  # Each image that only a filler fits lowers a slot's priority by this much.

    def temperature(self, spent: float) -> float:
        """The temperature when this share of the budget is spent."""
        return self.hot + (self.cold - self.hot) * spent


# When every word counts the same, short words and crossings pay, since they leave room for more.
_MOST_WORDS = AnnealingParameters(
    cold=0.27, crossing_bonus=0.5, length_cost=0.14, cell_cost=0.24, crossing_pull=0.1, wait_chance=0.95
)
# A long list fills any hole, so small moves do as well as large ones, in half the time.
_MOST_OF_A_LONG_LIST = replace(_MOST_WORDS, more_chance=0.6, force_chance=0.02, tabu_chance=0.85, noise=0.25)
# This objective already charges for dangling words, so it needs little further reward for crossings.
_INTERLOCK = AnnealingParameters(crossing_bonus=0.05, cell_cost=0.1, edge_end=0.05)
# A long list has a three-letter word for every hole, which a greedy refill would take too often.
_LONG_WORDS = replace(
    _INTERLOCK,
    hot=0.4,
    cold=0.1,
    crossing_bonus=0.2,
    length_cost=-0.25,
    scarce_cost=0.5,
    more_chance=0.7,
)
# The theme is placed as a short list is, and a filler must pay for itself by its crossings.
_THEME = replace(
    _INTERLOCK, cold=0.12, crossing_bonus=0.15, edge_side=0.05, wait_chance=0.97, most_repairs=2, more_chance=0.8
)
# A score pays for crossings itself, and more for some, so the refill goes to the most valuable letters first.
_SCORE = AnnealingParameters(
    hot=0.8, crossing_bonus=-0.08, most_removed=5, anchors_compared=10, urgent_priority=1.5, skip_chance=0.15
)
# When the aim is to remove words, any reward for placing one works against it.
_FEWEST = AnnealingParameters(crossing_bonus=0, edge_side=0, edge_end=0, edge_near=0, island_cost=0, most_relocations=0)
# The few missing words must be forced in. `fit` anneals at the cold temperature throughout.
_FIT = AnnealingParameters(
    cold=0.32, crossing_bonus=0.35, island_cost=1.5, force_chance=0.32, noise=0.4, wait_chance=0.97
)
# In a large box, crossings save the most room. Every word is soon on the board, so a hole needs one from elsewhere.
_FIT_MANY = replace(_FIT, cold=0.36, crossing_bonus=0.7, most_price=2.2, most_relocations=1, relocation_cost=1.2)


def parameters_for(board: Board, lexicon: Lexicon, surrogate: Surrogate) -> AnnealingParameters:
    """The profile for this aim, without the kinds of move that do not work on this grid or with this list."""
    parameters, cells = _profile(board, lexicon, surrogate), board.mask.sum()
    if board.symmetry:
        # A move changes whole orbits, so its gains are larger. A refill seldom finds an orbit, so more are forced in.
        size = orbit_size(board.symmetry)
        hot, cold = (temperature * size**0.4 for temperature in (parameters.hot, parameters.cold))
        parameters = replace(parameters, hot=hot, cold=cold, force_chance=0.12 * size, most_price=5)
    if lexicon.is_filler.any() and len(lexicon.theme_lengths):
        parameters = replace(parameters, theme_chance=0.8, filler_image_cost=1.5)
    if is_long(lexicon.theme_lengths):
        parameters = replace(parameters, most_repairs=0)  # Its images have words anyway, and a failed look is slow.
    # A long list has unused words for any slot, and a relocated word would leave its symmetric images behind.
    if is_long(lexicon.theme_lengths) or board.symmetry or cells > _MOST_CELLS_FOR_RELOCATING:
        parameters = replace(parameters, most_relocations=0)
    # With much more room than letters, islands would drift apart and never rejoin.
    is_roomy = not surrogate.fits and lexicon.theme_lengths.sum() < 0.7 * cells
    if is_roomy or board.symmetry or cells > MOST_CELLS_FOR_ISLANDS:
        parameters = replace(parameters, island_cost=0)
    return parameters


def _profile(board: Board, lexicon: Lexicon, surrogate: Surrogate) -> AnnealingParameters:
    if surrogate.fits:
        return _FIT_MANY if len(lexicon.words) >= _MANY_TO_FIT else _FIT
    if surrogate.shrinks:
        return _FEWEST
    if surrogate.first == THEME:
        return _THEME
    if surrogate.first == SCORE:
        return _SCORE
    if surrogate.first == WORDS and not board.dense:
        return _MOST_OF_A_LONG_LIST if is_long(lexicon.words) else _MOST_WORDS
    # In a dense grid, a preference for long words makes each move five times as slow.
    if surrogate.first == INTERLOCK and is_long(lexicon.words) and not board.dense:
        # Long words take the room of required ones, and their rare lengths make a puzzle easy, so these get fewer.
        is_crowded = sum(map(len, surrogate.required)) > 0.2 * board.mask.sum()
        is_steered = (LEVEL, 1) in surrogate.priorities
        return replace(_INTERLOCK, length_cost=-0.08) if is_crowded or is_steered else _LONG_WORDS
    if surrogate.first == INTERLOCK:
        return _INTERLOCK
    return AnnealingParameters()
