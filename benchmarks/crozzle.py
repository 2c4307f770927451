"""The Crozzle contests: our score as a share of the human winner's, with one seed for each contest.

The parameters were tuned on every third contest, so the others are also reported apart.
"""

import json
import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from harness import arguments, exported, legal_grid

from pyzzle import Puzzle

SECONDS = {"short": 10, "long": 60}
TUNED_ON = slice(0, None, 3)


def contests(shared: Path) -> list[dict[str, Any]]:
    """Each has its `words`, `width`, `height` and `winning_score`."""
    return json.loads((shared / "reference/crozzle_contests.json").read_text(encoding="utf-8"))


def crossing_points(letter: str) -> int:
    """The contest's rule, written apart from the library's."""
    return {"Y": 32, "Z": 64}.get(letter) or 2 ** (1 + (ord(letter) - ord("A")) // 6)


def score(shared: Path, seconds: float, contest: dict[str, Any]) -> int:
    """The score of our entry, as the judge reads it from the cells."""
    puzzle = Puzzle(contest["width"], contest["height"], dense=True, seed=1)
    puzzle.import_dict(contest["words"])
    puzzle.solve(objective_function="crozzle", time_limit=seconds, verbose=False)
    grid = legal_grid(shared, exported(puzzle))
    if Counter(map("".join, grid.words)) - Counter(set(contest["words"])):
        raise SystemExit(f"{contest['contest']}: a word is not listed, or is used twice.")
    crossed = [grid.letters[cell] for cell, slots in grid.slots_at.items() if len(slots) == 2]
    return 10 * len(grid.words) + sum(map(crossing_points, crossed))


if __name__ == "__main__":
    folder, parts = arguments(__doc__, SECONDS, outside=SECONDS)
    every = contests(folder)
    score(folder, 0.01, every[0])
    for part in parts:
        with ProcessPoolExecutor() as pool:
            scores = list(pool.map(partial(score, folder, SECONDS[part]), every))
        shares = {
            contest["contest"]: ours / contest["winning_score"] for contest, ours in zip(every, scores, strict=True)
        }
        print(*(f"{name} {share:.1%}" for name, share in shares.items()), sep=", ")
        others = [share for name, share in shares.items() if name not in list(shares)[TUNED_ON]]
        for label, values in (("all", list(shares.values())), ("not tuned on", others)):
            mean, wins = statistics.mean(values), sum(share >= 1 for share in values)
            print(f"{SECONDS[part]} s, {label}: {mean:.1%} of the winners'; {wins} of {len(values)} equalled or beaten")
