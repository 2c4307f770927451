"""Which words are forms of one word, as ACT, ACTS and ACTED are. A grid from a bundled list has only one of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from pyzzle.core.word import Cells, Word


@dataclass(frozen=True)
class Families:
    """The forms that each word's text shares a family with. The words in `exempt` are the user's, and are in none.

    A word can be in two families that have nothing else in common, as LEAVES is.
    """

    by_text: Mapping[str, list[str]] = field(default_factory=dict)
    exempt: Collection[Cells] = ()

    @classmethod
    def of(cls, lines: Iterable[str]) -> "Families":
        """The families that are written one to a line."""
        by_text: dict[str, list[str]] = defaultdict(list)
        for forms in map(str.split, lines):
            for form in forms:
                by_text[form] += forms
        return cls(dict(by_text))

    def other_forms(self, words: Iterable[Word]) -> set[Cells]:
        """What may not share a grid with `words`."""
        others = {tuple(form) for word in words for form in self.by_text.get(word.text, ()) if form != word.text}
        return others.difference(self.exempt)

    def one_form_each(
        self, words: Mapping[Cells, Word], held: Iterable[Word] = (), seed: int = 0
    ) -> Mapping[Cells, Word]:
        """The `words` that may all share a grid with each other and with the `held`: the heaviest form of each word."""
        if not self.by_text:
            return words
        kept = {word.text for word in held} | set(map("".join, self.exempt))
        barred = {form for text in kept for form in self.by_text.get(text, ())}
        texts = list(map("".join, words))
        weights = np.array([word.weight for word in words.values()], float)
        # Chance settles a tie, since SAW is as good a word as SEE and should have its turn.
        order = np.lexsort((np.random.default_rng(seed).random(len(texts)), -weights))
        for text in map(texts.__getitem__, order.tolist()):
            if text not in barred and text in self.by_text:
                kept.add(text)
                barred.update(self.by_text[text])
        barred -= kept
        return {cells: word for (cells, word), text in zip(words.items(), texts, strict=True) if text not in barred}
