"""The record that each way of making a puzzle leaves."""

import io
import pickle
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

from pyzzle import Puzzle, PyzzleError, __version__, fill, fit, generate

SAMPLES = Path(__file__).parents[1] / "samples"
PLANETS = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune", "Pluto", "Ceres", "Titan"]
PATTERN = ["____#", "_____", "_____", "_____", "#____"]
WAYS = {
    "generate": ("generate", partial(generate, "countries", 8)),
    "fit": ("fit", partial(fit, PLANETS)),
    "smallest": ("fit", partial(fit, PLANETS, smallest=True)),
    "shape": ("fit", partial(fit, PLANETS, shape="heart")),
    "symmetric fit": ("fit", partial(fit, PLANETS[:4], symmetry="half-turn", filler="english_kids")),
    "three words": ("fit", partial(fit, PLANETS[:3])),
    "fill": ("fill", partial(fill, PATTERN, "english")),
    "fill-in": ("fill_in", partial(generate, "english", 7, fill_in=True)),
    "magazine": ("magazine", partial(generate, "english", 9, symmetry="both-mirrors")),
    "lattice": ("lattice", partial(generate, "countries", 9, lattice=True)),
}

pytestmark = pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")


def reloaded(puzzle):
    class Strict(pickle.Unpickler):
        def find_class(self, module, name):
            assert (module, name) == ("pyzzle.puzzle", "Puzzle")
            return Puzzle

    return Strict(io.BytesIO(pickle.dumps(puzzle))).load()


@pytest.mark.parametrize("way", WAYS)
def test_every_way_leaves_a_record(way):
    method, make = WAYS[way]
    puzzle = make(seed=1, epoch=3)
    run, trace, log = puzzle.runs.query("kept").iloc[-1], puzzle.trace, puzzle.log
    assert (run.method, run.seed, run.version, run.outcome, run.options["epoch"]) == (method, 1, __version__, "done", 3)
    assert list(log.index) == list(range(puzzle.epoch + 1))
    assert puzzle.epoch == run.epochs >= (way != "three words")
    ours = trace[trace.run == run.name].set_index("epoch")
    assert set(range(1, run.epochs + 1)) <= set(ours.index)
    assert ours.seconds.is_monotonic_increasing
    assert 0 <= ours.seconds.min() <= ours.seconds.max() <= run.seconds
    for name in log.columns:
        assert ours[f"best_{name}"].tolist() == log[name][ours.index].tolist()
    if method == "fit":
        assert log.iloc[-1][["nwords", "area"]].tolist() == [puzzle.nwords, puzzle.width * puzzle.height]
    again = reloaded(puzzle)
    assert (again.runs.equals(puzzle.runs), again.trace.equals(trace), again.log.equals(log)) == (True, True, True)
    assert (len(puzzle.jump(1).runs), puzzle.jump(1).get_latest().trace.equals(trace)) == (0, True)


@pytest.mark.parametrize("way", ["generate", "fit"])
def test_each_start_is_traced_and_the_log_follows_the_best(way):
    puzzle = WAYS[way][1](seed=2, epoch=3, starts=3, jobs=2)
    run, starts = puzzle.runs.iloc[0], puzzle.trace.groupby("start")
    assert (run.starts, starts.epoch.max().tolist()) == (3, [3, 3, 3])
    best = starts.get_group(run.best_start)
    assert best.best_cross_count.tolist() == puzzle.log.cross_count[best.epoch].tolist()
    assert (puzzle.trace.current_cross_count != puzzle.trace.best_cross_count).any()


def test_each_solve_is_a_run_and_jump_goes_back_through_them(puzzle):
    class Idle:
        def run_epoch(self, draft, score, rng):
            return draft

    puzzle.solve(20, "local_search", ["nwords"], verbose=False)
    step = len(puzzle.history)
    puzzle.solve(2, objective_function=["fill_count"]).solve(1, Idle(), verbose=False)
    assert puzzle.runs.optimizer.tolist() == ["local_search", "anneal", "Idle"]
    assert puzzle.runs.objectives.tolist() == [("nwords",), ("fill_count",), ("fill_count",)]
    assert puzzle.trace.groupby("run").epoch.max().tolist() == [20, 22, 23]
    assert puzzle.jump(step).runs.optimizer.tolist() == ["local_search"]
    branch = puzzle.jump(step - 1)
    assert branch.trace.epoch.max() == branch.runs.epochs[0] == branch.epoch < 20
    assert branch.solve(1).runs.optimizer.tolist() == ["local_search", "anneal"]
    puzzle.reinit()
    assert puzzle.runs.empty


def test_a_further_solve_goes_on_with_the_record():
    puzzle = fill(PATTERN, "english", seed=1, epoch=1).solve(2)
    assert (puzzle.runs.method.tolist(), puzzle.runs.epochs.sum()) == (["fill", "solve"], puzzle.epoch)
    assert puzzle.log.weight.iloc[-1] == puzzle.weight


@pytest.mark.parametrize("way", ["generate", "fit", "magazine"])
def test_the_log_ends_with_the_puzzles_stars(way):
    puzzle = WAYS[way][1](seed=1, epoch=2, level=2)
    assert set(puzzle.log.stars) <= {1, 2, 3, 4, 5}
    assert puzzle.log.stars.iloc[-1] == puzzle.grade().stars == 2


def test_the_nearest_puzzle_of_a_refusal_has_every_try():
    with pytest.raises(PyzzleError) as refusal:
        fit(PLANETS[:4], level=3, seed=1, epoch=1)
    runs = refusal.value.puzzle.runs
    assert runs.attempt.tolist() == list(range(1, len(runs) + 1)) != [1]
    assert (runs.kept.any(), runs.kept.all(), "done" in set(runs.outcome)) == (True, False, False)


def test_options_are_summarised(tmp_path):
    (tmp_path / "out.txt").write_text("peru\n")
    puzzle = generate(
        "countries",
        7,
        epoch=1,
        callback=lambda board: None,
        exclude=tmp_path / "out.txt",
        filler=pd.DataFrame({"word": ["cat", "dog", "emu"]}),
        objective_function=["nwords", lambda board: 0],
    )
    options = reloaded(puzzle).runs.options[0]
    assert (options["callback"], options["filler"]) == ("<function lambda>", "<DataFrame of 3>")
    assert options["objective_function"] == ["nwords", "<function lambda>"]
    assert ("out.txt" in str(options), str(tmp_path) in str(options)) == (True, False)


def test_a_long_trace_is_thinned_and_keeps_its_ends(puzzle):
    puzzle.solve(4501, "local_search", ["nwords"], verbose=False).solve(2500, "local_search", starts=4, verbose=False)
    ends = puzzle.trace.groupby(["run", "start"]).epoch.agg(["min", "max"])
    assert 4_000 < len(puzzle.trace) <= 10_000
    assert ends.to_numpy().tolist() == [[0, 4501], *[[4501, 7001]] * 4]


def test_json_has_no_timings_and_earlier_files_have_no_runs(tmp_path):
    for name in "ab":
        (made := fit(PLANETS, seed=1, epoch=2)).export_json(tmp_path / f"{name}.json")
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()
    for puzzle in (Puzzle.from_json(tmp_path / "a.json"), pickle.loads((SAMPLES / "puzzle_v1.pickle").read_bytes())):
        assert (len(puzzle.runs), list(puzzle.runs.columns)) == (0, list(made.runs.columns))
        assert (len(puzzle.trace), list(puzzle.trace.columns)) == (0, ["run", "start", "epoch", "seconds"])
        puzzle.import_dict(PLANETS)
        assert len(puzzle.solve(1, objective_function="nwords").runs) == 1


def test_the_sample_with_runs():
    puzzle = pickle.loads((SAMPLES / "runs_v1.pickle").read_bytes())
    assert (puzzle.runs.method.tolist(), puzzle.runs.starts.tolist()) == (["fit", "solve"], [2, 1])
    assert puzzle.trace.groupby("run").epoch.max().tolist() == [3, 8]
