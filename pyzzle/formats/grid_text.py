"""Reading a board from its cells: a 2-D array of letters, or rows of text."""

import reprlib
import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
import regex
from numpy.typing import ArrayLike

from pyzzle.core.board import Board, with_placements
from pyzzle.core.mask import as_mask, check_size, full_mask
from pyzzle.core.rules import add_words, has_block, islands, runs
from pyzzle.core.word import Placement, Position, cell_at
from pyzzle.errors import PlacementError, PyzzleError
from pyzzle.text.messages import Message
from pyzzle.text.spelling import CELL, is_one_cell

EMPTY = "."
# An array of strings pads every cell to the longest, so one endless cell could take gigabytes.
MAX_CELL_CODE_POINTS = 64

# A dot is cut out first, or a vowel sign after it would join it in one cluster.
_DOT_OR_LETTERS = regex.compile(r"\.|[^.]+")
_UNPRINTABLE = regex.compile(r"[\s\p{Cc}\p{Cs}]")


def board_from_cells(rows: object, *, mask: ArrayLike | None = None) -> Board:
    """The board whose words are the runs of letters in `rows`, taken as they are.

    `rows` is a 2-D array of strings with "" or "." for an empty cell, or rows of text with "."
    (a list, or one string of several lines). The board is dense if it has a 2×2 block.
    """
    grid = _grid_of(rows)
    height, width = len(grid), len(grid[0])
    usable = full_mask(width, height) if mask is None else as_mask(mask)
    if usable.shape != (height, width):
        raise PyzzleError(
            f"The mask is {usable.shape[1]}×{usable.shape[0]} but the grid is {width}×{height}: "
            "give them the same size."
        )
    letters = {
        (i, j): _letter(cell, (i, j))
        for i, row in enumerate(grid)
        for j, cell in enumerate(row)
        if not (isinstance(cell, str) and cell in ("", EMPTY))
    }
    frame = Board(usable, dense=has_block(letters))
    try:
        board = add_words(frame, words_in(letters))
    except PlacementError as error:
        raise PlacementError(Message("grid_breaks_rule", "The grid breaks a rule. {error}", error=error)) from None
    # In this order a replay grows each island word by word.
    return with_placements(board, (placement for island in islands(board) for placement in island))


def words_in(letters: Mapping[Position, str]) -> list[Placement]:
    """The runs of `letters`, which must account for every letter."""
    for position, letter in letters.items():
        if len(letter) > MAX_CELL_CODE_POINTS:
            text = "Cell {cell} holds {count:,} code points; the limit is {most}."
            raise PyzzleError(
                Message("long_cell", text, cell=cell_at(position), count=len(letter), most=MAX_CELL_CODE_POINTS)
            )
    found = runs(letters)
    lone = letters.keys() - {position for run in found for position in run.positions}
    if lone:
        first = min(lone)
        text = (
            "The letter {letter!r} in cell {cell} is in no word. "
            "Empty the cell, or make it part of a word of two or more letters."
        )
        raise PyzzleError(Message("lone_letter", text, letter=letters[first], cell=cell_at(first)))
    return found


def _grid_of(rows: object) -> list[Sequence[object]]:
    if isinstance(rows, str):
        lines = [line.rstrip() for line in rows.removeprefix("\ufeff").splitlines()]
        rows = textwrap.dedent("\n".join(lines)).strip("\n").splitlines()
    listed = _listed(rows)
    if not listed:
        raise PyzzleError("The grid has no rows.")
    check_size(1, len(listed))
    grid = [_split(row) if isinstance(row, str) else _listed(row) for row in listed]
    for i, row in enumerate(grid):
        if len(row) != len(grid[0]):
            raise PyzzleError(
                f"The grid is ragged: row {i} has {len(row)} cells but row 0 has {len(grid[0])}. "
                f"Give every row the same length, with {EMPTY!r} for an empty cell."
            )
    check_size(len(grid[0]), len(grid))
    return grid


def _listed(items: object) -> Sequence[object]:
    if hasattr(items, "__array__"):
        items = np.asarray(items).tolist()
    if not isinstance(items, list | tuple):
        raise PyzzleError(
            f"A grid is a 2-D array of strings, or rows of text with {EMPTY!r} for an empty cell; "
            f"found {reprlib.repr(items)}."
        )
    return items


def _split(row: str) -> list[str]:
    return [cluster for piece in _DOT_OR_LETTERS.findall(row) for cluster in CELL.findall(piece)]


def _letter(cell: object, position: Position) -> str:
    if not isinstance(cell, str) or _UNPRINTABLE.search(cell) or not is_one_cell(cell):
        raise PyzzleError(
            f"Cell {position} holds {reprlib.repr(cell)}. Give each cell one letter, or {EMPTY!r} if empty."
        )
    return str(cell)
