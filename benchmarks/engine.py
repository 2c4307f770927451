"""Speed of the optimizers and of starting up, on pokemon809 in 15×15. Needs Linux for the memory figure."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import SEEDS, arguments, judged, listed, report

from pyzzle import Puzzle


def run(*words: str, **environment: str) -> tuple[float, float]:
    """The seconds and peak megabytes of one `pyzzle` command."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "pyzzle", *words]
    process = subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def first_runs(folder: Path) -> dict[str, float]:
    """The seconds of each kind of first run, one after another, starting with nothing compiled."""
    commands = {
        "generate countries": "generate countries",
        "then with a symmetry and a level": "generate countries --symmetry=half-turn --level=4",
        "then with a level alone": "generate countries --level=4",
        "then fit": "fit weather",
        "then a fill-in": "generate english --fill-in",
    }
    seconds = {
        label: run(*words.split(), "--seed=1", "-o", f"{folder}/{number}.pdf", NUMBA_CACHE_DIR=str(folder))[0]
        for number, (label, words) in enumerate(commands.items())
    }
    return seconds | {"all of those": sum(seconds.values())}


def main() -> None:
    """Print each figure."""
    shared, _ = arguments(__doc__)
    words = listed("pokemon809")

    def started(seed: int) -> Puzzle:
        puzzle = Puzzle(15, 15, seed=seed)
        puzzle.import_dict(words)
        return puzzle.solve(0, objective_function="nwords", verbose=False)

    def epochs_per_second(seed: int) -> float:
        puzzle, began = started(seed), time.perf_counter()
        puzzle.solve(5000, "local_search", verbose=False)
        seconds = time.perf_counter() - began
        judged(shared, puzzle)
        return round(5000 / seconds)

    def annealed(seed: int) -> float:
        return judged(shared, started(seed).solve(time_limit=2, verbose=False))["nwords"]

    # Commands come first, because a child's peak memory starts from its parent's.
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "pokemon809.txt")).write_text("\n".join(words.word), encoding="utf-8")
        generate = ["generate", str(path), "--objective=nwords", "-o", str(Path(folder, "puzzle.json"))]
        firsts = {seed: first_runs(Path(tempfile.mkdtemp(dir=folder))) for seed in SEEDS}
        for label in firsts[SEEDS[0]]:
            report(f"first run to PDF: {label}, s", {seed: firsts[seed][label] for seed in SEEDS}.__getitem__)
        run(*generate, "--epochs=1")
        report("warm generate --time 1, s", lambda seed: run(*generate, "--time=1")[0])
        report("warm generate --time 1, MB", lambda seed: round(run(*generate, "--time=1")[1]))
    report("--help, s", lambda seed: run("--help")[0])
    report("local_search, epochs a second", epochs_per_second)
    report("anneal, words in 2 s", annealed)


if __name__ == "__main__":
    main()
