"""From a book's options and puzzles to the PDF of its cover."""

import os
from collections.abc import Sequence
from pathlib import Path

from pyzzle.books.covers.artwork import framed_picture, most_striking, tilted_grid
from pyzzle.books.covers.look import Look
from pyzzle.books.covers.measures import BLEED, INCH, Spread, warn_if_unbindable
from pyzzle.books.covers.panels import back, front, ground
from pyzzle.books.covers.spine import spine_text
from pyzzle.books.covers.texts import Texts, with_facts
from pyzzle.books.pages.design import Design
from pyzzle.books.pages.front_matter import FrontMatter, one_line
from pyzzle.books.pages.own_text import own_text, text_of
from pyzzle.books.store import Entry
from pyzzle.errors import PyzzleError, each_note_once
from pyzzle.files import as_path, atomic_write
from pyzzle.options.declaration import options_of
from pyzzle.options.groups import BookOptions, CoverOptions
from pyzzle.render.images import load_artwork
from pyzzle.render.layout.colours import colour_of
from pyzzle.render.layout.page import Page, Paper, least_type, paper_for
from pyzzle.render.text.giveaways import warn_of_giveaways
from pyzzle.render.text.wording import wording_for
from pyzzle.render.writers.pdf import write_pdf
from pyzzle.text.messages import some_of

_NAVY = "#17407a"
_TILT = -4  # In degrees.
_LEAST_GRID_SIDE, _LARGEST_LOGO = 1.5 * INCH, (1.2 * INCH, 0.8 * INCH)


class Cover:
    """The cover of one book. What cannot be printed raises `PyzzleError` at once, before any puzzle is made."""

    def __init__(self, path: Path, options: BookOptions) -> None:
        self.path, self._options = path, options
        colour = colour_of(options["cover_colour"] or options["colour"] or _NAVY)
        self._look = Look(colour, options["font"], least_type(options), options["case"])
        pictures = options["cover_picture"], options["picture"]
        self.files = [path, *map(as_path, filter(None, pictures))]  # A folder of lists may hold these too.
        self._picture, self._logo = (load_artwork(file) if file else None for file in pictures)
        measure, self._blurb_text = self._look.fonts().width, text_of("blurb", options["blurb"]) or ""
        heading, paragraphs = own_text("blurb", self._blurb_text, measure)
        self._blurb = [line for lines in [[heading], *paragraphs] if any(lines) for line in ("", *lines)][1:]
        named = [one_line(text or "", measure) for text in (options["name"], options["subtitle"], options["author"])]
        trial = with_facts(
            Texts(named[0], named[1], named[2], self._blurb or [wording_for("en").rule]), [1, 5], "en", options
        )
        for panel in (front, back):
            panel(trial, Spread(paper_for(options), 0, options["stock"], backwards=False), self._look)

    def write(self, entries: Sequence[Entry], pages: int, design: Design, matter: FrontMatter) -> None:
        """Write the cover for a book of these puzzles, which came to so many `pages`."""
        look, options = self._look._replace(language=design.language), self._options
        spread = Spread(paper_for(options), pages, options["stock"], design.backwards)
        with each_note_once():
            for entry in entries if self._blurb else ():
                warn_of_giveaways(entry.load(), {"blurb": self._blurb_text})
        shown = most_striking(entry.load() for entry in entries)
        texts = Texts(matter.title, matter.subtitle, matter.author, self._blurb or _shared_rule(entries, design))
        texts = with_facts(texts, [entry.stars for entry in entries], design.language, options)

        (on_front, front_room), (on_back, back_room) = front(texts, spread, look), back(texts, spread, look)
        marks, turned = [*ground(spread, look), *on_front, *on_back], spine_text(texts, spread, look)
        tilt = -_TILT if spread.backwards else _TILT
        if self._picture:
            marks += framed_picture(self._picture, front_room, "cover_picture")
        else:
            turned.append(tilted_grid(shown[0], front_room, tilt, look))
        if back_room.height >= _LEAST_GRID_SIDE:
            turned.append(tilted_grid(shown[0 if self._picture else -1], back_room, -tilt / 2, look))
        if self._logo:
            marks += framed_picture(self._logo, spread.corner(*_LARGEST_LOGO), "picture")

        page = Page(Paper(spread.sheet.width, spread.sheet.height, 0), marks, BLEED, turned)
        title, author = ("", "") if options["no_metadata"] else (matter.title, matter.author)
        with atomic_write(self.path) as file:
            write_pdf([page], look.fonts(), file, title=title, author=author, language=design.language)
        warn_if_unbindable(spread)


def _shared_rule(entries: Sequence[Entry], design: Design) -> list[str]:
    """The rule that every puzzle prints, if there is one."""
    rules = set()
    for record in map(Entry.load, entries):
        wording = wording_for(design.language, numeric=design.numeric, kind=record.kind)
        rules.add(wording.leftover_rule if record.spare else wording.rule)
    return [*rules] if len(rules) == 1 and not (design.style["hide_rules"] or design.style["instructions"]) else []


def cover_for(book: Path, folder: Path, options: BookOptions) -> Cover | None:
    """The cover that `options` ask for, if any. The `book` and the `folder` of its puzzles cannot be its place."""
    if options["cover"] is None:
        given = dict(options)
        if idle := [f"`{name}`" for name, one in options_of(CoverOptions).items() if given[name] != one.default]:
            raise PyzzleError(f"Only a cover takes {some_of(idle)}. Name its file with `cover` (--cover).")
        return None
    path = as_path(options["cover"])
    if options["handout"]:
        raise PyzzleError("A handout is loose sheets, which have no cover. Choose `handout` or `cover`.")
    if path.suffix.lower() != ".pdf":
        raise PyzzleError(
            f"Cannot save a cover as {str(path)!r}: name a file that ends in .pdf. A picture goes in `cover_picture`."
        )
    # Windows and macOS take names that differ only in case for one file.
    if os.path.realpath(path).casefold() in (os.path.realpath(other).casefold() for other in (book, folder)):
        raise PyzzleError(f"Cannot save the cover as {str(path)!r}: the book goes there. Choose another name.")
    return Cover(path, options)
