import json
import os
import signal
import subprocess
import sys
import time
import warnings

import pytest
from pypdf import PdfReader

from pyzzle import Dictionary, FitError, Puzzle, PyzzleError, PyzzleWarning, Score, make_book
from pyzzle.making.driver import make

QUICK = {"width": 7, "epoch": 1, "jobs": 1, "seed": 1, "level": "easy", "verbose": False}

pytestmark = pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")


def quick_book(folder, lists="animals", count=3, **options):
    return make_book(lists, folder / "book.pdf", count, **QUICK | options)


def contents(book):
    return [path.read_bytes() for path in book.puzzles]


def texts(path):
    return [page.extract_text() for page in PdfReader(path).pages]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    words = [word for word in Dictionary("english").word if len(word) == 4]
    return quick_book(tmp_path_factory.mktemp("book"), [words], 5, level=None, width=9, name='$5 <b>&"')


def test_puzzles_differ_and_rise_through_all_the_grades(mixed):
    puzzles = [Puzzle.from_json(path) for path in mixed.puzzles]
    grades = [puzzle.grade() for puzzle in puzzles]  # Only a puzzle with one solution has a grade.
    assert tuple(grade.level for grade in grades) == mixed.levels
    assert tuple(grade.stars for grade in grades) == mixed.stars
    assert mixed.stars == (1, 2, 3, 4, 5)
    ranks = [(grade.stars, grade.effort) for grade in grades]
    assert ranks == sorted(ranks)
    assert len({frozenset(puzzle.words) for puzzle in puzzles}) == 5
    listed = json.loads((mixed.puzzles[0].parent / "book-contents.json").read_text())["puzzles"]
    assert [entry["file"] for entry in listed] == [path.name for path in mixed.puzzles]


def test_the_pages_are_title_puzzles_and_answers(mixed):
    pages = texts(mixed.path)
    assert len(pages) == mixed.pages == 10
    assert '$5 <b>&"' in pages[0]
    assert not pages[1].strip()
    for number, path in enumerate(mixed.puzzles, 1):
        assert f"Puzzle {number}" in pages[number + 1]
        assert all(word.lower() in pages[number + 1].lower() for word in Puzzle.from_json(path).words)
        assert f"Puzzle {number}" in pages[8]
    feet = [f"{number} Answer on page 9" if number % 2 == 0 else f"Answer on page 9 {number}" for number in range(3, 8)]
    assert [" ".join(page.split()[-5:]) for page in pages[2:7]] == feet


def test_ink_keeps_off_the_edges_and_the_gutter_is_mirrored(mixed):
    pdfium = pytest.importorskip("pypdfium2")
    for number, page in enumerate(pdfium.PdfDocument(mixed.path), 1):
        assert page.get_size() == (432, 648)
        if box := page.render().to_pil().convert("L").point(lambda grey: grey < 250).getbbox():
            left, top, right, bottom = box[0], box[1], 432 - box[2], 648 - box[3]
            assert min(left, top, right, bottom) >= 35
            assert (left if number % 2 else right) >= 53


def test_fonts_are_embedded(mixed):
    fonts = [font.get_object() for font in PdfReader(mixed.path).pages[2]["/Resources"]["/Font"].values()]
    assert fonts
    for font in fonts:
        assert "/FontFile2" in font.get("/DescendantFonts", [font])[0].get_object()["/FontDescriptor"]


def test_a_killed_run_without_a_seed_resumes_to_the_same_book(tmp_path, command):
    arguments = ["book", "animals", "--count=12", "--size=9", "--epochs=2", "--level=easy"]
    folder = tmp_path / "book-puzzles"
    with subprocess.Popen([sys.executable, "-m", "pyzzle", *arguments, "--jobs=1", "-obook.pdf"], cwd=tmp_path) as run:
        while run.poll() is None and len(list(folder.glob("animals-*.json"))) < 2:
            time.sleep(0.005)
        run.kill()
    assert run.returncode != 0
    kept = {path: path.stat().st_mtime_ns for path in folder.glob("animals-*.json")}
    assert 2 <= len(kept) < 12
    assert not (tmp_path / "book.pdf").exists()
    seed = int((folder / "book-seed.txt").read_text())

    resumed = command(*arguments, "--jobs=2", "-obook.pdf")
    assert resumed.returncode == 0, resumed.stderr
    assert "12/12" not in resumed.stderr  # A pipe gets no bar.
    assert kept == {path: path.stat().st_mtime_ns for path in kept}
    whole = quick_book(tmp_path / "whole", count=12, width=9, epoch=2, seed=seed)
    assert contents(whole) == [(folder / path.name).read_bytes() for path in whole.puzzles]
    assert whole.path.read_bytes() == (tmp_path / "book.pdf").read_bytes()


def test_workers_end_with_a_killed_run(tmp_path):
    arguments = ["book", "animals", "--count=200", "--size=9", "--level=easy", "--jobs=2", "-obook.pdf"]
    with subprocess.Popen([sys.executable, "-m", "pyzzle", *arguments], cwd=tmp_path, stderr=subprocess.PIPE) as run:
        while run.poll() is None and not list(tmp_path.glob("book-puzzles/animals-*.json")):
            time.sleep(0.005)
        run.kill()
        run.communicate(timeout=20)  # The pipe stays open while any worker lives.
    assert run.returncode == (1 if os.name == "nt" else -signal.SIGKILL)


@pytest.mark.skipif(os.name != "posix", reason="needs SIGINT")
def test_an_interrupted_search_is_not_stored(tmp_path):
    folder = tmp_path / "book-puzzles"
    arguments = ["book", "animals", "--count=50", "--size=9", "--epochs=20", "--level=easy", "--jobs=1", "-obook.pdf"]
    with subprocess.Popen([sys.executable, "-m", "pyzzle", *arguments], cwd=tmp_path, stderr=subprocess.PIPE) as run:
        while run.poll() is None and not list(folder.glob("animals-*.json")):
            time.sleep(0.005)
        time.sleep(0.1)
        run.send_signal(signal.SIGINT)
        assert b"same command" in run.communicate()[1]
    assert run.returncode == 130
    assert {Puzzle.from_json(path).grade().level for path in folder.glob("animals-*.json")} == {"easy"}


@pytest.mark.parametrize(
    "change", [{"seed": 2}, {"width": 8}, {"epoch": 2}, {"lists": Dictionary("animals") + "ネコバス"}]
)
def test_puzzles_of_other_settings_are_neither_used_nor_touched(tmp_path, change):
    first = quick_book(tmp_path, count=1)
    before = contents(first)
    assert quick_book(tmp_path, count=1, **change).puzzles != first.puzzles
    assert contents(first) == before


@pytest.mark.parametrize("damage", ["cut", "edited", "swapped"])
def test_a_damaged_file_is_kept_aside_and_made_again(tmp_path, damage):
    book = quick_book(tmp_path, count=2)
    good, other = contents(book)
    bad = {"cut": good[:99], "edited": good.replace(b'"easy"', b'"hard"'), "swapped": other}[damage]
    book.puzzles[0].write_bytes(bad)
    with pytest.warns(PyzzleWarning, match="damaged"):
        assert contents(quick_book(tmp_path, count=2)) == [good, other]
    assert book.puzzles[0].with_suffix(".json.damaged").read_bytes() == bad


def test_failing_lists_are_named_and_the_rest_make_the_book(tmp_path, command):
    (tmp_path / "long.txt").write_text("hippopotamus\nrhinoceros\n")
    (tmp_path / "odd.txt").write_text("\n".join(f"a{c}\U00030000" for c in "bcd"), encoding="utf-8")
    options = ["-obook.pdf", "--count=4", "--size=7", "--epochs=1", "--level=easy", "--jobs=1"]
    result = command("book", "absent.txt", "long.txt", "odd.txt", "animals", *options)
    assert result.returncode == 1
    assert all(f"The list {name!r} gave" in result.stderr for name in ("absent.txt", "long", "odd"))
    assert "第4問" in texts(tmp_path / "book.pdf")[5]


def test_a_short_list_is_told_that_it_gives_too_few(tmp_path):
    with pytest.warns(PyzzleWarning, match="only 1 of the 5"):
        book = quick_book(tmp_path, [["cat", "tiger"]], 5)
    assert len(book.puzzles) == 1
    assert "no different puzzle" in book.failures[0]


def test_a_warning_of_every_puzzle_comes_once(tmp_path):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        quick_book(tmp_path, [Dictionary("animals").word])
    assert ["Too long" in str(warning.message) for warning in caught if "KDP" not in str(warning.message)] == [True]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "count"),
        ({"count": 10**6}, "volumes"),
        ({"lists": []}, "at least one"),
        ({"lists": "absent.txt"}, "absent.txt"),
        ({"level": "brutal"}, "level"),
        ({"jobs": 0}, "jobs"),
        ({"name": "x" * 999}, "title"),
        ({"paper": "A44"}, "paper"),
        ({"papper": "A4"}, "papper"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(tmp_path, options, message):
    with pytest.raises(PyzzleError, match=message):
        quick_book(tmp_path, **options)
    assert not list(tmp_path.iterdir())


def test_in_large_print_the_list_faces_its_grid_and_each_answer_has_a_page(tmp_path):
    book = quick_book(tmp_path, "countries", 2, width=15, large_print=True)
    pages = texts(book.path)
    assert len(pages) == book.pages == 10
    assert pages[2].strip() == "Puzzles"
    assert [number for number, page in enumerate(pages, 1) if "Level" in page] == [4, 6]
    assert "letters" in pages[4]
    assert "letters" in pages[6]
    assert [("Puzzle 1" in page, "Puzzle 2" in page) for page in pages[8:10]] == [(True, False), (False, True)]


def test_a_book_can_be_asked_for_stars_and_prints_them(tmp_path):
    book = make_book("english", tmp_path / "b.pdf", 2, width=11, level=4, seed=1, epoch=2, jobs=1, verbose=False)
    assert (book.stars, book.levels) == ((4, 4), ("medium", "medium"))
    assert "Level: medium ★★★★☆" in PdfReader(book.path).pages[2].extract_text()


def test_an_edited_score_file_gives_new_puzzles(tmp_path):
    (path := tmp_path / "score.json").write_text('{"word": 1}')
    first = quick_book(tmp_path, count=1, objective_function=path)
    assert quick_book(tmp_path, count=1, objective_function=Score(word=1)).puzzles == first.puzzles
    path.write_text('{"word": 1, "crossing": {"A": 9}}')
    assert quick_book(tmp_path, count=1, objective_function=path).puzzles != first.puzzles


def test_a_list_outlasts_a_try_that_found_no_place_for_an_included_word(tmp_path, monkeypatch):
    failures = [FitError("Found no place.", ["cat"], impossible=False)]

    def unlucky_once(*arguments, **options):
        if failures:
            raise failures.pop()
        return make(*arguments, **options)

    monkeypatch.setattr("pyzzle.books.jobs.make", unlucky_once)
    book = quick_book(tmp_path, "countries", count=1, include="chad")
    assert (len(book.puzzles), book.failures, failures) == (1, (), [])


def test_the_one_word_with_a_letter_of_the_keyword_is_never_rested(tmp_path):
    words = [word for word in Dictionary("english_kids").word if "z" not in word and 3 < len(word) < 7][::4]
    book = quick_book(tmp_path, [[*words, "zebra"]], 18, keyword="zoo")
    assert (len(book.puzzles), book.failures) == (18, ())
