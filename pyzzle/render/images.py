"""Reading a user's image, within limits, and preparing it for print."""

import io
import os
import warnings
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image, ImageChops, ImageOps

from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, as_path, read_bytes
from pyzzle.render.layout.colours import WHITE, Colour
from pyzzle.text.messages import Message

MOST_PIXELS = 50_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_FINEST_DPI = 600


@dataclass(frozen=True, eq=False)
class Artwork:
    """An upright, opaque image in grey or RGB. One that `is_photo` came from a JPEG, and may be stored as one."""

    image: Image.Image
    is_photo: bool = False

    @property
    def aspect(self) -> float:
        """Its width over its height."""
        return self.image.width / self.image.height

    def for_print(self, width: float, height: float) -> Image.Image:
        """The image with no more pixels than a press can show in `width` × `height` points."""
        across, down = (max(1, round(side * _FINEST_DPI / 72)) for side in (width, height))
        if across >= self.image.width:
            return self.image
        return self.image.resize((across, down), Image.Resampling.LANCZOS, reducing_gap=3)

    def encoded(self, image: Image.Image) -> bytes:
        """`image`, which is a size of this one, as a JPEG file for a photo and otherwise as a PNG."""
        file = io.BytesIO()
        image.save(file, format="JPEG" if self.is_photo else "PNG", quality=92, subsampling=0)
        return file.getvalue()

    def as_address(self, width: float, height: float) -> str:
        """A data URL, by which SVG and HTML hold the image for `width` × `height` points."""
        content = b64encode(self.encoded(self.for_print(width, height))).decode()
        return f"data:image/{'jpeg' if self.is_photo else 'png'};base64,{content}"


def load_artwork(path: FilePath, background: Colour = WHITE) -> Artwork:
    """The image in a file of at most 64 MB and 50 million pixels. Raises `PyzzleError` if it cannot be used.

    Its transparent parts become `background`, since printers ask for flattened files.
    """
    try:
        facts = as_path(path).stat()
    except OSError:
        return _artwork.__wrapped__(path, background, ())  # Reading it names the cause.
    return _artwork(os.fspath(path), background, (facts.st_ino, facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size))


def name_of_image(source: FilePath | Image.Image) -> str:
    """How a message opens when it speaks of `source`."""
    if isinstance(source, Image.Image):
        return Message("the_image", "The image")
    return Message("the_image_file", "The image {source!r}", source=str(source))


@contextmanager
def opened_image(source: FilePath | Image.Image) -> Iterator[Image.Image]:
    """The image, not yet decoded. If it is too large, or proves to be damaged meanwhile, a `PyzzleError` says so."""
    name = name_of_image(source)
    text = "{image} has more than {millions} million pixels. Scale it down."
    too_large = PyzzleError(Message("large_image", text, image=name, millions=MOST_PIXELS // 10**6))
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            if not isinstance(source, Image.Image):
                source = Image.open(io.BytesIO(read_bytes(source)), formats=_FORMATS)
            if source.width * source.height > MOST_PIXELS:
                raise too_large
            yield source
    except PyzzleError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):  # Pillow's decoders raise all of these.
        text = "{image} is damaged, or is not one of {formats}. Save it as a PNG."
        raise PyzzleError(Message("damaged_image", text, image=name, formats=", ".join(_FORMATS))) from None


@lru_cache(maxsize=2)  # Every page of a book asks for the same picture.
def _artwork(path: FilePath, background: Colour, _version: tuple[int, ...]) -> Artwork:
    with opened_image(path) as source:
        image = _in_eight_bits(ImageOps.exif_transpose(source))
        flat = _in_srgb(image)
        if image.has_transparency_data:
            flat = Image.composite(flat, Image.new("RGB", flat.size, background), image.convert("RGBA"))
    flat.info.clear()  # A photo's place and time must not travel with the sheet.
    grey = flat.convert("L")
    is_grey = ImageChops.difference(flat, grey.convert("RGB")).getbbox() is None
    return Artwork(grey if is_grey else flat, source.format in ("JPEG", "MPO"))


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow would clip deep greys to white instead of scaling them."""
    if not image.mode.startswith(("I", "F")):
        return image
    values = np.nan_to_num(np.asarray(image, dtype=np.float32))
    white = max(1 if image.mode == "F" else 2**16 - 1, values.max())
    grey = Image.fromarray((values.clip(0) / white * 255).round().astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(values != image.info["transparency"]))
    return grey


def _in_srgb(image: Image.Image) -> Image.Image:
    """The colours as the image's profile means them, or as they stand if it has no usable one."""
    plain = image.convert("RGBA").convert("RGB")
    if profile := image.info.get("icc_profile"):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            source = image if image.mode == "CMYK" else plain
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(source, io.BytesIO(profile), srgb, outputMode="RGB") or plain
    return plain
