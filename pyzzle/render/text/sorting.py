"""Dictionary order."""

import unicodedata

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
_KANA_BY_VOWEL = (
    "アカサタナハマヤラワ",
    "イキシチニヒミリヰ",
    "ウクスツヌフムユル",
    "エケセテネヘメレヱ",
    "オコソトノホモヨロヲ",
)
_VOWELS = {kana: row[0] for row in _KANA_BY_VOWEL for kana in row}
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_VARIANTS = str.maketrans("ァィゥェォッャュョヮヵヶךםןףץøłđı", "アイウエオツヤユヨワカケכמנפצoldi") | str.maketrans(
    {"æ": "ae", "œ": "oe"}
)


def sort_key(spelling: str, language: str) -> tuple[list[tuple[int, int]], str, str]:
    """Case, accents, voicing marks, small kana and punctuation only break ties, and ー counts as its vowel."""
    text = unicodedata.normalize("NFKC", spelling.replace("I", "ı") if language in ("tr", "az") else spelling)
    text = text.casefold().translate(_TO_KATAKANA)
    alphabets = (_ALPHABETS.get(language, ""), _CYRILLIC)
    letters: list[str] = []
    for char in text:
        if char == "ー" and letters:
            letters.append(_VOWELS.get(letters[-1], letters[-1]))
        elif any(char in alphabet for alphabet in alphabets):
            letters.append(char)
        else:
            letters += filter(str.isalnum, unicodedata.normalize("NFKD", char).translate(_VARIANTS))
    return [_rank(letter, alphabets) for letter in letters], text, spelling


def _rank(letter: str, alphabets: tuple[str, ...]) -> tuple[int, int]:
    for alphabet in alphabets:
        if letter in alphabet:
            return ord(alphabet[0]), alphabet.index(letter)
    return ord(letter), 0
