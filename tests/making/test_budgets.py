"""Each budget, with each way of making a puzzle."""

import signal
from functools import partial

import pytest
from reference import assert_legal

from pyzzle import Puzzle, PyzzleWarning, fill, fit, generate, make_book
from pyzzle.making.progress import Progress

PLANETS = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"]
WAYS = {
    "generate": partial(generate, "countries", 8),
    "symmetric": partial(generate, "english_kids", 7, symmetry="half-turn"),
    "level": partial(generate, "english_kids", 7, level=3),
    "fit": partial(fit, PLANETS),
    "symmetric fit": partial(fit, PLANETS[:4], symmetry="half-turn", filler="english_kids"),
    "fill": partial(fill, ["____#", "_____", "_____", "_____", "#____"], "english"),
    "fill-in": partial(generate, "english", 7, fill_in=True),
}
BUDGETS = {"default": {}, "epochs": {"epoch": 2}, "seconds": {"time_limit": 1}, "both": {"epoch": 2, "time_limit": 60}}

pytestmark = pytest.mark.filterwarnings("ignore:Added from the filler list", "ignore:The book has")


@pytest.mark.parametrize("budget", BUDGETS)
@pytest.mark.parametrize("way", WAYS)
def test_each_budget_gives_a_puzzle(way, budget):
    puzzle = WAYS[way](seed=1, **BUDGETS[budget])
    assert_legal(puzzle)
    assert (puzzle.nwords > 3, puzzle.is_unique, puzzle.interrupted) == (True, True, False)


@pytest.mark.parametrize("budget", [{"epoch": 10**6}, {"time_limit": 3600}], ids=["epochs", "seconds"])
@pytest.mark.parametrize("way", WAYS)
def test_ctrl_c_keeps_the_best_grid(way, budget, monkeypatch):
    advance, pressed = Progress.advance, []

    def press_once(*arguments):
        advance(*arguments)
        if not pressed:
            pressed.append(True)
            signal.raise_signal(signal.SIGINT)

    # `fill` takes no callback, so the key is pressed when the first epoch is reported.
    monkeypatch.setattr(Progress, "advance", press_once)
    with pytest.warns(PyzzleWarning) as notes:
        puzzle = WAYS[way](seed=1, **budget)
    assert_legal(puzzle)
    assert (puzzle.nwords > 1, puzzle.interrupted) == (True, True)
    assert any("interrupted" in str(note.message) for note in notes)


@pytest.mark.parametrize("budget", BUDGETS)
@pytest.mark.parametrize(
    ("words", "way"),
    [("countries", {"width": 8}), ([PLANETS], {"fit": True}), ("english", {"width": 7, "fill_in": True})],
    ids=["generate", "fit", "fill-in"],
)
def test_each_budget_gives_a_book(words, way, budget, tmp_path):
    book = make_book(words, tmp_path / "book.pdf", seed=1, jobs=1, **way, **BUDGETS[budget])
    assert (book.failures, [Puzzle.from_json(path).is_unique for path in book.puzzles]) == ((), [True])
