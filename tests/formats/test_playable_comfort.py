"""The playable page forgives slips, has a pencil and a timer, and works on paper, small screens and screen readers."""

import io
import json
from pathlib import Path

import pypdfium2
import pytest
from gestures import PHONE, compose, touch
from kinds.test_codeword_showing import ROWS, codeword_of
from kinds.test_crossword_page import FRUIT as CLUED
from kinds.test_crossword_page import skeleton_of
from PIL import Image

from formats.test_playable import FRUIT, cell, message, on_screen, press, record_of, written
from formats.test_playable_hints import HARD, drawn
from pyzzle import Puzzle, generate
from pyzzle.formats.playable import write_html

expect = pytest.importorskip("playwright.sync_api").expect

SAMPLES = Path(__file__).parents[1] / "samples"
ON_ITS_SIDE = PHONE | {"viewport": {"width": 740, "height": 360}}
CATS = record_of("OCELOT", "W....E", "L....N")
KINDS = {
    "skeleton": lambda: (Puzzle.from_json(SAMPLES / "finished_v1.json"), {}),
    "crossword": lambda: (skeleton_of(CLUED), {"clues": True, "hints": True}),
    "codeword": lambda: (codeword_of(ROWS, "NT", "oboe"), {}),
}


@pytest.fixture
def play(open_page, tmp_path):
    def start(puzzle, style=None, **device):
        path = tmp_path / "puzzle.html"
        puzzle.save(path, **style or {}) if isinstance(puzzle, Puzzle) else write_html(puzzle, path)
        return open_page(path.as_uri(), offline=True, **device)

    return start


def pencilled(page):
    return "".join(page.locator("#grid .pencilled").all_text_contents())


def test_pencil_marks_spare_ink_survive_a_reload_and_are_inked_or_rubbed_out(play):
    page = play(FRUIT)
    page.keyboard.type("apple*")
    press(page, "Enter")
    page.keyboard.type("corn")
    press(page, "Enter")
    page.keyboard.type("pears")
    assert (message(page), pencilled(page)) == ("Solved!", "")
    press(page, "Backspace")
    page.reload()
    assert pencilled(page) == "EACORN"
    assert page.locator("#list .pencilled").all_text_contents() == ["CORN"]
    cell(page, 3, 0).click()
    page.click("#list >> text=CORN")
    assert pencilled(page) == "EA"
    page.click("#pencil")
    page.click("#offer >> text=Rub out")
    assert written(page) == "APPLE__CORN_"
    page.click("#undo")
    assert pencilled(page) == "EA"


def test_a_pencilled_letter_of_a_codeword_is_so_everywhere_until_it_is_picked_in_ink(play):
    page = play(codeword_of(ROWS, "NT", "oboe"))
    press(page, "ArrowRight")
    page.keyboard.type("*a*")
    assert (pencilled(page), page.locator("#key .pencilled").all_text_contents()) == ("AAAA", ["A"])
    press(page, "ArrowLeft")
    page.locator("#list .letter", has_text="A").click()
    assert (pencilled(page), written(page).count("A")) == ("", 4)


def test_the_timer_counts_play_alone_and_can_be_hidden(play):
    page = play(FRUIT)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.evaluate("localStorage.clear()")
    page.reload()
    page.keyboard.type("apple")
    page.clock.run_for(3_725_000)
    page.click("#timer")
    page.reload()
    expect(page.locator("#time")).to_be_hidden()
    page.click("#timer")
    assert page.text_content("#time") == "1:02:05"
    page.evaluate("document.hasFocus = () => false")
    page.clock.run_for(5000)
    page.reload()
    page.click("#restart")
    page.click("#clear")
    assert page.text_content("#time") == "0:00"
    page.click("#undo")
    page.keyboard.type("????")
    page.clock.run_for(5000)
    assert (message(page), page.text_content("#time")) == ("Solved!", "1:02:05")


def test_a_long_hint_ends_with_its_own_word_and_can_be_reread(play):
    page, parts = play(drawn(HARD)), []
    while not any("Suppose" in part for part in parts):
        parts = []
        while page.text_content("#hint") != "Fill in":
            press(page, "?")
            parts.append(message(page))
        shown, before = written(page), pencilled(page)
        for earlier in reversed(parts[:-1]):
            page.click("#offer >> text=Back")
            assert message(page) == earlier
        assert not page.is_visible("#offer")
        press(page, *"?" * len(parts))
    assert before and written(page) == shown


def test_a_double_click_is_one_click(play):
    page = play(FRUIT)
    page.dblclick("#list >> text=APPLE")
    assert written(page) == "APPLE_______"
    page.dblclick("#hint")
    assert (written(page), page.text_content("#hint")) == ("APPLE_______", "Fill in")
    page.keyboard.type("x")
    assert "X" in written(page)


@pytest.mark.parametrize("crossing", ["owl", ""])
@pytest.mark.parametrize("typed", ["ocelot", "celot"])
def test_a_word_is_typed_whole_or_from_the_cursor(play, crossing, typed):
    page = play(CATS)
    cell(page, 1, 0).click()
    press(page, "Home")
    page.keyboard.type(crossing)
    cell(page, 0, 1).click()
    page.keyboard.type(typed[:2])
    assert not crossing or written(page)[:3] == "O" + typed[:2].upper().removeprefix("O").ljust(2, "_")
    page.keyboard.type(typed[2:])
    assert written(page)[:6] == ("OCELOT" if crossing or typed == "ocelot" else "_CELOT")


@pytest.mark.parametrize(("givens", "typed"), [((), "ocelot"), ((2, 4), "ocelot"), ((2, 4), "oclt"), ((0, 5), "celo")])
def test_a_whole_word_goes_over_other_letters_from_any_cell(play, givens, typed):
    page = play(record_of("OCELOT", givens=frozenset((0, j) for j in givens)))
    for at in range(6):
        press(page, "Home")
        page.keyboard.type("z" * 6)
        press(page, "Home", *["ArrowRight"] * at)
        page.keyboard.type(typed)
        assert written(page) == "OCELOT", at


def test_an_undo_leaves_a_word_that_another_tab_has_inked(play):
    page = play(FRUIT)
    page.keyboard.type("*apple")
    other = page.context.new_page()
    other.goto(page.url)
    other.keyboard.type("apple")
    expect(page.locator("#grid .pencilled")).to_have_count(0)
    press(page, "Control+z")
    assert written(page) == "APPLE_______"


def test_backspace_spares_a_crossing_word_and_delete_says_that_it_broke_one(play):
    page = play(FRUIT)
    page.keyboard.type("apple")
    cell(page, 1, 2).click()
    page.keyboard.type("ear")
    press(page, *["Backspace"] * 6)
    assert written(page) == "APPLE_______"
    press(page, "Delete")
    assert (written(page), message(page)) == ("AP_LE_______", "That broke “APPLE”. Undo reverses it.")


def test_keys_press_the_buttons_but_give_no_hint_that_was_not_offered(play):
    page = play(record_of("ラツコ", "イ..", "オ..", "ン.."))
    compose(page, "？")
    assert (page.text_content("#hint"), written(page)) == ("書き込む", "______")
    page = play(skeleton_of(CLUED), {"clues": True})
    page.keyboard.type("??x!")
    assert (written(page), page.locator(".wrong").count()) == ("X" + "_" * 11, 1)
    page = play(skeleton_of([(1, 0, 0, "Who?", ""), (0, 0, 0, "west", "")]))
    page.keyboard.type("who?")
    assert (written(page), page.text_content("#hint")) == ("WHO___", "Hint")


def test_a_grid_of_digits_asks_for_the_number_pad(play):
    pads = [play(record, **PHONE).get_attribute("#entry", "inputmode") for record in (record_of("123", "4.."), FRUIT)]
    assert pads == ["numeric", None]


@pytest.mark.parametrize("device", [PHONE | {"viewport": {"width": 360, "height": 560}}, ON_ITS_SIDE])
def test_a_large_grid_has_the_screen_and_keeps_its_rulers(play, device):
    page = play(record_of("CAT" + "." * 22, *["." * 25] * 23, "." * 21 + "DOGS"), **device)
    touch(page, "#keyboard")
    press(page, "Enter")
    assert on_screen(page, ".in-slot, #tools button") and not on_screen(page, '[data-at="0,0"]')
    assert on_screen(page, ".ruler:text-is('25')")
    assert page.locator("#scroller").bounding_box()["height"] > 340


def shades(page, *places):
    """How light the middle of each element is on the screen, and how light the line at the left of the first."""
    screen = Image.open(io.BytesIO(page.screenshot())).convert("L")
    boxes = [page.locator(place).first.bounding_box() for place in places]
    points = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
    return [screen.getpixel((int(x), int(y))) for x, y in [*points, (boxes[0]["x"] - 0.5, points[0][1])]]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_forced_colours_show_the_lines_and_the_chosen_slot(play, scheme):
    page = play(FRUIT, forced_colors="active", color_scheme=scheme)
    plain, in_slot, cursor, block, line = shades(
        page, '[data-at="3,1"]', '[data-at="0,3"]', ".cursor", ".block >> nth=5"
    )
    assert min(abs(plain - other) for other in (in_slot, block, line)) > 60
    assert abs(cursor - in_slot) > 60


@pytest.mark.parametrize(("side", "landscape"), [(15, False), (15, True), (25, False)])
def test_it_prints_on_one_page_with_its_blocks(play, side, landscape):
    puzzle = generate("english", side, seed=1, epoch=1)
    printed = play(puzzle).pdf(
        format="A4", landscape=landscape, margin=dict.fromkeys(["top", "bottom", "left", "right"], "1cm")
    )
    (sheet,) = pypdfium2.PdfDocument(printed)
    assert set(puzzle.words) <= set(sheet.get_textpage().get_text_range().split())
    shares = sheet.render().to_pil().convert("L").histogram()
    assert sum(shares[200:240]) > 0.05 * sum(shares)


def test_a_screen_reader_is_told_the_place_and_what_crosses_it(play):
    page = play(FRUIT)
    page.keyboard.type("*app")
    press(page, "ArrowLeft")
    told = "Row 1, column 3: P, in pencil. 5 letters across: A, P, P, blank, blank. Crossing down: P, " + "blank, " * 4
    expect(page.get_by_role("textbox", name="Grid")).to_have_accessible_description(told.rstrip(", "))
    assert page.get_attribute("#place", "aria-live") == "polite"


@pytest.mark.parametrize("device", [{}, PHONE | {"color_scheme": "dark"}, ON_ITS_SIDE], ids=["desk", "phone", "side"])
@pytest.mark.parametrize("kind", KINDS)
def test_axe_finds_no_fault(play, axe, kind, device):
    page = play(*KINDS[kind](), **device)
    page.focus("#entry")
    page.keyboard.type("*zz!")
    assert axe(page) == {}
    page.click("#restart")
    assert axe(page) == {}
    page.click("#clear")
    page.focus("#entry")
    page.keyboard.type("???*?")
    assert axe(page) == {}


def test_stored_pencil_marks_and_time_open_whole(play):
    page = play(Puzzle.from_json(SAMPLES / "finished_v1.json"))
    items = json.loads((SAMPLES / "page_storage_v2.json").read_bytes())
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.reload()
    page.evaluate("items => Object.assign(localStorage, items)", items)
    page.reload()
    assert (written(page), pencilled(page)) == ("__ICECREAM_______CX________T_", "CX")
    assert (page.text_content("#time"), page.is_visible("#time")) == ("1:35", False)
