"""Pages as a PDF. Each is written as it arrives, which the usual PDF libraries cannot do."""

import math
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import BinaryIO, NamedTuple

from pyzzle.render.images import Artwork
from pyzzle.render.layout.colours import Colour, is_grey
from pyzzle.render.layout.page import Fill, Label, Page, Picture, Stroke, ink_of
from pyzzle.render.text.faces import Face, warn_if_embedding_is_banned
from pyzzle.render.text.fonts import FontStack
from pyzzle.render.text.shaping import UNITS, Glyph, glyph_width, has_right_to_left
from pyzzle.render.writers.pdf_fonts import Subset
from pyzzle.text.messages import printable

_Pictures = dict[tuple[Artwork, float, float], int]
"""The number of each image, by its printed size. One that is on many pages is stored once."""


class Bookmark(NamedTuple):
    """A line of a PDF reader's outline, which opens the page with this number. Pages count from 1."""

    title: str
    page: int
    children: Sequence["Bookmark"] = ()


def write_pdf(
    pages: Iterable[Page],
    fonts: FontStack,
    file: BinaryIO,
    *,
    title: str = "",
    author: str = "",
    subject: str = "",
    language: str = "",
    right_to_left: bool = False,
    bookmarks: Sequence[Bookmark] = (),
) -> None:
    """Write `pages`, which may be a generator, with selectable text. The same pages give the same bytes.

    Pass the fonts that measured the pages: `fonts = fonts_for(style.font)`, with `fonts.width` as the measure.
    `bookmarks` are read after the last page, so the generator may add to them.
    """
    pdf = _Objects(file)
    tree, resources = pdf.reserve(), pdf.reserve()
    subsets: dict[Face, Subset] = {}
    pictures: _Pictures = {}
    leaves = []
    for page in pages:
        content = pdf.add_stream("\n".join(_operators(page, fonts, subsets, pictures)).encode())
        links = f"/Parent {tree} 0 R/Resources {resources} 0 R/Contents {content} 0 R"
        leaves.append(pdf.add(f"<</Type/Page{_boxes(page)}{links}>>"))
    for face in subsets:
        warn_if_embedding_is_banned(face)
    named = "".join(f"/F{number} {_embed(pdf, subset)} 0 R" for number, subset in enumerate(subsets.values()))
    images = "".join(f"/P{number} {_embed_image(pdf, *key)} 0 R" for key, number in pictures.items())
    images = images and f"/XObject<<{images}>>"
    pdf.add(f"<</Font<<{named}>>{images}/ExtGState<</Even<</SA true>>>>>>", resources)
    pdf.add(f"<</Type/Pages/Count {len(leaves)}/Kids[{' '.join(f'{leaf} 0 R' for leaf in leaves)}]>>", tree)
    facts = {"Title": title, "Author": author, "Subject": subject}
    info = pdf.add(f"<<{''.join(f'/{key}{_string(text)}' for key, text in facts.items() if text)}/Producer(pyzzle)>>")
    catalog = f"/Type/Catalog/Pages {tree} 0 R"
    if language:
        catalog += f"/Lang{_string(language)}"
    if right_to_left:
        catalog += "/ViewerPreferences<</Direction/R2L>>"
    if bookmarks:
        root = pdf.reserve()
        pdf.add(f"<</Type/Outlines{_outline(pdf, bookmarks, root, leaves)}/Count {len(bookmarks)}>>", root)
        catalog += f"/Outlines {root} 0 R"
    pdf.finish(pdf.add(f"<<{catalog}>>"), info)


def _boxes(page: Page) -> str:
    whole, trimmed = (
        f"[{cut:g} {cut:g} {page.paper.width - cut:g} {page.paper.height - cut:g}]" for cut in (0, page.bleed)
    )
    return f"/MediaBox{whole}/TrimBox{trimmed}" + f"/BleedBox{whole}" * bool(page.bleed)


def _string(text: str) -> str:
    return f"<feff{printable(text).encode('utf-16-be').hex()}>"


def _outline(pdf: "_Objects", bookmarks: Sequence[Bookmark], parent: int, leaves: Sequence[int]) -> str:
    """Write `bookmarks` as a linked list, and return the entries by which their `parent` points to it."""
    numbers = [pdf.reserve() for _ in bookmarks]
    for place, (title, page, children) in enumerate(bookmarks):
        links = f"/Parent {parent} 0 R"
        if place:
            links += f"/Prev {numbers[place - 1]} 0 R"
        if place + 1 < len(numbers):
            links += f"/Next {numbers[place + 1]} 0 R"
        if children:  # A negative count keeps them folded away.
            links += f"{_outline(pdf, children, numbers[place], leaves)}/Count {-len(children)}"
        pdf.add(f"<</Title{_string(title)}/Dest[{leaves[page - 1]} 0 R/Fit]{links}>>", numbers[place])
    return f"/First {numbers[0]} 0 R/Last {numbers[-1]} 0 R"


def _operators(page: Page, fonts: FontStack, subsets: dict[Face, Subset], pictures: _Pictures) -> Iterator[str]:
    yield "/Even gs"
    for ink, marks in groupby(page.marks, key=lambda mark: ink_of(mark) if isinstance(mark, Fill | Label) else None):
        if ink is not None:
            yield f"{_ink(ink)} {_ink(ink).upper()}"
        for mark in marks:
            if isinstance(mark, Fill):
                yield _shape(mark, page.paper.height)
            elif isinstance(mark, Stroke):
                yield _stroke(mark, page.paper.height)
            elif isinstance(mark, Picture):
                left, _, width, height = mark.area
                number = pictures.setdefault((mark.artwork, width, height), len(pictures))
                bottom = page.paper.height - mark.area.bottom
                yield f"q {width:.2f} 0 0 {height:.2f} {left:.2f} {bottom:.2f} cm /P{number} Do Q"
            else:
                text = f"BT {mark.left:.2f} {page.paper.height - mark.baseline:.2f} Td {_text(mark, fonts, subsets)} ET"
                yield f"q 2 Tr 1 j {mark.outline * mark.size:.2f} w {text} Q" if mark.outline else text
    for turned in page.turned:
        x, y, angle = turned.x, page.paper.height - turned.y, math.radians(turned.degrees)
        cos, sin = math.cos(angle), math.sin(angle)
        yield f"q {cos:.6f} {-sin:.6f} {sin:.6f} {cos:.6f} {x - x * cos - y * sin:.2f} {y + x * sin - y * cos:.2f} cm"
        yield from _operators(Page(page.paper, turned.marks), fonts, subsets, pictures)
        yield "Q"


def _ink(colour: Colour) -> str:
    """The operator that sets the fill, or in capitals the stroke. A grey stays one, and needs only black ink."""
    parts = [f"{part / 255:.3g}" for part in colour]
    return f"{parts[0]} g" if is_grey(colour) else f"{' '.join(parts)} rg"


def _shape(fill: Fill, page_height: float) -> str:
    left, _, width, height = fill.area
    bottom = page_height - fill.area.bottom
    if not fill.is_line:
        return f"{left:.2f} {bottom:.2f} {width:.2f} {height:.2f} re f"
    if width < height:
        x = left + width / 2
        return f"{width:.2f} w {x:.2f} {bottom:.2f} m {x:.2f} {bottom + height:.2f} l S"
    y = bottom + height / 2
    return f"{height:.2f} w {left:.2f} {y:.2f} m {left + width:.2f} {y:.2f} l S"


def _stroke(stroke: Stroke, page_height: float) -> str:
    line = f"{stroke.x1:.2f} {page_height - stroke.y1:.2f} m {stroke.x2:.2f} {page_height - stroke.y2:.2f} l"
    return f"q {_ink(stroke.colour).upper()} {stroke.width:.2f} w {stroke.rounded:d} J {line} S Q"


def _text(label: Label, fonts: FontStack, subsets: dict[Face, Subset]) -> str:
    glyphs = (label.fonts or fonts).glyphs(label.text)
    shown = _shown(glyphs, label.size, subsets)
    # Readers turn right-to-left text around by themselves, even if it is stated.
    if all(map(_stands_alone, glyphs)) or has_right_to_left(label.text):
        return shown
    return f"/Span<</ActualText{_string(''.join(glyph.text for glyph in glyphs))}>>BDC {shown} EMC"


def _stands_alone(glyph: Glyph) -> bool:
    """Whether a reader can copy `glyph` as it comes. Scripts such as Devanagari reorder, split and stack letters."""
    return len(glyph.text) == 1 and not unicodedata.category(glyph.text).startswith("M")


def _shown(line: Sequence[Glyph], size: float, subsets: dict[Face, Subset]) -> str:
    operators = []
    for (font, up), glyphs in groupby(line, key=lambda glyph: (glyph.font, glyph.up)):
        subset = subsets.setdefault(font, Subset(font))
        shown = ""
        for glyph in glyphs:
            excess = glyph_width(font, glyph.id) / UNITS + glyph.right - glyph.advance
            shown += f"{_step_back(-glyph.right)}<{subset.code(glyph):04x}>{_step_back(excess)}"
        operators.append(f"/F{list(subsets).index(font)} {size:.2f} Tf {up * size:.2f} Ts")
        operators.append(f"[{shown.replace('><', '')}]TJ")
    return " ".join(operators)


def _step_back(ems: float) -> str:
    return f" {ems * 1000:.1f} " if ems else ""


def _embed(pdf: "_Objects", subset: Subset) -> int:
    program, name = subset.program(), subset.name
    stream = pdf.add_stream(program, f"/Length1 {len(program)}")
    descriptor = pdf.add(f"<</Type/FontDescriptor/FontName/{name}{subset.metrics()}/FontFile2 {stream} 0 R>>")
    glyphs = pdf.add(
        f"<</Type/Font/Subtype/CIDFontType2/BaseFont/{name}/FontDescriptor {descriptor} 0 R/CIDToGIDMap/Identity"
        f"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/W[1[{subset.widths()}]]>>"
    )
    return pdf.add(
        f"<</Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/Identity-H/DescendantFonts[{glyphs} 0 R]"
        f"/ToUnicode {pdf.add_stream(subset.to_unicode())} 0 R>>"
    )


def _embed_image(pdf: "_Objects", artwork: Artwork, width: float, height: float) -> int:
    image = artwork.for_print(width, height)
    space = "DeviceGray" if image.mode == "L" else "DeviceRGB"
    entries = f"/Subtype/Image/Width {image.width}/Height {image.height}/ColorSpace/{space}/BitsPerComponent 8"
    if artwork.is_photo:
        return pdf.add_packed(artwork.encoded(image), f"/Filter/DCTDecode{entries}")
    return pdf.add_stream(image.tobytes(), entries)


class _Objects:
    """A PDF's numbered objects. Only their offsets stay in memory."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets: list[int] = []
        self._written = file.write(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")

    def reserve(self) -> int:
        self._offsets.append(0)
        return len(self._offsets)

    def add(self, body: str | bytes, number: int | None = None) -> int:
        number = number or self.reserve()
        self._offsets[number - 1] = self._written
        content = body.encode() if isinstance(body, str) else body
        self._written += self._file.write(b"%d 0 obj\n%b\nendobj\n" % (number, content))
        return number

    def add_stream(self, content: bytes, entries: str = "") -> int:
        return self.add_packed(zlib.compress(content), f"/Filter/FlateDecode{entries}")

    def add_packed(self, packed: bytes, entries: str) -> int:
        head = f"<</Length {len(packed)}{entries}>>"
        return self.add(b"%b\nstream\n%b\nendstream" % (head.encode(), packed))

    def finish(self, catalog: int, info: int) -> None:
        size = len(self._offsets) + 1
        table = "".join(f"{offset:010d} 00000 n \n" for offset in self._offsets)
        trailer = f"trailer\n<</Size {size}/Root {catalog} 0 R/Info {info} 0 R>>\nstartxref\n{self._written}\n%%EOF\n"
        self._file.write(f"xref\n0 {size}\n0000000000 65535 f \n{table}{trailer}".encode())
