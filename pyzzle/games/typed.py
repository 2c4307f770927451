"""What a player types, read in the letters that a word list has."""

import re
from dataclasses import replace
from functools import cached_property
from itertools import chain

from pyzzle.core.word import Cells
from pyzzle.errors import PyzzleError
from pyzzle.text.messages import quoted
from pyzzle.text.spelling import TO_KATAKANA, tidy, to_cells
from pyzzle.words.vocabulary import Vocabulary

_HIRAGANA, _KATAKANA = re.compile("[ぁ-ゖ]"), re.compile("[ァ-ヶ]")
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in TO_KATAKANA.items()}


class Alphabet:
    """The letters of a list. Typed letters of a kind that it lacks altogether are read as the kind that it has.

    So a list in katakana takes hiragana, and the reverse, and a list without accents takes é for e.
    """

    def __init__(self, *lists: Vocabulary) -> None:
        self._lists = lists
        self._folding = lists[0].folding

    def cells_of(self, text: object) -> Cells:
        """The letters of typed text, as the list would hold them."""
        if not isinstance(text, str):
            raise PyzzleError(f"Expected letters, not {quoted(text)}.")
        (typed,) = tidy([text])
        if typed.isascii() or not self._letters:
            return to_cells([typed], self._folding)[0]
        folding = self._folding if self._has_accents else replace(self._folding, accents=True)
        return to_cells([typed.translate(self._to_own_kana)], folding)[0]

    @cached_property
    def _letters(self) -> str:
        return "".join(set(chain.from_iterable(cells for listed in self._lists for cells in listed.words)))

    @cached_property
    def _has_accents(self) -> bool:
        plain, stripped = (
            to_cells(list(self._letters), replace(self._folding, accents=accents)) for accents in (False, True)
        )
        return plain != stripped

    @cached_property
    def _to_own_kana(self) -> dict[int, int]:
        has_hiragana, has_katakana = (bool(script.search(self._letters)) for script in (_HIRAGANA, _KATAKANA))
        if has_hiragana == has_katakana:
            return {}
        return TO_KATAKANA if has_katakana else _TO_HIRAGANA
