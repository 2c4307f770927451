"""The main flows of the playable page, the studio and the games, in Firefox."""

import pytest
from pypdf import PdfReader

from pyzzle import Puzzle
from pyzzle.games import matchstick, rack
from pyzzle.games.wordle import Wordle

FRUIT = ["APPLE", "..E..", "..A..", "CORN.", "..S.."]
PLANETS = ["Earth", "Jupiter", "Mars", "Mercury", "Neptune", "Saturn", "Uranus", "Venus"]
COMPILING_SECONDS = 120


@pytest.fixture
def page_of(tmp_path):
    def save(rows):
        Puzzle.from_cell(rows).save(tmp_path / "puzzle.html")
        return (tmp_path / "puzzle.html").as_uri()

    return save


def cell(i, j):
    return f'[data-at="{i},{j}"]'


def expect_written(firefox, letters):
    firefox.wait_until(lambda: "".join(letter or "_" for letter in firefox.texts("#grid .cell")), letters)


def fits_the_phone(firefox):
    return firefox.evaluate("document.documentElement.scrollWidth <= innerWidth && innerWidth === 390")


def test_typing_mistakes_and_hints(firefox, page_of):
    firefox.open(page_of(FRUIT))
    firefox.type("apx")
    firefox.press("BACK_SPACE")
    firefox.type("plz")
    firefox.click("#check")
    assert firefox.texts(".wrong") == ["Z"]
    firefox.click("#offer")
    expect_written(firefox, "APPL________")
    firefox.click(cell(3, 0))
    firefox.paste("corn")
    expect_written(firefox, "APPL___CORN_")
    firefox.press_with_control("z")
    expect_written(firefox, "APPL________")
    for _ in range(3):
        firefox.click("#hint")
        firefox.find("#message .quoted")
        firefox.click("#hint")
    firefox.expect("#message", "Solved!")


def test_progress_outlasts_a_reload_and_an_older_tab(firefox, page_of):
    address = page_of(FRUIT)
    older = firefox.open(address)
    firefox.type("ap")
    firefox.open(address)
    expect_written(firefox, "AP__________")
    firefox.press("ENTER")
    firefox.type("corn")
    firefox.switch_to(older)
    firefox.type("p")
    firefox.reload()
    expect_written(firefox, "APP____CORN_")
    firefox.click("#restart")
    firefox.click("#clear")
    expect_written(firefox, "_" * 12)


def test_playing_with_an_input_method(firefox, page_of):
    firefox.open(page_of(["ラツコ", "イ..", "オ..", "ン.."]))
    firefox.compose("r", "ら", "らk", "らっk", "らっこ", "海獺")
    expect_written(firefox, "ラツコ___")
    firefox.press("ENTER")
    firefox.compose("k", "か", commit=False)
    expect_written(firefox, "カツコ___")
    firefox.compose("")
    expect_written(firefox, "ラツコ___")
    firefox.compose("r", "ら", "らい", commit=False)
    firefox.click(cell(2, 0))
    expect_written(firefox, "ラツコイ__")
    firefox.compose("お")
    firefox.compose("n", "ん")
    expect_written(firefox, "ラツコイオン")
    firefox.expect("#message", "完成です！")


def test_playing_by_touch(firefox, page_of):
    firefox.open(page_of(FRUIT), phone=True)
    firefox.tap(cell(1, 2))
    firefox.tap("#choices .word", "APPLE")
    expect_written(firefox, "__A__PP__L_E")
    firefox.tap("#erase")
    for place, word in {(3, 1): "CORN", (0, 4): "APPLE", (4, 2): "PEARS"}.items():
        firefox.tap(cell(*place))
        firefox.tap("#choices .word", word)
    firefox.expect("#message", "Solved!")
    assert firefox.evaluate("document.activeElement.id") != "entry"
    assert fits_the_phone(firefox)


def test_pasted_words_become_files_after_a_reload(firefox, studio_url):
    firefox.open(studio_url)
    firefox.click("#text")
    firefox.paste("\n".join(PLANETS))
    firefox.find("#reading", "8 words")
    firefox.click("#name")
    firefox.compose("w", "わくせい", "惑星")
    firefox.click("#go")
    firefox.find("#placed button", seconds=COMPILING_SECONDS)
    firefox.find("#go.primary")
    grid = firefox.text("#board")

    firefox.reload()
    firefox.expect("#board", grid)
    assert sorted(firefox.texts("#placed button")) == PLANETS
    assert firefox.value("#text").split() == PLANETS
    assert "惑星" in PdfReader(firefox.download("#pdf")).pages[0].extract_text()
    saved = firefox.download("#json")
    assert sorted(Puzzle.from_json(saved).words) == PLANETS

    firefox.forget()
    firefox.open(studio_url)
    assert firefox.value("#text") == ""
    firefox.choose_file("#open", saved)
    firefox.expect("#board", grid)


def test_two_studio_tabs_keep_their_own_work(firefox, studio_url):
    first = firefox.open(studio_url)
    firefox.click("#text")
    firefox.type("cat")
    second = firefox.open(studio_url)
    firefox.click("#text")
    firefox.press_with_control("a")
    firefox.type("dog")
    for tab, text in ((first, "cat"), (second, "dog"), (first, "cat")):
        firefox.switch_to(tab)
        firefox.reload()
        assert firefox.value("#text") == text


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_painting_a_shape(firefox, studio_url, phone):
    def expect_painted(numbers):
        painted = "[...document.querySelectorAll('#painter div')].flatMap((c, n) => c.ariaChecked === 'true' ? n : [])"
        firefox.wait_until(lambda: firefox.evaluate(painted), list(numbers))

    def stroke(*numbers):
        firefox.centre("#painter")
        points = [firefox.centre(f"#painter div:nth-of-type({number + 1})") for number in numbers]
        (firefox.swipe if phone else firefox.drag)(*points)

    firefox.open(studio_url, phone=phone)
    firefox.click("[name=mode][value=generate]")
    firefox.click("#shape [value=painted]")
    expect_painted(range(15 * 15))
    middle = firefox.picture("#painter").crop((50, 50, 100, 100))
    assert len(middle.getcolors(50 * 50)) > 1, "No lines part the cells"
    firefox.click("#clearPaint")
    if phone:
        firefox.tap("#fingerDraws")
        assert fits_the_phone(firefox)
    stroke(31, 42)
    stroke(61, 63)
    expect_painted([*range(31, 43), 61, 62, 63])
    firefox.click("#undo")
    firefox.reload()
    expect_painted(range(31, 43))


def test_wordle_and_the_rack(firefox, studio_url):
    firefox.open(studio_url + "#wordle")
    firefox.click("[name=guess]")
    firefox.type("speed")
    firefox.press("ENTER")
    for place in (3, 5, 5):
        firefox.click(f".wordle-tile:nth-of-type({place})")
    firefox.expect(".game-words li", "".join(Wordle().suggest(["speed:BBYBG"], top=0).candidates))

    firefox.click("[name=words] [value=pokemon]")
    firefox.click("[name=guess]")
    firefox.compose("ｐ", "ぴ", "ぴかちゅう", "ピカチュウ")
    assert (firefox.value("[name=guess]"), firefox.texts(".wordle-tile[data-colour=B]")) == ("ピカチュウ", [])
    firefox.press("ENTER")
    firefox.expect(".wordle-tile[data-colour=B]", "ピカチュウ")

    firefox.click("#tab-rack")
    firefox.click("[name=letters]")
    firefox.compose("きゃべつｎ", "きゃべつ")
    firefox.expect(".game-words li", "".join(rack.find("きゃべつ")))


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_moving_a_match(firefox, studio_url, monkeypatch, phone):
    monkeypatch.setattr(matchstick, "generate", lambda *_, **__: [matchstick.Puzzle("6+4=4")])
    firefox.open(studio_url + "#matchsticks", language="ja", phone=phone)
    points = [firefox.centre(f"[data-id='{place}'] .slot") for place in ("1v", "0b")]
    (firefox.swipe if phone else firefox.drag)(*points)
    firefox.click("button", "答え合わせ")
    firefox.find("[role=status]", "正解！ 8 − 4 = 4")
