"""The widget's Python side, driven by the messages that its page sends."""

import json
import pickle
import sys
import threading
import time

import pytest

from pyzzle import Dictionary, Puzzle, PyzzleError, fit, generate

WORDS = ["lemon", "melon", "lime", "mango", "like", "line", "nut"]


@pytest.fixture
def small():
    puzzle = Puzzle(7, 7, seed=1)
    puzzle.import_dict(Dictionary(WORDS))
    puzzle.add([(1, 0, 0, "lemon"), (0, 0, 0, "lime"), (0, 0, 4, "nut")])
    return puzzle


@pytest.fixture
def explore():
    widgets = []

    def opened(puzzle):
        widgets.append(puzzle.explore())
        return widgets[-1]

    yield opened
    for widget in widgets:
        json.dumps([widget.view, widget.plot], allow_nan=False)
        widget.close()


def words_in(widget):
    return sorted(word["spelling"] for word in widget.view["board"]["words"])


def poll_until(widget, phase):
    deadline = time.monotonic() + 300
    while widget.view["search"] != phase:
        assert time.monotonic() < deadline and widget.view["search"], widget.view["error"]
        time.sleep(0.02)
        widget.receive("poll")


def test_without_the_extra_it_says_how_to_install_it(small, monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(PyzzleError, match=r'pip install "\.\[notebook\]"'):
        small.explore()


def test_the_widget_needs_no_server(python):
    run = python("-c", "import sys, pyzzle; sys.modules['fastapi'] = None; print(pyzzle.Puzzle(3, 3).explore().view)")
    assert "'steps': 0" in run.stdout, run.stderr


def test_walking_shows_each_step_and_loses_nothing(explore):
    puzzle = generate("countries", 9, seed=1, epoch=3, keyword="sun")
    before, widget = pickle.dumps(puzzle), explore(puzzle)
    first = widget.view
    for step in range(len(puzzle.history) + 1):
        widget.receive("walk", step)
        assert words_in(widget) == sorted(puzzle.jump(step).words)
    assert widget.view == first
    assert len(first["board"]["keyword_cells"]) == 3
    assert pickle.dumps(puzzle) == before


def test_the_plot_is_the_log_and_leads_to_each_epochs_grid(explore, puzzle):
    puzzle.solve(8, "local_search", verbose=False)
    widget = explore(puzzle)
    curves = {curve["name"]: curve["points"] for curve in widget.plot["curves"]}
    assert curves["nwords"] == [list(point) for point in puzzle.log["nwords"].items()]
    for epoch, count in curves["nwords"]:
        widget.receive("walk_to_epoch", epoch)
        assert (len(words_in(widget)), widget.view["history"]["epoch"]) == (count, epoch)


def test_the_past_is_edited_only_after_continuing_from_it_and_undo_brings_the_rest_back(explore, small):
    widget, history = explore(small), small.history
    widget.receive("walk", 2)
    widget.receive("edit", "drop", "lime")
    assert "Continue from here" in widget.view["error"]
    assert small.nwords == 3
    widget.receive("go_back")
    assert (small.nwords, widget.view["history"]["steps"]) == (2, 3)
    widget.receive("edit", "drop", small.words[-1])
    assert small.get_latest().nwords == 1
    widget.receive("undo")
    widget.receive("undo")
    assert small.history == history


def test_the_worked_solution_writes_in_a_word_at_each_step(explore):
    puzzle = generate("countries", 9, seed=1, epoch=1, whole_words=True)
    widget, known = explore(puzzle), set(puzzle.givens)
    places = {placement.word.spelling: placement.positions for placement in puzzle.board.placements}
    assert widget.view["solution"] == {"steps": len(puzzle.explain()), "step": None}
    for count, step in enumerate([None, *puzzle.explain()]):
        widget.receive("explain", count)
        known.update(places[step.word] if step else ())
        rows = widget.view["board"]["rows"]
        assert {(i, j) for i, row in enumerate(rows) for j, letter in enumerate(row) if letter.strip()} == known
        assert widget.view["solution"].get("text") == (step and step.text)
    assert known == set(puzzle.board.letters)


def test_a_crossword_has_no_worked_solution(explore, tmp_path):
    (tmp_path / "clues.csv").write_text("word,clue\nlemon,Sour fruit\nmelon,Large fruit\nlime,Green fruit\n")
    assert explore(fit(tmp_path / "clues.csv", kind="crossword", seed=1)).view["solution"] is None


def test_edits_reach_the_puzzle_and_can_be_undone_and_redone(explore, small):
    widget = explore(small)
    widget.receive("choose", "lime")
    assert widget.view["chosen"]["candidates"] == ["like", "line"]
    seen = [(small.words, small.pins, small.givens)]
    for edit in (["replace", "lime", "LINE"], ["pin", "line"], ["give", "line"], ["drop", "nut"]):
        widget.receive("edit", *edit)
        seen.append((small.words, small.pins, small.givens))
    assert seen[-1] == (["lemon", "line"], ["line"], [(0, 0), (1, 0), (2, 0), (3, 0)])
    assert widget.view["chosen"].items() >= {"word": "line", "isPinned": True, "isStarter": True}.items()
    for action, states in (("undo", seen[-2::-1]), ("redo", seen[1:])):
        for state in states:
            widget.receive(action)
            assert (small.words, small.pins, small.givens) == state
    assert not widget.view["canRedo"]


def test_taking_back_a_starter_word_leaves_one_that_crosses_it_whole(explore, small):
    small.give("lemon", "lime")
    explore(small).receive("edit", "ungive", "lime")
    assert small.givens == [(0, j) for j in range(5)]


@pytest.mark.filterwarnings("error::pyzzle.PyzzleWarning")
def test_errors_and_notes_are_shown_in_the_widget(explore, small):
    small.give("nut")
    widget = explore(small)
    widget.receive("edit", "replace", "lime", "mango")
    assert widget.view["error"].startswith("Cannot replace")
    assert not widget.view["canUndo"]
    widget.receive("edit", "drop", "nut")
    assert not widget.view["error"]
    assert "has lost the givens" in widget.view["notes"][0]
    widget.receive("search", 0, "anneal")
    assert "seconds" in widget.view["error"]


def test_a_puzzle_without_a_list_says_why_it_has_no_candidates_and_no_search(explore, small):
    widget = explore(Puzzle.from_cell(small.cell))
    widget.receive("choose", words_in(widget)[0])
    assert "import_dict" in widget.view["chosen"]["lack"]
    widget.receive("search", 1, "anneal")
    poll_until(widget, None)
    assert "import_dict" in widget.view["error"]


def test_an_edit_builds_on_changes_from_elsewhere_and_reaches_other_widgets(explore, small):
    widget, other = explore(small), explore(small)
    small.pin("lemon")
    widget.receive("edit", "drop", "nut")
    assert small.pins == other.view["board"]["pins"] == ["lemon"]
    assert words_in(other) == ["lemon", "lime"]


def test_a_stopped_search_keeps_its_best_puzzle_and_speaks_only_when_asked(explore, puzzle):
    widget, threads = explore(puzzle), set()
    widget.observe(lambda _: threads.add(threading.current_thread()))
    widget.receive("search", 600, "anneal")
    poll_until(widget, "running")
    assert words_in(widget) and not puzzle.nwords
    assert widget.plot["axis"] == "seconds"
    widget.receive("undo")
    assert "Stop it first" in widget.view["error"]
    widget.receive("stop")
    poll_until(widget, None)
    assert puzzle.nwords and puzzle.epoch and words_in(widget) == sorted(puzzle.words)
    assert threads == {threading.current_thread()}
    widget.receive("undo")
    assert not puzzle.nwords


def test_a_search_does_not_overwrite_what_a_cell_did_meanwhile(explore, puzzle):
    widget = explore(puzzle)
    widget.receive("search", 600, "anneal")
    puzzle.add(1, 0, 0, puzzle.unplaced[0])
    widget.receive("stop")
    poll_until(widget, None)
    assert puzzle.nwords == 1
    assert "Redo" in widget.view["notes"][0]
    widget.receive("redo")
    assert puzzle.nwords > 1


def test_a_search_keeps_what_the_puzzle_was_made_with(explore):
    puzzle = generate("countries", 9, seed=1, epoch=1, keyword="sun")
    widget = explore(puzzle)
    widget.receive("search", 0.1, "local_search")
    poll_until(widget, None)
    assert (puzzle.keyword, puzzle.is_unique, widget.view["canUndo"]) == ("sun", True, True)


def test_a_failing_objective_is_shown_and_changes_nothing(explore, puzzle):
    divisors = [1]
    puzzle.solve(1, objective_function=[lambda board: board.nwords / divisors[0]], verbose=False)
    widget, words, divisors[0] = explore(puzzle), puzzle.words, 0
    widget.receive("search", 1, "anneal")
    poll_until(widget, None)
    assert "division by zero" in widget.view["error"]
    assert puzzle.words == words
