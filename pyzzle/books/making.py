"""From word lists to a book in one call."""

import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from tqdm import tqdm

from pyzzle.books.collecting import Collector, Contributor
from pyzzle.books.jobs import PackedList, Recipe
from pyzzle.books.pages import Typesetter
from pyzzle.books.store import Store
from pyzzle.books.workers import runner
from pyzzle.core.levels import LEVELS
from pyzzle.errors import PyzzleError, check_whole, quoted, some_of, warn
from pyzzle.files import FilePath, as_path
from pyzzle.making.outcome import frame_for
from pyzzle.options.declaration import part_of, with_options
from pyzzle.options.groups import BookOptions, ReadingOptions, RecipeOptions, SheetOptions, WordSource
from pyzzle.words.dictionary import Dictionary

MAX_PUZZLES = 2000
_DEFAULT_EPOCHS = 4


@dataclass(frozen=True)
class Book:
    """A book that was written. `puzzles` are the JSON files and `levels` the grades, both in the book's order.

    `failures` has a message for each list that could not be read or could not give its share.
    """

    path: Path
    seed: int
    pages: int
    puzzles: tuple[Path, ...]
    levels: tuple[str, ...]
    failures: tuple[str, ...]


@with_options
def make_book(
    lists: WordSource,
    path: FilePath,
    count: int,
    *,
    width: int | None = None,
    height: int | None = None,
    **options: Unpack[BookOptions],
) -> Book:
    """Write `count` different puzzles to one PDF, by rising grade, with the answers at the back.

    `lists` is a file, a bundled list's name or a `Dictionary`, or a list of anything that `Dictionary` reads.
    The grids are `width` × `height`, by default 15×15. Without a `level`, the book mixes all three, and without
    `epoch` each search takes 4. Each puzzle is stored in `folder`, so the same call resumes a run that was stopped.
    A list that fails gets a warning and a place in `Book.failures`, and the others make up for it.
    """
    target = _checked_target(path)
    if check_whole("count", count, 1) > MAX_PUZZLES:
        raise PyzzleError(f"A book can have {MAX_PUZZLES:,} puzzles, not {count:,}. Make several volumes.")
    epoch = _DEFAULT_EPOCHS if options["epoch"] is None else check_whole("epoch", options["epoch"], 1)
    jobs, folder = options["jobs"] and min(options["jobs"], count), options["folder"]
    mask, typesetter = frame_for(width, height, options), Typesetter(options["name"], part_of(SheetOptions, options))
    sources, failures = _read(lists, part_of(ReadingOptions, options))

    with runner(jobs, options["scheduler"]) as run, _progress_bar(count, options["verbose"]) as bar:
        store = Store(target.with_name(f"{target.stem}-puzzles") if folder is None else as_path(folder))
        seed = store.seed() if options["seed"] is None else options["seed"]
        recipe = Recipe(mask, part_of(RecipeOptions, options) | {"seed": seed, "epoch": epoch})
        entries = Collector(sources, recipe, store, run, typesetter.count_pages, bar.update).collect(count)
    failures += [_failure_of(source) for source in sources if source.failure]
    if not entries:
        raise PyzzleError("\n".join(failures))

    lead = entries[0]  # From the first list that gave a puzzle.
    entries.sort(key=lambda entry: (LEVELS.index(entry.level), entry.effort))
    pages = typesetter.write(entries, lead, target)
    store.list_contents(entries, seed)
    for message in [*_notes(sources), *failures]:
        warn(message)
    if len(entries) < count:
        warn(f"The book has only {len(entries):,} of the {count:,} puzzles that were asked for.")
    files, levels = tuple(entry.path for entry in entries), tuple(entry.level for entry in entries)
    return Book(target, seed, pages, files, levels, tuple(failures))


def _checked_target(path: FilePath) -> Path:
    target = as_path(path)
    if target.suffix.lower() != ".pdf" or os.path.isdir(target):  # noqa: PTH112 (Path raises on an overlong name.)
        raise PyzzleError(f"Cannot save a book as {str(path)!r}: name a file that ends in .pdf.")
    return target


def _read(lists: Any, options: ReadingOptions) -> tuple[list[Contributor], list[str]]:
    is_one = isinstance(lists, str | Dictionary | Mapping) or hasattr(lists, "columns")
    given = [lists] if is_one or not isinstance(lists, Iterable) else list(lists)
    sources: dict[str, Contributor] = {}
    failures = []
    for position, words in enumerate(given):
        try:
            packed = PackedList.of(Dictionary(words, **options))
        except PyzzleError as error:
            name = repr(os.fspath(words)) if isinstance(words, str | os.PathLike) else f"number {position + 1}"
            failures.append(f"The list {name} gave no puzzles. {error}")
            continue
        if sources.setdefault(packed.fingerprint, Contributor(packed, position)).position != position:
            warn(f"The list {quoted(packed.name)} repeats an earlier one, so it is used once.")
    if not sources:
        raise PyzzleError("\n".join(failures) or "A book needs at least one word list.")
    return list(sources.values()), failures


def _progress_bar(count: int, verbose: bool) -> tqdm:
    pause = 0.1 if sys.stderr and sys.stderr.isatty() else 2  # A log file keeps every update.
    layout = "{n_fmt}/{total_fmt} puzzles |{bar:20}| {elapsed}, {remaining} left"
    return tqdm(total=count, bar_format=layout, disable=not verbose, mininterval=pause, miniters=1, smoothing=0.05)


def _failure_of(source: Contributor) -> str:
    amount = {0: "no puzzles", 1: "only 1 puzzle"}.get(source.accepted, f"only {source.accepted:,} puzzles")
    return f"The list {quoted(source.words.name)} gave {amount}. {source.failure}"


def _notes(sources: list[Contributor]) -> list[str]:
    """Each warning once, with the lists that gave it."""
    names: dict[str, list[str]] = {}
    for source in sources:
        for note in source.notes:
            names.setdefault(note, []).append(quoted(source.words.name))
    return [f"From {some_of(lists)}: {note}" for note, lists in names.items()]
