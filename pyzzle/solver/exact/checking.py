"""Whether a board has exactly one solution."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pyzzle.core.board import Board
from pyzzle.core.word import Cells, Position, Word
from pyzzle.errors import PyzzleError, some_of
from pyzzle.solver.exact.budget import DEFAULT_BUDGET, OutOfBudgetError, StepBudget
from pyzzle.solver.exact.fillings import other_filling
from pyzzle.solver.exact.problem import Filling, FillingProblem

# An objective is asked about many grids, so it gives up on a hard one early.
_OBJECTIVE_BUDGET = 100_000
_SWAPS_SHOWN = 5


@dataclass(frozen=True)
class Check:
    """The outcome of a search for a second filling.

    `status` is "undecided" if the search ran out of budget. If it is "ambiguous", `swaps` holds cycles
    of spellings: moving each word to the place of the next, in all cycles together, gives a second filling.
    The place of a spare word is off the grid.
    """

    status: Literal["unique", "ambiguous", "undecided"]
    swaps: tuple[tuple[str, ...], ...] = ()

    def __str__(self) -> str:
        if self.status == "unique":
            return "The puzzle has exactly one solution."
        if self.status == "undecided":
            return (
                "Undecided: the search found no second solution within its budget, but did not rule one out. "
                "Give some letters, or raise the budget."
            )
        lines = ["The puzzle has more than one solution. In another one, these words change places:"]
        lines += [f"  {_describe(cycle)}" for cycle in self.swaps[:_SWAPS_SHOWN]]
        if len(self.swaps) > _SWAPS_SHOWN:
            lines.append(f"  and {sum(map(len, self.swaps[_SWAPS_SHOWN:])):,} more words")
        return "\n".join(lines)


def check(
    board: Board, givens: Collection[Position] = (), *, spare: Sequence[Word] = (), budget: int = DEFAULT_BUDGET
) -> Check:
    """Search for a second way to put the board's words in its slots, keeping the letters at `givens`.

    `spare` words are listed too, so a filling that uses one is a second way.
    `budget` counts steps of work, so the outcome is the same on any computer.
    """
    work = StepBudget(budget)
    for position in givens:
        if position not in board.letters:
            raise PyzzleError(f"The given at {position} is in no word. Give only cells that hold a letter.")
    problem, known = posed(board, spare)
    problem = problem.giving({at: board.letters[at] for at in givens})
    try:
        other = other_filling(problem, known, work) if len(known) + len(spare) > 1 else None
    except OutOfBudgetError:
        return Check("undecided")
    if other is None:
        return Check("unique")
    spellings = {word.cells: word.spelling for word in (*spare, *(p.word for p in board.placements))}
    return Check("ambiguous", tuple(tuple(spellings[word] for word in cycle) for cycle in _cycles(known, other)))


def posed(board: Board, spare: Sequence[Word] = ()) -> tuple[FillingProblem, Filling]:
    """The board as a problem without givens, and the filling that it shows."""
    # In reading order, so that the outcome does not depend on the order in which words were placed.
    placements = sorted(board.placements, key=lambda p: (p.i, p.j, p.ori))
    known = tuple(p.word.cells for p in placements)
    return FillingProblem([p.positions for p in placements], (*known, *(word.cells for word in spare))), known


def uniqueness(board: Board) -> int:
    """1 if the grid without givens is proven to have one filling, else 0."""
    return int(check(board, budget=_OBJECTIVE_BUDGET).status == "unique")


def _cycles(known: Filling, other: Filling) -> Iterator[list[Cells]]:
    """Cycles of words in which each takes the place of the next."""
    replaces = {new: old for old, new in zip(known, other, strict=True) if new != old}
    placed = set(known)
    # A spare word starts a chain that ends with a word leaving the grid, so those come first.
    for word in (*(new for new in replaces if new not in placed), *known):
        if word in replaces:
            cycle = [word]
            while cycle[-1] in replaces and (following := replaces.pop(cycle[-1])) != word:
                cycle.append(following)
            yield cycle


def _describe(cycle: tuple[str, ...]) -> str:
    # A control character in a spelling must not reach the terminal.
    words = [word if word.isprintable() else repr(word) for word in cycle]
    return " and ".join(words) if len(words) == 2 else f"{some_of(words, 8)} (each moves to the next)"
