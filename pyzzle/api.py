"""Making, solving or comparing in one call. Each maker hands the driver a request, and wraps what it gives."""

import os
import pickle
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, as_path, read_bytes
from pyzzle.formats.opening import names_a_puzzle, pattern_of
from pyzzle.formats.saving import PICKLE_SUFFIXES
from pyzzle.making.driver import make
from pyzzle.making.methods.box_request import request_to_fit
from pyzzle.making.methods.frame_request import request_to_generate
from pyzzle.making.methods.pattern import request_to_fill
from pyzzle.making.outcome import report_unused
from pyzzle.making.request import Request
from pyzzle.making.screening import Screen
from pyzzle.options.declaration import with_options
from pyzzle.options.groups import FillOptions, FitOptions, GenerateOptions, WordSource
from pyzzle.puzzle import Puzzle
from pyzzle.render.comparison import Comparison, Entrant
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
def fill(pattern: Puzzle | FilePath | Sequence[str], words: WordSource, **options: Unpack[FillOptions]) -> Puzzle:
    """Fill a pattern of blocks from a long list, preferring heavy words, and return a puzzle with exactly one solution.

    `pattern` is typed as text (a file, several lines, or a list of rows): `_` for an open cell, `#` for a blocked
    one, and any letters, which become the puzzle's givens. If there is no fill, `FitError` names the slots where it
    sticks; its `impossible` is True if that is proven, and False if a longer search might find one.
    A `Puzzle`, or a file that `Puzzle.open` reads, is a pattern too: only its blocks count.
    """
    return puzzle_for(
        request_to_fill(pattern_of(pattern.record) if isinstance(pattern, Puzzle) else pattern, words, options)
    )


def puzzle_for(request: Request, screen: Screen | None = None) -> Puzzle:
    """The puzzle that the driver makes, with a warning of the words that the user would expect and it lacks."""
    outcome = make(request, screen=screen)
    puzzle = Puzzle.from_outcome(outcome)
    if request.names_unused:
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
    A typed codeword has a number in each open cell, and starter letters such as `5=E`. It needs no `words`.
    Otherwise, without `words`, it is a `Puzzle` or its file, with its givens and leftover.
    `budget` counts steps of work. If it runs out, or on Ctrl-C, the result holds what was found.
    """
    return find_solutions(grid.record if isinstance(grid, Puzzle) else grid, words, limit, budget)


def compare(puzzles: Iterable[Puzzle | FilePath] | Mapping[Any, Puzzle | FilePath]) -> Comparison:
    """Set puzzles side by side. The result has their figures in `table`, and `plot()` draws their searches.

    `puzzles` is a list, or a mapping from label to puzzle. Each may name a JSON, ipuz or .puz file, or a pickle.
    A pickle can run code when it is opened, so name only those that you trust.
    """
    if isinstance(puzzles, str | os.PathLike) or not isinstance(puzzles, Iterable):
        raise PyzzleError(f"`compare` takes a list of puzzles or of their files, not {puzzles!r}.")
    labelled = list(puzzles.items()) if isinstance(puzzles, Mapping) else [(None, source) for source in puzzles]
    if not labelled:
        raise PyzzleError("There are no puzzles to compare.")
    entrants = []
    for label, source in labelled:
        puzzle = source if isinstance(source, Puzzle) else _opened(source)
        if label is None and not isinstance(source, Puzzle):
            label = as_path(source).stem
        entrants.append(Entrant(None if label is None else str(label), puzzle.record, puzzle.log, puzzle.searches))
    return Comparison(entrants)


def _opened(source: FilePath) -> Puzzle:
    """The puzzle in a file. Only the suffix can make it a pickle, since opening one runs whatever it holds."""
    if not isinstance(source, str | os.PathLike):
        raise PyzzleError(f"`compare` takes puzzles or their files, not {type(source).__name__!r} objects.")
    path, name = as_path(source), repr(str(source))
    if path.is_dir() or (not path.exists() and set(str(path)) & set("*?")):
        raise PyzzleError(f"{name} is a folder or a pattern. Name each file, since a pickle can run code.")
    if path.suffix.lower() not in PICKLE_SUFFIXES:
        if not names_a_puzzle(path):
            raise PyzzleError(f"Cannot compare {name}: its name must end in .json, .ipuz, .puz, .pickle or .pkl.")
        return Puzzle.open(path)
    content = read_bytes(path)
    try:
        puzzle = pickle.loads(content)
    except Exception as error:  # A damaged pickle can raise nearly anything.
        raise PyzzleError(f"Cannot open {name} as a pickled puzzle. {error}") from error
    if not isinstance(puzzle, Puzzle):
        raise PyzzleError(f"{name} holds a {type(puzzle).__name__}, not a puzzle.")
    return puzzle
