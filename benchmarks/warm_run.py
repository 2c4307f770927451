"""The time of a whole `pyzzle generate countries` to PDF, once the search is compiled. Needs Linux or macOS."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median


def seconds(*flags: str) -> tuple[float, float]:
    """The seconds of one run, by the clock and on the processors."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pyzzle", "generate", "countries", "-o", str(Path(folder, "a.pdf")), *flags]
        began, before = time.perf_counter(), os.times()
        subprocess.run(command, check=True, capture_output=True)
        ended, after = time.perf_counter(), os.times()
    return ended - began, after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    """Print the medians of five seeds, with the default search and with none."""
    seconds("--epochs=1")
    for label, flags in (("default", []), ("--epochs 0", ["--epochs=0"])):
        clock, processor = map(median, zip(*(seconds(f"--seed={seed}", *flags) for seed in range(1, 6)), strict=True))
        print(f"warm generate countries to PDF, {label}: {clock:.2f} s, {processor:.2f} processor s")


if __name__ == "__main__":
    main()
