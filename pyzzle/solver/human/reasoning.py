"""Solving as a person does: each word is placed by the weakest reasoning that places any, and the shortest argument."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pyzzle.core.board import Board
from pyzzle.core.levels import Level
from pyzzle.core.word import Cells, Position, Word
from pyzzle.errors import PyzzleError
from pyzzle.solver.exact.checking import in_reading_order, posed
from pyzzle.solver.exact.depth_first import other_filling
from pyzzle.solver.exact.problem import members
from pyzzle.solver.exact.steps import OutOfBudgetError, StepBudget
from pyzzle.solver.human.proofs import Fact, outside_cases, proof
from pyzzle.solver.human.sentences import Sentence, length_of, sentences_of
from pyzzle.solver.human.shortening import shortened
from pyzzle.solver.human.working_grid import Find, WorkingGrid
from pyzzle.text.messages import Message, quoted

CASE_BUDGET = 400_000
_PLAIN_CASES_TRIED = 30
_DEEPEST_CASE = 20
# The search for a short argument grows with the square of the words, and nobody reads the solution of a huge grid.
_MOST_WORDS_SHORTENED = 100
SHORTENING_BUDGET = 150_000
_FURTHER_ROUNDS = 2
_MOVES_COMPARED = 8


class Deduction(NamedTuple):
    """A placed word, and the eliminations and cases that it needs."""

    move: Fact
    level: Level
    argument: Sequence[Sentence] = ()


class Reasoner:
    """One solve of a board. Slots are numbered in reading order, as `placements` is."""

    def __init__(self, board: Board, givens: Collection[Position] = (), spare: Sequence[Word] = ()) -> None:
        self.problem, self._answer = posed(board, spare, givens, sort_words=True)
        self.placements = in_reading_order(board)
        self.words = {word.cells: word for word in (*spare, *(p.word for p in self.placements))}
        self.grid = WorkingGrid(self.problem)
        self._right = [1 << number for number in self.problem.numbered(self._answer)]
        self._budget = StepBudget(CASE_BUDGET)
        self._proven_unique = False
        self._shortening = StepBudget(SHORTENING_BUDGET * (len(self.placements) <= _MOST_WORDS_SHORTENED))
        # What cases rule out stays off `grid`, since a medium step must hold without them.
        self._with_cases: WorkingGrid | None = None

    @property
    def _shortens(self) -> bool:
        return self._shortening.left > 0

    def write_in(self, solved: Collection[Cells]) -> None:
        """Start from words that the player has placed correctly."""
        slots = {cells: slot for slot, cells in enumerate(self._answer)}
        for cells in dict.fromkeys(solved):
            if cells not in slots:
                raise PyzzleError(f"{quoted(''.join(cells))} is not in the grid, so it cannot be among the solved.")
            self.grid.place(Fact("supposed", slots[cells], self._right[slots[cells]]))

    def deductions(self) -> Iterator[Deduction]:
        """One deduction for each open slot. While one is being looked at, its word is not yet in `grid`."""
        # For each level, the words that a step may recall as ruled out of each slot.
        told = {level: [0] * len(self.placements) for level in ("medium", "hard")}
        while any(self.grid.open.values()):
            if finds := self.grid.finds(self.grid.fitting):
                for find in finds:
                    move = Fact(*find)
                    yield Deduction(move, "easy")
                    self._place(move)
                continue
            if self._shortens:
                # With the letters written since, there may be shorter ways to what was ruled out before.
                self.grid, self._with_cases = self.grid.unmarked(), None
            if finds := _look_ahead(self.grid):
                deduction = self._shortest(self.grid, finds, "medium", told["medium"])
            else:
                deduction = self._by_cases(told["hard"])
            for fact, words, *_ in outside_cases([reason for sentence in deduction.argument for reason in sentence]):
                for level in {deduction.level, "hard"}:
                    told[level][fact.slot] |= words
            yield deduction
            self._place(deduction.move)

    def _place(self, move: Fact) -> None:
        self.grid.place(move)
        if self._with_cases:
            self._with_cases.place(move)

    def _shortest(self, grid: WorkingGrid, finds: Sequence[Find], level: Level, told: Sequence[int]) -> Deduction:
        """Of the moves that `grid` offers, the one with the shortest argument."""
        moves = [Fact(*find, grid.premises(find)) for find in finds[:_MOVES_COMPARED]]
        if self._shortens:
            # A move that takes more rounds to find may still take fewer words to explain.
            for _ in range(_FURTHER_ROUNDS):
                grid.eliminate()
            offered = [Fact(*find, grid.premises(find)) for find in grid.finds(grid.candidates, every=True)]
            moves = shortened(offered, grid, told, _MOVES_COMPARED, self._shortening) or moves
        offers = [Deduction(move, level, sentences_of(proof(move, self.problem, grid.fitting, told))) for move in moves]
        return min(offers, key=lambda offer: length_of(offer.argument))

    def _by_cases(self, told: Sequence[int]) -> Deduction:
        self._require_unique()
        if not (grid := self._with_cases):
            grid = self._with_cases = self.grid.branch()
            for slot in grid.open_slots():
                grid.strike(slot, told[slot], Fact("recalled", slot, told[slot]))
        try:
            while not (finds := _look_ahead(grid)):
                self._rule_out_cases(grid)
        except OutOfBudgetError:
            # The proof of uniqueness stands in for an argument too long to follow.
            slot = _tightest_first(grid)[0]
            return Deduction(Fact("searched", slot, self._right[slot]), "hard")
        return self._shortest(grid, finds, "hard", told)

    def _rule_out_cases(self, grid: WorkingGrid) -> None:
        """Rule out at least one word. Where arguments are shortened, rule out many, to have a choice."""
        self._budget.spend(1)
        cases = list(islice(self._wrong_words(grid), _PLAIN_CASES_TRIED))
        dead_ends: list[Fact] = []
        for case in cases:
            try:
                dead_end = self._refute(grid, *case, 0, self._shortening if dead_ends else self._budget)
            except OutOfBudgetError:
                break
            dead_ends += [dead_end] if dead_end else []
        if not dead_ends and (nested := self._refute(grid, *cases[0], _DEEPEST_CASE, self._budget)):
            dead_ends = [nested]
        if not dead_ends:
            self._budget.left = 0
            raise OutOfBudgetError
        for dead_end in dead_ends:
            grid.strike(dead_end.slot, dead_end.words, dead_end)

    def _wrong_words(self, grid: WorkingGrid) -> Iterator[tuple[int, int]]:
        """Slots, each with a word to suppose there. Those come first that leave a slot or a word the fewest others."""
        # The answer only spares us the cases that cannot fail. No conclusion rests on it.
        wrong = {slot: grid.candidates[slot] & ~self._right[slot] for slot in _tightest_first(grid)}
        if not self._shortens:
            return ((slot, 1 << word) for slot, words in wrong.items() for word in members(words))
        choices = [[(slot, 1 << word) for word in members(words)] for slot, words in wrong.items()]
        for group, slots in grid.open.items():
            if len(group.words) == len(group.slots):
                for word in members(grid.unused[group]):
                    choices.append([(slot, 1 << word) for slot in slots if wrong[slot] >> word & 1])
        return iter(dict.fromkeys(case for cases in sorted(choices, key=len) for case in cases))

    def _refute(self, grid: WorkingGrid, slot: int, word: int, depth: int, budget: StepBudget) -> Fact | None:
        """The dead end that a word in a slot leads to, with at most `depth` cases inside one another."""
        trial, case = grid.branch(), Fact("supposed", slot, word)
        trial.place(case)
        while not (stuck := trial.advance(crossings=True, budget=budget)):
            if not depth:
                return None
            inner_slot = _tightest_first(trial)[0]
            inner_word = trial.candidates[inner_slot] & -trial.candidates[inner_slot]
            if not (dead_end := self._refute(trial, inner_slot, inner_word, depth - 1, budget)):
                return None
            trial.strike(inner_slot, inner_word, dead_end)
        return trial.dead_end(case, stuck)

    def _require_unique(self) -> None:
        # Easy and medium rules prove uniqueness as they go, so only a puzzle that defeats them is searched.
        if self._proven_unique:
            return
        rest = self.problem.with_candidates(self.grid.candidates)
        try:
            other = other_filling(rest, self._answer, StepBudget())
        except OutOfBudgetError:
            raise PyzzleError(
                Message(
                    "reasoning_undecided",
                    "The puzzle may have more than one solution: the search could not decide. "
                    "Call make_unique() first.",
                )
            ) from None
        if other is not None:
            raise PyzzleError(
                Message(
                    "reasoning_ambiguous",
                    "The puzzle has more than one solution, so reasoning cannot finish it. Call make_unique() first.",
                )
            )
        self._proven_unique = True


def _look_ahead(grid: WorkingGrid) -> list[Find]:
    """Rule out words across crossings until some moves are forced, or nothing more can be ruled out."""
    while not (finds := grid.finds(grid.candidates)) and grid.eliminate():
        pass
    return finds


def _tightest_first(grid: WorkingGrid) -> list[int]:
    return sorted(grid.open_slots(), key=lambda slot: grid.candidates[slot].bit_count())
