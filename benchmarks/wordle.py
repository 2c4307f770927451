"""Every answer of the original Wordle, opening with SALET: python benchmarks/wordle.py SHARED_FOLDER"""

import sys
import time
from pathlib import Path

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


def run(lists: Path, hard: bool, most_total: int, most_turns: int) -> bool:
    """Print the figures of one mode, and say whether its guesses meet the targets."""
    wall, cpu = time.perf_counter(), time.process_time()
    helper = Wordle(lists / "wordle_answers.txt", lists / "wordle_guesses.txt", hard=hard)
    games = helper.evaluate("salet")
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    total, longest = sum(map(len, games.values())), max(map(len, games.values()))
    print(f"{'Hard' if hard else 'Normal'}: {total:,} guesses (target {most_total:,}), ", end="")
    print(f"at most {longest} (target {most_turns}), {wall:.1f} s (target 5), CPU {cpu:.1f} s")
    began = time.process_time()
    helper.suggest()
    opening = time.process_time() - began
    print(f"  suggest, CPU: opening {opening:.2f} s, slowest later move {replay(helper, games):.2f} s")
    return total <= most_total and longest <= most_turns


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1]) / "wordlists"
    sys.exit(not all([run(folder, False, 7920, 5), run(folder, True, 8130, 6)]))
