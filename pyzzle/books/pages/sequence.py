"""Which pages a book or a handout has, and in what order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import chain, groupby
from typing import NamedTuple

from pyzzle.books.pages.answers import AnswerPages
from pyzzle.books.pages.contents import ContentsRow, contents_pages, puzzle_rows
from pyzzle.books.pages.design import Design, joined, lettered, numbered
from pyzzle.books.pages.front_matter import FrontMatter, copyright_pages, one_line, title_page
from pyzzle.books.pages.how_to_solve import how_to_solve_pages
from pyzzle.books.pages.own_text import OwnText, own_pages
from pyzzle.books.pages.scales import format_of, needs_two_pages, scales_for
from pyzzle.books.store import Entry
from pyzzle.core.levels import level_of, star_rating
from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import notes_to
from pyzzle.kinds import kind_of
from pyzzle.options.groups import MatterOptions, SheetOptions
from pyzzle.render.layout.heading import rules_of
from pyzzle.render.layout.page import Mark, Paper
from pyzzle.render.layout.scale import Scale
from pyzzle.render.layout.sheet import Gauge, gauge_sheet, lay_out_pair, lay_out_sheet
from pyzzle.render.text.wording import wording_of

_SHORT_HEADING: SheetOptions = {"hide_rules": True, "hide_grade": True}
_FEWEST_FOR_A_LEVEL = 3  # With fewer puzzles to a level, a book would be mostly dividers.


class Leaf(NamedTuple):
    """What is on one page, with the `section` or the `puzzles` (by their place in the book) that begin there.

    The puzzles that follow a divider belong to its section. A `reference` stands at the foot, across from the folio.
    """

    marks: list[Mark]
    has_folio: bool = False
    section: str = ""
    puzzles: Sequence[int] = ()
    is_divider: bool = False
    reference: str = ""


_BLANK = Leaf([])


class PageSequence:
    """The pages for `entries`, within the body of `paper`. `headings` has the name of each puzzle."""

    def __init__(
        self,
        entries: Sequence[Entry],
        front: FrontMatter,
        own_texts: tuple[OwnText, OwnText],
        matter: MatterOptions,
        design: Design,
        paper: Paper,
    ) -> None:
        self._entries, self._front, self._matter, self._design, self._paper = entries, front, matter, design, paper
        self._introduction, self._closing = own_texts
        self._titles = [one_line(entry.title or "", design.measure) for entry in entries]
        if matter["handout"]:
            self.headings = lettered([title or front.title for title in self._titles], design.wording)
        else:
            self.headings = numbered(self._titles, design.wording)
        self._scales, self._measure = cache(self._chosen_scales), cache(design.measure)
        self._answers = AnswerPages(design, paper.body, self._record, len(entries), compact=matter["compact_answers"])

    def leaves(self) -> Iterator[Leaf]:
        """Every page. Those of puzzles and answers are made only when they are asked for."""
        if self._matter["handout"]:
            sheets = chain.from_iterable(self._sheets(range(len(self._entries))))
            return chain(self._how_to_solve(), sheets, self._answer_pages())
        return self._book()

    def _book(self) -> Iterator[Leaf]:
        wording, opening = self._design.wording, list(self._opening())
        heading = self._introduction.heading or wording.introduction * bool(self._introduction.paragraphs)
        preface = [*_even(self._own(self._introduction._replace(heading=heading))), *_even(self._how_to_solve())]
        closing = list(self._own(self._closing))
        # Only setting the puzzles tells their pages. The warnings come again when they are written.
        with notes_to(lambda _: None):
            before_answers = [*preface, *(leaf._replace(marks=[]) for leaf in _even(self._puzzles()))]
        if self._matter["contents"]:
            answers = [Leaf([], section=wording.answers), *[_BLANK] * self._answers.page_of[-1]]
            opening += self._contents(len(opening), [*before_answers, *answers, *closing])
        yield from opening + preface
        first = len(opening) + len(before_answers) + 1
        for leaf in _even(self._puzzles()):
            pages = "–".join(dict.fromkeys(str(first + self._answers.page_of[place]) for place in leaf.puzzles))
            stars = "".join(map(self._stars_at_foot, leaf.puzzles))
            yield leaf._replace(reference=pages and joined(stars, wording.answer_on_page.format(pages)))
        yield from _even(chain(self._answer_pages(), closing))

    def _opening(self) -> Iterator[Leaf]:
        design, front, body = self._design, self._front, self._paper.body
        total = design.wording.total.format(len(self._entries)) if len(self._entries) > 1 else ""
        credits = dict.fromkeys(one_line(entry.load().credit, design.measure) for entry in self._entries)
        title = title_page(design, body, front.title, front.subtitle, total, front.author)
        notices = copyright_pages(design, body, front.notices(filter(None, credits), design.wording))
        return _even(chain([Leaf(title, section=front.title)], map(Leaf, notices)))

    def _contents(self, before: int, leaves: Sequence[Leaf]) -> list[Leaf]:
        """The table of contents for the `leaves` that follow it."""
        rows = [ContentsRow(leaf.section, number) for number, leaf in enumerate(leaves, 1) if leaf.section]
        if any(self._titles) or not self._levels:  # Otherwise the dividers' rows say it all.
            starts = [number for number, leaf in enumerate(leaves, 1) for _ in leaf.puzzles]
            stars = [entry.stars for entry in self._entries]
            for part in self._levels or [range(len(self._entries))]:
                rows += puzzle_rows(
                    self._design, part, self._titles, [None] * len(stars) if self._levels else stars, starts
                )
        rows.sort(key=lambda row: row.page)

        def table(offset: int) -> list[Leaf]:
            pages = contents_pages(self._design, self._paper.body, [r._replace(page=r.page + offset) for r in rows])
            return list(_even(_section(self._design.wording.contents, pages)))

        return table(before + len(table(0)))

    def _own(self, text: OwnText) -> Iterator[Leaf]:
        return _section(text.heading, own_pages(self._design, self._paper.body, text))

    def _how_to_solve(self) -> Iterator[Leaf]:
        if self._matter["how_to_solve"]:
            kinds = dict.fromkeys(entry.load().kind for entry in self._entries)
            teach = partial(how_to_solve_pages, self._design, self._paper.body, named=len(kinds) > 1)
            lessons = (teach(kind, self._graded(kind)) for kind in kinds)
            yield from _section(self._design.wording.how_to_solve, chain.from_iterable(lessons))

    def _graded(self, kind: str) -> Iterator[PuzzleRecord]:
        records = (entry.load() for entry in self._entries if entry.stars)
        return (record for record in records if record.kind == kind and kind_of(record).is_graded)

    @cached_property
    def _levels(self) -> list[Sequence[int]]:
        """The places of each level's puzzles, if the book has dividers: every grade is shown, and no level recurs."""
        entries = self._entries
        levels = [level_of(entry.stars) for entry in entries if entry.stars and not entry.clues]
        runs: list[Sequence[int]] = [list(run) for _, run in groupby(range(len(levels)), key=levels.__getitem__)]
        is_divided = len(levels) == len(entries) and 1 < len(runs) == len(set(levels))
        is_wanted = not (self._matter["no_dividers"] or self._design.style["hide_grade"])
        return runs if is_wanted and is_divided and len(entries) >= _FEWEST_FOR_A_LEVEL * len(runs) else []

    def _divider(self, places: Sequence[int]) -> Leaf:
        wording, first, last = self._design.wording, places[0] + 1, places[-1] + 1
        stars = sorted({self._entries[place].stars or 0 for place in places})
        level = wording.dividers[level_of(stars[0])]
        span = wording.puzzle_range.format(first, last) if last > first else wording.puzzle.format(first)
        marks = self._opener(level, " – ".join(map(star_rating, stars)), span)
        return Leaf(marks, section=joined(level, span), is_divider=True)

    def _opener(self, title: str, stars: str = "", span: str = "") -> list[Mark]:
        """A page that stands before puzzles. At its foot are any rules that their own pages have no room for."""
        return title_page(self._design, self._paper.body, title, stars, span, self._shared_rules or "")

    @cached_property
    def _shared_rules(self) -> str | None:
        """The rules of every puzzle, if printing them once, and the stars at the foot, keeps more on one page."""
        style, places = self._design.style, range(len(self._entries))
        if not style["large_print"] or style["two_up"] or self._matter["handout"] or style["instructions"] is not None:
            return None
        long = [place for place in places if needs_two_pages(self._gauge(style, place))]
        if all(needs_two_pages(self._gauge(style | _SHORT_HEADING, place)) for place in long):
            return None
        records = (replace(r, language=style["language"] or r.language) for r in map(self._record, places))
        rules = {"" if style["hide_rules"] else " ".join(rules_of(record, wording_of(record))) for record in records}
        return rules.pop() if len(rules) == 1 else None

    def _stars_at_foot(self, place: int) -> str:
        stars = self._entries[place].stars
        is_moved = self._shared_rules is not None and not self._design.style["hide_grade"]
        return star_rating(stars) if stars and is_moved and kind_of(self._record(place)).is_graded else ""

    @property
    def _sheet_style(self) -> SheetOptions:
        return self._design.style if self._shared_rules is None else self._design.style | _SHORT_HEADING

    def _gauge(self, style: SheetOptions, place: int) -> Gauge:
        record, stars, is_loose = self._record(place), self._entries[place].stars, self._matter["handout"]
        return gauge_sheet(record, self._measure, style=style, paper=self._paper, stars=stars, credit=is_loose)

    def _puzzles(self) -> Iterator[Leaf]:
        """The puzzles from an odd page on. One of several pages begins on an even one, so its list faces its grid."""
        done = 0
        for places in self._levels or [range(len(self._entries))]:
            sheets = self._sheets(places)
            first = next(sheets)
            if self._levels:
                # Large print has no pages to spare, so there a divider may face its first puzzle.
                blanks = done % 2 if len(first) > 1 or not self._design.style["large_print"] else 0
                yield from [_BLANK] * blanks + [self._divider(places)]
                done += blanks + 1
            for leaves in chain([first], sheets):
                if (len(leaves) > 1 and done % 2 == 0) or (self._shared_rules and not done):
                    yield _BLANK if done else Leaf(self._opener(self._design.wording.puzzles))
                    done += 1
                done += len(leaves)
                yield from leaves

    def _chosen_scales(self, *, two_up: bool) -> list[Scale]:
        style = self._sheet_style | {"two_up": two_up}
        formats = [format_of(entry.load()) for entry in self._entries]
        return scales_for(formats, partial(self._gauge, style), large_print=style["large_print"])

    def _sheets(self, places: Sequence[int]) -> Iterator[list[Leaf]]:
        """The pages of each puzzle, or the page of each pair."""
        measure, paper, is_loose = self._design.measure, self._paper, self._matter["handout"]
        style = self._sheet_style | {"two_up": False}
        step = 2 if self._design.style["two_up"] else 1
        for group in (places[first : first + step] for first in range(0, len(places), step)):
            records, stars = [self._record(place) for place in group], [self._entries[place].stars for place in group]
            if step == 2:
                scales = [self._scales(two_up=True)[place] for place in group]
                pages = lay_out_pair(
                    records,
                    measure,
                    answer=False,
                    style=style,
                    paper=paper,
                    stars=stars,
                    credit=is_loose,
                    scales=scales,
                )
                if len(pages) == 1:
                    yield [Leaf(pages[0].marks, True, puzzles=group)]
                    continue
            for place, record, grade in zip(group, records, stars, strict=True):
                first, *rest = lay_out_sheet(
                    record,
                    measure,
                    answer=False,
                    style=style,
                    paper=paper,
                    stars=grade,
                    numbered=is_loose,
                    credit=is_loose,
                    scale=self._scales(two_up=False)[place],
                )
                yield [Leaf(first.marks, True, puzzles=[place]), *(Leaf(page.marks, True) for page in rest)]

    def _answer_pages(self) -> Iterator[Leaf]:
        return _section(self._design.wording.answers, self._answers.pages())

    def _record(self, place: int) -> PuzzleRecord:
        return self._entries[place].load().named(self.headings[place])


def _section(name: str, pages: Iterable[list[Mark]]) -> Iterator[Leaf]:
    return (Leaf(marks, True, "" if place else name) for place, marks in enumerate(pages))


def _even(leaves: Iterable[Leaf]) -> Iterator[Leaf]:
    """`leaves`, and a blank one if the next section would otherwise begin on the back of a page."""
    count = 0
    for leaf in leaves:
        count += 1
        yield leaf
    if count % 2:
        yield _BLANK
