"""Word lists in workbooks: xlsx, xls and ods."""

import io
import re
import zipfile
from collections.abc import Iterable
from functools import lru_cache, partial

from pyzzle.errors import PyzzleError
from pyzzle.files import MAX_FILE_BYTES
from pyzzle.text.messages import Message, quoted, some_of
from pyzzle.words.reading.column_names import WORD, index_of, roles_in
from pyzzle.words.reading.entries import MAX_WORDS, check_count
from pyzzle.words.reading.rows import Table, is_comment, trimmed
from pyzzle.words.reading.weights import StoredNumber

_ZIP = b"PK\x03\x04"
WORKBOOK_SIGNATURE = (_ZIP, b"\xd0\xcf\x11\xe0")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_FAR_COLUMN = re.compile(rb' r="(?:[K-Z]\d|[A-Z]{2}|[A-Z]\d{8})')
_MOST_CELLS = 20 * MAX_WORDS
_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,8}[!?])")
_UNCALCULATED = re.compile(rb'<c (r="\w+")(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_unreadable = partial(PyzzleError, kind="unreadable_workbook")


def read_sheet(content: bytes, sheet: str | int | None) -> Table:
    """The chosen sheet, or else the first with a word header, or else the first with anything on it."""
    tables = read_sheets(content) or {"": Table([], [])}
    if sheet is not None:
        return list(tables.values())[index_of(sheet, list(tables), "sheet")]
    headed = (name for name, table in tables.items() if any(WORD in roles_in(row) for row in table.rows[:5]))
    chosen = next(headed, next(iter(tables)))
    if others := some_of([quoted(name) for name in tables if name != chosen]):
        text = "Read the sheet {chosen}, and left out {others}. Choose another with sheet (--sheet)."
        tables[chosen].note(Message("sheet_chosen.first", text, chosen=quoted(chosen), others=others))
    return tables[chosen]


def read_sheets(content: bytes) -> dict[str, Table]:
    """The visible sheets that have anything on them, by name and in the order of their tabs."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        parts = _checked_parts(content) if content.startswith(_ZIP) else {}
        book = CalamineWorkbook.from_filelike(_with_errors_as_text(content, parts))
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = ((name, book.get_sheet_by_name(name, load_merged_cells=False)) for name in visible)
        tables = {name: _table(sheet.to_python(skip_empty_area=False)) for name, sheet in sheets}
    except (PyzzleError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in the compiled reader is no Exception.
        text = "It is not a readable xlsx, xls or ods workbook, or it has a password ({cause})."
        raise _unreadable(Message("unreadable_workbook", text, cause=str(error)[:80])) from None
    return {name: table for name, table in tables.items() if table.rows}


def _checked_parts(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise _unreadable(Message("large_workbook", "Unpacked, it is larger than the limit of 64 MB."))
        if {"xl/workbook.xml", "content.xml"}.isdisjoint(archive.namelist()):
            text = "It is a zip file but no workbook. Save the words as plain text, CSV or xlsx."
            raise _unreadable(Message("zip_but_no_workbook", text))
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith((".xml", ".rels"))}
    # The reader makes room for the whole rectangle, so one stray cell far away could exhaust the memory.
    for cells in map(_FILLED_CELL.findall, filter(_FAR_COLUMN.search, parts.values())):
        columns = max((_column_number(letters) for letters in {letters for letters, _ in cells}), default=0)
        if columns * max((int(row) for _, row in cells), default=0) > _MOST_CELLS:
            text = "A sheet spans more than {most:,} cells. Delete those far from the list."
            raise _unreadable(Message("large_sheet", text, most=_MOST_CELLS))
    return parts


def _with_errors_as_text(content: bytes, parts: dict[str, bytes]) -> io.BytesIO:
    """The reader would give a cell such as #DIV/0! as an empty one, and so too a formula that was never calculated."""
    if not any(b' t="e"' in part or b"<f>" in part for part in parts.values()):
        return io.BytesIO(content)
    with zipfile.ZipFile(rewritten := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            marked = _UNCALCULATED.sub(rb'<c \1 t="str"><v>#N/A</v></c>', part)
            archive.writestr(name, re.sub(rb'(<[^<>]*) t="e"', rb'\1 t="str"', marked))
    return io.BytesIO(rewritten.getvalue())


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters[:9])))


def _table(rows: Iterable[Iterable[object]]) -> Table:
    # Converting a column at a time, and each number once, keeps large sheets fast.
    text_of = lru_cache(maxsize=4096, typed=True)(_cell_text)
    columns = [
        [cell.strip() if type(cell) is str else text_of(cell) for cell in cells] for cells in zip(*rows, strict=True)
    ]
    failed = []
    for cells in (cells for cells in columns if "#" in "".join(cells)):
        for index in (index for index, cell in enumerate(cells) if _ERROR.fullmatch(cell)):
            failed.append(Message("row_and_cell", "row {row} ({cell})", row=index + 1, cell=cells[index]))
            cells[index] = ""
    texts = [row if row[-1] else trimmed(row) for row in map(list, zip(*columns, strict=True))]
    numbers = [number for number, row in enumerate(texts, 1) if row and not (row[0][:1] == "#" and is_comment(row))]
    table = Table([texts[number - 1] for number in numbers], numbers, unit="row")
    if failed:
        text = "Took the cell of a failed formula as empty, in {cells}."
        table.note(Message("failed_formula.emptied", text, cells=some_of(failed)))
    check_count(len(table.rows) - 10)
    return table


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else StoredNumber(cell)
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
