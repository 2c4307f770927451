"""Make magazine grids and lattices from long lists. Times are CPU seconds with the list loaded."""

import statistics
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from harness import SEEDS, arguments, exported, legal_grid, listed

from pyzzle import generate

HARD = {"symmetry": "both-mirrors", "level": 5, "whole_words": True}
PARTS: dict[str, list[tuple[str, int, dict[str, Any]]]] = {
    "hard": [("english", 23, HARD), ("japanese", 23, HARD)],
    "other": [
        ("english", 31, HARD),
        ("english", 23, HARD | {"level": 1}),
        ("english", 23, HARD | {"level": 3}),
        ("english", 15, {"symmetry": "full"}),
        ("english", 15, {"lattice": True}),
    ],
}


def figures(shared: Path | None, name: str, side: int, options: dict[str, Any], seed: int) -> dict[str, float]:
    """What the judge finds in one puzzle, which must be what was asked for."""
    words = listed(name)
    began = time.process_time()
    puzzle = generate(words, side, seed=seed, **options)
    seconds, grid = time.process_time() - began, legal_grid(shared, exported(puzzle))
    measures = grid.measures()
    is_as_asked = grid.is_lattice() if options.get("lattice") else options["symmetry"] in measures["symmetries"]
    if not is_as_asked or grid.fillings() != 1:
        raise SystemExit(f"This puzzle lacks its pattern, or one solution:\n{puzzle.cell}")
    return grid.solve_profile() | {
        "seconds": seconds,
        "crossings a word": measures["cross_count"] / measures["nwords"],
        "letters": measures["fill_count"] / side**2,
        "dangling": measures["dangling"],
        "words given": sum(set(slot) <= set(grid.givens) for slot in grid.answers),
        "givens": len(grid.givens),
        "mean weight": puzzle.weight / puzzle.nwords,
    }


if __name__ == "__main__":
    folder, chosen = arguments(__doc__, PARTS)
    generate(listed("english"), 9, lattice=True, seed=1)  # Compiling is no part of any puzzle's time.
    for name, side, options in (case for part in chosen for case in PARTS[part]):
        print(f"{name} {side}×{side} {options}")
        found = defaultdict(list)
        for seed in SEEDS:
            for label, value in figures(folder, name, side, options, seed).items():
                found[label].append(value)
        for label, values in found.items():
            print(
                f"    {label:<18} {statistics.median(values):.3g} ({min(values):.3g} to {max(values):.3g})", flush=True
            )
