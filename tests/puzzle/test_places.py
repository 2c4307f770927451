import contextlib
import copy
import pickle
import warnings
from itertools import product

import numpy as np
import pytest

from pyzzle import Mask, PlacementError, Puzzle, PyzzleError, PyzzleWarning
from pyzzle.core.rules import unmatched

WORDS = ["".join(letters) for length in (2, 3, 4) for letters in product("abc", repeat=length)]


def filled(seed, **frame):
    puzzle = Puzzle(8, 8, seed=seed, **frame)
    puzzle.import_dict(WORDS)
    return puzzle.first_solve()


def accepted_by_add(puzzle, word):
    """Try every cell and direction, and keep those that `add` takes and that cross a word."""
    found, trial = {}, copy.copy(puzzle)
    for ori, i, j in product((0, 1), range(puzzle.height), range(puzzle.width)):
        try:
            trial.add(ori, i, j, word)
        except PlacementError:
            continue
        crossings = len(word) - len(trial.board.letters) + len(puzzle.board.letters)
        trial = copy.copy(puzzle)
        if crossings or not puzzle.nwords:
            found[ori, i, j] = crossings
    return found


@pytest.mark.parametrize("frame", [{}, {"dense": True}, {"mask": np.array(Mask.named("circle", 8))}], ids=list)
@pytest.mark.parametrize("seed", range(2))
def test_places_are_all_that_add_accepts(seed, frame):
    full, total = filled(seed, **frame), 0
    for step in (0, 2, 6, len(full.history)):
        puzzle = full.jump(step)
        for word in ("ab", "cab", "abca", "bacab", "xay"):
            places = puzzle.places(word)
            assert {place[:3]: place.crossings for place in places} == accepted_by_add(puzzle, word)
            assert [place.crossings for place in places] == sorted((p.crossings for p in places), reverse=True)
            total += len(places) * bool(step)
    assert total


@pytest.mark.parametrize("symmetry", ["half-turn", "quarter-turn", "left-right", "both-mirrors", "full"])
def test_every_place_keeps_the_symmetry(symmetry):
    puzzle = Puzzle(9, 9, symmetry=symmetry)
    puzzle.import_dict([*WORDS, "ccccacccc"])
    with warnings.catch_warnings(action="ignore"):
        puzzle.add("abcbabcba")
    places = puzzle.places("bab")
    assert places
    for place in places:
        trial = copy.copy(puzzle)
        with warnings.catch_warnings(action="error"):
            trial.add(place)
        assert (unmatched(trial.board), trial.nwords) == ([], puzzle.nwords + 1 + len(place.partners))


def test_a_partner_is_named_and_its_lack_is_the_cause():
    puzzle = Puzzle(5, 5, symmetry="half-turn")
    puzzle.add("level")
    with pytest.raises(PlacementError, match=r"half-turn symmetry needs.*add\(0, 2, 0, 'lid'\)"):
        puzzle.add("lid")
    puzzle.import_dict(["level", "owl"])
    with pytest.warns(PyzzleWarning, match="Added 'owl' too"):
        puzzle.add("lid")
    assert unmatched(puzzle.board) == []


def test_add_takes_the_best_place_in_any_form():
    start = Puzzle.from_cell(["C.T..", "A.E..", "R.A..", ".....", "....."])
    best = start.places("cat")[0]
    assert (best[:3], best.crossings) == ((1, 0, 0), 2)
    for arguments in (["cat"], [["cat"]], [best], [[best]], best, [1, 0, 0, "cat"]):
        puzzle = copy.copy(start)
        puzzle.add(*arguments)
        assert pickle.loads(pickle.dumps(puzzle)).cell[0].tolist() == ["C", "A", "T", "", ""]
    start.add(word="cat")
    assert start.nwords == 3


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("cat", "already placed"),
        ("a", "from 2 to 60 cells"),
        ("catalog", "7 cells, and the longest line of the grid has 4"),
        ("dog", "shares no letter"),
        ("oat", "run off"),
    ],
)
def test_the_cause_is_named_and_nothing_changes(word, cause):
    puzzle = Puzzle.from_cell(["CAT.", "....", "...."])
    assert puzzle.places(word) == []
    assert cause in str(puzzle.places(word))
    with pytest.raises(PlacementError, match=cause):
        puzzle.add(word)
    assert puzzle.nwords == 1


def test_several_words_are_added_in_turn_or_not_at_all():
    puzzle = Puzzle(7, 7)
    with pytest.raises(PlacementError, match="'zzz'"):
        puzzle.add("cat", "zzz")
    puzzle.add("cat", "tea")
    assert (puzzle.words, len(puzzle.board.letters)) == (["cat", "tea"], 5)


@pytest.mark.parametrize("optimizer", ["local_search", "anneal"])
def test_jump_finds_the_grid_of_each_epoch(puzzle, optimizer):
    objectives = ["nwords", "fill_count"]
    puzzle.solve(4, optimizer, objectives)
    puzzle.collapse()
    puzzle.kick()
    puzzle.solve(3, optimizer)
    for epoch, row in puzzle.log.iterrows():
        then = puzzle.jump(epoch=epoch)
        assert [then.nwords, then.board.filled.sum()] == row[objectives].tolist()
        assert (then.epoch, then.log.index[-1], then.get_latest().epoch) == (epoch, epoch, 7)
    reloaded = pickle.loads(pickle.dumps(puzzle.jump(epoch=2)))
    assert (reloaded.epoch, reloaded.log.index[-1], reloaded.jump(epoch=7).nwords) == (2, 2, puzzle.nwords)
    with pytest.raises(PyzzleError, match="epochs 0 to 7"):
        puzzle.jump(epoch=8)
    with pytest.raises(PyzzleError, match="either"):
        puzzle.jump(1, epoch=1)


def test_an_epoch_that_changed_nothing_has_the_edits_before_it():
    puzzle = Puzzle(5, 5, seed=1)
    puzzle.import_dict(["cat", "cot"])
    puzzle.solve(2, "local_search", ["nwords"])
    puzzle.add("zt")
    puzzle.pin(puzzle.words)
    puzzle.solve(2, "local_search")
    assert [puzzle.jump(epoch=epoch).nwords for epoch in range(5)] == puzzle.log["nwords"].tolist() == [2, 2, 2, 3, 3]


def test_an_epoch_that_the_history_did_not_keep_is_refused(puzzle, monkeypatch):
    monkeypatch.setattr("pyzzle.search.incumbent._MOST_EVENTS", -1000)  # Every change then replaces those before it.
    puzzle.solve(30, "local_search", ["nwords", "fill_count"])
    kept = []
    for epoch, row in puzzle.log.iterrows():
        with contextlib.suppress(PyzzleError):
            then = puzzle.jump(epoch=epoch)
            assert [then.nwords, then.board.filled.sum()] == row.tolist()
            kept.append(epoch)
    assert (kept[0], kept[-1]) == (0, 30)
    with pytest.raises(PyzzleError, match="did not keep the grid"):
        puzzle.jump(epoch=min(set(range(30)).difference(kept)))
