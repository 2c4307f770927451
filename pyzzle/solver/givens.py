"""Choosing the letters to print in the grid so that it has one filling.

Every other filling that turns up is a rival, which some given must contradict. Givens are added until
none is left to find; then each is taken away again unless a rival shows that it is needed.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.word import Position, Word
from pyzzle.solver.budget import DEFAULT_BUDGET, Budget, OutOfBudgetError
from pyzzle.solver.checking import posed
from pyzzle.solver.differences import independent_changes
from pyzzle.solver.fillings import other_filling
from pyzzle.solver.problem import Problem
from pyzzle.solver.state import State

# Each proof is the very search that `check` makes, so `check` can repeat any that fits its own budget.
_PROOF_BUDGET = 1_000_000
_THINNING_BUDGET = 10_000_000
_OPEN_SLOTS_PER_EXTRA_GIVEN = 20


@dataclass(frozen=True)
class Givens:
    """Cells whose letters are proven to leave one filling.

    `minimal` is False if the budget ran out before every one of them was shown to be needed.
    """

    positions: frozenset[Position]
    minimal: bool


def choose_givens(
    board: Board,
    *,
    spare: Sequence[Word] = (),
    avoid: Collection[Position] = (),
    whole_words: bool = False,
    seed: int = 0,
) -> Givens | None:
    """Letters, or whole words, that make the board unique, so few that none can be taken away.

    No filling may use a `spare` word. Returns None if that cannot be proven without giving a cell in `avoid`.
    """
    chooser = _Chooser(board, spare, frozenset(avoid), whole_words, seed)
    if not chooser.add_until_unique():
        return None
    minimal = chooser.thin_out()
    return Givens(frozenset(chooser.cells_of(chooser.chosen)), minimal)


class _Chooser:
    """An option is a cell or a word that may be given. A rival is kept as the options that contradict it."""

    def __init__(
        self, board: Board, spare: Sequence[Word], avoid: frozenset[Position], whole_words: bool, seed: int
    ) -> None:
        self.letters = board.letters
        self.problem, self.known = posed(board, spare)
        options = self.problem.slots if whole_words else [[position] for position in sorted(self.letters)]
        self.options = [cells for cells in options if avoid.isdisjoint(cells)]
        Random(seed).shuffle(self.options)
        self.options_at: defaultdict[Position, list[int]] = defaultdict(list)
        for option, cells in enumerate(self.options):
            for position in cells:
                self.options_at[position].append(option)
        self.chosen: set[int] = set()
        self.rivals_of: defaultdict[int, list[set[int]]] = defaultdict(list)
        self.steps_spent = 0

    def cells_of(self, options: Iterable[int]) -> set[Position]:
        return {position for option in options for position in self.options[option]}

    def add_until_unique(self) -> bool:
        """Choose options until there is a proof; False if the options run out first."""
        while True:
            can_add = len(self.chosen) < len(self.options)
            try:
                rivals = self._find_rivals(self.chosen, _PROOF_BUDGET if can_add else DEFAULT_BUDGET)
            except OutOfBudgetError:
                if not can_add:
                    return False
                self._ease_the_proof()
                continue
            if not rivals or not all(rivals):
                return not rivals
            for rival in rivals:
                if rival.isdisjoint(self.chosen):
                    self.chosen.add(max(rival, key=self._merit))

    def thin_out(self) -> bool:
        """Drop the options that are not needed; True if all that remain are proven to be needed."""
        limit = self.steps_spent + _THINNING_BUDGET
        for option in sorted(self.chosen, key=self._merit):
            if self._is_needed(option) or self.steps_spent >= limit:
                continue
            try:
                if not self._find_rivals(self.chosen - {option}, _PROOF_BUDGET):
                    self.chosen.remove(option)
            except OutOfBudgetError:
                continue
        return all(map(self._is_needed, self.chosen))

    def _is_needed(self, option: int) -> bool:
        return any(len(rival & self.chosen) == 1 for rival in self.rivals_of[option])

    def _merit(self, option: int) -> tuple[int, int, int]:
        slots_helped = sum(len(self.problem.users[position]) - 1 for position in self.options[option])
        return len(self.rivals_of[option]), slots_helped, option

    def _given(self, options: Iterable[int]) -> Problem:
        return self.problem.giving({position: self.letters[position] for position in self.cells_of(options)})

    def _find_rivals(self, options: Iterable[int], steps: int) -> list[set[int]]:
        budget = Budget(steps)
        try:
            other = other_filling(self._given(options), self.known, budget)
        finally:
            self.steps_spent += steps - budget.left + len(self.letters)
        rivals = [
            {option for position in cells for option in self.options_at[position]}
            for cells in independent_changes(self.problem, self.known, other or self.known)
        ]
        for rival in rivals:
            for option in rival:
                self.rivals_of[option].append(rival)
        return rivals

    def _ease_the_proof(self) -> None:
        """Choose options in the slots that deduction leaves most open."""
        state = State(self._given(self.chosen), Budget(2**62), self.problem.numbered(self.known))
        state.start()
        ruled_out: Counter[int] = Counter()
        for option, cells in enumerate(self.options):
            if option not in self.chosen:
                ruled_out[option] = sum(
                    (state.candidates[slot] & ~self.problem.having(slot, offset)[self.letters[at]]).bit_count()
                    for at in cells
                    for slot, offset in self.problem.users[at]
                )
        open_slots = sum(words.bit_count() > 1 for words in state.candidates)
        self.chosen.update(option for option, _ in ruled_out.most_common(1 + open_slots // _OPEN_SLOTS_PER_EXTRA_GIVEN))
