"""Extra givens that bring a puzzle down to a chosen level."""

import math
from collections import deque
from collections.abc import Collection, Iterable, Sequence
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.levels import LEVELS, Level, level_of, stars_for
from pyzzle.core.word import Position, Word
from pyzzle.solver.exact.checking import posed
from pyzzle.solver.exact.problem import Slot
from pyzzle.solver.human.reasoning import Reasoner
from pyzzle.solver.human.stars import Stage, stages
from pyzzle.solver.human.working_grid import WorkingGrid

_TRIES = 8
_GIFTS_COMPARED = 200
_WORDS_PER_EXTRA_GIFT = 100
# The number of slots times the number of solves stays near this, so that a large grid does not take long.
_SLOTS_SOLVED = 10_000

# A gift is the cells that are given together: one letter, or a whole word.
Gift = tuple[Position, ...]


def givens_for_level(
    board: Board,
    level: str | int,
    base: Collection[Position],
    *,
    spare: Sequence[Word] = (),
    avoid: Collection[Position] = (),
    whole_words: bool = False,
    seed: int = 0,
) -> frozenset[Position] | None:
    """`base`, which must make the puzzle unique, plus a few givens so that its grade is exactly `level`.

    None if the puzzle is already easier, or if no try with the cells outside `avoid` lands on the level.
    """
    wanted, giver, rng = stars_for(level), _Giver(board, base, spare), Random(seed)
    slots = giver.start.problem.slots
    gifts = _gifts(slots, frozenset(avoid), whole_words)
    useful = _gifts([slots[slot] for slot in giver.start.open_slots()], frozenset(avoid), whole_words)
    for _ in range(max(1, min(_TRIES, _SLOTS_SOLVED // (10 * board.nwords)))):
        givens = _for_named_level(board, level_of(wanted[0]), base, giver, useful, rng)
        if givens is None or isinstance(level, str):
            return givens
        if (givens := _for_stars(board, level, givens, spare, gifts, rng)) is not None:
            return givens
    return None


def _gifts(slots: Iterable[Slot], avoid: frozenset[Position], whole_words: bool) -> list[Gift]:
    gifts = [tuple(slot) for slot in slots] if whole_words else [(at,) for slot in slots for at in slot]
    return [gift for gift in dict.fromkeys(gifts) if avoid.isdisjoint(gift)]


def _for_stars(
    board: Board, wanted: int, base: frozenset[Position], spare: Sequence[Word], gifts: Sequence[Gift], rng: Random
) -> frozenset[Position] | None:
    """Within a level, the upper number of stars comes down to the lower by gifts in the steps that are too hard."""
    bare, known = posed(board, spare, base)
    answer = bare.numbered(known)

    def steps_with(chosen: Sequence[Gift]) -> list[Stage]:
        return list(stages(bare.giving({at: board.letters[at] for gift in chosen for at in gift}), answer))

    def excess(steps: list[Stage]) -> float:
        too_hard = [len(step.open_slots) for step in steps if step.stars > wanted]
        return sum(too_hard) if max(step.stars for step in steps) >= wanted else math.inf

    chosen: list[Gift] = []
    steps, compared = steps_with(chosen), max(1, min(_TRIES, _SLOTS_SOLVED // (20 * board.nwords)))
    while 0 < excess(steps) < math.inf:
        stuck = [step for step in steps if step.stars > wanted]
        open_cells = {at for slot in stuck[0].open_slots for at in bare.slots[slot]}
        if not (useful := [gift for gift in gifts if gift not in chosen and not open_cells.isdisjoint(gift)]):
            return None
        # A large grid is slow to solve, so it gets several gifts between two solves.
        at_once = min(1 + board.nwords // _WORDS_PER_EXTRA_GIFT, len(useful))
        trials = [[*chosen, *rng.sample(useful, at_once)] for _ in range(compared)]
        chosen, steps = min(((trial, steps_with(trial)) for trial in trials), key=lambda tried: excess(tried[1]))
    if excess(steps):
        return None
    for gift in chosen[: _SLOTS_SOLVED // (5 * board.nwords)]:
        if not excess(steps_with(fewer := [other for other in chosen if other != gift])):
            chosen = fewer
    return base.union(*chosen)


def _for_named_level(
    board: Board, level: Level, base: Collection[Position], giver: "_Giver", gifts: Sequence[Gift], rng: Random
) -> frozenset[Position] | None:
    excess = LEVELS.index(giver.level([])) - LEVELS.index(level)
    if excess <= 0:
        return None if excess else frozenset(base)
    crossings, found = level == "medium", []
    for _ in range(max(1, min(_TRIES, _SLOTS_SOLVED // (10 * board.nwords)))):
        chosen = giver.enough(gifts, crossings, rng)
        if chosen is None:
            return None
        for gift in chosen[: _SLOTS_SOLVED // board.nwords]:
            fewer = [other for other in chosen if other != gift]
            if giver.solves(fewer, crossings):
                chosen = fewer
        if giver.level(chosen) == level:
            found.append(frozenset(base).union(*chosen))
            if len(chosen) == 1:
                break
    return min(found, key=len, default=None)


class _Giver:
    """Tries gifts (a letter, or a whole word) on top of the base givens."""

    def __init__(self, board: Board, base: Collection[Position], spare: Sequence[Word]) -> None:
        self.letters = board.letters
        self.start = Reasoner(board, base, spare).grid
        self.start.advance(crossings=False)

    def level(self, gifts: Sequence[Gift]) -> str:
        """The grade with some gifts. No case has to be tried, since the puzzle is known to be unique."""
        return "easy" if self.solves(gifts, False) else "medium" if self.solves(gifts, True) else "hard"

    def solves(self, gifts: Iterable[Gift], crossings: bool) -> bool:
        """Whether the easy rules, with or without elimination across crossings, finish the grid."""
        grid = self.start.branch()
        self._give(grid, gifts, crossings)
        return not grid.open_slots()

    def enough(self, gifts: Sequence[Gift], crossings: bool, rng: Random) -> list[Gift] | None:
        """Gifts that let the rules finish, each made where they are stuck; None if all together are too few."""
        grid, chosen = self.start.branch(), []
        self._give(grid, (), crossings)
        untried = deque(rng.sample(gifts, len(gifts)))
        while grid.open_slots():
            useful: dict[Gift, int] = {}
            while untried and len(useful) < _GIFTS_COMPARED:
                # A gift that rules out nothing now never will, so it is not put back.
                if left := self._fewest_left(grid, gift := untried.popleft()):
                    useful[gift] = left
            if not useful:
                return None
            untried.extend(useful)
            chosen.append(min(useful, key=useful.__getitem__))
            self._give(grid, chosen[-1:], crossings)
        return chosen

    def _fewest_left(self, grid: WorkingGrid, gift: Gift) -> int:
        """The fewest candidates left in a slot that a gift narrows, or 0 if it narrows none."""
        left: dict[int, int] = {}
        for position in gift:
            for slot, offset in grid.problem.users[position]:
                having = grid.problem.having(slot, offset)[self.letters[position]]
                left[slot] = left.get(slot, grid.candidates[slot]) & having
        return min((words.bit_count() for slot, words in left.items() if words != grid.candidates[slot]), default=0)

    def _give(self, grid: WorkingGrid, gifts: Iterable[Gift], crossings: bool) -> None:
        for gift in gifts:
            for position in gift:
                for slot, offset in grid.problem.users[position]:
                    grid.give(slot, offset, self.letters[position])
        grid.advance(crossings=crossings)
