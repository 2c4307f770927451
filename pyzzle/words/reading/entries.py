"""Words as a source lists them, before they become cells."""

import math
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import compress
from numbers import Real

from pyzzle.errors import Note, PyzzleError, quoted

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

    def cut(self, min_weight: float) -> None:
        """Leave out the lighter words. A list without weights stays whole."""
        if not any(self.weights):
            self.notes.append(Note("The list has no weights, so min_weight leaves nothing out.", kind="no_weights"))
            return
        if (most := max(self.weights)) < min_weight:
            raise PyzzleError(f"No word reaches min_weight {min_weight}: the heaviest has {most}.", kind="too_light")
        kept = [weight >= min_weight for weight in self.weights]
        self.spellings, self.clues = list(compress(self.spellings, kept)), list(compress(self.clues, kept))
        self.weights = list(compress(self.weights, kept))


def check_count(count: int) -> None:
    """Refuse a list that is too long."""
    if count > MAX_WORDS:
        raise PyzzleError(f"The list has more than {MAX_WORDS:,} words, which is the limit.", kind="too_many_words")


def check_weight(weight: object, word: object) -> float:
    """The weight of `word` as a plain number, whole if it can be."""
    if isinstance(weight, bool) or not isinstance(weight, int | float | Real | Decimal):
        raise PyzzleError(f"The weight of {quoted(word)} must be a number, not {quoted(weight)}.", kind="bad_weight")
    number = weight if isinstance(weight, int) else float(weight)
    if not abs(number) <= MAX_WEIGHT:
        message = f"The weight of {quoted(word)} must be finite and within ±1e100, not {number!s:.20}."
        raise PyzzleError(message, kind="bad_weight")
    return int(number) if number == math.floor(number) and abs(number) < 2**53 else float(number)
