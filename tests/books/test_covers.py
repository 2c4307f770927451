"""A cover's measurements, what it says and shows, and the care taken of its file."""

import warnings
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from pyzzle import Puzzle, PyzzleError, PyzzleWarning, make_book
from pyzzle.books.pages import Typesetter
from pyzzle.text.catalogue import LANGUAGES, catalogue_for, counted

pytestmark = pytest.mark.filterwarnings("ignore:The book has .* KDP binds")

PUZZLE = Puzzle.from_cell([list(row) for row in ("QUARTZ", "U.X...", "I.E...", "Z.....")])
NAMED = {"name": "Jiggly Puzzles", "subtitle": "Book two", "author": "Émile Pym"}
SAMPLE = Path(__file__).parents[1] / "samples" / "finished_v1.json"
DOTS = 160  # To the inch, which puts a sixteenth on a whole pixel.


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cover(monkeypatch):
    """The cover of a book that comes to so many pages, which are not set."""

    def make(pages=120, puzzles=(PUZZLE,), **options):
        monkeypatch.setattr(Typesetter, "write", lambda *_: pages)
        return PdfReader(make_book(puzzles, "book.pdf", cover="cover.pdf", **options).cover).pages[0]

    return make


def picture():
    return np.asarray(
        pypdfium2.PdfDocument(Path("cover.pdf").read_bytes())[0].render(DOTS / 72).to_pil().convert("RGB")
    )


def is_plain(left, top, right, bottom):
    """Whether this part of the cover, in inches from the corner of the sheet, is of one colour."""
    part = picture()[round(top * DOTS) : round(bottom * DOTS), round(left * DOTS) : round(right * DOTS)]
    return (part == part[0, 0]).all()


def text_of(page):
    return " ".join(page.extract_text().split())


def test_the_command_writes_a_cover_for_the_pages_that_the_book_has(command):
    PUZZLE.save("a.json")
    run = command("book", "a.json", "a.json", "-o", "book.pdf", "--cover", "cover.pdf", "--stock", "cream")
    assert run.returncode == 0
    assert "cover.pdf" in run.stderr
    (page,) = PdfReader("cover.pdf").pages
    assert page.mediabox.width / 72 == pytest.approx(12.25 + 0.0025 * len(PdfReader("book.pdf").pages), abs=1e-4)
    assert "2 puzzles" in text_of(page)


@pytest.mark.parametrize(
    ("options", "pages", "width", "height"),
    [
        ({}, 200, 12.7004, 9.25),
        ({"stock": "cream"}, 199, 12.75, 9.25),
        ({"stock": "Color", "paper": "8.5x11"}, 100, 17.4847, 11.25),
        ({"stock": "standard-colour", "paper": "6x8.25in", "landscape": True}, 100, 16.9752, 6.25),
    ],
)
def test_the_boxes_follow_the_trim_the_pages_and_the_stock(cover, options, pages, width, height):
    page = cover(pages, **options)
    assert [*page.mediabox] == [*page.bleedbox] == pytest.approx([0, 0, width * 72, height * 72], abs=0.01)
    assert [*page.trimbox] == pytest.approx([9, 9, width * 72 - 9, height * 72 - 9], abs=0.01)


@pytest.mark.parametrize(
    "options",
    [
        NAMED,
        {"name": "Long words " * 7, "subtitle": "and more " * 12, "author": "Ann " * 20, "blurb": "Read it. " * 120},
        NAMED | {"large_print": True, "cover_colour": "pink", "language": "ru"},
        {"name": "脳トレ スケルトンパズル 第2集", "author": "山田 花子", "language": "ja"},
        {"name": "תשבצים", "language": "he"},
    ],
)
def test_the_edges_the_folds_and_the_barcodes_place_are_clear(cover, options):
    cover(120, stock="cream", **options)  # The folds are at 6.125 and 6.425 inches.
    assert is_plain(0, 0, 12.5, 0.375)
    assert is_plain(0, 8.875, 12.5, 9.24)
    for left, right in [(0, 0.375), (5.875, 6.18), (6.37, 6.675), (12.175, 12.54)]:
        assert is_plain(left, 0, right, 7.4)
    assert not is_plain(6.19, 0, 6.36, 7.4)
    on_left, on_right = is_plain(0, 7.6, 6.125, 9.2), is_plain(6.425, 7.6, 12.5, 9.2)
    assert (on_left, on_right) == ((False, True) if options.get("language") == "he" else (True, False))


@pytest.mark.parametrize(("pages", "has_text"), [(78, False), (80, False), (104, True), (600, True)])
def test_the_spine_has_text_only_where_seven_points_fit(cover, pages, has_text):
    assert text_of(cover(pages, name="Jiggly")).count("Jiggly") == 2 + has_text


def test_a_title_that_is_too_long_for_the_spine_gets_a_note(cover):
    with pytest.warns(PyzzleWarning, match="too long for the spine"):
        cover(name="Wide words " * 18)


def test_it_has_the_makers_words_and_the_facts_but_no_answer(cover):
    page = cover(blurb="First $line.\n\n(Second) one.", large_print=True, **NAMED)
    wanted = [*NAMED.values(), "First $line. (Second) one.", "1 puzzle", "LARGE PRINT", "Answers included"]
    assert [text for text in wanted if text not in text_of(page)] == []
    assert not set("QXZ") & set(text_of(page))
    for font in page["/Resources"]["/Font"].values():
        assert "/FontFile2" in font.get_object()["/DescendantFonts"][0].get_object()["/FontDescriptor"]


def test_the_blurb_can_come_from_a_file(cover):
    Path("back.txt").write_text("Café puzzles.\n\nFor all.\n", encoding="utf-8-sig")
    assert "Café puzzles. For all." in text_of(cover(blurb=Path("back.txt")))


def test_the_level_is_named_unless_grades_are_hidden(cover):
    easy = Puzzle.from_cell([list(row) for row in ("HORSE", "E....", "N....")])
    assert "1 puzzle · Easy" in text_of(cover(puzzles=[easy]))
    assert "Easy" not in text_of(cover(puzzles=[easy], hide_grade=True))


def test_a_japanese_title_breaks_between_words(cover):
    assert "スケルトンパズル" in cover(24, name="毎日の脳トレ スケルトンパズル", language="ja").extract_text()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_facts_are_in_the_books_language(cover, language):
    facts = catalogue_for(language)["cover"]
    assert all("5" in counted(language, facts["puzzles"], n) for n in (5, 15, 51, 52))
    assert language == "he" or facts["answers"] in text_of(cover(language=language))


def test_a_picture_is_flattened_and_a_coarse_one_gets_a_warning(cover):
    Image.new("RGBA", (1800, 1800), (255, 0, 0, 128)).save("fine.png")
    with warnings.catch_warnings(action="error"):
        page = cover(cover_picture="fine.png")
    (image,) = page["/Resources"]["/XObject"].values()
    assert "/SMask" not in image.get_object()
    assert tuple(picture()[4 * DOTS, round(9.4 * DOTS)]) == pytest.approx((255, 127, 127), abs=1)
    Image.new("RGB", (600, 600)).save("coarse.png")
    with pytest.warns(PyzzleWarning, match=r"has 1\d\d dpi on the cover"):
        cover(cover_picture="coarse.png")


def test_the_covers_own_colour_comes_before_that_of_the_pages(cover):
    cover(colour="#c2185b")
    assert tuple(picture()[0, 0]) == pytest.approx((194, 24, 91), abs=1)
    cover(colour="#c2185b", cover_colour="teal")
    assert tuple(picture()[0, 0]) == pytest.approx((0, 128, 128), abs=1)


def test_a_blurb_that_tells_a_prize_gets_a_warning(cover):
    with pytest.warns(PyzzleWarning, match="prize word"):
        cover(puzzles=[prized := Puzzle.open(SAMPLE)], blurb=f"Look for {prized.record.keyword.spelling}.")


@pytest.mark.parametrize(
    ("pages", "options", "note"),
    [
        (600, {"paper": "8.5x11"}, "24 to 590"),
        (800, {"stock": "cream"}, "24 to 776"),
        (40, {"stock": "standard-colour"}, "72 to 600"),
        (100, {"paper": "10x12in"}, "does not print 10×12"),
    ],
)
def test_what_kdp_cannot_bind_gets_a_note(cover, pages, options, note):
    with pytest.warns(PyzzleWarning, match=note):
        cover(pages, **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cover": "./Book.pdf"}, "the book goes there"),
        ({"cover": "cover.png"}, "ends in .pdf"),
        ({"cover": "words.pdf"}, "also an input"),
        ({"cover": "words.pdf/cover.pdf"}, "Cannot write"),
        ({"cover": "photo.pdf", "cover_picture": "photo.pdf"}, "also an input"),
        ({"cover": "c.pdf", "handout": True}, "no cover"),
        ({"cover": "c.pdf", "cover_picture": "words.pdf"}, "damaged"),
        ({"cover": "c.pdf", "cover_colour": "bleu"}, "bleu"),
        ({"cover": "c.pdf", "blurb": "Line\n" * 80}, "Shorten the `blurb`"),
        ({"blurb": "Hello", "stock": "cream"}, "Only a cover takes `stock`.*`blurb`"),
    ],
)
def test_a_cover_that_cannot_be_made_is_refused_before_the_search(options, cause):
    Path("words.pdf").write_text("horse\nsheep\ngoat\n", encoding="utf-8")
    Image.new("L", (9, 9)).save("photo.pdf", format="PNG")
    with pytest.raises(PyzzleError, match=cause):
        make_book("words.pdf", "book.pdf", **options)
    assert sorted(path.name for path in Path().iterdir()) == ["photo.pdf", "words.pdf"]


def test_a_cover_and_its_picture_are_not_inputs_of_the_next_run():
    PUZZLE.save("a.json")
    Image.new("L", (2000, 2000)).save("front.png")
    made = []
    for _ in range(2):
        with warnings.catch_warnings(record=True, action="always") as caught:
            book = make_book(".", "book.pdf", cover="cover.pdf", cover_picture="front.png")
        assert [note.message for note in caught if "KDP binds" not in str(note.message)] == []
        made.append((book.puzzles, book.cover.read_bytes()))
    assert made[0] == made[1]
    assert make_book(PUZZLE, "bare.pdf").cover is None
