"""A fast path for the reads of every turn, which uses SQLite's driver directly.

Going through SQLAlchemy takes five times as long.
"""

from collections import namedtuple
from collections.abc import Callable
from typing import Any

from sqlalchemy import Dialect, Select

Query = Select[*tuple[Any, ...]]
Row = Any
"""A named tuple of a query's columns."""


class CompiledQuery:
    """A query that is compiled once. Its parameters must be text or numbers, and not lists."""

    def __init__(self, query: Query, dialect: Dialect) -> None:
        self._compiled = compiled = query.compile(dialect=dialect)
        self._defaults = compiled.params
        self._names = compiled.positiontup or ()
        columns = query.selected_columns
        self._row_type: Any = namedtuple("Row", columns.keys(), rename=True)  # type: ignore[misc]
        types = (column.type.dialect_impl(dialect) for column in columns)
        self._converters: list[Callable[[Any], Any] | None] = [
            kind.result_processor(dialect, None) for kind in types
        ]

    def run(self, connection: Any, parameters: dict[str, object]) -> list[Row]:
        values = self._defaults | parameters
        rows = connection.execute(self._compiled.string, [values[name] for name in self._names])
        if not any(self._converters):
            return list(map(self._row_type._make, rows.fetchall()))
        return [self._converted(row) for row in rows.fetchall()]

    def _converted(self, row: tuple[Any, ...]) -> Row:
        """Convert the driver's values to their columns' Python types, such as datetimes."""
        pairs = zip(self._converters, row, strict=True)
        return self._row_type(*(convert(value) if convert else value for convert, value in pairs))
