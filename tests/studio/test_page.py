import io
import json

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader

from pyzzle import Puzzle

MARKUP = "<kbd src=x>"
WORDS = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune", MARKUP]
COMPILING_MS = 120_000


@pytest.fixture
def page(open_page, studio_url):
    page = open_page(studio_url)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    yield page
    assert all(url.removeprefix("blob:").startswith(studio_url) and not url.endswith("/x") for url in requested)
    assert page.locator("kbd[src=x]").count() == 0


def search(page):
    with page.expect_response("**/searches/*"):
        page.click("#go")
    page.wait_for_selector("#go.primary", timeout=COMPILING_MS)
    assert page.text_content("#failure") == ""


def download(page, button):
    with page.expect_download() as started:
        page.click(button)
    return started.value.path()


def placed(page):
    page.wait_for_selector("#placed button")
    return page.locator("#placed button").all_text_contents()


def choose_list(page, name):
    page.check("[name=source][value=bundled]")
    page.select_option("#bundled", name)
    page.wait_for_selector("[name=mode][value=generate]:checked")


def test_pasted_words_become_files_that_survive_a_reload_and_reopen(page, open_page, studio_url):
    page.fill("#text", "\n".join([*WORDS, "mars", "zoo"]))
    page.wait_for_selector("#reading >> text=10 words")
    assert "mars" in "".join(page.locator("#reading .note").all_text_contents()).lower()
    page.fill("#name", MARKUP)
    page.click("#rarer summary")
    page.fill("#keyword", "sun")
    search(page)
    assert sorted(placed(page)) == sorted(WORDS)
    assert "No letter in common" in page.text_content("#left-out")
    assert page.text_content("#left-out bdi") == "zoo"
    assert "Exactly one solution" in page.text_content("#facts")
    assert "Level" in page.text_content("#facts")
    assert page.locator("#board circle").count() == 3
    grid = page.text_content("#board")

    page.reload()
    assert page.text_content("#board") == grid
    assert MARKUP in page.input_value("#text")
    assert MARKUP in PdfReader(download(page, "#pdf")).pages[0].extract_text()
    assert download(page, "#png").read_bytes().startswith(b"\x89PNG")
    assert download(page, "#html").read_bytes().lower().startswith(b"<!doctype html")

    other = open_page(studio_url)
    other.set_input_files("#open", download(page, "#json"))
    assert other.text_content("#board") == grid
    assert other.text_content("#outcome h2") == MARKUP
    other.wait_for_selector("#reading >> text=9 words")


def test_a_live_search_outlasts_a_reload_and_stops_with_its_best(page):
    choose_list(page, "animals")
    page.click("#rarer summary")
    page.select_option("#seconds", "120")
    page.click("#go")
    page.wait_for_selector("#board .cell", timeout=COMPILING_MS)
    page.reload()
    page.wait_for_selector("#status >> text=Searching")
    page.click("#go")
    assert len(placed(page)) > 10
    assert "Exactly one solution" in page.text_content("#facts")


def test_pins_and_bans_hold_in_the_next_search(page):
    choose_list(page, "animals")
    for side in ("#width", "#height"):
        page.fill(side, "8")
    search(page)
    page.locator("#board .cell").first.click()
    pinned = page.text_content("#actions strong")
    page.click("#pin")
    banned = next(word for word in placed(page) if word != pinned)
    page.locator("#placed").get_by_role("button", name=banned, exact=True).press("Enter")
    page.press("#ban", "Enter")
    before = Puzzle.from_json(download(page, "#json"))
    search(page)
    after = Puzzle.from_json(download(page, "#json"))
    assert after.pins == [pinned]
    assert next(p for p in before.board.placements if p.word.spelling == pinned) in after.board.placements
    assert banned not in after.words
    assert page.locator("#left-out bdi").first.text_content() == banned


def test_pinning_words_that_touch_pins_the_word_through_both(page, tmp_path):
    Puzzle.from_cell(["CAT..", "..OWL", "..P.."]).save(tmp_path / "touching.json")
    page.set_input_files("#open", tmp_path / "touching.json")
    assert sorted(placed(page)) == ["CAT", "OWL", "TOP"]
    page.check("[name=mode][value=generate]")
    for word in ("CAT", "OWL"):
        page.click(f"#placed >> text={word}")
        page.click("#pin")
    assert page.locator("#marks bdi").all_text_contents() == ["CAT", "OWL", "TOP"]


def test_a_shape_is_named_or_read_from_an_image_and_then_painted(page):
    choose_list(page, "animals")
    page.select_option("#shape", "heart")
    assert page.locator("#painter div").last.get_attribute("aria-checked") == "false"
    image, content = Image.new("L", (90, 90), 255), io.BytesIO()
    ImageDraw.Draw(image).polygon([(5, 5), (5, 85), (85, 85)], fill=0)
    image.save(content, "PNG")
    page.set_input_files("#shape-image", {"name": "a.png", "mimeType": "image/png", "buffer": content.getvalue()})
    page.wait_for_selector("#shape option[value=painted-image]:checked", state="attached")
    page.locator("#painter div").nth(14 * 15).click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    search(page)
    mask = Puzzle.from_json(download(page, "#json")).mask
    assert mask[14, :3].tolist() == [False, False, True]
    assert mask[3, 0] and not mask[3, 14]


def test_a_dropped_file_is_read_and_kept_in_japanese_on_a_phone(open_page, studio_url):
    page = open_page(studio_url, locale="ja-JP", viewport={"width": 360, "height": 700})
    content = list(f"単語,重み\nスイセイ,1\nキンセイ,2\nカセイ,3\n{MARKUP},4\n".encode("cp932"))
    files = page.evaluate_handle(
        "bytes => { const d = new DataTransfer(); d.items.add(new File([new Uint8Array(bytes)], 'a.csv')); return d }",
        content,
    )
    page.dispatch_event("#text", "drop", {"dataTransfer": files})
    page.wait_for_selector("#reading >> text=4語")
    page.reload()
    search(page)
    assert sorted(placed(page)) == ["カセイ", "キンセイ", "スイセイ"]
    assert page.text_content("#left-out bdi") == MARKUP
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.click("#language")
    page.wait_for_selector("text=Exactly one solution")


@pytest.mark.parametrize("as_file", [False, True])
def test_folded_kana_cross_and_stay_folded_when_reopened(page, open_page, studio_url, as_file):
    from playwright.sync_api import expect

    words = ["きゃべつ", "コマツナ", "なす"]
    if as_file:
        page.set_input_files("#word-file", {"name": "a.txt", "mimeType": "", "buffer": "\n".join(words).encode()})
    else:
        page.fill("#text", "\n".join(words))
    expect(page.locator("#reading .note")).to_contain_text(["Use “Write all kana as large katakana”"])
    expect(page.locator("#reading .note")).to_have_count(1)
    page.check("#foldKana")
    expect(page.locator("#reading .note")).to_have_count(0)
    search(page)
    assert "ヤ" in PdfReader(download(page, "#answer-pdf")).pages[0].extract_text()

    other = open_page(studio_url)
    other.set_input_files("#open", download(page, "#json"))
    expect(other.locator("#foldKana")).to_be_checked()
    search(other)
    assert sorted(placed(other)) == sorted(words)


def test_a_slow_start_is_explained_and_a_failure_is_shown(page):
    report = {"phase": "preparing", "board": None, "compiled": 3}
    page.route("**/searches", lambda route: route.fulfill(json={"key": "slow"}))
    page.route("**/searches/slow", lambda route: route.fulfill(body=json.dumps(report)))
    page.fill("#text", "cat, tar")
    page.click("#go")
    page.wait_for_selector("#compiling >> text=has to be compiled")
    report.update(compiled=41)
    page.wait_for_selector("#compiling >> text=Parts compiled: 41")
    report.update(phase="ended", error=MARKUP)
    page.wait_for_selector("#go.primary")
    assert page.text_content("#failure") == MARKUP
