import itertools
import subprocess
import sys

import matplotlib
import numpy as np
import pytest
from PIL import Image

from pyzzle.core import rules
from pyzzle.core.board import Board
from pyzzle.core.mask import as_mask, full_mask
from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import ACROSS, Placement, Word
from pyzzle.errors import PyzzleError, PyzzleWarning
from pyzzle.render.fonts import bundled_fonts
from pyzzle.render.layout import lay_out_sheet
from pyzzle.render.page import DOT, Fill, Label
from pyzzle.render.sheets import save_sheet
from pyzzle.render.word_groups import group_words


def board_of(*rows):
    letters = {(i, j): cell for i, row in enumerate(rows) for j, cell in enumerate(row) if cell != "."}
    return Board(full_mask(len(rows[0]), len(rows)), tuple(rules.runs(letters)))


def lattice(width, height, alphabet):
    cells = np.random.default_rng(0).choice(list(alphabet), (height, width))
    i, j = np.indices(cells.shape)
    return board_of(*np.where((i % 2 == 0) & ((i + j) % 7 > 0) | (j % 4 == 0) & (i % 5 > 0), cells, ".").tolist())


def one_word(spelling):
    return Board(full_mask(2, 1), (Placement(ACROSS, 0, 0, Word(("A", "B"), spelling)),))


def pages_of(board, name="Title", answer=True):
    return lay_out_sheet(PuzzleRecord(board, name), bundled_fonts().width, answer=answer)


def labels(page):
    return [mark for mark in page.marks if isinstance(mark, Label)]


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image)


CAT = board_of("CAT", "O..", "W..")
BOARDS = {
    "empty": Board(full_mask(5, 5)),
    "small": CAT,
    "tall": lattice(6, 45, "ABC"),
    "large": lattice(45, 40, "AWMI"),
    "overflowing": lattice(70, 70, "アイウエオ"),
    "long word": board_of("W" * 300),
    "masked": Board(as_mask(np.pad(np.ones((3, 3)), ((0, 9), (0, 9)))), CAT.placements),
}


@pytest.mark.parametrize("name", BOARDS)
def test_text_stays_on_the_page_and_never_overlaps(name):
    for page in pages_of(BOARDS[name], "A title that needs two lines " * 4):
        width = bundled_fonts().width
        boxes = [(x, y - 0.85 * size, x + width(text) * size, y + 0.2 * size) for text, x, y, size, _ in labels(page)]
        left, top, right, bottom = np.array(boxes).T
        assert left.min() > 40 and right.max() < page.paper.width - 40
        assert top.min() > 40 and bottom.max() < page.paper.height - 20
        reaches = (left[:, None] < right) & (top[:, None] < bottom)
        assert (reaches & reaches.T).sum() == len(boxes)


@pytest.mark.parametrize("name", ["small", "tall", "large", "overflowing"])
def test_every_word_is_listed_legibly_and_clear_of_the_grid(name):
    board = BOARDS[name]
    pages = pages_of(board, "", answer=False)
    assert (len(pages) > 1) == (name == "overflowing")
    listed = [label for page in pages for label in labels(page) if not label.text[0].isdigit()]
    assert sorted(label.text for label in listed) == sorted(p.word.spelling for p in board.placements)
    assert min(label.size for label in listed) >= 7
    grid_bottom = max(m.area.bottom for m in pages[0].marks if isinstance(m, Fill) and m.grey == 1)
    assert all(label.baseline - label.size > grid_bottom for label in labels(pages[0]))


def test_a_spelling_longer_than_a_page_is_wrapped_whole():
    pages = pages_of(one_word("W" * 9000), answer=False)
    assert sum(label.text.count("W") for page in pages for label in labels(page)) == 9000


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        (["pear", "Zoo", "éel", "ant"], [("3 letters", ["ant", "éel", "Zoo"]), ("4 letters", ["pear"])]),
        (["カメ", "ガマ", "きじ", "アリ"], [("2文字", ["アリ", "ガマ", "カメ", "きじ"])]),
    ],
)
def test_words_are_grouped_and_sorted(spellings, expected):
    assert group_words([Word(tuple(spelling), spelling) for spelling in spellings]) == expected


def test_the_png_is_a4_at_300_dpi_with_even_lines(tmp_path):
    path = tmp_path / "new" / "folder" / "sheet.PNG"
    save_sheet(PuzzleRecord(board_of("ABCDEFGHIJKLM"), ""), path, answer=False)
    with Image.open(path) as image:
        assert image.size == (2480, 3508)
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    row = pixels(path)[250]
    assert set(row) == {0, 255}
    lines = [len(list(run)) for grey, run in itertools.groupby(row) if grey == 0]
    assert len(lines) == 14 and len(set(lines)) == 1


def test_letters_are_centred_and_only_on_the_answer(tmp_path):
    record = PuzzleRecord(board_of(["H", "田", "セ\u309a", "MM", "Ж"]))
    save_sheet(record, tmp_path / "problem.png", answer=False)
    save_sheet(record, tmp_path / "answer.png", answer=True)
    problem, answer = pixels(tmp_path / "problem.png"), pixels(tmp_path / "answer.png")
    cells = [mark.area for mark in pages_of(record.board)[0].marks if isinstance(mark, Fill) and mark.grey == 1]
    assert len(cells) == 5
    for cell in cells:
        left, top, side, _ = (round(length / DOT) for length in cell)
        inside = np.s_[top : top + side, left : left + side]
        assert problem[inside].min() == 255
        for ink in np.nonzero(answer[inside] < 128):
            assert (ink.min() + ink.max()) / 2 == pytest.approx(side / 2, abs=0.06 * side)


def test_a_long_list_goes_on_in_files_that_the_warning_names(tmp_path):
    with pytest.warns(PyzzleWarning, match=r"sheet\.page2\.png"):
        save_sheet(PuzzleRecord(one_word("W" * 5000)), tmp_path / "sheet.png", answer=False)
    assert pixels(tmp_path / "sheet.page2.png").min() == 0


def test_the_users_settings_neither_change_the_sheet_nor_are_changed(tmp_path):
    record = PuzzleRecord(CAT, r"$\broken{ 日本 $")
    save_sheet(record, tmp_path / "plain.png", answer=True)
    settings = {
        "text.usetex": True,
        "text.antialiased": False,
        "text.hinting": "force_autohint",
        "savefig.bbox": "tight",
        "figure.facecolor": "black",
        "font.weight": "bold",
        "path.sketch": (5, 50, 5),
    }
    with matplotlib.rc_context(settings):
        before = matplotlib.rcParams.copy()
        save_sheet(record, tmp_path / "styled.png", answer=True)
        assert dict.__eq__(matplotlib.rcParams, before)
    assert (tmp_path / "plain.png").read_bytes() == (tmp_path / "styled.png").read_bytes()


def test_drawing_loads_neither_pyplot_nor_the_font_package(tmp_path):
    script = """
import sys, pandas
from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask
from pyzzle.core.record import PuzzleRecord
from pyzzle.render import notebook, text
assert "matplotlib" not in sys.modules
from pyzzle.render import plots, sheets
sheets.save_sheet(PuzzleRecord(Board(full_mask(2, 2)), "日本"), sys.argv[1], answer=True)
plots.plot_log(pandas.DataFrame({"語": [1, 2]}), "日本")[0].figure.savefig(sys.argv[1])
assert not {"matplotlib.pyplot", "matplotlib_fontja"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "sheet.png"], check=True)


@pytest.mark.parametrize(
    ("record", "name", "message"),
    [
        (PuzzleRecord(CAT, "한"), "sheet.png", r"'한' \(U\+D55C"),
        (PuzzleRecord(board_of("Aก")), "sheet.png", r"'ก' \(U\+0E01"),
        (PuzzleRecord(CAT, "x" * 301), "sheet.png", "Shorten"),
        (PuzzleRecord(CAT), "sheet.doc", r"ends in \.png"),
    ],
)
def test_a_refused_sheet_leaves_the_old_file(tmp_path, record, name, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(PyzzleError, match=message):
        save_sheet(record, tmp_path / name, answer=False)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
