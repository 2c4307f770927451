"""Each option of `save` against each output: it changes the file, or is met already, or a warning names it."""

import base64
import json
from pathlib import Path

import matplotlib
import pytest
from pypdf import PdfReader

from pyzzle import fit, make_book
from pyzzle.errors import collected_notes
from pyzzle.formats.json_file import json_text
from pyzzle.options.declaration import options_of
from pyzzle.options.groups import SaveOptions, SheetOptions
from pyzzle.studio import sheets
from pyzzle.studio.sheets import SheetRequest

CHOSEN = {
    "language": "de",
    "paper": "letter",
    "landscape": True,
    "blocks": "black",
    "colour": "teal",
    "picture": Path(matplotlib.get_data_path(), "images/matplotlib.png"),
    "footer": "© Pond Press",
    "tick_boxes": True,
    "mark_keyword": True,
    "large_print": True,
    "name_line": True,
    "clues": True,
    "word_bank": True,
    "mark_theme": True,
    "hints": True,
    "instructions": "Work in pairs.",
    "hide_rules": True,
    "hide_grade": True,
    "case": "lower",
    "heavy_border": True,
    "labels": True,
    "two_up": True,
    "font": Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSerif.ttf"),
    "cell_size": "12mm",
    "dpi": 50,
    "live_text": True,
}
NO_HEADING = {"hide_rules", "hide_grade"}
# Each output, with the options that it meets without a change.
OUTPUTS = {
    "pdf": ({}, set()),
    "png": ({"dpi": 40}, set()),
    "svg": ({}, set()),
    "answer.pdf": ({"answer": True}, NO_HEADING),
    "grid.svg": ({"part": "grid", "answer": True}, NO_HEADING | {"language"}),
    "list.pdf": ({"part": "list"}, NO_HEADING),
    "solution.pdf": ({"part": "solution"}, NO_HEADING | {"labels"}),
    "html": ({}, {"hide_grade", "labels"}),
    "ipuz": ({}, NO_HEADING),
    "txt": ({}, NO_HEADING),
    "json": ({}, NO_HEADING),
    "pickle": ({}, NO_HEADING),
}


@pytest.fixture(scope="module")
def small():
    words = [("Otter", 0, "It swims"), ("Toad", 0, "It hops"), ("Rat", 0, "It gnaws")]
    return fit(words, seed=1, epoch=1, keyword="TEA")


def test_the_table_has_every_option():
    assert {*CHOSEN, "part"} == options_of(SaveOptions).keys()


@pytest.mark.parametrize("output", OUTPUTS)
def test_an_option_is_obeyed_or_named(output, small, tmp_path):
    base, met = OUTPUTS[output]

    def saved(**style):
        with collected_notes() as notes:
            small.save(tmp_path / f"a.{output}", **base | style)
        return (tmp_path / f"a.{output}").read_bytes(), " ".join(note for note in notes if "can use" in note)

    plain, _ = saved()
    unchanged, named = set(), set()
    for name, value in CHOSEN.items():
        if name == "cell_size" and base.get("part") != "grid":
            continue  # It is refused.
        beside = {"clues": True} if name in ("word_bank", "hints") else {}
        content, note = saved(**beside, **{name: value})
        unchanged |= {name} if content == (saved(**beside)[0] if beside else plain) else set()
        named |= {name} if name in note else set()
    assert named <= unchanged
    assert unchanged - named == met


def test_a_book_obeys_every_option_of_a_sheet(small, tmp_path):
    def bound(**style):
        with collected_notes():
            return make_book([small], tmp_path / "book.pdf", verbose=False, **style).path.read_bytes()

    plain = bound()
    assert [name for name in options_of(SheetOptions) if bound(**{name: CHOSEN[name]}) == plain] == ["word_bank"]
    assert bound(clues=True) != bound(clues=True, word_bank=True)
    bound(case="lower")
    assert "Keyword: tea" in "".join(page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages)


def test_a_command_names_only_what_none_of_its_files_can_use(small, command, tmp_path):
    small.save(tmp_path / "a.json")
    done = command("render", "a.json", "-o", "a.ipuz", "-o", "a.txt", "--instructions", "1 < 2", "--two-up")
    assert (done.returncode, done.stderr.count("can use")) == (0, 1)
    assert "this option: two_up (--two-up)." in done.stderr
    assert json.loads((tmp_path / "a.ipuz").read_text(encoding="utf-8"))["intro"].startswith("1 &lt; 2")
    assert "shows a title" in command("render", "a.json", "-o", "a.txt", "--name", "Pond").stderr
    # The list is read after the files are checked, so this note comes before any search.
    assert "this option: dpi" in command("generate", "absent.txt", "-o", "a.pdf", "--dpi", 72).stderr


def test_the_page_plays_in_lower_case_under_the_users_instructions(small, open_page, tmp_path):
    small.save(tmp_path / "a.html", case="lower", instructions="<b>One</b> $title\nTwo")
    page = open_page((tmp_path / "a.html").as_uri())
    assert page.inner_text("#rules") == "<b>One</b> $title\nTwo"
    assert page.locator("#list .word").all_inner_texts() == ["rat", "toad", "otter"]
    while page.inner_text("#progress") != "3 / 3":
        page.click("#hint")
    assert sorted(page.locator("#grid .cell").all_inner_texts()) == sorted(map(str.lower, small.board.letters.values()))
    assert "The keyword is tea." in page.inner_text("#message")


def test_the_studios_downloads_obey_an_option_or_name_it(small):
    def download(suffix, **asked):
        request = SheetRequest(document=json_text(small.record), options={"instructions": "In pairs."}, **asked)
        file = sheets.download(suffix, request)
        return base64.b64decode(file["content"]), [note["en"] for note in file["notes"]]

    assert b"In pairs." in download("html")[0]
    assert download("html")[1] == download("pdf", answer=True)[1] == []
    assert download("json")[1] == ["This file cannot use this setting: Your own instructions."]
