"""Drawing a puzzle's prize word from its own list."""

import heapq
from collections import Counter
from collections.abc import Iterable
from itertools import chain, filterfalse
from random import Random

from pyzzle.core.record import MAX_KEYWORD_CELLS
from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError
from pyzzle.kinds import kind_named
from pyzzle.options.groups import RecipeOptions
from pyzzle.render.text.giveaways import PrintedText
from pyzzle.text.catalogue import titles_of
from pyzzle.words.named import with_named
from pyzzle.words.vocabulary import Vocabulary

_GOOD_LENGTHS = range(4, 9)  # A shorter word is guessed at once, and a longer one crowds the grid with marks.


def drawn_keyword(
    vocabulary: Vocabulary, options: RecipeOptions, seed: int, serial: int, printed: Iterable[str]
) -> Word:
    """The keyword for try number `serial`. With one `seed`, no word comes twice before all that will do have come.

    It is in none of the `printed` texts, nor in the title of the list's theme. For a crossword, the words that a
    short list's clues show come last.
    """
    pinned = [pin[-1] for pin in options["pin"] if isinstance(pin, tuple | list) and pin]
    vocabulary, included = with_named(vocabulary, options)
    named = [spelling for spelling in (*pinned, options["leftover"]) if isinstance(spelling, str)]
    reserved = [*vocabulary.cells_of(named), *(word.cells for word in included)]
    letters = Counter(chain.from_iterable(vocabulary.words))

    def supply(word: Word) -> int:
        """How many times over the other words have its letters."""
        return min(letters[letter] // word.cells.count(letter) for letter in word.cells) - 1

    words = [
        word
        for cells, word in vocabulary.words.items()
        if len(cells) <= MAX_KEYWORD_CELLS and cells not in reserved and supply(word)
    ]
    if not words:
        raise PyzzleError("None of its words can be spelt with the letters of the others. Name a keyword instead.")
    Random(seed).shuffle(words)
    shown = PrintedText([*printed, *titles_of(vocabulary.theme).values()], vocabulary.folding)
    if not (words := list(filterfalse(shown.shows, words))):
        raise PyzzleError("Each word that could be the keyword is in the book's own text. Name a keyword instead.")

    has_clues = vocabulary.is_short and kind_named(options["kind"]).needs_clues
    clues = PrintedText([word.clue for word in vocabulary.words.values() if has_clues], vocabulary.folding)

    def drawbacks(word: Word) -> tuple[bool, bool, bool, float]:
        # Crossing words share a cell, so a bare supply may fall short. A bundled list's heavy words are its common
        # ones, whereas a user's are those most wanted on the grid.
        rarity = -word.weight if vocabulary.is_bundled else 0
        return clues.shows(word), supply(word) < 2, len(word.cells) not in _GOOD_LENGTHS, rarity

    return heapq.nsmallest((serial - 1) % len(words) + 1, words, key=drawbacks)[-1]
