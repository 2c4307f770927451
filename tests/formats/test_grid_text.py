import numpy as np
import pytest

from pyzzle.errors import PyzzleError
from pyzzle.formats.grid_text import board_from_cells

CELLS = [["C", "A", "T"], ["O", "", ""], ["W", "", ""]]


def words_of(board):
    return {(p.ori, p.i, p.j, p.word.text) for p in board.placements}


@pytest.mark.parametrize(
    "rows",
    [
        CELLS,
        np.array(CELLS),
        np.array(CELLS, dtype=object),
        [np.array(row) for row in CELLS],
        [list("CAT"), list("O.."), list("W..")],
        ("CAT", "O..", "W.."),
        np.array(["CAT", "O..", "W.."]),
        "CAT\nO..\nW..",
        "\ufeffCAT \r\nO..\r\nW..\r\n\r\n",
        "\n    CAT\n    O..\n    W..\n    ",
    ],
)
def test_every_way_to_give_a_grid_reads_alike(rows):
    board = board_from_cells(rows)
    assert board.cell.tolist() == CELLS
    assert words_of(board) == {(1, 0, 0, "CAT"), (0, 0, 0, "COW")}
    assert board.mask.all()
    assert not board.dense


@pytest.mark.parametrize(
    "cells",
    [("c", "a", "f", "e\u0301"), ("ｶﾞ", "ｽ"), ("कि", "ता", "ब"), ("👩‍👩‍👧", "🇯🇵"), ("\u0e33", "ก")],
)
def test_text_is_split_into_clusters_and_not_normalised(cells):
    board = board_from_cells("." + "".join(cells))
    assert [(p.j, p.word.cells) for p in board.placements] == [(1, cells)]


def test_a_block_makes_the_board_dense():
    assert board_from_cells(["AB", "CD"]).dense
    assert not board_from_cells(["AB"]).dense


def test_empty_grids_and_islands_are_boards():
    empty = board_from_cells(["...", "..."])
    assert (empty.width, empty.height, empty.nwords) == (3, 2, 0)
    assert words_of(board_from_cells("AB.CD")) == {(1, 0, 0, "AB"), (1, 0, 3, "CD")}


def test_each_word_is_listed_after_one_that_it_crosses():
    board = board_from_cells(["A.B", "CDE"])
    assert [p.word.text for p in board.placements] == ["AC", "CDE", "BE"]


def test_the_mask_is_kept_and_obeyed():
    assert board_from_cells("AB.", mask=[[1, 1, 0]]).mask.tolist() == [[True, True, False]]
    with pytest.raises(PyzzleError, match="outside the mask"):
        board_from_cells("AB.", mask=[[0, 1, 1]])
    with pytest.raises(PyzzleError, match="mask is 2×1 but the grid is 3×1"):
        board_from_cells("AB.", mask=[[1, 1]])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["CAT", "O."], "row 1 has 2 cells but row 0 has 3"),
        ([["A", "B"], ["C"]], "ragged"),
        (["CAT", "A..", "T.."], "CAT.*already placed"),
        ("CAT.X", r"'X' in cell \(0, 4\) is in no word"),
        ("CAT DOG", r"Cell \(0, 3\) holds ' '"),
        ("A\x1bB", r"Cell \(0, 1\)"),
        ("A\ud800", r"Cell \(0, 1\)"),
        ([["CA", "T"]], "one letter"),
        ([["A", None]], "holds None"),
        (np.zeros((2, 2)), "holds 0.0"),
        (np.full((2, 2, 2), "A"), "one letter"),
        ("AB" + "\u0301" * 100, "limit is 64"),
        ("", "no rows"),
        ([], "no rows"),
        ([[]], "width"),
        ("." * 301, "width"),
        (["."] * 301, "height"),
        (None, "2-D array"),
        ([1, 2], "2-D array"),
    ],
)
def test_a_bad_grid_is_refused_with_the_cause(rows, message):
    with pytest.raises(PyzzleError, match=message):
        board_from_cells(rows)
