import itertools
import subprocess
import sys
from dataclasses import replace
from functools import partial

import matplotlib
import numpy as np
import pytest
from PIL import Image
from reference import sheet_style

from pyzzle.core import rules
from pyzzle.core.board import Board
from pyzzle.core.mask import as_mask, full_mask
from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.core.word import ACROSS, Placement, Word
from pyzzle.errors import PyzzleError, PyzzleWarning, collected_notes
from pyzzle.kinds import as_shown
from pyzzle.render.layout.grid import grid_size, lay_out_grid, least_cell
from pyzzle.render.layout.page import DOT, Fill, Label, Rect, as_verso, paper_for
from pyzzle.render.layout.sheet import lay_out_pair, lay_out_sheet
from pyzzle.render.sheets import save_sheet as save_styled_sheet
from pyzzle.render.text.fonts import bundled_fonts
from pyzzle.render.text.word_groups import list_of

save_sheet = partial(save_styled_sheet, style=sheet_style())
may_be_too_large = pytest.mark.filterwarnings("ignore:The grid is too large")


def board_of(*rows):
    letters = {(i, j): cell for i, row in enumerate(rows) for j, cell in enumerate(row) if cell != "."}
    return Board(full_mask(len(rows[0]), len(rows)), tuple(rules.runs(letters)))


def lattice(width, height, alphabet):
    cells = np.random.default_rng(0).choice(list(alphabet), (height, width))
    i, j = np.indices(cells.shape)
    return board_of(*np.where((i % 2 == 0) & ((i + j) % 7 > 0) | (j % 4 == 0) & (i % 5 > 0), cells, ".").tolist())


def one_word(spelling):
    return Board(full_mask(2, 1), (Placement(ACROSS, 0, 0, Word(("A", "B"), spelling)),))


def listing(spellings):
    placements = (Placement(ACROSS, 2 * i, 0, Word(tuple(text), text)) for i, text in enumerate(spellings))
    return PuzzleRecord(Board(full_mask(9, 20), tuple(placements)))


def pages_of(board, name="Title", answer=True):
    return lay_out_sheet(PuzzleRecord(board, name), bundled_fonts().width, answer=answer, style=sheet_style())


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
    "hebrew": lattice(15, 15, "אבגדה"),
    "long word": board_of("W" * 300),
    "masked": Board(as_mask(np.pad(np.ones((3, 3)), ((0, 9), (0, 9)))), CAT.placements),
}


STYLES = [
    sheet_style(name_line=True),
    sheet_style(paper="letter", landscape=True, blocks="black", language="ru"),
    sheet_style(paper="B5", large_print=True, name_line=True, language="he"),
    sheet_style(paper="6×9", clues=True, blocks="outline"),
    sheet_style(paper="a5", clues=True, word_bank=True, labels=True, heavy_border=True, instructions="Think. " * 30),
]


def with_clues(board):
    clued = [p._replace(word=p.word._replace(clue=f"Clue {p.ori}-{p.i}-{p.j}")) for p in board.placements]
    return Board(board.mask, tuple(clued))


def sheet(record, answer=False, **options):
    record = as_shown(record, clues=options.get("clues", False))
    return lay_out_sheet(record, bundled_fonts().width, answer=answer, style=sheet_style(**options))


def texts(pages):
    return [label.text for page in pages for label in labels(page)]


@may_be_too_large
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", BOARDS)
def test_text_stays_on_the_page_and_never_overlaps(name, style):
    board, width = with_clues(BOARDS[name]), bundled_fonts().width
    keyword = Keyword("key", tuple(sorted(board.letters)[1:40:2])) if board.letters else None
    record = PuzzleRecord(board, "A title that needs two lines " * 4, keyword=keyword, leftover=Word(("Q", "Z"), "qz"))
    for page in lay_out_sheet(as_shown(record, clues=style["clues"]), width, answer=False, style=style, stars=5):
        boxes = [
            (m.left, m.baseline - 0.85 * m.size, m.left + m.width(width), m.baseline + 0.2 * m.size)
            for m in labels(page)
        ]
        left, top, right, bottom = np.array(boxes).T
        margin = page.paper.margin - 1
        assert left.min() > margin and right.max() < page.paper.width - margin
        assert top.min() > margin and bottom.max() < page.paper.height - 15
        reaches = (left[:, None] < right) & (top[:, None] < bottom)
        assert (reaches & reaches.T).sum() == len(boxes)


@may_be_too_large
@pytest.mark.parametrize(("large_print", "smallest"), [(False, 7), (True, 16)])
@pytest.mark.parametrize("name", ["small", "tall", "large", "overflowing", "hebrew"])
def test_every_word_is_listed_legibly_and_clear_of_the_grid(name, large_print, smallest):
    board = BOARDS[name]
    pages = sheet(PuzzleRecord(board, ""), large_print=large_print)
    spellings = sorted(p.word.spelling for p in board.placements)
    listed = [label for page in pages for label in labels(page) if label.text in spellings]
    assert sorted(label.text for label in listed) == spellings
    assert min(label.size for label in listed) >= smallest
    lines = [mark.area for mark in pages[0].marks if isinstance(mark, Fill) and mark.grey == 0]
    left, right = min(a.left for a in lines), max(a.right for a in lines)
    bottom = max(a.bottom for a in lines)
    for text, x, y, size, *_ in set(listed) & set(labels(pages[0])):
        assert y - size > bottom or x > right or x + bundled_fonts().width(text) * size < left


def test_givens_keyword_and_leftover():
    record = PuzzleRecord(
        CAT, givens=frozenset({(0, 2)}), keyword=Keyword("ow", ((1, 0), (2, 0))), leftover=Word(tuple("COD"), "COD")
    )
    problem, answer = texts(sheet(record)), texts(sheet(record, answer=True))
    assert [text for text in problem if len(text) == 1] == ["T", "1", "2", "1", "2"]
    assert [text for text in problem if len(text) == 3] == ["CAT", "COD", "COW"]
    assert {"Keyword", "Leftover word"} <= set(problem)
    assert [answer.count(text) for text in ("COD", "O", "W", "C")] == [2, 2, 2, 1]


def test_clues_replace_the_words():
    board = with_clues(board_of("CAT", "O.O", "WAY"))
    shown = texts(sheet(PuzzleRecord(board, ""), clues=True))[1:]
    assert shown[:3] == ["1", "2", "3"]
    assert "|".join(shown[3:]) == "Across|1|Clue 1-0-0|3|Clue 1-2-0|Down|1|Clue 0-0-0|2|Clue 0-0-2"
    with pytest.raises(PyzzleError, match="no clue for 'COW', 'CAT'"):
        sheet(PuzzleRecord(CAT), clues=True)


def test_right_to_left_grids_and_lists_are_mirrored():
    (page,) = sheet(PuzzleRecord(board_of("ספר", "ו..", "ל..", "ם.."), ""), answer=True)
    left = {label.text: label.left for label in labels(page)}
    assert left["ס"] > left["פ"] > left["ר"] and left["ספר"] > left["סולם"]
    assert "".join(glyph.text for glyph in bundled_fonts().glyphs("אב 12 cd גד")) == "דג cd 12 בא"


def test_the_gutter_changes_sides():
    paper = paper_for(sheet_style(paper="6x9"))._replace(gutter=24)
    (page,) = lay_out_sheet(
        PuzzleRecord(board_of("A" * 20)), bundled_fonts().width, answer=False, style=sheet_style(), paper=paper
    )
    recto, verso = (min(m.area.left for m in p.marks if isinstance(m, Fill)) for p in (page, as_verso(page)))
    assert (recto, verso) == pytest.approx((60, 36), abs=2)


def test_an_outline_tells_an_enclosed_hole_from_a_slot():
    ring = board_of("CAT", "O.O", "WAY")
    for board in (ring, replace(ring, mask=ring.filled)):
        (page,) = sheet(PuzzleRecord(board), blocks="outline")
        assert sum(isinstance(mark, Fill) and not mark.is_line for mark in page.marks) == 1


def test_a_spelling_longer_than_a_page_is_wrapped_whole():
    pages = pages_of(one_word("W" * 9000), answer=False)
    assert sum(label.text.count("W") for page in pages for label in labels(page)) == 9000


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [
        (["pear", "Zoo", "éel", "ant"], [("3 letters", ["ant", "éel", "Zoo"]), ("4 letters", ["pear"])]),
        (["カメ", "ガマ", "きじ", "アリ"], [("2文字", ["アリ", "ガマ", "カメ", "きじ"])]),
        (["カイ", "カー", "カキ"], [("2文字", ["カー", "カイ", "カキ"])]),
        (["йод", "ёрш", "ива", "яма", "иск", "ель"], [("3 буквы", ["ель", "ёрш", "ива", "иск", "йод", "яма"])]),
    ],
)
def test_words_are_grouped_and_sorted(spellings, expected):
    assert list_of(listing(spellings)) == expected


def test_a_chosen_language_sorts_its_own_way():
    record = listing(["öra", "zon", "ost"])
    assert list_of(record)[0].spellings == ["öra", "ost", "zon"]
    assert list_of(replace(record, language="sv-FI"))[0].spellings == ["ost", "zon", "öra"]


def test_the_png_is_a4_at_300_dpi_with_even_lines(tmp_path):
    path = tmp_path / "new" / "folder" / "sheet.PNG"
    save_sheet(PuzzleRecord(board_of("ABCDEFGHIJKLM"), ""), path, answer=False)
    with Image.open(path) as image:
        assert image.size == (2480, 3508)
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    (page,) = pages_of(board_of("ABCDEFGHIJKLM"), "", answer=False)
    row = pixels(path)[round(fills(page.marks)[0].area.top / DOT) + 50]
    assert set(row) == {0, 255}
    lines = [len(list(run)) for grey, run in itertools.groupby(row) if grey == 0]
    assert len(lines) == 14 and len(set(lines)) == 1


def test_letters_are_centred_and_only_on_the_answer(tmp_path):
    record = PuzzleRecord(board_of(["H", "田", "セ\u309a", "MM", "Ж"]))
    save_sheet(record, tmp_path / "problem.png", answer=False)
    save_sheet(record, tmp_path / "answer.png", answer=True)
    problem, answer = pixels(tmp_path / "problem.png"), pixels(tmp_path / "answer.png")
    fills = [mark.area for mark in pages_of(record.board)[0].marks if isinstance(mark, Fill)]
    uprights = [area for area in fills if area.height > area.width]
    assert len(uprights) == 6
    for first, second in itertools.pairwise(uprights):
        left, top, side = (round(x / DOT) for x in (first.right, first.top + first.width, second.left - first.right))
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
from pyzzle.render import notebook
assert "matplotlib" not in sys.modules
from pyzzle.render import plots, sheets
import pyzzle
pyzzle.Puzzle(2, 2, name="日本").save(sys.argv[1], answer=True)
plots.plot_log(pandas.DataFrame({"語": [1, 2]}), "日本")[0].figure.savefig(sys.argv[1])
assert not {"matplotlib.pyplot", "matplotlib_fontja"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "sheet.png"], check=True)


@pytest.mark.parametrize(
    ("record", "name", "message"),
    [
        (PuzzleRecord(CAT, "\U0010fffd"), "sheet.pdf", r"U\+10FFFD"),
        (PuzzleRecord(board_of("A\U0010fffd")), "sheet.png", r"U\+10FFFD"),
        (PuzzleRecord(CAT, "x" * 301), "sheet.png", "Shorten"),
        (PuzzleRecord(CAT), "sheet.doc", r"ends in \.png"),
    ],
)
def test_a_refused_sheet_leaves_the_old_file(tmp_path, record, name, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(PyzzleError, match=message):
        save_sheet(record, tmp_path / name, answer=False)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_on_a_wide_page_the_answer_boxes_take_no_height_from_the_grid():
    board = lattice(15, 15, "ABC")
    spare = Word(tuple("SPARE"), "spare")
    style = sheet_style(paper="6x9", landscape=True)
    [page] = lay_out_sheet(
        PuzzleRecord(board, "Title", leftover=spare), bundled_fonts().width, answer=True, style=style
    )
    [caption] = [label for label in labels(page) if label.text == "Leftover word"]
    letters = [label for label in labels(page) if label.text in ("A", "B", "C")]
    assert max(letter.left + letter.size for letter in letters) < caption.left
    assert min(letter.size for letter in letters) > 12


RING = board_of("CAT", "O.O", "WAY")


def with_everything(board):
    cells = sorted(board.letters)
    keyword, spare = Keyword("key", tuple(cells[:12:2])), Word(("Q", "Z"), "qz" * 30)
    givens = frozenset(cells[:3])
    return PuzzleRecord(
        with_clues(board), "A long title " * 4, givens=givens, keyword=keyword, leftover=spare, credit="Me"
    )


def fills(marks):
    return [mark for mark in marks if isinstance(mark, Fill)]


def ink(mark):
    if isinstance(mark, Fill):
        return mark.area
    return Rect(mark.left, mark.baseline - 0.73 * mark.size, mark.width(bundled_fonts().width), 0.73 * mark.size)


def grid(record, cell, answer=False, **options):
    style = sheet_style(**options)
    area = Rect(0, 0, *grid_size(record, cell, style))
    return area, lay_out_grid(record, area, bundled_fonts().width, answer=answer, style=style, cell=cell)


@pytest.mark.parametrize("answer", [False, True])
@pytest.mark.parametrize(
    ("side", "least", "options"),
    [
        (25, 7, {"name_line": True, "labels": True}),
        (17, 7, {"paper": "a5", "clues": True, "word_bank": True, "blocks": "outline"}),
        (9, 7, {"two_up": True, "heavy_border": True}),
        (13, 16, {"large_print": True, "labels": True, "name_line": True}),
        (9, 16, {"large_print": True, "clues": True, "paper": "8x10", "instructions": "Go."}),
    ],
)
def test_lines_and_type_keep_the_print_rules(side, least, options, answer):
    pages = sheet(with_everything(lattice(side, side, "AWア")), answer, **options)
    assert min(label.size for page in pages for label in labels(page)) >= least
    assert min(min(fill.area[2:]) for page in pages for fill in fills(page.marks)) >= 0.75


@pytest.mark.parametrize(("large_print", "least"), [(False, 7), (True, 16)])
@pytest.mark.parametrize("options", [{}, {"clues": True}, {"labels": True}])
@pytest.mark.parametrize("answer", [False, True])
def test_the_least_cell_is_the_smallest_that_keeps_them(answer, options, large_print, least):
    record = as_shown(with_everything(lattice(11, 5, "AW")), clues="clues" in options)
    cell = least_cell(record, sheet_style(large_print=large_print, **options), answer=answer)

    def keeps_rules(side):
        _, marks = grid(record, side, answer, large_print=large_print, **options)
        return all(m.size >= least - 1e-6 if isinstance(m, Label) else min(m.area[2:]) >= 0.75 for m in marks)

    assert [keeps_rules(cell + dots * DOT) for dots in (-1, 0, 1, 2, 3, 40)] == [False] + [True] * 5


def test_a_grid_that_keeps_the_rules_on_a_page_of_its_own_is_not_shrunk_to_share_one():
    pages = sheet(with_everything(lattice(7, 13, "AWア")), large_print=True, clues=True, paper="8x10")
    assert min(label.size for page in pages for label in labels(page)) >= 16


def test_a_grid_too_large_for_the_rules_is_printed_with_one_warning():
    with collected_notes() as notes:
        pages = sheet(PuzzleRecord(BOARDS["large"], ""), answer=True, paper="a5")
    assert len(notes) == 1 and "7 points" in notes[0] and "larger paper" in notes[0]
    assert sum(len(text) == 1 for text in texts(pages)) == len(BOARDS["large"].letters)


def test_the_answer_boxes_follow_the_list_if_the_grid_needs_their_room():
    record = PuzzleRecord(lattice(15, 21, "AB"), leftover=Word(("Q", "Z"), "qz"))
    first, *_, last = sheet(record, paper="6x9", large_print=True)
    assert "Leftover word" in texts([last]) and "Leftover word" not in texts([first])


@pytest.mark.parametrize("side", [7, 13, 19])
def test_large_print_fills_its_pages(side):
    for page in sheet(PuzzleRecord(lattice(side, side, "ABC")), large_print=True):
        body = page.paper.body
        lowest = max(ink(mark).bottom for mark in page.marks if ink(mark).top < body.bottom)
        assert 0.75 < (lowest - body.top) / body.height <= 1


@pytest.mark.parametrize("cell", [5, 22.677, 300])
@pytest.mark.parametrize("options", [{}, {"heavy_border": True}, {"heavy_border": True, "labels": True}])
@pytest.mark.parametrize("board", [lattice(12, 11, "AB"), lattice(12, 11, "אב")])
def test_a_grid_has_exactly_its_stated_size(board, options, cell):
    area, marks = grid(PuzzleRecord(board), cell, True, **options)
    boxes = [ink(mark) for mark in marks]
    gaps = [min(b.left for b in boxes), min(b.top for b in boxes)]
    gaps += [area.right - max(b.right for b in boxes), area.bottom - max(b.bottom for b in boxes)]
    assert min(gaps) > -1e-6 and max(gaps) < (0.1 * cell if "labels" in options else 1e-6)
    rows = sorted({round(mark.baseline, 6) for mark in marks if isinstance(mark, Label) and mark.text.isalpha()})
    assert rows[-1] - rows[0] == pytest.approx(10 * cell)


@pytest.mark.parametrize("word", ["CAT", "ספר"])
def test_labels_count_as_the_explanation_does(word):
    mask = np.zeros((9, 9), dtype=bool)
    mask[1:3, 4:8] = True
    board = Board(as_mask(mask), (Placement(ACROSS, 2, 4, Word(tuple(word), word)),))
    _, marks = grid(PuzzleRecord(board), 30, True, labels=True)
    at = {mark.text: ink(mark) for mark in marks if isinstance(mark, Label)}
    assert set(at) - set(word) == set("235678")
    for letter, column in zip(word, "567", strict=True):
        assert at[letter].left < at[column].left + at[column].width / 2 < at[letter].right
        assert at[letter].top < at["3"].top + at["3"].height / 2 < at[letter].bottom


def test_a_heavy_border_closes_and_takes_nothing_from_the_cells():
    def blackness(**options):
        board = board_of("CAT", "O..", "WAY")
        _, marks = grid(PuzzleRecord(replace(board, mask=board.filled)), 100 * DOT, **options)
        picture = np.zeros((330, 330), dtype=bool)
        for area, *_ in fills(marks):
            left, top, right, bottom = (round(edge / DOT) for edge in (area.left, area.top, area.right, area.bottom))
            picture[top:bottom, left:right] = True
        return picture

    plain, heavy = blackness(), blackness(heavy_border=True)
    shape = np.zeros_like(plain)
    shape[:104, :304] = shape[:304, :104] = shape[200:304, :304] = True
    grown = np.any([np.roll(shape, shift, (0, 1)) for shift in itertools.product(range(13), repeat=2)], axis=0)
    plain, shape = (np.roll(picture, (6, 6), (0, 1)) for picture in (plain, shape))
    assert (heavy == plain | grown & ~shape).all()


def test_white_blocks_shade_only_a_cell_that_would_pass_for_a_slot():
    _, marks = grid(PuzzleRecord(board_of("CAT.", "O.O.", "WAYS")), 30, blocks="white")
    (shaded,) = (fill.area for fill in fills(marks) if fill.grey)
    assert shaded[:2] == pytest.approx((30, 30))


@pytest.mark.parametrize(
    ("cells", "spelling", "language", "case", "in_grid", "listed"),
    [
        ("CAT", "Cat", None, "lower", "cat", "cat"),
        ("CAT", "Cat", None, "upper", "CAT", "CAT"),
        ("CAT", "Cat", None, None, "CAT", "Cat"),
        ("IŞİ", "IŞİ", "tr", "lower", "ışi", "ışi"),
        ("İKİ", "iki", "tr", "upper", "İKİ", "İKİ"),
        ("ΣΟΦΟΣ", "ΣΟΦΟΣ", None, "lower", "σοφος", "σοφος"),
        ("ΣΟΦΟΣ", "σοφός", None, "upper", "ΣΟΦΟΣ", "ΣΟΦΟΣ"),
        ("FUSS", "Fuß", "de", "upper", "FUSS", "FUSS"),
        ("FUß", "Fuß", "de", "upper", "FUẞ", "FUẞ"),
        ("FUẞ", "FUẞ", "de", "lower", "fuß", "fuß"),
    ],
)
def test_case_reaches_grid_list_keyword_and_leftover(cells, spelling, language, case, in_grid, listed):
    word = Word(tuple(cells), spelling)
    placement = Placement(ACROSS, 0, 0, word)
    keyword = Keyword(spelling, tuple(placement.positions))
    record = PuzzleRecord(Board(full_mask(5, 1), (placement,)), keyword=keyword, leftover=word)
    (page,) = sheet(record, answer=True, case=case, language=language)
    tagged = "".join(tag + letter for tag, letter in zip("12345", in_grid, strict=False))
    assert "".join(text for text in texts([page]) if len(text) == 1) == 2 * tagged
    assert texts([page]).count(listed) == 3


def test_a_word_bank_follows_the_clues():
    shown = texts(sheet(PuzzleRecord(with_clues(RING)), clues=True, word_bank=True, case="lower"))
    assert "Clue 1-0-0" in shown and shown[-2:] == ["Word bank", "cat  ·  cow  ·  toy  ·  way"]


@may_be_too_large
def test_clues_are_not_squeezed_into_a_column_narrower_than_their_heading():
    for page in sheet(with_everything(lattice(7, 9, "AW")), clues=True, large_print=True, paper="6x9", language="fr"):
        assert max(ink(label).right for label in labels(page)) <= page.paper.body.right


def test_instructions_replace_the_rules_and_keep_their_lines():
    text = "1. Use <b>$x$</b> {pencil}.\r\n\r\n2.\t" + "Work in pairs. " * 20
    (page,) = sheet(PuzzleRecord(CAT, ""), instructions=text)
    first, second, third = labels(page)[:3]
    assert first.text == "1. Use <b>$x$</b> {pencil}." and second.text.startswith("2. Work")
    assert second.baseline - first.baseline == pytest.approx(2 * (third.baseline - second.baseline))
    assert " ".join(texts([page])).count("pairs") == 20 and ink(second).right <= page.paper.body.right
    assert not any("Fit" in line for line in texts([page]))
    assert texts(sheet(PuzzleRecord(CAT, ""), answer=True, instructions=text))[0] == "Answer"
    with pytest.raises(PyzzleError, match="no room for the grid"):
        sheet(PuzzleRecord(CAT), instructions="a\n" * 60)
    with pytest.raises(PyzzleError, match="2,000 characters"):
        sheet_style(instructions="a" * 2001)


@pytest.mark.parametrize(("option", "start"), [("hide_rules", "Fit each"), ("hide_grade", "Level")])
def test_rules_and_grade_can_be_hidden(option, start):
    plain, hidden = (
        texts(lay_out_sheet(PuzzleRecord(CAT), bundled_fonts().width, answer=False, style=style, stars=3))
        for style in (sheet_style(), sheet_style(**{option: True}))
    )
    assert hidden == [text for text in plain if not text.startswith(start)] != plain


def test_a_japanese_sheet_has_its_own_title_and_the_rule_for_small_kana():
    title, rules = texts(sheet(PuzzleRecord(board_of("ラッコ")), landscape=True))[:2]
    assert title == "スケルトン" and "小さい「ッ」" in rules


def test_the_credit_stands_at_the_foot_unless_a_book_leaves_it_out():
    record = PuzzleRecord(lattice(15, 15, "AB"), credit="JMdict")
    (page,) = sheet(record)
    lowest = max(page.marks, key=lambda mark: ink(mark).bottom)
    assert lowest.text == "Word list: JMdict" and lowest.baseline < page.paper.body.bottom
    bound = lay_out_sheet(record, bundled_fonts().width, answer=False, style=sheet_style(), credit=False)
    assert lowest.text not in texts(bound)


@pytest.mark.parametrize("landscape", [False, True])
def test_two_up_puts_a_whole_sheet_on_each_side_of_the_cut(landscape):
    records = [PuzzleRecord(CAT, "One"), PuzzleRecord(lattice(11, 11, "אב"), "Two")]
    style = sheet_style(landscape=landscape)
    pair = lay_out_pair(records, bundled_fonts().width, answer=False, style=style)
    twice = sheet(records[1], two_up=True, landscape=landscape)
    for (page,), expected in ((pair, records), (twice, [records[1]] * 2)):
        middle = page.paper.width / 2 if landscape else page.paper.height / 2
        spans = [(m, ink(m).left, ink(m).right) if landscape else (m, ink(m).top, ink(m).bottom) for m in page.marks]
        halves = [m for m, _, end in spans if end < middle - 20], [m for m, start, _ in spans if start > middle + 20]
        for marks, record in zip(halves, expected, strict=True):
            assert set(texts([page._replace(marks=marks)])) == set(texts(sheet(record)))
        cut = [mark for mark, start, end in spans if middle - 2 < start < end < middle + 2]
        assert len(cut) == len(page.marks) - sum(map(len, halves)) > 20


def test_a_puzzle_too_large_for_half_a_page_gets_a_whole_one():
    record = PuzzleRecord(lattice(27, 27, "AB"))
    with pytest.warns(PyzzleWarning, match="half a page"):
        assert sheet(record, two_up=True) == sheet(record)
    with pytest.warns(PyzzleWarning, match="half a page"):
        pages = lay_out_pair([PuzzleRecord(CAT), record], bundled_fonts().width, answer=False, style=sheet_style())
    assert pages == sheet(PuzzleRecord(CAT)) + sheet(record)


def test_in_large_print_the_list_closes_up_to_save_a_third_page():
    words = ["".join(letters) for length in (4, 5, 6) for letters in itertools.product("ae", repeat=length)][:72]
    placements = [Placement(ACROSS, 2 * (n % 8), 0, Word(tuple("ABCDEFGHIJKLMNO"), w)) for n, w in enumerate(words)]
    pages = sheet(PuzzleRecord(Board(full_mask(15, 15), tuple(placements))), paper="6x9", large_print=True)
    assert len(pages) == 2
    assert set(words) <= {label.text for page in pages for label in labels(page) if label.size >= 16}
