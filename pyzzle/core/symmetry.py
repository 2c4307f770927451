"""The symmetries that the filled cells of a grid can have, within its whole frame.

A cell or slot and its *images* under a symmetry make up an *orbit*. A grid is symmetric if it holds only whole orbits.
"""

from typing import Any, NamedTuple


class Motion(NamedTuple):
    """A way to lay a grid on itself: the order of its rows or columns is reversed, and then they may change roles."""

    flips_rows: bool = False
    flips_columns: bool = False
    transposes: bool = False


_LEFT_RIGHT, _TOP_BOTTOM, _HALF_TURN = Motion(flips_columns=True), Motion(flips_rows=True), Motion(True, True)
_MIRRORS = (_LEFT_RIGHT, _TOP_BOTTOM, _HALF_TURN)
MOTIONS = {
    "half-turn": (_HALF_TURN,),
    "quarter-turn": (_TOP_BOTTOM._replace(transposes=True), _HALF_TURN, _LEFT_RIGHT._replace(transposes=True)),
    "left-right": (_LEFT_RIGHT,),
    "top-bottom": (_TOP_BOTTOM,),
    "both-mirrors": _MIRRORS,
    "full": (*_MIRRORS, *(motion._replace(transposes=True) for motion in (Motion(), *_MIRRORS))),
}
SYMMETRIES = tuple(MOTIONS)


class Span(NamedTuple):
    """The place of a word: down (`ori` 0) or across (`ori` 1) from row `i` and column `j`."""

    ori: int
    i: int
    j: int
    length: int

    @property
    def positions(self) -> list[tuple[int, int]]:
        """The (row, column) of each cell, in reading order."""
        return [(self.i + k * (1 - self.ori), self.j + k * self.ori) for k in range(self.length)]


def orbit_size(symmetry: str) -> int:
    """How many slots make up an orbit, away from the centre."""
    return 1 + len(MOTIONS[symmetry])


def needs_square(symmetry: str | None) -> bool:
    """Whether the symmetry takes rows to columns."""
    return any(motion.transposes for motion in MOTIONS.get(symmetry or "", ()))


def cell_images(symmetry: str, width: int, height: int, i: Any, j: Any) -> list[tuple[Any, Any]]:
    """Where each of the symmetry's motions takes a cell, or arrays of cells."""
    images = []
    for flips_rows, flips_columns, transposes in MOTIONS[symmetry]:
        row, column = height - 1 - i if flips_rows else i, width - 1 - j if flips_columns else j
        images.append((column, row) if transposes else (row, column))
    return images


def orbit_of(symmetry: str, width: int, height: int, span: Span) -> list[Span]:
    """The span, then each of its other images once."""
    cells = span.positions
    starts, ends = (cell_images(symmetry, width, height, *cell) for cell in (cells[0], cells[-1]))
    images = [
        Span(int(start[0] == end[0]), *min(start, end), span.length) for start, end in zip(starts, ends, strict=True)
    ]
    return list(dict.fromkeys([span, *images]))
