"""How hard a puzzle is for a person."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pyzzle.core.board import Board
from pyzzle.core.levels import Level, level_of, star_rating
from pyzzle.core.word import Position, Word
from pyzzle.solver.human.reasoning import Reasoner
from pyzzle.solver.human.sentences import clauses_of
from pyzzle.solver.human.stars import count_stars

# Finding the only slot for a word means looking over the whole grid, and a case means pencilling in.
_EFFORT = {"only word": 1, "only slot": 2, "crossing": 3, "recalled": 0, "supposed": 10, "searched": 500}


@dataclass(frozen=True)
class Grade:
    """The weakest reasoning that solves a puzzle, and how many words each kind of reasoning places.

    `stars`, from 1 to 5, refine the level. `effort` is a weighted count of the inferences needed, and orders puzzles
    with the same stars.
    """

    level: Level
    effort: int
    easy_steps: int
    medium_steps: int
    hard_steps: int
    stars: int

    def __str__(self) -> str:
        ways = {
            "placed directly": self.easy_steps,
            "by elimination across crossings": self.medium_steps,
            "by trying a case": self.hard_steps,
        }
        parts = [f"{n:,} {'word' if n == 1 else 'words'} {way}" for way, n in ways.items() if n]
        name = f"{self.level.capitalize()} {star_rating(self.stars)}"
        return f"{name} (effort {self.effort:,}): {', '.join(parts) or 'no words to place'}."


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
    stars = count_stars(board, givens, spare)
    return Grade(level_of(stars), effort, steps["easy"], steps["medium"], steps["hard"], stars)
