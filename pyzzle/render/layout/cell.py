"""The geometry of what one cell holds: its letter, its clue number, and a keyword's ring and tag."""

import math
from itertools import pairwise
from typing import NamedTuple

from pyzzle.render.layout.page import DOT, Fill, Label, Mark, Measure, Rect, Stroke, centred, frame, on_dots
from pyzzle.text.messages import printable

CAPITAL_HEIGHT = 0.73  # In ems, like the next four.
_CORNER_GAP = 0.35
_LETTER_HEIGHT = 1.0  # This has room for accents and tails.
_LETTER_MIDDLE = 0.37  # Above the baseline, for capitals and kana alike.
_LOW_LETTER_MIDDLE = 0.28  # Small letters sit lower, and so do Hebrew and Arabic.
_LETTER_SHARE = 0.66  # Of the side of a cell's inside, like the next six.
_CORNERED_LETTER_SHARE = 0.5
_CORNER_SHARE = 0.25
_LARGEST_CORNER_SHARE = 0.6
_CROWDING_TAG_SHARE = 0.35
_PADDING_SHARE = 0.05
_RING_GAP_SHARE = 0.05
_CIRCLE_PIECES, _CIRCLE_COLOUR = 48, (110, 110, 110)
_TAG_GREY = 0.3  # A large tag in black would pass for a given letter.


class Content(NamedTuple):
    """What is printed in a cell. A `ringed` one belongs to the keyword."""

    letter: str = ""
    number: str = ""
    tag: str = ""
    ringed: bool = False
    circled: bool = False


class Lettering(NamedTuple):
    """What the cells of one grid have in common."""

    least_size: float  # Type is no smaller than this, as far as the cell has room.
    ring: float  # The weight of a keyword cell's second frame.
    cornered: bool  # Letters are all of one size, which leaves room in the corners if any cell needs it.
    low: bool  # The script has no capitals.


def cell_marks(inside: Rect, content: Content, lettering: Lettering, measure: Measure) -> list[Mark]:
    """`content` within the lines of a cell. Nothing touches: where room is short, the type is smaller."""
    marks: list[Mark] = []
    side, letter = inside.width, printable(content.letter)
    padding = side * _PADDING_SHARE
    if content.ringed:
        gap = max(lettering.ring * 3 / 4, side * _RING_GAP_SHARE)
        ring = inside.grown(-max(DOT, on_dots(gap)))
        if content.tag and side * _CROWDING_TAG_SHARE < lettering.least_size < side and not (letter or content.number):
            return _ring_around_tag(inside, ring, content.tag, lettering, measure)
        marks += frame(ring, lettering.ring)
        padding = gap + lettering.ring + padding / 2
    room = inside.grown(-min(padding, side / 3))
    top, bottom = room.top, room.bottom
    if corners := [text for text in (content.number, content.tag) if text]:
        wanted = min(max(side * _CORNER_SHARE, lettering.least_size), side * _LARGEST_CORNER_SHARE)
        widths, between = [*map(measure, corners)], _LETTER_HEIGHT if letter else _CORNER_GAP
        apart = min(wanted, room.width / max(widths), room.height / (CAPITAL_HEIGHT * len(corners) + between))
        abreast = min(wanted, room.width / (sum(widths) + _CORNER_GAP), room.height / (CAPITAL_HEIGHT + between))
        # The tag moves up beside the number if that keeps both legible.
        is_abreast = apart < min(lettering.least_size, abreast)
        small = abreast if is_abreast else apart
        if content.tag:
            baseline = top + CAPITAL_HEIGHT * small if is_abreast else bottom
            marks.append(Label(content.tag, room.right - measure(content.tag) * small, baseline, small, _TAG_GREY))
            bottom -= 0 if is_abreast else CAPITAL_HEIGHT * small
        if content.number:
            top += CAPITAL_HEIGHT * small
            marks.append(Label(content.number, room.left, top, small))
    if letter:
        usual = side * (_CORNERED_LETTER_SHARE if lettering.cornered else _LETTER_SHARE)
        widest = min(room.width, side * (1 - 3 * _PADDING_SHARE))
        size = min(max(usual, lettering.least_size), (bottom - top) / _LETTER_HEIGHT, widest / max(1, measure(letter)))
        reach = size * _LETTER_HEIGHT / 2
        middle = min(max(inside.top + side / 2, top + reach), bottom - reach)
        drop = _LOW_LETTER_MIDDLE if lettering.low or letter.islower() else _LETTER_MIDDLE
        marks.append(centred(letter, inside, middle + drop * size, size, measure))
    return [*_circle(inside, lettering.ring, marks, measure), *marks] if content.circled else marks


def _ring_around_tag(inside: Rect, ring: Rect, tag: str, lettering: Lettering, measure: Measure) -> list[Mark]:
    """A large tag, pushed right into the corner to leave room to write, and a ring that breaks off around it."""
    room, line = inside.grown(-inside.width * _PADDING_SHARE / 2), lettering.ring
    size = min(lettering.least_size, inside.width * _LARGEST_CORNER_SHARE, (ring.width - 3 * line) / measure(tag))
    label = Label(tag, room.right - measure(tag) * size, room.bottom - line / 2, size, _TAG_GREY)
    across, down = ring._replace(height=line), ring._replace(width=line)
    bottom = across._replace(top=ring.bottom - line, width=on_dots(label.left - line - ring.left))
    short = on_dots(label.baseline - CAPITAL_HEIGHT * size - 2 * line - ring.top)
    return [*map(Fill, (across, down, bottom, down._replace(left=ring.right - line, height=short))), label]


def _circle(inside: Rect, weight: float, others: list[Mark], measure: Measure) -> list[Mark]:
    """A circle of short strokes that fills the cell, and breaks off where it would strike through small type."""
    radius, x, y = (inside.width - weight) / 2, inside.left + inside.width / 2, inside.top + inside.height / 2
    angles = (math.tau * step / _CIRCLE_PIECES for step in range(_CIRCLE_PIECES + 1))
    points = [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
    boxes = [
        Rect(m.left, m.baseline - CAPITAL_HEIGHT * m.size, measure(m.text) * m.size, CAPITAL_HEIGHT * m.size)
        for m in others
        if isinstance(m, Label)
    ]
    clear = [box.grown(weight) for box in boxes]
    return [
        Stroke(*start, *end, weight, _CIRCLE_COLOUR, rounded=True)
        for start, end in pairwise(points)
        if not any(b.left < px < b.right and b.top < py < b.bottom for b in clear for px, py in (start, end))
    ]
