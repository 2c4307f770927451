"""Rebuild english, r10000 and r100000 from SCOWL. Needs apt-get and dpkg: python dict/build/english.py"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from english_blocklist import is_blocked
from scowl import CREDIT, word_levels

LISTS = Path(__file__).resolve().parents[1]
WEIGHT_OF_LEVEL = {10: 5, 20: 4, 35: 3, 40: 2, 50: 1}


def sample(words: Iterable[str], size: int) -> list[str]:
    """`size` of the words, sorted, with each length in the same proportion as in the whole."""
    # A hash shuffles the same way in every version of Python.
    shuffled = sorted(words, key=lambda word: (len(word), hashlib.sha256(word.encode()).digest()))
    if len(shuffled) < size:
        raise SystemExit(f"Only {len(shuffled)} words are left for a sample of {size}.")
    return sorted(shuffled[index * len(shuffled) // size] for index in range(size))


def write(name: str, subject: str, entries: Iterable[str]) -> None:
    """Write one list under its comment lines."""
    lines = ["# language: English", f"# subject: {subject}", f"# source: {CREDIT}", *entries]
    (LISTS / f"{name}.txt").write_bytes("".join(f"{line}\n" for line in lines).encode())


if __name__ == "__main__":
    levels = {word: level for word, level in word_levels().items() if not is_blocked(word)}
    weights = {word: WEIGHT_OF_LEVEL[level] for word, level in levels.items() if level in WEIGHT_OF_LEVEL}
    write("english", "general words, weighted by how common", (f"{word} {weights[word]}" for word in weights))
    write("r10000", "random sample of general words", sample(weights, 10_000))
    write("r100000", "random sample, with rare words", sample(levels, 100_000))
