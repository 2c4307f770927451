from collections import Counter

import numpy as np
import pytest
from reference import assert_legal

from pyzzle import FancyPuzzle, FitError, Mask, PyzzleError, generate


@pytest.mark.filterwarnings("ignore:Too long")
def test_the_default_mixes_lengths():
    puzzle = generate("english", seed=1, epoch=5)
    lengths = Counter(map(len, puzzle.words))
    assert len(lengths) >= 5
    assert max(lengths.values()) <= 0.4 * puzzle.nwords
    assert (puzzle.cell != "").mean() >= 0.55
    assert_legal(puzzle)


def test_lengths_included_words_and_pins():
    wanted = ["Merry Christmas", "quiz", "jazz"]
    puzzle = generate("r10000", min_length=5, max_length=7, include=wanted, pin=[(0, 2, 3, "zebra")], seed=1, epoch=3)
    assert sorted(puzzle.pins) == sorted([*wanted, "zebra"])
    assert "".join(puzzle.cell[2:7, 3]) == "ZEBRA"
    assert {len(word) for word in puzzle.words if word not in wanted} == {5, 6, 7}
    assert set(wanted) < set(puzzle.solve(1).words)
    assert_legal(puzzle)


@pytest.mark.parametrize(
    ("options", "error", "reason"),
    [
        ({"include": "abcdefghijklmnop"}, FitError, "no line long enough"),
        ({"include": ["abc", "xyz"]}, FitError, "Found no place"),
        ({"min_length": 9}, PyzzleError, "No word in the list"),
        ({"min_length": 5, "max_length": 4}, PyzzleError, "max_length"),
        ({"shape": [[1, 1, 0, 1, 1]]}, PyzzleError, "2 separate pieces"),
    ],
)
def test_what_cannot_be_done_is_named(options, error, reason):
    with pytest.raises(error, match=reason):
        generate(["アイ", "イス"], epoch=1, **options)


@pytest.mark.parametrize("shape", ["heart", "star", "text:AB"])
def test_words_reach_into_the_whole_shape(shape):
    puzzle = generate("pokemon", shape=shape, seed=1, epoch=5)
    filled = np.pad(puzzle.cell != "", 1)
    near = np.any([np.roll(filled, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1)], axis=0)[1:-1, 1:-1]
    assert near[puzzle.mask].mean() > 0.95
    assert_legal(puzzle)


@pytest.mark.parametrize("words", ["pokemon", "animals"])
def test_circulation_closes_a_ring(words):
    puzzle = FancyPuzzle(Mask.named("ring", 21, 21), seed=1)
    puzzle.import_dict(words)
    puzzle.solve(20, objective_function=["circulation", "nwords"])
    assert puzzle.log.circulation.iloc[-1] == 1


def test_a_callback_follows_the_search_and_can_end_it():
    seen = []
    puzzle = generate("pokemon", seed=1, epoch=10**9, callback=lambda board: seen.append(board) or len(seen) == 3)
    assert puzzle.epoch == 3
    assert seen[-1].cell.tolist() == puzzle.cell.tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"include": 3}, "`include` must be a list"),
        ({"include": ["a"]}, "`include` takes words"),
        ({"include": [3]}, "`include` takes words"),
        ({"pin": 3}, "`pin` must be a list"),
        ({"keyword": "cat"}, "no word besides the keyword"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(PyzzleError, match=message):
        generate(["cat"], **arguments)


def test_none_means_nothing_to_include_or_pin():
    assert sorted(generate(["cat", "tab"], include=None, pin=None, epoch=1).words) == ["cat", "tab"]
