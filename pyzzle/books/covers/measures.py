"""Where the parts of a cover lie, by the rules of Kindle Direct Publishing. docs/covers.md has the sources."""

from typing import NamedTuple

from pyzzle.errors import warn
from pyzzle.render.layout.page import Paper, Rect
from pyzzle.text.messages import Message

INCH = 72
BLEED = 0.125 * INCH
_FOLD_DRIFT = 0.0625 * INCH
_BARCODE_REACH = (0.25 + 1.2) * INCH  # Up from the trim.
_FEWEST_PAGES, _FEWEST_PAGES_FOR_SPINE_TEXT = 24, 80
_WIDTHS, _HEIGHTS = (4, 8.5), (6, 11.69)  # In inches.


class _PaperStock(NamedTuple):
    thickness: float  # Of a page, in inches.
    fewest_pages: int
    most_pages: tuple[int, int, int, int]  # For a usual size, for one 8.25 inches wide, for A4, and for a wider one.


_STOCKS = {
    "white": _PaperStock(0.002252, 24, (828, 800, 780, 590)),
    "cream": _PaperStock(0.0025, 24, (776, 750, 730, 550)),
    "colour": _PaperStock(0.002347, 24, (828, 800, 590, 590)),
    "standard-colour": _PaperStock(0.002252, 72, (600, 600, 600, 600)),
}


class Spread(NamedTuple):
    """The opened cover of a book of so many `pages`, each cut to `trim`. If `backwards`, its front is on the left."""

    trim: Paper
    pages: int
    stock: str
    backwards: bool

    @property
    def spine(self) -> Rect:
        """The spine, without the bleed. A last leaf counts as two pages, even if one is blank."""
        width = (self.pages + self.pages % 2) * _STOCKS[self.stock].thickness * INCH
        return Rect(BLEED + self.trim.width, BLEED, width, self.trim.height)

    @property
    def sheet(self) -> Rect:
        """The whole cover, with the bleed."""
        return Rect(0, 0, 2 * (BLEED + self.trim.width) + self.spine.width, 2 * BLEED + self.trim.height)

    @property
    def front(self) -> Rect:
        """The front, inside its margins."""
        return self._panel(on_left=self.backwards)

    @property
    def back(self) -> Rect:
        """The back, inside its margins."""
        return self._panel(on_left=not self.backwards)

    @property
    def foot(self) -> Rect:
        """The strip along the lower edge, which is tall enough for the barcode with room around it."""
        return self.sheet.below(self.spine.bottom - _BARCODE_REACH - 0.2 * INCH)

    @property
    def room_on_spine(self) -> float:
        """How thick a line of text on the spine may be."""
        return self.spine.width - 2 * _FOLD_DRIFT if self.pages >= _FEWEST_PAGES_FOR_SPINE_TEXT else 0

    def corner(self, width: float, height: float) -> Rect:
        """An area at the foot of the back, on the outer side. The barcode is on the side of the spine."""
        return Rect(
            self.back.right - width if self.backwards else self.back.left, self.back.bottom - height, width, height
        )

    def _panel(self, *, on_left: bool) -> Rect:
        left = BLEED if on_left else self.spine.right
        return Rect(left, BLEED, self.trim.width, self.trim.height).grown(-self.trim.margin)


def warn_if_unbindable(spread: Spread) -> None:
    """Warn if KDP does not print this size, or so many pages of it on this stock."""
    width, height = round(spread.trim.width / INCH, 2), round(spread.trim.height / INCH, 2)
    stock = _STOCKS[spread.stock]
    most = stock.most_pages[(width >= 8.25) + (width > 8.25) + (width > 8.27)]
    text = "{width:g}×{height:g} in on {stock} stock"
    book = Message("trim_and_stock", text, width=width, height=height, stock=spread.stock)
    if not (_WIDTHS[0] <= width <= _WIDTHS[1] and _HEIGHTS[0] <= height <= _HEIGHTS[1]):
        text = "KDP does not print {book}. Check the cover's measurements with your printer."
        warn(Message("trim_not_printed", text, book=book))
    elif not stock.fewest_pages <= max(spread.pages, _FEWEST_PAGES) <= most:  # A thinner book has its own warning.
        text = "The cover is for {pages:,} pages, but KDP binds {fewest} to {most} of {book}."
        warn(Message("pages_not_bound", text, pages=spread.pages, fewest=stock.fewest_pages, most=most, book=book))
