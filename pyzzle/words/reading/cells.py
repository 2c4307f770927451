"""Telling what a column holds from a sample of its cells."""

import re
from collections import Counter
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from pyzzle.words.reading.delimited import masked
from pyzzle.words.reading.rows import Row, share
from pyzzle.words.reading.weights import is_number, is_weight

LATIN, NOT_LATIN = "A-Za-zÀ-ɏḀ-ỿ", "Ͱ-᷿ἀ-῿ぁ-ヺ㐀-鿿가-힣"
PART_OF_SPEECH = r"(?:n|v|vt|vi|adj|adv?|prep|conj|pron|num|art|interj|phr|pl|nm|nf)"
ARTICLE = "(?:the|an?|to|der|die|das|el|la|los|las|le|les|une?|una|il|lo|de|het|en|ett|o)"
_SCRIPTS = {"han_or_kana": "ぁ-ヺ㐀-鿿", "hangul": "가-힣", "other": NOT_LATIN, "latin": LATIN}
_GRAMMAR = re.compile(rf"\(?(?:{PART_OF_SPEECH}|{ARTICLE}|[mf]|noun|verb|adjective|.{{1,3}}[詞词]|[a-cn]\d)\W*|\W+")
_PHONETIC = re.compile(r"^[/\[].*[]/]$|^[^[/]*[ˈˌːɪʊɒʌɜʃʒ]")
_PINYIN = re.compile("[āēīōūǖáéíóúǘǎěǐǒǔǚàèìòùǜ]|[a-z][1-4]")


class CellType(Enum):
    """What a column holds. A label is a category, a part of speech or a pronunciation."""

    TEXT, PROSE, LABEL, NUMBER, NUMBERING = range(5)


class Profile(NamedTuple):
    """A sample of a column's filled cells, their kind, and the script that most of them are in, if there is one."""

    cells: list[str]
    kind: CellType
    script: str

    def spells_out(self, other: "Profile") -> bool:
        """Whether this column may only write the other in another way, as kana and pinyin do for Han characters."""
        is_pinyin = self.script == "latin" and share(map(_PINYIN.search, self.cells)) > 0.8
        is_kana = self.script == other.script and share(re.fullmatch("[ぁ-ー]+", cell) for cell in self.cells) > 0.8
        return other.script == "han_or_kana" and (is_pinyin or is_kana) and other.kind is CellType.TEXT


def profile_of(cells: list[str]) -> Profile:
    """What a column with these filled cells holds."""
    script = next((name for name, count in Counter(map(script_of, cells)).items() if count > 0.7 * len(cells)), "")
    if share(map(is_weight, cells)) >= 0.5:
        return Profile(cells, CellType.NUMBERING if is_numbering(cells) else CellType.NUMBER, "")
    is_label = share(_GRAMMAR.fullmatch(cell.lower()) or _PHONETIC.search(cell) for cell in cells) > 0.8
    if not is_label and share(len(masked(cell).split()) > 3 or cell[-1] in "。?？" for cell in cells) >= 0.5:
        return Profile(cells, CellType.PROSE, script)
    return Profile(cells, CellType.LABEL if is_label or 3 * len(set(cells)) <= len(cells) else CellType.TEXT, script)


def script_of(cell: str) -> str:
    """The script that a cell is in. Any other comes before Latin, which is found among them all."""
    return next((name for name, letters in _SCRIPTS.items() if re.search(f"[{letters}]", cell[:200])), "")


def is_numbering(cells: list[str]) -> bool:
    """Whether the numbers count rows or lessons: they rise, mostly by one or not at all, or begin again at 1."""
    numbers = [int(digits) for cell in cells if (digits := cell.rstrip(".")).isdecimal() and len(digits) < 16]
    steps = [b - a for a, b in pairwise(numbers) if b != 1 or a < 2]
    is_steady = min(steps, default=0) >= 0 and 1 in steps and share(step < 2 for step in steps) >= 0.5
    return len(numbers) == len(cells) and (is_steady or numbers == [1])


def are_words(rows: list[Row]) -> bool:
    """Whether the cells could all be words: none is a number, and hardly any is long."""
    cells = [piece for row in rows for cell in row[:200] for piece in re.split(r" \| |[,;] ", cell) if piece]
    return share(len(cell) > 19 or cell.count(" ") > 1 for cell in cells) < 0.15 and not any(map(is_number, cells))
