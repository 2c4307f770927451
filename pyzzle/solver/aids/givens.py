"""Choosing the letters to print in the grid so that it has one filling.

Every other filling that turns up is a rival, which some given must contradict. Givens are added until
none is left to find; then each is taken away again unless a rival shows that it is needed.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import log
from random import Random

from pyzzle.core.board import Board
from pyzzle.core.word import Position, Word
from pyzzle.solver.exact.checking import posed
from pyzzle.solver.exact.depth_first import other_filling
from pyzzle.solver.exact.domains import Domains
from pyzzle.solver.exact.problem import FillingProblem
from pyzzle.solver.exact.steps import DEFAULT_BUDGET, OutOfBudgetError, StepBudget
from pyzzle.solver.exact.swaps import independent_changes

# Each proof is the very search that `check` makes, so `check` can repeat it.
# Proofs are kept short, since a puzzle that needs a long one is beyond people and plainer solvers.
_PROOF_STEPS = 100_000
_PROOF_STEPS_PER_SLOT = 100
_SECOND_LOOK_STEPS = 2_000_000  # The givens that a short search leaves in doubt share these steps.
_THINNING_BUDGET = 5_000_000
_OPEN_SLOTS_PER_EXTRA_GIVEN = 100
_NO_LIMIT = 2**62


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
    kept: Collection[Position] = (),
    avoid: Collection[Position] = (),
    whole_words: bool = False,
    seed: int = 0,
) -> Givens | None:
    """Letters, or whole words, that make the board unique, so few that none can be taken away.

    No filling may use a `spare` word. Returns None if that cannot be proven without giving a cell in `avoid`.
    The cells in `kept` are given whether they are needed or not.
    """
    chooser = _Chooser(board, spare, kept, frozenset(avoid), whole_words, Random(seed))
    if not chooser.add_until_unique():
        return None
    minimal = chooser.thin_out()
    return Givens(frozenset(kept).union(chooser.cells_of(chooser.chosen)), minimal)


class _Chooser:
    """An option is a cell or a word that may be given. A rival is kept as the options that contradict it."""

    def __init__(
        self,
        board: Board,
        spare: Sequence[Word],
        kept: Collection[Position],
        avoid: frozenset[Position],
        whole_words: bool,
        rng: Random,
    ) -> None:
        self.letters = board.letters
        self.problem, self.known = posed(board, spare, kept)
        options = self.problem.slots if whole_words else [[position] for position in sorted(self.letters)]
        self.options = [cells for cells in options if avoid.isdisjoint(cells)]
        self.noise = [rng.uniform(0.5, 1) for _ in self.options]
        self.options_at: defaultdict[Position, list[int]] = defaultdict(list)
        for option, cells in enumerate(self.options):
            for position in cells:
                self.options_at[position].append(option)
        self.chosen: set[int] = set()
        self.rivals_of: defaultdict[int, list[set[int]]] = defaultdict(list)
        self.proof_budget = _PROOF_STEPS + _PROOF_STEPS_PER_SLOT * len(self.known)
        self.steps_spent = 0

    def cells_of(self, options: Iterable[int]) -> set[Position]:
        return {position for option in options for position in self.options[option]}

    def add_until_unique(self) -> bool:
        """Choose options until there is a proof; False if the options run out first."""
        steps = self.proof_budget
        while True:
            try:
                rivals = self._find_rivals(self.chosen, steps)
            except OutOfBudgetError:
                if steps == DEFAULT_BUDGET:
                    return False
                self._add_what_helps_deduction()
                steps = DEFAULT_BUDGET
                continue
            if not rivals or not all(rivals):
                return not rivals
            for rival in rivals:
                if rival.isdisjoint(self.chosen):
                    self.chosen.add(max(rival, key=self._merit))

    def thin_out(self) -> bool:
        """Drop the options that are not needed; True if all that remain are proven to be needed."""
        limit = self.steps_spent + _THINNING_BUDGET
        self._try_without_each(self.proof_budget, limit)
        doubtful = sum(not self._is_needed(option) for option in self.chosen)
        if doubtful and (steps := _SECOND_LOOK_STEPS // doubtful) > self.proof_budget:
            self._try_without_each(steps, limit)
        return all(map(self._is_needed, self.chosen))

    def _try_without_each(self, steps: int, limit: int) -> None:
        for option in sorted(self.chosen, key=self._merit):
            if self._is_needed(option) or self.steps_spent >= limit:
                continue
            with suppress(OutOfBudgetError):
                if not self._find_rivals(self.chosen - {option}, steps):
                    self.chosen.remove(option)

    def _is_needed(self, option: int) -> bool:
        return any(len(rival & self.chosen) == 1 for rival in self.rivals_of[option])

    def _merit(self, option: int) -> tuple[float, int]:
        information = self._information(option, self.problem.candidates)
        return len(self.rivals_of[option]) * information * self.noise[option], option

    def _fitting(self, option: int) -> list[tuple[int, int]]:
        """The slots that an option touches, each with the words that agree with it."""
        return [
            (slot, self.problem.having(slot, offset)[self.letters[position]])
            for position in self.options[option]
            for slot, offset in self.problem.users[position]
        ]

    def _information(self, option: int, candidates: Sequence[int]) -> float:
        """How far an option narrows the candidates; 0 if it rules none out."""
        return sum(
            log(candidates[slot].bit_count() / (candidates[slot] & fit).bit_count())
            for slot, fit in self._fitting(option)
        )

    def _given(self, options: Iterable[int]) -> FillingProblem:
        return self.problem.giving({position: self.letters[position] for position in self.cells_of(options)})

    def _find_rivals(self, options: Iterable[int], steps: int) -> list[set[int]]:
        budget = StepBudget(steps)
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

    def _add_what_helps_deduction(self) -> None:
        """Choose options until deduction alone fills the grid, or no option tells it anything new."""
        domains = Domains(self._given(self.chosen), StepBudget(_NO_LIMIT), self.problem.numbered(self.known))
        domains.start()

        def information(option: int) -> float:
            return self._information(option, domains.candidates)

        useful = list(range(len(self.options)))
        while useful := sorted(filter(information, useful), key=information, reverse=True):
            open_slots = sum(words.bit_count() > 1 for words in domains.candidates)
            for option in useful[: 1 + open_slots // _OPEN_SLOTS_PER_EXTRA_GIVEN]:
                if information(option):
                    self.chosen.add(option)
                    for slot, fit in self._fitting(option):
                        domains.narrow(slot, fit)
