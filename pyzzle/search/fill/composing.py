"""Finding a pattern and its words together: blocks are moved wherever the fill sticks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pyzzle.core.symmetry import Span
from pyzzle.core.word import Placement, Position, Word
from pyzzle.search.budget import Budget
from pyzzle.search.fill.assignment import Assignment
from pyzzle.search.fill.designer import SHORTEST, Designer
from pyzzle.search.fill.tables import FillIndex
from pyzzle.search.limits import room

_FAILURES_PER_PATTERN = 3
_PATTERNS_PER_SEAT = 4
_LARGE_SLOTS, _FAILURES_PER_HOLE = 180, 6
_FAMILIAR_PATTERNS = 20  # After so many patterns, a first fill may have obscure words.
_PATTERNS_PER_CLEARING = 4
_FAILED_CLEARINGS = 6  # After so many in a row, the remaining obscure words stay.
_SEATS_PER_WORD = 10  # After so many, a word that was seated earlier makes way.
_SEATS_PER_WISH, _MISSES_PER_LENGTH = 2, 6
_SHARE_FOR_WISHES = 0.4
_CHANCE_OF_A_NEW_SLOT = 0.3
_SEAT_NOISE = 3.0
_NECKS_MENDED = 8  # A small grid or a slim shape may have no pattern without one.
_MOST_CELLS_FOR_NECKS = 1_000
# These stand for time that is spent outside the kernels.
_SEAT_WORK = 10_000
_SLOT_WORK = 5_000


@dataclass(frozen=True)
class Composer:
    """Makes a complete fill on the designer's pattern, which it changes as need be."""

    index: FillIndex
    designer: Designer
    rng: np.random.Generator
    budget: Budget

    def compose(
        self, pinned: Sequence[Placement], included: Sequence[Word], wished: Sequence[Word] = ()
    ) -> Assignment | None:
        """A fill with the `pinned` words in their places and the `included` anywhere, or None if time runs out.

        The included words go into a finished grid one by one, so that it is plain which is to blame for a failure.
        Then each of the `wished` words has a few tries, the longest first.
        """
        # A pattern that was bent to do without obscure words leaves less room for seating others.
        assignment = self._afresh(pinned, 0 if included or wished else _FAMILIAR_PATTERNS)
        waiting, misses = sorted(included, key=lambda word: len(word.cells)), 0
        seated: list[Placement] = []
        while assignment and waiting:
            if self.budget.is_spent:
                return None
            if found := self._with_word(waiting[-1], [*pinned, *seated], assignment):
                assignment, misses = found[0], 0
                seated.append(found[1])
                waiting.pop()
            elif (misses := misses + 1) % _SEATS_PER_WORD == 0:
                if seated:
                    waiting.insert(0, seated.pop(self.rng.integers(len(seated))).word)
                else:
                    assignment = self._afresh(pinned, 0)  # No other word is in the way, so the pattern is.
        waiting = [word for word in wished if word not in {placement.word for placement in (*pinned, *seated)}]
        waiting.sort(key=lambda word: len(word.cells))
        while assignment and waiting and self.budget.spent() < _SHARE_FOR_WISHES:
            if found := self._with_word(waiting[-1], [*pinned, *seated], assignment):
                assignment, misses = found[0], 0
                seated.append(found[1])
                waiting.pop()
            elif (misses := misses + 1) % _MISSES_PER_LENGTH == 0:  # Shorter words are far easier to seat.
                waiting = [word for word in waiting if len(word.cells) < len(waiting[-1].cells)]
            elif misses % _SEATS_PER_WISH == 0:
                waiting.pop()
        return assignment and self._cleared(assignment, [*pinned, *seated])

    def _cleared(self, assignment: Assignment, held: Sequence[Placement]) -> Assignment:
        """The fill with as few obscure words as were found. Blocks are moved where no familiar word will do."""
        self.designer.hold(held)
        failures = 0
        while (obscure := assignment.obscure_spans) and failures < _FAILED_CLEARINGS and not self.budget.is_spent:
            before, kept = self.designer.pattern, assignment.numbers
            del kept[obscure[self.rng.integers(len(obscure))]]
            if settled := self._settle(held, kept, _PATTERNS_PER_CLEARING, math.inf):
                assignment, failures = settled, 0
            else:
                self.designer.restore(before)
                failures += 1
        return assignment

    def _afresh(self, pinned: Sequence[Placement], familiar_patterns: int) -> Assignment | None:
        """A fill on a pattern that is drawn anew around the pinned words."""
        self.designer.hold(pinned)
        self.designer.draw(self.budget)
        return self._settle(pinned, {}, math.inf, familiar_patterns)

    def _with_word(
        self, word: Word, held: Sequence[Placement], assignment: Assignment
    ) -> tuple[Assignment, Placement] | None:
        """One try at a fill that has `word` too, and its place. If it fails, the pattern is left as it was."""
        designer, before = self.designer, self.designer.pattern
        self.budget.used += _SLOT_WORK * len(assignment.spans)
        seat = self._easiest_slot(word, held, assignment.spans) if self.rng.random() > _CHANCE_OF_A_NEW_SLOT else None
        if (seat := seat or self._new_slot(word, held)) is None:
            return None
        designer.hold([*held, seat])
        if seat.span not in assignment.spans:
            for cell in seat.positions[:: len(word.cells) - 1]:
                designer.draw(self.budget, cell)
        if settled := self._settle([*held, seat], assignment.numbers, _PATTERNS_PER_SEAT, 0):
            return settled, seat
        designer.restore(before)
        return None

    def _settle(
        self, held: Sequence[Placement], kept: dict[Span, int], most_patterns: float, familiar_patterns: float
    ) -> Assignment | None:
        """Mend the pattern until it can be filled. The first `familiar_patterns` may get no new obscure word."""
        designer, patterns, most = self.designer, 0, len(kept)
        givens = {at: letter for p in held for at, letter in zip(p.positions, p.word.cells, strict=True)}
        while not self.budget.is_spent:
            trouble, patterns = designer.fault(), patterns + 1
            if trouble is None and patterns <= _NECKS_MENDED and designer.room.size <= _MOST_CELLS_FOR_NECKS:
                trouble = designer.neck()
            if trouble is None:
                assignment = Assignment(self.index, designer.spans, givens, self.rng, kept)
                self.budget.used += _SLOT_WORK * len(assignment.spans)
                is_large, familiar = len(assignment.spans) > _LARGE_SLOTS, patterns <= familiar_patterns
                fill = assignment.advance if is_large else assignment.complete
                if fill(self.budget, _FAILURES_PER_HOLE if is_large else _FAILURES_PER_PATTERN, familiar=familiar):
                    return assignment
                trouble, kept = assignment.sticking_cell, assignment.numbers
                if is_large and len(kept) > most:  # Each part of a large pattern has its own tries.
                    patterns, most = 0, len(kept)
                designer.take_care(trouble)
            if patterns >= most_patterns:
                break
            designer.draw(self.budget, trouble)
        return None

    def _easiest_slot(self, word: Word, held: Sequence[Placement], spans: Sequence[Span]) -> Placement | None:
        """One of the pattern's slots, in which the word's letters are easy to cross and meet no held word."""
        taken = {at for placement in held for at in placement.positions}
        crossers = {(s.ori, at): (s.length, offset) for s in spans for offset, at in enumerate(s.positions)}

        def hardness(span: Span) -> float:
            crossings = zip(word.cells, (crossers.get((1 - span.ori, at)) for at in span.positions), strict=True)
            cost = sum(self.designer.letter_costs(letter)[crossing] for letter, crossing in crossings if crossing)
            return float(cost + _SEAT_NOISE * self.rng.exponential())

        free = [span for span in spans if span.length == len(word.cells) and taken.isdisjoint(span.positions)]
        return Placement(*min(free, key=hardness)[:3], word) if free else None

    def _new_slot(self, word: Word, held: Sequence[Placement]) -> Placement | None:
        """A place that meets no held word, and if possible leaves room for a word or for nothing at each end."""
        usable, length = self.designer.room, len(word.cells)
        ahead, behind = room(usable), room(usable[::-1, ::-1])[:, ::-1, ::-1]
        gaps = np.stack([ahead - length, behind - 1])
        cheaters, places = np.where(gaps <= SHORTEST, gaps, 0).sum(axis=0), np.argwhere(ahead >= length)
        order = np.argsort(cheaters[tuple(places.T)] + _SEAT_NOISE * self.rng.random(len(places)))
        taken = {at for placement in held for at in placement.positions}
        for ori, i, j in places[order].tolist():
            seat = Placement(ori, i, j, word)
            self.budget.used += _SEAT_WORK
            if taken.isdisjoint(seat.positions) and clash([*held, seat], self.designer) is None:
                return seat
        return None


def clash(placements: Sequence[Placement], designer: Designer) -> Position | None:
    """A cell that would have to be both open and closed, or open where it cannot be, for a pattern to have these."""
    demands = set().union(*(designer.demands(placement.span) for placement in placements))
    opened = sorted(designer.always_open.union(cell for cell, opens in demands if opens))
    return next((cell for cell in opened if (cell, False) in demands or not designer.room[cell]), None)
