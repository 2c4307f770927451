"""Word lists in xlsx workbooks."""

import io
import re
import zipfile
from collections.abc import Iterable
from functools import lru_cache

from pyzzle.errors import PyzzleError, quoted, some_of
from pyzzle.files import MAX_FILE_BYTES
from pyzzle.words.reading.entries import MAX_WORDS, Entries, check_count
from pyzzle.words.reading.headers import WORD, roles_in
from pyzzle.words.reading.rows import Table, trimmed
from pyzzle.words.reading.table import read_table

WORKBOOK_SIGNATURE = b"PK\x03\x04"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_FAR_COLUMN = re.compile(rb' r="(?:[K-Z]\d|[A-Z]{2}|[A-Z]\d{8})')
_MOST_CELLS = 20 * MAX_WORDS


def read_workbook(content: bytes) -> Entries:
    """The entries of the first sheet with a word header, or else of the first visible sheet with anything on it."""
    tables = read_sheets(content)
    if not tables:
        return Entries()
    headed = (name for name, table in tables.items() if any(WORD in roles_in(row) for row in table.rows[:5]))
    chosen = next(headed, next(iter(tables)))
    entries = read_table(tables[chosen])
    if others := [quoted(name) for name in tables if name != chosen]:
        entries.notes.append(f"Read the sheet {quoted(chosen)}, and left out {some_of(others)}.")
    return entries


def read_sheets(content: bytes) -> dict[str, Table]:
    """The visible sheets that have anything on them, by name and in the order of their tabs."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        _check_size(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        tables = {name: _table(book.get_sheet_by_name(name).to_python(skip_empty_area=False)) for name in visible}
    except (PyzzleError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in the compiled reader is no Exception.
        raise PyzzleError(f"It is not a readable xlsx workbook ({str(error)[:80]}).") from None
    return {name: table for name, table in tables.items() if table.rows}


def _check_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise PyzzleError("Unpacked, it is larger than the limit of 64 MB.")
        if "xl/workbook.xml" not in archive.namelist():
            raise PyzzleError("It is a zip file but no xlsx workbook. Save the words as plain text, CSV or xlsx.")
        for name in archive.namelist():
            # The reader makes room for the whole rectangle, so one stray cell far away could exhaust the memory.
            if name.endswith(".xml") and _FAR_COLUMN.search(sheet := archive.read(name)):
                cells = _FILLED_CELL.findall(sheet)
                columns = max((_column_number(letters) for letters in {letters for letters, _ in cells}), default=0)
                if columns * max((int(row) for _, row in cells), default=0) > _MOST_CELLS:
                    raise PyzzleError(f"A sheet spans more than {_MOST_CELLS:,} cells. Delete those far from the list.")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters[:9])))


def _table(rows: Iterable[Iterable[object]]) -> Table:
    # Converting a column at a time, and each number once, keeps large sheets fast.
    text_of = lru_cache(maxsize=4096, typed=True)(_cell_text)
    columns = [
        [cell.strip() if type(cell) is str else text_of(cell) for cell in cells] for cells in zip(*rows, strict=True)
    ]
    texts = [row if row[-1] and row[0][:1] != "#" else trimmed(row) for row in map(list, zip(*columns, strict=True))]
    table = Table(list(filter(None, texts)), [number for number, row in enumerate(texts, 1) if row], unit="row")
    check_count(len(table.rows) - 10)
    return table


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        # The exponent keeps 1.234 from being taken for a grouped thousand.
        return str(int(cell)) if cell.is_integer() else f"{cell:.17e}"
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
