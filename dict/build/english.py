"""Rebuild english, r10000 and r100000 from SCOWL and WordNet. Needs apt-get and dpkg: python dict/build/english.py"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from debian_package import unpacked
from english_blocklist import is_blocked
from english_forms import PACKAGE, Forms
from english_weights import COMMON_LEVEL, curated, familiarity
from scowl import CREDIT, unaccented_levels, word_levels

LISTS = Path(__file__).resolve().parents[1]
OTHER_SPELLINGS = ("english-words", "american-words", "british-words", "british_z-words")
# Offensive words in spellings that the block list lacks, and a misspelt plural.
UNFIT = {"coloureds", "dyked", "dyking", "superheros"}
OTHER_ENTRIES = ("english-upper", "english-proper-names", "english-abbreviations", "variant_1-words", "variant_2-words")


def sample(words: Iterable[str], size: int) -> list[str]:
    """`size` of the words, sorted, with each length in the same proportion as in the whole."""
    # A hash shuffles the same way in every version of Python.
    shuffled = sorted(words, key=lambda word: (len(word), hashlib.sha256(word.encode()).digest()))
    if len(shuffled) < size:
        raise SystemExit(f"Only {len(shuffled)} words are left for a sample of {size}.")
    return sorted(shuffled[index * len(shuffled) // size] for index in range(size))


def additions() -> set[str]:
    """The common words that have an accent or another spelling, and the curated ones with their plurals."""
    spellings = unaccented_levels(OTHER_SPELLINGS)
    chosen = set(curated("added"))
    if unknown := chosen - spellings.keys() - unaccented_levels(OTHER_ENTRIES).keys():
        raise SystemExit(f"added.txt: not in SCOWL: {' '.join(sorted(unknown))}")
    plurals = {f"{word}s" for word in chosen} & spellings.keys()
    common = {word for word, level in spellings.items() if level <= COMMON_LEVEL}
    return {word for word in common | chosen | plurals if not is_blocked(word)} - UNFIT


def write(name: str, subject: str, entries: Iterable[str], source: str = CREDIT) -> None:
    """Write one list under its comment lines."""
    lines = ["# language: English", f"# subject: {subject}", f"# source: {source}", *entries]
    (LISTS / f"{name}.txt").write_bytes("".join(f"{line}\n" for line in lines).encode())


if __name__ == "__main__":
    levels = {word: level for word, level in word_levels().items() if not is_blocked(word)}
    with unpacked(PACKAGE) as wordnet:
        weights = familiarity(levels, additions(), Forms(wordnet))
    common = [word for word, level in levels.items() if level <= COMMON_LEVEL]
    entries = (f"{word} {weight}" for word, weight in weights.items())
    write("english", "general words, weighted by how familiar", entries, f"{CREDIT}; weights also from WordNet 3.0")
    write("r10000", "random sample of general words", sample(common, 10_000))
    write("r100000", "random sample, with rare words", sample(levels, 100_000))
