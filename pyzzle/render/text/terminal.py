"""A grid as aligned text for a terminal."""

from wcwidth import wcswidth

from pyzzle.core.board import Board
from pyzzle.core.text import printable


def grid_text(board: Board, encoding: str = "utf-8") -> str:
    """The grid in aligned columns, with `.` for an empty cell and a blank for a masked one.

    A letter that `encoding` cannot hold becomes `?`.
    """
    shown = {letter: _cell_text(letter, encoding) for letter in set(board.letters.values())}
    width = max(map(wcswidth, shown.values()), default=1)
    padded = {letter: text + " " * (width - wcswidth(text)) for letter, text in shown.items()}
    rows = [[("." if usable else "").ljust(width) for usable in row] for row in board.mask]
    for (i, j), letter in board.letters.items():
        rows[i][j] = padded[letter]
    return "\n".join(" ".join(row) for row in rows)


def _cell_text(letter: str, encoding: str) -> str:
    text = printable(letter)
    if wcswidth(text) < 1:  # A lone accent would join the cell before it.
        text = "◌" + text
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return "?"
    return text
