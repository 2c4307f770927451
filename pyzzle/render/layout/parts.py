"""The geometry of a grid or a list alone, on a page that is cropped to it, for a layout program."""

from functools import cache

from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError, warn
from pyzzle.kinds import kind_of
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.grid import grid_size, lay_out_grid, least_cell
from pyzzle.render.layout.page import Fill, Label, Measure, Page, Paper, Rect, least_type, mirrored, moved, paper_for
from pyzzle.render.text.coverage import warn_of_missing_emoji
from pyzzle.render.text.language import is_right_to_left

_USUAL_CELL = 24
_LIST_SIZE = 10
_LONGEST_SIDE = 14_400  # PDF readers refuse a page of more than 200 inches.
_DESCENT = 0.35  # In ems.
_MM = 72 / 25.4


def lay_out_grid_alone(
    record: PuzzleRecord, measure: Measure, *, answer: bool, style: SheetOptions, cell: float | None
) -> Page:
    """The grid with cells of `cell` points, or else of the usual size, on a page that ends at its outer lines."""
    if not record.board.placements:
        raise PyzzleError("The grid has no words yet.")
    # The problem and the answer get one size by default, so that they can be laid over each other.
    cell = cell or max(_USUAL_CELL, *(least_cell(record, style, answer=shown) for shown in (False, True)))
    width, height = grid_size(record, cell, style)
    if max(width, height) > _LONGEST_SIDE:
        raise PyzzleError("The grid would be over 5 metres long. Choose a smaller cell_size= (--cell-size).")
    if cell < (least := least_cell(record, style, answer=answer)):
        warn(
            f"Cells under {least / _MM + 0.05:.1f} mm give this grid type under {least_type(style):g} points "
            "or lines under 0.75, which some printers refuse."
        )
    marks = lay_out_grid(record, Rect(0, 0, width, height), cache(measure), answer=answer, style=style, cell=cell)
    return Page(Paper(width, height, 0), marks)


def lay_out_list_alone(record: PuzzleRecord, measure: Measure, style: SheetOptions) -> Page:
    """The words or the clues, in columns that are together no wider than the paper's type area."""
    measure, size = cache(measure), max(_LIST_SIZE, least_type(style))
    area = Rect(0, 0, paper_for(style).body.width, _LONGEST_SIDE)
    words = kind_of(record).list_setter(record, measure, style)(size, area.width)
    warn_of_missing_emoji(kind_of(record).clue_texts(record), measure)
    columns = words.balanced(area.height)
    if not columns:
        raise PyzzleError("The list is empty, or too long for one picture. Save it as .txt.")
    marks = words.marks(columns, area)
    if is_right_to_left(record):
        marks = mirrored(marks, area, measure)
    boxes = [_box_of(mark, measure) for mark in marks if isinstance(mark, Fill | Label)]
    left = min(box.left for box in boxes)
    width, height = max(box.right for box in boxes) - left, max(box.bottom for box in boxes)
    return Page(Paper(width, height, 0), moved(marks, -left, 0))


def _box_of(mark: Fill | Label, measure: Measure) -> Rect:
    if isinstance(mark, Fill):
        return mark.area
    return Rect(mark.left, mark.baseline - mark.size, measure(mark.text) * mark.size, (1 + _DESCENT) * mark.size)
