"""The separate pieces of a shape: joining them, and dropping specks."""

import numpy as np
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet

from pyzzle.core.mask import BoolGrid

_SPECK_SHARE = 0.01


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
