"""Decide published grids, and make crowded and large grids unique."""

import json
import statistics
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from harness import arguments, fillings, judged, listed

from pyzzle import Puzzle, PyzzleWarning


def published(shared: Path) -> bool:
    """Decide the published grids; False if any verdict is wrong."""
    grids = json.loads((shared / "reference/uniqueness.json").read_text("utf-8"))
    milliseconds, right = [], 0
    for number, grid in enumerate(grids):
        puzzle = Puzzle.from_cell(grid["rows"])
        start = time.perf_counter()
        status = puzzle.check().status
        milliseconds.append(1000 * (time.perf_counter() - start))
        expected = "unique" if grid["unique"] else "ambiguous"
        right += status == expected
        if status != expected:
            print(f"grid {number}: {status}, but it is {expected}")
    print(f"right    {right} of {len(grids)}")
    print(f"median   {statistics.median(milliseconds):.2f} ms")
    print(f"slowest  {max(milliseconds):.2f} ms")
    return right == len(grids)


def crowded(shared: Path | None) -> bool:
    """15×15 grids of short English words, whose one solution the judge confirms."""
    print("15×15, english")
    return make_unique(packed("english", 15, range(1, 21)), lambda puzzle: fillings(shared, puzzle) == 1)


def large(shared: Path | None) -> bool:
    """A 100×100 grid. It is too large for the judge to count its fillings, so only pyzzle confirms it."""

    def confirm(puzzle: Puzzle) -> bool:
        judged(shared, puzzle)
        return puzzle.is_unique

    print("100×100, r100000")
    return make_unique(packed("r100000", 100, [1]), confirm)


def packed(name: str, side: int, seeds: Iterable[int]) -> Iterator[Puzzle]:
    """Grids with as many words as one epoch can place."""
    for seed in seeds:
        puzzle = Puzzle(side, side, seed=seed)
        puzzle.import_dict(listed(name))
        yield puzzle.solve(epoch=1, objective_function="nwords", verbose=False)


def make_unique(puzzles: Iterable[Puzzle], confirm: Callable[[Puzzle], bool]) -> bool:
    """Print a line for each grid; False if any is not confirmed to be unique with its givens."""
    print("words  verdict    decide s  unique s  givens  confirmed")
    all_confirmed = True
    for puzzle in puzzles:
        start = time.perf_counter()
        status = puzzle.check().status
        decided = time.perf_counter()
        with warnings.catch_warnings(record=True) as notes:
            warnings.simplefilter("always", PyzzleWarning)
            puzzle.make_unique()
        chosen = time.perf_counter()
        confirmed = confirm(puzzle)
        all_confirmed &= confirmed
        print(
            f"{puzzle.nwords:>5}  {status:<9}  {decided - start:>8.3f}  {chosen - decided:>8.2f}  "
            f"{len(puzzle.givens):>6}  {confirmed!s:<9}",
            *(note.message for note in notes),
            flush=True,
        )
    return all_confirmed


def main() -> int:
    """Print the results; the exit status is 1 if any verdict is wrong or unconfirmed."""
    parts = {part.__name__: part for part in (published, crowded, large)}
    shared, wanted = arguments(__doc__, parts, outside=["published"])
    results = [parts[name](shared) for name in wanted]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
