"""Finding the words that could not be printed, before a search places them."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import FilePath
from pyzzle.render.text.coverage import missing_characters, without_missing_emoji
from pyzzle.render.text.font_sources import where_to_get
from pyzzle.text.messages import Message, printable, quoted, sentences, some_of
from pyzzle.words.vocabulary import Vocabulary

_CLUE_ADVICE = Message("give_clues", "Give every word a clue in the list, or do without clues.")
_FONT_ADVICE = Message("name_a_font", "Name a font that has every character with font= (--font), or change the text.")


class _Fault(NamedTuple):
    words: list[Word]
    text: str
    advice: str


@dataclass(frozen=True)
class Screen:
    """What the outputs show of a word: its clue or else its spelling, and with `answers` its cells.

    `measure` gives a text's width in the sheets' fonts, and is None if no sheet is printed.
    """

    clues: bool
    answers: bool
    measure: Callable[[str], float] | None
    is_certain: bool = True  # Otherwise the outputs are not known yet, and may not be sheets.

    @classmethod
    def for_any_output(cls, vocabulary: Vocabulary, font: FilePath | None) -> "Screen":
        """The screen for a puzzle that may be saved in any form. Fonts are slow to load, so plain lists skip them."""
        if font is None and (vocabulary.is_bundled or all(w.printed.isascii() for w in vocabulary.words.values())):
            return cls(clues=False, answers=False, measure=None)
        from pyzzle.render.text.fonts import fonts_for

        return cls(clues=False, answers=True, measure=fonts_for(font).width, is_certain=font is not None)

    def require(self, words: Collection[Word]) -> None:
        """Refuse unless all of `words` can be shown. If no sheet is certain, a lack of fonts gets only a warning."""
        faults = self._faults(words)
        if any(self.is_certain or fault.advice is _CLUE_ADVICE for fault in faults):
            raise _refusal(faults)
        for fault in faults:
            warn(sentences(fault.text, fault.advice))

    def require_named(self, vocabulary: Vocabulary, options: Mapping[str, Any]) -> None:
        """Refuse unless the words that the options `pin` and `leftover` name can be printed."""
        pinned = [pin[-1] for pin in options.get("pin", ()) if isinstance(pin, tuple | list) and pin]
        named = [*pinned, *([] if self.clues else [options.get("leftover")])]
        self.require([vocabulary.look_up(spelling) for spelling in named if isinstance(spelling, str)])

    def sifted(self, listed: Vocabulary, *, kept: Collection[Word] = (), may_be_empty: bool = False) -> Vocabulary:
        """The list without the words that cannot be shown, which a warning names. It is `listed` if all can.

        If no sheet is certain and the fonts lack most of the list, it is meant for another font or for the screen.
        """
        insisted = set(kept)
        faults = self._faults([word for word in listed.words.values() if word not in insisted])
        if not self.is_certain:
            faults = [one for one in faults if one.advice is _CLUE_ADVICE or 2 * len(one.words) < len(listed.words)]
        if not faults:
            return listed
        rest = listed.without(word.cells for fault in faults for word in fault.words)
        if not rest.words and not may_be_empty:
            raise _refusal(faults)
        for fault in faults:
            text = "Such words of {name} are left out."
            lost = Message("such_words_left_out", text, name=quoted(listed.name))
            warn(sentences(fault.text, lost, "" if self.is_certain else fault.advice))
        return rest

    def _faults(self, words: Collection[Word]) -> list[_Fault]:
        faults = []
        if clueless := [word for word in words if self.clues and not word.clue.strip()]:
            text = Message("clueless_words", "There is no clue for {words}.", words=_spellings(clueless))
            faults.append(_Fault(clueless, text, _CLUE_ADVICE))
        if measure := self.measure:
            texts = [unicodedata.normalize("NFC", self._printed(word, measure)) for word in words]
            if missing := missing_characters(texts, measure):
                lacking = [word for word, shown in zip(words, texts, strict=True) if not missing.isdisjoint(shown)]
                template = "No available font has {characters}, needed for {words}."
                text = Message("words_without_font", template, characters=_named(missing), words=_spellings(lacking))
                faults.append(_Fault(lacking, sentences(text, where_to_get(missing)), _FONT_ADVICE))
        return faults

    def _printed(self, word: Word, measure: Callable[[str], float]) -> str:
        shown = (without_missing_emoji(word.clue, measure).strip() or word.clue) if self.clues else word.printed
        return f"{shown} {word.text}" if self.answers else shown


def _spellings(words: list[Word]) -> str:
    return some_of([quoted(word.spelling) for word in words])


def _named(characters: Iterable[str]) -> str:
    return some_of([f"'{printable(char)}' (U+{ord(char):04X})" for char in sorted(characters)], 3)


def _refusal(faults: list[_Fault]) -> PyzzleError:
    return PyzzleError(sentences(*(part for fault in faults for part in (fault.text, fault.advice))))
