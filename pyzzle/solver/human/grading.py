"""How hard a puzzle is for a person."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pyzzle.core.board import Board
from pyzzle.core.levels import DEEPEST_LOOK, Level, level_of, star_rating
from pyzzle.core.word import Position, Word
from pyzzle.markup.elements import paragraph, table, view
from pyzzle.solver.human.reasoning import Reasoner
from pyzzle.solver.human.sentences import clauses_of
from pyzzle.solver.human.stars import solve_of

# Finding the only slot for a word means looking over the whole grid, and a case means pencilling in.
_EFFORT = {"only word": 1, "only slot": 2, "crossing": 3, "recalled": 0, "supposed": 10, "searched": 500}


@dataclass(frozen=True)
class Grade:
    """How hard the whole solve is: `stars` from 1 to 5, and the `level` that they belong to.

    The solver `stalls` so many times, and then looks at most so many `rounds` ahead. `choice` is the number of words
    that are sure at an average step, and `work` the number of slots examined for each word.
    The steps count the words that are placed directly, by elimination across crossings and by trying a case.
    `effort` is a weighted count of the inferences needed, and orders puzzles with the same stars.
    """

    level: Level
    effort: int
    easy_steps: int
    medium_steps: int
    hard_steps: int
    stars: int
    # A grade that was pickled by an earlier release lacks these.
    stalls: int = 0
    work: float = 0.0
    rounds: int = 0
    choice: float = 0.0

    def __str__(self) -> str:
        name = f"{self.level.capitalize()} {star_rating(self.stars)}"
        if not self.work:
            return name
        words = self.easy_steps + self.medium_steps + self.hard_steps
        stalls = {0: "never stalls", 1: "stalls once"}.get(self.stalls, f"stalls {self.stalls:,} times")
        looks = {0: "", 1: ", looks one round ahead", DEEPEST_LOOK: f", looks {DEEPEST_LOOK} or more rounds ahead"}
        depth = looks.get(self.rounds, f", looks up to {self.rounds} rounds ahead")
        return (
            f"{name}: in {words:,} {'word' if words == 1 else 'words'} the solver {stalls}"
            f"{', has to try a case' if self.hard_steps else depth} "
            f"and has {self.choice:.1f} sure words at an average step (work {self.work:.1f})."
        )

    def _repr_html_(self) -> str:
        name, _, reason = str(self).partition(": ")
        ways = {"directly": self.easy_steps, "by elimination": self.medium_steps, "by trying a case": self.hard_steps}
        return view(paragraph(reason, name), table(["placed", "words"], ways.items()))


def grade(board: Board, givens: Collection[Position] = (), spare: Sequence[Word] = ()) -> Grade:
    """Solve the empty grid from its list (with any `spare` words) and the letters at `givens`.

    Raises `PyzzleError` unless the puzzle has exactly one solution.
    """
    steps: Counter[Level] = Counter()
    effort = 0
    for move, level, argument in Reasoner(board, givens, spare).deductions():
        steps[level] += 1
        rules = [clause.fact.rule for sentence in argument for clause in clauses_of(sentence)]
        effort += sum(_EFFORT.get(rule, 1) for rule in [move.rule, *rules])
    solve = solve_of(board, givens, spare)
    counts = steps["easy"], steps["medium"], steps["hard"]
    return Grade(
        level_of(solve.stars), effort, *counts, solve.stars, solve.stalls, solve.work, solve.rounds, solve.choice
    )
