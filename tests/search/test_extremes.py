import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import assert_legal

from pyzzle import Board, Dictionary, Puzzle, PyzzleError, PyzzleWarning, fit, generate
from pyzzle.core.mask import full_mask
from pyzzle.core.objectives import DEFAULT_OBJECTIVES
from pyzzle.core.word import Placement, Word
from pyzzle.search.engine import cache
from pyzzle.search.problem import SearchProblem, WordPool

pytestmark = pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")

WEIGHTS = st.sampled_from([0, 1, 3, -1, 1e-300, 1e9, 1e10, -1e10, 1e100, -1e100])
LISTS = st.dictionaries(st.text("ABCD", min_size=2, max_size=7), WEIGHTS, min_size=1, max_size=30)
OBJECTIVES = st.sampled_from([None, "weight", "weight_r", "nwords", "cross_count", "fill_count_r", "ease,weight"])
SIDES = st.sampled_from([1, 2, 3, 4, 5, 8, 13])


@st.composite
def requests(draw):
    width, height, words = draw(SIDES), draw(SIDES), draw(LISTS)
    holes = (
        draw(st.sets(st.tuples(st.integers(0, height - 1), st.integers(0, width - 1)), max_size=5))
        if draw(st.booleans())
        else ()
    )
    place = st.tuples(
        st.integers(0, 1), st.integers(0, height // 2), st.integers(0, width // 2), st.sampled_from(list(words))
    )
    symmetry = draw(st.sampled_from([None, None, None, "half-turn", "quarter-turn", "left-right"]))
    # Both at once would add a minute of compiling to the run with bounds checks.
    level = None if symmetry else draw(st.sampled_from([None, None, None, 1, 4, 5]))
    return {
        "words": words,
        "shape": [[(i, j) not in holes for j in range(width)] for i in range(height)],
        "pin": draw(st.lists(place, max_size=2)) if draw(st.booleans()) else [],
        "include": draw(st.lists(st.sampled_from(list(words)), max_size=1)),
        "objective_function": draw(OBJECTIVES),
        "dense": draw(st.booleans()),
        "symmetry": symmetry,
        "level": level,
        "seed": draw(st.integers(0, 99)),
        "epoch": 2,
    }


@settings(max_examples=300)
@given(requests())
def test_any_request_gives_a_legal_grid_or_a_refusal(request):
    try:
        puzzle = generate(**request)
    except PyzzleError:
        return
    assert_legal(puzzle)
    assert {word for *_, word in request["pin"]} | set(request["include"]) <= set(puzzle.words)


@given(LISTS, SIDES, SIDES, st.booleans())
def test_any_fit_gives_a_legal_grid_or_a_refusal(words, width, height, dense):
    try:
        puzzle = fit(words, max_size=(width, height), allow_missing=True, dense=dense, seed=1, epoch=1)
    except PyzzleError:
        return
    assert_legal(puzzle)
    assert puzzle.width <= width and puzzle.height <= height


@pytest.mark.long
def test_no_index_leaves_its_array(python, tmp_path):
    """Numba fixes bounds checking when it compiles, so the properties run again in a process of their own."""
    # Level 1 compiles fastest: without any optimizing, there is far more code to emit.
    environment = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "1", "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    run = python("-m", "pytest", __file__, "-q", "-p", "no:cacheprovider", "-k", "any_ or heavy", **environment)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "deselected" in run.stdout and list(tmp_path.glob("cache/**/*.nbc"))


@pytest.mark.parametrize("heavy", [1e10, 1e100])
@pytest.mark.parametrize("seed", range(1, 6))
def test_very_heavy_words_give_a_legal_grid(heavy, seed):
    words = dict.fromkeys(["cat", "cow", "tea", "rat"], 1) | dict.fromkeys(["horse", "mouse", "sheep"], heavy)
    puzzle = generate(words, 5, epoch=5, seed=seed, objective_function="weight")
    assert_legal(puzzle)
    assert puzzle.weight >= heavy
    assert_legal(generate(words, 5, epoch=5, seed=seed))


def test_an_included_word_outranks_very_heavy_ones():
    words = dict.fromkeys(["ab", "ba", "cab"], 1) | dict.fromkeys(["horse", "mouse", "sheep", "house", "shore"], 1e50)
    assert "cab" in generate(words, 5, include="cab", objective_function="weight", epoch=2, seed=1).words


@pytest.mark.parametrize(
    "places",
    [
        [(1, 0, 0, "CAT"), (0, 0, 1, "COW")],
        [(1, 0, 0, "CAT"), (1, 1, 0, "COW")],
        [(1, 0, 0, "CAT"), (1, 0, 3, "COW")],
        [(1, 0, 0, "CAT"), (1, 0, 0, "CA")],
        [(1, 0, 4, "CAT")],
        [(1, 0, 0, "CA"), (1, 1, 0, "OT"), (0, 0, 0, "CO"), (0, 0, 1, "AT")],
    ],
)
def test_an_illegal_grid_does_not_leave_the_kernels(places):
    placements = tuple(Placement(ori, i, j, Word(tuple(text), text)) for ori, i, j, text in places)
    board, rng = Board(full_mask(6, 6), placements), np.random.default_rng(0)
    engine = SearchProblem.of(board, WordPool({}), DEFAULT_OBJECTIVES, frozenset(), rng).engine(board, rng)
    with pytest.raises(RuntimeError, match="illegal grid"):
        engine.board()


@pytest.mark.parametrize("damage", [lambda content: b"", lambda content: content[:500] + bytes(9) + content[509:]])
def test_only_intact_files_stay_in_the_cache(tmp_path, damage):
    files = [tmp_path / f"entry.load_1-5.py311.{suffix}" for suffix in ("nbi", "1.nbc")]
    for file in files:
        file.write_bytes(b"code" * 500)
    cache.record_checksums(tmp_path, "load_1")
    files[1].write_bytes(damage(files[1].read_bytes()))
    cache.discard_damaged(tmp_path, "load_1")
    assert [file.exists() for file in files] == [True, False]


def test_a_damaged_cache_is_compiled_again(python, tmp_path):
    (kernels := tmp_path / "kernels").mkdir()
    (kernels / "tiny.py").write_text(
        "from pyzzle.search.engine.compiling import kernel\n@kernel\ndef twice(n): return 2 * n"
    )
    script = "from kernels.tiny import twice; print(twice(21))"
    assert python("-c", script).stdout == "42\n"
    files = list(kernels.glob("__pycache__/*.nb[ic]"))
    assert files
    for file in files:
        file.write_bytes(b"")
    assert python("-c", script).stdout == "42\n"
    assert all(file.read_bytes() for file in files)


@pytest.mark.parametrize(("answer", "epochs"), [(np.True_, 1), (True, 1), (np.False_, 3), (7, 3), (None, 3)])
def test_a_callback_ends_the_search_with_any_true_boolean(answer, epochs):
    assert generate("countries", 7, epoch=3, callback=lambda board: answer).epoch == epochs


@pytest.mark.filterwarnings("error::pyzzle.PyzzleWarning")
def test_only_words_that_the_user_can_change_are_reported_as_too_long():
    for words in ("english", Dictionary.dataset.countries, Dictionary(Dictionary("kotowaza")) - "x"):
        Puzzle(9, 9).import_dict(words)
    for words in (Dictionary("countries").word, Dictionary("fukui") + "abcdefghijkl"):
        with pytest.warns(PyzzleWarning, match="Too long"):
            Puzzle(9, 9).import_dict(words)
