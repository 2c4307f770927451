"""What goes into a book: finished puzzles, folders, workbooks, and the options that differ from puzzle to puzzle."""

import json
import shutil
from itertools import combinations
from pathlib import Path

import pytest
from openpyxl import Workbook
from pypdf import PdfReader

from pyzzle import Dictionary, Puzzle, PyzzleError, fit, make_book
from pyzzle.books.lists import titles_for
from pyzzle.cli import app
from pyzzle.errors import collected_notes

SAMPLES = Path(__file__).parents[1] / "samples"
FARM = ["horse", "sheep", "goat", "tractor", "barn", "chicken", "rooster", "meadow", "harvest"]
SEA = ["whale", "shark", "seal", "coral", "oyster", "lobster", "harbour", "anchor", "sailor"]
FOUR_LETTERS = Dictionary([word for word in Dictionary("english").word if len(word) == 4])
QUICK = {"epoch": 1, "jobs": 1, "seed": 1, "verbose": False}

pytestmark = pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(path, words):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("\n".join(words), encoding="utf-8")
    return path


def noted_book(lists, count=None, **options):
    with collected_notes() as notes:
        return make_book(lists, "book.pdf", count, **options), "\n".join(notes)


def puzzles_of(book):
    return [Puzzle.from_json(path) for path in book.puzzles]


def text_of(book):
    return "\n".join(page.extract_text() for page in PdfReader(book.path).pages)


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def crossings(puzzle):
    placed = puzzle.board.placements
    return {
        frozenset((placement.word.spelling, placement.positions.index(at)) for placement in pair)
        for pair in combinations(placed, 2)
        for at in set(pair[0].positions) & set(pair[1].positions)
    }


def test_finished_puzzles_are_bound_in_order_with_all_that_they_have(monkeypatch):
    farm = fit(FARM, name="Zebra Farm", keyword="star", leftover="piglet", min_givens=3, seed=1, epoch=1)
    farm.save("farm.json")
    sea = fit(SEA, name="At Sea", seed=1, epoch=1)
    monkeypatch.setattr("pyzzle.books.making.runner", lambda *_: pytest.fail("Workers were started."))
    book, notes = noted_book(["farm.json", sea])
    assert (book.puzzles, book.seed, book.failures) == ((Path("farm.json"), None), None, ())
    assert book.stars == (farm.grade().stars, sea.grade().stars)
    text = text_of(book)
    assert in_order(text, "Zebra Farm", "piglet", "At Sea", "lobster")
    assert "Keyword: star" in text
    assert "bound as they are" not in notes
    assert sorted(path.name for path in Path().iterdir()) == ["book.pdf", "farm.json"]


def test_a_faulty_puzzle_is_named_and_has_no_grade():
    Puzzle.from_cell(["CAT", "O..", "W.."]).save("twofold.json")
    Puzzle.from_cell(["CART.", "O....", "W....", ".....", "TIGER"]).save("apart.json")
    Path("newer.json").write_text('{"format_version": 9, "width": 3, "height": 3}')
    book, notes = noted_book(["twofold.json", "apart.json", "newer.json", Puzzle(3, 3), fit(["cart", "cow"])])
    assert (book.stars, book.levels) == ((None, None, 1), (None, None, "easy"))
    assert "'twofold.json' has more than one solution" in notes
    assert "'apart.json' is in 2 pieces" in notes
    assert ["newer release" in book.failures[0], "grid is empty" in book.failures[1]] == [True, True]


@pytest.mark.parametrize("listed", [["width", "height"], {"width": 1, "height": 2}, {"words": ["width", "height"]}])
def test_a_json_word_list_stays_a_word_list(listed):
    Path("sizes.json").write_text(json.dumps(listed))
    (puzzle,) = puzzles_of(make_book("sizes.json", "book.pdf", fit=True, **QUICK))
    assert (puzzle.name, set(puzzle.words)) == ("Sizes", {"width", "height"})


def test_puzzles_and_lists_mix_and_idle_options_are_named():
    given = [written("sea.txt", SEA), fit(["cart", "cow"]), written("farm.txt", FARM)]
    book, notes = noted_book(given, fit=True, **QUICK)
    assert [path and path.name[:3] for path in book.puzzles] == ["sea", None, "far"]
    assert "only the puzzles made from lists follow `seed`, `fit`, `epoch`" in notes
    assert [path is None for path in make_book(given, "book.pdf", 4, width=9, **QUICK).puzzles] == [True, *[False] * 3]
    assert "nothing follows `width`, `level`, `folder`" in noted_book(given[1], width=9, level=3, folder="kept")[1]


def test_a_folder_gives_every_word_of_each_theme_under_its_title():
    written("themes/10_at_sea.txt", SEA)
    written("themes/9_farm_life.csv", FARM)
    for litter in (".hidden.txt", "~$themes.xlsx", "README.txt", "cover.png", "old.txt~"):
        written(f"themes/{litter}", ["cart", "cow"])
    line = "book themes --fit -o themes/book.pdf --epochs=1 --jobs=1 --seed=1"
    assert app(line.split(), standalone_mode=False) == 0
    stored = {path: path.stat().st_mtime_ns for path in Path("themes/book-puzzles").glob("*_*.json")}

    with collected_notes() as notes:
        book = make_book("themes", "themes/book.pdf", fit=True, **QUICK)
    assert [note.split(" in ")[0] for note in notes if "Passed" in note] == ["Passed over 'cover.png', 'README.txt'"]
    assert stored == {path: path.stat().st_mtime_ns for path in book.puzzles}
    puzzles = puzzles_of(book)
    assert [(puzzle.name, set(puzzle.words)) for puzzle in puzzles] == [("Farm life", set(FARM)), ("At sea", set(SEA))]
    assert all((puzzle.cell != "").any(axis).all() for puzzle in puzzles for axis in (0, 1))
    assert in_order(text_of(book), "Farm life", "tractor", "At sea", "lobster")

    again, notes = noted_book("themes/book-puzzles")
    assert (again.puzzles, again.stars, "Passed" in notes) == (book.puzzles, book.stars, False)
    globbed = make_book(sorted(Path("themes/book-puzzles").glob("*.json")), "book.pdf")
    assert (set(globbed.puzzles), globbed.failures) == (set(book.puzzles), ())
    with pytest.raises(PyzzleError, match="would take them for inputs"):
        make_book("themes", "book.pdf", folder="themes")


def test_each_sheet_of_a_workbook_is_a_theme():
    workbook = Workbook()
    sheets = {"Instructions": ["Type one word a row"], "Sea": SEA, "Odd": ["cub", "wig"], "Farm & Field": FARM}
    for name, words in sheets.items():
        sheet = workbook.create_sheet(name)
        for word in words:
            sheet.append([word])
    workbook.save("themes.xlsx")
    book, notes = noted_book("themes.xlsx", fit=True, **QUICK)
    assert [(p.name, set(p.words)) for p in puzzles_of(book)] == [("Sea", set(SEA)), ("Farm & Field", set(FARM))]
    assert "Passed over the sheet 'Instructions'" in notes
    (failure,) = book.failures
    assert "'Odd' gave no puzzles. It is impossible" in failure

    del workbook["Instructions"]
    workbook.save("themes.xlsx")
    assert "Read the sheet 'Sea', and left out" in noted_book("themes.xlsx", 1, width=9, **QUICK)[1]


@pytest.mark.parametrize(
    ("names", "titles"),
    [
        (["01-farm-animals", "02 - Sci-Fi", "week3"], ["Farm animals", "Sci-Fi", "Week 3"]),
        (["101 Dalmatians", "e\u0301te\u0301", None], ["101 Dalmatians", "Été", None]),
        (["3_letter_words", "4_letter_words"], ["3 letter words", "4 letter words"]),
        (["1_どうぶつ", "2_NASA_missions"], ["どうぶつ", "NASA missions"]),
    ],
)
def test_names_become_titles(names, titles):
    assert titles_for(names) == titles


def test_a_single_handout_takes_the_name_that_is_given():
    book = make_book(written("farm.txt", FARM[:3]), "sheet.pdf", fit=True, handout=True, name="Class 3B", **QUICK)
    assert "Class 3B" in text_of(book)


def test_every_word_that_a_short_list_loses_is_named():
    words = Dictionary("animals_english").word[:25]
    book, notes = noted_book([words], width=7, **QUICK)
    assert [word for word in words if repr(word) not in notes] == sorted(puzzles_of(book)[0].words, key=words.index)


def test_the_words_that_a_short_list_loses_are_counted():
    book, notes = noted_book(written("farm.txt", FARM), width=7, **QUICK)
    lost = [word for word in FARM if word not in puzzles_of(book)[0].words]
    assert f"'farm' leaves out {len(lost)} of its 9 words: {lost[0]!r}" in notes
    assert "Each puzzle from 'farm' leaves out" in noted_book("farm.txt", 2, width=7, **QUICK)[1]
    assert "leaves out" not in noted_book("farm.txt", width=15, **QUICK)[1]
    assert "leaves out" not in noted_book("space", width=7, **QUICK)[1]


@pytest.mark.parametrize("words", [FARM, FARM[:5]])
def test_versions_have_the_same_words_in_different_grids(words):
    book = make_book(written("list.txt", words), "versions.pdf", 4, fit=True, handout=True, **QUICK)
    versions = puzzles_of(book)
    assert [set(version.words) for version in versions] == [set(words)] * 4
    assert all(version.is_unique for version in versions)
    for one, other in combinations(map(crossings, versions), 2):
        assert 2 * len(one & other) <= min(len(one), len(other))
    assert make_book("list.txt", "versions.pdf", 4, fit=True, handout=True, **QUICK).puzzles == book.puzzles


@pytest.mark.parametrize(("level", "count", "stars"), [("1-3", 3, (1, 2, 3)), (range(1, 4), 2, (1, 3))])
def test_a_range_of_stars_is_spread_over_the_book(level, count, stars):
    assert make_book(FOUR_LETTERS, "book.pdf", count, width=9, level=level, **QUICK).stars == stars


def test_a_theme_that_cannot_reach_its_place_in_a_range_is_easier():
    book, notes = noted_book([["cart", "cow"], ["tiger", "goat"]], fit=True, level="easy-medium", **QUICK)
    assert (book.levels, book.failures) == (("easy", "easy"), ())
    assert "tries at a medium puzzle failed" in notes


def test_keywords_go_to_the_puzzles_in_turn_or_are_drawn():
    named = make_book(FOUR_LETTERS, "book.pdf", 3, width=9, keyword=["see", "the", "stars"], **QUICK)
    assert [puzzle.keyword for puzzle in puzzles_of(named)] == ["see", "the", "stars"]
    book, notes = noted_book([FARM + SEA], 2, fit=True, draw_keyword=True, **QUICK)
    drawn = puzzles_of(book)
    assert [sorted([*puzzle.words, puzzle.keyword]) for puzzle in drawn] == [sorted(FARM + SEA)] * 2
    assert drawn[0].keyword != drawn[1].keyword
    assert "Left out" not in notes


def test_the_options_of_fit_and_generate_reach_the_puzzles():
    options = {"filler": ["bring"], "allow_missing": True, "max_size": 6, "whole_words": True, "min_givens": 1}
    book, notes = noted_book([["cub", "wig", "hippopotamus"]], fit=True, **options, **QUICK)
    (puzzle,) = puzzles_of(book)
    assert set(puzzle.words) == {"cub", "wig", "bring"}
    assert any(set(placement.positions) <= set(puzzle.givens) for placement in puzzle.board.placements)
    assert "Left out 'hippopotamus'" in notes

    timed = QUICK | {"epoch": None, "time_limit": 0.05, "starts": 2}
    (puzzle,) = puzzles_of(make_book("english", "book.pdf", width=7, dense=True, symmetry="half-turn", **timed))
    assert (puzzle.dense, puzzle.symmetry) == (True, "half-turn")


def test_puzzles_stored_before_their_list_had_a_credit_print_it():
    shutil.copytree(SAMPLES / "stopped_book_v1", ".", dirs_exist_ok=True)
    stored = set(Path("book-puzzles").glob("zoo-*.json"))
    written("zoo.txt", ["# credit: The Keepers", Path("zoo.txt").read_text(encoding="utf-8")])
    book = make_book("zoo.txt", "book.pdf", 2, width=7, epoch=1, jobs=1, verbose=False)
    assert stored.issuperset(book.puzzles)
    assert "The Keepers" in text_of(book)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fit": True, "width": 9, "min_length": 4}, "takes no `width`, `min_length`. To limit the size"),
        ({"max_size": 9}, "Only a book made with `fit`"),
        ({"level": "5-1"}, "must rise"),
        ({"level": "hard-easy"}, "must rise"),
        ({"level": range(6)}, "1 to 5 stars"),
        ({"keyword": ["one", "two"], "count": 3}, "2 keywords for the 3 puzzles"),
        ({"keyword": "one", "draw_keyword": True}, "named or drawn"),
        ({"lists": [SAMPLES / "finished_v1.json"] * 2, "count": 1}, "no room for the 2 finished"),
        ({"lists": [SAMPLES / "finished_v1.json", FARM], "count": 1}, "no room for the lists"),
        ({"lists": "."}, "has no word lists or puzzles"),
    ],
)
def test_contradictions_are_refused_before_any_work(options, message):
    with pytest.raises(PyzzleError, match=message):
        make_book(**{"lists": [FARM], "path": "book.pdf"} | options)
    assert not list(Path().iterdir())
