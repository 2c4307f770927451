"""Which pages a book or a handout has, and in what order."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from pyzzle.books.pages.answers import AnswerPages
from pyzzle.books.pages.contents import ContentsRow, contents_pages, puzzle_rows
from pyzzle.books.pages.design import Design, lettered, numbered
from pyzzle.books.pages.front_matter import FrontMatter, copyright_pages, one_line, title_page
from pyzzle.books.pages.how_to_solve import how_to_solve_pages
from pyzzle.books.store import Entry
from pyzzle.core.record import PuzzleRecord
from pyzzle.errors import notes_to
from pyzzle.kinds import kind_of
from pyzzle.options.groups import MatterOptions
from pyzzle.render.layout.page import Mark, Paper
from pyzzle.render.layout.sheet import lay_out_pair, lay_out_sheet


class Leaf(NamedTuple):
    """What is on one page, with the `section` or the `puzzles` (by their place in the book) that begin there."""

    marks: list[Mark]
    has_folio: bool = False
    section: str = ""
    puzzles: Sequence[int] = ()


_BLANK = Leaf([])


class PageSequence:
    """The pages for `entries`, within the body of `paper`. `headings` has the name of each puzzle."""

    def __init__(
        self, entries: Sequence[Entry], front: FrontMatter, matter: MatterOptions, design: Design, paper: Paper
    ) -> None:
        self._entries, self._front, self._matter, self._design, self._paper = entries, front, matter, design, paper
        self._titles = [one_line(entry.title or "", design.measure) for entry in entries]
        if matter["handout"]:
            self.headings = lettered([title or front.title for title in self._titles], design.wording)
        else:
            self.headings = numbered(self._titles, design.wording)

    def leaves(self) -> Iterator[Leaf]:
        """Every page, each made only when it is asked for."""
        if self._matter["handout"]:
            return chain(self._how_to_solve(), chain.from_iterable(self._sheets()), self._answers())
        return self._book()

    def _book(self) -> Iterator[Leaf]:
        opening = list(self._opening())
        if self._matter["contents"]:
            opening += self._contents(len(opening))
        yield from opening
        yield from self._main_matter()

    def _opening(self) -> Iterator[Leaf]:
        design, front, body = self._design, self._front, self._paper.body
        total = design.wording.total.format(len(self._entries)) if len(self._entries) > 1 else ""
        credits = dict.fromkeys(one_line(entry.load().credit, design.measure) for entry in self._entries)
        title = title_page(design, body, front.title, front.subtitle, total, front.author)
        notices = copyright_pages(design, body, front.notices(filter(None, credits), design.wording))
        return _even(chain([Leaf(title, section=front.title)], map(Leaf, notices)))

    def _contents(self, before: int) -> list[Leaf]:
        """The table of contents, for which the puzzles are set once more, since only that tells their pages."""
        sections, starts = [], []
        with notes_to(lambda _: None):  # The warnings come again when the pages are written.
            for number, leaf in enumerate(self._main_matter(), 1):
                sections += [ContentsRow(leaf.section, number)] if leaf.section else []
                starts += [number] * len(leaf.puzzles)
                if leaf.section == self._design.wording.answers:
                    break
        rows = [*sections, *puzzle_rows(self._design, self._titles, [entry.stars for entry in self._entries], starts)]
        rows.sort(key=lambda row: row.page)

        def table(offset: int) -> list[Leaf]:
            pages = contents_pages(self._design, self._paper.body, [r._replace(page=r.page + offset) for r in rows])
            return list(_even(_section(self._design.wording.contents, pages)))

        return table(before + len(table(0)))

    def _main_matter(self) -> Iterator[Leaf]:
        return chain(_even(self._how_to_solve()), _even(self._facing_sheets()), _even(self._answers()))

    def _how_to_solve(self) -> Iterator[Leaf]:
        if self._matter["how_to_solve"]:
            kinds = dict.fromkeys(entry.load().kind for entry in self._entries)
            teach = partial(how_to_solve_pages, self._design, self._paper.body, named=len(kinds) > 1)
            lessons = (teach(kind, self._graded(kind)) for kind in kinds)
            yield from _section(self._design.wording.how_to_solve, chain.from_iterable(lessons))

    def _graded(self, kind: str) -> Iterator[PuzzleRecord]:
        records = (entry.load() for entry in self._entries if entry.stars)
        return (record for record in records if record.kind == kind and kind_of(record).is_graded)

    def _facing_sheets(self) -> Iterator[Leaf]:
        """The puzzles from an odd page on. One of several pages begins on an even one, so its list faces its grid."""
        done = 0
        for leaves in self._sheets():
            if len(leaves) > 1 and done % 2 == 0:
                yield _BLANK if done else Leaf(title_page(self._design, self._paper.body, self._design.wording.puzzles))
                done += 1
            done += len(leaves)
            yield from leaves

    def _sheets(self) -> Iterator[list[Leaf]]:
        """The pages of each puzzle, or the page of each pair."""
        measure, paper, is_loose = self._design.measure, self._paper, self._matter["handout"]
        style, places = self._design.style | {"two_up": False}, range(len(self._entries))
        step = 2 if self._design.style["two_up"] else 1
        for group in (places[first : first + step] for first in places[::step]):
            records, stars = [self._record(place) for place in group], [self._entries[place].stars for place in group]
            if step == 2:
                pages = lay_out_pair(
                    records, measure, answer=False, style=style, paper=paper, stars=stars, credit=is_loose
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
                )
                yield [Leaf(first.marks, True, puzzles=[place]), *(Leaf(page.marks, True) for page in rest)]

    def _answers(self) -> Iterator[Leaf]:
        pages = AnswerPages(self._design, self._paper.body).pages(map(self._record, range(len(self._entries))))
        return _section(self._design.wording.answers, pages)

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
