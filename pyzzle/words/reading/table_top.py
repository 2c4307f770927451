"""Telling a table's title and header from its words."""

import re

from pyzzle.errors import quoted, some_of
from pyzzle.words.reading.headers import CLUE, WEIGHT, WORD, is_certain_header, names_two_sides, roles_in
from pyzzle.words.reading.lines import looks_like_title
from pyzzle.words.reading.rows import MOST_COLUMNS, SAMPLE_ROWS, Row, Table
from pyzzle.words.reading.weights import is_not_finite, is_number

_FAILED_NUMBER = re.compile(r"^[#?-]|^(?:n/?a|none|null)$|(?<!\d)\d{1,3}$|^[\d.,]+$", re.IGNORECASE)


def take_header(table: Table, notes: list[str]) -> Row:
    """Remove the title rows and the header, and return the header."""
    rows = table.rows
    top, header = 0, []
    for index, row in enumerate(rows[:10]):
        filled = [cell for cell in row if cell]
        if any(map(is_number, filled)) and len(filled) > 1 and not any(_is_header(later) for later in rows[index:10]):
            break
        if _is_header(row) or (len(filled) > 1 and _heads_numbers(row, rows[index + 1 : index + SAMPLE_ROWS])):
            top, header = index, row
            break
    if not header:
        lone = next((k for k, row in enumerate(rows[:4]) if sum(map(bool, row)) > 1), 0)
        apart = lone and table.numbers[lone] > table.numbers[lone - 1] + 1
        if apart or (
            lone and (looks_like_title(rows[0][-1]) or (" " in rows[0][-1] and min(map(len, rows[lone:])) > 1))
        ):
            top = lone
        if len(rows) > top + 1 and names_two_sides(rows[top]) and not names_two_sides(rows[top + 1]):
            top += 1
    skipped = rows[:top] + ([header] if header and WORD not in roles_in(header) else [])
    if skipped:
        notes.append(f"Took {some_of([quoted(' '.join(row).strip()) for row in skipped])} as a heading, not as a word.")
    table.cut(top + bool(header))
    return header


def _is_header(row: Row) -> bool:
    if any(map(is_number, row)):
        return False
    brief = all(len(cell.split()) < 3 for cell in row) and sum(map(bool, row)) > 1
    roles = roles_in(row)
    named = any(map(is_certain_header, row)) or roles.get(WEIGHT, 0) > 0 or roles.get(CLUE, 0) > 0
    return len(roles) > 1 or (brief and named and len(row) < MOST_COLUMNS)


def _heads_numbers(row: Row, below: list[Row]) -> bool:
    if len(below) < 2 or any(_FAILED_NUMBER.search(cell) or is_not_finite(cell) for cell in row):
        return False
    columns = ([cells[k] for cells in below if k < len(cells)] for k, name in enumerate(row[:MOST_COLUMNS]) if name)
    return any(2 * len(column) > len(below) and all(is_number(cell) for cell in column) for column in columns)
