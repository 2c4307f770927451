import random
from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from pyzzle.core.word import Word
from pyzzle.solver.aids import givens
from pyzzle.solver.aids.givens import Givens, choose_givens
from pyzzle.solver.exact.checking import check
from solver.test_solver import board_of, brute_force, puzzles, seeded, spare_words


def is_unique(board, positions, spare=()):
    slots, words = [p.positions for p in board.placements], {p.word.cells for p in board.placements} | set(spare)
    found = brute_force(slots, words, {at: board.letters[at] for at in positions})
    return next(found) and next(found, None) is None


def as_words(spare):
    return [Word(cells, "".join(cells)) for cells in sorted(spare)]


@seeded
@given(puzzles(), spare_words)
def test_check_with_spare_words_agrees_with_brute_force(puzzle, spare):
    board, positions = puzzle
    result = check(board, positions, spare=as_words(spare))
    assert result.status == ("unique" if is_unique(board, positions, spare) else "ambiguous")
    moved = {old: new for cycle in result.swaps for new, old in zip(cycle, cycle[1:] + cycle[:1], strict=True)}
    assert bool(moved) == (result.status == "ambiguous")
    letters = {at: board.letters[at] for at in positions}
    for placement in board.placements:
        for at, letter in zip(placement.positions, moved.get(placement.word.text, placement.word.text), strict=True):
            assert letters.setdefault(at, letter) == letter


@seeded
@given(puzzles(), spare_words, st.integers(0, 3))
def test_letters_are_enough_and_each_is_needed(puzzle, spare, seed):
    board, avoid = puzzle
    chosen = choose_givens(board, spare=as_words(spare), avoid=avoid, seed=seed)
    assert (chosen is not None) == is_unique(board, board.letters.keys() - avoid, spare)
    if chosen:
        assert chosen.minimal
        assert chosen.positions.isdisjoint(avoid)
        assert is_unique(board, chosen.positions, spare)
        assert not any(is_unique(board, chosen.positions - {at}, spare) for at in chosen.positions)
        assert chosen == choose_givens(board, spare=as_words(spare), avoid=avoid, seed=seed)


@seeded
@given(puzzles())
def test_starter_words_are_whole_and_each_is_needed(puzzle):
    board, avoid = puzzle
    allowed = [set(p.positions) for p in board.placements if set(p.positions).isdisjoint(avoid)]
    chosen = choose_givens(board, avoid=avoid, whole_words=True)
    assert (chosen is not None) == is_unique(board, set().union(*allowed))
    assume(chosen)
    starters = [cells for cells in allowed if cells <= chosen.positions]
    assert set().union(*starters) == chosen.positions
    assert is_unique(board, chosen.positions)
    for starter in starters:
        rest = set().union(*(cells for cells in starters if cells is not starter))
        assert rest == chosen.positions or not is_unique(board, rest)


def test_only_a_letter_that_differs_is_given():
    board = board_of("CAT", "O..", "T..")
    assert choose_givens(board, avoid=[(0, 1)]) == Givens(frozenset({(1, 0)}), True)
    assert choose_givens(board, avoid=[(0, 1), (1, 0)]) is None


@pytest.mark.parametrize("rows", [["..."], ["CAT"], ["CATS", "O...", "T..."]])
def test_a_unique_grid_needs_none(rows):
    assert choose_givens(board_of(*rows)) == Givens(frozenset(), True)


def test_extra_givens_stand_in_for_a_long_proof(monkeypatch):
    monkeypatch.setattr(givens, "_PROOF_STEPS", 0)
    monkeypatch.setattr(givens, "_PROOF_STEPS_PER_SLOT", 0)
    board = board_of("ABC.JKL", "D.E.M.N", "FGH.OPQ")
    assert choose_givens(board).minimal  # A second, longer look settles it.
    monkeypatch.setattr(givens, "_SECOND_LOOK_STEPS", 0)
    chosen = choose_givens(board)
    assert not chosen.minimal
    assert is_unique(board, chosen.positions)


def test_hundreds_of_like_words_are_told_apart():
    words = list(map("".join, product("ABCDEF", repeat=3)))
    random.Random(0).shuffle(words)
    board = board_of(*("." * 40 if i % 2 else "".join(words.pop() + "." for _ in range(10)) for i in range(30)))
    chosen = choose_givens(board)
    assert chosen.minimal
    assert check(board, chosen.positions).status == "unique"
