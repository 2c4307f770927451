"""Opening puzzles that were stored by the older pyzzle library, or by an earlier release of this one."""

from collections.abc import Collection
from dataclasses import astuple
from typing import Any

from pyzzle.core.board import Board
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.rules import has_block
from pyzzle.core.word import DOWN, Position, Word, cell_at
from pyzzle.errors import PyzzleError
from pyzzle.kinds import kind_of
from pyzzle.solver.human.grading import grade
from pyzzle.solver.human.stars import count_stars
from pyzzle.text.messages import Message
from pyzzle.text.spelling import folding_shown_by


def upgraded_export(document: dict[str, Any]) -> dict[str, Any]:
    """A file of the older library, which has no version, in the keys of version 1. Any other is left as it is."""
    from pyzzle.formats.json_models import OlderDocument, validated  # Pickles need no pydantic, which is slow to load.

    if "format_version" in document or "width" not in document or document.keys().isdisjoint({"list", "words"}):
        return document
    older = validated(OlderDocument, document)
    width, height, key = older.width, older.height, "words" if "words" in document else "list"
    letters = _spell_out(older.words, key, width, height) if older.cell is None else older.letters()
    return {
        "dense": has_block(letters),
        **document,
        "format_version": 1,
        "words": document[key],
        "cell": [[letters.get((i, j), "") for j in range(width)] for i in range(height)],
        "mask": None if older.mask is None else _usable_cells(older.mask, letters),
    }


def _spell_out(entries: list[Any], key: str, width: int, height: int) -> dict[Position, str]:
    if len(entries) > width * height:
        text = "`{key}` has more words than a {width}×{height} grid can hold."
        raise PyzzleError(Message("too_many_saved_words", text, key=key, width=width, height=height))
    letters: dict[Position, str] = {}
    for index, entry in enumerate(entries):
        where, i, j = f"{key}[{index}]", entry.i, entry.j
        # With no `cell` to say otherwise, each code point has a cell of its own.
        for offset, letter in enumerate(entry.word):
            position = (i + offset, j) if entry.ori == DOWN else (i, j + offset)
            if position[0] >= height or position[1] >= width:
                text = "`{where}` runs outside the {width}×{height} grid."
                raise PyzzleError(Message("saved_word_outside", text, where=where, width=width, height=height))
            if letters.setdefault(position, letter) != letter:
                text = "`{where}` puts {letter!r} in cell {cell}, which holds {held!r}."
                cell, held = cell_at(position), letters[position]
                raise PyzzleError(Message("saved_words_clash", text, where=where, letter=letter, cell=cell, held=held))
    return letters


def _usable_cells(mask: list[list[bool]], filled: Collection[Position]) -> list[list[bool]]:
    """Some releases marked usable cells with true and others with false; letters lie only on usable ones."""
    marks = {mask[i][j] for i, j in filled} or {mark for row in mask for mark in row}
    if len(marks) > 1:
        cause = (
            Message("letters_on_both", "letters lie on both")
            if filled
            else Message("no_letters_to_tell", "the grid has no letters to show it")
        )
        text = "It is unclear whether true or false marks a usable cell in this older file's `mask`: {cause}."
        raise PyzzleError(Message("unclear_mask", text, cause=cause))
    [usable] = marks
    return [[mark == usable for mark in row] for row in mask]


def completed_record(kept: dict[str, Any], pickled: dict[str, Any], board: Board, words: list[Word]) -> dict[str, Any]:
    """A record that is `kept` in a pickled puzzle, with the fields that releases up to 0.2.0 did not store."""
    empty = dict.fromkeys(("keyword", "leftover", "language")) | {"own_givens": (), "credit": "", "theme": ""}
    kept = empty | {"kind": "skeleton"} | kept
    if "folding" not in kept:
        kept["folding"] = astuple(folding_shown_by(words))
    if "asked" not in kept:  # The log shows whether a level was asked for, and the history whether a pattern was.
        had_level = board.nwords and any("level" in values for _, values in pickled["log"])
        spare = [Word(*kept["leftover"])] if kept["leftover"] else []
        level = count_stars(board, frozenset(kept["givens"]), spare) if had_level else None
        kept["asked"] = {"level": level, "fixed_pattern": {cause for _, cause, _ in pickled["events"]} == {"fill"}}
    return kept


def completed_grade(about: dict[str, Any], record: PuzzleRecord) -> dict[str, Any]:
    """What a book's file says `about` its puzzle, with today's stars. Release 0.1.0 counted the effort otherwise."""
    if "stars" not in about:
        return about | vars(grade(record.board, record.givens, record.spare))
    return about | {"stars": about["stars"] and kind_of(record).stars(record)}
