"""Reads that every turn makes, run on the driver's own cursor. SQLAlchemy costs five times that."""

from collections import namedtuple
from collections.abc import Callable
from typing import Any

from sqlalchemy import Dialect, Select

Query = Select[*tuple[Any, ...]]
Row = Any
"""A named tuple of a query's columns."""


class Read:
    """A query, compiled once. Its parameters are text or numbers, and none is a list."""

    def __init__(self, query: Query, dialect: Dialect) -> None:
        self._compiled = compiled = query.compile(dialect=dialect)
        self._defaults = compiled.params
        self._names = compiled.positiontup or ()
        columns = query.selected_columns
        self._row: Any = namedtuple("Row", columns.keys(), rename=True)  # type: ignore[misc]
        types = (column.type.dialect_impl(dialect) for column in columns)
        self._readers: list[Callable[[Any], Any] | None] = [
            kind.result_processor(dialect, None) for kind in types
        ]

    def run(self, connection: Any, given: dict[str, object]) -> list[Row]:
        values = self._defaults | given
        rows = connection.execute(self._compiled.string, [values[name] for name in self._names])
        if not any(self._readers):
            return list(map(self._row._make, rows.fetchall()))
        return [
            self._row(*(read(v) if read else v for read, v in zip(self._readers, row, strict=True)))
            for row in rows.fetchall()
        ]
