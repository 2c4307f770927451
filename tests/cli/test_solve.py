import pytest
from hypothesis import assume, given
from solver.test_solver import brute_force, puzzles, seeded, spare_words

from pyzzle import Dictionary, Puzzle, PyzzleError, PyzzleWarning, solve_grid
from pyzzle.formats.typed_grid import parse_grid, read_grid_text
from pyzzle.reviewing import solutions as solutions_module

CORNER = ["___", "_##", "_##"]


@seeded
@given(puzzles(), spare_words)
def test_typed_grids_agree_with_brute_force(puzzle, spare):
    board, givens = puzzle
    slots, letters = [p.positions for p in board.placements], {at: board.letters[at] for at in givens}
    words = {p.word.cells for p in board.placements[len(spare) % 2 :]} | spare
    starters = {tuple(letters[at] for at in slot) for slot in slots if letters.keys() >= set(slot)}
    expected = list(brute_force(slots, words | starters, letters))
    assume(len(expected) < 200)
    rows = [
        "".join(letters.get((i, j), "_" if (i, j) in board.letters else "#") for j in range(board.width))
        for i in range(board.height)
    ]
    listed = sorted(map("".join, words))
    every = solve_grid(rows, listed, limit=None)
    assert (every.count, len(set(every)), every.complete) == (len(expected), len(expected), True)
    status = ["impossible", "unique", "ambiguous"][min(2, len(expected))]
    assert solve_grid(rows, listed).status == every.status == status
    assert solve_grid(rows, listed, budget=40).status in (status, "undecided")


@pytest.mark.parametrize(
    "text",
    [
        "_a_\n_##\n_##",
        "□Ａ□\r\n□■■\r\n□■■\r\n\r\n",
        ".A.\n.##\n.##",
        "_A_\n_..\n_..",
        "  _ A _\n  _ # #\n  _ # #\n",
        ",A,\n,#,#\n,#,#",
        "_\tA\t_\n_\t\t\n_\t\t",
        "|_|A|_|\n|_|#|#|\n|_|#|#|",
        "⬜️A⬜️\n⬜️⬛️⬛️\n⬜️⬛️⬛️",
    ],
)
def test_ways_to_type_a_grid(text):
    (filled,) = solve_grid(text, ["cat", "cot"])
    assert "".join(filled.split()) == "CATO..T.."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_givens_in_a_file_are_folded_as_the_words_are(tmp_path, encoding):
    (tmp_path / "grid.txt").write_text("□ゃ□\n□■■\n□■■\n", encoding)
    words = Dictionary(["きゃく", "きおく"], fold_kana=True)
    assert ["".join(grid.split())[:3] for grid in solve_grid(tmp_path / "grid.txt", words)] == ["キヤク"]


def test_a_grid_in_euc_jp_is_read(tmp_path):
    (path := tmp_path / "grid.txt").write_text("□□□\n□■■\n", "euc-jp")
    with pytest.warns(PyzzleWarning, match="euc-j"):
        assert read_grid_text(path).split() == ["□□□", "□■■"]


def test_full_width_marks_in_utf8_are_not_left_to_a_guess(tmp_path):
    (path := tmp_path / "grid.txt").write_text("＿＿＿\n＿＃＃\n", "utf-8")
    assert read_grid_text(path).split() == ["＿＿＿", "＿＃＃"]


@pytest.mark.parametrize(
    ("rows", "words", "reason"),
    [
        (CORNER, ["cat", "goat"], "2 slots of length 3 for 1 word."),
        (["_X_", "_##", "_##"], ["cat", "cot"], "No word fits _X_, the slot across from row 1, column 1."),
        (["C__", "_##", "_##"], ["cat", "dog"], "Only CAT fits"),
        (["_A_", "O##", "_##"], ["cat", "dog"], "can cross"),
        (CORNER, ["cat", "dog"], "breaks a crossing"),
    ],
)
def test_no_filling_has_a_reason(rows, words, reason):
    solutions = solve_grid(rows, words)
    assert solutions.status == "impossible"
    assert reason in str(solutions)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (["___", "_#"], "Line 2"),
        (["__#_"], "row 1, column 4 .counting from 1. is in no word"),
        (["...", "..."], "Cannot tell"),
        (["__|__", "_____"], "bars"),
        (["_|___", "_____"], "bars"),
        (["1 _ 2", "_ # #", "3 # #"], "holds numbers"),
        (["12,_,25", "_,#,#", "17,#,#"], "clue numbers"),
        (["###"], "no open cell"),
        (["_-_"], "not one letter"),
        (["_\x1b_"], "not one letter"),
        ([], "no rows"),
        (["_" * 301], "300"),
        (7, "list of rows"),
    ],
)
def test_bad_grids_are_refused(rows, reason):
    with pytest.raises(PyzzleError, match=reason):
        solve_grid(rows, ["cat"])


@pytest.mark.parametrize(
    "text", [".....\n. . .\n.....", "  _____\n  _ _ _ \n  _____\n", ". . . . .\n.   .   .\n. . . . ."]
)
def test_spaces_are_blocks_in_a_drawing_of_one_mark(text):
    assert parse_grid(text) == parse_grid("_____\n_#_#_\n_____")


def test_digits_are_givens_for_a_list_of_numbers():
    assert solve_grid(["1 2 3", "_ # #", "_ # #"], ["123", "145"]).status == "unique"


def test_a_word_that_is_given_in_full_need_not_be_listed():
    solutions = solve_grid(["CAT", "_##", "_##"], ["cow"])
    assert (solutions.status, "not in the list: CAT" in str(solutions)) == ("unique", True)
    assert solve_grid(["CAT", "A##", "T##"], ["cow"]).status == "impossible"


@pytest.mark.parametrize("title", ["Animals", "Quiz #3", "# Pets", "Who am I?", "No. 5\nby Ann", "Zoo\n", "動物,,"])
@pytest.mark.parametrize("grid", ["_A_\n_##\n_##", "C,A,T\n,#,#\n,#,#"])
def test_a_title_over_a_grid_is_skipped_with_a_note(title, grid):
    with pytest.warns(PyzzleWarning, match="for a title"):
        assert list(solve_grid(f"{title}\n{grid}", ["cat", "cot"])) == list(solve_grid(grid, ["cat", "cot"]))


@pytest.mark.parametrize("line", ["sep=,", '\ufeff"sep=;"', "SEP=\t"])
def test_a_spreadsheets_separator_line_is_skipped(line):
    assert solve_grid(f"{line}\r\n,A,\r\n,#,#\r\n,#,#", ["cat", "cot"]).status == "unique"


def test_a_limit_of_one_proves_nothing():
    assert solve_grid(CORNER, ["cat", "cot"], limit=1).status == "undecided"
    with pytest.raises(PyzzleError, match="limit"):
        solve_grid(CORNER, ["cat", "cot"], limit=0)


def test_an_interrupt_keeps_what_was_found(monkeypatch):
    search = solutions_module.fillings_quickly

    def interrupted(*arguments):
        yield next(search(*arguments))
        raise KeyboardInterrupt

    monkeypatch.setattr(solutions_module, "fillings_quickly", interrupted)
    solutions = solve_grid(CORNER, ["cat", "cot"])
    assert (solutions.status, len(list(solutions))) == ("undecided", 1)
    assert "interrupted" in str(solutions)


def test_a_puzzle_is_solved_with_its_givens(command, tmp_path):
    puzzle = Puzzle.from_cell(["CAT", "O..", "T.."])
    assert solve_grid(puzzle).status == "ambiguous"
    puzzle.make_unique()
    puzzle.export_json(tmp_path / "p.json")
    assert solve_grid(puzzle).status == "unique"
    assert command("solve", "p.json").returncode == 0


@pytest.mark.parametrize(
    ("words", "options", "status", "message"),
    [
        ("cat\ncot\n", [], 3, "across from row 1, column 1: c"),
        ("cat\ncot\ncut\n", ["--count"], 3, "exactly 6 solutions"),
        ("cat\ngoat\n", ["--all"], 4, "2 slots of length 3"),
        ("cat\ncot\n", ["--budget=1"], 5, "Undecided"),
        ("cat\ncot\n", ["--count", "--all"], 1, "not both"),
    ],
)
def test_each_verdict_has_an_exit_status(command, tmp_path, words, options, status, message):
    (tmp_path / "grid.txt").write_text("\n".join(CORNER))
    result = command("solve", "grid.txt", "-", *options, stdin=words)
    assert result.returncode == status
    assert message in result.stdout + result.stderr
