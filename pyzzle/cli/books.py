"""The command that makes a book."""

import glob
import os
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from pyzzle.cli.console import note
from pyzzle.cli.flags import COMMON, with_flags
from pyzzle.core.defaults import DEFAULT_SIDE
from pyzzle.core.levels import level_of, star_rating
from pyzzle.files import as_path
from pyzzle.options.groups import BookOptions
from pyzzle.options.values import parse_sizes


@with_flags
def book(
    words: Annotated[
        list[str],
        Argument(
            metavar="WORDS",
            help="Word lists (files, - for stdin, or bundled lists' names), finished puzzles, folders of "
            "either, or a workbook with a list on each sheet. A file's name may hold the wildcards * and ?.",
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The PDF to write.", rich_help_panel=COMMON)],
    count: Annotated[
        int | None,
        Option(metavar="N", help="The number of puzzles. [default: one for each list]", rich_help_panel=COMMON),
    ] = None,
    size: Annotated[
        str | None,
        Option(
            metavar="WxH",
            help="The width and height of the grids, or 11-19 for squares that grow through the book. "
            f"[default: {DEFAULT_SIDE}x{DEFAULT_SIDE}]",
            rich_help_panel=COMMON,
        ),
    ] = None,
    *,
    options: BookOptions,
) -> None:
    """Make a PDF of many puzzles, with the answers at the back.

    Without --count, it has each finished puzzle and one from each list, in the order given and under their titles.
    With --count, the lists share that many puzzles, by rising stars.

    If a run is stopped, the same command resumes it. If a list or a puzzle fails, the others make the book, and the
    exit status is 1.
    """
    from pyzzle.books.making import make_book

    width, height = parse_sizes(size) if size else (None, None)
    inputs = [name for pattern in words for name in _matching(pattern)]
    try:
        made = make_book(inputs, output, count, width=width, height=height, **options)
    except KeyboardInterrupt:
        note("Stopped. The finished puzzles are stored: give the same command to go on.")
        raise Exit(130) from None
    counts = Counter(filter(None, made.stars))
    grades = [f"{counts[stars]:,} {level_of(stars)} {star_rating(stars)}" for stars in sorted(counts)]
    if ungraded := made.stars.count(None):
        grades.append(f"{ungraded:,} without a grade")
    seed = "" if made.seed is None else f"; seed {made.seed}"
    note(f"Wrote {str(made.path)!r}: {made.pages:,} pages; puzzles: {', '.join(grades)}{seed}.")
    if made.cover:
        note(f"Wrote its cover, {str(made.cover)!r}.")
    raise Exit(1 if made.failures else 0)


def _matching(pattern: str) -> list[str]:
    """The files that `pattern` stands for, or else itself. PowerShell and cmd.exe leave wildcards to the program."""
    if set(pattern).isdisjoint("*?") or os.path.lexists(as_path(pattern)):
        return [pattern]
    # On Windows a bracket is an ordinary part of a name.
    names = glob.glob(str(as_path(pattern)).replace("[", "[[]"), recursive=True)  # noqa: PTH207 (It may be absolute.)
    return sorted(names, key=str.upper) or [pattern]
