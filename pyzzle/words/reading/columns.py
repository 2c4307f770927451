"""Choosing the columns of the words, the weights and the clues, by their names or else by what they hold."""

import math
import re
from itertools import islice

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message, quoted, some_of
from pyzzle.words.reading.cells import CellType, Profile, are_words, profile_of
from pyzzle.words.reading.column_names import CLUE, DISPLAY, WEIGHT, WORD, is_aside, is_side, roles_in
from pyzzle.words.reading.delimited import SEPARATORS
from pyzzle.words.reading.entries import Entries
from pyzzle.words.reading.rows import MOST_COLUMNS, SAMPLE_ROWS, Column, Table, ask, if_meant, share
from pyzzle.words.reading.weights import is_weight, parse_weights

_NUMBERS = (CellType.NUMBER, CellType.NUMBERING)
_TOTALS = ("total", "sum", "grand total", "合計", "総計", "計")


def holds_only_words(table: Table, is_flat: bool) -> bool:
    """Whether rows without a header are only words side by side: one line of them, or columns that are all alike."""
    rows = table.rows[:SAMPLE_ROWS]
    if len(rows) == 1:
        cells = re.split(" +" if " " in rows[0][0] else f"[・/{SEPARATORS}]", rows[0][0]) if is_flat else rows[0]
        is_weighted = any(map(is_weight, cells[1:])) and not all(map(is_weight, cells)) and (is_flat or len(cells) < 4)
        are_several = len(cells) > 1 + (is_flat or table.separator == "\t") and not is_weighted
    else:
        columns = [column for column in _profiles(table) if len(column.cells) > max(1, len(rows) / 2)]
        is_wide = max(map(len, rows), default=0) > 2 or share(row[0].count(", ") > 1 for row in rows) > 0.5
        are_alike = len({(column.kind, column.script) for column in columns if column.script}) < 2 and are_words(rows)
        are_alike &= not any(a.spells_out(b) and not b.spells_out(a) for a in columns for b in columns)
        are_several = is_wide and (are_alike or all(cell.isdigit() for row in rows for cell in row))
        are_several |= table.separator == "、" and all(column.kind not in _NUMBERS for column in columns)
    if are_several and (is_flat or rows[1:]):
        text = "Read each line as several words. {advice}"
        table.note(Message("all_words.no_header", text, advice=if_meant("table" if rows[1:] else "lines")))
    return are_several


def read_columns(table: Table, column: Column, named: str | None, display: Column) -> Entries:
    """The entries in the columns of a table. The rows without a word leave it, so that it matches the entries."""
    roles = _choose_roles(table, column, named, display)
    if "" in (words := table.column(roles[WORD])):
        blank, words = [k for k, word in enumerate(words) if not word], list(filter(None, words))
        table.note(Message("no_word.rows", "Skipped {listed}, with no word.", listed=table.listed(blank)))
        table.drop(blank)
    texts, clues = table.column(roles.get(WEIGHT)), table.column(roles.get(CLUE))
    weights = parse_weights(texts, table.where, "," if ";" in table.separator else "")
    if any(texts) and (listed := table.listed([k for k, text in enumerate(texts) if not text])):
        table.note(Message("no_weight.zero", "No weight, so 0, for {listed}.", listed=listed))
    if any(clues) and not table.header and (listed := table.listed([k for k, clue in enumerate(clues) if not clue])):
        table.note(Message("no_clue.bare", "There is no clue in {listed}, which was read as a word.", listed=listed))
    may_sum = any(texts) and len(words) > 2 and table.unit != "entry"
    if may_sum and words[-1].lower() in _TOTALS and math.isclose(weights[-1], sum(weights[:-1])):
        table.note(Message("total.skipped", "Skipped {listed}, the sum of the weights.", listed=table.listed([-1])))
        del words[-1], weights[-1], clues[-1]
    return Entries(
        words, weights, clues, displays=table.column(roles[DISPLAY])[: len(words)] if DISPLAY in roles else []
    )


def _choose_roles(table: Table, column: Column, named: str | None, display: Column) -> dict[str, int]:
    """The column of each role. A clue that its own commas have cut into several cells is put together again."""
    header, columns = table.header or [], _profiles(table)
    names = [*header, *[""] * len(columns)][: len(header) if header and table.separator else len(columns)]
    roles, is_headed, is_clued = (
        roles_in(names, column, display),
        WORD in roles_in(header),
        named in ("anki", "word-clue"),
    )
    spare = [k for k in range(min(len(names), len(columns))) if columns[k].cells and k not in roles.values()]
    if WORD not in roles and not spare and DISPLAY in roles and display is None:
        roles[WORD] = roles.pop(DISPLAY)
    if WORD not in roles:
        roles[WORD] = _word_column(table, {k: columns[k] for k in spare}, names, may_ask=not named and not header)
    word, words = roles[WORD], columns[min(roles[WORD], len(columns) - 1)]
    spare = [k for k in spare if k != word]
    usable = [k for k in spare if not is_aside(names[k]) and (k > word or columns[k].kind is not CellType.NUMBERING)]
    numeric = [] if is_clued else [k for k in usable if columns[k].kind in _NUMBERS]
    if len(numeric) > 1 and not header and numeric == usable:
        text = "{where} has more than one number. Head the columns 'word' and 'weight', or quote the weight. {advice}"
        where = table.where(next((k for k, row in enumerate(table.rows) if len(row) > numeric[1])))
        raise PyzzleError(Message("several_numbers.row", text, where=where, advice=if_meant("words")))
    if len(numeric) == 1 and not is_headed:
        roles.setdefault(WEIGHT, numeric[0])

    def unlikeliness(k: int) -> tuple[bool, ...]:
        is_label, is_sparse = columns[k].kind is CellType.LABEL, 2 * len(columns[k].cells) < len(words.cells)
        is_spelling = columns[k].spells_out(words) or words.spells_out(columns[k])
        return is_label, is_sparse, columns[k].kind in _NUMBERS, is_spelling, not is_side(names[k]), k < word

    # Beside a column that is headed as the words, one with a name that we do not know may hold anything.
    clues = [k for k in usable if k not in numeric and (is_clued or not is_headed or is_side(names[k]))]
    if clues and CLUE not in roles:
        roles[CLUE] = min(clues, key=unlikeliness)
        clue, other = columns[roles[CLUE]].cells[0], "words" if table.separator else "lines"
        if not (header or named or column) and (other == "lines" or " " not in clue) and WEIGHT not in roles:
            text = "Read {clue} as a clue, and so on. {advice}"
            table.note(Message("word_and_clue.read", text, clue=quoted(clue), advice=if_meant(other)))
    joined = _settle_long_rows(table, roles, columns)
    if unused := [quoted(names[k]) if names[k] else str(k + 1) for k in spare if k not in (*roles.values(), *joined)]:
        text = "Left out column {columns}. To use one, head it 'word', 'weight' or 'clue', or name a column (--column)."
        table.note(Message("column_left_out.unused", text, columns=some_of(unused)))
    return roles


def _profiles(table: Table) -> list[Profile]:
    width = min(max([len(table.header or []), *map(len, table.rows)]), MOST_COLUMNS)
    filled = ((row[k] for row in table.rows if len(row) > k and row[k]) for k in range(width))
    return [profile_of(list(islice(cells, SAMPLE_ROWS))) for cells in filled]


def _word_column(table: Table, columns: dict[int, Profile], names: list[str], *, may_ask: bool) -> int:
    if not columns:
        raise PyzzleError(Message("no_column.none", "No column holds the words. Choose one with column (--column)."))
    # A lone side, as in "Welsh, English", translates a language that we do not know.
    has_sides, most = sum(is_side(names[k]) for k in columns) > 1, max(len(one.cells) for one in columns.values())

    def unlikeliness(k: int) -> tuple[bool, ...]:
        kind, cells = columns[k].kind, columns[k].cells
        are_questions = kind is CellType.PROSE and share(cell[-1] in ".?。？" or "__" in cell for cell in cells) > 0.5
        is_other = kind is CellType.LABEL or are_questions or (not names[k] and 2 * len(cells) < most)
        return (
            kind in _NUMBERS,
            is_aside(names[k]),
            has_sides and not is_side(names[k]),
            is_other,
            kind is CellType.LABEL,
        )

    chosen = min(columns, key=unlikeliness)
    # Long phrases beside another text may be its clues, and numbers beside numbers may all be words.
    are_long = share(re.match(r"(?:[^\W_]+ ){2}[^\W_]", cell) for cell in columns[chosen].cells) >= 0.6
    has_rival = sum(one.kind not in _NUMBERS for one in columns.values()) > 1
    if may_ask and ((are_long and has_rival) or (len(columns) > 1 and all(map(str.isdigit, columns[chosen].cells)))):
        text = "Choose the words with column (--column). {or_else}"
        other = "word-clue" if are_long else "words"
        raise ask(table, 0, Message("column_or_words", text, or_else=if_meant(other)))
    return chosen


def _settle_long_rows(table: Table, roles: dict[str, int], columns: list[Profile]) -> range:
    """Join the cells after a clue to it where they are its rest, and give their columns."""
    mark, clue = table.separator[:1], roles.get(CLUE, -1)
    last = len(table.header) - 1 if table.header else max(roles.values())
    after = [one for one in columns[clue + 1 :] if len(one.cells) == len(columns[clue].cells) > 1]
    is_apart = not table.header and any((x.kind, x.script) != (columns[clue].kind, columns[clue].script) for x in after)
    if mark not in ("", "\t") and clue == last and not is_apart:
        glue = mark + " " * (mark.isascii() and mark != " ")
        for row in [row for row in table.rows if len(row) > clue + 1]:
            row[clue:] = [glue.join(row[clue:])]
        return range(clue, len(columns))
    if mark and table.header and (long := [k for k, row in enumerate(table.rows) if len(row) > len(table.header)]):
        text = "{where} has more cells than the header. Head them, or put text with {mark!r} in quotes. {advice}"
        message = Message("long_row.unquoted", text, where=table.where(long[0]), mark=mark, advice=if_meant("words"))
        if mark != "\t":
            raise PyzzleError(message)
        table.note(message)
    return range(0)
