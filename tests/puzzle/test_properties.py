import pickle

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from reference import assert_consistent, assert_legal, words_that_still_fit

from pyzzle import FancyPuzzle, PyzzleError

pytestmark = pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")

WORDS = st.text("ABCア", min_size=2, max_size=5)
LISTS = st.dictionaries(WORDS, st.sampled_from([0, 1, 2.5, -3, 1000]), min_size=1, max_size=40)
OBJECTIVES = st.lists(
    st.sampled_from(["weight", "nwords", "cross_count_r", "fill_count", "weight_r", "ease", "circulation"]),
    min_size=1,
    max_size=3,
    unique=True,
)
PLACEMENTS = st.tuples(st.integers(0, 1), st.integers(0, 5), st.integers(0, 5), WORDS)
BARE = ["first_solve", "collapse", "kick", "add_to_limit", "shrink", "reinit"]
OPERATIONS = st.one_of(
    st.tuples(st.sampled_from(BARE), st.none()),
    st.tuples(st.just("add"), st.lists(PLACEMENTS, min_size=1, max_size=2)),
    st.tuples(st.sampled_from(["drop", "pin", "jump"]), st.integers(0, 99)),
    st.tuples(st.sampled_from(["anneal", "local_search"]), OBJECTIVES),
    st.tuples(st.just("import_dict"), LISTS),
)


@st.composite
def puzzles(draw, dense=None):
    width, height = draw(st.integers(2, 8)), draw(st.integers(2, 8))
    holes = draw(st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=3))
    mask = [[(i, j) not in holes for j in range(width)] for i in range(height)]
    puzzle = FancyPuzzle(mask, seed=draw(st.integers(0, 99)), dense=draw(st.booleans()) if dense is None else dense)
    words = draw(LISTS)
    try:
        puzzle.import_dict(words)
    except PyzzleError:
        assume(False)
    return puzzle, words


def apply(puzzle, name, argument):
    if name == "jump":
        return puzzle.jump(argument % (len(puzzle.history) + 1))
    if name in ("anneal", "local_search"):
        pinned = {p for p in puzzle.board.placements if p.word.spelling in puzzle.pins}
        assert_legal(puzzle.solve(2, name, argument, verbose=False))
        assert pinned <= set(puzzle.board.placements)
    elif name in ("drop", "pin"):
        getattr(puzzle, name)(puzzle.words[argument % puzzle.nwords] if puzzle.nwords else "AB")
    else:
        getattr(puzzle, name)(*([] if argument is None else [argument]))
    return puzzle


@settings(max_examples=150)
@given(puzzles(), st.lists(OPERATIONS, min_size=3, max_size=10))
def test_any_operations_keep_the_grid_and_its_history_consistent(made, operations):
    puzzle, _ = made
    for name, argument in operations:
        before = puzzle.board, puzzle.history
        try:
            puzzle = apply(puzzle, name, argument)
        except PyzzleError:
            assert (puzzle.board, puzzle.history) == before
        assert_consistent(puzzle)
    for step in range(len(puzzle.history)):
        assert_consistent(puzzle.jump(step))
    assert puzzle.jump(len(puzzle.history)).cell.tolist() == puzzle.cell.tolist()
    reloaded = pickle.loads(pickle.dumps(puzzle))
    assert reloaded.history == puzzle.history
    assert reloaded.log.equals(puzzle.log)


@given(puzzles(), OBJECTIVES, st.sampled_from(["anneal", "local_search"]))
def test_a_solved_puzzle_is_legal_and_never_worse(made, objectives, optimizer):
    puzzle, words = made
    puzzle.solve(3, optimizer, objectives, verbose=False)
    assert_legal(puzzle)
    assert set(puzzle.words) <= set(words)
    rows = [tuple(row) for row in puzzle.log.to_numpy()]
    assert rows == sorted(rows)


@given(puzzles(dense=False))
def test_first_solve_stops_only_when_no_word_fits(made):
    puzzle, words = made
    puzzle.first_solve()
    assert_legal(puzzle)
    assert list(words_that_still_fit(puzzle, words)) == []
