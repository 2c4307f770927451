"""Time a book of 15×15 puzzles on two cores, and see how the peak memory follows the page count."""

import json
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from harness import arguments, legal_grid

COUNTS = {"short": 12, "full": 100}
LISTS = ("english", "animals")


def measured(words: str, count: int, pdf: Path) -> tuple[float, float]:
    """The seconds that `pyzzle book` takes, and the megabytes of its largest process."""
    command = [sys.executable, "-m", "pyzzle", "book", words, "-o", str(pdf), f"--count={count}"]
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, [*command, "--seed=1", "--jobs=2"], os.environ), 0)
    if status:
        raise SystemExit(f"pyzzle book failed for {words}")
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def judged_levels(shared: Path | None, folder: Path) -> Counter[str]:
    """How many puzzles have each grade. Every grid must be legal."""
    puzzles = json.loads((folder / "book-contents.json").read_text(encoding="utf-8"))["puzzles"]
    for puzzle in puzzles:
        legal_grid(shared, json.loads((folder / puzzle["file"]).read_text(encoding="utf-8")))
    return Counter(puzzle["level"] for puzzle in puzzles)


if __name__ == "__main__":
    shared, parts = arguments(__doc__, COUNTS)
    for words in LISTS:
        for part in parts:
            with tempfile.TemporaryDirectory() as scratch:
                pdf = Path(scratch, "book.pdf")
                seconds, peak = measured(words, COUNTS[part], pdf)
                # With every puzzle stored, no worker runs: what is left is the typesetting.
                again, typesetting_peak = measured(words, COUNTS[part], pdf)
                levels = judged_levels(shared, Path(scratch, "book-puzzles"))
                print(
                    f"{words}, {COUNTS[part]} puzzles {dict(levels)}: {seconds:.1f} s, {peak:.0f} MB; "
                    f"from stored puzzles {again:.1f} s, {typesetting_peak:.0f} MB; "
                    f"PDF {pdf.stat().st_size / 2**20:.2f} MB",
                    flush=True,
                )
