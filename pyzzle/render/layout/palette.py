"""The inks of a sheet: black and greys, or tones of one accent colour."""

from functools import lru_cache
from typing import NamedTuple

from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.colours import Colour, colour_of, legible, toned

# Each of these is a contrast with white. A paler block would pass for a slot.
_LEAST_BLOCK, _LEAST_BLOCK_BESIDE_SHADE, _LEAST_SOLID_BLOCK = 1.2, 4.5, 7
_THEME_SHADE, _KEYWORD_SHADE = 1.3, 1.8


class Palette(NamedTuple):
    """The tones of an accent colour. Without one they are all None, and each mark keeps its grey."""

    heading: Colour | None = None
    block: Colour | None = None
    block_beside_shade: Colour | None = None
    solid_block: Colour | None = None
    theme: Colour | None = None
    keyword: Colour | None = None


def palette_of(style: SheetOptions) -> Palette:
    """The tones of the style's `colour`. Headings are dark enough to read, and shades pale enough for black letters."""
    return _tones(style["colour"]) if style["colour"] else Palette()


@lru_cache(maxsize=16)
def _tones(name: str) -> Palette:
    accent = colour_of(name)
    return Palette(
        heading=legible(accent),
        block=legible(accent, _LEAST_BLOCK),
        block_beside_shade=legible(accent, _LEAST_BLOCK_BESIDE_SHADE),
        solid_block=legible(accent, _LEAST_SOLID_BLOCK),
        theme=toned(accent, _THEME_SHADE),
        keyword=toned(accent, _KEYWORD_SHADE),
    )
