"""Finding a stopped book's puzzles by its folder's record of lists, or without one if 0.1.0 or 0.2.0 began it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pyzzle.books.jobs import Job, PackedList, Place, Recipe, digest
from pyzzle.books.lists import BookList, book_list
from pyzzle.books.store import Store
from pyzzle.errors import PyzzleError, collected_notes, warn
from pyzzle.files import read_bytes
from pyzzle.making.screening import Screen
from pyzzle.options.declaration import part_of
from pyzzle.options.groups import BookOptions, ReadingOptions
from pyzzle.text.messages import quoted
from pyzzle.words.dictionary import Dictionary


@dataclass
class Resumer:
    """Gives lists the fingerprints under which the `store` has their puzzles."""

    store: Store
    recipe: Recipe
    places: Sequence[Place]
    screen: Screen
    options: BookOptions

    def resume(self, sources: Sequence[BookList]) -> Recipe:
        """Go on with each list as it was when the book was begun, and return the recipe with its filler as it was."""
        store, seed = self.store, self.recipe.options["seed"]
        if filler := self.recipe.filler:
            for fingerprint in self._released(filler):
                self.recipe = replace(self.recipe, filler=replace(filler, fingerprint=fingerprint))
                if any(self._adopts(s, *self._released(s.words), s.words.fingerprint) for s in sources):
                    break
            else:
                self.recipe = replace(self.recipe, filler=store.as_begun(filler, seed))
        for source in sources:
            earlier = [*self._released(source.words), *self._without_display(source)]
            if not (self._keeps_first_spelling(source) or self._adopts(source, *earlier)):
                if source.words.fingerprint != source.whole_fingerprint:
                    self._adopts(source, source.whole_fingerprint)
                source.words = store.as_begun(source.words, seed)
        return self.recipe

    def _first_jobs(self, source: BookList, words: PackedList) -> Iterator[Job]:
        turns = [*enumerate(self.places, 1), *((1, place) for place in self.places[1:])]
        return (self.recipe.job(words, source.position, serial, place) for serial, place in turns)

    def _adopts(self, source: BookList, *fingerprints: str) -> bool:
        """Take the first fingerprint that has stored puzzles, unless they hold a word that cannot be printed."""
        for words in (replace(source.words, fingerprint=fingerprint) for fingerprint in fingerprints):
            stored = filter(None, map(self.store.load, self._first_jobs(source, words)))
            used = {placement.word.cells for made in stored for placement in made.record.board.placements}
            if used and used.isdisjoint(source.listed.vocabulary.words.keys() - words.unpacked().vocabulary.words):
                source.words = words
                return True
        return False

    def _released(self, words: PackedList) -> list[str]:
        """The fingerprints that a whole bundled list had in 0.1.0 and 0.2.0. The table never needs another."""
        if not (self.store.is_earlier and words.origin) or self.options["min_weight"] is not None:
            return []
        table = json.loads(Path(__file__).with_name("released_lists.json").read_bytes()).get(words.name, {"": []})
        folding = words.unpacked().vocabulary.folding
        rules = " ".join(filter(None, ("kana" * folding.kana, "accents" * folding.accents, folding.language)))
        return list(table.get(rules, table[""]))

    def _without_display(self, source: BookList) -> list[str]:
        """The fingerprint that a list had when a column headed "display" was passed over."""
        is_asked_for = self.options["display"] is not None or self.options["strip_articles"]
        if is_asked_for or not self.store.is_earlier or not any(source.listed.display):
            return []
        return [digest([word._replace(display="").stored for word in source.listed.vocabulary.words.values()])]

    def _keeps_first_spelling(self, source: BookList) -> bool:
        """Go on in the cells that 0.1.0 gave the list, if they differ from today's and it stored puzzles in them."""
        listed, given, older = source.listed, source.source, None
        if not self.store.is_earlier or (not listed.vocabulary.folding.language and "".join(listed.word).isascii()):
            return False
        reading = part_of(ReadingOptions, self.options) | {"language": None}
        # Only the source still has the words that today's rules merge or respell, but a stream cannot be read twice.
        if isinstance(given, Iterator | Dictionary) or (isinstance(given, str) and given == "-"):
            given, reading = list(zip(listed.word, listed.weight, listed.clue, strict=True)), {}
        folding = replace(listed.vocabulary.folding, language=None, script_rules=False)
        with collected_notes(), suppress(PyzzleError):
            respelt = Dictionary.folded_like(given, folding, **reading)
            respelt.name = listed.name
            if respelt.vocabulary.words != listed.vocabulary.words:
                older = book_list(given, respelt, source.position, self.screen, self.options)
        if older:  # Outside the block above, which would hide the warning of a damaged file.
            self._adopts(older, *self._released(older.words), older.whole_fingerprint)
        if not older or not any(map(self.store.holds_first_format, self._first_jobs(older, older.words))):
            return False
        source.words, source.expected = replace(older.words, title=source.words.title), older.expected
        warn(
            f"The book was begun by an earlier version, so {quoted(source.words.name)} keeps the cells that it had "
            "then. For today's spelling, give the book a new `folder` (--folder)."
        )
        return True


def holds_only_skeletons(folder: Path) -> bool:
    """Whether a book has been begun in `folder`, and all its files lack a kind, as a skeleton's does."""
    paths = list(folder.glob("*-*-*.json"))
    return bool(paths) and not any(b'"kind": ' in read_bytes(path) for path in paths)
