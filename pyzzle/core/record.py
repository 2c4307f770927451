"""What it takes to print, play or store a puzzle."""

from dataclasses import dataclass

from pyzzle.core.board import Board
from pyzzle.core.word import Cells, Position


@dataclass(frozen=True)
class PuzzleRecord:
    """A puzzle without its dictionary or its past. Drawing and file formats take this."""

    board: Board
    name: str = "Criss Cross"
    seed: int | None = None
    epoch: int = 0
    givens: frozenset[Position] = frozenset()
    pins: frozenset[Cells] = frozenset()
