"""The command that prints a saved puzzle, and the sheet options that other commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from pyzzle.cli.console import note
from pyzzle.errors import PyzzleError

if TYPE_CHECKING:
    from pyzzle import Puzzle
    from pyzzle.render.layout.paper import SheetStyle

Outputs = Annotated[
    list[Path] | None,
    Option("--output", "-o", metavar="FILE", help="Write this file; the suffix picks the format. Repeatable."),
]
Answers = Annotated[list[Path] | None, Option(metavar="FILE", help="Write the answer sheet. Repeatable.")]


def _style(
    *,
    paper: Annotated[str, Option(metavar="a4|letter|b5|6x9", help="The paper size.")] = "a4",
    landscape: Annotated[bool, Option("--landscape", help="Turn the paper.")] = False,
    blocks: Annotated[str, Option(metavar="grey|black|outline", help="How unused cells look.")] = "grey",
    large_print: Annotated[bool, Option("--large-print", help="Set the list in 16 points or more.")] = False,
    name_line: Annotated[bool, Option("--name-line", help="Add a line for name and date.")] = False,
    clues: Annotated[bool, Option("--clues", help="Print numbered clues instead of the words.")] = False,
    font: Annotated[str | None, Option(metavar="FILE|FAMILY", help="The font to try first.")] = None,
    language: Annotated[str | None, Option(metavar="CODE", help="Language of the headings: en, ja, ru or he.")] = None,
) -> "SheetStyle":
    from pyzzle.render.layout.paper import SheetStyle

    style = SheetStyle(paper, landscape, blocks, large_print, name_line, clues, font, language)
    if font is not None:  # A wrong name should not wait for the end of a search.
        from pyzzle.render.text.fonts import fonts_for

        fonts_for(font)
    return style


def with_sheet_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the sheet options in place of its keyword-only parameter `style`, which gathers them."""
    options = inspect.signature(_style).parameters
    own = [parameter for parameter in inspect.signature(command).parameters.values() if parameter.name != "style"]
    parameters = [*own, *options.values()]

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        style = _style(**{name: arguments.pop(name) for name in options})
        command(**arguments, style=style)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


@with_sheet_options
def render(
    puzzle: Annotated[Path, Argument(metavar="PUZZLE", help="A puzzle's JSON file.")],
    output: Outputs = None,
    answer: Answers = None,
    name: Annotated[str | None, Option(metavar="TEXT", help="Another title.")] = None,
    *,
    style: "SheetStyle",
) -> None:
    """Write a saved puzzle as PDF, PNG, SVG, HTML or ipuz."""
    from pyzzle import Puzzle

    if not output and not answer:
        raise PyzzleError("Name a file to write, such as -o problem.pdf or --answer answer.pdf.")
    check_paths(output or [], answer or [])
    loaded = Puzzle.from_json(puzzle)
    if name is not None:
        loaded.name = name
    if not write_files(loaded, output or [], answer or [], style):
        raise Exit(1)


def check_paths(outputs: list[Path], answers: list[Path]) -> None:
    """Refuse names that have no format, or that would replace one another."""
    from pyzzle.formats.saving import check_suffix

    paths = [*outputs, *answers]
    for path in paths:
        check_suffix(path, answer=path in answers)
        if [other.resolve() for other in paths].count(path.resolve()) > 1:
            raise PyzzleError(f"{str(path)!r} is named twice, so one file would replace the other.")


def write_files(puzzle: "Puzzle", outputs: list[Path], answers: list[Path], style: "SheetStyle") -> bool:
    """Write each file, and say whether all were written. One that fails does not cost the others."""
    from pyzzle.formats.saving import save

    puzzle.language = style.language or puzzle.language
    written = True
    for path in [*outputs, *answers]:
        try:
            save(puzzle, path, answer=path in answers, style=style)
        except PyzzleError as error:
            note(f"Error: {error}")
            written = False
    return written
