"""The grid as a picture in a notebook, or as text anywhere else."""

import sys
from collections.abc import Iterable
from html import escape

import numpy as np
from wcwidth import wcswidth

from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Position
from pyzzle.render.text import grid_text, printable

_LARGEST_CELL, _SMALLEST_CELL, _PREFERRED_SIDE = 32, 16, 720  # In CSS pixels.
_FONTS = "system-ui,'Hiragino Sans','Yu Gothic','Noto Sans CJK JP',sans-serif"


def in_notebook() -> bool:
    """Whether this process is a Jupyter kernel, which can show pictures."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def show(record: PuzzleRecord) -> None:
    """Draw the grid in a notebook, or print it in a terminal."""
    text = grid_text(record.board)
    if in_notebook():
        from IPython.display import display

        display({"text/html": grid_html(record), "text/plain": text}, raw=True)
        return
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    encodable = grid_text(record.board, encoding)
    print(encodable)
    if encodable != text:
        print(f"? marks a letter that {encoding} cannot show. Set PYTHONIOENCODING=utf-8.", file=sys.stderr)


def grid_html(record: PuzzleRecord) -> str:
    """The filled grid as inline SVG, in colours that suit light and dark pages."""
    board = record.board
    cell = max(_SMALLEST_CELL, min(_LARGEST_CELL, _PREFERRED_SIDE // max(board.width, board.height)))
    width, height = board.width * cell + 1, board.height * cell + 1
    empties = [(i, j) for i, j in np.argwhere(board.mask & ~board.filled).tolist()]
    letters = "".join(_letter(position, letter, cell) for position, letter in sorted(board.letters.items()))
    # The classes stop MathJax from reading the text between two $ cells as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(printable(record.name))}" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'style="max-width:100%;height:auto">'
        f'<path d="{_squares(empties, cell)}" fill="#888" fill-opacity=".3" '
        'stroke="#888" stroke-opacity=".3"/>'
        f'<path d="{_squares(board.letters, cell)}" fill="#fff" stroke="#222"/>'
        f'<g fill="#111" font-family="{_FONTS}" font-size="{cell * 0.62:.1f}" text-anchor="middle">'
        f"{letters}</g></svg></div>"
    )


def _squares(positions: Iterable[Position], cell: int) -> str:
    # Half-pixel corners put each one-pixel line on exactly one row of pixels.
    return "".join(f"M{j * cell}.5 {i * cell}.5h{cell}v{cell}h-{cell}z" for i, j in positions)


def _letter(position: Position, letter: str, cell: int) -> str:
    (i, j), text = position, printable(letter)
    squeeze = f' textLength="{cell * 0.85:.1f}" lengthAdjust="spacingAndGlyphs"' if wcswidth(text) > 2 else ""
    x, baseline = (j + 0.5) * cell + 0.5, (i + 0.725) * cell + 0.5
    return f'<text x="{x:.1f}" y="{baseline:.1f}"{squeeze}>{escape(text)}</text>'
