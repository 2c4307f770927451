"""The shape in an image."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from pyzzle.core.mask import BoolGrid
from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath
from pyzzle.render.images import name_of_image, opened_image
from pyzzle.shapes.scaling import cropped, fitted, reduced, size_for, without_specks
from pyzzle.text.messages import Message

_WORKING_SIDE = 2400
_DEFAULT_AREA = 31 * 31


def image_cells(source: FilePath | Image.Image, width: int | None, height: int | None, invert: bool) -> BoolGrid:
    """The opaque or dark part of an image, cropped and fitted to the grid."""
    name = name_of_image(source)
    with opened_image(source) as image:
        levels = _strength(ImageOps.exif_transpose(image))
    ink = _ink(levels) ^ bool(invert)
    if ink.any():
        ink = reduced(cropped(ink), _WORKING_SIDE)
    if not ink.any():
        text = "{image} shows no shape. Use a solid dark shape on a light or transparent background."
        raise PyzzleError(Message("image_without_shape", text, image=name))
    ink = cropped(without_specks(ink))
    aspect = ink.shape[1] / ink.shape[0]
    width, height = size_for(aspect, width, height, (_DEFAULT_AREA / aspect) ** 0.5)
    return without_specks(fitted(ink, width, height), least=4)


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
