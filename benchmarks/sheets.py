"""Time a sheet in each format, as the first one of a process and as a later one.

Usage: python benchmarks/sheets.py
"""

import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

from pyzzle import PyzzleWarning, generate

TIMER = """
import sys, time
from pyzzle import Puzzle
puzzle = Puzzle.from_json(sys.argv[1])
for _ in range(2):
    start = time.perf_counter()
    puzzle.save(sys.argv[2], answer=sys.argv[3] == "answer")
    print(f"{time.perf_counter() - start:6.2f}", end=" ")
"""


def main() -> None:
    """Print the seconds that each sheet takes, and the size of its first file."""
    warnings.simplefilter("ignore", PyzzleWarning)
    print(f"{'puzzle':<16} {'sheet':<12}  first  later     kB")
    with tempfile.TemporaryDirectory() as folder:
        stored = Path(folder, "puzzle.json")
        for words, width, height in (("english", 15, 15), ("japanese", 45, 40)):
            generate(words, width, height, seed=1, epoch=2).save(stored)
            for kind, suffix in ((kind, suffix) for kind in ("problem", "answer") for suffix in ("pdf", "svg", "png")):
                sheet = Path(folder, f"{kind}.{suffix}")
                command = [sys.executable, "-c", TIMER, stored, sheet, kind]
                seconds = subprocess.run(command, capture_output=True, text=True, check=True).stdout
                print(f"{f'{words} {width}×{height}':<16} {sheet.name:<12} {seconds}{sheet.stat().st_size // 1000:6}")


if __name__ == "__main__":
    main()
