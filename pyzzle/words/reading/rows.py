"""Rows of cells, from text or a worksheet, which the formats read. A plain line is a row of one cell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter

from pyzzle.errors import Note, quoted, some_of
from pyzzle.words.reading.column_names import is_column_name

SAMPLE_ROWS = 200  # This many rows are enough to tell what a list holds.
MOST_COLUMNS = 100

Row = list[str]
Column = str | int | None


@dataclass
class Table:
    """Rows of stripped cells that end with a non-empty one, where each stood in its source, and notes on them.

    `header` is None until the titles and the header have been taken off, and empty if there is none.
    """

    rows: list[Row]
    numbers: list[int]
    unit: str = "line"
    separator: str = ""  # A space follows it if the list was typed so, rather than exported.
    header: Row | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def is_typed(self) -> bool:
        """Whether the cells are parted as in a sentence, rather than as a program exports them."""
        return self.separator.endswith((" ", "、"))

    def column(self, index: int | None) -> list[str]:
        """The cells of one column; all empty for None."""
        if index is None:
            return [""] * len(self.rows)
        try:
            return list(map(itemgetter(index), self.rows))
        except IndexError:
            return [row[index] if index < len(row) else "" for row in self.rows]

    def lines(self, limit: int | None = None) -> list[str]:
        """The first rows, each as one text."""
        return list(map((self.separator or " ").join, self.rows[:limit]))

    def where(self, index: int) -> str:
        """The place of a row, to start a sentence."""
        return f"{self.unit.capitalize()} {self.numbers[index]}"

    def listed(self, indices: Sequence[int]) -> str:
        """The places and texts of some rows, for a message."""
        shown = [f"{self.where(k).lower()} {quoted(' '.join(self.rows[k]).strip())}" for k in indices[:5]]
        return some_of(shown + [""] * len(indices[5:]))

    def note(self, kind: str, message: str) -> None:
        """Tell the user of a choice, or of something left out."""
        self.notes.append(Note(message, kind=kind))

    def drop(self, indices: Iterable[int]) -> None:
        """Forget some rows."""
        if unwanted := set(indices):
            self.rows = [row for k, row in enumerate(self.rows) if k not in unwanted]
            self.numbers = [number for k, number in enumerate(self.numbers) if k not in unwanted]

    def spread(self, pieces: list[list[str]]) -> None:
        """Replace each row with a row for each of its pieces."""
        self.numbers = [number for number, row in zip(self.numbers, pieces, strict=True) for piece in row if piece]
        self.rows = [[piece] for row in pieces for piece in row if piece]


def trimmed(cells: Iterable[str]) -> Row:
    """The cells stripped, without the empty ones at the end."""
    row = list(map(str.strip, cells))
    while row and not row[-1]:
        row.pop()
    return row


def is_comment(row: Row) -> bool:
    """Whether a row starts with #, other than as the heading of a column."""
    return row[0].lstrip().startswith(("#", "＃")) and not any(map(is_column_name, row[1:MOST_COLUMNS]))


def use_format(name: str) -> str:
    """How a message tells the user to choose a format."""
    return f'use format="{name}" (--format {name})'


def left_out(columns: list[str]) -> Note:
    """The note on columns that hold neither the words, the weights nor the clues."""
    advice = "The columns that count are 'word', 'weight' and 'clue'; column (--column) takes the words from another."
    return Note(f"Left out column {some_of(columns)}. {advice}", kind="column_left_out")
