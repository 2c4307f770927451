"""A list's different words with their cells, and a note on each kind of entry that does not become one."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any, Self

from pyzzle.core.families import Families
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.state import PuzzleState
from pyzzle.core.theme import fillers_on
from pyzzle.core.word import Cells, Filler, Word
from pyzzle.errors import PyzzleError
from pyzzle.text.catalogue import theme_of
from pyzzle.text.display import articles_of, as_printed
from pyzzle.text.messages import Message, quoted, some_of
from pyzzle.text.spelling import TO_KATAKANA, Folding, as_listed, folding_shown_by, tidy, to_cells
from pyzzle.words import bundled
from pyzzle.words.reading.entries import Entries

_HIRAGANA, _KATAKANA = re.compile("[ぁ-ゖ]"), re.compile("[ァ-ヶ]")
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in TO_KATAKANA.items()}
_SURROGATE = re.compile("[\\ud800-\\udfff]")
_BRACKETED = re.compile(r"\([^()]+\)")
_STRESSED = re.compile("[А-я]\u0301")
_DOTLESS = re.compile("ı")
_LOST_LETTER = re.compile("\ufffd|Ã[¡-¿]|ã[‚ƒ]")
_SHORT_LIST = 100


@dataclass(frozen=True)
class Vocabulary:
    """A word list as an unchanging value, which is how the library passes it around. `words` are keyed by cells.

    It `is_bundled` if all its words come from a bundled list. Its puzzles get the `credit` and the `language`.
    `origins` names the bundled lists that any of its words come from, and `added` has the user's words among theirs.
    With `articles`, a language's code, typed words lose their articles as the listed ones did.
    The `excluded` words are not in it, and stay out of any list that takes its place or fills in for it.
    `fillers` is a second list for where these words will not do, and a grid has at most `max_filler` of its words.
    """

    name: str = "words"
    folding: Folding = field(default_factory=Folding)
    words: Mapping[Cells, Word] = field(default_factory=dict)
    is_bundled: bool = False
    credit: str = ""
    language: str | None = None
    origins: frozenset[str] = frozenset()
    added: frozenset[str] = frozenset()
    articles: str | None = None
    excluded: frozenset[Cells] = frozenset()
    fillers: "Vocabulary | None" = None
    max_filler: int | None = None
    as_read: Collection[Cells] = field(
        default=(), compare=False, repr=False
    )  # A user's words, before any were dropped.

    @cached_property
    def unfit(self) -> Mapping[Cells, str]:
        """The spellings of the bundled words that are too grim or offensive for a puzzle, unless the user asks."""
        spellings = [spelling for name in self.origins for spelling in bundled.unfit_words(name)]
        own = set(self.cells_of(list(self.added)))
        return {
            cells: each for cells, each in zip(self.cells_of(spellings), spellings, strict=True) if cells not in own
        }

    @cached_property
    def families(self) -> Families:
        """Which of the bundled words are forms of one word."""
        if not any(map(bundled.is_english, self.origins)):
            return Families()
        return replace(_english_families(), exempt=frozenset(self.cells_of(list(self.added))))

    def one_form_each(self, held: Iterable[Word] = (), seed: int = 0) -> Self:
        """The list with only one form of each bundled word, and no other form of those that a grid is to hold."""
        return replace(self, words=self.families.one_form_each(self.words, held, seed))

    def in_kana_of(self, other: "Vocabulary") -> Self:
        """The list in hiragana or in katakana, if `other` has only that one, since the two cannot cross."""
        letters = "".join(map("".join, other.words))
        has_hiragana = bool(_HIRAGANA.search(letters))
        if has_hiragana == bool(_KATAKANA.search(letters)):
            return self
        table = _TO_HIRAGANA if has_hiragana else TO_KATAKANA
        words = dict[Cells, Word]()
        for word in self.words.values():
            cells = tuple(cell.translate(table) for cell in word.cells)
            spelling = word.spelling if cells == word.cells else word.spelling.translate(table)
            words.setdefault(cells, word._replace(cells=cells, spelling=spelling))
        return replace(self, words=words)

    def as_fillers(self) -> Self:
        """The list with each word marked as a filler."""
        return replace(self, words={cells: Filler._make(word) for cells, word in self.words.items()})

    @property
    def with_fillers(self) -> "Vocabulary":
        """One list of these words and their fillers."""
        if not (fillers := self.fillers):
            return self
        words = {**self.words, **{cells: word for cells, word in fillers.words.items() if cells not in self.words}}
        origins, added = self.origins | fillers.origins, self.added | fillers.added
        return replace(self, words=words, origins=origins, added=added, fillers=None)

    @property
    def theme(self) -> str:
        """The theme that titles its puzzles, or "" unless it is a bundled list with one."""
        return theme_of(self.name) if self.is_bundled else ""

    def passed_to(self, record: PuzzleRecord) -> PuzzleRecord:
        """The record with all that goes from a list into its puzzles."""
        record = record.crediting(self.credit).themed(self.theme)
        return replace(record, folding=self.folding, language=self.language or record.language)

    def credited_in(self, state: PuzzleState) -> PuzzleState:
        """The puzzle with the filler list's credit, if it has a word from there."""
        if not (self.fillers and fillers_on(state.record.board)):
            return state
        return replace(state, record=state.record.crediting(self.fillers.credit))

    def cells_of(self, spellings: list[str]) -> list[Cells]:
        """The cells of each spelling, folded as this list is."""
        return to_cells(self._without_articles(tidy(spellings)), self.folding)

    def words_for(self, entries: Entries) -> Iterator[Word]:
        """A word for each entry, folded as this list is. An article goes from the spelling to the display text."""
        listed, displays = (
            as_listed(entries.spellings, self.folding),
            tidy(entries.displays) or [""] * len(entries.spellings),
        )
        spellings = self._without_articles(listed)
        if self.articles:
            texts = zip(listed, spellings, displays, strict=True)
            displays = [shown if whole == noun else as_printed(whole, shown) for whole, noun, shown in texts]
        cells = to_cells(spellings, self.folding)
        if any(entries.displays):
            # What folds to the same cells needs no spelling beside it.
            twins = zip(cells, to_cells(displays, self.folding), spellings, displays, strict=True)
            spellings = [shown if shown and letters == its else own for letters, its, own, shown in twins]
            displays = ["" if shown == own else shown for own, shown in zip(spellings, displays, strict=True)]
        columns = zip(cells, spellings, entries.weights, entries.clues, displays, strict=True)
        return map(partial(tuple.__new__, Word), columns)  # This skips the Python code in Word's constructor.

    def _without_articles(self, spellings: list[str]) -> list[str]:
        return list(map(partial(articles_of(self.articles).sub, ""), spellings)) if self.articles else spellings

    def look_up(self, spelling: str) -> Word:
        """The listed word that `spelling` means, or a new one that is folded as this list is."""
        (word,) = self.words_for(Entries([spelling], [0], [""]))
        return self.words.get(word.cells) or (self.fillers.words.get(word.cells, word) if self.fillers else word)

    def known(self, cells: Cells) -> Word | None:
        """The word with these cells, if it is listed or is missing only because it is unfit."""
        return self.words.get(cells) or (Word(cells, self.unfit[cells]) if cells in self.unfit else None)

    def keeping(self, wanted: Callable[[Cells], bool]) -> Self:
        """The list with only the words whose cells are `wanted`."""
        return replace(self, words={cells: word for cells, word in self.words.items() if wanted(cells)})

    def without(self, unwanted: Iterable[Cells]) -> Self:
        """The list without some words, which need not be in it."""
        words = dict(self.words)
        for cells in unwanted:
            words.pop(cells, None)
        return replace(self, words=words)

    def excluding(self, unwanted: Collection[Cells]) -> Self:
        """The list without words that the user has ruled out, which it remembers."""
        return replace(self.without(unwanted), excluded=self.excluded.union(unwanted)) if unwanted else self

    def including(self, words: Iterable[Word]) -> Self:
        """The list with more words, which replace any that have the same cells."""
        return replace(self, words={**self.words, **{word.cells: word for word in words}})

    def agreeing_with(self, placed: Sequence[Word]) -> Self:
        """The list with the cells that `placed` words have, where it folds them otherwise, so that none comes twice."""
        spellings = as_listed([word.spelling for word in placed], Folding())
        spelled = zip(self.cells_of(spellings), placed, strict=True)
        moved = {cells: word for cells, word in spelled if cells in self.words and word.cells not in self.words}
        if not moved:
            return self
        twins = (self.words[cells]._replace(cells=word.cells, spelling=word.spelling) for cells, word in moved.items())
        return self.without(moved).including(twins)

    @property
    def own_words(self) -> Collection[Word]:
        """The words that the user could change, which are the only ones worth a note."""
        return () if self.is_bundled else self.words.values()

    @property
    def is_short(self) -> bool:
        """Whether this is a user's list of so few words that its writer expects to see them all."""
        return not self.is_bundled and len(self.words) <= _SHORT_LIST

    def packed(self) -> dict[str, Any]:
        """The list as versioned plain data, so that a pickle outlives changes to our classes."""
        return {
            "format_version": 1,
            "name": self.name,
            "fold_kana": self.folding.kana,
            "strip_accents": self.folding.accents,
            "conventions": self.folding.language,
            "script_rules": self.folding.script_rules,
            "language": self.language,
            "is_bundled": self.is_bundled,
            "origins": sorted(self.origins),
            "added": sorted(self.added),
            "credit": self.credit,
            "articles": self.articles,
            "excluded": sorted(self.excluded),
            "words": [word.stored for word in self.words.values()],
            **({"fillers": self.fillers.packed(), "max_filler": self.max_filler} if self.fillers else {}),
        }

    @classmethod
    def unpacked(cls, data: Mapping[str, Any]) -> Self:
        """The list that `packed` gave `data` for."""
        if data["format_version"] > 1:
            raise PyzzleError("This word list was pickled by a newer pyzzle. Upgrade to open it.")
        words = {fields[0]: Word(*fields) for fields in data["words"]}
        folding = Folding(data["fold_kana"], data["strip_accents"], data.get("conventions"))
        if "script_rules" in data:
            folding = replace(folding, script_rules=data["script_rules"])
        else:
            folding = folding_shown_by(words.values(), [folding, replace(folding, script_rules=False)])
        name, is_bundled = data["name"], data.get("is_bundled", False)
        origins = frozenset(data.get("origins", [name] if is_bundled else [])).intersection(bundled.names())
        added = frozenset(data.get("added", ()))
        listed = cls(name, folding, words, is_bundled, data.get("credit", ""), data.get("language"), origins, added)
        listed = replace(listed, articles=data.get("articles"), excluded=frozenset(data.get("excluded", ())))
        if "fillers" not in data:
            return listed
        return replace(listed, fillers=cls.unpacked(data["fillers"]).as_fillers(), max_filler=data["max_filler"])


@cache
def _english_families() -> Families:
    return Families.of(bundled.english_forms())


def collect_words(entries: Entries, known: Vocabulary) -> tuple[dict[Cells, Word], list[str]]:
    """The `known` and the new words, and the notes. A duplicate keeps the first spelling and the highest weight."""
    words, merged, short, spellings = dict(known.words), [], [], []
    for word in known.words_for(entries):
        spellings.append(word.spelling)
        if len(word.cells) < 2:
            short.append(quoted(word.printed))
        elif (first := words.setdefault(word.cells, word)) is not word:
            # 0 is what a word without a weight has, so it does not outrank a negative weight.
            weight = max(filter(None, (first.weight, word.weight)), default=0)
            words[word.cells] = first._replace(
                weight=weight, clue=first.clue or word.clue, display=first.display or word.display
            )
            same = word.printed == first.printed
            text = "{later} into {first}"
            merged.append(
                quoted(word.printed)
                if same
                else Message("merged_into", text, later=quoted(word.printed), first=quoted(first.printed))
            )
    notes = list(entries.notes)
    if merged:
        text = "Merged {count:,} {count:duplicate|duplicates}: {words}."
        notes.append(Message("duplicates_merged", text, words=some_of(merged), count=len(merged)))
    if short:
        text = "Skipped {count:,} {count:word|words} of fewer than two letters: {words}."
        notes.append(Message("short_words_skipped", text, words=some_of(short), count=len(short)))
    return words, notes + _notes_on_letters(spellings, known.folding)


def _notes_on_letters(spellings: list[str], folding: Folding) -> list[str]:
    text, notes = "".join(spellings), list[str]()

    def having(pattern: re.Pattern[str]) -> list[str]:
        return [quoted(spelling) for spelling in spellings if pattern.search(spelling)]

    if "(" in text and (bracketed := having(_BRACKETED)):
        template = "What is in brackets goes into the grid too, in {words}."
        notes.append(Message("brackets_kept", template, words=some_of(bracketed)))
    if text.isascii():
        return notes
    if not folding.accents and "\u0301" in text and (stressed := having(_STRESSED)):
        template = (
            "Stressed vowels cannot cross plain ones, in {words}. Use strip_accents (--strip-accents) to let them."
        )
        notes.append(Message("stressed_vowels", template, words=some_of(stressed)))
    if not folding.language and "ı" in text:
        template = 'I stands for both ı and i, as in {words}. Use language="tr" (--language tr) to keep them apart.'
        notes.append(Message("dotless_i", template, words=some_of(having(_DOTLESS))))
    if _SURROGATE.search(text):
        raise PyzzleError(
            Message("word_not_unicode", "The word {word} is not valid Unicode.", word=having(_SURROGATE)[0])
        )
    if _LOST_LETTER.search(text):
        template = "An earlier program lost or garbled letters in {words}."
        notes.append(Message("garbled_letters", template, words=some_of(having(_LOST_LETTER))))
    if not folding.kana and _HIRAGANA.search(text) and _KATAKANA.search(text):
        notes.append(
            Message(
                "mixed_kana",
                "The list mixes hiragana and katakana, which cannot cross. Use fold_kana (--fold-kana) to let them.",
            )
        )
    return notes
