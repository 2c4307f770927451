"""What the benchmarks share: their arguments, their seeds and an independent check of every grid."""

import argparse
import runpy
import statistics
import tempfile
import warnings
from collections.abc import Callable, Iterable
from functools import cache
from json import loads
from pathlib import Path
from typing import Any

from pyzzle import Puzzle, PyzzleWarning

SEEDS = range(1, 6)

warnings.simplefilter("ignore", PyzzleWarning)


def arguments(description: str | None, parts: Iterable[str] = ()) -> tuple[Path, list[str]]:
    """The shared folder, and the parts of the benchmark to run."""
    known = list(parts)
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("shared", type=Path, help="the folder that holds wordlists/ and tools/check_puzzle.py")
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(known)} (default: all)")
    given = parser.parse_args()
    if unknown := set(given.parts).difference(known):
        parser.error(f"unknown parts: {', '.join(unknown)}")
    return given.shared.resolve(), given.parts or known


@cache
def checker(shared: Path) -> dict[str, Any]:
    """The functions of the outside judge."""
    return runpy.run_path(str(shared / "tools/check_puzzle.py"))


def exported(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle's JSON."""
    with tempfile.TemporaryDirectory() as folder:
        puzzle.export_json(path := Path(folder, "puzzle.json"))
        return loads(path.read_text(encoding="utf-8"))


def judged(shared: Path, puzzle: Puzzle) -> dict[str, Any]:
    """The outside judge's measures of the exported puzzle, which must be legal."""
    report = checker(shared)["judge"](exported(puzzle))
    if not report["legal"]:
        raise SystemExit(f"illegal grid:\n{puzzle.cell}")
    return report


def report(label: str, measure: Callable[[int], float], target: str = "") -> float:
    """Print the median and range of `measure` over the seeds."""
    values = sorted(round(measure(seed), 2) for seed in SEEDS)
    median = statistics.median(values)
    print(f"{label:<52} {median:>9,} ({values[0]:,} to {values[-1]:,})  {target}", flush=True)
    return median
