"""The word list that a puzzle is made from."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, Self, Union

from pyzzle.core.word import Cells, Word
from pyzzle.errors import PyzzleError, some_of, warn
from pyzzle.files import FilePath
from pyzzle.words import bundled
from pyzzle.words.preview import preview_html
from pyzzle.words.reading.entries import Entries, check_count, check_weight
from pyzzle.words.reading.reader import name_of, read_entries
from pyzzle.words.spelling import Folding, tidy, to_cells
from pyzzle.words.vocabulary import collect_words

if TYPE_CHECKING:
    import pandas as pd

WordSource = Union[FilePath, Iterable[Any], Mapping[str, Any], "pd.DataFrame", "Dictionary"]


class _Dataset:
    """The bundled lists, as attributes or items. Each access gives a fresh copy."""

    @property
    def dict_list(self) -> list[str]:
        """The names of the bundled lists."""
        return bundled.names()

    def __getitem__(self, name: str) -> "Dictionary":
        return Dictionary(bundled.path_of(name))

    def __getattr__(self, name: str) -> "Dictionary":
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            path = bundled.path_of(name)
        except PyzzleError as error:
            raise _UnknownList(*error.args) from None
        return Dictionary(path)

    def __iter__(self) -> Iterator[str]:
        return iter(self.dict_list)

    def __dir__(self) -> list[str]:
        return ["dict_list", *self.dict_list]

    def __repr__(self) -> str:
        return f"<bundled word lists: {', '.join(self.dict_list)}>"


class _UnknownList(PyzzleError, AttributeError):
    """Also an AttributeError, so that `hasattr` works."""


class Dictionary:
    """A list of different words, each with a weight and perhaps a clue.

    `source` is a file (text, CSV, JSON or xlsx; "-" for stdin), a bundled list's name, a list of words, a mapping
    from word to weight, or a DataFrame. `encoding` overrides the guess for a file. Words that are merged or
    skipped are reported in a `PyzzleWarning`. With `fold_kana`, small kana fill cells as large ones
    and hiragana as katakana; with `strip_accents`, É fills a cell as E. Lists keep the spelling.
    """

    dataset: ClassVar[_Dataset] = _Dataset()

    def __init__(
        self,
        source: WordSource | None = None,
        *,
        encoding: str | None = None,
        fold_kana: bool = False,
        strip_accents: bool = False,
    ) -> None:
        self.name: str = name_of(source)
        self._folding = Folding(bool(fold_kana), bool(strip_accents))
        self._words: dict[Cells, Word] = {}
        if isinstance(source, Dictionary):
            self.name = source.name
            self._folding = Folding(fold_kana or source._folding.kana, strip_accents or source._folding.accents)
        if source is not None:
            with _no_garbage_collection():
                self._take(_entries_of(source, encoding), required=True)

    @property
    def word(self) -> list[str]:
        """The spellings, in order."""
        return [word.spelling for word in self._words.values()]

    @property
    def weight(self) -> list[float]:
        """The weights, in the order of `word`; 0 for a word without one."""
        return [word.weight for word in self._words.values()]

    @property
    def clue(self) -> list[str]:
        """The clues, in the order of `word`; "" for a word without one."""
        return [word.clue for word in self._words.values()]

    def add(self, words: WordSource, weight: float | None = None, clue: str = "") -> None:
        """Add one word, with its weight and clue, or anything that `Dictionary` reads (a file as a `Path`)."""
        if isinstance(words, str):
            entries = Entries([words], [check_weight(weight or 0, words)], [str(clue)])
        elif weight is not None or clue:
            raise PyzzleError("`weight` and `clue` go with one word. For several, pass a mapping or tuples.")
        else:
            entries = _entries_of(words, None)
        self._take(entries, required=False)

    def remove(self, words: "str | Iterable[str]") -> None:
        """Remove one word or several. If any is not listed, none is removed."""
        spellings = _spellings_of(words)
        keys = self._cells_of(spellings)
        missing = [spelling for spelling, key in zip(spellings, keys, strict=True) if key not in self._words]
        if missing:
            raise PyzzleError(f"Cannot remove {some_of([repr(word) for word in missing])}: not in the list.")
        for key in keys:
            self._words.pop(key, None)

    def calc_weight(self) -> None:
        """Set each weight to the sum, over the word's cells, of how often that letter occurs in the list."""
        frequency = Counter(chain.from_iterable(self._words))
        for cells, word in self._words.items():
            self._words[cells] = word._replace(weight=sum(frequency[letter] for letter in cells))

    def delete_unusable_words(self) -> list[str]:
        """Remove the words that share no letter with any other, and return their spellings."""
        holders = Counter(chain.from_iterable(map(set, self._words)))
        unusable = [cells for cells in self._words if all(holders[letter] == 1 for letter in cells)]
        return [self._words.pop(cells).spelling for cells in unusable]

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.word)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._cells_of([word])[0] in self._words

    def __add__(self, words: WordSource) -> Self:
        total = self.__copy__()
        total.add(words)
        return total

    def __sub__(self, words: "str | Iterable[str]") -> Self:
        rest = self.__copy__()
        for key in self._cells_of(_spellings_of(words)):
            rest._words.pop(key, None)
        return rest

    def __repr__(self) -> str:
        return f"<Dictionary {self.name!r}: {len(self):,} words>"

    def _repr_html_(self) -> str:
        return preview_html(self.name, self._words.values())

    def __copy__(self) -> Self:
        copy = type(self)()
        copy.name, copy._folding, copy._words = self.name, self._folding, dict(self._words)
        return copy

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format_version": 1,
            "name": self.name,
            "fold_kana": self._folding.kana,
            "strip_accents": self._folding.accents,
            "words": [tuple(word) for word in self._words.values()],
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format_version"] > 1:
            raise PyzzleError("This word list was pickled by a newer pyzzle. Upgrade to open it.")
        self.name = state["name"]
        self._folding = Folding(state["fold_kana"], state["strip_accents"])
        self._words = {fields[0]: Word(*fields) for fields in state["words"]}

    def _cells_of(self, spellings: list[str]) -> list[Cells]:
        return to_cells(tidy(spellings), self._folding)

    def _take(self, entries: Entries, *, required: bool) -> None:
        words, notes = collect_words(entries, self._folding, self._words)
        check_count(len(words))
        if required and not words:
            raise PyzzleError(" ".join([f"The word list {self.name!r} is empty.", *notes]))
        self._words = words
        for note in notes:
            warn(note)


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """A large list makes millions of tuples and no cycles; collecting meanwhile would double the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def _entries_of(source: WordSource, encoding: str | None) -> Entries:
    if isinstance(source, Dictionary):
        return Entries(source.word, source.weight, source.clue)
    return read_entries(source, encoding)


def _spellings_of(words: object) -> list[str]:
    spellings: list[Any] = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else [words]
    for spelling in spellings:
        if not isinstance(spelling, str):
            raise PyzzleError(f"A word must be text, not {spelling!r}.")
    return spellings


def words_in(dictionary: Dictionary) -> dict[Cells, Word]:
    """The words with their cells, for the rest of the library."""
    return dictionary._words


def folded_like(dictionary: Dictionary, source: WordSource) -> Dictionary:
    """The words of `source`, with cells that can cross those of `dictionary`."""
    return Dictionary(source, fold_kana=dictionary._folding.kana, strip_accents=dictionary._folding.accents)


def look_up(dictionary: Dictionary, spelling: str) -> Word:
    """The listed word that `spelling` means, or a new one folded as the list is."""
    (cells,) = dictionary._cells_of([spelling])
    return dictionary._words.get(cells) or Word(cells, tidy([spelling])[0])


def as_dictionary(source: WordSource) -> Dictionary:
    """A snapshot of a dictionary, or else the words of a file, a bundled list's name or a Python object."""
    dictionary = source.__copy__() if isinstance(source, Dictionary) else Dictionary(source)
    if not dictionary:
        raise PyzzleError("The word list is empty. Add words to it first.")
    return dictionary
