"""The geometry of the word list: balanced columns, each as wide as its words need."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.colours import Colour
from pyzzle.render.layout.page import LEAST_LINE, Fill, Label, Mark, Measure, Rect, frame, on_dots, wrap
from pyzzle.render.layout.palette import palette_of
from pyzzle.render.text.word_groups import ClueGroup, WordGroup

_LEADING, _TIGHT_LEADING = 1.5, 1.25  # In ems, like the next seven lines.
_CLUE_LEADING = 1.3
_GUTTER, _TIGHT_GUTTER = 1.5, 0.8
_HANGING_INDENT = 1.0
_MOST_PADDING = 3.0
_CLUE_COLUMN, _NARROWEST_CLUE_COLUMN = 16, 9
_NUMBER_GAP = 0.6
_TICK_BOX, _TICK_ROOM = 0.8, 1.25
_FEWEST_ROWS = 5
_FEWEST_OPENING_ROWS = 8
_ROWS_FOR_TIDINESS = 2
_HEADING_GREY = 0.3
_MOST_SPREAD = 1.35
_BANK_SEPARATOR = "  ·  "


class Line(NamedTuple):
    """A line of a column, measured in ems. A column may end after it only if `may_end` is set."""

    text: str
    width: float
    indent: float = 0
    is_heading: bool = False
    may_end: bool = False
    number: str = ""
    is_repeated: bool = False  # A heading whose group began on an earlier page.
    has_box: bool = False
    colour: Colour | None = None


Column = list[Line]
_BLANK = Line("", 0)


class ListLook(NamedTuple):
    """The colour of a list's headings, and whether each entry has a box to tick."""

    colour: Colour | None = None
    tick_boxes: bool = False

    @classmethod
    def of(cls, style: SheetOptions) -> "ListLook":
        """The look that `style` asks for."""
        return cls(palette_of(style).heading, style["tick_boxes"])


_PLAIN = ListLook()


class WordList:
    """A list set in type of `size` points, for areas that are `width` points wide."""

    def __init__(
        self, groups: list[Column], size: float, width: float, measure: Measure, leading: float, gutter: float = _GUTTER
    ) -> None:
        self.size = size
        self._leading, self._gutter = leading, gutter
        self._width, self._ems = width, width / size
        self._groups = groups
        self._measure = measure

    def height(self, columns: Sequence[Column]) -> float:
        """The height that `columns` take, in points."""
        return max(map(len, columns), default=0) * self._leading * self.size

    def balanced(self, height: float) -> list[Column] | None:
        """The whole list in the shortest columns that fit side by side, or None if `height` is too low."""
        if not self._groups:
            return []
        ink = sum(line.width + self._gutter for group in self._groups for line in group)
        fewest = max(min(_FEWEST_ROWS, max(map(len, self._groups))), math.ceil(ink / (self._ems + self._gutter)))
        for rows in range(fewest, self._rows(height) + 1):
            columns = self._columns(rows)
            if self.holds(columns):
                longest = min(rows + _ROWS_FOR_TIDINESS, self._rows(height))
                tidier = (self._columns(more, tidy=True) for more in range(rows, longest + 1))
                return next(filter(self.holds, tidier), columns)
        return None

    def paginated(self, first_height: float, height: float) -> list[list[Column]]:
        """The list in as many pages of columns as it takes. The first is empty if it has room for few lines."""
        fewest = _FEWEST_ROWS if first_height > height / 3 else _FEWEST_OPENING_ROWS
        pages = [self.first_page(first_height) if self._rows(first_height) >= fewest else []]
        rest = self.without(pages[0])
        while rest:
            pages.append(rest.balanced(height) or rest.first_page(height))
            rest = rest.without(pages[-1])
        return pages

    def spread(self, columns: Sequence[Column], height: float) -> "WordList":
        """The list with its lines further apart, so that `columns` come nearer to filling `height`."""
        factor = max(1, min(_MOST_SPREAD, height / self.height(columns))) if columns else 1
        return WordList(self._groups, self.size, self._width, self._measure, self._leading * factor, self._gutter)

    def tightened(self) -> "WordList":
        """The list with its lines and columns as close as they can be read."""
        return WordList(self._groups, self.size, self._width, self._measure, _TIGHT_LEADING, _TIGHT_GUTTER)

    def within(self, width: float) -> "WordList":
        """The same lines, for an area of another width."""
        return WordList(self._groups, self.size, width, self._measure, self._leading, self._gutter)

    def marks(self, columns: Sequence[Column], area: Rect) -> list[Mark]:
        """`columns`, centred at the top of `area`."""
        if not columns:
            return []
        size = self.size
        spare = self._ems - self._total_width(columns)
        padding = min(_MOST_PADDING, spare / len(columns))
        left = area.left + (spare - padding * len(columns)) * size / 2
        marks: list[Mark] = []
        for column in columns:
            width = (_width(column) + padding) * size
            for row, line in enumerate(column):
                baseline = area.top + (row * self._leading + 1) * size
                if line.is_heading and row + 1 == len(column):  # A legend has no words under it, and so no rule.
                    marks.append(Label(line.text, left, baseline, size, _HEADING_GREY, line.colour))
                elif line.is_heading:
                    rule = Rect(on_dots(left), on_dots(baseline + 0.15 * size), on_dots(width), LEAST_LINE)
                    marks.append(Fill(rule, _HEADING_GREY, line.colour))
                    marks.append(Label(line.text, left, baseline - 0.15 * size, size, _HEADING_GREY, line.colour))
                elif line.text:
                    if line.has_box:
                        side = on_dots(_TICK_BOX * size)
                        box = Rect(on_dots(left), on_dots(baseline + 0.05 * size - side), side, side)
                        marks += frame(box, LEAST_LINE, _HEADING_GREY)
                    if line.number:
                        inset = line.indent - _NUMBER_GAP - self._measure(line.number)
                        marks.append(Label(line.number, left + inset * size, baseline, size, _HEADING_GREY))
                    marks.append(Label(line.text, left + line.indent * size, baseline, size))
            left += width + self._gutter * size
        return marks

    def first_page(self, height: float) -> list[Column]:
        """As many full columns as fit side by side."""
        page: list[Column] = []
        for column in self._columns(self._rows(height)):
            if page and not self.holds([*page, column]):
                break
            page.append(column)
        return page

    def without(self, opening: Sequence[Column]) -> "WordList | None":
        """What is left of the list after the columns of `opening`, if anything is."""
        done = sum(not line.is_heading and line is not _BLANK for column in opening for line in column)
        groups = []
        for heading, *lines in self._groups:
            if len(lines) > done or not (lines or any(heading in column for column in opening)):
                groups.append([heading._replace(is_repeated=heading.is_repeated or done > 0), *lines[done:]])
            done = max(0, done - len(lines))
        return WordList(groups, self.size, self._width, self._measure, self._leading, self._gutter) if groups else None

    def holds(self, columns: Sequence[Column]) -> bool:
        """Whether `columns` fit side by side."""
        return self._total_width(columns) <= self._ems

    def _rows(self, height: float) -> int:
        return int(height / (self._leading * self.size))

    def _total_width(self, columns: Sequence[Column]) -> float:
        return sum(map(_width, columns)) + self._gutter * (len(columns) - 1)

    def _columns(self, rows: int, *, tidy: bool = False) -> list[Column]:
        """Columns of at most `rows` lines. If `tidy`, a group starts under another only if it ends there."""
        columns: list[Column] = []
        for heading, *lines in self._groups:
            if not lines and not (columns and len(columns[-1]) + 2 <= rows):  # A legend is only a heading.
                columns.append([heading])
                continue
            entries = list(_entries(lines, rows - 1))
            done = _share_of(entries, 0, rows - len(columns[-1]) - 2) if columns else 0
            if done == len(entries) or (done > 1 and not tidy):
                columns[-1] += [_BLANK, heading, *chain(*entries[:done])]
            else:
                done = 0
            while done < len(entries):
                count = max(1, _share_of(entries, done, rows - 1))
                # A column starts with a heading, so no word's length is in doubt. Only where an entry is so long
                # that it has a column to itself is the heading not repeated.
                is_stranded = count == 1 and (done or heading.is_repeated)
                columns.append([*([] if is_stranded else [heading]), *chain(*entries[done : done + count])])
                done += count
        return columns


def word_list(
    groups: Sequence[WordGroup], size: float, width: float, measure: Measure, look: ListLook = _PLAIN
) -> WordList:
    """Words in columns that are each as wide as their words."""
    return WordList([_lines(group, width / size, measure, look) for group in groups], size, width, measure, _LEADING)


def clue_list(
    groups: Sequence[ClueGroup],
    size: float,
    width: float,
    measure: Measure,
    banks: Sequence[WordGroup] = (),
    look: ListLook = _PLAIN,
) -> WordList:
    """Clues in columns of equal width, with their numbers hanging, and then the words of the `banks` run on."""
    count = max(1, int((width / size + _GUTTER) / (_CLUE_COLUMN + _GUTTER)))
    ems = (width / size + _GUTTER) / count - _GUTTER - 1e-6
    indent = _NUMBER_GAP + max((measure(str(number)) for group in groups for number, _ in group.clues), default=0)
    indent += _TICK_ROOM * look.tick_boxes

    def heading(text: str) -> Line:
        """It claims the least width of a column, so that the list does not fit where clues would be cramped."""
        return Line(text, max(ems, _NARROWEST_CLUE_COLUMN, measure(text)), is_heading=True, colour=look.colour)

    columns = []
    for group in groups:
        lines = [heading(group.heading)]
        for number, clue in group.clues:
            parts = wrap(clue, ems - indent, measure)
            for row, part in enumerate(parts, 1):
                line = Line(part, ems, indent, may_end=row == len(parts))
                lines.append(line._replace(number=str(number), has_box=look.tick_boxes) if row == 1 else line)
        columns.append(lines)
    for bank in banks:
        rows = [Line(row, ems, may_end=True) for row in _run_on(bank.spellings, ems, measure)]
        columns.append([heading(bank.heading), *rows])
    return WordList(columns, size, width, measure, _CLUE_LEADING)


def _lines(group: WordGroup, ems: float, measure: Measure, look: ListLook) -> list[Line]:
    lines = [Line(group.heading, measure(group.heading), is_heading=True, colour=look.colour)]
    inset = _TICK_ROOM * look.tick_boxes
    for spelling in group.spellings:
        parts = wrap(spelling, ems - inset - _HANGING_INDENT, measure)
        for number, part in enumerate(parts, 1):
            indent, has_box = inset + _HANGING_INDENT * (number > 1), look.tick_boxes and number == 1
            lines.append(Line(part, indent + measure(part), indent, may_end=number == len(parts), has_box=has_box))
    return lines


def _run_on(spellings: Sequence[str], ems: float, measure: Measure) -> list[str]:
    """Lines of as many whole words as fit."""
    rows: list[str] = []
    for spelling in spellings:
        if rows and measure(longer := rows[-1] + _BANK_SEPARATOR + spelling) <= ems:
            rows[-1] = longer
        else:
            rows += wrap(spelling, ems, measure)
    return rows


def _share_of(entries: Sequence[Column], start: int, rows: int) -> int:
    """How many entries from `start` go in `rows` lines, without leaving a single one for the next column."""
    stop = start
    while stop < len(entries) and (rows := rows - len(entries[stop])) >= 0:
        stop += 1
    return max(0, stop - start - (stop == len(entries) - 1))


def _entries(lines: Sequence[Line], longest: int) -> Iterator[list[Line]]:
    entry = []
    for line in lines:
        entry.append(line)
        if line.may_end or len(entry) == longest:
            yield entry
            entry = []


def _width(column: Column) -> float:
    return max(line.width for line in column)
