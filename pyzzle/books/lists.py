"""Reading a book's word lists, and packing them for the workers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pyzzle.books.earlier_lists import earlier_fingerprint
from pyzzle.books.inputs import Input
from pyzzle.books.jobs import PackedList, Place, Recipe
from pyzzle.books.planning import Outline
from pyzzle.books.store import Entry, Store
from pyzzle.books.titles import titles_for
from pyzzle.core.word import Cells, Word
from pyzzle.errors import PyzzleError, collected_notes, notes_to, quoted, warn
from pyzzle.making.screening import Screen
from pyzzle.options.declaration import part_of
from pyzzle.options.groups import BookOptions, ReadingOptions, WordSource
from pyzzle.words import bundled
from pyzzle.words.dictionary import Dictionary
from pyzzle.words.vocabulary import Vocabulary


@dataclass
class Contributor:
    """A list, and how it has done so far. `position` is its place among the lists that the user gave."""

    words: PackedList
    position: int
    whole_fingerprint: str  # That of the list before any unprintable words were left out.
    earlier_fingerprint: str | None  # That of a bundled list before it was revised.
    credit: str
    expected: Sequence[Word]  # The words whose absence from a puzzle is worth a note.
    language: str | None
    theme: str | None  # That of a bundled list, or "" for a general one. A user's list has None.
    first_spelling: "Contributor | None" = None  # The list as version 0.1.0 put it in cells, if that differs.
    tries: int = 0
    misses: float = 0  # Its latest tries in a row that failed, as a share of those that it may have.
    used: Counter[Cells] = field(default_factory=Counter)
    repeats_itself: bool = False
    entries: dict[Place, Entry] = field(default_factory=dict)
    failure: str | None = None
    notes: dict[str, None] = field(default_factory=dict)


def read_lists(
    lists: Sequence[Input], outline: Outline, screen: Screen, options: BookOptions
) -> tuple[list[Contributor], list[str]]:
    """The usable lists, and a message for each of the others."""
    sources: dict[object, Contributor] = {}
    failures = []
    for position, given in enumerate(lists):
        label = given.label
        try:
            listed = _dictionary(given, options, is_alone=len(lists) == 1)
            label = quoted(listed.name)
            source = _contributor(listed, position, screen, options)
            source.first_spelling = _first_spelling(given, listed, position, screen, options)
        except PyzzleError as error:
            failures.append(f"The list {label} gave no puzzles. {error}")
            continue
        if sources.setdefault(source.whole_fingerprint, source) is not source:
            warn(f"The list {label} repeats an earlier one, so it is used once.")
    usable = list(sources.values())
    if outline.titled:
        names = [None if source.words.name == Vocabulary.name else source.words.name for source in usable]
        for source, title in zip(usable, titles_for(names), strict=True):
            source.words = replace(source.words, title=title)
    return usable, failures


def read_filler(screen: Screen, options: BookOptions) -> PackedList | None:
    """The printable words of the filler list, if there is one."""
    if options["filler"] is None:
        return None
    # These three tell of the layout of the book's own lists.
    reading = _reading(options["filler"], options) | {"format": None, "column": None, "sheet": None}
    listed = Dictionary(options["filler"], **reading)
    printable = _sifted(listed, screen, may_be_empty=True)
    return PackedList.of(printable) if printable else None


def _sifted(listed: Dictionary, screen: Screen, *, may_be_empty: bool = False) -> Dictionary:
    kept = screen.sifted(listed.vocabulary, may_be_empty=may_be_empty).words
    lost = [word.spelling for cells, word in listed.vocabulary.words.items() if cells not in kept]
    return listed - lost if lost else listed


def _reading(source: WordSource, options: BookOptions) -> ReadingOptions:
    """A `Dictionary` that has a language keeps it, and the book's is then only that of the headings."""
    own = source.vocabulary.language if isinstance(source, Dictionary) else None
    return part_of(ReadingOptions, options) | {"language": own or options["language"]}


def _first_spelling(
    given: Input, listed: Dictionary, position: int, screen: Screen, options: BookOptions
) -> Contributor | None:
    vocabulary = listed.vocabulary
    if not vocabulary.folding.language and "".join(listed.word).isascii():
        return None
    folding = replace(vocabulary.folding, language=None, script_rules=False)
    reading = part_of(ReadingOptions, options) | {"language": None}
    # Only the source still has the words that today's rules merge or respell, but a stream cannot be read twice.
    is_spent = isinstance(given.source, Iterator) or (isinstance(given.source, str) and given.source == "-")
    with collected_notes(), suppress(PyzzleError):
        if is_spent or isinstance(given.source, Dictionary):
            older = Dictionary.folded_like(list(zip(listed.word, listed.weight, listed.clue, strict=True)), folding)
        else:
            older = Dictionary.folded_like(given.source, folding, **reading)
        older.name = listed.name
        if older.vocabulary.words != vocabulary.words:
            return _contributor(older, position, screen, options)
    return None


def _dictionary(given: Input, options: BookOptions, *, is_alone: bool) -> Dictionary:
    notes: list[str] = []
    with notes_to(notes.append):
        listed = Dictionary(given.source, **_reading(given.source, options))
    listed.name = given.sheet or listed.name
    for note in notes:
        warn(note if is_alone else f"From {given.label}: {note}")
    return listed


def _contributor(listed: Dictionary, position: int, screen: Screen, options: BookOptions) -> Contributor:
    vocabulary = listed.vocabulary
    screen.require_named(vocabulary, options)
    if options["fit"] and not options["allow_missing"]:
        screen.require(vocabulary.words.values())
    printable, whole = _sifted(listed, screen), PackedList.of(listed)
    packed = whole if printable is listed else PackedList.of(printable)
    expected = [] if options["fit"] else _expected_words(printable.vocabulary, options)
    earlier = earlier_fingerprint(listed)
    printed = (options["name"], options["subtitle"], options["author"], options["copyright"], options["instructions"])
    packed = replace(packed, printed_with=tuple(filter(None, printed)))
    # A bundled list that the user has renamed is titled as one of the user's own.
    theme = vocabulary.theme if vocabulary.is_bundled and listed.name in bundled.names() else None
    return Contributor(
        packed, position, whole.fingerprint, earlier, vocabulary.credit, expected, vocabulary.language, theme
    )


def _expected_words(vocabulary: Vocabulary, options: BookOptions) -> list[Word]:
    if not vocabulary.is_short:
        return []
    least, most = options["min_length"] or 0, options["max_length"]
    return [word for cells, word in vocabulary.words.items() if least <= len(cells) <= (most or len(cells))]


def keep_earlier_puzzles(source: Contributor, places: Sequence[Place], recipe: Recipe, store: Store) -> None:
    """Go on with the list as it was when the book was begun, so that the stored puzzles are found."""
    if older := source.first_spelling:
        _keep_printable_puzzles(older, places, recipe, store)
        jobs = (recipe.job(older.words, source.position, serial, at) for serial, at in enumerate(places, 1))
        if any(map(store.holds_first_format, jobs)):
            source.words, source.expected = replace(older.words, title=source.words.title), older.expected
            warn(
                f"The book was begun by an earlier version, so {quoted(source.words.name)} keeps the cells that it had "
                "then. For today's spelling, give the book a new `folder` (--folder)."
            )
            return
    _keep_printable_puzzles(source, places, recipe, store)


def _keep_printable_puzzles(source: Contributor, places: Sequence[Place], recipe: Recipe, store: Store) -> None:
    """Let a book keep its puzzles if it was begun with unprintable words, or before its bundled list was revised.

    Puzzles that hold an unprintable word are not kept.
    """
    is_whole = source.words.fingerprint == source.whole_fingerprint
    for fingerprint in filter(None, (source.earlier_fingerprint, None if is_whole else source.whole_fingerprint)):
        as_begun = replace(source.words, fingerprint=fingerprint)
        stored = (store.load(recipe.job(as_begun, source.position, serial, at)) for serial, at in enumerate(places, 1))
        used = {placement.word.cells for made in stored if made for placement in made.record.board.placements}
        if used and (is_whole or used <= source.words.unpacked().vocabulary.words.keys()):
            source.words = as_begun
            return
