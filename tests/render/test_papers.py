import pytest
from reference import sheet_style

from pyzzle.errors import PyzzleError
from pyzzle.options.papers import parse_length
from pyzzle.render.layout.page import paper_for


@pytest.mark.parametrize("text", ["25.4mm", "2,54 cm", " 1IN ", "72pt"])
def test_an_inch_in_any_unit(text):
    assert parse_length(text) == pytest.approx(72)


@pytest.mark.parametrize("text", ["8", 8, "0mm", "-8mm", "8px", "nanmm", "9" * 400 + "mm", ""])
def test_a_length_needs_a_size_and_a_unit(text):
    with pytest.raises(PyzzleError, match="such as 8mm"):
        parse_length(text)


@pytest.mark.parametrize(
    ("paper", "points"),
    [
        ("A5", (419.53, 595.28)),
        ("148 × 210 mm", (419.53, 595.28)),
        ("14,8cmx210mm", (419.53, 595.28)),
        ("8x10", (576, 720)),
        ("8.5X11", (612, 792)),
        ("5.5x8.5in", (396, 612)),
        ("24x4in", (1728, 288)),
        ("400x600pt", (400, 600)),
    ],
)
def test_sizes_of_paper(paper, points):
    assert paper_for(sheet_style(paper=paper))[:2] == pytest.approx(points)


@pytest.mark.parametrize(
    ("paper", "message"),
    [("5x8", "needs a unit"), ("5x8mm", "100 to 610 mm"), ("148x210in", "100 to 610 mm"), ("huge", "148x210mm")],
)
def test_a_wrong_paper_is_explained(paper, message):
    with pytest.raises(PyzzleError, match=message):
        sheet_style(paper=paper)
