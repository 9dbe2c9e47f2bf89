"""A merchant's files, written and added."""

from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from openpyxl import Workbook

from regulars.shop.importing.knowledge_files import read_sources
from regulars.shop.importing.options import SheetOptions

NOW = datetime(2027, 3, 3, tzinfo=UTC)


def contents_of(name, content, encoding="utf-8", columns=(), **options):
    """`columns` are as --map takes them."""
    Path(name).write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    pairs = [tuple(column.split("=", 1)) for column in columns]
    return read_sources([Path(name)], SheetOptions(columns=pairs, **options))[name]


def shelf(content, name="goods.csv", **options):
    """What customers may be told: each variant's options, its price at `NOW`, and its stock."""
    return {
        product.name: [
            (*v.options.values(), str(v.price_at(NOW)), "out" if v.sold_out else v.stock)
            for v in product.offered
        ]
        for product in contents_of(name, content, **options).products
    }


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
