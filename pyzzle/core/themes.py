"""The titles of the bundled lists that have a theme, from `themes.toml`."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

_VARIANT = re.compile(r"^western_|_(english|japanese|kanto|ww)$")


def theme_of(list_name: str) -> str:
    """The theme of a bundled list, such as "birds" for birds_english. A general list has "" for its theme."""
    theme = _VARIANT.sub("", list_name)
    return theme if titles_of(theme) else ""


def titles_of(theme: str) -> Mapping[str, str]:
    """The theme's title in each language that has a catalogue, and under "kana" its reading. Empty if it has none."""
    return _titles().get(theme, {})


@cache
def _titles() -> dict[str, dict[str, str]]:
    data = tomllib.loads((files("pyzzle.core") / "themes.toml").read_text(encoding="utf-8"))
    columns, rows = data["columns"], data["titles"]
    for prefecture, own_names in data["prefectures"].items():
        names = [prefecture.title()] * (len(columns) - len(own_names)) + own_names
        rows[prefecture] = map(str.format, data["municipalities"], names)
    return {theme: dict(zip(columns, row, strict=True)) for theme, row in rows.items()}
