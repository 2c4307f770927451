"""The studio passes axe-core's checks, and its main job can be done by keyboard."""

import pytest
from gestures import PHONE

from studio.test_jobs import CLUES
from studio.test_page import COMPILING_MS, choose_list, search

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.mark.parametrize("device", [{}, PHONE | {"locale": "ja-JP", "color_scheme": "dark"}], ids=["desktop", "phone"])
def test_the_crossword_tab(open_page, studio_url, axe, device):
    page = open_page(studio_url, **device)
    page.wait_for_selector("#go")
    assert axe(page) == {}
    page.fill("#text", CLUES)
    page.check("[name=kind][value=crossword]")
    search(page)
    for _ in range(2):
        page.click("#collect")
        page.click("#entries .remove")
    page.click("#undo")
    page.check("#book-cover")
    page.select_option("#shape", "painted")
    page.click("#placed button")
    page.click("#replace")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    for preview in ("#pages .paper", "#book-preview img"):
        page.wait_for_selector(preview, timeout=COMPILING_MS)
    page.wait_for_timeout(1000)  # A preview waits for a pause in typing, and is dimmed while it is made.
    expect(page.locator("[aria-busy=true]")).to_have_count(0, timeout=COMPILING_MS)
    assert axe(page) == {}
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    choose_list(page, "animals")
    assert axe(page) == {}


@pytest.mark.parametrize(
    ("tab", "ready"), [("wordle", ".wordle-suggestions b"), ("rack", "[name=letters]"), ("matchsticks", ".filled")]
)
def test_the_games(open_page, studio_url, axe, tab, ready):
    page = open_page(f"{studio_url}#{tab}")
    page.wait_for_selector(ready, timeout=COMPILING_MS)
    assert axe(page) == {}


def test_a_sheet_is_made_and_an_edit_undone_by_keyboard(open_page, studio_url):
    def reach(selector, key="Tab"):
        for _ in range(60):
            if page.locator(f"{selector}:focus").count():
                return
            page.keyboard.press(key)
        pytest.fail(f"The keyboard does not reach {selector}")

    page = open_page(studio_url)
    page.wait_for_selector("#text")
    reach("#text")
    page.keyboard.type("cat, tiger, horse")
    reach("#go", "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status").first).to_have_text("The puzzle is ready.", timeout=COMPILING_MS)
    reach("#pdf")
    with page.expect_download():
        page.keyboard.press("Enter")
    reach("#placed button")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#placed .starter")).to_have_count(1)
    page.keyboard.press("Control+z")
    expect(page.locator("#placed .starter")).to_have_count(0)
    expect(page.locator("#travelled")).to_have_text("Undid the edit.")
    expect(page.locator("#outcome :focus")).to_have_count(1)
