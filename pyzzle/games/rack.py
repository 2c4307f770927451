"""The words that a rack of letters can make."""

import unicodedata
from collections import Counter
from functools import cache
from itertools import chain

import numpy as np
import regex

from pyzzle.core.word import Cells
from pyzzle.errors import PyzzleError, check_whole
from pyzzle.games.typed import Alphabet
from pyzzle.options.groups import WordSource
from pyzzle.text.messages import Message, all_of, quoted, some_of, term
from pyzzle.text.spelling import LARGE_KANA, TO_KATAKANA
from pyzzle.words.dictionary import Dictionary, vocabulary_of

__all__ = ["Rack", "find"]

MAX_LETTERS = 200

# A Japanese keyboard types 。 for the full stop.
_BLANK = regex.compile(r"[?*_.。]")
_ANY_LETTER = regex.compile(r"[?？_＿.．。]")
_ANY_RUN = regex.compile(r"[*＊]")
_KANA_TWINS = {
    chr(code): chr(code).translate(TO_KATAKANA).translate(LARGE_KANA) for code in (*TO_KATAKANA, *LARGE_KANA)
}
_LIST_FOR_SCRIPT = {"english": r"\p{Latin}", "russian": r"\p{Cyrillic}", "japanese": r"[\p{Hiragana}\p{Katakana}]"}


class Rack:
    """A word list, indexed to answer many racks quickly.

    With `fold_yo`, ё and е are one letter. With `fold_kana`, so are small and large kana, in either script.
    """

    def __init__(self, words: WordSource, *, fold_yo: bool = False, fold_kana: bool = False) -> None:
        vocabulary = vocabulary_of(words, whole=True)
        self._alphabet = Alphabet(vocabulary)
        # The list itself is not folded, since that would merge words such as ビョウイン and ビヨウイン.
        self._twins = ({"Ё": "Е"} if fold_yo else {}) | (_KANA_TWINS if fold_kana else {})
        listed = [word for word in vocabulary.words.values() if len(word.cells) <= MAX_LETTERS]
        listed.sort(key=lambda word: (-len(word.cells), word.text.replace("Ё", "Е")))
        self._spellings = [word.spelling for word in listed]
        self._cells = [self._folded(word.cells) for word in listed]
        self._lengths = np.array(list(map(len, self._cells)), dtype=np.uint8)
        self._rows = {letter: row for row, letter in enumerate(dict.fromkeys(chain.from_iterable(self._cells)))}
        # The occurrences are sorted by letter. A letter's row of counts is made when a rack first holds it,
        # since a row for each of thousands of kanji would not fit in memory.
        rows = np.fromiter(map(self._rows.__getitem__, chain.from_iterable(self._cells)), dtype=np.int32)
        self._holders = np.repeat(np.arange(len(listed), dtype=np.int32), self._lengths)[
            np.argsort(rows, kind="stable")
        ]
        self._starts = np.concatenate([[0], np.cumsum(np.bincount(rows))])
        self._counts: dict[str, np.ndarray] = {}

    def find(
        self, letters: str, *, required: str = "", min_length: int = 3, pattern: str = "", anagram: bool = False
    ) -> list[str]:
        """The words that `letters` can make, longest first. Each `?`, `*`, `_` or `.` is a blank: any one letter.

        A word has all the `required` letters, which come from the rack too; matches `pattern`, where `?` is
        any letter and `*` any run; and, if `anagram`, uses up the rack.
        """
        held = Counter(self._read(letters, "rack"))
        blanks = len(_BLANK.findall(unicodedata.normalize("NFKC", letters)))
        size = held.total() + blanks
        if not size:
            raise PyzzleError(Message("empty_rack", "The rack {letters} has no letters.", letters=quoted(letters)))
        needed = Counter(self._read(required, "required letters"))
        if (lacking := needed - held).total() > blanks:
            text = "The rack lacks the required {letters}. Required letters are part of the rack."
            raise PyzzleError(Message("rack_lacks_required", text, letters=some_of([*lacking], MAX_LETTERS)))
        covered = np.zeros(len(self._lengths), dtype=np.uint8)
        for letter, count in held.items():
            covered += np.minimum(self._counts_of(letter), count)
        fits = self._lengths - covered <= blanks
        fits &= self._lengths == size if anagram else self._lengths >= check_whole("min_length", min_length, 1)
        for letter, count in needed.items():
            fits &= self._counts_of(letter) >= count
        found = np.flatnonzero(fits).tolist()
        if pattern:
            parts = self._pattern_parts(pattern)
            found = [index for index in found if _matches(self._cells[index], parts)]
        return [self._spellings[index] for index in found]

    def _folded(self, cells: Cells) -> Cells:
        return tuple(self._twins.get(cell, cell) for cell in cells) if self._twins else cells

    def _read(self, text: object, what: str) -> Cells:
        if not isinstance(text, str) or len(text) > MAX_LETTERS:
            raise PyzzleError(f"The {what} must be text of at most {MAX_LETTERS} letters, not {quoted(text)}.")
        cells = self._folded(self._alphabet.cells_of(text))
        if len(cells) > MAX_LETTERS:
            raise PyzzleError(
                Message("long_rack", "The {what} can have at most {most} letters.", what=term(what), most=MAX_LETTERS)
            )
        return cells

    def _counts_of(self, letter: str) -> np.ndarray:
        counts = self._counts.get(letter)
        if counts is None:
            row = self._rows.get(letter)
            holders = self._holders[:0] if row is None else self._holders[self._starts[row] : self._starts[row + 1]]
            counts = np.bincount(holders, minlength=len(self._lengths)).astype(np.uint8)
            if len(self._counts) >= MAX_LETTERS:
                self._counts.clear()
            self._counts[letter] = counts
        return counts

    def _pattern_parts(self, pattern: str) -> list[list[str | None]]:
        """The stretches between the stars; None is any one letter."""
        self._read(pattern, "pattern")
        return [
            [cell for piece in _ANY_LETTER.split(part) for cell in (None, *self._read(piece, "pattern"))][1:]
            for part in _ANY_RUN.split(pattern)
        ]


def find(
    letters: str,
    words: WordSource | None = None,
    *,
    required: str = "",
    min_length: int = 3,
    pattern: str = "",
    anagram: bool = False,
    fold_yo: bool = False,
    fold_kana: bool = False,
) -> list[str]:
    """`Rack(words).find(letters)`. The default list is English, Russian or Japanese, as the letters are."""
    for text in (letters, required, pattern):
        if not isinstance(text, str):
            raise PyzzleError(f"Letters must be text, not {quoted(text)}.")
    if words is None:
        name = _list_for(letters[:MAX_LETTERS], f"{required}{pattern}"[:MAX_LETTERS])
        rack = _bundled_rack(name, bool(fold_yo) and name == "russian", bool(fold_kana) and name == "japanese")
    else:
        rack = Rack(words, fold_yo=fold_yo, fold_kana=fold_kana)
    return rack.find(letters, required=required, min_length=min_length, pattern=pattern, anagram=anagram)


@cache
def _bundled_rack(name: str, fold_yo: bool, fold_kana: bool) -> Rack:
    # English tiles have no accents, whereas ё is a tile of its own.
    return Rack(Dictionary(name, strip_accents=name == "english"), fold_yo=fold_yo, fold_kana=fold_kana)


def _list_for(letters: str, other_letters: str) -> str:
    text = letters + other_letters
    names = [name for name, script in _LIST_FOR_SCRIPT.items() if regex.search(script, text)]
    if len(names) > 1:
        template = "The letters mix {scripts}. Use one script, or name a word list."
        raise PyzzleError(
            Message("no_list_for_script.mixed", template, scripts=all_of([term(name.title()) for name in names]))
        )
    if not names and regex.search(r"\p{L}", text):
        raise PyzzleError(
            Message(
                "no_list_for_script.unknown",
                "No bundled list is in the script of these letters. Name a word list (--words).",
            )
        )
    return names[0] if names else "english"


def _matches(cells: Cells, parts: list[list[str | None]]) -> bool:
    def fits(part: list[str | None], start: int) -> bool:
        return all(wanted in (None, cell) for wanted, cell in zip(part, cells[start:], strict=False))

    if len(parts) == 1:
        return len(cells) == len(parts[0]) and fits(parts[0], 0)
    first, *middle, last = parts
    start, end = len(first), len(cells) - len(last)
    for part in middle:
        start = next((k for k in range(start, end - len(part) + 1) if fits(part, k)), end + 1) + len(part)
    return start <= end and fits(first, 0) and fits(last, end)
