"""Time a book of 15×15 puzzles on two cores, with its peak memory, and the binding of finished puzzles."""

import json
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from harness import arguments, legal_grid

from pyzzle import generate

COUNTS = {"short": 12, "full": 100}
BOUND = 100
LISTS = ("english", "animals")


def measured(pdf: Path, *given: str) -> tuple[float, float]:
    """The seconds that `pyzzle book` takes, and the megabytes of its largest process."""
    command = [sys.executable, "-m", "pyzzle", "book", "-o", str(pdf), *given]
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
    if status:
        raise SystemExit(f"pyzzle book failed for {' '.join(given)}")
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def judged_levels(shared: Path | None, folder: Path) -> Counter[str]:
    """How many puzzles have each grade. Every grid must be legal."""
    puzzles = json.loads((folder / "book-contents.json").read_text(encoding="utf-8"))["puzzles"]
    for puzzle in puzzles:
        legal_grid(shared, json.loads((folder / puzzle["file"]).read_text(encoding="utf-8")))
    return Counter(puzzle["level"] for puzzle in puzzles)


def making(shared: Path | None, words: str, count: int, scratch: Path) -> str:
    """The figures for a book that is made from a list."""
    pdf, given = scratch / "book.pdf", [words, f"--count={count}", "--seed=1", "--jobs=2"]
    seconds, peak = measured(pdf, *given)
    # With every puzzle stored, no worker runs: what is left is the typesetting.
    again, typesetting_peak = measured(pdf, *given)
    levels = judged_levels(shared, scratch / "book-puzzles")
    return (
        f"{words}, {count} puzzles {dict(levels)}: {seconds:.1f} s, {peak:.0f} MB; "
        f"from stored puzzles {again:.1f} s, {typesetting_peak:.0f} MB; PDF {pdf.stat().st_size / 2**20:.2f} MB"
    )


def binding(words: str, scratch: Path) -> str:
    """The figures for a book of finished puzzles, each of which is opened, proven unique and graded."""
    for seed in range(1, 1 + BOUND):
        generate(words, seed=seed, epoch=1, name=f"Theme {seed}").export_json(scratch / f"{seed}.json")
    seconds, peak = measured(scratch / "book.pdf", str(scratch))
    return f"{words}, {BOUND} finished puzzles: bound in {seconds:.1f} s, {peak:.0f} MB"


if __name__ == "__main__":
    shared, parts = arguments(__doc__, [*COUNTS, "bind"])
    for words in LISTS:
        for part in parts:
            with tempfile.TemporaryDirectory() as name:
                scratch = Path(name)
                figures = binding(words, scratch) if part == "bind" else making(shared, words, COUNTS[part], scratch)
                print(figures, flush=True)
