"""The studio's work outlasts reloads, other tabs and the closing of the browser."""

import json
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples"


def another_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


def test_tabs_keep_their_own_work_through_reloads_and_a_restart(open_page, studio_url):
    first = open_page(studio_url)
    first.fill("#text", "first words")
    first.fill("#name", "Shared")
    second = another_tab(first, studio_url)
    assert second.input_value("#text") == "first words"
    second.fill("#text", "second words")
    first.click("#rarer summary")
    first.fill("#keyword", "one")
    for tab, letters in ((first, "listen"), (second, "stone")):
        tab.click("#tab-rack")
        tab.fill("[name=letters]", letters)

    def work_in(tab):
        tab.click("#tab-rack")
        letters = tab.input_value("[name=letters]")
        tab.click("#tab-crossword")
        return [*map(tab.input_value, ("#text", "#name", "#keyword")), letters]

    first.reload()
    second.reload()
    assert work_in(first) == ["first words", "Shared", "one", "listen"]
    assert work_in(second) == ["second words", "Shared", "", "stone"]

    # Only the lasting storage is carried over. The latest crossword and the latest rack come back first.
    restarted = open_page(studio_url, storage_state=first.context.storage_state())
    assert work_in(restarted) == ["first words", "Shared", "one", "stone"]
    assert work_in(another_tab(restarted, studio_url)) == ["second words", "Shared", "", "listen"]


def test_a_duplicated_tab_does_not_write_over_its_original(open_page, studio_url):
    first = open_page(studio_url)
    first.fill("#text", "original")
    with first.expect_popup() as opened:
        first.evaluate("void window.open(location.href)")
    opened.value.fill("#text", "duplicate")
    first.reload()
    opened.value.reload()
    assert (first.input_value("#text"), opened.value.input_value("#text")) == ("original", "duplicate")


def sample(version):
    return json.loads((SAMPLES / f"studio_storage_v{version}.json").read_text(encoding="utf-8"))


def stored(items, address):
    entries = [{"name": name, "value": value} for name, value in items.items()]
    return {"cookies": [], "origins": [{"origin": address.rstrip("/"), "localStorage": entries}]}


def test_a_second_tab_copies_all_of_the_released_storage(open_page, studio_url):
    items = sample(1)
    # The release renamed a puzzle by the title in the form alone.
    items["pyzzle-studio:crossword"] = items["pyzzle-studio:crossword"].replace("Sweets", "Treats")
    first = open_page(studio_url, storage_state=stored(items, studio_url))
    grid = first.text_content("#board")
    second = another_tab(first, studio_url)
    second.click("#rarer summary")
    second.fill("#keyword", "pie")
    second.fill("#name", "Next")
    for tab, keyword in ((first, "tea"), (second, "pie")):
        tab.reload()
        tab.wait_for_selector("#reading >> text=7語")
        assert (tab.input_value("#keyword"), tab.text_content("#board")) == (keyword, grid)
        assert tab.text_content("#outcome h2") == "Treats"


def test_the_stored_drafts_of_two_tabs_open_one_after_the_other(open_page, studio_url):
    first = open_page(studio_url, storage_state=stored(sample(2), studio_url))
    first.wait_for_selector("#reading >> text=4 words")
    assert [*map(first.input_value, ("#read-format", "#symmetry", "#shape"))] == ["words", "half-turn", "painted"]
    with first.context.expect_page() as opened:
        first.click("#left-draft")
    assert opened.value.input_value("#text") == "cat, owl"
