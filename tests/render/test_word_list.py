from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from pyzzle.render.layout.word_list import clue_list, word_list
from pyzzle.render.text.word_groups import ClueGroup, WordGroup

LINE = 15


def measure(text):
    return 0.6 * len(text)


def check_headings(pages):
    seen = set()
    for column in (column for page in pages for column in page):
        lines = [line for line in column if line.text]
        assert not lines[-1].is_heading
        starts = [row for row, line in enumerate(lines) if line.is_heading]
        for start, stop in pairwise([*starts, len(lines)]):
            entries = sum(line.may_end for line in lines[start:stop])
            assert entries >= (2 if lines[start].text in seen else 1)
            seen.add(lines[start].text)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(
    st.lists(st.integers(1, 25), min_size=1, max_size=8), st.integers(0, 30), st.integers(4, 30), st.integers(150, 500)
)
def test_no_heading_ends_a_column_or_is_repeated_over_one_word(counts, first_rows, rows, width):
    groups = [
        WordGroup(f"{length} letters", [f"{n:0{length}}" for n in range(count)])
        for length, count in enumerate(counts, 2)
    ]
    words = word_list(groups, 10, width, measure)
    heights = [first_rows * LINE, rows * LINE]
    for pages in (words.paginated(*heights), [words.balanced(heights[0]) or words.balanced(200 * LINE * 2)]):
        check_headings(pages)
        columns = [column for page in pages for column in page]
        assert all(column[0].is_heading for column in columns)
        listed = [line.text for column in columns for line in column if line.may_end]
        assert listed == [spelling for group in groups for spelling in group.spellings]
    first, *rest = words.paginated(*heights)
    assert words.height(first) <= heights[0] and all(words.height(page) <= heights[1] for page in rest)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.integers(1, 14), min_size=1, max_size=12), min_size=1, max_size=2), st.integers(5, 20))
def test_nor_over_one_clue(lengths, rows):
    groups = [
        ClueGroup(f"Way {way}", [(number, " ".join(["word"] * length)) for number, length in enumerate(clues, 1)], way)
        for way, clues in enumerate(lengths)
    ]
    pages = clue_list(groups, 10, 340, measure).paginated(rows * LINE, rows * LINE)
    check_headings(pages)
    shown = sum(line.text.count("word") for page in pages for column in page for line in column)
    assert shown == sum(map(sum, lengths))
