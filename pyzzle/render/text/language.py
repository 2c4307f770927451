"""The language and the direction of a puzzle's words."""

from collections import Counter

import regex

from pyzzle.core.record import PuzzleRecord
from pyzzle.options.values import LANGUAGE_CODE

_SCRIPTS = {
    "ja": regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Han}]"),
    "ru": regex.compile(r"\p{Cyrillic}"),
    "he": regex.compile(r"\p{Hebrew}"),
    "ar": regex.compile(r"\p{Arabic}"),
    "el": regex.compile(r"\p{Greek}"),
    "ko": regex.compile(r"\p{Hangul}"),
}
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


def language_of(record: PuzzleRecord) -> str:
    """The record's language without its region, or else the one that most of its words' letters suggest."""
    if record.language and LANGUAGE_CODE.fullmatch(record.language):
        return record.language.partition("-")[0]
    votes = Counter(
        next((code for code, script in _SCRIPTS.items() if script.search(placement.word.text)), "en")
        for placement in record.board.placements
    )
    return max(["en", *_SCRIPTS], key=votes.__getitem__)


def language_of_words(record: PuzzleRecord) -> str:
    """The language that sorts the words and pairs their cases: the one that spelled them, or else the sheet's."""
    return record.folding.language or language_of(record)


def is_numeric(record: PuzzleRecord) -> bool:
    """Whether the grid holds numbers and no words."""
    return "".join(placement.word.text for placement in record.board.placements).isdecimal()


def is_right_to_left(record: PuzzleRecord) -> bool:
    """Whether most words run from right to left. If so, column 0 is drawn on the right."""
    placements = record.board.placements
    return 2 * sum(bool(_RIGHT_TO_LEFT.search(placement.word.text)) for placement in placements) > len(placements)
