"""What a book's options ask for: how many puzzles, in what order, and each one's level and keyword."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pyzzle.books.inputs import Input
from pyzzle.books.jobs import Place
from pyzzle.core.defaults import DEFAULT_TITLE
from pyzzle.core.levels import MOST_STARS
from pyzzle.errors import PyzzleError, check_whole, warn
from pyzzle.options.declaration import options_of
from pyzzle.options.groups import BookOptions, BoxOptions, FitOptions, LongListOptions, ReadingOptions, RecipeOptions
from pyzzle.options.values import check_items, level_steps
from pyzzle.text.messages import Message, some_of

MAX_PUZZLES = 2000
_FOR_ANY_BOOK = ("name", "verbose", "language")


@dataclass(frozen=True)
class Outline:
    """The `places` for puzzles from lists. They go to `one_each` of the lists in turn, or else are shared out."""

    places: list[Place]
    one_each: bool
    by_stars: bool  # Whether these puzzles are sorted by their grades.
    titled: bool  # Whether each is headed by the name of its list. In a bound book, a bundled theme's always is.


def outline_for(inputs: Sequence[Input], count: int | None, sizes: int, options: BookOptions) -> Outline:
    """The outline of a book of `count` puzzles in all, or of one for each input, with so many `sizes` of grid."""
    lists = [given for given in inputs if not given.finished]
    finished = len(inputs) - len(lists)
    total = len(inputs) if count is None else check_whole("count", count, 1)
    if total > MAX_PUZZLES:
        text = "A book can have {most:,} puzzles, not {total:,}. Make several volumes."
        raise PyzzleError(Message("large_book", text, most=MAX_PUZZLES, total=total))
    if total < finished + bool(lists):
        raise PyzzleError(
            f"`count` is {total:,}, which leaves no room for {'the lists beside ' * bool(lists)}the {finished:,} "
            "finished puzzles. Without it, the book has every puzzle, and one from each list."
        )
    wanted = total - finished if lists else 0
    keywords = _keywords(wanted, options) if lists else []
    by_stars = count is not None and not options["handout"] and len(check_items("keyword", options["keyword"])) < 2
    if options["level"] is not None:
        levels = _rising(level_steps("level", options["level"]), wanted)
    else:
        levels = [() if by_stars and not options["fit"] else (None,)] * wanted
    stars = [step + 1 if sizes > 1 else None for step in _spread(MOST_STARS, wanted)]
    asked = zip(levels, keywords, _spread(sizes, wanted), stars, strict=True)
    places = [Place(number, *row) for number, row in enumerate(asked)]
    # A handout has no title page, so with one list the sheet is the only place for its name.
    is_named_sheet = options["handout"] and len(inputs) == 1 and options["name"] != DEFAULT_TITLE
    titled = not is_named_sheet if count is None else len(lists) > 1
    return Outline(places, count is None, by_stars, titled)


def _rising(steps: Sequence[str | int], count: int) -> list[tuple[str | int | None, ...]]:
    """The levels of each puzzle: its own step, and then the lower ones to fall back on."""
    return [tuple(steps[step::-1]) for step in _spread(len(steps), count)]


def _spread(steps: int, count: int) -> list[int]:
    """Each puzzle's step, from 0: equal shares of the steps, or for a few puzzles, steps from end to end."""
    if count >= steps:
        return [number * steps // count for number in range(count)]
    return [number * (steps - 1) // max(count - 1, 1) for number in range(count)]


def sizes_for(width: int | range | None, height: int | range | None) -> list[tuple[int | None, int | None]]:
    """The width and height of each size of grid, from the smallest. Either side may be a rising range."""
    sides = [side if isinstance(side, range) else [side] for side in (width, height)]
    for side in sides:
        if isinstance(side, range) and (not side or side.step < 0):
            raise PyzzleError(f"A range of sizes must rise, as range(11, 20) does; not {side!r}.")
    if (count := max(len(side[: MAX_PUZZLES + 1]) for side in sides)) > MAX_PUZZLES:
        raise PyzzleError("The range has more sizes than a book can have puzzles.")
    widths, heights = ([side[step] for step in _spread(len(side), count)] for side in sides)
    return list(zip(widths, heights, strict=True))


def _keywords(count: int, options: BookOptions) -> list[str | None]:
    keywords = check_items("keyword", options["keyword"])
    if keywords and options["draw_keyword"]:
        raise PyzzleError("Keywords are named or drawn: choose `keyword` or `draw_keyword`.")
    if len(keywords) < 2:
        return (keywords or [None]) * count
    if len(keywords) != count:
        raise PyzzleError(
            f"There are {len(keywords):,} keywords for the {count:,} puzzles to be made. Give one for each, or one "
            "for all."
        )
    return keywords


def check_options_apply(inputs: Sequence[Input], size: Mapping[str, object], options: BookOptions) -> None:
    """Refuse options that contradict `fit` or need it, and name those that finished puzzles cannot follow."""
    sides = [side for side, cells in size.items() if cells is not None]
    has_lists = not all(given.finished for given in inputs)
    long_only = [name for name in _chosen(options, LongListOptions) if name not in options_of(FitOptions)]
    if has_lists and options["fit"] and (unfit := [*sides, *long_only]):
        raise PyzzleError(
            f"`fit` places every word and finds the grid's size itself, so it takes no {_listed(unfit)}."
            + " To limit the size, give `max_size` (--max-size)." * bool(sides)
        )
    if has_lists and not options["fit"] and (boxed := _chosen(options, BoxOptions)):
        raise PyzzleError(f"Only a book made with `fit` (--fit) takes {_listed(boxed)}.")
    if any(given.finished for given in inputs):
        idle = [*sides, *_chosen(options, RecipeOptions), *_chosen(options, ReadingOptions)]
        idle += [] if has_lists else [name for name in ("scheduler", "folder") if options.get(name) is not None]
        if idle:
            effect = "only the puzzles made from lists follow" if has_lists else "nothing follows"
            warn(f"Finished puzzles are bound as they are, so {effect} {_listed(idle)}.")


def _chosen(options: Mapping[str, Any], group: Any) -> list[str]:
    """The options of `group` that are not at their defaults."""

    def differs(value: object, default: object) -> bool:
        # A shape or a filler list may be an array, which has no truth value.
        return value is not None if default is None else (value or None) != (default or None)

    declared = options_of(group).items()
    return [name for name, option in declared if name not in _FOR_ANY_BOOK and differs(options[name], option.default)]


def _listed(names: Sequence[str]) -> str:
    return some_of([f"`{name}`" for name in names], 12)
