"""The arrays that the kernels work on.

The board is flat, with a blocked border. A *spot* is `2 * cell + ori`: a cell with a direction.
Words are numbered by length, then by falling value, and each length starts a new 64-bit block.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

EMPTY, BLOCKED = 0, -1
NONE = -1
MAX_LETTER_CLASSES = 256  # Rarer letters share bitsets, which bounds the memory of a kanji list.
BORDER = 2  # Blocked cells around the board: as far as a move looks.

# What the tally counts. Every additive objective is one of these.
WEIGHT, WORDS, CROSSINGS, FILL, REQUIRED, VARIETY = range(6)
TALLY_SIZE = 6


def record(**fields: str) -> np.dtype[Any]:
    """A record type whose fields the kernels read as attributes."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


WORD = record(
    value="f8",  # Guides the walk; a typical word is worth 1.
    weight="i8",  # Whole units, so that the tally never drifts.
    text="i4",  # Where its letters start in `spelt`.
    length="i4",
    ties_end="i4",  # The first later word of another value or length.
    spot="i4",
    best_spot="i4",
    rank="i4",  # Its index in `placed`.
    island="i4",  # Valid during one flood; NONE otherwise.
    locked="?",
    required="?",
    changed="?",  # Listed in `changed`.
)

LENGTH = record(
    top_value="f8",
    bonus="f8",  # Added to the value of every word of this length.
    points="i8",  # Of each word, toward the variety.
    first_block="i8",
    blocks="i8",
    rows="i8",  # Where its bitsets start in `having`.
    count="i8",
    unused="i8",
)

STEP = record(word="i4", spot="i4", added="?")
WAITING = record(priority="f8", cell="i4", word="i4", spot="i4")
ISLAND = record(parent="i4", waiting="i4", words="i4", cells="i4", locked="?")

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
    changed="i8",
    islands="i8",
    proposed_islands="i8",
    has_best="?",
    gain="f8",  # Of the move in the journal.
    collapse_end="i8",  # Where the phases of a local search epoch end in the journal.
    kick_end="i8",
    forced="i8",  # The word that this move forced in, or NONE.
    squares="i8",  # The sum over the lengths of their points times the squared number of placed words.
    crowding="f8",  # `squares` for each placed word, after the last kept move.
    points="i8",
    connected_moves="i8",
    # The surrogate.
    crossing_value="f8",
    crowding_cost="f8",
    island_cost="f8",
    soft="?",  # Whether the walk may pass through grids in several pieces.
    # The parameters of a move; see `AnnealingParameters`.
    cell_cost="f8",
    crossing_pull="f8",
    touch_pull="f8",
    noise="f8",
    more_chance="f8",
    skip_chance="f8",
    taboo_chance="f8",
    wait_chance="f8",
    force_chance="f8",
    most_price="f8",
    most_relocations="i8",
    relocation_cost="f8",
)


class EngineState(NamedTuple):
    """One search. `spelt`, `having`, `lengths_having` and `pairs` never change."""

    run: NDArray[Any]  # One RUN record.
    letter: NDArray[np.int32]  # By cell.
    owner: NDArray[np.int32]  # By spot: the word that runs through it.
    spot_value: NDArray[np.float64]  # By spot: what the surrogate adds for a word that runs through it.
    words: NDArray[Any]
    lengths: NDArray[Any]
    spelt: NDArray[np.int32]
    having: NDArray[np.int64]  # By length, position and letter class: a bitset of words.
    lengths_having: NDArray[np.int64]  # By position and letter class: a bitset of lengths.
    pairs: NDArray[np.uint8]  # By two letter classes: whether they are adjacent in any word.
    unused: NDArray[np.int64]
    required: NDArray[np.int64]  # The words that must appear.
    placed: NDArray[np.int32]
    journal: NDArray[Any]
    anchors: NDArray[np.int32]
    is_anchor: NDArray[np.uint8]
    waiting: NDArray[Any]  # Words that a refill has found a place for, and not yet laid.
    changed: NDArray[np.int32]  # Words that may have moved since the best puzzle.
    queue: NDArray[np.int32]
    islands: NDArray[Any]
    fixed: NDArray[np.int64]  # Offsets of the letters on the line being scanned.
    tally: NDArray[np.int64]
    best_tally: NDArray[np.int64]
    priorities: NDArray[np.int64]  # Rows of (tally index, sign).
