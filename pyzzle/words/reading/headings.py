"""Taking off what stands above and between the entries: titles, headings, numbering and a header."""

import re
from collections import Counter
from collections.abc import Sequence

from pyzzle.text.messages import Message, quoted, sentences, some_of
from pyzzle.words.reading import column_names as names
from pyzzle.words.reading.cells import are_words, is_numbering, script_of
from pyzzle.words.reading.column_names import CLUE, WEIGHT, WORD, roles_in
from pyzzle.words.reading.rows import MOST_COLUMNS, SAMPLE_ROWS, Column, Row, Table, if_meant, share, width_of
from pyzzle.words.reading.weights import is_number, is_weight

TOP_ROWS = 10
# The groups are a number with a stop or a bracket, and a bare one.
MARKER = re.compile(
    r"(?:[-*+–] (?:\[[ x]\])?|[・•●○◦▪■□☐✓➢►·\uf0a7\uf0b7]|[①-⑳㉑-㉟㊱-㊿]|\(?[a-z][.)] "
    r"|[(（]?(\d+)(?:[.)．）、](?: ?[-–] |\s|(?!\d))|(?: ?[-–]|:) (?=\D))|(\d+) )\s*(?=\S)"
)
_TITLE = re.compile(r"(?i)\b(?:list|words|vocabulary|vocab|spelling|список|слова)\b|リスト|一覧|単語|кроссворд")
_SECTION = "unité?|lesson|week|session|chapter|part|list|class|lektion|kapitel|leçon|lección|unidad|урок|тема|bài|第"
_HEADING = re.compile(rf"(?i).*(?:[:：]|____)|[-=_*~─]{{2}}.*[-=_*~─]|【[^】]*】|\[[^]]*\]|(?:{_SECTION}) ?\d.*")
_FAILED_NUMBER = re.compile(r"^[?-].|^#\S|^[?-]$|^(?:n/?a|none|null)$|(?<!\d)\d{1,3}$|^[\d.,]+$", re.IGNORECASE)


def take_numbering(table: Table, *, keep_others: bool) -> None:
    """Take off bullets and numbers, if most rows have them. The rows without are headings, unless `keep_others`."""
    sample = [found for row in table.rows[:SAMPLE_ROWS] if (found := MARKER.match(row[0]))]
    # "4." is numbering wherever it stands, but the 7 of "7 Up" only after a 6.
    bare = [found[2] for found in sample if found[2]]
    if len(sample) < 2 or 2 * len(sample) < len(table.rows[:SAMPLE_ROWS]) or (bare and not is_numbering(bare)):
        return
    markers = [MARKER.match(row[0]) for row in table.rows]
    numbers = [int((found[1] or found[2] or "0")[:9]) if found else 0 for found in [*markers, None]]
    # A row between 2 and 4 has only lost its number.
    others = [k for k, found in enumerate(markers) if not found and numbers[k + 1] != numbers[k - 1] + 2]
    for row, found in zip(table.rows, markers, strict=True):
        row[0] = row[0][found.end() :] if found else row[0]
    if not keep_others:
        _take(table, [k for k in others if len(table.rows[k]) == 1 or k == 0])
    if any(found[0][0].isdigit() or found[0][0] in "(（" for found in sample):
        table.note(Message("numbering.left_out", "Left out the numbering at the start of each line."))


def take_headings(table: Table, *, word_may_head: bool) -> None:
    """Take off the rows of one cell that are written as headings, or that stand above rows unlike them."""
    rows = table.rows
    found = [k for k, row in enumerate(rows) if not row[0].isalpha() and len(row) == 1 and _HEADING.fullmatch(row[0])]
    if share(len(row) == 1 and row[0][-1:].isdigit() for row in rows[:SAMPLE_ROWS]) > 0.4:
        found = [k for k in found if not rows[k][0][-1].isdigit()]  # Among weights, "unit 5" is a word and its weight.
    # A label such as "Example:" may begin a line under every entry.
    firsts = Counter(row[0] for row in rows[:SAMPLE_ROWS])
    if labels := {text for text, count in firsts.items() if count > 1 + firsts.total() / 5 and names.is_aside(text)}:
        found = sorted({*found, *(k for k, row in enumerate(rows) if row[0] in labels)})
    underlined = [0] if found[:1] == [1] and set(rows[1][0]) <= set("=-") else []
    _take(table, underlined + found if 2 * len(found) <= len(rows) else [])
    rows, numbers = table.rows, table.numbers
    if len(rows) < 2 or table.header:
        return
    # A block is a run of rows between empty lines. If each begins with a row unlike all the others, those are headings.
    starts = [0, *(k for k in range(1, len(rows)) if numbers[k] > numbers[k - 1] + 1)]
    body = {_look(rows[k]) for k in set(range(len(rows))[:SAMPLE_ROWS]).difference(starts)}
    if 1 < len(starts) < len(rows) / 2 and all(len(rows[k]) == 1 and _look(rows[k]) not in body for k in starts):
        return _take(table, starts)
    top = max((size for size in (1, 2, 3) if _is_title(rows[:size], rows[size:SAMPLE_ROWS], starts)), default=0)
    parts = rows[top][0].split() if word_may_head and len(rows) > top + 1 and len(rows[top]) == 1 else []
    is_header = len(roles_in(parts)) == len(parts) > 1 or (len(parts) == 1 and names.is_certain_header(parts[0]))
    _take(table, range(top + is_header))


def _look(row: Row) -> tuple[bool, ...]:
    return len(row) > 1, row[0].isupper(), row[0][:1].isupper(), row[0][-1:].isdigit()


def _is_title(top: list[Row], rest: list[Row], starts: list[int]) -> bool:
    if len(rest) < 2 or any(width_of(row) > 1 for row in top):
        return False
    first, is_apart = top[0][-1], len(top) in starts and len(top) + 1 not in starts
    if all(len(row) > 1 for row in rest):
        return is_apart or " " in first or bool(_TITLE.search(first))
    if any(_TITLE.search(row[-1]) for row in top):
        return is_apart or (len(top) == 1 and " " in first and not first.islower())
    return is_apart and first.count(" ") > max(row[0].count(" ") for row in rest[:20])


def take_header(table: Table, column: Column, display: Column) -> None:
    """Take the header, and what is above it, off a list of several columns. A row that names a chosen one is it."""
    wanted = {names.folded(one) for one in (column, display) if one is not None and not str(one).isdigit()} - {""}
    rows = table.rows[:TOP_ROWS]
    found = [k for k, row in enumerate(rows) if not wanted.isdisjoint(map(names.folded, row[:MOST_COLUMNS]))]
    if found := found or [k for k in range(len(rows)) if _is_header(table, k)]:
        header = rows[found[0]]
        is_plain = wanted or (WORD in roles_in(header) and not table.separator.endswith((" ", "、")))
        text = "Choose the words with column (--column). {or_else}"
        _take(table, range(found[0] + (not is_plain)), Message("column_or_words", text, or_else=if_meant("words")))
        table.header = header
        table.drop([k for k, row in enumerate(table.rows) if row == header] if header in table.rows else [])


def _is_header(table: Table, index: int) -> bool:
    """Whether a row is unlike those below it, or has enough of the names that columns have."""
    row, below = table.rows[index], table.rows[index + 1 : index + SAMPLE_ROWS]
    if not 1 < width_of(row) < MOST_COLUMNS or any(map(is_weight, row)):
        return False
    roles, known = roles_in(row), share(map(names.is_column_name, filter(None, row)))
    is_certain = any(map(names.is_certain_header, row))
    if not below:
        return is_certain and known == 1 and len(roles) > 1 and " " not in table.separator
    # Rows as wide as the header may stand above it only if its names leave no doubt.
    if any(width_of(above) >= width_of(row) for above in table.rows[:index]):
        return len(roles) > 1 and (not are_words(below) or (known == 1 and is_certain))
    if not are_words(below) and all(len(cell.split()) < 4 for cell in row):
        is_certain = is_certain or roles.get(WEIGHT, 0) > 0 or roles.get(CLUE, 0) > 0
    elif width_of(row) > 2:
        is_certain = is_certain and len(roles) > 1 and known >= 0.5
    lists_names = below[0] != row and len(roles) < 2 and all(map(names.is_column_name, filter(None, below[0])))
    return is_certain or (known > 0.5 and not lists_names) or _is_unlike(row, below)


def _is_unlike(row: Row, below: list[Row]) -> bool:
    """Whether a cell of `row` is text above numbers, or is in another script than any below it."""
    for k, name in enumerate(row if len(below) > 1 and not any(map(_FAILED_NUMBER.search, row)) else []):
        if name and 2 * len(cells := [cells[k] for cells in below if k < len(cells) and cells[k]]) > len(below):
            is_foreign = script_of(name) not in {"", *map(script_of, cells)}
            if all(map(is_number, cells)) or (is_foreign and len(cells) > 2 and not name.isupper()):
                return True
    return False


def _take(table: Table, indices: Sequence[int], advice: str = "") -> None:
    if indices:
        note_headings(table, [" ".join(table.rows[index]).strip() for index in indices], advice)
        table.drop(indices)


def note_headings(table: Table, texts: list[str], advice: str = "") -> None:
    """Tell the user that these were taken as headings."""
    shown = some_of([quoted(text) for text in dict.fromkeys(texts)])
    note = Message("heading.taken", "Took {shown} as a heading, not as a word.", shown=shown)
    table.note(sentences(note, advice or if_meant("lines")))
