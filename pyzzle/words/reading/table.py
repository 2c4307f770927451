"""Finding the words, weights and clues in rows of cells."""

import math
import re
from collections.abc import Sequence
from itertools import islice

from pyzzle.errors import PyzzleError, quoted, some_of
from pyzzle.words.reading.entries import Entries
from pyzzle.words.reading.headers import CLUE, WEIGHT, WORD, is_certain_header, names_two_sides, roles_in
from pyzzle.words.reading.lines import looks_like_title, read_lines, without_markers
from pyzzle.words.reading.rows import MOST_COLUMNS, SAMPLE_ROWS, Row, Table
from pyzzle.words.reading.weights import is_not_finite, is_number, parse_weights

_FAILED_NUMBER = re.compile(r"^[#?-]|^(?:n/?a|none|null)$|(?<!\d)\d{1,3}$|^[\d.,]+$", re.IGNORECASE)
_TOTALS = ("total", "sum", "grand total", "合計", "総計", "計")


def read_table(table: Table) -> Entries:
    """The entries of a table with or without a title and a header."""
    if not table.rows:
        return Entries()
    if all(sum(map(bool, row)) == 1 for row in table.rows) and len({len(row) for row in table.rows[2:]}) < 2:
        if len(table.rows[-1]) > 1 and all(is_number(row[-1]) for row in table.rows):
            raise PyzzleError("The first column is empty and the next has only numbers. Head the words with 'word'.")
        return read_lines([row[-1] for row in table.rows], table.numbers, table.unit)
    notes: list[str] = []
    header = _take_header(table, notes)
    if not table.rows:
        return Entries(notes=notes)
    if not header and _is_all_words(table):
        if len(table.rows) > 1:
            notes.append("There is no header and no weight, so every cell was read as a word.")
        cells = [(cell, number) for row, number in zip(table.rows, table.numbers, strict=True) for cell in row if cell]
        entries = read_lines([cell for cell, _ in cells], [number for _, number in cells], table.unit)
        entries.notes[:0] = notes
        return entries
    return _entries(table, header, _assign_roles(table, header, notes), notes)


def _take_header(table: Table, notes: list[str]) -> Row:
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


def _is_numeric(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 2 * sum(is_number(cell) or is_not_finite(cell) for cell in filled) >= len(filled) > 0


def _is_all_words(table: Table) -> bool:
    sample = table.rows[:SAMPLE_ROWS]
    cells = [cell for row in sample for cell in row[:SAMPLE_ROWS] if cell]
    if len(sample) == 1:
        return len(cells) > 3 or not any(is_number(cell) or is_not_finite(cell) for cell in cells[1:])
    wide = max(sum(map(bool, row)) for row in sample) > 2
    if any(map(is_number, cells)):
        return False
    return table.separator == "、" or (wide and all(len(cell) < 20 and cell.count(" ") < 2 for cell in cells))


def _assign_roles(table: Table, header: Row, notes: list[str]) -> dict[str, int]:
    roles = roles_in(header)
    width = min(len(header) or max(map(len, table.rows)), MOST_COLUMNS)
    samples = {
        k: list(islice((row[k] for row in table.rows if len(row) > k and row[k]), SAMPLE_ROWS))
        for k in range(width)
        if k not in roles.values()
    }
    spare = [k for k, sample in samples.items() if sample]
    numeric = [k for k in spare if _is_numeric(samples[k])]
    if WORD not in roles:
        if not spare:
            raise PyzzleError("No column holds the words. Head one with 'word'.")
        roles[WORD] = next((k for k in spare if k not in numeric), spare[0])
    texts = [k for k in spare if k not in numeric and k != roles[WORD]]
    numeric = [k for k in numeric if k != roles[WORD] and not (k < roles[WORD] and _is_numbering(samples[k]))]
    if WORD not in roles_in(header):
        if WEIGHT not in roles and len(numeric) > 1:
            full = next(k for k, row in enumerate(table.rows) if len(row) > numeric[1])
            raise PyzzleError(
                f"{table.where(full)} has more than one number. Head the columns with 'word' and 'weight', "
                "and put a weight with a decimal comma in quotes."
            )
        if numeric:
            roles.setdefault(WEIGHT, numeric[0])
        if texts and not header:
            roles[CLUE] = texts[0]
            if not any(" " in cell or len(cell) > 12 for cell in samples[texts[0]]):
                notes.append(f"Read column {texts[0] + 1} ({quoted(samples[texts[0]][0])}, ...) as clues, not words.")
    unused = [k for k in spare if k not in roles.values() and not _continues_clue(table, header, roles, k)]
    if unused:
        names = [quoted(header[k]) if header and header[k] else str(k + 1) for k in unused]
        notes.append(f"Left out column {some_of(names)}. The columns that count are 'word', 'weight' and 'clue'.")
    return roles


def _is_numbering(cells: list[str]) -> bool:
    return any([cell.rstrip(".") for cell in cells] == [str(k + first) for k in range(len(cells))] for first in (0, 1))


def _continues_clue(table: Table, header: Row, roles: dict[str, int], column: int) -> bool:
    """Whether a cell here is the rest of a clue that holds the separator and was not quoted."""
    last = len(header) - 1 if header else max(roles.values())
    return table.separator not in ("", "\t") and roles.get(CLUE) == last < column


def _entries(table: Table, header: Row, roles: dict[str, int], notes: list[str]) -> Entries:
    rows = table.rows
    if header:
        _drop_repeated(table, header)
    if CLUE in roles and _continues_clue(table, header, roles, roles[CLUE] + 1):
        glue = table.separator + " " * table.separator.isascii()
        for row in rows:
            if len(row) > roles[CLUE] + 1:
                row[roles[CLUE] :] = [glue.join(row[roles[CLUE] :])]
    elif header and (long := [k for k, row in enumerate(rows) if len(row) > len(header)]):
        if table.separator not in ("", "\t"):
            raise PyzzleError(
                f"{table.where(long[0])} has more cells than the header. Put text with {table.separator!r} in quotes."
            )
        notes.append(f"Left out the cells beyond the header, first in {table.where(long[0]).lower()}.")
    words = table.column(roles[WORD])
    if blank := [table.where(k).lower() for k, word in enumerate(words) if not word]:
        notes.append(f"Skipped {some_of(blank)}, with no word.")
        table.rows = [row for row, word in zip(rows, words, strict=True) if word]
        table.numbers = [number for number, word in zip(table.numbers, words, strict=True) if word]
    weight_texts = table.column(roles.get(WEIGHT))
    weights = parse_weights(weight_texts, table.where, "," if table.separator == ";" else "")
    words, clues = without_markers(list(filter(None, words)), notes), table.column(roles.get(CLUE))
    if WEIGHT in roles:
        if bare := [table.where(k).lower() for k, text in enumerate(weight_texts) if not text]:
            notes.append(f"No weight, so 0, for {some_of(bare)}.")
        if len(words) > 2 and words[-1].lower() in _TOTALS and math.isclose(weights[-1], sum(weights[:-1])):
            notes.append(f"Skipped {table.where(-1).lower()}, which is the sum of the weights.")
            del words[-1], weights[-1], clues[-1]
    return Entries(words, weights, clues, notes)


def _drop_repeated(table: Table, header: Row) -> None:
    if header in table.rows:
        table.numbers[:] = [number for number, row in zip(table.numbers, table.rows, strict=True) if row != header]
        table.rows[:] = [row for row in table.rows if row != header]
