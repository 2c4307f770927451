"""From a word as typed to the cells that go in the grid."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, product

import numpy as np
import regex

from pyzzle.core.word import Cells, Word
from pyzzle.text.conventions import DIGRAPHS, LIGATURES, Conventions, conventions_of

_HALF_AND_FULL_WIDTH = re.compile("[\uff01-\uffef]+")
_BLANK = regex.compile(r"[[\s\p{Cc}]--[\n ]]", regex.V1)
# Zero-width joiners and tag characters are parts of emoji and of Indic letters, so they stay.
_INVISIBLE = regex.compile(r"[\p{Cf}--[\u200c\u200d\U000e0020-\U000e007f]]", regex.V1)
_NO_CELL = regex.compile(r"[[\p{P}\p{Z}\p{Sk}~\u200c\u02bc]--\p{Emoji_Modifier}]", regex.V1)
_IDLE_JOINER = regex.compile(r"(?<![\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}])\u200d")
_JOINS = regex.compile(r"\p{M}|[^\p{GCB=Other}\p{GCB=LV}\p{GCB=LVT}\n]")
_GRAPHEME = regex.compile(r"\X")
# Unicode lets some spacing marks, such as Burmese tones, stand alone. In a cell they stay with their letter.
CELL = regex.compile(r"\n|(?:\p{M}*+(?!\n)\X|\p{M}+)(?:(?=\p{M})\X)*")
_SPACING_MARK = regex.compile(r"(?=\p{M})\p{GCB=Other}")
DASHES = "-‐‑‒–—―−⁃﹘﹣─━➖~〜⁓∼〰"
_DASHES_AFTER_KANA = re.compile(f"(?<=[ぁ-ゖ\u3099-ゞァ-ヺー-ヾㇰ-ㇿ])[{DASHES}]+")
# Hebrew finals take their ordinary forms, and the strokes that stretch Arabic and N'Ko words are no letters.
SCRIPT_FORMS = dict(zip("ךםןףץ", "כמנפצ", strict=True)) | {"\u0640": "", "\u07fa": ""}
_GREEK = regex.compile(r"(?=\p{L})\p{Greek}")
_GREEK_MARKS = re.compile("(?<=[Α-Ω])[\u0300-\u036f]+")
# Unicode keeps these code points for a program's own use. They hold the place of letters that must stay whole.
_STAND_INS = "".join(map(chr, range(0xFDD0, 0xFDF0)))
# Not the breve of й nor kana voicing marks: those make other letters.
_ACCENT = regex.compile(r"(?<=[\p{Latin}\p{Greek}\ufdd0-\ufdef])\p{Mn}+|(?<=\p{Cyrillic})[\u0300\u0301]|(?<=Е)\u0308")
_POINTING = regex.compile(r"(?<=[\p{Hebrew}\p{Arabic}])[\u0591-\u05c7\u064b-\u0652\u0670]+")
_STROKED = dict(zip("ØŁĐĦŦ", "OLDHT", strict=True))
_SPACING_VOICE_MARKS = {"゛": "\u3099", "゜": "\u309a"}
TO_KATAKANA = {code: code + 0x60 for code in (*range(0x3041, 0x3097), 0x309D, 0x309E)}
LARGE_KANA = str.maketrans("ァィゥェォッャュョヮヵヶ", "アイウエオツヤユヨワカケ")


@dataclass(frozen=True)
class Folding:
    """Which different letters share a cell. `language` names a row of the table of conventions.

    `script_rules` is off for words that version 0.1.0 stored with stress marks, final forms and the like in their
    cells, so that words which join them later can cross them.
    """

    kana: bool = False
    accents: bool = False
    language: str | None = None
    script_rules: bool = True

    def following(self, earlier: "Folding") -> "Folding":
        """This folding, with what it takes to cross words that were folded by `earlier`."""
        return Folding(
            self.kana or earlier.kana,
            self.accents or earlier.accents,
            self.language or earlier.language,
            self.script_rules and earlier.script_rules,
        )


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


def as_listed(spellings: Sequence[str], folding: Folding) -> list[str]:
    """The tidy spellings, with ー for each dash that was typed in its place."""
    lines = tidy(spellings)
    text = "\n".join(lines)
    mended = _with_long_vowels(text) if folding.script_rules else text
    return lines if mended == text else mended.split("\n")


def to_cells(spellings: Sequence[str], folding: Folding) -> list[Cells]:
    """The cells of each tidy spelling: upper-case grapheme clusters, without spaces and punctuation."""
    if not spellings:
        return []
    conventions = conventions_of(folding.language)
    text = _with_long_vowels("\n".join(spellings)) if folding.script_rules else "\n".join(spellings)
    text = _capitals(_replace(text, _SPACING_VOICE_MARKS), conventions)
    # Digraphs are found while the punctuation is still there, so that a hyphen keeps two letters apart.
    stand_ins = dict(zip(dict.fromkeys(conventions.digraphs.values()), _STAND_INS, strict=False))
    text = _replace(text, {typed: stand_ins[cell] for typed, cell in conventions.digraphs.items()})
    alphabet = _alphabet(text)
    text = _replace(text, {char: "" for char in alphabet if _NO_CELL.match(char)} | dict(conventions.written_out))
    if not text.isascii():
        text = _folded(text, alphabet, folding, conventions)
    lines = text.split("\n")
    if text.isascii():
        return list(map(tuple, lines))
    # Shared letters: otherwise every cell of every word would be a string object of its own.
    alphabet, digraphs = _alphabet(text), {stand_in: cell for cell, stand_in in stand_ins.items()}
    shared = np.empty(ord(alphabet[-1]) + 1, dtype=object)
    shared[list(map(ord, alphabet))] = [digraphs.get(char, char) for char in alphabet]
    letters = tuple(shared[_code_points(text)].tolist())
    ends = list(accumulate(len(line) + 1 for line in lines))
    cells = [letters[start : end - 1] for start, end in zip([0, *ends], ends, strict=False)]
    if joining := set(filter(_JOINS.match, alphabet)):
        marked = [number for number, word in enumerate(cells) if not joining.isdisjoint(word)]
        clustered = _clustered([lines[number] for number in marked], joining, folding, digraphs)
        for number, word in zip(marked, clustered, strict=True):
            cells[number] = word
    return cells


def is_one_cell(text: str) -> bool:
    """Whether `text` is one letter with its marks, or a digraph that some language writes in one cell."""
    return len(CELL.findall(text)) == 1 or text.upper() in DIGRAPHS


def folding_shown_by(words: Collection[Word], candidates: Iterable[Folding] = ()) -> Folding:
    """For words that were stored without their folding: the first candidate that gives most of them their cells.

    The default candidates are all the foldings that have no language.
    """
    switches = product((False, True), (False, True), (True, False))
    spellings, misses = tidy([word.spelling for word in words]), {}
    for folding in candidates or (Folding(kana, accents, None, rules) for kana, accents, rules in switches):
        spelled = zip(to_cells(spellings, folding), words, strict=True)
        misses[folding] = sum(cells != word.cells for cells, word in spelled)
        if not misses[folding]:
            break
    return min(misses, key=misses.__getitem__)


def _with_long_vowels(text: str) -> str:
    if text.isascii() or not any(dash in text for dash in DASHES):
        return text
    return _DASHES_AFTER_KANA.sub(lambda found: "ー" * len(found[0]), text)


def _capitals(text: str, conventions: Conventions) -> str:
    if not text.isascii():
        # NFKC would turn some marks that have no cell into ones that have, such as ´ into an accent.
        text = _replace(text, {char: " " for char in _alphabet(text) if _NO_CELL.match(char)})
        text = unicodedata.normalize("NFKC", text if conventions.digraphs else text.replace(" ", ""))
        # NFKC splits the Thai and Lao vowel AM, which is written in one cell.
        text = _replace(text, {"\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3"})
    return _replace(text, conventions.capitals).upper()


def _folded(text: str, alphabet: list[str], folding: Folding, conventions: Conventions) -> str:
    text = _IDLE_JOINER.sub("", text) if "\u200d" in text else text
    if folding.script_rules:
        text = _replace(text, SCRIPT_FORMS)
        greek = list(filter(_GREEK.match, alphabet))
        bare = {char: unicodedata.normalize("NFD", char)[0] for char in greek}
        text = _replace(text, {char: letter for char, letter in bare.items() if letter != char})
        if greek and any(map(unicodedata.combining, alphabet)):
            text = _GREEK_MARKS.sub("", text)
    if folding.accents:
        text = _without_accents(text, conventions, LIGATURES if folding.script_rules else {})
    text = unicodedata.normalize("NFC", text)
    return text.translate(TO_KATAKANA).translate(LARGE_KANA) if folding.kana else text


def _without_accents(text: str, conventions: Conventions, ligatures: Mapping[str, str]) -> str:
    kept = dict(zip(conventions.own_letters, reversed(_STAND_INS), strict=False))
    text = unicodedata.normalize("NFD", _replace(_replace(text, conventions.stripped), kept))
    text = _replace(_POINTING.sub("", _ACCENT.sub("", text)), {**_STROKED, **ligatures})
    return _replace(text, {stand_in: letter for letter, stand_in in kept.items()})


def _clustered(lines: list[str], joining: set[str], folding: Folding, digraphs: Mapping[str, str]) -> Iterator[Cells]:
    """The cells of lines in which the `joining` characters share a cell with others."""
    text = "\n".join(lines) + "\n"
    # Looking for stray marks takes longer, and few lists have any.
    has_strays = any(map(_SPACING_MARK.match, joining)) or not joining.isdisjoint(line[0] for line in lines)
    clusters = (CELL if folding.script_rules and has_strays else _GRAPHEME).findall(text)
    shared = {cluster: _replace(cluster, digraphs) for cluster in set(clusters)}
    cells, start = tuple(map(shared.__getitem__, clusters)), 0
    for _ in lines:
        end = cells.index("\n", start)
        yield cells[start:end]
        start = end + 1


def _code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")


def _alphabet(text: str) -> list[str]:
    return list(map(chr, np.flatnonzero(np.bincount(_code_points(text))).tolist()))


def _replace(text: str, changes: Mapping[str, str]) -> str:
    for old, new in changes.items():
        text = text.replace(old, new)
    return text
