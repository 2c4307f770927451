"""The command that makes a book."""

import inspect
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from pyzzle.cli.console import note
from pyzzle.cli.making import Seed, parse_size
from pyzzle.cli.rendering import with_sheet_options
from pyzzle.cli.word_lists import Encoding, FoldKana, StripAccents

if TYPE_CHECKING:
    from pyzzle.render.layout.paper import SheetStyle


def _on_book_paper(command: Callable[..., None]) -> Callable[..., None]:
    """Make 6×9 inches the default of the shared `--paper` option."""
    options = dict(inspect.signature(command).parameters)
    options["paper"] = options["paper"].replace(default="6x9")
    command.__signature__ = inspect.Signature(list(options.values()))  # type: ignore[attr-defined]
    return command


@_on_book_paper
@with_sheet_options
def book(
    words: Annotated[
        list[str], Argument(metavar="WORDS...", help="Word lists: files, - for stdin, or bundled lists' names.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The PDF to write.")],
    count: Annotated[int, Option(metavar="N", help="The number of puzzles.")],
    name: Annotated[str, Option(metavar="TEXT", help="The text of the title page.")] = "Criss Cross",
    size: Annotated[str | None, Option(metavar="WxH", help="Width and height of the grids. [default: 15x15]")] = None,
    shape: Annotated[
        str | None, Option("--shape", metavar="SHAPE", help="The shape of the grids, as for generate.")
    ] = None,
    level: Annotated[
        str | None, Option(metavar="easy|medium|hard", help="One grade for the whole book. [default: all three]")
    ] = None,
    seed: Seed = None,
    epochs: Annotated[int | None, Option(metavar="N", help="Search each puzzle for N epochs. [default: 4]")] = None,
    jobs: Annotated[int | None, Option(metavar="N", help="Make N puzzles at once. [default: one a core]")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Make the puzzles on this Dask cluster.")] = None,
    folder: Annotated[
        Path | None, Option(metavar="DIR", help="Store the puzzles here. [default: NAME-puzzles, beside the PDF]")
    ] = None,
    encoding: Encoding = None,
    fold_kana: FoldKana = False,
    strip_accents: StripAccents = False,
    *,
    style: "SheetStyle",
) -> None:
    """Make a PDF of many puzzles, by rising grade, with the answers at the back.

    If a run is stopped, the same command resumes it. If a list fails, the others make the book, and the exit
    status is 1.
    """
    from pyzzle.books.making import make_book

    width, height = parse_size(size) if size else (None, None)
    try:
        made = make_book(
            words,
            output,
            count,
            name=name,
            width=width,
            height=height,
            shape=shape,
            level=level,
            seed=seed,
            epoch=epochs,
            jobs=jobs,
            scheduler=scheduler,
            folder=folder,
            encoding=encoding,
            fold_kana=fold_kana,
            strip_accents=strip_accents,
            **vars(style),
        )
    except KeyboardInterrupt:
        note("Stopped. The finished puzzles are stored: give the same command to go on.")
        raise Exit(130) from None
    grades = ", ".join(f"{number:,} {grade}" for grade, number in Counter(made.levels).items())
    note(f"Wrote {str(made.path)!r}: {made.pages:,} pages; puzzles: {grades}; seed {made.seed}.")
    raise Exit(1 if made.failures else 0)
