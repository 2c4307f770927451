"""One face of a font file, and what its tables say of it."""

import struct
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as harfbuzz

from pyzzle.errors import warn
from pyzzle.text.messages import Message, quoted

_NAME = harfbuzz.OTNameIdPredefined
_FAMILY_NAMES = (_NAME.FONT_FAMILY, _NAME.TYPOGRAPHIC_FAMILY, _NAME.WWS_FAMILY)
# The OS/2 table holds usWeightClass, usWidthClass and fsType from byte 4, and fsSelection at byte 62.
_OS2 = struct.Struct(">4x3H52xH")
_REGULAR_WEIGHT, _REGULAR_WIDTH, _SLANTED = 400, 5, 0x201
_BOLD_WEIGHT = 700
_USAGE, _RESTRICTED, _NO_SUBSETTING, _BITMAP_ONLY = 0xE, 0x2, 0x100, 0x200


class Face(NamedTuple):
    """A font file, and the `number` of a face in it. Only a collection has more than face 0."""

    file: Path
    number: int = 0


@cache
def opened(face: Face) -> Any:
    """HarfBuzz's view of `face`."""
    return harfbuzz.Face(harfbuzz.Blob.from_file_path(str(face.file)), face.number)


def faces_in(file: Path) -> list[Face]:
    """Every face of a font file, or none if it cannot be read."""
    try:
        return [Face(file, number) for number in range(opened(Face(file)).count)]
    except harfbuzz.HarfBuzzError:
        return []


def has_outlines(face: Face) -> bool:
    """Whether `face` is a font that can be drawn in one colour at any size."""
    try:
        tables = set(opened(face).table_tags)
    except harfbuzz.HarfBuzzError:
        return False
    return bool(tables & {"glyf", "CFF ", "CFF2"}) and not tables & {"CBDT", "sbix", "COLR"}


def family_of(face: Face) -> str:
    """The name by which other programs know the face's family."""
    return str(opened(face).get_name(_NAME.FONT_FAMILY) or face.file.name)


def family_names(face: Face) -> list[str]:
    """The names of the face's family, in every language that it gives."""
    font = opened(face)
    return [font.get_name(kind, language) or "" for kind, language in font.list_names() if kind in _FAMILY_NAMES]


def irregularity(face: Face) -> tuple[bool, int, int]:
    """A sort key that puts the upright face of normal width and weight first."""
    weight, width, _, selection = _os2(face)
    return bool(selection & _SLANTED), abs(width - _REGULAR_WIDTH), abs(weight - _REGULAR_WEIGHT)


def is_bold(face: Face) -> bool:
    """Whether another program must ask for bold to get `face` from its family."""
    return _os2(face)[0] >= _BOLD_WEIGHT


def embedding_ban(face: Face) -> str | None:
    """What the face's `fsType` says against putting some of its outlines in a document, if anything."""
    _, _, flags, _ = _os2(face)
    # Old fonts may set several usage bits, and then the least restrictive one holds.
    if flags & _USAGE == _RESTRICTED:
        return Message("embedding_banned", "forbids embedding")
    if flags & _BITMAP_ONLY:
        return Message("outlines_banned", "forbids embedding its outlines")
    return Message("subsetting_banned", "forbids embedding only a part of it") if flags & _NO_SUBSETTING else None


def warn_if_embedding_is_banned(face: Face) -> None:
    """Warn, and do not refuse: the user may have the owner's permission, which the flags cannot show."""
    if ban := embedding_ban(face):
        text = (
            "The font {font} {ban}, but this file holds the outlines of the letters used. "
            "Share it only with the font owner's permission, or choose another font with font= (--font)."
        )
        warn(Message("font_licence", text, font=quoted(family_of(face)), ban=ban))


def _os2(face: Face) -> tuple[int, ...]:
    table = opened(face).reference_table("OS/2").data
    return _OS2.unpack_from(table) if len(table) >= _OS2.size else (_REGULAR_WEIGHT, _REGULAR_WIDTH, 0, 0)
