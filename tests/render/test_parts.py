"""A grid, a list or a worked solution alone, for a layout program."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from pyzzle import Dictionary, Puzzle, PyzzleError, PyzzleWarning

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def small():
    puzzle = Puzzle(6, 5, name="Farm")
    puzzle.import_dict(
        Dictionary([{"word": word, "clue": f"<Is> a {word} & no more"} for word in ("rabbit", "rat", "tiger")])
    )
    puzzle.add([(1, 0, 0, "rabbit"), (0, 0, 0, "rat"), (0, 0, 5, "tiger")])
    return puzzle


def texts(path):
    return [element.text for element in ElementTree.parse(path).iter(f"{SVG}text")]


@pytest.mark.parametrize("dpi", [96, 300, 350])
def test_a_grid_alone_is_cropped_with_even_lines_and_cells_of_the_chosen_size(small, tmp_path, dpi):
    small.save(tmp_path / "grid.png", part="grid", cell_size="8mm", dpi=dpi)
    picture = Image.open(tmp_path / "grid.png")
    black, cell = np.asarray(picture) == 0, 8 / 25.4 * dpi
    assert round(picture.info["dpi"][0]) == dpi
    assert black[0].all() and black[:, -1].all() and black[0, 0]
    edges = np.flatnonzero(np.diff(black[int(cell / 2)], prepend=False, append=False))
    assert edges[::2] == pytest.approx(cell * np.arange(7), abs=1)
    assert len(set(edges[1::2] - edges[::2])) == 1


def test_live_text_holds_the_letters_and_outlines_hold_none(small, tmp_path):
    small.give((0, 1))
    small.save(tmp_path / "problem.svg", part="grid", live_text=True)
    small.save(tmp_path / "answer.svg", part="grid", live_text=True, answer=True)
    small.save(tmp_path / "outlines.svg", part="grid", answer=True)
    assert texts(tmp_path / "problem.svg") == ["A"]
    assert sorted(texts(tmp_path / "answer.svg")) == sorted("RABBITATIGER")
    assert texts(tmp_path / "outlines.svg") == []
    assert len({ElementTree.parse(path).getroot().get("viewBox") for path in tmp_path.iterdir()}) == 1


def test_a_list_alone_keeps_a_users_text_as_text(small, tmp_path):
    small.save(tmp_path / "list.svg", part="list", live_text=True, clues=True)
    assert "<Is> a rat & no more" in texts(tmp_path / "list.svg")
    assert "Farm" not in texts(tmp_path / "list.svg")


def test_a_text_file_has_the_list_by_length_or_the_clues(small, tmp_path):
    small.save(path := tmp_path / "list.txt", part="list", case="upper", language="de")
    assert path.read_text("utf-8") == "3 Buchstaben\nRAT\n\n5 Buchstaben\nTIGER\n\n6 Buchstaben\nRABBIT\n"
    small.save(path, clues=True)
    assert path.read_text("utf-8").startswith("Across\n1\t<Is> a rabbit & no more\n\nDown\n1\t")


def test_the_worked_solution_has_every_step_with_its_word_in_capitals(small, tmp_path):
    small.save(tmp_path / "solution.svg", part="solution", live_text=True)
    printed = "".join("".join(texts(tmp_path / "solution.svg")).split())
    told = [step.text.replace(step.word, step.word.upper()) for step in small.explain()]
    assert ["".join(text.split()) in printed for text in told] == [True] * 3


def test_tiny_cells_get_a_warning(small, tmp_path):
    with pytest.warns(PyzzleWarning, match="type under 7 points"):
        small.save(tmp_path / "grid.pdf", part="grid", cell_size="2mm", answer=True)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.txt", {"part": "grid"}, "cannot hold the grid"),
        ("a.pickle", {"part": "list"}, "cannot hold the list"),
        ("a.txt", {"answer": True}, "answer sheet"),
        ("a.svg", {"part": "list", "answer": True}, "same for the problem"),
        ("a.svg", {"cell_size": "8mm"}, "part='grid'"),
        ("a.svg", {"part": "grid", "cell_size": 8}, "such as 8mm"),
        ("a.pdf", {"part": "grid", "cell_size": "900cm"}, "metres"),
        ("a.png", {"dpi": 100_000}, "too many"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(small, tmp_path, name, options, cause):
    with pytest.raises(PyzzleError, match=cause):
        small.save(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_one_command_writes_both_grids_and_the_list(small, tmp_path, command):
    small.save(tmp_path / "p.json")
    files = ["-o", "grid.svg", "--answer", "answer.svg", "-o", "list.txt"]
    run = command("render", "p.json", "--part", "grid", "--cell-size", "9mm", "--live-text", *files)
    assert run.returncode == 0, run.stderr
    assert (texts(tmp_path / "grid.svg"), len(texts(tmp_path / "answer.svg"))) == ([], 12)
    assert "rabbit" in (tmp_path / "list.txt").read_text("utf-8")


def test_a_list_alone_leaves_out_emoji_that_no_font_has(tmp_path):
    puzzle = Puzzle(3, 3)
    puzzle.import_dict([{"word": "cat", "clue": "It purrs \U0001fae8"}])
    puzzle.add([(1, 0, 0, "cat")])
    with pytest.warns(PyzzleWarning, match="not printed: \U0001fae8"):
        puzzle.save(tmp_path / "list.svg", part="list", clues=True, live_text=True)
    assert texts(tmp_path / "list.svg") == ["Across", "1", "It purrs"]
