"""Word lists, grids and puzzles as the page draws them."""

from typing import TYPE_CHECKING, Any

from pyzzle import Board, Dictionary, Puzzle
from pyzzle.core.board import is_numeric
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import islands
from pyzzle.formats.json_file import json_text
from pyzzle.kinds import kind_of
from pyzzle.kinds.assessment import assess
from pyzzle.render.text.language import is_right_to_left, language_of
from pyzzle.render.text.wording import default_title
from pyzzle.search.limits import is_long
from pyzzle.studio.translation import worded_notes
from pyzzle.text.catalogue import LANGUAGES

if TYPE_CHECKING:
    from pyzzle.studio.requests import MadeWith

View = dict[str, Any]

MOST_SHOWN = 200


def list_view(dictionary: Dictionary, notes: list[str]) -> View:
    """How a list was read: its size and its first words."""
    first = list(dictionary.vocabulary.words.values())[:MOST_SHOWN]
    return {
        "count": len(dictionary),
        "is_long": is_long(dictionary),
        "words": [word._asdict() for word in first],
        "notes": worded_notes(notes),
    }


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


def marked_board_view(puzzle: Puzzle) -> View:
    """A puzzle's grid, with its givens, its ringed cells and the numbers of its kind."""
    kind = kind_of(puzzle.record)
    return {
        **board_view(puzzle.board),
        "givens": [[int(i), int(j)] for i, j in puzzle.givens],
        "keyword_cells": [[int(i), int(j)] for i, j in kind.ringed(puzzle.record)],
        "circles": [[int(i), int(j)] for i, j in puzzle.circles],
        "numbers": {f"{i},{j}": number for (i, j), number in kind.numbers(puzzle.record).items()},
    }


def document_of(puzzle: Puzzle, recipe: "MadeWith | None") -> str:
    """A puzzle's JSON file, with the settings that the studio made it with."""
    settings = {"made_with": recipe.model_dump(mode="json", exclude_defaults=True)} if recipe else {}
    return json_text(puzzle.record, **settings)


def puzzle_view(puzzle: Puzzle, recipe: "MadeWith | None" = None) -> View:
    """A finished puzzle. `document` is its JSON file, which the page sends back for each download and edit."""
    status, grade = assess(puzzle.record)
    if len(islands(puzzle.board)) > 1:  # Its sheet has no grade either.
        grade = None
    return {
        **marked_board_view(puzzle),
        "name": puzzle.name,
        "language": None if is_numeric(puzzle.board) and not puzzle.language else language_of(puzzle.record),
        "titles": {language: default_title([puzzle.record], language) for language in LANGUAGES},
        "status": status,
        "level": grade and grade.level,
        "stars": grade and grade.stars,
        "keyword": puzzle.keyword,
        "document": document_of(puzzle, recipe),
    }
