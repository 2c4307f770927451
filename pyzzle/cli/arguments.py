"""What several commands take besides the library's options."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pyzzle.cli.flags import COMMON
from pyzzle.core.defaults import DEFAULT_SIDE
from pyzzle.options.values import parse_size

Words = Annotated[
    str, Argument(metavar="WORDS", help="A text, CSV or JSON file, a workbook, - for stdin, or a bundled list's name.")
]
Outputs = Annotated[
    list[Path] | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write this file; the suffix picks the format. Repeatable.",
        rich_help_panel=COMMON,
    ),
]
Answers = Annotated[
    list[Path] | None, Option(metavar="FILE", help="Write the answer sheet. Repeatable.", rich_help_panel=COMMON)
]
GridSize = Annotated[
    str | None,
    Option(
        metavar="WxH",
        help=f"The width and height of the grid. [default: {DEFAULT_SIDE}x{DEFAULT_SIDE}]",
        rich_help_panel=COMMON,
    ),
]


def sides_of(size: str | None) -> tuple[int | None, int | None]:
    """The width and height that `--size` gives, if it was given."""
    return parse_size(size) if size else (None, None)
