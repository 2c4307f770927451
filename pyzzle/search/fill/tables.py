"""Words and slots as the arrays that the kernels read."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, compress, count
from typing import Any

import numpy as np

from pyzzle.core.families import Families
from pyzzle.core.symmetry import Span
from pyzzle.core.word import Cells, Position, Word
from pyzzle.search.fill.kernels.state import NONE, SlotTables, WordTables
from pyzzle.search.shortlist import lowest_weight

TOP_VALUE = 240
_TOP_FILLER_VALUE = 100
_MOST_KINDS = 62
_SHARED_KINDS = 14
_FEWEST_FAMILIAR, _LEAST_FAMILIAR_SHARE = 1000, 0.2  # Fewer heavy words are favourites, which fill no grid alone.
_LEAST_SHARE_WITH_LETTER = 0.004  # Of the familiar words, J is in 1.4%, and the Russian hard sign in under 0.3%.
_LARGEST_ALPHABET = 45  # No grid has all of a syllabary.
_RARE_LETTERS = 4
_GREED = 3.0  # The logarithm of how much more gladly the heaviest word is chosen than the lightest.


class FillIndex:
    """The words that have one of `lengths`. A word's value is the rank of its weight, so no scale matters.

    The words of the lowest weight are *obscure*, if there are plenty of others. Those are *familiar*.
    Where there are fillers, the words of the theme all have the top value, and none is obscure.
    """

    def __init__(self, words: Iterable[Word], lengths: Collection[int], families: Families | None = None) -> None:
        self._families = families or Families()
        self.groups: list[list[Word]] = [[] for _ in range(max(lengths) + 1)]
        for word in words:
            if len(word.cells) in lengths:
                self.groups[len(word.cells)].append(word)
        for group in self.groups:
            group.sort(key=lambda word: (word.is_filler, -word.weight))
        ordered = list(chain.from_iterable(self.groups))
        letters = self._number_letters(ordered)
        kind_of = np.arange(len(self._letter_numbers) + 1)
        kind_count = min(len(kind_of), _MOST_KINDS)
        first_shared = kind_count if len(kind_of) == kind_count else _MOST_KINDS - _SHARED_KINDS
        kind_of[first_shared:] = first_shared + kind_of[first_shared:] % _SHARED_KINDS
        kinds = kind_of[letters].astype(np.uint8)

        sizes, each_length = np.array([len(group) for group in self.groups]), np.arange(len(self.groups))
        chunks = -(-sizes // 64)
        first_word, first_letter = _starts(64 * chunks), _starts(sizes * each_length)
        first_holder = _starts(chunks * each_length * kind_count)
        holders, is_listed = np.zeros(first_holder[-1], np.int64), np.zeros(first_word[-1], bool)
        for length in np.flatnonzero(sizes):
            rank, position = np.ogrid[: sizes[length], :length]
            own = kinds[first_letter[length] : first_letter[length + 1]].reshape(-1, length)
            places = first_holder[length] + ((rank >> 6) * length + position) * kind_count + own
            # Each bit is added once, so the sum is their union.
            np.add.at(holders, places.ravel(), np.repeat(1 << (rank & 63), length))
            is_listed[first_word[length] :][: sizes[length]] = True

        self._forms, self._has_forms_listed = np.zeros((len(is_listed), 0), np.int32), np.zeros(len(is_listed), bool)
        self.is_theme = np.zeros(len(is_listed), bool)
        self.is_theme[is_listed] = [not word.is_filler for word in ordered]
        self.is_theme &= any(word.is_filler for word in ordered)
        self.has_theme = bool(self.is_theme.any())
        is_ranked, top = is_listed & ~self.is_theme, _TOP_FILLER_VALUE if self.has_theme else TOP_VALUE
        ranked = [float(word.weight) for word in compress(ordered, is_ranked[is_listed])]
        weights, ranks = np.unique(ranked, return_inverse=True)
        values = np.where(self.is_theme, TOP_VALUE, NONE)
        values[is_ranked] = ranks * top // max(len(weights) - 1, 1)
        appeal = _GREED * (values / top - 1)
        listed = np.packbits(is_listed, bitorder="little").view("<i8")
        self.tables = WordTables(
            *(kind_count, first_shared, kind_of, first_word, first_letter, first_holder),
            *(letters, kinds, holders, listed, values, appeal, np.exp(appeal)),
        )
        is_light = weights[ranks] <= lowest_weight(ranked)
        has_plenty = np.count_nonzero(~is_light) >= max(_FEWEST_FAMILIAR, _LEAST_FAMILIAR_SHARE * len(ranks))
        self.is_obscure = np.zeros(len(is_listed), bool)
        self.is_obscure[is_ranked] = has_plenty & is_light
        self._familiar = listed & ~np.packbits(self.is_obscure, bitorder="little").view("<i8")
        self._numbers = dict(zip((word.cells for word in ordered), np.flatnonzero(is_listed).tolist(), strict=True))

    @cached_property
    def lengths(self) -> Any:
        """The length of the word that has each number."""
        return np.repeat(np.arange(len(self.groups)), np.diff(self.tables.first_word))

    @cached_property
    def letter_sets(self) -> Any:
        """For each word, a bit for each of its letters, by their numbers. Those beyond any alphabet share one."""
        sets = np.zeros(len(self.lengths), np.int64)
        for length, group in enumerate(self.groups):
            if group:
                bits = 1 << np.minimum(self._spelt(length), _MOST_KINDS)
                sets[self.tables.first_word[length] :][: len(group)] = np.bitwise_or.reduce(bits, axis=1)
        return sets

    @cached_property
    def alphabet(self) -> list[int]:
        """The numbers of the letters that a fair share of the familiar words have. A syllabary gives none."""
        sets = self.letter_sets[(self.letter_sets != 0) & ~self.is_obscure]
        least = _LEAST_SHARE_WITH_LETTER * len(sets)
        usual = [letter for letter in range(_MOST_KINDS) if np.count_nonzero(sets >> letter & 1) > least]
        return usual if len(usual) <= _LARGEST_ALPHABET else []

    @cached_property
    def with_rare_letters(self) -> Any:
        """The numbers of the words that have one of the alphabet's rarest letters."""
        return np.flatnonzero(self.letter_sets & sum(1 << letter for letter in self.alphabet[-_RARE_LETTERS:]))

    def substitutes(self, number: int, length: int) -> dict[str, frozenset[str]]:
        """For each letter of a word, the letters that make a word when they take all its places."""
        spelt, cells = self._spelt(length), self.word(number, length).cells
        differs = spelt != spelt[number - self.tables.first_word[length]]
        near = np.flatnonzero(differs.sum(axis=1) <= max(map(cells.count, cells))).tolist()
        found: dict[str, set[str]] = {letter: set() for letter in cells}
        for rank in near:
            pairs = set(zip(cells, self.groups[length][rank].cells, strict=True))
            changes = [(old, new) for old, new in pairs if old != new]
            if len(changes) == 1 and len(pairs) == len(found):
                found[changes[0][0]].add(changes[0][1])
        return {letter: frozenset(others) for letter, others in found.items()}

    def offering(self, *, obscure: bool, allowed: Any, barred: Any) -> WordTables:
        """The tables for a search with or without the `obscure` words, and with these exceptions."""
        listed = (self.tables.listed if obscure else self._familiar).copy()
        np.bitwise_or.at(listed, allowed >> 6, 1 << (allowed & 63))
        np.bitwise_and.at(listed, barred >> 6, ~(1 << (barred & 63)))
        return self.tables._replace(listed=listed)

    def other_forms(self, numbers: Any) -> Any:
        """The numbers of the words that may not share a grid with these."""
        for number in numbers[~self._has_forms_listed[numbers]].tolist() if self._families.by_text else ():
            forms = self._families.other_forms([self.word(number, int(self.lengths[number]))])
            found = [self._numbers[cells] for cells in forms if cells in self._numbers]
            if (more := len(found) - self._forms.shape[1]) > 0:
                self._forms = np.pad(self._forms, ((0, 0), (0, more)), constant_values=NONE)
            self._forms[number, : len(found)], self._has_forms_listed[number] = found, True
        rows = self._forms[numbers]
        return rows[rows != NONE].astype(np.int64)

    def _number_letters(self, words: Sequence[Word]) -> Any:
        met: dict[str, int] = defaultdict(count().__next__)
        letters = np.fromiter(map(met.__getitem__, chain.from_iterable(word.cells for word in words)), np.int64)
        counts = np.bincount(letters)
        numbers = np.argsort(np.argsort(-counts, kind="stable"))
        self._letter_numbers: dict[str, int] = dict(zip(met, numbers.tolist(), strict=True))
        self.chance_of_agreeing = float(np.square(counts / max(len(letters), 1)).sum())
        return numbers[letters]

    def letter_number(self, letter: str) -> int:
        """A letter's number. Those that no word has share the last."""
        return self._letter_numbers.get(letter, len(self._letter_numbers))

    def word_number(self, cells: Cells) -> int:
        """The number of a word, or -1 if it is not in the index."""
        return self._numbers.get(cells, NONE)

    def count_having(self, letter: str, length: int) -> Any:
        """How many words of a length have a letter at each position."""
        return (self._spelt(length) == self.letter_number(letter)).sum(axis=0)

    def _spelt(self, length: int) -> Any:
        start, end = self.tables.first_letter[length : length + 2]
        return self.tables.letters[start:end].reshape(-1, length)

    def word(self, number: int, length: int) -> Word:
        """The word that has this number, and this length."""
        return self.groups[length][int(number - self.tables.first_word[length])]


def slot_tables(spans: Sequence[Span], width: int, givens: Mapping[Position, str], index: FillIndex) -> SlotTables:
    """The slots of a pattern, with their crossings and given letters."""
    ori, i, j, length = np.array(spans).T
    position = np.arange(length.max())
    is_inside = position < length[:, None]
    cell = np.where(is_inside, (i * width + j)[:, None] + position * np.where(ori, 1, width)[:, None], 0)
    slot, offset = np.nonzero(is_inside)
    owner, owned_at = np.full((2, 2, cell.max() + 1), NONE)
    owner[ori[slot], cell[is_inside]], owned_at[ori[slot], cell[is_inside]] = slot, offset
    given = np.full(cell.max() + 1, NONE)
    for (row, column), letter in givens.items():
        given[row * width + column] = index.letter_number(letter)
    other = (1 - ori)[:, None]
    crosser = np.where(is_inside, owner[other, cell], NONE)
    return SlotTables(length.copy(), cell, given[cell], crosser, owned_at[other, cell])


def _starts(sizes: Any) -> Any:
    return np.concatenate([[0], np.cumsum(sizes)])
