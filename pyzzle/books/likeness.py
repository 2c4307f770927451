"""Telling a new puzzle from one that the book already has."""

from array import array
from collections import defaultdict

from pyzzle.core.board import Board
from pyzzle.core.word import Cells, Position


class SeenPuzzles:
    """Puzzles are alike if they share more than half of their crossings, wherever and whichever way those lie."""

    def __init__(self) -> None:
        self._seen: list[array[int]] = []

    def admit(self, board: Board) -> bool:
        """Take note of `board`, unless it is like an earlier one."""
        crossings = _crossings(board)
        if any(2 * len(crossings.intersection(seen)) > min(len(crossings), len(seen)) for seen in self._seen):
            return False
        self._seen.append(array("q", crossings))
        return True


def _crossings(board: Board) -> set[int]:
    through: defaultdict[Position, set[tuple[Cells, int]]] = defaultdict(set)
    for placement in board.placements:
        for index, position in enumerate(placement.positions):
            through[position].add((placement.word.cells, index))
    return {hash(frozenset(words)) for words in through.values() if len(words) == 2}
