"""Choosing a file format by its suffix."""

from typing import TYPE_CHECKING

from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, as_path

if TYPE_CHECKING:
    from pyzzle.puzzle_view import PuzzleView

SUFFIXES = (".png", ".json", ".pickle", ".pkl")


def check_suffix(path: FilePath) -> str:
    """The suffix of `path`, if it names a format."""
    suffix = as_path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise PyzzleError(f"Cannot tell the format of {str(path)!r}. End the name with one of {', '.join(SUFFIXES)}.")
    return suffix


def save(puzzle: "PuzzleView", path: FilePath, *, answer: bool) -> None:
    """Write `puzzle` in the format that the suffix names."""
    match check_suffix(path):
        case ".json":
            puzzle.export_json(path)
        case ".pickle" | ".pkl":
            puzzle.to_pickle(path)
        case _ if answer:
            puzzle.save_answer_image(path)
        case _:
            puzzle.save_problem_image(path)
