import pickle
import re
from random import Random

import pytest
from reference import assert_consistent, count_fillings

from pyzzle import PlacementError, Puzzle, PyzzleError, PyzzleWarning, fit, generate
from pyzzle.errors import collected_notes

PLANETS = ["MERCURY", "VENUS", "EARTH", "MARS", "JUPITER", "SATURN", "URANUS", "NEPTUNE", "PLUTO", "CERES", "ERIS"]


@pytest.fixture
def comb():
    puzzle = Puzzle.from_cell(["TEMPTED", "O..E..O", "P..N..G", "......S"])
    puzzle.import_dict({**dict.fromkeys(puzzle.words, 1), "tan": 1, "tub": 5, "tip": 3, "tins": 9, "sun": 9})
    return puzzle


def first_cells(puzzle):
    return {(placement.i, placement.j) for placement in puzzle.board.placements}


def spelt(puzzle):
    return "".join(puzzle.cell[at] for at in puzzle.keyword_cells)


def test_candidates_come_heaviest_first_without_the_answers(comb):
    assert comb.candidates("top") == ["tub", "tip", "tan"]
    comb.import_dict({**dict.fromkeys(comb.words, 1), "tan": 1, "ten": 2, "tub": 5})
    assert comb.make_unique(keyword="ten", leftover="tub").candidates("top") == ["tan"]
    with pytest.raises(PyzzleError, match="import_dict"):
        Puzzle.from_cell(["CAT"]).candidates("cat")


@pytest.mark.parametrize(
    ("new", "reason"),
    [("tins", "3 cells, and the word 4"), ("sun", "letter 1 must be T, not S, to cross 'TEMPTED'"), ("ten", "keyword")],
)
def test_a_word_that_does_not_fit_changes_nothing(comb, new, reason):
    record = comb.make_unique(keyword="ten").record
    with pytest.raises(PlacementError, match=reason):
        comb.replace("top", new)
    assert comb.record is record


def test_a_word_is_not_placed_twice():
    with pytest.raises(PlacementError, match="already placed"):
        Puzzle.from_cell(["TOAST", "O...U", "P...B"]).replace("top", "tub")


def test_a_replacement_is_recorded_and_takes_the_pin(comb):
    comb.pin("top")
    comb.replace("top", "Tax")
    assert (comb.pins, "TOP" in comb.words) == (["Tax"], False)
    assert [(event.cause, event.placements[0].word.spelling) for event in comb.history[-2:]] == [
        ("replace", "TOP"),
        ("replace", "Tax"),
    ]
    assert "TOP" in comb.get_prev(2).words
    assert comb.jump(0).get_latest().pins == ["Tax"]


def test_a_word_that_others_lean_on_is_replaced_in_consistent_steps():
    puzzle = Puzzle.from_cell(["U..", "SIT", ".T."])
    puzzle.replace("sit", "sip")
    for step in range(len(puzzle.history) + 1):
        assert_consistent(puzzle.jump(step))
    assert sorted(puzzle.jump(len(puzzle.history)).words) == ["IT", "US", "sip"]


def test_a_replacement_gets_the_givens_that_it_needs():
    puzzle = Puzzle.from_cell(["TOAST", "O...U", "P...B"])
    puzzle.give((1, 0))
    with pytest.warns(PyzzleWarning, match=r"Added the given at \(2, [04]\)"):
        puzzle.replace("tub", "toy")
    assert (len(puzzle.givens), (1, 0) in puzzle.givens, count_fillings(puzzle)) == (2, True, 1)


def test_new_givens_are_whole_words_if_the_others_are():
    puzzle = Puzzle.from_cell(["TOAST", "O...U", "P...B"])
    puzzle.give("toast")
    with pytest.warns(PyzzleWarning, match="Added the givens"):
        puzzle.replace("tub", "toy")
    assert len(puzzle.givens) == 7


def test_a_mark_moves_and_a_lost_aid_is_named(comb):
    comb.make_unique(keyword="gon", leftover="tan")
    kept = [at for at in comb.keyword_cells if comb.cell[at] != "N"]
    with pytest.warns(PyzzleWarning, match="lost the leftover 'tan'"):
        comb.replace("top", "tan")
    with pytest.warns(PyzzleWarning, match=r"lost the given at \(2, 0\)"):  # It hides the last N.
        comb.replace("pen", "pet")
    assert (spelt(comb), comb.keyword_cells[0], comb.keyword_cells[2], comb.leftover) == ("GON", kept[0], (2, 0), None)
    with pytest.warns(PyzzleWarning, match="lost the keyword 'gon'"):
        comb.replace("tan", "tub")
    assert (comb.keyword, comb.keyword_cells) == (None, [])


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
def test_many_replacements_keep_the_puzzle_whole():
    puzzle, rng, replaced = generate("english", 7, keyword="tea", leftover=True, seed=1, epoch=1), Random(1), 0
    puzzle.give(min(set(puzzle.board.letters).difference(puzzle.keyword_cells)))
    for _ in range(25):
        old, givens, keyword, leftover = rng.choice(puzzle.words), puzzle.givens, puzzle.keyword, puzzle.leftover
        for new in puzzle.candidates(old)[:1]:
            with collected_notes() as notes:
                puzzle.replace(old, new)
            replaced += 1
            assert_consistent(puzzle)
            assert (puzzle.leftover, count_fillings(puzzle, extra_words=[leftover.upper()])) == (leftover, 1)
            assert set(givens) <= set(puzzle.givens) or any("lost" in note for note in notes)
            assert spelt(puzzle) == "TEA" or not keyword or any("lost the keyword" in note for note in notes)
            assert set(puzzle.keyword_cells).isdisjoint(puzzle.givens)
    assert replaced > 5


def test_own_givens_outlast_make_unique_files_and_a_shrink(tmp_path):
    puzzle = Puzzle.from_cell(["......", ".TOAST", ".O...U", ".P...B"])
    puzzle.give((1, 3))
    puzzle.shrink()
    puzzle.make_unique().export_json(tmp_path / "p.json")
    for copy in (puzzle, Puzzle.from_json(tmp_path / "p.json"), pickle.loads(pickle.dumps(puzzle))):
        assert ((0, 2) in copy.make_unique().givens, len(copy.givens)) == (True, 2)
        copy.give("tub")
        assert copy.make_unique().givens == [(0, 2), (0, 4), (1, 4), (2, 4)]
    with pytest.warns(PyzzleWarning, match="no longer proven"):
        puzzle.ungive("tub", (0, 2))
    assert len(puzzle.make_unique().givens) == 1


@pytest.mark.parametrize(
    ("what", "reason"),
    [((1, 1), "holds no letter"), ((-1, 0), "holds no letter"), ("cat", "not on the grid"), ((0.5, 1), "row, column")],
)
def test_only_letters_on_the_grid_can_be_given(comb, what, reason):
    with pytest.raises(PyzzleError, match=reason):
        comb.give("top", what)
    assert comb.givens == []


def test_a_mark_makes_way_for_a_given_if_it_can(comb):
    comb.make_unique(keyword="go")
    comb.give(comb.keyword_cells[1])
    assert (spelt(comb), set(comb.keyword_cells) & set(comb.givens)) == ("GO", set())
    with pytest.raises(PyzzleError, match=r"keyword 'go' is marked at \(2, 6\)"):
        comb.give("dogs")


def test_a_drop_keeps_what_holds_and_names_the_rest(comb):
    comb.give((1, 0), (3, 6))
    comb.make_unique(keyword="nep", leftover="sun")
    with pytest.warns(PyzzleWarning, match=r"lost the given at \(3, 6\)\. Rows and columns count from 0\.$"):
        comb.drop("dogs")
    assert (comb.givens, spelt(comb), comb.leftover) == ([(1, 0)], "NEP", "sun")
    with collected_notes() as notes:
        comb.add(0, 0, 6, "dots")
    assert (notes, comb.givens, spelt(comb), comb.leftover) == ([], [(1, 0)], "NEP", "sun")


def test_an_addition_that_costs_the_one_solution_warns():
    puzzle = Puzzle.from_cell(["TOAST", "O....", "P...."])
    puzzle.give((0, 2))
    with pytest.warns(PyzzleWarning, match="no longer proven"):
        puzzle.add(0, 0, 4, "tub")


def test_a_further_search_keeps_the_leftover_and_says_what_it_clears(puzzle):
    leftover = puzzle.first_solve().make_unique(leftover=True).leftover
    puzzle.give(puzzle.words[0])
    with pytest.warns(PyzzleWarning, match="lost the givens at"):
        puzzle.solve(1, verbose=False)
    assert (puzzle.leftover, puzzle.is_unique) == (leftover, True)


def test_the_keyword_is_kept_off_the_printed_list(comb):
    comb.import_dict({**dict.fromkeys(comb.words, 1), "ten": 9, "sun": 1})
    assert comb.make_unique(keyword="ten", leftover=True).leftover == "sun"
    for options in ({"keyword": "top"}, {"keyword": "ten", "leftover": "ten"}):
        with pytest.warns(PyzzleWarning, match="gives the prize away"):
            comb.make_unique(**options)
    with pytest.warns(PyzzleWarning, match="Left out 'MARS': it is the keyword"):
        puzzle = fit(PLANETS, keyword="mars", leftover=True, seed=1, epoch=1)
    assert sorted([*puzzle.words, puzzle.leftover, spelt(puzzle)]) == sorted(PLANETS)


@pytest.mark.parametrize("options", [{}, {"min_givens": 4}, {"level": "easy"}, {"keyword": "sea", "leftover": True}])
def test_first_letters_are_the_only_givens(options):
    puzzle = Puzzle.from_cell(["C...B..M", "A...U..A", "TESTTEXT"])
    puzzle.import_dict([*puzzle.words, "bit", "rat"])
    puzzle.make_unique(first_letters=True, **options)
    assert len(puzzle.givens) >= options.get("min_givens", 2)
    assert set(puzzle.givens) <= first_cells(puzzle)
    assert puzzle.is_unique


def test_first_letters_settle_a_swap_or_say_why_not():
    puzzle = Puzzle.from_cell(["C...B", "A...U", "TOAST"])
    assert puzzle.make_unique(first_letters=True).givens in ([(0, 0)], [(0, 4)])
    with pytest.raises(PyzzleError, match="choose `whole_words` or `first_letters`"):
        puzzle.make_unique(first_letters=True, whole_words=True)
    twins = Puzzle.from_cell(["TOAST", "O...U", "P...B"])
    with pytest.raises(PyzzleError, match=r"First letters cannot .* 'TOP', 'TUB' can change places"):
        twins.make_unique(first_letters=True)
    twins.give((2, 0))
    assert twins.make_unique(first_letters=True).givens == [(2, 0)]


def test_first_letters_reach_the_pipelines():
    options = {"first_letters": True, "min_givens": 3, "seed": 1, "epoch": 1}
    for puzzle in (generate("countries", 11, **options), fit(PLANETS, **options)):
        assert (len(puzzle.givens) >= 3, set(puzzle.givens) <= first_cells(puzzle)) == (True, True)


def test_the_history_is_a_tuple_that_shows_as_a_table():
    puzzle = Puzzle(12, 3)
    for _ in range(15):
        puzzle.add(1, 1, 1, "<b>at$x$")
        puzzle.drop("<b>at$x$")
    puzzle.add(1, 1, 1, "cat")
    puzzle.shrink()
    history, html = puzzle.history, puzzle.history._repr_html_()
    assert (history, repr(history)) == (tuple(history), repr(tuple(history)))
    assert type(pickle.loads(pickle.dumps(history))) is tuple
    assert re.findall(r"<tr><td[^>]*><bdi>(\d+)", html) == list(map(str, [*range(1, 11), *range(24, 34)]))
    assert ("13 more" in html, "&lt;b&gt;at$x$" in html, "<b>" in html, "3×1" in html) == (True, True, False, True)
