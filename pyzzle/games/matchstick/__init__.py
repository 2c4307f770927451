"""Matchstick equations: move one or two sticks to make `6+4=4` true."""

from pyzzle.games.matchstick._files import load, save, save_picture, save_worksheet
from pyzzle.games.matchstick._generating import generate
from pyzzle.games.matchstick._puzzle import Move, Puzzle, Verdict, solve
from pyzzle.games.matchstick._sticks import Position

__all__ = [
    "Move",
    "Position",
    "Puzzle",
    "Verdict",
    "generate",
    "load",
    "save",
    "save_picture",
    "save_worksheet",
    "solve",
]
