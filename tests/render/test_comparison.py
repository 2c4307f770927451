"""Plots of runs, and `compare`."""

import io
import pickle

import pytest
from matplotlib.figure import Figure

from pyzzle import Puzzle, PyzzleError, compare


def searched(optimizer, seed, **options):
    puzzle = Puzzle(7, 7, seed=seed)
    puzzle.import_dict("countries")
    return puzzle.solve(2, optimizer, ["nwords"], verbose=False, **options)


@pytest.mark.parametrize("x", ["epoch", "seconds"])
def test_the_log_shows_each_start_and_where_a_solve_begins(x):
    puzzle = searched("anneal", 1, starts=3).solve(2, "local_search", verbose=False)
    (panel,) = puzzle.show_log(x=x)
    assert (panel.get_xlabel(), len(panel.lines)) == (x.capitalize(), 3 if x == "epoch" else 4)
    ((begins, _), _), *more = panel.collections[0].get_segments()
    assert (begins, more) == (2 if x == "epoch" else puzzle.runs.seconds[0], [])


def test_an_axis_that_cannot_be_drawn_is_refused():
    puzzle = Puzzle.from_cell(["cat", "o..", "w.."])
    with pytest.raises(PyzzleError, match="no record of seconds"):
        puzzle.show_log(x="seconds")
    with pytest.raises(PyzzleError, match="seconds"):
        puzzle.show_log(x="time")
    with pytest.raises(PyzzleError, match="None of these"):
        compare([puzzle, Puzzle(3, 3)]).plot()


def test_puzzles_and_their_files_are_compared(tmp_path):
    one, two = searched("anneal", 1), searched("local_search", 2)
    two.to_pickle(tmp_path / "two.pickle")
    two.export_json(tmp_path / "two.json")
    result = compare([one, two, tmp_path / "two.pickle", str(tmp_path / "two.json")])
    table = result.table
    assert table.index.tolist() == ["anneal, seed 1", "local_search, seed 2", "two", "two (2)"]
    assert table.nwords.tolist() == [one.nwords, *[two.nwords] * 3]
    assert table.seconds.fillna(0).tolist() == [one.runs.seconds[0], *[two.runs.seconds[0]] * 2, 0]
    (panel,) = result.plot()
    assert [text.get_text() for text in panel.figure.legends[0].get_texts()] == [
        *table.index[:3],
        "two (2) (no record)",
    ]
    assert panel.lines[0].get_xdata().tolist() == one.trace.seconds.tolist()
    assert result._repr_html_().count("<img") == 4
    assert result.plot("nwords", x="epoch", axes=Figure().subplots())[0].get_legend()
    with pytest.raises(PyzzleError, match="nwords"):
        result.plot("nword")


@pytest.mark.filterwarnings("error")
def test_a_label_stays_text():
    labels = [r"$\x{$", "<script>", "_hidden", "日本"]
    result = compare(dict.fromkeys(labels, searched("local_search", 1)))
    figure = result.plot()[0].figure
    figure.savefig(io.BytesIO())  # A missing glyph would warn, and a formula would raise.
    assert [text.get_text() for text in figure.legends[0].get_texts()] == labels
    assert ("<script>" in result._repr_html_(), result._repr_html_().count("&lt;script&gt;")) == (False, 2)


def test_only_a_file_that_is_named_as_a_pickle_is_unpickled(tmp_path, monkeypatch):
    for name in ("a.pickle", "a.json", "a.txt"):
        searched("local_search", 1).to_pickle(tmp_path / name)
    monkeypatch.setattr(Puzzle, "__setstate__", lambda *_: pytest.fail("A pickle was opened."))
    for name, cause in {"": "folder", "*.pickle": "pattern", "a.json": "as a puzzle", "a.txt": "must end"}.items():
        with pytest.raises(PyzzleError, match=cause):
            compare([tmp_path / name])


def test_what_is_no_puzzle_is_named(tmp_path):
    (tmp_path / "list.pkl").write_bytes(pickle.dumps([]))
    (tmp_path / "cut.pkl").write_bytes(pickle.dumps(Puzzle(3, 3))[:50])
    cases = [([], "no puzzles"), ("a.json", "a list"), ([3], "'int'"), ([tmp_path / "no.pkl"], "no file")]
    for puzzles, cause in [*cases, ([tmp_path / "list.pkl"], "holds a list"), ([tmp_path / "cut.pkl"], "Cannot open")]:
        with pytest.raises(PyzzleError, match=cause):
            compare(puzzles)
