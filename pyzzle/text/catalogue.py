"""All that is said to a solver: a file for each language in `catalogues`, and the titles in `themes.toml`."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from gettext import c2py
from importlib.resources import files
from typing import Any

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import unknown_name

_FOLDER = files("pyzzle.text") / "catalogues"
LANGUAGES = tuple(sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml")))
_VARIANT = re.compile(r"^western_|_(english|japanese|kanto|ww)$")


def catalogue_for(language: str, *, numeric: bool = False, kind: str = "") -> Mapping[str, Any]:
    """The catalogue of `language`, with the texts for numbers and for a `kind` of puzzle in place of the usual ones."""
    if not isinstance(language, str) or language not in LANGUAGES:
        raise PyzzleError(unknown_name("language", language, LANGUAGES))
    catalogue = dict(_read(language))
    numbers = catalogue["numbers"] if numeric else {}
    for changes in (numbers, catalogue.get(kind, {}), numbers.get(kind, {})):
        catalogue |= {table: catalogue[table] | changes.get(table, {}) for table in ("sheet", "explanation", "page")}
    return catalogue


def characters_of(language: str) -> set[str]:
    """Every character that the catalogue of `language` says."""
    return set(json.dumps(_read(language), ensure_ascii=False))


def or_english(language: str) -> str:
    """`language` if it has a catalogue, or else "en"."""
    return language if language in LANGUAGES else "en"


def counted(language: str, forms: Sequence[str], count: int) -> str:
    """`count`, set in the one of `forms` that the language's plural rule chooses."""
    return forms[c2py(catalogue_for(language)["plural"])(count)].format(count)


@cache
def _read(language: str) -> Mapping[str, Any]:
    return tomllib.loads((_FOLDER / f"{language}.toml").read_text(encoding="utf-8"))


def theme_of(list_name: str) -> str:
    """The theme of a bundled list, such as "birds" for birds_english. A general list has "" for its theme."""
    theme = _VARIANT.sub("", list_name)
    return theme if titles_of(theme) else ""


def titles_of(theme: str) -> Mapping[str, str]:
    """The theme's title in each language that has a catalogue, and under "kana" its reading. Empty if it has none."""
    return _titles().get(theme, {})


@cache
def _titles() -> dict[str, dict[str, str]]:
    data = tomllib.loads((files("pyzzle.text") / "themes.toml").read_text(encoding="utf-8"))
    columns, rows = data["columns"], data["titles"]
    for prefecture, own_names in data["prefectures"].items():
        names = [prefecture.title()] * (len(columns) - len(own_names)) + own_names
        rows[prefecture] = map(str.format, data["municipalities"], names)
    return {theme: dict(zip(columns, row, strict=True)) for theme, row in rows.items()}
