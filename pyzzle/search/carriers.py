"""Carriers: words that a search is required to place, so that a keyword's letters get onto the grid."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain

import numpy as np

from pyzzle.core.word import Cells, Word
from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, quoted, sentences

_SAFE_COUNT = 6  # A letter that is expected this often on the grid needs no carrier.


def carriers(
    keyword: Word, words: Collection[Word], cells_on_grid: int, rng: np.random.Generator, *, every_letter: bool
) -> list[Cells]:
    """A different word for each rare letter of the keyword, or for every letter: one that is easy to place."""
    counts = Counter(chain.from_iterable(word.cells for word in words))
    for letter, needed in Counter(keyword.cells).items():
        if counts[letter] < needed:
            raise _lacking(letter, keyword, is_absent=not counts[letter])
    expected = cells_on_grid / counts.total()
    chosen: list[Cells] = []
    for letter in sorted(keyword.cells, key=counts.__getitem__):
        if every_letter or counts[letter] * expected < _SAFE_COUNT * keyword.cells.count(letter):
            holders = [word for word in words if letter in word.cells and word.cells not in chosen]
            if holders:
                chosen.append(_easy_to_place(holders, counts, rng).cells)
    return chosen


def _easy_to_place(words: Iterable[Word], counts: Counter[str], rng: np.random.Generator) -> Word:
    def ease(word: Word) -> tuple[bool, float, float]:
        shared = sum(counts[letter] > word.cells.count(letter) for letter in word.cells)
        return shared > 1, word.weight, rng.random() - abs(len(word.cells) - 5) / 3

    return max(words, key=ease)


def _lacking(letter: str, keyword: Word, *, is_absent: bool) -> PyzzleError:
    word = quoted(keyword.spelling)
    if is_absent:
        text = "No word that fits has the letter {letter} of the keyword {word}."
        fault = Message("keyword_letter_absent", text, letter=letter, word=word)
    else:
        text = "The words that fit have too few of the letter {letter} of the keyword {word}."
        fault = Message("keyword_letter_rare", text, letter=letter, word=word)
    hint = Message("keyword_kana", "Write it in the list's kana, or use fold_kana.") if "ぁ" <= letter <= "ヶ" else ""
    return PyzzleError(sentences(fault, hint))
