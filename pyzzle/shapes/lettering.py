"""The shape of a character or a short text."""

import numpy as np
import regex
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from pyzzle.core.mask import BoolGrid
from pyzzle.errors import PyzzleError, warn
from pyzzle.render.text.faces import Face
from pyzzle.render.text.fonts import FontStack, bundled_fonts
from pyzzle.shapes.scaling import cropped, fitted, joined, size_for
from pyzzle.text.messages import quoted

MAX_CHARACTERS = 12
_EM = 300
# Four cells let words cross inside a stroke, even where it slants.
_STROKE_CELLS = 4
_DEFAULT_STROKE_CELLS = 4.5
_THIN_STROKE_CELLS = 2.2
# In bolder type the gaps between the strokes of a kanji close.
_MAX_GROWTH = 0.025 * _EM


def text_cells(text: object, width: int | None, height: int | None) -> BoolGrid:
    """`text` in bold letters, fitted to the grid and joined into one piece."""
    if (
        not isinstance(text, str)
        or len(text.splitlines()) != 1
        or len(regex.findall(r"\X", text[:999])) > MAX_CHARACTERS
    ):
        raise PyzzleError(f"A text shape is one line of 1 to {MAX_CHARACTERS} characters, not {quoted(text)}.")
    ink = _typeset(text.strip())
    stroke = _stroke_width(ink)
    boldest = stroke + 2 * _MAX_GROWTH
    default_height = max(21, ink.shape[0] / boldest * _DEFAULT_STROKE_CELLS + 1)
    width, height = size_for(ink.shape[1] / ink.shape[0], width, height, default_height)
    cell = max(ink.shape[1] / width, ink.shape[0] / height)
    growth = min((_STROKE_CELLS * cell - stroke) / 2, _MAX_GROWTH)
    if growth > 0:
        ink = cropped(ndimage.distance_transform_edt(~np.pad(ink, int(growth) + 1)) <= growth)
    cells = joined(fitted(ink, width, height))
    if boldest / cell < _THIN_STROKE_CELLS:
        warn(f"At {width}×{height} the strokes of {quoted(text)} are too thin for crossing words. Use a larger grid.")
    return cells


def _typeset(text: str) -> BoolGrid:
    regular = bundled_fonts().faces
    fonts = FontStack((Face(regular[0].file.with_name("DejaVuSans-Bold.ttf")), *regular))
    try:
        runs = fonts.runs(text)
    except PyzzleError:
        raise PyzzleError(f"No available font can draw all of {quoted(text)}. Use an image of it instead.") from None
    page = Image.new("L", (round((sum(run.width for run in runs) + 2) * _EM), 2 * _EM))
    left = float(_EM)
    for run in runs:
        font = ImageFont.truetype(run.font.file, _EM, run.font.number)
        ImageDraw.Draw(page).text((left, 1.4 * _EM), run.text, fill=255, font=font, anchor="ls")
        left += font.getlength(run.text)
    ink = np.asarray(page) >= 128
    if not ink.any():
        raise PyzzleError(f"The text {quoted(text)} has no visible character.")
    return cropped(ink)


def _stroke_width(ink: BoolGrid) -> float:
    # Across a stroke the depth rises evenly from 0 to half the width, so its mean is a quarter of the width.
    return 4 * float(ndimage.distance_transform_edt(np.pad(ink, 1))[1:-1, 1:-1][ink].mean())
