import signal
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader
from reference import assert_legal, count_fillings, has_symmetry, slots_of

from pyzzle import Dictionary, FitError, PlacementError, Puzzle, PyzzleError, PyzzleWarning, fill, generate, make_book

CORNERS = ["#____", "_____", "_____", "_____", "____#"]
SMALL_PATTERNS = [["___", "___"], ["___", "_#_", "___"], ["__#", "___", "#__"], ["A__", "___", "__#"], ["___", "#B#"]]


@pytest.fixture(scope="module")
def english():
    return Dictionary("english")


@pytest.fixture(scope="module")
def numbers():
    return Dictionary("numbers")


def fill_weights(rows, weights):
    """The weight of every fill, by plain backtracking."""

    def totals(slots, letters, used):
        if not slots:
            yield sum(map(weights.get, used))
            return
        for word in weights.keys() - used:
            pairs = list(zip(slots[0], word, strict=False))
            if len(word) == len(slots[0]) and all(letters.get(at, letter) == letter for at, letter in pairs):
                yield from totals(slots[1:], letters | dict(pairs), used | {word})

    letters = {(i, j): mark for i, row in enumerate(rows) for j, mark in enumerate(row) if mark.isalpha()}
    return list(totals(list(slots_of([[mark.strip("#") for mark in row] for row in rows])), letters, set()))


def assert_fill_in(puzzle, symmetry="half-turn"):
    assert_legal(puzzle)
    slots = list(slots_of(puzzle.cell.tolist()))
    assert min(map(len, slots)) >= 3
    assert sum(map(len, slots)) == 2 * puzzle.board.filled.sum() >= 2 * 0.78 * puzzle.mask.sum()
    assert puzzle.symmetry == symmetry and has_symmetry(puzzle.board.filled, symmetry)
    assert puzzle.is_unique


@given(
    st.sampled_from(SMALL_PATTERNS),
    st.dictionaries(st.text("ABC", min_size=2, max_size=3), st.integers(1, 2), min_size=6, max_size=20),
)
def test_a_fill_is_found_exactly_if_there_is_one_and_a_small_one_is_the_heaviest(rows, weights):
    if possible := fill_weights(rows, weights):
        puzzle = fill(rows, weights, seed=1, epoch=1)
        assert_legal(puzzle)
        assert (puzzle.weight, count_fillings(puzzle)) == (max(possible), 1)
    else:
        with pytest.raises(FitError) as refusal:
            fill(rows, weights, seed=1, epoch=1)
        assert refusal.value.impossible


def test_rare_letters_of_a_large_alphabet_cross_only_themselves():
    rng, kanji = Random(1), [chr(0x4E00 + number) for number in range(400)]
    square = ["".join(kanji[-9:][row * 3 :][:3]) for row in range(3)]
    needed = [*square, *map("".join, zip(*square, strict=True))]
    others = ["".join(rng.choices(kanji[:-9], k=3)) for _ in range(1500)]
    assert sorted(fill(["___"] * 3, others + needed, seed=1, epoch=0).words) == sorted(needed)
    with pytest.raises(FitError) as refusal:
        fill(["___"] * 3, others + needed[1:], seed=1)
    assert refusal.value.impossible


def test_the_pattern_and_its_letters_are_kept_and_a_seed_repeats(english, tmp_path):
    rows = ["#____", "__z__", *CORNERS[2:]]
    puzzle = fill(rows, english, seed=1, name="Corners")
    assert puzzle.board.filled.tolist() == [[mark != "#" for mark in row] for row in rows]
    assert (puzzle.cell[1, 2], puzzle.name, puzzle.dense, (1, 2) in puzzle.givens) == ("Z", "Corners", True, True)
    assert set(puzzle.words) <= set(english.word)
    assert fill("\n".join(rows), english, seed=1).words == puzzle.words
    puzzle.export_json(tmp_path / "p.json")
    assert (1, 2) in Puzzle.from_json(tmp_path / "p.json").make_unique().givens
    assert not fill(["___", "_#_", "___"], english, epoch=0).dense


def test_more_epochs_give_heavier_words(english):
    first, improved = (generate(english, 11, fill_in=True, seed=1, epoch=epoch) for epoch in (0, 4))
    assert improved.weight / improved.nwords > first.weight / first.nwords


def test_a_word_given_in_full_need_not_be_listed(english):
    with pytest.warns(PyzzleWarning, match="not in the list: 'TSS'"):
        assert "TSS" in fill(["___", "_#_", "TSS"], english, epoch=0).words


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (["QX_"], "No word fits QX_, the slot across from row 1, column 1"),
        (["_" * 30], "1 slot of length 30 for 0 words"),
        (["CAT", "_#_", "CAT"], "'CAT' more than once"),
        (["J____", "_____", "__X__", "_____", "____Z"], r"It sticks at the slot \w+ from row"),
    ],
)
def test_an_impossible_pattern_says_why(english, rows, reason):
    with pytest.raises(FitError, match=reason) as refusal:
        fill(rows, english, seed=1)
    assert refusal.value.impossible


def test_a_fill_that_is_not_found_is_not_called_impossible(english):
    with pytest.raises(FitError, match=r"in time.*It sticks at the slot") as refusal:
        fill(["_" * 7] * 7, english, seed=1, time_limit=0.05)
    assert not refusal.value.impossible


def test_a_pattern_in_pieces_is_refused(english):
    with pytest.raises(PyzzleError, match="cut off the cell in row 3, column 1"):
        fill(["____", "####", "___#"], english)


def test_a_pattern_of_many_windows_is_filled_or_proven_impossible(numbers):
    filled = generate(numbers, 27, fill_in=True, seed=1).board.filled
    rows = ["".join("_" if cell else "#" for cell in row) for row in filled]
    assert_legal(fill(rows, numbers, seed=1))
    # No number starts with a zero.
    with pytest.raises(FitError, match="row 27") as refusal:
        fill([*rows[:-1], rows[-1].replace("_", "0", 1)], numbers, seed=1)
    assert refusal.value.impossible


def test_a_fill_takes_the_aids(english):
    puzzle = fill(CORNERS, english, keyword="wax", leftover=True, level="easy", seed=1, epoch=1)
    assert "".join(puzzle.cell[at] for at in puzzle.keyword_cells) == "WAX"
    assert (puzzle.grade().level, count_fillings(puzzle, extra_words=[puzzle.leftover.upper()])) == ("easy", 1)


@pytest.mark.parametrize("symmetry", [None, "quarter-turn", "left-right", "top-bottom"])
@pytest.mark.parametrize("side", [10, 13])
def test_a_fill_in_keeps_its_rules(english, side, symmetry):
    assert_fill_in(generate(english, side, fill_in=True, symmetry=symmetry, seed=1, epoch=1), symmetry or "half-turn")


def test_a_fill_in_takes_a_shape_and_its_symmetry(english):
    assert_fill_in(generate(english, 17, shape="heart", fill_in=True, seed=1, epoch=1), "left-right")


def test_a_fill_in_has_its_included_and_pinned_words(english):
    options = {"include": ["stele", "crossword", "grid"], "pin": [(1, 0, 0, "start")], "keyword": "prize"}
    puzzle = generate(english, 13, fill_in=True, seed=1, **options)
    assert_fill_in(puzzle)
    assert sorted(puzzle.pins) == ["crossword", "grid", "start", "stele"]
    assert ("".join(puzzle.cell[0, :6]), puzzle.keyword) == ("START", "prize")
    assert generate(english, 13, fill_in=True, seed=1, **options).words == puzzle.words


@pytest.mark.parametrize("stars", [1, 2, 3, 4])
def test_a_number_fill_in_has_its_stars(numbers, stars):
    puzzle = generate(numbers, 13, fill_in=True, level=stars, seed=1)
    assert_fill_in(puzzle)
    assert puzzle.grade().stars == stars


@pytest.mark.parametrize(
    ("words", "options", "error", "reason"),
    [
        ("numbers", {"height": 2}, FitError, "only 0 of these 18"),
        ("numbers", {"include": ["12"]}, FitError, "no word under 3 letters"),
        ("numbers", {"pin": [(1, 4, 0, "12345")]}, PlacementError, "both a letter and a block"),
        ("numbers", {"objective_function": "nwords"}, PyzzleError, "neither objectives"),
        (["cat", "dog"], {}, FitError, "thousands of words"),
        ("countries", {"epoch": 1}, FitError, "too few short words.* in English. A larger alphabet"),
    ],
)
@pytest.mark.filterwarnings("ignore:Too long")
def test_a_fill_in_is_refused_with_a_reason(words, options, error, reason):
    with pytest.raises(error, match=reason):
        generate(words, 9, fill_in=True, seed=1, **options)


def test_an_interruption_keeps_the_fill(english):
    with pytest.warns(PyzzleWarning) as notes:
        puzzle = generate(english, 9, fill_in=True, epoch=10**9, callback=lambda _: signal.raise_signal(signal.SIGINT))
    assert_legal(puzzle)
    assert puzzle.interrupted and "several solutions" in str(notes[-1].message)


def test_a_book_of_number_fill_ins_speaks_of_digits(tmp_path):
    make_book("numbers", tmp_path / "book.pdf", count=2, width=9, fill_in=True, seed=1, jobs=1, verbose=False)
    stored = [
        Puzzle.from_json(path) for path in (tmp_path / "book-puzzles").glob("*.json") if "cell" in path.read_text()
    ]
    assert len(stored) >= 2
    for puzzle in stored:
        assert_fill_in(puzzle)
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages)
    assert "3 digits" in text and "each number" in text and "letters" not in text


def test_the_numbers_have_no_leading_zero(numbers):
    assert all(word.isdecimal() and word[0] != "0" for word in numbers.word)
    assert set(map(len, numbers.word)) == set(range(3, 10))


def test_the_command_fills_a_pattern_and_never_writes_over_it(command, tmp_path):
    for name in ("pattern.txt", "pattern.svg"):
        (tmp_path / name).write_text("\n".join(CORNERS))
    result = command("fill", "pattern.txt", "numbers", "--seed=1", "-o", "p.json")
    assert result.returncode == 0, result.stderr
    assert Puzzle.from_json(tmp_path / "p.json").words == fill(CORNERS, "numbers", seed=1).words
    refused = command("fill", "pattern.svg", "numbers", "-o", "pattern.svg")
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
    assert (tmp_path / "pattern.svg").read_text() == "\n".join(CORNERS)


def test_a_large_fill_in_has_only_familiar_words(english):
    puzzle = generate(english, 47, fill_in=True, seed=1, epoch=0)
    assert_fill_in(puzzle)
    assert min(placement.word.weight for placement in puzzle.board.placements) > min(english.weight)
