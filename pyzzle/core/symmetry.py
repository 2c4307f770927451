"""The symmetries that the filled cells of a grid can have, within its whole frame.

A cell or slot and its *images* under a symmetry make up an *orbit*. A grid is symmetric if it holds only whole orbits.
"""

from typing import Any, NamedTuple

SYMMETRIES = ("half-turn", "quarter-turn", "left-right", "top-bottom")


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
    return 4 if symmetry == "quarter-turn" else 2


def cell_images(symmetry: str, width: int, height: int, i: Any, j: Any) -> list[tuple[Any, Any]]:
    """Where the symmetry takes a cell, or arrays of cells. A quarter-turn is applied once, twice and three times."""
    bottom, right = height - 1 - i, width - 1 - j
    return {
        "half-turn": [(bottom, right)],
        "quarter-turn": [(j, bottom), (bottom, right), (right, i)],
        "left-right": [(i, right)],
        "top-bottom": [(bottom, j)],
    }[symmetry]


def orbit_of(symmetry: str, width: int, height: int, span: Span) -> list[Span]:
    """The span, then each of its other images once."""
    cells = span.positions
    starts, ends = (cell_images(symmetry, width, height, *cell) for cell in (cells[0], cells[-1]))
    images = [
        Span(int(start[0] == end[0]), *min(start, end), span.length) for start, end in zip(starts, ends, strict=True)
    ]
    return list(dict.fromkeys([span, *images]))
