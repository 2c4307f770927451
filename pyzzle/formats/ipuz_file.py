"""Export to ipuz, the open format that crossword apps read."""

import json
from html import escape
from string import ascii_uppercase
from typing import Any

from pyzzle.core.board import Board
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import ACROSS, DOWN, Position
from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, atomic_write
from pyzzle.kinds import kind_of
from pyzzle.options.groups import SheetOptions
from pyzzle.render.text.wording import credit_of, title_of
from pyzzle.text.messages import printable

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
        "origin": "pyzzle",
        "title": _html(title_of(record)),
        "dimensions": {"width": board.width, "height": board.height},
        "empty": empty,
        "puzzle": _grid(board, _labels(record, kind.numbers(record), empty)),
        "solution": _grid(board, dict(board.letters)),
        "clues": {"Across": clues.get(ACROSS, []), "Down": clues.get(DOWN, [])} if clues else {},
    }
    if intro := [*map(_html, (style["instructions"] or "").splitlines()), *_word_list(record, style), *_aids(record)]:
        # Crossword Nexus strips the tags, which alone would run one line into the next.
        document["intro"] = "<br>\n".join(intro)
    if record.credit:
        document["copyright"] = _html(credit_of(record))
    if not clues:
        # Crossword Nexus then finds the words in the grid. With `realwords` it would look in the empty clue lists.
        document["fakeclues"] = True
    with atomic_write(path) as file:
        file.write(json.dumps(document, ensure_ascii=False).encode(errors="backslashreplace") + b"\n")


def _html(text: str) -> str:
    return escape(printable(text), quote=False)


def _grid(board: Board, cells: dict[Position, Any]) -> list[list[Any]]:
    return [
        [cells.get((i, j), _BLOCK) if usable else None for j, usable in enumerate(row)]
        for i, row in enumerate(board.mask)
    ]


def _labels(record: PuzzleRecord, numbers: dict[Position, int], empty: int | str) -> dict[Position, Any]:
    marks = dict(zip(kind_of(record).ringed(record), ascii_uppercase, strict=False))
    labels: dict[Position, Any] = {}
    for position, letter in record.board.letters.items():
        label: dict[str, Any] = {"cell": numbers.get(position, empty)}
        if position in record.givens:
            label["value"] = letter
        if position in marks:
            label["style"] = {"shapebg": "circle", "mark": {"TR": marks[position]}}
        labels[position] = label if len(label) > 1 else label["cell"]
    return labels


def _word_list(record: PuzzleRecord, style: SheetOptions) -> list[str]:
    groups = kind_of(record).lists(record, style)
    # A clue list cannot hold the words: Exolve refuses any direction but Across and Down, and those would mislead.
    return [f"<b>{heading}</b>: {_html(' · '.join(words))}" if words else heading for heading, words in groups]


def _aids(record: PuzzleRecord) -> list[str]:
    """The givens and the order of the keyword's cells as text, since Exolve drops both from the grid."""
    givens = [f"{_cell_name(at)} = {_html(record.board.letters[at])}" for at in sorted(record.givens)]
    circled = [f"○ {_cell_name(at)}" for at in kind_of(record).ringed(record)]
    return [line for line in (" · ".join(givens), " → ".join(circled)) if line]


def _cell_name(position: Position) -> str:
    return f"R{position[0] + 1}C{position[1] + 1}"
