import io
import pickle
from pathlib import Path

import numpy as np
import pytest
from reference import assert_legal

from pyzzle import FancyPuzzle, Puzzle, PyzzleError, PyzzleWarning

SAMPLES = Path(__file__).parents[1] / "samples"


def test_a_pickle_opens_in_another_process_and_goes_on_the_same(puzzle, tmp_path, python):
    puzzle.solve(2).to_pickle(tmp_path / "new/folder/p.pickle")
    script = "import pickle; p = pickle.load(open('new/folder/p.pickle', 'rb')).solve(1, verbose=False)"
    result = python("-c", script + "; print(p.cell.tolist(), p.log.to_dict(), p.history)")
    puzzle.solve(1)
    assert result.stdout == f"{puzzle.cell.tolist()} {puzzle.log.to_dict()} {puzzle.history}\n"


def test_a_pickle_names_no_class_but_the_puzzles():
    named = []

    class Watcher(pickle.Unpickler):
        def find_class(self, module, name):
            named.append((module, name))
            return super().find_class(module, name)

    puzzle = FancyPuzzle(np.ones((8, 8), dtype=bool), seed=np.int64(1))
    puzzle.import_dict({"cat": np.float32(1.5), "act": 2, "tact": 3})
    puzzle.solve(1, objective_function=["weight", "circulation", lambda board: board.filled.mean()]).shrink()
    Watcher(io.BytesIO(pickle.dumps(puzzle))).load()
    assert named == [("pyzzle.puzzle", "FancyPuzzle")]


def test_a_lambda_objective_leaves_its_column(puzzle):
    puzzle.solve(1, objective_function=[lambda board: board.nwords % 7, "nwords"])
    reloaded = pickle.loads(pickle.dumps(puzzle))
    assert reloaded.log.equals(puzzle.log)
    with pytest.warns(PyzzleWarning, match="without objective_1"):
        reloaded.solve(1)
    assert reloaded.log.objective_1.isna().tolist() == [False, False, True]


def test_a_newer_pickle_is_refused(puzzle):
    with pytest.raises(PyzzleError, match="newer"):
        Puzzle.__new__(Puzzle).__setstate__(puzzle.__getstate__() | {"format_version": 99})


def test_the_sample_of_format_1():
    puzzle = pickle.loads((SAMPLES / "puzzle_v1.pickle").read_bytes())
    assert puzzle.cell.tolist() == Puzzle.from_json(SAMPLES / "puzzle_v1.json").cell.tolist()
    assert puzzle.jump(0).get_latest().cell.tolist() == puzzle.cell.tolist()
    assert (puzzle.pins, list(puzzle.log.columns), len(puzzle.log)) == (["ice cream"], ["weight", "objective_2"], 4)
    assert_legal(puzzle.solve(1, objective_function="nwords"))


def test_the_samples_of_a_finished_puzzle_in_format_1():
    pickled = pickle.loads((SAMPLES / "finished_v1.pickle").read_bytes())
    for puzzle in (pickled, Puzzle.from_json(SAMPLES / "finished_v1.json")):
        assert (puzzle.keyword, puzzle.leftover, puzzle.language, puzzle.pins) == ("tea", "flan", "en", ["ice cream"])
        assert (puzzle.givens, puzzle.keyword_cells) == ([(6, 3)], [(6, 0), (6, 7), (1, 6)])
        assert puzzle.is_unique


def test_the_samples_of_a_list_and_a_mask_in_format_1():
    words, mask = pickle.loads((SAMPLES / "list_and_mask_v1.pickle").read_bytes())
    assert (words.word, words.weight, words.clue, "キヤベツ" in words) == (["きゃべつ"], [2], ["やさい"], True)
    assert np.asarray(mask).tolist() == [[True, True], [True, False]]
