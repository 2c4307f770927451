"""Which font file draws each character, and how wide it is."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import matplotlib
import regex
from matplotlib.ft2font import FT2Font

from pyzzle.errors import PyzzleError

# Variation selectors and the like have no shape. The two joiners do change their neighbours' shapes.
_INVISIBLE = regex.compile(r"(?![\u200c\u200d])\p{Default_Ignorable_Code_Point}")
_MEASURING_SIZE = 1000


class Run(NamedTuple):
    """A stretch of text in one font. Its `width` is in ems."""

    text: str
    font: Path
    width: float


@dataclass(frozen=True)
class FontStack:
    """Font files, in order of preference."""

    files: tuple[Path, ...]

    def runs(self, text: str) -> list[Run]:
        """`text`, split where the font changes; raises `PyzzleError` if no font has a character."""
        visible = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
        chosen: list[tuple[Path, str]] = []
        for cluster in regex.findall(r"\X", visible):
            # An accent sits right only on a letter of its own font, so clusters stay whole if they can.
            for piece in [cluster] if self.font_for(cluster) else cluster:
                font = self.font_for(piece)
                if font is None:
                    raise _no_glyph(piece, text)
                chosen.append((font, piece))
        runs = []
        for font, pieces in groupby(chosen, key=lambda choice: choice[0]):
            joined = "".join(piece for _, piece in pieces)
            runs.append(Run(joined, font, sum(_advance(font, char) or 0 for char in joined)))
        return runs

    def width(self, text: str) -> float:
        """The width of `text` in ems, before kerning."""
        return sum(run.width for run in self.runs(text))

    def font_for(self, text: str) -> Path | None:
        """The first font that has every character of `text`."""
        for font in self.files:
            if all(_advance(font, char) is not None for char in text):
                return font
        return None


@cache
def bundled_fonts() -> FontStack:
    """DejaVu Sans, then IPAexGothic. Both are installed with pyzzle, so no system font is needed."""
    # Importing matplotlib_fontja would change the user's rcParams.
    package = find_spec("matplotlib_fontja")
    japanese = Path(package.origin).parent / "fonts" / "ipaexg.ttf" if package and package.origin else None
    if japanese is None or not japanese.is_file():
        raise PyzzleError("The IPAexGothic font is missing. Install the package matplotlib-fontja.")
    return FontStack((Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), japanese))


@cache
def _advance(font: Path, char: str) -> float | None:
    # A face holds its current glyph and size, so sharing one would not be safe between threads.
    face = FT2Font(str(font))
    if not face.get_char_index(ord(char)):
        return None
    if unicodedata.category(char) == "Mn":  # It is set on its letter, whatever width the font gives it.
        return 0
    face.set_size(_MEASURING_SIZE, 72)
    return face.load_char(ord(char)).linearHoriAdvance / 2**16 / _MEASURING_SIZE


def _no_glyph(char: str, text: str) -> PyzzleError:
    code = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
    where = "" if text == char else f" in {text[:60]!r}"
    return PyzzleError(
        f"No available font has the character {char!r} ({code}){where}. Change the word or the title that holds it."
    )
