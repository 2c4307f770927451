"""Finding a pattern and its words together: blocks are moved wherever the fill sticks."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from pyzzle.core.symmetry import Span
from pyzzle.core.word import Placement, Position, Word
from pyzzle.search.fill.allowance import Allowance
from pyzzle.search.fill.filler import Filler
from pyzzle.search.fill.patterns import SHORTEST, Designer
from pyzzle.search.fill.tables import FillIndex
from pyzzle.search.limits import room

_FAILURES_PER_PATTERN = 3
_STRIKES = 3  # An included word moves once the fill has stuck beside it so often.
_NECKS_MENDED = 8  # A small grid or a slim shape may have no pattern without one.
_MOST_CELLS_FOR_NECKS = 1_000
_SEATS_COMPARED = 30
_SEAT_WORK = 10_000
_SLOT_WORK = 5_000  # This stands for the time that it takes to set up a pattern.


def compose(
    index: FillIndex,
    designer: Designer,
    pinned: Sequence[Placement],
    included: Sequence[Word],
    rng: np.random.Generator,
    allowance: Allowance,
) -> Filler | None:
    """A complete fill with the `pinned` words in their places and the `included` anywhere, or None if time runs out."""
    seated: list[Placement] = []
    strikes: Counter[Placement] = Counter()
    kept: dict[Span, int] = {}
    trouble: Position | None = None
    necks_left = _NECKS_MENDED if designer.room.size <= _MOST_CELLS_FOR_NECKS else 0
    while not allowance.is_spent:
        placed = {seat.word for seat in seated}
        waiting = sorted((word for word in included if word not in placed), key=lambda word: -len(word.cells))
        for word in waiting:
            if seat := _seat_for(word, [*pinned, *seated], designer, rng, allowance):
                seated.append(seat)
        if len(seated) < len(included):
            seated, trouble = [], None
            continue
        held = [*pinned, *seated]
        designer.hold(placement.span for placement in held)
        if trouble is not None:
            designer.draw(allowance, trouble)
            for seat in seated if waiting else ():
                if seat.word in waiting:
                    designer.draw(allowance, seat.positions[len(seat.positions) // 2])
        else:
            designer.draw(allowance)
        trouble = designer.fault()
        if trouble is None and necks_left and (trouble := designer.neck()):
            necks_left -= 1
        if trouble is None:
            givens = {at: letter for p in held for at, letter in zip(p.positions, p.word.cells, strict=True)}
            spans = designer.spans
            allowance.work -= _SLOT_WORK * len(spans)
            filler = Filler(index, spans, givens, rng, kept)
            if filler.complete(allowance, _FAILURES_PER_PATTERN):
                return filler
            trouble, kept = filler.sticking_cell, filler.numbers
            designer.take_care(trouble)
        if seated:
            nearest = min(seated, key=lambda seat: _distance(seat.positions, [trouble]))
            strikes[nearest] += _distance(nearest.positions, [trouble]) <= SHORTEST
            if strikes[nearest] >= _STRIKES:
                seated.remove(nearest)
                del strikes[nearest]
    return None


def clash(placements: Sequence[Placement], designer: Designer) -> Position | None:
    """A cell that would have to be both open and closed, or open where it cannot be, for a pattern to have these."""
    demands = set().union(*(designer.demands(placement.span) for placement in placements))
    opened = sorted(cell for cell, opens in demands if opens)
    return next((cell for cell in opened if (cell, False) in demands or not designer.room[cell]), None)


def _seat_for(
    word: Word, held: Sequence[Placement], designer: Designer, rng: np.random.Generator, allowance: Allowance
) -> Placement | None:
    """A place apart from the `held` words, which leaves room for a word or for nothing at each end."""
    length, ahead = len(word.cells), room(designer.room)
    behind = room(designer.room[::-1, ::-1])[:, ::-1, ::-1]
    gaps = np.stack([ahead - length, behind - 1])
    cheaters = np.where(gaps <= SHORTEST, gaps, 0).sum(axis=0)
    places = np.argwhere(ahead >= length)
    order = np.argsort(cheaters[tuple(places.T)] + 2 * rng.random(len(places)))
    taken, seats = [at for placement in held for at in placement.positions], []
    for ori, i, j in places[order].tolist():
        seat = Placement(ori, i, j, word)
        allowance.work -= _SEAT_WORK * (1 + len(held))
        if (distance := _distance(seat.positions, taken)) and clash([*held, seat], designer) is None:
            seats.append((min(distance, SHORTEST), seat))
        if len(seats) == _SEATS_COMPARED or (seats and seats[-1][0] == SHORTEST) or allowance.is_spent:
            break
    allowance.work -= _SEAT_WORK
    return max(seats, key=lambda scored: scored[0])[1] if seats else None


def _distance(cells: Sequence[Position], others: Sequence[Position]) -> int:
    return min((abs(i - row) + abs(j - column) for i, j in cells for row, column in others), default=SHORTEST)
