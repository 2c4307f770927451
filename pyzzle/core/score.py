"""An objective made of points, which the compiled search adds up as it goes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyzzle.core.board import Board
from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError
from pyzzle.text.messages import quoted

_MOST_POINTS = 1e100


@dataclass(frozen=True, eq=False, kw_only=True)
class Score:
    """Points for a grid, to pass as an objective: `Score(word=10, crossing={"Z": 64})`.

    Each placed word earns `word`, and `weight` times its weight. Each filled cell earns its letter's entry in `letter`,
    and its own entry in `cell`, a 2-D array of the grid's size. A cell in two words also earns its letter's entry in
    `crossing`. Letters are written as in the grid, in either case, and points may be negative.
    `name` heads the score's column in the log.
    """

    word: float = 0
    weight: float = 0
    letter: Mapping[str, float] = field(default_factory=dict)
    crossing: Mapping[str, float] = field(default_factory=dict)
    cell: ArrayLike | None = None
    name: str = "score"

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise PyzzleError(f"A score's `name` must be text, not {quoted(self.name)}.")
        checked: dict[str, Any] = {part: _points(part, getattr(self, part)) for part in ("word", "weight")}
        checked |= {part: _letter_points(part, getattr(self, part)) for part in ("letter", "crossing")}
        checked["cell"] = None if self.cell is None else _cell_points(self.cell)
        for part, value in checked.items():
            object.__setattr__(self, part, value)

    def __call__(self, board: Board) -> float:
        """The points of a grid."""
        points = [self.word + self.weight * placement.word.weight for placement in board.placements]
        seen = set()
        for placement in board.placements:
            for position, letter in zip(placement.positions, placement.word.cells, strict=True):
                points.append((self.crossing if position in seen else self.letter).get(letter, 0))
                seen.add(position)
        if self.cell is not None:
            points += self.cell_points(board)[board.filled].tolist()
        total = math.fsum(points)
        return int(total) if total.is_integer() and abs(total) < 2**53 else total

    def word_points(self, word: Word) -> float:
        """The points of a word that crosses no other, on cells that earn nothing."""
        letters = sum(self.letter.get(letter, 0) for letter in word.cells) if self.letter else 0
        return self.word + self.weight * word.weight + letters

    def cell_points(self, board: Board) -> NDArray[np.float64]:
        """The points of each cell of `board`."""
        points = np.zeros(board.mask.shape) if self.cell is None else np.asarray(self.cell, dtype=float)
        if points.shape != board.mask.shape:
            height, width = points.shape
            raise PyzzleError(f"The score's `cell` is {width}×{height}, but the grid is {board.width}×{board.height}.")
        return points


def _points(part: str, points: object) -> float:
    if isinstance(points, bool) or not isinstance(points, Real) or not abs(float(points)) <= _MOST_POINTS:
        raise PyzzleError(f"A score's `{part}` must be a number within ±1e100, not {quoted(points)}.")
    return float(points)


def _letter_points(part: str, points: object) -> dict[str, float]:
    if not isinstance(points, Mapping) or not all(isinstance(letter, str) and letter for letter in points):
        raise PyzzleError(f"A score's `{part}` maps letters to points, such as {{'Z': 64}}; not {quoted(points)}.")
    by_letter = {letter.upper(): _points(f"{part}[{letter!r}]", value) for letter, value in points.items()}
    if len(by_letter) < len(points):
        raise PyzzleError(f"A score's `{part}` has a letter in both cases, which are one letter in the grid.")
    if several := next((letter for letter in by_letter if len(letter) > 1 and letter.isascii()), None):
        raise PyzzleError(f"A score's `{part}` takes one letter in each key, not {quoted(several)}.")
    return by_letter


def _cell_points(rows: Any) -> NDArray[np.float64]:
    try:
        points = np.array(rows, dtype=float)
    except (TypeError, ValueError):
        points = np.zeros(0)
    if points.ndim != 2 or not (np.abs(points) <= _MOST_POINTS).all():
        raise PyzzleError("A score's `cell` must be rows of finite numbers, all of the same length.")
    points.flags.writeable = False
    return points


_CROZZLE_GROUPS = ("ABCDEF", "GHIJKL", "MNOPQR", "STUVWX", "Y", "Z")
CROZZLE = Score(
    word=10,
    crossing={letter: 2 << rank for rank, letters in enumerate(_CROZZLE_GROUPS) for letter in letters},
    name="crozzle",
)
"""The score of the Crozzle, a magazine's contest."""
