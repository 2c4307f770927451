import pickle

import pytest

from pyzzle import PyzzleError


def test_stepping_through_the_history(puzzle):
    puzzle.solve(20, "local_search", verbose=False)
    assert {event.cause for event in puzzle.history} == {"first_solve", "collapse", "kick", "add_to_limit"}
    assert [puzzle.jump(step).nwords for step in range(4)] == [0, 1, 2, 3]
    assert puzzle.jump(1).get_next(2).get_prev().nwords == 2
    assert puzzle.jump(0).get_prev().nwords == 0
    latest = puzzle.jump(1).get_latest()
    assert latest.cell.tolist() == puzzle.get_next().cell.tolist() == puzzle.cell.tolist()
    assert latest.log.equals(puzzle.log)
    with pytest.raises(PyzzleError, match="at most"):
        puzzle.jump(len(puzzle.history) + 1)


def test_an_earlier_puzzle_has_the_log_of_its_time(puzzle):
    puzzle.solve(30, "local_search", verbose=False)
    earlier = puzzle.get_prev()
    assert earlier.epoch < puzzle.epoch
    assert earlier.log.equals(puzzle.log.loc[: earlier.epoch])


def test_editing_an_earlier_puzzle_starts_its_own_future(puzzle):
    history = puzzle.first_solve().history
    branch = puzzle.jump(2)
    branch.drop(branch.words[1])
    assert (branch.get_latest().nwords, len(branch.get_latest().history)) == (1, 3)
    assert puzzle.history == history


def test_pins_survive_a_trip_to_the_past(puzzle):
    last = puzzle.first_solve().words[-1]
    puzzle.pin(last)
    assert puzzle.jump(1).pins == []
    earlier = puzzle.jump(1)
    earlier.pin(earlier.words)
    earlier.kick()
    assert earlier.get_latest().pins == [puzzle.words[0], last]


@pytest.mark.parametrize(("optimizer", "epochs"), [("anneal", 105), ("local_search", 6000)])
def test_a_long_search_leaves_a_small_pickle(puzzle, optimizer, epochs):
    puzzle.solve(epochs, optimizer, ["nwords"], verbose=False)
    assert len(puzzle.history) < (2_000 if optimizer == "anneal" else 11_000)
    assert len(pickle.dumps(puzzle)) < 500_000
    assert puzzle.get_latest().cell.tolist() == puzzle.cell.tolist()
