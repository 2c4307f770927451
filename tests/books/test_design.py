"""One design through a book, and the pages by which a reader finds the way."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random
from string import ascii_uppercase

import pytest
from pypdf import PdfReader

from pyzzle import Puzzle, PyzzleError, PyzzleWarning, make_book
from pyzzle.core.record import PuzzleRecord
from pyzzle.formats.grid_text import board_from_cells
from tests.books.test_pages import (  # noqa: F401 (`typeset` is a fixture.)
    PRIZE,
    SMALL,
    bookmarks,
    corner,
    operands,
    texts,
    thinnest_line_and_smallest_type,
    typeset,
)

# ruff: noqa: F811

QUICK = {"epoch": 1, "jobs": 1, "seed": 1, "verbose": False}

pytestmark = pytest.mark.filterwarnings("ignore:The book has .* KDP binds")


def lattice(seed, breaks):
    """A 15×15 grid with so many `breaks` in each line: one gives 32 words, and two give 48."""
    rng = Random(seed)
    rows = [[rng.choice(ascii_uppercase) if i % 2 == 0 or j % 2 == 0 else "." for j in range(15)] for i in range(15)]
    for line in range(0, 15, 2):
        for at in (3, 9)[:breaks] if line % 4 else (5, 11)[:breaks]:
            rows[line][at] = rows[at][line] = "."
    return PuzzleRecord(board_from_cells(rows), givens=frozenset({(0, 0)}))


def sizes_of_type(page):
    return frozenset(size for (size,) in operands(page, r"([\d.]+) Tf"))


def test_thirty_puzzles_in_large_print_take_under_sixty_pages(typeset):
    records, stars = [lattice(1, 1), lattice(2, 2)] * 15, [1 + n // 6 for n in range(30)]
    matter = {"contents": True, "how_to_solve": True, "introduction": "Welcome.", "closing": "Thank you."}
    pdf = typeset(records, stars=stars, paper="8x10", large_print=True, **matter)
    assert len(pdf.pages) < 60
    line, size = thinnest_line_and_smallest_type(pdf)
    assert line >= 0.75 and size >= 16
    pages, marks = texts(pdf), bookmarks(pdf)
    for number, record in enumerate(records, 1):
        page = pages[marks[f"Puzzle {number}"] - 1]
        assert all(placement.word.text in page for placement in record.board.placements)
        answers = pages[int(re.search(r"Answer on page (\d+)", page)[1]) - 1]
        assert str(number) in (captions := re.findall(r"Puzzle (\d+)", answers))
        assert len(captions) == 2


@pytest.mark.parametrize("options", [{}, {"paper": "8x10", "large_print": True}, {"paper": "a4", "two_up": True}])
def test_type_and_cells_keep_their_sizes_whatever_the_list_the_title_or_the_grid(typeset, options):
    records = [lattice(1, 2), corner(15, 15), lattice(2, 1), corner(13, 14)]
    pdf = typeset(records, ["Sea", "Animals of the Far North", None, None], **options)
    pages = [pdf.pages[number - 1] for title, number in bookmarks(pdf).items() if title.startswith("Puzzle ")]
    assert len(set(map(sizes_of_type, pages))) == 1  # A given letter's size follows its cell's.


def test_rules_that_would_cost_a_page_are_printed_once(typeset):
    record = replace(lattice(1, 1), kind="codeword")
    pages = texts(typeset([record] * 2, stars=[2, 2], paper="8.5x11", large_print=True))
    assert ["Crack the code" in page for page in pages[2:5]] == [True, False, False]
    assert all("★★☆☆☆ · Answer on page 7" in page for page in pages[3:5])


def test_answers_keep_one_size_and_compact_ones_save_pages(typeset):
    records = [*[corner(15, 15)] * 6, corner(14, 14)]
    pdf = typeset(records)
    first = bookmarks(pdf)["Answers"] - 1
    assert sizes_of_type(pdf.pages[first]) == sizes_of_type(pdf.pages[first + 1])
    large, compact = (typeset(records, paper="8x10", large_print=True, compact_answers=on) for on in (False, True))
    assert len(compact.pages) < len(large.pages)
    assert texts(compact)[2] != texts(compact)[3] and min(sizes_of_type(compact.pages[2])) >= 16
    with pytest.warns(PyzzleWarning, match="are for large print"):
        typeset([SMALL], compact_answers=True)


def test_dividers_open_the_levels_and_are_in_the_contents(typeset):
    pdf = typeset([SMALL] * 9, stars=[1, 1, 2, 2, 3, 4, 4, 4, 5], contents=True)
    pages, marks = texts(pdf), bookmarks(pdf)
    dividers = {"Easy · Puzzles 1–4": 5, "Medium · Puzzles 5–8": 11, "Hard · Puzzle 9": 17}
    assert dividers.items() <= marks.items()
    assert all(pages[number - 1].startswith(title.split()[0]) for title, number in dividers.items())
    rows = " ".join(f"{title} {number}" for title, number in dividers.items())
    assert " ".join(pages[2].replace(".", " ").split()) == f"Contents {rows} Answers 19 3"


@pytest.mark.parametrize(
    ("stars", "options"),
    [([1, 1, 1, 5, 5, 5], {"no_dividers": True}), ([1, 1, 1, 5, 5, 5], {"hide_grade": True}), ([1, 5] * 3, {})],
)
def test_there_are_no_dividers_unless_the_levels_are_shown_and_stay_together(typeset, stars, options):
    assert bookmarks(typeset([SMALL] * 6, stars=stars, **options))["Puzzle 6"] == 8


def test_the_makers_own_pages_keep_their_paragraphs_and_may_run_on(typeset):
    wrapped = "This line was broken by an editor after about sixty letters,\nin the middle."
    closing = "# Also by us\nVolume 1\nVolume 2"
    pdf = typeset([SMALL], introduction="\r\n\r\n".join([wrapped] * 20), closing=closing, contents=True)
    pages, marks = texts(pdf), bookmarks(pdf)
    assert (marks["Introduction"], marks["Puzzle 1"], marks["Also by us"]) == (5, 7, 10)
    assert " ".join(pages[4:6]).count("the middle.") == 20
    assert "letters, in" in pdf.pages[4].extract_text()
    assert "Volume 1\nVolume 2" in pdf.pages[9].extract_text()
    assert re.search(r"Introduction[ .]+5 .* Also by us[ .]+10", pages[2])


def test_an_introduction_that_names_the_prize_is_told(typeset):
    with pytest.warns(PyzzleWarning, match="'maw' is in the introduction"):
        typeset([replace(PRIZE, leftover=None)], introduction="Mind the maw.")


def test_a_command_takes_text_or_a_file_and_grids_that_grow(tmp_path, command):
    (tmp_path / "intro.txt").write_text("Bonne journée, chère amie.", encoding="utf-16")
    options = ["--count=3", "--size=7-9", "--epochs=1", "--level=1", "--jobs=1", "-obook.pdf"]
    run = command("book", "countries", *options, "--introduction=intro.txt", "--closing=The end.")
    assert run.returncode == 0, run.stderr
    pages = texts(PdfReader(tmp_path / "book.pdf"))
    assert "Bonne journée, chère amie." in pages[2] and pages[-1].startswith("The end.")
    assert pages[4].startswith("Puzzle 1 · Countries")
    assert [Puzzle.from_json(path).width for path in sorted(tmp_path.glob("book-puzzles/countries-*"))] == [7, 8, 9]


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
def test_grids_grow_in_order_and_only_a_theme_gives_a_title(tmp_path):
    book = make_book(["countries", "english_kids"], tmp_path / "b.pdf", 4, width=range(7, 10, 2), height=7, **QUICK)
    puzzles = list(map(Puzzle.from_json, book.puzzles))
    assert [(puzzle.width, puzzle.height) for puzzle in puzzles] == [(7, 7), (7, 7), (9, 7), (9, 7)]
    headings = [title for title in bookmarks(PdfReader(book.path)) if title.startswith("Puzzle ")]
    assert ["Countries" in title for title in headings] == [path.name.startswith("countries") for path in book.puzzles]
    assert not any("kids" in title for title in headings)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"width": range(19, 11)}, "must rise"),
        ({"width": range(11, 10**12)}, "more sizes"),
        ({"width": range(11, 20), "fit": True}, "takes no `width`"),
        ({"introduction": "intro.txt"}, "looks like the name of a file"),
        ({"introduction": Path("absent.txt")}, "no file 'absent.txt'"),
        ({"closing": "x" * 10_001}, "10,000"),
    ],
)
def test_bad_sizes_and_texts_are_refused_before_any_work(tmp_path, options, message):
    with pytest.raises(PyzzleError, match=message):
        make_book("countries", tmp_path / "book.pdf", 2, **options)
    assert not list(tmp_path.iterdir())
