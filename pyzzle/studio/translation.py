"""The library's messages as the page words them, from one file for each language in the folder `messages`."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from pyzzle.text.catalogue import theme_of, titles_of
from pyzzle.text.messages import Message, Template, quoted
from pyzzle.words import bundled

LANGUAGES = ("en", "ja")

Worded = dict[str, str]


def language_of(headers: Mapping[str, str]) -> str:
    """The language that a request asks for first, if the studio has it, and else English."""
    asked = headers.get("accept-language", "")[:2].lower()
    return asked if asked in LANGUAGES else "en"


def worded(message: str) -> Worded:
    """A message in every language, so that the page may store it and change its language later."""
    return {language: in_language(message, language) for language in LANGUAGES}


def worded_notes(notes: Iterable[str]) -> list[Worded]:
    """Each different note, in every language."""
    return [worded(note) for note in dict.fromkeys(notes)]


def in_language(message: str, language: str) -> str:
    """A message in one language. Plain text stays as it is, but for half characters, which JSON cannot carry."""
    return _Wording(language).of(message).encode(errors="replace").decode()


def worded_list(name: str) -> dict[str, Any]:
    """A bundled list's name and size, with its language and subject in every language."""
    size, language, subject = bundled.describe(name)
    japanese, title = catalogue("ja-lists"), titles_of(theme_of(name)).get("ja", subject)
    return {
        "name": name,
        "size": size,
        "language": {"en": language, "ja": japanese["languages"].get(language, language)},
        "subject": {"en": subject, "ja": japanese["subjects"].get(name, title)},
    }


@cache
def catalogue(name: str) -> Mapping[str, Any]:
    """The tables in a file of `messages`. A language has `messages` by key, and `terms` by name."""
    return tomllib.loads((files("pyzzle.studio") / "messages" / f"{name}.toml").read_text(encoding="utf-8"))


class _Wording(Template):
    def __init__(self, language: str) -> None:
        self._catalogue = catalogue(language)

    def of(self, message: str) -> str:
        if not isinstance(message, Message):
            return message
        if message.key == "term":
            return str(self._catalogue["terms"].get(message, message))
        template = self._catalogue["messages"].get(message.key, message.template)
        return self.vformat(template, (), message.values)

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return quoted(value) if conversion == "r" and isinstance(value, str) else value

    def format_field(self, value: Any, format_spec: str) -> str:
        return super().format_field(self.of(value) if isinstance(value, str) else value, format_spec)
