"""An unchanging grid of placed words."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.mask import BoolGrid
from pyzzle.core.word import Placement, Position
from pyzzle.markup.elements import paragraph, view
from pyzzle.markup.grid_picture import GridPicture
from pyzzle.text.direction import mostly_right_to_left
from pyzzle.text.messages import counting_note


@dataclass(frozen=True, eq=False)
class Board:
    """A read-only grid, as an objective sees it.

    `mask` is True where a cell is usable, and `placements` lists the words with their places. `symmetry` is the
    one that searches keep, if any.
    """

    mask: BoolGrid
    placements: tuple[Placement, ...] = ()
    dense: bool = False
    symmetry: str | None = None

    @property
    def width(self) -> int:
        """The number of columns."""
        return int(self.mask.shape[1])

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.mask)

    @property
    def nwords(self) -> int:
        """The number of placed words."""
        return len(self.placements)

    @property
    def weight(self) -> float:
        """The sum of the placed words' weights."""
        # fsum does not depend on the order, so the same words always tie exactly.
        total = math.fsum([placement.word.weight for placement in self.placements])
        return int(total) if total.is_integer() and abs(total) < 2**53 else total

    @cached_property
    def letters(self) -> Mapping[Position, str]:
        """The letter in each filled (row, column)."""
        letters: dict[Position, str] = {}
        for ori, i, j, word in self.placements:
            for letter in word.cells:
                letters[i, j] = letter
                if ori:
                    j += 1
                else:
                    i += 1
        return MappingProxyType(letters)

    @cached_property
    def filled(self) -> BoolGrid:
        """True where a cell has a letter."""
        width = self.width
        flags = bytearray(self.mask.size)
        for ori, i, j, word in self.placements:
            start, step, length = i * width + j, 1 if ori else width, len(word.cells)
            flags[start : start + length * step : step] = b"\1" * length
        return np.frombuffer(bytes(flags), dtype=bool).reshape(self.mask.shape)

    @cached_property
    def cell(self) -> NDArray[np.str_]:
        """The letters as a 2-D array, with "" where a cell is empty."""
        rows = [[""] * self.width for _ in range(self.height)]
        for (i, j), letter in self.letters.items():
            rows[i][j] = letter
        cell = np.array(rows, dtype=str)
        cell.flags.writeable = False
        return cell

    def __repr__(self) -> str:
        return f"<Board: {self._summary()}>"

    def _repr_html_(self) -> str:
        return view(
            board_picture(self).with_rulers(self._summary()), paragraph(f"{self._summary()}. {counting_note(0)}")
        )

    def _summary(self) -> str:
        return f"{self.width}×{self.height}, {self.nwords:,} {'word' if self.nwords == 1 else 'words'}"

    def __reduce__(self) -> tuple[object, ...]:
        return Board, (self.mask, self.placements, self.dense, self.symmetry)


def with_placements(board: Board, placements: Iterable[Placement]) -> Board:
    """The same frame holding other words, unchecked."""
    return Board(board.mask, tuple(placements), board.dense, board.symmetry)


def board_picture(board: Board) -> GridPicture:
    """The picture of the bare grid with its letters."""
    mirrored = mostly_right_to_left([placement.word.text for placement in board.placements])
    return GridPicture(board.mask, board.letters, board.letters, mirrored)


def is_numeric(board: Board) -> bool:
    """Whether the grid holds numbers and no words."""
    return "".join(placement.word.text for placement in board.placements).isdecimal()
