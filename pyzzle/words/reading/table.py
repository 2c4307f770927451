"""The format with columns: which of them hold the words, the weights and the clues."""

import math
from itertools import islice, pairwise

from pyzzle.errors import PyzzleError, quoted, some_of
from pyzzle.words.reading.column_names import CLUE, WEIGHT, WORD, is_aside, is_side, roles_in
from pyzzle.words.reading.entries import Entries
from pyzzle.words.reading.lines import without_markers
from pyzzle.words.reading.rows import MOST_COLUMNS, SAMPLE_ROWS, Column, Table, left_out, use_format
from pyzzle.words.reading.weights import is_weight, parse_weights

_TOTALS = ("total", "sum", "grand total", "合計", "総計", "計")


def read_table(table: Table, column: Column, *, is_clued: bool = False) -> Entries:
    """The entries under a header, or in the order word, weight, clue. If `is_clued`, only a header names weights."""
    roles = _assign_roles(table, column, is_clued)
    _settle_long_rows(table, roles)
    if "" in (words := table.column(roles[WORD])):
        blank, words = [k for k, word in enumerate(words) if not word], list(filter(None, words))
        table.note("no_word", f"Skipped {some_of([table.where(k).lower() for k in blank])}, with no word.")
        table.drop(blank)
    texts = table.column(roles.get(WEIGHT))
    weights = parse_weights(texts, table.where, "," if ";" in table.separator else "")
    words, clues = without_markers(words, table), table.column(roles.get(CLUE))
    if WEIGHT in roles and "" in texts:
        table.note("no_weight", f"No weight, so 0, for {table.listed([k for k, t in enumerate(texts) if not t])}.")
    if WEIGHT in roles and words[2:] and words[-1].lower() in _TOTALS and math.isclose(weights[-1], sum(weights[:-1])):
        table.note("total", f"Skipped {table.where(-1).lower()}, which is the sum of the weights.")
        del words[-1], weights[-1], clues[-1]
    return Entries(words, weights, clues)


def _assign_roles(table: Table, column: Column, is_clued: bool) -> dict[str, int]:
    header = table.header or []
    width = min(max(len(header), *map(len, table.rows)), MOST_COLUMNS)
    names = [*header, *[""] * width][: len(header) if header and table.separator else width]
    roles, is_headed = roles_in(names, column), WORD in roles_in(header)
    samples = [
        list(islice((row[k] for row in table.rows if len(row) > k and row[k]), SAMPLE_ROWS)) for k in range(len(names))
    ]
    spare = [k for k, sample in enumerate(samples) if sample and k not in roles.values()]
    numeric = [k for k in spare if 2 * sum(map(is_weight, samples[k])) >= len(samples[k])]
    if WORD not in roles:
        if not spare:
            raise PyzzleError("No column holds the words. Choose one with column (--column).", kind="no_column")
        # A lone side, as in "Welsh, English", translates a language that we do not know.
        has_sides = sum(is_side(names[k]) for k in spare) > 1
        roles[WORD] = min(spare, key=lambda k: (k in numeric, is_aside(names[k]), has_sides and not is_side(names[k])))
    spare = [k for k in spare if k != roles[WORD]]
    usable = [k for k in spare if k > roles[WORD] or not (is_aside(names[k]) or _is_numbering(samples[k]))]
    weights = [] if is_headed or is_clued or WEIGHT in roles else [k for k in usable if k in numeric]
    if len(weights) > 1:
        raise PyzzleError(
            f"{table.where(next(k for k, row in enumerate(table.rows) if len(row) > weights[1]))} has more than one "
            "number. Head the columns with 'word' and 'weight', and put a weight with a decimal comma in quotes. "
            f"If the numbers are words, {use_format('words')}.",
            kind="several_numbers",
        )
    is_pair = len(spare) == 1 and not (is_headed and column is None)
    texts = [k for k in usable if (is_clued or k not in numeric) and not is_aside(names[k])]
    clues = [k for k in texts if is_clued or is_pair or not header or is_side(names[k])]
    roles = {role: found[0] for role, found in ((WEIGHT, weights), (CLUE, clues)) if found} | roles
    if not (header or is_clued or column) and CLUE in roles and _could_be_words(samples[roles[CLUE]]):
        table.note(
            "clues_or_words",
            f"Read column {roles[CLUE] + 1} ({quoted(samples[roles[CLUE]][0])}, ...) as clues. If it has words, "
            f"{use_format('words')}; if the first row is a header, name the words' column (--column).",
        )
    if weights and weights[0] < roles[WORD] and not names[weights[0]] and _rises(samples[weights[0]]):
        message = (
            "Took the rising numbers before the words as weights. If they are none, head the columns 'id' and 'word'."
        )
        table.note("ranks_or_weights", message)
    if unused := [k for k in spare if k not in roles.values() and not _continues_clue(table, roles, k)]:
        table.notes.append(left_out([quoted(names[k]) if names[k] else str(k + 1) for k in unused]))
    return roles


def _could_be_words(cells: list[str]) -> bool:
    """Whether most of the cells are single words, or only the first is, as a heading would be."""
    long = [" " in cell or len(cell) > 12 for cell in cells]
    return 2 * sum(long) < len(long) or (len(long) > 2 and not long[0] and all(long[1:]))


def _is_numbering(cells: list[str]) -> bool:
    return any([cell.rstrip(".") for cell in cells] == [str(k + first) for k in range(len(cells))] for first in (0, 1))


def _rises(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and all(float(a) < float(b) for a, b in pairwise(cells))


def _continues_clue(table: Table, roles: dict[str, int], column: int) -> bool:
    """Whether a cell here is the rest of a clue that holds the separator and was not quoted."""
    last = len(table.header) - 1 if table.header else max(roles.values())
    return table.separator not in ("", "\t") and roles.get(CLUE) == last < column


def _settle_long_rows(table: Table, roles: dict[str, int]) -> None:
    mark = table.separator[:1]
    if _continues_clue(table, roles, width := roles.get(CLUE, 0) + 1):
        glue = mark + " " * (mark.isascii() and mark != " ")
        for row in [row for row in table.rows if len(row) > width]:
            row[width - 1 :] = [glue.join(row[width - 1 :])]
    elif mark and table.header and (long := [k for k, row in enumerate(table.rows) if len(row) > len(table.header)]):
        if mark != "\t":
            message = f"{table.where(long[0])} has more cells than the header. Put text with {mark!r} in quotes"
            raise PyzzleError(f"{message}; if every cell is a word, {use_format('words')}.", kind="long_row")
        table.note("long_row", f"Left out the cells beyond the header in {table.listed(long)}.")
