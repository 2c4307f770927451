"""Outputs are checked before the work, never replace an input, and say what they leave out."""

import io
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from pyzzle import Dictionary, Puzzle, PyzzleError, PyzzleWarning, fit, make_book
from pyzzle.cli import app
from pyzzle.errors import collected_notes
from pyzzle.making.screening import Screen
from pyzzle.render.text.fonts import bundled_fonts
from pyzzle.render.text.word_groups import clue_text

NO_FONT = "\U00030000"
NO_FONT_EMOJI = "\U0001fc00"  # It is reserved for a future emoji, so no computer has it.
CLUED = "word,clue\ncart,A horse pulls it\ncow,It gives milk\ntiger,It has stripes\n"
QUICK = {"width": 7, "epoch": 1, "jobs": 1, "seed": 1, "level": "easy"}

pytestmark = pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")


@pytest.fixture(autouse=True)
def lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.json").write_text('["cart", "cow"]')
    Path("clued.csv").write_text(CLUED)
    Path("some.csv").write_text(CLUED + "rat,\n")
    Path("odd.txt").write_text(f"cart\ncow\nt{NO_FONT}\n", "utf-8")
    Path("folder.pdf").mkdir()


@pytest.fixture
def no_search(monkeypatch):
    for name in ("api.generate", "api.fit", "books.making.runner", "games.matchstick.generate"):
        monkeypatch.setattr(f"pyzzle.{name}", lambda *_, **__: pytest.fail("The work began."))


def run(line):
    with collected_notes() as notes:
        return app(line.split(), standalone_mode=False) or 0, "\n".join(notes)


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def text_of(path):
    return " ".join(page.extract_text() for page in PdfReader(path).pages)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("fit in.json -o in.json", "also an input"),
        ("fit in.json -o new/../in.json", "also an input"),
        ("fit in.json -o soft.pdf", "also an input"),
        ("generate hard.pdf --answer soft.pdf", "also an input"),
        ("fit clued.csv --filler in.json -o in.json", "also an input"),
        ("generate animals --shape hard.pdf -o hard.pdf", "also an input"),
        ("generate animals --objective nwords,in.json -o in.json", "also an input"),
        ("generate animals --font hard.pdf -o hard.pdf", "also an input"),
        ("book animals in.json --count 1 -o hard.pdf", "also an input"),
        ("render in.json -o soft.pdf", "also an input"),
        *[
            (f"{start} -o {output}", "Cannot (write|save)")
            for start in ("fit in.json", "generate animals", "book animals --count 1", "matchstick generate")
            for output in ("folder.pdf", "in.json/a/p.pdf", "loop.pdf", f"new/{'x' * 300}.pdf")
        ],
        ("generate in.json --clues -o new/p.pdf", "no clue for 'cart'"),
        ("generate some.csv --clues --include rat -o p.pdf", "no clue for 'rat'"),
        ("generate some.csv --clues --pin ox,across,0,0 -o p.pdf", "no clue for 'ox'"),
        ("fit some.csv --clues -o p.ipuz", "no clue for 'rat'"),
        ("fit some.csv --clues -o p.html", "no clue for 'rat'"),
        ("book in.json --count 1 --clues -o new/p.pdf", "no clue for 'cart'"),
        ("fit odd.txt -o p.png", "U.30000"),
        (f"fit in.json --name {NO_FONT} -o p.svg", "U.30000"),
        ("matchstick generate --paper a9 -o p.json -o p.pdf", "paper"),
    ],
)
def test_a_refusal_comes_before_the_work_and_changes_nothing(no_search, line, reason):
    Path("soft.pdf").symlink_to("in.json")
    Path("hard.pdf").hardlink_to("in.json")
    Path("loop.pdf").symlink_to("loop.pdf")
    before = snapshot()
    with pytest.raises(PyzzleError, match=reason):
        run(line)
    assert snapshot() == before


def test_a_list_on_stdin_is_not_replaced(no_search, monkeypatch):
    with Path("in.json").open() as file:
        monkeypatch.setattr("sys.stdin", file)
        with pytest.raises(PyzzleError, match="also an input"):
            run("fit - -o in.json")


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("generate some.csv --size 7 --clues -o p.pdf", "no clue for 'rat'"),
        ("generate odd.txt --size 7 -o p.pdf", "U+30000"),
        ("fit some.csv --allow-missing --clues -o p.pdf", "no clue for 'rat'"),
        ("fit clued.csv --filler some.csv --clues -o p.pdf", "no clue for 'rat'"),
        ("book some.csv --count 1 --size 7 --jobs 1 --level easy --clues -o p.pdf", "no clue for 'rat'"),
        ("fit some.csv --leftover-word rat --clues -o p.pdf", ""),
    ],
)
def test_words_that_cannot_be_printed_stop_nothing_that_can_do_without_them(line, note):
    status, notes = run(f"{line} --epochs 1 --seed 1")
    assert (status, note in notes, "left out" in notes) == (0, True, bool(note)), notes
    assert Path(line.split()[-1]).is_file()


def test_a_further_page_spares_the_list_and_the_puzzle_is_kept(capsys):
    words = Path("p.page2.svg")
    words.write_text("\n".join(Dictionary("countries").word), "utf-8")
    before = words.read_bytes()
    assert run(f"generate {words} --size 25 --epochs 1 --seed 1 --paper 6x9 --large-print -o p.svg")[0] == 1
    assert (words.read_bytes(), Path("p.svg").exists()) == (before, False)
    (kept,) = Path().glob("puzzle-*.json")
    assert re.search(f"also an input.*\n.*{kept.name}", capsys.readouterr().err)
    assert Puzzle.from_json(kept).nwords > 20


def test_render_may_rewrite_its_puzzle():
    fit(["cart", "cow"]).save("a.json")
    assert run("render a.json -o a.json --name New")[0] == 0
    assert Puzzle.from_json("a.json").name == "New"


def test_a_book_begun_with_the_whole_list_resumes(monkeypatch):
    words = [[("cart", 1, "Pulled"), ("cow", 1, "Milked"), ("xyz", 0, "")]]
    with monkeypatch.context() as unscreened:
        unscreened.setattr(Screen, "sifted", lambda _, listed, **__: listed)
        begun = make_book(words, "b.pdf", 1, clues=True, **QUICK)
    assert make_book(words, "b.pdf", 1, clues=True, **QUICK).puzzles == begun.puzzles


@pytest.mark.parametrize("terminal", [False, True])
def test_a_book_has_a_bar_only_in_a_terminal(monkeypatch, terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr("sys.stderr", stream)
    make_book("clued.csv", "b.pdf", 1, **QUICK)
    assert ("1/1 puzzles" in stream.getvalue()) == terminal


@pytest.mark.parametrize("name", ["p.pdf", "p.svg", "p.html", "p.ipuz"])
def test_a_grid_in_pieces_is_saved_with_a_warning_and_no_grade(name):
    with pytest.warns(PyzzleWarning, match="2 pieces. Cut off from the rest: TIGER"):
        Puzzle.from_cell(["CART.", "O....", "W....", ".....", "TIGER"]).save(name)
    assert name != "p.pdf" or "Level" not in text_of(name)


@pytest.mark.parametrize(
    ("spelling", "clue", "ending"),
    [
        ("ice cream", "Cold", " (3,5)"),
        ("x-ray tube", "Lamp", " (1-3,4)"),
        ("St. John's", "Port", " (2,5)"),
        ("große Straße", "Road", " (6,7)"),
        ("Animal Farm", "Novel (1945)", " (6,4)"),
        ("cow", "Milked", ""),
        ("ice cream", "Cold (3, 5)", ""),
        ("ice cream", "Cold (8 letters)", ""),
        ("ice cream", "Cold (2 words)", ""),
    ],
)
def test_the_clue_of_a_phrase_ends_in_its_lengths(spelling, clue, ending):
    listed = Dictionary().vocabulary
    assert clue_text(listed.look_up(spelling)._replace(clue=clue), listed.folding) == clue + ending


def test_a_sheet_and_a_book_do_without_an_emoji():
    words, name = [("ice cream", 1, f"Cold {NO_FONT_EMOJI} treat"), ("cow", 1, "Milked ☺")], f"Farm {NO_FONT_EMOJI}"
    with collected_notes() as notes:
        fit(words, name=name).save("p.pdf", clues=True)
        make_book([words], "b.pdf", 1, name=name, clues=True, **QUICK | {"width": 9})
    assert sum(NO_FONT_EMOJI in note for note in notes) == 2
    for path in ("p.pdf", "b.pdf"):
        assert all(text in text_of(path) for text in ("Farm", "Cold treat (3,5)", "Milked ☺"))


def test_an_emoji_in_the_grid_needs_its_font():
    with pytest.raises(PyzzleError, match="No available font"):
        fit([f"ca{NO_FONT_EMOJI}", "cow"]).save("p.pdf", answer=True)


def test_screening_tries_each_character_once():
    tried = []
    listed = Dictionary("countries").vocabulary
    assert Screen(False, True, lambda text: tried.append(text) or bundled_fonts().width(text)).sifted(listed) is listed
    assert len(tried) == len(set(tried)) < 100
