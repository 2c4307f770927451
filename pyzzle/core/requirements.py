"""What a finished puzzle must have, besides one solution."""

from dataclasses import dataclass, replace
from typing import Any, Self

from pyzzle.core.board import Board
from pyzzle.core.word import Cells, Position, Word
from pyzzle.errors import PyzzleError


class RequirementError(PyzzleError):
    """This grid cannot be finished as required, though another from the same list might.

    `unmet` names the requirement, and `distance` says how far off the grid is, as in stars.
    """

    kind = "requirement"
    impossible = False

    def __init__(self, message: str = "", unmet: str = "", distance: int = 1, *, kind: str | None = None) -> None:
        super().__init__(message, kind=kind)
        self.unmet, self.distance = unmet, distance


@dataclass(frozen=True)
class Requirements:
    """The options on levels and aids, with their words folded as the list is. A `leftover` of True is any word.

    With `fixed_pattern`, as in a fill-in, a further search may change the words but not the blocks.
    """

    level: str | int | None = None
    whole_words: bool = False
    first_letters: bool = False
    min_givens: int = 0
    fixed_pattern: bool = False
    keyword: Word | None = None
    leftover: Word | bool = False

    @property
    def stated(self) -> dict[str, Any]:
        """The requirements that differ from the defaults, by name."""
        return {name: value for name, value in vars(self).items() if value}

    def without(self, *names: str) -> Self:
        """The same, with some requirements at their defaults."""
        return replace(self, **{name: getattr(Requirements, name) for name in names})

    @property
    def spare(self) -> tuple[Word, ...]:
        """The leftover word, if it is known yet."""
        return (self.leftover,) if isinstance(self.leftover, Word) else ()

    @property
    def answers(self) -> list[Cells]:
        """Words to keep off the grid, where a leftover would not be left over and a keyword would be given away."""
        return [word.cells for word in (self.keyword, *self.spare) if word]

    def shows_keyword(self, cells: Cells) -> bool:
        """Whether a word has the keyword inside it. A keyword of one letter must be inside some word."""
        keyword = self.keyword.cells if self.keyword else ()
        return len(keyword) > 1 and any(cells[at : at + len(keyword)] == keyword for at in range(len(cells)))

    def withheld(self, board: Board) -> frozenset[Position]:
        """The cells that may not be given, wherever the keyword is marked."""
        if not self.first_letters:
            return frozenset()
        return frozenset(board.letters).difference((placement.i, placement.j) for placement in board.placements)
