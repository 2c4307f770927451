import copy
import pickle
import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from pyzzle import Dictionary, PlacementError, Puzzle, PyzzleError, fit, make_book, solve_grid
from pyzzle.render.notebook import puzzle_html

NASTY = "<b>$x$&"


def words_of(html):
    """All that a reader or a screen reader gets, outside the pictures."""
    root = ElementTree.fromstring(html)
    assert "mathjax_ignore" in root.get("class")
    assert not {"svg", "script", "style"} & {node.tag for node in root.iter()}  # An untrusted notebook strips them.
    return " ".join(["".join(root.itertext()), *(image.get("alt") for image in root.iter("img"))])


def drawn(html):
    """The letters and the rulers of the first picture."""
    svg = ElementTree.fromstring(b64decode(re.search(r'base64,([^"]+)', html)[1]))
    letters, rulers = svg.findall("{*}g")
    return "".join(text.text for text in letters), [int(text.text) for text in rulers]


@pytest.fixture
def corner():
    puzzle = Puzzle.from_cell(["CAT.", "O...", "T..."])
    puzzle.give((0, 1))
    return puzzle


def test_a_puzzle_has_rulers_and_a_caption(corner, capsys):
    before, html = pickle.dumps(corner), corner._repr_html_()
    caption = "4×3, 2 words, one solution, easy ★☆☆☆☆. Rows and columns count from 0."
    assert caption in words_of(html)
    assert drawn(html) == ("CATOT", [0, 1, 2, 3, 0, 1, 2])
    corner.show()
    assert capsys.readouterr().out == f"   0 1 2 3\n0  C A T .\n1  O . . .\n2  T . . .\nCriss Cross: {caption}\n"
    assert pickle.dumps(corner) == before
    assert "more than one solution" in Puzzle.from_cell(corner.cell)._repr_html_()
    assert "0 words. Rows" in Puzzle(3, 3)._repr_html_()


def test_a_large_grid_is_not_checked():
    puzzle = Puzzle(104, 100)
    puzzle.add([(1, i, 5 * j, f"{i:02}{j:02}") for i in range(0, 100, 2) for j in range(21)])
    assert "1,050 words, uniqueness not checked" in words_of(puzzle._repr_html_())


def test_the_problem_has_the_list_and_only_the_given_letters(corner, capsys):
    html = puzzle_html(corner.record, answer=False)
    assert drawn(html)[0] == "A"
    assert "3 lettersCAT, COT" in words_of(html)
    corner.show(answer=False)
    text = capsys.readouterr().out
    assert text.startswith("   0 1 2 3\n0  _ A _ .\n1  _ . . .\n2  _ . . .\n")
    assert text.endswith("3 letters: CAT, COT\n")


def test_a_crosswords_problem_names_no_answer(capsys):
    clued = [("otter", 1, NASTY), ("heron", 1, "Wades"), ("trout", 1, "A fish")]
    puzzle = fit(clued, kind="crossword", keyword="hut", seed=1)
    html = puzzle_html(puzzle.record, answer=False)
    puzzle.show(answer=False)
    for text in (words_of(html), capsys.readouterr().out):
        assert NASTY in text
        assert not re.search("otter|heron|trout|hut", text, re.IGNORECASE)
    assert drawn(html)[0] == ""


def test_an_explanation_is_a_list_whose_view_counts_from_one(corner):
    steps = corner.explain()
    assert isinstance(steps, list)
    assert steps == list(steps) == copy.deepcopy(steps) == [steps[0], *steps[1:]]
    assert type(pickle.loads(pickle.dumps(steps))) is list
    assert drawn(steps._repr_html_()) == ("CATOT", [1, 2, 3, 4, 1, 2, 3])
    assert drawn(steps[:1]._repr_html_())[0] == "CAT"
    for text in (words_of(steps._repr_html_()), words_of(steps[0]._repr_html_()), str(steps)):
        assert steps[0].text in text
        assert "count from 1" in text


def test_every_view_keeps_text_as_text(tmp_path):
    words = ["<b>cat", "$x$cot&"]
    puzzle = Puzzle(9, 9, name=NASTY)
    puzzle.add(words)
    ambiguous = copy.copy(puzzle)
    puzzle.give(words[0])
    book = make_book([puzzle], tmp_path / "$a&.pdf")
    results = [
        (puzzle, NASTY),
        (puzzle.board, "9×9, 2 words"),
        (puzzle.history, words[0]),
        (puzzle.places("<i>tab"), "<i>tab"),
        (puzzle.places("zz"), "no place for 'zz'"),
        (puzzle.check(), "exactly one"),
        (ambiguous.check(), words[0]),
        (puzzle.grade(), "Easy ★☆☆☆☆"),
        (puzzle.explain(), words[1]),
        (solve_grid(ambiguous), words[0]),
        (solve_grid(["__"], ["cat"]), "no solution"),
        (book, "$a&.pdf: 1 puzzle on"),
        (Dictionary(words), words[0]),
    ]
    assert [expected for result, expected in results if expected not in words_of(result._repr_html_())] == []


def test_an_error_says_how_it_counts(corner):
    with pytest.raises(PlacementError, match=r"\(0, 1\) holds A, not X\. Rows and columns count from 0\.$"):
        corner.add(0, 0, 1, "xy")
    with pytest.raises(PyzzleError, match=r"no letter\..* count from 0\.$"):
        corner.give((2, 2))
    assert "row 1, column 1. Rows and columns count from 1." in str(solve_grid(["X__"], ["cat"]))
