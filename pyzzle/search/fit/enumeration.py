"""Trying every layout of a very short list, which gives the smallest box or a proof that there is none."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pyzzle.core.rules import has_block, runs
from pyzzle.core.word import ACROSS, DOWN, Placement, Position, Word
from pyzzle.search.budget import Stop
from pyzzle.search.fit.boxes import Size, fits_within

MOST_WORDS = 7
_MOST_LAYOUTS = 15_000

Layout = tuple[Placement, ...]


@dataclass
class Enumeration:
    """`best` holds the layouts in the most preferred box. Only if `complete` was every layout seen."""

    words: Sequence[Word]
    limit: Size
    dense: bool
    stop: Stop = field(default_factory=Stop)
    area_of: Callable[[Size], float] = math.prod
    best: list[Layout] = field(default_factory=list)
    complete: bool = True
    _best_size: Size | None = None
    _seen: set[frozenset[Placement]] = field(default_factory=set)

    def run(self) -> None:
        """Search. Every connected layout can be grown from the longest word, and transposed to have it across."""
        first = max(self.words, key=lambda word: len(word.cells))
        start = Placement(ACROSS, 0, 0, first)
        self._grow((start,), dict(zip(start.positions, first.cells, strict=True)))

    def _grow(self, layout: Layout, letters: dict[Position, str]) -> None:
        rows, columns = zip(*letters, strict=True)
        size = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
        if not fits_within(size, self.limit) or (not self.dense and has_block(letters)):
            return
        if self._best_size and self.area_of(size) > self.area_of(self._best_size):
            return
        if len(layout) == len(self.words):
            self._finish(layout, letters, size)
            return
        # Runs that are no word yet are tolerated until the end, since a later word may cover them.
        for placement in self._extensions(layout, letters):
            key = frozenset((*layout, placement))
            if key in self._seen:
                continue
            if len(self._seen) >= _MOST_LAYOUTS or self.stop.is_set():
                self.complete = False
                return
            self._seen.add(key)
            self._grow(
                (*layout, placement), letters | dict(zip(placement.positions, placement.word.cells, strict=True))
            )

    def _extensions(self, layout: Layout, letters: dict[Position, str]) -> list[Placement]:
        taken = {(placement.ori, position) for placement in layout for position in placement.positions}
        ends = {end for placement in layout for end in _ends(placement)}
        placed = {placement.word for placement in layout}
        found = []
        for (i, j), letter in letters.items():
            ori = DOWN if (ACROSS, (i, j)) in taken else ACROSS
            for word in (word for word in self.words if word not in placed and letter in word.cells):
                for k in (k for k, own in enumerate(word.cells) if own == letter):
                    new = Placement(ori, i - k * (ori == DOWN), j - k * (ori == ACROSS), word)
                    if not any(end in letters for end in _ends(new)) and all(
                        letters.get(at, own) == own and at not in ends and (ori, at) not in taken
                        for at, own in zip(new.positions, word.cells, strict=True)
                    ):
                        found.append(new)
        return found

    def _finish(self, layout: Layout, letters: dict[Position, str], size: Size) -> None:
        if len(runs(letters)) != len(layout):
            return
        if self._best_size is None or self._preference(size) < self._preference(self._best_size):
            self._best_size, self.best = size, []
        if self._preference(size) == self._preference(self._best_size):
            self.best.append(layout)

    def _preference(self, size: Size) -> tuple[float, int]:
        """A sort key that puts the smallest box first, and the squarer of two with the same area."""
        return self.area_of(size), max(size) - min(size)


def _ends(placement: Placement) -> tuple[Position, Position]:
    ori, i, j, word = placement
    length = len(word.cells)
    return ((i, j - 1), (i, j + length)) if ori == ACROSS else ((i - 1, j), (i + length, j))
