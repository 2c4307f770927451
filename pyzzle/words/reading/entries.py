"""Words as a source lists them, before they become cells."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import compress, repeat
from numbers import Real

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, quoted

MAX_WORDS = 1_000_000
MAX_WEIGHT = 1e100  # Below this, no sum of weights overflows.


@dataclass
class Entries:
    """Parallel columns, notes on anything that was guessed or passed over, and the credit that the source asks for."""

    spellings: list[str] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    clues: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    credit: str = ""
    displays: list[str] = field(default_factory=list)  # It is empty if the source has no such column.
    too_light: list[str] = field(default_factory=list)  # The spellings that `cut` left out.

    @classmethod
    def of(cls, rows: Sequence[tuple[str, float, str, str]]) -> "Entries":
        """The entries that have these `rows`."""
        spellings, weights, clues, displays = map(list, zip(*rows, strict=True)) if rows else ([], [], [], [])
        return cls(spellings, weights, clues, displays=displays)

    def rows(self) -> Iterator[tuple[str, float, str, str]]:
        """Each entry's spelling, weight, clue and display text."""
        return zip(self.spellings, self.weights, self.clues, self.displays or repeat(""), strict=False)

    def cut(self, min_weight: float) -> None:
        """Leave out the lighter words. A list without weights stays whole."""
        if not any(self.weights):
            text = "The list has no weights, so min_weight leaves nothing out."
            self.notes.append(Message("no_weights.nothing_cut", text))
            return
        if (most := max(self.weights)) < min_weight:
            text = "No word reaches min_weight {least}: the heaviest has {most}."
            raise PyzzleError(Message("too_light.all", text, least=min_weight, most=most))
        kept = [weight >= min_weight for weight in self.weights]
        self.too_light = [spelling for spelling, is_kept in zip(self.spellings, kept, strict=True) if not is_kept]
        self.spellings, self.clues = list(compress(self.spellings, kept)), list(compress(self.clues, kept))
        self.weights, self.displays = list(compress(self.weights, kept)), list(compress(self.displays, kept))


def check_count(count: int) -> None:
    """Refuse a list that is too long."""
    if count > MAX_WORDS:
        text = "The list has more than {most:,} words, which is the limit."
        raise PyzzleError(Message("too_many_words.limit", text, most=MAX_WORDS))


def check_weight(weight: object, word: object) -> float:
    """The weight of `word` as a plain number, whole if it can be."""
    if isinstance(weight, bool) or not isinstance(weight, int | float | Real | Decimal):
        text = "The weight of {word} must be a number, not {weight}."
        raise PyzzleError(Message("bad_weight.not_a_number", text, word=quoted(word), weight=quoted(weight)))
    number = weight if isinstance(weight, int) else float(weight)
    if not abs(number) <= MAX_WEIGHT:
        text = "The weight of {word} must be finite and within ±1e100, not {number}."
        raise PyzzleError(Message("bad_weight.too_large", text, word=quoted(word), number=str(number)[:20]))
    return int(number) if number == math.floor(number) and abs(number) < 2**53 else float(number)
