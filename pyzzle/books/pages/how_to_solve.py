"""The pages that teach the puzzle, with an example that the solver works through."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pyzzle.books.pages.design import Block, Design, joined, paginated, placed, stacked
from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import PyzzleError
from pyzzle.formats.grid_text import board_from_cells
from pyzzle.kinds import kind_named, kind_of
from pyzzle.render.layout.grid import grid_size, lay_out_grid, least_cell
from pyzzle.render.layout.page import Fill, Label, Mark, Rect
from pyzzle.render.layout.solution import lay_out_example
from pyzzle.render.text.wording import wording_for
from pyzzle.text.messages import Message

_CELL = 24
_GAP = 18
_NUMBER_INDENT = 1.6  # In ems, like the next.
_PARAGRAPH_SPACE = 0.6


def how_to_solve_pages(
    design: Design, body: Rect, kind: str, graded: Iterable[PuzzleRecord], *, named: bool
) -> Iterator[list[Mark]]:
    """The advice on a kind of puzzle, and then an example with its solution step by step, if that kind has one.

    The advice goes as deep as the book's `graded` puzzles need. If `named`, the heading says which kind it teaches.
    """
    wording, size = wording_for(design.language, numeric=design.numeric, kind=kind), design.text_size
    heading = wording.note.format(wording.how_to_solve, wording.title) if named else wording.how_to_solve
    blocks = [design.heading(heading, body)]
    for number, advice in enumerate(kind_named(kind).advice(wording, graded), 1):
        label = Label(f".{number}" if design.backwards else f"{number}.", body.left, size, size)
        first, *rest = design.lines(advice, size, body, _NUMBER_INDENT * size)
        first = first._replace(marks=design.facing([label], body) + first.marks)
        blocks.append(stacked([first, *rest], _PARAGRAPH_SPACE * size))
    if not kind_named(kind).is_graded:
        return (placed(page, body.top) for page in paginated(blocks, body.height))

    board = board_from_cells(wording.example_grid)
    givens = frozenset(at for at, letter in board.letters.items() if letter in wording.example_givens)
    example = PuzzleRecord(board, givens=givens, language=design.language, kind=kind)
    design = replace(design, style=design.style | {"labels": True, "language": design.language})
    groups = kind_named(kind).lists(example, design.style) if kind_named(kind).lists_words else []
    words = [word for group in groups for word in group.spellings]
    title, solution = _subheading(design, wording.example, body), _solution(design, example, body)
    worked = _subheading(design, wording.worked_solution, body)._replace(space=_GAP)
    listed = design.centred(joined(*words), size, body)
    # The empty grid helps, but it is not worth another page.
    examples = [
        [title, _problem(design, example, words, body), worked, solution],
        [title, listed, Block([], 6), solution],
    ]
    fitting = [block for parts in examples if (block := stacked(parts, _GAP)).height <= body.height]
    if not fitting or any(block.height > body.height for block in blocks):
        raise _too_small()
    pages = min((list(paginated([*blocks, block], body.height)) for block in fitting), key=len)
    return (placed(page, body.top) for page in pages)


def _subheading(design: Design, text: str, body: Rect) -> Block:
    marks, height, _ = stacked(design.lines(text, design.text_size + 3, body))
    return Block(marks, height + _GAP / 3)


def _problem(design: Design, example: PuzzleRecord, words: list[str], body: Rect) -> Block:
    """The empty grid, with any words beside it."""
    style = design.style
    cell = max(_CELL, *(least_cell(example, style, answer=shown) for shown in (False, True)))
    width, height = grid_size(example, cell, style)
    area = Rect(body.right - width if design.backwards else body.left, 0, width, height)
    grid = lay_out_grid(example, area, design.measure, answer=False, style=style, cell=cell)
    column = stacked(line for word in words for line in design.lines(word, design.text_size, body, width + _GAP))
    return Block(grid + placed(column, max(0, height - column.height)), max(height, column.height))


def _solution(design: Design, example: PuzzleRecord, body: Rect) -> Block:
    steps = kind_of(example).explain(example, design.language, lambda word: word.spelling)
    marks = lay_out_example(example, steps, body._replace(top=0), design.measure, design.style)
    if marks is None:
        raise _too_small()
    grid_bottom = max(mark.area.bottom for mark in marks if isinstance(mark, Fill))
    text_bottom = max(mark.baseline + mark.size / 3 for mark in marks if isinstance(mark, Label))
    return Block(marks, max(grid_bottom, text_bottom))


def _too_small() -> PyzzleError:
    return PyzzleError(
        Message(
            "how_to_solve_too_large",
            "The page on how to solve does not fit this paper. Choose larger paper, or leave it out.",
        )
    )
