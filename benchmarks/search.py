"""The quality of the search for the time spent, on one core unless said otherwise."""

import resource
import time
from collections import Counter
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from harness import SEEDS, arguments, judged, listed, report

from pyzzle import Board, Dictionary, Puzzle, fit, generate

CROZZLES = ("german", "plato", "worldnet")


def solved(words: Dictionary, side: int, seed: int, objectives: Any, dense: bool = False, **budget: Any) -> Puzzle:
    """A square puzzle after one search."""
    puzzle = Puzzle(side, side, seed=seed, dense=dense)
    puzzle.import_dict(words)
    return puzzle.solve(objective_function=objectives, verbose=False, **budget)


def fill(shared: Path | None) -> None:
    """The most words in 15×15."""

    def words(seconds: float, seed: int) -> float:
        return judged(shared, solved(listed("pokemon809"), 15, seed, "nwords", time_limit=seconds))["nwords"]

    for seconds in (0.1, 2, 10):
        report(f"pokemon809, {seconds} s, words", partial(words, seconds))


def mountains(shared: Path) -> None:
    """The most weight in 15×15."""
    peaks = Dictionary(shared / "wordlists/mountains_weighted.txt")

    def weight(seed: int) -> float:
        placed = judged(shared, solved(peaks, 15, seed, "weight", time_limit=5))["words"]
        return sum(height for name, height in zip(peaks.word, peaks.weight, strict=True) if name in placed)

    report("mountains_weighted, 5 s, weight", weight)


def crozzle(shared: Path) -> None:
    """The three Crozzle lists in 20×20."""

    @cache
    def reports(seed: int) -> list[dict[str, Any]]:
        lists = [Dictionary(shared / f"wordlists/crozzle_{name}.txt") for name in CROZZLES]
        return [judged(shared, solved(words, 20, seed, "nwords,cross_count", True, time_limit=10)) for words in lists]

    def total(measure: str, seed: int) -> float:
        return sum(grid[measure] for grid in reports(seed))

    report("crozzle, 3 × 10 s, words", partial(total, "nwords"))
    report("crozzle, 3 × 10 s, crossings", partial(total, "cross_count"))


def large(shared: Path | None) -> None:
    """100×100 from 100,000 words, and the cost of a move there."""
    english = Dictionary(listed("r100000").word)  # As a bundled list, it would give only one form of each word.

    def words(seconds: float, seed: int) -> float:
        return judged(shared, solved(english, 100, seed, "nwords", time_limit=seconds))["nwords"]

    def seconds_per_move(side: int, epochs: int, seed: int) -> float:
        puzzle = solved(english, side, seed, "nwords", epoch=1)
        began = time.perf_counter()
        puzzle.solve(epochs, verbose=False)
        return (time.perf_counter() - began) / (epochs * side * side)

    report("r100000, 100×100, 5 s, words", partial(words, 5))
    report("r100000, 100×100, 10 s, words", partial(words, 10))
    report(
        "cost of a move, 100×100 over 15×15",
        lambda s: seconds_per_move(100, 1, s) / seconds_per_move(15, 44, s),
    )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
    rng = np.random.default_rng(1)
    kanji = Dictionary(
        ["".join(map(chr, 0x4E00 + rng.integers(3000, size=rng.integers(2, 7)))) for _ in range(100_000)]
    )
    count = judged(shared, solved(kanji, 100, 1, "nwords", time_limit=2))["nwords"]
    print(
        f"with 3,000 kanji too: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB, {count} words in 2 s"
    )


def fitting(shared: Path | None) -> None:
    """The area that holds every word."""

    def area(name: str, seed: int) -> float:
        grid = judged(shared, fit(listed(name), seed=seed, time_limit=10, smallest=True))
        assert grid["nwords"] == len(listed(name))
        return grid["box"][0] * grid["box"][1]

    def default_seconds(seed: int) -> float:
        began = time.perf_counter()
        fit(listed("fruit20"), seed=seed)
        return time.perf_counter() - began

    for name in ("fruit20", "us_states", "elements"):
        report(f"fit {name}, 10 s, area", partial(area, name))
    report("fit fruit20 by default, s", default_seconds)


def mix(shared: Path | None) -> None:
    """What `generate` makes of the English list when no objective is named."""
    grids = {seed: judged(shared, generate(listed("english"), seed=seed)) for seed in SEEDS}
    counts = {seed: Counter(grid["lengths"]) for seed, grid in grids.items()}
    report("generate english, lengths", lambda seed: len(counts[seed]))
    report("commonest length, % of words", lambda s: 100 * max(counts[s].values()) / counts[s].total())
    report("cells with a letter, %", lambda seed: 100 * grids[seed]["fill_count"] / 225)


def long_marks(board: Board) -> int:
    """An objective that the search knows nothing about."""
    return sum(letter == "ー" for letter in board.letters.values())


def priorities(shared: Path | None) -> None:
    """Each objective first, then `nwords`: anneal against local search, for half a second each."""
    pokemon = listed("pokemon809").word
    weighted = Dictionary({name: 1 + rank * 7 % 10 for rank, name in enumerate(pokemon)})
    holes = np.ones((15, 15), dtype=bool)
    holes[np.ix_([3, 4, 10, 11], [3, 4, 10, 11])] = False

    def value(first: Any, optimizer: str, seed: int) -> float:
        puzzle = Puzzle(15, 15, seed=seed, mask=holes if "circulation" in str(first) else None)
        puzzle.import_dict(weighted)
        objectives = [first] if "nwords" in str(first) else [first, "nwords"]
        judged(shared, puzzle.solve(None, optimizer, objectives, time_limit=0.5, verbose=False))
        return puzzle.log.iloc[-1, 0]

    names = "weight nwords cross_count fill_count max_connected_empties difficulty ease variety circulation uniqueness"
    for first in [*(name + suffix for name in names.split() for suffix in ("", "_r")), long_marks]:
        ours, theirs = (median(value(first, way, seed) for seed in SEEDS) for way in ("anneal", "local_search"))
        verdict = "ok" if ours >= theirs else "WORSE"
        print(
            f"{getattr(first, '__name__', first):<26} anneal {ours:8.3f}  local_search {theirs:8.3f}  {verdict}",
            flush=True,
        )


def cores(shared: Path | None) -> None:
    """Two starts on two threads against the same two on one."""

    def seconds(jobs: int, seed: int) -> float:
        began = time.perf_counter()
        solved(listed("pokemon809"), 15, seed, "nwords", epoch=20, starts=2, jobs=jobs)
        return time.perf_counter() - began

    report("moves a second, two cores over one", lambda seed: seconds(1, seed) / seconds(2, seed))


PARTS = {part.__name__: part for part in (fill, mountains, crozzle, fitting, large, mix, priorities, cores)}

if __name__ == "__main__":
    folder, chosen = arguments(__doc__, PARTS, outside=["mountains", "crozzle"])
    solved(listed("pokemon809"), 15, 1, "nwords", epoch=1)
    for name in chosen:
        PARTS[name](folder)
