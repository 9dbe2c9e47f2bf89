"""A script that prints the position of the last cell of each sheet of a workbook, as JSON.

Calamine allocates memory for every cell up to the last, and aborts the process if there is too
little. So a format that we cannot inspect ourselves, such as xls, is first opened here, in a
subprocess with a memory limit.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def main(path: str, max_memory: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (max_memory, max_memory))
    with Path(path).open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        titles = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        json.dump({title: book.get_sheet_by_name(title).end for title in titles}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
