"""The one place that chooses a list's format, and says so where another would be as plausible."""

import re

from pyzzle.errors import PyzzleError, quoted
from pyzzle.words.reading.delimited import MARKDOWN_RULE, SEPARATORS, separator_in, split_csv, split_markdown
from pyzzle.words.reading.entries import MAX_WORDS, Entries, check_count
from pyzzle.words.reading.exports import ANKI_HEADER, split_anki, split_hunspell
from pyzzle.words.reading.forms import settle_forms
from pyzzle.words.reading.headings import are_words, take_header, take_printed_headings, take_titles
from pyzzle.words.reading.lines import has_clues, read_lines, read_word_clue, read_words
from pyzzle.words.reading.objects import read_json
from pyzzle.words.reading.rows import SAMPLE_ROWS, Column, Table, is_comment, use_format
from pyzzle.words.reading.table import read_table
from pyzzle.words.reading.weights import is_number, is_weight

_READERS = {"lines": read_lines, "hunspell": read_lines, "words": read_words, "word-clue": read_word_clue}
_JSON_START = re.compile(r'\s*(?:\[\s*["\[{\]]|\{\s*["}])')
_DECLARATION = re.compile(r'"?sep=([^"])"?\s*$', re.IGNORECASE)
_COMMENT = re.compile(r"\s+#\s.*")
_BOLD = re.compile(r"\*\*([^*\s][^*]*)\*\*")
_UNLIKELY_PHRASE = re.compile(r"[ぁ-ー一-鿿] +[ぁ-ー一-鿿]|(?: +\S+){3}")
_HYPHENATED = re.compile(r"[^\W\d]{2}[-+_>~][^\W\d]{2}")
_MARKUP = re.compile(r"</\w+>|<(?:br|img)\b|&#?\w+;|\[sound:")
_SPARE_LINES = 1000  # Titles and headers take lines but do not count as words.


def read_text(text: str, suffix: str, named: str | None, column: Column) -> Entries:
    """The entries of a text in the `named` format, or else in the one that it shows. `suffix` only settles doubts."""
    if named == "json" or (not named and text.strip() and (suffix in (".json", ".jsonl") or _JSON_START.match(text))):
        entries = read_json(text, column)
        places = list(range(1, len(entries.spellings) + 1))
        table = Table([[word] for word in entries.spellings], places, "entry", header=["word"], notes=entries.notes)
        settle_forms(table, entries.spellings)
        return entries
    raw = _raw_lines(text)
    stripped = list(map(str.strip, raw))
    numbers = [number for number, line in enumerate(stripped, 1) if line and line[0] not in "#＃"]
    lines = [stripped[number - 1] for number in numbers]
    # Only an open quotation mark can join several lines into one row.
    if len(lines) > MAX_WORDS + _SPARE_LINES and not any(line.count('"') % 2 for line in lines):
        check_count(len(lines))
    if not lines:
        return Entries()
    if named == "anki" or (named != "lines" and any(map(ANKI_HEADER.match, raw[: numbers[0]]))):
        return read_rows(split_anki(raw), named if named == "words" else "anki", column)
    if named == "hunspell" or (not named and _is_hunspell(lines, suffix)):
        table = split_hunspell(raw)
        if not named:
            table.note("hunspell", f"Read the stems of a Hunspell dictionary. If it is none, {use_format('lines')}.")
        return read_rows(table, "hunspell", column)
    if named != "lines" and "|" in text and any(map(MARKDOWN_RULE.fullmatch, lines[:SAMPLE_ROWS])):
        return read_rows(split_markdown(lines, numbers), named, column)
    is_csv = suffix in (".csv", ".tsv")
    lines = [_COMMENT.sub("", line) for line in lines] if " #" in text and not is_csv else lines
    if declared := _DECLARATION.match(lines[0]):
        raw[numbers[0] - 1] = ""
    if separator := declared[1] if declared else _separator(text, lines, named, is_csv or column is not None):
        table = split_csv(raw, separator)
        table.drop([k for k, row in enumerate(table.rows) if is_comment(row)] if '"#' in text else [])
        return read_rows(table, named, column)
    lines = [_BOLD.sub(r"\1", line) for line in lines] if "**" in text else lines
    if '"' in text:
        lines = [
            line[1:-1].replace('""', '"').strip() or line if line[0] == '"' == line[-1] else line for line in lines
        ]
    return read_rows(Table([[line] for line in lines], numbers), named, column)


def _raw_lines(text: str) -> list[str]:
    for line_end in ("\r\r\n", "\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    check_count(max(text.count("\n") // 3, sum(map(text.count, SEPARATORS)) // 20))
    for space in "\u3000\xa0\u202f":
        text = text.replace(space, " ")
    return text.replace("\ufeff", "").split("\n")


def _is_hunspell(lines: list[str], suffix: str) -> bool:
    """Whether a count stands above words, of which some have flags unless the file's name says enough."""
    has_flags = any(re.match(r"[^/]+/(?:[^a-z]+|\w{1,2}|\w*[A-Z]\w*)(?:\s|$)", line) for line in lines[:SAMPLE_ROWS])
    is_counted = lines[0].isdigit() and not all(line[0].isdigit() for line in lines[:SAMPLE_ROWS])
    is_exact = lines[0] == str(len(lines) - 1)
    return (suffix == ".dic" and has_flags) or (is_counted and (has_flags or suffix == ".dic" or is_exact))


def _separator(text: str, lines: list[str], named: str | None, is_csv: bool) -> str:
    tabular = is_csv or named == "table"
    if named == "lines" or (not tabular and "\t" not in text and has_clues(lines)):
        return ""
    check_count(max(map(len, lines)) > MAX_WORDS and max(line.count(",") for line in lines))
    separator = separator_in(lines, tabular) if any(mark in text for mark in SEPARATORS) else ""
    if named == "word-clue" and separator not in ("", "\t"):
        # A comma that comes only after a few words belongs to the clue.
        heads = [line.partition(separator)[0] for line in lines[:SAMPLE_ROWS]]
        return separator if 2 * sum(" " in head.strip() for head in heads) <= len(heads) else ""
    return separator or " " * (named == "table" and not is_csv)


def read_rows(table: Table, named: str | None, column: Column) -> Entries:
    """The entries of rows of cells in the `named` format, or else in the one that they show."""
    if table.header is None and named != "lines" and column is None:
        take_printed_headings(table)
    has_columns = column is not None or bool(table.header) or named == "anki" or not _flatten(table)
    if table.header is None and has_columns and named != "lines":
        take_header(table, column, may_have_one=named != "words")
    elif table.header is None and named != "lines":
        take_titles(table, word_may_head=named != "words")
    if not table.rows:
        return Entries(notes=table.notes)
    name = named or ("table" if table.header or column is not None else _format_of(table, has_columns))
    if column is not None or name in ("table", "anki") or (name == "word-clue" and has_columns):
        entries = read_table(table, column, is_clued=name in ("anki", "word-clue"))
    elif name in _READERS:
        entries = _READERS[name](table)
    else:
        raise PyzzleError(f"A workbook cannot be read as {name}.", kind="option_does_not_apply")
    if name in ("anki", "word-clue") and (bare := [k for k, clue in enumerate(entries.clues) if not clue]):
        table.note("no_clue", f"There is no clue in {table.listed(bare)}, which was read as a word.")
    if named not in ("lines", "hunspell"):
        settle_forms(table, entries.spellings)
    if not named and not table.header and column is None:
        _note_other_reading(table, name, entries)
    if not named and (marked := [k for k, line in enumerate(table.lines(SAMPLE_ROWS)) if _MARKUP.search(line)]):
        table.note("markup", f"The HTML stays as text in {table.listed(marked)}. To remove it, {use_format('anki')}.")
    entries.notes = table.notes
    return entries


def _flatten(table: Table) -> bool:
    """Make one column of rows that have one cell each, and tell whether they do."""
    rows = table.rows
    if max(map(len, rows), default=0) < 2:
        return True
    if any(sum(map(bool, row)) != 1 for row in rows) or len({len(row) for row in rows[2:]}) > 1:
        return False
    if len(rows[-1]) > 1 and all(is_number(row[-1]) for row in rows):
        message = (
            "The first column is empty and the next has only numbers. If those are the words, use column (--column)."
        )
        raise PyzzleError(message, kind="no_column")
    table.rows = [row[-1:] for row in rows]
    return True


def _format_of(table: Table, has_columns: bool) -> str:
    rows = table.rows[:SAMPLE_ROWS]
    if not has_columns:
        words = rows[0][0].split() if " " in rows[0][0] else re.findall("[^・/]+", rows[0][0])
        if len(rows) == 1 and len(words) > 2 and (not is_number(words[-1]) or all(map(is_number, words))):
            table.note("one_line", f"The only line was split into words. To keep it whole, {use_format('lines')}.")
            return "words"
        return "word-clue" if has_clues(table.lines(SAMPLE_ROWS)) else "lines"
    cells = [cell for row in rows for cell in row[:SAMPLE_ROWS] if cell]
    if len(rows) == 1:
        return "words" if len(cells) > 3 or not any(map(is_weight, cells[1:])) else "table"
    is_wide = max(sum(map(bool, row)) for row in rows) > 2
    is_japanese_run = table.separator == "、" and not any(map(is_number, cells))
    if is_japanese_run or (is_wide and (are_words(rows) or all(map(str.isdigit, cells)))):
        advice = f"If it is a table, {use_format('table')}, or name the words' column (--column)."
        table.note("all_words", f"There is no header, so every cell was read as a word. {advice}")
        return "words"
    return "table"


def _note_other_reading(table: Table, name: str, entries: Entries) -> None:
    words = entries.spellings[:SAMPLE_ROWS]
    spaced = [k for k, word in enumerate(words) if " " in word]
    are_many = 2 * len(spaced) > len(words) or sum(word.count(" ") for word in words) >= len(words)
    if name == "word-clue":
        example = next(f"{quoted(words[k])} and {quoted(clue)}" for k, clue in enumerate(entries.clues) if clue)
        advice = f"To keep the lines whole, {use_format('lines')}."
        table.note("word_and_clue", f"Read each line as a word and its clue, such as {example}. {advice}")
    elif any(entries.weights) and all(word.replace(" ", "").isdigit() for word in words):
        advice = f"If every number is a word, {use_format('words')}."
        table.note("numbers_or_weights", f"Took the last number as a weight, as in {table.listed([0])}. {advice}")
    elif name == "table" and sum(word.count(" ") for word in words) >= 2 * len(words):
        advice = f"For a word and its clue, {use_format('word-clue')}; or name the words' column (--column)."
        table.note("sentences", f"Took the whole first cell as the word in {table.listed(spaced)}. {advice}")
    elif name == "lines" and (glued := spaced if are_many else [k for k in spaced if _is_unlikely(words[k], k)]):
        table.note(
            "spaces_in_words",
            f"A space does not end a word in {table.listed(glued)}. For several words a line, {use_format('words')}; "
            f"for a word and its clue, {use_format('word-clue')}; for columns, {use_format('table')}; "
            f"for phrases, {use_format('lines')}.",
        )
    elif name == "lines" and words[1:] and all(map(_HYPHENATED.search, words)):
        advice = f"For a word and its clue, {use_format('word-clue')}; for compounds, {use_format('lines')}."
        table.note("marks_in_words", f"A mark does not end a word in {table.listed(range(len(words)))}. {advice}")


def _is_unlikely(phrase: str, place: int) -> bool:
    """Whether this is hardly one entry. A long name such as "Isle of Man Steam Packet" is, unless it may be a title."""
    is_name = place > 0 and phrase[0].isupper() and phrase.split()[-1].istitle() and phrase[-1].isalpha()
    return not is_name and bool(_UNLIKELY_PHRASE.search(phrase))
