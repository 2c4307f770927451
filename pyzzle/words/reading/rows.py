"""Rows of cells, from text or a worksheet, which the formats read. A plain line is a row of one cell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, quoted, sentences, some_of, term
from pyzzle.words.reading.column_names import is_column_name

SAMPLE_ROWS = 200  # This many rows are enough to tell what a list holds.
MOST_COLUMNS = 100
_CASES = {
    "lines": Message("for_lines", "For one word or phrase a line"),
    "words": Message("for_words", "For several words a line"),
    "word-clue": Message("for_clues", "For words with clues"),
    "table": Message("for_table", "For columns or weights"),
}

Row = list[str]
Column = str | int | None


@dataclass
class Table:
    """Rows of stripped cells, where each stood in its source, and notes on them."""

    rows: list[Row]
    numbers: list[int]
    unit: str = "line"
    separator: str = ""  # A space follows it if the list was typed so.
    header: Row | None = None  # It is empty once it is known that there is none.
    notes: list[str] = field(default_factory=list)
    may_have_markup: bool = True

    def column(self, index: int | None) -> list[str]:
        """The cells of one column; all empty for None."""
        return [""] * len(self.rows) if index is None else [x[index] if index < len(x) else "" for x in self.rows]

    def lines(self, limit: int | None = None) -> list[str]:
        """The first rows, each as one text."""
        return list(map((self.separator or " ").join, self.rows[:limit]))

    def where(self, index: int) -> str:
        """The place of a row, to start a sentence."""
        return Message("place", "{unit} {number}", unit=term(self.unit.capitalize()), number=self.numbers[index])

    def listed(self, indices: Sequence[int]) -> str:
        """The places and texts of some rows, for a message."""
        shown: list[str] = []
        for k in indices[:5]:
            place = Message("place", "{unit} {number}", unit=term(self.unit), number=self.numbers[k])
            text = quoted(" ".join(self.rows[k]).strip())
            shown.append(Message("place_and_text", "{place} {text}", place=place, text=text))
        return some_of(shown + [""] * len(indices[5:]))

    def note(self, message: str) -> None:
        """Tell the user of a choice, or of something left out."""
        self.notes.append(message)

    def drop(self, indices: Iterable[int]) -> None:
        """Forget some rows."""
        if unwanted := set(indices):
            self.rows = [row for k, row in enumerate(self.rows) if k not in unwanted]
            self.numbers = [number for k, number in enumerate(self.numbers) if k not in unwanted]

    def flatten(self) -> bool:
        """Make one column of rows that have one filled cell each, and tell whether they do."""
        if max(map(len, self.rows), default=0) < 2:
            return True
        if is_flat := all(width_of(row) == 1 for row in self.rows) and len(set(map(len, self.rows[2:]))) < 2:
            self.rows = [row[-1:] for row in self.rows]
        return is_flat

    def spread(self, pieces: list[list[str]]) -> None:
        """Replace each row with a row for each of its pieces."""
        self.numbers = [number for number, row in zip(self.numbers, pieces, strict=True) for piece in row if piece]
        self.rows, self.separator, self.header = [[piece] for row in pieces for piece in row if piece], "", []


def width_of(row: Row) -> int:
    """The number of filled cells."""
    return sum(map(bool, row))


def trimmed(cells: Iterable[str]) -> Row:
    """The cells stripped, without the empty ones at the end."""
    row = list(map(str.strip, cells))
    while row and not row[-1]:
        row.pop()
    return row


def is_comment(row: Row) -> bool:
    """Whether a row starts with #, other than as the heading of a column."""
    return row[0].lstrip().startswith(("#", "＃")) and not any(map(is_column_name, row[1:MOST_COLUMNS]))


def if_meant(*formats: str) -> str:
    """Advice that names each of these formats, and the lists that it is for."""
    text = '{case}, use format="{name}" (--format {name}).'
    return sentences(*(Message("use_format", text, case=_CASES[x], name=x, label=term(f"format.{x}")) for x in formats))


def ask(table: Table, index: int, advice: str) -> PyzzleError:
    """The error for a list that reads in several ways. The row at `index` is the example."""
    text = "The list can be read in more than one way, as in {listed}. {advice}"
    return PyzzleError(Message("ambiguous_list.asked", text, listed=table.listed([index]), advice=advice))


def share(flags: Iterable[object]) -> float:
    """The fraction of `flags` that are true, or 0 if there are none."""
    truths = list(map(bool, flags))
    return sum(truths) / (len(truths) or 1)
