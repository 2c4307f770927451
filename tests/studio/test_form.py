"""The form of the Crossword tab: reading a list, painting a shape, and keeping the user's work."""

import pytest
from gestures import PHONE, centre, swipe

from pyzzle import Puzzle
from pyzzle.studio.views import board_view, puzzle_view
from studio.test_page import choose_list, download, placed, search

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def page(open_page, studio_url):
    return open_page(studio_url)


def give_file(page, name, content):
    page.set_input_files("#word-file", {"name": name, "mimeType": "", "buffer": content})


def expect_words(page, *words):
    expect(page.locator(".reading li")).to_have_text(list(words))


def painted(page):
    cells = page.locator("#painter div").evaluate_all("cells => cells.map(cell => cell.ariaChecked)")
    return {divmod(index, 15) for index, usable in enumerate(cells) if usable == "true"}


def cell(page, row, column):
    return centre(page.locator("#painter div").nth(15 * row + column))


def blank_canvas(page):
    page.check("[name=mode][value=generate]")
    page.select_option("#shape", "painted")
    page.click("#clearPaint")
    page.locator("#painter").evaluate("painter => painter.scrollIntoView({block: 'center'})")


def test_pasted_text_is_read_in_the_chosen_format_and_language(page):
    page.fill("#text", "ice tea\nijs wijn")
    expect_words(page, "ICETEA", "IJSWIJN")
    page.click("#reading-options summary")
    page.select_option("#read-format", "words")
    page.select_option("#read-language", "nl")
    page.reload()
    expect_words(page, "ICE", "TEA", "ĲS", "WĲN")
    expect(page.locator("#reading-options summary")).to_contain_text("2 set")


def test_a_file_that_fails_is_read_again_after_a_reload(page):
    give_file(page, "a.csv", "word,other\nγάτα,ζώο\nνερό,φως,ένα\n".encode("cp1253"))
    page.wait_for_selector("#reading .error")
    page.reload()
    page.select_option("#read-encoding", "cp1253")
    expect(page.locator("#reading .error")).to_contain_text("more cells than the header")
    page.select_option("#read-format", "words")
    expect(page.locator(".reading")).to_contain_text("ΓΑΤΑ")
    give_file(page, "b.txt", b"cat\ndog")
    expect_words(page, "CAT", "DOG")
    assert page.input_value("#read-format") == ""


def test_a_workbook_offers_its_sheets_columns_and_weights(page, tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for name, rows in (
        ("One", [["word"], ["cat"]]),
        ("Two", [["word", "weight", "German"], ["dog", 1, "Hund"], ["cow", 5, "Kuh"]]),
    ):
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    page.set_input_files("#word-file", tmp_path / "a.xlsx")
    expect_words(page, "CAT")
    page.click("#reading-options summary")
    page.select_option("#read-sheet", "Two")
    page.fill("#read-column", "German")
    page.fill("#read-min_weight", "2")
    page.keyboard.press("Enter")
    expect(page.locator(".reading b")).to_have_text(list("KUH"))


def test_the_lists_are_searched_and_show_their_language(open_page, studio_url):
    page = open_page(studio_url, locale="ja-JP")
    page.check("[name=source][value=bundled]")
    page.fill("#list-search", "ＢＩＲＤＳ 英語")
    expect(page.locator("#bundled option")).to_contain_text(["英語"])
    expect(page.locator("#bundled option")).to_have_attribute("value", "birds_english")
    page.fill("#list-search", "ぽけもん")
    expect(page.locator("#bundled [value=pokemon]")).to_contain_text("日本語")
    expect(page.locator("#bundled [value=birds]")).to_have_count(0)


def test_a_quick_stroke_is_whole_can_be_undone_and_outlasts_another_shape(page):
    blank_canvas(page)
    for start, end in (((2, 1), (2, 12)), ((4, 4), (9, 9))):
        page.mouse.move(*cell(page, *start))
        page.mouse.down()
        page.mouse.move(*cell(page, *end))
        page.mouse.up()
    line = {(2, column) for column in range(1, 13)}
    assert painted(page) == line | {(step, step) for step in range(4, 10)}
    page.click("#undo")
    assert painted(page) == line
    page.click("#clearPaint")
    assert painted(page) == set()
    page.click("#undo")
    with page.expect_response("**/shape?*"):
        page.select_option("#shape", "heart")
    expect(page.locator("#painter div").nth(7 * 15 + 7)).to_be_checked()
    page.reload()
    page.select_option("#shape", "painted")
    assert painted(page) == line
    page.select_option("#shape", "heart")
    page.locator("#painter div[aria-checked=true]").nth(50).click()
    expect(page.locator("#shape option:checked")).to_have_text("Heart, repainted")
    page.select_option("#shape", "painted")
    assert painted(page) == line


def test_a_finger_scrolls_over_the_painter_until_it_is_told_to_draw(open_page, studio_url):
    page = open_page(studio_url, **PHONE)
    blank_canvas(page)
    page.touchscreen.tap(*cell(page, 0, 0))
    expect(page.locator("#painter div").first).to_be_checked()
    page.check("#fingerDraws")
    top = page.evaluate("scrollY")
    swipe(page, cell(page, 12, 3), cell(page, 2, 3), steps=2)
    drawn = {(0, 0), *((row, 3) for row in range(2, 13))}
    assert (painted(page), page.evaluate("scrollY")) == (drawn, top)
    page.uncheck("#fingerDraws")
    swipe(page, cell(page, 12, 3), cell(page, 2, 3), steps=5)
    page.wait_for_function("top => scrollY > top", arg=top)
    assert painted(page) == drawn


def test_opening_is_undone_and_a_puzzle_keeps_its_title(page, tmp_path):
    page.fill("#text", "cat, tiger, horse")
    page.fill("#name", "Zoo")
    search(page)
    page.click("#placed >> text=cat")
    page.click("#ban")
    Puzzle.from_cell(["OWL", "A..", "K.."]).save(tmp_path / "other.json")
    page.set_input_files("#open", tmp_path / "other.json")
    expect(page.locator("#marks bdi")).to_have_count(0)
    page.reload()
    page.click("#undo")
    expect(page.locator("#marks bdi")).to_have_text(["cat"])
    expect_words(page, "CAT", "TIGER", "HORSE")
    assert sorted(placed(page)) == ["cat", "horse", "tiger"]

    page.fill("#name", "Farm")
    page.click("#rarer summary")
    page.fill("#keyword", "quiz")
    page.click("#go")
    expect(page.locator("#failure")).to_contain_text("quiz", ignore_case=True)
    assert Puzzle.from_json(download(page, "#json")).name == page.text_content("#outcome h2") == "Zoo"
    page.click("#rename")
    page.fill("#new-title", "Farm")
    page.reload()
    assert Puzzle.from_json(download(page, "#json")).name == page.text_content("#outcome h2") == "Farm"


def test_pins_that_the_list_or_the_grid_has_outlived_are_marked_and_not_sent(page, tmp_path):
    Puzzle.from_cell(["CAT..", "..OWL", "..P.."]).save(tmp_path / "a.json")
    page.set_input_files("#open", tmp_path / "a.json")
    placed(page)
    page.check("[name=mode][value=generate]")
    for word in ("CAT", "OWL"):
        page.click(f"#placed >> text={word}")
        page.click("#pin")
    page.fill("#width", "4")
    page.check("[name=source][value=text]")
    page.fill("#text", "cat, owl, car, rat")
    expect(page.locator("#marks .stale")).to_contain_text(["OWL (outside the grid)", "TOP (not in this list)"])
    search(page)
    assert Puzzle.from_json(download(page, "#json")).pins == ["cat"]
    page.click("#clear-stale")
    expect(page.locator("#marks bdi")).to_have_text(["CAT"])


def test_symmetry_stars_and_a_fill_in_reach_the_puzzle(page):
    choose_list(page, "numbers")
    for side in ("#width", "#height"):
        page.fill(side, "7")
    page.select_option("#symmetry", "left-right")
    page.select_option("#level", label="★☆☆☆☆")
    page.check("#fillIn")
    search(page)
    puzzle = Puzzle.from_json(download(page, "#json"))
    assert (puzzle.board.symmetry, puzzle.grade().stars) == ("left-right", 1)
    assert sum(map(len, puzzle.words)) == 2 * len(puzzle.board.letters)


def test_a_lattice_reaches_the_puzzle(page):
    choose_list(page, "english_kids")
    for side in ("#width", "#height"):
        page.fill(side, "9")
    page.check("#lattice")
    search(page)
    board = Puzzle.from_json(download(page, "#json")).board
    assert board.symmetry == "half-turn"
    assert len({(p.ori, (p.i if p.ori else p.j) % 2) for p in board.placements}) == 2


def test_a_fuller_grid_that_gave_way_to_the_level_is_explained(page):
    fuller, kept = Puzzle.from_cell(["CAT..", "..OWL", "..P.."]), Puzzle.from_cell(["OWL", "A..", "K.."])
    report = {"phase": "searching", "board": board_view(fuller.board)}
    page.route("**/searches", lambda route: route.fulfill(json={"key": "staged"}))
    page.route("**/searches/staged", lambda route: route.fulfill(json=report))
    page.fill("#text", "cat, tar")
    page.select_option("#level", "medium")
    page.click("#go")
    expect(page.locator("#facts")).to_contain_text("3 words")
    expect(page.locator("#passed-over")).to_contain_text("may lose words")
    report.update(phase="ended", puzzle=puzzle_view(kept) | {"left_out": [], "notes": []})
    expect(page.locator("#passed-over")).to_contain_text("fuller grid (5×3, 3 words)")
