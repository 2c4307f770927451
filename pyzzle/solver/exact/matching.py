"""No word twice: a matching of slots to words, and the candidates that any matching can use.

This is Régin's all-different filter (AAAI 1994), on bitsets.
"""

from collections.abc import Sequence

from pyzzle.solver.exact.steps import StepBudget


class Matching:
    """A different candidate for each slot of one length.

    Candidates only come back when the search backtracks, so a matching never has to be undone.
    """

    def __init__(self, size: int) -> None:
        self.slot_of = [-1] * size
        self.word_of: dict[int, int] = {}
        self.taken = 0

    def assign(self, slot: int, word: int) -> None:
        """Pair a slot with a word."""
        self.slot_of[word] = slot
        self.word_of[slot] = word
        self.taken |= 1 << word

    def repair(self, slots: Sequence[int], candidates: Sequence[int], budget: StepBudget) -> bool:
        """Match every slot to one of its candidates, if that can be done."""
        word_of = self.word_of
        unmatched = [s for s in slots if s not in word_of or not candidates[s] >> word_of[s] & 1]
        for slot in unmatched:
            if slot in word_of:
                self.taken ^= 1 << word_of.pop(slot)
        return all(self._augment(slot, candidates, budget) for slot in unmatched)

    def _augment(self, start: int, candidates: Sequence[int], budget: StepBudget) -> bool:
        unseen, untaken = self.taken, ~self.taken
        path = [start]
        steps = 0
        while path:
            steps += 1
            options = candidates[path[-1]]
            if options & untaken:
                word = (options & untaken).bit_length() - 1
                for slot in reversed(path):
                    released = self.word_of.get(slot, -1)
                    self.assign(slot, word)
                    word = released
                break
            if options & unseen:
                word = (options & unseen).bit_length() - 1
                unseen ^= 1 << word
                path.append(self.slot_of[word])
            else:
                path.pop()
        budget.spend(steps)
        return bool(path)

    def pools(self, words: int, candidates: Sequence[int]) -> list[int]:
        """Split `words` into the sets within which they can be passed round.

        These are the strong components (found by Gabow's path method) of the graph that leads from
        a word to the candidates of its slot. A spare word leads to every word.
        """
        slot_of = self.slot_of
        unseen = words & self.taken
        pending = words ^ unseen
        pools = []
        # Each boundary is the set of pending words that lie before an unfinished component.
        boundaries = [0]
        path: list[tuple[int, int]] = []
        successors = words
        while True:
            if ahead := successors & unseen:
                word = ahead.bit_length() - 1
                path.append((successors, pending))
                boundaries.append(pending)
                bit = 1 << word
                pending |= bit
                unseen ^= bit
                successors = candidates[slot_of[word]]
                while successors & boundaries[-1]:
                    boundaries.pop()
            elif path:
                successors, before = path.pop()
                if boundaries[-1] == before:
                    boundaries.pop()
                    pools.append(pending ^ before)
                    pending = before
            else:
                return [*pools, pending] if pending else pools
