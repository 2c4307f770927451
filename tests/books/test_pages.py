import re
import warnings
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from pypdf import PdfReader

from pyzzle import Puzzle, PyzzleError, PyzzleWarning, make_book
from pyzzle.books.pages import Typesetter
from pyzzle.books.pages.typesetter import gutter_for, warn_of_page_count
from pyzzle.books.store import Entry
from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.core.word import Word
from pyzzle.formats.grid_text import board_from_cells
from pyzzle.options.declaration import part_of, resolved
from pyzzle.options.groups import BookOptions, MatterOptions, SheetOptions
from pyzzle.render.text.wording import wording_for
from pyzzle.text.catalogue import LANGUAGES

pytestmark = pytest.mark.filterwarnings("ignore:The book has .* KDP binds")


def corner(width, height):
    """A puzzle of two words, along the top and down the side."""
    rows = ["A" + "W" * (width - 1), *["M".ljust(width, ".")] * (height - 1)]
    return PuzzleRecord(board_from_cells(rows), givens=frozenset({(0, 1)}))


SMALL = corner(5, 4)
PRIZE = replace(corner(6, 5), keyword=Keyword("maw", ((1, 0), (0, 0), (0, 2))), leftover=Word(tuple("OAK"), "oak"))


@pytest.fixture
def typeset(tmp_path):
    def write(records, titles=None, stars=None, **options):
        options = resolved(BookOptions, options)
        typesetter = Typesetter(options["name"], part_of(SheetOptions, options), part_of(MatterOptions, options))
        about = zip(records, stars or [1] * len(records), titles or [None] * len(records), strict=True)
        entries = [Entry(None, grade, 0, 1, title, record) for record, grade, title in about]
        pages = typesetter.write(entries, entries[0], tmp_path / "book.pdf")
        pdf = PdfReader(tmp_path / "book.pdf")
        assert len(pdf.pages) == pages
        return pdf

    return write


def texts(pdf):
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


def bookmarks(pdf, items=None):
    found = {}
    for item in pdf.outline if items is None else items:
        is_list = isinstance(item, list)
        found |= bookmarks(pdf, item) if is_list else {item.title: pdf.get_destination_page_number(item) + 1}
    return found


def operands(page, operator):
    return [
        [float(n) for n in found.split()] for found in re.findall(operator, page.get_contents().get_data().decode())
    ]


def thinnest_line_and_smallest_type(pdf):
    lines = [
        n for page in pdf.pages for sides in operands(page, r"([\d.]+ [\d.]+(?= re)|[\d.]+(?= w ))") for n in sides
    ]
    return min(lines), min(size for page in pdf.pages for (size,) in operands(page, r"([\d.]+) Tf"))


def test_front_matter_bookmarks_and_metadata(typeset):
    records = [replace(SMALL, credit=credit) for credit in ("Lists & Co, CC BY", "", "Lists & Co, CC BY")]
    about = {"name": "Mots (croisés)", "subtitle": "ことば \\ 1", "author": "Example Press"}
    pdf = typeset(records, ["Étoiles", None, "動物"], contents=True, how_to_solve=True, **about)
    pages, marks = texts(pdf), bookmarks(pdf)
    assert all(text in pages[0] for text in about.values())
    assert pages[1] == "© Example Press All rights reserved. Word list: Lists & Co, CC BY"
    assert "Lists" not in " ".join(pages[2:])
    assert (pdf.metadata.title, pdf.metadata.subject, pdf.metadata.author) == tuple(about.values())
    headings = ["Puzzle 1 · Étoiles", "Puzzle 2", "Puzzle 3 · 動物"]
    assert list(marks) == [about["name"], "Contents", "How to solve", "Puzzles", *headings, "Answers"]
    assert all(pages[number - 1].startswith(title) for title, number in marks.items() if title != "Puzzles")
    assert all(number % 2 for title, number in marks.items() if title not in headings)
    assert all(heading in pages[marks["Answers"] - 1] for heading in headings)
    assert all(first or second for first, second in pairwise(pages))
    assert len(pages) % 2 == 0


def test_a_share_alike_credit_is_given_once_with_its_address_and_reserves_no_rights(typeset):
    earlier = "JMdict © EDRDG, CC BY-SA 3.0, www.edrdg.org"
    whole = f"{earlier}; https://creativecommons.org/licenses/by-sa/3.0/"
    stored = replace(SMALL, credit=earlier)
    records = [stored, stored.crediting(whole), replace(SMALL, credit=whole)]
    assert texts(typeset(records, author="Example Press"))[1] == f"© Example Press Word list: {whole}"


def test_a_copyright_of_ones_own_keeps_the_credit_and_may_run_on(typeset):
    notice = "\n".join(f"Clause {number}" for number in range(60))
    pages = texts(typeset([replace(SMALL, credit="CC BY")], author="Example Press", copyright=notice))
    assert f"{pages[1]} {pages[2]}" == f"{' '.join(notice.split())} Word list: CC BY"
    assert pages[4].startswith("Puzzle 1")


def test_long_contents_give_the_true_pages(typeset):
    wordy = corner(14, 20)  # In large print, its list needs a second page.
    titles = [f"Theme {number}" + " and more" * 5 * (number % 4 == 0) for number in range(1, 21)]
    records = [wordy if number % 5 == 0 else SMALL for number in range(20)]
    pages = texts(typeset(records, titles, contents=True, large_print=True))
    table = re.findall(r"Theme (\d+)[ a-z.]+(\d+)", f"{pages[2]} {pages[3]}")
    assert "Theme" in pages[3]
    assert [int(theme) for theme, _ in table] == list(range(1, 21))
    assert any("continued" in page for page in pages)
    for theme, page in table:
        assert pages[int(page) - 1].startswith(f"Puzzle {theme} · Theme {theme}")
        assert "continued" not in pages[int(page) - 1]
        assert page in pages[int(page) - 1].split()[-5:]
    assert pages[int(re.search(r"Answers[ .]+(\d+)", pages[3])[1]) - 1].startswith("Answers")


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({}, "1–2 Level: easy 5 3 Puzzles 7 4 Level: hard 8 Answers 9"),
        ({"two_up": True}, "1–2 Level: easy 5 3 Puzzles 6 4 Level: hard 6 Answers 7"),
        ({"hide_grade": True}, "1–4 Puzzles 5 Answers 9"),
    ],
)
def test_puzzles_without_titles_are_listed_by_level(typeset, options, rows):
    page = texts(typeset([SMALL] * 4, stars=[1, 2, None, 5], contents=True, **options))[2]
    assert " ".join(page.replace(".", " ").split()) == f"Contents {rows} 3"


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_its_title_and_a_worked_example_on_one_page(typeset, language):
    pdf, wording = typeset([SMALL], language=language, how_to_solve=True), wording_for(language)
    assert (pdf.metadata.title, pdf.root_object["/Lang"]) == (wording.title, language)
    assert bookmarks(pdf)[wording.how_to_solve] == 3
    pages = texts(pdf)
    assert not pages[3]
    for placement in board_from_cells(wording.example_grid).placements:
        word = placement.word.text
        assert max(pages[2].count(word), pages[2].count(word[::-1])) >= 2  # In the list, and in its step.


@pytest.mark.parametrize(
    ("rows", "taught"),
    [(["CATS", "O...", "T..."], 0), (["B.C", "DBA", "DCB", ".B."], 1), (["ABABB", "BABAB", "A..BB", "AAABB"], 2)],
    ids=["direct", "two rounds", "a case"],
)
def test_how_to_solve_teaches_the_reasoning_that_the_puzzles_need_whatever_their_stars(typeset, rows, taught):
    record, wording = PuzzleRecord(board_from_cells(rows)), wording_for("en")
    text = " ".join(texts(typeset([SMALL, record], stars=[1, 2], how_to_solve=True)))
    assert all(advice in text for advice in wording.how_to_steps)
    assert [wording.how_to_look_again in text, wording.how_to_try_a_case in text] == [taught > 0, taught > 1]


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("paper", ["6x9", "a5", "8.5x11", "5x8in"])
def test_no_line_is_too_thin_and_no_type_too_small(typeset, paper, large_print):
    records = [corner(13, 13), PRIZE, SMALL, corner(13, 5) if large_print else corner(23, 19)]
    matter = {"subtitle": "More", "author": "Example Press", "contents": True, "how_to_solve": True}
    pdf = typeset(records, paper=paper, large_print=large_print, name_line=True, **matter)
    line, size = thinnest_line_and_smallest_type(pdf)
    assert line >= 0.75
    assert size >= (16 if large_print else 7)


def test_a_grid_too_large_for_the_paper_is_told_with_its_pages(typeset):
    with warnings.catch_warnings(record=True, action="always") as caught:
        pdf = typeset([corner(30, 30)] * 2, large_print=True, contents=True)
    assert thinnest_line_and_smallest_type(pdf)[1] < 16
    told = [str(warning.message) for warning in caught if "too large" in str(warning.message)]
    marks = bookmarks(pdf)
    numbers = [[marks["Puzzle 1"], marks["Puzzle 2"]], [marks["Answers"], marks["Answers"] + 1]]
    assert [list(map(int, re.findall(r"\d+", message.partition(":")[0]))) for message in told] == numbers


def test_answers_of_all_shapes_keep_their_order_and_stay_apart(typeset):
    sizes = [(15, 15)] * 4 + [(25, 6), (5, 4), (6, 30), (9, 9), (28, 28), (4, 5)]
    pdf = typeset([*(corner(*size) for size in sizes), PRIZE], blocks="black")
    first = bookmarks(pdf)["Answers"] - 1
    captions = [re.findall(r"Puzzle (\d+)", page) for page in texts(pdf)[first:]]
    assert captions[0][:4] == list("1234")  # The default grid goes four to a page of the default paper.
    assert [int(number) for page in captions for number in page] == list(range(1, 12))
    assert "Keyword: maw Leftover word: oak" in " ".join(texts(pdf)[first:])
    for page in pdf.pages[first:]:
        blocks = operands(page, r"((?:[-\d.]+ ){4})re")
        assert all(x >= 36 and x + w <= 396 and y >= 59 and y + h <= 580 for x, y, w, h in blocks)
        for (x, y, w, h), (x2, y2, w2, h2) in combinations(blocks[::3], 2):
            assert min(min(x + w, x2 + w2) - max(x, x2), min(y + h, y2 + h2) - max(y, y2)) < 1.3  # They share a line.


def test_a_hebrew_book_is_bound_on_the_right(typeset):
    pdf = typeset([corner(15, 15)] * 2, language="he")
    assert pdf.viewer_preferences["/Direction"] == "/R2L"
    odd, even = (min(x for x, *_ in operands(page, r"((?:[-\d.]+ ){4})re")) for page in pdf.pages[2:4])
    assert even - odd == pytest.approx(18, abs=0.1)


@pytest.mark.parametrize(("pages", "inside"), [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (828, 0.875)])
def test_the_inside_margin_is_wide_enough_even_if_the_pages_were_underestimated(pages, inside):
    assert 27 + gutter_for(pages - 199) >= inside * 72


@pytest.mark.parametrize(("pages", "warned"), [(22, True), (24, False), (828, False), (830, True)])
def test_a_page_count_that_cannot_be_bound_gets_a_warning(pages, warned):
    with warnings.catch_warnings(record=True, action="always") as caught:
        warn_of_page_count(pages)
    assert len(caught) == warned


def test_a_handout_letters_its_versions_and_has_no_other_pages(typeset):
    records, titles = [replace(SMALL, credit="CC BY")] * 5, ["Pets", None, "Pets", None, "Trees"]
    with warnings.catch_warnings(action="error"):
        *sheets, answers = texts(typeset(records, titles, name="Quiz", handout=True))
    headings = ["Pets · Version A", "Quiz · Version A", "Pets · Version B", "Quiz · Version B", "Trees"]
    assert [sheet.partition(" Fit")[0] for sheet in sheets] == headings
    assert all("CC BY" in sheet for sheet in sheets)
    assert re.findall("|".join(headings), answers) == headings


def test_two_up_pairs_the_sheets_and_the_letters_go_past_z(typeset):
    pages = texts(typeset([SMALL] * 27, handout=True, two_up=True, paper="a4"))
    versions = [re.findall(r"Version (\w+)", page) for page in pages]
    assert (versions[0], versions[12], versions[13]) == (["A", "B"], ["Y", "Z"], ["AA"])
    assert pages[14].startswith("Answers")


def test_a_pair_that_does_not_fit_gets_whole_pages(typeset):
    with pytest.warns(match="Page 4: .*half a page"):
        marks = bookmarks(typeset([SMALL, SMALL, corner(20, 20), SMALL], two_up=True))
    assert [marks[f"Puzzle {number}"] for number in (1, 2, 3, 4)] == [3, 3, 4, 5]


def test_a_handout_says_what_it_leaves_out(typeset):
    with pytest.warns(match="not printed: subtitle"):
        typeset([SMALL], handout=True, subtitle="More")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"subtitle": "x" * 201}, "subtitle"),
        ({"copyright": "x" * 10_001}, "copyright"),
        ({"author": "\U00030000"}, "No available font"),
    ],
)
def test_bad_front_matter_is_refused_before_any_work(tmp_path, options, message):
    with pytest.raises(PyzzleError, match=message):
        make_book("countries", tmp_path / "book.pdf", 1, **options)
    assert not list(tmp_path.iterdir())


def test_a_handout_of_several_lists_letters_each_list_apart(tmp_path):
    quick = {"width": 7, "epoch": 1, "jobs": 1, "seed": 1, "level": "easy", "verbose": False}
    with warnings.catch_warnings(action="ignore"):
        book = make_book(["countries", "animals"], tmp_path / "quiz.pdf", 4, handout=True, language="de", **quick)
    version = wording_for("de").version
    expected = {f"{title} · {version.format(letter)}" for title in ("Länder", "Tiere") for letter in "AB"}
    assert bookmarks(PdfReader(book.path)).keys() - {"Rätsel", "Lösungen"} == expected


def test_no_metadata_leaves_out_the_bookmarks_and_the_names_but_not_the_pages(typeset):
    about = {"name": "Frames", "subtitle": "Volume 1", "author": "Example Press"}
    usual, bare = typeset([SMALL], **about), typeset([SMALL], no_metadata=True, **about)
    assert usual.outline and not bare.outline
    assert not set(about.values()) & set((bare.metadata or {}).values())
    assert texts(bare) == texts(usual)


def test_a_warning_names_the_page_of_the_grid_and_not_the_one_before_it(typeset):
    wide = replace(corner(30, 36), keyword=PRIZE.keyword, leftover=PRIZE.leftover)
    with pytest.warns(PyzzleWarning) as heard:
        marks = bookmarks(typeset([wide], large_print=True))
    assert marks["Puzzle 1"] == 4
    assert any(str(note.message).startswith("Page 4: The grid is too large") for note in heard)


def test_a_handout_with_clues_has_no_grade_and_warns_of_emoji_in_its_instructions(tmp_path):
    puzzle = Puzzle(3, 3)
    puzzle.import_dict([{"word": "cat", "clue": "It purrs"}, {"word": "cow", "clue": "It moos"}])
    puzzle.add([(1, 0, 0, "cat"), (0, 0, 0, "cow")])
    puzzle.give((0, 1))
    with pytest.warns(PyzzleWarning, match="not printed: \U0001fae8"):
        book = make_book([puzzle], tmp_path / "b.pdf", handout=True, clues=True, instructions="Go \U0001fae8")
    sheet = texts(PdfReader(book.path))[0]
    assert book.stars == (1,)
    assert "It purrs" in sheet and "★" not in sheet
