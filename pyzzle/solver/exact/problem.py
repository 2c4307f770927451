"""A grid to fill, with its words numbered so that a set of them is one integer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import NamedTuple

from pyzzle.core.word import Cells, Position
from pyzzle.errors import PyzzleError

Slot = Sequence[Position]
Filling = tuple[Cells, ...]


class Crossing(NamedTuple):
    """A cell that two slots share, and how far along each of them it lies."""

    first: int
    first_offset: int
    second: int
    second_offset: int


class LengthGroup:
    """The words and slots of one length. Bit n of a set stands for `words[n]`."""

    def __init__(self, length: int, words: list[Cells]) -> None:
        self.words = words
        self.slots: list[int] = []
        self.numbers = {word: number for number, word in enumerate(words)}
        self.everything = (1 << len(words)) - 1
        self.having: list[dict[str, int]] = [{} for _ in range(length)]
        for number, word in enumerate(words):
            bit = 1 << number
            for by_letter, letter in zip(self.having, word, strict=True):
                by_letter[letter] = by_letter.get(letter, 0) | bit


class FillingProblem:
    """Slots (each a sequence of cells), a word list and given letters.

    A filling puts a different word in every slot. Spare words are allowed; a repeated word counts once.
    `users` lists, for each cell, the slots through it with the cell's offset in each.
    """

    def __init__(
        self, slots: Iterable[Slot], words: Iterable[Cells], givens: Mapping[Position, str] | None = None
    ) -> None:
        self.slots = list(slots)
        by_length: defaultdict[int, list[Cells]] = defaultdict(list)
        for word in dict.fromkeys(words):
            by_length[len(word)].append(word)
        groups = {n: LengthGroup(n, by_length[n]) for n in sorted({len(slot) for slot in self.slots})}
        self.groups = list(groups.values())
        self.group_of = [groups[len(slot)] for slot in self.slots]

        users: defaultdict[Position, list[tuple[int, int]]] = defaultdict(list)
        self.crossings: list[Crossing] = []
        for slot, positions in enumerate(self.slots):
            self.group_of[slot].slots.append(slot)
            for offset, position in enumerate(positions):
                for earlier in users[position]:
                    self.crossings.append(Crossing(*earlier, slot, offset))
                users[position].append((slot, offset))

        self.users = dict(users)
        self.candidates = [group.everything for group in self.group_of]
        self.candidates = self._agreeing_with(givens or {})

    def giving(self, givens: Mapping[Position, str]) -> "FillingProblem":
        """The same problem with more given letters."""
        return self.with_candidates(self._agreeing_with(givens))

    def with_candidates(self, candidates: Iterable[int]) -> "FillingProblem":
        """The same problem with another set of words for each slot. The tables are shared, so this is cheap."""
        narrower = copy(self)
        narrower.candidates = list(candidates)
        return narrower

    def _agreeing_with(self, givens: Mapping[Position, str]) -> list[int]:
        candidates = list(self.candidates)
        for position, letter in givens.items():
            if position not in self.users:
                raise PyzzleError(f"The given at {position} is in no word. Give only cells that hold a letter.")
            for slot, offset in self.users[position]:
                candidates[slot] &= self.having(slot, offset).get(letter, 0)
        return candidates

    def having(self, slot: int, offset: int) -> dict[str, int]:
        """For each letter, the words of the slot's length that have it at `offset`."""
        return self.group_of[slot].having[offset]

    def holding(self, crossings: Iterable[Crossing], known: Sequence[int]) -> "FillingProblem":
        """The same problem, in which some crossings must keep their letters from a numbered filling."""
        narrower = self.with_candidates(self.candidates)
        for first, first_offset, second, second_offset in crossings:
            letter = self.group_of[first].words[known[first]][first_offset]
            narrower.candidates[first] &= self.having(first, first_offset)[letter]
            narrower.candidates[second] &= self.having(second, second_offset)[letter]
        return narrower

    def numbered(self, filling: Filling) -> list[int]:
        """The number of each slot's word."""
        return [group.numbers[word] for group, word in zip(self.group_of, filling, strict=True)]

    def spelt(self, numbers: Iterable[int]) -> Filling:
        """The word for each slot's number."""
        return tuple(group.words[number] for group, number in zip(self.group_of, numbers, strict=True))


def members(words: int) -> Iterator[int]:
    """The numbers in a set of words, highest first."""
    while words:
        number = words.bit_length() - 1
        yield number
        words ^= 1 << number
