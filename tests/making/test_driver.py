"""What every way of making a puzzle shares: trying again, the nearest puzzle, screening, and searching further."""

import json
import pickle
import signal
from collections import Counter

import pytest
from reference import assert_legal

from pyzzle import Dictionary, FitError, Puzzle, PyzzleError, PyzzleWarning, fill, fit, generate, make_book
from pyzzle.errors import collected_notes

FRUIT = ["apple", "pear", "plum", "lemon", "melon", "grape", "peach", "lime"]
ITS_OWN_TRANSPOSE = ["___#___", "___#___", "_______", "##___##", "_______", "___#___", "___#___"]
NO_FONT = "\U00030000"


def is_fill_in(puzzle):
    return sum(len(placement.word.cells) for placement in puzzle.board.placements) == 2 * len(puzzle.board.letters)


@pytest.mark.parametrize("seed", range(3))
def test_a_pattern_that_always_needs_a_given_reaches_a_level(seed):
    puzzle = fill(ITS_OWN_TRANSPOSE, "english", level=3, seed=seed, epoch=1)
    assert (puzzle.grade().stars, puzzle.is_unique, bool(puzzle.givens)) == (3, True, True)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("words", "side", "options"),
    [
        ("english", 13, {"shape": "diamond", "include": ["garden", "winter"], "objective_function": "nwords"}),
        ("countries", 10, {"symmetry": "half-turn", "include": ["winter"], "keyword": "planet"}),
    ],
    ids=["diamond", "symmetric"],
)
def test_included_words_find_a_place_even_after_a_brief_search(words, side, options, seed):
    puzzle = generate(words, side, seed=seed, epoch=1, **options)
    assert_legal(puzzle)
    assert sorted(puzzle.pins) == options["include"]


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize(
    ("words", "options"),
    [([*FRUIT, "quizzical"], {"max_size": (9, 5), "keyword": "zap"}), ([*FRUIT, "fix", "fizz"], {"keyword": "fz"})],
    ids=["no room", "no shared letter"],
)
def test_fit_keeps_first_the_words_that_carry_the_keyword(words, options):
    assert fit(words, allow_missing=True, seed=1, epoch=2, **options).keyword == options["keyword"]


def test_fit_takes_a_filler_for_a_letter_of_the_keyword_that_its_words_lack():
    with pytest.warns(PyzzleWarning, match="spell the keyword: 'zebra'"):
        assert fit(FRUIT, keyword="zap", filler=["tree", "zebra"], seed=1, epoch=1).keyword == "zap"


def test_a_refusal_carries_the_nearest_puzzle():
    with pytest.raises(PyzzleError, match="no hard puzzle") as refused:
        fit(["at", "cat", "tact", "attic"], level="hard", keyword="ai", seed=1)
    nearest = pickle.loads(pickle.dumps(refused.value)).puzzle
    assert (nearest.nwords, nearest.is_unique, nearest.keyword, refused.value.impossible) == (4, True, "ai", False)


def test_the_nearest_puzzle_lacks_only_the_word_without_a_place():
    with pytest.raises(FitError) as refused:
        generate(FRUIT, 6, include=["zzz", "plum"], seed=1, epoch=1)
    assert (refused.value.words, refused.value.puzzle.pins) == (["zzz"], ["plum"])


def test_a_refusal_before_the_search_has_no_puzzle():
    with pytest.raises(FitError) as refused:
        generate(FRUIT, 5, include="watermelon")
    assert (refused.value.puzzle, refused.value.impossible) == (None, True)


def test_a_word_that_crosses_nothing_leaves_the_puzzle_of_the_rest():
    with pytest.raises(FitError) as refused:
        fit([*FRUIT, "zzz"])
    assert (refused.value.puzzle.nwords, refused.value.impossible) == (len(FRUIT), True)


def test_a_command_keeps_the_nearest_puzzle_and_names_its_file(command, tmp_path):
    result = command("fit", "-", "--level", "hard", "-o", "a.pdf", stdin="at\ncat\ntact\nattic\n")
    (kept,) = tmp_path.iterdir()
    assert (result.returncode, Puzzle.from_json(kept).nwords) == (1, 4)
    assert "no hard puzzle" in result.stderr
    assert f"The nearest puzzle is kept in {str(kept)!r}" in result.stderr


def test_only_the_delivered_grid_gives_warnings():
    with collected_notes() as notes:
        puzzle = fit([*FRUIT, "quizzical"], max_size=(9, 5), keyword="zap", allow_missing=True, seed=1, epoch=2)
    (note,) = notes
    assert [word for word in [*FRUIT, "quizzical"] if repr(word) in note.partition(". ")[0]] == puzzle.unplaced


def test_python_keeps_out_a_word_that_no_font_can_print(tmp_path):
    with pytest.warns(PyzzleWarning, match="No available font has .* left out"):
        puzzle = generate([*FRUIT, f"pea{NO_FONT}"], 12, seed=1, epoch=1)
    puzzle.save(tmp_path / "a.pdf")
    assert sorted(puzzle.words) == sorted(FRUIT)


def test_a_word_that_must_be_placed_gets_a_warning_since_a_page_could_show_it():
    with pytest.warns(PyzzleWarning, match="No available font has"):
        assert fit(["apple", f"pea{NO_FONT}"], seed=1).nwords == 2


def test_a_crossword_takes_only_words_with_clues():
    words = [(word, 1, "" if word == "lime" else "A fruit") for word in FRUIT]
    with pytest.warns(PyzzleWarning, match="no clue for 'lime'"):
        assert "lime" not in generate(words, 12, kind="crossword", seed=1, epoch=1).words
    with pytest.raises(PyzzleError, match="no clue for 'lime'"):
        fit(words, kind="crossword")


def reloaded(puzzle, way, words, path):
    if way == "pickle":
        return pickle.loads(pickle.dumps(puzzle))
    puzzle.export_json(path)
    opened = Puzzle.from_json(path)
    opened.import_dict(words)
    return opened


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("way", ["pickle", "json"])
def test_a_further_search_keeps_the_level_and_the_keyword(way, tmp_path):
    made = generate("english_kids", 9, level=4, keyword="sun", seed=1, epoch=1)
    puzzle = reloaded(made, way, "english_kids", tmp_path / "p.json").solve(
        4, objective_function="nwords", verbose=False
    )
    assert puzzle.nwords > made.nwords
    assert (puzzle.grade().stars, puzzle.keyword, puzzle.is_unique, puzzle.pins) == (4, "sun", True, [])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("way", ["pickle", "json"])
def test_a_further_search_keeps_a_fill_in(way, tmp_path):
    made = generate("english", 9, fill_in=True, include=["garden"], seed=1, epoch=0)
    puzzle = reloaded(made, way, "english", tmp_path / "p.json").solve(2, verbose=False)
    assert (is_fill_in(puzzle), puzzle.is_unique, puzzle.pins) == (True, True, ["garden"])
    assert puzzle.weight > made.weight


def test_a_pickle_that_does_not_say_what_was_asked_is_judged_by_its_past():
    for made, holds in [
        (generate("english_kids", 9, level=4, seed=1, epoch=1), lambda puzzle: puzzle.grade().stars == 4),
        (generate("english", 9, fill_in=True, seed=1, epoch=0), is_fill_in),
    ]:
        state, older = made.__getstate__(), Puzzle.__new__(Puzzle)
        del state["record"]["asked"]
        older.__setstate__(state)
        assert holds(older.solve(2, verbose=False))


def test_objectives_of_ones_own_on_a_fill_in_get_a_warning():
    with pytest.warns(PyzzleWarning, match="may change the pattern"):
        generate("numbers", 5, fill_in=True, seed=1, epoch=0).solve(1, objective_function="nwords", verbose=False)


@pytest.mark.parametrize("asked", [{"level": 9}, {"level": True}, {"min_givens": -1}, []])
def test_json_with_an_impossible_request_is_refused(asked, tmp_path):
    fit(FRUIT[:3], seed=1).export_json(path := tmp_path / "p.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"asked": asked}))
    with pytest.raises(PyzzleError, match="`asked"):
        Puzzle.from_json(path)


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
def test_later_puzzles_of_a_book_favour_the_words_that_it_has_used_least(tmp_path):
    words = Dictionary(Dictionary("animals").word[:120])
    book = make_book(words, tmp_path / "b.pdf", 32, width=6, epoch=3, level="easy", seed=1, jobs=1)
    by_serial = [Puzzle.from_json(path).words for path in sorted(book.puzzles)]
    earlier, later = (Counter(word for words in half for word in words) for half in (by_serial[:16], by_serial[16:]))
    assert (len(by_serial), book.failures) == (32, ())
    worn = [word for word, _ in earlier.most_common(5)]
    assert 2 * sum(later[word] for word in worn) < sum(earlier[word] for word in worn)
    assert len(earlier | later) > 70  # Without the favouring, such a book has under fifty different words.


def press_ctrl_c(board):
    signal.raise_signal(signal.SIGINT)


def test_an_interrupted_fill_in_is_still_one_after_a_further_search():
    with pytest.warns(PyzzleWarning):
        puzzle = generate("numbers", 7, fill_in=True, level=2, seed=1, callback=press_ctrl_c)
    puzzle.solve(1, verbose=False)
    assert (is_fill_in(puzzle), puzzle.grade().stars) == (True, 2)


def test_an_interrupted_crossword_is_not_said_to_have_several_solutions():
    with collected_notes() as notes:
        generate(dict.fromkeys(FRUIT, "A fruit"), 12, kind="crossword", seed=1, callback=press_ctrl_c)
    assert "interrupted" in notes[0]
    assert "several solutions" not in " ".join(notes)


@pytest.mark.parametrize("seed", range(4))
def test_a_further_search_gives_up_no_word_of_a_short_list_for_the_level(seed):
    puzzle = fit(FRUIT, level=1, seed=seed, epoch=1).solve(4, verbose=False)
    assert (puzzle.unplaced, puzzle.grade().stars) == ([], 1)


def test_several_starts_on_a_fill_in_are_not_dropped_in_silence():
    with pytest.warns(PyzzleWarning, match="`starts` is not used"):
        generate("numbers", 5, fill_in=True, seed=1, epoch=0).solve(1, starts=2, verbose=False)
