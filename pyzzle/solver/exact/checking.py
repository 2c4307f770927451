"""Whether a board has exactly one solution."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from pyzzle.core.board import Board, board_picture
from pyzzle.core.word import Cells, Placement, Position, Word
from pyzzle.markup.elements import paragraph, side_by_side, table, view
from pyzzle.solver.exact.depth_first import other_filling
from pyzzle.solver.exact.problem import Filling, FillingProblem
from pyzzle.solver.exact.steps import DEFAULT_BUDGET, OutOfBudgetError, StepBudget
from pyzzle.text.messages import counting_note, printable, some_of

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
    _board: Board | None = field(default=None, repr=False, compare=False)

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

    def _repr_html_(self) -> str:
        verdict = paragraph(str(self).partition("\n")[0])
        if not (self.swaps and self._board):
            return view(verdict)
        moving = {word for cycle in self.swaps for word in cycle}
        cells = {at for p in self._board.placements if p.word.spelling in moving for at in p.positions}
        grid = replace(board_picture(self._board), highlighted=cells).with_rulers("The words that can change places")
        rows = [[_describe(cycle)] for cycle in self.swaps[:_SWAPS_SHOWN]]
        listing = table(["in yellow"], [*rows, len(self.swaps) - len(rows)])
        return view(verdict, side_by_side(grid + paragraph(counting_note(0)), listing))


def check(
    board: Board, givens: Collection[Position] = (), *, spare: Sequence[Word] = (), budget: int = DEFAULT_BUDGET
) -> Check:
    """Search for a second way to put the board's words in its slots, keeping the letters at `givens`.

    `spare` words are listed too, so a filling that uses one is a second way.
    `budget` counts steps of work, so the outcome is the same on any computer.
    """
    work = StepBudget(budget)
    problem, known = posed(board, spare, givens)
    try:
        other = other_filling(problem, known, work) if len(known) + len(spare) > 1 else None
    except OutOfBudgetError:
        return Check("undecided")
    if other is None:
        return Check("unique")
    spellings = {word.cells: word.spelling for word in (*spare, *(p.word for p in board.placements))}
    swaps = tuple(tuple(spellings[word] for word in cycle) for cycle in _cycles(known, other))
    return Check("ambiguous", swaps, board)


def posed(
    board: Board, spare: Sequence[Word] = (), givens: Collection[Position] = (), *, sort_words: bool = False
) -> tuple[FillingProblem, Filling]:
    """The board as a problem with its slots in reading order, and the filling that the board shows.

    The words are listed in the order of their slots, then the `spare` ones. With `sort_words` they are
    sorted instead, so that their order says nothing about the answer.
    """
    placements = in_reading_order(board)
    known = tuple(p.word.cells for p in placements)
    words = [*known, *(word.cells for word in spare)]
    # An empty cell has no letter to give. It is passed on all the same, because the problem refuses it by name.
    letters = {at: board.letters.get(at, "") for at in givens}
    return FillingProblem([p.positions for p in placements], sorted(words) if sort_words else words, letters), known


def in_reading_order(board: Board) -> list[Placement]:
    """The placed words by row and column, so that no outcome depends on the order in which they were placed."""
    return sorted(board.placements, key=lambda p: (p.i, p.j, p.ori))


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
    words = [printable(word) for word in cycle]
    return " and ".join(words) if len(words) == 2 else f"{some_of(words, 8)} (each moves to the next)"
