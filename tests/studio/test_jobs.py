"""Whole jobs in the studio: the kinds, shapes, fillers and clues, opened files, and a book with its cover."""

import io
import json

import pytest
from gestures import PHONE
from PIL import Image
from pypdf import PdfReader

from pyzzle import Puzzle, fit, generate
from pyzzle.formats.json_file import json_text
from studio.test_output import LADDER, choose, texts
from studio.test_page import COMPILING_MS, choose_list, download, placed, search
from studio.test_studio import call, outcome

expect = pytest.importorskip("playwright.sync_api").expect

NAMES = "Anna, Martin, Sophie, Oliver, Emma, Thomas, Clara, Henry, Isabel, Daniel"
CLUES = "planet: Mars is one\npie: Baked dish\nnose: It smells\near: It hears"


@pytest.fixture
def page(open_page, studio_url):
    return open_page(studio_url)


def saved(page):
    return Puzzle.from_json(download(page, "#json"))


def picture(side=60):
    content = io.BytesIO()
    Image.new("RGB", (side, side), "teal").save(content, "PNG")
    return {"name": "logo.png", "mimeType": "image/png", "buffer": content.getvalue()}


def set_size(page, side):
    for box in ("#width", "#height"):
        page.fill(box, str(side))


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_a_pasted_list_is_a_sheet_after_two_clicks(open_page, studio_url, device):
    page = open_page(studio_url, **device)
    page.fill("#text", NAMES)
    expect(page.locator("#go")).to_be_in_viewport()
    search(page)
    expect(page.locator("#pdf")).to_be_in_viewport()
    assert "Martin" in texts(download(page, "#pdf"))[0]


def test_the_form_shows_only_what_applies(page):
    def expect_shown(*wanted):
        for name in ("#level", "#filler", "#fillIn", "#limited", "#rarer-leftover", "[name=kind][value=crossword]"):
            expect(page.locator(name)).to_be_visible(visible=name.strip("#").removesuffix("]").endswith(wanted))

    page.click("#rarer summary")
    page.fill("#text", CLUES)
    expect_shown("level", "filler", "limited", "leftover", "crossword")
    page.select_option("#level", "hard")
    page.check("#rarer-leftover")
    page.check("[name=kind][value=crossword]")
    expect_shown("limited", "crossword")
    search(page)
    assert (saved(page).kind, saved(page).nwords) == ("crossword", 4)
    choose_list(page, "english")
    expect_shown("level", "fillIn", "leftover")
    page.check("[name=source][value=text]")
    expect_shown("limited", "crossword")


def test_every_name_goes_in_a_heart_that_is_printed_in_colour_with_a_picture(page):
    page.fill("#text", NAMES)
    page.select_option("#shape", "heart")
    search(page)
    puzzle = saved(page)
    assert sorted(puzzle.words) == sorted(NAMES.split(", "))
    assert not puzzle.mask[-1, 0] and not puzzle.mask[0, puzzle.width // 2]
    page.click("#sheet summary")
    page.fill("#sheet-colour-well", "#c2185b")
    page.set_input_files("#sheet-picture", picture())
    expect(page.locator("#pages image")).to_have_count(1)
    page.reload()
    sheet = Image.open(download(page, "#png")).convert("RGB")
    colours = {colour for _, colour in sheet.getcolors(2**24)}
    assert {(0, 128, 128), (0xC2, 0x18, 0x5B)} <= colours
    assert "data:image/png" in download(page, "#html").read_text(encoding="utf-8")


def test_fillers_complete_a_symmetric_theme_and_stay_fillers_when_replaced(page, studio_url):
    page.fill("#text", NAMES)
    page.select_option("#symmetry", "half-turn")
    page.select_option("#filler", "english_kids")
    search(page)
    puzzle, document = saved(page), download(page, "#json").read_text(encoding="utf-8")
    assert puzzle.symmetry == "half-turn" and set(puzzle.words) - set(puzzle.fillers) == set(NAMES.split(", "))
    assert sorted(page.locator("#placed .filler").all_text_contents()) == sorted(puzzle.fillers) != []
    asked = {"document": document, "source": {"text": NAMES}}
    word, found = next(
        (word, found)
        for word in puzzle.words
        if (found := call(studio_url, "candidates", asked | {"word": word})["words"])
    )
    changed = json.loads(call(studio_url, "replace", asked | {"word": word, "new": found[0]})["document"])
    assert next(entry for entry in changed["words"] if entry["spelling"] == found[0])["filler"]
    choose(page, puzzle.fillers[0])
    page.click("#ban")
    with page.expect_request("**/searches") as started:
        search(page)
    assert started.value.post_data_json["banned"] == puzzle.fillers[:1]
    assert puzzle.fillers[0] not in placed(page)


def test_the_limit_on_fillers_is_named_when_it_costs_words(open_page, studio_url):
    page = open_page(studio_url, locale="ja-JP")
    page.fill("#text", "Anna, Clara, Martin, Stephen")  # No two have one length, so some need a filler as their image.
    page.select_option("#symmetry", "half-turn")
    page.select_option("#filler", "english_kids")
    page.fill("#maxFiller", "0")
    page.click("#go")
    expect(page.locator("#failure")).to_contain_text("「埋め草の上限」は0語です", timeout=COMPILING_MS)
    page.fill("#maxFiller", "")
    search(page)
    expect(page.locator("#summary")).to_contain_text("対称にするために、埋め草を足しました")


def test_clues_reach_the_puzzle_from_the_list_the_grid_and_a_replacement(page):
    def clues():
        return {p.word.spelling: p.word.clue for p in saved(page).board.placements}

    page.fill("#text", "planet\npie\nnose\near")
    search(page)
    grid = page.text_content("#board")
    page.click("#sheet summary")
    page.check("#sheet-clues")
    expect(page.locator("#preview .error")).to_contain_text("no clue")
    page.fill("#text", CLUES)
    assert "Baked dish" in texts(download(page, "#pdf"))[0]
    assert page.text_content("#board") == grid

    page.select_option("#as-kind", "crossword")
    page.click("#clues >> text=It hears")
    page.fill("#clue-text", "Corn has one")
    page.keyboard.press("Enter")
    expect(page.locator("#clues")).to_contain_text("Corn has one")
    page.fill("#text", CLUES.replace("Baked dish", "Apple dessert"))
    assert clues() == {"planet": "Mars is one", "pie": "Apple dessert", "nose": "It smells", "ear": "Corn has one"}
    for text in ("", CLUES):
        page.fill("#text", text)
    search(page)
    assert clues()["ear"] == "Corn has one"
    page.click("#collect")
    page.click("#entries .edit")
    expect(page.locator("[name=source][value=entries]")).to_be_checked()
    page.check("[name=source][value=text]")
    assert clues()["ear"] == "Corn has one"
    page.fill("#text", CLUES.replace("It hears", "It has a lobe"))
    assert clues()["ear"] == "It has a lobe"
    page.fill("#text", "ear: Of another list\nhand: Five fingers\nfoot: Five toes")
    assert clues()["ear"] == "It has a lobe"


def test_a_replacement_brings_a_clue_and_changes_no_other_word(page, tmp_path):
    puzzle = Puzzle(5, 3)
    puzzle.import_dict([("China", 0, "A country"), ("Cat", 0, "A pet")])
    puzzle.add([(1, 0, 0, "China"), (0, 0, 0, "Cat")])
    puzzle.as_kind("crossword").save(tmp_path / "a.json")
    page.set_input_files("#open", tmp_path / "a.json")
    placed(page)
    choose_list(page, "english")
    choose(page, "Cat")
    page.click("#replace")
    page.fill("#new-clue", "It moos")
    page.click("#candidates >> text=/^cow$/")
    expect(page.locator("#clues")).to_contain_text("It moos")
    assert [(p.word.spelling, p.word.clue) for p in saved(page).board.placements] == [
        ("China", "A country"),
        ("cow", "It moos"),
    ]


def test_an_opened_puzzle_is_searched_again_as_it_was_made(page, open_page, studio_url):
    choose_list(page, "animals_english")
    set_size(page, 9)
    page.select_option("#level", "2")
    page.click("#reading-options summary")
    page.check("#read-strip_accents")
    search(page)
    kept = placed(page)[0]
    choose(page, kept)
    page.click("#include")
    search(page)
    other = open_page(studio_url)
    other.set_input_files("#open", download(page, "#json"))
    expect(other.locator("#marks .include bdi")).to_have_text([kept])
    expect(other.locator("#marks .pin")).to_have_count(0)
    expect(other.locator("#bundled")).to_have_value("animals_english")
    expect(other.locator("#read-strip_accents")).to_be_checked()
    search(other)
    again = saved(other)
    assert (again.width, again.height, again.grade().stars, kept in again.words, again.pins) == (9, 9, 2, True, [])


@pytest.mark.parametrize("words", ["numbers", "japanese"])
def test_a_fill_in_from_python_opens_with_its_list_size_and_level(studio_url, words):
    document = json_text(generate(words, 7, fill_in=True, level=1, seed=1).record)
    settings = call(studio_url, "open", document.encode())["settings"]
    assert [settings[name] for name in ("bundled", "fill_in", "width", "level")] == [words, True, 7, 1]


@pytest.mark.parametrize("suffix", ["ipuz", "puz"])
def test_a_crossword_is_opened_from_and_saved_for_other_programs(page, tmp_path, suffix):
    words = [(word, 0, clue) for word, clue in (line.split(": ") for line in CLUES.splitlines())]
    fit(words, kind="crossword", keyword="ten" * (suffix == "puz") or None, seed=1).save(
        path := tmp_path / f"a.{suffix}"
    )
    page.set_input_files("#word-file", path)
    expect(page.locator("#clues")).to_contain_text("Baked dish")
    expect(page.locator("#board circle")).to_have_count(3 * (suffix == "puz"))
    download(page, f"#{suffix}").rename(again := tmp_path / f"b.{suffix}")
    assert Puzzle.open(again).cell.tolist() == Puzzle.open(path).cell.tolist()


def test_display_forms_and_articles_are_printed_and_kept_out_of_the_grid(page):
    page.fill("#text", "よみ,表記\nだいふく,大福\nくずもち,葛餅")
    page.click("#reading-options summary")
    for box, column in (("#read-column", "よみ"), ("#read-display", "表記")):
        page.fill(box, column)
        page.keyboard.press("Enter")
    search(page)
    assert "大福" in texts(download(page, "#pdf"))[0]
    page.fill("#text", "der Tisch\ndie Tasse")
    page.select_option("#read-language", "de")
    page.check("#read-strip_articles")
    search(page)
    assert {p.word.text for p in saved(page).board.placements} == {"TISCH", "TASSE"}
    assert "der Tisch" in texts(download(page, "#pdf"))[0]


@pytest.mark.parametrize(("locale", "title"), [("ja-JP", "スケルトン"), ("en-GB", "Criss Cross")])
def test_numbers_are_printed_in_the_language_of_the_page(open_page, studio_url, locale, title):
    page = open_page(studio_url, locale=locale)
    page.fill("#text", "1234\n4567\n7890")
    search(page)
    heading = page.text_content("#outcome h2")
    assert heading in texts(download(page, "#pdf"))[0]
    assert heading.isascii() == title.isascii()
    page.click("#collect")
    assert ("解答" in "".join(texts(download(page, "#bind")))) != title.isascii()


def test_a_book_with_a_codeword_has_a_preview_its_own_pages_and_a_cover(page, tmp_path):
    choose_list(page, "english_kids")
    set_size(page, 9)
    page.check("[name=kind][value=codeword]")
    search(page)
    page.click("#collect")
    Puzzle.from_cell(LADDER).save(tmp_path / "a.json")
    page.set_input_files("#book-files", [tmp_path / "a.json"] * 9)
    expect(page.locator("#entries li").first).to_contain_text("Codeword")
    page.click("#book-matter summary")
    page.fill("#book-introduction", "For rainy days.")
    page.click("#book-preview summary")
    expect(page.locator("#book-preview img")).to_have_count(12, timeout=60_000)
    pages = texts(download(page, "#bind"))
    assert "For rainy days." in "".join(pages)
    expect(page.locator("#book")).not_to_contain_text("KDP")
    page.click("#later-pages")
    expect(page.locator("#book-preview figcaption").last).to_have_text(f"Page {len(pages)}")

    page.check("#book-cover")
    page.fill("#book-blurb", "Ten puzzles to crack.")
    page.set_input_files("#book-cover_picture", picture())
    expect(page.locator("#binding summary").first).to_contain_text("Introduction")
    expect(page.locator("#book-preview")).to_contain_text("dpi on the cover", timeout=60_000)
    (cover,) = PdfReader(download(page, "#bind-cover")).pages
    assert "Ten puzzles to crack." in cover.extract_text() and len(cover.images) == 1
    expect(page.locator("#book-report")).to_contain_text("KDP binds 24")


def test_a_codeword_in_hiragana_leaves_out_none_of_its_placed_words(studio_url):
    asked = {"source": {"text": "きゃべつ\nこまつな\nなす"}, "mode": "fit", "kind": "codeword"}
    puzzle = outcome(studio_url, call(studio_url, "searches", asked)["key"])["puzzle"]
    assert (len(puzzle["words"]), puzzle["left_out"]) == (3, [])


def test_a_list_that_is_named_in_a_saved_puzzle_is_never_a_file(studio_url, tmp_path):
    (path := tmp_path / "private.txt").write_text("pun\n")
    document = json_text(Puzzle.from_cell(LADDER).record, made_with={"mode": "fit", "filler": str(path)})
    asked = {"document": document, "word": "PIE", "source": {"text": "pea"}}
    assert call(studio_url, "candidates", asked)["words"] == ["pea"]
    for name in ("filler", "shape"):
        assert "error" in call(studio_url, "searches", {"source": {"text": "cat, tar"}, "mode": "fit", name: str(path)})
