"""The search for every way to give the codes different letters, so that each slot is a word."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pyzzle.core.record import PuzzleRecord
from pyzzle.core.word import Cells
from pyzzle.kinds.codeword.codes import codes_of
from pyzzle.kinds.codeword.lexicon import CodewordLexicon, lexicon_of, pattern_of
from pyzzle.solver.exact.checking import in_reading_order
from pyzzle.solver.exact.steps import StepBudget

Key = Mapping[int, str]  # The letter of each code that is known.
Fits = dict[int, int]  # For each slot, the words of its group that still fit.


class Decoder:
    """The `slots` of a codeword, each as its codes, with the words that have their patterns."""

    def __init__(self, slots: Sequence[Sequence[int]], lexicon: CodewordLexicon) -> None:
        self.slots, self.lexicon = slots, lexicon
        self.groups = [lexicon.group(pattern_of(slot)) for slot in slots]
        self._having = [
            dict(zip(slot, group.having, strict=True)) for slot, group in zip(slots, self.groups, strict=True)
        ]
        self._reach = Counter(code for slot in slots for code in set(slot))

    def fits(self, key: Key) -> Fits:
        """The words that fit each slot once `key` is written in."""
        return self.narrowed({slot: group.every for slot, group in enumerate(self.groups)}, key)

    def narrowed(self, fits: Fits, learnt: Key) -> Fits:
        """Those of `fits` that have each learnt letter wherever its code is, and nowhere else."""
        for code, letter in learnt.items():
            fits = {slot: words & self._allowing(slot, code, letter) for slot, words in fits.items()}
        return fits

    def _allowing(self, slot: int, code: int, letter: str) -> int:
        having = self._having[slot].get(code)
        return self.groups[slot].lacking.get(letter, -1) if having is None else having.get(letter, 0)

    def words(self, key: Key) -> tuple[Cells, ...]:
        """What a whole key makes of the slots."""
        return tuple(tuple(key[code] for code in slot) for slot in self.slots)

    def keys(self, starters: Key, work: StepBudget, near: Key | None = None) -> Iterator[Key]:
        """Each whole key that agrees with the `starters`. Those that are most like `near` tend to come first."""
        fits = self.fits(starters)
        if all(fits.values()) and len(set(starters.values())) == len(starters):
            yield from self._search(fits, dict(starters), work, near or {}, Counter())

    def _search(
        self, fits: Fits, key: dict[int, str], work: StepBudget, near: Key, dead_ends: Counter[int]
    ) -> Iterator[Key]:
        fits = {slot: words for slot, words in fits.items() if not self._having[slot].keys() <= key.keys()}
        if not fits:
            yield dict(key)
            return
        # Turning first to the slots that have ended other tries keeps the search out of parts that settle nothing.
        slot = min(fits, key=lambda slot: (fits[slot].bit_count() - 1) / (1 + dead_ends[slot]))
        code = max((code for code in self._having[slot] if code not in key), key=self._reach.__getitem__)
        letters = [letter for letter, words in self._having[slot][code].items() if words & fits[slot]]
        for letter in sorted(letters, key=lambda letter: letter != near.get(code)):
            work.spend(len(fits))
            left = {}
            for other, words in fits.items():
                left[other] = words & self._allowing(other, code, letter)
                if not left[other]:
                    dead_ends[other] += 1
                    break
            else:
                yield from self._search(left, key | {code: letter}, work, near, dead_ends)


class PosedCodeword(Decoder):
    """A puzzle's slots in reading order, with the setter's `answer`. Its starter letters are left to the caller."""

    def __init__(self, record: PuzzleRecord) -> None:
        self.codes, self.placements = codes_of(record), in_reading_order(record.board)
        self.answer = {code: letter for letter, code in self.codes.items()}
        super().__init__([[self.codes[cell] for cell in p.word.cells] for p in self.placements], lexicon_of(record))

    def key_of(self, letters: frozenset[str]) -> Key:
        """The part of the answer that has these letters."""
        return {code: letter for code, letter in self.answer.items() if letter in letters}

    def rival(self, starters: frozenset[str], work: StepBudget) -> Key | None:
        """A decoding other than the setter's, if there is one."""
        return next((key for key in self.keys(self.key_of(starters), work, self.answer) if key != self.answer), None)
