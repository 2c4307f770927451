"""The shapes that have names."""

import numpy as np
from numpy.typing import NDArray

from pyzzle.core.mask import BoolGrid, largest_piece
from pyzzle.errors import PyzzleError
from pyzzle.shapes.scaling import size_for
from pyzzle.text.messages import Message, term, unknown_name

Axis = NDArray[np.float64]
_SMALLEST_SIDE = 5


def outline(name: object, width: int | None, height: int | None) -> BoolGrid:
    """The named shape, filling the grid."""
    key = str(name).lower()
    if key not in NAMES:
        raise PyzzleError(unknown_name("shape", name, NAMES))
    draw, default_side = NAMES[key]
    width, height = size_for(1, width, height, default_side)
    if min(width, height) < _SMALLEST_SIDE:
        text = "A {shape} needs at least {least} cells each way, not {width}×{height}."
        raise PyzzleError(
            Message("small_shape", text, shape=term(key), least=_SMALLEST_SIDE, width=width, height=height)
        )
    # Cell centres run from -1 to 1, with y upwards. Taking |x| makes every shape exactly symmetric.
    x = np.abs(2 * np.arange(width) + 1 - width)[None, :] / width
    y = (height - 1 - 2 * np.arange(height))[:, None] / height
    return largest_piece(draw(x, y))


def _circle(x: Axis, y: Axis) -> BoolGrid:
    return x**2 + y**2 <= 1


def _ring(x: Axis, y: Axis) -> BoolGrid:
    # The band stays three cells wide where there is room, so that words can turn the corners.
    across, down = (max(min(0.55, 1 - 6 / side), 1.5 / side) for side in (x.size, y.size))
    return _circle(x, y) & ~_circle(x / across, y / down)


def _diamond(x: Axis, y: Axis) -> BoolGrid:
    inside: BoolGrid = x + np.abs(y) <= 1 + 1e-9 + max(x.min(), np.abs(y).min()) / 2
    return inside


def _heart(x: Axis, y: Axis) -> BoolGrid:
    lobes = ((x - 0.48) / 0.52) ** 2 + ((y - 0.35) / 0.65) ** 2 <= 1
    # Sides at 45 degrees make even steps, so a small heart ends in a point rather than a stalk.
    point = (y <= 0.55) & (x <= 0.8) & (x - x.min() <= y - y.min() + 1e-9)
    inside: BoolGrid = lobes | point
    return inside


def _star(x: Axis, y: Axis) -> BoolGrid:
    # The tips lie just outside the grid, since a tip thinner than a cell would not show.
    reach = 1 + 1.5 / min(x.size, y.size)
    across, up = x * 0.951 / reach, y * 0.905 / reach + 0.095
    radius, fifth = np.hypot(across, up), 2 * np.pi / 5
    from_tip = np.abs((np.arctan2(across, up) + fifth / 2) % fifth - fifth / 2)
    notch_along, notch_aside = 0.42 * np.cos(fifth / 2), 0.42 * np.sin(fifth / 2)
    inside: BoolGrid = radius * np.sin(from_tip) * (1 - notch_along) <= (1 - radius * np.cos(from_tip)) * notch_aside
    return inside


# Each name has its outline and its default side.
NAMES = {
    "heart": (_heart, 21),
    "star": (_star, 29),
    "circle": (_circle, 21),
    "ring": (_ring, 25),
    "diamond": (_diamond, 21),
}
