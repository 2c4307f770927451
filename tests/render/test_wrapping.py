import pytest

from pyzzle.render.layout.page import wrap, wrap_evenly
from pyzzle.render.text.fonts import bundled_fonts


def seen(line):
    return "".join(glyph.text for glyph in bundled_fonts().glyphs(line))


@pytest.mark.parametrize(
    ("text", "left_to_right"),
    [("אבגדהוזח ABC אב?", "?בא ABC"), ("Greeting אב is?", "בא is?"), ("אבגדהוזח 1948?", "?1948")],
)
def test_every_line_keeps_the_direction_of_its_text(text, left_to_right):
    _, second = wrap(text, 8, len)
    assert seen(second) == left_to_right


def test_no_japanese_line_opens_with_a_colon():
    assert wrap("答え別解：1", 4, len) == ["答え別", "解：1"]


def test_even_lines_leave_no_word_alone_and_split_none():
    assert wrap_evenly("one two three four five", 20, len) == ["one two three", "four five"]
    assert wrap_evenly("a" * 18 + " bb", 20, len) == ["a" * 18, "bb"]
