"""Fill typed patterns, beside Qxw if it is installed, and make fill-ins. Times are CPU seconds with the list loaded."""

import os
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from harness import SEEDS, arguments, exported, fillings, legal_grid, listed, report
from judge import Grid

from pyzzle import FitError, Puzzle, fill, generate

PATTERNS = Path(os.environ.get("PATTERNS", Path(__file__).parent / "lists/patterns.txt"))
SECONDS = 5
QXW = shutil.which("qxw", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


def weights_of(name: str) -> dict[str, float]:
    """The weight of each word of a list, by its letters in the grid."""
    return {word.upper(): weight for word, weight in zip(listed(name).word, listed(name).weight, strict=True)}


def checked(shared: Path | None, puzzle: Puzzle, weights: dict[str, float]) -> Grid:
    """The grid of a puzzle, which must be legal, have one solution and hold only listed words."""
    grid = legal_grid(shared, exported(puzzle))
    if fillings(shared, puzzle) != 1 or not weights.keys() >= set(grid.words):
        raise SystemExit(f"This puzzle is not unique, or has an unlisted word:\n{puzzle.cell}")
    return grid


def qxw_seconds(rows: list[str], words: Path) -> float | None:
    """The time in which Qxw fills a pattern, loading included, or None if it takes well over `SECONDS`."""
    slots = Grid({"cell": [[mark.strip("#") for mark in row] for row in rows]}).answers
    deck = words.with_name("deck.qxd")
    deck.write_text("".join(" ".join(f"r{i}c{j}" for i, j in slot) + "\n" for slot in slots))
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (SECONDS + 1, SECONDS + 1))
    if not subprocess.run([str(QXW), "-b", "-d", words, deck], capture_output=True, preexec_fn=limit).returncode:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return None


def patterns(shared: Path | None) -> None:
    """Each pattern by default, and with `epoch=0`, which like Qxw stops at the first fill."""
    weights, filled = weights_of("english"), []
    with tempfile.TemporaryDirectory() as folder:
        words = Path(folder, "words.txt")
        words.write_text("".join(f"{word}\n" for word in weights))
        loading = QXW and qxw_seconds(["___"], words)
        print(f"Qxw loads the list in {loading:.2f} s, which is taken off its times." if loading else "Qxw is absent.")
        for number, text in enumerate(PATTERNS.read_text().strip().split("\n\n"), 1):
            rows, row = text.split(), {}
            for label, options in (("default", {}), ("first", {"epoch": 0})):
                began = time.process_time()
                with suppress(FitError):
                    puzzle = fill(rows, listed("english"), seed=SEEDS[0], **options)
                    row[label] = time.process_time() - began
                    grid = checked(shared, puzzle, weights)
                    if set(grid.letters) != {(i, j) for i, j in grid.usable if rows[i][j] != "#"}:
                        raise SystemExit(f"Pattern {number} was not kept.")
                    row[f"{label} weight"] = statistics.mean(weights[word] for word in grid.words)
            if loading and (seconds := qxw_seconds(rows, words)):
                row["Qxw"] = seconds - loading
            print(f"{number:2}", ", ".join(f"{label} {value:.2f}" for label, value in row.items()), flush=True)
            filled.append(row)
    for label in ("default", "first", "Qxw"):
        counts = [sum(row.get(label, SECONDS + 1) <= limit for row in filled) for limit in (SECONDS, 1)]
        line = f"{label}: {counts[0]} within {SECONDS} s, {counts[1]} within 1 s"
        if means := [row[f"{label} weight"] for row in filled if f"{label} weight" in row]:
            both = [row for row in filled if label in row and row.get("Qxw", SECONDS + 1) <= SECONDS]
            ours, theirs = (sum(row[key] for row in both) for key in (label, "Qxw"))
            line += f"; mean weight {statistics.mean(means):.2f}; {ours:.2f} s for what Qxw fills in {theirs:.2f} s"
        print(line)


def fill_ins(shared: Path | None) -> None:
    """Patterns and words together."""

    def measure(name: str, side: int, means: list[float], options: dict[str, Any], seed: int) -> float:
        began = time.process_time()
        puzzle = generate(listed(name), side, fill_in=True, seed=seed, **options)
        seconds, weights = time.process_time() - began, weights_of(name)
        grid = checked(shared, puzzle, weights)
        if grid.fill_in_faults() or "half-turn" not in grid.measures()["symmetries"]:
            raise SystemExit(f"This is no symmetric fill-in:\n{puzzle.cell}")
        means.append(statistics.mean(weights[word] for word in grid.words))
        return seconds

    for name, side, options in (
        ("english", 13, {}),
        ("english", 15, {}),
        ("english", 21, {}),
        ("english", 31, {}),
        ("english", 47, {}),
        ("english", 63, {}),
        ("numbers", 15, {}),
        ("english", 15, {"level": 4}),
        ("english", 15, {"include": ["birthday", "candle", "party", "cake"]}),
    ):
        means: list[float] = []
        report(f"{name} {side}×{side} {', '.join(options)}, seconds", partial(measure, name, side, means, options))
        print(f"    mean weight {statistics.mean(means):.2f}")


PARTS = {"patterns": patterns, "fill_in": fill_ins}

if __name__ == "__main__":
    folder, chosen = arguments(__doc__, PARTS)
    generate(listed("english"), 5, fill_in=True, seed=1)  # Compiling is no part of any puzzle's time.
    for part in chosen:
        PARTS[part](folder)
