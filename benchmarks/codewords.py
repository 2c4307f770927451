"""Make codewords and Japanese fill-ins, and have the judge decode them. Times are CPU seconds with the list loaded."""

import os
import statistics
import time
from collections import Counter
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any

from decoder import LARGE_KANA, Decoder, weights_in
from harness import SEEDS, arguments, exported, fillings, legal_grid, listed
from judge import Grid

from pyzzle import generate

COUNT = int(os.environ.get("COUNT", 200))
GRIDS = (("english", 13), ("english", 15), ("japanese", 11))


@cache
def weights_of(name: str) -> dict[str, float]:
    """The whole of a bundled list, read from its file."""
    return weights_in(Path(__file__).parents[1] / f"dict/{name}.txt")


@cache
def decoder_for(name: str) -> Decoder:
    """The judge for a list's codewords."""
    return Decoder(weights_of(name))


def made(name: str, side: int, seed: int, **options: Any) -> tuple[Grid, dict[str, float]]:
    """A puzzle's grid and figures. It must be legal and have one solution."""
    words, began = listed(name), time.process_time()
    puzzle = generate(words, side, seed=seed, **options)
    seconds = time.process_time() - began
    grid = legal_grid(None, exported(puzzle))
    faults = grid.japanese_faults() if name == "japanese" else [] if grid.is_lattice() else ["it is no lattice"]
    if (decoder_for(name).solutions(grid) if "kind" in options else fillings(None, puzzle)) != 1:
        faults.append("it has not one solution")
    if faults:
        raise SystemExit(f"{name}, {side}, seed {seed}: {'; '.join(faults)}.")
    weights = [weights_of(name)[word.translate(LARGE_KANA)] for word in grid.words]
    figures = {
        "seconds": seconds,
        "mean weight": statistics.mean(weights),
        "of the lowest weight": weights.count(min(weights_of(name).values())),
        "different letters": len(set(grid.letters.values())),
        "starter letters": len({grid.letters[cell] for cell in grid.givens}),
        "percent blocks": 100 - 100 * len(grid.letters) / len(grid.usable),
        "percent two-letter words": 100 * sum(len(word) == 2 for word in grid.words) / len(grid.words),
    }
    return grid, figures


def summarise(label: str, rows: list[dict[str, float]]) -> None:
    """Print the median and range of each figure."""
    print(f"{label}, {len(rows)} puzzles")
    for key in rows[0]:
        values = sorted(row[key] for row in rows)
        print(f"  {key:<28}{statistics.median(values):6.2f} ({values[0]:.2f} to {values[-1]:.2f})", flush=True)


def table() -> None:
    """The default grids, after a first puzzle of each that loads the kernels and the list of the proof."""
    for name, side, options in [
        *((*each, {"kind": "codeword"}) for each in GRIDS),
        ("japanese", 11, {"fill_in": True}),
    ]:
        made(name, side, 0, **options)
        summarise(f"{name} {side}×{side} {options}", [made(name, side, seed, **options)[1] for seed in SEEDS])


def decode() -> None:
    """`COUNT` codewords, and how often the commonest words with a Q or a Z come."""
    rows: dict[tuple[str, int], list[dict[str, float]]] = {each: [] for each in GRIDS}
    rare = Counter[str]()
    for seed, (name, side) in zip(range(1000, 1000 + COUNT), cycle(GRIDS)):
        grid, figures = made(name, side, seed, kind="codeword")
        rows[name, side].append(figures)
        rare.update(word for word in grid.words if "Q" in word or "Z" in word)
    for (name, side), figures_of_each in rows.items():
        summarise(f"{name} {side}×{side}", figures_of_each)
    print(f"Each has one solution. {len(rare)} different words have a Q or a Z; the commonest: {rare.most_common(3)}")


if __name__ == "__main__":
    PARTS = {"table": table, "decode": decode}
    for part in arguments(__doc__, PARTS)[1]:
        PARTS[part]()
