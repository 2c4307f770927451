"""What a list prints of a word besides the letters of its cells: an article, or another way to write it."""

import re
import unicodedata
from functools import cache

import regex

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, quoted

# The articles that a vocabulary list puts before a noun. The table is model-written.
_ARTICLES = {
    "ca": "el, la, els, les, l', un, una, uns, unes",
    "da": "en, et",
    "de": "der, die, das, ein, eine",
    "el": "ο, η, το, οι, τα, ένας, μια, μία, ένα",
    "en": "the, a, an",
    "es": "el, la, los, las, un, una, unos, unas",
    "fr": "le, la, les, l', un, une, des, du, de la, de l'",
    "hu": "a, az, egy",
    "it": "il, lo, la, i, gli, le, l', un, uno, una, un'",
    "nb": "en, ei, et",
    "nl": "de, het, een, 't",
    "no": "en, ei, et",
    "pt": "o, a, os, as, um, uma, uns, umas",
    "sv": "en, ett",
}
_NO_LETTER = regex.compile(r"[\p{P}\p{Z}]")
_ENDS_IN_BRACKETS = re.compile(r".+[(（]([^()（）]+)[)）]")
_SET_WIDE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")


def articles_of(language: str | None) -> re.Pattern[str]:
    """What finds an article of `language` at the start of a word. It refuses a language whose articles are unknown."""
    code, known = (language or "").partition("-")[0], ", ".join(_ARTICLES)
    if not code:
        text = "To leave articles out of the cells, name the list's language (--language): {known}."
        raise PyzzleError(Message("no_articles.no_language", text, known=known))
    if code not in _ARTICLES:
        text = "No articles are known for the language {language}, so none can be left out. They are known for {known}."
        raise PyzzleError(Message("no_articles.unknown", text, language=quoted(language), known=known))
    return _pattern(_ARTICLES[code])


def any_article() -> re.Pattern[str]:
    """What finds an article of any language at the start of a word."""
    return _pattern(", ".join(_ARTICLES.values()))


@cache
def _pattern(articles: str) -> re.Pattern[str]:
    """A noun of either gender has two, as in "el/la estudiante". Only an elided one needs no space after it."""
    one = "|".join(sorted(set(articles.split(", ")), key=len, reverse=True)).replace("'", "['’ʼ´`]")
    return re.compile(rf"^(?:(?:{one}) ?/ ?)*(?:{one})(?: |(?<=['’ʼ´`]))(?=\w)", re.IGNORECASE)


def as_printed(spelling: str, display: str) -> str:
    """The `display` text, and after it the spelling in brackets, unless the solver can read that from it."""
    if not display or _spells(display, spelling) or _spells(in_brackets(display), spelling):
        return display or spelling
    return f"{display}（{spelling}）" if _SET_WIDE.search(spelling) else f"{display} ({spelling})"


def in_brackets(text: str) -> str:
    """What stands in the brackets at the end of `text`, or ""."""
    return found[1] if (found := _ENDS_IN_BRACKETS.fullmatch(text)) else ""


def has_article(spelling: str, display: str) -> bool:
    """Whether `display` is the spelling after an article."""
    return _letters(display) != _letters(spelling) and _spells(display, spelling)


def share_a_word(first: str, second: str) -> bool:
    """Whether either text, or a word of it, is in the other. Small words such as "of" and "the" do not count."""

    def shows(text: str, other: str) -> bool:
        words = [word for word in map(_letters, _NO_LETTER.split(other)) if len(word) > 3 or not word.isascii()]
        return any(word and word in _letters(text) for word in [*words, _letters(any_article().sub("", other))])

    return shows(first, second) or shows(second, first)


def _spells(text: str, spelling: str) -> bool:
    return _letters(spelling) in (_letters(text), _letters(any_article().sub("", text)))


def _letters(text: str) -> str:
    return str(_NO_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold()))
