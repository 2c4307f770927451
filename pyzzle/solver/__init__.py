"""Filling a grid from its word list, and proving that there is only one way."""

from pyzzle.solver.checking import Check, check, uniqueness

__all__ = ["Check", "check", "uniqueness"]
