"""Bringing a picture to the size of a grid, then joining its pieces and dropping its specks."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet

from pyzzle.core.mask import MAX_SIDE, BoolGrid, check_size
from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message

_SPECK_SHARE = 0.01


def size_for(aspect: float, width: int | None, height: int | None, default_height: float) -> tuple[int, int]:
    """The width and height, with a missing side taken from `aspect`, which is width over height."""
    check_size(1 if width is None else width, 1 if height is None else height)
    if height is None:
        exact_height = min(default_height if width is None else width / aspect, MAX_SIDE)
        if width is None:
            exact_height = min(exact_height, MAX_SIDE / aspect)
            width = _side(exact_height * aspect)
        height = _side(exact_height)
    return int(_side(height * aspect) if width is None else width), int(height)


def cropped(ink: BoolGrid) -> BoolGrid:
    """`ink` without its empty margins."""
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def stretched(ink: BoolGrid, width: int, height: int) -> BoolGrid:
    """The cells that `ink` covers by half or more when it fills the grid."""
    cover = _shares(height, ink.shape[0]) @ ink @ _shares(width, ink.shape[1]).T
    cells = cover >= 0.5 - 1e-9
    if not cells.any():
        text = "The shape is too thin to cover a cell at {width}×{height}. Make it bolder or larger."
        raise PyzzleError(Message("thin_shape", text, width=width, height=height))
    return cells


def fitted(ink: BoolGrid, width: int, height: int) -> BoolGrid:
    """`ink` in the middle of the grid, as large as its proportions allow."""
    scale = min(width / ink.shape[1], height / ink.shape[0])
    cells = stretched(ink, _side(ink.shape[1] * scale), _side(ink.shape[0] * scale))
    rows, columns = height - cells.shape[0], width - cells.shape[1]
    return np.pad(cells, ((rows // 2, rows - rows // 2), (columns // 2, columns - columns // 2)))


def reduced(ink: BoolGrid, longest: int) -> BoolGrid:
    """`ink` with no side above `longest`."""
    factor = -(-max(ink.shape) // longest)
    return np.asarray(Image.fromarray(ink).convert("L").reduce(factor)) >= 128


def _shares(cells: int, pixels: int) -> NDArray[np.float64]:
    # Exact overlaps keep a symmetric picture symmetric, which Pillow's box filter does not.
    edges, starts = np.linspace(0, pixels, cells + 1)[:, None], np.arange(pixels)
    overlaps: NDArray[np.float64] = (
        (np.minimum(edges[1:], starts + 1) - np.maximum(edges[:-1], starts)).clip(0) * cells / pixels
    )
    return overlaps


def _side(length: float) -> int:
    return min(max(round(length), 1), MAX_SIDE)


def without_specks(cells: BoolGrid, least: int = 1) -> BoolGrid:
    """`cells` without the pieces that are tiny beside the largest, or have fewer than `least` cells."""
    labels, _ = ndimage.label(cells)
    areas = np.bincount(labels.ravel())
    areas[0] = 0
    kept: BoolGrid = cells & (areas >= min(max(areas.max() * _SPECK_SHARE, least), areas.max()))[labels]
    return kept


def joined(cells: BoolGrid) -> BoolGrid:
    """`cells` with the shortest bridges that make them one piece, three cells wide so that words can cross."""
    labels, total = ndimage.label(cells)
    if total == 1:
        return cells
    distance, nearest = ndimage.distance_transform_cdt(~cells, metric="taxicab", return_indices=True)
    distance, shores = distance.ravel(), nearest.reshape(2, -1).T
    owner = labels[tuple(nearest)].ravel()
    # A bridge can pass wherever two neighbouring cells are nearest to different pieces.
    index = np.arange(cells.size).reshape(cells.shape)
    sides = np.concatenate([index[:, :-1].ravel(), index[:-1].ravel()])
    others = np.concatenate([index[:, 1:].ravel(), index[1:].ravel()])
    border = owner[sides] != owner[others]
    crossings: dict[tuple[int, int, int], list[tuple[int, int]]] = {}
    for a, b in zip(sides[border].tolist(), others[border].tolist(), strict=True):
        key = (distance[a] + distance[b], min(owner[a], owner[b]), max(owner[a], owner[b]))
        crossings.setdefault(key, []).append((a, b))
    groups, bridges = DisjointSet(range(1, total + 1)), np.zeros_like(cells)
    for (_, first, second), equals in sorted(crossings.items()):
        if groups.merge(first, second):
            (i, j), (k, m) = shores[list(equals[len(equals) // 2])]
            bridges[i, min(j, m) : max(j, m) + 1] = bridges[min(i, k) : max(i, k) + 1, m] = True
    bridged: BoolGrid = cells | ndimage.binary_dilation(bridges & ~cells, np.ones((3, 3), dtype=bool))
    return bridged
