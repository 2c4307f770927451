"""The word list that a puzzle is made from."""

import gc
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from typing import Any, ClassVar, Self, Unpack

from pyzzle.core.record import joined_credits
from pyzzle.core.word import Cells, Word
from pyzzle.errors import PyzzleError, warn
from pyzzle.markup.elements import paragraph, table, view
from pyzzle.options.declaration import resolved, with_options
from pyzzle.options.groups import ReadingOptions, WordSource
from pyzzle.text.conventions import with_conventions
from pyzzle.text.display import articles_of
from pyzzle.text.messages import Message, sentences, some_of
from pyzzle.text.spelling import Folding
from pyzzle.words import bundled
from pyzzle.words.reading.entries import Entries, check_count, check_weight
from pyzzle.words.reading.reader import is_bundled, name_of, read_entries
from pyzzle.words.vocabulary import Vocabulary, collect_words

_ROWS = 10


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
            raise _UnknownList(error.message) from None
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

    `source` is a file (text, CSV, JSON or a workbook; "-" for stdin), a bundled list's name, a list of words, a
    mapping from word to weight, or a DataFrame. Words that are merged or skipped are named in a `PyzzleWarning`.
    A word keeps its spelling in printed lists, however its cells are folded. With a `language`, the cells are as that
    language's setters write them, and the list's puzzles are in that language. With `display` or `strip_articles`,
    lists print more than the cells hold, as in 大福（ダイフク） and "der Tisch".
    """

    dataset: ClassVar[_Dataset] = _Dataset()
    # The vocabulary's own mapping while nobody else holds it, so that removing words one by one copies it only once.
    _unshared: dict[Cells, Word] | None = None

    @with_options
    def __init__(self, source: WordSource | None = None, **options: Unpack[ReadingOptions]) -> None:
        self._read(source, Folding(), options)

    @classmethod
    def folded_like(cls, source: WordSource, earlier: Folding, **options: Unpack[ReadingOptions]) -> "Dictionary":
        """The list, folded so that its words can cross those of an `earlier` one. This is for pyzzle's own use."""
        if isinstance(source, Dictionary) and not options:
            folding = source.vocabulary.folding
            if folding.following(earlier) == folding:
                return source
        dictionary = cls()
        dictionary._read(source, earlier, resolved(ReadingOptions, options))
        return dictionary

    def _read(self, source: WordSource | None, earlier: Folding, options: ReadingOptions) -> None:
        like = _known_of(source)
        language = options["language"] or like.language
        asked = Folding(bool(options["fold_kana"]), bool(options["strip_accents"]), with_conventions(language))
        folding = asked.following(replace(like.folding, language=None) if language else like.folding).following(earlier)
        if options["strip_articles"]:
            articles_of(language)
        # A list that has lost its articles must not lose more: "the A team" is ATEAM.
        articles = language if options["strip_articles"] and not like.articles else None
        self._vocabulary = replace(like, folding=folding, language=language, words={}, articles=articles)
        if source is not None:
            with _no_garbage_collection():
                self._take(_entries_of(source, options), required=True)
        self._vocabulary = replace(self._vocabulary, articles=articles or like.articles)

    def crediting(self, credit: str) -> Self:
        """A copy whose puzzles carry one more credit. This is for pyzzle's own use."""
        return self._holding(replace(self.vocabulary, credit=joined_credits(self._vocabulary.credit, credit)))

    def revised(self, words: Iterable[Word]) -> Self:
        """A copy with these words in place of those that have the same cells. This is for pyzzle's own use."""
        return self._holding(self.vocabulary.including(words))

    @property
    def vocabulary(self) -> Vocabulary:
        """The list as it is now, for pyzzle's own use."""
        self._unshared = None
        return self._vocabulary

    @property
    def name(self) -> str:
        """What the list is called: at first, the name of its file."""
        return self._vocabulary.name

    @name.setter
    def name(self, name: str) -> None:
        self._vocabulary = replace(self._vocabulary, name=name)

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

    @property
    def display(self) -> list[str]:
        """What a list prints besides the spellings, or with their articles, in the order of `word`; "" for neither."""
        return [word.display for word in self._words.values()]

    def add(self, words: WordSource, weight: float | None = None, clue: str = "") -> None:
        """Add one word, with its weight and clue, or anything that `Dictionary` reads (a file as a `Path`)."""
        if isinstance(words, str):
            entries, other = Entries([words], [check_weight(weight or 0, words)], [str(clue)]), Vocabulary()
        elif weight is not None or clue:
            raise PyzzleError("`weight` and `clue` go with one word. For several, pass a mapping or tuples.")
        else:
            entries, other = _entries_of(words, {}), _known_of(words)
        mine, added = self._vocabulary, frozenset[str]()
        if origins := mine.origins | other.origins:
            added = added.union(
                mine.added if mine.origins else self.word, other.added if other.origins else entries.spellings
            )
        self._take(entries, required=False)
        self._vocabulary = replace(self._vocabulary, is_bundled=False, origins=origins, added=added)

    def remove(self, words: "str | Iterable[str]") -> None:
        """Remove one word or several. If any is not listed, none is removed."""
        spellings = _spellings_of(words)
        keys = self._vocabulary.cells_of(spellings)
        missing = [spelling for spelling, key in zip(spellings, keys, strict=True) if key not in self._words]
        if missing:
            raise PyzzleError(f"Cannot remove {some_of([repr(word) for word in missing])}: not in the list.")
        if self._unshared is None or self._unshared is not self._words:
            self._unshared = dict(self._words)
            self._vocabulary = replace(self._vocabulary, words=self._unshared)
        for key in keys:
            self._unshared.pop(key, None)

    def calc_weight(self) -> None:
        """Set each weight to the sum, over the word's cells, of how often that letter occurs in the list."""
        frequency = Counter(chain.from_iterable(self._words))
        self._vocabulary = self._vocabulary.including(
            word._replace(weight=sum(frequency[letter] for letter in cells)) for cells, word in self._words.items()
        )

    def delete_unusable_words(self) -> list[str]:
        """Remove the words that share no letter with any other, and return their spellings."""
        holders = Counter(chain.from_iterable(map(set, self._words)))
        unusable = [word for cells, word in self._words.items() if all(holders[letter] == 1 for letter in cells)]
        self._vocabulary = self._vocabulary.without(word.cells for word in unusable)
        return [word.spelling for word in unusable]

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.word)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._vocabulary.cells_of([word])[0] in self._words

    def __add__(self, words: WordSource) -> Self:
        total = self.__copy__()
        total.add(words)
        return total

    def __sub__(self, words: "str | Iterable[str]") -> Self:
        return self._holding(self._vocabulary.without(self._vocabulary.cells_of(_spellings_of(words))))

    def __repr__(self) -> str:
        return f"<Dictionary {self.name!r}: {len(self):,} words>"

    def _repr_html_(self) -> str:
        return preview_html(self.name, self._words.values())

    def __copy__(self) -> Self:
        return self._holding(self.vocabulary)

    def __getstate__(self) -> dict[str, Any]:
        return self._vocabulary.packed()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._vocabulary = Vocabulary.unpacked(state)

    @classmethod
    def _holding(cls, vocabulary: Vocabulary) -> Self:
        dictionary = cls()
        dictionary._vocabulary = vocabulary
        return dictionary

    @property
    def _words(self) -> Mapping[Cells, Word]:
        return self._vocabulary.words

    def _take(self, entries: Entries, *, required: bool) -> None:
        words, notes = collect_words(entries, self._vocabulary)
        check_count(len(words))
        if required and not words:
            raise PyzzleError(
                sentences(Message("empty_list", "The word list {name!r} is empty.", name=self.name), *notes)
            )
        credit = joined_credits(self._vocabulary.credit, entries.credit)
        self._vocabulary = replace(self._vocabulary, words=words, credit=credit)
        if entries.too_light and not self._vocabulary.is_bundled:
            light = self._vocabulary.cells_of(entries.too_light)
            self._vocabulary = replace(self._vocabulary, as_read=[*self._vocabulary.as_read, *light])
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


def _known_of(source: WordSource | None) -> Vocabulary:
    """What is known of a list before it is read."""
    if isinstance(source, Dictionary):
        return source.vocabulary
    name = name_of(source)
    if not is_bundled(source):
        return Vocabulary(name)
    return Vocabulary(name, is_bundled=True, origins=frozenset([name]).intersection(bundled.names()))


def _entries_of(source: WordSource, options: ReadingOptions) -> Entries:
    if isinstance(source, Dictionary):
        entries = Entries(
            source.word, source.weight, source.clue, credit=source.vocabulary.credit, displays=source.display
        )
    else:
        entries = read_entries(source, options)
    if (min_weight := options.get("min_weight")) is not None:
        entries.cut(check_weight(min_weight, "min_weight"))
    return entries


def _spellings_of(words: object) -> list[str]:
    spellings: list[Any] = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else [words]
    for spelling in spellings:
        if not isinstance(spelling, str):
            raise PyzzleError(f"A word must be text, not {spelling!r}.")
    return spellings


def vocabulary_of(source: WordSource, like: Folding | None = None, *, whole: bool = False) -> Vocabulary:
    """The words of anything that `Dictionary` reads, folded to cross words that were folded `like` this.

    They are for making puzzles, and so lack a bundled list's unfit words. The `whole` list is for looking words up.
    """
    vocabulary = Dictionary.folded_like(source, like or Folding()).vocabulary
    if not vocabulary.is_bundled:
        vocabulary = replace(
            vocabulary, as_read={*vocabulary.as_read, *vocabulary.words} if vocabulary.as_read else vocabulary.words
        )
    if not whole and vocabulary.unfit:
        vocabulary = vocabulary.without(vocabulary.unfit)
    if not vocabulary.words:
        raise PyzzleError(Message("no_words_left", "The word list is empty. Add words to it first."))
    return vocabulary


def preview_html(name: str, words: Collection[Word]) -> str:
    """The first words, with their display texts, weights and clues if the list has any."""
    fields = {"word": "spelling"} | {
        f: f for f in ("display", "weight", "clue") if any(getattr(word, f) for word in words)
    }
    rows = [[getattr(word, field) for field in fields.values()] for word in islice(words, _ROWS)]
    count = "1 word" if len(words) == 1 else f"{len(words):,} words"
    lengths = sorted({len(word.cells) for word in words})
    sizes = f" of {' to '.join(map(str, dict.fromkeys([lengths[0], lengths[-1]])))} cells" if words else ""
    return view(paragraph(count + sizes, name), table(list(fields), [*rows, len(words) - len(rows)]))
