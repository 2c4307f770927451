"""Estimate how each annealing parameter affects a family of searches.

Every run changes all the chosen parameters at once, each up or down at random. A regression then gives each one's
effect and its standard error, from far fewer runs than changing them one at a time would take.

    python benchmarks/tune.py crozzle --shared FOLDER --runs 200 --epochs 10 hot=0.15 noise=0.3 --set cold=0.2
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
from crozzle import TUNED_ON, contests
from harness import listed

from pyzzle import Puzzle
from pyzzle.search import problem

Case = tuple[Any, dict[str, Any], str, float]
"""The words, the arguments of `Puzzle`, the objective, and the value that counts as 100%."""

SQUARE = {"width": 15, "height": 15}
FAMILIES: dict[str, Callable[[Path], list[Case]]] = {
    "crozzle": lambda shared: [
        (c["words"], {"width": c["width"], "height": c["height"], "dense": True}, "crozzle", c["winning_score"])
        for c in contests(shared)[TUNED_ON]
    ],
    "nwords": lambda _: [(listed("pokemon809"), SQUARE, "nwords", 64), (listed("birds"), SQUARE, "nwords", 60)],
    "interlock": lambda _: [(listed(name), SQUARE, "interlock", 430) for name in ("animals", "sports", "countries")],
    "dense": lambda _: [(listed("us_states"), SQUARE | {"dense": True}, "nwords", 30)],
}


def run(case: Case, seed: int, epochs: int, settings: dict[str, float], changes: dict[str, float]) -> float:
    """The result of one search as a percentage, with `settings` in place of the usual parameters, plus `changes`."""
    words, frame, objective, full = case
    usual = problem.parameters_for

    def changed(*arguments: Any) -> Any:
        base = replace(usual(*arguments), **settings)
        return replace(base, **{name: getattr(base, name) + change for name, change in changes.items()})

    puzzle = Puzzle(**frame, seed=seed)
    puzzle.import_dict(words)
    with mock.patch.object(problem, "parameters_for", changed):
        puzzle.solve(epochs, objective_function=objective, verbose=False)
    return 100 * puzzle.log[objective].iloc[-1] / full


def numbers(pairs: list[str]) -> dict[str, float]:
    """The values in texts like hot=0.5."""
    return {name: float(value) for name, _, value in (pair.partition("=") for pair in pairs)}


def main() -> None:
    """Print the mean result, and for each parameter the gain and the cost in time of one step up."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("steps", nargs="*", metavar="NAME=STEP", help="the parameters to vary")
    parser.add_argument(
        "--set", nargs="*", default=[], metavar="NAME=VALUE", help="parameters to hold at another value"
    )
    parser.add_argument("--runs", type=int, default=120)
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--shared", type=Path, metavar="FOLDER")
    given = parser.parse_intermixed_args()
    cases, steps, rng = FAMILIES[given.family](given.shared), numbers(given.steps), np.random.default_rng(0)
    run(cases[0], 0, 0, {}, {})
    signs, outcomes = rng.choice([-1, 1], (given.runs, len(steps))), []
    for seed, row in enumerate(signs):
        changes, began = (
            {name: sign * step for (name, step), sign in zip(steps.items(), row, strict=True)},
            time.process_time(),
        )
        result = run(cases[seed % len(cases)], seed, given.epochs, numbers(given.set), changes)
        outcomes.append((result, time.process_time() - began))
    # Each case has a level of its own, which would otherwise count as noise.
    design = np.hstack([signs, np.eye(len(cases))[np.arange(given.runs) % len(cases)]])
    effects, squares, *_ = np.linalg.lstsq(design, outcomes)
    error = (squares[0] / (given.runs - design.shape[1]) / given.runs) ** 0.5
    mean, seconds = np.mean(outcomes, axis=0)
    print(f"{mean:.2f}% ± {error:.2f} in {seconds:.2f} s")
    for (name, step), (gain, slowing) in zip(steps.items(), effects, strict=False):
        mark = "  *" if abs(gain) > 2 * error else ""
        print(f"  {name:<18} {step:+6.2f}: {gain:+.2f} points, {slowing / seconds:+4.0%} time{mark}")


if __name__ == "__main__":
    main()
