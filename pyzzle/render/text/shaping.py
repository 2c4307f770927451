"""From characters to positioned glyphs and their outlines, with HarfBuzz and the Unicode bidi algorithm."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as harfbuzz
from bidi import algorithm as bidi

UNITS = 2048  # To the em, in outlines.
# With a glyph for each letter, copied text is the same in every PDF reader.
_FEATURES = {"liga": False, "clig": False}


class Glyph(NamedTuple):
    """A glyph that stands for `text`, drawn (`right`, `up`) from the pen. Lengths are in ems."""

    font: Path
    id: int
    text: str
    advance: float
    right: float
    up: float


@cache
def _open(file: Path) -> Any:
    font = harfbuzz.Font(harfbuzz.Face(harfbuzz.Blob.from_file_path(str(file))))
    font.scale = (UNITS, UNITS)
    return font


def has_outlines(file: Path) -> bool:
    """Whether `file` is a font that can be drawn in one colour at any size."""
    try:
        tables = set(_open(file).face.table_tags)
    except harfbuzz.HarfBuzzError:
        return False
    return bool(tables & {"glyf", "CFF ", "CFF2"}) and not tables & {"CBDT", "sbix", "COLR"}


def advance(font: Path, char: str) -> float | None:
    """The width of `char` in ems, or None if `font` lacks it."""
    index = _open(font).get_nominal_glyph(ord(char))
    if not index:
        return None
    return 0 if unicodedata.category(char) == "Mn" else glyph_width(font, index) / UNITS


def glyph_width(font: Path, index: int) -> int:
    """A glyph's own width, in `UNITS`."""
    return _open(font).get_glyph_h_advance(index)


def draw_glyph(font: Path, index: int, pen: Any) -> None:
    """Trace a glyph's outline with a fontTools pen, in `UNITS` with y upwards."""
    _open(font).draw_glyph_with_pen(index, pen)


def directional_runs(text: str) -> list[tuple[str, bool]]:
    """The stretches of a line from left to right, each in typing order, and whether it runs backwards."""
    if not any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text):
        return [(text, False)]
    line = bidi.get_empty_storage()
    line["base_level"] = bidi.get_base_level(text)
    line["base_dir"] = "LR"[line["base_level"]]
    bidi.get_embedding_levels(text, line)
    for char in line["chars"]:
        if char["type"] == "BN":  # The algorithm would drop the joiners that Persian is spelt with.
            char["type"] = "NSM"
    bidi.explicit_embed_and_overrides(line)
    bidi.resolve_weak_types(line)
    bidi.resolve_neutral_types(line, False)
    bidi.resolve_implicit_levels(line, False)
    bidi.reorder_resolved_levels(line, False)
    runs = []
    for level, chars in groupby(line["chars"], key=lambda char: char["level"]):
        seen = "".join(char["ch"] for char in chars)
        runs.append((seen[::-1], True) if level % 2 else (seen, False))
    return runs


@lru_cache(maxsize=4096)
def shape(text: str, font: Path, backwards: bool) -> tuple[Glyph, ...]:
    """The glyphs of `text` in one font and direction, from left to right."""
    buffer = harfbuzz.Buffer()
    buffer.add_codepoints([ord(char) for char in text])
    buffer.direction, buffer.language = "rtl" if backwards else "ltr", "und"
    buffer.cluster_level = harfbuzz.BufferClusterLevel.MONOTONE_CHARACTERS
    buffer.guess_segment_properties()
    harfbuzz.shape(_open(font), buffer, _FEATURES)
    return tuple(_glyphs(text, font, buffer))


def _glyphs(text: str, font: Path, buffer: Any) -> Iterator[Glyph]:
    starts = sorted({info.cluster for info in buffer.glyph_infos})
    unclaimed = {start: text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)}
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        lengths = (place.x_advance / UNITS, place.x_offset / UNITS, place.y_offset / UNITS)
        yield Glyph(font, info.codepoint, unclaimed.pop(info.cluster, ""), *lengths)
