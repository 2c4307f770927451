"""Which list a puzzle is printed with: its words, or its clues and perhaps a word bank."""

from collections.abc import Callable
from dataclasses import replace

from pyzzle.core.board import with_placements
from pyzzle.core.record import PuzzleRecord
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.page import Measure
from pyzzle.render.layout.word_list import WordList, clue_list, word_list
from pyzzle.render.text.coverage import without_missing_emoji
from pyzzle.render.text.word_groups import clues_of, list_of, word_bank_of


def list_setter(record: PuzzleRecord, measure: Measure, style: SheetOptions) -> Callable[[float, float], WordList]:
    """A function that sets the list for a type size and a width. Clues lose the emoji that no font has."""
    if not style["clues"]:
        groups = list_of(record, style["case"])
        return lambda size, width: word_list(groups, size, width, measure)
    clues = clues_of(_with_printable_clues(record, measure))
    bank = word_bank_of(record, style["case"]) if style["word_bank"] else None
    return lambda size, width: clue_list(clues, size, width, measure, bank)


def printed_clues(record: PuzzleRecord, style: SheetOptions) -> list[str]:
    """The clues that the list shows, as they were written."""
    return [placement.word.clue for placement in record.board.placements] if style["clues"] else []


def _with_printable_clues(record: PuzzleRecord, measure: Measure) -> PuzzleRecord:
    placements = []
    for placement in record.board.placements:
        word = placement.word
        clue = without_missing_emoji(word.clue, measure)
        # A clue of nothing but emoji cannot do without them, so their lack stays an error.
        placements.append(placement._replace(word=word._replace(clue=clue.strip() or word.clue)))
    return replace(record, board=with_placements(record.board, placements))
