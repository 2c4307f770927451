"""The commands that make a puzzle."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from pyzzle.cli.console import note
from pyzzle.cli.word_lists import Encoding, FoldKana, StripAccents, Words
from pyzzle.errors import PyzzleError

if TYPE_CHECKING:
    from pyzzle import Puzzle

Epochs = Annotated[int | None, Option(metavar="N", help="Search for N epochs; the same seed repeats.")]
Seconds = Annotated[float | None, Option(metavar="S", help="Search for S seconds instead.")]
Dense = Annotated[bool, Option("--dense", help="Allow 2×2 blocks of letters.")]
Seed = Annotated[int | None, Option(metavar="N", help="Seed of the random choices.")]
Title = Annotated[str, Option(metavar="TEXT", help="The title on the sheets.")]
Outputs = Annotated[
    list[Path] | None,
    Option("--output", "-o", metavar="FILE", help="Write this file; the suffix picks the format. Repeatable."),
]
Answers = Annotated[list[Path] | None, Option(metavar="FILE", help="Write the answer sheet. Repeatable.")]


def generate(
    words: Words,
    size: Annotated[str, Option(metavar="WxH", help="Width and height of the grid.")] = "15x15",
    objective: Annotated[str | None, Option(metavar="A,B", help="Objectives, the most important first.")] = None,
    epochs: Epochs = None,
    time: Seconds = None,
    dense: Dense = False,
    seed: Seed = None,
    name: Title = "Criss Cross",
    encoding: Encoding = None,
    fold_kana: FoldKana = False,
    strip_accents: StripAccents = False,
    output: Outputs = None,
    answer: Answers = None,
) -> None:
    """Fill a grid with words from a list."""
    import pyzzle

    width, height = _parse_size(size)
    _check_request(epochs, time, [*(output or []), *(answer or [])])
    puzzle = pyzzle.generate(
        pyzzle.Dictionary(words, encoding=encoding, fold_kana=fold_kana, strip_accents=strip_accents),
        width,
        height,
        name=name,
        seed=seed,
        dense=dense,
        objective_function=objective,
        epoch=epochs,
        time_limit=time,
        verbose=sys.stderr.isatty(),
    )
    _deliver(puzzle, output or [], answer or [])


def _parse_size(size: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", size)
    if not sides:
        raise PyzzleError(f"A size is width x height, such as 15x12, not {size!r}.")
    return int(sides[1]), int(sides[2] or sides[1])


def _check_request(epochs: int | None, time: float | None, paths: list[Path]) -> None:
    from pyzzle.saving import check_suffix

    if epochs is not None and time is not None:
        raise PyzzleError("Give --epochs or --time, not both.")
    for path in paths:
        check_suffix(path)
        if [other.resolve() for other in paths].count(path.resolve()) > 1:
            raise PyzzleError(f"{str(path)!r} is named twice, so one file would replace the other.")


def _deliver(puzzle: "Puzzle", outputs: list[Path], answers: list[Path]) -> None:
    failed = False
    for path, is_answer in [*((path, False) for path in outputs), *((path, True) for path in answers)]:
        # One file that cannot be written must not cost the others.
        try:
            puzzle.save(path, answer=is_answer)
        except PyzzleError as error:
            note(f"Error: {error}")
            failed = True
    puzzle.show()
    note(f"{puzzle.nwords} words in {puzzle.width}×{puzzle.height}, seed {puzzle.seed}.")
    if failed or puzzle._interrupted:
        raise Exit(1 if failed else 130)
