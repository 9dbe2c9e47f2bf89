"""Amendments: changes that staff made in the shop, recorded on an imported order or account.

A copy was accurate when its export file was saved, so an amendment applies until a newer file is
imported.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any, Self, TypeVar

from sqlalchemy import Connection, insert, select

from regulars.shop.orders.shop import Customer, Order
from regulars.storage.database.tables import amendments

Copy = TypeVar("Copy", Order, Customer)

_KEPT_BY_IMPORTS = {"returns", "former_values"}
"""Fields that an import adds to rather than replaces, so amendments to them need no replay."""
_RENAMED = {"return_requested": "unlisted_return"}
"""Old field names in rows of an earlier version, and their current names."""


class Amendments:
    """All the recorded amendments, held in memory for an import."""

    def __init__(self, rows: Iterable[Any] = ()) -> None:
        self._by_subject: dict[str, list[tuple[datetime, dict[str, Any]]]] = defaultdict(list)
        for row in rows:
            fields = {_RENAMED.get(name, name): value for name, value in row.fields.items()}
            self._by_subject[row.subject].append((row.at, fields))

    @classmethod
    def read(cls, connection: Connection) -> Self:
        return cls(connection.execute(select(amendments).order_by(amendments.c.at)))

    def last_amended_at(self, order: Order) -> datetime | None:
        """Return when staff last amended the order, if ever."""
        return max((at for at, _ in self._by_subject.get(_subject(order), ())), default=None)

    def are_newer_than(self, order: Order) -> bool:
        """Whether staff have changed the order since its file was saved."""
        amended_at = self.last_amended_at(order)
        return amended_at is not None and (order.as_of is None or order.as_of <= amended_at)

    def fields_of(self, order: Order) -> set[str]:
        """Return the names of the order's fields that staff have changed."""
        return {name for _, fields in self._by_subject.get(_subject(order), ()) for name in fields}

    def over(self, copy: Copy) -> Copy:
        """Return the copy with the amendments applied that are newer than its file."""
        for at, fields in self._by_subject.get(_subject(copy), ()):
            if copy.as_of is None or copy.as_of <= at:
                replayed = {name: fields[name] for name in fields.keys() - _KEPT_BY_IMPORTS}
                copy = copy.model_validate(copy.model_dump() | replayed)
        return copy

    def are_undone_in(self, old: Order, new: Order) -> bool:
        """Whether a newer file contradicts a cancellation or address change that staff recorded."""
        amended = self.fields_of(new)
        was_cancelled = "status" in amended and new.status not in ("cancelled", "refunded")
        return (was_cancelled and old.status != new.status) or (
            "address" in amended and old.address != new.address
        )


def is_recorded(connection: Connection, change_id: str) -> bool:
    return bool(connection.scalar(select(amendments.c.id).where(amendments.c.id == change_id)))


def record(connection: Connection, change_id: str, at: datetime, old: Copy, new: Copy) -> None:
    """Record as an amendment the fields in which `new` differs from `old`."""
    changed = {name for name, value in new if value != getattr(old, name)}
    row = {"id": change_id, "subject": _subject(new), "at": at}
    fields = new.model_dump(mode="json", include=changed)
    connection.execute(insert(amendments).values(row | {"fields": fields}))


def _subject(copy: Order | Customer) -> str:
    """Return the key of a copy's amendments, such as "order 1001" or "account alice"."""
    return f"{'order' if isinstance(copy, Order) else 'account'} {copy.id}"
