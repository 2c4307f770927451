"""One history for a tab covers its words, searches, edits, openings and the book, and ordinary slips lose no work."""

import io
import json
import zipfile

import pytest

from pyzzle import Puzzle
from studio.test_output import LADDER, SAMPLES, TWINS, choose
from studio.test_page import COMPILING_MS, choose_list, download, placed, search
from studio.test_storage import another_tab, stored

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def page(open_page, studio_url):
    return open_page(studio_url)


@pytest.fixture
def book(page, tmp_path):
    """A page whose book has the puzzles One, Two and Three."""
    paths = [tmp_path / f"{name}.json" for name in ("One", "Two", "Three")]
    for path, rows in zip(paths, (LADDER, TWINS, LADDER), strict=True):
        Puzzle.from_cell(rows, name=path.stem).save(path)
    page.set_input_files("#book-files", paths)
    expect_titles(page, "One", "Two", "Three")
    return page


def expect_titles(page, *titles):
    script = (
        "titles => String([...document.querySelectorAll('#entries input')].map(box => box.value)) === String(titles)"
    )
    expect(page.locator("#entries li")).to_have_count(len(titles))
    assert page.evaluate(script, titles)


def test_a_tab_that_visits_another_page_keeps_its_list(page, studio_url):
    page.fill("#text", "my long list")
    page.goto(f"{studio_url}icon.svg")
    other = another_tab(page, studio_url)
    other.fill("#text", "cat, tiger, horse")
    search(other)
    page.go_back()
    expect(page.locator("#text")).to_have_value("my long list")
    for tab, text in ((page, "my long list"), (other, "cat, tiger, horse")):
        tab.reload()
        expect(tab.locator("#text")).to_have_value(text)


def test_a_second_tab_starts_its_own_search(page, studio_url):
    choose_list(page, "animals")
    page.click("#rarer summary")
    page.select_option("#seconds", "120")
    page.click("#go")
    page.wait_for_selector("#board .cell", timeout=COMPILING_MS)
    other = another_tab(page, studio_url)
    expect(other.locator("#go")).to_have_text("Make the puzzle")
    other.click("#rarer summary")
    other.select_option("#seconds", "")
    search(other)
    expect(page.locator("#status")).to_have_text("Searching…")
    page.click("#go")
    assert len(placed(page)) > 10


def test_a_double_click_removes_one_puzzle_and_every_removal_can_be_undone(book):
    book.dblclick("#entries .remove >> nth=0")
    expect_titles(book, "Two", "Three")
    book.click("#entries .remove >> nth=1")
    book.reload()
    book.click("#undo")
    expect_titles(book, "Two", "Three")
    book.keyboard.press("Control+z")
    expect_titles(book, "One", "Two", "Three")
    book.reload()
    expect_titles(book, "One", "Two", "Three")
    book.keyboard.press("Control+Shift+z")
    expect_titles(book, "Two", "Three")


def test_removed_and_updated_puzzles_stay_within_reach_of_any_tab(book, open_page, studio_url):
    book.click("#entries .edit >> nth=0")
    choose(book, "EAR")
    book.click("#starter")
    book.click("#collect >> text=Update")
    book.click("#entries .remove >> nth=1")
    kept = {"pyzzle-studio:book": book.evaluate("localStorage['pyzzle-studio:book']")}
    later = open_page(studio_url, storage_state=stored(kept, studio_url))
    later.click("#removed summary")
    expect(later.locator("#removed bdi")).to_have_text(["Two", "One"])
    later.click("#removed .restore >> nth=1")
    expect_titles(later, "One", "Three", "One")
    givens = [Puzzle.from_json(download(later, f"#entries li >> nth={row} >> text=JSON")).givens for row in (0, 2)]
    assert [len(cells) for cells in givens] == [3, 0]
    later.click("#entries .remove >> nth=1")
    files = zipfile.ZipFile(io.BytesIO(download(later, "#archive").read_bytes()))
    assert [json.loads(files.read(name))["name"] for name in files.namelist()] == ["Three", "Two"]
    later.click("#release")
    expect(later.locator("#removed")).to_be_hidden()


def test_an_undo_leaves_what_another_tab_did_to_the_book(book, studio_url):
    book.click("#entries .down >> nth=0")
    book.fill("#book-author", "A. Setter")
    other = another_tab(book, studio_url)
    other.fill("#entries input >> nth=2", "Last")
    other.fill("#book-subtitle", "Volume 1")
    expect(book.locator("#book-subtitle")).to_have_value("Volume 1")
    for _ in range(2):
        book.click("#undo")
    expect_titles(book, "One", "Two", "Last")
    expect(other.locator("#book-author")).to_have_value("")
    assert other.input_value("#book-subtitle") == "Volume 1"


def test_newer_work_outlasts_going_back_and_even_a_change_made_there(book):
    book.fill("#text", "my first list")
    book.click("#entries .edit >> nth=0")
    expect(book.locator("#outcome h2")).to_have_text("One")
    book.check("[name=source][value=text]")
    book.fill("#text", "cat, tiger, horse")
    book.check("[name=mode][value=fit]")
    search(book)
    for _ in range(5):
        book.click("#undo")
    expect(book.locator("#text")).to_have_value("my first list")
    expect(book.locator("#outcome")).to_have_count(0)
    book.reload()
    for _ in range(5):
        book.click("#redo")
    assert sorted(placed(book)) == ["cat", "horse", "tiger"]

    for _ in range(5):
        book.click("#undo")
    book.fill("#name", "Another way")
    book.reload()
    expect(book.locator("#redo")).to_be_disabled()
    for _ in range(2):
        book.click("#undo")
    assert sorted(placed(book)) == ["cat", "horse", "tiger"]


def test_text_for_the_book_outlasts_an_undo_and_a_change(book):
    book.fill("#book-author", "A. Setter")
    book.click("#undo")
    book.click("#entries .remove >> nth=0")
    expect(book.locator("#book-author")).to_have_value("")
    for _ in range(2):
        book.click("#undo")
    expect(book.locator("#book-author")).to_have_value("A. Setter")
    expect_titles(book, "One", "Two", "Three")


def test_a_list_too_large_to_store_says_so_and_costs_no_earlier_step(page):
    for text in ("cat, tiger, horse", "sun, moon, star"):
        page.fill("#text", text)
    page.route("**/words", lambda route: route.abort())
    page.locator("#text").evaluate(
        "box => { box.hidden = true; box.value = 'ab '.repeat(2e6); box.dispatchEvent(new Event('input')) }"
    )
    expect(page.locator("#unkept")).to_contain_text("no room")
    page.reload()
    for _ in range(2):
        page.click("#undo")
    expect(page.locator("#text")).to_have_value("cat, tiger, horse")


def test_a_puzzle_and_its_row_have_one_title(book):
    book.click("#entries .edit >> nth=0")
    expect(book.locator("#outcome h2")).to_have_text("One")
    book.fill("#entries input >> nth=0", "First")
    book.click("#rename")
    book.keyboard.type("slip")
    book.keyboard.press("Escape")
    book.reload()
    expect(book.locator("#outcome h2")).to_have_text("First")
    expect_titles(book, "First", "Two", "Three")


def test_another_list_is_a_step_of_its_own_and_is_read_afresh(page):
    page.fill("#text", "cat\tKatze\ndog\tHund\ncow\tKuh")
    page.click("#reading-options summary")
    page.fill("#read-column", "2")
    page.keyboard.press("Enter")
    expect(page.locator(".reading li").first).to_contain_text("KATZE")
    page.fill("#text", "cat\tKatze\ndog\tHund\ncow\tRind")
    expect(page.locator(".reading li").last).to_contain_text("RIND")
    for text in ("", "the cat\tKatze\nthe dog\tHund\nthe cow\tRind"):
        page.fill("#text", text)
    assert page.input_value("#read-column") == "2"
    page.fill("#text", "sun\tSonne\nmoon\tMond")
    expect(page.locator(".reading li").first).to_contain_text("SUN")
    assert page.input_value("#read-column") == ""
    page.click("#undo")
    expect(page.locator(".reading li").last).to_contain_text("RIND")


def test_the_ways_back_that_the_release_stored_become_steps(open_page, studio_url):
    items = json.loads((SAMPLES / "studio_steps_storage_v2.json").read_text(encoding="utf-8"))
    page = open_page(studio_url, storage_state=stored(items, studio_url))
    expect(page.locator("#placed .starter")).to_have_text(["EAR"])
    page.reload()
    page.click("#undo")
    expect(page.locator("#placed .starter")).to_have_count(0)
    expect(page.locator("#outcome h2")).to_have_text("Ladder")
    page.click("#undo")
    expect(page.locator("#outcome h2")).to_have_text("Zoo")
    assert (page.input_value("#text"), page.input_value("#shape")) == ("cat, tiger, horse", "painted")
    expect(page.locator("#painter div").first).not_to_be_checked()
    expect(page.locator("#undo")).to_be_disabled()
    expect_titles(page, "Zoo")


def test_a_stored_history_opens_whole(open_page, studio_url):
    items = json.loads((SAMPLES / "studio_storage_v3.json").read_text(encoding="utf-8"))
    page = open_page(studio_url, storage_state=stored(items, studio_url))
    expect(page.locator("#removed summary")).to_contain_text("(1)")
    page.click("#redo")
    expect(page.locator("#placed .starter")).to_have_text(["cat"])
    for _ in range(2):
        page.click("#undo")
    expect_titles(page, "Zoo")


def test_a_drawing_outlasts_a_tap_on_another_shape(page):
    page.check("[name=mode][value=generate]")
    for shape, cell in (("painted", 0), ("heart", 112), ("heart", 113)):
        page.select_option("#shape", shape)
        expect(page.locator("#painter div").nth(112)).to_be_checked()
        page.locator("#painter div").nth(cell).click()
    page.reload()
    for shape, cell in (("painted", 0), ("painted-heart", 112), ("painted-heart-2", 113)):
        page.select_option("#shape", shape)
        for other in (112, 113):
            expect(page.locator("#painter div").nth(other)).to_be_checked(checked=other != cell)
        expect(page.locator("#painter div").nth(cell)).not_to_be_checked()
