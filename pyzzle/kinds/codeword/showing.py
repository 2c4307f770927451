"""What a codeword puts in its cells and beside its grid."""

from collections.abc import Collection
from typing import Any

from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Position
from pyzzle.kinds.codeword.codes import codes_of, starters_of
from pyzzle.kinds.codeword.key_panel import KeyPanel, KeyRow, alphabet_rows, key_rows, word_rows
from pyzzle.kinds.codeword.page_words import words_for_hints
from pyzzle.kinds.kind import Kind
from pyzzle.options.groups import SaveOptions, SheetOptions
from pyzzle.render.layout.cell import Lettering
from pyzzle.render.layout.page import Measure, least_type
from pyzzle.render.layout.panel import PanelSetter
from pyzzle.render.text.casing import in_case
from pyzzle.render.text.language import is_right_to_left, language_of, language_of_words
from pyzzle.render.text.word_groups import WordGroup, legend_of, sort_key, word_bank_of
from pyzzle.render.text.wording import wording_of
from pyzzle.text.catalogue import catalogue_for, or_english
from pyzzle.text.messages import printable

_BANK_SHARE = 0.75  # Of the size of the alphabet's type.


class ShownCodeword(Kind):
    """The part of the kind that sheets and pages use."""

    page_files = ("kinds/codeword/page.js", "kinds/codeword/page.hints.js", "kinds/codeword/page.css")
    # The format has no such kind of its own. Crossword Nexus's solver, XWord and Kotwords read this one.
    ipuz_kinds = ("http://crosswordnexus.com/ipuz/coded#1",)

    def numbers(self, record: PuzzleRecord) -> dict[Position, int]:
        """The code of each cell's letter."""
        codes = codes_of(record)
        return {at: codes[letter] for at, letter in record.board.letters.items()}

    def lists(self, record: PuzzleRecord, style: SheetOptions) -> list[WordGroup]:
        """The key, the letters that it lacks, the keyword's numbers, and the word bank if it is asked for."""
        codes, starters, shown = codes_of(record), starters_of(record), _shown(record, style)
        headings = catalogue_for(or_english(language_of(record)), kind=record.kind)["page"]
        key = [f"{number}={shown[letter] if letter in starters else '_'}" for letter, number in codes.items()]
        groups = [
            WordGroup(headings["key"], key),
            WordGroup(headings["letters_left"], [text for letter, text in shown.items() if letter not in starters]),
            WordGroup(wording_of(record).keyword, [str(codes[letter]) for letter in record.keyword_letters]),
        ]
        return [group for group in groups if group.spellings] + _bank(record, style)

    def list_setter(self, record: PuzzleRecord, measure: Measure, style: SheetOptions) -> PanelSetter:
        """The key with the starter letters, over the alphabet with those crossed off."""
        starters, shown, bank = starters_of(record), _shown(record, style), _bank(record, style)
        crossed = {shown[letter] for letter in starters}

        def panel(size: float, width: float) -> KeyPanel:
            rows = _key(record, starters, size, width, measure, style)
            rows += alphabet_rows(list(shown.values()), crossed, size, width, measure)
            rows += word_rows(bank, max(least_type(style), _BANK_SHARE * size), width, measure)
            return KeyPanel(size, rows)

        return panel

    def key_setter(self, record: PuzzleRecord, measure: Measure, style: SheetOptions) -> PanelSetter:
        """The filled key."""
        return lambda size, width: KeyPanel(size, _key(record, codes_of(record), size, width, measure, style))

    def page_data(self, record: PuzzleRecord, style: SaveOptions) -> dict[str, Any]:
        """The alphabet, the words that hints reason with, and any word bank, which is only to be read."""
        return {
            "groups": [],
            "alphabet": _alphabet(record),
            "known": words_for_hints(record),
            "bank": [group._asdict() for group in _bank(record, style) if group.spellings],
            "unique": True,  # The page cannot look for another decoding, so it marks mistakes against the setter's.
        }


def _alphabet(record: PuzzleRecord) -> list[str]:
    """The grid's letters in their natural order, which tells nothing of their numbers."""
    language = language_of_words(record)
    return sorted(set(record.board.letters.values()), key=lambda letter: sort_key(letter, language))


def _shown(record: PuzzleRecord, style: SheetOptions) -> dict[str, str]:
    """How each letter of the alphabet is printed."""
    language = language_of_words(record)
    return {letter: printable(in_case(letter, style["case"], language)) for letter in _alphabet(record)}


def _key(
    record: PuzzleRecord, known: Collection[str], size: float, width: float, measure: Measure, style: SheetOptions
) -> list[KeyRow]:
    shown = _shown(record, style)
    letters = [shown[letter] * (letter in known) for letter in codes_of(record)]
    lettering = Lettering(least_type(style), 0, cornered=True, low=is_right_to_left(record))
    return list(key_rows(letters, lettering, size, width, measure))


def _bank(record: PuzzleRecord, style: SheetOptions) -> list[WordGroup]:
    if not style["word_bank"]:
        return []
    marked = style["mark_theme"]
    return [word_bank_of(record, style["case"], marked=marked)] + [legend_of(record)] * marked
