from dataclasses import replace

import pytest

from pyzzle.core import rules
from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask
from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.core.word import Word
from pyzzle.errors import PyzzleError
from pyzzle.formats.playable import playable_html, write_html
from pyzzle.solver.human.explaining import explain

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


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
    return page.text_content("#message")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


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
        cell(page, i, j).tap()
        page.locator("#choices").get_by_text(word).tap()
    assert message(page) == "Solved!"
    assert page.evaluate("document.activeElement.id") != "entry"
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_mistakes_are_marked_and_hints_finish_the_puzzle(play):
    page = play(FRUIT)
    page.keyboard.type("ax")
    page.click("#check")
    assert page.locator(".wrong").all_text_contents() == ["X"]
    page.click("#restart")
    for step in explain(FRUIT.board):
        page.click("#hint")
        assert message(page) == step.text
        page.click("#hint")
    assert message(page) == "Solved!"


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
    page.click("#undo")
    assert written(page) == "APP" + "_" * 9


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


def test_typing_with_a_japanese_input_method(play):
    page = play(record_of("ラツコ", "ク..", "ダ.."))
    method = page.context.new_cdp_session(page)
    for text in ("r", "ら", "らk", "らっk", "らっこ"):
        method.send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})
    method.send("Input.insertText", {"text": "らっこ"})
    assert written(page) == "ラツコ__"
    press(page, "Enter")
    page.keyboard.type("ﾗｸﾀﾞ")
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
