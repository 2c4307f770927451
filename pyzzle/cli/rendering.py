"""The command that prints a saved puzzle."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from pyzzle.cli.arguments import Answers, Outputs
from pyzzle.cli.flags import with_flags
from pyzzle.cli.outputs import OutputFiles
from pyzzle.core.defaults import KINDS
from pyzzle.errors import PyzzleError
from pyzzle.options.groups import SaveOptions


@with_flags
def render(
    puzzle: Annotated[Path, Argument(metavar="PUZZLE", help="A puzzle's JSON file.")],
    output: Outputs = None,
    answer: Answers = None,
    name: Annotated[str | None, Option(metavar="TEXT", help="Another title.")] = None,
    kind: Annotated[str | None, Option("--kind", metavar="KIND", help=f"Another kind: {', '.join(KINDS)}.")] = None,
    *,
    style: SaveOptions,
) -> None:
    """Write a saved puzzle in other formats.

    They are PDF, PNG, SVG, HTML and ipuz, and text for its list.
    """
    from pyzzle.puzzle import Puzzle

    if not output and not answer:
        raise PyzzleError("Name a file to write, such as -o problem.pdf or --answer answer.pdf.")
    files = OutputFiles(output, answer, style, original=puzzle)
    loaded = Puzzle.from_json(puzzle)
    if name is not None:
        files.check_shows(name)
        loaded.name = name
    if not files.write(loaded if kind is None else loaded.as_kind(kind)):
        raise Exit(1)
