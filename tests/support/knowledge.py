"""A merchant's files, written and added."""

from io import BytesIO
from pathlib import Path

from openpyxl import Workbook

from regulars.shop.importing.knowledge_files import read_sources


def contents_of(name, content, encoding="utf-8"):
    Path(name).write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    return read_sources([Path(name)])[name]


def add(desk, name, content, encoding="utf-8"):
    desk._container.knowledge.add({name: contents_of(name, content, encoding)})


def workbook(sheets, merged=()):
    """`merged` are ranges of the first sheet."""
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.save(file := BytesIO())
    return file.getvalue()
