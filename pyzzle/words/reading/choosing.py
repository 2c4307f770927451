"""The steps of reading a list: cut it into fields, take off its headings, choose the columns, and clean the words."""

import re

from pyzzle.errors import PyzzleError
from pyzzle.options.groups import ReadingOptions
from pyzzle.text.messages import Message, term
from pyzzle.words.reading import delimited, exports, headings
from pyzzle.words.reading import lines as plain
from pyzzle.words.reading.cleaning import clean_words, remove_markup
from pyzzle.words.reading.column_names import folded
from pyzzle.words.reading.columns import holds_only_words, read_columns
from pyzzle.words.reading.entries import MAX_WORDS, Entries, check_count
from pyzzle.words.reading.objects import split_json
from pyzzle.words.reading.printed import take_printed_headings
from pyzzle.words.reading.rows import SAMPLE_ROWS, Column, Table, is_comment, share
from pyzzle.words.reading.weights import is_weight

_JSON_START = re.compile(r'\s*(?:\[\s*["\[{\]]|\{\s*["}])')
_DECLARATION = re.compile(r'"?sep=([^"])"?\s*$', re.IGNORECASE)
_COMMENT = re.compile(r"\s+#\s.*")
_SPARE_LINES = 1000  # Titles and headers take lines but do not count as words.


def read_text(text: str, suffix: str, options: ReadingOptions, is_bound: exports.FlagTest | None) -> Entries:
    """The entries of a text in the format of `options`, or else the one that it shows. `suffix` only settles doubts."""
    named, column, display = options.get("format"), options.get("column"), options.get("display")
    if named == "json" or (not named and text.strip() and (suffix in (".json", ".jsonl") or _JSON_START.match(text))):
        remove_markup(table := split_json(text, column, display))
        return read_table(table, "json", {})
    for line_end in ("\r\r\n", "\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    check_count(max(text.count("\n") // 3, sum(map(text.count, delimited.SEPARATORS)) // 20))
    raw = text.replace("\u3000", " ").replace("\xa0", " ").replace("\u202f", " ").replace("\ufeff", "").split("\n")
    stripped = list(map(str.strip, raw))
    numbers = [number for number, line in enumerate(stripped, 1) if line and line[0] not in "#＃"]
    lines = [stripped[number - 1] for number in numbers]
    # Only an open quotation mark can join several lines into one row.
    if len(lines) > MAX_WORDS + _SPARE_LINES and not any(line.count('"') % 2 for line in lines):
        check_count(len(lines))
    if not lines:
        return Entries()
    if named == "anki" or (named != "lines" and any(map(exports.ANKI_HEADER.match, raw[: numbers[0]]))):
        return read_rows(exports.split_anki(raw), named if named == "words" else "anki", options)
    if named == "hunspell" or (not named and exports.is_hunspell(lines[:SAMPLE_ROWS], len(lines), suffix)):
        return read_table(exports.split_hunspell(raw, is_bound), "lines", options)
    if named != "lines" and "|" in text and any(map(delimited.MARKDOWN_RULE.fullmatch, lines[:SAMPLE_ROWS])):
        return read_rows(delimited.split_markdown(lines, numbers), named, options)
    is_csv = suffix in (".csv", ".tsv")
    lines = [_COMMENT.sub("", line) for line in lines] if " #" in text and not is_csv else lines
    if declared := _DECLARATION.match(lines[0]):
        raw[numbers[0] - 1] = ""
    chosen = column if display is None else 2  # A list with a display column has a second one.
    if separator := declared[1] if declared else named != "lines" and _separator(text, lines, named, chosen, is_csv):
        table = delimited.split_csv(raw, separator)
        table.drop([k for k, row in enumerate(table.rows) if is_comment(row)] if '"#' in text else [])
        return read_rows(table, named, options)
    if '"' in text:
        lines = [one[1:-1].replace('""', '"').strip() or one if one[0] == '"' == one[-1] else one for one in lines]
    return read_rows(Table([[line] for line in lines], numbers), named, options)


def _separator(text: str, lines: list[str], named: str | None, column: Column, is_csv: bool) -> str:
    """The character that parts the columns, if the lines have any."""
    check_count(max(map(len, lines)) > MAX_WORDS and max(line.count(",") for line in lines))
    sample, tabular = lines[:SAMPLE_ROWS], is_csv or named == "table" or column is not None
    is_clued = plain.has_clues(lines) or (not tabular and plain.take_turns(lines))
    if is_clued and not is_csv and share("\t" in delimited.masked(line) for line in sample) < 0.5:
        return ""
    separator = delimited.separator_in(lines, tabular) if any(mark in text for mark in delimited.SEPARATORS) else ""
    if named == "word-clue" and separator not in ("", "\t"):
        # A comma that comes only after a few words belongs to the clue.
        return separator if share(" " in line.partition(separator)[0].strip() for line in sample) <= 0.5 else ""
    if column is not None:
        return separator or " " * (folded(column) not in ("1", *map(folded, sample[:10])))
    has_weights = share(is_weight(line.rpartition(" ")[2]) for line in sample) >= 0.5
    return separator or " " * (named == "table" and not is_csv and not has_weights)


def read_rows(table: Table, named: str | None, options: ReadingOptions) -> Entries:
    """The entries of rows of cells, as someone typed them, in the `named` format or else in the one that they show."""
    if named in ("json", "hunspell"):
        text = "A workbook cannot be read as {named}."
        label = term(f"format.{named}")
        raise PyzzleError(Message("option_does_not_apply.workbook_format", text, named=named, label=label))
    column, display = options.get("column"), options.get("display")
    is_chosen = column is not None or display is not None
    if named == "lines" and not is_chosen:
        table.rows = table.rows if table.flatten() else [[line] for line in table.lines()]
        headings.take_numbering(table, keep_others=True)
        plain.split_weights(table, named)
        return read_table(table, named, options)
    remove_markup(table)
    if table.header is None and not is_chosen:
        take_printed_headings(table)
        plain.split_numbered_items(table)
    if is_flat := not table.header and named != "anki" and table.flatten():
        plain.split_lines(table, named)
    if table.header is None and named != "words":
        headings.take_header(table, column, display)
    if named != "anki":
        headings.take_numbering(table, keep_others=is_flat or bool(table.header))
        headings.take_headings(table, word_may_head=named != "words" and not is_chosen)
    is_open = not named and not table.header and not is_chosen
    if not is_chosen and (named == "words" or (is_open and holds_only_words(table, is_flat))):
        plain.split_words(table)
        is_flat, is_open = True, False
    if not is_chosen and is_flat and table.flatten() and not plain.split_weights(table, named) and is_open:
        plain.check_phrases(table)
    return read_table(table, named, options)


def read_table(table: Table, named: str | None, options: ReadingOptions) -> Entries:
    """The entries of rows that are all entries."""
    entries = read_columns(table, options.get("column"), named, options.get("display")) if table.rows else Entries()
    clean_words(table, entries, keep_forms=named in ("lines", "object"))
    entries.notes = table.notes
    return entries
