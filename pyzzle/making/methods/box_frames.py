"""The frames that a request to `fit` allows: the boxes that suit a page, or the sizes of a shape."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any, cast

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.mask import BoolGrid, check_one_piece, check_symmetry, full_mask
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import ACROSS, Placement, Word
from pyzzle.errors import PyzzleError, collected_notes
from pyzzle.making.outcome import frame_for
from pyzzle.options.groups import ShapeOptions, SheetOptions
from pyzzle.render.layout.grid import least_cell
from pyzzle.render.layout.page import paper_for
from pyzzle.search.fit.boxes import Size
from pyzzle.search.fit.frames import PageRoom, ShapeSizes
from pyzzle.search.limits import longest_slot

_LIST_TYPE, _LARGE_LIST_TYPE = 10, 16  # In points.
_HEADING_LINES = 7
_LETTER_WIDTH, _WORD_GAP, _LINE_HEIGHT = 0.65, 2, 1.5  # In ems.
_MOST_LIST_SHARE = 0.5  # A list that needs more of the page gets one of its own.
_LEAST_SIDE_TO_TRIM = 12  # From this size on, a shape still looks right with one row or column fewer.


def page_room(record: PuzzleRecord, words: Sequence[Word], style: SheetOptions) -> PageRoom:
    """An estimate of what the heading and the list leave for the grid. The grid lies as the page, or its half, does."""
    *_, width, height = paper_for(style).body
    if style["two_up"]:
        width, height = (width, height / 2) if height >= width else (width / 2, height)
    size, is_upright = _LARGE_LIST_TYPE if style["large_print"] else _LIST_TYPE, height >= width
    height = max(height - _HEADING_LINES * size, height / 2)
    word = max(words, key=lambda word: len(word.cells))
    sample = Board(full_mask(len(word.cells), 1), (Placement(ACROSS, 0, 0, word),))
    cell = least_cell(record.with_board(sample), style, answer=True)
    most = max(int(width / cell), 1), max(int(height / cell), 1)
    ems = sum(_LETTER_WIDTH * len(word.cells) + _WORD_GAP for word in words)
    share = ems * _LINE_HEIGHT * size**2 / (width * height)
    left = 1 - share if share < _MOST_LIST_SHARE else 1
    return PageRoom(min(width / (left * height), 0.99) if is_upright else max(left * width / height, 1), most)


def shape_sizes(
    options: Mapping[str, Any], longest: int, limit: Size, parities: Collection[tuple[int, int]]
) -> ShapeSizes | None:
    """The sizes of the shape within `limit` at which it is whole, has its symmetry and holds the `longest` word.

    If there are any `parities`, the width and the height are odd or even as in one of them.
    """
    from pyzzle.shapes.lookup import portable  # It loads Pillow, which a rectangle does not need.
    from pyzzle.shapes.scaling import size_for

    options = {**options, "shape": portable(options["shape"])}

    def checked(width: int | None, height: int | None) -> BoolGrid:
        mask = frame_for(width, height, cast(ShapeOptions, options))
        check_one_piece(mask)
        if options["symmetry"]:
            check_symmetry(mask, options["symmetry"], options["dense"])
        return mask

    usual = checked(None, None)
    aspect = usual.shape[1] / usual.shape[0]
    is_wide = aspect >= 1

    def usable(width: int | None, height: int | None) -> list[BoolGrid]:
        try:
            with collected_notes() as doubts:
                mask = checked(width, height)
        except PyzzleError:
            return []
        height, width = mask.shape
        has_parity = not parities or (width % 2, height % 2) in parities
        is_within = width <= limit[0] and height <= limit[1]
        return [mask] if has_parity and is_within and not doubts and longest_slot(mask) >= longest else []

    @cache
    def drawn(side: int) -> list[BoolGrid]:
        width, height = size_for(aspect, side if is_wide else None, None if is_wide else side, side)
        if min(width, height) < _LEAST_SIDE_TO_TRIM:
            return usable(width, height)
        trimmed = usable(width, height - 1) + usable(width - 1, height)
        return usable(width, height) + [mask for mask in trimmed if not _has_stalk(mask)]

    sides = range(longest, limit[not is_wide] + 1)
    return ShapeSizes(drawn, sides) if any(map(drawn, sides)) else None


def _has_stalk(mask: BoolGrid) -> bool:
    """Whether the shape ends in a thin stalk on some side, as a squeezed heart does."""
    turns = (np.rot90(mask, quarters) for quarters in range(4))
    return any(turn[0].sum() <= 2 and np.array_equal(turn[0], turn[1]) for turn in turns)
