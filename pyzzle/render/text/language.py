"""The language and the direction of a puzzle's words."""

from collections import Counter

import regex

from pyzzle.core.record import PuzzleRecord
from pyzzle.options.values import LANGUAGE_CODE
from pyzzle.text.direction import mostly_right_to_left

_SCRIPTS = {
    "ja": regex.compile(r"[\p{Hiragana}\p{Katakana}]"),
    "ru": regex.compile(r"\p{Cyrillic}"),
    "he": regex.compile(r"\p{Hebrew}"),
    "ar": regex.compile(r"\p{Arabic}"),
    "el": regex.compile(r"\p{Greek}"),
    "ko": regex.compile(r"\p{Hangul}"),
}
_HAN = regex.compile(r"\p{Han}")
_TRADITIONAL = regex.compile(r"zh(?!-hans)(-\w+)*-(hant|tw|hk|mo)\b", regex.IGNORECASE)
# Each national character set holds the Han characters that its language uses.
_CHARACTER_SETS = {"zh": "gb2312", "zh-Hant": "big5", "ja": "shift_jis_2004"}


def language_named(code: str) -> str:
    """A language's code without its region. Chinese in traditional characters is "zh-Hant", and otherwise "zh"."""
    return "zh-Hant" if _TRADITIONAL.match(code) else code.partition("-")[0]


def language_of(record: PuzzleRecord) -> str:
    """The record's language without its region, or else the one that most of its words' letters suggest."""
    if record.language and LANGUAGE_CODE.fullmatch(record.language):
        return language_named(record.language)
    words = [placement.word for placement in record.board.placements]
    han = _language_of_han("".join(word.text + word.clue + word.display for word in words))
    scripts = [*_SCRIPTS.items(), (han, _HAN)]
    votes = Counter(next((code for code, script in scripts if script.search(word.text)), "en") for word in words)
    return max(["en", *_SCRIPTS, han], key=votes.__getitem__)


def _language_of_han(text: str) -> str:
    """Whose the Han characters in `text` are: told by kana, by characters that only Chinese has, or else by Hangul."""
    if _SCRIPTS["ja"].search(text):
        return "ja"
    owners = [
        [code for code, encoding in _CHARACTER_SETS.items() if char.encode(encoding, "ignore")]
        for char in set(_HAN.findall(text))
    ]
    chinese = max(("zh", "zh-Hant"), key=lambda code: owners.count([code]))
    if [chinese] in owners:
        return chinese
    return "ko" if _SCRIPTS["ko"].search(text) else "en"


def language_of_words(record: PuzzleRecord) -> str:
    """The language that sorts the words and pairs their cases: the one that spelled them, or else the sheet's."""
    return record.folding.language or language_of(record)


def is_right_to_left(record: PuzzleRecord) -> bool:
    """Whether most words run from right to left. If so, column 0 is drawn on the right."""
    return mostly_right_to_left([placement.word.text for placement in record.board.placements])
