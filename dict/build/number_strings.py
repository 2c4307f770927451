"""Rebuild numbers, the list for number fill-ins: python dict/build/number_strings.py"""

import hashlib
from itertools import count
from pathlib import Path

SIZE_OF_LENGTH = {3: 900, 4: 3000, 5: 4000, 6: 4000, 7: 4000, 8: 2000, 9: 2000}


def numbers(length: int, size: int) -> list[int]:
    """`size` different numbers of `length` digits, in order. A hash draws the same in every version of Python."""
    least, drawn, draws = 10 ** (length - 1), set(), count()
    while len(drawn) < size:
        digest = hashlib.sha256(f"{length} {next(draws)}".encode()).digest()
        drawn.add(least + int.from_bytes(digest) % (9 * least))
    return sorted(drawn)


if __name__ == "__main__":
    lines = ["# language: Digits", "# subject: numbers of 3 to 9 digits, for fill-ins", "# source: made for pyzzle"]
    lines += [str(number) for length, size in SIZE_OF_LENGTH.items() for number in numbers(length, size)]
    (Path(__file__).resolve().parents[1] / "numbers.txt").write_bytes("".join(f"{line}\n" for line in lines).encode())
