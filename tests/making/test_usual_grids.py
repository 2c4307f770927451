"""Japanese dense grids, and the grid that a codeword has by default."""

import string
from collections import Counter

import numpy as np
import pytest

from pyzzle import Dictionary, PlacementError, fill, generate

JAPANESE, ENGLISH = Dictionary("japanese"), Dictionary("english")
ALPHABET = set(string.ascii_uppercase)


def letters_of(puzzle):
    return set(puzzle.board.letters.values())


def is_open(puzzle):
    return np.array(puzzle.cell) != ""


def weights_of(puzzle):
    return [placement.word.weight for placement in puzzle.board.placements]


def pattern_of(puzzle):
    return ["".join("_" if cell else "#" for cell in row) for row in is_open(puzzle)]


def assert_japanese(puzzle):
    mask = puzzle.board.mask
    blocks, corners = mask & ~is_open(puzzle), ([0, 0, -1, -1], [0, -1, 0, -1])
    assert not (blocks[1:] & blocks[:-1]).any()
    assert not (blocks[:, 1:] & blocks[:, :-1]).any()
    assert not blocks[corners].any()
    assert blocks.sum() <= mask.sum() / 4
    assert puzzle.check().status == "unique"


def test_a_japanese_fill_in_keeps_the_conventions_and_has_familiar_words():
    puzzle = generate(JAPANESE, 11, fill_in=True, seed=1)
    assert_japanese(puzzle)
    lengths = Counter(len(placement.word.cells) for placement in puzzle.board.placements)
    assert 0 < lengths[2] < 0.4 * lengths.total()
    assert (~is_open(puzzle)).mean() > 0.18
    assert min(weights_of(puzzle)) > 1
    assert (is_open(puzzle) == is_open(puzzle)[::-1, ::-1]).all()


@pytest.mark.parametrize(
    "options",
    [
        {"width": 8, "height": 10},
        {"width": 9, "symmetry": "quarter-turn"},
        {"width": 13, "shape": "heart"},
        {"width": 9, "level": 2},
    ],
)
def test_a_japanese_fill_in_takes_the_usual_options(options):
    assert_japanese(generate(JAPANESE, fill_in=True, seed=1, epoch=1, **options))


def test_a_japanese_fill_in_has_its_named_words_and_keyword():
    named = ["ウメ", "ランドセル"]
    puzzle = generate(JAPANESE, 11, fill_in=True, include=named, keyword="ハルカゼ", seed=1, epoch=1)
    assert_japanese(puzzle)
    assert set(named) <= set(puzzle.words)
    assert puzzle.record.keyword.spelling == "ハルカゼ"


def test_a_pinned_word_may_not_put_a_block_in_a_corner():
    with pytest.raises(PlacementError, match="both a letter and a block"):
        generate(JAPANESE, 9, fill_in=True, pin=[(1, 0, 1, "サクラ")])


def test_a_japanese_pattern_stays_through_fill_and_a_further_search():
    puzzle = generate(JAPANESE, 9, fill_in=True, seed=1, epoch=0)
    pattern = pattern_of(puzzle)
    assert pattern_of(fill(pattern, JAPANESE, seed=2, epoch=1)) == pattern
    puzzle.solve(epoch=1, verbose=False)
    assert pattern_of(puzzle) == pattern


def test_codewords_are_half_turn_lattices_with_the_whole_alphabet_in_various_familiar_words():
    puzzles = [generate(ENGLISH, 13, kind="codeword", seed=seed) for seed in range(3)]
    for puzzle in puzzles:
        assert letters_of(puzzle) == ALPHABET
        assert (is_open(puzzle) == is_open(puzzle)[::-1, ::-1]).all()
        assert not is_open(puzzle)[1::2, 1::2].any()
        assert min(weights_of(puzzle)) > 1
        assert np.mean(weights_of(puzzle)) >= 3.8
    assert not set.intersection(*({word for word in puzzle.words if set(word) & set("qz")} for puzzle in puzzles))


def test_a_filled_codeword_has_the_whole_alphabet_and_keeps_it_in_a_further_search():
    pattern = pattern_of(generate(ENGLISH, 15, lattice=True, seed=1, epoch=0))
    puzzle = fill(pattern, ENGLISH, kind="codeword", seed=1)
    assert letters_of(puzzle) == ALPHABET
    puzzle.solve(epoch=1, verbose=False)
    assert (letters_of(puzzle), pattern_of(puzzle)) == (ALPHABET, pattern)


def test_a_japanese_codeword_is_dense_and_writes_small_kana_large():
    puzzle = generate(JAPANESE, 11, kind="codeword", include=["キャンプ"], seed=1)
    assert_japanese(puzzle)
    assert "キャンプ" in puzzle.words
    assert letters_of(puzzle).isdisjoint("ァィゥェォッャュョ")


def test_stated_options_come_before_the_grid_of_a_codeword():
    mirrored = is_open(generate(ENGLISH, 11, kind="codeword", symmetry="left-right", seed=1, epoch=1))
    assert (mirrored == mirrored[:, ::-1]).all()
    dense = generate(ENGLISH, 7, kind="codeword", fill_in=True, seed=1, epoch=1)
    assert sum(map(len, dense.words)) == 2 * is_open(dense).sum()
    assert not is_open(generate(JAPANESE, 11, kind="codeword", lattice=True, seed=1, epoch=1))[1::2, 1::2].any()
    assert "nwords" in generate(ENGLISH, 7, kind="codeword", objective_function="nwords", seed=1, epoch=1).log


@pytest.mark.parametrize(("words", "options"), [("animals_english", {}), (JAPANESE, {"symmetry": "left-right"})])
def test_a_codeword_that_can_have_no_pattern_gets_a_free_grid(words, options):
    puzzle = generate(words, 12, kind="codeword", seed=1, epoch=1, **options)
    assert len(puzzle.words) > 8
    assert puzzle.check().status == "unique"
