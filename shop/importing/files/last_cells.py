"""A program that prints how far each sheet of a workbook reaches, as JSON.

Calamine sets aside memory for every cell up to the last, and ends the process if there is too
little. So a format that we cannot look into ourselves, such as xls, is first tried here.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def main(path: str, most_memory: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
    with Path(path).open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        titles = [
            one.name
            for one in book.sheets_metadata
            if one.typ == SheetTypeEnum.WorkSheet and one.visible == SheetVisibleEnum.Visible
        ]
        json.dump({title: book.get_sheet_by_name(title).end for title in titles}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
