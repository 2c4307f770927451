"""Make 1,000 puzzles from all the bundled lists, and have the judge count their solutions."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from harness import arguments, fillings

from pyzzle import Dictionary, fit, generate

PUZZLES = 1000


def verdict(shared: Path | None, seed: int) -> tuple[str, int | None, bool]:
    """How puzzle `seed` was made, its fillings up to two, and whether it has givens."""
    names = Dictionary.dataset.dict_list
    words = Dictionary(names[seed % len(names)])
    way = ("generate", "most words", "fit", "dense")[seed // len(names) % 4]
    if way == "fit":
        puzzle = fit(words.word[:: max(1, len(words) // 30)], allow_missing=True, seed=seed, epoch=1)
    else:
        objectives = "nwords" if way == "most words" else None
        puzzle = generate(words, objective_function=objectives, dense=way == "dense", seed=seed, epoch=1)
    return way, fillings(shared, puzzle), bool(puzzle.givens)


if __name__ == "__main__":
    folder, _ = arguments(__doc__)
    with ProcessPoolExecutor() as pool:
        verdicts = list(pool.map(partial(verdict, folder), range(PUZZLES)))
    for way, total in Counter(way for way, _, _ in verdicts).items():
        counts = Counter(count for made, count, _ in verdicts if made == way)
        bare = sum(made == way and not has_givens for made, _, has_givens in verdicts)
        print(f"{way}: {total} puzzles, {counts[1]} unique ({bare} without givens), ", end="")
        print(f"{counts[2]} ambiguous, {counts[None]} too hard for the judge")
    raise SystemExit(any(count in (0, 2) for _, count, _ in verdicts))
