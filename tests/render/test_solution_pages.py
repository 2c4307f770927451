"""The worked solution on paper."""

from dataclasses import replace

import pytest

from pyzzle import Puzzle, generate
from pyzzle.errors import PyzzleError
from pyzzle.options.declaration import resolved
from pyzzle.options.groups import SheetOptions
from pyzzle.render.layout.page import Label, Rect
from pyzzle.render.layout.solution import lay_out_example, lay_out_solution, solution_language
from pyzzle.render.text.fonts import fonts_for

SMALL = Puzzle.from_cell([list("CATS"), ["O", "", "", ""], ["T", "", "", ""]])


def measure(text):
    return fonts_for().width(text)


def labels(marks):
    return [mark for mark in marks if isinstance(mark, Label)]


def assert_apart_and_inside(marks, area):
    boxes = [Rect(m.left, m.baseline - 0.72 * m.size, m.width(measure), 0.72 * m.size) for m in labels(marks)]
    outer = area.grown(0.5)
    for n, box in enumerate(boxes):
        assert outer.left <= box.left <= box.right <= outer.right
        assert outer.top <= box.top <= box.bottom <= outer.bottom
        assert not any(
            box.left < b.right and b.left < box.right and box.top < b.bottom and b.top < box.bottom for b in boxes[:n]
        )


def bare(text):
    return "".join(text.split()).replace("\u200e", "").replace("\u200f", "")


@pytest.fixture(scope="module")
def puzzle():
    return generate("english", 11, seed=1, epoch=1)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"paper": "6x9", "large_print": True, "language": "de"},
        {"paper": "a5", "landscape": True, "language": "ja"},
        {"paper": "6x9", "language": "he"},
    ],
)
def test_every_step_is_printed_whole_in_order_and_legibly(puzzle, options):
    style = resolved(SheetOptions, options)
    steps = puzzle.explain(language=solution_language(puzzle.record, style))
    pages = lay_out_solution(puzzle.record, steps, measure, style)
    for page in pages:
        assert_apart_and_inside(page.marks, page.paper.body)
        assert min(label.size for label in labels(page.marks)) >= (16 if style["large_print"] else 7) - 1e-6
    # Without the page numbers and the running heads.
    bodies = [labels(page.marks)[bool(n) : -1 if len(pages) > 1 else None] for n, page in enumerate(pages)]
    number = ".{}" if style["language"] == "he" else "{}."
    expected = "".join(number.format(n) + step.text for n, step in enumerate(steps, 1))
    assert bare("".join(label.text for body in bodies for label in body)).endswith(bare(expected))


def test_the_heading_is_in_the_sheets_language_and_the_grid_is_labelled():
    style = resolved(SheetOptions, {"language": "fr"})
    (page,) = lay_out_solution(SMALL.record, SMALL.explain(language="fr"), measure, style)
    texts = [label.text for label in labels(page.marks)]
    assert texts[:2] == ["Mots casés", "Solution pas à pas"]
    assert {*"CATSO1234"} <= set(texts)


def test_type_shrinks_only_to_keep_a_solution_on_one_page():
    style, step = resolved(SheetOptions, {}), SMALL.explain()[0]
    layouts = [lay_out_solution(SMALL.record, [step] * count, measure, style) for count in range(20, 45)]
    seen = {(len(pages), labels(pages[0].marks)[-len(pages)].size) for pages in layouts}
    assert seen == {(1, 10), (1, 9), (1, 8), (2, 10)}


def test_a_language_without_a_catalogue_is_explained_in_english():
    assert solution_language(replace(SMALL.record, language="sv"), resolved(SheetOptions, {})) == "en"


def test_a_grid_too_large_to_read_is_refused():
    wide = Puzzle.from_cell([list("ABCDEFGHIJKLMNOPQRSTUVWXYZ")])
    with pytest.raises(PyzzleError, match="letters of 16 points"):
        lay_out_solution(
            wide.record, wide.explain(), measure, resolved(SheetOptions, {"paper": "a5", "large_print": True})
        )


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("area", [Rect(50, 80, 450, 120), Rect(50, 80, 200, 260)])
def test_an_example_keeps_within_its_area_or_is_refused(area, language):
    style, steps = resolved(SheetOptions, {"language": language}), SMALL.explain(language=language)
    marks = lay_out_example(SMALL.record, steps, area, measure, style)
    assert_apart_and_inside(marks, area)
    assert bare(steps[-1].text) in bare("".join(label.text for label in labels(marks)))
    assert lay_out_example(SMALL.record, steps * 20, area, measure, style) is None
