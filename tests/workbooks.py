"""Workbooks for the tests of reading."""

import io

import openpyxl


def workbook(**sheets):
    """An xlsx file in memory, with a sheet of rows for each name."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return io.BytesIO(content.getvalue())
