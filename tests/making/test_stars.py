import numpy as np
import pytest
from reference import assert_legal, dangling_words, look_ahead

from pyzzle import Dictionary, Puzzle, PyzzleError, PyzzleWarning, fit, generate
from pyzzle.core.interlock import charges
from pyzzle.core.levels import FAIR_ROUNDS, Aim, fair_rounds
from pyzzle.core.objectives import MEASURES, resolve
from pyzzle.search.engine.kernels.state import INTERLOCK
from pyzzle.search.problem import SearchProblem, WordPool
from pyzzle.solver.human.stars import central_word, solve_of

LOOK_AHEADS = {1: [0], 2: [0], 3: [1, 2], 4: [1, 2], 5: [1, 2]}
LEAST_STALLS = {1: 0, 2: 0, 3: 1, 4: 2, 5: 4}


def engine_for(source, side, seed, aim=None, **options):
    puzzle, rng = Puzzle(side, side, seed=seed, **options), np.random.default_rng(seed)
    puzzle.import_dict(words := Dictionary(source))
    board = puzzle.first_solve().board
    problem = SearchProblem.of(
        board, WordPool(words.vocabulary.words), resolve("interlock", MEASURES), frozenset(), rng
    )
    return SearchProblem(problem.index, problem.surrogate, problem.objectives, frozenset(), aim).steered_engine(
        board, rng
    )


@pytest.mark.parametrize("stars", range(1, 6))
@pytest.mark.parametrize("name", ["countries", "pokemon"])
def test_the_stars_are_delivered_with_varied_lengths(name, stars):
    puzzle = generate(name, level=stars, seed=1, epoch=1)
    assert_legal(puzzle)
    assert (puzzle.grade().stars, puzzle.is_unique) == (stars, True)
    assert look_ahead(puzzle) in LOOK_AHEADS[stars]
    assert puzzle.grade().stalls >= LEAST_STALLS[stars] and puzzle.grade().rounds <= FAIR_ROUNDS
    assert len({len(placement.word.cells) for placement in puzzle.board.placements}) >= 3


@pytest.mark.parametrize("stars", [1, 3, 4])
def test_stars_hold_with_a_keyword_a_leftover_and_givens(stars):
    puzzle = generate("r10000", 13, level=str(stars), keyword="tea", leftover=True, min_givens=2, seed=1, epoch=2)
    assert (puzzle.grade().stars, puzzle.is_unique) == (stars, True)
    assert len(puzzle.givens) >= 2 and puzzle.leftover


def test_givens_bring_a_hard_grid_down():
    hard = generate("r10000", 13, level=5, seed=1, epoch=1)
    for level in (1, "easy"):
        grade = hard.get_latest().make_unique(level=level).grade()
        assert level in (grade.stars, grade.level)


def test_a_grid_too_large_to_steer_gets_its_stars_from_givens():
    assert generate("r10000", 32, level=1, seed=1, epoch=1).grade().stars == 1


def test_fit_is_steered_to_its_stars_and_keeps_every_word():
    words = [word for word in Dictionary("countries").word if 5 <= len(word) <= 7][:18]
    puzzle = fit(words, level=4, seed=1, epoch=5)
    assert (puzzle.grade().stars, puzzle.unplaced) == (4, [])


@pytest.mark.parametrize("seed", range(3))
def test_the_heaviest_word_stays_in_a_harder_puzzle(seed):
    words = dict.fromkeys(Dictionary("countries").word, 1) | {"Liechtenstein": 100}
    assert "Liechtenstein" in generate(words, level="medium", seed=seed, epoch=2).words


def test_a_heaviest_word_that_is_left_out_is_named():
    words = dict.fromkeys(Dictionary("countries").word[:120], 1) | {"アイウ": 1.01}
    with pytest.warns(PyzzleWarning) as notes:
        generate(words, 11, level="easy", seed=1, epoch=2)
    assert any("heaviest word, 'アイウ'" in str(note.message) for note in notes)


def test_a_refusal_says_what_was_reached_and_what_would_help():
    with pytest.raises(PyzzleError, match=r"no 5-star puzzle: the nearest has 1 star \(easy\).*would help"):
        generate(["at", "cat", "tact", "attic"], 7, level=5, seed=1, epoch=1)


@pytest.mark.parametrize("level", [0, 6, 2.5, True, "six"])
def test_a_level_is_a_name_or_one_to_five_stars(level):
    with pytest.raises(PyzzleError, match="level"):
        generate("countries", level=level)


@pytest.mark.parametrize("aim", [Aim(1, 1), Aim(3, 3), Aim(4, 4), Aim(5, 5), Aim(5, 5, starter=True)], ids=str)
def test_the_compiled_measure_agrees_with_the_solver(aim):
    # Words of one length have many rivals, so that some stalls need a second round.
    words = [word for word in Dictionary("r10000").word if len(word) == 4] if aim.most > 3 else "countries"
    engine, seen = engine_for(words, 13, 1, aim), []
    for _ in range(150):
        engine.anneal(300, 0.5)
        engine.anneal(0, 0.5)
        board, gauge = engine.board(), engine.steering.gauge
        solve = solve_of(board, central_word(board).positions if aim.starter else ())
        if solve.rounds <= fair_rounds(aim.most):
            assert (gauge.work, gauge.stalls) == (pytest.approx(solve.work), solve.stalls)
            seen.append(solve)
        else:  # The kernel looks no deeper than is fair.
            assert gauge.shortfall > 0
    assert len({solve.work for solve in seen}) > 10
    assert max(solve.rounds for solve in seen) >= {1: 0, 3: 1}.get(aim.most, FAIR_ROUNDS)


@pytest.mark.parametrize("level", [None, "hard"])
def test_whole_words_give_one_starter_word_near_the_centre(level):
    puzzle = generate("countries", 15, whole_words=True, level=level, seed=1, epoch=2)
    (starter,) = (p for p in puzzle.board.placements if set(p.positions) == set(puzzle.givens))
    assert np.abs(np.mean(list(starter.positions), axis=0) - 7).max() <= 3
    assert puzzle.is_unique and level in (None, puzzle.grade().level)


@pytest.mark.parametrize("options", [{}, {"dense": True}, {"mask": np.tri(11)}, {"symmetry": "half-turn"}])
def test_the_kernels_count_the_charges_as_the_objective_does(options):
    engine = engine_for("animals", 11, 1, **options)
    for _ in range(50):
        engine.anneal(100, 1.0)
        board = engine.board()
        assert engine.run.charges == charges(board)
        assert engine.state.tally[INTERLOCK] / 5 / 2**20 == pytest.approx(MEASURES["interlock"](board), abs=1e-4)


def test_the_default_grid_is_better_interlocked_than_an_uncharged_one():
    default, uncharged = (generate("animals", seed=1, epoch=3, objective_function=o) for o in (None, "variety"))
    assert 2 * dangling_words(default) < dangling_words(uncharged)
    assert all(side.any() for filled in [default.cell != ""] for side in (*filled[[0, -1]], *filled.T[[0, -1]]))


def test_a_grid_too_large_to_steer_gets_its_level_from_fewer_lengths():
    with pytest.warns(PyzzleWarning, match="too large to steer"):
        puzzle = generate("countries", 32, level="hard", seed=1, epoch=1)
    assert puzzle.grade().level == "hard"
    assert len({len(placement.word.cells) for placement in puzzle.board.placements}) <= 3


def test_a_level_leaves_an_objective_of_your_own_its_worth():
    prized = set(Dictionary("pokemon").word[::11])

    def prizes(board):
        return sum(placement.word.spelling in prized for placement in board.placements)

    def total(level):
        made = (generate("pokemon", 11, objective_function=prizes, level=level, seed=n, epoch=1) for n in range(3))
        return sum(prizes(puzzle.board) for puzzle in made)

    assert total("easy") > 0.7 * total(None)
