"""Rows of cells, from delimited text or a worksheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyzzle.words.reading.headers import roles_in

SAMPLE_ROWS = 200  # This many rows are enough to tell what a column holds.
MOST_COLUMNS = 100

Row = list[str]


@dataclass
class Table:
    """Rows of stripped cells that end with a non-empty one, and where each stood in its source."""

    rows: list[Row]
    numbers: list[int]
    unit: str = "line"
    separator: str = ""

    def column(self, index: int | None) -> list[str]:
        """The cells of one column; all empty for None."""
        if index is None:
            return [""] * len(self.rows)
        return [row[index] if index < len(row) else "" for row in self.rows]

    def where(self, index: int) -> str:
        """The place of a row, for a message."""
        return f"{self.unit.capitalize()} {self.numbers[index]}"

    def cut(self, count: int) -> None:
        """Forget the first rows."""
        del self.rows[:count], self.numbers[:count]


def trimmed(cells: Sequence[str]) -> Row:
    """The cells stripped, without the empty ones at the end; none for a comment."""
    row = list(map(str.strip, cells))
    while row and not row[-1]:
        row.pop()
    return [] if row and row[0].startswith("#") and not roles_in(row[1:]) else row
