"""Reading a word list from a file or a Python object."""

import os
from collections.abc import Iterable, Mapping

from pyzzle.errors import PyzzleError
from pyzzle.files import read_bytes
from pyzzle.words.entries import Entries, check_count, check_weight


def read_entries(source: object, encoding: str | None = None) -> Entries:
    """The entries of a file, a mapping of weights, or a list of words or (word, weight) pairs."""
    entries = Entries()
    if isinstance(source, str | os.PathLike):
        try:
            text = read_bytes(source).decode(encoding or "utf-8-sig")
        except (UnicodeError, LookupError) as error:
            raise PyzzleError(f"Cannot read {source} as text: {error}.") from None
        source = [_split_weight(line) for line in text.splitlines() if line.strip()]
    if not isinstance(source, Iterable):
        raise PyzzleError(f"A word list is a path, a list or a mapping, not {source!r}.")
    for item in source.items() if isinstance(source, Mapping) else source:
        word, weight = item if isinstance(item, tuple | list) and len(item) == 2 else (item, 0)
        if not isinstance(word, str):
            raise PyzzleError(f"A word must be text, not {word!r}.")
        entries.append(word, check_weight(weight, repr(word)))
        check_count(len(entries.spellings))
    return entries


def _split_weight(line: str) -> tuple[str, float]:
    try:
        word, weight = line.rsplit(maxsplit=1)
        return word, float(weight)
    except ValueError:
        return line, 0
