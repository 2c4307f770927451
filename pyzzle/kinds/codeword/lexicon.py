"""The words that a decoding may use, indexed by their patterns of repeats."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from pyzzle.core.record import KnownWords, PuzzleRecord
from pyzzle.core.word import Cells
from pyzzle.errors import PyzzleError, collected_notes
from pyzzle.text.messages import Message, all_of, quoted
from pyzzle.text.spelling import TO_KATAKANA, Folding
from pyzzle.words import bundled
from pyzzle.words.dictionary import vocabulary_of
from pyzzle.words.vocabulary import Vocabulary

Pattern = tuple[int, ...]

# Each language's general list, with the first and the last of its letters in Unicode.
_GENERAL_LISTS = {"en": ("english", ("A", "Z")), "ja": ("japanese", ("ぁ", "ー")), "ru": ("russian", ("Ё", "Я"))}
_OBSCURE = 1  # The lowest weight in a general list.
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in TO_KATAKANA.items()}


def pattern_of(items: Sequence[Hashable]) -> Pattern:
    """For each item, the place where it first occurs: (0, 1, 2, 2, 4) for HELLO."""
    return tuple(map(items.index, items))


class PatternGroup:
    """The words with one pattern. A set of them is an integer, with a bit for each word."""

    def __init__(self, words: Mapping[Cells, bool], length: int) -> None:
        self.words = sorted(words)
        self.every = (1 << len(words)) - 1
        self.familiar = 0
        self.having: list[dict[str, int]] = [{} for _ in range(length)]  # By place, and then by letter.
        for number, word in enumerate(self.words):
            bit = 1 << number
            self.familiar |= bit * words[word]
            for having, letter in zip(self.having, word, strict=True):
                having[letter] = having.get(letter, 0) | bit
        self.lacking: dict[str, int] = {}
        for having in self.having:
            for letter, bits in having.items():
                self.lacking[letter] = self.lacking.get(letter, self.every) & ~bits


@dataclass(frozen=True)
class CodewordLexicon:
    """Some bundled `lists`, whole, and the user's `own` words. With `hiragana`, the lists are written in it."""

    lists: tuple[str, ...]
    own: frozenset[Cells]
    folding: Folding
    hiragana: bool

    def group(self, pattern: Pattern) -> PatternGroup:
        """The words with this pattern."""
        return _group(self, pattern)

    def is_listed(self, word: Cells) -> bool:
        """Whether one of the bundled lists has the word."""
        return any(word in _listed(name, self.folding, self.hiragana) for name in self.lists)

    def is_unfit(self, word: Cells) -> bool:
        """Whether the word is too grim or offensive to be shown to a solver."""
        return any(word in _unfit(name, self.folding, self.hiragana) for name in self.lists)

    @property
    def is_general(self) -> bool:
        """Whether it has the general list of a language."""
        return any(name in self.lists for name, _ in _GENERAL_LISTS.values())

    def __str__(self) -> str:
        text = "the whole {count:list|lists} {names}"
        names = all_of([*map(quoted, self.lists)]) if self.lists else ""
        lists = Message("whole_lists", text, count=len(self.lists), names=names)
        own = Message("own_words", "{count:,} {count:word|words} of your own", count=len(self.own))
        return all_of([lists] * bool(self.lists) + [own] * bool(self.own or not self.lists))


def lexicon_for(
    known: KnownWords, folding: Folding, language: str | None, letters: Iterable[str], words: Collection[Cells] = ()
) -> CodewordLexicon:
    """The `known` words and the grid's own `words`, with the general list that the `letters` are written in.

    If the `language` is another one, as German is to English, that list is taken only if it has most of the `words`.
    """
    if missing := [quoted(name) for name in known.lists if name not in _bundled_names()]:
        text = "The puzzle was proven against the list {name}, which this release does not have."
        raise PyzzleError(Message("proof_list_missing", text, name=missing[0]))
    firsts = [letter[0] for letter in letters]
    hiragana = 2 * sum(ord(letter) in TO_KATAKANA for letter in firsts) > len(firsts)
    lists, stated = set(known.lists), folding.language or (language or "").partition("-")[0]
    for code, (name, (low, high)) in _GENERAL_LISTS.items():
        if 2 * sum(low <= letter <= high for letter in firsts) > len(firsts):
            listed = _listed(name, folding, hiragana)
            if stated in ("", code) or 2 * sum(word in listed for word in words) > len(words):
                lists.add(name)
    lexicon = CodewordLexicon(tuple(sorted(lists)), frozenset(), folding, hiragana)
    if "japanese" in lists and not all(map(lexicon.is_listed, words)):
        # A grid from elsewhere may write small kana full size, and not say so.
        folded = replace(lexicon, folding=replace(folding, kana=True))
        lexicon = max(lexicon, folded, key=lambda each: sum(map(each.is_listed, words)))
    return replace(lexicon, own=known.own.union(word for word in words if not lexicon.is_listed(word)))


def lexicon_of(record: PuzzleRecord) -> CodewordLexicon:
    """All the words that the puzzle's one solution is proven against."""
    words = [placement.word.cells for placement in record.board.placements]
    return lexicon_for(record.known, record.folding, record.language, record.board.letters.values(), words)


def with_vocabulary(known: KnownWords, vocabulary: Vocabulary) -> KnownWords:
    """Also the words of a list and of its fillers, with those that the search was not to use."""
    sources = [vocabulary, *filter(None, [vocabulary.fillers])]
    lists = tuple(sorted(set(known.lists).union(*(source.origins for source in sources))))
    bundles = CodewordLexicon(lists, frozenset(), vocabulary.folding, hiragana=False)
    own = (word for s in sources if not s.is_bundled for word in (*s.words, *s.as_read) if not bundles.is_listed(word))
    return KnownWords(lists, known.own.union(word for word in own if len(word) > 1))


@lru_cache(maxsize=1)
def _bundled_names() -> list[str]:
    return bundled.names()


@lru_cache(maxsize=16)
def _whole(name: str, folding: Folding) -> Vocabulary:
    with collected_notes():  # Folding may merge words, which is nothing that the user could change.
        return vocabulary_of(bundled.path_of(name), like=folding, whole=True)


@lru_cache(maxsize=16)
def _listed(name: str, folding: Folding, hiragana: bool) -> dict[Cells, bool]:
    """Each word of a bundled list, and whether it is familiar. All those of a theme are."""
    is_general = any(name == general for general, _ in _GENERAL_LISTS.values())
    words = _whole(name, folding).words
    return {_written(cells, hiragana): not is_general or word.weight > _OBSCURE for cells, word in words.items()}


@lru_cache(maxsize=16)
def _unfit(name: str, folding: Folding, hiragana: bool) -> frozenset[Cells]:
    return frozenset(_written(cells, hiragana) for cells in _whole(name, folding).cells_of(bundled.unfit_words(name)))


def _written(cells: Cells, hiragana: bool) -> Cells:
    return tuple(cell.translate(_TO_HIRAGANA) for cell in cells) if hiragana else cells


@lru_cache(maxsize=128)
def _listed_by_pattern(name: str, folding: Folding, hiragana: bool, length: int) -> dict[Pattern, dict[Cells, bool]]:
    groups = defaultdict[Pattern, dict[Cells, bool]](dict)
    for word, is_familiar in _listed(name, folding, hiragana).items():
        if len(word) == length:
            groups[pattern_of(word)][word] = is_familiar
    return groups


@lru_cache(maxsize=4)
def _own_by_pattern(own: frozenset[Cells]) -> dict[Pattern, list[Cells]]:
    groups = defaultdict(list)
    for word in own:
        groups[pattern_of(word)].append(word)
    return groups


@lru_cache(maxsize=512)
def _group(lexicon: CodewordLexicon, pattern: Pattern) -> PatternGroup:
    words = dict.fromkeys(_own_by_pattern(lexicon.own).get(pattern, ()), True)
    for name in lexicon.lists:
        listed = _listed_by_pattern(name, lexicon.folding, lexicon.hiragana, len(pattern)).get(pattern, {})
        words |= {word: is_familiar or words.get(word, False) for word, is_familiar in listed.items()}
    return PatternGroup(words, len(pattern))
