import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import assert_consistent, assert_legal, has_symmetry

from pyzzle import Dictionary, FitError, Puzzle, PyzzleError, PyzzleWarning, fit, generate, make_book

SYMMETRIES = ["half-turn", "quarter-turn", "left-right", "top-bottom", "both-mirrors", "full"]
PLANETS = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"]
WORDS = Dictionary("r10000")


def assert_symmetric(puzzle, symmetry):
    assert_legal(puzzle)
    assert puzzle.symmetry == symmetry
    assert has_symmetry(puzzle.cell != "", symmetry)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("side", [10, 11])
@pytest.mark.parametrize("dense", [False, True])
def test_a_generated_grid_is_symmetric_and_unique(symmetry, side, dense):
    puzzle = generate(WORDS, side, symmetry=symmetry, dense=dense, seed=1, epoch=1)
    assert_symmetric(puzzle, symmetry)
    assert puzzle.is_unique
    assert (puzzle.cell != "").mean() > 0.3


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_symmetry_goes_with_the_other_options(symmetry):
    options = {"pin": [(1, 2, 3, "tea")], "include": "river", "keyword": "star", "leftover": True, "level": 3}
    puzzle = generate(WORDS, 13, shape="circle", symmetry=symmetry, seed=1, epoch=3, **options)
    assert_symmetric(puzzle, symmetry)
    assert "".join(puzzle.cell[2, 3:6]) == "TEA"
    assert (sorted(puzzle.pins), puzzle.keyword, puzzle.grade().stars) == (["river", "tea"], "star", 3)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_grid_rings_a_hole_in_the_middle(symmetry):
    assert_symmetric(generate(WORDS, 17, shape="ring", symmetry=symmetry, seed=1, epoch=1), symmetry)


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
@settings(max_examples=100)
@given(
    st.lists(st.text("ABC", min_size=2, max_size=5), min_size=5, max_size=60),
    st.sampled_from(SYMMETRIES),
    st.integers(3, 8),
    st.booleans(),
    st.lists(
        st.sampled_from(["anneal", "local_search", "collapse", "kick", "add_to_limit", "drop", "pin"]), max_size=6
    ),
)
def test_any_search_ends_symmetric_whatever_came_before(words, symmetry, side, dense, operations):
    puzzle = Puzzle(side, side, symmetry=symmetry, dense=dense, seed=1)
    for name in ["import_dict", "first_solve", *operations, "anneal"]:
        try:
            if name in ("anneal", "local_search"):
                assert_symmetric(puzzle.solve(2, name, verbose=False), symmetry)
            else:
                getattr(puzzle, name)(
                    *{"import_dict": [words], "drop": [puzzle.words[:1]], "pin": [puzzle.words[-1:]]}.get(name, [])
                )
        except PyzzleError:
            continue
        assert_consistent(puzzle)
    for step in range(len(puzzle.history)):
        assert_consistent(puzzle.jump(step))


@pytest.mark.parametrize("objective", ["nwords", "ease", lambda board: board.nwords])
@pytest.mark.parametrize("optimizer", ["anneal", "local_search"])
def test_a_search_mends_what_an_edit_broke(optimizer, objective):
    puzzle = Puzzle(11, 9, symmetry="half-turn", seed=1)
    puzzle.import_dict(WORDS)
    with pytest.warns(PyzzleWarning, match="symmetry"):
        puzzle.add(1, 0, 0, "stone")
    puzzle.pin("stone")
    assert_symmetric(puzzle.solve(2, optimizer, objective, verbose=False), "half-turn")
    assert "".join(puzzle.cell[0, :5]) == "STONE"


def test_a_custom_optimizer_cannot_break_the_symmetry():
    class DropOne:
        def run_epoch(self, draft, score, rng):
            draft.drop(draft.words[-1])
            return draft

    puzzle = Puzzle(11, 11, symmetry="half-turn", seed=1)
    puzzle.import_dict("countries")
    assert_symmetric(puzzle.solve(3, DropOne(), "nwords_r", verbose=False), "half-turn")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"width": 9, "height": 11, "symmetry": "quarter-turn"}, "square"),
        ({"shape": "heart", "symmetry": "half-turn"}, "It has left-right symmetry"),
        ({"width": 8, "height": 2, "symmetry": "half-turn"}, "No connected"),
        ({"symmetry": "half turn"}, "Did you mean 'half-turn'"),
        ({"width": 7, "symmetry": "left-right", "pin": [(1, 0, 0, "stone")]}, "pinned stone must be mirrored"),
    ],
)
def test_what_cannot_be_symmetric_is_refused(options, cause):
    with pytest.raises(PyzzleError, match=cause):
        generate(WORDS, epoch=10**9, **options)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_fit_completes_the_symmetry_with_fillers(symmetry):
    with pytest.warns(PyzzleWarning, match="to complete the symmetry"):
        puzzle = fit(["cat", "mole", "otter", "badger"], filler=WORDS, symmetry=symmetry, max_size=13, seed=1, epoch=5)
    assert_symmetric(puzzle, symmetry)
    assert puzzle.unplaced == []


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_fit_needs_no_filler_where_the_lengths_allow(symmetry):
    puzzle = fit(["stone", "slate", "eagle", "elope"], symmetry=symmetry, seed=1)
    assert_symmetric(puzzle, symmetry)
    assert puzzle.nwords == 4


def test_fit_names_the_lengths_that_cannot_be_paired():
    with pytest.raises(FitError, match=r"in pairs.*length 4, 7.*filler") as refusal:
        fit(PLANETS, symmetry="half-turn")
    assert refusal.value.impossible


def test_a_book_has_symmetric_puzzles(tmp_path):
    book = make_book("countries", tmp_path / "b.pdf", 2, width=9, symmetry="left-right", level=2, jobs=1, seed=1)
    for path in book.puzzles:
        assert_symmetric(Puzzle.from_json(path), "left-right")
