"""The printed list: words grouped by length, sorted, under headings in their language."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import regex

from pyzzle.core.word import Word
from pyzzle.render.text import printable

_JAPANESE = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Han}]")
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


class WordGroup(NamedTuple):
    """The spellings of the words that fill the same number of cells."""

    heading: str
    spellings: list[str]


def group_words(words: Sequence[Word]) -> list[WordGroup]:
    """Groups from the shortest words to the longest. The order tells nothing about the grid."""
    japanese = 2 * sum(bool(_JAPANESE.search(word.text)) for word in words) > len(words)
    ordered = sorted(words, key=lambda word: (len(word.cells), _sort_key(word.spelling), word.spelling))
    return [
        WordGroup(f"{length}文字" if japanese else f"{length} letters", [printable(word.spelling) for word in group])
        for length, group in groupby(ordered, key=lambda word: len(word.cells))
    ]


def _sort_key(spelling: str) -> str:
    # As in a dictionary: case, accents, voicing marks and punctuation only break ties.
    decomposed = unicodedata.normalize("NFKD", spelling.casefold()).translate(_TO_KATAKANA)
    return "".join(filter(str.isalnum, decomposed))
