"""Pages as PNG."""

from functools import lru_cache
from typing import Any, BinaryIO

import numpy as np
from fontTools.pens.basePen import BasePen
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray
from PIL import Image

from pyzzle.errors import PyzzleError
from pyzzle.render.layout.colours import hex_of, is_grey
from pyzzle.render.layout.page import DPI, Fill, Mark, Page, Picture, Stroke, ink_of
from pyzzle.render.text.faces import Face
from pyzzle.render.text.fonts import FontStack
from pyzzle.render.text.shaping import UNITS, draw_glyph
from pyzzle.text.messages import Message

_MOST_PIXELS = 150_000_000  # Each takes four bytes while it is drawn.
_LONGEST_SIDE = 2**15 - 1


def write_png(page: Page, fonts: FontStack, file: BinaryIO, *, dpi: int = DPI) -> None:
    """Write `page` as a PNG, greyscale unless it has colour, whatever the Matplotlib settings are."""
    dot = 72 / dpi
    width, height = (max(1, round(side / dot)) for side in (page.paper.width, page.paper.height))
    if width * height > _MOST_PIXELS or max(width, height) > _LONGEST_SIDE:
        text = (
            "At {dpi:,} dpi the picture would have {width:,} × {height:,} pixels, which is too many. "
            "Lower dpi= (--dpi), or save it as PDF or SVG."
        )
        raise PyzzleError(Message("large_picture", text, dpi=dpi, width=width, height=height))
    renderer = RendererAgg(width, height, dpi)
    pixels = np.asarray(renderer.buffer_rgba())
    pixels.fill(255)
    pen = renderer.new_gc()
    pen.set_linewidth(0)
    pen.set_snap(False)
    for mark in page.marks:
        if isinstance(mark, Fill):
            left, top, across, down = (length / dot for length in mark.area)
            rows = _span(top, down, height, mark.is_line and down < across)
            columns = _span(left, across, width, mark.is_line and across < down)
            pixels[rows, columns, :3] = ink_of(mark)
            continue
        if isinstance(mark, Picture):
            _paste(mark, pixels, dot)
            continue
        if isinstance(mark, Stroke):
            _stroke(mark, renderer, height, dot)
            continue
        size, x, y = mark.size / dot, mark.left / dot, height - round(mark.baseline / dot)
        ink = to_rgb(hex_of(ink_of(mark)))
        for glyph in (mark.fonts or fonts).glyphs(mark.text):
            if (outline := _outline(glyph.font, glyph.id)) is not None:
                place = Affine2D.from_values(size, 0, 0, size, x + glyph.right * size, y + glyph.up * size)
                renderer.draw_path(pen, outline, place, ink)
            x += glyph.advance * size
    channels = pixels[..., :3] if any(map(_has_colour, page.marks)) else pixels[..., 0]
    Image.fromarray(channels).save(file, format="PNG", dpi=(dpi, dpi), compress_level=4)


def _has_colour(mark: Mark) -> bool:
    return mark.artwork.image.mode != "L" if isinstance(mark, Picture) else not is_grey(ink_of(mark))


def _paste(picture: Picture, pixels: NDArray[np.uint8], dot: float) -> None:
    left, top, across, down = (round(length / dot) for length in picture.area)
    image = picture.artwork.image.resize((max(1, across), max(1, down)), Image.Resampling.LANCZOS, reducing_gap=3)
    target = pixels[max(0, top) : max(0, top + down), max(0, left) : max(0, left + across), :3]
    target[:] = np.asarray(image.convert("RGB"))[max(0, -top) :, max(0, -left) :][: len(target), : target.shape[1]]


def _span(start: float, length: float, side: int, is_thin: bool) -> slice:
    """The pixels that a fill covers one way. Like lines get the same thickness at any resolution, and never none."""
    first, thickness = round(start), max(1, round(length))
    if not is_thin:
        return slice(max(0, first), max(0, round(start + length)))
    if start + length > side - 0.5:  # The last line of a cropped grid stays at the edge.
        first = side - thickness
    return slice(first, first + thickness)


def _stroke(stroke: Stroke, renderer: RendererAgg, height: int, dot: float) -> None:
    pen = renderer.new_gc()
    pen.set_snap(False)
    pen.set_linewidth(stroke.width)
    pen.set_capstyle("round" if stroke.rounded else "butt")
    pen.set_foreground(hex_of(stroke.colour))
    line = Path([(stroke.x1, stroke.y1), (stroke.x2, stroke.y2)])
    renderer.draw_path(pen, line, Affine2D.from_values(1 / dot, 0, 0, -1 / dot, 0, height))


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
