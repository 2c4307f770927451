"""Magazine grids and lattices, whose pattern is drawn before it is filled, and the steering of fills."""

import numpy as np
import pytest
from reference import assert_consistent, assert_legal, dangling_words, has_symmetry, look_ahead

from pyzzle import Dictionary, PlacementError, Puzzle, PyzzleError, PyzzleWarning, fill, generate, make_book

ENGLISH = Dictionary("english")
PLANETS = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"]


def assert_magazine_grid(puzzle, symmetry):
    assert_legal(puzzle)
    assert (puzzle.symmetry, puzzle.dense, puzzle.is_unique) == (symmetry, False, True)
    assert has_symmetry(puzzle.cell != "", symmetry)
    assert dangling_words(puzzle) == 0
    assert min(len(placement.word.cells) for placement in puzzle.board.placements) >= 3


def is_lattice(puzzle):
    lines = [
        {min(at, side - 1 - at) % 2 for p in puzzle.board.placements if p.ori == ori for at in [p.i if ori else p.j]}
        for ori, side in enumerate((puzzle.width, puzzle.height))
    ]
    return list(map(len, lines)) == [1, 1] and puzzle.board.mask.all()


def given_words(puzzle):
    return [p for p in puzzle.board.placements if set(p.positions) <= set(puzzle.givens)]


@pytest.mark.parametrize(
    ("words", "size", "symmetry"),
    [("english", (15, 15), "full"), ("english", (14, 17), "both-mirrors"), ("japanese", (15, 15), "both-mirrors")],
)
def test_a_long_list_gives_a_full_grid_with_no_dangling_word(words, size, symmetry):
    puzzle = generate(words, *size, symmetry=symmetry, seed=1, epoch=1)
    assert_magazine_grid(puzzle, symmetry)
    assert 0.57 < (puzzle.cell != "").mean() < 0.7
    assert puzzle.weight / puzzle.nwords > 4


@pytest.mark.parametrize(("side", "symmetry"), [(15, None), (14, None), (13, "full")])
def test_a_lattice_keeps_to_alternate_lines(side, symmetry):
    puzzle = generate(ENGLISH, side, lattice=True, symmetry=symmetry, seed=1, epoch=1)
    assert_magazine_grid(puzzle, symmetry or "half-turn")
    assert is_lattice(puzzle)


def test_a_pattern_goes_with_the_other_options():
    options = {"pin": [(1, 4, 1, "river")], "include": ["snowflake", "jazz"], "keyword": "quiz", "leftover": True}
    puzzle = generate(ENGLISH, 17, shape="circle", symmetry="both-mirrors", seed=1, epoch=1, **options)
    assert_magazine_grid(puzzle, "both-mirrors")
    assert "".join(puzzle.cell[4, 1:6]) == "RIVER"
    assert (sorted(puzzle.pins), puzzle.keyword) == (["jazz", "river", "snowflake"], "quiz")
    assert puzzle.leftover not in [None, *puzzle.words]


@pytest.mark.parametrize("stars", [1, 2, 3, 4, 5])
def test_one_starter_word_is_enough_at_any_level(stars):
    puzzle = generate(ENGLISH, 17, symmetry="both-mirrors", level=stars, whole_words=True, seed=1, epoch=2)
    assert_magazine_grid(puzzle, "both-mirrors")
    assert puzzle.grade().stars == stars
    (starter,) = given_words(puzzle)
    assert set(puzzle.givens) == set(starter.positions)
    assert np.abs(np.mean(starter.positions, axis=0) - 8).max() <= 3
    assert look_ahead(puzzle) <= (2 if stars > 2 else 0)


def test_a_typed_pattern_is_steered_to_five_stars():
    filled = generate(ENGLISH, 15, lattice=True, level=5, seed=1, epoch=1).board.filled
    pattern = ["".join("_" if cell else "#" for cell in row) for row in filled]
    puzzle = fill(pattern, ENGLISH, level=5, seed=2, epoch=2)
    assert (puzzle.grade().stars, len(puzzle.givens)) == (5, 0)
    assert (puzzle.board.filled == filled).all()


@pytest.mark.parametrize("symmetry", ["both-mirrors", "full"])
def test_a_fill_in_can_have_two_mirrors(symmetry):
    puzzle = generate("numbers", 13, fill_in=True, symmetry=symmetry, seed=1, epoch=1)
    assert has_symmetry(puzzle.cell != "", symmetry)
    assert sum(len(word) for word in puzzle.words) == 2 * (puzzle.cell != "").sum()


def test_a_seed_repeats_and_a_stored_lattice_stays_one(tmp_path):
    made, again = (generate(ENGLISH, 11, lattice=True, seed=3, epoch=1) for _ in range(2))
    assert made.words == again.words
    made.save(tmp_path / "a.json")
    puzzle = Puzzle.from_json(tmp_path / "a.json")
    puzzle.import_dict(ENGLISH)
    puzzle.solve(1, verbose=False)
    assert_magazine_grid(puzzle, "half-turn")
    assert is_lattice(puzzle)


@pytest.mark.parametrize(
    ("words", "options"), [("countries", {}), ("r10000", {"objective_function": "nwords", "symmetry": "left-right"})]
)
def test_the_annealer_keeps_to_a_lattice_too(words, options):
    puzzle = generate(words, 13, lattice=True, seed=1, epoch=3, **options)
    assert_consistent(puzzle)
    assert is_lattice(puzzle)
    assert has_symmetry(puzzle.cell != "", options.get("symmetry", "half-turn"))
    assert puzzle.nwords >= 12


def test_a_lattice_of_a_few_words_does_without_its_symmetry():
    with pytest.warns(PyzzleWarning) as notes:
        puzzle = generate(PLANETS, 11, lattice=True, seed=1, epoch=3)
    assert any("not symmetric" in str(note.message) for note in notes)
    assert (is_lattice(puzzle), puzzle.symmetry, puzzle.nwords > 5) == (True, None, True)


def test_the_annealer_takes_over_where_no_pattern_can_be_drawn():
    cross = [[i == 3 or j == 3 for j in range(7)] for i in range(7)]
    puzzle = generate("r10000", shape=cross, symmetry="both-mirrors", seed=1, epoch=1)
    assert (puzzle.nwords, has_symmetry(puzzle.cell != "", "both-mirrors")) == (2, True)


def test_a_list_that_is_too_short_for_full_symmetry_is_named_as_the_cause():
    with pytest.warns(PyzzleWarning, match="longer list"):
        generate("garden", 15, symmetry="full", seed=1, epoch=1)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"dense": True}, PyzzleError, "neither dense nor a fill-in"),
        ({"fill_in": True}, PyzzleError, "neither dense nor a fill-in"),
        ({"width": 9, "height": 2}, PyzzleError, "at least 3 rows"),
        ({"pin": [(1, 0, 0, "stone"), (1, 3, 0, "river")]}, PlacementError, "every other row"),
        ({"width": 9, "height": 11, "symmetry": "full"}, PyzzleError, "square"),
    ],
)
def test_what_cannot_be_a_lattice_is_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        generate(ENGLISH, lattice=True, **options)


@pytest.mark.filterwarnings("ignore:The book has")
def test_a_book_of_lattices(tmp_path):
    make_book("english", tmp_path / "book.pdf", count=2, width=11, lattice=True, seed=1, jobs=1, verbose=False)
    puzzles = [Puzzle.from_json(path) for path in tmp_path.glob("book-puzzles/*[0-9].json")]
    assert list(map(is_lattice, puzzles)) == [True, True]
