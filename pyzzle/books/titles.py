"""From the names of files and sheets to titles, as a person would print them."""

import re
import unicodedata
from collections.abc import Sequence

_NUMBERED = re.compile(r"(\d{1,3})[ _.)-]+(\D.*)")
_COUNTED = re.compile(r"([^\W\d_]{3,})0*(\d+)")


def titles_for(names: Sequence[str | None]) -> list[str | None]:
    """A title for each name: "02_farm_animals" gives "Farm animals", and "week3" gives "Week 3"."""
    named = [name for name in names if name]
    bare = dict(zip(named, _without_order_numbers(named), strict=True))
    return [_printed(bare[name]) or None if name else None for name in names]


def _without_order_numbers(names: list[str]) -> list[str]:
    """A number belongs to the title, as in "101 Dalmatians", unless it is padded or all the names have one."""
    parts = [_NUMBERED.fullmatch(name) for name in names]
    numbered = [found for found in parts if found]
    are_in_order = len(numbered) == len(names) > 1 or any(found[1].startswith("0") for found in numbered)
    # In "3 letter words" and "4 letter words", only the number tells the lists apart.
    if not are_in_order or len({found[2] for found in numbered}) < len(numbered):
        return names
    return [found[2] if found else name for name, found in zip(names, parts, strict=True)]


def _printed(name: str) -> str:
    # macOS stores the accents of a file's name apart from their letters.
    text = unicodedata.normalize("NFC", name)
    if not text.islower():
        return " ".join(text.replace("_", " ").split())
    space = "_" if "_" in text or " " in text else "-"
    words = " ".join(text.replace(space, " ").split())
    if counted := _COUNTED.fullmatch(words):
        words = f"{counted[1]} {counted[2]}"
    # Languages disagree on which other words of a title take a capital.
    return words[0].title() + words[1:]
