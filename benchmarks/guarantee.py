"""Make 10,000 small puzzles with random mixes of all the options, and have the judge count their solutions.

It fails if a grid is illegal or ambiguous, lacks what was asked for, or is refused by anything but a PyzzleError.
Each refusal is tried again with other seeds. One that another seed solves is a *miss*.
"""

import math
import os
import re
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from harness import arguments, exported, fillings
from judge import Grid

from pyzzle import Dictionary, Puzzle, PyzzleError, Score, fill, fit, generate
from pyzzle.options.declaration import options_of
from pyzzle.options.groups import FillOptions

PUZZLES = int(os.environ.get("PUZZLES", 10_000))
FIRST = int(os.environ.get("FIRST", 0))
LONGEST_LIST = 600
LONGEST_LIST_TO_FILL = 12_000
LISTS_TO_FILL = {"fill": ["english", "japanese"], "fill_in": ["english", "numbers"]}
SOUND = ("unique", "refused", "missed", "undecided")
OTHER_SEEDS = 4
SLOW_SECONDS = 10
OBJECTIVES = [
    "nwords",
    "weight",
    "cross_count,nwords",
    "fill_count",
    "variety",
    "ease",
    "weight_r",
    "circulation,nwords",
    "crozzle",
    Score(word=1, weight=-1, letter={"E": 3}, crossing={"ン": 9, "A": -9}),
]


class Trial(NamedTuple):
    """How one mix ended: "unique", "refused", "missed", "undecided", or a fault."""

    seed: int
    verdict: str
    detail: str
    seconds: float


@cache
def bundled(name: str) -> Dictionary:
    """A bundled list, read once."""
    return Dictionary(name)


def draw_words(
    rng: Random, most: int, names: Sequence[str] = (), longest: float = math.inf
) -> tuple[str, dict[str, float]]:
    """The name of a bundled list, and up to `most` of its words with their own weights or extreme ones."""
    name = rng.choice(names or Dictionary.dataset.dict_list)
    entries = [
        entry for entry in zip(bundled(name).word, bundled(name).weight, strict=True) if len(entry[0]) <= longest
    ]
    words = dict(rng.sample(entries, min(len(entries), most)))
    if rng.random() < 0.2:
        words = {word: rng.choice([0, 1, -5, 1e-9, 1e10, 1e100]) for word in words}
    return name, words


def draw_pattern(rng: Random, word: str) -> list[str]:
    """A small pattern of blocks, which may have some of a word's letters."""
    width, height = rng.randint(2, 6), rng.randint(2, 6)
    marks = rng.choices(["_", "#", rng.choice(word)], [30, 8, 1], k=width * height)
    return ["".join(marks[row * width :][:width]) for row in range(height)]


def draw_mix(seed: int) -> tuple[str, Any, dict[str, Any]]:
    """The name of a list, the function to call and its arguments. A new option gets a line here."""
    rng = Random(seed)
    fits = rng.random() < 0.3
    crossed = None if fits else rng.choices([None, "fill", "fill_in"], [18, 1, 1])[0]
    if crossed:
        name, words = draw_words(rng, LONGEST_LIST_TO_FILL, LISTS_TO_FILL[crossed], longest=6)
    else:
        name, words = draw_words(rng, rng.randint(2, 16) if fits else rng.choice([10, 60, LONGEST_LIST]))
    some = partial(rng.choice, list(words))
    # Each option has the chance that it is set, and a value.
    choices: dict[str, tuple[float, Any]] = {
        "dense": (0.25, True),
        "level": (0.12, rng.choice(["easy", "medium", "hard", 1, 2, 3, 4, 5])),
        "symmetry": (
            0.15,
            rng.choice(["half-turn", "quarter-turn", "left-right", "top-bottom", "both-mirrors", "full"]),
        ),
        "first_letters": (0.08, True),
        "whole_words": (0.2, True),
        "min_givens": (0.2, rng.randint(1, 4)),
        "keyword": (0.15, some()[:4]),
        "leftover": (0.2, rng.choice([True, some()])),
        "starts": (0.1, 2),
        "jobs": (0.1, 2),
    }
    if fits:
        choices |= {
            "max_size": (0.3, (rng.randint(4, 16), rng.randint(4, 16))),
            "filler": (0.3, bundled(name).word[:300]),
            "allow_missing": (0.6, True),
        }
    else:
        width, height = rng.randint(2, 9), rng.randint(5, 9)
        holes = [[rng.random() > 0.1 for _ in range(width)] for _ in range(height)]
        choices |= {
            "width": (1, width),
            "height": (1, height),
            "shape": (0.25, rng.choice([holes, "heart", "circle", "ring", "diamond"])),
            "join": (0.5, True),
            "lattice": (0.12, True),
            "min_length": (0.15, rng.randint(2, 5)),
            "max_length": (0.15, rng.randint(4, 8)),
            "include": (0.15, [some() for _ in range(rng.randint(1, 2))]),
            "pin": (0.15, [(rng.randint(0, 1), rng.randint(0, 2), rng.randint(0, 1), some())]),
            "objective_function": (0.4, rng.choice(OBJECTIVES)),
        }
    if crossed == "fill":
        choices = {option: choice for option, choice in choices.items() if option in options_of(FillOptions)}
    elif crossed:
        choices |= {
            "fill_in": (1, True),
            "width": (1, rng.randint(3, 9)),
            "lattice": (0, True),
            "starts": (0, 1),
            "shape": (0, None),
            "min_length": (0, None),
            "objective_function": (0, None),
        }
    options = {option: value for option, (chance, value) in choices.items() if rng.random() < chance}
    listed = Dictionary(words, fold_kana=rng.random() < 0.3, strip_accents=rng.random() < 0.3)
    make = (
        partial(fill, draw_pattern(rng, some()), listed)
        if crossed == "fill"
        else partial(fit if fits else generate, listed)
    )
    (budget,) = rng.choices([{"epoch": 1}, {"time_limit": 0.3}, {"epoch": 1, "time_limit": 5}], [8, 1, 1])
    return name, make, options | budget | {"seed": seed}


def unmet(puzzle: Puzzle, options: dict[str, Any]) -> list[str]:
    """The options that the puzzle does not live up to."""
    wanted = [*options.get("include", ()), *(word for *_, word in options.get("pin", ()))]
    met = {
        "level": lambda: options["level"] in (puzzle.grade().level, puzzle.grade().stars),
        "symmetry": lambda: options["symmetry"] in Grid(exported(puzzle)).measures()["symmetries"],
        "fill_in": lambda: not Grid(exported(puzzle)).fill_in_faults(),
        "lattice": lambda: Grid(exported(puzzle)).is_lattice(),
        "first_letters": lambda: (
            set(puzzle.givens) - puzzle.record.own_givens <= {(place.i, place.j) for place in puzzle.board.placements}
        ),
        "keyword": lambda: puzzle.keyword and not set(puzzle.keyword_cells) & set(puzzle.givens),
        "leftover": lambda: puzzle.leftover and puzzle.leftover not in puzzle.words,
        "min_givens": lambda: len(puzzle.givens) >= options["min_givens"],
        "include": lambda: set(wanted) <= set(puzzle.pins),
        "pin": lambda: set(wanted) <= set(puzzle.pins),
        "max_size": lambda: puzzle.width <= options["max_size"][0] and puzzle.height <= options["max_size"][1],
    }
    lacking = [option for option, holds in met.items() if option in options and not holds()]
    return lacking + ["two words"] * (puzzle.nwords < 2)


def succeeds(make: Any, options: dict[str, Any]) -> bool:
    """Whether a request gives a puzzle."""
    try:
        make(**options)
    except PyzzleError:
        return False
    return True


def trial(shared: Path | None, seed: int) -> Trial:
    """Make and judge the puzzle of one mix."""
    try:
        _, make, options = draw_mix(seed)
    except PyzzleError as error:
        return Trial(seed, "refused", str(error), 0)
    began = time.process_time()
    try:
        puzzle = make(**options)
    except PyzzleError as error:
        seconds = time.process_time() - began
        is_miss = any(succeeds(make, options | {"seed": seed + other * 10**6}) for other in range(1, 1 + OTHER_SEEDS))
        return Trial(seed, "missed" if is_miss else "refused", str(error), seconds)
    except Exception as error:
        return Trial(seed, "crashed", repr(error), time.process_time() - began)
    seconds = time.process_time() - began
    if lacking := unmet(puzzle, options):
        return Trial(seed, "not as asked", ", ".join(lacking), seconds)
    return Trial(
        seed, {0: "unsolvable", 1: "unique", 2: "ambiguous", None: "undecided"}[fillings(shared, puzzle)], "", seconds
    )


def describe(trial: Trial) -> str:
    """One line that is enough to repeat a mix."""
    name, make, options = draw_mix(trial.seed)
    shown = {option: str(value)[:30] for option, value in options.items()}
    return f"{trial.seconds:5.1f} s  {trial.verdict} {trial.detail[:60]}: {make.func.__name__} {name} {shown}"


if __name__ == "__main__":
    folder, _ = arguments(__doc__)
    for symmetry in (None, "half-turn"):  # Compiling is no part of any puzzle's time.
        generate("countries", 9, epoch=1, level=2, symmetry=symmetry)
    generate("numbers", 5, epoch=1, fill_in=True)
    with ProcessPoolExecutor() as pool:
        trials = []
        for done in pool.map(partial(trial, folder), range(FIRST, FIRST + PUZZLES), chunksize=20):
            trials.append(done)
            if done.verdict not in SOUND or done.seconds > SLOW_SECONDS or len(trials) % 1000 == 0:
                print(f"{len(trials):6,} {describe(done)}", file=sys.stderr, flush=True)
    print(", ".join(f"{count:,} {verdict}" for verdict, count in Counter(t.verdict for t in trials).most_common()))
    print("Refusals, by their first words:")
    causes = Counter(
        re.sub(r"'.*|\[.*|[^\x00-\x7f].*|\d+", "…", t.detail)[:60] for t in trials if t.verdict == "refused"
    )
    for cause, count in causes.most_common(25):
        print(f"{count:6,}  {cause}")
    print("The slowest, in CPU time:", *map(describe, sorted(trials, key=lambda t: -t.seconds)[:8]), sep="\n")
    misses = [t for t in trials if t.verdict == "missed"]
    print(
        f"Misses: {len(misses)}, or {len(misses) / len(trials):.1%} of the requests", *map(describe, misses), sep="\n"
    )
    faults = [t for t in trials if t.verdict not in SOUND]
    print(f"Faults: {len(faults)}", *map(describe, faults[:20]), sep="\n")
    raise SystemExit(bool(faults))
