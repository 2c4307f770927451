"""The codeword's playable page, and the studio with a codeword."""

import re

import pytest
from gestures import PHONE, compose, touch
from pypdf import PdfReader

from kinds.test_codeword_showing import ROWS, codeword_of
from pyzzle import Puzzle, generate
from pyzzle.kinds.codeword.codes import codes_of

ASK_THRICE = "[1, 2, 3].map(() => (byId('hint').click(), byId('message').textContent))"


@pytest.fixture
def play(open_page, tmp_path):
    def start(puzzle, **device):
        puzzle.save(tmp_path / "a.html")
        return open_page((tmp_path / "a.html").as_uri(), offline=True, **device)

    return start


def written(page, part="#grid"):
    return "".join(letter or "_" for letter in page.locator(f"{part} .cell").all_text_contents())


def plain(text):
    return re.sub(r"[\s“”]", "", text)


def test_a_letter_fills_its_number_and_the_key_and_is_kept(play):
    puzzle = codeword_of(ROWS, "NT", "oboe")
    page, codes = play(puzzle), codes_of(puzzle.record)
    page.keyboard.type("ba")
    assert (written(page), written(page, "#boxes")) == ("BANANA_____ATNT", "_B__")
    assert written(page, "#key") == "".join(letter if letter in "BANT" else "_" for letter in codes)
    assert page.locator("#list .used").all_text_contents() == list("ABNT")
    page.click(f'#key [data-code="{codes["O"]}"]')
    page.keyboard.type("b")
    first, second = sorted([codes["B"], codes["O"]])
    assert page.text_content("#message") == f"“B” stands for more than one number: {first}, {second}."
    assert page.locator("#grid .twice").count() == 5
    page.click("#check")
    assert page.locator("#grid .wrong").count() == 4
    page.click("#undo")
    page.reload()
    assert (written(page), page.text_content("#progress")) == ("BANANA_____ATNT", "4 / 6")
    for letter in "OE":
        page.click(f'#boxes [data-code="{codes[letter]}"]')
        page.locator("#list .letter", has_text=letter).click()
    assert page.text_content("#message") == "Solved! The keyword is OBOE."


@pytest.mark.parametrize("words", ["english", "japanese"])
def test_hints_are_the_next_step_of_explain_from_whatever_is_filled(play, words):
    puzzle = generate(words, 7, lattice=True, kind="codeword", seed=1, epoch=1)
    page, last, language = play(puzzle), puzzle.explain()[-1], words[:2]
    for solved in ([], [last.word]):
        for _ in solved:
            page.click("#restart")
            page.click("#clear")
            page.click(f'[data-at="{last.i},{last.j}"]')
            page.keyboard.press("ArrowRight" if last.ori else "ArrowDown")
            page.keyboard.press("Home")
            page.keyboard.type(last.word)
        steps = [step for step in puzzle.explain(solved=solved, language=language) if " = " in step.text]
        assert steps
        for step in steps:
            nudge, told, _ = page.evaluate(ASK_THRICE)
            assert step.word.upper() not in nudge
            assert plain(told) == plain(f"{step.text} 2/2")
        assert page.locator("body.solved").count() == 1


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
def test_a_hint_claims_no_reason_where_there_are_several_solutions(play):
    puzzle = codeword_of(["CAT"], "CAT")
    puzzle.ungive(puzzle.givens)
    page = play(puzzle)
    assert page.evaluate(ASK_THRICE)[:2] == ["In one solution, “CAT” goes in the highlighted slot.", "Solved!"]


def test_a_phone_takes_kana_from_the_buttons_and_from_an_input_method(play):
    page = play(codeword_of(["キツツキ", "ツ..ノ", "ネコ.コ"], "ツノ"), **PHONE)
    touch(page, '[data-at="2,1"]')
    touch(page, page.locator("#choices .letter", has_text="コ"))
    assert written(page) == "_ツツ_ツノ_ココ"
    touch(page, '[data-at="1,0"]')
    touch(page, '[data-at="0,0"]')
    touch(page, "#keyboard")
    compose(page, "k", "き", "きつね", "狐")
    assert written(page) == "キツツキツノネココ"
    assert page.evaluate("document.body.classList.contains('solved') && document.body.scrollWidth <= innerWidth")


def test_the_studio_opens_and_exports_a_codeword(open_page, studio_url, tmp_path):
    puzzle = codeword_of(ROWS, "NT", "oboe")
    puzzle.save(tmp_path / "a.json")
    page, codes = open_page(studio_url), codes_of(puzzle.record)
    page.set_input_files("#open", tmp_path / "a.json")
    page.wait_for_selector("#board .number")
    assert page.locator("#board .number").all_text_contents()[:6] == [str(codes[letter]) for letter in "BANANA"]
    saved = {}
    for button in ("pdf", "answer-pdf", "html", "json"):
        with page.expect_download() as download:
            page.click(f"#{button}")
        saved[button] = download.value.path()
    assert all("Codeword" in PdfReader(saved[sheet]).pages[0].extract_text() for sheet in ("pdf", "answer-pdf"))
    assert "CodewordGame" in saved["html"].read_text(encoding="utf-8")
    assert codes_of(Puzzle.from_json(saved["json"]).record) == codes
