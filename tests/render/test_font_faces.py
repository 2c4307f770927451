import io
import re

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from matplotlib import font_manager
from PIL import Image
from pypdf import PdfReader

from pyzzle import Puzzle
from pyzzle.errors import collected_notes
from pyzzle.render.text import fonts

RARE = "\U0010fffb"


def font(family, height=512, char=RARE, weight=400, flags=0):
    """A font whose one letter is a triangle of the given height."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, height))
    pen.lineTo((1000, 0))
    pen.closePath()
    builder = FontBuilder(2048, isTTF=True)
    builder.setupGlyphOrder([".notdef", "peak"])
    builder.setupCharacterMap({ord(char): "peak"})
    builder.setupGlyf(dict.fromkeys([".notdef", "peak"], pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "peak"], (1000, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2(usWeightClass=weight, fsType=flags)
    builder.setupPost()
    return builder.font


def forget_fonts():
    for cached in (fonts._installed, fonts.system_font_for, fonts._regional_faces, fonts._glyphs):
        cached.cache_clear()


@pytest.fixture
def install(tmp_path_factory, monkeypatch):
    def as_the_only_collection(*faces):
        collection, file = TTCollection(), tmp_path_factory.mktemp("fonts") / "Many.ttc"
        collection.fonts = list(faces)
        collection.save(file)
        monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(file)])
        monkeypatch.setattr(font_manager.fontManager, "ttflist", [font_manager.FontEntry(fname=str(file))])
        forget_fonts()

    yield as_the_only_collection
    forget_fonts()


@pytest.fixture
def puzzle():
    return Puzzle.from_cell([["A", RARE]])


def embedded_height(path):
    entries = [entry.get_object() for entry in PdfReader(path).pages[0]["/Resources"]["/Font"].values()]
    (ours,) = [entry["/DescendantFonts"][0].get_object() for entry in entries if "Many" in entry["/BaseFont"]]
    return TTFont(io.BytesIO(ours["/FontDescriptor"]["/FontFile2"].get_data()))["head"].yMax


def test_a_family_name_chooses_its_regular_face_in_a_collection(install, puzzle, tmp_path):
    install(font("First"), font("Second", 800, weight=700), font("Second", 1400))
    font("Alone", 1400).save(tmp_path / "Alone.ttf")
    puzzle.save(tmp_path / "p.pdf", font="second")
    assert embedded_height(tmp_path / "p.pdf") == 1400
    for suffix in ("svg", "png"):
        puzzle.save(tmp_path / f"named.{suffix}", font="Second")
        puzzle.save(tmp_path / f"alone.{suffix}", font=tmp_path / "Alone.ttf")
        assert (tmp_path / f"named.{suffix}").read_bytes() == (tmp_path / f"alone.{suffix}").read_bytes()


def test_the_search_reaches_later_faces_and_prefers_one_that_may_be_embedded(install, puzzle, tmp_path):
    install(font("Other", char="x"), font("Locked", 800, flags=2), font("Free", 1400))
    puzzle.save(tmp_path / "p.pdf")
    assert embedded_height(tmp_path / "p.pdf") == 1400


def test_an_animation_draws_the_face_that_was_found(install, tmp_path):
    def last_frame():
        puzzle = Puzzle(2, 1)
        puzzle.add(1, 0, 0, "A" + RARE)
        puzzle.save_history_animation(tmp_path / "p.gif")
        with Image.open(tmp_path / "p.gif") as gif:
            gif.seek(gif.n_frames - 1)
            return np.asarray(gif.convert("L"))

    install(font("Other", char="x"), font("Second", 1400))
    later = last_frame()
    install(font("Second", 1400))
    np.testing.assert_array_equal(later, last_frame())


@pytest.mark.parametrize(
    ("flags", "suffix", "ban"),
    [
        (0x2, "pdf", "forbids embedding,"),
        (0x2, "svg", "forbids embedding,"),
        (0x104, "pdf", "only a part"),
        (0x208, "pdf", "its outlines"),
        (0x2, "png", None),
        *((allowed, "pdf", None) for allowed in (0, 0x4, 0x6, 0x8)),
    ],
)
def test_a_font_that_forbids_embedding_is_named(puzzle, tmp_path, flags, suffix, ban):
    font("Owned", flags=flags).save(tmp_path / "f.ttf")
    with collected_notes() as notes:
        puzzle.save(tmp_path / f"p.{suffix}", font=tmp_path / "f.ttf")
    assert [bool(re.search(f"'Owned'.*{ban}", note)) for note in notes] == ([True] if ban else [])
