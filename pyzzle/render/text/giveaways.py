"""Whether text that is printed with a problem, such as its title, gives away the keyword or the leftover."""

import unicodedata
from collections.abc import Iterable, Mapping
from itertools import accumulate

import regex

from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Word
from pyzzle.errors import warn
from pyzzle.text.messages import Message, quoted, term
from pyzzle.text.spelling import LARGE_KANA, TO_KATAKANA, Folding, tidy, to_cells

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Hebrew}\p{Arabic}Е])\p{Mn}+")
# These scripts put no space around a word, or join particles to it.
_UNSPACED = regex.compile(r"[\p{Han}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
# A reader sees SNOW in "Snowman" and HORSE in "Seahorse", but neither CAT in "Catch" nor RAIN in "Brain".
_LEAST_BEGINNING, _LEAST_ENDING = 4, 5


class PrintedText:
    """Text in which to look for words, whatever their case, accents, spaces and kind of kana."""

    def __init__(self, texts: Iterable[str], folding: Folding) -> None:
        words = [_plain("".join(cells)) for cells in to_cells(tidy(_WORD.findall(" ".join(texts))), folding)]
        self._letters, self._breaks = "".join(words), set(accumulate(map(len, words), initial=0))

    def shows(self, word: Word) -> bool:
        """Whether a reader would see `word`, its plural or its singular in the text."""
        letters = _plain(word.text)
        stem = letters.removesuffix("S") or letters
        if not stem or stem not in self._letters:
            return False
        if _UNSPACED.search(letters):
            return True
        for found in regex.finditer(f"{regex.escape(stem)}(?=(E?S)?)", self._letters, overlapped=True):
            begins = found.start() in self._breaks
            ends = found.end() in self._breaks or found.end(1) in self._breaks
            if (begins and (ends or len(stem) >= _LEAST_BEGINNING)) or (ends and len(stem) >= _LEAST_ENDING):
                return True
        return False


def prizes_shown(record: PuzzleRecord, *texts: str) -> list[Word]:
    """Those of the keyword and the leftover that `texts` give away."""
    keyword = [Word(record.keyword_letters, record.keyword.spelling)] if record.keyword else []
    prizes = [*keyword, *record.spare]
    return list(filter(PrintedText(texts, record.folding).shows, prizes)) if prizes else []


def warn_of_giveaways(record: PuzzleRecord, texts: Mapping[str, str | None]) -> None:
    """Warn of each of the user's `texts` that shows a prize. They are keyed by what they are, such as "title"."""
    for place, text in texts.items():
        for prize in prizes_shown(record, text or ""):
            template = "The prize word {word} is in the {place}, which gives it away. Change one of them."
            warn(Message("giveaway.text", template, word=quoted(prize.spelling), place=term(place)))


def _plain(text: str) -> str:
    if text.isascii():
        return text.upper()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold().upper()))
    return unicodedata.normalize("NFC", bare).translate(TO_KATAKANA).translate(LARGE_KANA)
