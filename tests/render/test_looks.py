"""Frames, colours, pictures, footers, tick boxes and keyword tags."""

import io
import re
from dataclasses import replace

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image
from reference import sheet_style

from pyzzle import Puzzle, PyzzleError, PyzzleWarning, make_book
from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.render.images import load_artwork
from pyzzle.render.layout.colours import BLACK, WHITE, contrast
from pyzzle.render.layout.grid import lay_out_grid
from pyzzle.render.layout.page import Fill, Label, Picture, Rect, ink_of
from pyzzle.render.layout.sheet import lay_out_sheet
from pyzzle.render.text.fonts import bundled_fonts, fonts_for, title_fonts

from .test_sheets import board_of, labels, lattice

MEASURE = fonts_for().width
ROWS = ("HORSE", "E.A.E", "N.T.L")
FARM = PuzzleRecord(board_of(*ROWS), "Farm", keyword=Keyword("net", ((2, 0), (1, 0), (2, 2))))
RED = (200, 30, 30)


@pytest.fixture
def puzzle():
    return Puzzle.from_cell([[cell.strip(".") for cell in row] for row in ROWS])


@pytest.fixture
def logo(tmp_path):
    Image.new("RGB", (60, 40), RED).save(path := tmp_path / "logo.png")
    return path


def sheet(record=FARM, answer=False, **style):
    return lay_out_sheet(record, MEASURE, answer=answer, style=sheet_style(**style))


def colours_in(path):
    if path.suffix == ".pdf":
        with pypdfium2.PdfDocument(path) as document:
            image = document[0].render().to_pil()
    else:
        image = Image.open(io.BytesIO(path.read_bytes()))
    return {colour for _, colour in image.convert("RGB").getcolors(2**24)}


def test_the_frame_is_closed_beside_the_blocks(puzzle, tmp_path):
    puzzle.save(tmp_path / "grid.png", part="grid")
    with Image.open(tmp_path / "grid.png") as image:
        grid = np.asarray(image)
    assert not np.concatenate([grid[0], grid[-1], grid[:, 0], grid[:, -1]]).any()


def test_a_default_pdf_uses_only_grey_ink(puzzle, tmp_path):
    puzzle.save(tmp_path / "a.pdf", tick_boxes=True)
    operators = {operator for _, operator in pypdf.PdfReader(tmp_path / "a.pdf").pages[0].get_contents().operations}
    assert b"g" in operators
    assert not operators & {b"rg", b"RG"}


@pytest.mark.parametrize("suffix", [".pdf", ".png", ".svg", ".html"])
def test_each_format_has_the_colour_the_picture_and_the_footer(puzzle, logo, tmp_path, suffix):
    puzzle.save(path := tmp_path / f"a{suffix}", colour="008080", picture=logo, footer="© <Me>")
    if suffix in (".pdf", ".png"):
        assert {RED, (0, 128, 128)} <= colours_in(path)
    else:
        text = path.read_text(encoding="utf-8")
        assert [part for part in ("#008080", "data:image/png;base64,", "© &lt;Me&gt;") if part not in text] == []


@pytest.mark.parametrize("colour", ["white", "yellow", "Light Blue", "#c2185b", "000"])
def test_text_is_legible_in_any_colour(colour):
    (page,) = sheet(answer=True, colour=colour, mark_keyword=True)
    assert min(contrast(ink_of(label), WHITE) for label in labels(page)) >= 4.5
    cells = [mark for mark in page.marks if isinstance(mark, Fill) and min(mark.area[2:]) > 20]
    blocks, shades = cells[:-3], cells[-3:]
    assert min(contrast(ink_of(shade), BLACK) for shade in shades) >= 7
    assert min(contrast(ink_of(block), ink_of(shades[0])) for block in blocks) >= 2


@pytest.mark.parametrize("colour", ["tael", "#12345", "#11223344", "red;}"])
def test_what_is_no_colour_is_refused(colour):
    with pytest.raises(PyzzleError, match="is not a colour"):
        sheet_style(colour=colour)


def test_a_problem_does_not_shade_the_keyword(puzzle, tmp_path):
    assert sheet(mark_keyword=True) == sheet()
    with pytest.warns(PyzzleWarning, match="--mark-keyword"):
        puzzle.save(tmp_path / "a.svg", answer=True, mark_keyword=True)


@pytest.mark.parametrize(
    ("image", "name", "expected"),
    [
        (Image.new("RGBA", (4, 4), (0, 0, 0, 0)), "a.png", WHITE),
        (Image.new("LA", (4, 4), (0, 0)), "a.png", WHITE),
        (Image.new("CMYK", (4, 4), (0, 255, 255, 0)), "a.jpg", (255, 0, 0)),
        (Image.new("I;16", (4, 4), 2**15), "a.png", (128, 128, 128)),
        (Image.new("RGB", (4, 4), RED), "a.gif", RED),
    ],
)
def test_a_picture_keeps_its_look_in_any_mode(image, name, expected, tmp_path):
    image.save(tmp_path / name)
    assert load_artwork(tmp_path / name).image.convert("RGB").getpixel((1, 1)) == pytest.approx(expected, abs=2)


def test_a_photo_is_turned_upright_and_loses_its_metadata(puzzle, tmp_path):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Private Camera"})
    Image.new("RGB", (60, 30), RED).save(photo := tmp_path / "a.jpg", exif=exif)
    puzzle.save(tmp_path / "a.pdf", picture=photo)
    assert [image.image.size for image in pypdf.PdfReader(tmp_path / "a.pdf").pages[0].images] == [(30, 60)]
    assert b"Private" not in (tmp_path / "a.pdf").read_bytes()


@pytest.mark.parametrize("size", [(900, 10), (10, 900)])
@pytest.mark.parametrize("style", [{}, {"large_print": True}, {"two_up": True}])
def test_a_picture_keeps_its_proportions_and_covers_no_text(size, style, tmp_path):
    Image.new("L", size).save(tmp_path / "a.png")
    (page,) = sheet(replace(FARM, name="A long title " * 3), picture=tmp_path / "a.png", **style)
    area = next(mark.area for mark in page.marks if isinstance(mark, Picture))
    assert area.width / area.height == pytest.approx(size[0] / size[1])
    assert all(label.left >= area.right or label.baseline - label.size >= area.bottom - 1e-6 for label in labels(page))


@pytest.mark.parametrize(("fault", "cause"), [("cut", "damaged"), ("huge", "50 million"), ("absent", "no file")])
def test_an_unusable_picture_is_refused_before_the_list_is_read(fault, cause, logo, tmp_path, command):
    picture = tmp_path / "bad.png"
    if fault == "cut":
        picture.write_bytes(logo.read_bytes()[:60])
    elif fault == "huge":
        Image.new("1", (8000, 8000)).save(picture)
    run = command("generate", str(tmp_path / "none.txt"), "--picture", str(picture), "-o", str(tmp_path / "a.pdf"))
    assert cause in " ".join(run.stderr.split())
    with pytest.raises(PyzzleError, match=cause):
        make_book(tmp_path / "none.txt", tmp_path / "book.pdf", 1, picture=picture)


def test_the_picture_is_not_overwritten(puzzle, logo, command):
    before = logo.read_bytes()
    for save in (puzzle.save, puzzle.save_answer_image):
        with pytest.raises(PyzzleError):
            save(logo, picture=logo)
    assert command("generate", "countries", "--picture", str(logo), "-o", str(logo)).returncode
    assert logo.read_bytes() == before


def test_the_footer_is_on_every_page():
    pages = sheet(PuzzleRecord(lattice(19, 19, "ABC")), large_print=True, footer="© Me")
    assert len(pages) > 1
    assert all("© Me" in [label.text for label in labels(page)] for page in pages)


def test_each_word_gets_a_box_to_tick():
    plain, ticked = (sum(isinstance(mark, Fill) for mark in sheet(tick_boxes=on)[0].marks) for on in (False, True))
    assert ticked - plain == 4 * len(FARM.board.placements)


def test_a_small_puzzle_leaves_no_third_of_the_page_empty():
    (page,) = sheet(replace(FARM, keyword=None))
    assert max(label.baseline for label in labels(page)) > 0.75 * page.paper.height


@pytest.mark.parametrize(("rows", "tags"), [(ROWS, "123"), (("48203", "7.5.6", "1.9.5"), "ABC")])
def test_a_large_tag_is_unlike_a_given_and_keeps_to_its_corner(rows, tags):
    record, style = replace(FARM, board=board_of(*rows)), sheet_style(large_print=True)
    marks = lay_out_grid(record, Rect(0, 0, 151.2, 100), MEASURE, answer=False, style=style, cell=30)
    shown = [mark for mark in marks if isinstance(mark, Label)]
    assert "".join(sorted(label.text for label in shown)) == tags
    assert all(label.size == 16 and label.left % 30 > 17 and label.baseline % 30 > 27 for label in shown)


def test_a_long_keyword_keeps_its_order_in_ipuz(tmp_path):
    from pyzzle.formats.ipuz_file import write_ipuz
    from pyzzle.options.declaration import resolved
    from pyzzle.options.groups import SaveOptions

    keyword = Keyword("LKJIHGFEDCBA", tuple((0, j) for j in reversed(range(12))))
    record = PuzzleRecord(board_of("ABCDEFGHIJKL", "M..........."), keyword=keyword)
    write_ipuz(record, tmp_path / "a.ipuz", resolved(SaveOptions, {}))
    assert Puzzle.open(tmp_path / "a.ipuz").keyword == "LKJIHGFEDCBA"


@pytest.mark.parametrize(
    ("title", "face"), [("Żółw & Café", "RedHat"), ("Птицы 2", "Sans-Bold"), ("חידה", "Sans-Bold"), ("鳥", "ipaexg")]
)
def test_a_title_is_set_in_one_face_that_has_its_letters(title, face):
    (run,) = title_fonts(title).runs(title)
    assert re.search(face, run.font.file.name)


@pytest.mark.parametrize(("font", "has_display_face"), [(None, True), (bundled_fonts().faces[1].file, False)])
def test_the_title_gives_way_to_a_chosen_font(font, has_display_face, puzzle, tmp_path):
    puzzle.save(tmp_path / "a.pdf", font=font)
    assert (b"RedHatDisplay" in (tmp_path / "a.pdf").read_bytes()) == has_display_face
