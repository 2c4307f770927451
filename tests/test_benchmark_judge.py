"""The benchmarks' judge is worth trusting only if it can say no."""

import json
import runpy
from pathlib import Path

import pytest
from reference import count_fillings

from pyzzle import Puzzle

Grid = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks/judge.py"))["Grid"]
RING = ["CAT", "O.O", "WEB"]


@pytest.fixture
def document(tmp_path):
    def export(rows, **changes):
        Puzzle.from_cell(rows).export_json(path := tmp_path / "puzzle.json")
        return json.loads(path.read_bytes()) | changes

    return export


def test_measures(document):
    assert Grid(document(["CATS.", "O.O..", "WEB.."])).measures() == {
        "nwords": 4,
        "cross_count": 4,
        "fill_count": 9,
        "dangling": 0,
        "lengths": {3: 3, 4: 1},
        "box": [4, 3],
        "largest_empty_region": 5,
        "symmetries": [],
    }
    assert len(Grid(document(RING)).measures()["symmetries"]) == 6
    tee = Grid(document(["CAT", ".X.", ".E."])).measures()
    assert (tee["symmetries"], tee["dangling"]) == (["left-right"], 2)


@pytest.mark.parametrize(
    ("rows", "changes", "fault"),
    [
        (RING, {"words": []}, "not the listed words"),
        (RING, {"mask": [[False, True, True]] * 3}, "outside the mask"),
        (RING, {"leftover": {"cells": ["C", "A", "T"]}}, "used twice"),
        (["AB", "CD"], {"dense": False}, "2×2"),
        (["CAT.."], {"cell": [["C", "A", "T", "", "X"]]}, "several pieces"),
    ],
)
def test_each_fault_is_found(document, rows, changes, fault):
    assert Grid(document(rows)).faults() == []
    (found,) = Grid(document(rows, **changes)).faults()
    assert fault in found


def test_givens_and_the_leftover_word_change_the_count(document):
    def verdict(**changes):
        grid = Grid(document(RING, **changes))
        return grid.fillings(), grid.look_ahead()

    assert verdict() == (2, None)
    assert verdict(givens=[[0, 1]]) == (1, 0)
    assert verdict(givens=[[0, 1]], leftover={"cells": ["H", "E", "N"]}) == (1, 0)
    assert verdict(givens=[[0, 1]], leftover={"cells": ["W", "I", "B"]}) == (2, None)


@pytest.mark.parametrize("seed", range(8))
def test_the_count_agrees_with_plain_backtracking(document, seed):
    puzzle = Puzzle(6, 6, seed=seed)
    puzzle.import_dict("pokemon_kanto")
    puzzle.first_solve()
    assert Grid(document(puzzle.cell)).fillings() == count_fillings(puzzle)


@pytest.mark.parametrize(
    ("more_words", "givens", "solutions"),
    [([], [], 1), (["BAT", "BOW", "WEC", "TOC"], [], 2), (["BAT", "BOW", "WEC", "TOC"], [[0, 0]], 1), (["COT"], [], 1)],
)
def test_the_decoder_counts_keys_in_which_no_two_numbers_share_a_letter(
    document, monkeypatch, more_words, givens, solutions
):
    monkeypatch.syspath_prepend(folder := Path(__file__).parents[1] / "benchmarks")
    decoder, grid = runpy.run_path(str(folder / "decoder.py"))["Decoder"], Grid(document(RING, givens=givens))
    assert decoder([*grid.words, *more_words]).solutions(grid) == solutions
    assert decoder(grid.words[1:]).solutions(grid) == 0
