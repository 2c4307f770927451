import json
import re
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from pyzzle.games import matchstick, rack
from pyzzle.games.wordle import Wordle

pytest.importorskip("fastapi")

MARKUP = "<img src=x>"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True, "locale": "ja"}


def expect(locator):
    # Imported late, so that the routes are tested without Playwright too.
    from playwright import sync_api

    return sync_api.expect(locator)


@pytest.fixture
def post(studio_url):
    def send(path, **body):
        request = Request(f"{studio_url}api/{path}", json.dumps(body).encode(), {"Content-Type": "application/json"})
        try:
            response = build_opener(ProxyHandler({})).open(request)
        except HTTPError as refusal:
            response = refusal
        with response:
            return response.status, json.load(response)

    return send


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("wordle", {"words": "words.txt"}, "words"),
        ("wordle", {"rows": [["crane", "BBBBB"]] * 7}, "rows"),
        ("wordle", {"rows": [["cat", "BBBBB"]]}, "5 letters"),
        ("rack", {"letters": "cat", "words": "words.txt"}, "words"),
        ("rack", {"letters": "a" * 201}, "200"),
        ("rack", {"letters": "漢字"}, "kana"),
        ("rack", {"letters": "catねこ"}, "kana"),
        ("matchsticks/next", {"moves": 3}, "1 or 2"),
        ("matchsticks/check", {"equation": "6+4=4", "moves": 1, "sticks": [MARKUP]}, "no position"),
    ],
)
def test_bad_requests_are_refused(post, path, body, cause):
    status, reply = post(path, **body)
    assert status == 400
    assert cause in reply["error"]


def test_a_long_answer_is_cut_but_counted(post):
    _, reply = post("rack", letters="?????")
    assert sum(group["count"] for group in reply["groups"]) == reply["count"] == len(rack.find("?????"))
    assert [(group["length"], len(group["words"])) for group in reply["groups"]] == [(5, 300), (4, 300), (3, 300)]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(page, word):
    page.fill("[name=guess]", word)
    page.keyboard.press("Enter")


def colours(page):
    return page.locator(".wordle-tile").evaluate_all("tiles => tiles.map(tile => tile.dataset.colour).join('')")


def test_wordle(open_page, studio_url):
    page = open_page(studio_url + "#wordle")
    enter(page, MARKUP)
    expect(page.get_by_role("alert")).to_contain_text(MARKUP)
    assert page.locator("main img").count() == 0
    enter(page, "speed")
    page.locator(".wordle-tile").nth(2).click()
    page.locator(".wordle-tile").nth(4).dblclick()
    advice = Wordle().suggest(["speed:BBYBG"], top=6)
    expect(page.locator(".game-words li")).to_have_text(advice.candidates)
    expect(page.locator(".wordle-suggestions b")).to_have_text([best.word for best in advice.suggestions])

    enter(page, "tread")
    assert colours(page) == "BBYBG" + "BBYBG"
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("bbgbg")
    page.fill("[name=guess]", "wo")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("row 1 and row 2")
    expect(page.locator(".conflict")).to_have_count(2)
    expect(page.locator("[name=guess]")).to_have_value("wo")
    press(page, "Remove last row")
    page.locator(".wordle-suggestions button").first.click()
    expect(page.locator(".wordle-row").nth(1)).to_have_text(advice.suggestions[0].word.upper())
    expect(page.locator(".wordle-tile").nth(5)).to_be_focused()
    press(page, "Remove last row")
    enter(page, "weird")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("ggggg")
    expect(page.get_by_role("status")).to_have_text("Solved: WEIRD")
    for _ in range(5):
        enter(page, "crane")
    expect(page.get_by_text("All six rows")).to_be_visible()
    press(page, "Reset")
    assert colours(page) == ""


def test_wordle_and_rack_in_japanese_on_a_phone(open_page, studio_url):
    page = open_page(studio_url + "#wordle", **PHONE)
    page.select_option("[name=words]", "pokemon")
    enter(page, "ぴかちゅう")
    for place in [*range(5)] * 2:
        page.locator(".wordle-tile").nth(place).tap()
    expect(page.get_by_role("status")).to_have_text("正解：ピカチュウ")
    page.tap("#tab-rack")
    page.fill("[name=letters]", "catねこ")
    expect(page.get_by_role("alert")).to_contain_text("どれか1種類")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_rack(open_page, studio_url):
    page = open_page(studio_url + "#rack")
    words = page.locator(".game-words li")
    for letters in (MARKUP, "さくらんぼ", "listen"):
        page.fill("[name=letters]", letters)
        expect(words).to_have_text(rack.find(letters))
        assert page.locator("main img").count() == 0
    expect(page.locator(".rack-group h3")).to_contain_text([f"{length} letters" for length in (6, 5, 4, 3)])
    page.check("[name=anagram]")
    page.fill("[name=pattern]", "s*")
    page.reload()
    expect(words).to_have_text(["silent"])
    page.fill("[name=required]", "z")
    expect(page.get_by_role("alert")).to_contain_text("lacks")
    expect(words).to_have_count(0)


def test_a_late_reply_is_dropped(open_page, studio_url):
    page, delayed = open_page(studio_url + "#rack"), []
    page.route("**/api/rack", lambda route: route.continue_() if delayed else delayed.append(route))
    with page.expect_request("**/api/rack"):
        page.fill("[name=letters]", "listen")
    page.fill("[name=letters]", "dog")
    expect(page.locator(".game-words li")).to_have_text(rack.find("dog"))
    with page.expect_event("requestfinished"):
        delayed[0].continue_()
    page.wait_for_timeout(200)
    assert page.locator(".game-words li").all_inner_texts() == rack.find("dog")


@pytest.fixture
def quiz(open_page, studio_url):
    """The tab with 6+4=4, whose answers are 0+4=4 and 8-4=4, in place of the first random puzzle."""
    from pyzzle.studio.games import _described

    def open_quiz(**options):
        page = open_page(studio_url + "#rack", **options)
        page.route("**/next", lambda route: route.fulfill(json=_described(matchstick.Puzzle("6+4=4"))), times=1)
        page.click("#tab-matchsticks")
        page.wait_for_selector(".match-table svg")
        return page

    return open_quiz


def spot(page, place):
    box = page.locator(f"[data-id='{place}'] .slot").bounding_box()
    return box["x"] + box["width"] / 4, box["y"] + box["height"] / 4


def drag(page, source, target):
    page.mouse.move(*spot(page, source))
    page.mouse.down()
    page.mouse.move(*spot(page, target), steps=3)
    page.mouse.up()


def laid(page):
    return set(page.locator(".filled").evaluate_all("places => places.map(place => place.dataset.id)"))


def test_matchsticks_by_mouse(quiz):
    page, start = quiz(), matchstick.Puzzle("6+4=4").sticks
    status = page.get_by_role("status")
    drag(page, "3t", "0b")
    assert laid(page) == start
    press(page, "Check")
    expect(status).to_contain_text("Move 1 more")
    drag(page, "0g", "2a")
    drag(page, "1v", "0b")
    expect(status).to_contain_text("No moves are left")
    press(page, "Check")
    expect(status).to_contain_text("not a digit")
    drag(page, "2a", "0b")
    press(page, "Check")
    expect(status).to_contain_text("Right: 0 + 4 = 4")
    page.reload()
    expect(status).to_contain_text("Right: 0 + 4 = 4")
    press(page, "Undo")
    assert laid(page) == start - {"0g"} | {"2a"}
    press(page, "Show the answer")
    assert laid(page) == matchstick.Puzzle("0+4=4").sticks
    expect(status).to_contain_text("also 8 − 4 = 4")
    press(page, "Next puzzle")
    expect(page.locator(".match-table svg")).not_to_have_attribute("aria-label", re.compile(r"6 \+ 4 = 4"))
    expect(page.get_by_text("Moved: 0 of 1")).to_be_visible()
    page.select_option("[name=moves]", "2")
    expect(page.get_by_text("Moved: 0 of 2")).to_be_visible()


def test_a_tap_lays_a_match_across_a_minus(quiz):
    page = quiz()
    for place in ("1v", "0b", "0b", "1v"):
        page.mouse.click(*spot(page, place))
        if place == "0b":
            assert "1v" not in laid(page)
    assert laid(page) == matchstick.Puzzle("6+4=4").sticks


def test_the_other_answer_by_touch(quiz):
    page = quiz(**PHONE)
    for place in ("1v", "0b"):
        page.touchscreen.tap(*spot(page, place))
    press(page, "答え合わせ")
    expect(page.get_by_role("status")).to_contain_text("正解！ 8 − 4 = 4")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_matchsticks_by_keyboard(quiz):
    page = quiz()
    page.focus("#language")
    for key in ("Tab", "ArrowDown", "Enter", "ArrowRight", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("Right: 0 + 4 = 4")
