"""Shapes for puzzles: masks made from arrays, drawings, images, text and names."""

from pyzzle.shapes.lookup import mask_for
from pyzzle.shapes.mask import Mask

__all__ = ["Mask", "mask_for"]
