"""The crossword as a kind of puzzle: in Python, in files, in the commands and in books."""

import base64
import json
import pickle
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from pyzzle import Dictionary, Puzzle, PyzzleError, fit, make_book, solve_grid
from pyzzle.cli import app
from pyzzle.errors import collected_notes

CLUES = {"cat": "It purrs", "cow": "It moos", "otter": "It swims", "toad": "It hops", "rat": "It gnaws", "owl": "Hoo"}
QUICK = {"seed": 1, "epoch": 1}
BOOK = {"width": 7, "jobs": 1, "verbose": False, **QUICK}

pytestmark = pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text("word,clue\n" + "".join(f"{word},{clue}\n" for word, clue in CLUES.items()))
    Path("twins.csv").write_text("word,clue\ncat,It purrs\ncow,It moos\n")


@pytest.fixture
def twins():
    """CAT and COW can trade places, so as a skeleton it needs a given."""
    return fit("twins.csv", kind="crossword", **QUICK)


def run(line):
    with collected_notes() as notes:
        assert not app(line.split(), standalone_mode=False)
    return notes


def text_of(path):
    return " ".join(page.extract_text() for page in PdfReader(path).pages)


def test_its_clues_settle_it(twins):
    assert (twins.kind, twins.make_unique().givens, twins.is_unique) == ("crossword", [], True)
    twins.save("a.json")
    solutions = solve_grid("a.json")
    assert (solutions.status, list(solutions)) == ("unique", list(solve_grid(twins.as_kind("skeleton"))))
    assert pickle.loads(pickle.dumps(twins)).kind == Puzzle.from_json("a.json").kind == "crossword"


def test_it_has_no_grade_level_or_worked_solution(twins):
    for ask in (twins.grade, twins.explain, lambda: twins.save("a.pdf", part="solution")):
        with pytest.raises(PyzzleError, match="A crossword has no grade"):
            ask()
    with pytest.raises(PyzzleError, match="A crossword has no `level`"):
        twins.make_unique(level="easy")


@pytest.mark.parametrize("suffix", ["pdf", "svg", "txt", "ipuz", "html"])
def test_each_output_is_that_of_a_skeleton_saved_with_clues(suffix):
    skeleton = fit("class.csv", leftover="newt", **QUICK)
    skeleton.ungive(skeleton.givens or (skeleton.board.placements[0].positions[0],))
    with collected_notes() as notes:
        skeleton.save(f"a.{suffix}", clues=True)
        skeleton.as_kind("crossword").save(f"b.{suffix}")
    assert Path(f"a.{suffix}").read_bytes() == Path(f"b.{suffix}").read_bytes()
    assert (notes, skeleton.kind, skeleton.leftover) == ([], "skeleton", "newt")


def test_the_sheet_has_clues_and_no_words_or_stars(twins):
    twins.save("a.pdf")
    text = text_of("a.pdf")
    assert all(shown in text for shown in ("Crossword", "Solve the clues", "Across", "It purrs", "It moos"))
    assert not re.search("cat|cow|Level", text, re.IGNORECASE)


def test_a_notebook_shows_the_numbers(twins):
    def picture(puzzle):
        return base64.b64decode(re.search(r'base64,([^"]+)', puzzle._repr_html_())[1]).decode().partition("rulers")[0]

    assert ">1</text>" in picture(twins)
    assert ">1</text>" not in picture(twins.as_kind("skeleton"))


def test_changing_the_kind_chooses_the_givens_anew(twins):
    skeleton = twins.as_kind("skeleton")
    assert (skeleton.kind, len(skeleton.givens), skeleton.is_unique) == ("skeleton", 1, True)
    assert (twins.kind, skeleton.as_kind("crossword").givens) == ("crossword", [])
    keyed = fit("class.csv", keyword="tor", level="easy", **QUICK)
    keyed.give("cow")
    crossword = keyed.as_kind("crossword")
    assert (crossword.keyword_cells, len(crossword.givens)) == (keyed.keyword_cells, 3)


def test_a_kind_that_cannot_be_says_why(twins):
    with pytest.raises(PyzzleError, match="no clue for 'COW', 'CAT'"):
        Puzzle.from_cell(["CAT", "O..", "W.."]).as_kind("crossword")
    with pytest.raises(PyzzleError, match="Unknown kind 'sudoku'"):
        twins.as_kind("sudoku")


def test_an_edit_adds_no_givens_and_names_a_missing_clue(twins):
    twins.make_unique(keyword="w")
    with collected_notes() as notes:
        twins.replace("cow", "cod")
    assert twins.givens == []
    assert ["no clue for 'cod'" in notes[0], "lost the keyword" in notes[1], len(notes)] == [True, True, 2]


@pytest.mark.parametrize(
    ("flags", "kind"),
    [
        ("--kind crossword", "crossword"),
        ("--clues", "crossword"),
        ("--clues --level easy", "skeleton"),
        ("--clues --leftover-word newt", "skeleton"),
        ("--clues --kind skeleton", "skeleton"),
    ],
)
def test_a_command_with_clues_makes_a_crossword_if_it_can(flags, kind, capsys):
    assert run(f"fit twins.csv --seed 1 --epochs 1 {flags} -o a.json -o a.txt") == []
    puzzle = Puzzle.from_json("a.json")
    assert (puzzle.kind, bool(puzzle.givens), "grade" in capsys.readouterr().err) == (kind, *[kind == "skeleton"] * 2)
    assert "1\tIt purrs" in Path("a.txt").read_text(encoding="utf-8")


def test_render_changes_the_kind(twins):
    twins.save("a.json")
    run("render a.json --kind skeleton -o a.txt")
    assert Path("a.txt").read_text(encoding="utf-8").split() == ["3", "letters", "cat", "cow"]


@pytest.mark.parametrize("asked", [{"kind": "crossword"}, {"clues": True}])
def test_a_book_of_crosswords_has_no_levels_and_resumes(asked):
    words = [(word, 0, f"Clue {n}") for n, word in enumerate(Dictionary("animals_english").word)]
    book = make_book([words], "b.pdf", 2, how_to_solve=True, contents=True, **asked, **BOOK)
    assert (book.stars, book.failures) == ((None, None), ())
    assert [json.loads(path.read_bytes())["kind"] for path in book.puzzles] == ["crossword"] * 2
    text = text_of("b.pdf")
    assert "Each small number" in text and "Across" in text
    assert not re.search("Level|Fit ", text)
    written = [path.stat().st_mtime_ns for path in book.puzzles]
    assert make_book([words], "b.pdf", 2, **asked, **BOOK).puzzles == book.puzzles
    assert [path.stat().st_mtime_ns for path in book.puzzles] == written


def test_a_book_that_was_begun_with_skeletons_keeps_them_under_clues():
    begun = make_book("class.csv", "b.pdf", 1, **BOOK)
    assert make_book("class.csv", "b.pdf", 1, clues=True, **BOOK).puzzles == begun.puzzles
    assert "Solve the clues" in text_of("b.pdf")


def test_a_book_may_mix_the_kinds(twins):
    book = make_book([twins, twins.as_kind("skeleton")], "b.pdf", how_to_solve=True, verbose=False)
    assert book.stars == (None, 1)
    assert all(shown in text_of("b.pdf") for shown in ("It purrs", "3 letters", "Each small number", "Fit the listed"))


@pytest.mark.parametrize("search", [lambda puzzle: puzzle.solve(1, verbose=False), Puzzle.first_solve])
def test_a_search_on_a_crossword_takes_no_word_without_a_clue(search):
    puzzle = Puzzle(9, 9, kind="crossword", seed=1)
    puzzle.import_dict([*((word, 1, clue) for word, clue in CLUES.items()), ("tart", 9, ""), ("tattoo", 9, "")])
    with collected_notes() as notes:
        search(puzzle)
    assert {"otter"} <= set(puzzle.words) <= CLUES.keys()
    assert ["'tart', 'tattoo'" in note and "left out" in note for note in notes] == [True]


def test_a_book_draws_no_keyword_that_a_clue_shows():
    words = {"otter": "It eats trout", "trout": "A stoat may catch it", "stoat": "Not an otter", "roost": "A perch"}
    book = make_book([words], "b.pdf", kind="crossword", fit=True, draw_keyword=True, jobs=1, **QUICK)
    assert Puzzle.from_json(book.puzzles[0]).keyword == "roost"


@pytest.mark.parametrize("option", [{"level": "easy"}, {"leftover": True}])
def test_a_book_refuses_what_a_crossword_cannot_have_without_blaming_a_list(option):
    with pytest.raises(PyzzleError, match=r"^A crossword has no"):
        make_book("class.csv", "b.pdf", kind="crossword", **BOOK, **option)
    assert not Path("b-puzzles").exists()


def test_a_command_refuses_the_worked_solution_before_it_searches():
    with pytest.raises(PyzzleError, match="no worked solution"):
        run("fit class.csv --kind crossword --part solution -o a.pdf")
    assert not list(Path().glob("*.json"))


@pytest.mark.parametrize(("kind", "is_advised"), [("skeleton", True), ("crossword", False)])
def test_a_bundled_filler_is_not_advised_since_it_has_no_clues(kind, is_advised, tmp_path):
    (path := tmp_path / "words.csv").write_text("word,clue\ncat,It purrs\ndog,It barks\n", encoding="utf-8")
    with pytest.raises(PyzzleError, match=r"(?i)cat|dog") as refusal:
        fit(Dictionary(path), kind=kind, seed=1)
    assert ('filler="english"' in str(refusal.value)) == is_advised
