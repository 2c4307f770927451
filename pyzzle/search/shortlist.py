"""Choosing among a list's words: the heavy ones that a default search takes, and the carriers of a keyword.

A long list has a word for every hole, so a light word would get in whenever it made one more crossing.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

import numpy as np

from pyzzle.core.symmetry import orbit_size
from pyzzle.core.word import Cells, Word
from pyzzle.errors import PyzzleError
from pyzzle.search.limits import is_long
from pyzzle.text.messages import Message, quoted, sentences

_FEWEST_KEPT = 1000
# A few heavy words among many light ones are favourites, which cannot fill a grid by themselves.
_PLENTY_OF_A_LENGTH, _LEAST_SHARE_OF_A_LENGTH = 200, 0.1
_FEW_FILLERS = 30
_STRAY_SHARE = 0.01
_SAFE_COUNT = 6  # A letter that is expected this often on the grid needs no carrier.


def shortlist(words: Mapping[Cells, Word], required: Collection[Cells]) -> Mapping[Cells, Word]:
    """The `required` words and the heavier ones of each length, or `words` itself if that leaves too few or all."""
    if not is_long(words):
        return words
    weights = defaultdict(list)
    for cells, word in words.items():
        weights[len(cells)].append(word.weight)
    least = {length: _least_weight(of_length) for length, of_length in weights.items()}
    kept = {cells: word for cells, word in words.items() if word.weight >= least[len(cells)]}
    kept |= {cells: words[cells] for cells in required if cells in words}
    return kept if _FEWEST_KEPT <= len(kept) < len(words) else words


def familiar_fillers(fillers: Iterable[Word], longest: int, shortest: int = 2) -> list[Word]:
    """The heavier fillers of each length from `shortest` to `longest`, or of every length if there are none such."""
    by_length = defaultdict(list)
    for word in fillers:
        by_length[len(word.cells)].append(word)
    kept = []
    for words in [words for length, words in by_length.items() if shortest <= length <= longest] or by_length.values():
        weights = sorted((word.weight for word in words), reverse=True)
        least = _least_weight(weights) if len(words) > _FEW_FILLERS else weights[-1]
        least = max(least, weights[:_PLENTY_OF_A_LENGTH][-1])
        kept += [word for word in words if word.weight >= least]
    return kept


def fillers_for_looks(fillers: Iterable[Word], theme_lengths: Sequence[int], symmetry: str | None = None) -> list[Word]:
    """The familiar fillers that are shorter than the theme's longest words, unless one of those lacks an image.

    They have two letters only if a theme word has, and three are always allowed.
    """
    longest = max(theme_lengths)
    lacks_an_image = bool(symmetry and theme_lengths.count(longest) % orbit_size(symmetry))
    return familiar_fillers(fillers, longest if lacks_an_image else max(longest - 1, 3), min(*theme_lengths, 3))


def reserve_words(words: Mapping[Cells, Word]) -> list[Word]:
    """The words that may mend a grid made from the shortlist: all but the lightest. None if there is no shortlist."""
    if shortlist(words, ()) is words:
        return []
    lightest = lowest_weight([word.weight for word in words.values()])
    return [word for word in words.values() if word.weight > lightest]


def lowest_weight(weights: Sequence[float]) -> float:
    """The weight of a list's lightest words. A few that are lighter still, as those a user adds are, do not count."""
    return float(np.quantile(weights, _STRAY_SHARE, method="lower")) if weights else 0


def _least_weight(weights: list[float]) -> float:
    """The middle one of the different weights, or a lower one if too few words reach that."""
    ranked = np.sort(weights)[::-1]
    enough = min(_PLENTY_OF_A_LENGTH, int(_LEAST_SHARE_OF_A_LENGTH * len(ranked)))
    return float(min(np.median(np.unique(ranked)), ranked[enough]))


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
