import json
import random
from itertools import islice, product
from pathlib import Path
from string import ascii_letters

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pyzzle.core.board import Board, with_placements
from pyzzle.core.mask import full_mask
from pyzzle.core.rules import runs
from pyzzle.errors import PyzzleError
from pyzzle.solver.exact.checking import Check, check, uniqueness
from pyzzle.solver.exact.depth_first import fillings, other_filling
from pyzzle.solver.exact.problem import FillingProblem
from pyzzle.solver.exact.steps import OutOfBudgetError, StepBudget

REFERENCE = Path(__file__).parents[3] / "shared/reference/uniqueness.json"
seeded = settings(derandomize=True, deadline=None, max_examples=300)


def find_filling(problem, budget):
    return next(fillings(problem, budget), None)


def count_fillings(problem, budget, limit=None):
    return len(list(islice(fillings(problem, budget), limit)))


def board_of(*rows):
    letters = {(i, j): letter for i, row in enumerate(rows) for j, letter in enumerate(row) if letter != "."}
    return Board(full_mask(len(rows[0]), len(rows)), tuple(runs(letters)), dense=True)


def brute_force(slots, words, letters):
    if not slots:
        yield ()
        return
    for word in words:
        written = dict(zip(slots[0], word, strict=False))
        if len(word) == len(slots[0]) and all(letters.get(at, c) == c for at, c in written.items()):
            for rest in brute_force(slots[1:], words - {word}, letters | written):
                yield word, *rest


def assert_swaps_give_another_filling(board, givens, swaps):
    moved = {old: new for cycle in swaps for new, old in zip(cycle, cycle[1:] + cycle[:1], strict=True)}
    assert moved
    assert len(moved) == sum(map(len, swaps))
    assert all(old != new for old, new in moved.items())
    letters = {at: board.letters[at] for at in givens}
    for placement in board.placements:
        for at, letter in zip(placement.positions, moved.get(placement.word.text, placement.word.text), strict=True):
            assert letters.setdefault(at, letter) == letter


@st.composite
def puzzles(draw):
    """Small boards, dense or in islands, of so few letters that many are ambiguous."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    while True:
        width, height, alphabet = rng.randint(2, 6), rng.randint(2, 5), "ABCD"[: rng.randint(2, 4)]
        rows = [[rng.choice(alphabet) if rng.random() < 0.7 else "." for _ in range(width)] for _ in range(height)]
        board = board_of(*rows)
        if 0 < board.nwords == len({p.word.cells for p in board.placements}) <= 9:
            return board, rng.sample(sorted(board.letters), rng.choice([0, 0, 1, 2]))


spare_words = st.sets(st.text("ABC", min_size=2, max_size=4).map(tuple), max_size=5)


@seeded
@given(puzzles())
def test_check_agrees_with_brute_force(puzzle):
    board, givens = puzzle
    slots, words = [p.positions for p in board.placements], {p.word.cells for p in board.placements}
    count = len(list(brute_force(slots, words, {at: board.letters[at] for at in givens})))
    result = check(board, givens)
    if count == 1:
        assert result == Check("unique")
    else:
        assert result.status == "ambiguous"
        assert_swaps_give_another_filling(board, givens, result.swaps)
    for budget in (0, 30, 100):
        assert check(board, givens, budget=budget) in (result, Check("undecided"))


@seeded
@given(puzzles(), spare_words, st.integers(0, 1))
def test_fillings_agree_with_brute_force_with_spare_and_missing_words(puzzle, spare, missing):
    board, givens = puzzle
    slots, letters = [p.positions for p in board.placements], {at: board.letters[at] for at in givens}
    words = [p.word.cells for p in board.placements[missing:]] + sorted(spare)
    expected = sorted(brute_force(slots, set(words), letters))
    assume(len(expected) < 2000)
    problem = FillingProblem(slots, words, letters)
    assert sorted(fillings(problem, StepBudget())) == expected
    assert count_fillings(problem, StepBudget()) == len(expected)
    assert count_fillings(problem, StepBudget(), limit=2) == min(2, len(expected))
    assert find_filling(problem, StepBudget()) in (expected or [None])
    if expected:
        assert other_filling(problem, expected[0], StepBudget()) in (expected[1:] or [None])


def test_words_can_change_places_around_a_shared_letter():
    assert check(board_of("アイアイ", "ン..ン", "ザ..ド", "イス..")).swaps[0] == ("アンザイ", "アイアイ")


@pytest.mark.parametrize(
    ("givens", "status"),
    [([], "ambiguous"), ([(0, 0), (0, 2), (2, 0)], "ambiguous"), ([(0, 1)], "unique"), ([(1, 0)], "unique")],
)
def test_only_a_letter_that_differs_settles_a_swap(givens, status):
    assert check(board_of("CAT", "O..", "T.."), givens).status == status


def test_three_words_rotate_though_no_two_swap():
    board = board_of("ABZ", "...", "AYC", "...", "XBC")
    givens = [(0, 0), (2, 2), (4, 1)]
    (cycle,) = check(board, givens).swaps
    assert cycle == ("ABZ", "XBC", "AYC")


def test_a_symmetric_shape_can_be_transposed():
    board = board_of("ABC", "D.E", "FGH")
    assert {frozenset(cycle) for cycle in check(board).swaps} == {
        frozenset({"ABC", "ADF"}),
        frozenset({"CEH", "FGH"}),
    }
    assert check(board, [(0, 1)]).status == "unique"


@pytest.mark.parametrize("row", ["...", "CAT"])
def test_empty_and_one_word_grids_are_unique(row):
    assert check(board_of(row), budget=0) == Check("unique")
    assert uniqueness(board_of(row)) == 1


def test_the_objective_is_one_only_for_a_unique_grid():
    assert uniqueness(board_of("CATS", "O...", "T...")) == 1
    assert uniqueness(board_of("CAT", "O..", "T..")) == 0


def test_running_out_of_budget_is_undecided():
    assert check(board_of("CATS", "O...", "T..."), budget=1) == Check("undecided")
    slots = [[(i, 0), (i, 1)] for i in range(16)]
    with pytest.raises(OutOfBudgetError):
        count_fillings(FillingProblem(slots, product("ABCD", repeat=2)), StepBudget(10_000))


def test_swaps_and_messages_use_spellings():
    board = board_of("CAT", "O..", "T..")
    named = [p._replace(word=p.word._replace(spelling=p.word.text.title())) for p in board.placements]
    assert "Cot and Cat" in str(check(with_placements(board, named)))
    assert "exactly one" in str(Check("unique"))
    assert "budget" in str(Check("undecided"))
    crowded = str(Check("ambiguous", (("a\x1b[2J", "b", "c"),) * 500))
    assert "1,485 more words" in crowded
    assert "\x1b" not in crowded


def test_bad_givens_and_budgets_are_refused():
    board = board_of("CAT", "O..", "T..")
    with pytest.raises(PyzzleError, match=r"\(1, 1\) is in no word"):
        check(board, [(1, 1)])
    with pytest.raises(PyzzleError, match="in no word"):
        FillingProblem([[(0, 0), (0, 1)]], [("A", "B")], {(5, 5): "A"})
    for budget in (-1, 0.5, None):
        with pytest.raises(PyzzleError, match="budget"):
            check(board, budget=budget)


def test_the_largest_grid_is_decided():
    words = map("".join, product("ABCDEFGHIJKL", repeat=4))
    rows = ["." * 300 if i % 2 else "".join(next(words) + "." for _ in range(60)) for i in range(300)]
    board = board_of(*rows)
    assert board.nwords == 9000
    assert_swaps_give_another_filling(board, [], check(board).swaps)
    assert check(board, board.letters.keys()).status == "unique"


def test_a_search_may_go_deeper_than_the_recursion_limit():
    # Each slot chooses between two words of its own, so each needs an assumption.
    firsts = [chr(0x4E00 + n) for n in range(1100)]
    slots = [[(n, 0), (n, 1)] for n in range(1100)]
    problem = FillingProblem(slots, product(firsts, "AB"), {(n, 0): first for n, first in enumerate(firsts)})
    assert [word[0] for word in find_filling(problem, StepBudget())] == firsts


@pytest.mark.skipif(not REFERENCE.exists(), reason="needs the shared reference grids")
def test_reference_grids():
    for grid in json.loads(REFERENCE.read_text("utf-8")):
        board = board_of(*grid["rows"])
        result = check(board)
        assert result.status == ("unique" if grid["unique"] else "ambiguous")
        if not grid["unique"]:
            assert_swaps_give_another_filling(board, [], result.swaps)


def test_a_changed_crossing_is_found_among_hundreds_of_settled_words():
    words = map("".join, product("JKLMN", repeat=4))
    rows = ["." * 100 if i % 2 else "".join(next(words) + "." for _ in range(20)) for i in range(40)]
    board = board_of(*rows, *(row.ljust(100, ".") for row in ("ABC", "D.E", "FGH")))
    givens = [(i, j) for i, j in board.letters if i < 40]
    assert_swaps_give_another_filling(board, givens, check(board, givens).swaps)
    assert check(board, [*givens, (40, 1)]).status == "unique"


def test_check_agrees_with_counting_on_grids_too_large_for_brute_force():
    rng, statuses = random.Random(1), set()
    for _ in range(40):
        # Twelve rings of four words each, all of one length.
        rows = [
            [rng.choice(ascii_letters) if cell == "#" else "." for cell in row * 12] for row in ("###.", "#.#.", "###.")
        ]
        board = board_of(*rows)
        words = [p.word.cells for p in board.placements]
        if len(set(words)) < len(words):
            continue
        givens = {(0, j): board.letters[0, j] for j in rng.sample(range(1, 48, 4), rng.choice([11, 12]))}
        problem = FillingProblem([p.positions for p in board.placements], words, givens)
        status = check(board, givens).status
        assert status == ("unique" if count_fillings(problem, StepBudget(), limit=2) == 1 else "ambiguous")
        statuses.add(status)
    assert statuses == {"unique", "ambiguous"}
