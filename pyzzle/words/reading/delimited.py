"""Cutting text into rows of cells: CSV and Markdown tables."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pyzzle.errors import PyzzleError
from pyzzle.text.messages import Message
from pyzzle.words.reading.column_names import roles_in
from pyzzle.words.reading.rows import Table, is_comment, trimmed
from pyzzle.words.reading.weights import is_number

SEPARATORS = "\t,;|、，；"
MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:| ]+")
_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_ENCLOSED = re.compile(r'^\d+(?:[.)]\s+|、)|"[^"]*"|\([^()\t]*\)|（[^（）\t]*）|\[[^][\t]*\]|&#?\w+;')
_SPACED_DECIMAL = re.compile(r"[^,;\t]*[^,;\s] +[-+−]?\d+(?:[.,]\d+)+")
_MARKDOWN_INLINE = re.compile(r"\*\*|`|\[([^][]*)\]\([^()]*\)|(?<!\S)[*_]([^*_]+)[*_](?!\w)|\\(\|)|<br ?/?>")
_SAMPLE = 500


def separator_in(lines: list[str], tabular: bool) -> str:
    """The character that ends the first cell of most lines, if any does. `tabular` says that a table is expected."""
    sample = list(map(masked, lines[:_SAMPLE]))
    marked = [line for line in sample if _SEPARATOR.search(line)]
    marked = marked or [masked(line) for line in islice(filter(_SEPARATOR.search, lines), _SAMPLE)]
    votes = Counter("\t" if "\t" in line else found[0] for line in marked if (found := _SEPARATOR.search(line)))
    all_weighted = not tabular or all(line[-1:].isdigit() and " " in line for line in sample[1:])
    if not votes or (all_weighted and all(map(_SPACED_DECIMAL.fullmatch, marked))):
        return ""
    separator, count = votes.most_common(1)[0]
    rows = [line.split(separator) for line in marked if separator in line]
    is_usual = 2 * count >= len(sample) or separator == "\t" or (tabular and separator in ",;")
    is_table = is_usual or len(roles_in(rows[0])) > 1 or all(is_number(row[1].strip() or "0") for row in rows)
    return separator if is_table else ""


def masked(line: str) -> str:
    """A line without its numbering, quotations and brackets, whose marks part no fields."""
    return _ENCLOSED.sub("_", line[:2000])


def split_csv(raw: list[str], separator: str) -> Table:
    """The rows of all the lines of a file, other than its comments."""
    table, first_line = Table([], [], separator=separator), 0

    def fed() -> Iterator[str]:
        nonlocal first_line
        for number, line in enumerate(_keep_opening_quotations(raw, separator), 1):
            if first_line or not (("#" in line or "＃" in line) and is_comment(line.split(separator))):
                first_line = first_line or number
                yield line + "\n"
        if first_line:
            raise csv.Error

    try:
        for cells in csv.reader(fed(), delimiter=separator, skipinitialspace=True):
            if row := trimmed(cells):
                table.rows.append(row)
                table.numbers.append(first_line)
            first_line = 0
    except csv.Error:
        text = 'Line {line} opens a quotation mark (") that is never closed, or has a very long cell.'
        raise PyzzleError(Message("open_quotation.line", text, line=first_line)) from None
    if separator in ",;" and table.rows and f"{separator} " in raw[table.numbers[0] - 1]:
        table.separator += " "
    return table


def split_markdown(lines: list[str], numbers: list[int]) -> Table:
    """The rows of the tables in a Markdown text, under the first table's header."""
    table = Table([[line] for line in lines], numbers)
    rules = [index for index, line in enumerate(lines) if MARKDOWN_RULE.fullmatch(line)]
    if prose := [index for index, line in enumerate(lines) if "|" not in line or index < rules[0] - 1]:
        text = "Left out the text outside the table: {listed}."
        table.note(Message("outside_table.text", text, listed=table.listed(prose)))
    cells = (re.split(r"(?<!\\)\|", line.removeprefix("|")) for line in lines)
    table.rows = [trimmed(_MARKDOWN_INLINE.sub(_shown, cell) for cell in row) for row in cells]
    table.header = table.rows[rules[0] - 1] if rules[0] else []
    table.drop([*prose, *rules, *(index - 1 for index in rules), *(k for k, row in enumerate(table.rows) if not row)])
    return table


def _shown(mark: re.Match[str]) -> str:
    return mark[1] or mark[2] or mark[3] or " " * mark[0].startswith("<")


def _keep_opening_quotations(raw: list[str], separator: str) -> list[str]:
    """Quote the cells that only begin with a quotation, whose marks the CSV reader would drop."""
    mark = re.escape(separator)
    start, quotation = f"(?<![^{mark}\n]) *", f'"[^"{mark}\n]++"'
    text = "\n".join(raw)
    if '"' not in text or not re.search(f'{start}{quotation} *+[^"{mark}\n]', text):
        return raw
    cell = re.compile(f'{start}(?:"(?:[^"]|"")*+" *(?![^{mark}\n])|({quotation}[^{mark}\n]+))')
    return cell.sub(lambda found: '"' + found[1].replace('"', '""') + '"' if found[1] else found[0], text).split("\n")
