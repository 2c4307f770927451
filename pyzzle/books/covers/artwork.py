"""The pictures on a cover: the maker's own, or a grid with no letter that the puzzle's own page lacks."""

import heapq
import math
from collections.abc import Iterable

import numpy as np

from pyzzle.books.covers.look import YELLOW, Look
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Position
from pyzzle.errors import warn
from pyzzle.kinds import kind_of
from pyzzle.render.images import Artwork
from pyzzle.render.layout.cell import Content, Lettering, cell_marks
from pyzzle.render.layout.colours import WHITE, mixed
from pyzzle.render.layout.grid import extent
from pyzzle.render.layout.page import DPI, LEAST_LINE, Fill, Label, Mark, Picture, Rect, Turned, mirrored
from pyzzle.render.text.casing import letters_in_case
from pyzzle.render.text.language import is_right_to_left
from pyzzle.text.messages import Message, term

_BEST_SIDE = 13
_BORDER, _SHADOW, _LINE = 0.03, 0.025, 0.045  # The first two are shares of the grid's side, and the last of a cell's.
_LEAST_TYPE = 7


def most_striking(records: Iterable[PuzzleRecord]) -> list[PuzzleRecord]:
    """The two that look best: dense, square, of a middling size and begun with some letters."""

    def appeal(record: PuzzleRecord) -> float:
        short, long = sorted(map(len, extent(record.board)))
        density = len(record.board.letters) / long**2
        return density - abs(short - _BEST_SIDE) / 50 + min(len(record.givens), 8) / 40

    return heapq.nlargest(2, records, key=appeal)


def framed_picture(artwork: Artwork, room: Rect, option: str) -> list[Mark]:
    """The whole picture with a white border, in the middle of `room`. A warning names the `option` if it is coarse."""
    border = _BORDER / 2 * min(room.width, room.height) + LEAST_LINE
    width = min(room.width - 2 * border, (room.height - 2 * border) * artwork.aspect)
    height = width / artwork.aspect
    if (dpi := round(artwork.image.width * 72 / width)) < DPI:
        needed = "×".join(str(math.ceil(side * DPI / 72)) for side in (width, height))
        text = "The `{option}` has {dpi} dpi on the cover, and KDP asks for {least}. Use {needed} pixels or more."
        warn(Message("coarse_cover_picture", text, option=term(option), dpi=dpi, least=DPI, needed=needed))
    area = Rect(room.left + (room.width - width) / 2, room.top + (room.height - height) / 2, width, height)
    return [Fill(area.grown(border), colour=WHITE), Picture(area, artwork)]


def tilted_grid(record: PuzzleRecord, room: Rect, degrees: float, look: Look) -> Turned:
    """The unsolved grid on a card that lies aslant in the middle of `room`, as large as fits."""
    board, deep, (rows, columns) = record.board, look.deep, extent(record.board)
    side = max(len(rows), len(columns))
    across, down = (len(span) + 2 * (_BORDER + _SHADOW) * side for span in (columns, rows))
    cos, sin = math.cos(math.radians(degrees)), abs(math.sin(math.radians(degrees)))
    cell = min(room.width / (across * cos + down * sin), room.height / (down * cos + across * sin))
    x, y, line = room.left + room.width / 2, room.top + room.height / 2, max(LEAST_LINE, cell * _LINE)
    grid = Rect(x - len(columns) * cell / 2, y - len(rows) * cell / 2, len(columns) * cell, len(rows) * cell)

    def square(at: Position) -> Rect:
        return Rect(grid.left + (at[1] - columns.start) * cell, grid.top + (at[0] - rows.start) * cell, cell, cell)

    card, drop = grid.grown(_BORDER * side * cell), _SHADOW * side * cell
    shadow = card._replace(left=card.left + drop, top=card.top + drop)
    marks: list[Mark] = [Fill(shadow, colour=mixed(look.ground, deep, 0.8)), Fill(card, colour=WHITE)]
    # A shape's outside stays white, so that a heart is seen as one.
    for i, j in np.argwhere(board.mask).tolist():
        marks.append(Fill(square((i, j)).grown(line / 2), colour=deep))
    lit, numbers, measure = _lit_cells(record), kind_of(record).numbers(record), look.fonts().width
    lettering = Lettering(_LEAST_TYPE, line, cornered=bool(numbers), low=is_right_to_left(record))
    for at, letter in sorted(letters_in_case(record, look.case).items()):
        inside = square(at).grown(-min(line / 2, cell / 4))
        content = Content(letter * (at in record.givens), str(numbers.get(at, "")))
        written = cell_marks(inside, content, lettering, measure)
        marks.append(Fill(inside, colour=YELLOW if at in lit else WHITE))
        marks += [mark for mark in written if isinstance(mark, Label) and mark.size >= _LEAST_TYPE]
    return Turned(mirrored(marks, grid, measure) if is_right_to_left(record) else marks, x, y, degrees)


def _lit_cells(record: PuzzleRecord) -> set[Position]:
    """The cells of the starter word, or of a long slot near the middle, and of another that crosses it."""
    slots = [set(placement.positions) for placement in record.board.placements]
    middle = np.mean(list(record.board.letters), axis=0)

    def prominence(slot: set[Position]) -> tuple[bool, float]:
        return slot <= record.givens, len(slot) - math.dist(np.mean(list(slot), axis=0), middle)

    first = max(slots, key=prominence, default=set())
    return first | max((slot for slot in slots if len(slot & first) == 1), key=prominence, default=set())
