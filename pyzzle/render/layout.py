"""The geometry of a sheet: how the title, the grid and the list share the pages."""

from functools import cache
from itertools import product

from pyzzle.core.board import Board
from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError
from pyzzle.render.grid_layout import cell_size, extent, lay_out_grid
from pyzzle.render.list_layout import WordList
from pyzzle.render.page import A4, Label, Mark, Measure, Page, Paper, Rect, wrap
from pyzzle.render.text import printable
from pyzzle.render.word_groups import group_words

MAX_TITLE_LENGTH = 300
_TITLE_SIZES = (14, 24)
_LIST_SIZES = (14, 13, 12, 11, 10, 9, 8, 7)
_OVERFLOW_LIST_SIZE = 10
_CELL_TO_TYPE = 2.3  # Room to write matters more than large type, so the list shrinks first.
_GRID_SCALES = (1, 0.75)  # A slightly smaller grid is better than a second page.
_GAP = 22
_PAGE_NUMBER_SIZE = 9


def lay_out_sheet(record: PuzzleRecord, measure: Measure, *, answer: bool, paper: Paper = A4) -> list[Page]:
    """One page, or more if the list cannot share a page with the grid at 7 points or larger."""
    measure = cache(measure)
    board = record.board
    shown = board.letters if answer else record.givens
    groups = group_words([placement.word for placement in board.placements])
    title, body = _title(record.name, paper.body, measure)

    full_cell = cell_size(board, body.width, body.height)
    for scale, size in product(_GRID_SCALES, _LIST_SIZES):
        words = WordList(groups, size, body.width, measure)
        smallest_cell = min(size * _CELL_TO_TYPE, scale * full_cell)
        columns = words.balanced(body.height - _GAP - smallest_cell * len(extent(board)[0]))
        if columns is not None:
            grid = _grid_area(board, body, words.height(columns) + _GAP if columns else 0)
            marks = title + lay_out_grid(board, shown, grid, measure)
            return [Page(paper, marks + words.marks(columns, body.below(grid.bottom + _GAP)))]

    words = WordList(groups, _OVERFLOW_LIST_SIZE, body.width, measure)
    pages = [Page(paper, title + lay_out_grid(board, shown, body, measure))]
    pages += [Page(paper, title + words.marks(columns, body)) for columns in words.paginated(body.height)]
    for number, page in enumerate(pages, 1):
        folio = f"{number} / {len(pages)}"
        page.marks.append(_centred(folio, body, body.bottom + 2 * _PAGE_NUMBER_SIZE, _PAGE_NUMBER_SIZE, measure))
    return pages


def _grid_area(board: Board, body: Rect, reserved: float) -> Rect:
    cell = cell_size(board, body.width, body.height - reserved)
    return body._replace(height=cell * len(extent(board)[0]))


def _title(name: str, body: Rect, measure: Measure) -> tuple[list[Mark], Rect]:
    """The title's lines, and the area left under them."""
    text = printable(" ".join(name.split()))
    if len(text) > MAX_TITLE_LENGTH:
        raise PyzzleError(f"A sheet's title can have {MAX_TITLE_LENGTH} characters. Shorten the puzzle's name.")
    if not measure(text):
        return [], body
    smallest, largest = _TITLE_SIZES
    fitting = body.width / measure(text)
    size = max(smallest, min(largest, fitting))
    lines = [text] if fitting >= smallest else wrap(text, body.width / size, measure)
    baselines = [body.top + size * (0.9 + 1.35 * row) for row in range(len(lines))]
    marks: list[Mark] = [_centred(line, body, y, size, measure) for line, y in zip(lines, baselines, strict=True)]
    return marks, body.below(baselines[-1] + _GAP)


def _centred(text: str, area: Rect, baseline: float, size: float, measure: Measure) -> Label:
    return Label(text, area.left + (area.width - measure(text) * size) / 2, baseline, size)
