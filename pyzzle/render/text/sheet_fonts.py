"""The fonts that suit a puzzle's language, and what happens if none can print its headings."""

from dataclasses import replace

from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import FilePath
from pyzzle.options.groups import SheetOptions
from pyzzle.render.text.coverage import missing_characters
from pyzzle.render.text.font_sources import REGIONAL, where_to_get
from pyzzle.render.text.fonts import FontStack, fonts_for
from pyzzle.render.text.language import language_named, language_of
from pyzzle.text.catalogue import LANGUAGES, characters_of
from pyzzle.text.messages import Message, quoted, sentences


def fonts_of(record: PuzzleRecord, style: SheetOptions) -> FontStack:
    """The fonts of a puzzle's sheet. Chinese words keep their own forms under headings in English, say."""
    stated = (style["language"] or record.language, record.language, None)
    languages = (language_of(replace(record, language=code)) for code in stated)
    return fonts_for(style["font"], next((code for code in languages if code in (*REGIONAL, "ja")), ""))


def require_wording(language: str | None, font: FilePath | None = None) -> None:
    """Refuse a language that was asked for, if the fonts cannot print its headings."""
    if language and (lack := _lack(language_named(language), font)):
        raise PyzzleError(sentences(*lack))


def with_printable_wording(record: PuzzleRecord, style: SheetOptions) -> PuzzleRecord:
    """`record`, or with a warning the same in English, if the fonts cannot print the headings of its own language."""
    require_wording(style["language"], style["font"])
    if style["language"] or not (lack := _lack(language_of(record), style["font"])):
        return record
    warn(sentences(lack[0], Message("headings_in_english", "They are in English instead."), lack[1]))
    return replace(record, language="en")


def _lack(language: str, font: FilePath | None) -> tuple[str, str] | None:
    """What the fonts lack for the wording of `language` and where to get it, if anything."""
    if language not in REGIONAL or language not in LANGUAGES:
        return None
    if not (missing := missing_characters(characters_of(language), fonts_for(font, language).width)):
        return None
    text = "No available font can print the headings in the language {language}."
    return Message("headings_without_font", text, language=quoted(language)), where_to_get(missing)
