"""A book's folder and the browser's storage, as version 0.1.0 wrote them, still open whole."""

import json
import os
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from pyzzle import Dictionary, Puzzle, make_book
from pyzzle.games import matchstick

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
def test_a_stopped_book_resumes_with_its_stored_puzzles(tmp_path):
    # The sample is `pyzzle book zoo.txt -o book.pdf --count 40 --size 7x7 --epochs 1`, stopped by Ctrl-C.
    shutil.copytree(SAMPLES / "stopped_book_v1", tmp_path, dirs_exist_ok=True)
    stored = {path: path.read_bytes() for path in tmp_path.glob("book-puzzles/zoo-*.json")}
    # A puzzle that was made again could have the same bytes, so only its date would show it.
    for path in stored:
        os.utime(path, (1e9, 1e9))

    book = make_book(tmp_path / "zoo.txt", tmp_path / "book.pdf", 4, width=7, epoch=1, jobs=1, verbose=False)

    assert (len(stored), len(book.puzzles)) == (3, 4)
    assert book.seed == int((SAMPLES / "stopped_book_v1/book-puzzles/book-seed.txt").read_text())
    assert {path: path.read_bytes() for path in book.puzzles if path.stat().st_mtime == 1e9} == stored
    assert len(PdfReader(book.path).pages) == book.pages
    grades = [Puzzle.from_json(path).grade() for path in book.puzzles]
    contents = json.loads((tmp_path / "book-puzzles/book-contents.json").read_text(encoding="utf-8"))["puzzles"]
    assert [(entry["stars"], entry["effort"]) for entry in contents] == [(g.stars, g.effort) for g in grades]


REVISED_LISTS = ["cats", "color", "dinosaurs", "english", "japanese", "russian", "typhoon"]


def puzzles_kept(folder, lists, count):
    # The sample is `make_book(REVISED_LISTS, "book.pdf", 7, width=13, epoch=1, seed=1)`, without its contents file.
    shutil.copytree(SAMPLES / "bundled_book_v1", folder / "book-puzzles")
    stored = set(folder.glob("book-puzzles/*.json"))
    book = make_book(lists, folder / "book.pdf", count, width=13, epoch=1, seed=1, jobs=1, verbose=False)
    assert len(book.puzzles) == count
    return sorted(path.name.split("-")[0] for path in stored.intersection(book.puzzles))


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
def test_a_book_resumes_although_its_bundled_lists_were_revised(tmp_path):
    assert puzzles_kept(tmp_path, REVISED_LISTS, 8) == sorted(REVISED_LISTS)


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
def test_a_bundled_list_that_the_user_cut_takes_over_no_puzzles(tmp_path):
    cats = Dictionary("cats")
    assert puzzles_kept(tmp_path, cats - cats.word[0], 1) == []


def restore(page, sample):
    stored = json.loads((SAMPLES / sample).read_text(encoding="utf-8"))
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.reload()
    return page


def test_progress_on_a_playable_page_returns_when_the_page_is_saved_anew(open_page, tmp_path):
    Puzzle.from_json(SAMPLES / "finished_v1.json").save(tmp_path / "puzzle.html")
    page = restore(open_page((tmp_path / "puzzle.html").as_uri()), "page_storage_v1.json")
    letters = page.locator("#grid .cell").all_text_contents()
    assert "".join(letter or "_" for letter in letters) == "__ICECREAM_______CX________T_"
    assert page.locator("#list .used").count() == 1


@pytest.fixture
def studio(open_page, studio_url):
    return lambda tab: restore(open_page(f"{studio_url}#{tab}"), "studio_storage_v1.json")


def test_the_studio_keeps_its_language_words_marks_and_puzzle(studio):
    page, puzzle = studio("crossword"), Puzzle.from_json(SAMPLES / "finished_v1.json")
    page.wait_for_selector("#reading >> text=7")
    assert page.get_attribute("html", "lang") == "ja"
    fields = [page.input_value(field) for field in ("#text", "#name", "#keyword", "#width", "#height")]
    assert fields == ["pasted\nwords", "Sweets", "tea", "8", "7"]
    assert sorted(page.locator("#placed button").all_text_contents()) == sorted(puzzle.words)

    with page.expect_download() as download:
        page.click("#json")
    kept = Puzzle.from_json(download.value.path())
    assert kept.cell.tolist() == puzzle.cell.tolist()
    assert (kept.givens, kept.keyword, kept.leftover) == (puzzle.givens, "tea", "flan")

    with page.expect_response("**/searches/*"):
        page.click("#go")
    page.wait_for_selector("#go.primary", timeout=120_000)
    assert page.text_content("#failure") == ""
    placed = page.locator("#placed button").all_text_contents()
    assert ("ice cream" in placed, "pie" in placed) == (True, False)


def test_the_studio_keeps_its_games(studio):
    page = studio("rack")
    page.wait_for_selector(".game-words li")
    assert page.locator(".game-words li").all_text_contents() == ["silent"]

    page.click("#tab-wordle")
    page.wait_for_selector(".wordle-suggestions b")
    tiles = page.locator(".wordle-tile").evaluate_all("tiles => tiles.map(t => t.textContent + t.dataset.colour)")
    assert (tiles[:5], page.input_value("[name=guess]")) == (["SB", "PB", "EY", "EB", "DB"], "wo")

    page.click("#tab-matchsticks")
    page.wait_for_selector("[role=status] >> text=5 + 0 = 5")
    laid = page.locator(".filled").evaluate_all("places => places.map(place => place.dataset.id)")
    assert set(laid) == matchstick.Puzzle("5+0=5").sticks
