"""The title and the author along the spine."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from pyzzle.books.covers.look import Look
from pyzzle.books.covers.measures import Spread
from pyzzle.books.covers.texts import Texts
from pyzzle.errors import warn
from pyzzle.render.layout.page import Label, Turned
from pyzzle.render.text.fonts import FontStack
from pyzzle.render.text.shaping import ink_span
from pyzzle.text.messages import Message

_LEAST_SIZE, _LARGEST_SIZE = 7, 26
_AUTHOR_SHARE, _GAP = 0.75, 2  # Of the title's size.
_UPRIGHT = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}！？０-９Ａ-Ｚ"
# Chinese, Japanese and Korean letters stand upright, one under another. So does a short number among them.
_STANDS = regex.compile(rf"([{_UPRIGHT}]\p{{M}}*|(?<=[{_UPRIGHT}ー] ?)\d{{1,2}}(?![\d\p{{Latin}}.,]))")
_MIDDLE = 0.38  # Of an upright letter, in ems above its baseline.
_EDGE = 0.04  # In ems, for letters that are thickened.


class _Piece(NamedTuple):
    """Text that `stands` upright, or else lies along the spine. Its measures are in ems."""

    text: str
    fonts: FontStack
    stands: bool
    length: float
    thickness: float
    middle: float  # Above the baseline.


def spine_text(texts: Texts, spread: Spread, look: Look) -> list[Turned]:
    """The title from the top down and then the author, or the title alone, or nothing, as the spine has room."""
    top, length = spread.front.top, spread.foot.top - spread.front.top - spread.trim.margin / 2
    if not (title := list(_pieces(texts.title, look))):
        return []
    for author in (list(_pieces(texts.author, look)), []):
        thickest = spread.room_on_spine / max(piece.thickness for piece in title + author)
        ems = sum(piece.length for piece in title + author) + _GAP * bool(author)
        if (size := min(_LARGEST_SIZE, thickest, length / ems)) >= _LEAST_SIZE:
            small = max(_LEAST_SIZE, size * _AUTHOR_SHARE)
            start = top + length - sum(piece.length for piece in author) * small
            return [*_line(title, top, size, spread, look), *_line(author, start, small, spread, look)]
    if thickest >= _LEAST_SIZE:
        text = "The title is too long for the spine, which is left blank. Move part of it to the subtitle."
        warn(Message("blank_spine", text))
    return []


def _pieces(text: str, look: Look) -> Iterator[_Piece]:
    fonts = look.fonts(text, bold=True)
    for place, piece in enumerate(_STANDS.split(text)):
        if place % 2:
            yield _Piece(piece, fonts, True, 1, fonts.width(piece) + _EDGE, _MIDDLE)
        elif piece:
            low, high = ink_span(fonts.glyphs(piece))
            yield _Piece(piece, fonts, False, fonts.width(piece), high - low + _EDGE, (low + high) / 2)


def _line(pieces: list[_Piece], top: float, size: float, spread: Spread, look: Look) -> Iterator[Turned]:
    x = spread.spine.left + spread.spine.width / 2
    for piece in pieces:
        y, left = top + piece.length * size / 2, x - piece.fonts.width(piece.text) * size / 2
        label = Label(piece.text, left, y + piece.middle * size, size, colour=look.ink)
        yield Turned([look.bold(label, piece.fonts)], x, y, 0 if piece.stands else -90 if spread.backwards else 90)
        top += piece.length * size
