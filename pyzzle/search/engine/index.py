"""A word list as the arrays that the kernels search."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.objectives import length_points
from pyzzle.core.word import Word
from pyzzle.search.engine.kernels.state import LENGTH, MAX_LETTER_CLASSES, NONE, WORD

MOST_VALUE = 1e12  # Values are held within this many typical words, so that no sum of them overflows.


class Lexicon:
    """Words with their letters numbered from 1. The commonest come first, so only rare ones have to share a bitset."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.position = {word.cells: position for position, word in enumerate(words)}
        self.length = np.fromiter(map(len, self.position), dtype=np.int64, count=len(words))
        self.weight = np.array([word.weight for word in words], dtype=float)
        self.is_filler = np.array([word.is_filler for word in words], dtype=bool)
        self.text = np.cumsum(self.length) - self.length
        cells = list(chain.from_iterable(self.position))
        alphabet = {letter: code for code, letter in enumerate(dict.fromkeys(cells))}
        codes = np.fromiter(map(alphabet.__getitem__, cells), dtype=np.int32, count=len(cells))
        rank = np.empty(len(alphabet), dtype=np.int32)
        rank[np.argsort(-np.bincount(codes), kind="stable")] = np.arange(1, len(alphabet) + 1)
        self.spelt = rank[codes]
        self.alphabet_size = len(alphabet)
        self.alphabet = sorted(alphabet, key=lambda letter: rank[alphabet[letter]])

    @property
    def theme_lengths(self) -> NDArray[np.int64]:
        """The length of each word that is no filler."""
        return np.asarray(self.length[~self.is_filler])

    @cached_property
    def can_cross(self) -> NDArray[np.bool_]:
        """Whether each word shares a letter with another."""
        holder = np.repeat(np.arange(len(self.words)), self.length)
        some_holder = np.zeros(self.alphabet_size + 1, dtype=np.int64)
        some_holder[self.spelt] = holder
        shared = np.bincount(self.spelt[holder != some_holder[self.spelt]], minlength=len(some_holder)) > 0
        return np.logical_or.reduceat(shared[self.spelt], self.text)


class WordIndex:
    """A lexicon sorted by length and value, with a bitset of words for each position and letter."""

    def __init__(
        self,
        lexicon: Lexicon,
        values: NDArray[np.float64],
        rng: np.random.Generator,
        weights: NDArray[np.float64] | None = None,
    ) -> None:
        self.lexicon = lexicon
        values = np.clip(np.nan_to_num(values), -MOST_VALUE, MOST_VALUE)
        self.longest = int(lexicon.length.max())
        self.classes = min(MAX_LETTER_CLASSES, 1 << lexicon.alphabet_size.bit_length())
        order = np.lexsort((rng.permutation(len(values)), -values, lexicon.length))
        self._number_words(order)
        self._describe_words(order, values, lexicon.weight if weights is None else weights)
        self._build_bitsets()

    def _number_words(self, order: NDArray[np.intp]) -> None:
        lengths = self.lengths = np.zeros(self.longest + 1, dtype=LENGTH)
        counts = np.bincount(self.lexicon.length)
        blocks = (counts + 63) // 64
        rows = blocks * np.arange(len(counts)) * self.classes
        lengths["count"] = lengths["unused"] = counts
        lengths["theme"] = np.bincount(self.lexicon.length[~self.lexicon.is_filler], minlength=len(counts))
        lengths["blocks"] = blocks
        lengths["points"] = list(map(length_points, range(len(counts))))
        lengths["first_block"] = np.cumsum(blocks) - blocks
        lengths["rows"] = np.cumsum(rows) - rows
        padding = 64 * lengths["first_block"] - (np.cumsum(counts) - counts)
        self.number = np.empty(len(order), dtype=np.int64)
        self.number[order] = np.arange(len(order)) + padding[self.lexicon.length[order]]
        self.position = np.zeros(64 * blocks.sum(), dtype=np.int64)
        self.position[self.number] = np.arange(len(order))
        self.having = np.zeros(rows.sum(), dtype=np.int64)

    def _describe_words(
        self, order: NDArray[np.intp], values: NDArray[np.float64], weights: NDArray[np.float64]
    ) -> None:
        lexicon, number = self.lexicon, self.number
        words = self.words = np.zeros(len(self.position), dtype=WORD)
        words["spot"] = words["best_spot"] = words["island"] = NONE
        words["value"][number] = values
        words["text"][number] = lexicon.text
        words["length"][number] = lexicon.length
        words["filler"][number] = lexicon.is_filler
        # A power of two keeps whole weights exact.
        _, exponent = np.frexp(np.abs(weights).max())
        words["weight"][number] = np.rint(np.ldexp(weights, 44 - exponent))
        differs = (np.diff(values[order]) != 0) | (np.diff(lexicon.length[order]) != 0)
        last_ties = np.flatnonzero(np.append(differs, True))
        last_tie = last_ties[np.searchsorted(last_ties, np.arange(len(order)))]
        words["ties_end"][number[order]] = number[order[last_tie]] + 1
        present = self.lengths["count"] > 0
        self.lengths["top_value"][present] = words["value"][64 * self.lengths["first_block"][present]]

    def _build_bitsets(self) -> None:
        lexicon, classes = self.lexicon, self.classes
        self.unused = np.zeros(len(self.words) // 64, dtype=np.int64)
        np.bitwise_or.at(self.unused, self.number >> 6, 1 << (self.number & 63))
        self.pairs = np.zeros(classes * classes, dtype=np.uint8)
        # A word too short to reach a position does not mind what letter is there.
        self.lengths_having = np.repeat((2 << np.arange(self.longest)) - 1, classes)
        for length in np.flatnonzero(self.lengths["count"]):
            group = self.lengths[length]
            members = np.arange(group["count"])
            text = self.words["text"][64 * group["first_block"] + members]
            letters = lexicon.spelt[text[:, None] + np.arange(length)] & (classes - 1)
            rows = letters + np.arange(length) * classes
            blocks = group["rows"] + rows * group["blocks"] + (members >> 6)[:, None]
            np.bitwise_or.at(self.having, blocks, (1 << (members & 63))[:, None])
            self.lengths_having[rows] |= 1 << length
            self.pairs[letters[:, :-1] * classes + letters[:, 1:]] = True
