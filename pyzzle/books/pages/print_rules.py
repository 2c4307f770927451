"""What Kindle Direct Publishing asks of a paperback as a whole. The least line and type are in `layout.page`."""

from pyzzle.errors import Message, warn

_FEWEST_PAGES, _MOST_PAGES = 24, 828


def gutter_for(pages: int) -> float:
    """What the inside margin gains in a book of about so many pages, since a thicker binding hides more.

    Even with the narrowest margin, it is enough for a book that turns out 200 pages longer.
    """
    return 18 if pages <= 300 else 27 if pages <= 500 else 36


def warn_of_page_count(pages: int) -> None:
    """Warn if a book of so many pages cannot be bound."""
    if not _FEWEST_PAGES <= pages <= _MOST_PAGES:
        advice = (
            Message("add_puzzles", "Add puzzles to print it there.")
            if pages < _FEWEST_PAGES
            else Message("make_volumes", "Make several volumes to print it there.")
        )
        text = "The book has {pages:,} pages, and KDP binds {fewest} to {most}. {advice}"
        warn(Message("page_count", text, pages=pages, fewest=_FEWEST_PAGES, most=_MOST_PAGES, advice=advice))
