import json
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import assert_legal, slots_of

from pyzzle import Dictionary, Puzzle, PyzzleError, PyzzleWarning, Score, generate
from pyzzle.core.objectives import MEASURES, resolve
from pyzzle.search.engine.kernels.state import SCORE
from pyzzle.search.problem import SearchProblem, WordPool

POINTS = st.sampled_from([0, 1, -2, 0.5, 64])
BY_LETTER = st.dictionaries(st.sampled_from("ABC"), POINTS)
CELLS = st.lists(st.lists(POINTS, min_size=6, max_size=6), min_size=5, max_size=5)
SCORES = st.builds(Score, word=POINTS, weight=POINTS, letter=BY_LETTER, crossing=BY_LETTER, cell=st.none() | CELLS)
LISTS = st.dictionaries(st.text("ABC", min_size=2, max_size=5), st.integers(-3, 3), min_size=3, max_size=40)


def counted_by_hand(score, puzzle):
    total = score.word * puzzle.nwords + score.weight * puzzle.weight
    slots = list(slots_of(puzzle.cell.tolist()))
    for at in zip(*np.nonzero(puzzle.cell != ""), strict=True):
        total += score.letter.get(puzzle.cell[at], 0) + (0 if score.cell is None else score.cell[at])
        total += score.crossing.get(puzzle.cell[at], 0) * (sum(at in slot for slot in slots) == 2)
    return total


@settings(max_examples=80)
@given(SCORES, LISTS, st.booleans())
def test_the_kernels_and_the_objective_count_as_the_rules_say(score, words, dense):
    puzzle, rng = Puzzle(6, 5, dense=dense, seed=1), np.random.default_rng(0)
    puzzle.import_dict(listed := Dictionary(words))
    assert_legal(puzzle.solve(1, objective_function=score, verbose=False))
    assert puzzle.log["score"].iloc[-1] == counted_by_hand(score, puzzle)

    problem = SearchProblem.of(
        puzzle.board, WordPool(listed.vocabulary.words), resolve(score, MEASURES), frozenset(), rng
    )
    engine, pairs = problem.engine(puzzle.board, rng), []
    for _ in range(10):
        engine.anneal(20, 5.0)
        pairs.append((int(engine.state.tally[SCORE]), score(engine.board())))
    # The tally is the score times one power of two.
    assert len({tally / points for tally, points in pairs if points}) <= 1
    assert all(tally == 0 for tally, points in pairs if not points)


def test_the_crozzle_score():
    board = Puzzle.from_cell(["ZOO", "A.X", "PAY"]).board
    assert MEASURES["crozzle"](board) == 4 * 10 + 64 + 8 + 8 + 32


def test_a_score_steers_toward_its_letters_and_cells():
    wanted = np.zeros((9, 9))
    wanted[[0, 0, 4, 8, 8], [0, 8, 4, 0, 8]] = 50
    puzzle = generate("r10000", 9, objective_function=Score(word=5, crossing={"z": 60}, cell=wanted), seed=1, epoch=5)
    assert (puzzle.cell[wanted > 0] != "").all()
    assert Score(crossing={"Z": 1})(puzzle.board) >= 2


def test_the_command_takes_a_name_or_a_file(command, tmp_path):
    (tmp_path / "my.json").write_text(json.dumps({"word": 1, "letter": {"A": -5}}), "utf-8-sig")
    arguments = ["generate", "countries", "--size", "9", "--epochs", "3", "--seed", "1", "--objective"]
    without_a = command(*arguments, "my.json,nwords")
    assert without_a.returncode == 0 and "A" not in without_a.stdout
    assert command(*arguments, "crozzle", "--dense").returncode == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"words": 1}', "Did you mean 'word'"),
        ("[1]", "must be an object"),
        ('{"word": "1"}', "`word` must be a number"),
        ('{"word": NaN}', "`word` must be a number"),
        ('{"crossing": {"ZY": 1}}', "one letter in each key"),
        ('{"letter": {"z": 1, "Z": 2}}', "both cases"),
        ('{"letter": ["Z"]}', "maps letters to points"),
        ('{"cell": [[1, 2], [3]]}', "rows of finite numbers"),
        ('{"cell": [[1, 2], [3, 4]]}', "is 2×2, but the grid is 15×15"),
        ("{", "not valid JSON"),
    ],
)
def test_a_wrong_score_is_refused_with_its_cause(text, cause, tmp_path):
    (path := tmp_path / "score.json").write_text(text)
    with pytest.raises(PyzzleError, match=cause):
        generate("countries", objective_function=path)


def test_a_pickle_keeps_the_column_of_a_score_and_says_that_it_lost_the_score():
    puzzle = pickle.loads(pickle.dumps(generate("countries", 7, objective_function=Score(word=1), seed=1, epoch=1)))
    assert list(puzzle.log.columns) == ["score"]
    with pytest.warns(PyzzleWarning, match="without score"):
        puzzle.solve(1, verbose=False)
