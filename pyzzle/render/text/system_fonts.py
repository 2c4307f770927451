"""Fonts that are installed on the user's computer."""

from functools import cache, lru_cache
from pathlib import Path

from pyzzle.render.text.shaping import advance, has_outlines

_UNUSUAL = ("bold", "italic", "oblique", "light", "thin", "black", "condensed", "mono", "serif")


@cache
def _installed() -> list[Path]:
    from matplotlib.font_manager import findSystemFonts

    # A last-resort font claims every character, and draws a box for it.
    files = [Path(file) for file in findSystemFonts() if "lastresort" not in Path(file).name.lower()]
    plain_first = sorted(files, key=lambda file: (sum(word in file.name.lower() for word in _UNUSUAL), file))
    return list(filter(has_outlines, plain_first))


@lru_cache(maxsize=4096)
def system_font_for(text: str) -> Path | None:
    """The plainest installed font that has every character of `text`."""
    return next((file for file in _installed() if all(advance(file, char) is not None for char in text)), None)


def font_named(family: str) -> Path | None:
    """The file of the regular face of an installed family."""
    from matplotlib.font_manager import fontManager

    faces = [face for face in fontManager.ttflist if face.name.casefold() == family.casefold()]
    faces.sort(key=lambda face: (face.style != "normal", face.stretch != "normal", face.weight != 400, face.fname))
    return Path(faces[0].fname) if faces else None
