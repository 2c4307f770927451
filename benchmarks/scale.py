"""Whole runs of the command on large grids and long lists: processor time, memory, givens and boxes.

Usage: python benchmarks/scale.py [--shared FOLDER] [PART ...]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from harness import arguments, legal_grid, listed, report
from judge import Grid

MOST_WORDS_COUNTED = 700  # The judge would take too long to count the fillings of a larger grid.


def run(*command: str) -> tuple[dict[str, Any], dict[str, float]]:
    """The puzzle that a command saves, and what the command cost."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.json")
        process = subprocess.Popen(
            [sys.executable, "-m", "pyzzle", *command, "-o", path],
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"This failed: pyzzle {' '.join(command)}")
        costs = {"s": usage.ru_utime + usage.ru_stime, "MB": usage.ru_maxrss / 1024}
        return json.loads(path.read_bytes()), costs


def figures_of(grid: Grid) -> dict[str, float]:
    """The size of a puzzle, and its givens. The benchmark stops if the judge finds a second solution."""
    if len(grid.words) <= MOST_WORDS_COUNTED and grid.fillings() not in (1, None):
        raise SystemExit("The judge does not find exactly one solution.")
    measures = grid.measures()
    return {
        "words": measures["nwords"],
        "area": measures["box"][0] * measures["box"][1],
        "givens for each 100 words": 100 * len(grid.givens) / measures["nwords"],
    }


def report_all(label: str, measure: Callable[[int], dict[str, float]]) -> None:
    """Report each figure of `measure`, which runs once for each seed."""
    measured = cache(measure)
    for name in measured(1):
        report(f"{label}, {name}", lambda seed, name=name: measured(seed)[name])


def generating(side: int, shared: Path | None) -> None:
    """`pyzzle generate english` on a square grid."""

    def measure(seed: int) -> dict[str, float]:
        document, costs = run("generate", "english", "--size", f"{side}x{side}", "--seed", str(seed))
        grid = legal_grid(shared, document)
        english = listed("english")
        weights = dict(zip(map(str.upper, english.word), english.weight, strict=True))
        mean_weight = sum(weights[word] for word in grid.words) / len(grid.words)
        return costs | figures_of(grid) | {"letters": len(grid.letters), "mean weight": mean_weight}

    report_all(f"generate {side}×{side}", measure)


def fitting(count: int, shared: Path | None) -> None:
    """`pyzzle fit` of English words that are drawn at random."""

    def measure(seed: int) -> dict[str, float]:
        words = random.Random(seed).sample(sorted(listed("english").word), count)
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "words.txt")).write_text("\n".join(words), encoding="utf-8")
            document, costs = run("fit", str(path), "--smallest", "--seed", str(seed))
        grid = legal_grid(shared, document)
        assert len(grid.words) == count
        return costs | figures_of(grid)

    report_all(f"fit {count:,} words", measure)


PARTS = {
    **{f"generate{side}": partial(generating, side) for side in (15, 50, 150)},
    **{f"fit{count}": partial(fitting, count) for count in (200, 2000)},
}

if __name__ == "__main__":
    shared, chosen = arguments(__doc__, PARTS)
    run("generate", "english", "--epochs", "1")  # The kernels are compiled before anything is timed.
    for part in chosen:
        PARTS[part](shared)
