"""The route that opens a saved puzzle, with all that the form needs to make another like it."""

from dataclasses import asdict, replace

from fastapi import APIRouter

from pyzzle import Dictionary, Puzzle
from pyzzle.core.word import Word
from pyzzle.errors import collected_notes
from pyzzle.studio.requests import FILLERS, MIN_SIDE, MadeWith
from pyzzle.studio.transfer import Upload, puzzle_in, recipe_in
from pyzzle.studio.translation import worded_notes
from pyzzle.studio.views import View, puzzle_view
from pyzzle.text.catalogue import theme_of
from pyzzle.words import bundled

router = APIRouter(prefix="/api/crossword")


@router.post("/open")
def reopen(content: Upload) -> View:
    """A saved puzzle, its own words as a list, and the settings that it was made with."""
    with collected_notes() as notes:
        puzzle = puzzle_in(content)
    record, recipe = puzzle.record, recipe_in(content)
    own = [word for word in record.listed if not word.is_filler]
    settings = recipe.model_dump() if recipe else _settings_shown_by(puzzle, own)
    return {
        "puzzle": puzzle_view(puzzle, recipe) | {"left_out": [], "notes": worded_notes(notes)},
        "entries": [word.stored[1:] for word in own],
        "credit": record.credit,
        "pins": puzzle.pins,
        "settings": settings | {"kind": record.kind},
        "fold_kana": record.folding.kana,
        "folding": asdict(replace(record.folding, kana=False)),
    }


def _settings_shown_by(puzzle: Puzzle, own: list[Word]) -> View:
    """The settings of a puzzle that was not made in the studio, as far as its file tells them."""
    record, board = puzzle.record, puzzle.board
    is_all_crossed = sum(len(p.word.cells) for p in board.placements) == 2 * len(board.letters) > 0
    is_fill_in = is_all_crossed or (record.asked.fixed_pattern and board.dense)
    themes = [name for name in bundled.names() if record.theme and theme_of(name) == record.theme]
    general = [*FILLERS, "numbers"] if is_fill_in or record.asked.fixed_pattern else []
    return MadeWith(mode="generate").model_dump() | {
        **record.asked.stated,
        "width": max(board.width, MIN_SIDE),
        "height": max(board.height, MIN_SIDE),
        "symmetry": board.symmetry,
        "fill_in": is_fill_in,
        "dense": board.dense and not is_fill_in,
        "leftover": bool(record.leftover),
        # Words with clues are the setter's own, even if a bundled list has them all.
        "bundled": None if any(word.clue for word in own) else _list_holding(own, [*themes, *general]),
        "filler": _list_holding([word for word in record.listed if word.is_filler], list(FILLERS)),
    }


def _list_holding(words: list[Word], names: list[str]) -> str | None:
    """The first of these bundled lists that has every one of the words."""
    with collected_notes():  # Folding a list merges some of its words, which is of no interest here.
        lists = ((name, Dictionary(bundled.path_of(name), fold_kana=True)) for name in names if words)
        return next((name for name, listed in lists if all(word.spelling in listed for word in words)), None)
