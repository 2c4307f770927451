"""Designing a magazine's pattern or a lattice, and then filling it from a long list, so that no word dangles."""

from collections.abc import Callable
from dataclasses import replace
from statistics import median

from pyzzle.core.board import with_placements
from pyzzle.core.levels import stars_for
from pyzzle.core.mask import check_one_piece
from pyzzle.errors import FitError
from pyzzle.making.methods.designing import Designing
from pyzzle.making.methods.lattice import lattice_of
from pyzzle.making.request import Method, Request
from pyzzle.search.budget import Budget
from pyzzle.search.fill.assignment import Assignment, warm_up
from pyzzle.search.fill.composing import Composer, clash
from pyzzle.search.fill.designer import SHORTEST
from pyzzle.search.fill.magazine import MagazineDesigner
from pyzzle.search.fill.tables import FillIndex
from pyzzle.search.limits import is_long, longest_slot
from pyzzle.text.messages import Message

_CELLS_PER_SLOT = 6
_LATIN_FROM_LENGTH = 5  # Three kana make a word of ordinary length.

# The share of the words that should have each length. The fewer the lengths, the harder it is to begin a solve.
# A tiny share marks a length that is used only when the others have run out.
_MIXED = {3: 0.08, 4: 0.17, 5: 0.24, 6: 0.18, 7: 0.16, 8: 0.09, 9: 0.08}
_BRITISH = {3: 0.04, 4: 0.14, 5: 0.22, 6: 0.17, 7: 0.19, 8: 0.11, 9: 0.09, 10: 0.02, 11: 0.02}
_FEWER = {4: 0.22, 5: 0.36, 6: 0.22, 7: 0.2}
_FEWEST = {4: 0.3, 5: 0.45, 6: 0.25, 7: 0.001}
_FEWEST_BRITISH = {4: 0.16, 5: 0.5, 7: 0.34, 6: 0.001, 9: 0.001}
_KANA_MIXED = {3: 0.26, 4: 0.3, 5: 0.24, 6: 0.12, 7: 0.08}
_KANA_FEWEST = {3: 0.25, 4: 0.42, 5: 0.33, 6: 0.001, 7: 0.0005}


def suits_a_pattern(request: Request) -> bool:
    """Whether it asks for a magazine's grid, and can have one."""
    options = request.options
    return bool(options["lattice"] or options["symmetry"] in ("both-mirrors", "full")) and can_fill_a_pattern(request)


def can_fill_a_pattern(request: Request, shortest: int = SHORTEST) -> bool:
    """Whether it has a long list, and asks for nothing that only the annealer has."""
    options = request.options
    is_plain = options["objective_function"] is None and options["starts"] == 1
    lengths = [len(cells) for cells in request.vocabulary.words if len(cells) >= shortest]
    fits = lengths and min(lengths) <= longest_slot(request.start.record.board.mask)
    names_short = any(len(word.cells) < shortest for word in request.named_words)
    return bool(is_plain and is_long(lengths) and fits and not names_short)


class Magazine(Designing):
    """Draws a new pattern for each search. Where the list, shape or named words allow none, `annealer` takes over."""

    name = "magazine"

    def __init__(self, request: Request, annealer: Callable[[Request], Method], *, is_lattice: bool) -> None:
        start, named = request.start.record, request.named_words
        self._frame, self._pinned = with_placements(start.board, ()), start.board.placements
        blank = replace(start, board=self._frame, pins=frozenset(word.cells for word in named))
        super().__init__(request, blank, int(self._frame.mask.sum()) // _CELLS_PER_SLOT, annealer)
        check_one_piece(self._frame.mask)
        self.requirements = replace(self.requirements, fixed_pattern=True)
        self.name, self._is_lattice = "lattice" if is_lattice else self.name, is_lattice
        self._room = lattice_of(start.board) if is_lattice else self._frame.mask
        listed = request.vocabulary.including(named).with_fillers
        words, lengths = listed.words, range(SHORTEST, longest_slot(self._frame.mask) + 1)
        self._index = FillIndex(words.values(), lengths, listed.families)
        self._is_latin = median(map(len, words)) >= _LATIN_FROM_LENGTH
        self._designer = self._new_designer()
        warm_up(self._index)

    def _new_designer(self) -> MagazineDesigner:
        stars, is_lattice = stars_for(self.requirements.level or 1)[0], self._is_lattice
        # A level that was missed is tried with fewer lengths.
        stars += stars >= 3 and self._tries > 1
        if not self._is_latin:
            shares = _KANA_FEWEST if stars >= 4 else _KANA_MIXED
        elif stars >= 5:
            shares = _FEWEST_BRITISH if is_lattice else _FEWEST
        else:
            shares = _FEWER if stars == 4 else _BRITISH if is_lattice else _MIXED
        return MagazineDesigner(
            self._frame, self._room, self._index, shares, self.rng, is_full=self._is_lettered and self._is_lattice
        )

    def _first_fill(self, budget: Budget) -> Assignment | None:
        designer = self._designer if self._tries == 1 else self._new_designer()
        if clash(self._pinned, designer) is not None:
            return None
        loose = [word for word in self.required if word.cells not in self.request.start.record.pins]
        return Composer(self._index, designer, self.rng, self._share_of(budget)).compose(self._pinned, loose)

    def _not_found(self, budget: Budget) -> FitError:
        return FitError(Message("no_pattern", "Found no pattern that this list can fill."))
