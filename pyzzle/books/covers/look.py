"""The colours and the type that the parts of a cover share."""

from typing import NamedTuple

import regex

from pyzzle.books.pages.design import Block
from pyzzle.files import FilePath
from pyzzle.render.layout.colours import BLACK, WHITE, Colour, contrast, legible, mixed
from pyzzle.render.layout.page import Label, Rect, wrap_evenly
from pyzzle.render.text.faces import is_bold
from pyzzle.render.text.fonts import FontStack, fonts_for, title_fonts

YELLOW, _CHARCOAL = (255, 205, 64), (38, 38, 46)
_TEXT_CONTRAST, _TITLE_CONTRAST, _DEEP_CONTRAST = 4.5, 3, 8
_LEADING = 1.18
_SHRINK = 0.96
_OUTLINE = 0.025  # In ems. A heavier one would clog dense kanji.
# A Japanese title breaks only between words, where the script changes. Hiragana stay with the word before.
_WORDS = regex.compile(
    r"[「『（]*(?:[\p{Han}\d]{0,5}\p{Han}|[\p{Katakana}ー]{1,12}|\p{Hiragana}|[^ \p{Han}\p{Katakana}\p{Hiragana}]+)"
    r"[\p{Hiragana}ー]{0,8}[\p{M}、。：；？！」』）・]*| "
)


class Look(NamedTuple):
    """How one cover is set. All its colours follow from the `ground`, and no text is smaller than `least_size`."""

    ground: Colour
    font: FilePath | None
    least_size: float
    case: str | None  # Of the letters in a grid.
    language: str = ""  # Chinese and Korean have fonts of their own.

    @property
    def deep(self) -> Colour:
        """A dark shade of the ground, on which white and yellow can be read. That of a pale one would be muddy."""
        if contrast(WHITE, self.ground) < _TITLE_CONTRAST:
            return _CHARCOAL
        return legible(mixed(self.ground, BLACK, 0.35), _DEEP_CONTRAST)

    @property
    def ink(self) -> Colour:
        """The colour of text on the ground."""
        return next(ink for ink in (WHITE, _CHARCOAL, BLACK) if contrast(ink, self.ground) >= _TEXT_CONTRAST)

    @property
    def highlight(self) -> Colour:
        """The colour of large type and ornaments on the ground."""
        return YELLOW if contrast(YELLOW, self.ground) >= _TITLE_CONTRAST else self.ink

    def fonts(self, text: str = "", *, bold: bool = False) -> FontStack:
        """The plain fonts, or the `bold` ones for `text`."""
        return title_fonts(text, self.font, self.language) if bold else fonts_for(self.font, self.language)

    def bold(self, label: Label, fonts: FontStack) -> Label:
        """`label` in `fonts`, thickened if they are bundled ones with no bold, as for Japanese."""
        return label._replace(fonts=fonts, outline=0 if self.font or is_bold(fonts.faces[0]) else _OUTLINE)

    def display(self, text: str, room: Rect, largest: float, colour: Colour) -> Block:
        """`text` in centred lines, as large as `room` holds with whole words. At the least size it may be taller."""
        if not text:
            return Block([], 0)
        fonts, size = self.fonts(text, bold=True), max(largest, self.least_size)
        widest = max(map(fonts.width, _WORDS.findall(text)))
        while True:
            lines = wrap_evenly(text, room.width / size, fonts.width, _WORDS)
            if size <= self.least_size or (len(lines) * _LEADING * size <= room.height and widest * size <= room.width):
                break
            size = max(self.least_size, size * _SHRINK)
        middle = room.left + room.width / 2
        marks = [
            Label(line, middle - fonts.width(line) * size / 2, size * (0.95 + _LEADING * row), size, 0, colour)
            for row, line in enumerate(lines)
        ]
        return Block([self.bold(mark, fonts) for mark in marks], len(lines) * _LEADING * size)
