import io
import sys
from base64 import b64decode
from xml.etree import ElementTree

import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient

from pyzzle import Dictionary, Mask, Puzzle
from pyzzle.core import rules
from pyzzle.core.board import Board
from pyzzle.core.mask import as_mask
from pyzzle.core.record import Keyword, PuzzleRecord
from pyzzle.errors import PyzzleError
from pyzzle.games import matchstick
from pyzzle.render.notebook import grid_html, grid_text, show
from pyzzle.render.plots import plot_log
from pyzzle.text.messages import printable


def corner(first, second, third):
    letters = {(0, 0): first, (0, 1): second, (1, 0): third}
    return Board(as_mask([[1, 1, 1], [1, 0, 1]]), tuple(rules.runs(letters)))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["A", "B", "C"], "A B .\nC   ."),
        (["ネ", "E\u0301", "C"], "ネ E\u0301  . \nC     . "),
        (["\u0301", "B", "C"], "◌\u0301 B .\nC   ."),
    ],
)
def test_text_is_aligned_and_tells_empty_from_masked(cells, expected):
    assert grid_text(corner(*cells)) == expected


def test_control_characters_are_spelt_out():
    assert printable("\x1b[2J\x9b\n\u202e\ud800") == r"\x1b[2J\x9b\n\u202e\ud800"
    assert printable("ネコ\u3000é\u200c$<") == "ネコ\u3000é\u200c$<"
    assert "\x1b" not in grid_text(corner("\x1b", "c", "x"))


def test_show_survives_a_stdout_that_lacks_the_letters(monkeypatch):
    stdout, stderr = io.TextIOWrapper(io.BytesIO(), encoding="ascii"), io.StringIO()
    monkeypatch.setattr(sys, "stdout", stdout)
    monkeypatch.setattr(sys, "stderr", stderr)
    show(PuzzleRecord(corner("ネ", "B", "C")))
    stdout.seek(0)
    assert stdout.read() == "? B .\nC   .\n"
    assert "PYTHONIOENCODING" in stderr.getvalue()


def picture_in(html):
    """The SVG of the first `img`, which is the form that JupyterLab leaves whole in an untrusted notebook."""
    image = next(ElementTree.fromstring(html).iter("img"))
    kind, _, data = image.get("src").partition(",")
    assert (image.tag, kind) == ("img", "data:image/svg+xml;base64")
    return ElementTree.fromstring(b64decode(data))


@pytest.mark.parametrize(
    "shown",
    [Puzzle.from_cell([["A", "\U0010fffd"]]), Mask([[1, 0], [1, 1]]), matchstick.Puzzle("6+4=4")],
    ids=["a letter with no font", "mask", "matches"],
)
def test_a_picture_is_an_image_with_a_size(shown):
    svg = picture_in(shown._repr_html_())
    assert {"width", "height"} <= set(svg.attrib)
    assert svg.find("{*}path").get("d") is not None


def test_a_character_that_xml_lacks_does_not_break_the_picture():
    assert len(picture_in(grid_html(PuzzleRecord(corner("\uffff", "\x00", "\ud800")))).findall(".//{*}text")) == 3


def test_html_keeps_text_as_text():
    name = '"><script>&'
    html = grid_html(PuzzleRecord(corner("<", "&", "ネ"), name))
    svg = picture_in(html)
    assert ElementTree.fromstring(html).get("alt") == name
    assert [text.text for text in svg.iterfind(".//{*}text")] == ["<", "&", "ネ"]


def test_html_is_mirrored_and_shows_givens_and_the_keyword():
    record = PuzzleRecord(corner("א", "ב", "ג"), givens=frozenset({(0, 1)}), keyword=Keyword("ג", ((1, 0),)))
    svg = picture_in(grid_html(record))
    letters = {text.text: text for text in svg.iterfind("{*}g/{*}text")}
    assert float(letters["א"].get("x")) > float(letters["ב"].get("x"))
    assert [letter for letter, text in letters.items() if text.get("font-weight")] == ["ב"]
    assert [circle.get("cx") for circle in svg.iterfind("{*}circle")] == [letters["ג"].get("x")]


def test_a_dictionary_shows_a_short_table():
    def rows(words):
        return [
            ["".join(cell.itertext()) for cell in row] for row in ElementTree.fromstring(words._repr_html_()).iter("tr")
        ]

    words = Dictionary()
    words.add("R&D", 2, '$5 <b>&"')
    assert rows(words) == [["word", "weight", "clue"], ["R&D", "2", '$5 <b>&"']]
    many = rows(Dictionary([f"word{letter}" for letter in "abcdefghijklm"]))
    assert (many[0], many[-2:]) == (["word"], [["wordj"], ["… 3 more"]])


@pytest.mark.filterwarnings("error")
def test_each_column_is_plotted_under_its_literal_name():
    log = pd.DataFrame({r"$\x{$": [1, 2, 4], "難易度": [np.nan, np.nan, 0.5]})
    axes = plot_log(log, "ポケモン한")
    assert [panel.get_title("left") for panel in axes] == list(log.columns)
    np.testing.assert_array_equal([panel.lines[0].get_ydata() for panel in axes], log.T)
    assert axes[0].figure.get_suptitle() == r"ポケモン\ud55c"
    axes[0].figure.savefig(io.BytesIO())  # A missing glyph would warn, and a formula would raise.


def test_a_long_log_is_thinned_without_losing_its_extremes():
    values = np.zeros(1_000_000)
    values[:1000], values[123_457], values[654_321] = np.nan, 9, -9
    epochs, drawn = plot_log(pd.DataFrame({"score": values}), "")[0].lines[0].get_data()
    assert len(epochs) < 10_000
    assert {0, 123_457, 654_321, 999_999} <= set(epochs)
    np.testing.assert_array_equal(drawn, values[epochs])


def test_given_axes_are_used_and_counted():
    log, axes = pd.DataFrame({"a": [1], "b": [2]}), Figure().subplots(1, 2)
    assert list(plot_log(log, "", axes)) == list(axes)
    with pytest.raises(PyzzleError, match="Pass 2"):
        plot_log(log, "", axes[0])
    with pytest.raises(PyzzleError, match="log is empty"):
        plot_log(pd.DataFrame(), "")


def test_a_notebook_shows_each_picture_once():
    imports = """
import pandas
from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask
from pyzzle.core.record import PuzzleRecord
from pyzzle.render.notebook import show
from pyzzle.render.plots import plot_log
log = pandas.DataFrame({"a": [1, 2]})
"""
    sources = [
        imports + "show(PuzzleRecord(Board(full_mask(2, 2))))",
        "plot_log(log, 'without pyplot')",
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nplot_log(log, 'with pyplot')",
        "plot_log(log, 'own axes', plt.subplots()[1])",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    NotebookClient(notebook, timeout=120).execute()
    pictures = [
        [kind for output in cell.outputs for kind in output.get("data", {}) if kind != "text/plain"]
        for cell in notebook.cells
    ]
    assert pictures == [["text/html"], ["image/png"], ["image/png"], ["image/png"]]
