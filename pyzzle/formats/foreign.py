"""A crossword as another program's file has it, and the puzzle that it becomes."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pyzzle.core.board import Board
from pyzzle.core.defaults import DEFAULT_KIND, DEFAULT_TITLE
from pyzzle.core.mask import BoolGrid
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.requirements import Requirements
from pyzzle.core.rules import add_words, has_block, runs
from pyzzle.core.word import MAX_WORD_CELLS, Placement, Position
from pyzzle.errors import PyzzleError, warn
from pyzzle.formats.grid_text import MAX_CELL_CODE_POINTS
from pyzzle.kinds import as_shown, kind_named
from pyzzle.text.messages import Message, quoted, some_of
from pyzzle.text.spelling import folding_shown_by, is_one_cell

Start = tuple[int, int, int]
"""The direction, row and column with which a word starts."""

_BLANK_CLUE = "—"


@dataclass(frozen=True)
class ForeignGrid:
    """`cells` has the answer in each open cell, or "" if the file has none. Its blocks serve as a pattern even so."""

    mask: BoolGrid
    cells: Mapping[Position, str]
    clues: Mapping[Start, str] = field(default_factory=dict)
    circles: frozenset[Position] = frozenset()
    givens: frozenset[Position] = frozenset()
    title: str = ""
    author: str = ""
    copyright: str = ""
    note: str = ""


def row_and_column(position: Position) -> Message:
    """A cell as a crossword's solver would count it."""
    return Message("row_and_column", "row {row}, column {column}", row=position[0] + 1, column=position[1] + 1)


def diagramless() -> PyzzleError:
    """The refusal of a crossword whose blocks are hidden."""
    return PyzzleError(Message("diagramless", "It is a diagramless crossword, which pyzzle cannot hold."))


def in_capitals(grid: ForeignGrid) -> ForeignGrid:
    """The grid with its letters as ours are. A letter such as ß, whose capital takes two cells, stays."""
    letters = {at: unicodedata.normalize("NFC", letter) for at, letter in grid.cells.items()}
    return replace(grid, cells={at: x.upper() if len(x.upper()) == len(x) else x for at, x in letters.items()})


def bare_record(grid: ForeignGrid) -> PuzzleRecord:
    """The grid as a crossword if it has clues, and otherwise as a skeleton with only the file's givens."""
    _check_letters(grid.cells)
    words = runs(grid.cells)
    _check_words(words, grid.cells)
    clues = {word[:3]: " ".join(grid.clues.get(word[:3], "").split()) for word in words}
    has_clues = any(clues.values())
    if has_clues:
        if blank := [quoted(word.word.text) for word in words if not clues[word[:3]]]:
            text = "The file has no clue for {words}. A dash stands in its place."
            warn(Message("blank_clues", text, words=some_of(blank)))
        words = [p._replace(word=p.word._replace(clue=clues[p[:3]] or _BLANK_CLUE)) for p in words]
    record = PuzzleRecord(
        add_words(Board(grid.mask, dense=has_block(grid.cells)), words),
        grid.title or DEFAULT_TITLE,
        givens=grid.givens,
        own_givens=grid.givens,
        folding=folding_shown_by([placement.word for placement in words]),
        circles=grid.circles,
        author=grid.author,
        copyright=grid.copyright,
        note=grid.note,
    )
    return as_shown(record, clues=has_clues)


def solvable_record(grid: ForeignGrid) -> PuzzleRecord:
    """The same, but a grid without clues gets the givens that one solution needs."""
    record = bare_record(in_capitals(grid))
    return kind_named(record.kind).finish(record, Requirements(), (), 0) if record.kind == DEFAULT_KIND else record


def _check_letters(cells: Mapping[Position, str]) -> None:
    # Programs that must write a solution and have none put one letter, such as X, in every cell.
    if len(set(cells.values())) < 2 and (len(cells) > 9 or not any(cells.values())):
        raise PyzzleError(Message("no_solution_in_file", "Its solution is missing, and pyzzle needs every letter."))
    for at, letter in cells.items():
        if not letter:
            text = "Its solution is missing in {cell}, and pyzzle needs every letter."
            raise PyzzleError(Message("no_solution_in_cell", text, cell=row_and_column(at)))
        if len(letter) > MAX_CELL_CODE_POINTS or not is_one_cell(letter):
            text = "It has a rebus cell, with {text} in {cell}. In pyzzle a cell holds one letter."
            raise PyzzleError(Message("rebus_cell", text, text=quoted(letter), cell=row_and_column(at)))
        if unicodedata.category(letter[0]) in ("Cc", "Cs", "Zs", "Zl", "Zp"):
            text = "Its solution has {text} in {cell}, which is no letter."
            raise PyzzleError(Message("no_letter_in_cell", text, text=quoted(letter), cell=row_and_column(at)))


def _check_words(words: list[Placement], cells: Mapping[Position, str]) -> None:
    if lone := cells.keys() - {at for word in words for at in word.positions}:
        raise one_letter_entry(min(lone))
    if any(len(placement.word.cells) > MAX_WORD_CELLS for placement in words):
        text = "It has an answer of more than {most} cells, which pyzzle cannot hold."
        raise PyzzleError(Message("long_answer", text, most=MAX_WORD_CELLS))
    if repeated := [quoted("".join(word)) for word, times in Counter(p.word.cells for p in words).items() if times > 1]:
        text = "It has a repeated answer: {words}. In pyzzle a word is on the grid only once."
        raise PyzzleError(Message("repeated_answer", text, words=some_of(repeated)))


def one_letter_entry(position: Position) -> PyzzleError:
    """The refusal of an answer that fills a single cell."""
    text = "It has a one-letter entry in {cell}. In pyzzle a word has two cells or more."
    return PyzzleError(Message("one_letter_entry", text, cell=row_and_column(position)))
