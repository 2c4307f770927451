"""The arrays that the kernels work on.

The board is one flat array with a blocked border, so that no loop has to test for the edge. Words are
numbered by length and then by falling value, so the first set bit of a bitset is its most valuable word.
Each length starts a new 64-bit block. The search uses these terms:

- A *spot* is a cell with a direction, numbered `2 * cell + ori`, where `ori` is 0 for down and 1 for across.
- A *slot* is a straight row of cells that a word could take, and a *run* is a straight row of letters.
- An *anchor* is a letter with only one word through it, so that a second word could cross there.
- The *journal* lists the words added and removed since the last accepted move, so that they can be undone.
- An *island* is a connected component of the placed words. A finished puzzle is a single island.
- The *tally* holds the exact values of the objectives that are sums over the words and crossings.
- The *surrogate* is the single number that annealing maximizes in place of the ranked objectives.
- A *letter class* is a set of letters that share their bitsets. In most alphabets it is a single letter.
- The *images* of a spot are where a symmetry takes it, and with them it makes up an *orbit*.
- The *charges* and *zones* are those of `core/interlock.py`.
- A *filler* comes from a second list, for use where no word of the first, the *theme*, will do.
- A word is *locked* if the user has pinned it or its image, and no move may then take it off.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

EMPTY, BLOCKED = 0, -1
NONE = -1
MAX_LETTER_CLASSES = 256  # Rarer letters share bitsets, which bounds the memory of a kanji list.
BORDER = 2  # A move looks at most this many cells beyond a word, so the border is this wide.
MOST_IMAGES = 7

# These are the indices of the tally. Every objective that is a sum has one.
WEIGHT, WORDS, CROSSINGS, FILL, REQUIRED, VARIETY, INTERLOCK, LEVEL, SCORE, FILLERS, THEME, ECONOMY = range(12)
TALLY_SIZE = 12


def record(**fields: str) -> np.dtype[Any]:
    """A record type whose fields the kernels read as attributes."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


WORD = record(
    value="f8",  # The surrogate gains this much from the word. A typical word is worth 1.
    weight="i8",  # Weights are scaled to integers, so that rounding never makes the tally drift.
    points="i8",  # The word earns this much of a `Score`.
    prospect="f8",  # This part of `value` only guides the choice of words, and is no gain.
    text="i4",  # The word's letters start at this index of `spelt`.
    length="i4",
    ties_end="i4",  # This is the number of the next word with another value or length.
    spot="i4",
    best_spot="i4",
    rank="i4",  # The word's index in `placed` is kept so that removing it takes constant time.
    island="i4",  # This is NONE except during a flood fill, in which it marks the word as visited.
    crossings="i4",  # This is kept up only if the search counts charges.
    locked="?",
    required="?",
    filler="?",
    changed="?",  # The flag keeps the word from being listed twice in `EngineState.changed`.
)

LENGTH = record(
    top_value="f8",
    bonus="f8",  # The surrogate adds this to the value of every word of this length.
    points="i8",  # Each word of this length adds this much to the variety objective.
    first_block="i8",
    blocks="i8",
    rows="i8",  # The bitsets of this length start at this index of `having`.
    count="i8",
    theme="i8",  # So many of the words are no fillers. Being worth more, they come first.
    unused="i8",
)

STEP = record(word="i4", spot="i4", added="?")
WAITING = record(priority="f8", cell="i4", word="i4", spot="i4")
ISLAND = record(parent="i4", waiting="i4", words="i4", cells="i4", locked="?")

# The scalars of a search are kept in one record, because a kernel cannot assign to a field of a tuple.
RUN = record(
    random="i8",
    spots="i8",
    stride="i8",
    classes="i8",
    longest="i8",
    dense="?",
    all_lengths="i8",
    unused_lengths="i8",
    placed="i8",
    steps="i8",
    anchors="i8",
    waiting="i8",
    relocations_left="i8",
    repairs_left="i8",
    changed="i8",
    islands="i8",
    proposed_islands="i8",
    has_best="?",
    gain="f8",  # The steps in the journal have added this much to the surrogate.
    collapse_end="i8",  # This index and the next divide the journal into the phases of a local search epoch.
    kick_end="i8",
    forced="i8",  # This is the word that the current move forced in, or NONE.
    squares="i8",  # Each length adds its points times the square of the number of its placed words.
    crowding="f8",  # This is `squares` divided by the number of placed words, as of the last accepted move.
    points="i8",
    connected_moves="i8",
    images="i8",  # Each spot has this many.
    least_proposed_gain="f8",
    most_fillers="i8",
    counts_charges="?",
    counts_score="?",
    charges="i8",
    dangling_charge="i8",
    two_letter_charge="i8",
    fill_points="f8",
    # The next fields are terms of the surrogate.
    crossing_value="f8",
    crowding_cost="f8",
    charge_cost="f8",
    point_value="f8",
    island_cost="f8",
    allows_islands="?",  # If this is set, a disconnected grid is penalized instead of being repaired.
    # The remaining fields are copied from `AnnealingParameters`, which explains them.
    cell_cost="f8",
    crossing_pull="f8",
    touch_pull="f8",
    noise="f8",
    more_chance="f8",
    most_removed="i8",
    skip_chance="f8",
    tabu_chance="f8",
    wait_chance="f8",
    urgent_priority="f8",
    force_chance="f8",
    substitute_chance="f8",
    most_repairs="i8",
    repair_cost="f8",
    most_price="f8",
    anchors_compared="i8",
    most_relocations="i8",
    relocation_cost="f8",
    theme_chance="f8",
    filler_image_cost="f8",
)


class EngineState(NamedTuple):
    """The arrays of one search. `spelt`, `having`, `lengths_having` and `pairs` never change, so they are shared."""

    run: NDArray[Any]  # The array holds a single RUN record.
    letter: NDArray[np.int32]  # Each cell holds the number of a letter, EMPTY or BLOCKED.
    owner: NDArray[np.int32]  # Each spot holds the word that runs through it, or NONE.
    spot_value: NDArray[np.float64]  # The surrogate adds this for each spot that a word runs through.
    filler_cost: NDArray[np.float64]  # It takes this off for each cell that a filler runs through.
    words: NDArray[Any]
    lengths: NDArray[Any]
    spelt: NDArray[np.int32]  # The letters of all the words stand here end to end.
    having: NDArray[np.int64]  # Each length, position and letter class has a bitset of words.
    lengths_having: NDArray[np.int64]  # Each position and letter class has a bitset of lengths.
    pairs: NDArray[np.uint8]  # Two letter classes are marked if they are adjacent in some word.
    unused: NDArray[np.int64]  # A word's bit is set while it is off the board.
    required: NDArray[np.int64]  # These words must appear in the puzzle.
    theme: NDArray[np.int64]  # These words are no fillers.
    placed: NDArray[np.int32]
    journal: NDArray[Any]
    anchors: NDArray[np.int32]
    is_anchor: NDArray[np.uint8]
    waiting: NDArray[Any]  # A refill has found places for these words, but has put off placing them.
    changed: NDArray[np.int32]  # Only these words can have moved since the best puzzle was saved.
    queue: NDArray[np.int32]  # A flood fill lists the words that it has reached here.
    islands: NDArray[Any]
    fixed: NDArray[np.int64]  # The letters on the line being scanned lie at these offsets from the anchor.
    crossing_points: NDArray[np.int64]  # A crossing at each letter earns this much of a `Score`,
    cell_points: NDArray[np.int64]  # and each covered cell this much.
    zones: NDArray[np.int32]  # Each cell has two.
    zone_charges: NDArray[np.int64]
    zone_letters: NDArray[np.int32]  # A letter counts once for each word through it.
    images: Any  # Each spot has MOST_IMAGES places here. Without a symmetry this is None.
    rows: NDArray[np.int64]  # The bitsets of the letters in an image of a slot start at these indices of `having`.
    tally: NDArray[np.int64]
    best_tally: NDArray[np.int64]
    priorities: NDArray[np.int64]  # Each row is a tally index and a sign, with the first objective first.
