"""What the benchmarks share: their arguments, their seeds, their lists and an independent check of every grid."""

import argparse
import os
import runpy
import statistics
import tempfile
import warnings
from collections.abc import Callable, Collection
from functools import cache
from json import loads
from pathlib import Path
from typing import Any

from judge import Grid

from pyzzle import Dictionary, Puzzle, PyzzleWarning

SEEDS = range(1, 1 + int(os.environ.get("SEEDS", 5)))

warnings.simplefilter("ignore", PyzzleWarning)


def arguments(
    description: str | None, parts: Collection[str] = (), outside: Collection[str] = ()
) -> tuple[Path | None, list[str]]:
    """The folder of outside inputs, if any, and the parts to run. The `outside` parts need that folder."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--shared", type=Path, metavar="FOLDER", help="outside lists, grids and a second judge")
    if parts:
        parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(parts)} (default: all that can run)")
    given = parser.parse_args()
    chosen = given.parts if parts else []
    if unknown := set(chosen).difference(parts):
        parser.error(f"unknown parts: {', '.join(unknown)}")
    if given.shared:
        if not given.shared.is_dir():
            parser.error(f"{given.shared} is not a folder")
        return given.shared.resolve(), chosen or list(parts)
    runnable = [part for part in parts if part not in outside]
    if parts and (set(chosen).intersection(outside) or not runnable):
        parser.error(f"these parts need --shared FOLDER: {', '.join(outside)}")
    return None, chosen or runnable


@cache
def listed(name: str) -> Dictionary:
    """A list from the folder `lists`, or a bundled one. `pokemon809` is the first seven generations."""
    if name == "pokemon809":
        return Dictionary(Dictionary("pokemon").word[:809])
    path = Path(__file__).parent / f"lists/{name}.txt"
    return Dictionary(path if path.exists() else name)


def exported(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle's JSON."""
    with tempfile.TemporaryDirectory() as folder:
        puzzle.export_json(path := Path(folder, "puzzle.json"))
        return loads(path.read_text(encoding="utf-8"))


def legal_grid(shared: Path | None, document: dict[str, Any]) -> Grid:
    """The grid of a puzzle's JSON. The benchmark stops unless every judge finds it legal."""
    grid = Grid(document)
    faults = grid.faults()
    if shared and not _outside_judge(shared)["judge"](document)["legal"]:
        faults.append("the outside judge refuses it")
    if faults:
        rows = ("".join(letter or "." for letter in row) for row in document["cell"])
        raise SystemExit("\n".join([f"Illegal grid: {'; '.join(faults)}.", *rows]))
    return grid


def judged(shared: Path | None, puzzle: Puzzle) -> dict[str, Any]:
    """The judge's measures of a puzzle, which must be legal, and the `words` that it reads there."""
    grid = legal_grid(shared, exported(puzzle))
    return grid.measures() | {"words": grid.words}


def fillings(shared: Path | None, puzzle: Puzzle) -> int | None:
    """The fillings of a legal puzzle up to two, or None if no judge can count them. The judges must agree."""
    grid = legal_grid(shared, exported(puzzle))
    counts = {grid.fillings()}
    if shared and not grid.spare:  # The outside judge knows nothing of leftover words.
        counts.add(_outside_judge(shared)["count_fillings"](grid.letters, grid.givens))
    counts.discard(None)
    if len(counts) > 1:
        raise SystemExit(f"The judges count different fillings:\n{puzzle.cell}")
    return next(iter(counts), None)


def report(label: str, measure: Callable[[int], float]) -> float:
    """Print the median and range of `measure` over the seeds."""
    values = sorted(round(measure(seed), 2) for seed in SEEDS)
    median = statistics.median(values)
    print(f"{label:<52} {median:>9,} ({values[0]:,} to {values[-1]:,})", flush=True)
    return median


@cache
def _outside_judge(shared: Path) -> dict[str, Any]:
    return runpy.run_path(str(shared / "tools/check_puzzle.py"))
