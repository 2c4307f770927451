"""Telling what kind of shape an argument gives."""

import os
from difflib import get_close_matches
from pathlib import Path

import numpy as np
import regex
from numpy.typing import ArrayLike

from pyzzle.errors import PyzzleError, warn
from pyzzle.files import FilePath, as_path, decode, read_bytes
from pyzzle.shapes.mask import Mask
from pyzzle.shapes.outlines import NAMES
from pyzzle.text.messages import quoted

_TEXT_PREFIX = "text:"
_LOOKS_LIKE_PATH = regex.compile(r".[/\\]|[/\\].|\.[A-Za-z][A-Za-z0-9]{1,4}$")
_LOWER_CASE_WORD = regex.compile(r"[a-z][a-z_ -]{2,}")
_DRAWING_SUFFIXES = ("", ".txt", ".text", ".asc", ".mask")
_FINE_SIDE = 150


def mask_for(shape: Mask | ArrayLike | FilePath, width: int | None = None, height: int | None = None) -> Mask:
    """The mask for a `Mask`, an array, a name, the path of an image or a drawing, a drawing, or a short text.

    Text that could be taken for a name or a path needs the prefix "text:". Without a size, arrays and
    drawings keep theirs, and other shapes get one at which they can be recognised.
    """
    if isinstance(shape, os.PathLike):
        return _from_file(as_path(shape), width, height)
    if not isinstance(shape, str):
        return Mask(shape).resized(width, height)
    if shape.startswith(_TEXT_PREFIX):
        return Mask.from_text(shape.removeprefix(_TEXT_PREFIX), width, height)
    if len(shape.splitlines()) > 1:
        return Mask.from_drawing(shape, width, height)
    shape = shape.strip()
    if shape.lower() in NAMES:
        return Mask.named(shape, width, height)
    if _LOOKS_LIKE_PATH.search(shape) or os.path.isfile(shape):  # noqa: PTH113 (Path raises on an overlong name.)
        return _from_file(as_path(shape), width, height)
    nearest = get_close_matches(shape.lower(), NAMES, n=1, cutoff=0.75)
    if nearest or _LOWER_CASE_WORD.fullmatch(shape):
        advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from {', '.join(NAMES)}, or give a file."
        raise PyzzleError(
            f"Unknown shape {quoted(shape)}. {advice} To draw its letters, give {quoted(_TEXT_PREFIX + shape)}."
        )
    return Mask.from_text(shape, width, height)


def portable(shape: Mask | ArrayLike | FilePath) -> object:
    """A checked shape in plain values that name no file. An image becomes rows that are fine enough to be resized."""
    mask = mask_for(shape)
    if isinstance(shape, str | os.PathLike):
        if not os.path.isfile(as_path(shape) if isinstance(shape, os.PathLike) else os.path.expanduser(shape)):  # noqa: PTH111, PTH113
            return shape
        if Path(shape).suffix.lower() not in _DRAWING_SUFFIXES:
            mask = mask_for(shape, *((_FINE_SIDE, None) if mask.width > mask.height else (None, _FINE_SIDE)))
    return np.asarray(mask).tolist()


def _from_file(path: Path, width: int | None, height: int | None) -> Mask:
    if not os.path.exists(path):  # noqa: PTH110
        raise PyzzleError(f"There is no file {str(path)!r}. {_advice_on_missing(path)}")
    if path.suffix.lower() not in _DRAWING_SUFFIXES:
        return Mask.from_image(path, width, height)
    content = read_bytes(path)
    try:
        notes: list[str] = []
        mask = Mask.from_drawing(decode(content, None, notes), width, height)
    except PyzzleError as error:
        raise PyzzleError(f"Cannot read {str(path)!r} as a drawing. {error}") from None
    for note in notes:
        warn(note)
    return mask


def _advice_on_missing(path: Path) -> str:
    try:
        nearest = get_close_matches(path.name, [entry.name for entry in path.parent.iterdir()], n=1, cutoff=0.7)
    except (OSError, ValueError):
        nearest = []
    if nearest:
        return f"Did you mean {str(path.parent / nearest[0])!r}?"
    return f"Check the path, or put {_TEXT_PREFIX!r} before it to draw its letters."
