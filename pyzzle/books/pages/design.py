"""What all the pages of a book share: the language, the sizes of type, running text and the puzzles' names."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import NamedTuple

from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.page import Label, Mark, Measure, Rect, centred, mirrored, moved, on_dots, wrap, wrap_evenly
from pyzzle.render.layout.palette import palette_of
from pyzzle.render.text.fonts import fonts_for, title_fonts
from pyzzle.render.text.wording import Wording, wording_for
from pyzzle.text.catalogue import catalogue_for

_LEADING = 1.4
_BETWEEN = " · "


class Block(NamedTuple):
    """Marks that stay together, measured down from 0. The `space` before them is dropped at the top of a page."""

    marks: list[Mark]
    height: float
    space: float = 0


@dataclass(frozen=True)
class Design:
    """The look of one book. `language` is one that has a catalogue."""

    style: SheetOptions
    language: str
    measure: Measure
    numeric: bool = False  # Whether all its puzzles are of numbers.

    @property
    def wording(self) -> Wording:
        """The book's fixed words."""
        return wording_for(self.language, numeric=self.numeric)

    @property
    def backwards(self) -> bool:
        """Whether the book is read from right to left."""
        return bool(catalogue_for(self.language)["direction"] == "rtl")

    @property
    def text_size(self) -> float:
        """The size of running text and captions."""
        return 16 if self.style["large_print"] else 10

    @property
    def small_size(self) -> float:
        """The size of page numbers and notes."""
        return 16 if self.style["large_print"] else 9

    def facing(self, marks: list[Mark], body: Rect) -> list[Mark]:
        """`marks`, which were set from left to right, in the book's direction."""
        return mirrored(marks, body, self.measure) if self.backwards else marks

    def centred(self, text: str, size: float, area: Rect) -> Block:
        """`text` in centred lines of like length."""
        lines = wrap_evenly(text, area.width / size, self.measure) if text else []
        marks = [centred(line, area, size * (1 + _LEADING * row), size, self.measure) for row, line in enumerate(lines)]
        return Block([*marks], _LEADING * size * len(lines))

    def display(self, text: str, size: float, area: Rect) -> Block:
        """`text` in centred lines, in the face and colour of titles."""
        fonts, colour = title_fonts(text, self.style["font"]), palette_of(self.style).heading
        own = None if fonts == fonts_for(self.style["font"]) else fonts  # With no display face, the page's serve.
        marks, height, _ = replace(self, measure=own.width if own else self.measure).centred(text, size, area)
        return Block([mark._replace(fonts=own, colour=colour) for mark in marks if isinstance(mark, Label)], height)

    def lines(self, text: str, size: float, body: Rect, indent: float = 0) -> list[Block]:
        """A paragraph, flush with the side where the book's lines begin."""
        return [
            Block(self.facing([Label(line, body.left + indent, size, size)], body), _LEADING * size)
            for line in wrap(text, (body.width - indent) / size, self.measure)
        ]

    def heading(self, text: str, body: Rect) -> Block:
        """The heading of a section, with the space under it."""
        marks, height, _ = self.display(text, 24 if self.style["large_print"] else 20, body)
        return Block(marks, height + 12)


def stacked(blocks: Iterable[Block], space: float = 0) -> Block:
    """`blocks` as one, each under the last."""
    marks: list[Mark] = []
    height = 0.0
    for block in blocks:
        height += block.space if height else 0
        marks += moved(block.marks, 0, on_dots(height))
        height += block.height
    return Block(marks, height, space)


def placed(block: Block, top: float) -> list[Mark]:
    """The marks of `block`, beginning at `top`."""
    return moved(block.marks, 0, on_dots(top))


def paginated(blocks: Iterable[Block], height: float) -> Iterator[Block]:
    """`blocks` as pages of up to `height`."""
    page: list[Block] = []
    used = 0.0
    for block in blocks:
        if page and used + block.space + block.height > height:
            yield stacked(page)
            page, used = [], 0.0
        used += block.space * bool(page) + block.height
        page.append(block)
    if page:
        yield stacked(page)


def numbered(titles: Sequence[str], wording: Wording) -> list[str]:
    """The headings of a book: each puzzle's number, and its title if it has one."""
    return [joined(wording.puzzle.format(number), title) for number, title in enumerate(titles, 1)]


def lettered(titles: Sequence[str], wording: Wording) -> list[str]:
    """The headings of a handout: each sheet's title, and a letter if other sheets share it."""
    totals, seen = Counter(titles), Counter[str]()
    headings = []
    for title in titles:
        seen[title] += 1
        headings.append(joined(title, wording.version.format(_letters(seen[title]))) if totals[title] > 1 else title)
    return headings


def joined(*parts: str) -> str:
    """The parts as one line, with dots between them."""
    return _BETWEEN.join(filter(None, parts))


def parts_of(heading: str) -> list[str]:
    """The number and the title in a heading, for lines of their own."""
    return heading.split(_BETWEEN, 1)


def _letters(number: int) -> str:
    """A for 1, Z for 26, AA for 27."""
    more, last = divmod(number - 1, len(ascii_uppercase))
    return (_letters(more) if more else "") + ascii_uppercase[last]
