"""Where a word could go on a grid, and which place is best."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import Self

import numpy as np

from pyzzle.core.board import Board
from pyzzle.core.symmetry import Span, orbit_of
from pyzzle.core.word import ACROSS, DOWN, MAX_WORD_CELLS, Placement, Position, Word

_PARTNERS_TRIED = 8  # For each image. Only images that cross each other need a second try.


class WordPlace(Placement):
    """A word from row `i` and column `j`, counted from 0, where it would make so many `crossings`.

    `partners` are the listed words that go in its images, so that the grid keeps its symmetry.
    """

    crossings: int = 0
    partners: tuple[Placement, ...] = ()

    @classmethod
    def of(cls, placement: Placement, crossings: int, partners: Iterable[Placement]) -> Self:
        """A placement, with what is known of it."""
        place = cls(*placement)
        place.crossings, place.partners = crossings, tuple(partners)
        return place

    @property
    def placements(self) -> list[Placement]:
        """All that `add` puts on the grid for this place."""
        return [Placement(*self), *self.partners]

    def __repr__(self) -> str:
        return f"<{' and '.join(map(str, self.placements))}, counted from 0>"


def places(board: Board, word: Word, listed: Iterable[Word] = ()) -> list[WordPlace]:
    """Every place where `word` crosses the grid, or any place on an empty one. Partners come from `listed`.

    The best has the most crossings, then the fewest partners. Next it crosses the most words that have under two
    crossings, and last it lies nearest the centre.
    """
    if _unfit(board, word):
        return []
    grid = _TrialGrid(board, word, listed)
    found = [
        WordPlace.of(placement, len(grid.crossed_by(placement)), partners)
        for placement in grid.openings(word)
        if (partners := grid.partners_of(placement)) is not None
    ]
    dangling = {p for p in board.placements if len(grid.crossed_by(p)) < 2}

    def rank(place: WordPlace) -> tuple[int, ...]:
        ori, i, j, length = place.span
        down, across = 2 * i + (1 - ori) * (length - 1), 2 * j + ori * (length - 1)
        distance = (down - board.height + 1) ** 2 + (across - board.width + 1) ** 2
        tied_in = len(dangling.intersection(grid.crossed_by(place))) if place.crossings else 0
        return -place.crossings, len(place.partners), -tied_in, distance, -ori, i, j

    return sorted(found, key=rank)


def why_no_place(board: Board, word: Word) -> str:
    """The cause, for a word that has no `places`."""
    if reason := _unfit(board, word):
        return reason
    length = len(word.cells)
    lines = [*board.mask, *board.mask.T]
    longest = max(int(np.diff(np.flatnonzero(~np.pad(line, 1))).max()) - 1 for line in lines)
    if length > longest:
        return f"it has {length} cells, and the longest line of the grid has {longest}"
    if board.placements and set(word.cells).isdisjoint(board.letters.values()):
        return "it shares no letter with the words on the grid. To place it apart, use add(ori, i, j, word)"
    if opening := next(_TrialGrid(board, word, ()).openings(word), None):
        ori, i, j, _ = opening
        return (
            f"wherever it fits, no listed word fits the image of its place, as the {board.symmetry} symmetry needs. "
            f"To place it all the same, use add({ori}, {i}, {j}, {word.spelling!r}), which counts from 0"
        )
    return (
        "wherever it could cross a word, it would run off the usable cells, meet another letter or touch "
        "another word. Drop a word to make room"
    )


def _unfit(board: Board, word: Word) -> str:
    if not 2 <= len(word.cells) <= MAX_WORD_CELLS:
        return f"a word has from 2 to {MAX_WORD_CELLS} cells, and this has {len(word.cells)}"
    twin = next((p for p in board.placements if p.word.cells == word.cells), None)
    return f"it is already placed, as {twin}, counting from 0" if twin else ""


class _TrialGrid:
    """A board on which words are tried. It looks only around each word, where `rules` would go over the whole grid."""

    def __init__(self, board: Board, word: Word, listed: Iterable[Word]) -> None:
        self.board, self.usable = board, board.mask.tolist()
        self.letters: dict[Position, str] = {}
        self.owners: tuple[dict[Position, Placement], ...] = ({}, {})
        self.spans = {placement.span for placement in board.placements}
        for placement in board.placements:
            self._write(placement)
        taken = {word.cells, *(placement.word.cells for placement in board.placements)}
        spare = (
            [w for w in listed if len(w.cells) == len(word.cells) and w.cells not in taken] if board.symmetry else []
        )
        self.spare = sorted(spare, key=lambda other: -other.weight)
        self.matches: dict[tuple[str | None, ...], list[Word]] = {}

    def openings(self, word: Word) -> Iterator[Placement]:
        """The places that the word could take, if there were no symmetry."""
        starts: Iterable[tuple[int, ...]] = product((DOWN, ACROSS), range(self.board.height), range(self.board.width))
        if self.letters:
            offsets = defaultdict(list)
            for offset, letter in enumerate(word.cells):
                offsets[letter].append(offset)
            starts = {
                (ori, i - offset * (1 - ori), j - offset * ori)
                for (i, j), letter in self.letters.items()
                for ori in (DOWN, ACROSS)
                if (i, j) not in self.owners[ori]
                for offset in offsets[letter]
            }
        for ori, i, j in sorted(starts):
            pattern = self._pattern(Span(ori, i, j, len(word.cells)))
            if pattern and _agrees(word, pattern):
                yield Placement(ori, i, j, word)

    def crossed_by(self, placement: Placement) -> list[Placement]:
        """The words that a word crosses, or would cross."""
        others = self.owners[1 - placement.ori]
        return [others[at] for at in placement.positions if at in others]

    def partners_of(self, placement: Placement) -> list[Placement] | None:
        """Words for those images of a place that have none, or None if they cannot be filled."""
        board = self.board
        orbit = orbit_of(board.symmetry, board.width, board.height, placement.span) if board.symmetry else []
        return self._filled([placement], [span for span in orbit[1:] if span not in self.spans])

    def _filled(self, chosen: list[Placement], images: Sequence[Span]) -> list[Placement] | None:
        if not images:
            return chosen[1:]
        self._write(chosen[-1])
        ori, i, j, _ = images[0]
        used = {placement.word for placement in chosen}
        words = (word for word in self._matching(self._pattern(images[0])) if word not in used)
        tries = (
            self._filled([*chosen, Placement(ori, i, j, word)], images[1:]) for word in islice(words, _PARTNERS_TRIED)
        )
        partners = next((found for found in tries if found is not None), None)
        self._erase(chosen[-1])
        return partners

    def _matching(self, pattern: tuple[str | None, ...]) -> list[Word]:
        if pattern and pattern not in self.matches:
            self.matches[pattern] = [word for word in self.spare if _agrees(word, pattern)]
        return self.matches.get(pattern, [])

    def _pattern(self, span: Span) -> tuple[str | None, ...]:
        """The letters that a word here would have to have, or () if no word can go here.

        A new letter can have no neighbour at its side, even in a dense grid: they would form a run that is no word.
        """
        ori, top, left, length = span
        down, right, letters = 1 - ori, ori, self.letters
        bottom, end = top + down * (length - 1), left + right * (length - 1)
        if min(top, left) < 0 or bottom >= self.board.height or end >= self.board.width:
            return ()
        if (top - down, left - right) in letters or (bottom + down, end + right) in letters:
            return ()
        positions = span.positions
        for i, j in positions:
            if not self.usable[i][j] or (i, j) in self.owners[ori]:
                return ()
            if (i, j) not in letters and ((i - right, j - down) in letters or (i + right, j + down) in letters):
                return ()
        return tuple(map(letters.get, positions))

    def _write(self, placement: Placement) -> None:
        self.letters.update(zip(placement.positions, placement.word.cells, strict=True))
        self.owners[placement.ori].update(dict.fromkeys(placement.positions, placement))

    def _erase(self, placement: Placement) -> None:
        for position in placement.positions:
            del self.owners[placement.ori][position]
            if position not in self.owners[1 - placement.ori]:
                del self.letters[position]


def _agrees(word: Word, pattern: Sequence[str | None]) -> bool:
    return all(needed in (None, letter) for needed, letter in zip(pattern, word.cells, strict=True))
