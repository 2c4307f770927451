"""The printed list: words grouped by length and sorted, or numbered clues, under headings in their language."""

from itertools import groupby
from typing import NamedTuple

from pyzzle.core.board import Board
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.text import printable
from pyzzle.core.word import ACROSS, DOWN, Position
from pyzzle.errors import PyzzleError, quoted, some_of
from pyzzle.render.text.language import language_of
from pyzzle.render.text.sorting import sort_key
from pyzzle.render.text.wording import wording_for


class WordGroup(NamedTuple):
    """The spellings of the words that fill the same number of cells."""

    heading: str
    spellings: list[str]


class ClueGroup(NamedTuple):
    """The numbers and clues of one direction."""

    heading: str
    clues: list[tuple[int, str]]


def list_of(record: PuzzleRecord) -> list[WordGroup]:
    """Groups from the shortest words to the longest, the leftover among them. The order tells nothing of the grid."""
    language = language_of(record)
    words = [*(placement.word for placement in record.board.placements), *record.spare]
    words.sort(key=lambda word: (len(word.cells), sort_key(word.spelling, language)))
    return [
        WordGroup(wording_for(language).letters(length), [printable(word.spelling) for word in group])
        for length, group in groupby(words, key=lambda word: len(word.cells))
    ]


def clue_numbers(board: Board) -> dict[Position, int]:
    """The number of each cell where a word starts, in reading order."""
    starts = sorted({(placement.i, placement.j) for placement in board.placements})
    return {position: number for number, position in enumerate(starts, 1)}


def clues_of(record: PuzzleRecord) -> list[ClueGroup]:
    """The clues across, then down. Raises `PyzzleError` if a word has none."""
    placements = sorted(record.board.placements)
    if lacking := [quoted(p.word.spelling) for p in placements if not p.word.clue.strip()]:
        raise PyzzleError(
            f"There is no clue for {some_of(lacking)}. Give every word a clue in the list, or print without clues."
        )
    numbers, wording = clue_numbers(record.board), wording_for(language_of(record))
    groups = [
        ClueGroup(
            heading, [(numbers[p.i, p.j], printable(" ".join(p.word.clue.split()))) for p in placements if p.ori == ori]
        )
        for heading, ori in ((wording.across, ACROSS), (wording.down, DOWN))
    ]
    return [group for group in groups if group.clues]
