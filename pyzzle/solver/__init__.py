"""Filling a grid from its word list: exactly, as a person does, and with the help of givens."""

import sys

from pyzzle.solver.exact import checking
from pyzzle.solver.human import explaining, grading

# Pickled checks, steps and grades name their classes by these paths.
sys.modules.update(
    {f"{__name__}.checking": checking, f"{__name__}.explaining": explaining, f"{__name__}.grading": grading}
)
