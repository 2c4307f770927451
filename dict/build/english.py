"""Rebuild english, r10000 and r100000 from SCOWL and WordNet. Needs apt-get and dpkg: python dict/build/english.py"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from debian_package import unpacked
from english_blocklist import is_blocked
from english_forms import PACKAGE, Forms
from english_weights import familiarity
from scowl import CREDIT, word_levels

LISTS = Path(__file__).resolve().parents[1]


def sample(words: Iterable[str], size: int) -> list[str]:
    """`size` of the words, sorted, with each length in the same proportion as in the whole."""
    # A hash shuffles the same way in every version of Python.
    shuffled = sorted(words, key=lambda word: (len(word), hashlib.sha256(word.encode()).digest()))
    if len(shuffled) < size:
        raise SystemExit(f"Only {len(shuffled)} words are left for a sample of {size}.")
    return sorted(shuffled[index * len(shuffled) // size] for index in range(size))


def write(name: str, subject: str, entries: Iterable[str], source: str = CREDIT) -> None:
    """Write one list under its comment lines."""
    lines = ["# language: English", f"# subject: {subject}", f"# source: {source}", *entries]
    (LISTS / f"{name}.txt").write_bytes("".join(f"{line}\n" for line in lines).encode())


if __name__ == "__main__":
    levels = {word: level for word, level in word_levels().items() if not is_blocked(word)}
    with unpacked(PACKAGE) as wordnet:
        weights = familiarity(levels, Forms(wordnet))
    entries = (f"{word} {weight}" for word, weight in weights.items())
    write("english", "general words, weighted by how familiar", entries, f"{CREDIT}; weights also from WordNet 3.0")
    write("r10000", "random sample of general words", sample(weights, 10_000))
    write("r100000", "random sample, with rare words", sample(levels, 100_000))
