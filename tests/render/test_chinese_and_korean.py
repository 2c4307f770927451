"""Chinese and Korean sheets: how the language is told, which font prints it, and what happens without one."""

from dataclasses import replace

import pytest
from matplotlib import font_manager
from pypdf import PdfReader
from typer.testing import CliRunner

from pyzzle import Puzzle, PyzzleError, PyzzleWarning, fit, make_book
from pyzzle.cli import app
from pyzzle.games import matchstick
from pyzzle.render.layout.page import wrap
from pyzzle.render.text import fonts
from pyzzle.render.text.language import language_of

PACKAGE = "pip install noto-cjk-sans-jp-regular"
SHARED = ["日本", "記."]  # The bundled Japanese font has these.


def forget_fonts():
    for cached in (fonts._installed, fonts.system_font_for, fonts._regional_faces, fonts._glyphs):
        cached.cache_clear()


@pytest.fixture
def only_the_extra(monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    forget_fonts()
    yield
    forget_fonts()


@pytest.fixture
def no_font(only_the_extra, monkeypatch):
    monkeypatch.setattr(fonts, "packaged_fonts", list)


def text_of(path):
    return "".join(page.extract_text() for page in PdfReader(path).pages)


def in_language(rows, language):
    puzzle = Puzzle.from_cell(rows)
    puzzle.language = language
    return puzzle


@pytest.mark.parametrize(
    ("rows", "stated", "language"),
    [
        (["图书馆"], None, "zh"),
        (["說話"], None, "zh-Hant"),
        (["고양이"], None, "ko"),
        (SHARED, None, "en"),
        (["図書館"], None, "en"),
        (["森鷗外"], None, "en"),
        (["食べ物"], None, "ja"),
        (SHARED, "zh-CN", "zh"),
        (SHARED, "zh-Hans-HK", "zh"),
        (SHARED, "zh-TW", "zh-Hant"),
        (SHARED, "zh-Hant", "zh-Hant"),
        (["GATO"], "pt-BR", "pt"),
    ],
)
def test_han_characters_decide_only_if_one_language_has_them(rows, stated, language):
    assert language_of(replace(Puzzle.from_cell(rows).record, language=stated)) == language


@pytest.mark.parametrize(
    ("rows", "title"),
    [(["图书馆", "画.."], "词语填格"), (["고양이", "기.."], "낱말 채우기"), (["說話", "明.", "書."], "Criss Cross")],
)
def test_the_extra_is_found_and_prints_the_whole_sheet(only_the_extra, rows, title, tmp_path):
    Puzzle.from_cell(rows).save(tmp_path / "p.pdf")
    assert title in text_of(tmp_path / "p.pdf")
    used = PdfReader(tmp_path / "p.pdf").pages[0]["/Resources"]["/Font"].values()
    names = " ".join(font.get_object()["/BaseFont"] for font in used)
    assert "NotoSansCJK" in names
    assert "IPAex" not in names


def test_each_language_has_its_own_form_of_a_character(only_the_extra):
    forms = {fonts.fonts_for(language=code).glyphs("骨")[0][:2] for code in ("zh", "zh-Hant", "ko", "ja")}
    assert len(forms) == 4


@pytest.mark.parametrize("language", ["zh", "ko"])
def test_headings_that_were_asked_for_and_have_no_font_are_refused_at_once(no_font, language, tmp_path):
    with pytest.raises(PyzzleError, match=PACKAGE):
        Puzzle.from_cell(SHARED).save(tmp_path / "p.pdf", language=language)
    with pytest.raises(PyzzleError, match=PACKAGE):
        make_book("sea", tmp_path / "b.pdf", language=language)
    with pytest.raises(PyzzleError, match=PACKAGE):
        matchstick.save_worksheet(matchstick.generate(seed=1), tmp_path / "m.pdf", language=language)
    result = CliRunner().invoke(app, ["generate", "sea", "--language", language, "-o", str(tmp_path / "p.pdf")])
    assert PACKAGE in f"{result.output} {result.exception}"
    assert not list(tmp_path.iterdir())


def test_a_puzzle_whose_words_print_gets_english_headings_and_a_warning(no_font, tmp_path):
    puzzle = in_language(SHARED, "zh")
    with pytest.warns(PyzzleWarning) as notes:
        puzzle.save(tmp_path / "p.pdf")
        make_book([puzzle], tmp_path / "b.pdf", verbose=False)
    assert sum("English instead" in str(note.message) and PACKAGE in str(note.message) for note in notes) == 2
    assert all("2 letters" in text_of(tmp_path / name) for name in ("p.pdf", "b.pdf"))


@pytest.mark.parametrize(
    ("words", "source"),
    [(["고양이", "고기"], PACKAGE), (["图书馆", "地图"], PACKAGE), (["กบ", "กา"], "Thai.*fonts-noto-core")],
)
def test_words_without_a_font_are_told_where_to_get_one(no_font, words, source, tmp_path):
    with pytest.warns(PyzzleWarning, match=source):
        puzzle = fit(words, seed=1, epoch=1)
    with pytest.raises(PyzzleError, match=source):
        puzzle.save(tmp_path / "p.pdf", language="en")


@pytest.mark.parametrize("ems", range(5, 12))
def test_lines_break_as_each_language_allows(ems):
    chinese = wrap("剩下的词语中，只有“图书馆”符合，所以填《地图》，再填1“大学”。", ems, len)
    assert not [line for line in chinese if line[0] in "，。”》" or line[-1] in "“《"]
    korean = "목록의 낱말을 한 번씩만 써서 채우세요"
    assert " ".join(wrap(korean, ems, len)) == korean
