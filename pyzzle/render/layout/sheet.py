"""The geometry of a sheet: how the heading, the grid and the list go on pages, or on half of one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError, warn
from pyzzle.kinds import kind_of
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.grid import lay_out_grid, least_cell
from pyzzle.render.layout.heading import GAP, answer_boxes, heading, small_print, title
from pyzzle.render.layout.page import (
    LEAST_LINE,
    Fill,
    Label,
    Mark,
    Measure,
    Page,
    Paper,
    Rect,
    centred,
    least_type,
    mirrored,
    moved,
    on_dots,
    paper_for,
)
from pyzzle.render.layout.scale import Scale, ScaledSharing
from pyzzle.render.layout.sharing import Sharing, Split
from pyzzle.render.text.language import is_right_to_left, language_of
from pyzzle.render.text.wording import credit_of, title_of, wording_for
from pyzzle.text.messages import Message

_OVERFLOW_SIZES = (10, 9, 8)
_LARGE_SIZES = (24, 22, 20, 18, 17, 16)
_ROOMY_SIZES = (18, 16, 14, 13)
_CELL_TO_ROOMY_TYPE = 2
_SPARE_SHARE = 0.31  # Of the height that is left over, so much goes above each part of a sheet.
_GRID_SCALES = (1, 0.75)  # A slightly smaller grid is better than a second page.
_HALF_PAGE_SCALES = (1, 0.75, 0.6, 0)
_LEAST_HALF_PAGE_CELL = 14.4  # About 5 mm, which a pencil needs.
_LEAST_LARGE_PRINT_CELL = 20.16  # About 7 mm.
_WORTHWHILE_GAIN = 1.1
_PAGE_NUMBER_SIZE = 9
_LEAST_ROOM = 100
_LEAST_BOXES_WIDTH = 260
_CUT_MARGIN = 24
_DASH = 6
_CUT_GREY = 0.5


def lay_out_sheet(
    record: PuzzleRecord,
    measure: Measure,
    *,
    answer: bool,
    style: SheetOptions,
    paper: Paper | None = None,
    stars: int | None = None,
    numbered: bool = True,
    credit: bool = True,
    scale: Scale | None = None,
) -> list[Page]:
    """One page, or more if the list cannot share it with the grid at 7 points (16 in large print).

    `measure` is `fonts_for(font).width`, and `stars` the grade to print. A book passes its own `paper` with a
    gutter, turns left-hand pages with `as_verso`, and sets `numbered` and `credit` to False to leave the foot empty.
    A grid that is too large for `least_cell` is set smaller, with a warning. With `two_up` the sheet is there twice.
    A `scale` fixes the sizes that the sheet would otherwise choose for itself.
    """
    paper = paper or paper_for(style)
    sheet = _Sheet(record, cache(measure), style, stars, answer=answer, credit=credit)
    sheet.fix(scale)
    halved = _halved([sheet, sheet], paper) if style["two_up"] else None
    return [halved] if halved else sheet.pages(paper, numbered=numbered)


def lay_out_pair(
    records: Sequence[PuzzleRecord],
    measure: Measure,
    *,
    answer: bool,
    style: SheetOptions,
    paper: Paper | None = None,
    stars: Sequence[int | None] = (None, None),
    credit: bool = True,
    scales: Sequence[Scale | None] = (None, None),
) -> list[Page]:
    """Two puzzles, or a last one, on the halves of a page with a line to cut along. See `lay_out_sheet`.

    If one does not fit half a page, each gets whole pages, unnumbered, and a warning says so.
    """
    paper, measure = paper or paper_for(style), cache(measure)
    sheets = [
        _Sheet(record, measure, style, grade, answer=answer, credit=credit)
        for record, grade in zip(records, stars[: len(records)], strict=True)
    ]
    for sheet, scale in zip(sheets, scales, strict=False):
        sheet.fix(scale)
    halved = _halved(sheets, paper)
    return [halved] if halved else [page for sheet in sheets for page in sheet.pages(paper, numbered=False)]


class Gauge(NamedTuple):
    """How large a puzzle can be on a page, or on half of one.

    `least` is the smallest cell that can be read and filled in, and `most` the largest that there is room for.
    `fits` tells whether the grid and the list both find room at a scale.
    """

    least: float
    most: float
    fits: Callable[[Scale], bool]
    title: float  # The size that its title would have.


def gauge_sheet(
    record: PuzzleRecord, measure: Measure, *, style: SheetOptions, paper: Paper, stars: int | None, credit: bool
) -> Gauge:
    """Measure a puzzle for `lay_out_sheet`, or with `two_up` for `lay_out_pair`."""
    sheet = _Sheet(record, measure, style, stars, answer=False, credit=credit)
    return sheet.gauge(_cut(paper)[0][0] if style["two_up"] else paper.body)


def _cut(paper: Paper) -> tuple[list[Rect], list[Mark]]:
    """The halves of the page, across its longer side, and the dashes between them."""
    body, is_tall = paper.body, paper.height >= paper.width
    length, across = (body.height, body.width) if is_tall else (body.width, body.height)
    half = on_dots(length / 2 - _CUT_MARGIN)

    def part(along: float, aside: float, long: float, wide: float) -> Rect:
        left, top, width, height = (aside, along, wide, long) if is_tall else (along, aside, long, wide)
        return Rect(on_dots(body.left + left), on_dots(body.top + top), width, height)

    halves = [part(0, 0, half, across), part(length - half, 0, half, across)]
    dashes = range(0, int(across - _DASH) + 1, 2 * _DASH)
    return halves, [Fill(part(length / 2, start, LEAST_LINE, _DASH), _CUT_GREY) for start in dashes]


def _halved(sheets: Sequence["_Sheet"], paper: Paper) -> Page | None:
    """The page cut in two, or None and a warning if a sheet needs more than its half."""
    halves, marks = _cut(paper)
    if paper.height < paper.width and sheets[0].backwards:
        halves.reverse()
    for sheet, area in zip(sheets, halves[: len(sheets)], strict=True):
        if (drawn := sheet.half_page(area)) is None:
            warn(
                Message(
                    "too_large_for_half",
                    "A puzzle does not fit half a page, so it has a whole one. "
                    "For two to a page, choose larger paper or a smaller puzzle.",
                )
            )
            return None
        marks += drawn
    return Page(paper, marks)


class _Sheet:
    """One puzzle's problem or answer, ready to be set in any area."""

    def __init__(
        self,
        record: PuzzleRecord,
        measure: Measure,
        style: SheetOptions,
        stars: int | None,
        *,
        answer: bool,
        credit: bool,
    ) -> None:
        record = replace(record, language=style["language"] or record.language, credit=record.credit if credit else "")
        kind = kind_of(record)
        stars = stars if kind.is_graded else None
        self._record, self._measure, self._style, self._stars, self._answer = record, measure, style, stars, answer
        self.backwards = is_right_to_left(record)
        key = kind.key_setter(record, measure, style) if answer else None
        self._list = key or kind.list_setter(record, measure, style)
        self._groups = kind.lists(record, style)
        self._least_cell = least_cell(record, style, answer=answer)
        self._sharing = Sharing(record, style, self._list)
        self._scale: Scale | None = None

    def fix(self, scale: Scale | None) -> None:
        """Keep to `scale` from now on, if there is one."""
        if scale:
            self._scale, self._sharing = scale, ScaledSharing(self._record, self._style, self._list, scale)

    def gauge(self, area: Rect) -> Gauge:
        """How large the sheet can be in `area`."""
        around, room = self._surroundings(area)
        title_size = max((mark.size for mark in around if isinstance(mark, Label)), default=0)
        bare, boxed = (self._sharing.largest_grid(part)[0] for part in (room, self._boxes(room)[1]))
        least = max(self._least_cell, _LEAST_LARGE_PRINT_CELL if self._style["large_print"] else _LEAST_HALF_PAGE_CELL)
        least = least if self._style["two_up"] else min(least, bare)

        def fits(scale: Scale) -> bool:
            self.fix(scale)
            found = self._on_one_page(room, (), 0)
            return found is not None and found[1].cell >= scale.cell - 1e-6

        return Gauge(least, max(least, boxed), fits, title_size)

    def pages(self, paper: Paper, *, numbered: bool) -> list[Page]:
        """The sheet on as many pages as it needs."""
        around, room = self._surroundings(paper.body)
        boxes, body = self._boxes(room)
        if body.height < _LEAST_ROOM:
            raise PyzzleError(
                Message(
                    "no_room_for_grid",
                    "The title, the instructions and the answer boxes leave no room for the grid. "
                    "Choose larger paper, or shorten them.",
                )
            )
        boxes, split = self._on_one_page(room, _GRID_SCALES, self._least_cell) or (boxes, None)
        rest: list[list[Mark]] = []
        if split and split.cell < self._least_cell <= self._sharing.largest_grid(room)[0]:
            boxes, split = self._boxes(room)[0], None  # The grid keeps the print rules on a page of its own.
        if not split:
            defers_boxes = self._needs_room_of_boxes(body, room)
            if defers_boxes:
                boxes, body = [], room
            split, rest = self._overflowing(paper.body, body, with_boxes=defers_boxes)
        if split.cell < self._least_cell:
            text = (
                "The grid is too large for this paper to keep its type at {points} points and its lines at "
                "0.75, so they are smaller. Choose larger paper or a smaller grid."
            )
            warn(Message("small_type", text, points=least_type(self._style)))
        pages = [Page(paper, marks) for marks in (around + self._drawn(split, boxes, body), *rest)]
        size = max(_PAGE_NUMBER_SIZE, least_type(self._style))
        for number, page in enumerate(pages if numbered and rest else [], 1):
            baseline = paper.body.bottom + min(paper.margin / 2, size + _PAGE_NUMBER_SIZE)
            page.marks.append(centred(f"{number} / {len(pages)}", paper.body, baseline, size, self._measure))
        return pages

    def half_page(self, area: Rect) -> list[Mark] | None:
        """The whole sheet in `area`, or None if it cannot be read and filled in there."""
        around, room = self._surroundings(area)
        body = self._boxes(room)[1]
        least = max(self._least_cell, 0 if self._answer else _LEAST_HALF_PAGE_CELL)
        if body.height < _LEAST_ROOM or not (found := self._on_one_page(room, _HALF_PAGE_SCALES, least)):
            return None
        boxes, split = found
        return around + self._drawn(split, boxes, body) if split.cell >= least - 1e-6 else None

    def _unbroken(self, sizes: Sequence[float], width: float) -> list[float]:
        """Those of the large `sizes` at which no word needs two lines, and the least size in any case."""
        widest = max((self._measure(word) for group in self._groups for word in group.spellings), default=0)
        return [size for size in sizes if (widest + 1) * size <= width or size <= least_type(self._style)]

    def _facing(self, marks: list[Mark], area: Rect) -> list[Mark]:
        axis = area._replace(left=on_dots(area.left), width=on_dots(area.width))
        return mirrored(marks, axis, self._measure) if self.backwards else marks

    def _surroundings(self, area: Rect) -> tuple[list[Mark], Rect]:
        """The heading and the foot, and the room between them."""
        top, room = heading(
            self._record,
            area,
            self._measure,
            answer=self._answer,
            style=self._style,
            stars=self._stars,
            title_size=self._scale.title if self._scale else None,
        )
        foot, room = small_print(credit_of(self._record), room, self._measure, self._style)
        return self._facing(top + foot, area), room

    def _boxes(self, area: Rect) -> tuple[list[Mark], Rect]:
        return answer_boxes(self._record, area, self._measure, answer=self._answer, style=self._style)

    def _on_one_page(self, room: Rect, scales: Sequence[float], least: float) -> tuple[list[Mark], Split] | None:
        """The answer boxes and the places of the grid and the list, if `room` holds them all."""
        boxes, body = self._boxes(room)
        split = self._sharing.best(body, scales, least)
        # Where height is scarce, the boxes go under the list if the grid gains.
        if boxes and room.width > max(room.height, _LEAST_BOXES_WIDTH + _LEAST_ROOM):
            cell, grid = self._sharing.largest_grid(room._replace(width=room.width - GAP - _LEAST_BOXES_WIDTH))
            side_boxes, side = self._boxes(room._replace(left=grid.right + GAP, width=room.width - grid.width - GAP))
            gains = cell > split.cell if split else cell >= least
            if gains and (beside := self._sharing.with_list_in(side, cell, grid)):
                boxes, split = side_boxes, beside
        return (boxes, self._grown(split)) if split else None

    def _grown(self, split: Split) -> Split:
        """The list takes the room that the grid leaves."""
        if self._scale:
            return split
        area, large = split.list_area, self._style["large_print"]
        most = split.cell if large else split.cell / _CELL_TO_ROOMY_TYPE
        for size in self._unbroken(_LARGE_SIZES if large else _ROOMY_SIZES, area.width):
            if not split.words.size < size < most:
                continue
            words = self._list(size, area.width)
            if columns := words.balanced(area.height):
                split = split._replace(words=words, columns=columns)
                break
        return split._replace(words=split.words.spread(split.columns, area.height))

    def _needs_room_of_boxes(self, body: Rect, room: Rect) -> bool:
        """Whether the answer boxes should follow the list to its page, so that the grid has `room` and not `body`."""
        cell, larger = (self._sharing.largest_grid(area)[0] for area in (body, room))
        return (
            larger > cell
            if cell < self._least_cell
            else self._style["large_print"] and larger > _WORTHWHILE_GAIN * cell
        )

    def _overflowing(self, page: Rect, body: Rect, *, with_boxes: bool) -> tuple[Split, list[list[Mark]]]:
        """The first page with the grid at its largest, and the marks of as few more as hold the list."""
        large, name = self._style["large_print"], title_of(self._record)
        cell, grid = self._sharing.largest_grid(body)
        grid, under = grid._replace(width=body.width), body.below(grid.bottom + GAP)
        continued = wording_for(language_of(self._record)).continued
        repeated, full = title(name, page, self._measure, self._style, pattern=continued)
        foot, full = small_print("", full, self._measure, self._style)
        repeated += foot
        full = full.below(full.top + GAP / 2)
        boxes, full = self._boxes(full) if with_boxes else ([], full)
        sizes = self._unbroken(_LARGE_SIZES, body.width) if large else _OVERFLOW_SIZES
        lists = [self._list(size, body.width) for size in ([self._scale.size] if self._scale else sizes)]
        if large:  # The type cannot shrink, so closer lines and columns are the last way to save a page.
            lists.append(lists[-1].tightened())
        flows = [(words, words.paginated(under.height, full.height)) for words in lists]
        words, (opening, *rest) = min(flows, key=lambda flow: len(flow[1]))
        spread = words.spread(max(rest, key=words.height), full.height) if large and rest else words
        following = [spread.marks(columns, full) for columns in rest]
        if boxes:
            following = following or [[]]
            following[-1] += boxes
        return Split(cell, grid, words, opening, under), [repeated + self._facing(marks, page) for marks in following]

    def _drawn(self, split: Split, boxes: list[Mark], body: Rect) -> list[Mark]:
        """The grid, the list and the boxes, with any spare height shared out. A book's grids all start at the top."""
        cell, grid, words, columns, area = split
        spare = body.bottom - max(grid.bottom, area.top + words.height(columns) if columns else 0)
        step = 0 if self._scale else on_dots(max(0, spare) * _SPARE_SHARE)
        drop = 2 * step if columns and area.top >= grid.bottom else step
        grid, area = grid._replace(top=grid.top + step), area._replace(top=area.top + drop)
        below = words.marks(columns, area) + moved(boxes, 0, -on_dots(max(0, spare - drop - step - GAP / 2)))
        if self.backwards:
            grid = grid._replace(left=body.left + body.right - grid.right)
        marks = lay_out_grid(self._record, grid, self._measure, answer=self._answer, style=self._style, cell=cell)
        return marks + self._facing(below, body)
