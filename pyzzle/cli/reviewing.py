"""The commands that take a puzzle which exists: `render` prints it, and `solve` solves it."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from pyzzle.cli.arguments import Answers, Outputs
from pyzzle.cli.flags import with_flags
from pyzzle.cli.outputs import OutputFiles
from pyzzle.core.defaults import KINDS
from pyzzle.errors import PyzzleError
from pyzzle.options.groups import ReadingOptions, SaveOptions

# 1 is a mistake in the input, and 2 one in the arguments.
_EXIT_STATUS = {"unique": 0, "ambiguous": 3, "impossible": 4, "undecided": 5}


@with_flags
def render(
    puzzle: Annotated[Path, Argument(metavar="PUZZLE", help="A puzzle's JSON, ipuz or .puz file.")],
    output: Outputs = None,
    answer: Answers = None,
    name: Annotated[str | None, Option(metavar="TEXT", help="Another title.")] = None,
    kind: Annotated[str | None, Option("--kind", metavar="KIND", help=f"Another kind: {', '.join(KINDS)}.")] = None,
    *,
    style: SaveOptions,
) -> None:
    """Write a saved puzzle in other formats.

    They are PDF, PNG, SVG, HTML, ipuz and .puz, and text for its list.
    """
    from pyzzle.puzzle import Puzzle

    if not output and not answer:
        raise PyzzleError("Name a file to write, such as -o problem.pdf or --answer answer.pdf.")
    files = OutputFiles(output, answer, style, original=puzzle)
    loaded = Puzzle.open(puzzle)
    if name is not None:
        files.check_shows(name)
        loaded.name = name
    if not files.write(loaded if kind is None else loaded.as_kind(kind)):
        raise Exit(1)


@with_flags
def solve(
    grid: Annotated[
        str, Argument(metavar="GRID", help="A puzzle's JSON, ipuz or .puz file, or an empty grid typed as text.")
    ],
    words: Annotated[
        str | None, Argument(metavar="WORDS", help="For a typed grid: a file, - for stdin, or a bundled list's name.")
    ] = None,
    count: Annotated[bool, Option("--count", help="Count every solution, and print no grid.")] = False,
    every: Annotated[bool, Option("--all", help="Print every solution.")] = False,
    budget: Annotated[
        int | None, Option(metavar="STEPS", help="The most work to do (default: 5000000, some seconds).")
    ] = None,
    *,
    reading: ReadingOptions,
) -> None:
    """Solve a puzzle, and say whether the solution is the only one.

    In a typed grid, _ or □ is an open cell, # or ■ is a blocked one, and a letter is a given.
    A typed codeword has numbers parted by spaces, and a line of starter letters such as 5=E 12=T. It needs no WORDS.

    Exit status: 0 for one solution, 3 for several, 4 for none, 5 for undecided.
    """
    from pyzzle.api import solve_grid
    from pyzzle.formats.typed_grid import read_grid_text
    from pyzzle.solver.exact.steps import DEFAULT_BUDGET
    from pyzzle.words.dictionary import Dictionary

    if count and every:
        raise PyzzleError("Give --count or --all, not both.")
    limit, steps = None if count or every else 2, DEFAULT_BUDGET if budget is None else budget
    if words is None:
        if reading.keys() == {"encoding"} and not grid.lower().endswith(".json"):
            grid = read_grid_text(grid, reading["encoding"])
        elif reading:
            raise PyzzleError("Flags such as --encoding and --fold-kana go with a typed grid and its word list.")
        solutions = solve_grid(grid, limit=limit, budget=steps)
    else:
        rows = read_grid_text(grid, reading.get("encoding")).splitlines()
        listed = Dictionary(words, **reading)
        solutions = solve_grid(rows, listed, limit=limit, budget=steps)
    for filled in islice(solutions, 0 if count else None):
        print(filled, end="\n\n")
    print(solutions)
    raise Exit(_EXIT_STATUS[solutions.status])
