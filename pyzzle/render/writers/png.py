"""Pages as PNG."""

from functools import lru_cache
from typing import Any, BinaryIO

import numpy as np
from fontTools.pens.basePen import BasePen
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from pyzzle.render.layout.page import DOT, DPI, Fill, Page, Stroke
from pyzzle.render.text.faces import Face
from pyzzle.render.text.fonts import FontStack
from pyzzle.render.text.shaping import UNITS, draw_glyph


def write_png(page: Page, fonts: FontStack, file: BinaryIO) -> None:
    """Write `page` as a PNG at 300 dpi, greyscale unless it has strokes, whatever the Matplotlib settings are."""
    width, height = (round(side / DOT) for side in (page.paper.width, page.paper.height))
    renderer = RendererAgg(width, height, DPI)
    pixels = np.asarray(renderer.buffer_rgba())
    pixels.fill(255)
    pen = renderer.new_gc()
    pen.set_linewidth(0)
    pen.set_snap(False)
    for mark in page.marks:
        if isinstance(mark, Fill):
            area = mark.area
            left, top, right, bottom = (round(edge / DOT) for edge in (area.left, area.top, area.right, area.bottom))
            pixels[top:bottom, left:right, :3] = round(255 * mark.grey)
            continue
        if isinstance(mark, Stroke):
            _stroke(mark, renderer, height)
            continue
        size, x, y = mark.size / DOT, mark.left / DOT, height - round(mark.baseline / DOT)
        for glyph in fonts.glyphs(mark.text):
            if (outline := _outline(glyph.font, glyph.id)) is not None:
                place = Affine2D.from_values(size, 0, 0, size, x + glyph.right * size, y + glyph.up * size)
                renderer.draw_path(pen, outline, place, (mark.grey,) * 3)
            x += glyph.advance * size
    channels = pixels[..., :3] if any(isinstance(mark, Stroke) for mark in page.marks) else pixels[..., 0]
    Image.fromarray(channels).save(file, format="PNG", dpi=(DPI, DPI), compress_level=4)


def _stroke(stroke: Stroke, renderer: RendererAgg, height: int) -> None:
    pen = renderer.new_gc()
    pen.set_snap(False)
    pen.set_linewidth(stroke.width)
    pen.set_capstyle("round" if stroke.rounded else "butt")
    pen.set_foreground("#" + bytes(stroke.colour).hex())
    line = Path([(stroke.x1, stroke.y1), (stroke.x2, stroke.y2)])
    renderer.draw_path(pen, line, Affine2D.from_values(1 / DOT, 0, 0, -1 / DOT, 0, height))


@lru_cache(maxsize=4096)
def _outline(font: Face, index: int) -> Path | None:
    pen = _PathPen()
    draw_glyph(font, index, pen)
    if not pen.points:
        return None
    path = Path(np.array(pen.points) / UNITS, pen.codes)
    path.should_simplify = False
    return path


class _PathPen(BasePen):  # type: ignore[misc]  # fontTools has no annotations.
    def __init__(self) -> None:
        super().__init__(None)
        self.points: list[Any] = []
        self.codes: list[Any] = []

    def _add(self, code: Any, *points: Any) -> None:
        self.points += points
        self.codes += [code] * len(points)

    def _moveTo(self, point: Any) -> None:
        self._add(Path.MOVETO, point)

    def _lineTo(self, point: Any) -> None:
        self._add(Path.LINETO, point)

    def _curveToOne(self, *points: Any) -> None:
        self._add(Path.CURVE4, *points)

    def _closePath(self) -> None:
        self._add(Path.CLOSEPOLY, (0, 0))
