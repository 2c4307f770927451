import copy
import signal
import threading
from pathlib import Path

import numpy as np
import pytest
from reference import assert_legal, words_that_still_fit

from pyzzle import Dictionary, Puzzle, PyzzleError, PyzzleWarning

OPTIMIZERS = ["anneal", "local_search"]


def test_a_second_first_solve_points_to_reinit(puzzle):
    first = puzzle.first_solve().cell
    with pytest.raises(PyzzleError, match="reinit"):
        puzzle.first_solve()
    puzzle.reinit()
    assert (puzzle.nwords, puzzle.history, len(puzzle.log)) == (0, (), 0)
    assert (puzzle.first_solve().cell != first).any()
    puzzle.reinit(all=True)
    with pytest.raises(PyzzleError, match="import_dict"):
        puzzle.first_solve()


def test_heavier_words_are_placed_by_preference():
    names = Dictionary.dataset.pokemon.word
    puzzle = Puzzle(15, 15, seed=1)
    puzzle.import_dict({name: 10 if k % 4 == 0 else 1 for k, name in enumerate(names)})
    heavy = set(names[::4])
    assert len(heavy.intersection(puzzle.first_solve().words)) > puzzle.nwords / 2
    assert len(heavy.intersection(puzzle.solve(3).words)) > puzzle.nwords * 0.8


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("objectives", [["nwords", "cross_count"], ["fill_count", "ease"], ["difficulty", "nwords_r"]])
def test_solve_improves_and_carries_on(puzzle, optimizer, objectives):
    puzzle.solve(20 if optimizer == "local_search" else 3, optimizer, objectives, verbose=False)
    done = puzzle.epoch
    puzzle.solve(2, optimizer, verbose=False)
    rows = [tuple(row) for row in puzzle.log.to_numpy()]
    assert list(puzzle.log.index) == list(range(done + 3))
    assert rows == sorted(rows)
    assert rows[-1] > rows[0]
    assert_legal(puzzle)


def test_an_objective_that_turns_on_the_set_of_lengths_reaches_its_best(puzzle):
    puzzle.solve(20, objective_function=["difficulty", "nwords"], verbose=False)
    assert len(set(map(len, puzzle.words))) == 1
    assert puzzle.nwords > 10


def test_reversed_objectives_shrink_the_puzzle(puzzle):
    assert puzzle.solve(2, objective_function=["nwords_r"]).nwords == 1


def test_later_objectives_become_new_columns(puzzle):
    log = puzzle.solve(2, objective_function=["nwords"]).solve(2, objective_function=["fill_count"]).log
    assert list(log.columns) == ["nwords", "fill_count"]
    assert log.fill_count.isna().tolist() == [True, True, True, False, False]
    assert log.nwords[4] == puzzle.nwords


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_result_depends_on_the_seed_and_not_on_jobs(puzzle, optimizer):
    one, two = (copy.copy(puzzle).solve(3, optimizer, starts=3, jobs=jobs, verbose=False) for jobs in (1, 2))
    assert (one.cell == two.cell).all()
    assert one.history == two.history
    assert one.log.equals(two.log)


def test_the_global_generator_supplies_the_seed_and_is_not_reseeded():
    np.random.seed(1)
    first, second = Puzzle(5, 5).seed, Puzzle(5, 5).seed
    np.random.seed(1)
    Puzzle(5, 5, seed=9)
    assert Puzzle(5, 5).seed == first != second


def test_a_short_local_search_reports_each_epoch(puzzle, capsys):
    puzzle.solve(30, "local_search", ["nwords"])
    lines = capsys.readouterr().out.splitlines()
    verdicts = [line.split()[2] for line in lines if line.startswith("Epoch")]
    assert set(verdicts) == {"Improved", "Replaced", "Stayed"}
    assert [verdict == "Improved" for verdict in verdicts] == (puzzle.log.nwords.diff()[1:] > 0).tolist()
    assert len(lines) == 30 + puzzle.height * (30 - verdicts.count("Stayed"))


def test_a_long_search_shows_a_bar_in_a_terminal_unless_silenced(puzzle, capsys, monkeypatch):
    puzzle.solve(optimizer="local_search", time_limit=0.6)
    assert "%|" not in capsys.readouterr().err
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    puzzle.solve(optimizer="local_search", time_limit=0.6)
    shown = capsys.readouterr()
    assert (shown.out, "%|" in shown.err) == ("", True)
    puzzle.solve(5, "local_search", verbose=False).solve(time_limit=0.4, verbose=False)
    assert tuple(capsys.readouterr()) == ("", "")


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interrupted_search_keeps_its_best(puzzle, jobs):
    before = puzzle.solve(0).nwords
    once = threading.Lock()

    def interrupter(board):
        if board.nwords > before and once.acquire(blocking=False):
            signal.raise_signal(signal.SIGINT)
        return 0

    with pytest.warns(PyzzleWarning, match="interrupted"):
        puzzle.solve(10**9, objective_function=["nwords", interrupter], starts=2, jobs=jobs)
    assert puzzle.log.nwords.iloc[-1] == puzzle.nwords > before
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert_legal(puzzle)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_pinned_words_stay_and_are_joined_up(puzzle, optimizer):
    puzzle.add([(1, 0, 0, "ピカチュウ"), (1, 8, 6, "リザードン")])
    pinned = set(puzzle.board.placements)
    puzzle.pin(puzzle.words)
    puzzle.solve(5, optimizer, verbose=False)
    assert pinned < set(puzzle.board.placements)
    assert_legal(puzzle)


def test_pins_that_cannot_be_joined_are_named():
    puzzle = Puzzle(5, 5, seed=1)
    puzzle.import_dict(["cat", "dog"])
    puzzle.add((1, 0, 0, "cat"), (1, 4, 0, "dog"))
    puzzle.pin("cat", "dog")
    with pytest.raises(PyzzleError, match="connect the pinned words cat, dog"):
        puzzle.solve(1)
    puzzle.unpin("dog")
    with pytest.warns(PyzzleWarning, match="Took off dog"):
        assert puzzle.solve(1).words == ["cat"]


def test_a_word_that_left_the_list_but_not_the_grid_is_named(puzzle):
    banned = puzzle.first_solve().words[0]
    with pytest.warns(PyzzleWarning, match=f"not in this list: {banned}"):
        puzzle.import_dict(Dictionary.dataset.pokemon - banned)


def test_a_grid_shrunk_below_every_word():
    puzzle = Puzzle(9, 9)
    puzzle.import_dict(["abcdef"])
    puzzle.add(1, 0, 0, "ab")
    with pytest.warns(PyzzleWarning, match="Too long"):
        puzzle.shrink()
    puzzle.reinit()
    with pytest.raises(PyzzleError, match="short enough"):
        puzzle.solve()


def test_an_earlier_objective_that_fails_costs_only_its_column(puzzle):
    first = puzzle.solve(0, objective_function=lambda board: 0).nwords
    puzzle.solve(0, objective_function=lambda board: 1 // (board.nwords <= first))
    with pytest.warns(PyzzleWarning, match="ZeroDivisionError"):
        log = puzzle.solve(1, objective_function="nwords").log
    assert log.iloc[-1].isna().to_dict() == {"objective_1": False, "objective_2": True, "nwords": False}


def test_a_users_optimizer(puzzle):
    class Rebuild:
        def run_epoch(self, draft, score, rng):
            draft.collapse()
            draft.kick()
            draft.add_to_limit()
            return draft

    puzzle.solve(40, Rebuild(), ["nwords"])
    assert puzzle.log.nwords.is_monotonic_increasing
    assert puzzle.nwords > puzzle.log.nwords[0]
    assert {event.cause for event in puzzle.history} == {"first_solve", "Rebuild"}
    assert_legal(puzzle)


def test_an_alphabet_larger_than_the_bitsets():
    rng = np.random.default_rng(1)
    words = {"".join(map(chr, 0x4E00 + rng.integers(700, size=rng.integers(2, 5)))) for _ in range(2000)}
    puzzle = Puzzle(8, 8, seed=1, dense=True)
    puzzle.import_dict(sorted(words))
    puzzle.solve(1).add_to_limit()
    # Rare letters share a bitset. A false match would break a crossing, and a missed one would leave room for a word.
    assert_legal(puzzle)
    assert list(words_that_still_fit(puzzle, words)) == []


def test_a_first_solution_of_two_letter_words_still_spreads_over_a_large_grid():
    rng = np.random.default_rng(1)
    words = {"".join(map(chr, 0x4E00 + rng.integers(300, size=rng.integers(2, 7)))) for _ in range(10_000)}
    for seed in range(5):
        puzzle = Puzzle(60, 60, seed=seed)
        puzzle.import_dict(sorted(words))
        assert (puzzle.first_solve().cell != "").mean() > 0.35


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"optimizer": "aneal"}, "Did you mean 'anneal'"),
        ({"optimizer": 3}, "run_epoch"),
        ({"epoch": -1}, "epoch"),
        ({"epoch": 1.5}, "epoch"),
        ({"time_limit": float("nan")}, "time limit"),
        ({"starts": 0}, "starts"),
        ({"jobs": 0}, "jobs"),
    ],
)
def test_bad_arguments(puzzle, arguments, reason):
    with pytest.raises(PyzzleError, match=reason):
        puzzle.solve(**arguments)


SMALL_SEARCH = """
import numpy as np, pyzzle
from pyzzle.core.objectives import MEASURES, resolve
from pyzzle.search.problem import SearchProblem, WordPool
words = pyzzle.Dictionary("at to no on an ant tan ton not oat note tone neat ten net tea eat one".split())
for dense in (False, True):
    puzzle, rng = pyzzle.Puzzle(5, 4, seed=1, dense=dense), np.random.default_rng(1)
    puzzle.import_dict(words)
    print(puzzle.solve(20, "local_search", verbose=False).cell.tolist())
    pool, objectives = WordPool(words.vocabulary.words), resolve("interlock", MEASURES)
    engine = SearchProblem.of(puzzle.board, pool, objectives, frozenset(), rng).engine(puzzle.board, rng)
    engine.anneal(500, 0.4)
    print(engine.best_board().letters)
"""


def test_the_kernels_do_the_same_with_the_jit_off(python):
    compiled, plain = (python("-c", SMALL_SEARCH, NUMBA_DISABLE_JIT=flag) for flag in "01")
    assert compiled.returncode == plain.returncode == 0, plain.stderr
    assert compiled.stdout == plain.stdout


def test_without_a_writable_cache_it_compiles_anyway_and_says_so(python):
    script = "import pyzzle; p = pyzzle.Puzzle.from_cell(['AB', '..', 'CD']); p.kick(); print(p.nwords)"
    blocked = {"NUMBA_CACHE_DIR": str(Path(__file__) / "x"), "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator"}
    result = python("-c", script, **blocked)
    assert (result.stdout, result.stderr.count("Compiling")) == ("1\n", 1)
