"""Export to ipuz, the open format that crossword apps read."""

import json
from hashlib import sha256
from html import escape
from typing import Any

from pyzzle.core.board import Board
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import ACROSS, DOWN, Position
from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, atomic_write
from pyzzle.formats.json_file import to_document
from pyzzle.kinds import kind_of, note_of
from pyzzle.options.groups import SheetOptions
from pyzzle.render.text.wording import keyword_tags, rights_of, title_of
from pyzzle.text.messages import printable

ORIGIN, OWN_KEY = "pyzzle", "pyzzle:puzzle"
_BLOCK = "#"


def write_ipuz(record: PuzzleRecord, path: FilePath, style: SheetOptions) -> None:
    """Write the puzzle with the numbers, clues and lists of its kind."""
    board, kind = record.board, kind_of(record)
    if not board.placements:
        raise PyzzleError("The grid is empty, so there is nothing to export. Place some words first.")
    clues = {
        group.ori: [[number, _html(clue)] for number, clue in group.clues]
        for group in kind.clues(record, marked=style["mark_theme"])
    }
    # By default 0 stands for an empty cell, which a digit in a word would be taken for.
    empty: int | str = "." if "0" in board.letters.values() else 0
    document: dict[str, Any] = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1", *kind.ipuz_kinds],
        "origin": ORIGIN,
        "title": _html(title_of(record)),
        "dimensions": {"width": board.width, "height": board.height},
        "empty": empty,
        "puzzle": _grid(board, _labels(record, kind.numbers(record), empty)),
        "solution": _grid(board, dict(board.letters)),
        "clues": {"Across": clues.get(ACROSS, []), "Down": clues.get(DOWN, [])} if clues else {},
    }
    told = note_of(record) if style["instructions"] is None else style["instructions"]
    if intro := [*map(_html, told.splitlines()), *_word_list(record, style), *map(_html, aid_lines(record))]:
        # Crossword Nexus strips the tags, which alone would run one line into the next.
        document["intro"] = "<br>\n".join(intro)
    document |= {
        key: _html(text) for key, text in (("author", record.author), ("copyright", rights_of(record))) if text
    }
    if not clues:
        # Crossword Nexus then finds the words in the grid. With `realwords` it would look in the empty clue lists.
        document["fakeclues"] = True
    document[OWN_KEY] = to_document(record) | {"digest": digest_of(document)}
    with atomic_write(path) as file:
        file.write(json.dumps(document, ensure_ascii=False).encode(errors="backslashreplace") + b"\n")


def digest_of(document: dict[str, Any]) -> str:
    """A fingerprint of what other programs see, which tells whether one of them has changed it."""
    return sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()[:16]


def _html(text: str) -> str:
    return escape(printable(text), quote=False)


def _grid(board: Board, cells: dict[Position, Any]) -> list[list[Any]]:
    return [
        [cells.get((i, j), _BLOCK) if usable else None for j, usable in enumerate(row)]
        for i, row in enumerate(board.mask)
    ]


def _labels(record: PuzzleRecord, numbers: dict[Position, int], empty: int | str) -> dict[Position, Any]:
    marks = dict(zip(kind_of(record).ringed(record), keyword_tags(record), strict=False))
    labels: dict[Position, Any] = {}
    for position, letter in record.board.letters.items():
        label: dict[str, Any] = {"cell": numbers.get(position, empty)}
        if position in record.givens:
            label["value"] = letter
        if position in record.circles:
            label["style"] = {"shapebg": "circle"}
        if position in marks:
            label["style"] = {"shapebg": "circle", "mark": {"TR": marks[position]}}
        labels[position] = label if len(label) > 1 else label["cell"]
    return labels


def _word_list(record: PuzzleRecord, style: SheetOptions) -> list[str]:
    groups = kind_of(record).lists(record, style)
    # A clue list cannot hold the words: Exolve refuses any direction but Across and Down, and those would mislead.
    return [f"<b>{heading}</b>: {_html(' · '.join(words))}" if words else heading for heading, words in groups]


def aid_lines(record: PuzzleRecord, ring: str = "○", arrow: str = "→") -> list[str]:
    """The givens and the order of the keyword's cells as text, since Exolve drops both from the grid."""
    givens = [f"{_cell_name(at)} = {record.board.letters[at]}" for at in sorted(record.givens)]
    circled = [f"{ring} {_cell_name(at)}" for at in kind_of(record).ringed(record)]
    return [line for line in (" · ".join(givens), f" {arrow} ".join(circled)) if line]


def _cell_name(position: Position) -> str:
    return f"R{position[0] + 1}C{position[1] + 1}"
