"""Matches as marks on a page."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple, Protocol

from pyzzle.games.matchstick._sticks import Position
from pyzzle.render.layout.page import Mark, Page, Paper, Stroke

_Colour = tuple[int, int, int]
_STICK_POINTS = 40


class Drawable(Protocol):
    """What a picture needs of a puzzle. `Puzzle` draws itself with this module, so it cannot be imported here."""

    @property
    def positions(self) -> tuple[Position, ...]:
        """Every place where a stick can lie."""

    @property
    def size(self) -> tuple[float, float]:
        """The width and height, in stick lengths."""

    @property
    def sticks(self) -> frozenset[str]:
        """The ids of the filled positions."""

    def moves_to(self, answer: str) -> Sequence[tuple[str, str]]:
        """The source and target of each stick that an answer moves."""


class _Paint(NamedTuple):
    edge: _Colour
    wood: _Colour
    shine: _Colour


_PLAIN = _Paint((150, 108, 56), (232, 194, 132), (247, 224, 176))
# A moved stick is dark, so that it stands out on a black-and-white printer too.
_MOVED = _Paint((10, 40, 96), (24, 84, 184), (64, 126, 220))


def _along(at: Position, start: float, end: float, width: float, colour: _Colour, *, aside: float = 0) -> Stroke:
    """A stroke over part of a position, from 0 at the foot to 1 at the head, `aside` towards the top left."""
    right, down = at.x2 - at.x1, at.y2 - at.y1
    x, y = at.x1 - aside * abs(down), at.y1 - aside * abs(right)
    return Stroke(x + start * right, y + start * down, x + end * right, y + end * down, width, colour, rounded=True)


def _match(at: Position, paint: _Paint) -> list[Stroke]:
    stem = [
        _along(at, 0, 0.9, 0.12, paint.edge),
        _along(at, 0.018, 0.9, 0.084, paint.wood),
        _along(at, 0.018, 0.9, 0.028, paint.shine, aside=0.018),
    ]
    head = [
        _along(at, 0.86, 0.92, 0.18, (122, 20, 18)),
        _along(at, 0.86, 0.92, 0.154, (200, 40, 32)),
        _along(at, 0.875, 0.915, 0.034, (244, 138, 120), aside=0.03),
    ]
    return [stroke._replace(rounded=False) for stroke in stem] + head


def _trace(at: Position) -> list[Stroke]:
    return [_along(at, dash / 4 + 0.07, dash / 4 + 0.18, 0.04, _MOVED.shine) for dash in range(4)]


def _scaled(strokes: list[Stroke], length: float) -> list[Mark]:
    return [
        Stroke(s.x1 * length, s.y1 * length, s.x2 * length, s.y2 * length, s.width * length, *s[5:]) for s in strokes
    ]


def plain_marks(positions: tuple[Position, ...], sticks: frozenset[str], length: float) -> list[Mark]:
    """Matches that are `length` points long, at the top left of a page."""
    return _scaled([stroke for at in positions if at.id in sticks for stroke in _match(at, _PLAIN)], length)


def puzzle_marks(puzzle: Drawable, answer: str | None, length: float) -> list[Mark]:
    """The puzzle, or an answer with its moved sticks in blue and dashes where they were."""
    moves = [] if answer is None else puzzle.moves_to(answer)
    at = {position.id: position for position in puzzle.positions}
    traces = [stroke for source, _ in moves for stroke in _trace(at[source])]
    moved = [stroke for _, target in moves for stroke in _match(at[target], _MOVED)]
    still = plain_marks(puzzle.positions, puzzle.sticks - {source for source, _ in moves}, length)
    return [*_scaled(traces, length), *still, *_scaled(moved, length)]


def picture(puzzle: Drawable, answer: str | None) -> Page:
    """A page just large enough for the puzzle."""
    width, height = (round(side * _STICK_POINTS, 2) for side in puzzle.size)
    return Page(Paper(width, height, margin=0), puzzle_marks(puzzle, answer, _STICK_POINTS))


def as_svg(puzzle: Drawable) -> str:
    """The puzzle, for a notebook."""
    from pyzzle.render.text.fonts import fonts_for
    from pyzzle.render.writers.svg import write_svg

    file = BytesIO()
    write_svg(picture(puzzle, None), fonts_for(), file)
    return file.getvalue().decode()
