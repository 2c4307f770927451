import pickle
import signal
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import assert_legal, count_fillings, slots_of

from pyzzle import Puzzle, PyzzleError, PyzzleWarning, fit, generate

pytestmark = pytest.mark.filterwarnings("ignore:Too long")

PLANETS = ["MERCURY", "VENUS", "EARTH", "MARS", "JUPITER", "SATURN", "URANUS", "NEPTUNE", "PLUTO", "MOON"]


def assert_unique_with_no_idle_given(puzzle):
    extra = [puzzle.leftover.upper()] if puzzle.leftover else []
    assert_legal(puzzle)
    assert count_fillings(puzzle, extra_words=extra) == 1
    for idle in puzzle.givens:
        assert count_fillings(puzzle, set(puzzle.givens) - {idle}, extra) == 2


@pytest.mark.filterwarnings("ignore:Left out")
@given(st.lists(st.text("ABC", min_size=2, max_size=4), min_size=2, max_size=12, unique=True), st.booleans())
def test_generate_and_fit_always_give_one_solution(words, dense):
    words = ["ABC", "CAB", *(word for word in words if word not in ("ABC", "CAB"))]  # One word is no puzzle.
    assert_unique_with_no_idle_given(generate(words, 6, 5, dense=dense, seed=1, epoch=1))
    assert_unique_with_no_idle_given(fit(words[:4] + words[8:], dense=dense, allow_missing=True, seed=1, epoch=1))


def test_an_equally_good_grid_is_preferred_to_givens():
    searched, delivered = [], []
    for seed in range(8):
        boards = []
        puzzle = generate(
            "english", 7, max_length=4, objective_function="nwords", seed=seed, epoch=2, callback=boards.append
        )
        assert puzzle.nwords >= boards[-1].nwords
        assert puzzle.get_latest().cell.tolist() == puzzle.cell.tolist()
        searched.append(Puzzle.from_cell(boards[-1].cell).is_unique)
        delivered.append(not puzzle.givens)
    assert sum(delivered) > sum(searched)


def test_givens_count_and_outlast_an_addition():
    puzzle = Puzzle.from_cell(["CAT", "O..", "T.."]).make_unique()
    assert puzzle.givens in ([(0, 1)], [(1, 0)])
    assert puzzle.is_unique and puzzle.jump(0).get_latest().givens == puzzle.givens
    assert len(puzzle.make_unique(min_givens=3).givens) == 3
    assert sorted(puzzle.make_unique(whole_words=True).givens) in list(slots_of(puzzle.cell))
    givens = puzzle.givens
    puzzle.add(1, 2, 0, "TO")
    assert puzzle.givens == givens


def test_saving_an_ambiguous_problem_warns(tmp_path):
    puzzle = Puzzle.from_cell(["CAT", "O..", "T.."])
    with pytest.warns(PyzzleWarning, match="make_unique"):
        puzzle.save(tmp_path / "bare.png")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        puzzle.make_unique().save(tmp_path / "given.png")
    assert (tmp_path / "bare.png").read_bytes() != (tmp_path / "given.png").read_bytes()


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("words", ["english", "pokemon"])
def test_a_level_is_delivered(words, level):
    puzzle = generate(words, level=level, seed=1, epoch=2)
    assert (puzzle.grade().level, puzzle.is_unique) == (level, True)
    steps = puzzle.explain()
    assert sorted(step.word for step in steps) == sorted(puzzle.words)
    assert puzzle.explain(solved=[steps[0].word])[0].word != steps[0].word


def test_a_level_out_of_reach_says_why():
    with pytest.raises(PyzzleError, match=r"no hard puzzle.*share lengths"):
        fit(["at", "cat", "tact", "attic"], level="hard", seed=1)
    with pytest.raises(PyzzleError, match="level"):
        generate("pokemon", level="brutal")


@pytest.mark.parametrize(
    ("words", "keyword"), [("english", "Jazz quiz"), ("pokemon", "ヌイグルミ"), ("animals", "ヘビ")]
)
def test_a_keyword_is_spread_over_different_words(words, keyword):
    puzzle = generate(words, 13, keyword=keyword, seed=1, epoch=2)
    marked = puzzle.keyword_cells
    assert "".join(puzzle.cell[at] for at in marked) == keyword.upper().replace(" ", "")
    assert all(len(set(slot) & set(marked)) <= 1 for slot in slots_of(puzzle.cell))
    assert not set(marked) & set(puzzle.givens)
    assert (puzzle.keyword, keyword in puzzle.words, puzzle.pins, puzzle.is_unique) == (keyword, False, [], True)


def test_a_keyword_that_cannot_be_spelt():
    for make in (generate, fit):
        with pytest.raises(PyzzleError, match="Z"):
            make(PLANETS, keyword="ZOO", epoch=1)
    with pytest.raises(PyzzleError, match="keyword is given"):
        Puzzle.from_cell(["CAT", "O..", "T.."]).make_unique(keyword="AO")


@pytest.mark.parametrize("leftover", [True, "TITAN"])
def test_no_filling_can_use_the_leftover(leftover):
    for puzzle in (fit(PLANETS, leftover=leftover, seed=1, epoch=1), generate(PLANETS, 8, leftover=leftover, seed=1)):
        assert puzzle.leftover in [*PLANETS, leftover] and puzzle.leftover not in puzzle.words
        assert_unique_with_no_idle_given(puzzle)


def test_the_leftover_is_part_of_the_proof():
    puzzle = Puzzle.from_cell(["CART", "A...", "T..."])
    assert puzzle.make_unique().givens == []
    assert puzzle.make_unique(leftover="COT").givens == [(1, 0)]
    assert puzzle.make_unique().leftover == "COT"
    assert puzzle.make_unique(leftover=False).givens == []
    with pytest.raises(PyzzleError, match="on the grid"):
        puzzle.make_unique(leftover="cat")


def test_keyword_and_leftover_are_stored_and_follow_a_shrink(tmp_path):
    puzzle = generate(PLANETS, 25, keyword="Sun", leftover="Titan", min_givens=2, seed=1, epoch=1)
    puzzle.shrink()
    puzzle.export_json(tmp_path / "p.json")
    for copy in (Puzzle.from_json(tmp_path / "p.json"), pickle.loads(pickle.dumps(puzzle))):
        assert (copy.keyword, copy.leftover, copy.givens) == ("Sun", "Titan", puzzle.givens)
        assert "".join(copy.cell[at] for at in copy.keyword_cells) == "SUN"


def test_an_interrupted_run_says_that_it_is_not_proven():
    with pytest.warns(PyzzleWarning) as notes:
        generate("pokemon", epoch=10**9, callback=lambda board: signal.raise_signal(signal.SIGINT))
    assert "several solutions" in str(notes[-1].message)


def test_an_interruption_after_the_search_keeps_its_grid(monkeypatch):
    monkeypatch.setattr(
        "pyzzle.kinds.skeleton.setting.choose_givens", lambda *_, **__: signal.raise_signal(signal.SIGINT)
    )
    with pytest.warns(PyzzleWarning, match="several solutions, and it has no givens"):
        assert generate(["CAT", "TRAM"], level="easy", seed=1, epoch=1).nwords == 2


def test_an_interrupted_run_names_the_included_words_that_it_lacks():
    with pytest.warns(PyzzleWarning) as notes:
        generate(PLANETS, include=["ZZZ", "QQQ"], callback=lambda board: signal.raise_signal(signal.SIGINT))
    assert any("Left out 'ZZZ', 'QQQ'. Found no place" in str(note.message) for note in notes)


def test_a_failed_retry_does_not_hide_why_the_level_was_refused(monkeypatch):
    monkeypatch.setattr("pyzzle.making.methods.box._MOVES_PER_WORD", 0)
    words = [*PLANETS, "CERES", "ERIS"]
    with pytest.raises(PyzzleError, match="no hard puzzle"):
        fit(words, max_size=(11, 10), level="hard", seed=1, epoch=10)
