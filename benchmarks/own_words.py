"""`fit` on short lists, as people bring them: its box, a heart of names, and the stars that it reaches."""

import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from harness import SEEDS, arguments, fillings, judged, listed

from pyzzle import Dictionary, FitError, PyzzleError, fit

# The search was tuned on samples from other lists: sea, garden, school, birds and names20.
THEMES = {
    "English": ("weather", "kitchen", "space", "jobs", "farm", "music", "travel", "body"),
    "Japanese": ("animals", "fishes", "fruit-vegetable_japanese", "sports", "instrument_japanese"),
}
SIZES = (12, 20, 30, 60)


def samples(language: str, size: int) -> Iterator[tuple[int, list[str]]]:
    """For each seed, so many words of another theme."""
    for seed in SEEDS:
        theme = THEMES[language][(seed + size) % len(THEMES[language])]
        yield seed, Random(seed).sample(list(listed(theme).word), size)


def measured(shared: Path | None, words: list[str], **options: Any) -> dict[str, float]:
    """The figures of one puzzle, which must hold every word."""
    began = time.process_time()
    puzzle = fit(Dictionary(words, fold_kana=True), **options)
    seconds, grid = time.process_time() - began, judged(shared, puzzle)
    assert grid["nwords"] == len(words)
    width, height = grid["box"]
    return {
        "long side against short": max(width, height) / min(width, height),
        "area": width * height,
        "dangling %": 100 * grid["dangling"] / len(words),
        "letters %": 100 * grid["fill_count"] / int(puzzle.board.mask.sum()),
        "width": puzzle.width,
        "s": seconds,
    }


def show(label: str, rows: list[dict[str, float]], *names: str) -> None:
    """Print the medians."""
    figures = (f"{name} {median(row[name] for row in rows):.2f}" for name in names if rows)
    print(f"{label:<16} {len(rows)} of {len(SEEDS)}:", "; ".join(figures), flush=True)


def boxes(shared: Path | None) -> None:
    """The default box against the smallest. Some samples of kana cannot be connected, and are left out."""
    groups = {f"{language} {size}": list(samples(language, size)) for language in THEMES for size in SIZES}
    groups |= {name: [(seed, list(listed(name).word)) for seed in SEEDS] for name in ("names20", "wagashi46")}
    for label, lists in groups.items():
        rows = []
        for seed, words in lists:
            try:
                best, least = (measured(shared, words, seed=seed, smallest=smallest) for smallest in (False, True))
            except FitError:
                continue
            compared = {"area %": 100 * best["area"] / least["area"], "in the smallest": least["dangling %"]}
            rows.append(best | compared)
        show(label, rows, "long side against short", "area %", "dangling %", "in the smallest", "s")


def hearts(shared: Path | None) -> None:
    """The share of a heart's cells that have a letter."""
    for size in (20, 12):
        lists = ((seed, Random(seed).sample(list(listed("names20").word), size)) for seed in SEEDS)
        rows = [measured(shared, words, seed=seed, shape="heart") for seed, words in lists]
        show(f"{size} names", rows, "letters %", "width", "s")


def stars(shared: Path | None) -> None:
    """How many samples reach 3 and 4 stars with every word, and how they look."""
    for level in (3, 4):
        for language in THEMES:
            for size in SIZES[2:]:
                rows = []
                for seed, words in samples(language, size):
                    try:
                        rows.append(measured(shared, words, seed=seed, level=level))
                    except PyzzleError as error:
                        assert error.puzzle is None or fillings(shared, error.puzzle) in (1, None)
                show(f"{level}★ {language} {size}", rows, "long side against short", "dangling %", "letters %", "s")


PARTS = {"boxes": boxes, "hearts": hearts, "stars": stars}

if __name__ == "__main__":
    folder, parts = arguments(__doc__, PARTS)
    fit(listed("names20"), epoch=1)  # This loads the kernels.
    for part in parts:
        PARTS[part](folder)
