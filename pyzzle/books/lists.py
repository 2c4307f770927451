"""Reading a book's word lists, titling them, and packing them for the workers."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pyzzle.books.inputs import Input
from pyzzle.books.jobs import PackedList, Place, digest
from pyzzle.books.planning import Outline
from pyzzle.books.store import Entry
from pyzzle.core.word import Cells, Word
from pyzzle.errors import PyzzleError, collected_notes, warn
from pyzzle.making.screening import Screen
from pyzzle.options.declaration import part_of
from pyzzle.options.groups import BookOptions, ReadingOptions, WordSource
from pyzzle.text.messages import quoted
from pyzzle.words import bundled
from pyzzle.words.dictionary import Dictionary
from pyzzle.words.named import read_named, with_named
from pyzzle.words.vocabulary import Vocabulary

_NUMBERED = re.compile(r"(\d{1,3})[ _.)-]+(\D.*)")
_COUNTED = re.compile(r"([^\W\d_]{3,})0*(\d+)")


@dataclass
class BookList:
    """A list, and how it has done so far. `position` is its place among the lists that the user gave."""

    words: PackedList
    position: int
    whole_fingerprint: str  # That of the list before any unprintable words were left out.
    source: WordSource
    listed: Dictionary
    expected: Sequence[Word]  # The words whose absence from a puzzle is worth a note.
    theme: str | None  # That of a bundled list, or "" for a general one. A user's list has None.
    tries: int = 0
    misses: float = 0  # Its latest tries in a row that failed, as a share of those that it may have.
    used: Counter[Cells] = field(default_factory=Counter)
    repeats_itself: bool = False
    entries: dict[Place, Entry] = field(default_factory=dict)
    failure: str | None = None
    notes: dict[str, None] = field(default_factory=dict)


def read_lists(
    lists: Sequence[Input], outline: Outline, screen: Screen, options: BookOptions
) -> tuple[list[BookList], list[str]]:
    """The usable lists, and a message for each of the others.

    In `options`, the files to include and exclude give way to their words, which the workers and the keys need.
    """
    sources: dict[object, BookList] = {}
    dictionaries, failures = {}, {}
    for position, given in enumerate(lists):
        try:
            dictionaries[position] = _dictionary(given, options, is_alone=len(lists) == 1)
        except PyzzleError as error:
            failures[position] = f"The list {given.label} gave no puzzles. {error}"
    vocabularies = [listed.vocabulary for listed in dictionaries.values()]
    settled: Any = options
    settled |= {name: read_named(name, settled[name], vocabularies) for name in ("include", "exclude")}
    for position, listed in dictionaries.items():
        label = quoted(listed.name)
        try:
            source = book_list(lists[position].source, listed, position, screen, options)
        except PyzzleError as error:
            failures[position] = f"The list {label} gave no puzzles. {error}"
            continue
        if sources.setdefault(source.whole_fingerprint, source) is not source:
            warn(f"The list {label} repeats an earlier one, so it is used once.")
    usable = list(sources.values())
    if outline.titled or (not options["handout"] and any(source.theme for source in usable)):
        names = [None if source.words.name == Vocabulary.name else source.words.name for source in usable]
        for source, title in zip(usable, titles_for(names), strict=True):
            source.words = replace(source.words, title=title)
    return usable, [failures[position] for position in sorted(failures)]


def read_filler(screen: Screen, options: BookOptions) -> PackedList | None:
    """The printable words of the filler list, if there is one."""
    if options["filler"] is None:
        return None
    # These tell of the layout of the book's own lists.
    reading = _reading(options["filler"], options) | {"format": None, "column": None, "display": None, "sheet": None}
    listed = Dictionary(options["filler"], **reading)
    printable = _sifted(listed, screen, may_be_empty=True)
    return _packed(options["filler"], listed, printable, options) if printable else None


def _sifted(listed: Dictionary, screen: Screen, *, may_be_empty: bool = False) -> Dictionary:
    kept = screen.sifted(listed.vocabulary, may_be_empty=may_be_empty).words
    lost = [word.spelling for cells, word in listed.vocabulary.words.items() if cells not in kept]
    return listed - lost if lost else listed


def _reading(source: WordSource, options: BookOptions) -> ReadingOptions:
    """A `Dictionary` that has a language keeps it, and the book's is then only that of the headings."""
    own = source.vocabulary.language if isinstance(source, Dictionary) else None
    return part_of(ReadingOptions, options) | {"language": own or options["language"]}


def _packed(source: WordSource, listed: Dictionary, printable: Dictionary, options: BookOptions) -> PackedList:
    """The `printable` words, with an `origin` if `listed` is a bundled list that the user has not edited."""
    packed, name, folding = PackedList.of(printable), listed.name, listed.vocabulary.folding
    if not listed.vocabulary.is_bundled or name not in bundled.names():
        return packed
    if isinstance(source, Dictionary):
        with collected_notes():
            whole = Dictionary.folded_like(bundled.path_of(name), folding, min_weight=options["min_weight"])
        if whole.vocabulary.words != listed.vocabulary.words:
            return packed
    font = None if printable is listed else str(options["font"])
    rules = (folding.kana, folding.accents, folding.language, folding.script_rules)
    return replace(packed, origin=digest(name, rules, options["min_weight"], options["column"], font))


def _dictionary(given: Input, options: BookOptions, *, is_alone: bool) -> Dictionary:
    with collected_notes() as notes:
        listed = Dictionary(given.source, **_reading(given.source, options))
    listed.name = given.sheet or listed.name
    for note in notes:
        warn(note if is_alone else f"From {given.label}: {note}")
    return listed


def book_list(source: WordSource, listed: Dictionary, at: int, screen: Screen, options: BookOptions) -> BookList:
    """The list that was read from `source`, screened and packed. It stands `at` that place among the lists."""
    vocabulary, included = with_named(listed.vocabulary, options)
    screen.require(included)
    screen.require_named(vocabulary, options)
    if options["fit"] and not options["allow_missing"]:
        screen.require(vocabulary.words.values())
    printable = _sifted(listed, screen)
    packed = _packed(source, listed, printable, options)
    whole = (packed if printable is listed else PackedList.of(listed)).fingerprint
    least, most = options["min_length"] or 0, options["max_length"] or math.inf
    wanted = printable.vocabulary.words.values() if printable.vocabulary.is_short and not options["fit"] else ()
    expected = [word for word in wanted if least <= len(word.cells) <= most and word.cells not in vocabulary.excluded]
    printed = (options["name"], options["subtitle"], options["author"], options["copyright"], options["instructions"])
    own_texts = (options["introduction"], options["closing"])
    packed = replace(packed, printed_with=tuple(str(text) for text in (*printed, *own_texts) if text))
    # A bundled list that the user has renamed is titled as one of the user's own.
    theme = vocabulary.theme if vocabulary.is_bundled and listed.name in bundled.names() else None
    return BookList(packed, at, whole, source, listed, expected, theme)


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
