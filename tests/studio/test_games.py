import json
import re
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from gestures import PHONE, centre, compose, swipe

from pyzzle import Dictionary
from pyzzle.games import matchstick, rack
from pyzzle.games.wordle import Wordle

pytest.importorskip("fastapi")

MARKUP = "<img src=x>"
JAPANESE_PHONE = PHONE | {"viewport": {"width": 360, "height": 740}, "locale": "ja"}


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
    page.keyboard.type("00202")
    expect(page.get_by_text("No word fits these colours so far")).to_be_visible()
    expect(page.locator(".conflict")).to_have_count(0)
    press(page, "The colours match")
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
    page.keyboard.type("22222")
    expect(page.locator(".game-results h2")).to_have_text("Solved: WEIRD")
    for _ in range(5):
        enter(page, "crane")
    expect(page.get_by_text("All six rows")).to_be_visible()
    press(page, "Reset")
    assert colours(page) == ""


def test_a_suggestion_is_added_once_and_waits_for_its_colours(open_page, studio_url):
    page, helper = open_page(studio_url + "#wordle"), Wordle()
    opening = helper.suggest(top=1)
    word, best = opening.suggestions[0].word, page.locator(".wordle-suggestions button").first
    expect(best).to_contain_text(re.compile(r"leaves [\d.]+ likely"))
    press(page, f"Show all {opening.likely:,} words")
    assert page.locator(".game-words").first.inner_text().split() == opening.candidates[: opening.likely]

    best.dblclick(delay=60)
    expect(page.locator(".game-results h2")).to_have_text("Colour row 1 as in your game")
    page.keyboard.type("bygby")
    assert (colours(page), page.input_value("[name=guess]")) == ("BBBBB", "bygby")
    press(page, "The colours match")
    expect(page.locator(".game-results h2")).to_have_text(
        f"{len(helper.suggest([(word, 'BBBBB')]).candidates):,} words fit"
    )

    # No word fits this row while it is grey.
    page.fill("[name=guess]", "oiuyy")
    page.get_by_role("button", name="Add").dblclick()
    page.reload()
    expect(page.locator(".game-results h2")).to_have_text("Colour row 2 as in your game")
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    assert page.locator(".conflict, .error:visible").count() == 0


def test_every_pokemon_can_be_played(open_page, studio_url):
    page = open_page(studio_url + "#wordle")
    page.select_option("[name=words]", "pokemon")
    words = Wordle(Dictionary.dataset.pokemon, length=5).suggest(top=0).candidates
    unusual = [word for word in words if not re.fullmatch("[ァ-ヶー]{5}", word)]
    assert {"ニドラン♀", "タイプ:ヌル", "カプ・コケコ"} <= set(unusual)
    for word in unusual:
        enter(page, word)
        page.keyboard.press("Shift+Tab")
        page.keyboard.type("22222")
        expect(page.locator(".game-results h2")).to_have_text(f"Solved: {word}")
        press(page, "Reset")


def test_an_input_method(open_page, studio_url):
    page = open_page(studio_url + "#wordle", locale="ja")
    page.select_option("[name=words]", "pokemon")
    page.focus("[name=guess]")
    compose(page, "ｐ", "ぴ", "ぴかちゅう", commit=False)
    page.keyboard.press("Enter")
    assert colours(page) == ""
    compose(page, "ピカチュウ")
    assert colours(page) == ""
    page.keyboard.press("Enter")
    assert colours(page) == "BBBBB"

    page.click("#tab-rack")
    page.focus("[name=letters]")
    compose(page, "きゃべつ", "きゃべつｎ", commit=False)
    expect(page.locator(".game-words li")).to_have_text(rack.find("きゃべつ"))


def test_the_advice_is_on_a_phones_first_screen(open_page, studio_url):
    page = open_page(studio_url + "#wordle", **JAPANESE_PHONE)
    for word in ("fuzzy", "jiffy", "mummy", "puppy"):
        enter(page, word)
    press(page, "この色で決定")
    expect(page.locator(".wordle-suggestions button").first).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


def test_wordle_and_rack_in_japanese_on_a_phone(open_page, studio_url):
    page = open_page(studio_url + "#wordle", **JAPANESE_PHONE)
    page.select_option("[name=words]", "pokemon")
    enter(page, "ぴかちゅう")
    for place in [*range(5)] * 2:
        page.locator(".wordle-tile").nth(place).tap()
    expect(page.locator(".game-results h2")).to_have_text("正解：ピカチュウ")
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


def test_the_racks_blanks_folding_and_long_results(open_page, studio_url):
    page = open_page(studio_url + "#rack")
    words = page.locator(".game-words li")
    page.fill("[name=letters]", "*_.")
    expect(page.locator(".rack-tiles span")).to_have_text(["", "", ""])
    press(page, f"Show all {len(rack.find('???')):,} words")
    assert words.all_text_contents() == rack.find("???")
    for letters, control, word in (("きやべつ", "fold_kana", "キャベツ"), ("елка", "fold_yo", "ёлка")):
        page.fill("[name=letters]", letters)
        page.check(f"[name={control}]")
        expect(words.filter(has_text=word)).to_have_count(1)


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


def test_a_seven_of_three_matches_is_judged_as_chosen(post):
    sticks = sorted(matchstick.Puzzle("7-1=6", seven=3).sticks)
    verdicts = [post("matchsticks/check", equation="1+1=6", moves=1, sticks=sticks, seven=n)[1] for n in (3, 4)]
    assert [(verdict["right"], verdict["lookalike"]) for verdict in verdicts] == [(True, ""), (False, "7")]


@pytest.fixture
def quiz(open_page, studio_url):
    """The tab with 6+4=4, whose answers are 0+4=4 and 8-4=4, in place of the first random puzzle."""
    from pyzzle.studio.games import _described

    def open_quiz(equation="6+4=4", **options):
        page = open_page(studio_url + "#rack", **options)
        page.route("**/next", lambda route: route.fulfill(json=_described(matchstick.Puzzle(equation))), times=1)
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
    page = quiz(**JAPANESE_PHONE)
    for place in ("1v", "0b"):
        page.touchscreen.tap(*spot(page, place))
    press(page, "答え合わせ")
    expect(page.get_by_role("status")).to_contain_text("正解！ 8 − 4 = 4")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_finger_near_the_middle_of_a_plus_takes_the_upright_match(quiz):
    page, start = quiz(**JAPANESE_PHONE), matchstick.Puzzle("6+4=4").sticks
    (x, y), target = centre(page.locator("[data-id='1v'] .slot")), centre(page.locator("[data-id='0b'] .slot"))
    for right, down in ((0, 0), (9, 1), (-9, -2), (3, 12)):
        swipe(page, (x + right, y + down), target, steps=3)
        assert laid(page) == start - {"1v"} | {"0b"}
        # Two taps put it back, though the first one slips and the second is on the end of the minus.
        swipe(page, target, (target[0] + 7, target[1]))
        swipe(page, (x + 16, y))
        assert laid(page) == start
    swipe(page, (x + 18, y), target, steps=3)
    assert laid(page) == start - {"1h"} | {"0b"}


def test_the_shapes_of_the_digits_are_shown_and_explain_a_refusal(quiz):
    page = quiz("1+6=9")
    expect(page.locator(".match-shapes .stick")).to_have_count(50)
    drag(page, "4g", "0a")
    press(page, "Check")
    expect(page.get_by_role("status")).to_contain_text("A 7 has 4 matches")
    expect(page.locator("[data-id='0a']")).to_have_class(re.compile("faulty"))
    expect(page.locator("[data-id='2a']")).not_to_have_class(re.compile("faulty"))
    page.select_option("[name=seven]", "3")
    expect(page.locator(".match-shapes .stick")).to_have_count(49)


def test_matchsticks_by_keyboard(quiz):
    page = quiz()
    page.focus("#language")
    for key in ("Tab", "ArrowDown", "Enter", "ArrowRight", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("Right: 0 + 4 = 4")
