"""From word lists and finished puzzles to a book in one call."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Unpack

from tqdm import tqdm

from pyzzle.books.binding import PageCounter, bound_entries
from pyzzle.books.collecting import Collector
from pyzzle.books.covers import cover_for
from pyzzle.books.inputs import Input, inputs_of
from pyzzle.books.jobs import Recipe
from pyzzle.books.lists import BookList, read_filler, read_lists
from pyzzle.books.pages import Typesetter
from pyzzle.books.pages.own_text import text_of
from pyzzle.books.planning import Outline, check_options_apply, outline_for, sizes_for
from pyzzle.books.reporting import failure_of, notes_of
from pyzzle.books.resuming import Resumer, holds_only_skeletons
from pyzzle.books.store import Entry, Store
from pyzzle.books.workers import runner
from pyzzle.core.defaults import DEFAULT_KIND
from pyzzle.core.levels import level_of, star_rating
from pyzzle.errors import PyzzleError, warn
from pyzzle.files import FilePath, as_path, check_writable, protecting
from pyzzle.kinds import kind_for_clues, kind_named, kind_of
from pyzzle.making.finishing import check_options_of_kind
from pyzzle.making.outcome import frame_for
from pyzzle.making.screening import Screen
from pyzzle.markup.elements import paragraph, table, view
from pyzzle.options.declaration import part_of, with_options
from pyzzle.options.groups import BookOptions, MatterOptions, SheetOptions, WordSource
from pyzzle.puzzle import Puzzle
from pyzzle.render.text.coverage import warn_of_missing_emoji
from pyzzle.render.text.fonts import fonts_for
from pyzzle.text.console import can_show_bar
from pyzzle.text.messages import Message, Template, in_lines, sentences
from pyzzle.words.named import files_named

_PUZZLES_SHOWN = 20


@dataclass(frozen=True)
class Book:
    """A book that was written. `puzzles` are the JSON files, and `levels` and `stars` their grades, in its order.

    A puzzle that came as an object has None for its file, and one without a single solution None for its grade.
    There is no `seed` if every puzzle came finished.
    `failures` has a message for each list or puzzle that could not be read or could not give its share.
    `cover` is the cover's file, if one was asked for.
    """

    path: Path
    seed: int | None
    pages: int
    puzzles: tuple[Path | None, ...]
    levels: tuple[str | None, ...]
    failures: tuple[str, ...]
    stars: tuple[int | None, ...] = ()
    cover: Path | None = None

    def _repr_html_(self) -> str:
        grades = [f"{level_of(stars)} {star_rating(stars)}" if stars else "" for stars in self.stars]
        rows = [(n, grade, file or "") for n, (grade, file) in enumerate(zip(grades, self.puzzles, strict=False), 1)]
        seed = "" if self.seed is None else f", seed {self.seed}"
        text = "{puzzles:,} {puzzles:puzzle|puzzles} on {pages:,} {pages:page|pages}"
        summary = Template().format(text, puzzles=len(rows), pages=self.pages) + seed
        listing = table(["puzzle", "grade", "file"], [*rows[:_PUZZLES_SHOWN], len(rows[_PUZZLES_SHOWN:])])
        cover = paragraph("its cover", str(self.cover)) if self.cover else ""
        return view(paragraph(summary, str(self.path)), cover, listing, *map(paragraph, self.failures))


@with_options
def make_book(
    lists: WordSource | Puzzle,
    path: FilePath,
    count: int | None = None,
    *,
    width: int | range | None = None,
    height: int | range | None = None,
    **options: Unpack[BookOptions],
) -> Book:
    """Write many puzzles to one PDF, with the answers at the back.

    `lists` is one or a list of: anything that `Dictionary` reads, a finished `Puzzle` or its JSON file, a folder of
    these, or a workbook with a list on each sheet. Without a `count`, the book has each finished puzzle and one from
    each list, in the order given and under their titles. With a `count`, the lists share that many different puzzles,
    which come by rising stars and, without a `level` or `fit`, mix all five grades.

    The grids are `width` × `height`, by default 15×15. With a range, such as `width=range(11, 20)`, they grow through
    the book. With `fit`, each grid holds its whole list, in a box that suits the paper. Each search takes 4 epochs.
    Each new puzzle is stored in `folder`, so the same call resumes a run that was stopped. A list or puzzle that
    fails gets a warning and a place in `Book.failures`.
    """
    target = _checked_target(path)
    folder = target.with_name(f"{target.stem}-puzzles") if options["folder"] is None else as_path(options["folder"])
    measure = fonts_for(options["font"]).width
    own_texts = options["introduction"], options["closing"], options["blurb"]
    text_files = [given for given in own_texts if isinstance(given, Path)]
    options["introduction"] = text_of("introduction", options["introduction"])
    options["closing"] = text_of("closing page", options["closing"])
    typesetter = Typesetter(options["name"], part_of(SheetOptions, options), part_of(MatterOptions, options))
    cover = cover_for(target, folder, options)

    word_files = [*files_named(options), *text_files]
    no_inputs = [target, folder, *word_files, *(cover.files if cover else [])]
    # A workbook with a count is one list, as it is for `generate`.
    inputs = inputs_of(lists, no_inputs, by_sheet=count is None or options["fit"], sheet=options["sheet"])
    sizes = sizes_for(width, height)
    outline = outline_for(inputs, count, len(sizes), options)
    check_options_apply(inputs, {"width": width, "height": height}, options)

    with protecting(
        [
            *(given.source for given in inputs),
            options["shape"],
            options["font"],
            options["picture"],
            options["cover_picture"],
            options["filler"],
            *word_files,
        ]
    ):
        check_writable(target)
        if cover:
            check_writable(cover.path)
        bound, failures = bound_entries(inputs, typesetter.count_pages, options)
        sources: list[BookList] = []
        store, seed = None, None
        if outline.places:
            # The kind is part of each puzzle's key, so a book that was begun with skeletons goes on with them.
            if options["clues"] and options["kind"] == DEFAULT_KIND and not holds_only_skeletons(folder):
                options["kind"] = kind_for_clues(options).get("kind", DEFAULT_KIND)
            check_options_of_kind(options["kind"], options)
            screen = Screen(options["clues"] or kind_named(options["kind"]).needs_clues, answers=True, measure=measure)
            masks = [] if options["fit"] else [frame_for(*size, options) for size in sizes]
            filler = read_filler(screen, options)
            sources, unread = read_lists([given for given in inputs if not given.finished], outline, screen, options)
            recipe = Recipe.of(masks, filler, options)
            if sources:
                store, seed = _collect(sources, outline, recipe, screen, folder, typesetter.count_pages, options)
            failures += [*unread, *(failure_of(source) for source in sources if source.failure)]
        entries = [entry._replace(clues=options["clues"]) for entry in _in_order(inputs, bound, sources, outline)]
        if not entries:
            raise PyzzleError(in_lines(failures))

        # The headings are in the language of the first list, wherever the sorting has put its puzzles.
        as_given = chain(bound.values(), *(source.entries.values() for source in sources))
        lead = next(as_given) if outline.by_stars else entries[0]
        try:
            pages = typesetter.write(entries, lead, target)
            if cover:
                cover.write(entries, pages, *typesetter.identity(entries, lead))
        except PyzzleError as error:
            kept = f"The puzzles are kept in {str(folder)!r}, for the next run." if store else ""
            raise PyzzleError(sentences(error.message, kept)) from None
        if store and seed is not None:
            store.list_contents(entries, seed)

    warn_of_missing_emoji(_texts(entries, options), measure)
    for message in [*notes_of(sources), *failures]:
        warn(message)
    if len(entries) < (count or len(inputs)):
        text = "The book has only {count:,} of the {asked:,} puzzles that were asked for."
        warn(Message("short_book", text, count=len(entries), asked=count or len(inputs)))
    files, stars = tuple(entry.path for entry in entries), tuple(entry.stars for entry in entries)
    levels = tuple(level_of(n) if n else None for n in stars)
    return Book(target, seed, pages, files, levels, tuple(failures), stars, cover.path if cover else None)


def _checked_target(path: FilePath) -> Path:
    target = as_path(path)
    if target.suffix.lower() != ".pdf" or os.path.isdir(target):  # noqa: PTH112 (Path raises on an overlong name.)
        raise PyzzleError(f"Cannot save a book as {str(path)!r}: name a file that ends in .pdf.")
    return target


def _collect(
    sources: Sequence[BookList],
    outline: Outline,
    recipe: Recipe,
    screen: Screen,
    folder: Path,
    count_pages: PageCounter,
    options: BookOptions,
) -> tuple[Store, int]:
    """Make the puzzles that the folder lacks, and give each list its entries."""
    places, is_shown = outline.places, options["verbose"] and can_show_bar()
    layout = "{n_fmt}/{total_fmt} puzzles |{bar:20}| {elapsed}, {remaining} left"
    with (
        runner(options["jobs"] and min(options["jobs"], len(places)), options["scheduler"]) as run,
        tqdm(total=len(places), bar_format=layout, disable=not is_shown, miniters=1, smoothing=0.05) as bar,
    ):
        store = Store(folder)
        seed = store.seed() if options["seed"] is None else options["seed"]
        recipe = Resumer(store, recipe.seeded(seed), places, screen, options).resume(sources)
        collector = Collector(sources, recipe, store, run, count_pages, bar.update, options["language"])
        (collector.take_one_each if outline.one_each else collector.share_out)(places)
    return store, seed


def _in_order(
    inputs: Sequence[Input], bound: dict[int, Entry], sources: Sequence[BookList], outline: Outline
) -> list[Entry]:
    """Each puzzle where its input stood; or else the finished ones, and then those that the lists shared."""
    made = {place.number: entry for source in sources for place, entry in source.entries.items()}
    if outline.one_each:
        positions = [position for position, given in enumerate(inputs) if not given.finished]
        entries = bound | {positions[number]: entry for number, entry in made.items()}
        return [entries[position] for position in sorted(entries)]
    numbers = sorted(made)
    if outline.by_stars:
        numbers.sort(key=lambda n: (outline.places[n].frame, made[n].stars, made[n].effort))
    return [*bound.values(), *(made[number] for number in numbers)]


def _texts(entries: Sequence[Entry], options: BookOptions) -> Iterator[str]:
    """The titles, instructions and clues that the book prints."""
    yield options["name"]
    yield options["instructions"] or ""
    for entry in entries:
        yield entry.title or ""
        record = entry.load()
        yield from kind_of(record).clue_texts(record)
