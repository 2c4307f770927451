"""`fit` chooses its frame: a near-square box that suits the paper, or the smallest size of a shape."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from reference import assert_legal

from pyzzle import Dictionary, FitError, Mask, Puzzle, PyzzleError, PyzzleWarning, fit, make_book
from pyzzle.cli import app
from pyzzle.core.interlock import dangling_count

NAMES = """Emma Olivia Noah Liam Sophie Lucas Amelia Henry Grace Oscar Chloe Daniel Ruby Ethan Alice Thomas Nora
Samuel Clara Martin""".split()  # noqa: SIM905
QUICK = {"seed": 1, "epoch": 3}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "names.txt").write_text("\n".join(NAMES), encoding="utf-8")


def assert_holds(puzzle, words):
    assert (puzzle.nwords, puzzle.unplaced) == (len(words), [])
    assert_legal(puzzle)


def is_near_square(puzzle):
    return 3 * max(puzzle.width, puzzle.height) <= 4 * min(puzzle.width, puzzle.height)


def test_the_default_box_is_near_square_and_better_interlocked_than_the_smallest():
    words = Dictionary("weather").word[::3]
    best, least = (fit(words, seed=1, epoch=12, smallest=smallest) for smallest in (False, True))
    assert_holds(best, words)
    assert is_near_square(best)
    assert dangling_count(best.board) < dangling_count(least.board)
    assert least.cell.size <= best.cell.size <= 1.3 * least.cell.size


def test_a_long_word_stretches_the_box_no_further_than_it_must():
    puzzle = fit([*NAMES[:9], "Wolfeschlegelsteinhausen"], **QUICK)
    assert puzzle.width == 24 > 2 * puzzle.height


@pytest.mark.parametrize(("flags", "is_upright"), [("", True), ("--landscape", False), ("--two-up", False)])
def test_the_box_lies_as_the_page_does(flags, is_upright):
    app(f"fit names.txt --seed 1 --epochs 3 -o a.svg -o a.json {flags}".split(), standalone_mode=False)
    puzzle = Puzzle.from_json("a.json")
    assert is_near_square(puzzle)
    assert puzzle.width <= puzzle.height if is_upright else puzzle.width >= puzzle.height


def test_a_book_in_large_print_keeps_its_sizes_and_its_puzzles(recwarn):
    options = {"fit": True, "jobs": 1, "verbose": False, "seed": 1, "epoch": 10}
    book = make_book([Dictionary("weather").word[::3]], "a.pdf", large_print=True, **options)
    assert not [note for note in recwarn if "smaller" in str(note.message)]
    puzzle = Puzzle.from_json(book.puzzles[0])
    assert puzzle.width <= min(puzzle.height, 17)
    assert make_book([Dictionary("weather").word[::3]], "a.pdf", paper="a4", **options).puzzles == book.puzzles


def test_names_reach_both_lobes_and_the_point_of_a_small_heart():
    puzzle = fit(NAMES, shape="heart", seed=1, epoch=12)
    assert_holds(puzzle, NAMES)
    filled, mask, middle = puzzle.board.filled, puzzle.board.mask, puzzle.width // 2
    assert Mask(mask) == Mask.named("heart", puzzle.width, puzzle.height)
    assert mask[-1].sum() < mask[-2].sum()
    assert filled[:4, : middle - 1].any() and filled[:4, middle + 2 :].any() and filled[-3:].any()
    assert filled.sum() > 0.42 * mask.sum()
    puzzle.solve(1, verbose=False)
    assert_holds(puzzle, NAMES)
    assert (puzzle.board.mask == mask).all()


def test_a_shape_takes_a_level_a_keyword_and_a_leftover():
    puzzle = fit(NAMES, shape="diamond", level=2, keyword="cheers", leftover=True, **QUICK)
    assert Mask(puzzle.board.mask) == Mask.named("diamond", puzzle.width, puzzle.height)
    assert (puzzle.nwords, puzzle.grade().stars, puzzle.check().status) == (len(NAMES) - 1, 2, "unique")
    assert puzzle.keyword and puzzle.leftover


def test_a_shape_keeps_its_symmetry_and_refuses_another():
    with pytest.warns(PyzzleWarning, match="filler"):
        puzzle = fit(NAMES[:6], shape="heart", symmetry="left-right", filler="english_kids", **QUICK)
    assert {name.upper() for name in NAMES[:6]} <= {word.upper() for word in puzzle.words}
    assert (puzzle.board.filled == puzzle.board.filled[:, ::-1]).all() and not puzzle.board.mask.all()
    with pytest.raises(PyzzleError, match="does not have half-turn symmetry"):
        fit(NAMES, shape="heart", symmetry="half-turn")


def test_a_shape_that_is_too_small_names_the_words_and_keeps_the_nearest():
    with pytest.raises(FitError, match="Found no place for") as refusal:
        fit(NAMES[:10], shape="heart", max_size=8, seed=1, epoch=1)
    assert refusal.value.puzzle.nwords == 10 - len(refusal.value.words)
    with pytest.warns(PyzzleWarning, match="Left out"):
        puzzle = fit(NAMES, shape="heart", max_size=12, allow_missing=True, **QUICK)
    assert puzzle.width <= 12 and puzzle.unplaced and not puzzle.board.mask.all()
    with pytest.raises(FitError, match="no line within 13×13 that is long enough for 'Christophorus'"):
        fit(["Christophorus", "Ruth"], shape=".##..\n##...\n.###.\n...##", max_size=13)
    with pytest.raises(FitError, match="cannot be drawn within 4×4"):
        fit(["Ann", "Ian"], shape="star", max_size=4)


def test_an_image_in_pieces_is_joined_for_a_book_too():
    image = Image.new("L", (90, 50), 255)
    for left in (0, 50):
        ImageDraw.Draw(image).rectangle((left, 0, left + 39, 49), fill=0)
    image.save("two.png")
    with pytest.raises(PyzzleError, match="2 separate pieces"):
        fit(NAMES, shape="two.png")
    book = make_book(["names.txt"], "a.pdf", fit=True, shape="two.png", join=True, jobs=1, verbose=False, **QUICK)
    puzzle = Puzzle.from_json(book.puzzles[0])
    assert puzzle.nwords == len(NAMES) and not puzzle.board.mask.all()
    assert all(half.any() for half in np.array_split(puzzle.board.filled, 2, axis=1))


def test_a_steered_layout_keeps_a_good_box():
    words = Dictionary("kitchen").word[::3]
    puzzle = fit(words, level=4, seed=1, epoch=6)
    assert_holds(puzzle, words)
    assert puzzle.grade().stars == 4 and is_near_square(puzzle)


def test_a_level_out_of_reach_names_the_words_in_its_way():
    with pytest.raises(PyzzleError, match=r"a length of its own .* 'attic'") as refusal:
        fit(["at", "cat", "tact", "attic"], level="hard", epoch=1)
    assert refusal.value.puzzle.nwords == 4
