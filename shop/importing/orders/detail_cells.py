"""Reading an order's optional details, such as prices and payments.

A detail that cannot be read never fails the import. It is left out, and noted.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from datetime import datetime, tzinfo
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from regulars.shop.importing.amounts import AmountReader
from regulars.shop.importing.cells import CellError
from regulars.shop.importing.dates import DateReader
from regulars.shop.importing.orders.layouts import DETAILS, normalize_key
from regulars.shop.importing.orders.list_cells import text_of
from regulars.text.locales import Message, Number, message_of

_ZEROS = frozenset(map(normalize_key, DETAILS["zeros"]))
_NEGATIVE = re.compile(r"^(\D{0,4}?)[-−]\s?|^\((.*)\)$")
"""A negative amount: "-5", "$-5" or "(5)"."""
_T = TypeVar("_T")


class RawDetails(NamedTuple):
    """Unparsed detail cells by field name, with the number of their row."""

    row: int
    cells: Mapping[str, Any]

    def is_negative(self, name: str) -> bool:
        return bool(_NEGATIVE.match(str(self.cells.get(name, ""))))


class DetailReader:
    """Parses one table's detail cells. A cell that is absent or unreadable gives None.

    `row_name` gives what notes call a row, such as "row 12".
    """

    def __init__(
        self, row_name: Callable[[int], Message], amounts: AmountReader, date_reader: DateReader
    ) -> None:
        self._row_name = row_name
        self._amounts = amounts
        self._date_reader = date_reader
        self._counts: Counter[Message] = Counter()
        self._examples: dict[Message, tuple[int, str]] = {}

    def read(
        self, details: RawDetails, name: str, reader: Callable[[str], _T], noted: bool = True
    ) -> _T | None:
        """Parse the named cell with `reader`. A failure is noted unless `noted` is false."""
        value = details.cells.get(name)
        cell = value if value is None or isinstance(value, str) else text_of(value)
        if not cell:
            return None
        try:
            return reader(cell)
        except CellError as error:
            if noted:
                field = name.removeprefix("vague_")
                problem = Message("error.note.unreadable_detail", field=field)
                self.note(problem, details.row, message_of(error))
            return None

    def amount(self, details: RawDetails, name: str, noted: bool = True) -> Decimal | None:
        return self.read(details, name, self._money, noted)

    def unsigned_amount(self, details: RawDetails, name: str, noted: bool = True) -> Decimal | None:
        """Parse an amount and drop its sign, since a discount or refund may be negative."""
        return self.read(details, name, lambda cell: self._money(_without_sign(cell)), noted)

    def read_time(self, details: RawDetails, name: str, zone: tzinfo | None) -> datetime | None:
        return self.read(details, name, lambda cell: self._date_reader.read(cell, zone))

    def note(self, problem: Message, row: int, cause: str) -> None:
        """Count one occurrence of a problem, and keep the first as its example."""
        self._counts[problem] += 1
        self._examples.setdefault(problem, (row, cause))

    def notes(self) -> list[Message]:
        """Return one line for each kind of problem, with its count and an example."""
        notes = []
        for problem, (row, cause) in self._examples.items():
            total, place = Number(self._counts[problem]), self._row_name(row)
            notes.append(
                Message(
                    "error.note.with_example", problem=problem, total=total, row=place, cause=cause
                )
            )
        return notes

    def _money(self, cell: str) -> Decimal:
        if not cell[0].isdigit() and normalize_key(cell) in _ZEROS:
            return Decimal("0.00")
        return self._amounts.read(cell)[0]


def _without_sign(cell: str) -> str:
    return _NEGATIVE.sub(r"\1\2", cell) or cell
