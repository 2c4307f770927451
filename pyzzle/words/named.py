"""The words that the options `include` and `exclude` name, one by one or in files."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import as_path
from pyzzle.text.messages import Message, quoted, some_of
from pyzzle.words.dictionary import Dictionary
from pyzzle.words.reading.entries import Entries
from pyzzle.words.reading.reader import read_entries
from pyzzle.words.vocabulary import Vocabulary

# "St. Louis" and "U.S.A." have no suffix.
_LIKE_A_FILE = re.compile(r"[/\\]|\.(?:[a-z][a-z\d]{1,3}|jsonl|numbers)$", re.IGNORECASE)


class Named(NamedTuple):
    """A word that is never taken for the name of a file, with what its list said of it."""

    spelling: str
    weight: float = 0
    clue: str = ""
    display: str = ""


def files_named(options: Mapping[str, Any]) -> list[Path]:
    """The files that `include` and `exclude` name."""
    return [as_path(item) for item in (*options.get("include", ()), *options.get("exclude", ())) if _is_file(item)]


def read_named(option: str, items: Iterable[object], lists: Sequence[Vocabulary]) -> list[Named]:
    """The words among the `items` of an option, and those of the files and dictionaries among them.

    A text that looks like the name of a file must be one, unless one of the `lists` has it as a word, like AC/DC.
    """
    named: list[Named] = []
    for item in items:
        if isinstance(item, Named):
            named.append(item)
        elif isinstance(item, Dictionary):
            named += map(Named, item.word, item.weight, item.clue, item.display)
        elif _is_file(item):
            if isinstance(item, str) and not _LIKE_A_FILE.search(item):
                warn(f"Took {item!r} as a file of words to {option}, since there is a file of that name.")
            entries = read_entries(as_path(item), {})
            for note in entries.notes:
                warn(f"From {str(item)!r}: {note}")
            named += (Named(*row) for row in entries.rows())
        elif not isinstance(item, str):
            raise PyzzleError(f"`{option}` takes words or files, not {item!r}.")
        elif _LIKE_A_FILE.search(item) and not any(_spells_so(vocabulary, item) for vocabulary in lists):
            raise PyzzleError(
                f"There is no file {item!r} of words to {option}. If it is a word, write it without dots and slashes.",
                kind="no_file",
            )
        else:
            named.append(Named(item))
    return named


def with_named(vocabulary: Vocabulary, options: Mapping[str, Any]) -> tuple[Vocabulary, list[Word]]:
    """The list without the excluded words, and the words to include. All are folded as the list is."""
    if not (options["include"] or options["exclude"]):
        return vocabulary, []
    included, excluded = (_words_of(option, options[option], vocabulary) for option in ("include", "exclude"))
    unwanted = {word.cells for word in excluded}
    if both := [quoted(word.spelling) for word in included if word.cells in unwanted]:
        raise PyzzleError(
            Message("included_and_excluded", "Cannot both include and exclude {words}.", words=some_of(both))
        )
    # A list of banned words is mostly of words that a list lacks, but to miss with all that were typed is a slip.
    typed = [quoted(item) for item in options["exclude"] if isinstance(item, str) and not _is_file(item)]
    if typed and options.get("filler") is None and not any(map(vocabulary.known, unwanted)):
        text = "Nothing is excluded, since the list does not have {words}."
        warn(Message("nothing_excluded", text, words=some_of(typed)))
    if not (rest := vocabulary.excluding(unwanted)).words and not included:
        raise PyzzleError(Message("all_excluded", "Every word of the list is excluded."))
    return rest, included


def _words_of(option: str, items: Iterable[object], vocabulary: Vocabulary) -> list[Word]:
    """The different words that an option names. A listed word, which its display text names too, keeps its details."""
    named = read_named(option, items, [vocabulary])
    typed = vocabulary.words_for(Entries.of(named))
    displayed = {word.display: word for word in vocabulary.words.values() if word.display}
    words: dict[object, Word] = {}
    for entry, word in zip(named, typed, strict=True):
        if listed := vocabulary.words.get(word.cells) or displayed.get(word.spelling):
            word = listed._replace(clue=listed.clue or word.clue, display=listed.display or word.display)
        if len(word.cells) < 2 and option == "include":
            text = "`include` takes words of two or more letters, not {word}."
            raise PyzzleError(Message("short_included", text, word=quoted(entry.spelling)))
        words.setdefault(word.cells, word)
    return list(words.values())


def _is_file(item: object) -> bool:
    # A text may be too long for a path, which `Path.is_file` raises on.
    return isinstance(item, os.PathLike) or (
        isinstance(item, str) and os.path.isfile(os.path.expanduser(item))  # noqa: PTH111, PTH113
    )


def _spells_so(vocabulary: Vocabulary, text: str) -> bool:
    listed = vocabulary.words.get(vocabulary.cells_of([text])[0])
    return listed is not None and listed.spelling.casefold() == text.casefold()
