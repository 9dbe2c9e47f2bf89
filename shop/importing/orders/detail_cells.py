"""The cells of an order's details. None refuses a file: what cannot be read is noted."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from datetime import datetime, tzinfo
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from regulars.shop.importing.amounts import Amounts
from regulars.shop.importing.cells import CellError
from regulars.shop.importing.dates import DateReader
from regulars.shop.importing.orders.contents import text_of
from regulars.shop.importing.orders.layouts import DETAILS, key

_ZEROS = frozenset(map(key, DETAILS["zeros"]))
_NEGATIVE = re.compile(r"^(\D{0,4}?)[-−]\s?|^\((.*)\)$")
_T = TypeVar("_T")


class RawDetails(NamedTuple):
    """Some details as they were written, by name, and the row that has them."""

    row: int
    cells: Mapping[str, Any]

    def is_negative(self, name: str) -> bool:
        return bool(_NEGATIVE.match(str(self.cells.get(name, ""))))


class DetailCells:
    """Reads one table's cells of details. A cell that is absent or unreadable gives None."""

    def __init__(self, unit: str, amounts: Amounts, moments: DateReader) -> None:
        self._unit = unit
        self._amounts = amounts
        self._moments = moments
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def read(
        self, said: RawDetails, name: str, reader: Callable[[str], _T], noted: bool = True
    ) -> _T | None:
        value = said.cells.get(name)
        cell = value if value is None or isinstance(value, str) else text_of(value)
        if not cell:
            return None
        try:
            return reader(cell)
        except CellError as error:
            if noted:
                field = name.removeprefix("vague_")
                self.note(f"{field} was left out where it could not be read", said.row, str(error))
            return None

    def amount(self, said: RawDetails, name: str, noted: bool = True) -> Decimal | None:
        return self.read(said, name, self._money, noted)

    def unsigned(self, said: RawDetails, name: str) -> Decimal | None:
        """An amount that some write as negative: a discount or a refund."""
        return self.read(said, name, lambda cell: self._money(_without_sign(cell)))

    def moment(self, said: RawDetails, name: str, zone: tzinfo | None) -> datetime | None:
        return self.read(said, name, lambda cell: self._moments.read(cell, zone))

    def note(self, what: str, row: int, cause: str) -> None:
        self._counts[what] += 1
        self._examples.setdefault(what, f"{self._unit} {row}: {cause}")

    def notes(self) -> list[str]:
        return [
            f"{what} ({count:,} in all), as in {self._examples[what]}"
            for what, count in self._counts.items()
        ]

    def _money(self, cell: str) -> Decimal:
        if not cell[0].isdigit() and key(cell) in _ZEROS:
            return Decimal("0.00")
        return self._amounts.read(cell)[0]


def _without_sign(cell: str) -> str:
    return _NEGATIVE.sub(r"\1\2", cell) or cell
