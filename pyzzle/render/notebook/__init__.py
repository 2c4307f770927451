"""Showing puzzles and results where they are made: as HTML in a notebook, or as text in a terminal."""

from pyzzle.render.notebook.output import show, show_puzzle
from pyzzle.render.notebook.pictures import grid_html
from pyzzle.render.notebook.plain_text import grid_text
from pyzzle.render.notebook.puzzle_view import puzzle_html

__all__ = ["grid_html", "grid_text", "puzzle_html", "show", "show_puzzle"]
