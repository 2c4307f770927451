"""What the studio does with a finished puzzle: its sheet, its edits and the book."""

import base64
import io
import json
import zipfile
from pathlib import Path
from typing import Annotated, TypedDict

import pytest
from pypdf import PdfReader
from test_released_storage import restore

from pyzzle import Puzzle
from pyzzle.formats.json_file import json_text
from pyzzle.options.declaration import Option, options_of
from pyzzle.options.groups import CoverOptions, MatterOptions, SheetOptions
from pyzzle.options.values import one_of
from pyzzle.studio import translation
from pyzzle.studio.models import controls_for, offered
from pyzzle.text.catalogue import LANGUAGES
from studio.test_page import search
from studio.test_storage import another_tab
from studio.test_studio import call

SAMPLES = Path(__file__).parents[1] / "samples"
MARKUP = "<img src=x>"
# CAT and COW can trade places, unless one has a given letter.
TWINS = ["CAT", "O..", "W.."]
LADDER = ["PLANET", "I..O..", "E..S..", "...EAR"]


@pytest.fixture
def file_of(tmp_path):
    def save(rows, name="Ladder"):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        Puzzle.from_cell(rows, name=name).save(path)
        return path

    return save


@pytest.fixture
def studio(open_page, studio_url, file_of):
    def open_with(rows, **options):
        page = open_page(studio_url, **options)
        page.set_input_files("#open", file_of(rows))
        page.wait_for_selector("#placed button")
        return page

    return open_with


@pytest.fixture
def expect():
    return pytest.importorskip("playwright.sync_api").expect


def document_of(rows):
    return json_text(Puzzle.from_cell(rows).record)


def download(page, button):
    with page.expect_download() as started:
        page.click(button)
    return started.value.path()


def choose(page, word):
    page.locator("#placed").get_by_role("button", name=word, exact=True).click()


def printed(page, text):
    return page.locator(f"#pages g[aria-label*='{text}']")


def texts(pdf):
    return [page.extract_text() for page in PdfReader(pdf).pages]


def test_every_option_has_a_control_and_a_label_in_each_language(studio_url):
    controls = call(studio_url, "controls")
    sheet = options_of(SheetOptions).keys() - {"font"}
    assert {control["name"] for control in controls["sheet"]} == {*sheet, "hints"}
    assert {control["name"] for control in controls["book"]} == {"name", *sheet, *options_of(MatterOptions)}
    assert {control["name"] for control in controls["cover"]} == options_of(CoverOptions).keys() - {"cover"}
    every = [*controls["book"], *controls["cover"], *call(studio_url, "form")["rarer"]]
    names = {control["name"] for control in every}
    choices = {f"{c['name']}.{choice['value']}" for c in every for choice in c["choices"]}
    named_by_the_browser = {f"language.{code}" for code in LANGUAGES}
    for language in translation.LANGUAGES:
        assert (names | choices) - translation.catalogue(language)["terms"].keys() == named_by_the_browser


def test_a_declaration_is_enough_for_a_control():
    class Later(TypedDict):
        ink: Annotated[str, Option("Sheet", "red", "", check=one_of(["red", "blue"]))]
        copies: Annotated[int | None, Option("Sheet", None, "")]
        stapled: Annotated[bool, Option("Sheet", False, "")]
        logo: Annotated[str, Option("Sheet", "", "", local=True)]

    kinds = {control["name"]: control["kind"] for control in controls_for(offered(Later))}
    assert kinds == {"ink": "menu", "copies": "number", "stapled": "switch"}


def test_a_request_cannot_name_a_file_or_a_folder(studio_url, file_of, tmp_path):
    sent = {"document": file_of(LADDER).read_text()}
    paths = {"font": str(tmp_path / "absent.ttf"), "folder": str(tmp_path / "made")}
    paths["picture"] = str(tmp_path / "absent.png")
    assert call(studio_url, "preview", sent | {"options": paths}) == call(studio_url, "preview", sent)
    book = {"puzzles": [sent]}
    assert call(studio_url, "book", book | {"options": paths}) == call(studio_url, "book", book)
    assert "error" in call(studio_url, "book", {"puzzles": [{"document": str(file_of(LADDER))}]})
    assert not (tmp_path / "made").exists()


def test_the_preview_and_the_zip_have_every_page_of_the_pdf(studio_url):
    rows = ["ABCDEFGHIJKLMNOP", *(f"{letter}{'.' * 15}" for letter in "QRSTUVWXYZABCDE")]
    puzzle = {"document": document_of(rows), "options": {"paper": "100x100mm", "large_print": True}}
    files = {suffix: call(studio_url, f"download/{suffix}", puzzle) for suffix in ("pdf", "png")}
    pdf, png = (io.BytesIO(base64.b64decode(file["content"])) for file in files.values())
    preview = call(studio_url, "preview", puzzle)
    assert len(preview["pages"]) == len(texts(pdf)) == len(zipfile.ZipFile(png).namelist()) > 1
    assert preview["notes"] == files["pdf"]["notes"] == files["png"]["notes"] != []


def test_a_worksheet_is_previewed_printed_and_remembered(studio, expect):
    page = studio(LADDER)
    page.click("#sheet summary")
    expect(printed(page, "PLANET")).to_have_count(1)
    expect(printed(page, "Name")).to_have_count(0)
    page.check("#sheet-name_line")
    page.fill("#sheet-instructions", MARKUP + " and so on" * 30)
    page.select_option("#sheet-paper", label="Other…")
    page.fill("#sheet-paper-other", "5x8")
    page.press("#sheet-paper-other", "Enter")
    expect(page.locator("#preview .error")).to_contain_text("needs a unit")
    expect(page.locator("#pages .paper")).to_have_count(0)
    page.fill("#sheet-paper-other", "5x8in")
    page.press("#sheet-paper-other", "Enter")
    page.click("#rename")
    page.fill("#new-title", "Week 3")
    for text in ("Name", MARKUP, "Week 3"):
        expect(printed(page, text)).to_have_count(1)
    page.check("[name=side][value=answer]")
    expect(printed(page, "Answer")).to_have_count(1)

    page.reload()
    expect(page.locator("#sheet summary")).to_contain_text("5x8in · Line for name and date")
    assert page.input_value("#name") == page.text_content("#outcome h2") == "Week 3"
    (sheet,) = PdfReader(download(page, "#pdf")).pages
    assert (sheet.mediabox.width, sheet.mediabox.height) == (360, 576)
    assert all(text in sheet.extract_text() for text in ("Name", MARKUP, "Week 3"))
    page.fill("#name", "Week 4")
    page.click("#take-title")
    expect(page.locator("#outcome h2")).to_have_text("Week 4")
    page.click("#sheet summary")
    page.click("#sheet-reset")
    expect(page.locator("#sheet summary .hint")).to_have_text("A4")


def test_the_paper_that_the_release_stored_is_kept(open_page, studio_url, expect):
    stored = json.loads((SAMPLES / "studio_storage_v1.json").read_text(encoding="utf-8"))
    stored["pyzzle-studio:crossword"] = stored["pyzzle-studio:crossword"].replace('"a4"', '"letter"')
    page = open_page(studio_url)
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.reload()
    expect(page.locator("#sheet summary .hint")).to_have_text("レター")
    assert PdfReader(download(page, "#pdf")).pages[0].mediabox.width == 612


def test_starter_words_are_given_taken_back_and_undone(studio, expect):
    page = studio(TWINS)
    facts = page.locator("#facts")
    expect(facts).to_contain_text("Several solutions")
    download(page, "#pdf")
    expect(page.locator("#download-report .note")).to_contain_text("more than one solution")
    for word, letters in (("CAT", 3), ("COW", 5)):
        choose(page, word)
        page.click("#starter")
        expect(facts).to_contain_text(f"{letters} given letters")
    page.click("#starter")
    expect(page.locator("#placed .starter")).to_have_text(["CAT"])
    puzzle = Puzzle.from_json(download(page, "#json"))
    assert puzzle.givens == [(0, 0), (0, 1), (0, 2)]
    assert page.text_content("#facts .stars").count("★") == puzzle.grade().stars

    choose(page, "CAT")
    page.click("#starter")
    expect(facts).to_contain_text("Several solutions")
    expect(facts).not_to_contain_text("Level")
    page.click("#make-unique")
    expect(facts).to_contain_text("Exactly one solution")
    page.reload()
    for letters in (0, 3, 5, 3, 0):
        page.click("#undo")
        expect(page.locator("#board .given")).to_have_count(letters)
    page.click("#undo")
    expect(page.locator("#outcome")).to_have_count(0)
    expect(page.locator("#undo")).to_be_disabled()


def test_a_word_is_replaced_from_its_candidates_or_by_typing(studio, expect):
    page = studio(LADDER)
    page.check("[name=source][value=text]")
    page.fill("#text", "word,weight,clue\npig,1,Oinks\npea,3,Is green\npot,2,\ndog,9,\nPLANET,1,\nNOSE,1,\nEAR,1,")
    page.check("[name=mode][value=generate]")
    choose(page, "PIE")
    page.click("#pin")
    choose(page, "NOSE")
    page.click("#replace")
    page.click("#replaceable >> text=PIE")
    expect(page.locator("#candidates button")).to_have_text(["pea", "pot", "pig"])
    page.fill("#new-word", "dog")
    page.press("#new-word", "Enter")
    expect(page.locator("#revision .error")).to_contain_text("must be P")
    page.click("#candidates >> text=pea")
    expect(page.locator("#marks bdi")).to_have_text(["pea"])
    expect(page.locator("#left-out bdi")).to_have_text(["PIE"])
    page.click("#replace")
    page.fill("#new-word", "pun")
    page.press("#new-word", "Enter")
    expect(page.locator("#actions strong")).to_have_text("pun")

    page.reload()
    page.click("#undo")
    expect(page.locator("#marks bdi")).to_have_text(["pea"])
    words = {p.word.spelling: p.word.clue for p in Puzzle.from_json(download(page, "#json")).board.placements}
    assert words == {"PLANET": "", "NOSE": "", "EAR": "", "pea": "Is green"}


def test_a_replacement_that_needs_a_given_letter_gets_one_and_says_so(studio_url):
    sent = {"document": document_of(["TAB", "..O", "..X"]), "word": "BOX", "new": "BUT"}
    changed = call(studio_url, "replace", sent)
    assert (changed["status"], len(changed["givens"])) == ("unique", 1)
    assert "given" in changed["notes"][0]["en"]


def test_a_book_is_collected_ordered_and_bound_on_a_phone(studio, file_of, expect):
    page = studio(LADDER, locale="ja-JP", viewport={"width": 360, "height": 700})
    expect(page.locator("#add-files")).to_be_visible()
    expect(page.locator("#bind")).to_be_hidden()
    page.click("#collect")
    choose(page, "EAR")
    page.click("#starter")
    page.click("#collect >> text=問題集に反映")
    page.set_input_files("#book-files", [file_of(TWINS, "Twins"), Path(__file__), SAMPLES / "finished_v1.json"])
    expect(page.locator("#entries-report .error bdi")).to_have_text(Path(__file__).name)
    rows = page.locator("#entries li")
    rows.nth(2).locator(".up").click()
    page.keyboard.press("Enter")
    expect(page.locator("#collect")).to_contain_text("第2問")
    rows.nth(2).locator("input").fill(MARKUP)
    rows.nth(0).locator(".remove").click()
    expect(rows).to_have_count(2)
    page.click("#undo")
    page.fill("#book-name", "Collected")
    page.fill("#book-author", "A. Setter")
    page.click("#book-look summary")
    page.select_option("#book-paper", "a5")
    page.click("#sheet summary")
    page.wait_for_selector("#pages .paper")
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.reload()
    book = PdfReader(download(page, "#bind"))
    assert (book.metadata.title, book.metadata.author) == ("Collected", "A. Setter")
    assert round(book.pages[0].mediabox.width) == 420
    text = "\n".join(page.extract_text() for page in book.pages)
    assert text.index("Sweets") < text.index("Ladder") < text.index(MARKUP)
    expect(page.locator("#book-report .note").first).to_contain_text(MARKUP)
    assert len(Puzzle.from_json(download(page, "#entries li:nth-child(2) >> text=JSON")).givens) == 3

    rows.nth(2).locator(".edit").click()
    expect(page.locator("#outcome h2")).to_have_text(MARKUP)
    expect(page.locator("#collect")).to_contain_text("第3問")
    page.click("#make-unique")
    page.click("#collect >> text=問題集に反映")
    expect(page.locator("#entries .stars")).to_have_count(3)


def test_a_book_that_the_browser_cannot_keep_says_so_and_can_still_be_bound(studio, expect):
    page = studio(LADDER)
    page.evaluate("""() => {
        for (let size = 2 ** 22; size > 1; size /= 2) {
            try { for (let n = 0; ; n++) localStorage.setItem(`filler ${size} ${n}`, "x".repeat(size)) } catch {}
        }
    }""")
    page.click("#collect")
    expect(page.locator("#book-unkept")).to_be_in_viewport()
    assert "Ladder" in "".join(texts(download(page, "#bind")))
    page.evaluate("localStorage.removeItem(Object.keys(localStorage).find((key) => key.includes('4194304')))")
    page.fill("#book-name", "Kept")
    expect(page.locator("#book-unkept")).to_be_hidden()
    page.reload()
    expect(page.locator("#entries input")).to_have_value("Ladder")


def test_a_stored_book_sheet_and_undo_open_whole(open_page, studio_url, expect):
    page = restore(open_page(studio_url), "studio_output_storage_v1.json")
    expect(page.locator("#sheet summary .hint")).to_have_text("A4 · Line for name and date")
    expect(page.locator("#collect")).to_contain_text("No. 1 in the book")
    assert PdfReader(download(page, "#bind")).metadata.author == "A. Setter"
    page.click("#undo")
    assert Puzzle.from_json(download(page, "#json")).givens == Puzzle.from_json(SAMPLES / "finished_v1.json").givens


def test_every_tab_adds_to_the_one_book(studio, studio_url, file_of, expect):
    first = studio(LADDER)
    first.click("#collect")
    second = another_tab(first, studio_url)
    second.set_input_files("#book-files", file_of(TWINS, "Twins"))
    expect(first.locator("#entries li")).to_have_count(2)
    second.fill("#book-author", "A. Setter")
    expect(first.locator("#book-author")).to_have_value("A. Setter")
    second.close()
    first.fill("#entries input >> nth=0", "Steps")
    first.reload()
    expect(first.locator("#entries input").first).to_have_value("Steps")
    expect(first.locator("#entries input").last).to_have_value("Twins")


def test_a_files_credit_reaches_its_puzzles_and_outlasts_opening_and_replacing(open_page, studio_url, expect):
    page = open_page(studio_url)
    content = b"# credit: A. Lister\nplanet\npie\nnose\near\n"
    page.set_input_files("#word-file", {"name": "words.txt", "mimeType": "", "buffer": content})
    page.wait_for_selector("#reading summary")
    search(page)
    page.set_input_files("#open", download(page, "#json"))
    expect(page.locator("#undo")).to_have_attribute("title", "Undo the opening of a puzzle")
    search(page)
    assert "A. Lister" in texts(download(page, "#pdf"))[0]

    document = json_text(Puzzle.from_cell(LADDER).record.crediting("A. Lister"))
    changed = call(
        studio_url, "replace", {"document": document, "word": "PIE", "new": "pea", "source": {"text": "pea"}}
    )
    assert json.loads(changed["document"])["credit"] == "A. Lister"


def test_the_reasons_for_leaving_words_out_follow_a_replacement(studio_url):
    left_out = [
        {"reason": "no_shared_letter", "count": 2, "words": ["mum", "fuzz"]},
        {"reason": "no_place", "count": 9, "words": ["Pub", "kiwi", "net"]},
    ]
    sent = {"document": document_of(LADDER), "word": "PIE", "new": "pub", "left_out": left_out}
    assert call(studio_url, "replace", sent)["left_out"] == [
        {"reason": "replaced", "count": 1, "words": ["PIE"]},
        {"reason": "no_shared_letter", "count": 1, "words": ["kiwi"]},
        {"reason": "no_place", "count": 9, "words": ["mum", "fuzz", "net"]},
    ]


def test_a_search_is_taken_back_with_the_title_and_the_edits_before_it(studio, expect):
    page = studio(LADDER)
    choose(page, "EAR")
    page.click("#starter")
    page.wait_for_selector("#placed .starter")
    page.fill("#name", "Next")
    search(page)
    expect(page.locator("#outcome h2")).to_have_text("Next")
    page.reload()
    page.click("#undo")
    expect(page.locator("#outcome h2")).to_have_text("Ladder")
    expect(page.locator("#placed .starter")).to_have_text("EAR")
    for _ in ("the title", "the starter word"):
        page.click("#undo")
    expect(page.locator("#placed .starter")).to_have_count(0)
