"""The words of one game, and the part that each plays."""

import numpy as np

from pyzzle.core.word import Cells, Word
from pyzzle.errors import PyzzleError, check_whole
from pyzzle.games.typed import Alphabet
from pyzzle.games.wordle.facts import Facts
from pyzzle.options.groups import WordSource
from pyzzle.text.messages import some_of
from pyzzle.words.dictionary import vocabulary_of
from pyzzle.words.vocabulary import Vocabulary

MAX_LENGTH = 20
# A word of wordle_wide is never suggested at weight 0, only as a possible answer at 1, and freely above that.
_RARE = 1


class WordleLists:
    """The answers, then the other words. Each mask has an entry for every word."""

    def __init__(self, answers: WordSource | None, guesses: WordSource | None, length: int | None) -> None:
        listed = vocabulary_of("wordle_likely" if answers is None else answers, whole=True)
        self.length = _length_of(listed, length)
        likely = self._of_length(listed)
        wide = self._of_length(vocabulary_of("wordle_wide", whole=True)) if answers is None else {}
        wide = dict(sorted(wide.items(), key=lambda item: -item[1].weight))
        others = [] if guesses is None else [vocabulary_of(guesses, like=listed.folding, whole=True)]
        own = self._of_length(others[0]) if others else {}
        words = likely | wide | own | likely
        probes = own or {cells for cells, word in wide.items() if word.weight > _RARE}
        withheld = {cells for cells, word in wide.items() if not word.weight}

        self.alphabet = Alphabet(listed, *others)
        self.bundled = answers is None
        self.cells = list(words)
        self.spellings = [word.spelling for word in words.values()]
        self.is_answer = np.arange(len(words)) < len(likely)
        self.is_offered = np.array([cells not in withheld for cells in words])
        self.is_probe = self.is_answer | (self.is_offered & np.array([cells in probes for cells in words]))
        self._numbers: dict[str, int] = {}
        numbered = [[self._numbers.setdefault(letter, len(self._numbers) + 1) for letter in cells] for cells in words]
        self.letters = np.array(numbered, np.min_scalar_type(len(self._numbers))).T.copy()

    def fitting(self, facts: Facts) -> np.ndarray:
        """The mask of the words that agree with `facts`."""
        fits = np.ones(len(self.cells), bool)
        for position, letter in facts.fixed:
            fits &= self.letters[position] == self._numbers.get(letter, 0)
        for position, letter in facts.barred:
            fits &= self.letters[position] != self._numbers.get(letter, 0)
        for letter in {*facts.least, *facts.most}:
            copies = (self.letters == self._numbers.get(letter, 0)).view(np.uint8).sum(axis=0, dtype=np.uint8)
            fits &= (copies >= facts.least[letter]) & (copies <= facts.most.get(letter, self.length))
        return fits

    def _of_length(self, listed: Vocabulary) -> dict[Cells, Word]:
        words = {cells: word for cells, word in listed.words.items() if len(cells) == self.length}
        if not words:
            raise PyzzleError(f"The list {listed.name!r} has no words of {self.length} letters. Give one that has.")
        return words


def _length_of(listed: Vocabulary, length: int | None) -> int:
    if length is None:
        lengths = sorted(set(map(len, listed.words)))
        if len(lengths) > 1:
            raise PyzzleError(
                f"The answers differ in length ({some_of([str(size) for size in lengths])}). "
                "Choose one with `length` (--length)."
            )
        length = lengths[0]
    if check_whole("length", length, 1) > MAX_LENGTH:
        raise PyzzleError(f"Words of {length} letters are past the limit of {MAX_LENGTH}.")
    return int(length)
