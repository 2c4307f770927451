"""All that is said to a solver, in one file for each language in the folder `catalogues`."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from gettext import c2py
from importlib.resources import files
from typing import Any

from pyzzle.errors import PyzzleError, unknown_name

_FOLDER = files("pyzzle.core") / "catalogues"
LANGUAGES = tuple(sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml")))


def catalogue_for(language: str, *, numeric: bool = False, kind: str = "") -> Mapping[str, Any]:
    """The catalogue of `language`, with the texts for numbers and for a `kind` of puzzle in place of the usual ones."""
    if not isinstance(language, str) or language not in LANGUAGES:
        raise PyzzleError(unknown_name("language", language, LANGUAGES))
    catalogue = dict(_read(language))
    numbers = catalogue["numbers"] if numeric else {}
    for changes in (numbers, catalogue.get(kind, {}), numbers.get(kind, {})):
        catalogue |= {table: catalogue[table] | changes.get(table, {}) for table in ("sheet", "explanation", "page")}
    return catalogue


def or_english(language: str) -> str:
    """`language` if it has a catalogue, or else "en"."""
    return language if language in LANGUAGES else "en"


def counted(language: str, forms: Sequence[str], count: int) -> str:
    """`count`, set in the one of `forms` that the language's plural rule chooses."""
    return forms[c2py(catalogue_for(language)["plural"])(count)].format(count)


@cache
def _read(language: str) -> Mapping[str, Any]:
    return tomllib.loads((_FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
