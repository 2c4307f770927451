"""The arrays that the kernels work on."""

from typing import Any, NamedTuple

import numpy as np

NONE = -1
FOUND, EXHAUSTED, PAUSED, OVERFLOWED = range(4)

# A slot's row of `Window.live` has these columns, then the kinds of letter that it offers at each position, and from
# `run.bits_at` on the bitset of its candidates. A *chunk* is 64 bits of that.
SIZE, CHUNKS, REVISED_SIZE, BEST, LEAST, OFFERS = range(6)

RUN = np.dtype(
    [
        *((name, np.int64) for name in ("random", "work", "slots", "deciding", "bits_at", "depth", "trailed")),
        *((name, np.int64) for name in ("queued", "floor", "total", "settled", "most_settled")),
        *((name, np.float64) for name in ("noise", "bump")),
    ],
    align=True,
)


class WordTables(NamedTuple):
    """The words by length, the most valuable first. Those of each length start at a multiple of 64.

    Letters are numbered from the commonest. Each is a *kind* of its own, but for rare ones in a large alphabet.
    """

    kind_count: int
    first_shared_kind: int
    kind_of: Any  # By letter.
    first_word: Any  # By length, as are the next two.
    first_letter: Any
    first_holder: Any
    letters: Any  # By word and position, as is the next.
    kinds: Any
    holders: Any  # By chunk, position and kind: the bits of the words that have it there.
    listed: Any  # By chunk: the bits that stand for a word.
    values: Any  # By word, as are the next two.
    appeal: Any  # The logarithm of `odds`.
    odds: Any  # How much more gladly a word is chosen than the most valuable.


class SlotTables(NamedTuple):
    """A pattern's slots. All but `length` go by slot and position."""

    length: Any
    cell: Any
    given: Any
    crosser: Any
    crossed_at: Any


class Window(NamedTuple):
    """The slots that one search works on, numbered afresh. Only the first `run.deciding` must get a word."""

    run: Any
    slot: Any  # Its number in the pattern.
    place: Any  # The reverse of `slot`.
    length: Any
    crosser: Any
    live: Any
    chunks: Any  # The chunks of each slot, with those that still have a candidate first.
    residue: Any  # The chunk in which a kind was last seen at a position.
    trail: Any  # The row, column and old value of each change to `live`.
    decisions: Any
    queue: Any
    is_queued: Any
    unused: Any
    promise: Any  # By position and kind: how much a letter leaves to the crossing slot.
    conflicts: Any  # By cell of the pattern.
    found: Any  # The fill, or until there is one, the most words that have stood together.
