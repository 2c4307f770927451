"""A row of the game: a guess and its colours."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pyzzle.core.word import Cells
from pyzzle.errors import PyzzleError
from pyzzle.games.typed import Alphabet
from pyzzle.text.messages import Message, quoted
from pyzzle.text.spelling import tidy
from pyzzle.words.vocabulary import Vocabulary

_FROM_DIGITS = str.maketrans("210", "GYB")


class ConflictError(PyzzleError):
    """No word fits. `rows` holds the numbers, from 1, of the rows that cannot all be right."""

    def __init__(self, message: str, rows: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.rows = list(rows)


class Row(NamedTuple):
    """A guess with one of G, Y and B for each cell."""

    cells: Cells
    colours: str

    def __str__(self) -> str:
        return f"{''.join(self.cells)} {self.colours}"


def colours(guess: str, answer: str) -> str:
    """The colours that `guess` gets: G for green, Y for yellow and B for grey."""
    alphabet = Alphabet(Vocabulary())
    hidden = alphabet.cells_of(answer)
    return colours_of_cells(read_guess(guess, len(hidden), alphabet), hidden)


def colours_of_cells(guess: Cells, answer: Cells) -> str:
    """Greens claim their letters first; what is left of the answer makes yellows from the left."""
    spare = Counter(hidden for played, hidden in zip(guess, answer, strict=True) if played != hidden)
    shown = ""
    for played, hidden in zip(guess, answer, strict=True):
        shown += "G" if played == hidden else "Y" if spare[played] > 0 else "B"
        spare[played] -= played != hidden
    return shown


def read_guess(guess: object, length: int, alphabet: Alphabet) -> Cells:
    """The cells of a guess, which need not be a listed word."""
    cells = alphabet.cells_of(guess)
    if len(cells) != length:
        text = "A guess needs {length} letters, but {guess} has {count}."
        raise PyzzleError(Message("guess_length", text, length=length, guess=quoted(guess), count=len(cells)))
    return cells


def read_row(row: object, length: int, alphabet: Alphabet) -> Row:
    """A row from "speed:BBYBY" or ("speed", "BBYBY"); the colours may be digits."""
    parts = tidy([row])[0].replace(":", " ").rsplit(maxsplit=1) if isinstance(row, str) else row
    if not isinstance(parts, list | tuple) or len(parts) != 2 or not isinstance(parts[1], str):
        raise PyzzleError(f"A row is a guess and its colours, such as speed:BBYBY, not {quoted(row)}.")
    cells, shown = read_guess(parts[0], length, alphabet), tidy([parts[1]])[0].upper().translate(_FROM_DIGITS)
    if len(shown) != length or set(shown) - set("GYB"):
        text = "The colours must be {length} of G (green), Y (yellow) and B (grey), or of 2, 1 and 0, not {colours}."
        raise PyzzleError(Message("bad_colours", text, length=length, colours=quoted(parts[1])))
    return Row(cells, shown)
