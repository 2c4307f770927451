"""Solving as a person does: each word is placed by the weakest reasoning that places any."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from itertools import islice
from typing import Literal, NamedTuple

from pyzzle.core.board import Board
from pyzzle.core.word import Cells, Position, Word
from pyzzle.errors import PyzzleError, quoted
from pyzzle.solver.budget import Budget, OutOfBudgetError
from pyzzle.solver.fillings import other_filling
from pyzzle.solver.problem import Problem, members
from pyzzle.solver.reasoning_facts import DEAD_ENDS, Fact, Reason, merged, proof
from pyzzle.solver.reasoning_grid import WorkingGrid

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")

CASE_BUDGET = 400_000
_PLAIN_CASES_TRIED = 30
_DEEPEST_CASE = 20


class Deduction(NamedTuple):
    """A placed word, and the eliminations and cases that it needs."""

    move: Fact
    level: Level
    reasons: Sequence[Reason] = ()


class Reasoner:
    """One solve of a board. Slots are numbered in reading order, as `placements` is."""

    def __init__(self, board: Board, givens: Collection[Position] = (), spare: Sequence[Word] = ()) -> None:
        for position in givens:
            if position not in board.letters:
                raise PyzzleError(f"The given at {position} is in no word. Give only cells that hold a letter.")
        self.placements = sorted(board.placements, key=lambda p: (p.i, p.j, p.ori))
        self.words = {word.cells: word for word in (*spare, *(p.word for p in self.placements))}
        # The list is sorted so that its order says nothing about the answer.
        self.problem = Problem(
            [p.positions for p in self.placements], sorted(self.words), {at: board.letters[at] for at in givens}
        )
        self.grid = WorkingGrid(self.problem)
        self._answer = tuple(p.word.cells for p in self.placements)
        self._right = [1 << number for number in self.problem.numbered(self._answer)]
        self._budget = Budget(CASE_BUDGET)
        self._proven_unique = False

    def write_in(self, solved: Collection[Cells]) -> None:
        """Start from words that the player has placed correctly."""
        slots = {cells: slot for slot, cells in enumerate(self._answer)}
        for cells in dict.fromkeys(solved):
            if cells not in slots:
                raise PyzzleError(f"{quoted(''.join(cells))} is not in the grid, so it cannot be among the solved.")
            self.grid.place(Fact("supposed", slots[cells], self._right[slots[cells]]))

    def deductions(self) -> Iterator[Deduction]:
        """One deduction for each open slot. While one is being looked at, its word is not yet in `grid`."""
        grid = self.grid
        shown: dict[Fact, int] = {}
        while any(grid.open.values()):
            if finds := grid.finds(grid.fitting):
                for find in finds:
                    move = Fact(*find)
                    yield Deduction(move, "easy")
                    grid.place(move)
                continue
            move = self._harder_move()
            reasons = proof(move, self.problem, grid.fitting, shown)
            hard = move.rule == "searched" or any(reason.fact.rule in DEAD_ENDS for reason in reasons)
            yield Deduction(move, "hard" if hard else "medium", merged(reasons))
            grid.place(move)

    def _harder_move(self) -> Fact:
        grid = self.grid
        while not (finds := grid.finds(grid.candidates)):
            if grid.eliminate():
                continue
            self._require_unique()
            try:
                self._rule_out_a_case()
            except OutOfBudgetError:
                # The proof of uniqueness stands in for an argument too long to follow.
                slot = _tightest_first(grid)[0]
                return Fact("searched", slot, self._right[slot])
        # Of the first few moves on offer, take the one with the shortest argument.
        moves = [Fact(*find, grid.premises(find)) for find in finds[:8]]
        return min(moves, key=lambda move: len(proof(move, self.problem, grid.fitting, {})))

    def _rule_out_a_case(self) -> None:
        grid = self.grid
        self._budget.spend(1)
        # The answer only spares us the cases that cannot fail. No conclusion rests on it.
        wrong = (
            (slot, 1 << word)
            for slot in _tightest_first(grid)
            for word in members(grid.candidates[slot] & ~self._right[slot])
        )
        cases = list(islice(wrong, _PLAIN_CASES_TRIED))
        for slot, word, depth in [*((*case, 0) for case in cases), (*cases[0], _DEEPEST_CASE)]:
            if dead_end := self._refute(grid, slot, word, depth):
                grid.strike(slot, word, dead_end)
                return
        self._budget.left = 0
        raise OutOfBudgetError

    def _refute(self, grid: WorkingGrid, slot: int, word: int, depth: int) -> Fact | None:
        """The dead end that a word in a slot leads to, with at most `depth` cases inside one another."""
        trial, case = grid.branch(), Fact("supposed", slot, word)
        trial.place(case)
        while not (stuck := trial.advance(crossings=True, budget=self._budget)):
            if not depth:
                return None
            inner_slot = _tightest_first(trial)[0]
            inner_word = trial.candidates[inner_slot] & -trial.candidates[inner_slot]
            if not (dead_end := self._refute(trial, inner_slot, inner_word, depth - 1)):
                return None
            trial.strike(inner_slot, inner_word, dead_end)
        return Fact(stuck.rule, slot, word, trial.premises(stuck), case=case, stuck=stuck.word, stuck_slot=stuck.slot)

    def _require_unique(self) -> None:
        # Easy and medium rules prove uniqueness as they go, so only a puzzle that defeats them is searched.
        if self._proven_unique:
            return
        rest = copy(self.problem)
        rest.candidates = list(self.grid.candidates)
        try:
            other = other_filling(rest, self._answer, Budget())
        except OutOfBudgetError:
            raise PyzzleError(
                "The puzzle may have more than one solution: the search could not decide. Call make_unique() first."
            ) from None
        if other is not None:
            raise PyzzleError(
                "The puzzle has more than one solution, so reasoning cannot finish it. Call make_unique() first."
            )
        self._proven_unique = True


def _tightest_first(grid: WorkingGrid) -> list[int]:
    return sorted(grid.open_slots(), key=lambda slot: grid.candidates[slot].bit_count())
