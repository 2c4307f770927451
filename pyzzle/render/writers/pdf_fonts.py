"""The fonts inside a PDF, holding only the glyphs that it uses."""

import hashlib
import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from pyzzle.render.text.faces import Face
from pyzzle.render.text.shaping import UNITS, Glyph, draw_glyph, glyph_width

_ASCENT, _DESCENT = 0.88, -0.22  # These heights are in ems.
_MOST_MAPPINGS = 100  # The CMap format allows no more than this in one block.


class Subset:
    """The used glyphs of a font, numbered from 1 as they first appear."""

    def __init__(self, face: Face) -> None:
        self._face = face
        self._codes: dict[tuple[int, str], int] = {}

    def code(self, glyph: Glyph) -> int:
        """The number of `glyph`. One shape that stands for two texts gets two, so that each is copied as typed."""
        return self._codes.setdefault((glyph.id, glyph.text), len(self._codes) + 1)

    @property
    def name(self) -> str:
        """The font's name after a tag of six capitals, which marks a subset."""
        stem = "".join(char for char in self._face.file.stem if char.isascii() and char.isalnum())[:50] or "Font"
        if self._face.number:
            stem += f"-{self._face.number}"
        digest = hashlib.sha256(repr((stem, list(self._codes))).encode()).digest()
        return "".join(chr(ord("A") + byte % 26) for byte in digest[:6]) + "+" + stem

    def widths(self) -> str:
        """The widths from glyph 1 on, in thousandths of an em."""
        return " ".join(f"{glyph_width(self._face, index) * 1000 / UNITS:.2f}" for index, _ in self._codes)

    def metrics(self) -> str:
        """The measurements that a font descriptor needs."""
        return (
            f"/Flags 4/FontBBox[-1100 -500 2000 1300]/ItalicAngle 0/Ascent {_ASCENT * 1000:.0f}"
            f"/Descent {_DESCENT * 1000:.0f}/CapHeight 730/StemV 80"
        )

    def program(self) -> bytes:
        """A TrueType font. It is rebuilt from outlines, so that CFF, variable and collection files all embed alike."""
        outlines, metrics = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (0, 0)}
        for (index, _), code in self._codes.items():
            pen = TTGlyphPen(None)
            draw_glyph(self._face, index, Cu2QuPen(pen, max_err=1))
            outline = outlines[f"g{code}"] = pen.glyph()
            outline.recalcBounds(None)
            metrics[f"g{code}"] = (glyph_width(self._face, index), outline.xMin)
        builder = FontBuilder(UNITS, isTTF=True)
        builder.updateHead(created=2**31, modified=2**31)  # The clock would make each file differ.
        builder.setupGlyphOrder(list(outlines))
        builder.setupCharacterMap({})
        builder.setupGlyf(outlines)
        builder.setupHorizontalMetrics(metrics)
        builder.setupHorizontalHeader(ascent=round(_ASCENT * UNITS), descent=round(_DESCENT * UNITS))
        builder.setupNameTable({"familyName": self.name, "styleName": "Regular", "psName": self.name})
        builder.setupPost(keepGlyphNames=False)
        program = io.BytesIO()
        builder.save(program)
        return program.getvalue()

    def to_unicode(self) -> bytes:
        """The CMap that lets a reader select and search the text."""
        pairs = [f"<{code:04x}><{text.encode('utf-16-be').hex()}>" for (_, text), code in self._codes.items() if text]
        lines = [
            "/CIDInit/ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def",
            "/CMapName/Adobe-Identity-UCS def/CMapType 2 def",
            "1 begincodespacerange\n<0000><ffff>\nendcodespacerange",
        ]
        for start in range(0, len(pairs), _MOST_MAPPINGS):
            block = pairs[start : start + _MOST_MAPPINGS]
            lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
        return "\n".join([*lines, "endcmap CMapName currentdict/CMap defineresource pop end end"]).encode()
