"""A page as plain geometry: points (1/72 inch) from its top left corner, and greys from 0 (black) to 1."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import regex

from pyzzle.options.groups import SheetOptions
from pyzzle.options.papers import paper_size
from pyzzle.render.layout.colours import Colour

if TYPE_CHECKING:
    from pyzzle.render.images import Artwork
    from pyzzle.render.text.fonts import FontStack

DPI = 300
DOT = 72 / DPI
# Kindle Direct Publishing asks for lines of at least 0.75 points, which takes four dots, and type of at least 7.
LEAST_LINE = 4 * DOT
_LEAST_TYPE, _LEAST_LARGE_TYPE = 7, 16

# A Japanese or Chinese line may break anywhere but after an opening bracket, or before a closing mark or a small kana.
# A short word in Chinese quotes stays whole.
_JAPANESE = r"\p{Han}\p{Hiragana}\p{Katakana}"
_UNBREAKABLE = regex.compile(
    rf"(?:“[{_JAPANESE}]{{2,6}}”|[「『（“‘《【]*[{_JAPANESE}]"
    rf"|[^ {_JAPANESE}](?:(?![“‘][{_JAPANESE}])[^ 「『（《【{_JAPANESE}])*)"
    r"[\p{M}，”’》】…□○、。：；？！」』）・ーぁぃぅぇぉっゃゅょァィゥェォッャュョ]*| "
)
_FIRST_LETTER = regex.compile(r"(?P<backwards>[\p{Bidi_Class=R}\p{Bidi_Class=AL}])|\p{Bidi_Class=L}")

Measure = Callable[[str], float]
"""Gives the width of a text in ems."""


class Rect(NamedTuple):
    """An area of a page."""

    left: float
    top: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        """The lower edge."""
        return self.top + self.height

    @property
    def right(self) -> float:
        """The right edge."""
        return self.left + self.width

    def below(self, top: float) -> "Rect":
        """The part from `top` down."""
        return Rect(self.left, top, self.width, self.bottom - top)

    def grown(self, by: float) -> "Rect":
        """The area with each edge moved outwards."""
        return Rect(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


class Fill(NamedTuple):
    """A filled rectangle. Lines are thin fills, so that they are equally heavy in every format."""

    area: Rect
    grey: float = 0
    colour: Colour | None = None  # It takes the place of the grey.

    @property
    def is_line(self) -> bool:
        """Whether it is thin. On a screen, PDF readers keep strokes even, and fills not."""
        thickness, length = sorted((self.area.width, self.area.height))
        return thickness < 6 * DOT and length > 2 * thickness


class Label(NamedTuple):
    """One line of literal text, `size` points to the em."""

    text: str
    left: float
    baseline: float
    size: float
    grey: float = 0
    colour: Colour | None = None  # It takes the place of the grey.
    fonts: "FontStack | None" = None  # A title has its own, in place of the page's.
    outline: float = 0  # A line around each letter, in ems, which stands in for bold on a cover. Only a PDF has it.

    def width(self, measure: Measure) -> float:
        """Its width in points, given the `measure` of the page's fonts."""
        return (self.fonts.width if self.fonts else measure)(self.text) * self.size


class Stroke(NamedTuple):
    """A straight line at any angle, in red, green and blue from 0 to 255. `rounded` ends reach past its points."""

    x1: float
    y1: float
    x2: float
    y2: float
    width: float
    colour: Colour
    rounded: bool = False


class Picture(NamedTuple):
    """An image from `load_artwork`, stretched over `area`."""

    area: Rect
    artwork: "Artwork"


Mark = Fill | Label | Stroke | Picture


def ink_of(mark: Fill | Label | Stroke) -> Colour:
    """The colour in which `mark` is printed."""
    if isinstance(mark, Stroke):
        return mark.colour
    level = round(255 * mark.grey)
    return mark.colour or (level, level, level)


class Paper(NamedTuple):
    """A paper size, and the margin that stays blank. The `gutter` widens the left margin: see `as_verso`."""

    width: float
    height: float
    margin: float
    gutter: float = 0

    @property
    def body(self) -> Rect:
        """The area inside the margins."""
        left = self.margin + self.gutter
        return Rect(left, self.margin, self.width - left - self.margin, self.height - 2 * self.margin)


def paper_for(style: SheetOptions) -> Paper:
    """The paper that a style asks for, turned if it is to be landscape."""
    width, height, margin = paper_size(style["paper"])
    return Paper(height, width, margin) if style["landscape"] else Paper(width, height, margin)


def least_type(style: SheetOptions) -> float:
    """The size in points that no type of a sheet should fall below."""
    return _LEAST_LARGE_TYPE if style["large_print"] else _LEAST_TYPE


class Turned(NamedTuple):
    """Marks that are turned clockwise about the point (`x`, `y`)."""

    marks: list[Mark]
    x: float
    y: float
    degrees: float


class Page(NamedTuple):
    """Marks on paper. Later marks cover earlier ones.

    Only a cover, which is always a PDF, has a `bleed` to be cut off each edge, and `turned` marks over the others.
    """

    paper: Paper
    marks: list[Mark]
    bleed: float = 0
    turned: Sequence[Turned] = ()


def as_verso(page: Page) -> Page:
    """`page` as a left-hand page, with its gutter on the right."""
    return Page(page.paper, moved(page.marks, -on_dots(page.paper.gutter), 0))


def moved(marks: Iterable[Mark], right: float, down: float) -> list[Mark]:
    """`marks`, shifted."""
    return [
        mark._replace(area=mark.area._replace(left=mark.area.left + right, top=mark.area.top + down))
        if isinstance(mark, Fill | Picture)
        else mark._replace(x1=mark.x1 + right, y1=mark.y1 + down, x2=mark.x2 + right, y2=mark.y2 + down)
        if isinstance(mark, Stroke)
        else mark._replace(left=mark.left + right, baseline=mark.baseline + down)
        for mark in marks
    ]


def mirrored(marks: Iterable[Mark], area: Rect, measure: Measure) -> list[Mark]:
    """`marks`, each moved to the other side of the middle of `area`. Text stays readable."""
    edges = area.left + area.right
    return [
        mark._replace(area=mark.area._replace(left=edges - mark.area.right))
        if isinstance(mark, Fill | Picture)
        else mark._replace(x1=edges - mark.x1, x2=edges - mark.x2)
        if isinstance(mark, Stroke)
        else mark._replace(left=edges - mark.left - mark.width(measure))
        for mark in marks
    ]


def frame(area: Rect, line: float, grey: float = 0, colour: Colour | None = None) -> list[Mark]:
    """Four lines just inside the edges of `area`."""
    across, down = area._replace(height=line), area._replace(width=line)
    sides = (across, across._replace(top=area.bottom - line), down, down._replace(left=area.right - line))
    return [Fill(side, grey, colour) for side in sides]


def centred(text: str, area: Rect, baseline: float, size: float, measure: Measure) -> Label:
    """A line of text, midway between the sides of `area`."""
    return Label(text, area.left + (area.width - measure(text) * size) / 2, baseline, size)


def on_dots(length: float) -> float:
    """`length`, rounded down to whole printer dots."""
    return int(length / DOT + 1e-6) * DOT


def wrap(text: str, ems: float, measure: Measure, words: regex.Pattern[str] = _UNBREAKABLE) -> list[str]:
    """`text` in lines no wider than `ems`, broken at spaces and between Japanese characters where it can be."""
    if measure(text) <= ems:
        return [text]
    lines, line, width = [], "", 0.0
    for word in words.findall(text):
        for piece in [word] if measure(word) <= ems else regex.findall(r"\X", word):
            if piece != " " and line and width + measure(piece) > ems:
                lines.append(line.rstrip())
                line, width = "", 0.0
            line, width = line + piece, width + measure(piece)
    # A line takes its direction from its first letter, so one that opens in another script needs a direction mark.
    backwards = _runs_backwards(text)
    mark = "\N{RIGHT-TO-LEFT MARK}" if backwards else "\N{LEFT-TO-RIGHT MARK}"
    return [row if _runs_backwards(row) == backwards else mark + row for row in (*lines, line.rstrip())]


def wrap_evenly(text: str, ems: float, measure: Measure, words: regex.Pattern[str] = _UNBREAKABLE) -> list[str]:
    """As many lines as `wrap` gives, but of like length, so that no word of a centred text stands alone."""
    lines = wrap(text, ems, measure, words)
    if len(lines) == 1:
        return lines
    narrowest = max(map(measure, words.findall(text)))
    while (ems := ems - 1) >= narrowest and len(narrower := wrap(text, ems, measure, words)) == len(lines):
        lines = narrower
    return lines


def _runs_backwards(text: str) -> bool:
    first = _FIRST_LETTER.search(text)
    return bool(first and first["backwards"])
