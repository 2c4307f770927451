"""What the picture of a puzzle holds."""

from dataclasses import replace

from pyzzle.core.board import board_picture
from pyzzle.core.record import PuzzleRecord
from pyzzle.kinds import kind_of
from pyzzle.markup.grid_picture import GridPicture
from pyzzle.render.text.wording import keyword_tags


def picture_of(record: PuzzleRecord, *, answer: bool = True) -> GridPicture:
    """The grid with its givens, its keyword's cells and its kind's numbers. The problem has only the given letters."""
    return replace(
        board_picture(record.board),
        letters=record.board.letters if answer else record.given_letters,
        givens=record.givens,
        marked=kind_of(record).ringed(record),
        tags=keyword_tags(record),
        circles=record.circles,
        numbers=kind_of(record).numbers(record),
    )


def grid_html(record: PuzzleRecord) -> str:
    """The filled grid alone as an image, with givens shaded and keyword cells circled."""
    return picture_of(record).image(record.name)
