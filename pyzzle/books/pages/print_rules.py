"""What Kindle Direct Publishing asks of a paperback as a whole. The least line and type are in `layout.page`."""

from collections.abc import Mapping

from pyzzle.errors import some_of, warn
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.page import Label, Page, least_type

_FEWEST_PAGES, _MOST_PAGES = 24, 828


def gutter_for(pages: int) -> float:
    """What the inside margin gains in a book of about so many pages, since a thicker binding hides more.

    Even with the narrowest margin, it is enough for a book that turns out 200 pages longer.
    """
    return 18 if pages <= 300 else 27 if pages <= 500 else 36


def warn_of_page_count(pages: int) -> None:
    """Warn if a book of so many pages cannot be bound."""
    if not _FEWEST_PAGES <= pages <= _MOST_PAGES:
        advice = "Add puzzles" if pages < _FEWEST_PAGES else "Make several volumes"
        warn(f"The book has {pages:,} pages, and KDP binds {_FEWEST_PAGES} to {_MOST_PAGES}. {advice} to print it there.")


def smallest_type(page: Page) -> float:
    """The size of the smallest type on `page`, as the PDF states it."""
    return round(min((mark.size for mark in page.marks if isinstance(mark, Label)), default=float("inf")), 2)


def warn_of_small_type(sizes: Mapping[int, float], style: SheetOptions) -> None:
    """Name the pages whose smallest type, given by page number in `sizes`, is under the least."""
    least = least_type(style)
    if pages := [str(number) for number, size in sizes.items() if size < least]:
        warn(
            f"The type goes down to {min(sizes.values()):g} points, not {least:g}, on page{'s' * (len(pages) > 1)} "
            f"{some_of(pages)}. Choose larger paper or smaller grids."
        )
