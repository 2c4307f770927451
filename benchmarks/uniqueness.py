"""Decide the reference grids, and report correctness and time.

Usage: python benchmarks/uniqueness.py SHARED_FOLDER
"""

import argparse
import json
import statistics
import sys
import time
from pathlib import Path

from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask
from pyzzle.core.rules import runs
from pyzzle.solver import check

TARGET_MEDIAN_MS = 2


def board_of(rows: list[str]) -> Board:
    """The board drawn by rows of text, with `.` for an empty cell."""
    letters = {(i, j): letter for i, row in enumerate(rows) for j, letter in enumerate(row) if letter != "."}
    return Board(full_mask(len(rows[0]), len(rows)), tuple(runs(letters)))


def main() -> int:
    """Print the results; the exit status is 1 if any verdict is wrong."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds reference/uniqueness.json")
    grids = json.loads((parser.parse_args().shared / "reference/uniqueness.json").read_text("utf-8"))
    milliseconds, right = [], 0
    for number, grid in enumerate(grids):
        board = board_of(grid["rows"])
        start = time.perf_counter()
        status = check(board).status
        milliseconds.append(1000 * (time.perf_counter() - start))
        expected = "unique" if grid["unique"] else "ambiguous"
        right += status == expected
        if status != expected:
            print(f"grid {number}: {status}, but it is {expected}")
    print(f"right    {right} of {len(grids)}")
    print(f"median   {statistics.median(milliseconds):.2f} ms (target: {TARGET_MEDIAN_MS} ms or less)")
    print(f"slowest  {max(milliseconds):.2f} ms")
    return int(right < len(grids))


if __name__ == "__main__":
    sys.exit(main())
