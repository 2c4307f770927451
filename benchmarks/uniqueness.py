"""Decide the reference grids, and make crowded and large grids unique."""

import json
import statistics
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from harness import arguments, checker

from pyzzle import Dictionary, Puzzle
from pyzzle.core.board import Board
from pyzzle.core.mask import full_mask
from pyzzle.core.rules import runs
from pyzzle.solver.aids.givens import choose_givens
from pyzzle.solver.exact.checking import check

TARGET_MEDIAN_MS = 2


def board_of(rows: list[str]) -> Board:
    """The board drawn by rows of text, with `.` for an empty cell."""
    letters = {(i, j): letter for i, row in enumerate(rows) for j, letter in enumerate(row) if letter != "."}
    return Board(full_mask(len(rows[0]), len(rows)), tuple(runs(letters)))


def reference(shared: Path) -> bool:
    """Decide the reference grids; False if any verdict is wrong."""
    grids = json.loads((shared / "reference/uniqueness.json").read_text("utf-8"))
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
    return right == len(grids)


def crowded(shared: Path) -> bool:
    """15×15 grids of short English words, confirmed by the outside judge too."""
    print("15×15, english (targets: decided in 0.2 s, made unique in 2 s)")
    return make_unique(packed("english", 15, range(1, 21)), shared)


def large(_: Path) -> bool:
    """100×100 grids, which are too large for the outside judge."""
    print("100×100, r100000 (target: made unique in 30 s)")
    return make_unique(packed("r100000", 100, [1]), None)


def packed(name: str, side: int, seeds: Iterable[int]) -> Iterable[Board]:
    """Grids with as many words as one epoch can place."""
    words = Dictionary(name)
    for seed in seeds:
        puzzle = Puzzle(side, side, seed=seed)
        puzzle.import_dict(words)
        puzzle.solve(epoch=1, objective_function="nwords", verbose=False)
        yield puzzle.board


def make_unique(boards: Iterable[Board], shared: Path | None) -> bool:
    """Print a line for each grid; False if any is not confirmed to be unique with its givens."""
    print("words  verdict    decide s  unique s  givens  minimal  confirmed")
    all_confirmed = True
    for board in boards:
        start = time.perf_counter()
        status = check(board).status
        decided = time.perf_counter()
        givens = choose_givens(board)
        chosen = time.perf_counter()
        assert givens is not None
        confirmed = check(board, givens.positions).status == "unique"
        if shared:
            confirmed &= checker(shared)["count_fillings"](dict(board.letters), set(givens.positions)) == 1
        all_confirmed &= confirmed
        print(
            f"{board.nwords:>5}  {status:<9}  {decided - start:>8.3f}  {chosen - decided:>8.2f}  "
            f"{len(givens.positions):>6}  {givens.minimal!s:<7}  {confirmed}",
            flush=True,
        )
    return all_confirmed


def main() -> int:
    """Print the results; the exit status is 1 if any verdict is wrong or unconfirmed."""
    parts = {part.__name__: part for part in (reference, crowded, large)}
    shared, wanted = arguments(__doc__, parts)
    results = [parts[name](shared) for name in wanted]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
