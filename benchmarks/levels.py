"""Each number of stars by the other ways of making a puzzle: `fit`, a fill-in, a large grid and a book.

Work and stalls are the judge's. Times are CPU seconds, and count the refusals too.
"""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from harness import SEEDS, arguments, exported, legal_grid, listed

from pyzzle import Puzzle, PyzzleError, fit, generate, make_book

THEMES = ("town", "jobs", "clothes", "trees", "tools")


def sample(seed: int) -> list[str]:
    """Forty words of a theme."""
    return random.Random(seed).sample(listed(THEMES[seed % len(THEMES)]).word, 40)


MAKERS: dict[str, Callable[[int, int], Puzzle]] = {
    "fit": lambda stars, seed: fit(sample(seed), level=stars, seed=seed),
    "fill-in": lambda stars, seed: generate(listed("english"), 15, fill_in=True, level=stars, seed=seed),
    "large": lambda stars, seed: generate(listed("english"), 31, level=stars, seed=seed),
}


def show(shared: Path | None, label: str, puzzles: list[Puzzle]) -> None:
    """Print the medians of the puzzles' whole solves."""
    profiles = [legal_grid(shared, exported(puzzle)).solve_profile() for puzzle in puzzles]
    figures = [f"{key} {statistics.median(row[key] for row in profiles):.1f}" for key in ("work", "stalls") if profiles]
    print(label, *figures, sep="; ", flush=True)


def levels(shared: Path | None, part: str) -> None:
    """Ask one maker for each number of stars."""
    for stars in range(1, 6):
        made, seconds = [], []
        for seed in SEEDS:
            began = time.process_time()
            try:
                made.append(MAKERS[part](stars, seed))
            except PyzzleError as refusal:
                print(f"  seed {seed}: {refusal}")
            seconds.append(time.process_time() - began)
        show(shared, f"{part}, {stars} stars: {len(made)} of {len(SEEDS)} in {statistics.median(seconds):.1f} s", made)


def book(shared: Path | None) -> None:
    """Whether a book of the default mix gets harder."""
    with tempfile.TemporaryDirectory() as folder:
        made = make_book("farm", Path(folder, "book.pdf"), count=15, seed=1)
        puzzles = [Puzzle.from_json(path) for path in made.puzzles if path]
    for stars in range(1, 6):
        some = [puzzle for puzzle in puzzles if puzzle.grade().stars == stars]
        show(shared, f"book, {stars} stars: {len(some)} puzzles", some)


if __name__ == "__main__":
    outside, parts = arguments(__doc__, [*MAKERS, "book"])
    for name in parts:
        book(outside) if name == "book" else levels(outside, name)
