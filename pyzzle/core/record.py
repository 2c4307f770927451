"""What it takes to print, play or store a puzzle."""

import re
from dataclasses import dataclass, field, replace

from pyzzle.core.board import Board
from pyzzle.core.defaults import DEFAULT_KIND, DEFAULT_TITLE
from pyzzle.core.requirements import Requirements
from pyzzle.core.word import Cells, Position, Word
from pyzzle.text.spelling import Folding

MAX_KEYWORD_CELLS = 26  # In a grid of digits the marked cells are lettered A to Z.
_CREATIVE_COMMONS = re.compile(r"\bCC[ -](BY(?:-NC)?(?:-SA|-ND)?)[ -](\d\.\d)\b", re.IGNORECASE)
_SHARE_ALIKE = re.compile(r"\bBY(-NC)?-SA\b|\bShare-?Alike\b", re.IGNORECASE)


def joined_credits(*lines: str) -> str:
    """One line that names each source once."""
    return "; ".join(dict.fromkeys(source for line in lines for source in line.split("; ") if source))


@dataclass(frozen=True)
class Keyword:
    """A prize word, and the marked cells that spell it."""

    spelling: str
    positions: tuple[Position, ...]


@dataclass(frozen=True)
class KnownWords:
    """What a solver who has no printed list may know: some bundled `lists`, by name, and the user's `own` words."""

    lists: tuple[str, ...] = ()
    own: frozenset[Cells] = frozenset()


@dataclass(frozen=True)
class PuzzleRecord:
    """A puzzle without its dictionary or its past. Drawing and file formats take this."""

    board: Board
    name: str = DEFAULT_TITLE
    seed: int | None = None
    epoch: int = 0
    givens: frozenset[Position] = frozenset()
    pins: frozenset[Cells] = frozenset()
    keyword: Keyword | None = None
    leftover: Word | None = None
    language: str | None = None  # None: judge by the letters.
    own_givens: frozenset[Position] = frozenset()  # The givens that the setter chose, which `make_unique` keeps.
    credit: str = ""  # What the licence of the word list asks to be printed.
    author: str = ""  # This and the next three come with a crossword from another program.
    copyright: str = ""
    note: str = ""  # What the setter tells the solver besides the clues.
    circles: frozenset[Position] = frozenset()  # Unlike a keyword's cells, they have no order and need spell nothing.
    folding: Folding = field(default_factory=Folding)  # How spellings became cells, whatever the sheet's language.
    kind: str = DEFAULT_KIND
    asked: Requirements = field(default_factory=Requirements)  # It lacks the keyword and leftover, which are above.
    theme: str = ""  # That of its bundled list, whose title stands in for the default name.
    codes: Cells = ()  # The letters in the order of their code numbers, once a kind has numbered them.
    known: KnownWords = KnownWords()  # Empty unless a kind proves its one solution against more than the grid.

    @property
    def spare(self) -> tuple[Word, ...]:
        """The listed words that are not on the grid."""
        return (self.leftover,) if self.leftover else ()

    @property
    def listed(self) -> list[Word]:
        """The words of the printed list: the placed ones, and then any leftover."""
        return [*(placement.word for placement in self.board.placements), *self.spare]

    @property
    def given_letters(self) -> dict[Position, str]:
        """The letter in each given cell."""
        return {position: self.board.letters[position] for position in self.givens}

    @property
    def keyword_letters(self) -> Cells:
        """The letters in the marked cells."""
        return tuple(self.board.letters[at] for at in self.keyword.positions) if self.keyword else ()

    @property
    def requirements(self) -> Requirements:
        """All that a further search must keep to."""
        keyword = Word(self.keyword_letters, self.keyword.spelling) if self.keyword else None
        return replace(self.asked, keyword=keyword, leftover=self.leftover or False)

    @property
    def has_aids(self) -> bool:
        """Whether there is a given, a keyword or a leftover."""
        return bool(self.givens or self.keyword or self.leftover)

    @property
    def gives_prize_away(self) -> bool:
        """Whether the keyword is among the words of the printed list."""
        return self.keyword_letters in {word.cells for word in self.listed}

    def crediting(self, credit: str) -> "PuzzleRecord":
        """The record with the credit of one more word list."""
        return replace(self, credit=joined_credits(self.credit, credit))

    def named(self, name: str) -> "PuzzleRecord":
        """The record under a title that was chosen for it, in place of any theme's."""
        return replace(self, name=name, theme="")

    def themed(self, theme: str) -> "PuzzleRecord":
        """The record as it is titled once it has a list with `theme`, or with "" for none."""
        if self.board.placements:  # Its words stay, and two themes have no title.
            return self if theme in ("", self.theme) else replace(self, theme="")
        # A user who types the default title has chosen it, so only the default itself gives way.
        return replace(self, theme=theme if self.theme or self.name is DEFAULT_TITLE else "")

    def without_aids(self) -> "PuzzleRecord":
        """The record with no givens, keyword or leftover."""
        return replace(self, givens=frozenset(), own_givens=frozenset(), keyword=None, leftover=None)

    def with_board(self, board: Board) -> "PuzzleRecord":
        """The record with another grid. Pins go with their words; givens, keyword and leftover with any change."""
        if set(board.placements) == set(self.board.placements):
            return replace(self, board=board)
        pins = self.pins.intersection(placement.word.cells for placement in board.placements)
        circles = self.circles.intersection(board.letters)
        keeps_pattern = self.asked.fixed_pattern and board.letters.keys() == self.board.letters.keys()
        asked = replace(self.asked, fixed_pattern=keeps_pattern)
        return replace(self.without_aids(), board=board, pins=pins, asked=asked, circles=circles)

    def moved(self, board: Board, down: int, right: int) -> "PuzzleRecord":
        """The record with the same letters, shifted, on `board`."""
        keyword = self.keyword and Keyword(
            self.keyword.spelling, tuple((i + down, j + right) for i, j in self.keyword.positions)
        )
        givens, own, circles = (
            frozenset((i + down, j + right) for i, j in cells) for cells in (self.givens, self.own_givens, self.circles)
        )
        return replace(self, board=board, givens=givens, own_givens=own, circles=circles, keyword=keyword)


def with_licence_address(credit: str) -> str:
    """`credit` with the address of each Creative Commons licence that it names, since those licences ask for it."""
    found = _CREATIVE_COMMONS.findall(credit)
    addresses = [f"creativecommons.org/licenses/{terms.lower()}/{version}" for terms, version in found]
    return joined_credits(credit, *(f"https://{address}/" for address in addresses if address not in credit))


def asks_to_share_alike(credit: str) -> bool:
    """Whether `credit` names a licence that adaptations must keep, so that not all rights can be reserved."""
    return bool(_SHARE_ALIKE.search(credit))
