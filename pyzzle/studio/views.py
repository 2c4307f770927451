"""Word lists, grids and puzzles as the page draws them."""

from collections import Counter
from typing import Any

from pyzzle import Board, Dictionary, Puzzle
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import islands
from pyzzle.core.word import Cells
from pyzzle.formats.json_file import json_text
from pyzzle.render.text.language import is_right_to_left
from pyzzle.search.limits import longest_slot
from pyzzle.solver.assessment import assess
from pyzzle.studio.requests import SearchRequest
from pyzzle.studio.wording import worded_notes

View = dict[str, Any]

_MOST_SHOWN = 200
_REASONS = ("banned", "keyword", "too_long", "no_shared_letter", "no_place")


def list_view(dictionary: Dictionary, notes: list[str]) -> View:
    """How a list was read: its size and its first words."""
    first = list(dictionary.vocabulary.words.values())[:_MOST_SHOWN]
    return {"count": len(dictionary), "words": [word._asdict() for word in first], "notes": worded_notes(notes)}


def board_view(board: Board) -> View:
    """The letters, with None for a cell outside the shape, and the words' places."""
    return {
        "rows": [
            [letter if usable else None for letter, usable in zip(*row, strict=True)]
            for row in zip(board.cell.tolist(), board.mask.tolist(), strict=True)
        ],
        "words": [
            {"spelling": word.spelling, "ori": int(ori), "i": int(i), "j": int(j), "length": len(word.cells)}
            for ori, i, j, word in board.placements
        ],
        "mirrored": is_right_to_left(PuzzleRecord(board)),
    }


def puzzle_view(puzzle: Puzzle) -> View:
    """A finished puzzle. `document` is its JSON file, which the page sends back for each download and edit."""
    status, grade = assess(puzzle.record)
    if len(islands(puzzle.board)) > 1:  # Its sheet has no grade either.
        grade = None
    return {
        **board_view(puzzle.board),
        "name": puzzle.name,
        "status": status,
        "level": grade and grade.level,
        "stars": grade and grade.stars,
        "givens": [[int(i), int(j)] for i, j in puzzle.givens],
        "keyword": puzzle.keyword,
        "keyword_cells": [[int(i), int(j)] for i, j in puzzle.keyword_cells],
        "document": json_text(puzzle.record),
    }


def left_out_view(puzzle: Puzzle, dictionary: Dictionary, asked: SearchRequest) -> list[View]:
    """The listed words that are not on the grid, grouped by the reason."""
    vocabulary = dictionary.vocabulary
    placed = {placement.word.cells for placement in puzzle.board.placements}
    banned = {vocabulary.look_up(spelling).cells for spelling in asked.banned}
    keyword = vocabulary.look_up(puzzle.keyword).cells if puzzle.keyword else None
    longest = max(asked.width, asked.height) if asked.mode == "fit" else longest_slot(puzzle.mask)
    letters = set(puzzle.board.letters.values())

    def reason_for(cells: Cells) -> str:
        applies = (cells in banned, cells == keyword, len(cells) > longest, letters.isdisjoint(cells), True)
        return _REASONS[applies.index(True)]

    reasons = {word.spelling: reason_for(cells) for cells, word in vocabulary.words.items() if cells not in placed}
    counts = Counter(reasons.values())
    return [
        {"reason": reason, "count": counts[reason], "words": [w for w in reasons if reasons[w] == reason][:_MOST_SHOWN]}
        for reason in _REASONS
        if counts[reason]
    ]
