"""Extra givens that bring a puzzle down to a chosen level."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.levels import MOST_STARS, level_of, stars_for
from pyzzle.core.word import Position, Word
from pyzzle.solver.exact.checking import posed
from pyzzle.solver.exact.problem import Slot
from pyzzle.solver.human.reasoning import Reasoner
from pyzzle.solver.human.stars import Solve, count_stars, stages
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
    wanted, rng = stars_for(level), Random(seed)
    if (stars := count_stars(board, base, spare)) < wanted[0]:
        return None
    if wanted[0] == MOST_STARS:
        return frozenset(base)
    giver, is_easy = _Giver(board, base, spare), level_of(wanted[0]) == "easy"
    slots = giver.start.problem.slots
    gifts = _gifts(slots, frozenset(avoid), whole_words)
    useful = _gifts([slots[slot] for slot in giver.start.open_slots()], frozenset(avoid), whole_words)
    tries = max(1, min(_TRIES, _SLOTS_SOLVED // (10 * board.nwords)))
    for attempt in range(2 * tries):
        # An easy puzzle should need no looking ahead, and a medium one no case, unless that takes too many stars.
        plain = giver.fewest(useful, not is_easy, rng) if attempt < tries else []
        if not plain and stars in wanted:
            return frozenset(base)
        if (givens := _for_stars(board, wanted, frozenset(base).union(*plain), spare, gifts, rng)) is not None:
            return givens
    return None


def _gifts(slots: Iterable[Slot], avoid: frozenset[Position], whole_words: bool) -> list[Gift]:
    gifts = [tuple(slot) for slot in slots] if whole_words else [(at,) for slot in slots for at in slot]
    return [gift for gift in dict.fromkeys(gifts) if avoid.isdisjoint(gift)]


def _for_stars(
    board: Board, wanted: range, base: frozenset[Position], spare: Sequence[Word], gifts: Sequence[Gift], rng: Random
) -> frozenset[Position] | None:
    """`base` and gifts in the steps that take the most work, until the stars are few enough. None if they overshoot."""
    bare, known = posed(board, spare, base)
    answer = bare.numbered(known)

    def solve_with(chosen: Sequence[Gift]) -> Solve:
        given = bare.giving({at: board.letters[at] for gift in chosen for at in gift})
        return Solve(len(answer), list(stages(given, answer)))

    chosen: list[Gift] = []
    solve, compared = solve_with(chosen), max(1, min(_TRIES, _SLOTS_SOLVED // (20 * board.nwords)))
    while solve.stars > wanted[-1]:
        stuck = max(solve.stages, key=lambda stage: (stage.rounds, stage.work / len(stage.sure)))
        open_cells = {at for slot in stuck.open_slots for at in bare.slots[slot]}.difference(base, *chosen)
        if not (useful := [gift for gift in gifts if not open_cells.isdisjoint(gift)]):
            return None
        # A large grid is slow to solve, so it gets several gifts between two solves.
        at_once = min(1 + board.nwords // _WORDS_PER_EXTRA_GIFT, len(useful))
        trials = [(more := [*chosen, *rng.sample(useful, at_once)], solve_with(more)) for _ in range(compared)]
        chosen, solve = min(trials, key=lambda trial: (trial[1].stars < wanted[0], trial[1].work))
    if solve.stars not in wanted:
        return None
    for gift in chosen[: _SLOTS_SOLVED // (5 * board.nwords)]:
        if solve_with(fewer := [other for other in chosen if other != gift]).stars in wanted:
            chosen = fewer
    return base.union(*chosen)


class _Giver:
    """Tries gifts (a letter, or a whole word) on top of the base givens."""

    def __init__(self, board: Board, base: Collection[Position], spare: Sequence[Word]) -> None:
        self.letters = board.letters
        self.start = Reasoner(board, base, spare).grid
        self.start.advance(crossings=False)

    def fewest(self, gifts: Sequence[Gift], crossings: bool, rng: Random) -> list[Gift]:
        """Few gifts that let the easy rules, with or without elimination, finish; or none if all would not."""
        chosen = self.enough(gifts, crossings, rng) or []
        for gift in chosen[: _SLOTS_SOLVED // len(self.start.problem.slots)]:
            if self.solves(fewer := [other for other in chosen if other != gift], crossings):
                chosen = fewer
        return chosen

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
