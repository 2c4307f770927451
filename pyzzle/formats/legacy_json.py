"""Exports of the older pyzzle library, restated in the keys of format version 1."""

from collections.abc import Collection

from pyzzle.core.rules import has_block
from pyzzle.core.word import DOWN, Position
from pyzzle.errors import PyzzleError
from pyzzle.formats import json_fields as fields
from pyzzle.formats.json_fields import Document


def is_legacy(document: Document) -> bool:
    """Whether `document` is an older export. Those have no version, and two names for the words."""
    has_words = "list" in document or "words" in document
    return "format_version" not in document and has_words and "width" in document


def upgrade(document: Document) -> Document:
    """The same puzzle as a version 1 document, which has yet to be checked as one."""
    width, height = fields.size_of(document)
    key = "words" if "words" in document else "list"
    entries = fields.field(document, key, fields.array)
    letters = fields.letters_of(document) if "cell" in document else _spell_out(entries, key, width, height)
    return {
        "dense": has_block(letters),
        **document,
        "format_version": 1,
        "words": entries,
        "cell": [[letters.get((i, j), "") for j in range(width)] for i in range(height)],
        "mask": _usable_cells(document, letters),
    }


def _spell_out(entries: list[object], key: str, width: int, height: int) -> dict[Position, str]:
    if len(entries) > width * height:
        raise PyzzleError(f"`{key}` has more words than a {width}×{height} grid can hold.")
    letters: dict[Position, str] = {}
    for index, item in enumerate(entries):
        where = f"{key}[{index}]"
        entry = fields.mapping(item, where)
        ori, i, j = fields.start_of(entry, f"{where}.")
        # With no `cell` to say otherwise, each code point has a cell of its own.
        for offset, letter in enumerate(fields.field(entry, "word", fields.text, f"{where}.")):
            position = (i + offset, j) if ori == DOWN else (i, j + offset)
            if position[0] >= height or position[1] >= width:
                raise PyzzleError(f"`{where}` runs outside the {width}×{height} grid.")
            if letters.setdefault(position, letter) != letter:
                raise PyzzleError(f"`{where}` puts {letter!r} in cell {position}, which holds {letters[position]!r}.")
    return letters


def _usable_cells(document: Document, filled: Collection[Position]) -> list[list[bool]] | None:
    """Some releases marked usable cells with true and others with false; letters lie only on usable ones."""
    if document.get("mask") is None:
        return None
    mask = fields.grid_field(document, "mask", fields.flag)
    marks = {mask[i][j] for i, j in filled} or {mark for row in mask for mark in row}
    if len(marks) > 1:
        cause = "letters lie on both" if filled else "the grid has no letters to show it"
        raise PyzzleError(
            f"It is unclear whether true or false marks a usable cell in this older file's `mask`: {cause}."
        )
    [usable] = marks
    return [[mark == usable for mark in row] for row in mask]
