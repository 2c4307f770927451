"""Choosing the listed word that fits nowhere."""

from collections.abc import Collection, Iterable
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.word import Position, Word
from pyzzle.solver.exact.checking import check

_TRIES = 12
_BUDGET = 100_000


def choose_leftover(
    board: Board, givens: Collection[Position], listed: Iterable[Word], rng: Random
) -> tuple[Word, bool] | None:
    """A word that looks as if it could fit, and whether these givens already rule it out; None if all are placed."""
    placed = {placement.word.cells for placement in board.placements}
    lengths = set(map(len, placed))
    unplaced = [word for word in listed if word.cells not in placed]
    if not unplaced:
        return None
    rng.shuffle(unplaced)
    # A word with a length of its own would give itself away, and a rare word would stand out.
    unplaced.sort(key=lambda word: (len(word.cells) not in lengths, -word.weight))
    for word in unplaced[:_TRIES]:
        if (len(word.cells) in lengths) != (len(unplaced[0].cells) in lengths):
            break
        if check(board, givens, spare=[word], budget=_BUDGET).status == "unique":
            return word, True
    return unplaced[0], False
