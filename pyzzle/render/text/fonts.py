"""Which font draws each character, and how wide it is."""

import os
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import regex

from pyzzle.errors import PyzzleError
from pyzzle.files import FilePath, as_path
from pyzzle.render.text.faces import Face, embedding_ban, faces_in, family_names, has_outlines, irregularity
from pyzzle.render.text.font_sources import REGIONAL, packaged_fonts, where_to_get
from pyzzle.render.text.shaping import Glyph, advance, directional_runs, shape
from pyzzle.text.messages import Message, quoted, sentences

# Variation selectors and the like have no shape. The two joiners do change their neighbours' shapes.
_INVISIBLE = regex.compile(r"(?![\u200c\u200d])\p{Default_Ignorable_Code_Point}")
_UNUSUAL = ("bold", "italic", "oblique", "light", "thin", "black", "condensed", "mono", "serif")


class Run(NamedTuple):
    """A stretch of text in one font. Its `width` is in ems."""

    text: str
    font: Face
    width: float


@dataclass(frozen=True)
class FontStack:
    """Faces, in order of preference. If `searching`, the system's fonts come after them."""

    faces: tuple[Face, ...]
    searching: bool = False
    language: str = "und"  # It chooses among a font's forms of a Han character.

    def runs(self, text: str) -> list[Run]:
        """`text`, split where the font changes; raises `PyzzleError` if no font has a character."""
        visible = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
        chosen: list[tuple[Face, str]] = []
        for cluster in regex.findall(r"\X", visible):
            # An accent sits right only on a letter of its own font, so clusters stay whole if they can.
            for piece in [cluster] if self.font_for(cluster) else cluster:
                font = self.font_for(piece)
                if font is None:
                    raise _no_glyph(piece, text, where_to_get(piece) if self.searching else "")
                chosen.append((font, piece))
        runs = []
        for font, pieces in groupby(chosen, key=lambda choice: choice[0]):
            joined = "".join(piece for _, piece in pieces)
            runs.append(Run(joined, font, sum(advance(font, char) or 0 for char in joined)))
        return runs

    def width(self, text: str) -> float:
        """The width of `text` in ems."""
        return sum(glyph.advance for glyph in self.glyphs(text))

    def glyphs(self, text: str) -> tuple[Glyph, ...]:
        """The glyphs of a line from left to right: kerned, joined and reordered as its scripts need."""
        return _glyphs(self, text)

    def font_for(self, text: str) -> Face | None:
        """The first font that has every character of `text`."""
        for font in self.faces:
            if all(advance(font, char) is not None for char in text):
                return font
        return system_font_for(text) if self.searching else None


@lru_cache(maxsize=4096)
def _glyphs(fonts: FontStack, text: str) -> tuple[Glyph, ...]:
    glyphs: list[Glyph] = []
    for stretch, backwards in directional_runs(text):
        runs = fonts.runs(stretch)
        for run in reversed(runs) if backwards else runs:
            glyphs += shape(run.text, run.font, backwards, fonts.language)
    return tuple(glyphs)


def fonts_for(font: FilePath | None = None, language: str = "") -> FontStack:
    """The fonts of a sheet: `font` (a file or an installed family), then the bundled ones, then the system's.

    For a `language` that is Chinese or Korean, an installed font of its own comes before the Japanese one.
    """
    latin, japanese = bundled_fonts().faces
    faces, language = (latin, *_regional_faces(language), japanese), language if language in REGIONAL else "und"
    if font is None:
        return FontStack(faces, searching=True, language=language)
    face = Face(as_path(font).resolve()) if os.path.isfile(as_path(font)) else font_named(str(font))  # noqa: PTH113
    if face is None:
        raise PyzzleError(f"There is no font file or installed font {quoted(str(font))}.")
    if not has_outlines(face):
        raise PyzzleError(f"Cannot print with {quoted(str(font))}. Choose a TrueType or OpenType font with outlines.")
    return FontStack((face, *faces), searching=True, language=language)


@cache
def _regional_faces(language: str) -> tuple[Face, ...]:
    """The best installed face for `language`, if it needs one and there is one."""
    if language not in REGIONAL:
        return ()
    families, sample = REGIONAL[language]
    able = [face for face in _installed() if all(advance(face, char) is not None for char in sample)]
    known = [face for name in families for face in able if name in family_names(face) and not embedding_ban(face)]
    return tuple((known or able)[:1])


def title_fonts(text: str, font: FilePath | None = None, language: str = "") -> FontStack:
    """The fonts for a title: the first display face that has all of `text`, unless the user chose a `font`.

    Red Hat Display has Latin letters, and DejaVu Sans Bold adds Greek, Cyrillic, Hebrew and Arabic.
    A title in another script is set like the rest of the sheet, so that its weight does not change midway.
    """
    if font is None:
        visible = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
        if face := _display_fonts().font_for(visible):
            return FontStack((face, *bundled_fonts().faces), searching=True)
    return fonts_for(font, language)


@cache
def _display_fonts() -> FontStack:
    latin = Path(str(resources.files("font_rhd") / "files" / "RedHatDisplay-Bold.ttf"))
    return FontStack((Face(latin), _matplotlib_face("DejaVuSans-Bold.ttf")))


@cache
def bundled_fonts() -> FontStack:
    """DejaVu Sans, then IPAexGothic. Both are installed with pyzzle, so no system font is needed."""
    # Importing matplotlib_fontja would change the user's rcParams.
    package = find_spec("matplotlib_fontja")
    japanese = Path(package.origin).parent / "fonts" / "ipaexg.ttf" if package and package.origin else None
    if japanese is None or not japanese.is_file():
        raise PyzzleError(
            Message("bundled_font_missing", "The IPAexGothic font is missing. Install the package matplotlib-fontja.")
        )
    return FontStack((_matplotlib_face("DejaVuSans.ttf"), Face(japanese)))


def _matplotlib_face(name: str) -> Face:
    """One of Matplotlib's fonts. Importing it is slow, so it is asked only where a packager has moved them."""
    package = find_spec("matplotlib")
    folder = Path(package.origin).with_name("mpl-data") if package and package.origin else None
    if folder is None or not (folder / "fonts" / "ttf" / name).is_file():
        import matplotlib

        folder = Path(matplotlib.get_data_path())
    return Face(folder / "fonts" / "ttf" / name)


def _no_glyph(char: str, text: str, source: str) -> PyzzleError:
    code = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
    where = "" if text == char else Message("in_text", " in {text!r}", text=text[:60])
    template = (
        "No available font has the character {char!r} ({named}){where}. "
        "Name a font that has it with font= (--font), or change the text."
    )
    lack = Message("no_glyph", template, char=char, named=code, where=where, code=f"U+{ord(char):04X}")
    return PyzzleError(sentences(lack, source) if source else lack)


@cache
def _installed() -> list[Face]:
    from matplotlib.font_manager import findSystemFonts

    # A last-resort font claims every character, and draws a box for it.
    files = [Path(file) for file in findSystemFonts() if "lastresort" not in Path(file).name.lower()]
    files += packaged_fonts()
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
