"""Making or solving a puzzle in one call. Each maker hands the driver a request, and wraps what it gives."""

from collections.abc import Sequence
from typing import Unpack

from pyzzle.files import FilePath
from pyzzle.making.driver import make
from pyzzle.making.methods.box import request_to_fit
from pyzzle.making.methods.frame import request_to_generate
from pyzzle.making.methods.pattern import request_to_fill
from pyzzle.making.outcome import report_unused
from pyzzle.making.request import Request
from pyzzle.making.screening import Screen
from pyzzle.options.declaration import with_options
from pyzzle.options.groups import FillOptions, FitOptions, GenerateOptions, WordSource
from pyzzle.puzzle import Puzzle
from pyzzle.reviewing.solutions import Solutions, find_solutions
from pyzzle.solver.exact.steps import DEFAULT_BUDGET


@with_options
def generate(
    words: WordSource, width: int | None = None, height: int | None = None, **options: Unpack[GenerateOptions]
) -> Puzzle:
    """Fill a grid with words from a long list, and return a puzzle that has exactly one solution.

    `words` is a `Dictionary`, a file, a bundled list's name, a list or a mapping from word to weight. The grid is
    15×15 by default, and a square if one side is given. The search takes about two seconds unless told otherwise.
    The words in `include` and `pin` end up pinned. With a `filler` list, `words` is a theme, which may be short.
    """
    return puzzle_for(request_to_generate(words, width, height, options))


@with_options
def fit(words: WordSource, **options: Unpack[FitOptions]) -> Puzzle:
    """Place every word of a list in a small grid, and return a puzzle that has exactly one solution.

    `words` is a `Dictionary`, a file, a bundled list's name or a list. The grid is near square and well
    interlocked, or else is the smallest size of a `shape` that holds the words. If some cannot be placed, `FitError`
    names them. With `leftover=True`, one word of the list is held back.
    """
    return puzzle_for(request_to_fit(words, options))


@with_options
def fill(pattern: FilePath | Sequence[str], words: WordSource, **options: Unpack[FillOptions]) -> Puzzle:
    """Fill a pattern of blocks from a long list, preferring heavy words, and return a puzzle with exactly one solution.

    `pattern` is typed as text (a file, several lines, or a list of rows): `_` for an open cell, `#` for a blocked
    one, and any letters, which become the puzzle's givens. If there is no fill, `FitError` names the slots where it
    sticks; its `impossible` is True if that is proven, and False if a longer search might find one.
    """
    return puzzle_for(request_to_fill(pattern, words, options))


def puzzle_for(request: Request, screen: Screen | None = None) -> Puzzle:
    """The puzzle that the driver makes, with a warning of the words that the user would expect and it lacks."""
    outcome = make(request, screen=screen)
    puzzle = Puzzle.from_outcome(outcome)
    # `fit` names its missing words itself, and a pattern has room for so many, unless they are a theme.
    if "pin" in request.options or (request.fillers.words and "allow_missing" not in request.options):
        report_unused(outcome)
    return puzzle


def solve_grid(
    grid: Puzzle | FilePath | Sequence[str],
    words: WordSource | None = None,
    *,
    limit: int | None = 2,
    budget: int = DEFAULT_BUDGET,
) -> Solutions:
    """Find up to `limit` fillings of a grid; None finds all. Two are enough to tell whether it is unique.

    With `words`, `grid` is an empty grid typed as text (a file, several lines, or a list of rows): `_` for an
    open cell, `#` for a blocked one, and any given letters. Spare words are allowed.
    Without `words`, it is a `Puzzle` or its JSON file, with its givens and leftover.
    `budget` counts steps of work. If it runs out, or on Ctrl-C, the result holds what was found.
    """
    return find_solutions(grid.record if isinstance(grid, Puzzle) else grid, words, limit, budget)
