"""The default search of a small grid, which runs two chains at once."""

import subprocess
import sys
import threading
import time

import pytest

from pyzzle import generate
from pyzzle.search.optimizers.annealing import Annealing


def test_a_seed_gives_one_puzzle_whichever_chain_is_slower(monkeypatch):
    run_epoch, puzzles, threads = Annealing.run_epoch, [], set()

    def delayed(*arguments):
        threads.add(is_main := threading.current_thread() is threading.main_thread())
        time.sleep(0.03 * (is_main == main_is_slower))
        run_epoch(*arguments)

    monkeypatch.setattr(Annealing, "run_epoch", delayed)
    for main_is_slower in (True, False):  # noqa: B007
        puzzles.append(generate("countries", 7, seed=1))
    assert threads == {True, False}
    assert puzzles[0].board.placements == puzzles[1].board.placements
    assert puzzles[0].log.equals(puzzles[1].log)


def test_the_two_chains_are_one_start_with_one_callback_an_epoch():
    callers = []
    puzzle = generate("countries", 7, seed=1, callback=lambda _: callers.append(threading.current_thread()))
    assert callers == [threading.main_thread()] * puzzle.epoch
    assert puzzle.runs[["optimizer", "starts", "epochs"]].values.tolist() == [["anneal", 1, puzzle.epoch]]


def test_a_callback_ends_both_chains():
    before = set(threading.enumerate())
    assert generate("countries", 7, seed=1, callback=lambda _: True).epoch == 1
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("options", [{"epoch": 2}, {"time_limit": 0.1}, {"objective_function": "weight"}, {"level": 1}])
def test_a_stated_search_keeps_to_one_thread(options, monkeypatch):
    run_epoch, threads = Annealing.run_epoch, set()

    def noted(*arguments):
        threads.add(threading.current_thread())
        run_epoch(*arguments)

    monkeypatch.setattr(Annealing, "run_epoch", noted)
    generate("countries", 6, seed=1, **options)
    assert threads == {threading.main_thread()}


def test_a_pdf_does_not_wait_for_matplotlib(tmp_path):
    making = "pyzzle.generate('countries', 7, seed=1, epoch=1).save(sys.argv[1])"
    program = f"import sys, pyzzle; {making}; assert 'matplotlib' not in sys.modules"
    subprocess.run([sys.executable, "-c", program, tmp_path / "puzzle.pdf"], check=True)
