"""The table of contents."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pyzzle.books.pages.design import Block, Design, paginated, placed, stacked
from pyzzle.core.levels import level_of
from pyzzle.render.layout.page import Label, Mark, Rect

_PAGE_DIGITS = "0000"  # The room for a page number is fixed, so the numbers cannot change the table's length.
_LEADER = " ."
_LEADER_GREY = 0.4
_GAP = 0.8  # In ems, like the next two.
_ROW_SPACE = 0.25
_SECTION_SPACE = 1.0


class ContentsRow(NamedTuple):
    """A line of the table. Puzzles have `numbers`, and sections none."""

    text: str
    page: int
    numbers: str = ""


def puzzle_rows(
    design: Design, places: Sequence[int], titles: Sequence[str], stars: Sequence[int | None], pages: Sequence[int]
) -> Iterator[ContentsRow]:
    """A row for each run of the puzzles at `places` that have the same title, or no title and the same level."""

    def kind(place: int) -> str:
        graded = None if design.style["hide_grade"] else stars[place]
        return titles[place] or (design.wording.levels[level_of(graded)] if graded else design.wording.puzzles)

    for text, run in groupby(places, key=kind):
        first, *rest = run
        yield ContentsRow(text, pages[first], f"{first + 1}–{rest[-1] + 1}" if rest else str(first + 1))


def contents_pages(design: Design, body: Rect, rows: Sequence[ContentsRow]) -> Iterator[list[Mark]]:
    """The table under its heading, on as many pages as it takes."""
    size = design.text_size
    indent = (max(design.measure(row.numbers) for row in rows) + _GAP) * size
    blocks = [design.heading(design.wording.contents, body)]
    for place, row in enumerate(rows):
        stands_apart = place and not (row.numbers and rows[place - 1].numbers)
        space = (_SECTION_SPACE if stands_apart else _ROW_SPACE) * size
        blocks.append(_row(design, body, row, indent if row.numbers else 0)._replace(space=space))
    return (placed(page, body.top) for page in paginated(blocks, body.height))


def _row(design: Design, body: Rect, row: ContentsRow, indent: float) -> Block:
    size, measure = design.text_size, design.measure
    reserved = measure(_PAGE_DIGITS) * size
    start = body.left + reserved if design.backwards else body.left
    text = stacked(design.lines(row.text, size, body._replace(left=start, width=body.width - reserved), indent))
    last = [mark for mark in text.marks if isinstance(mark, Label)][-1]
    marks: list[Mark] = []
    if row.numbers:
        marks.append(Label(row.numbers, body.left + indent - (_GAP + measure(row.numbers)) * size, size, size))
    # The dots are counted back from one edge, so that they stand in columns.
    room = body.width - reserved - indent - (measure(last.text) + _GAP / 2) * size
    leaders = _LEADER * int(room / (measure(_LEADER) * size))
    ending: list[Mark] = [Label(str(row.page), body.right - measure(str(row.page)) * size, last.baseline, size)]
    if leaders:
        ending.insert(
            0, Label(leaders, body.right - reserved - measure(leaders) * size, last.baseline, size, _LEADER_GREY)
        )
    return Block(design.facing(marks, body) + text.marks + design.facing(ending, body), text.height)
