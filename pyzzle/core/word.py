"""A word, and a word in its place."""

from typing import Any, NamedTuple

from pyzzle.core.symmetry import Span
from pyzzle.text.display import as_printed
from pyzzle.text.messages import Message, term

DOWN, ACROSS = 0, 1
MAX_WORD_CELLS = 60  # The search keeps the possible lengths of a slot in the bits of one integer.

Cells = tuple[str, ...]
Position = tuple[int, int]


class Word(NamedTuple):
    """A listed word: `cells` go in the grid and identify it, `spelling` is what lists show.

    A list prints any `display` text too, such as the word in kanji or with its article.
    """

    cells: Cells
    spelling: str
    weight: float = 0
    clue: str = ""
    display: str = ""

    @property
    def text(self) -> str:
        """The cells, joined."""
        return "".join(self.cells)

    @property
    def printed(self) -> str:
        """The word as a sheet names it, as in 大福（ダイフク） or "der Tisch"."""
        return as_printed(self.spelling, self.display) if self.display else self.spelling

    @property
    def stored(self) -> tuple[Any, ...]:
        """The fields as plain data. An empty `display` is left out, since the keys of stored books depend on them."""
        return self[:] if self.display else self[:-1]

    @property
    def is_filler(self) -> bool:
        """Whether it came from a filler list."""
        return isinstance(self, Filler)


class Filler(Word):
    """A word from a filler list. A puzzle's other words are its theme."""

    __slots__ = ()


class Placement(NamedTuple):
    """A word that starts in row `i` and column `j`, and runs down (`ori` 0) or across (`ori` 1)."""

    ori: int
    i: int
    j: int
    word: Word

    @property
    def positions(self) -> list[Position]:
        """The (row, column) of each cell, in reading order."""
        ori, i, j, word = self
        if ori == DOWN:
            return [(row, j) for row in range(i, i + len(word.cells))]
        return [(i, column) for column in range(j, j + len(word.cells))]

    @property
    def span(self) -> Span:
        """The place without the word."""
        return Span(self.ori, self.i, self.j, len(self.word.cells))

    def moved(self, down: int, right: int) -> "Placement":
        """The same word, shifted."""
        return Placement(self.ori, self.i + down, self.j + right, self.word)

    def __str__(self) -> str:
        way, start = term("across" if self.ori else "down"), cell_at((self.i, self.j))
        return Message(
            "placement", "{word} ({way} at {i}, {j})", word=self.word.spelling, way=way, i=self.i, j=self.j, start=start
        )


def cell_at(position: Position) -> Message:
    """A cell for a message. Python counts from 0, and the studio from 1."""
    i, j = position
    return Message("cell", "({i}, {j})", i=i, j=j, row=i + 1, column=j + 1)
