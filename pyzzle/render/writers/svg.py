"""Pages as SVG. Letters are outlines, which look the same in a program that lacks the fonts, or else live text."""

from functools import partial
from html import escape
from typing import BinaryIO

import regex
from bidi import get_base_level
from fontTools.pens.svgPathPen import SVGPathPen

from pyzzle.render.layout.colours import hex_of
from pyzzle.render.layout.page import Fill, Label, Page, Picture, Stroke, ink_of
from pyzzle.render.text.faces import Face, family_of, is_bold, warn_if_embedding_is_banned
from pyzzle.render.text.fonts import FontStack
from pyzzle.render.text.shaping import UNITS, draw_glyph


def write_svg(page: Page, fonts: FontStack, file: BinaryIO, *, live_text: bool = False) -> None:
    """Write `page` at its true size. Each line of outlined text is named by an `aria-label`."""
    used: dict[tuple[Face, int], int] = {}
    text = partial(_live_text, fonts=fonts) if live_text else partial(_outlined_text, fonts=fonts, used=used)
    body = [text(mark) if isinstance(mark, Label) else _shape(mark) for mark in page.marks]
    for face in dict.fromkeys(face for face, _ in used):
        warn_if_embedding_is_banned(face)
    width, height = page.paper.width, page.paper.height
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width:g}pt" height="{height:g}pt" viewBox="0 0 {width:g} {height:g}">',
        "<defs>",
        *(f'<path id="g{number}" d="{_outline(*glyph)}"/>' for glyph, number in used.items()),
        "</defs>",
        f'<rect width="{width:g}" height="{height:g}" fill="#fff"/>',
        *body,
        "</svg>\n",
    ]
    file.write("\n".join(lines).encode())


def _shape(mark: Fill | Stroke | Picture) -> str:
    if isinstance(mark, Stroke):
        return (
            f'<path d="M{mark.x1:.2f} {mark.y1:.2f}L{mark.x2:.2f} {mark.y2:.2f}" stroke="{hex_of(mark.colour)}" '
            f'stroke-width="{mark.width:.2f}" stroke-linecap="{"round" if mark.rounded else "butt"}"/>'
        )
    left, top, width, height = mark.area
    place = f'x="{left:.2f}" y="{top:.2f}" width="{width:.2f}" height="{height:.2f}"'
    if isinstance(mark, Picture):
        return f'<image {place} preserveAspectRatio="none" xlink:href="{mark.artwork.as_address(width, height)}"/>'
    return f'<rect {place} fill="{hex_of(ink_of(mark))}"/>'


def _live_text(label: Label, fonts: FontStack) -> str:
    fonts = label.fonts or fonts
    families = dict.fromkeys(family_of(run.font).replace("\\", "").replace("'", "") for run in fonts.runs(label.text))
    named = "".join(f"'{family}', " for family in families) + "sans-serif"
    x, placing = label.left, ""
    if regex.fullmatch(r"\X", label.text):  # A cell's letter stays centred when an editor changes its font.
        x, placing = x + fonts.width(label.text) * label.size / 2, ' text-anchor="middle"'
    elif get_base_level(label.text):
        x, placing = x + fonts.width(label.text) * label.size, ' direction="rtl" unicode-bidi="embed"'
    if any(is_bold(run.font) for run in fonts.runs(label.text)):
        placing += ' font-weight="bold"'
    return (
        f'<text x="{x:.2f}" y="{label.baseline:.2f}"{placing} font-family="{escape(named)}" '
        f'font-size="{label.size:.2f}" fill="{hex_of(ink_of(label))}" xml:space="preserve">{escape(label.text)}</text>'
    )


def _outlined_text(label: Label, fonts: FontStack, used: dict[tuple[Face, int], int]) -> str:
    uses, x = "", 0.0
    for glyph in (label.fonts or fonts).glyphs(label.text):
        number = used.setdefault((glyph.font, glyph.id), len(used))
        uses += f'<use xlink:href="#g{number}" x="{(x + glyph.right) * UNITS:.0f}" y="{glyph.up * UNITS:.0f}"/>'
        x += glyph.advance
    scale = label.size / UNITS
    return (
        f'<g role="img" aria-label="{escape(label.text)}" fill="{hex_of(ink_of(label))}" '
        f'transform="matrix({scale:.6f} 0 0 {-scale:.6f} {label.left:.2f} {label.baseline:.2f})">{uses}</g>'
    )


def _outline(font: Face, index: int) -> str:
    pen = SVGPathPen(None, ntos="{:g}".format)
    draw_glyph(font, index, pen)
    return str(pen.getCommands())
