"""Symmetry, interlock, stars and explanations at 15×15, over all the bundled lists of 80 words or more.

Every figure is the judge's, from the exported cells. SEEDS and LISTS in the environment narrow a run.
"""

import os
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from harness import SEEDS, arguments, exported, fillings, legal_grid, listed

from pyzzle import Dictionary, PyzzleError, generate

SYMMETRIES = ("half-turn", "quarter-turn", "left-right", "top-bottom")
UNCHARGED = "variety,weight,cross_count"  # This is the yardstick for letters: the same search, with no charges.
SEVERAL = 3
Row = dict[str, Any]


def measure(shared: Path | None, options: dict[str, Any], name: str, seed: int) -> Row:
    """The measures of one puzzle; only the time if it is refused."""
    words, began = listed(name), time.process_time()
    try:
        puzzle = generate(words, 15, 15, seed=seed, **options)
    except PyzzleError:
        return {"seconds": time.process_time() - began}
    seconds, grid = time.process_time() - began, legal_grid(shared, exported(puzzle))
    row = grid.measures() | {"seconds": seconds, "letters": len(grid.letters), "givens": len(puzzle.givens)}
    if "symmetry" in options and options["symmetry"] not in row["symmetries"]:
        raise SystemExit(f"{name}, seed {seed}: the grid lacks its symmetry.")
    lengths = [len(word) for word in grid.words]
    counts = [lengths.count(length) for length in set(lengths)]
    row |= {"words": len(lengths), "dangling share": row["dangling"] / len(lengths)}
    row |= {"two-letter share": lengths.count(2) / len(lengths), "commonest share": max(counts) / len(lengths)}
    row["varied lengths"] = sum(count >= SEVERAL for count in counts)
    if "level" in options:
        if fillings(shared, puzzle) not in (1, None):
            raise SystemExit(f"{name}, seed {seed}: the judge finds several solutions.")
        row |= grid.solve_profile() | {"short share": sum(length < 4 for length in lengths) / len(lengths)}
        row["lines"] = max(len(step.text.splitlines()) for step in puzzle.explain())
    return row


class Runs:
    """Makes the puzzles of each list, on every core, and keeps those that later parts compare with."""

    def __init__(self, shared: Path | None) -> None:
        self._shared, self._made = shared, dict[str, dict[str, list[Row]]]()
        every = [name for name in Dictionary.dataset.dict_list if len(listed(name)) >= 80]
        self.names = os.environ["LISTS"].split(",") if "LISTS" in os.environ else every

    def rows(self, names: list[str] | None = None, **options: Any) -> dict[str, list[Row]]:
        """The measures for each list and seed."""
        if (key := repr((names, options))) not in self._made:
            tasks = [(name, seed) for name in names or self.names for seed in SEEDS]
            with ProcessPoolExecutor() as pool:
                rows = iter(pool.map(partial(measure, self._shared, options), *zip(*tasks, strict=True)))
            self._made[key] = {name: [next(rows) for _ in SEEDS] for name in names or self.names}
        return self._made[key]


def medians(rows: dict[str, list[Row]], key: str) -> dict[str, float]:
    """Each list's median over the seeds that gave a puzzle."""
    values = {name: [row[key] for row in made if key in row] for name, made in rows.items()}
    return {name: statistics.median(found) for name, found in values.items() if found}


def show(label: str, values: dict[str, float], style: str = ".1%") -> None:
    """Print the median over the lists, and the extremes."""
    low, high = min(values, key=values.__getitem__), max(values, key=values.__getitem__)
    middle = statistics.median(values.values())
    print(f"{label:<44} {middle:{style}}  ({values[low]:{style}} {low} to {values[high]:{style}} {high})", flush=True)
    if "LISTS" in os.environ:
        print("   ", ", ".join(f"{name} {value:{style}}" for name, value in values.items()))


def against(rows: dict[str, list[Row]], yardstick: dict[str, list[Row]]) -> dict[str, float]:
    """Each list's letters as a share of the yardstick's."""
    others = medians(yardstick, "letters")
    return {name: letters / others[name] for name, letters in medians(rows, "letters").items()}


def interlock(runs: Runs) -> None:
    """The default objective, against the same search with no charges."""
    default, uncharged = runs.rows(), runs.rows(objective_function=UNCHARGED)
    for label, rows in (("default", default), ("uncharged", uncharged)):
        show(f"{label}: dangling words", medians(rows, "dangling share"))
        show(f"{label}: two-letter words", medians(rows, "two-letter share"))
        show(f"{label}: seconds", medians(rows, "seconds"), ".1f")
    show("default: letters against uncharged", against(default, uncharged))


def symmetry(runs: Runs) -> None:
    """How full the symmetric grids are."""
    words = runs.rows(["pokemon809"], symmetry="half-turn", objective_function="nwords", time_limit=3)
    show("pokemon809, half-turn, words in 3 s", medians(words, "words"), ".0f")
    for kind in SYMMETRIES:
        rows = runs.rows(symmetry=kind)
        shares = {name: letters / 225 for name, letters in medians(rows, "letters").items()}
        show(f"{kind}: cells with a letter", shares)
        show(f"{kind}: letters against the free grid", against(rows, runs.rows()))
        show(f"{kind}: seconds", medians(rows, "seconds"), ".1f")
        print(f"{kind}: under 45%: {[name for name in rows if shares.get(name, 0) < 0.45]}")


def stars(runs: Runs, wanted: int, **options: Any) -> None:
    """Which lists reach the stars, how soon, and with what kind of grid."""
    rows, label = runs.rows(level=wanted, **options), " ".join([f"{wanted} stars", *options.values()])
    missed = [name for name, made in rows.items() if 2 * sum("letters" in row for row in made) <= len(made)]
    print(f"{label}: reached by {len(rows) - len(missed)} of {len(rows)} lists; not by {missed}")
    show(f"{label}: seconds", medians(rows, "seconds"), ".1f")
    for key in ("stalls", "work", "free_starts"):
        show(f"{label}: {key.replace('_', ' ')}", medians(rows, key), ".1f")
    show(f"{label}: words under four letters", medians(rows, "short share"))
    show(f"{label}: lengths with several words", medians(rows, "varied lengths"), ".1f")
    show(f"{label}: share of the commonest", medians(rows, "commonest share"))
    show(f"{label}: letters against the default", against(rows, runs.rows()))
    lines = sorted(row["lines"] for made in rows.values() for row in made if "lines" in row)
    print(f"{label}: longest step in 9 puzzles of 10: {lines[(9 * len(lines) - 1) // 10]} lines; in all: {lines[-1]}")


PARTS: dict[str, Callable[[Runs], None]] = {
    "interlock": interlock,
    "symmetry": symmetry,
    "one": partial(stars, wanted=1),
    "two": partial(stars, wanted=2),
    "three": partial(stars, wanted=3),
    "four": partial(stars, wanted=4),
    "five": partial(stars, wanted=5),
    "five-symmetric": partial(stars, wanted=5, symmetry="half-turn"),
}

if __name__ == "__main__":
    folder, parts = arguments(__doc__, PARTS)
    generate("countries", 7, epoch=1)
    generate("countries", 9, epoch=1, level=2)
    generate("countries", 9, epoch=1, level=2, symmetry="half-turn")
    all_runs = Runs(folder)
    for part in parts:
        PARTS[part](all_runs)
