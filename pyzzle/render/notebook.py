"""Showing a puzzle where it is being made: its grid and history in a notebook, or its grid in a terminal."""

import sys
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from string import ascii_uppercase

import numpy as np
from wcwidth import wcswidth

from pyzzle.core.board import Board
from pyzzle.core.history import Add, Drop, Event, Resize, Shift
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Position
from pyzzle.kinds import kind_of
from pyzzle.render.text.language import is_right_to_left
from pyzzle.text.messages import printable, some_of

_LARGEST_CELL, _SMALLEST_CELL, _PREFERRED_SIDE = 32, 16, 720  # These sizes are in CSS pixels.
_FONTS = "system-ui,'Hiragino Sans','Yu Gothic','Noto Sans CJK JP',sans-serif"
_GIVEN_FILL, _MARK_COLOUR = "#cfe2ff", "#b45309"
_NOT_IN_XML = dict.fromkeys((0xFFFE, 0xFFFF), "\N{REPLACEMENT CHARACTER}")
_ROWS_AT_EACH_END = 10
_COLUMNS = ("step", "cause", "event", "word", "place")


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


def image_html(svg: str, description: str) -> str:
    """An SVG document as an HTML image, which shows even in a notebook that is not trusted.

    There JupyterLab strips inline SVG and skips `image/svg+xml`, but keeps an `img` with a data address.
    A PNG beside the HTML would not help, since it always chooses the HTML.
    """
    source = b64encode(svg.translate(_NOT_IN_XML).encode()).decode()
    alt = escape(printable(description))
    return f'<img src="data:image/svg+xml;base64,{source}" alt="{alt}" style="max-width:100%;height:auto"/>'


def grid_html(record: PuzzleRecord) -> str:
    """The filled grid as an image, with givens shaded and keyword cells circled. It suits light and dark pages."""
    board = record.board
    cell = max(_SMALLEST_CELL, min(_LARGEST_CELL, _PREFERRED_SIDE // max(board.width, board.height)))
    width, height = board.width * cell + 1, board.height * cell + 1
    mirrored = is_right_to_left(record)

    def shown(position: Iterable[int]) -> Position:
        i, j = position
        return i, board.width - 1 - j if mirrored else j

    empties = map(shown, np.argwhere(board.mask & ~board.filled).tolist())
    letters = "".join(
        _letter(shown(at), letter, cell, at in record.givens) for at, letter in sorted(board.letters.items())
    )
    marked = map(shown, record.keyword.positions if record.keyword else ())
    marks = "".join(_mark(at, mark, cell) for at, mark in zip(marked, ascii_uppercase, strict=False))
    numbers = "".join(_number(shown(at), number, cell) for at, number in kind_of(record).numbers(record).items())
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="{_FONTS}" text-anchor="middle">'
        f'<path d="{_squares(empties, cell)}" fill="#888" fill-opacity=".2" stroke="#888" stroke-opacity=".2"/>'
        f'<path d="{_squares(map(shown, board.letters), cell)}" fill="#fff" stroke="#222"/>'
        f'<path d="{_squares(map(shown, sorted(record.givens)), cell)}" fill="{_GIVEN_FILL}" stroke="#222"/>'
        f'{marks}<g fill="#111" font-size="{cell * 0.6:.1f}">{letters}</g>{numbers}</svg>'
    )
    return image_html(svg, record.name)


def _squares(positions: Iterable[Position], cell: int) -> str:
    # Half-pixel corners put each one-pixel line on exactly one row of pixels.
    return "".join(f"M{j * cell}.5 {i * cell}.5h{cell}v{cell}h-{cell}z" for i, j in positions)


def _letter(position: Position, letter: str, cell: int, given: bool) -> str:
    (i, j), text = position, printable(letter)
    squeeze = f' textLength="{cell * 0.85:.1f}" lengthAdjust="spacingAndGlyphs"' if wcswidth(text) > 2 else ""
    bold = ' font-weight="bold"' if given else ""
    x, baseline = (j + 0.5) * cell + 0.5, (i + 0.72) * cell + 0.5
    return f'<text x="{x:.1f}" y="{baseline:.1f}"{squeeze}{bold}>{escape(text)}</text>'


def _number(position: Position, number: int, cell: int) -> str:
    x, baseline = (position[1] + 1) * cell - 0.5, (position[0] + 0.27) * cell + 0.5  # A keyword's mark is on the left.
    return f'<text x="{x}" y="{baseline:.1f}" font-size="{cell * 0.26:.1f}" text-anchor="end">{number}</text>'


def _mark(position: Position, mark: str, cell: int) -> str:
    top, left = (index * cell + 0.5 for index in position)
    # The white edge of the small letter breaks the circle behind it.
    return (
        f'<circle cx="{left + cell / 2}" cy="{top + cell / 2}" r="{cell / 2 - 1}" fill="none" stroke="{_MARK_COLOUR}"/>'
        f'<text x="{left + cell * 0.16:.1f}" y="{top + cell * 0.27:.1f}" font-size="{cell * 0.26:.1f}" '
        f'font-weight="bold" fill="{_MARK_COLOUR}" stroke="#fff" stroke-width="2" paint-order="stroke">{mark}</text>'
    )


class History(tuple[Event, ...]):
    """The events that led to a puzzle: a tuple that a notebook shows as a table. `jump` takes a row's step."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        def rows(start: int, stop: int) -> str:
            return "".join(_row("td", str(n + 1), self[n].cause, *_described(self[n])) for n in range(start, stop))

        hidden = len(self) - 2 * _ROWS_AT_EACH_END
        if hidden > 1:
            gap = f'<tr><td colspan="{len(_COLUMNS)}" style="text-align:start">… {hidden:,} more</td></tr>'
            body = rows(0, _ROWS_AT_EACH_END) + gap + rows(_ROWS_AT_EACH_END + hidden, len(self))
        else:
            body = rows(0, len(self))
        # The classes stop MathJax from reading the text between two $ signs as a formula.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<table><thead>{_row('th', *_COLUMNS)}</thead><tbody>{body}</tbody></table></div>"
        )

    def __reduce__(self) -> tuple[object, ...]:
        # A pickle that named this class would tie it to this module.
        return tuple, (tuple(self),)


def _described(event: Event) -> tuple[str, str, str]:
    """The kind of an event, its words and their places."""
    match event:
        case Add(placements) | Drop(placements):
            words = some_of([placement.word.spelling for placement in placements])
            places = some_of([f"{'across' if p.ori else 'down'} at ({p.i}, {p.j})" for p in placements])
            return "add" if isinstance(event, Add) else "drop", words, places
        case Shift(down, right):
            return "move", "", f"{down} down and {right} right"
        case Resize(mask):
            return "resize", "", f"{mask.shape[1]}×{mask.shape[0]}"


def _row(tag: str, *texts: str) -> str:
    cells = (f'<{tag} style="text-align:start"><bdi>{escape(printable(text))}</bdi></{tag}>' for text in texts)
    return f"<tr>{''.join(cells)}</tr>"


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
