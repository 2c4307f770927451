"""What rows and letter filters say about the answer, and which of them conflict."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from pyzzle.errors import PyzzleError
from pyzzle.games.typed import Alphabet
from pyzzle.games.wordle.rows import ConflictError, Row
from pyzzle.text.messages import quoted
from pyzzle.text.spelling import tidy

Places = set[tuple[int, str]]


@dataclass
class Facts:
    """Letters known to be in, or not in, a position, and bounds on how often each occurs."""

    fixed: Places = field(default_factory=set)
    barred: Places = field(default_factory=set)
    least: Counter[str] = field(default_factory=Counter)
    most: dict[str, int] = field(default_factory=dict)

    def for_hard_mode(self) -> "Facts":
        """What a guess must obey: greens stay, and revealed letters recur."""
        return Facts(fixed=self.fixed, least=self.least)

    def contradictory(self, length: int) -> bool:
        """Whether the facts clash, whatever the word list."""
        placed = dict(self.fixed)
        least = self.least | Counter(placed.values())
        if len(placed) < len(self.fixed) or self.fixed & self.barred or least.total() > length:
            return True
        for letter, count in least.items():
            room = sum(placed.get(at, letter) == letter and (at, letter) not in self.barred for at in range(length))
            if count > min(room, self.most.get(letter, length)):
                return True
        return False


def combined(parts: Iterable[Facts]) -> Facts:
    """All that `parts` say together."""
    total = Facts()
    for part in parts:
        total.fixed |= part.fixed
        total.barred |= part.barred
        total.least |= part.least
        total.most |= {letter: min(count, total.most.get(letter, count)) for letter, count in part.most.items()}
    return total


def facts_of_row(row: Row) -> Facts:
    """Grey means no more copies than the row reveals, which need not be none."""
    facts = Facts(least=Counter(letter for letter, colour in zip(*row, strict=True) if colour != "B"))
    for position, (letter, colour) in enumerate(zip(*row, strict=True)):
        (facts.fixed if colour == "G" else facts.barred).add((position, letter))
        if colour == "B":
            facts.most.setdefault(letter, facts.least[letter])
        elif colour == "Y" and letter in facts.most:
            facts.most[letter] = 0  # The game colours copies from the left, so no word gives this row.
    return facts


def facts_of_filters(absent: str, green: str, yellow: str | Iterable[str], length: int, alphabet: Alphabet) -> Facts:
    """The facts in absent letters and in patterns such as "?n???"."""
    facts = Facts(fixed=_read_pattern(green, length, alphabet))
    for pattern in yellow if isinstance(yellow, Iterable) and not isinstance(yellow, str) else [yellow]:
        places = _read_pattern(pattern, length, alphabet)
        facts.barred |= places
        facts.least |= Counter(letter for _, letter in places)
    shown = facts.least + Counter(letter for _, letter in facts.fixed)
    facts.most = {letter: shown[letter] for letter in alphabet.cells_of(absent)}
    return facts


def _read_pattern(pattern: object, length: int, alphabet: Alphabet) -> Places:
    if pattern == "":
        return set()
    cells: list[str] = []
    if isinstance(pattern, str):
        for run in re.split(r"[?._]", tidy([pattern])[0]):
            cells += [*alphabet.cells_of(run), ""]
    if len(cells) != length + 1:
        raise PyzzleError(f"A pattern has {length} places, each a letter or ?, unlike {quoted(pattern)}.")
    return {(position, letter) for position, letter in enumerate(cells) if letter}


def conflict(rows: list[Row], filters: Facts, length: int, listed: Callable[[Facts], bool]) -> ConflictError:
    """The error for clues that no word fits. It names only clues that are needed for the conflict."""
    clues = dict(enumerate([filters, *map(facts_of_row, rows)]))
    # A clash of logic is a surer sign of the typo than a gap in the word list.
    logical = combined(clues.values()).contradictory(length)
    for number in reversed(list(clues)):
        rest = combined(facts for other, facts in clues.items() if other != number)
        if rest.contradictory(length) if logical else not listed(rest):
            del clues[number]
    names = " and ".join(f"row {number} ({rows[number - 1]})" if number else "the letter filters" for number in clues)
    names += " together" if len(clues) > 1 else ""
    message = (
        f"No word can fit {names}. Check the colours."
        if logical
        else f"No listed word fits {names}. Check the colours, or use a larger word list."
    )
    return ConflictError(message, [number for number in clues if number])
