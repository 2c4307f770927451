"""The commands that make a puzzle."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from pyzzle.cli.console import note
from pyzzle.cli.rendering import Answers, Outputs, check_paths, with_sheet_options, write_files
from pyzzle.cli.word_lists import Encoding, FoldKana, StripAccents, Words
from pyzzle.errors import PyzzleError

if TYPE_CHECKING:
    from pyzzle import Puzzle
    from pyzzle.render.layout.paper import SheetStyle

Epochs = Annotated[int | None, Option(metavar="N", help="Search for N epochs; the same seed repeats.")]
Seconds = Annotated[float | None, Option(metavar="S", help="Search for S seconds instead.")]
Starts = Annotated[int | None, Option(metavar="N", help="Keep the best of N searches.")]
Jobs = Annotated[int, Option(metavar="N", help="Run N searches at once.")]
Dense = Annotated[bool, Option("--dense", help="Allow 2×2 blocks of letters.")]
Seed = Annotated[int | None, Option(metavar="N", help="Seed of the random choices.")]
Level = Annotated[str | None, Option(metavar="easy|medium|hard", help="The reasoning that the puzzle needs.")]
WholeWords = Annotated[bool, Option("--whole-words", help="Give whole starter words, not single letters.")]
MinGivens = Annotated[int, Option(metavar="N", help="Give at least N letters, or whole words.")]
Keyword = Annotated[str | None, Option(metavar="WORD", help="A prize word that marked cells spell.")]
Leftover = Annotated[bool, Option("--leftover", help="List one extra word that fits nowhere.")]
LeftoverWord = Annotated[str | None, Option(metavar="WORD", help="Choose that extra word.")]
Title = Annotated[str, Option(metavar="TEXT", help="The title on the sheets.")]


@with_sheet_options
def generate(
    words: Words,
    size: Annotated[str | None, Option(metavar="WxH", help="Width and height of the grid. [default: 15x15]")] = None,
    shape: Annotated[
        str | None,
        Option("--shape", metavar="SHAPE", help="heart, star, circle, ring, diamond, an image, a drawing or text:ABC."),
    ] = None,
    join: Annotated[bool, Option("--join", help="Connect the pieces of the shape.")] = False,
    min_length: Annotated[int | None, Option(metavar="N", help="Use no shorter words.")] = None,
    max_length: Annotated[int | None, Option(metavar="N", help="Use no longer words.")] = None,
    include: Annotated[list[str] | None, Option(metavar="WORD", help="A word that must appear. Repeatable.")] = None,
    pin: Annotated[
        list[str] | None,
        Option(metavar="WORD,DIR,ROW,COL", help="A word in its place, such as cat,across,0,3. Repeatable."),
    ] = None,
    objective: Annotated[str | None, Option(metavar="A,B", help="Objectives, the most important first.")] = None,
    epochs: Epochs = None,
    time: Seconds = None,
    starts: Starts = None,
    jobs: Jobs = 1,
    dense: Dense = False,
    seed: Seed = None,
    level: Level = None,
    whole_words: WholeWords = False,
    min_givens: MinGivens = 0,
    keyword: Keyword = None,
    leftover: Leftover = False,
    leftover_word: LeftoverWord = None,
    name: Title = "Criss Cross",
    encoding: Encoding = None,
    fold_kana: FoldKana = False,
    strip_accents: StripAccents = False,
    output: Outputs = None,
    answer: Answers = None,
    *,
    style: "SheetStyle",
) -> None:
    """Fill a grid with words from a list."""
    import pyzzle

    width, height = parse_size(size) if size else (None, None)
    _check_request(epochs, time, output or [], answer or [])
    mask = None
    if shape is not None:
        from pyzzle.shapes import mask_for

        mask = mask_for(shape, width, height)
        mask = mask.joined() if join else mask
    puzzle = pyzzle.generate(
        pyzzle.Dictionary(words, encoding=encoding, fold_kana=fold_kana, strip_accents=strip_accents),
        width,
        height,
        shape=mask,
        min_length=min_length,
        max_length=max_length,
        include=include or (),
        pin=[_parse_pin(text) for text in pin or ()],
        objective_function=objective,
        level=level,
        whole_words=whole_words,
        min_givens=min_givens,
        keyword=keyword,
        leftover=leftover_word or leftover,
        name=name,
        seed=seed,
        dense=dense,
        **_budget(epochs, time, starts, jobs),
    )
    _deliver(puzzle, output or [], answer or [], style)


@with_sheet_options
def fit(
    words: Words,
    max_size: Annotated[str | None, Option(metavar="WxH", help="The largest grid that will do.")] = None,
    filler: Annotated[str | None, Option(metavar="WORDS", help="A list of words to bridge gaps with.")] = None,
    allow_missing: Annotated[bool, Option("--allow-missing", help="Leave out words that do not fit.")] = False,
    epochs: Epochs = None,
    time: Seconds = None,
    starts: Starts = None,
    jobs: Jobs = 1,
    dense: Dense = False,
    seed: Seed = None,
    level: Level = None,
    whole_words: WholeWords = False,
    min_givens: MinGivens = 0,
    keyword: Keyword = None,
    leftover: Leftover = False,
    leftover_word: LeftoverWord = None,
    name: Title = "Criss Cross",
    encoding: Encoding = None,
    fold_kana: FoldKana = False,
    strip_accents: StripAccents = False,
    output: Outputs = None,
    answer: Answers = None,
    *,
    style: "SheetStyle",
) -> None:
    """Place every word of a list, in the smallest grid."""
    import pyzzle

    _check_request(epochs, time, output or [], answer or [])
    puzzle = pyzzle.fit(
        pyzzle.Dictionary(words, encoding=encoding, fold_kana=fold_kana, strip_accents=strip_accents),
        max_size=parse_size(max_size) if max_size else None,
        filler=filler,
        allow_missing=allow_missing,
        level=level,
        whole_words=whole_words,
        min_givens=min_givens,
        keyword=keyword,
        leftover=leftover_word or leftover,
        name=name,
        seed=seed,
        dense=dense,
        **_budget(epochs, time, starts, jobs),
    )
    _deliver(puzzle, output or [], answer or [], style)


def _budget(epochs: int | None, time: float | None, starts: int | None, jobs: int) -> dict[str, Any]:
    # Only a timed search may depend on --jobs: it does not repeat anyway.
    if starts is None:
        starts = 1 if time is None else max(jobs, 1)
        if jobs > starts:
            note("Note: --jobs runs several --starts at once, and there is only one. Add --starts or --time.")
    return {"epoch": epochs, "time_limit": time, "starts": starts, "jobs": jobs, "verbose": sys.stderr.isatty()}


def _parse_pin(text: str) -> tuple[int, int, int, str]:
    parts = re.fullmatch(r"(.+),\s*(down|across)\s*,\s*(\d{1,9})\s*,\s*(\d{1,9})\s*", text)
    if not parts:
        raise PyzzleError(f"A pin looks like cat,across,0,3 (row and column from 0), not {text!r}.")
    return int(parts[2] == "across"), int(parts[3]), int(parts[4]), parts[1]


def parse_size(size: str) -> tuple[int, int]:
    """The width and height in "15x12", or in "15" for a square."""
    sides = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", size)
    if not sides:
        raise PyzzleError(f"A size is width x height, such as 15x12, not {size!r}.")
    return int(sides[1]), int(sides[2] or sides[1])


def _check_request(epochs: int | None, time: float | None, outputs: list[Path], answers: list[Path]) -> None:
    if epochs is not None and time is not None:
        raise PyzzleError("Give --epochs or --time, not both.")
    check_paths(outputs, answers)


def _deliver(puzzle: "Puzzle", outputs: list[Path], answers: list[Path], style: "SheetStyle") -> None:
    failed = not write_files(puzzle, outputs, answers, style)
    puzzle.show()
    note(f"{puzzle.nwords} words in {puzzle.width}×{puzzle.height}, seed {puzzle.seed}.")
    if not puzzle._interrupted:
        note(f"One solution; given letters: {len(puzzle.givens)}; grade: {puzzle.grade().level}.")
    if failed or puzzle._interrupted:
        raise Exit(1 if failed else 130)
