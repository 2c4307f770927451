"""From finished puzzles to a PDF: margins, page numbers, bookmarks and warnings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from pyzzle.books.pages.design import Design, joined
from pyzzle.books.pages.front_matter import FrontMatter, front_matter, one_line
from pyzzle.books.pages.own_text import own_text
from pyzzle.books.pages.sequence import Leaf, PageSequence
from pyzzle.books.store import Entry
from pyzzle.core.board import is_numeric
from pyzzle.core.defaults import DEFAULT_TITLE
from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import each_note_once, notes_to, warn
from pyzzle.files import atomic_write
from pyzzle.kinds import as_shown
from pyzzle.options.groups import MatterOptions, SheetOptions
from pyzzle.render.layout.heading import check_branding
from pyzzle.render.layout.page import Label, Page, Paper, as_verso, paper_for
from pyzzle.render.layout.sheet import lay_out_sheet
from pyzzle.render.text.fonts import fonts_for
from pyzzle.render.text.giveaways import warn_of_giveaways
from pyzzle.render.text.language import language_of
from pyzzle.render.text.sheet_fonts import fonts_of, require_wording, with_printable_wording
from pyzzle.render.text.wording import default_title
from pyzzle.render.writers.pdf import Bookmark, write_pdf
from pyzzle.text.catalogue import or_english
from pyzzle.text.messages import Message, printable, some_of, term

_FOOTER = 24  # The page number stands inside the margins, where no trimming reaches it.
_LARGE_PRINT_MARGIN = 36  # Large type needs the room, and this is still twice what KDP asks for.
_QUIET_GREY = 0.3
_FEWEST_PAGES, _MOST_PAGES = 24, 828


class Typesetter:
    """Sets books with one title, style and front matter. What cannot be printed raises `PyzzleError` at once."""

    def __init__(self, title: str, style: SheetOptions, matter: MatterOptions) -> None:
        self._style, self._matter, self._is_named = style, matter, title is not DEFAULT_TITLE
        require_wording(style["language"], style["font"])
        measure = fonts_for(style["font"]).width
        check_branding(style, measure)
        self._front = front_matter(title, matter, measure)
        self._own = {"introduction": str(matter["introduction"] or ""), "closing": str(matter["closing"] or "")}
        introduction, closing = (own_text(name, text, measure) for name, text in self._own.items())
        self._own_texts = introduction, closing
        if matter["compact_answers"] and not style["large_print"]:
            warn(Message("already_compact", "Compact answers are for large print. Other books always have them."))
        given = {"subtitle": matter["subtitle"], "copyright": matter["copyright"], "contents": matter["contents"]}
        given |= self._own
        given["author"] = matter["no_metadata"] and matter["author"]  # Only its metadata could name the author.
        if matter["handout"] and (unused := [term(name) for name, value in given.items() if value]):
            text = "A handout has no front matter, so this is not printed: {unused}."
            warn(Message("handout_has_no_front", text, unused=some_of(unused)))

    def count_pages(self, record: PuzzleRecord) -> int:
        """The pages that a puzzle takes alone in a thin book. Raises `PyzzleError` if it cannot be printed."""
        record = self._worded(record)
        measure, design = fonts_of(record, self._style).width, self._design(record)
        for letter in set(record.board.letters.values()):
            measure(printable(letter))
        one_line(record.credit, measure)
        name = joined(design.wording.puzzle.format(1), "" if record.name == DEFAULT_TITLE else record.name)
        with notes_to(lambda _: None):  # The warnings come when the book is written.
            pages = lay_out_sheet(
                as_shown(replace(record, name=name), clues=self._style["clues"]),
                measure,
                answer=False,
                style=self._style | {"two_up": False},
                paper=self._above_footer(self._paper(0)),
                stars=1,
                credit=self._matter["handout"],
            )
        return len(pages)

    def identity(self, entries: Sequence[Entry], lead: Entry) -> tuple[Design, FrontMatter]:
        """The design and the title of a book of these puzzles, which its cover shares."""
        is_numbers = all(is_numeric(entry.load().board) for entry in entries)
        design, front = replace(self._design(self._worded(lead.load())), numeric=is_numbers), self._front
        if front.title == DEFAULT_TITLE:
            records = (replace(entry.load(), theme="") if self._is_named else entry.load() for entry in entries)
            front = front._replace(title=default_title(records, design.language))
        return design, front

    def write(self, entries: Sequence[Entry], lead: Entry, path: Path) -> int:
        """Write the book, with headings in the language of `lead`, and return its number of pages."""
        *entries, lead = self._printable([*entries, lead])
        design, front = self.identity(entries, lead)
        self._warn_of_giveaways(entries, front)
        paper = self._paper(self._thickness(entries))
        sequence = PageSequence(entries, front, self._own_texts, self._matter, design, self._above_footer(paper))
        bookmarks: list[Bookmark] = []
        notes: dict[str, dict[int, None]] = {}
        total = 0

        def pages() -> Iterator[Page]:
            nonlocal total
            puzzles: list[Bookmark] | None = None
            for total, leaf in _noted(sequence.leaves(), notes):
                if leaf.is_divider or (leaf.puzzles and puzzles is None):
                    puzzles = []
                    bookmarks.append(Bookmark(leaf.section or design.wording.puzzles, total, puzzles))
                elif leaf.section:
                    bookmarks.append(Bookmark(leaf.section, total))
                if puzzles is not None:
                    puzzles += [Bookmark(sequence.headings[place], total) for place in leaf.puzzles]
                yield Page(paper, leaf.marks) if self._matter["handout"] else _bound(leaf, total, paper, design)

        metadata: dict[str, Any] = {"title": front.title, "author": front.author, "subject": front.subtitle}
        metadata = {} if self._matter["no_metadata"] else metadata | {"bookmarks": bookmarks}
        fonts = fonts_of(lead.load(), self._style)
        with atomic_write(path) as file:
            write_pdf(pages(), fonts, file, language=design.language, right_to_left=design.backwards, **metadata)
        for message, numbers in notes.items():
            warn(
                Message(
                    "on_pages",
                    "{count:Page|Pages} {pages}: {message}",
                    pages=some_of([str(number) for number in numbers]),
                    message=message,
                    count=len(numbers),
                )
            )
        if not self._matter["handout"]:
            warn_of_page_count(total)
        return total

    def _printable(self, entries: Sequence[Entry]) -> list[Entry]:
        """The entries, with English headings for any whose own the fonts lack. That is said once."""
        printable_entries = []
        with each_note_once():
            for entry in entries:
                shown = with_printable_wording(record := entry.load(), self._style)
                printable_entries.append(entry if shown is record else entry._replace(held=shown))
        return printable_entries

    def _warn_of_giveaways(self, entries: Sequence[Entry], front: FrontMatter) -> None:
        texts = {"instructions": self._style["instructions"], "footer": self._style["footer"]}
        if not self._matter["handout"]:
            texts |= {"subtitle": front.subtitle, "author": front.author, "copyright": self._matter["copyright"]}
            texts |= self._own
        with each_note_once():
            for entry in entries:
                title = (
                    (entry.title or front.title) if self._matter["handout"] else joined(front.title, entry.title or "")
                )
                warn_of_giveaways(entry.load(), {"title": title, **texts})

    def _worded(self, record: PuzzleRecord) -> PuzzleRecord:
        with notes_to(lambda _: None):  # The warning comes when the book is written.
            return with_printable_wording(record, self._style)

    def _design(self, record: PuzzleRecord) -> Design:
        language = language_of(replace(record, language=self._style["language"] or record.language))
        return Design(self._style, or_english(language), fonts_of(record, self._style).width)

    def _thickness(self, entries: Sequence[Entry]) -> int:
        """About how many pages the book will have. The margins depend on it, and the true count on them."""
        puzzles = sum(entry.pages + (entry.pages > 1 and entry.pages % 2) for entry in entries)
        return puzzles + len(entries) // (1 if self._style["large_print"] else 3)

    def _paper(self, pages: int) -> Paper:
        paper = paper_for(self._style)
        if self._matter["handout"]:
            return paper
        margin = min(paper.margin, _LARGE_PRINT_MARGIN) if self._style["large_print"] else paper.margin
        return paper._replace(margin=margin, gutter=gutter_for(pages))

    def _above_footer(self, paper: Paper) -> Paper:
        return paper if self._matter["handout"] else paper._replace(height=paper.height - _FOOTER)


def _noted(leaves: Iterator[Leaf], notes: dict[str, dict[int, None]]) -> Iterator[tuple[int, Leaf]]:
    """`leaves` with their numbers. The warnings go into `notes`, each with the pages that gave it."""
    heard: list[str] = []
    for number in count(1):
        with notes_to(heard.append):
            leaf = next(leaves, None)
        if leaf is None:
            return
        if leaf.has_folio:  # A puzzle is set before the unnumbered page that puts it on the left.
            for message in heard:
                notes.setdefault(message, {})[number] = None
            heard.clear()
        yield number, leaf


def _bound(leaf: Leaf, number: int, paper: Paper, design: Design) -> Page:
    """The page with its gutter towards the spine and its number on the other side, across from any reference."""
    is_right, body, size = bool(number % 2) != design.backwards, paper.body, design.small_size
    left = body.right - design.measure(str(number)) * size if is_right else body.left
    start = body.left if is_right else body.right - design.measure(leaf.reference) * size
    baseline = body.bottom - size / 4
    foot = [Label(leaf.reference, start, baseline, size, _QUIET_GREY), Label(str(number), left, baseline, size)]
    foot = sorted((label for label in foot if label.text and leaf.has_folio), key=lambda label: label.left)
    page = Page(paper, [*leaf.marks, *foot])
    return page if is_right else as_verso(page)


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
