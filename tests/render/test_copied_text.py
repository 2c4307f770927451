"""Text that is copied from a PDF is the text that was typed, though its script reorders and stacks letters."""

import re

import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader

from pyzzle import Puzzle

TITLES = ["हिन्दी किताब", "धर्म और विद्यालय", "น้ำแข็ง ผู้ใหญ่", "Ẹ́kọ́ ọ̀rọ̀"]


@pytest.fixture
def sheet(tmp_path):
    """Save a sheet in a font of triangles. The shaper reorders and splits vowels whatever the font."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((250, 700))
    pen.lineTo((500, 0))
    pen.closePath()
    names = {code: f"u{code:x}" for code in (*range(0x900, 0x980), *range(0xE01, 0xE50))}
    order = [".notdef", *names.values()]
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    builder.setupGlyf(dict.fromkeys(order, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(order, (500, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Triangles", "styleName": "Regular"})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.save(tmp_path / "font.ttf")

    def save(title):
        puzzle = Puzzle.from_cell(["CAT", "..E", "..A"])
        puzzle.name = title
        puzzle.save(tmp_path / "sheet.pdf", font=tmp_path / "font.ttf")
        return tmp_path / "sheet.pdf"

    return save


def stated_in(path):
    content = PdfReader(path).pages[0].get_contents().get_data().decode()
    return [bytes.fromhex(text).decode("utf-16") for text in re.findall(r"/ActualText<(\w+)>", content)]


@pytest.mark.parametrize("title", TITLES)
def test_a_shaped_line_states_its_text(sheet, title):
    path = sheet(title)
    assert stated_in(path) == [title]
    assert title in pypdfium2.PdfDocument(path.read_bytes())[0].get_textpage().get_text_range()


def test_a_reader_that_ignores_the_stated_text_gets_the_letters_in_order(sheet):
    assert "हिन्दी किताब" in PdfReader(sheet("हिन्दी किताब")).pages[0].extract_text()


@pytest.mark.parametrize("title", ["Café AVATAR", "שָׁלוֹם"])
def test_plain_and_right_to_left_lines_are_left_to_the_reader(sheet, title):
    assert stated_in(sheet(title)) == []
