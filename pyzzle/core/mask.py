"""Grid sizes and masks, checked."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyzzle.core.symmetry import SYMMETRIES, cell_images, needs_square
from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, all_of, term

MAX_SIDE = 300

BoolGrid = NDArray[np.bool_]


def check_size(width: object, height: object) -> None:
    """Refuse sides that are not whole numbers from 1 to `MAX_SIDE`."""
    for name, side in (("width", width), ("height", height)):
        if isinstance(side, bool) or not isinstance(side, Integral) or not 1 <= int(side) <= MAX_SIDE:
            text = "The {name} must be a whole number from 1 to {most}, not {side!r}."
            raise PyzzleError(Message("bad_side", text, name=term(name), most=MAX_SIDE, side=side))


def full_mask(width: int, height: int) -> BoolGrid:
    """A read-only mask in which every cell is usable."""
    check_size(width, height)
    return as_mask(np.ones((height, width), dtype=bool))


def as_mask(rows: ArrayLike) -> BoolGrid:
    """A read-only copy of `rows`, which must be a rectangle of booleans with a usable cell."""
    try:
        given = np.asarray(rows)
    except ValueError:
        raise PyzzleError(Message("ragged_mask", "The mask is ragged: give every row the same length.")) from None
    if given.ndim != 2:
        raise PyzzleError("A mask must be a 2-D array of booleans, with True for a usable cell.")
    check_size(given.shape[1], given.shape[0])
    if given.dtype.kind not in "biuf" or not ((given == 0) | (given == 1)).all():
        raise PyzzleError("A mask may hold only True (usable) and False, or 1 and 0.")
    mask = given.astype(bool, order="C")
    if not mask.any():
        raise PyzzleError(
            Message("empty_mask", "The mask is all False, so no cell is usable. True marks a usable cell.")
        )
    mask.flags.writeable = False
    return mask


def as_size(size: object) -> tuple[int, int]:
    """A checked (width, height), from a pair or from the side of a square."""
    width, height = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    check_size(width, height)
    return int(width), int(height)  # type: ignore[arg-type]


def check_one_piece(mask: BoolGrid) -> None:
    """Refuse a mask that one connected grid cannot fill. A lone cell could hold no word anyway."""
    if mask.all():
        return
    from scipy import ndimage

    pieces = np.count_nonzero(np.bincount(ndimage.label(mask)[0].ravel())[1:] > 1)
    if pieces > 1:
        text = (
            "The mask is in {pieces} separate pieces, but a puzzle must be in one. "
            "Connect them, or use Mask(...).joined() (--join) or Mask(...).largest_piece()."
        )
        raise PyzzleError(Message("mask_in_pieces", text, pieces=pieces))


def largest_piece(mask: BoolGrid) -> BoolGrid:
    """The largest 4-connected part of a mask."""
    if mask.all():
        return mask
    from scipy import ndimage

    pieces, _ = ndimage.label(mask)
    largest: BoolGrid = pieces == 1 + np.bincount(pieces.ravel())[1:].argmax()
    return largest


def check_symmetry(mask: BoolGrid, symmetry: str, dense: bool) -> None:
    """Refuse a frame or a mask in which no connected grid with this symmetry could take the shape."""
    height, width = mask.shape
    if needs_square(symmetry) and width != height:
        text = "A quarter-turn needs a square grid, not {width}×{height}. Use half-turn, or equal sides."
        raise PyzzleError(Message("quarter_turn_needs_square", text, width=width, height=height))
    if not _is_symmetric(mask, symmetry):
        others = [
            other for other in SYMMETRIES if (width == height or not needs_square(other)) and _is_symmetric(mask, other)
        ]
        advice = (
            Message("shape_symmetries", "It has {others} symmetry.", others=all_of([*map(term, others)]))
            if others
            else Message("shape_has_no_symmetry", "It has no symmetry.")
        )
        text = "The shape does not have {symmetry} symmetry, so no grid that fills it can. {advice}"
        raise PyzzleError(Message("shape_not_symmetric", text, symmetry=term(symmetry), advice=advice))
    # With two even sides no word passes through the centre, so the words must form a ring around it.
    is_turned = symmetry not in ("left-right", "top-bottom")
    if is_turned and width % 2 == height % 2 == 0 and min(width, height) == 2 and not dense:
        text = "No connected {width}×{height} grid has {symmetry} symmetry. Use a larger or an odd side."
        raise PyzzleError(
            Message("no_connected_symmetric_grid", text, width=width, height=height, symmetry=term(symmetry))
        )


def _is_symmetric(mask: BoolGrid, symmetry: str) -> bool:
    images = cell_images(symmetry, mask.shape[1], mask.shape[0], *np.indices(mask.shape))
    return all((mask[image] == mask).all() for image in images)


def own_symmetry(mask: BoolGrid) -> str | None:
    """A half-turn, or for a shape that lacks it, the mirroring that it has."""
    return next((each for each in ("half-turn", "left-right", "top-bottom") if _is_symmetric(mask, each)), None)
