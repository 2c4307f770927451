import io
import tracemalloc
from xml.etree import ElementTree

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont
from pypdf import PdfReader
from reference import sheet_style

from pyzzle import Puzzle, PyzzleError, PyzzleWarning, fit
from pyzzle.render.layout.page import Label, Page, paper_for
from pyzzle.render.text import fonts
from pyzzle.render.text.faces import Face
from pyzzle.render.text.fonts import fonts_for
from pyzzle.render.writers.pdf import write_pdf

TITLE = '$5 <b>&" (\\) 日本 Жук office'
RARE = "\U0010fffc"
STATES = """Alabama,Alaska,Arizona,Arkansas,California,Colorado,Connecticut,Delaware,Florida,Georgia,Hawaii,Idaho,
Illinois,Indiana,Iowa,Kansas,Kentucky,Louisiana,Maine,Maryland,Massachusetts,Michigan,Minnesota,Mississippi,Missouri,
Montana,Nebraska,Nevada,New Hampshire,New Jersey,New Mexico,New York,North Carolina,North Dakota,Ohio,Oklahoma,Oregon,
Pennsylvania,Rhode Island,South Carolina,South Dakota,Tennessee,Texas,Utah,Vermont,Virginia,Washington,West Virginia,
Wisconsin,Wyoming""".replace("\n", "").split(",")


@pytest.fixture
def small():
    return Puzzle.from_cell([list("CART"), ["O", "", "", ""], ["W", "", "", ""]], name=TITLE)


@pytest.fixture
def rare_font(tmp_path):
    pen = T2CharStringPen(600, None)
    pen.moveTo((100, 0))
    pen.curveTo((100, 700), (500, 700), (500, 0))
    pen.closePath()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", "arch"])
    builder.setupCharacterMap({ord(RARE): "arch"})
    builder.setupCFF("Rare", {}, dict.fromkeys([".notdef", "arch"], pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "arch"], (600, 100)))
    builder.setupHorizontalHeader()
    builder.save(tmp_path / "Rare.otf")
    return tmp_path / "Rare.otf"


def text_of(path):
    return "\n".join(page.extract_text() for page in PdfReader(path).pages)


def embedded(path):
    fonts = [
        font["/DescendantFonts"][0].get_object()
        for font in (entry.get_object() for entry in PdfReader(path).pages[0]["/Resources"]["/Font"].values())
    ]
    return {f["/BaseFont"][8:]: TTFont(io.BytesIO(f["/FontDescriptor"]["/FontFile2"].get_data())) for f in fonts}


def test_a_pdf_has_literal_text_and_subset_fonts(small, tmp_path):
    small.save(tmp_path / "p.pdf", paper="letter", landscape=True)
    reader = PdfReader(tmp_path / "p.pdf", strict=True)
    assert (reader.metadata.title, list(reader.pages[0].mediabox)) == (TITLE, [0, 0, 792, 612])
    assert all(text in text_of(tmp_path / "p.pdf") for text in (TITLE, "Level: easy ★☆☆☆☆", "CART", "4 letters"))
    fonts = embedded(tmp_path / "p.pdf")
    assert (set(fonts), fonts["ipaexg"]["maxp"].numGlyphs) == ({"DejaVuSans", "ipaexg"}, 3)


def test_an_svg_is_well_formed_with_a_literal_title(small, tmp_path):
    small.save_answer_image(tmp_path / "a.svg", language="ja")
    names = [element.get("aria-label") for element in ElementTree.parse(tmp_path / "a.svg").iter()]
    assert {TITLE, "解答", "4文字", "W"} <= set(names)


@pytest.mark.parametrize("suffix", ["pdf", "svg", "png"])
def test_two_solutions_of_one_problem_give_the_same_bytes(tmp_path, suffix):
    for name, rows in (("one", ["CAT", "O..", "W.."]), ("other", ["COW", "A..", "T.."])):
        with pytest.warns(PyzzleWarning, match="more than one solution"):
            Puzzle.from_cell([[c.strip(".") for c in row] for row in rows]).save(tmp_path / f"{name}.{suffix}")
    assert (tmp_path / f"one.{suffix}").read_bytes() == (tmp_path / f"other.{suffix}").read_bytes()


def test_the_fifty_states_fit_one_page(tmp_path):
    states = fit(STATES, seed=1, epoch=10)
    for paper in ("a4", "letter", "b5"):
        states.save(tmp_path / "p.pdf", paper=paper, name_line=True)
        assert len(PdfReader(tmp_path / "p.pdf").pages) == 1
        assert all(state in text_of(tmp_path / "p.pdf") for state in STATES)


def test_a_chosen_font_supplies_a_missing_glyph(small, rare_font, tmp_path):
    small.name = f"A{RARE}"
    small.save(tmp_path / "p.pdf", font=rare_font)
    assert embedded(tmp_path / "p.pdf")["Rare"]["head"].yMax > 1000


def test_the_systems_fonts_supply_a_missing_glyph(small, rare_font, tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "_installed", lambda: [Face(rare_font)])
    fonts.system_font_for.cache_clear()
    small.name = f"B{RARE}"
    small.save(tmp_path / "p.pdf")
    assert "Rare" in embedded(tmp_path / "p.pdf")


def test_pages_are_not_kept_in_memory(tmp_path):
    def peak(count):
        pages = (
            Page(paper_for(sheet_style()), [Label("word", 50, 50 + row, 9) for row in range(50)]) for _ in range(count)
        )
        with (tmp_path / "p.pdf").open("wb") as file:
            tracemalloc.start()
            write_pdf(pages, fonts_for(), file)
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return most

    peak(1)
    few = peak(10)
    assert peak(200) - few < (tmp_path / "p.pdf").stat().st_size


def test_the_language_is_kept(small, tmp_path):
    small.language = "ru"
    small.save(tmp_path / "p.json")
    Puzzle.from_json(tmp_path / "p.json").save(tmp_path / "p.pdf")
    assert "4 буквы" in text_of(tmp_path / "p.pdf")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("p.pdf", {"paper": "leter"}, "Did you mean 'letter'"),
        ("p.pdf", {"blocks": None}, "Unknown blocks"),
        ("p.pdf", {"landscape": "no"}, "True or False"),
        ("p.pdf", {"language": "Japanese"}, "a code such as"),
        ("p.pdf", {"font": "No Such Family"}, "no font file"),
        ("p.pdf", {"font": __file__}, "TrueType or OpenType"),
        ("p.html", {"answer": True}, "cannot be an answer sheet"),
    ],
)
def test_a_bad_option_is_named(small, tmp_path, name, options, message):
    with pytest.raises(PyzzleError, match=message):
        small.save(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
