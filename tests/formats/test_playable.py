import json
from dataclasses import replace
from pathlib import Path

import pytest
from gestures import PHONE, centre, compose, swipe, touch

from pyzzle import Puzzle
from pyzzle.core import rules
from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask
from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError
from pyzzle.formats.playable import playable_html, write_html
from pyzzle.text.catalogue import LANGUAGES


def record_of(*rows, **fields):
    letters = {(i, j): letter for i, row in enumerate(rows) for j, letter in enumerate(row) if letter != "."}
    return PuzzleRecord(Board(full_mask(len(rows[0]), len(rows)), tuple(rules.runs(letters))), **fields)


FRUIT = record_of("APPLE", "..E..", "..A..", "CORN.", "..S..")


@pytest.fixture
def play(open_page, tmp_path):
    def start(record, **options):
        write_html(record, tmp_path / "puzzle.html")
        return open_page((tmp_path / "puzzle.html").as_uri(), offline=True, **options)

    return start


def cell(page, i, j):
    return page.locator(f'[data-at="{i},{j}"]')


def written(page):
    return "".join(letter or "_" for letter in page.locator("#grid .cell").all_text_contents())


def message(page):
    return page.text_content("#message").replace("\xa0", " ")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def on_screen(page, selector):
    """Whether there are such elements, and nothing covers or cuts off any of them."""
    return page.locator(selector).evaluate_all(
        """all => all.length > 0 && all.every(element => {
            const {left, right, top, bottom} = element.getBoundingClientRect();
            const x = (left + right) / 2, y = (top + bottom) / 2;
            const points = [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
            return points.every(point => element.contains(document.elementFromPoint(...point)));
        })"""
    )


def choice(page, word):
    return page.locator("#choices").get_by_text(word)


def test_solving_by_keyboard_alone(play):
    leftover = Word(tuple("KIWI"), "kiwi")
    page = play(replace(FRUIT, leftover=leftover, keyword=Keyword("cap", ((3, 0), (0, 0), (0, 1)))))
    page.keyboard.type("ap plx")
    press(page, "Backspace")
    page.keyboard.type("ｅ")
    assert page.locator("#list .used").all_text_contents() == ["APPLE"]
    press(page, "Enter", "Tab", "Enter")
    assert written(page) == "APPLE__CORN_"
    press(page, "Control+z")
    assert written(page) == "APPLE_______"
    page.keyboard.type("corn")
    press(page, "ArrowLeft", "Space", "Home")
    page.keyboard.type("pears")
    assert message(page) == "Solved! The keyword is CAP. The word left over is kiwi."
    assert page.locator("#boxes .cell").all_text_contents() == list("CAP")


def test_solving_by_touch_on_a_phone(play):
    page = play(FRUIT, **PHONE)
    for (i, j), word in {(3, 1): "CORN", (1, 2): "APPLE", (0, 4): "APPLE", (4, 2): "PEARS"}.items():
        touch(page, cell(page, i, j))
        touch(page, choice(page, word))
    assert message(page) == "Solved!"
    assert page.evaluate("document.activeElement.id") != "entry"
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_marks_last_until_the_mistakes_are_mended_or_removed(play):
    page = play(FRUIT)
    page.keyboard.type("axpyz")
    page.click("#check")
    press(page, "Home", "ArrowRight")
    assert page.locator(".wrong").all_text_contents() == ["X", "Y", "Z"]
    page.keyboard.type("p")
    assert page.locator(".wrong").all_text_contents() == ["Y", "Z"]
    page.click("#hint")
    assert message(page) == "Each mistake has a slash: 2 in all."
    page.click("#offer")
    assert (written(page), page.is_visible("#offer")) == ("APP_________", False)
    page.click("#hint")
    assert message(page) == "“APPLE” is the only word left that matches APP__ in the across slot at row 1, column 1."
    assert len({box.bounding_box()["x"] for box in page.locator(".pattern span").all()}) == 5


def test_a_clashing_word_asks_first_and_erasing_spares_crossing_words(play):
    page = play(FRUIT, **PHONE)
    touch(page, cell(page, 3, 0))
    touch(page, choice(page, "CORN"))
    touch(page, cell(page, 1, 2))
    touch(page, choice(page, "APPLE"))
    assert (written(page), message(page)) == ("_______CORN_", "“APPLE” clashes with “CORN”, which would be taken out.")
    touch(page, "#offer")
    assert written(page) == "__A__PP__L_E"
    touch(page, "#undo")
    touch(page, choice(page, "PEARS"))
    touch(page, "#erase")
    assert written(page) == "_______CORN_"
    touch(page, "#keyboard")
    page.keyboard.type("peas")
    assert message(page) == "That broke “CORN”. Undo reverses it."


def test_the_chosen_slot_and_the_marks_are_scrolled_into_view(play):
    page = play(record_of("CAT" + "." * 27, *["." * 30] * 38, "." * 26 + "DOGS"), **PHONE)
    for _ in range(3):
        touch(page, "#hint")
        page.wait_for_timeout(500)  # Or it would be a double tap, which counts as one.
    assert on_screen(page, ".in-slot") and not on_screen(page, '[data-at="0,0"]')
    touch(page, "#keyboard")
    page.keyboard.type("dig")
    press(page, "Enter")
    assert on_screen(page, '[data-at="0,0"]')
    touch(page, "#check")
    assert on_screen(page, ".wrong")
    height = page.evaluate("scroller.scrollTop")
    x, y = centre(cell(page, 39, 26))
    swipe(page, (x, y), (x, y + 60), steps=3)
    page.wait_for_function(f"scroller.scrollTop < {height}")
    assert page.locator(".cursor").text_content() == "I"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_hint_and_the_buttons_fit_a_small_phone(play, language):
    page = play(replace(FRUIT, language=language), **PHONE | {"viewport": {"width": 320, "height": 568}})
    rows = "all => new Set(all.map(button => button.offsetTop)).size"
    assert page.locator("#tools button").evaluate_all(rows) == 1
    page.tap("#hint")
    assert page.locator("#tools button").evaluate_all(rows) == 1
    assert on_screen(page, "#message, .in-slot, #tools button")
    assert page.locator("#message .quoted bdi").all_text_contents() == ["CORN"]


def test_tabs_share_their_progress(play):
    older = play(FRUIT)
    older.keyboard.type("ap")
    # A sleeping tab hears nothing of the others.
    older.evaluate("for (const name of ['storage', 'focus', 'visibilitychange']) removeEventListener(name, catchUp)")
    newer = older.context.new_page()
    newer.goto(older.url)
    press(newer, "Enter")
    newer.keyboard.type("corn")
    for tab in (newer, older):
        tab.wait_for_function("Object.values(localStorage).join().includes('N')")
    assert written(older) == "AP__________"
    older.keyboard.type("p")
    assert written(older) == "APP____CORN_"
    press(older, "Control+z")
    newer.wait_for_function("document.querySelector('#grid').textContent.endsWith('5CORN')")
    older.reload()
    assert written(older) == written(newer) == "_______CORN_"


def test_progress_is_kept_for_each_puzzle(play, tmp_path):
    page = play(FRUIT)
    page.keyboard.type("app")
    write_html(replace(FRUIT, name="Another"), tmp_path / "puzzle.html")
    page.reload()
    assert written(page) == "_" * 12
    write_html(FRUIT, tmp_path / "puzzle.html")
    page.reload()
    assert written(page) == "APP" + "_" * 9
    page.click("#restart")
    page.click("#keep")
    assert written(page) == "APP" + "_" * 9
    page.click("#restart")
    page.click("#clear")
    assert written(page) == "_" * 12
    page.click("#undo")
    assert written(page) == "APP" + "_" * 9


def test_progress_is_filed_under_the_keys_of_the_first_release(play, tmp_path):
    samples = Path(__file__).parents[1] / "samples"
    page = play(FRUIT)
    for name, key in json.loads((samples / "page_keys_v1.json").read_bytes()).items():
        record = Puzzle.from_json(samples / name).record
        letters = [record.board.letters[at] for at in sorted(record.board.letters)]
        page.evaluate("([key, letters]) => localStorage.setItem(key, JSON.stringify(letters))", [key, letters])
        write_html(record, tmp_path / "puzzle.html")
        page.reload()
        assert written(page) == "".join(letters), name


def test_any_solution_of_an_ambiguous_puzzle_counts(play):
    page = play(record_of("CAT", "O..", "W.."))
    page.click("#hint")
    assert "In one solution" in message(page)
    page.keyboard.type("cow")
    page.click("#check")
    assert page.locator(".wrong").count() == 0
    press(page, "Enter")
    page.keyboard.type("cow")
    assert "something is wrong" in message(page)
    press(page, "Home")
    page.keyboard.type("cat")
    assert message(page) == "Solved!"


def test_givens_stay_and_may_be_typed_or_left_out(play):
    page = play(record_of("CAT", "O..", "W..", givens=frozenset({(0, 1)})))
    page.locator("#list").get_by_text("COW").click()
    assert "given" in message(page)
    for text in ("cat", "ct"):
        page.keyboard.type(text)
        assert written(page) == "CAT__"
        press(page, *["Backspace"] * 4)
        assert written(page) == "_A___"


@pytest.mark.parametrize(("word", "given"), [("APPLE", 1), ("APPLE", 2), ("BELL", 2), ("BELL", 3), ("LLAMA", 0)])
def test_a_doubled_given_may_be_typed_or_left_out(play, word, given):
    page = play(record_of(word, givens=frozenset({(0, given)})))
    for text in (word[:given] + word[given + 1 :], word):
        page.keyboard.type(text)
        assert written(page) == word
        press(page, "Control+z")


def test_typing_with_a_japanese_input_method(play):
    page = play(record_of("ラツコ", "イ..", "オ..", "ン.."))
    compose(page, "r", "ら", "らk", "らっk", "らっこ", "海獺")
    assert written(page) == "ラツコ___"
    press(page, "Enter")
    compose(page, "k", "か", commit=False)
    assert (written(page), message(page)) == ("カツコ___", "")
    compose(page, "", commit=False)
    assert written(page) == "ラツコ___"
    compose(page, "r", "ら", "らい", commit=False)
    cell(page, 2, 0).click()
    compose(page, "お")
    compose(page, "n", "ん")
    assert (written(page), message(page)) == ("ラツコイオン", "完成です！")
    press(page, "Control+z", "Home")
    page.keyboard.type("ﾗｲｵﾝ")
    assert message(page) == "完成です！"


@pytest.mark.parametrize(
    ("letters", "typed"),
    [(["कि", "ता", "ब"], "किताब"), ("ÉTAI", "e\u0301tâi"), ("ねこだ", "ネコタ゛"), (["👍🏽", "Й", "น้ำ"], "👍🏽йน้ำ")],
)
def test_typed_text_is_folded_into_cells(play, letters, typed):
    page = play(record_of(letters))
    page.keyboard.type(typed)
    assert page.locator("#grid .cell").all_text_contents() == list(letters)


def test_right_to_left_is_mirrored(play):
    page = play(record_of("שלום", "מ...", "ש..."))
    assert cell(page, 0, 0).bounding_box()["x"] > cell(page, 0, 1).bounding_box()["x"]
    press(page, "ArrowLeft")
    page.keyboard.type("לום")
    assert written(page) == "_לום__"


@pytest.mark.parametrize("language", ["he", "en"])
def test_hebrew_words_keep_their_order_around_an_apostrophe(play, language):
    spellings = {"גירפה": "ג'ירפה", "סנדוויצ": "סנדוויץ'", "ציפס": "צ’יפס"}
    board = record_of("גירפה..", ".......", "סנדוויצ", ".......", "ציפס...").board
    placements = tuple(p._replace(word=p.word._replace(spelling=spellings[p.word.text])) for p in board.placements)
    page = play(PuzzleRecord(Board(board.mask, placements), language=language))
    from_the_right = """all => all.map(({firstChild: text}) => {
        const x = (n) => {
            const range = new Range();
            range.setStart(text, n);
            range.setEnd(text, n + 1);
            return range.getBoundingClientRect().x;
        };
        return [...Array(text.length).keys()].sort((a, b) => x(b) - x(a)).map(n => text.data[n]).join("");
    })"""
    seen = page.locator("#list .word").evaluate_all(from_the_right)
    for _ in spellings:
        page.click("#hint")
        seen += page.locator("#message bdi").evaluate_all(from_the_right)
        page.click("#hint")
    assert sorted(seen) == sorted([*spellings.values()] * 2)


def test_text_stays_text(play):
    text = '$5 <b>&" </script><!-- $title {word}'
    placements = tuple(p._replace(word=p.word._replace(spelling=text + p.word.text)) for p in FRUIT.board.placements)
    page = play(PuzzleRecord(Board(FRUIT.board.mask, placements), text))
    assert page.title() == page.text_content("h1") == text
    assert page.locator("#list .word").first.text_content() == text + "CORN"
    page.click("#hint")
    assert text in message(page)
    assert page.locator("b").count() == 0


def test_an_empty_grid_is_refused():
    with pytest.raises(PyzzleError, match="empty"):
        playable_html(PuzzleRecord(Board(full_mask(3, 3))))
