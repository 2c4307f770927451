"""Making puzzles."""

from collections.abc import Iterator
from itertools import product
from random import Random

from pyzzle.errors import PyzzleError, check_whole
from pyzzle.games.matchstick._puzzle import Puzzle, check_choice, solve
from pyzzle.games.matchstick._sticks import has_leading_zero, is_true, rearrangements

MAX_PUZZLES = 1000


def generate(
    count: int = 1, *, seed: int | None = None, moves: int = 1, digits: int = 1, single: bool = False, seven: int = 4
) -> list[Puzzle]:
    """`count` different false equations `a±b=c`, each of which takes `moves` sticks to mend, and no fewer.

    `a` and `b` have `digits` digits (1 to 3). With `single`, each puzzle has only one answer.
    """
    if check_whole("count", count, 1) > MAX_PUZZLES:
        raise PyzzleError(f"`count` must be at most {MAX_PUZZLES:,}.")
    moves, seven = check_choice("moves", moves, (1, 2)), check_choice("seven", seven, (3, 4))
    digits = check_choice("digits", digits, (1, 2, 3))
    random = Random(None if seed is None else check_whole("seed", seed, 0))
    found: dict[str, Puzzle] = {}
    for equation in _all_shuffled(random) if digits == 1 else _spoilt_sums(random, digits, moves, seven):
        if is_true(equation) or has_leading_zero(equation) or (moves == 2 and solve(equation, 1, seven=seven)):
            continue
        puzzle = Puzzle(equation, moves, seven=seven)
        if len(puzzle.answers) == 1 or (puzzle.answers and not single):
            found[equation] = puzzle
            if len(found) == count:
                return list(found.values())
    raise PyzzleError(f"There are only {len(found)} such puzzles. Ask for fewer, or for more digits.")


def _all_shuffled(random: Random) -> list[str]:
    equations = [f"{a}{sign}{b}={c}" for a, sign, b, c in product(range(10), "+-", range(10), range(10))]
    random.shuffle(equations)
    return equations


def _spoilt_sums(random: Random, digits: int, moves: int, seven: int) -> Iterator[str]:
    """True sums with sticks moved. It never ends: two digits already give far more than `MAX_PUZZLES`."""
    while True:
        a, b = (random.randrange(10 ** (digits - 1), 10**digits) for _ in range(2))
        true = random.choice([f"{a}+{b}={a + b}", f"{max(a, b)}-{min(a, b)}={abs(a - b)}"])
        if spoilt := list(rearrangements(true, moves, seven)):
            yield random.choice(spoilt)
