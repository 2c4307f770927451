"""Sending a view to the notebook, or else to the terminal."""

import sys
from collections.abc import Callable
from functools import partial

from pyzzle.core.record import PuzzleRecord
from pyzzle.kinds.caption import caption_of
from pyzzle.render.notebook.pictures import grid_html
from pyzzle.render.notebook.plain_text import grid_text
from pyzzle.render.notebook.puzzle_view import puzzle_html, puzzle_text
from pyzzle.text.console import in_notebook

_STAND_INS = {"×": "x", "★": "*", "☆": "-"}  # For the caption, in a terminal that lacks these signs.


def show(record: PuzzleRecord) -> None:
    """Draw or print the filled grid alone, as commands and searches do."""
    _send(partial(grid_html, record), partial(grid_text, record.board))


def show_puzzle(record: PuzzleRecord, *, answer: bool) -> None:
    """Draw or print the answer or the problem, with its rulers and caption."""
    caption = caption_of(record)
    _send(partial(puzzle_html, record, caption, answer=answer), partial(puzzle_text, record, caption, answer))


def _send(html: Callable[[], str], text_in: Callable[[str], str]) -> None:
    text = text_in("utf-8")
    if in_notebook():
        from IPython.display import display

        display({"text/html": html(), "text/plain": text}, raw=True)
        return
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    stand_ins = {ord(sign): plain for sign, plain in _STAND_INS.items() if not sign.encode(encoding, "ignore")}
    encodable = text_in(encoding).translate(stand_ins).encode(encoding, "replace").decode(encoding)
    print(encodable)
    if encodable != text.translate(stand_ins):
        print(f"? marks a letter that {encoding} cannot show. Set PYTHONIOENCODING=utf-8.", file=sys.stderr)
