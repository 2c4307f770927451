"""Finding the words that could not be printed, before a search places them."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pyzzle.core.text import printable
from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError, quoted, some_of, warn
from pyzzle.render.text.coverage import missing_characters, without_missing_emoji
from pyzzle.words.dictionary import Dictionary
from pyzzle.words.vocabulary import Vocabulary

_CLUE_ADVICE = "Give every word a clue in the list, or do without clues."
_FONT_ADVICE = "Name a font that has every character with font= (--font), or change the text."


@dataclass(frozen=True)
class _Fault:
    words: list[Word]
    cause: str
    advice: str

    def __str__(self) -> str:
        return f"{self.cause} {some_of([quoted(word.spelling) for word in self.words])}."


@dataclass(frozen=True)
class Screen:
    """What the outputs show of a word: its clue or else its spelling, and with `answers` its cells.

    `measure` gives a text's width in the sheets' fonts, and is None if no sheet is printed.
    """

    clues: bool
    answers: bool
    measure: Callable[[str], float] | None

    def require(self, words: Collection[Word]) -> None:
        """Refuse unless all of `words` can be printed."""
        if faults := self._faults(words):
            raise _refusal(faults)

    def require_named(self, vocabulary: Vocabulary, options: Mapping[str, Any]) -> None:
        """Refuse unless the words that the options `include`, `pin` and `leftover` name can be printed."""
        pinned = [pin[-1] for pin in options.get("pin", ()) if isinstance(pin, tuple | list) and pin]
        named = [*options.get("include", ()), *pinned, *([] if self.clues else [options.get("leftover")])]
        self.require([vocabulary.look_up(spelling) for spelling in named if isinstance(spelling, str)])

    def sifted(self, listed: Dictionary, *, may_be_empty: bool = False) -> Dictionary:
        """The list without the words that cannot be printed, which a warning names. It is `listed` if all can."""
        faults = self._faults(listed.vocabulary.words.values())
        if not faults:
            return listed
        kept = listed - [word.spelling for fault in faults for word in fault.words]
        if not kept and not may_be_empty:
            raise _refusal(faults)
        for fault in faults:
            warn(f"{fault} Such words of {quoted(listed.name)} are left out.")
        return kept

    def _faults(self, words: Collection[Word]) -> list[_Fault]:
        faults = [_Fault([w for w in words if self.clues and not w.clue.strip()], "There is no clue for", _CLUE_ADVICE)]
        if measure := self.measure:
            texts = [unicodedata.normalize("NFC", self._printed(word, measure)) for word in words]
            if missing := missing_characters(texts, measure):
                lacking = [word for word, text in zip(words, texts, strict=True) if not missing.isdisjoint(text)]
                cause = f"No available font has {_named(missing)}, needed for"
                faults.append(_Fault(lacking, cause, _FONT_ADVICE))
        return [fault for fault in faults if fault.words]

    def _printed(self, word: Word, measure: Callable[[str], float]) -> str:
        shown = (without_missing_emoji(word.clue, measure).strip() or word.clue) if self.clues else word.spelling
        return f"{shown} {word.text}" if self.answers else shown


def _named(characters: Iterable[str]) -> str:
    return some_of([f"'{printable(char)}' (U+{ord(char):04X})" for char in sorted(characters)], 3)


def _refusal(faults: list[_Fault]) -> PyzzleError:
    return PyzzleError(" ".join(f"{fault} {fault.advice}" for fault in faults))
