"""Crosswords in and out of other programs' files."""

import json
import pickle
import shutil
from pathlib import Path

import ipuz
import puz
import pytest
from pypdf import PdfReader

from pyzzle import Puzzle, PyzzleError, PyzzleWarning, compare, fill, make_book, solve_grid
from pyzzle.formats.json_file import to_document
from pyzzle.studio.transfer import puzzle_in

SAMPLES = Path(__file__).parents[1] / "samples"
ROWS = ["CAT", "O#O", "WON"]
CLUES = {"CAT": "Pet", "COW": "It moos", "TON": "Weight", "WON": "Came first"}
CIRCLE = {"cell": 0, "style": {"shapebg": "circle"}}
ACROSS, DOWN = [[1, "Pet"], [3, "Came first"]], [[1, "It moos"], [2, "Weight"]]


@pytest.fixture(autouse=True)
def _desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def an_ipuz(wrapper="{}", encoding="utf-8", **changes):
    document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": "Farm",
        "author": "Zoë",
        "copyright": "© Q&amp;A",
        "intro": "Mind the rings.",
        "dimensions": {"width": 3, "height": 3},
        "puzzle": [[1, CIRCLE, 2], [0, "#", CIRCLE], [3, 0, 0]],
        "solution": [list(row) for row in ROWS],
        "clues": {"Across": ACROSS, "Down": DOWN},
    }
    Path("a.ipuz").write_text(wrapper.format(json.dumps(document | changes, ensure_ascii=False)), encoding=encoding)
    return "a.ipuz"


def a_puz(version="1.3", **changes):
    file = puz.Puzzle(version)
    file.width = file.height = 3
    file.solution, file.fill, file.clues = "CATO.OWON", "CX--.----", list(CLUES.values())
    file.title, file.author, file.copyright, file.notes = "Farm", "Zoë", "© Q&A", "Mind the rings."
    file.extensions[b"GEXT"] = bytes([0x40, 0x80, 0, 0, 0, 0x90, 0, 0, 0])
    vars(file).update(changes)
    file.save("a.puz")
    return "a.puz"


def clues_of(puzzle):
    return {placement.word.text: placement.word.clue for placement in puzzle.board.placements}


def is_the_farm(puzzle):
    told = (puzzle.kind, puzzle.name, puzzle.author, puzzle.copyright, puzzle.record.note)
    assert told == ("crossword", "Farm", "Zoë", "© Q&A", "Mind the rings.")
    assert (clues_of(puzzle), puzzle.circles, puzzle.givens, puzzle.keyword) == (CLUES, [(0, 1), (1, 2)], [], None)
    return True


def by_cells(first):
    cells = {1: [(0, 0), (1, 0), (2, 0)], 3: [(0, 2), (1, 2), (2, 2)]}
    across = [{"clue": clue, "cells": [[x + first, y + first] for x, y in cells[n]]} for n, clue in ACROSS]
    return {"Across:Horizontal": across, "down": [{"number": str(n), "clue": clue} for n, clue in DOWN]}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"wrapper": "ipuz({});\r\n", "encoding": "utf-8-sig"},
        {"wrapper": "ipuz({})", "encoding": "utf-16"},
        {"kind": ["http://ipuz.org/crossword/crypticcrossword#1", "https://example.org/mine#1"]},
        {"solution": [["c", {"value": "a"}, "t"], ["o", None, "o"], ["w", "o", "n"]]},
        {"clues": by_cells(0)},
        {"clues": by_cells(1)},
        {
            "block": "*",
            "empty": ":",
            "styles": {"o": {"shapebg": "circle", "barred": "T"}},
            "puzzle": [["1", {"style": "o"}, "2"], [":", "*", CIRCLE], ["3", ":", ":"]],
            "solution": [list(row.replace("#", "*")) for row in ROWS],
        },
    ],
)
def test_an_ipuz_opens_however_it_is_written(changes):
    assert is_the_farm(Puzzle.open(an_ipuz(**changes)))


@pytest.mark.parametrize(
    "changes", [{}, {"version": "2.0"}, {"preamble": b"junk\r\n", "postscript": b"\r\n"}, {"author": "ZoÃ«"}]
)
def test_a_puz_opens_however_it_is_written(changes):
    assert is_the_farm(Puzzle.open(a_puz(**changes)))


def test_a_puz_has_the_quotes_of_windows_and_no_markup():
    assert Puzzle.open(a_puz(title="\x93<b>&amp;\x94")).name == "“<b>&amp;”"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<i>Cats</i> &amp; dogs<br/>too", "Cats & dogs too"),
        ("H<sub>2</sub>O and x<sup>2</sup>", "H₂O and x²"),
        ("a <b and R&D, &lt;i&gt; <grin>", "a <b and R&D, <i> <grin>"),
    ],
)
def test_html_becomes_the_text_that_it_shows(html, text):
    assert clues_of(Puzzle.open(an_ipuz(clues={"Across": [[1, html], ACROSS[1]], "Down": DOWN})))["CAT"] == text


@pytest.mark.parametrize("link", [{"number": "1,2"}, {"number": 1, "continued": [{"direction": "Down", "number": 2}]}])
def test_an_answer_may_go_on_in_another_word(link):
    across = [{"clue": "Both", "enumeration": "3,3", **link}, ACROSS[1]]
    clues = clues_of(Puzzle.open(an_ipuz(clues={"Across": across, "Down": DOWN[:1]})))
    assert (clues["CAT"], clues["TON"]) == ("(1, 2) Both (3,3)", "→ 1")


def test_what_changes_on_opening_is_told():
    grid = [[1, {"style": {"highlight": True}}, 2], [{"value": "O"}, None, 0], [7, 0, 0]]
    with pytest.warns(PyzzleWarning) as notes:
        puzzle = Puzzle.open(an_ipuz(puzzle=grid, clues={"Across": [[1, ""], [7, "Came first"]], "Down": DOWN}))
    assert all(any(part in str(n.message) for n in notes) for part in ("no clue for 'CAT'", "Shaded", "numbered anew"))
    assert (puzzle.circles, puzzle.givens, puzzle.mask.sum()) == ([(0, 1)], [(1, 0)], 8)
    assert clues_of(puzzle) == CLUES | {"CAT": "—"}


def test_a_grid_without_clues_is_a_skeleton_with_one_solution():
    puzzle = Puzzle.open(an_ipuz(clues={}))
    assert (puzzle.kind, puzzle.is_unique, len(puzzle.givens)) == ("skeleton", True, 1)


def test_a_grid_may_be_in_pieces():
    puzzle = Puzzle.open(a_puz(solution="CAT...WON", clues=["Pet", "Came first"]))
    assert clues_of(puzzle) == {"CAT": "Pet", "WON": "Came first"}


REBUS = {b"GRBS": bytes([2, *[0] * 8]), b"RTBL": b" 1:CAB;"}


@pytest.mark.parametrize(
    ("write", "changes", "cause", "is_pattern"),
    [
        (a_puz, {"solution_state": 4}, "locked", True),
        (a_puz, {"solution_state": 2}, "solution is missing", True),
        (a_puz, {"extensions": REBUS}, "rebus cell, with 'CAB' in row 1, column 1", True),
        (a_puz, {"solution": "CATA.OTON"}, "repeated answer: 'CAT'", True),
        (a_puz, {"clues": ["One"]}, "1 clues for 4 words", True),
        (a_puz, {"puzzletype": 0x401}, "diagramless", False),
        (a_puz, {"solution": "CAT....O.", "clues": ["Pet"]}, "one-letter entry in row 3, column 2", False),
        (an_ipuz, {"solution": None}, "solution is missing", True),
        (an_ipuz, {"solution": [["C", 0, "T"], *map(list, ROWS[1:])]}, "missing in row 1, column 2", True),
        (an_ipuz, {"solution": [["C", ["A", "U"], "T"], *map(list, ROWS[1:])]}, "rebus", True),
        (an_ipuz, {"clues": {"Across": [[2, "Tee"]]}}, "clue '2 Tee' has no word", True),
        (an_ipuz, {"clues": {"Diagonal": [[1, "Slant"]]}}, "clues under 'Diagonal'", True),
        (an_ipuz, {"puzzle": [[1, {"style": {"barred": "L"}}, 2], [0, "#", 0], [3, 0, 0]]}, "bars", False),
        (an_ipuz, {"kind": ["http://ipuz.org/crossword/diagramless#1"]}, "diagramless", False),
        (an_ipuz, {"kind": ["http://ipuz.org/sudoku#1"]}, "kind 'sudoku'", False),
        (an_ipuz, {"dimensions": {"width": 4, "height": 3}}, "stated size", False),
        (an_ipuz, {"dimensions": {"width": 10**9, "height": 3}}, "from 1 to 300", False),
    ],
)
def test_what_cannot_be_held_is_refused_by_name(write, changes, cause, is_pattern):
    with pytest.raises(PyzzleError, match=cause):
        Puzzle.open(path := write(**changes))
    words = ["bat", "bed", "tin", "den"]
    if is_pattern:
        assert set(fill(path, words, seed=1, verbose=False).words) == set(words)
    else:
        with pytest.raises(PyzzleError):
            fill(path, words)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.jpz", r"\.jpz files"), ("a.XD", r"\.xd files"), ("a.pkl", "pickle"), ("a.puz", "not an Across Lite")],
)
def test_other_formats_are_refused_by_name(name, cause):
    Puzzle.from_cell(["AB"]).to_pickle(name)
    with pytest.raises(PyzzleError, match=cause):
        Puzzle.open(name)


def test_a_puz_that_is_cut_short_is_refused():
    Path("a.puz").write_bytes(Path(a_puz()).read_bytes()[:80])
    with pytest.raises(PyzzleError, match="damaged or cut short"):
        Puzzle.open("a.puz")


@pytest.mark.parametrize("name", ["b.json", "b.ipuz", "b.puz", "b.pickle"])
def test_an_opened_crossword_survives_every_format(name):
    Puzzle.open(an_ipuz()).save(name)
    assert is_the_farm(pickle.loads(Path(name).read_bytes()) if name == "b.pickle" else Puzzle.open(name))


def test_other_programs_see_the_circles_and_the_author():
    Puzzle.open(a_puz()).save("b.ipuz")
    document = ipuz.read(Path("b.ipuz").read_text(encoding="utf-8"))
    assert (document["author"], document["copyright"], document["puzzle"][0][1]) == ("Zoë", "© Q&amp;A", CIRCLE)


def test_circles_follow_their_cells():
    puzzle = Puzzle.open(a_puz())
    puzzle.drop("CAT", "COW")
    assert puzzle.circles == [(1, 2)]
    puzzle = Puzzle.open(a_puz(solution="....AT..O", clues=["By", "Toward"]))
    puzzle.shrink()
    assert puzzle.circles == [(0, 1)]


@pytest.mark.parametrize("sample", ["finished_v1", "display_v1", "themed_v1", "symmetric_v1", "spelling_v1/hebrew"])
@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
def test_our_ipuz_opens_as_the_same_puzzle(sample):
    puzzle = Puzzle.open(SAMPLES / f"{sample}.json")
    puzzle.save("a.ipuz", case="upper")
    assert to_document(Puzzle.open("a.ipuz").record) == to_document(puzzle.record)


def outline(puzzle):
    listed = sorted(word.printed for word in puzzle.record.listed)
    return (
        puzzle.kind,
        listed,
        puzzle.givens,
        puzzle.keyword_cells,
        puzzle.circles,
        puzzle.leftover,
        puzzle.mask.tolist(),
    )


@pytest.mark.parametrize("sample", ["finished_v1", "spelling_v1/kana"])
def test_the_ipuz_of_a_release_opens(sample):
    opened, stored = (Puzzle.open(SAMPLES / f"{sample}.{suffix}") for suffix in ("ipuz", "json"))
    assert (outline(opened), opened.name) == (outline(stored), stored.name)


@pytest.mark.parametrize("sample", ["finished_v1", "display_v1"])
def test_another_programs_changes_to_our_ipuz_count(sample):
    (puzzle := Puzzle.open(SAMPLES / f"{sample}.json")).save("a.ipuz")
    Path("a.ipuz").write_text(json.dumps(json.loads(Path("a.ipuz").read_bytes()) | {"title": "Changed"}))
    assert (outline(opened := Puzzle.open("a.ipuz")), opened.name) == (outline(puzzle), "Changed")


def clued(rows, clue="A clue", **options):
    puzzle = Puzzle.from_cell(rows, **options)
    puzzle.import_dict(dict.fromkeys(puzzle.words, clue))
    return puzzle


@pytest.mark.parametrize(("rows", "clue", "version"), [(["ÉTÉ"], "Saison", b"1.3"), (["CAT"], "“ねこ” <b>", b"2.0")])
def test_a_puz_is_of_the_oldest_version_that_holds_its_text(rows, clue, version):
    clued(rows, clue).save("a.puz", clues=True)
    assert (puz.read("a.puz").version, clues_of(Puzzle.open("a.puz"))) == (version, {rows[0]: clue})


@pytest.mark.parametrize(
    ("rows", "clue", "clues", "cause"),
    [
        (["КОТ"], "Pet", True, "not 'К'"),
        (["CAT"], "Pet", False, "not a skeleton. Add clues=True"),
        (["ÉTÉ"], "なつ", True, "both accented letters"),
    ],
)
def test_what_a_puz_cannot_hold_is_refused(rows, clue, clues, cause):
    with pytest.raises(PyzzleError, match=cause):
        clued(rows, clue).save("a.puz", clues=clues)
    assert not Path("a.puz").exists()


def test_what_a_puz_holds_otherwise_is_told():
    puzzle = clued(["CAT", "O..", "W.."], mask=[[1, 1, 1], [1, 1, 1], [1, 1, 0]]).as_kind("crossword")
    puzzle.give((0, 0))
    with pytest.warns(PyzzleWarning, match="no shape.*no givens.*no keyword"):
        puzzle.make_unique(keyword="to").save("a.puz")
    file = puz.read("a.puz")
    assert (file.fill, file.notes) == ("C---..-..", "R1C1 = C\r\nO R1C3 > O R2C1")
    assert Puzzle.open("a.puz").circles == [(0, 2), (1, 0)]


def test_a_sheet_has_the_circles_the_note_and_the_author():
    puzzle = Puzzle.open(a_puz())
    puzzle.save("a.pdf")
    text = PdfReader("a.pdf").pages[0].extract_text()
    assert "Zoë · © Q&A" in text
    assert "Mind the rings." in text
    puzzle.save("a.svg")
    Puzzle.open(a_puz(extensions={})).save("b.svg")
    assert [Path(name).read_text().count("stroke-linecap") > 0 for name in ("a.svg", "b.svg")] == [True, False]


def test_the_playable_page_has_them_too(open_page):
    Puzzle.open(a_puz(notes="<b>Mind</b>")).save("a.html")
    page = open_page(Path("a.html").resolve().as_uri(), offline=True)
    radii = "cells => cells.map(cell => getComputedStyle(cell, '::before').borderRadius)"
    assert [n for n, r in enumerate(page.eval_on_selector_all("#grid .cell", radii)) if r == "50%"] == [1, 4]
    assert all(text in page.text_content("body") for text in ("Zoë · © Q&A", "<b>Mind</b>"))


def test_the_files_serve_wherever_json_does(command):
    files = [a_puz(), an_ipuz()]
    assert [solve_grid(file).status for file in files] == ["unique"] * 2
    assert len(compare(files).table) == 2
    assert all(is_the_farm(puzzle_in(Path(file).read_bytes())) for file in files)
    assert command("render", "a.puz", "--kind", "skeleton", "-o", "b.json").returncode == 0
    skeleton = Puzzle.open("b.json")
    assert (skeleton.kind, skeleton.is_unique, skeleton.circles) == ("skeleton", True, [(0, 1), (1, 2)])


def test_a_book_binds_each_puzzle_once():
    Path("in").mkdir()
    for source, name in ((a_puz(), "1.puz"), (an_ipuz(), "1.ipuz"), (a_puz(), "2.puz")):
        shutil.copy(source, Path("in", name))
    with pytest.warns(PyzzleWarning, match="Passed over '1.puz'"):
        book = make_book("in", "book.pdf", verbose=False)
    assert [path.name for path in book.puzzles] == ["1.ipuz", "2.puz"]
    assert "Zoë" in "".join(page.extract_text() for page in PdfReader("book.pdf").pages)
