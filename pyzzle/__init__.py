"""Turn a word list into a skeleton crossword: a connected grid that the solver fills from the list."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyzzle.api import compare, fill, fit, generate, solve_grid
    from pyzzle.books.making import make_book
    from pyzzle.core.board import Board
    from pyzzle.core.score import Score
    from pyzzle.errors import FitError, PlacementError, PyzzleError, PyzzleWarning
    from pyzzle.puzzle import FancyPuzzle, Optimizer, Puzzle
    from pyzzle.shapes.mask import Mask
    from pyzzle.words.dictionary import Dictionary

__version__ = "0.3.0"
__all__ = [
    "Board",
    "Dictionary",
    "FancyPuzzle",
    "FitError",
    "Mask",
    "Optimizer",
    "PlacementError",
    "Puzzle",
    "PyzzleError",
    "PyzzleWarning",
    "Score",
    "compare",
    "fill",
    "fit",
    "generate",
    "make_book",
    "solve_grid",
]

# Names load on first use, so that `pyzzle --help` does not wait for NumPy and Numba.
_HOMES = {
    "Board": "core.board",
    "Dictionary": "words.dictionary",
    "FancyPuzzle": "puzzle",
    "FitError": "errors",
    "Mask": "shapes.mask",
    "Optimizer": "puzzle",
    "PlacementError": "errors",
    "Puzzle": "puzzle",
    "PyzzleError": "errors",
    "PyzzleWarning": "errors",
    "Score": "core.score",
    "solve_grid": "api",
    "compare": "api",
    "fill": "api",
    "fit": "api",
    "generate": "api",
    "make_book": "books.making",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'pyzzle' has no attribute {name!r}")
        return getattr(import_module(f"pyzzle.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
