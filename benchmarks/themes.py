"""Measure how much of a symmetric puzzle belongs to its theme, when a filler list completes it.

Usage: python benchmarks/themes.py [fit] [generate]
TUNING=1 takes the samples that the search was tuned on, in place of those that are reported.
"""

import os
import statistics
import time
from collections.abc import Callable, Iterator
from random import Random

from harness import arguments, exported, legal_grid, listed

from pyzzle import Puzzle, PyzzleError, fit, generate

IS_TUNING = bool(os.environ.get("TUNING"))
SIZES = (12, 20, 30, 60)
ENGLISH = ("sea", "garden") if IS_TUNING else ("weather", "kitchen", "music")
JAPANESE = ("animals",) if IS_TUNING else ("fishes", "food_japanese")
WHOLE = () if IS_TUNING else (("fruit20", "english"), ("wagashi46", "japanese"))

Sample = tuple[str, list[str], str]


def samples(sizes: tuple[int, ...]) -> Iterator[Sample]:
    """The name, the words and the filler list of each sample."""
    for names, filler in ((ENGLISH, "english"), (JAPANESE, "japanese")):
        for name in names:
            words = list(listed(name).word)
            for size in sizes:
                yield f"{name} {size}", Random(size).sample(words, min(size, len(words))), filler


def table(title: str, make: Callable[[list[str], str], Puzzle], cases: list[Sample]) -> None:
    """Print a row for each sample, and the medians. The shares are counted from the puzzle's JSON."""
    print(
        f"{title}\n{'':<16}{'grid':>7}{'missing':>9}{'filler words':>14}{'theme letters':>15}{'cells':>7}{'seconds':>9}"
    )
    rows = []
    for name, words, filler in cases:
        began = time.process_time()
        try:
            puzzle = make(words, filler)
        except PyzzleError as error:
            print(f"{name:<16}{error}")
            continue
        seconds, document = time.process_time() - began, exported(puzzle)
        grid, placed = legal_grid(None, document), document["words"]
        theme = [entry["word"] for entry in placed if entry["spelling"] in words]
        shares = (
            1 - len(theme) / len(placed),
            sum(map(len, theme)) / sum(map(len, grid.words)),
            len(grid.letters) / len(grid.usable),
        )
        rows.append((len(words) - len(theme), *shares, seconds))
        print_row(name, f"{grid.width}×{grid.height}", *rows[-1])
    print_row("Median", "", *map(statistics.median, zip(*rows, strict=True)))


def print_row(name: str, size: str, *figures: float) -> None:
    """Print one line of the table."""
    missing, fillers, letters, cells, seconds = figures
    print(f"{name:<16}{size:>7}{missing:>9}{fillers:>14.0%}{letters:>15.0%}{cells:>7.0%}{seconds:>9.1f}", flush=True)


if __name__ == "__main__":
    _, parts = arguments(__doc__, ("fit", "generate"))
    if "fit" in parts:
        cases = [*samples(SIZES), *((name, list(listed(name).word), filler) for name, filler in WHOLE)]
        table("fit, half-turn", lambda words, filler: fit(words, symmetry="half-turn", filler=filler, seed=1), cases)
    if "generate" in parts:
        table(
            "generate, 15×15, half-turn",
            lambda words, filler: generate(words, 15, symmetry="half-turn", filler=filler, seed=1),
            list(samples((30,))),
        )
