"""Judge a codeword from its exported JSON and a plain word list, with no code from pyzzle."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from judge import Grid

LARGE_KANA = str.maketrans("ァィゥェォッャュョヮヵヶ", "アイウエオツヤユヨワカケ")

Coded = tuple[int, ...]


def weights_in(path: Path) -> dict[str, float]:
    """Every word of a list's file as a grid writes it, with its weight. Of two that look alike, the heavier counts."""
    lines = [line.split() for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    return {
        word.upper().translate(LARGE_KANA): float(weight) for word, weight in sorted(lines, key=lambda x: float(x[1]))
    }


def repeats(word: str | Coded) -> Coded:
    """Where each letter first comes, so that LEVEL and RADAR agree."""
    return tuple(map(word.index, word))


class Decoder:
    """Counts the ways to give different numbers different letters, so that every slot has a word of the list."""

    def __init__(self, words: Iterable[str]) -> None:
        self.like: dict[Coded, set[str]] = defaultdict(set)
        self.having: dict[tuple[int, int, str], set[str]] = defaultdict(set)
        for word in words:
            self.like[repeats(word)].add(word)
            for position, letter in enumerate(word):
                self.having[len(word), position, letter].add(word)

    def solutions(self, grid: Grid) -> int:
        """The decodings that keep the starter letters: 0, 1, or 2 for several."""
        number = {letter: count for count, letter in enumerate(set(grid.letters.values()))}
        coded = [tuple(map(number.__getitem__, word)) for word in grid.answers.values()]
        starters = {number[grid.letters[cell]]: grid.letters[cell] for cell in grid.givens}
        return len(list(islice(self._decodings({slot: self.like[repeats(slot)] for slot in coded}, {}, starters), 2)))

    def _decodings(self, slots: dict[Coded, set[str]], old: dict[int, str], new: dict[int, str]) -> Iterator[None]:
        key, narrowed = old | new, {}
        for slot, words in slots.items():
            for position, number in enumerate(slot):
                if number in new:
                    words = words & self.having[len(slot), position, new[number]]
            if not words:
                return
            if not key.keys() >= set(slot):
                narrowed[slot] = words
        if not narrowed:
            yield
            return
        slot, used = min(narrowed, key=lambda slot: len(narrowed[slot])), set(key.values())
        for word in narrowed[slot]:
            more = {number: letter for number, letter in zip(slot, word, strict=True) if number not in key}
            if used.isdisjoint(more.values()):
                yield from self._decodings(narrowed, key, more)
