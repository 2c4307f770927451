"""The commands that make a puzzle."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from pyzzle.cli.arguments import Answers, GridSize, Outputs, Words, sides_of
from pyzzle.cli.console import note
from pyzzle.cli.flags import with_flags
from pyzzle.cli.outputs import OutputFiles, keep_as_json
from pyzzle.core.defaults import KINDS
from pyzzle.core.levels import level_of, star_rating
from pyzzle.errors import PyzzleError
from pyzzle.options.declaration import resolved
from pyzzle.options.groups import FillerOptions, FillOptions, FitOptions, GenerateOptions, ReadingOptions, SaveOptions
from pyzzle.options.values import one_of

if TYPE_CHECKING:
    from pyzzle.making.request import Request
    from pyzzle.making.screening import Screen
    from pyzzle.words.dictionary import Dictionary


@with_flags
def generate(
    words: Words,
    output: Outputs = None,
    answer: Answers = None,
    size: GridSize = None,
    *,
    options: GenerateOptions,
    reading: ReadingOptions,
    style: SaveOptions,
) -> None:
    """Fill a grid with words from a list."""
    from pyzzle.making.methods.frame_request import request_to_generate
    from pyzzle.words.dictionary import Dictionary

    width, height = sides_of(size)
    _settle_budget(options)
    named = [options.get("shape", ""), *options.get("objective_function", "").split(",")]
    _settle_kind(options, style)
    files = OutputFiles(
        output, answer, style, [words, *map(str.strip, named), options.get("filler"), *_word_files(options)]
    )
    screen, listed = files.screen(options.get("name", "")), Dictionary(words, **reading)
    _read_filler(options, listed, reading)
    _deliver(request_to_generate(listed, width, height, resolved(GenerateOptions, options)), screen, files)


@with_flags
def fit(
    words: Words,
    output: Outputs = None,
    answer: Answers = None,
    *,
    options: FitOptions,
    reading: ReadingOptions,
    style: SaveOptions,
) -> None:
    """Place every word of a list, in a small grid or a shape."""
    from pyzzle.making.methods.box_request import request_to_fit
    from pyzzle.words.dictionary import Dictionary

    _settle_budget(options)
    _settle_kind(options, style)
    files = OutputFiles(
        output, answer, style, [words, options.get("filler"), options.get("shape"), *_word_files(options)]
    )
    screen, listed = files.screen(options.get("name", "")), Dictionary(words, **reading)
    _read_filler(options, listed, reading)
    _deliver(request_to_fit(listed, resolved(FitOptions, options), style=files.sheet_style), screen, files)


@with_flags
def fill(
    pattern: Annotated[
        str,
        Argument(
            metavar="PATTERN",
            help="A puzzle's file, or text: _ for an open cell, # for a block, and any given letters.",
        ),
    ],
    words: Words,
    output: Outputs = None,
    answer: Answers = None,
    *,
    options: FillOptions,
    reading: ReadingOptions,
    style: SaveOptions,
) -> None:
    """Fill a pattern of blocks with words from a list."""
    from pyzzle.formats.typed_grid import read_grid_text
    from pyzzle.making.methods.pattern import request_to_fill
    from pyzzle.words.dictionary import Dictionary

    _settle_duration(options)
    _settle_kind(options, style)
    files = OutputFiles(output, answer, style, [pattern, words, options.get("filler"), *_word_files(options)])
    rows = read_grid_text(pattern, reading.get("encoding")).splitlines()
    screen, listed = files.screen(options.get("name", "")), Dictionary(words, **reading)
    _read_filler(options, listed, reading)
    _deliver(request_to_fill(rows, listed, resolved(FillOptions, options)), screen, files)


def _word_files(options: GenerateOptions | FitOptions | FillOptions) -> list[Path]:
    from pyzzle.words.named import files_named

    return files_named(options)


def _read_filler(options: FillerOptions, theme: "Dictionary", reading: ReadingOptions) -> None:
    if (filler := options.get("filler")) is not None:
        shared: ReadingOptions = {"encoding": reading.get("encoding"), "min_weight": reading.get("min_weight")}
        shared |= {"strip_articles": True, "language": reading["language"]} if reading.get("strip_articles") else {}
        options["filler"] = theme.folded_like(filler, theme.vocabulary.folding, **shared)


def _settle_kind(options: GenerateOptions | FitOptions | FillOptions, style: SaveOptions) -> None:
    from pyzzle.kinds import kind_for_clues, kind_named

    if style.get("part") == "solution":
        if "kind" in options and not kind_named(one_of(KINDS)("kind", options["kind"])).is_graded:
            raise PyzzleError(f"A {options['kind']} has no worked solution. For its answer sheet, use --answer.")
    elif style.get("clues") and "kind" not in options and (chosen := kind_for_clues(options)):
        options["kind"], style["clues"] = chosen["kind"], False


def _settle_duration(options: GenerateOptions | FitOptions | FillOptions) -> None:
    if "epoch" in options and "time_limit" in options:
        raise PyzzleError("Give --epochs or --time, not both.")
    options["verbose"] = sys.stderr.isatty()


def _settle_budget(options: GenerateOptions | FitOptions) -> None:
    _settle_duration(options)
    if "starts" not in options and options.get("jobs", 1) > 1:
        # Only a timed search may depend on --jobs, since it does not repeat anyway.
        if "time_limit" in options:
            options["starts"] = options["jobs"]
        else:
            note("Note: --jobs runs several --starts at once, and there is only one. Add --starts or --time.")


def _deliver(request: "Request", screen: "Screen", files: OutputFiles) -> None:
    from pyzzle.api import puzzle_for
    from pyzzle.kinds import kind_of
    from pyzzle.render.notebook import show

    try:
        puzzle = puzzle_for(request, screen)
    except PyzzleError as error:
        if error.puzzle is None:
            raise
        note(f"Error: {error}")
        note(keep_as_json(error.puzzle.export_json, "The nearest puzzle"))
        raise Exit(1) from None
    failed = not files.write(puzzle)
    show(puzzle.record)
    fillers = f", {len(puzzle.fillers)} from the filler list" * bool(puzzle.fillers)
    note(f"{puzzle.nwords} words in {puzzle.width}×{puzzle.height}{fillers}, seed {puzzle.seed}.")
    if not (kind := kind_of(puzzle.record)).is_graded:
        note(f"A {puzzle.kind}; given letters: {len(puzzle.givens)}.")
    elif not puzzle.interrupted:
        stars = kind.stars(puzzle.record)
        note(f"{kind.summary(puzzle.record)}; grade: {level_of(stars)} {star_rating(stars)}.")
    if failed or puzzle.interrupted:
        raise Exit(1 if failed else 130)
