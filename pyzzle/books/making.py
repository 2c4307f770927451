"""From word lists to a book in one call."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack

from tqdm import tqdm

from pyzzle.books.collecting import Collector, Contributor
from pyzzle.books.jobs import PackedList, Recipe
from pyzzle.books.pages import Typesetter
from pyzzle.books.store import Store
from pyzzle.books.workers import runner
from pyzzle.core.levels import level_of
from pyzzle.core.objectives import resolve
from pyzzle.errors import PyzzleError, check_whole, quoted, some_of, warn
from pyzzle.files import FilePath, as_path, check_writable, protecting
from pyzzle.formats.json_file import read_json
from pyzzle.formats.score_file import read_score
from pyzzle.making.outcome import frame_for
from pyzzle.making.progress import can_show_bar
from pyzzle.making.screening import Screen
from pyzzle.making.searching import ALL_MEASURES
from pyzzle.options.declaration import part_of, with_options
from pyzzle.options.groups import BookOptions, MatterOptions, ReadingOptions, RecipeOptions, SheetOptions, WordSource
from pyzzle.render.text.coverage import warn_of_missing_emoji
from pyzzle.render.text.fonts import fonts_for
from pyzzle.words.dictionary import Dictionary

MAX_PUZZLES = 2000
_DEFAULT_EPOCHS = 4


@dataclass(frozen=True)
class Book:
    """A book that was written. `puzzles` are the JSON files, and `levels` and `stars` their grades, in its order.

    `failures` has a message for each list that could not be read or could not give its share.
    """

    path: Path
    seed: int
    pages: int
    puzzles: tuple[Path, ...]
    levels: tuple[str, ...]
    failures: tuple[str, ...]
    stars: tuple[int, ...] = ()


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
    """Write `count` different puzzles to one PDF, by rising stars, with the answers at the back.

    `lists` is a file, a bundled list's name or a `Dictionary`, or a list of anything that `Dictionary` reads.
    The grids are `width` × `height`, by default 15×15. Without a `level` (a name, or 1 to 5 stars), the book mixes
    easy, medium and hard, and without `epoch` each search takes 4. Each puzzle is stored in `folder`, so the same call
    resumes a run that was stopped. A list that fails gets a warning and a place in `Book.failures`, and the others
    make up for it.
    """
    target = _checked_target(path)
    if check_whole("count", count, 1) > MAX_PUZZLES:
        raise PyzzleError(f"A book can have {MAX_PUZZLES:,} puzzles, not {count:,}. Make several volumes.")
    epoch = _DEFAULT_EPOCHS if options["epoch"] is None else check_whole("epoch", options["epoch"], 1)
    jobs, folder = options["jobs"] and min(options["jobs"], count), options["folder"]
    mask, measure = frame_for(width, height, options), fonts_for(options["font"]).width
    typesetter = Typesetter(options["name"], part_of(SheetOptions, options), part_of(MatterOptions, options))
    options["objective_function"] = _with_scores_read(options["objective_function"])
    is_one = isinstance(lists, str | Dictionary | Mapping) or hasattr(lists, "columns")
    given = [lists] if is_one or not isinstance(lists, Iterable) else list(lists)

    with protecting([*given, options["shape"], options["font"]]):
        check_writable(target)
        sources, sifted, failures = _read(given, options, Screen(options["clues"], answers=True, measure=measure))
        with runner(jobs, options["scheduler"]) as run, _progress_bar(count, options["verbose"]) as bar:
            store = Store(target.with_name(f"{target.stem}-puzzles") if folder is None else as_path(folder))
            seed = store.seed() if options["seed"] is None else options["seed"]
            recipe = Recipe(mask, part_of(RecipeOptions, options) | {"seed": seed, "epoch": epoch})
            for source in sources:
                if source.position in sifted:
                    source.words = _repacked(source, sifted[source.position], recipe, store, count)
            entries = Collector(sources, recipe, store, run, typesetter.count_pages, bar.update).collect(count)
        failures += [_failure_of(source) for source in sources if source.failure]
        if not entries:
            raise PyzzleError("\n".join(failures))

        lead = entries[0]  # From the first list that gave a puzzle.
        entries.sort(key=lambda entry: (entry.stars, entry.effort))
        try:
            pages = typesetter.write(entries, lead, target)
        except PyzzleError as error:
            raise PyzzleError(f"{error} The puzzles are kept in {str(store.folder)!r}, for the next run.") from None
        store.list_contents(entries, seed)
    clues = (p.word.clue for entry in entries if options["clues"] for p in read_json(entry.path).board.placements)
    warn_of_missing_emoji([options["name"], *clues], measure)
    for message in [*_notes(sources), *failures]:
        warn(message)
    if len(entries) < count:
        warn(f"The book has only {len(entries):,} of the {count:,} puzzles that were asked for.")
    files, stars = tuple(entry.path for entry in entries), tuple(entry.stars or 0 for entry in entries)
    return Book(target, seed, pages, files, tuple(map(level_of, stars)), tuple(failures), stars)


def _checked_target(path: FilePath) -> Path:
    target = as_path(path)
    if target.suffix.lower() != ".pdf" or os.path.isdir(target):  # noqa: PTH112 (Path raises on an overlong name.)
        raise PyzzleError(f"Cannot save a book as {str(path)!r}: name a file that ends in .pdf.")
    return target


def _with_scores_read(wanted: object) -> list[object] | None:
    """The checked objectives. A score's points, not its file's name, must reach the workers and the store's keys."""
    if wanted is None:
        return None
    objectives = resolve(wanted, ALL_MEASURES, read_score=read_score)
    return [goal.name if goal.measure else (goal.name, goal.function) for goal in objectives]


def _read(
    given: list[Any], options: BookOptions, screen: Screen
) -> tuple[list[Contributor], dict[int, Dictionary], list[str]]:
    """The usable lists; by position, the printable words of those that have others too; and the failures."""
    sifted = {}
    sources: dict[str, Contributor] = {}
    failures = []
    for position, words in enumerate(given):
        name = repr(os.fspath(words)) if isinstance(words, str | os.PathLike) else f"number {position + 1}"
        try:
            listed = Dictionary(words, **part_of(ReadingOptions, options))
            name = quoted(listed.name)
            screen.require_named(listed.vocabulary, options)
            if (printable := screen.sifted(listed)) is not listed:
                sifted[position] = printable
            packed = PackedList.of(listed)
        except PyzzleError as error:
            failures.append(f"The list {name} gave no puzzles. {error}")
            continue
        if sources.setdefault(packed.fingerprint, Contributor(packed, position)).position != position:
            warn(f"The list {quoted(packed.name)} repeats an earlier one, so it is used once.")
    if not sources:
        raise PyzzleError("\n".join(failures) or "A book needs at least one word list.")
    return list(sources.values()), sifted, failures


def _repacked(source: Contributor, printable: Dictionary, recipe: Recipe, store: Store, count: int) -> PackedList:
    """The printable words of a list. A book that was begun with the whole list keeps its puzzles, if they print."""
    packed = PackedList.of(printable)
    stored = (store.load(recipe.job(source.words, source.position, serial)) for serial in range(1, count + 1))
    used = {placement.word.cells for made in stored if made for placement in made.record.board.placements}
    resumable = used and used <= printable.vocabulary.words.keys()
    return replace(packed, fingerprint=source.words.fingerprint) if resumable else packed


def _progress_bar(count: int, verbose: bool) -> tqdm:
    layout = "{n_fmt}/{total_fmt} puzzles |{bar:20}| {elapsed}, {remaining} left"
    return tqdm(total=count, bar_format=layout, disable=not (verbose and can_show_bar()), miniters=1, smoothing=0.05)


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
