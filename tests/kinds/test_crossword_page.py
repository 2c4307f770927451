"""The crossword's playable page, and what the studio does with crosswords and near misses."""

import re

import pytest
from gestures import PHONE, compose, touch

from pyzzle import Puzzle

FRUIT = [(1, 0, 0, "apple", "Cider <b>fruit</b>"), (0, 0, 2, "pears", "Perry fruits"), (1, 3, 0, "corn", "On the cob")]
ANSWERS = re.compile("apple|pears|corn\\b", re.IGNORECASE)


def skeleton_of(entries):
    puzzle = Puzzle(5, 5)
    puzzle.import_dict({word: clue for *_, word, clue in entries})
    puzzle.add([entry[:4] for entry in entries])
    return puzzle


@pytest.fixture
def play(open_page, tmp_path):
    def start(entries=FRUIT, device=None, **options):
        skeleton_of(entries).save(tmp_path / "a.html", clues=True, **options)
        return open_page((tmp_path / "a.html").as_uri(), offline=True, **device or {})

    return start


def written(page):
    return "".join(letter or "_" for letter in page.locator("#grid .cell").all_text_contents())


def test_the_answers_are_nowhere_to_be_read(play, tmp_path):
    page = play()
    assert page.locator(".number").all_text_contents() == ["1", "2", "3"]
    assert page.locator(".clue").all_text_contents() == ["1 Cider <b>fruit</b>", "3 On the cob", "2 Perry fruits"]
    source = (tmp_path / "a.html").read_text(encoding="utf-8")
    data = page.text_content("#puzzle")
    assert not ANSWERS.search(source + page.content() + page.locator("body").aria_snapshot())
    assert not re.search('"[A-Z]"', data[: data.index('"keyword"')])
    assert (page.is_visible("#hint"), page.locator(".word").count()) == (False, 0)


def test_solving_by_keyboard_tells_nothing_until_checked(play):
    page = play()
    page.keyboard.type("ample")
    assert page.text_content("#progress") == "1 / 3"
    page.keyboard.press("Enter")
    assert page.text_content("#clue") == "3 Across On the cob"
    page.keyboard.type("corn")
    page.keyboard.press("Enter")
    page.keyboard.type("pears")
    assert "something is wrong" in page.text_content("#message")
    page.click("#check")
    assert page.locator(".wrong").all_text_contents() == ["M"]
    page.reload()
    page.get_by_role("button", name="Cider").click()
    page.keyboard.type("ap")
    assert page.text_content("#message") == "Solved!"


def test_words_that_could_trade_places_must_follow_their_clues(play):
    page = play([(1, 0, 0, "cat", "It purrs"), (0, 0, 0, "cow", "It moos")], word_bank=True)
    for clue, word in [("purrs", "cow"), ("moos", "cat"), ("purrs", "cat"), ("moos", "cow")]:
        assert "Solved" not in page.text_content("#message")
        page.get_by_role("button", name=clue).click()
        page.locator("#list .word", has_text=word).click()
    assert (written(page), page.text_content("#message")) == ("CATOW", "Solved!")


@pytest.mark.parametrize("word_bank", [False, True])
def test_hints_tell_an_answer_and_then_write_it(play, word_bank):
    page = play(hints=True, word_bank=word_bank)
    page.click("#hint")
    assert (page.text_content("#message").lower(), written(page)) == ("the answer is “apple”.", "_" * 12)
    for _ in range(5):
        page.click("#hint")
    assert page.text_content("#message") == "Solved!"


def test_a_phone_shows_the_clue_and_takes_japanese_input(play):
    page = play([(1, 0, 0, "ネズミ", "チーズが好き"), (0, 0, 0, "ネコ", "ニャーと鳴く")], PHONE)
    assert page.title() == "クロスワード"
    touch(page, '[data-at="0,1"]')
    touch(page, page.get_by_role("button", name="ニャー"))
    assert "ニャーと鳴く" in page.text_content("#clue")
    compose(page, "n", "ね", "ねこ", "猫")
    touch(page, page.get_by_role("button", name="チーズ"))
    compose(page, "ねずみ")
    assert written(page) == "ネズミコ"
    assert page.evaluate("document.body.classList.contains('solved') && document.body.scrollWidth <= innerWidth")


def test_progress_from_the_page_with_words_opens_in_the_one_with_clues(open_page, tmp_path):
    puzzle = skeleton_of(FRUIT)
    puzzle.save(tmp_path / "a.html")
    page = open_page((tmp_path / "a.html").as_uri())
    page.keyboard.type("apple")
    puzzle.save(tmp_path / "a.html", clues=True)
    page.reload()
    assert (written(page), page.locator(".clue").count()) == ("APPLE_______", 3)


def test_the_studio_downloads_the_page_with_clues(open_page, studio_url, tmp_path):
    skeleton_of(FRUIT).save(tmp_path / "a.json")
    page = open_page(studio_url)
    page.set_input_files("#open", tmp_path / "a.json")
    page.click("#sheet summary")
    page.check("#sheet-clues")
    page.check("#sheet-hints")
    with page.expect_download() as started:
        page.click("#html")
    started.value.save_as(tmp_path / "a.html")
    played = open_page((tmp_path / "a.html").as_uri())
    assert (played.locator(".clue").count(), played.is_visible("#hint")) == (3, True)
    assert not ANSWERS.search(played.content())


@pytest.mark.parametrize(("locale", "label"), [("en", "Use the nearest puzzle"), ("ja", "いちばん近いパズルを使う")])
def test_the_studio_offers_the_nearest_puzzle_after_a_refusal(open_page, studio_url, locale, label):
    page = open_page(studio_url, locale=locale)
    page.fill("textarea", "otter\ntoad\nrat")
    page.select_option("#level", "5")
    page.click("#go")
    page.wait_for_selector("#nearest", timeout=300_000)  # The first search may have to compile.
    assert page.text_content("#failure") and not page.locator("#outcome").count()
    page.get_by_role("button", name=label).click()
    assert sorted(page.locator("#placed button").all_text_contents()) == ["otter", "rat", "toad"]
    assert (page.text_content("#failure"), page.locator("#nearest").count()) == ("", 0)
