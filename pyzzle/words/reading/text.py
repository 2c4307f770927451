"""Word lists as text: plain lines, delimited tables and pasted lines."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pyzzle.errors import PyzzleError, quoted, some_of
from pyzzle.words.reading.entries import MAX_WORDS, Entries, check_count
from pyzzle.words.reading.headers import roles_in
from pyzzle.words.reading.lines import has_clues, read_lines
from pyzzle.words.reading.rows import Table, trimmed
from pyzzle.words.reading.table import read_table
from pyzzle.words.reading.weights import is_number

_SEPARATORS = "\t,;|、，；"
_SEPARATOR = re.compile(f"[{_SEPARATORS}]")
_QUOTED = re.compile(r'"[^"]*"')
_DECLARATION = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
_SPACED_DECIMAL = re.compile(r"[^,;\t]*[^,;\s] +[-+−]?\d+(?:[.,]\d+)+")
_COMMENT = re.compile(r"\s+#\s.*")
_RULE = re.compile(r"[-:| ]+")
_SAMPLE = 500
_SPARE_LINES = 1000  # Titles and headers take lines but do not count as words.


def read_text(text: str, tabular: bool = False) -> Entries:
    """The entries of `text`. `tabular` says that the file's name promises a table."""
    for line_end in ("\r\r\n", "\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    if text.count("\n") > 3 * MAX_WORDS or sum(map(text.count, _SEPARATORS)) > 20 * MAX_WORDS:
        check_count(MAX_WORDS + 1)
    for space in "\u3000\xa0\u202f":
        text = text.replace(space, " ")
    raw = text.replace("\ufeff", "").split("\n")
    stripped = list(map(str.strip, raw))
    numbers = [number for number, line in enumerate(stripped, 1) if line and line[0] not in "#＃"]
    lines = [stripped[number - 1] for number in numbers]
    if lines and (declared := _DECLARATION.match(lines[0])) and declared[1] != '"':
        raw[numbers[0] - 1] = ""
        return read_table(_split(raw, declared[1]))
    # Only an open quotation mark can join several lines into one row.
    if len(lines) > MAX_WORDS + _SPARE_LINES and not any(line.count('"') % 2 for line in lines):
        check_count(len(lines))
    if " #" in text and not tabular:
        lines = [_COMMENT.sub("", line) for line in lines]
    if not tabular and "\t" not in text and has_clues(lines):
        return _read_plain(lines, numbers, '"' in text)
    if separator := _separator(lines, tabular) if any(mark in text for mark in _SEPARATORS) else "":
        return read_table(_split(raw, separator))
    return _read_plain(lines, numbers, '"' in text)


def _read_plain(lines: list[str], numbers: list[int], has_quotes: bool) -> Entries:
    notes = []
    if has_quotes:
        lines = [
            line[1:-1].replace('""', '"').strip() or line if line[0] == '"' == line[-1] else line for line in lines
        ]
    if len(lines) == 1 and len(words := lines[0].split()) > 2 and not is_number(words[-1]):
        notes.append("There is only one line, so it was split into words at its spaces.")
        lines, numbers = words, numbers * len(words)
    elif len(lines) == 1 and len(words := list(filter(None, map(str.strip, lines[0].split("・"))))) > 2:
        notes.append("There is only one line, so it was split into words at each ・.")
        lines, numbers = words, numbers * len(words)
    entries = read_lines(lines, numbers)
    if _SEPARATOR.search("".join(entries.spellings)):
        whole = [quoted(word) for word in entries.spellings if _SEPARATOR.search(word.rstrip(_SEPARATORS))]
        notes += [f"Most lines hold one word, so this was not split: {some_of(whole)}."] if whole else []
    entries.notes += notes
    return entries


def _separator(lines: list[str], tabular: bool) -> str:
    """The character that ends the first cell of most lines, if this is a table."""
    sample = [_QUOTED.sub("_", line[:2000]) for line in lines[:_SAMPLE]]
    marked = [line for line in sample if _SEPARATOR.search(line)]
    if not marked:
        marked = list(islice((_QUOTED.sub("_", line) for line in lines if _SEPARATOR.search(line)), _SAMPLE))
    if all(_SPACED_DECIMAL.fullmatch(line) for line in marked) and (
        not tabular or all(line[-1].isdigit() and " " in line for line in sample[1:])
    ):
        return ""
    votes = Counter("\t" if "\t" in line else found[0] for line in marked if (found := _SEPARATOR.search(line)))
    if not votes:
        return ""
    separator, count = votes.most_common(1)[0]
    rows = [line.split(separator) for line in marked if separator in line]
    plausible = (
        2 * count >= len(sample)
        or separator == "\t"
        or (tabular and separator in ",;")
        or len(roles_in(rows[0])) > 1
        or all(is_number(row[1].strip() or "0") for row in rows)
    )
    return separator if plausible else ""


def _keep_opening_quotations(raw: list[str], separator: str) -> list[str]:
    """Quote the cells that only begin with a quotation, whose marks the CSV reader would drop."""
    mark = re.escape(separator)
    start, quotation = f"(?<![^{mark}\n]) *", f'"[^"{mark}\n]++"'
    text = "\n".join(raw)
    if '"' not in text or not re.search(f'{start}{quotation} *+[^"{mark}\n]', text):
        return raw
    cell = re.compile(f'{start}(?:"(?:[^"]|"")*+" *(?![^{mark}\n])|({quotation}[^{mark}\n]+))')
    return cell.sub(lambda found: '"' + found[1].replace('"', '""') + '"' if found[1] else found[0], text).split("\n")


def _split(raw: list[str], separator: str) -> Table:
    raw = _keep_opening_quotations(raw, separator)
    table = Table([], [], separator=separator)
    first_line = 0

    def fed() -> Iterator[str]:
        nonlocal first_line
        for number, line in enumerate(raw, 1):
            if not first_line:
                if line.lstrip().startswith(("#", "＃")) and not roles_in(line.split(separator)[1:]):
                    continue
                if separator == "|" and _RULE.fullmatch(line):
                    continue
                first_line = number
            yield line + "\n"
        if first_line:
            raise PyzzleError(f'Line {first_line} opens a quotation mark (") that is never closed.')

    check_count(max(line.count(separator) for line in raw))
    try:
        for cells in csv.reader(fed(), delimiter=separator, skipinitialspace=separator != " "):
            if row := trimmed(cells):
                table.rows.append(row)
                table.numbers.append(first_line)
            first_line = 0
    except csv.Error:
        raise PyzzleError(f'Line {first_line} has a very long cell, or a quotation mark (") never closed.') from None
    return table
