"""The printed list: words grouped by length and sorted, or numbered clues, under headings in their language."""

import unicodedata
from itertools import groupby
from typing import Any, NamedTuple

import regex

from pyzzle.core.board import Board, is_numeric
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import ACROSS, DOWN, Position, Word
from pyzzle.render.text.casing import spelling_in_case
from pyzzle.render.text.language import language_of_words
from pyzzle.render.text.wording import wording_of
from pyzzle.text.messages import printable
from pyzzle.text.spelling import LARGE_KANA, TO_KATAKANA, Folding, to_cells

_BREAK = regex.compile(r"([\s\p{Pd}・]+)")
_STATED_LENGTH = regex.compile(r"[(\[（](?P<numbers>\d[\d\s,.、，\p{Pd}]*)(?P<unit>\p{L}[\p{L}. ]*)?[)\]）]\.?$")
THEME_MARK = "*"
_UNITS = ("word", "wds", "語", "词", "단어", "parole", "palavras", "слов", "מילים")
# These alphabets are spelt out because they have letters of their own, or another order than Unicode's.
_ALPHABETS = {
    "az": "abcçdeəfgğhxıijkqlmnoöprsştuüvyz",
    "da": "abcdefghijklmnopqrstuvwxyzæøå",
    "es": "abcdefghijklmnñopqrstuvwxyz",
    "fi": "abcdefghijklmnopqrstuvwxyzåäö",
    "nb": "abcdefghijklmnopqrstuvwxyzæøå",
    "nn": "abcdefghijklmnopqrstuvwxyzæøå",
    "no": "abcdefghijklmnopqrstuvwxyzæøå",
    "pl": "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż",
    "sv": "abcdefghijklmnopqrstuvwxyzåäö",
    "tr": "abcçdefgğhıijklmnoöpqrsştuüvwxyz",
}
_CYRILLIC = "абвгґдеєжзиіїйклмнопрстуфхцчшщъыьэюя"
# These character sets list the common Han characters in dictionary order: by pinyin, and by strokes.
_HAN_ORDERS = {"zh": "gb2312", "zh-Hant": "big5"}
_FIRST_HAN = 0x3400
_KANA_BY_VOWEL = (
    "アカサタナハマヤラワ",
    "イキシチニヒミリヰ",
    "ウクスツヌフムユル",
    "エケセテネヘメレヱ",
    "オコソトノホモヨロヲ",
)
_VOWELS = {kana: row[0] for row in _KANA_BY_VOWEL for kana in row}
_VARIANTS = LARGE_KANA | str.maketrans("ךםןףץøłđı", "כמנפצoldi") | str.maketrans({"æ": "ae", "œ": "oe"})


class WordGroup(NamedTuple):
    """The spellings under one heading, such as those of the words that fill the same number of cells."""

    heading: str
    spellings: list[str]


class ClueGroup(NamedTuple):
    """The numbers and clues of one direction."""

    heading: str
    clues: list[tuple[int, str]]
    ori: int


def list_of(record: PuzzleRecord, case: str | None = None, *, marked: bool = False) -> list[WordGroup]:
    """Groups from the shortest words to the longest, the leftover among them. The order tells nothing of the grid."""
    language, wording = language_of_words(record), wording_of(record)
    words = sorted(record.listed, key=lambda word: (len(word.cells), sort_key(word.spelling, language)))
    heading = wording.digits if is_numeric(record.board) else wording.letters
    return [
        WordGroup(heading(length), [_entry(word, case, language, marked) for word in group])
        for length, group in groupby(words, key=lambda word: len(word.cells))
    ]


def legend_of(record: PuzzleRecord) -> WordGroup:
    """A heading with no words under it, which says what the mark on the theme's words means."""
    return WordGroup(f"{THEME_MARK} {wording_of(record).theme_legend}", [])


def _entry(word: Word, case: str | None, language: str, marked: bool) -> str:
    return printable(spelling_in_case(word, case, language)) + THEME_MARK * (marked and not word.is_filler)


def words_to_pick(record: PuzzleRecord, case: str | None, *, marked: bool = False) -> list[dict[str, Any]]:
    """The groups of `list_of` for the playable page, which needs each word's letters too."""
    language = language_of_words(record)
    cells_of = {_entry(word, case, language, marked): word.cells for word in record.listed}
    return [
        {"heading": heading, "words": [{"spelling": s, "letters": cells_of[s]} for s in spellings]}
        for heading, spellings in list_of(record, case, marked=marked)
    ]


def word_bank_of(record: PuzzleRecord, case: str | None = None, *, marked: bool = False) -> WordGroup:
    """The answers to the clues, in dictionary order."""
    language = language_of_words(record)
    words = sorted((p.word for p in record.board.placements), key=lambda word: sort_key(word.spelling, language))
    spellings = [_entry(word, case, language, marked) for word in words]
    return WordGroup(wording_of(record).word_bank, spellings)


def clue_numbers(board: Board) -> dict[Position, int]:
    """The number of each cell where a word starts, in reading order."""
    starts = sorted({(placement.i, placement.j) for placement in board.placements})
    return {position: number for number, position in enumerate(starts, 1)}


def clue_text(word: Word, folding: Folding) -> str:
    """The clue on one line, ending in (3,5) for "ice cream" and in (1-3) for "x-ray", unless it states a length.

    A plain word gets none, since the grid shows its length.
    """
    clue, lengths = " ".join(word.clue.split()), _enumeration(word, folding)
    return f"{clue} ({lengths})" if lengths and not _states_length(clue, word) else clue


def _enumeration(word: Word, folding: Folding) -> str:
    """The lengths of the word's parts, or "" if it has only one or they do not add up to its cells."""
    pieces = _BREAK.split(unicodedata.normalize("NFKC", word.spelling))
    parts = [
        ("-" if regex.fullmatch(r"\p{Pd}", gap) else ",", length)
        for gap, cells in zip(["", *pieces[1::2]], to_cells(pieces[::2], folding), strict=True)
        if (length := len(cells))
    ]
    if len(parts) < 2 or sum(length for _, length in parts) != len(word.cells):
        return ""
    return "".join(f"{mark}{length}" for mark, length in parts)[1:]


def _states_length(clue: str, word: Word) -> bool:
    """Whether the clue ends in the likes of (3,5), (8 letters) or (2 words). A year in brackets is no length."""
    stated = _STATED_LENGTH.search(clue)
    if not stated:
        return False
    total = sum(map(int, regex.findall(r"\d{1,9}", stated["numbers"])))
    return total == len(word.cells) or (stated["unit"] or "").lower().startswith(_UNITS)


def clues_of(record: PuzzleRecord, *, marked: bool = False) -> list[ClueGroup]:
    """The clues across, then down. If `marked`, those of the theme's words are starred."""
    placements = sorted(record.board.placements)
    numbers, wording = clue_numbers(record.board), wording_of(record)
    texts = {
        p: THEME_MARK * (marked and not p.word.is_filler) + printable(clue_text(p.word, record.folding))
        for p in placements
    }
    groups = [
        ClueGroup(heading, [(numbers[p.i, p.j], texts[p]) for p in placements if p.ori == ori], ori)
        for heading, ori in ((wording.across, ACROSS), (wording.down, DOWN))
    ]
    return [group for group in groups if group.clues]


def sort_key(spelling: str, language: str) -> tuple[list[tuple[int, int]], str, str]:
    """Case, accents, voicing marks, small kana and punctuation only break ties, and ー counts as its vowel."""
    text = unicodedata.normalize("NFKC", spelling.replace("I", "ı") if language in ("tr", "az") else spelling)
    text = text.casefold().translate(TO_KATAKANA)
    alphabets = (_ALPHABETS.get(language, ""), _CYRILLIC)
    letters: list[str] = []
    for char in text:
        if char == "ー" and letters:
            letters.append(_VOWELS.get(letters[-1], letters[-1]))
        elif any(char in alphabet for alphabet in alphabets):
            letters.append(char)
        else:
            letters += filter(str.isalnum, unicodedata.normalize("NFKD", char).translate(_VARIANTS))
    return [_rank(letter, alphabets, language) for letter in letters], text, spelling


def _rank(letter: str, alphabets: tuple[str, ...], language: str) -> tuple[int, int]:
    order = _HAN_ORDERS.get(language)
    if order and ord(letter) >= _FIRST_HAN and (code := letter.encode(order, "ignore")):
        return _FIRST_HAN, int.from_bytes(code)
    for alphabet in alphabets:
        if letter in alphabet:
            return ord(alphabet[0]), alphabet.index(letter)
    return ord(letter), 0
