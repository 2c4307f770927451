"""From a word list to a full grid in one call."""

from typing import Any

from pyzzle.puzzle import Puzzle
from pyzzle.words.dictionary import WordSource


def generate(
    words: WordSource,
    width: int = 15,
    height: int | None = None,
    *,
    name: str = "Criss Cross",
    seed: int | None = None,
    dense: bool = False,
    objective_function: Any = None,
    epoch: int | None = None,
    time_limit: float | None = None,
    verbose: bool = False,
) -> Puzzle:
    """Fill a grid from `words`: a `Dictionary`, a bundled list's name, or anything that `Dictionary` reads."""
    puzzle = Puzzle(width, width if height is None else height, name=name, seed=seed, dense=dense)
    puzzle.import_dict(words)
    return puzzle.solve(epoch, objective_function=objective_function, time_limit=time_limit, verbose=verbose)
