"""Fonts that are installed on the user's computer."""

from functools import cache, lru_cache
from pathlib import Path

from pyzzle.render.text.faces import Face, embedding_ban, faces_in, family_names, has_outlines, irregularity
from pyzzle.render.text.shaping import advance

_UNUSUAL = ("bold", "italic", "oblique", "light", "thin", "black", "condensed", "mono", "serif")


@cache
def _installed() -> list[Face]:
    from matplotlib.font_manager import findSystemFonts

    # A last-resort font claims every character, and draws a box for it.
    files = [Path(file) for file in findSystemFonts() if "lastresort" not in Path(file).name.lower()]
    return sorted((face for file in files for face in faces_in(file) if has_outlines(face)), key=_preference)


def _preference(face: Face) -> tuple[object, ...]:
    unusual = sum(word in face.file.name.lower() for word in _UNUSUAL)
    return embedding_ban(face) is not None, unusual, irregularity(face), face


@lru_cache(maxsize=4096)
def system_font_for(text: str) -> Face | None:
    """The plainest installed face that has every character of `text`. Those that may be embedded come first."""
    return next((face for face in _installed() if all(advance(face, char) is not None for char in text)), None)


def font_named(family: str) -> Face | None:
    """The regular face of an installed family."""
    from matplotlib.font_manager import fontManager

    # Before 3.11, Matplotlib knows only the first face of a collection, so it is asked only for the files.
    faces = [face for file in {Path(entry.fname) for entry in fontManager.ttflist} for face in faces_in(file)]
    named = [face for face in faces if family.casefold() in map(str.casefold, family_names(face))]
    return min(named, key=lambda face: (irregularity(face), face), default=None)
