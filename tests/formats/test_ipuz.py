import json
import re

import ipuz
import pytest

from pyzzle import Puzzle
from pyzzle.core.board import Board
from pyzzle.core.mask import as_mask
from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.core.word import ACROSS, DOWN, Placement, Word
from pyzzle.errors import PyzzleError
from pyzzle.formats.ipuz_file import write_ipuz
from pyzzle.kinds import as_shown
from pyzzle.options.declaration import resolved
from pyzzle.options.groups import SheetOptions

MASK = as_mask([[1, 1, 1], [1, 1, 1], [0, 1, 1]])
CAT = Placement(ACROSS, 0, 0, Word(tuple("CAT"), "cat", clue='$5 <b>&"'))
TEA = Placement(DOWN, 0, 2, Word(tuple("TEA"), "t<e>a", clue="A drink"))


@pytest.fixture
def export(tmp_path):
    def validated(*placements, clues=False, **fields):
        style = resolved(SheetOptions, {})
        write_ipuz(as_shown(PuzzleRecord(Board(MASK, placements), **fields), clues=clues), tmp_path / "p.ipuz", style)
        return ipuz.read((tmp_path / "p.ipuz").read_text(encoding="utf-8"))

    return validated


def test_grid_givens_keyword_and_word_bank(export):
    extras = {"givens": frozenset({(0, 1)}), "keyword": Keyword("e", ((1, 2),)), "leftover": Word(("O", "X"), "ox")}
    document = export(CAT, TEA, name='$5 <b>&"', **extras)
    circled = {"cell": 0, "style": {"shapebg": "circle", "mark": {"TR": "1"}}}
    assert document["title"] == '$5 &lt;b&gt;&amp;"'
    assert document["puzzle"] == [[0, {"cell": 0, "value": "A"}, 0], ["#", "#", circled], [None, "#", 0]]
    assert document["solution"] == [["C", "A", "T"], ["#", "#", "E"], [None, "#", "A"]]
    assert document["intro"].split("<br>\n") == [
        "<b>2 letters</b>: ox",
        "<b>3 letters</b>: cat · t&lt;e&gt;a",
        "R1C2 = A",
        "○ R2C3",
    ]


def test_the_introduction_keeps_its_lines_apart_without_its_tags(tmp_path):
    Puzzle.from_cell(["939", "..1", "..2", "..3"]).save(tmp_path / "p.ipuz")
    intro = json.loads((tmp_path / "p.ipuz").read_bytes())["intro"]
    assert re.sub("<.*?>", "", intro).splitlines()[:2] == ["3 digits: 939", "4 digits: 9123"]


def test_no_word_of_the_list_can_be_taken_for_a_clue(export):
    # Exolve refuses other directions, and Crossword Nexus pairs any clues with the grid's words in order.
    document = export(CAT, TEA)
    assert (document["clues"], document["fakeclues"], document.get("realwords")) == ({}, True, None)


def test_a_crossword_names_its_givens_but_not_its_words(export):
    document = export(CAT, TEA, clues=True, givens=frozenset({(2, 2), (0, 0)}))
    assert document["intro"] == "R1C1 = C · R3C3 = A"
    assert "fakeclues" not in document


def test_clues_are_numbered(export):
    document = export(TEA, CAT, clues=True)
    assert document["puzzle"][0] == [1, 0, 2]
    assert document["clues"] == {"Across": [[1, '$5 &lt;b&gt;&amp;"']], "Down": [[2, "A drink"]]}


def test_the_digit_zero_is_not_an_empty_cell(export):
    document = export(Placement(ACROSS, 0, 0, Word(tuple("007"), "007")))
    assert document["empty"] not in (0, "0")
    assert document["puzzle"][0] == [document["empty"]] * 3


def test_missing_clues_and_empty_grids_are_refused(export, tmp_path):
    with pytest.raises(PyzzleError, match="no clue for 'tea'"):
        export(CAT, TEA._replace(word=Word(tuple("TEA"), "tea")), clues=True)
    with pytest.raises(PyzzleError, match="empty"):
        export()
    assert not list(tmp_path.iterdir())
