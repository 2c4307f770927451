"""Puzzles drawn for a terminal, in ASCII, whose width is the same in every locale."""

from pyzzle.games.matchstick._puzzle import Puzzle
from pyzzle.games.matchstick._sticks import DIGITS, sticks_of

_WIDTH, _HEIGHT = 6, 5
# Each part of a symbol has its cells, as (row, column), and the character that draws it.
_CELLS = {
    **{part: ([(row, 1), (row, 2), (row, 3)], "-") for part, row in zip("agdh", (0, 2, 4, 2), strict=True)},
    **{part: ([cell], "|") for part, cell in zip("bcef", ((1, 4), (3, 4), (3, 0), (1, 0)), strict=True)},
    "v": ([(1, 2), (3, 2)], "|"),
    **{part: ([(2, 1), (2, 2), (2, 3)], "=") for part in "tu"},
}


def as_text(puzzle: Puzzle, answer: str | None = None) -> str:
    """The puzzle, or an answer with # for a moved stick and dots where it was."""
    marked: dict[str, str] = {}
    for move in [] if answer is None else puzzle.moves_to(answer):
        marked |= {move.source: ".", move.target: "#"}
    return _drawn(puzzle.equation, puzzle.seven, marked)


def digits_as_text(seven: int) -> str:
    """The accepted shape of each digit."""
    return _drawn(DIGITS, seven, {})


def _drawn(symbols: str, seven: int, marked: dict[str, str]) -> str:
    rows = [[" "] * _WIDTH * len(symbols) for _ in range(_HEIGHT)]
    for stick in sticks_of(symbols, seven).union(marked):
        cells, character = _CELLS[stick[-1]]
        for row, column in cells:
            rows[row][int(stick[:-1]) * _WIDTH + column] = marked.get(stick, character)
    for index, symbol in enumerate(symbols):
        if symbol == "+" and f"{index}v" not in marked:
            rows[2][index * _WIDTH + 2] = "+"
    return "\n".join("".join(row).rstrip() for row in rows)
