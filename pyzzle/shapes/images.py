"""The shape in an image."""

import io
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from pyzzle.core.mask import BoolGrid
from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, read_bytes
from pyzzle.shapes.scaling import cropped, fitted, reduced, size_for, without_specks
from pyzzle.text.messages import Message

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_MAX_PIXELS = 50_000_000
_WORKING_SIDE = 2400
_DEFAULT_AREA = 31 * 31


def image_cells(source: FilePath | Image.Image, width: int | None, height: int | None, invert: bool) -> BoolGrid:
    """The opaque or dark part of an image, cropped and fitted to the grid."""
    name = (
        Message("the_image", "The image")
        if isinstance(source, Image.Image)
        else Message("the_image_file", "The image {source!r}", source=str(source))
    )
    ink = _ink(_levels(source, name)) ^ bool(invert)
    if ink.any():
        ink = reduced(cropped(ink), _WORKING_SIDE)
    if not ink.any():
        text = "{image} shows no shape. Use a solid dark shape on a light or transparent background."
        raise PyzzleError(Message("image_without_shape", text, image=name))
    ink = cropped(without_specks(ink))
    aspect = ink.shape[1] / ink.shape[0]
    width, height = size_for(aspect, width, height, (_DEFAULT_AREA / aspect) ** 0.5)
    return without_specks(fitted(ink, width, height), least=4)


def _levels(source: FilePath | Image.Image, name: str) -> NDArray[np.uint8]:
    text = "{image} has more than {millions} million pixels. Scale it down."
    too_large = PyzzleError(Message("large_image", text, image=name, millions=_MAX_PIXELS // 10**6))
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            if not isinstance(source, Image.Image):
                source = Image.open(io.BytesIO(read_bytes(source)), formats=_FORMATS)
        if source.width * source.height > _MAX_PIXELS:
            raise too_large
        return _strength(ImageOps.exif_transpose(source))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):  # Pillow's decoders raise all of these.
        text = "{image} is damaged, or is not one of {formats}. Save it as a PNG."
        raise PyzzleError(Message("damaged_image", text, image=name, formats=", ".join(_FORMATS))) from None


def _strength(image: Image.Image) -> NDArray[np.uint8]:
    """How strongly each pixel belongs to the shape, from 0 to 255."""
    if image.mode.startswith(("I", "F")):  # Pillow would clip these to 8 bits instead of scaling them.
        values = np.nan_to_num(np.asarray(image, dtype=np.float32))
        clear = values == image.info.get("transparency", np.nan)
        if clear.any():
            return np.where(clear, 0, 255).astype(np.uint8)
        return np.asarray(255 - (values - values.min()) / (np.ptp(values) or 1) * 255, dtype=np.uint8)
    if image.has_transparency_data:
        image = image.convert("RGBA")
        alpha = np.asarray(image.getchannel("A"))
        if alpha.min() < 128:
            return alpha
    return 255 - np.asarray(image.convert("L"), dtype=np.uint8)


def _ink(levels: NDArray[np.uint8]) -> BoolGrid:
    """Split the levels by Otsu's method, which finds a pale shape on white and a black one on grey alike."""
    counts = np.array(Image.fromarray(levels).histogram(), dtype=float)
    below, sums = counts.cumsum(), (counts * np.arange(256)).cumsum()
    spread = (sums[-1] * below - sums * below[-1]) ** 2 / np.maximum(below * (below[-1] - below), 1)
    return levels > spread.argmax() if np.count_nonzero(counts) > 1 else np.zeros(levels.shape, dtype=bool)
