import pickle
import signal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import assert_consistent, assert_legal, has_block

from pyzzle import Dictionary, FitError, Puzzle, PyzzleError, PyzzleWarning, fit
from pyzzle.search.fit.enumeration import Enumeration

FRUIT = """APPLE APRICOT BANANA BLUEBERRY CHERRY COCONUT FIG GRAPE KIWI LEMON LIME MANGO MELON ORANGE PAPAYA PEACH PEAR
PINEAPPLE PLUM STRAWBERRY""".split()  # noqa: SIM905


def assert_holds(puzzle, words):
    assert sorted(puzzle.words) == sorted(words)
    assert_legal(puzzle)


@pytest.mark.parametrize(
    ("words", "area"), [("LISBON OSLO SOFIA ROME BERN", 40), ("CARTON CART ART TONIC", 28), ("AB BC", 4)]
)
def test_a_tiny_list_gets_the_very_smallest_box(words, area):
    for seed in range(5):
        puzzle = fit(words.split(), seed=seed, smallest=True)
        assert_holds(puzzle, words.split())
        assert puzzle.cell.size == area


def test_twenty_words_all_fit_for_every_seed():
    for seed in range(1, 101):
        puzzle = fit(FRUIT, seed=seed, epoch=1, smallest=seed % 5 > 0)
        assert_holds(puzzle, FRUIT)
        assert puzzle.cell.size < 300
        assert puzzle.height <= puzzle.width <= 2.4 * puzzle.height


def test_the_result_repeats_whatever_jobs_is_and_has_a_history():
    one, two = (fit(FRUIT, seed=1, epoch=3, starts=2, jobs=jobs) for jobs in (1, 2))
    assert one.cell.tolist() == two.cell.tolist() == one.jump(0).get_latest().cell.tolist()
    assert (one.seed, one.unplaced) == (1, [])


def test_max_size_keeps_its_way_round():
    puzzle = fit(FRUIT, max_size=(9, 40), seed=1, epoch=5)
    assert_holds(puzzle, FRUIT)
    assert puzzle.width <= 9 < puzzle.height <= 40
    assert fit(Dictionary(["キャベツ", "ヤサイ", "イチゴ"], fold_kana=True), max_size=(4, 3)).cell.shape == (3, 4)


@pytest.mark.parametrize(
    ("words", "options", "reason", "impossible"),
    [
        (["CAT", "TAP", "MILK", "KID"], {}, r"\['CAT', 'TAP'\], \['MILK', 'KID'\]", True),
        ([*FRUIT, "ZZZ"], {}, "'ZZZ' shares no letter", True),
        (FRUIT, {"max_size": 9}, r"'STRAWBERRY' \(10 cells\)", True),
        (["AB", "AC", "AD"], {}, "need 2 crossings", True),
        (["ABC", "BXX", "AYY", "CZZ"], {}, "No grid holds", True),
        (
            ["トマト", "ナス", "レタス", "タマネギ", "ピーマン", "ニンジン", "ダイコン", "サツマイモ"],
            {"epoch": 2},
            "No grid holds",
            True,
        ),
        (FRUIT, {"max_size": (10, 5)}, "too many within 10×5", True),
        (FRUIT, {"max_size": 11, "epoch": 2}, "in the time given", False),
    ],
)
def test_a_failure_names_the_words_and_the_reason(words, options, reason, impossible):
    with pytest.raises(FitError, match=reason) as failure:
        fit(words, seed=1, **options)
    assert pickle.loads(pickle.dumps(failure.value)).impossible is impossible
    assert set(failure.value.words) <= set(words)
    with pytest.warns(PyzzleWarning, match="Left out"):
        puzzle = fit(words, seed=1, allow_missing=True, **{"epoch": 2, **options})
    assert puzzle.unplaced
    assert_holds(puzzle, set(words).difference(puzzle.unplaced))


@pytest.mark.parametrize(
    ("words", "filler", "added"),
    [
        (["CAT", "TAP", "MILK", "KID"], ["ZOO", "TIGER", "TRUCK", "CAP"], 1),
        (["AAA", "ZZZ"], ["AXB", "BYC", "CWZ", "QQQ"], 3),
        (["ABB", "ACC", "ADD"], ["QQQ", "BXD"], 1),
    ],
)
def test_fillers_bridge_what_does_not_connect(words, filler, added):
    with pytest.warns(PyzzleWarning, match="Added from the filler list"):
        puzzle = fit(words, filler=filler, seed=1, epoch=3)
    assert set(words) < set(puzzle.words)
    assert puzzle.nwords == len(words) + added
    assert_legal(puzzle)


def test_fillers_stay_out_when_not_needed():
    assert_holds(fit(FRUIT, filler=["TEA", "NUT"], seed=1, epoch=1), FRUIT)


def test_dense_blocks_survive_history_json_and_pickle(tmp_path):
    words = ["BAT", "ORE", "WED", "BOW", "ARE", "TED"]
    puzzle = fit(words, dense=True, seed=1)
    assert (puzzle.cell.shape, has_block(puzzle.cell)) == ((3, 3), True)
    puzzle.export_json(tmp_path / "p.json")
    for copy in (Puzzle.from_json(tmp_path / "p.json"), pickle.loads(pickle.dumps(puzzle))):
        assert_holds(copy, words)
        for step in range(len(copy.history)):
            assert_consistent(copy.jump(step))
    listed = "abed abet able ably abut ace aced aces ache achy acid acme acne acre act acts add adds ado "
    listed += "ads adze aery afar aft agar age aged ages ago agog ague aha ahem ahoy aid aide aids ail ails aim"
    short = listed.split()
    assert_holds(large := fit(short, dense=True, seed=1, epoch=10), short)
    assert has_block(large.cell)


def test_an_interrupted_fit_keeps_its_best():
    with pytest.warns(PyzzleWarning, match="interrupt"):
        puzzle = fit(FRUIT, seed=1, epoch=10**9, callback=lambda board: signal.raise_signal(signal.SIGINT))
    assert_holds(puzzle, FRUIT)


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
@given(st.lists(st.text("ABCDE", min_size=2, max_size=4), min_size=2, max_size=9, unique=True), st.booleans())
def test_fit_is_legal_and_annealing_never_beats_a_proof(words, dense):
    annealed = Puzzle(5, 4, dense=dense, seed=1)
    annealed.import_dict(words)
    annealed.solve(2, objective_function="nwords", verbose=False)
    try:
        puzzle = fit(words, max_size=(5, 4), dense=dense, seed=1, epoch=1)
    except FitError as error:
        assert not error.impossible or annealed.nwords < len(words)
    else:
        assert_holds(puzzle, words)
        assert puzzle.width <= 5 and puzzle.height <= 4


def test_two_very_long_words_get_room_to_cross():
    words = ["A" * 59 + "B", "C" * 59 + "B", "AD", "AE", "AF", "CG", "CH", "CI"]
    assert_holds(fit(words, seed=1, epoch=2), words)


def test_a_filler_that_holds_nothing_together_is_taken_off():
    with pytest.warns(PyzzleWarning, match="connect the words: 'CALL'\\."):
        puzzle = fit(["CAT", "TAP", "MILK", "KID"], filler=["ADD", "CALL"], seed=1, epoch=2)
    assert_holds(puzzle, ["CAT", "TAP", "MILK", "KID", "CALL"])


@pytest.mark.parametrize("role", ["keyword", "leftover"])
def test_the_answer_is_never_used_as_a_filler(role):
    with pytest.warns(PyzzleWarning, match="filler"):
        puzzle = fit(["CAT", "MILK"], filler=["TIM", "TRAM"], seed=1, **{role: "TIM"})
    assert_holds(puzzle, ["CAT", "MILK", "TRAM"])


def test_a_partial_puzzle_tells_when_no_search_could_do_better():
    with pytest.warns(PyzzleWarning, match="Left out .* No grid holds all"):
        assert fit(["AB", "AC", "AD", "AE"], allow_missing=True, seed=1, epoch=1).nwords == 2


def test_trying_other_grids_for_a_level_loses_no_more_words():
    with pytest.warns(PyzzleWarning) as notes, pytest.raises(PyzzleError, match="no hard puzzle"):
        fit(FRUIT, max_size=11, allow_missing=True, level="hard", seed=1, epoch=2)
    assert len(notes) == 1


def test_an_interruption_while_trying_every_layout_keeps_the_best(monkeypatch):
    run = Enumeration.run
    monkeypatch.setattr(Enumeration, "run", lambda search: (run(search), signal.raise_signal(signal.SIGINT)))
    with pytest.warns(PyzzleWarning, match="interrupt"):
        assert_holds(fit(["CAT", "TAP"]), ["CAT", "TAP"])
