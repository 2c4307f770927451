"""Play every answer: of the bundled lists, and of the original Wordle with SALET as the opener."""

import sys
import time
from pathlib import Path

from harness import arguments

from pyzzle.games.wordle import Wordle, colours


def replay(helper: Wordle, games: dict[str, list[str]]) -> float:
    """Check every move against `suggest`, and return the CPU seconds of its slowest call."""
    moves = {
        (tuple((guess, colours(guess, answer)) for guess in guesses[:turn]), guesses[turn])
        for answer, guesses in games.items()
        for turn in range(1, len(guesses))
    }
    slowest = 0.0
    for rows, guess in moves:
        began = time.process_time()
        advised = helper.suggest(rows).suggestions[0].word
        slowest = max(slowest, time.process_time() - began)
        helper.check_guess(guess, rows)
        if advised != guess:
            sys.exit(f"After {rows}, evaluate played {guess} but suggest gives {advised}.")
    return slowest


def run(name: str, lists: list[Path], opener: str | None, hard: bool) -> None:
    """Print the figures of one mode."""
    wall, cpu = time.perf_counter(), time.process_time()
    helper = Wordle(*lists, hard=hard)
    games = helper.evaluate(opener)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    total, longest = sum(map(len, games.values())), max(map(len, games.values()))
    print(f"{name}, {'hard' if hard else 'normal'}: {len(games):,} games, {total:,} guesses, ", end="")
    print(f"at most {longest}, {wall:.1f} s, CPU {cpu:.1f} s")
    began = time.process_time()
    helper.suggest()
    opening = time.process_time() - began
    print(f"  suggest, CPU: opening {opening:.2f} s, slowest later move {replay(helper, games):.2f} s")


if __name__ == "__main__":
    shared, parts = arguments(__doc__, ["bundled", "original"], outside=["original"])
    for part in parts:
        for hard in (False, True):
            if part == "original":
                run(part, [shared / f"wordlists/wordle_{kind}.txt" for kind in ("answers", "guesses")], "salet", hard)
            else:
                run(part, [], None, hard)
