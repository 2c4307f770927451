"""Text that is safe and aligned in a terminal."""

import re

from wcwidth import wcswidth

from pyzzle.core.board import Board

# Controls, line separators, direction overrides, and code points that UTF-8 or XML cannot hold.
# Joiners and direction marks are part of ordinary spelling, so they stay.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """`text` on one line, with each control character spelt out as a Python escape."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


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
