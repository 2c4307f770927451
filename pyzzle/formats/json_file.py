"""The JSON format, which holds all that is needed to print or play a puzzle."""

import json
from collections.abc import Collection
from dataclasses import asdict
from numbers import Integral
from typing import Any

from pyzzle.core.defaults import DEFAULT_KIND
from pyzzle.core.record import KnownWords, PuzzleRecord
from pyzzle.core.word import Cells, Placement, Position, Word
from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, atomic_write, read_bytes
from pyzzle.text.messages import Message
from pyzzle.text.spelling import Folding

Document = dict[str, Any]
FORMAT_VERSION = 1

_ONE_ITEM_A_LINE = ("cell", "mask", "words")


def write_json(record: PuzzleRecord, path: FilePath) -> None:
    """Save `record` as UTF-8, with one grid row or word a line."""
    try:
        content = json_text(record).encode()
    except UnicodeEncodeError:
        text = "Cannot write {path!r}: the name, a word or a clue is not valid Unicode."
        raise PyzzleError(Message("not_unicode", text, path=str(path))) from None
    with atomic_write(path) as file:
        file.write(content)


def json_text(record: PuzzleRecord, **more: Any) -> str:
    """The text that `write_json` saves and `parse_json` reads, with `more` entries that only their writer reads."""
    return _lay_out(to_document(record) | more)


def read_json(path: FilePath) -> PuzzleRecord:
    """Open a file from `write_json`, or an export of the older pyzzle library."""
    return parse_json(read_bytes(path), repr(str(path)))


def parse_json(content: str | bytes, source: str = "the JSON") -> PuzzleRecord:
    """The puzzle in `content`, fully checked. Errors call it `source`."""
    # Importing pydantic is slow, and most runs read no JSON.
    from pyzzle.formats.json_reading import record_in

    try:
        return record_in(content, FORMAT_VERSION)
    except PyzzleError as error:
        raise PyzzleError(
            Message("cannot_open_puzzle", "Cannot open {source} as a puzzle. {error}", source=source, error=error)
        ) from None


def to_document(record: PuzzleRecord) -> Document:
    """`record` as plain lists, dicts, strings and numbers."""
    board, keyword, leftover = record.board, record.keyword, record.leftover
    return {
        "format_version": FORMAT_VERSION,
        **({"kind": record.kind} if record.kind != DEFAULT_KIND else {}),
        "name": record.name,
        **({"theme": record.theme} if record.theme else {}),
        "language": record.language,
        **({"credit": record.credit} if record.credit else {}),
        **{key: text for key in ("author", "copyright", "note") if (text := getattr(record, key))},
        **({"folding": asdict(record.folding)} if record.folding != Folding() else {}),
        "width": board.width,
        "height": board.height,
        "seed": None if record.seed is None else int(record.seed),
        "epoch": int(record.epoch),
        "nwords": board.nwords,
        "dense": bool(board.dense),
        **({"symmetry": board.symmetry} if board.symmetry else {}),
        **({"asked": record.asked.stated} if record.asked.stated else {}),
        "cell": [[board.letters.get((i, j), "") for j in range(board.width)] for i in range(board.height)],
        "mask": board.mask.tolist(),
        **({"codes": list(record.codes)} if record.codes else {}),
        "givens": _pairs(record.givens),
        **({"own_givens": _pairs(record.own_givens)} if record.own_givens else {}),
        "keyword": keyword and {"spelling": keyword.spelling, "cells": [list(at) for at in keyword.positions]},
        **({"circles": _pairs(record.circles)} if record.circles else {}),
        "leftover": leftover and {"word": leftover.text, "cells": list(leftover.cells), **_details_of(leftover)},
        "words": [_entry_of(placement, record.pins) for placement in board.placements],
        **({"known": _known_entry(record.known)} if record.known != KnownWords() else {}),
    }


def _known_entry(known: KnownWords) -> Document:
    """Spaces part the cells of a word only if one of them has several characters."""
    words = sorted((" " if max(map(len, cells)) > 1 else "").join(cells) for cells in known.own)
    return {"lists": list(known.lists), "words": words}


def _pairs(cells: Collection[Position]) -> list[list[int]]:
    return [[int(i), int(j)] for i, j in sorted(cells)]


def _entry_of(placement: Placement, pins: Collection[Cells]) -> Document:
    ori, i, j, word = placement
    entry = {"word": word.text, "ori": int(ori), "i": int(i), "j": int(j), **_details_of(word)}
    if word.cells in pins:
        entry["pinned"] = True
    if word.is_filler:
        entry["filler"] = True
    return entry


def _details_of(word: Word) -> Document:
    weight = int(word.weight) if isinstance(word.weight, Integral) else float(word.weight)
    texts = {"clue": word.clue, "display": word.display}
    return {"spelling": word.spelling, "weight": weight} | {key: text for key, text in texts.items() if text}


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
