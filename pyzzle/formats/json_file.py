"""The JSON format, which holds all that is needed to print or play a puzzle."""

import json
import reprlib
from collections.abc import Collection, Mapping
from numbers import Integral

from pyzzle.core.board import Board
from pyzzle.core.mask import as_mask, full_mask
from pyzzle.core.record import MAX_KEYWORD_CELLS, Keyword, PuzzleRecord
from pyzzle.core.rules import add_words
from pyzzle.core.word import DOWN, MAX_WORD_CELLS, Cells, Placement, Position, Word
from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, atomic_write, read_bytes
from pyzzle.formats import json_fields as fields
from pyzzle.formats import legacy_json
from pyzzle.formats.grid_text import words_in
from pyzzle.formats.json_fields import Document

FORMAT_VERSION = 1

_ONE_ITEM_A_LINE = ("cell", "mask", "words")
_DEFAULTS: Document = {
    "name": PuzzleRecord.name,
    "seed": None,
    "epoch": 0,
    "dense": False,
    "mask": None,
    "givens": [],
    "keyword": None,
    "leftover": None,
    "language": None,
}
_WORD_DEFAULTS = {"weight": 0, "clue": "", "pinned": False}


def write_json(record: PuzzleRecord, path: FilePath) -> None:
    """Save `record` as UTF-8, with one grid row or word a line."""
    try:
        content = _lay_out(to_document(record)).encode()
    except UnicodeEncodeError:
        raise PyzzleError(f"Cannot write {str(path)!r}: the name, a word or a clue is not valid Unicode.") from None
    with atomic_write(path) as file:
        file.write(content)


def read_json(path: FilePath) -> PuzzleRecord:
    """Open a file from `write_json`, or an export of the older pyzzle library."""
    return parse_json(read_bytes(path), repr(str(path)))


def parse_json(content: str | bytes, source: str = "the JSON") -> PuzzleRecord:
    """The puzzle in `content`, fully checked. Errors call it `source`."""
    try:
        return _record_of(_current_document(fields.decode(content)))
    except PyzzleError as error:
        raise PyzzleError(f"Cannot open {source} as a puzzle. {error}") from None


def to_document(record: PuzzleRecord) -> Document:
    """`record` as plain lists, dicts, strings and numbers."""
    board, keyword, leftover = record.board, record.keyword, record.leftover
    return {
        "format_version": FORMAT_VERSION,
        "name": record.name,
        "language": record.language,
        "width": board.width,
        "height": board.height,
        "seed": None if record.seed is None else int(record.seed),
        "epoch": int(record.epoch),
        "nwords": board.nwords,
        "dense": bool(board.dense),
        "cell": [[board.letters.get((i, j), "") for j in range(board.width)] for i in range(board.height)],
        "mask": board.mask.tolist(),
        "givens": [[int(i), int(j)] for i, j in sorted(record.givens)],
        "keyword": keyword and {"spelling": keyword.spelling, "cells": [list(at) for at in keyword.positions]},
        "leftover": leftover and {"word": leftover.text, "cells": list(leftover.cells), **_details_of(leftover)},
        "words": [_entry_of(placement, record.pins) for placement in board.placements],
    }


def _entry_of(placement: Placement, pins: Collection[Cells]) -> Document:
    ori, i, j, word = placement
    entry = {"word": word.text, "ori": int(ori), "i": int(i), "j": int(j), **_details_of(word)}
    if word.cells in pins:
        entry["pinned"] = True
    return entry


def _details_of(word: Word) -> Document:
    weight = int(word.weight) if isinstance(word.weight, Integral) else float(word.weight)
    return {"spelling": word.spelling, "weight": weight} | ({"clue": word.clue} if word.clue else {})


def _lay_out(document: Document) -> str:
    dump = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    members = []
    for key, value in document.items():
        if key in _ONE_ITEM_A_LINE and value:
            shown = "[\n" + ",\n".join(f"    {dump(item)}" for item in value) + "\n  ]"
        else:
            shown = dump(value)
        members.append(f"  {dump(key)}: {shown}")
    return "{\n" + ",\n".join(members) + "\n}\n"


def _current_document(value: object) -> Document:
    if isinstance(value, dict) and legacy_json.is_legacy(value):
        value = legacy_json.upgrade(value)
    if not isinstance(value, dict) or "format_version" not in value:
        raise PyzzleError("It has no `format_version`, so it is not an exported puzzle.")
    version = fields.field(value, "format_version", fields.whole)
    if version > FORMAT_VERSION:
        raise PyzzleError(
            f"It has format version {version}, from a newer release; this one reads version "
            f"{FORMAT_VERSION}. Upgrade pyzzle-skeleton to open it."
        )
    if version < 1:
        fields.refuse("format_version", "1 or more", version)
    return _DEFAULTS | value


def _record_of(document: Document) -> PuzzleRecord:
    frame = _frame_of(document)
    letters = fields.letters_of(document)
    placements, pins = _words_of(fields.field(document, "words", fields.array), letters)
    if "nwords" in document and fields.field(document, "nwords", fields.whole) != len(placements):
        raise PyzzleError(f"`nwords` is {document['nwords']}, but {len(placements)} words are listed.")
    fields.number(sum(abs(float(p.word.weight)) for p in placements), "the total weight")
    givens = frozenset(_positions_of(document["givens"], "givens", letters))
    return PuzzleRecord(
        board=add_words(frame, placements),
        name=fields.field(document, "name", fields.text),
        seed=None if document["seed"] is None else fields.field(document, "seed", fields.whole),
        epoch=fields.field(document, "epoch", fields.whole),
        givens=givens,
        keyword=None if document["keyword"] is None else _keyword_of(document["keyword"], letters, givens),
        leftover=None if document["leftover"] is None else _leftover_of(document["leftover"], placements),
        pins=pins,
        language=None if document["language"] is None else fields.field(document, "language", fields.text),
    )


def _frame_of(document: Document) -> Board:
    if document["mask"] is None:
        mask = full_mask(*fields.size_of(document))
    else:
        mask = as_mask(fields.grid_field(document, "mask", fields.flag))
    return Board(mask, dense=fields.field(document, "dense", fields.flag))


def _words_of(entries: list[object], letters: Mapping[Position, str]) -> tuple[list[Placement], frozenset[Cells]]:
    """Pair each entry with its run in the grid, which alone knows where a word's cells divide."""
    unlisted = {run[:3]: run for run in words_in(letters)}
    placements, pins = [], set()
    for index, item in enumerate(entries):
        where = f"words[{index}]"
        entry, prefix = _WORD_DEFAULTS | fields.mapping(item, where), f"{where}."
        joined = fields.field(entry, "word", fields.text, prefix)
        ori, i, j = fields.start_of(entry, prefix)
        run = unlisted.pop((ori, i, j), None)
        if run is None or run.word.text != joined:
            found = "no further word" if run is None else repr(run.word.text)
            raise PyzzleError(
                f"`{where}` puts {reprlib.repr(joined)} {'down' if ori == DOWN else 'across'} "
                f"at {i}, {j}, but the grid has {found} there."
            )
        word = _word_of(run.word.cells, entry, prefix)
        placements.append(run._replace(word=word))
        if fields.field(entry, "pinned", fields.flag, prefix):
            pins.add(word.cells)
    if unlisted:
        raise PyzzleError(f"The grid holds {next(iter(unlisted.values()))}, which is not in `words`.")
    return placements, frozenset(pins)


def _word_of(cells: Cells, entry: Document, prefix: str) -> Word:
    return Word(
        cells,
        fields.text(entry.get("spelling", "".join(cells)), f"{prefix}spelling"),
        fields.field(entry, "weight", fields.number, prefix),
        fields.field(entry, "clue", fields.text, prefix),
    )


def _positions_of(pairs: object, key: str, letters: Collection[Position]) -> list[Position]:
    positions = []
    for index, pair in enumerate(fields.array(pairs, key)):
        where = f"{key}[{index}]"
        if not isinstance(pair, list) or len(pair) != 2:
            fields.refuse(where, "a pair [row, column]", pair)
        position = fields.whole(pair[0], f"{where}[0]"), fields.whole(pair[1], f"{where}[1]")
        if position not in letters:
            raise PyzzleError(f"`{where}` is cell {position}, which holds no letter.")
        positions.append(position)
    return positions


def _keyword_of(value: object, letters: Mapping[Position, str], givens: Collection[Position]) -> Keyword:
    entry = fields.mapping(value, "keyword")
    marked = _positions_of(entry.get("cells"), "keyword.cells", letters)
    if not 1 <= len(set(marked).difference(givens)) == len(marked) <= MAX_KEYWORD_CELLS:
        fields.refuse("keyword.cells", f"1 to {MAX_KEYWORD_CELLS} different cells that are not given", entry["cells"])
    spelling = fields.text(entry.get("spelling", "".join(letters[at] for at in marked)), "keyword.spelling")
    return Keyword(spelling, tuple(marked))


def _leftover_of(value: object, placements: list[Placement]) -> Word:
    entry = _WORD_DEFAULTS | fields.mapping(value, "leftover")
    cells = tuple(
        fields.text(cell, "leftover.cells") for cell in fields.field(entry, "cells", fields.array, "leftover.")
    )
    if not 2 <= len(cells) <= MAX_WORD_CELLS or not all(cells) or entry.get("word", "".join(cells)) != "".join(cells):
        fields.refuse("leftover.cells", f"the 2 to {MAX_WORD_CELLS} letters of `leftover.word`", cells)
    if any(placement.word.cells == cells for placement in placements):
        raise PyzzleError("The `leftover` word is on the grid.")
    return _word_of(cells, entry, "leftover.")
