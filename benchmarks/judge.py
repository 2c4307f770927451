"""Judge a puzzle from its exported JSON alone, with no code from pyzzle.

Usage: python benchmarks/judge.py PUZZLE.json
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice, product
from pathlib import Path
from random import Random
from typing import Any

Cell = tuple[int, int]
Slot = tuple[Cell, ...]
Word = tuple[str, ...]
Candidates = dict[Slot, set[Word]]

MOST_GUESSES = 20_000
DEEPEST_LOOK = 4


class TooHardError(Exception):
    """The count of fillings needs more guesses than the judge may make."""


def regions(cells: Iterable[Cell]) -> Iterator[set[Cell]]:
    """The groups of cells that are joined by their sides."""
    unseen = set(cells)
    while unseen:
        region, edge = set(), {unseen.pop()}
        while edge:
            region |= edge
            edge = {near for i, j in edge for near in ((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1))} & unseen
            unseen -= edge
        yield region


class Grid:
    """An exported puzzle. Its words are read off the cells, and only then compared with those that it lists."""

    def __init__(self, document: dict[str, Any]) -> None:
        self.document = document
        rows, mask = document["cell"], document.get("mask")
        self.height, self.width = len(rows), len(rows[0])
        cells = list(product(range(self.height), range(self.width)))
        self.usable = {(i, j) for i, j in cells if mask is None or mask[i][j]}
        self.letters = {(i, j): rows[i][j] for i, j in cells if rows[i][j]}
        self.givens = {(i, j) for i, j in document.get("givens", ())}
        self.spare = {tuple(document["leftover"]["cells"])} if document.get("leftover") else set()
        self.answers = {slot: tuple(self.letters[cell] for cell in slot) for slot in self._slots()}
        self.words = ["".join(word) for word in self.answers.values()]
        self.slots_at: dict[Cell, list[Slot]] = {cell: [] for cell in self.letters}
        for slot in self.answers:
            for cell in slot:
                self.slots_at[cell].append(slot)

    def _slots(self) -> Iterator[Slot]:
        across = [[(i, j) for j in range(self.width)] for i in range(self.height)]
        for line in (*across, *zip(*across, strict=True)):
            for is_filled, run in groupby(line, self.letters.__contains__):
                if is_filled and len(slot := tuple(run)) > 1:
                    yield slot

    def faults(self) -> list[str]:
        """The rules that the grid breaks. A legal grid has none."""
        found = [
            (int(slot[0][0] == slot[1][0]), *slot[0], word) for slot, word in zip(self.answers, self.words, strict=True)
        ]
        listed = [(entry["ori"], entry["i"], entry["j"], entry["word"]) for entry in self.document["words"]]
        has_block = any(all(c in self.letters for c in product((i, i + 1), (j, j + 1))) for i, j in self.letters)
        broken = {
            "it has no word": not self.words,
            "its runs of letters are not the listed words": sorted(found) != sorted(listed),
            "a word is used twice": len({*self.answers.values(), *self.spare}) < len(self.words) + len(self.spare),
            "it is in several pieces": len(list(regions(self.letters))) > 1,
            "a letter lies outside the mask": not self.usable.issuperset(self.letters),
            "it has a 2×2 block but is not dense": has_block and not self.document.get("dense"),
        }
        return [fault for fault, is_broken in broken.items() if is_broken]

    def fill_in_faults(self) -> list[str]:
        """The further rules of a fill-in that the grid breaks."""
        broken = {
            "a letter is in only one word": any(len(slots) < 2 for slots in self.slots_at.values()),
            "a word has under three letters": any(len(slot) < 3 for slot in self.answers),
            "under 78% of the cells have a letter": 100 * len(self.letters) < 78 * len(self.usable),
        }
        return [fault for fault, is_broken in broken.items() if is_broken]

    def japanese_faults(self) -> list[str]:
        """The further rules of a Japanese dense grid that the grid breaks."""
        blocks = self.usable.difference(self.letters)
        broken = {
            "two blocks touch": any((i + 1, j) in blocks or (i, j + 1) in blocks for i, j in blocks),
            "a corner is a block": not blocks.isdisjoint(product((0, self.height - 1), (0, self.width - 1))),
            "over a quarter of the cells are blocks": 4 * len(blocks) > len(self.usable),
        }
        return [fault for fault, is_broken in broken.items() if is_broken]

    def measures(self) -> dict[str, Any]:
        """The grid's figures. The box is width by height, and a dangling word crosses at most one other."""
        crossings = {cell for cell, slots in self.slots_at.items() if len(slots) == 2}
        rows, columns = {i for i, _ in self.letters}, {j for _, j in self.letters}
        return {
            "nwords": len(self.words),
            "cross_count": len(crossings),
            "fill_count": len(self.letters),
            "dangling": sum(len(crossings.intersection(slot)) <= 1 for slot in self.answers),
            "lengths": dict(sorted(Counter(map(len, self.answers)).items())),
            "box": [max(lines) - min(lines) + 1 if lines else 0 for lines in (columns, rows)],
            "largest_empty_region": max(map(len, regions(self.usable.difference(self.letters))), default=0),
            "symmetries": self._symmetries(),
        }

    def is_lattice(self) -> bool:
        """Whether the words keep to every other row and column, counted from the nearer edge."""
        rows = {slot[0][0] for slot in self.answers if slot[0][0] == slot[1][0]}
        columns = {slot[0][1] for slot in self.answers if slot[0][1] == slot[1][1]}
        sides = ((rows, self.height), (columns, self.width))
        return all(len({min(line, side - 1 - line) % 2 for line in lines}) <= 1 for lines, side in sides)

    def _symmetries(self) -> list[str]:
        bottom, right = self.height - 1, self.width - 1
        motions = {
            "half-turn": lambda i, j: (bottom - i, right - j),
            "quarter-turn": lambda i, j: (j, bottom - i),
            "left-right": lambda i, j: (i, right - j),
            "top-bottom": lambda i, j: (bottom - i, j),
        }
        kept = [name for name, move in motions.items() if all(move(*cell) in self.letters for cell in self.letters)]
        mirrored = {"left-right", "top-bottom"} <= set(kept)
        return kept + ["both-mirrors"] * mirrored + ["full"] * (mirrored and "quarter-turn" in kept)

    def fillings(self) -> int | None:
        """How many ways the printed list fills the grid around the givens: 0, 1, 2 for more, or None if too hard."""
        guesses = iter(range(MOST_GUESSES))

        def solutions(candidates: Candidates) -> Iterator[Candidates]:
            if next(guesses, None) is None:
                raise TooHardError
            while (narrowed := _without_taken(self._agreeing(candidates))) != candidates:
                candidates = narrowed
            if not all(candidates.values()):
                return
            slot = min((s for s in candidates if len(candidates[s]) > 1), key=lambda s: len(candidates[s]), default=())
            if not slot:
                yield candidates
            for word in sorted(candidates.get(slot, ())):
                yield from solutions(candidates | {slot: {word}})

        try:
            return len(list(islice(solutions(self._candidates(set(self.answers), self.givens)), 2)))
        except TooHardError:
            return None

    def look_ahead(self) -> int | None:
        """The most rounds of comparing crossings that any step needs, or None if comparing does not finish the grid.

        A step enters every word that is certain. While none is, a round strikes from all slots at once the words
        that a crossing slot cannot match.
        """
        empty, shown, deepest = set(self.answers), set(self.givens), 0
        while empty:
            candidates, rounds = self._candidates(empty, shown), 0
            while not (certain := self._certain(candidates)):
                narrowed = self._agreeing(candidates)
                if narrowed == candidates:
                    return None
                candidates, rounds = narrowed, rounds + 1
            empty, shown, deepest = empty - certain, shown.union(*certain), max(deepest, rounds)
        return deepest

    def solve_profile(self, solvers: int = 20) -> dict[str, float]:
        """The mean stalls and work of solvers who each enter one certain word at a time, chosen at random.

        A stall is a step that needs rounds of comparing, of which at most four count. The work of a step is the empty
        slots for each round, and those looked at before a certain one is met. Free starts need no round at all.
        """
        stalls, work, free_starts = 0, 0.0, 0
        for rng in map(Random, range(solvers)):
            left = self._candidates(set(self.answers), self.givens)
            while left:
                candidates, rounds = left, 0
                while not (certain := self._certain(candidates)) and rounds < DEEPEST_LOOK:
                    candidates, rounds = self._agreeing(candidates), rounds + 1
                choice = sorted(certain) or [min(candidates, key=lambda slot: len(candidates[slot]))]
                if len(left) == len(self.answers):
                    free_starts = 0 if rounds else len(choice)
                stalls += rounds > 0
                work += rounds * len(left) + (len(left) + 1) / (len(choice) + 1)
                left = self._after_entering(rng.choice(choice), left)
        return {"free_starts": free_starts, "stalls": stalls / solvers, "work": work / solvers / len(self.answers)}

    def _after_entering(self, entered: Slot, candidates: Candidates) -> Candidates:
        left = {slot: words - {self.answers[entered]} for slot, words in candidates.items() if slot != entered}
        for cell in entered:
            for slot in left.keys() & self.slots_at[cell]:
                left[slot] = {word for word in left[slot] if word[slot.index(cell)] == self.letters[cell]}
        return left

    def _candidates(self, empty: set[Slot], shown: set[Cell]) -> Candidates:
        unused = self.spare | {self.answers[slot] for slot in empty}
        return {
            slot: {
                word
                for word in unused
                if len(word) == len(slot)
                and all(word[k] == self.letters[cell] for k, cell in enumerate(slot) if cell in shown)
            }
            for slot in sorted(empty)
        }

    def _agreeing(self, candidates: Candidates) -> Candidates:
        possible: dict[Cell, set[str]] = {}
        for slot, words in candidates.items():
            for k, cell in enumerate(slot):
                offered = {word[k] for word in words}
                possible[cell] = possible.get(cell, offered) & offered
        return {
            slot: {word for word in words if all(word[k] in possible[cell] for k, cell in enumerate(slot))}
            for slot, words in candidates.items()
        }

    def _certain(self, candidates: Candidates) -> set[Slot]:
        homes = Counter(word for words in candidates.values() for word in words)
        # A word as long as the leftover need not go anywhere, so its having one slot proves nothing.
        doubtful = set(map(len, self.spare))
        return {
            slot
            for slot, words in candidates.items()
            if len(words) == 1 or (homes[self.answers[slot]] == 1 and len(slot) not in doubtful)
        }


def _without_taken(candidates: Candidates) -> Candidates:
    owner = {word: slot for slot, words in candidates.items() if len(words) == 1 for word in words}
    return {slot: {word for word in words if owner.get(word, slot) == slot} for slot, words in candidates.items()}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    grid = Grid(json.loads(Path(sys.argv[1]).read_bytes()))
    verdict = {"faults": grid.faults(), "fillings": grid.fillings(), "look_ahead": grid.look_ahead()}
    print(json.dumps(verdict | grid.measures(), ensure_ascii=False))
    sys.exit(bool(verdict["faults"]))
