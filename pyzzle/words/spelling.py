"""From a word as typed to the cells that go in the grid."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from sys import intern

import numpy as np
import regex

from pyzzle.core.word import Cells

_HALF_AND_FULL_WIDTH = re.compile("[\uff01-\uffef]+")
_BLANK = regex.compile(r"[[\s\p{Cc}]--[\n ]]", regex.V1)
# Zero-width joiners and tag characters are parts of emoji and of Indic letters, so they stay.
_INVISIBLE = regex.compile(r"[\p{Cf}--[\u200c\u200d\U000e0020-\U000e007f]]", regex.V1)
_NO_CELL = regex.compile(r"[[\p{P}\p{Z}\p{Sk}~\u200c\u02bc]--\p{Emoji_Modifier}]", regex.V1)
_IDLE_JOINER = regex.compile(r"(?<![\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}])\u200d")
_JOINS = regex.compile(r"[^\p{GCB=Other}\p{GCB=LV}\p{GCB=LVT}\n]")
_GRAPHEME = regex.compile(r"\X")
# Not the breve of й nor kana voicing marks: those make other letters.
_ACCENT = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{Mn}+|(?<=\p{Cyrillic})[\u0300\u0301]|(?<=Е)\u0308")
_POINTING = regex.compile(r"(?<=[\p{Hebrew}\p{Arabic}])[\u0591-\u05c7\u064b-\u0652\u0670]+")
_STROKED = str.maketrans("ØŁĐĦŦ", "OLDHT")
_SPACING_VOICE_MARKS = {"゛": "\u3099", "゜": "\u309a"}
TO_KATAKANA = {code: code + 0x60 for code in (*range(0x3041, 0x3097), 0x309D, 0x309E)}
_LARGE_KANA = str.maketrans("ァィゥェォッャュョヮヵヶ", "アイウエオツヤユヨワカケ")


@dataclass(frozen=True)
class Folding:
    """Which different letters share a cell."""

    kana: bool = False
    accents: bool = False


def tidy(spellings: Sequence[str]) -> list[str]:
    """The spellings in normal width and composition, with single spaces and nothing invisible."""
    # One long string makes each step a single call, which is what keeps large lists fast.
    text = "\n".join(spellings)
    if text.count("\n") >= len(spellings):
        text = "\n".join(spelling.replace("\n", " ") for spelling in spellings)
    text = _HALF_AND_FULL_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    characters = _alphabet(text)
    changes = {char: " " for char in characters if _BLANK.match(char)}
    changes |= {char: "" for char in characters if _INVISIBLE.match(char)}
    text = unicodedata.normalize("NFC", _replace(text, changes))
    lines = text.split("\n") if spellings else []
    return [" ".join(line.split()) for line in lines] if " " in text else lines


def to_cells(spellings: Sequence[str], folding: Folding) -> list[Cells]:
    """The cells of each tidy spelling: upper-case grapheme clusters, without spaces and punctuation."""
    if not spellings:
        return []
    text = _leave_out(_replace("\n".join(spellings), _SPACING_VOICE_MARKS))
    if not text.isascii():
        text = _leave_out(unicodedata.normalize("NFKC", text))
        # NFKC splits the Thai and Lao vowel AM, which is written in one cell.
        text = _replace(text, {"\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3"})
        text = _IDLE_JOINER.sub("", text) if "\u200d" in text else text
    text = text.upper()
    if folding.accents:
        text = _POINTING.sub("", _ACCENT.sub("", unicodedata.normalize("NFD", text))).translate(_STROKED)
    text = unicodedata.normalize("NFC", text)
    if folding.kana:
        text = text.translate(TO_KATAKANA).translate(_LARGE_KANA)
    lines = text.split("\n")
    if text.isascii():
        return list(map(tuple, lines))
    # Shared letters: otherwise every cell of every word would be a string object of its own.
    alphabet = _alphabet(text)
    shared = np.empty(ord(alphabet[-1]) + 1, dtype=object)
    shared[list(map(ord, alphabet))] = alphabet
    letters = tuple(shared[_code_points(text)].tolist())
    ends = list(accumulate(len(line) + 1 for line in lines))
    cells = [letters[start : end - 1] for start, end in zip([0, *ends], ends, strict=False)]
    if joining := set(filter(_JOINS.match, alphabet)):
        return [
            word if joining.isdisjoint(word) else tuple(map(intern, _GRAPHEME.findall("".join(word)))) for word in cells
        ]
    return cells


def _code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")


def _alphabet(text: str) -> list[str]:
    return list(map(chr, np.flatnonzero(np.bincount(_code_points(text))).tolist()))


def _leave_out(text: str) -> str:
    return _replace(text, {char: "" for char in _alphabet(text) if _NO_CELL.match(char)})


def _replace(text: str, changes: dict[str, str]) -> str:
    for old, new in changes.items():
        text = text.replace(old, new)
    return text
