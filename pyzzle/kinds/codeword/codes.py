"""The number that stands for each letter."""

from collections.abc import Collection
from hashlib import sha256

from pyzzle.core.board import Board
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Position


def codes_of(record: PuzzleRecord) -> dict[str, int]:
    """Each letter of the grid with its number, in the order of the numbers, which run from 1 without gaps.

    The letters keep the order that the record stores. Any others follow, shuffled by the seed and the words.
    """
    letters = set(record.board.letters.values())
    words = " ".join(sorted(placement.word.text for placement in record.board.placements))

    def draw(letter: str) -> bytes:
        # A hash gives the same order in every version of Python, which `random` does not promise.
        return sha256(f"{record.seed} {words} {letter}".encode(errors="surrogatepass")).digest()

    stored = [letter for letter in record.codes if letter in letters]
    order = stored + sorted(letters.difference(stored), key=draw)
    return {letter: number for number, letter in enumerate(order, 1)}


def starters_of(record: PuzzleRecord) -> frozenset[str]:
    """The letters that the solver is given."""
    return frozenset(record.given_letters.values())


def cells_with(board: Board, letters: Collection[str]) -> frozenset[Position]:
    """Every cell that holds one of the letters."""
    return frozenset(at for at, letter in board.letters.items() if letter in letters)
