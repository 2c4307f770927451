"""Taking off what stands above and between the words: titles, a header, and the headings of a printed list."""

import re
from functools import cache

from pyzzle.core.catalogue import LANGUAGES, catalogue_for
from pyzzle.errors import Message, PyzzleError, quoted, sentences, some_of
from pyzzle.words.reading import column_names as names
from pyzzle.words.reading.column_names import CLUE, WEIGHT, WORD, roles_in
from pyzzle.words.reading.lines import MARKER, is_numbered
from pyzzle.words.reading.rows import MOST_COLUMNS, SAMPLE_ROWS, Column, Row, Table, use_format
from pyzzle.words.reading.weights import is_number, is_weight

_TITLE = re.compile(r"[:：]$|\blist\b|\bwords\b|リスト|一覧|単語|【|\bсписок\b|\bслова\b|кроссворд", re.IGNORECASE)
_FAILED_NUMBER = re.compile(r"^[#?-].|^[?-]$|^(?:n/?a|none|null)$|(?<!\d)\d{1,3}$|^[\d.,]+$", re.IGNORECASE)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_COUNTS = "two three four five six seven eight nine ten eleven twelve"
_SPELLED_COUNT = re.compile(
    rf"^(?:{_COUNTS.replace(' ', '|')})(?=[ -]letter(?:s| words)(?::|$))", re.IGNORECASE | re.ASCII
)
_TOP_ROWS = 10
_IF_IT_IS_A_WORD = Message("if_it_is_a_word", "If it is one, {as_lines}.", as_lines=use_format("lines"))


def take_titles(table: Table, *, word_may_head: bool) -> None:
    """Take the title off a list of one column, and a heading such as "Word" if `word_may_head`."""
    labels = [k for k, row in enumerate(table.rows) if row[0][-1] in ":："]
    _take(table, labels if 2 * len(labels) < len(table.rows) else [], _IF_IT_IS_A_WORD)
    lines, top = table.lines(SAMPLE_ROWS), 0
    for size in (3, 2, 1):
        # A few lines that stand apart are a title, provided that the list has no other gaps near its top.
        after = table.numbers[size : size + 6]
        apart = len(after) > 1 and after[0] > table.numbers[size - 1] + 1 and after[-1] - after[0] == len(after) - 1
        if apart and (any(map(_TITLE.search, lines[:size])) or _differs(lines[0], lines[size : size + 20])):
            top = size
    if not top and len(lines) > 2:
        is_above_numbering = not MARKER.match(lines[0]) and is_numbered(lines[1:])
        top = 2 if set(lines[1]) <= set("=-") else int(is_above_numbering)
    top += len(lines) > top + 1 and set(lines[top]) <= set("=-")
    if word_may_head:
        pairs = enumerate(map(str.split, lines[:-1][:4]), 1)
        header = next((k for k, pair in pairs if len(pair) == 2 and roles_in(pair).keys() == {WORD, WEIGHT}), 0)
        top = header or top + (len(lines) > top + 1 and names.is_certain_header(lines[top]))
    _take(table, list(range(top)), _IF_IT_IS_A_WORD)


def _differs(first: str, rest: list[str]) -> bool:
    if all(line[-1].isdigit() for line in rest):
        return not first[-1].isdigit()
    return first.count(" ") > max(line.count(" ") for line in rest)


def take_header(table: Table, column: Column, *, may_have_one: bool) -> None:
    """Take the titles and the header off a list of several columns. A row that names `column` is the header."""
    rows, wanted = table.rows, None if column is None or str(column).isdigit() else names.folded(column)
    candidates = range(min(_TOP_ROWS, len(rows)) if may_have_one else 0)
    found = [k for k in candidates if wanted and wanted in map(names.folded, rows[k][:MOST_COLUMNS])]
    if found := found or [k for k in candidates if _is_header(table, k)]:
        top, header = found[0], rows[found[0]]
    else:
        top, header = next((k for k, row in enumerate(rows[:4]) if _width(row) > 1), 0), []
        is_apart = top and table.numbers[top] > table.numbers[top - 1] + 1
        is_title = top and (_TITLE.search(rows[0][-1]) or (" " in rows[0][-1] and min(map(len, rows[top:])) > 1))
        top = top if is_apart or is_title else 0
    below = rows[top + 1 : top + SAMPLE_ROWS]
    has_each_role_once = any(map(names.is_certain_header, header)) and len(roles_in(header)) == _width(header)
    is_typed = table.is_typed and not has_each_role_once
    is_known = all(map(names.is_column_name, filter(None, header))) and not is_typed
    is_plain = wanted or (WORD in roles_in(header) and below and (is_known or not are_words(below)))
    text = "Choose the words with column (--column); if every cell is a word, {as_words}."
    advice = Message("column_or_words", text, as_words=use_format("words"))
    _take(table, list(range(top + bool(header and not is_plain))), advice if header else "")
    table.header = header
    table.drop([k for k, row in enumerate(table.rows) if row == header] if header in table.rows else [])


def _is_header(table: Table, index: int) -> bool:
    row, below = table.rows[index], table.rows[index + 1 : index + SAMPLE_ROWS]
    if not 1 < _width(row) < MOST_COLUMNS or any(map(is_number, row)):
        return False
    roles, known = roles_in(row), sum(map(names.is_column_name, row))
    is_all_known, is_certain = known == _width(row), any(map(names.is_certain_header, row))
    if is_certain and is_all_known and len(roles) > 1 and (below or not table.is_typed):
        return True
    if not below:
        return False
    # Rows as wide as the header may stand above it only if its names leave no doubt.
    is_late = any(_width(above) >= _width(row) for above in table.rows[:index])
    if _heads_numbers(row, below):
        return len(roles) > 1 or not any(is_number(cell) for above in table.rows[:index] for cell in above[1:])
    is_among_words = are_words([row, *below])
    if is_late and (len(roles) < 2 or (is_among_words and table.numbers[index] == table.numbers[index - 1] + 1)):
        return False
    if is_among_words:
        if WEIGHT in roles and any(cells[roles[WEIGHT]] for cells in below if len(cells) > roles[WEIGHT]):
            return False
        if is_all_known:
            return len(roles) > 1 or below[0] == row or not all(map(names.is_column_name, filter(None, below[0])))
        if table.is_typed or (_width(row) > 2 and not is_certain and len(roles) < 2):
            return 2 * known > _width(row)
    is_named = is_certain or roles.get(WEIGHT, 0) > 0 or roles.get(CLUE, 0) > 0 or 2 * known > _width(row)
    return len(roles) > 1 or (is_named and all(len(cell.split()) < 4 - (known < 2) for cell in row))


def _heads_numbers(row: Row, below: list[Row]) -> bool:
    if len(below) < 2 or any(_FAILED_NUMBER.search(cell) or is_weight(cell) for cell in row):
        return False
    columns = ([cells[k] for cells in below if k < len(cells)] for k, name in enumerate(row) if name)
    return any(2 * len(column) > len(below) and all(map(is_number, column)) for column in columns)


def are_words(rows: list[Row]) -> bool:
    """Whether every cell could be a word, and none is a number or a sentence."""
    cells = (cell for row in rows for cell in row[:SAMPLE_ROWS])
    return all(len(cell) < 20 and cell.count(" ") < 2 and not is_number(cell) for cell in cells)


def _width(row: Row) -> int:
    return sum(map(bool, row))


def take_printed_headings(table: Table) -> None:
    """If the list is grouped under the likes of "3 letters", as on a sheet, take those and the sheet's wording off."""
    heading, wording, direction = _printed_patterns()
    lines = list(map(_with_number_first, table.lines(SAMPLE_ROWS)))
    # In a list that starts each line with a count, "3 letters" is an entry like the others.
    starts = (k for k, line in enumerate(lines[:-1]) if heading.match(line) and not re.match(r"\d+ \D", lines[k + 1]))
    if (first := next(starts, 0 if lines[1:] and all(map(heading.match, lines)) else None)) is None:
        if lines[1:] and direction.fullmatch(lines[0]) and re.fullmatch(r"\d+\t[^\t]+ [^\t]+", lines[1]):
            raise PyzzleError(
                Message("only_clues.numbered", "It has numbered clues but no words. Save the list without clues.")
            )
        return
    has_title = direction.fullmatch(lines[0]) or sum(len(line) > 1 for line in lines[:first]) < _TOP_ROWS
    taken, pieces, lengths, all_lengths = [], [], set[int](), set[int]()
    for index, row in enumerate(table.rows):
        line = _with_number_first("\t".join(row))
        if found := heading.match(line):
            lengths, line = set(map(int, re.findall(r"(?<!.[(（])(?<!\d)\d+", found[0]))), line[found.end() :]
        elif (has_title and index < first) or wording.fullmatch(line):
            line = ""
        taken += [found[0].strip() if found else " ".join(row)] if found or not line else []
        all_lengths |= lengths
        # The heading's length shows whether a line has several words or a phrase.
        words = list(filter(None, re.split(r"[\s,;、]+", line)))
        if not lengths.issuperset(map(len, words)) or (words == line.split() and len("".join(words)) in all_lengths):
            words = re.split(r"\s+·\s*|\s{2,}" + r"|\t" * (len(lengths) > 1), line)
        pieces.append([word for word in words if not heading.fullmatch(word)])
    table.spread(pieces)
    table.rows, table.header = [row[0].split("\t") for row in table.rows], []
    shown = some_of([quoted(text) for text in dict.fromkeys(taken)])
    _note_headings(table, shown, _IF_IT_IS_A_WORD)


def _with_number_first(line: str) -> str:
    """People write "Three letters", and a PDF viewer may copy a right-to-left heading with its number last."""
    line = _SPELLED_COUNT.sub(lambda found: str(_COUNTS.split().index(found[0].lower()) + 2), line)
    plain = _DIRECTION_MARKS.sub("", line).strip()
    return plain if plain == line else re.sub(r"([א-ת]+) ?(\d+)", r"\2 \1", plain)


@cache
def _printed_patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """What our sheets say in any language: the headings of the words, the other wording, and Across and Down."""
    sheets = [catalogue_for(code, numeric=numeric)["sheet"] for code in LANGUAGES for numeric in (False, True)]

    def any_of(texts: list[str], blank: str = ".+") -> str:
        patterns = sorted({re.escape(text.replace("\xa0", " ").strip()) for text in texts}, key=len, reverse=True)
        return f"(?:{'|'.join(patterns)})".replace(r"\{\}", blank)

    def said(*keys: str) -> list[str]:
        return [sheet[key] for sheet in sheets for key in keys]

    forms = [form for forms in said("letters", "digits") for form in forms if form.startswith("{}")]
    unit = any_of(["もじ", "字", *(form[2:] for form in forms)])
    length = rf"(?:words (?:of|with) )?\d{{1,3}}[ -]?{unit}(?: words|の言葉|のことば)?"
    framed = rf"[\[(（【<＜■●◆*=-]+ ?{length} ?[\])）】>＞*=-]*"
    group = rf"(?:{length}|{framed}|{any_of(said('word_bank'))})(?: ?[(（][^)）]*[)）])?"
    wording = any_of(said("credit", *(key for key in sheets[0] if key.endswith("rule"))))
    heading = re.compile(rf"{group}(?:\s+{group})*(?:\s*[:：]\s*|$)", re.IGNORECASE)
    return heading, re.compile(f"(?:{wording} ?)+"), re.compile(any_of(said("across", "down")))


def _take(table: Table, indices: list[int], advice: str) -> None:
    if indices:
        shown = some_of([quoted(" ".join(table.rows[index]).strip()) for index in indices])
        _note_headings(table, shown, advice)
        table.drop(indices)


def _note_headings(table: Table, shown: str, advice: str) -> None:
    table.note(sentences(Message("heading.taken", "Took {shown} as a heading, not as a word.", shown=shown), advice))
