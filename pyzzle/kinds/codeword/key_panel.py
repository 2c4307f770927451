"""The geometry of what stands beside a codeword: the key to fill in, and the alphabet to cross off."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pyzzle.render.layout.cell import CAPITAL_HEIGHT, Content, Lettering, cell_marks
from pyzzle.render.layout.page import (
    LEAST_LINE,
    Mark,
    Measure,
    Rect,
    Stroke,
    centred,
    frame,
    moved,
    on_dots,
    wrap_evenly,
)
from pyzzle.render.text.word_groups import WordGroup

_BOX = 2.3  # In ems, like the next four.
_LETTER_PITCH = 1.3
_LEADING = 1.6
_PART_GAP = 0.8
_SLASH_REACH = 0.45
_CROSSED_GREY = 0.4


class KeyRow(NamedTuple):
    """Marks that stay on one page, measured from the panel's left edge and their own top."""

    marks: list[Mark]
    height: float


@dataclass
class KeyPanel:
    """A `Panel` whose pieces are rows."""

    size: float
    rows: list[KeyRow]

    def balanced(self, height: float) -> list[KeyRow] | None:
        """All the rows, or None if `height` is too low."""
        return self.rows if self.height(self.rows) <= height else None

    def paginated(self, first_height: float, height: float) -> list[list[KeyRow]]:
        """The rows of each page. Unless they all fit the first, they start on the next."""
        if self.balanced(first_height):
            return [self.rows]
        pages: list[list[KeyRow]] = [[], []]
        for row in self.rows:
            if pages[-1] and self.height([*pages[-1], row]) > height:
                pages.append([])
            pages[-1].append(row)
        return pages

    def height(self, rows: Sequence[KeyRow]) -> float:
        """The height that `rows` take, in points."""
        return sum(row.height for row in rows)

    def marks(self, rows: Sequence[KeyRow], area: Rect) -> list[Mark]:
        """`rows`, at the top of `area`."""
        left, top = on_dots(area.left), on_dots(area.top)
        return [mark for n, row in enumerate(rows) for mark in moved(row.marks, left, top + self.height(rows[:n]))]

    def spread(self, rows: Sequence[KeyRow], height: float) -> "KeyPanel":
        """The panel as it is, since its boxes touch."""
        return self

    def tightened(self) -> "KeyPanel":
        """The panel as it is."""
        return self


def key_rows(
    letters: Sequence[str], lettering: Lettering, size: float, width: float, measure: Measure
) -> Iterator[KeyRow]:
    """A numbered box for each of the `letters`, which is "" where the solver is to write it."""
    side = on_dots(_BOX * size)
    across = _evenly(len(letters), (width - LEAST_LINE) / side)
    left = on_dots((width - across * side - LEAST_LINE) / 2)
    for first in range(0, len(letters), across):
        marks: list[Mark] = []
        for column, letter in enumerate(letters[first : first + across]):
            box = Rect(left + column * side, 0, side + LEAST_LINE, side + LEAST_LINE)
            content = Content(letter, str(first + column + 1))
            marks += frame(box, LEAST_LINE) + cell_marks(box.grown(-LEAST_LINE), content, lettering, measure)
        yield KeyRow(marks, side)


def alphabet_rows(
    letters: Sequence[str], crossed: Collection[str], size: float, width: float, measure: Measure
) -> Iterator[KeyRow]:
    """The `letters`, far enough apart for a pencil, with a slash through those that are `crossed` off."""
    pitch = size * max(_LETTER_PITCH, max(map(measure, letters)) + _LETTER_PITCH - 1)
    across = _evenly(len(letters), width / pitch)
    pitch = min(width / across, _BOX * size)
    left, reach = (width - across * pitch) / 2, _SLASH_REACH * size
    for first in range(0, len(letters), across):
        marks: list[Mark] = []
        baseline = (1 + _PART_GAP * (first == 0)) * size
        for column, letter in enumerate(letters[first : first + across]):
            place = Rect(left + column * pitch, 0, pitch, 0)
            label = centred(letter, place, baseline, size, measure)
            marks.append(label._replace(grey=_CROSSED_GREY * (letter in crossed)))
            if letter in crossed:
                x, y = place.left + pitch / 2, baseline - CAPITAL_HEIGHT * size / 2
                marks.append(Stroke(x - reach, y + reach, x + reach, y - reach, LEAST_LINE, (0, 0, 0)))
        yield KeyRow(marks, baseline + (_LEADING - 1) * size)


def word_rows(groups: Sequence[WordGroup], size: float, width: float, measure: Measure) -> Iterator[KeyRow]:
    """Each group's heading, and then its words run on, in centred lines."""
    for heading, words in groups:
        yield KeyRow([], _PART_GAP * size)
        for text in filter(None, (heading, "\N{NO-BREAK SPACE}· ".join(words))):
            for line in wrap_evenly(text, width / size, measure):
                yield KeyRow([centred(line, Rect(0, 0, width, 0), size, size, measure)], _LEADING * size)


def _evenly(count: int, room: float) -> int:
    """How many of `count` things go in a row that has `room` for so many, if the rows are to be of like length."""
    return math.ceil(count / math.ceil(count / max(1, int(room))))
