"""Upper and lower case, as each language writes them."""

import unicodedata

import regex

from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Position, Word
from pyzzle.render.text.language import language_of_words
from pyzzle.text.conventions import conventions_of

_GREEK_STRESS = regex.compile(r"(?<=\p{Greek}\p{M}*)\u0301")


def in_case(text: str, case: str | None, language: str) -> str:
    """`text` in "upper" or "lower" case, or as it is for None. No letter becomes two, so ß becomes ẞ."""
    dotless = conventions_of(language).capitals.get("i") == "İ"
    if case == "lower":
        return unicodedata.normalize("NFC", text).replace("I", "ı" if dotless else "i").replace("İ", "i").lower()
    if case == "upper":
        capitals = text.replace("i", "İ" if dotless else "I").replace("ß", "ẞ").upper()
        # Greek in capitals has no stress marks.
        return unicodedata.normalize("NFC", _GREEK_STRESS.sub("", unicodedata.normalize("NFD", capitals)))
    return text


def spelling_in_case(word: Word, case: str | None, language: str) -> str:
    """The word as a list shows it. In capitals, ß is SS if it fills two cells."""
    fills_two = case == "upper" and "ß" not in word.text.lower()
    return in_case(word.printed.replace("ß", "ss") if fills_two else word.printed, case, language)


def letters_in_case(record: PuzzleRecord, case: str | None) -> dict[Position, str]:
    """The letter in each cell. A small sigma takes its final form where no word goes on after it."""
    board = record.board
    if not case:
        return dict(board.letters)
    language = language_of_words(record)
    letters = {position: in_case(letter, case, language) for position, letter in board.letters.items()}
    for (i, j), letter in letters.items():
        if letter in ("σ", "ς"):
            letters[i, j] = "σ" if (i + 1, j) in letters or (i, j + 1) in letters else "ς"
    return letters


def keyword_in_case(record: PuzzleRecord, case: str | None) -> list[str]:
    """The letter in each of the keyword's boxes."""
    language = language_of_words(record)
    letters = [in_case(letter, case, language) for letter in record.keyword_letters]
    if case == "lower" and letters[-1:] == ["σ"]:
        letters[-1] = "ς"
    return letters
