"""From characters to positioned glyphs and their outlines, with HarfBuzz and the Unicode bidi algorithm."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, groupby
from typing import Any, NamedTuple

import uharfbuzz as harfbuzz
from bidi import get_base_level, get_display

from pyzzle.render.text.faces import Face, opened

UNITS = 2048  # Outlines are measured in this many units to the em.
# With a glyph for each letter, copied text is the same in every PDF reader.
_FEATURES = {"liga": False, "clig": False}


class Glyph(NamedTuple):
    """A glyph that stands for `text`, drawn (`right`, `up`) from the pen. Lengths are in ems."""

    font: Face
    id: int
    text: str
    advance: float
    right: float
    up: float


@cache
def _open(face: Face) -> Any:
    font = harfbuzz.Font(opened(face))
    font.scale = (UNITS, UNITS)
    return font


def advance(font: Face, char: str) -> float | None:
    """The width of `char` in ems, or None if `font` lacks it."""
    index = _open(font).get_nominal_glyph(ord(char))
    if not index:
        return None
    return 0 if unicodedata.category(char) == "Mn" else glyph_width(font, index) / UNITS


def glyph_width(font: Face, index: int) -> int:
    """A glyph's own width, in `UNITS`."""
    return int(_open(font).get_glyph_h_advance(index))


def ink_span(glyphs: Iterable[Glyph]) -> tuple[float, float]:
    """The lowest and the highest point of `glyphs`, in ems above the baseline."""
    boxes = ((glyph.up, _open(glyph.font).get_glyph_extents(glyph.id)) for glyph in glyphs)
    levels = [
        up + (box.y_bearing + down) / UNITS for up, box in boxes if box and box.height for down in (0, box.height)
    ]
    return min(levels, default=0), max(levels, default=0)


def draw_glyph(font: Face, index: int, pen: Any) -> None:
    """Trace a glyph's outline with a fontTools pen, in `UNITS` with y upwards."""
    _open(font).draw_glyph_with_pen(index, pen)


def has_right_to_left(text: str) -> bool:
    """Whether `text` has a character of a script such as Hebrew or Arabic."""
    return any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text)


def directional_runs(text: str) -> list[tuple[str, bool]]:
    """The stretches of a line from left to right, each in typing order, and whether it runs backwards."""
    if not has_right_to_left(text):
        return [(text, False)]
    runs = [
        (level, "".join(char for char, _ in chars))
        for level, chars in groupby(zip(text, _embedding_levels(text), strict=True), key=lambda pair: pair[1])
    ]
    # The runs are put in order here (rule L2), because HarfBuzz needs each one in typing order, not reversed.
    for least in range(max(level for level, _ in runs), 0, -1):
        stretches = [(inside, list(group)) for inside, group in groupby(runs, key=lambda run: run[0] >= least)]
        runs = [run for inside, stretch in stretches for run in (stretch[::-1] if inside else stretch)]
    return [(stretch, level % 2 == 1) for level, stretch in runs]


def _embedding_levels(line: str) -> list[int]:
    """The bidi level of each character, which is odd where the text runs from right to left."""
    # Brackets are made plain neutrals, so that each takes its direction from its neighbours and not from its partner.
    plain = "".join("!" if unicodedata.bidirectional(char) == "ON" else char for char in line)
    # python-bidi gives the levels only in this report, which has one for each byte of UTF-8.
    # Its form is no promise, so pyproject.toml caps the version and tests/render/test_text_direction.py checks it.
    report = str(get_display(plain, debug=True)).rpartition("levels:")[2]
    by_byte = re.findall(r"Level\(\s*(\d+)", report)
    starts = accumulate((len(char.encode()) for char in plain[:-1]), initial=0)
    levels = [int(by_byte[start]) for start in starts]
    # Spaces at the end follow the direction of the whole line (rule L1).
    end = len(line.rstrip(" \u3000\t"))
    return levels[:end] + [get_base_level(line)] * (len(line) - end)


@lru_cache(maxsize=4096)
def shape(text: str, font: Face, backwards: bool, language: str = "und") -> tuple[Glyph, ...]:
    """The glyphs of `text` in one font and direction, from left to right."""
    buffer = harfbuzz.Buffer()
    buffer.add_codepoints([ord(char) for char in text])
    buffer.direction, buffer.language = "rtl" if backwards else "ltr", language
    buffer.cluster_level = harfbuzz.BufferClusterLevel.MONOTONE_CHARACTERS
    buffer.guess_segment_properties()
    harfbuzz.shape(_open(font), buffer, _FEATURES)
    return tuple(_glyphs(text, font, buffer))


def _glyphs(text: str, font: Face, buffer: Any) -> Iterator[Glyph]:
    glyphs_left = Counter(info.cluster for info in buffer.glyph_infos)
    starts = sorted(glyphs_left)
    unclaimed = {start: text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)}
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        # A cluster's characters are dealt out to its glyphs, since a glyph without any is copied as rubbish.
        glyphs_left[info.cluster] -= 1
        rest = unclaimed[info.cluster]
        share = max(1, len(rest) - glyphs_left[info.cluster])
        if buffer.direction == "rtl":
            claimed, unclaimed[info.cluster] = rest[-share:], rest[:-share]
        else:
            claimed, unclaimed[info.cluster] = rest[:share], rest[share:]
        lengths = (place.x_advance / UNITS, place.x_offset / UNITS, place.y_offset / UNITS)
        yield Glyph(font, info.codepoint, claimed, *lengths)
