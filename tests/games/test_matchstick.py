import json
import math
from contextlib import suppress
from itertools import combinations, product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

from pyzzle.errors import PyzzleError
from pyzzle.games.matchstick import Puzzle, generate, load, save, save_picture, save_worksheet, solve

SAMPLE = Path(__file__).parents[1] / "samples" / "matchstick_v1.json"
# The usual seven-segment codes: bit 0 is the top, then clockwise, and bit 6 is the middle.
CODES = dict(zip("0123456789", (0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x27, 0x7F, 0x6F), strict=True))


def slow_solve(equation, moves, seven):
    """Pick up every set of sticks, and lay it in every set of empty places."""
    digits = CODES | ({"7": 0x07} if seven == 3 else {})
    fonts = [digits if c in digits else {"=": 0} if c == "=" else {"-": 1, "+": 3} for c in equation]
    start = [font[c] for font, c in zip(fonts, equation, strict=True)]
    symbols = [{code: c for c, code in font.items()} for font in fonts]
    places = [(i, 1 << bit) for i, font in enumerate(fonts) for bit in range(max(font.values()).bit_length())]
    full, empty = ([(i, bit) for i, bit in places if bool(start[i] & bit) == filled] for filled in (True, False))
    found = []
    for taken, laid in product(combinations(full, moves), combinations(empty, moves)):
        codes = start.copy()
        for i, bit in taken + laid:
            codes[i] ^= bit
        text = "".join(font.get(code, "?") for font, code in zip(symbols, codes, strict=True))
        sides = [side.replace("-", "+-").split("+") for side in text.split("=")]
        proper = "?" not in text and all(str(abs(int(n))) == n.lstrip("-") for side in sides for n in side)
        if proper and sum(map(int, sides[0])) == sum(map(int, sides[1])):
            found.append(text)
    return sorted(found)


@pytest.mark.parametrize(
    ("equation", "answers"),
    [
        ("6+4=4", ["0+4=4", "8-4=4"]),
        ("5+7=2", ["9-7=2"]),
        ("9+3=5", ["3+3=6", "8-3=5", "9-3=6"]),
        ("6-2=7", ["5+2=7", "6-2=4", "9-2=7"]),
        ("６ ＋ ４\u3000＝ ４", ["0+4=4", "8-4=4"]),
        ("5＋7＝2\n", ["9-7=2"]),
        ("6ー2=7", ["5+2=7", "6-2=4", "9-2=7"]),
    ],
)
def test_known_answers(equation, answers):
    assert solve(equation, moves=1) == answers


@pytest.mark.parametrize(("seven", "mendable", "single"), [(4, 589, 452), (3, 625, 483)])
def test_census_of_single_digits(seven, mendable, single):
    terms = product(range(10), (1, -1), range(10), range(10))
    false = [f"{a}{'+' if sign > 0 else '-'}{b}={c}" for a, sign, b, c in terms if a + sign * b != c]
    counts = [len(solve(equation, seven=seven)) for equation in false]
    assert (len(false), len(false) - counts.count(0), counts.count(1)) == (1890, mendable, single)
    assert len(generate(single, single=True, seven=seven, seed=0)) == single
    with pytest.raises(PyzzleError, match=f"only {mendable} "):
        generate(mendable + 1, seven=seven, seed=0)


def test_sticks_in_each_symbol():
    counts = [sum(stick[0] == "0" for stick in Puzzle(f"{digit}=1").sticks) for digit in range(10)]
    assert counts == [6, 2, 5, 5, 4, 5, 6, 4, 7, 6]
    assert [len(Puzzle(equation).sticks) for equation in ("1=1", "1-1=1", "1+1=1")] == [6, 9, 10]


@pytest.mark.parametrize(("moves", "digits", "seven"), list(product((1, 2), (1, 2), (3, 4))))
def test_generated_puzzles_agree_with_the_reference(moves, digits, seven):
    options = {"seed": 5, "moves": moves, "digits": digits, "seven": seven}
    puzzles = generate(3, **options)
    assert puzzles == generate(3, **options) != generate(3, **options | {"seed": 6})
    assert len(set(puzzles)) == 3
    for puzzle in puzzles:
        assert list(puzzle.answers) == slow_solve(puzzle.equation, moves, seven) != []
        assert not any(slow_solve(puzzle.equation, fewer, seven) for fewer in range(moves))
    assert len(slow_solve(generate(single=True, **options)[0].equation, moves, seven)) == 1


@given(st.from_regex(r"[0-9]{1,2}([+-][0-9]){0,2}=[0-9]{1,2}([+-][0-9])?", fullmatch=True), st.sampled_from([3, 4]))
def test_any_form_agrees_with_the_reference(equation, seven):
    assert solve(equation, seven=seven) == slow_solve(equation, 1, seven)


def test_leading_zeros_and_negative_sides():
    assert "start with 0" in Puzzle("2+3=65").check("2+3=05").message
    assert "2+3=05" not in solve("2+3=65")
    assert "1-3=2-4" in solve("1-3=3-4")


def test_of_all_moves_exactly_the_answers_are_accepted():
    puzzle = Puzzle("9+3=5")
    empty = {position.id for position in puzzle.positions} - puzzle.sticks
    verdicts = {move: puzzle.check(puzzle.sticks ^ set(move)) for move in product(puzzle.sticks, empty)}
    right = {verdict.equation: [move] for move, verdict in verdicts.items() if verdict}
    assert right == {answer: puzzle.moves_to(answer) for answer in ("3+3=6", "8-3=5", "9-3=6")}


def test_a_five_stick_nine_is_no_digit():
    puzzle = Puzzle("5+4=9")
    assert puzzle.check(puzzle.sticks - {"4d"}).equation == "5+4=?"


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        ("6+4=4", "moves 0 sticks"),
        ("9+4=4", "not true"),
        ("1+1=2", "has 13 sticks"),
        ("4=0+4", "keep their places"),
        (Puzzle("6+4=4").sticks ^ {"3t", "0b"}, "= stay"),
        ([], "= stay"),
    ],
)
def test_wrong_attempts_are_explained(attempt, message):
    verdict = Puzzle("6+4=4").check(attempt)
    assert not verdict
    assert message in verdict.message


def test_positions_are_unit_sticks_inside_the_size():
    puzzle = Puzzle("16+4=40")
    assert len({at.id for at in puzzle.positions}) == len({at[1:5] for at in puzzle.positions}) == 39
    assert [at.id for at in puzzle.positions if at.fixed] == ["4t", "4u"]
    for at in puzzle.positions:
        assert math.dist(at[1:3], at[3:5]) == pytest.approx(1)
        assert all(0 < x < puzzle.size[0] and 0 < y < puzzle.size[1] for x, y in (at[1:3], at[3:5]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve("1" * 10**6), "too long"),
        (lambda: solve("1" * 19 + "=1"), "too long"),
        (lambda: solve("2²=4"), "cannot be laid"),
        (lambda: solve("1=1=1"), "exactly one ="),
        (lambda: solve("1-3=-2"), "both sides"),
        (lambda: solve(None), "must be text"),
        (lambda: solve("1=1", 3), "1 or 2"),
        (lambda: solve("1=1", True), "1 or 2"),
        (lambda: solve("1=1", seven=5), "3 or 4"),
        (lambda: generate(1001), "at most"),
        (lambda: Puzzle("1=1").check([["0a"]]), "no position"),
        (lambda: Puzzle("1=1").check(["0a", "0a"]), "twice"),
        (lambda: Puzzle("6+4=4").moves_to("9+4=4"), "no answer"),
        (lambda: save([], "none.json"), "Expected 1 to"),
        (lambda: save_picture(Puzzle("1=1"), "one.gif"), "ends in"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(PyzzleError, match=message):
        call()


@given(st.text() | st.text("0189+-=＝ ٣²\ud800", max_size=8))
def test_only_our_error_leaves_the_equation_reader(text):
    with suppress(PyzzleError):
        assert Puzzle(text).equation.isascii()


def test_the_sample_loads_and_saves_unchanged(tmp_path):
    assert load(SAMPLE) == [Puzzle("6+4=4"), Puzzle("807+220=391", 2, seven=3)]
    save(load(SAMPLE), tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text() == SAMPLE.read_text()


def test_damaged_files_are_refused(tmp_path):
    good, junk = json.loads(SAMPLE.read_text()), [None, [], {}, "x", "\ud800", -1, 9, math.nan, [[1]]]
    documents = [good | {key: value} for key in good for value in junk]
    documents += [good | {"puzzles": [good["puzzles"][0] | {key: v}]} for key in good["puzzles"][0] for v in junk]
    contents = [b"", b"\xff\xfe\xfd", b"[" * 10**5, b"9" * 10**4, b" " * 2**21]
    for content in contents + [json.dumps(document).encode() for document in documents + junk]:
        (tmp_path / "bad.json").write_bytes(content)
        with pytest.raises(PyzzleError, match="Cannot load"):
            load(tmp_path / "bad.json")


def test_pictures_show_each_stick_and_mark_the_moved_one(tmp_path):
    puzzle = Puzzle("6+4=4")
    save_picture(puzzle, tmp_path / "a.png", answer="0+4=4")
    image = Image.open(tmp_path / "a.png")
    scale = image.width / puzzle.size[0]
    for at in puzzle.positions:
        red, _, blue = image.getpixel((scale * (3 * at.x1 + at.x2) / 4, scale * (3 * at.y1 + at.y2) / 4))
        assert np.sign(red - blue) == (-1 if at.id == "0b" else at.id in puzzle.sticks - {"0g"})
    save_picture(puzzle, tmp_path / "a.svg")
    colours = [element.get("stroke") for element in ElementTree.parse(tmp_path / "a.svg").iter()]
    assert colours.count("#c82820") == len(puzzle.sticks)
    assert puzzle._repr_svg_() == (tmp_path / "a.svg").read_text()


def test_a_worksheet_keeps_answers_on_their_own_pages(tmp_path):
    puzzles = generate(7, seed=1)
    save_worksheet(puzzles, tmp_path / "w.pdf")
    texts = [page.extract_text() for page in PdfReader(tmp_path / "w.pdf").pages]
    assert [text.startswith("Answers") for text in texts] == [False, False, True, True]
    assert all(answer in "".join(texts[2:]) for puzzle in puzzles for answer in puzzle.answers)
    pixels = np.asarray(pypdfium2.PdfDocument(tmp_path / "w.pdf")[0].render().to_pil(), dtype=int)
    assert (pixels[..., 0] - pixels[..., 1] > 100).any()


def test_solve_and_generate_commands(command, tmp_path):
    assert command("matchstick", "solve", "6+4=4").stdout == "0+4=4\n8-4=4\n"
    assert json.loads(command("matchstick", "solve", "1=8", "--json").stdout) == {"answers": []}
    made = command("matchstick", "generate", "--count", 2, "--seed", 3, "--single", "-o", "p.json", "-o", "p.svg")
    assert made.stdout.split() == [puzzle.equation for puzzle in load(tmp_path / "p.json")]
    assert {path.stem for path in tmp_path.glob("*.svg")} == {"p-1", "p-2", "p-1.answer1", "p-2.answer1"}


def test_play_asks_again_and_takes_any_answer(command):
    played = command("matchstick", "play", SAMPLE, stdin="6*4\n\n9+4=4\nhint\n８－４＝４\nanswer\n")
    for text in ("cannot be laid", "not true", "^ Take", "Right: 8-4=4", "607-220=387", "solved 1 of 2"):
        assert text in played.stdout
    assert "solved 0 of 0" in command("matchstick", "play", stdin="").stdout


def test_solving_loads_nothing_heavy(python):
    code = "import sys, pyzzle.games.matchstick; print({'numba', 'numpy', 'pyzzle.core.board'} & set(sys.modules))"
    assert python("-c", code).stdout == "set()\n"


def test_a_digit_in_another_form_is_refused_with_the_reason(command):
    puzzle = Puzzle("1+1=6")
    laid = puzzle.check(puzzle.sticks - {"1v"} | {"0a"})
    assert (laid.right, laid.lookalike) == (False, "7")
    assert "a 7 has 4 sticks" in laid.message
    assert "a 7 has 4 sticks" in puzzle.check("7-1=6").message
    assert "a 6 has 6 sticks" in puzzle.check(puzzle.sticks - {"4a"} | {"0g"}).message
    assert "--seven 3" in command("matchstick", "solve", "1+1=6").stderr
    assert "these shapes" in command("matchstick", "play", stdin="quit\n").stdout
