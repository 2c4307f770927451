import json
from functools import partial

import numpy as np
import pytest
import reference

from pyzzle import Puzzle, PyzzleError, PyzzleWarning
from pyzzle.solver.exact.checking import check

NAMES = ["weight", "nwords", "cross_count", "fill_count", "max_connected_empties"]
NAMES += ["difficulty", "ease", "circulation", "uniqueness"]


def values(puzzle, names):
    puzzle.import_dict(puzzle.words)
    return puzzle.solve(0, objective_function=names).log.iloc[-1].to_dict()


def drawn(*rows):
    """A puzzle with a different letter at each x, and a hole in the mask at each o."""
    letters = (chr(0x4E00 + k) for k in range(1000))
    cells = [[next(letters) if mark == "x" else "" for mark in row] for row in rows]
    return Puzzle.from_cell(cells, mask=[[mark != "o" for mark in row] for row in rows])


def test_values_agree_with_the_published_grids(shared):
    for grid in json.loads((shared / "reference/scores.json").read_text(encoding="utf-8")):
        puzzle = Puzzle.from_cell(grid.pop("rows"))
        assert values(puzzle, list(grid)) == pytest.approx(grid)


def test_values_agree_with_plain_counting(puzzle):
    rows = puzzle.first_solve().cell.tolist()
    runs, letters = reference.runs(rows), reference.filled(rows)
    empty = set(np.ndindex(9, 11)) - letters
    difficulty = (len(runs) / len(set(map(len, runs))) - 1) / (len(runs) - 1)
    expected = [0, len(runs), sum(map(len, runs)) - len(letters), len(letters), 99 - max(reference.pieces(empty))]
    expected += [difficulty, 1 - difficulty, 0, int(puzzle.is_unique)]
    assert list(values(puzzle, NAMES).values()) == pytest.approx(expected)
    values(puzzle, [f"{name}_r" for name in NAMES])
    assert [-puzzle.log[f"{name}_r"].iloc[-1] for name in NAMES] == pytest.approx(expected)


def test_every_objective_is_defined_on_one_word_and_on_none():
    puzzle = Puzzle.from_cell(["CAT", "..."])
    assert list(values(puzzle, NAMES).values()) == [0, 1, 0, 3, 3, 0, 1, 0, 1]

    class Emptier:
        def run_epoch(self, draft, score, rng):
            draft.drop("CAT")
            self.score = score(draft)
            return draft

    puzzle.solve(1, optimizer := Emptier(), verbose=False)
    assert optimizer.score == (0, 0, 0, 0, 0, 0, 1, 0, 1)
    assert puzzle.words == ["CAT"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["xxx", "xox", "xxx"], 1),
        (["xxx", "x.x", "xxx"], 0),
        (["xxx", "xox", "xx."], 0),
        (["xxxxx", "xoxox", "xxxxx"], 2),
        (["xxxxx", "xo.ox", "xxxxx"], 1),
        (["xxxxx.", "xoxox.", "xxx..o"], 1),
        (["xxxx.", "xoox.", "xxxxo"], 1),
    ],
)
def test_circulation(rows, expected):
    assert values(drawn(*rows), ["circulation"]) == {"circulation": expected}


@pytest.mark.parametrize("optimizer", ["anneal", "local_search"])
def test_a_users_objective_is_optimised_and_logged(puzzle, optimizer):
    def long_marks(board):
        return (board.cell == "ー").sum()

    puzzle.solve(5 if optimizer == "anneal" else 300, optimizer, [long_marks, ("few", lambda board: -board.nwords)])
    assert list(puzzle.log.columns) == ["long_marks", "few"]
    assert puzzle.log.long_marks.iloc[-1] == (puzzle.cell == "ー").sum() > puzzle.log.long_marks[0]


def test_the_board_is_read_only(puzzle):
    def scribble(board):
        board.cell[0, 0] = "X"

    with pytest.raises(ValueError, match="read-only"):
        puzzle.solve(1, objective_function=scribble)


def test_a_users_function_may_share_a_built_in_name(puzzle):
    def nwords(board):
        return -board.nwords

    assert puzzle.solve(5, objective_function=nwords).nwords < 5


@pytest.mark.parametrize(
    ("objectives", "reason"),
    [
        (["nword"], "Did you mean 'nwords'"),
        (["wieght_r"], "Did you mean 'weight_r'"),
        ([], "at least one"),
        (["nwords", "nwords"], "twice"),
        ([3], "An objective is"),
        ([lambda board: None], "must return a number"),
        ([lambda board: float("nan")], "must return a number"),
    ],
)
def test_a_bad_objective_leaves_the_puzzle_as_it_was(puzzle, objectives, reason):
    with pytest.raises(PyzzleError, match=reason):
        puzzle.solve(1, objective_function=objectives)
    assert (puzzle.nwords, puzzle.history, len(puzzle.log)) == (0, (), 0)


def test_is_unique_shows_the_words_that_can_change_places():
    puzzle = Puzzle.from_cell(["CAT", "O..", "T.."])
    assert puzzle.is_unique is False
    assert sorted(puzzle.check().swaps[0]) == ["CAT", "COT"]
    assert Puzzle.from_cell(["CAT", "O..", "..."]).is_unique is True


def test_undecided_is_not_unique(monkeypatch):
    monkeypatch.setattr("pyzzle.kinds.skeleton.check", partial(check, budget=1))
    with pytest.warns(PyzzleWarning, match="not proven"):
        assert not Puzzle.from_cell(["CAT.", "O.I.", "W.PA"]).is_unique
