"""Turning a page's geometry into ink."""

import threading
from typing import BinaryIO, cast

import matplotlib.style
import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from pyzzle.render.fonts import FontStack
from pyzzle.render.page import DPI, Fill, Label, Page

# Hinting would make text wider or narrower than the layout measured.
_STYLE = {"text.hinting": "no_hinting"}
# rcParams are global: two threads that swap them at once would restore each other's.
_STYLE_LOCK = threading.Lock()


def write_png(page: Page, fonts: FontStack, file: BinaryIO) -> None:
    """Write `page` as a greyscale PNG at 300 dpi, whatever the user's Matplotlib settings are."""
    width, height = (round(side * DPI / 72) for side in (page.paper.width, page.paper.height))
    with _STYLE_LOCK, matplotlib.style.context(["default", _STYLE]):
        renderer = RendererAgg(width, height, DPI)
        pixels = np.asarray(renderer.buffer_rgba())
        pixels.fill(255)
        draw_page(page, fonts, renderer)
    Image.fromarray(pixels[..., 0]).save(file, format="PNG", dpi=(DPI, DPI))


def draw_page(page: Page, fonts: FontStack, renderer: RendererBase) -> None:
    """Draw `page` with a Matplotlib renderer whose canvas is the size of the paper."""
    pen = renderer.new_gc()
    pen.set_linewidth(0)
    for mark in page.marks:
        if isinstance(mark, Fill):
            _draw_fill(mark, renderer, pen)
        else:
            _draw_label(mark, fonts, renderer, pen)
    pen.restore()


def _draw_fill(fill: Fill, renderer: RendererBase, pen: GraphicsContextBase) -> None:
    scale, page_height = _scale_and_height(renderer)
    left, top, width, height = (length * scale for length in fill.area)
    place = Affine2D.from_values(width, 0, 0, -height, left, page_height - top)
    renderer.draw_path(pen, Path.unit_rectangle(), place, (fill.grey,) * 3)


def _draw_label(label: Label, fonts: FontStack, renderer: RendererBase, pen: GraphicsContextBase) -> None:
    scale, page_height = _scale_and_height(renderer)
    y = label.baseline * scale if renderer.flipy() else page_height - label.baseline * scale
    pen.set_foreground((label.grey,) * 3)
    left = label.left
    for run in fonts.runs(label.text):
        font = FontProperties(fname=run.font, size=label.size)
        renderer.draw_text(pen, left * scale, y, run.text, font, 0, ismath=False)
        left += run.width * label.size


def _scale_and_height(renderer: RendererBase) -> tuple[float, float]:
    return cast(float, renderer.points_to_pixels(1.0)), renderer.get_canvas_width_height()[1]
