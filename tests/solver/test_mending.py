"""Exchanging words against second solutions."""

from functools import cache

import pytest

from pyzzle import Dictionary, Puzzle, generate
from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask
from pyzzle.core.word import ACROSS, DOWN, Placement, Word
from pyzzle.solver.aids.mending import mended
from pyzzle.solver.exact.checking import check


def word(text, weight=1):
    return Word(tuple(text), text, weight)


def board_of(*entries):
    return Board(full_mask(9, 9), tuple(Placement(ori, i, j, word(text)) for ori, i, j, text in entries))


def texts(board):
    return {placement.word.text for placement in board.placements}


def listed(board, *more):
    return [*(placement.word for placement in board.placements), *more]


# CAT and COW hang from the same letter, so they can change places whatever else is known.
TWINS = board_of((ACROSS, 0, 0, "CYCLE"), (DOWN, 0, 0, "CAT"), (DOWN, 0, 2, "COW"))
PLAIN = board_of((ACROSS, 0, 0, "ABCDE"), (DOWN, 0, 0, "AXA"), (DOWN, 0, 2, "CYC"))


def test_twins_are_parted_by_changing_the_word_that_they_cross():
    assert check(TWINS).status == "ambiguous"
    result = mended(TWINS, listed(TWINS, word("CUP"), word("CABLE"), word("BEE")))
    assert texts(result) == {"CABLE", "CAT", "BEE"}
    assert check(result).status == "unique"


def test_a_grid_that_deduction_fills_is_left_alone():
    assert mended(PLAIN, listed(PLAIN, word("ART", 9))) is PLAIN


@pytest.mark.parametrize("fixed", ["CYCLE", "COW"])
def test_fixed_words_stay(fixed):
    assert mended(TWINS, listed(TWINS, word("CABLE"), word("BEE")), fixed={tuple(fixed)}) is TWINS


def test_no_more_weight_is_lost_than_allowed():
    words = listed(TWINS, word("CABLE", 1), word("BEE", 0))
    assert mended(TWINS, words, most_loss=0.5) is TWINS
    assert mended(TWINS, words, most_loss=1).weight == TWINS.weight - 1
    assert mended(TWINS, words, weight_sign=-1).weight == TWINS.weight - 1


def test_a_spare_word_is_not_put_on_the_grid():
    assert "BEE" not in texts(mended(TWINS, listed(TWINS, word("CABLE"), word("BEE")), spare=[word("BEE")]))


@cache
def english():
    return Dictionary("english")


@pytest.mark.parametrize("options", [{}, {"keyword": "quiz"}])
def test_a_large_puzzle_needs_few_givens_and_keeps_what_was_asked_for(options):
    puzzle = generate(english(), 35, 35, epoch=1, seed=1, include=["ate", "ace", "age"], **options)
    assert puzzle.check().status == "unique"
    assert len(puzzle.givens) <= 0.03 * puzzle.nwords
    assert {"ATE", "ACE", "AGE"} <= texts(puzzle.board)
    assert len(texts(puzzle.board)) == puzzle.nwords
    assert all(
        puzzle.board.letters[at] == cell
        for p in puzzle.board.placements
        for at, cell in zip(p.positions, p.word.cells, strict=True)
    )


@pytest.mark.parametrize("options", [{"dense": True}, {"symmetry": "half-turn"}])
def test_only_the_words_change(options):
    puzzle = Puzzle(35, 35, seed=1, **options)
    puzzle.import_dict(english())
    puzzle.first_solve()
    before = puzzle.board
    assert check(before).status == "ambiguous"
    after = mended(before, english().vocabulary.words.values(), most_loss=before.weight)
    assert texts(after) != texts(before)
    assert len(texts(after)) == before.nwords
    assert [p.span for p in after.placements] == [p.span for p in before.placements]
    assert all(tuple(after.letters[at] for at in p.positions) == p.word.cells for p in after.placements)


@pytest.mark.filterwarnings("ignore:Some of the")
@pytest.mark.parametrize("name", ["weight", "weight_r", "own"])
def test_a_named_objective_gets_no_worse(name):
    measures = {
        "weight": lambda board: board.weight,
        "weight_r": lambda board: -board.weight,
        "own": lambda board: list(board.letters.values()).count("E"),
    }
    seen = []
    objectives = ["nwords", measures[name] if name == "own" else name]
    puzzle = generate(english(), 27, 27, epoch=1, seed=1, objective_function=objectives, callback=seen.append)
    assert puzzle.nwords == seen[-1].nwords
    if name != "own":  # Mending cannot steer by a user's objective, so its result may have been turned down.
        assert texts(puzzle.board) != texts(seen[-1])
    assert measures[name](puzzle.board) >= measures[name](seen[-1])
