"""Which words a grid has room for."""

import math
from collections.abc import Collection, Iterable, Sized

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.mask import BoolGrid
from pyzzle.core.word import MAX_WORD_CELLS, Word
from pyzzle.errors import PyzzleError, warn
from pyzzle.text.messages import Message, quoted, some_of

_LONG_LIST = 2000


def is_long(words: Sized) -> bool:
    """Whether a list has a word for nearly any slot."""
    return len(words) >= _LONG_LIST


def room(mask: BoolGrid) -> NDArray[np.int64]:
    """The length of the longest word that can start at each (direction, row, column)."""
    lengths = np.stack([mask, mask]).astype(np.int64)
    for lines in (lengths[0], lengths[1].T):
        for line in range(len(lines) - 2, -1, -1):
            lines[line] *= lines[line + 1] + 1
    return lengths


def longest_slot(mask: BoolGrid) -> int:
    """The length of the longest word that fits."""
    return min(int(room(mask).max()), MAX_WORD_CELLS)


def over_the_limit(words: Iterable[Word]) -> str:
    """A sentence on those of `words` that are too long for any grid, or "" if there are none."""
    if too_long := [quoted(word.spelling) for word in words if len(word.cells) > MAX_WORD_CELLS]:
        text = "A word can have at most {most} cells, and {words} {count:has|have} more."
        return Message("over_the_limit", text, most=MAX_WORD_CELLS, words=some_of(too_long), count=len(too_long))
    return ""


def check_some_word_fits(words: Collection[Word], longest: int) -> None:
    """Refuse a list whose words all have more than `longest` cells."""
    if all(len(word.cells) > longest for word in words):
        shortest = min(words, key=lambda word: len(word.cells))
        text = (
            "No word is short enough for the grid, whose longest line has length {longest}: the shortest, "
            "{word}, has {count} cells. Use a larger grid or shorter words."
        )
        raise PyzzleError(
            over_the_limit([shortest])
            or Message("no_word_fits", text, longest=longest, word=quoted(shortest.spelling), count=len(shortest.cells))
        )


def report_too_long(words: Collection[Word], mask: BoolGrid, reported_above: float = math.inf) -> None:
    """Warn of the words that cannot fit."""
    longest = longest_slot(mask)
    if too_long := [quoted(word.spelling) for word in words if longest < len(word.cells) <= reported_above]:
        text = "Too long for the grid (over {longest} cells), so left out: {words}."
        warn(Message("too_long_left_out", text, longest=longest, words=some_of(too_long)))


def check_lengths(words: Collection[Word], worth_a_note: Collection[Word], mask: BoolGrid) -> None:
    """Refuse a list of which no word fits the grid, and warn of those `worth_a_note` that do not."""
    check_some_word_fits(words, longest_slot(mask))
    report_too_long(worth_a_note, mask)
