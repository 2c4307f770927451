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


def language_of(record: PuzzleRecord) -> str:
    """The record's language without its region, or else the one that most of its words' letters suggest."""
    if record.language and LANGUAGE_CODE.fullmatch(record.language):
        return record.language.partition("-")[0]
    words = [placement.word for placement in record.board.placements]
    # Chinese and Japanese share the Han characters, so only kana in some word or clue tell that they are Japanese.
    han = "ja" if any(_SCRIPTS["ja"].search(word.text + word.clue + word.display) for word in words) else "en"
    scripts = [*_SCRIPTS.items(), (han, _HAN)]
    votes = Counter(next((code for code, script in scripts if script.search(word.text)), "en") for word in words)
    return max(["en", *_SCRIPTS], key=votes.__getitem__)


def language_of_words(record: PuzzleRecord) -> str:
    """The language that sorts the words and pairs their cases: the one that spelled them, or else the sheet's."""
    return record.folding.language or language_of(record)


def is_right_to_left(record: PuzzleRecord) -> bool:
    """Whether most words run from right to left. If so, column 0 is drawn on the right."""
    return mostly_right_to_left([placement.word.text for placement in record.board.placements])
