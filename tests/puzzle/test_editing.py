import numpy as np
import pytest
from reference import assert_consistent, filled, pieces

from pyzzle import Dictionary, FancyPuzzle, PlacementError, Puzzle, PyzzleError, PyzzleWarning


def rows_of(puzzle):
    return ["".join(letter or "." for letter in row) for row in puzzle.cell]


@pytest.mark.parametrize(
    ("placement", "reason"),
    [
        ((1, 3, 3, "door"), "outside the 6×5 grid"),
        ((0, -1, 0, "ace"), "outside the 6×5 grid"),
        ((1, 4, 3, "dog"), "outside the mask"),
        ((0, 0, 0, "dog"), "holds C, not D"),
        ((1, 3, 0, "cat"), "already placed"),
        ((1, 0, 3, "dog"), "longer run CATDOG"),
        ((1, 1, 2, "dog"), "form TD"),
        ((1, 0, 0, "cats"), "swallow CAT"),
        ((1, 0, 1, "at"), "longer run CAT"),
        ((1, 3, 0, "a"), "two cells"),
        ((2, 3, 0, "dog"), "ori 0 for down"),
        ((1, 3.5, 0, "dog"), "ori 0 for down"),
    ],
)
def test_add_refuses_with_the_reason(placement, reason):
    mask = np.ones((5, 6), dtype=bool)
    mask[4, 5] = False
    puzzle = FancyPuzzle(mask)
    puzzle.add(1, 0, 0, "CAT")
    with pytest.raises(PlacementError, match=reason):
        puzzle.add(*placement)
    assert puzzle.words == ["CAT"]
    assert len(puzzle.history) == 1


BLOCK = [(1, 0, 0, "at"), (1, 1, 0, "no"), (0, 0, 0, "an"), (0, 0, 1, "to")]


def test_a_block_needs_dense_and_is_added_whole():
    with pytest.raises(PlacementError, match="dense=True"):
        Puzzle(3, 3).add(BLOCK)
    puzzle = Puzzle(3, 3, dense=True)
    with pytest.raises(PlacementError):
        puzzle.add(BLOCK[:3])
    assert puzzle.nwords == 0
    puzzle.add(BLOCK)
    assert rows_of(puzzle) == ["AT.", "NO.", "..."]
    for step in range(len(puzzle.history)):
        assert_consistent(puzzle.jump(step))


def test_drop_names_the_words_in_the_way():
    puzzle = Puzzle.from_cell(["U..", "SIT", ".T."])
    with pytest.raises(PlacementError, match="US and IT"):
        puzzle.drop("sit")
    with pytest.raises(PlacementError, match="not on the grid"):
        puzzle.drop("US", "THEM")
    puzzle.drop(["SIT", "US"])
    assert rows_of(puzzle) == ["...", ".I.", ".T."]
    assert_consistent(puzzle.get_prev())


def test_add_takes_the_spelling_and_weight_from_the_list():
    puzzle = Puzzle(9, 9)
    puzzle.import_dict({"ice cream": 4, "tea": 1})
    puzzle.add(1, 0, 0, "ICECREAM")
    assert (puzzle.words, puzzle.weight) == (["ice cream"], 4)
    puzzle.import_dict({"ice cream": 9})
    assert puzzle.weight == puzzle.get_latest().weight == 9


def test_collapse_kick_and_refill(puzzle):
    puzzle.first_solve().collapse()
    sizes = pieces(filled(puzzle.cell))
    assert len(sizes) > 1
    puzzle.kick()
    assert pieces(filled(puzzle.cell)) == [max(sizes)]
    kept = set(puzzle.words)
    puzzle.add_to_limit()
    assert kept < set(puzzle.words)


def test_shrink_crops_and_can_be_stepped_over():
    puzzle = Puzzle.from_cell([".....", "..CAT", "..O..", "....."])
    puzzle.shrink()
    assert rows_of(puzzle) == ["CAT", "O.."]
    assert puzzle.jump(2).cell.shape == (4, 5)
    assert rows_of(puzzle.jump(0).get_latest()) == ["CAT", "O.."]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Puzzle(0, 5), "width must be"),
        (lambda: Puzzle(5, 301), "1 to 300"),
        (lambda: Puzzle(5, 5, seed=-1), "seed"),
        (lambda: Puzzle(5, 5, name=3), "name must be text"),
        (lambda: Puzzle(3, 2, mask=np.ones((3, 2))), "2 wide and 3 high"),
        (lambda: FancyPuzzle([[True, True], [True]]), "ragged"),
        (lambda: FancyPuzzle(np.zeros((3, 3), dtype=bool)), "all False"),
        (lambda: Puzzle(5, 5).first_solve(), "import_dict"),
        (lambda: Puzzle(5, 5).import_dict(Dictionary()), "empty"),
        (lambda: Puzzle(5, 5).import_dict("pokemn"), "Did you mean 'pokemon'"),
        (lambda: Puzzle(3, 3).import_dict(["apple", "pear"]), "'pear', has 4"),
    ],
)
def test_bad_input_names_the_cause(make, reason):
    with pytest.raises(PyzzleError, match=reason):
        make()


def test_words_too_long_are_reported():
    with pytest.warns(PyzzleWarning, match="Too long.*'banana'"):
        Puzzle(5, 5).import_dict(["apple", "banana"])
