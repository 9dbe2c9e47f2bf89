"""Changes that staff have made in the shop, recorded in the home's copy of an order or account.

The copy was true when its file was saved. So an amendment holds until a newer file is imported.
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
"""An import adds to these, so what staff made of them is still there."""
_RENAMED = {"return_requested": "unlisted_return"}
"""Fields that rows of an earlier version have under another name."""


class Amendments:
    def __init__(self, rows: Iterable[Any] = ()) -> None:
        self._made: dict[str, list[tuple[datetime, dict[str, Any]]]] = defaultdict(list)
        for row in rows:
            fields = {_RENAMED.get(name, name): value for name, value in row.fields.items()}
            self._made[row.subject].append((row.at, fields))

    @classmethod
    def read(cls, connection: Connection) -> Self:
        return cls(connection.execute(select(amendments).order_by(amendments.c.at)))

    def last_made(self, order: Order) -> datetime | None:
        return max((at for at, _ in self._made.get(_subject(order), ())), default=None)

    def are_ahead_of(self, order: Order) -> bool:
        """Whether staff have changed the order since its file was saved."""
        made = self.last_made(order)
        return made is not None and (order.as_of is None or order.as_of <= made)

    def fields_of(self, order: Order) -> set[str]:
        """The order's fields that staff have changed."""
        return {name for _, fields in self._made.get(_subject(order), ()) for name in fields}

    def over(self, copy: Copy) -> Copy:
        """The copy, with whatever staff have changed since its file was saved."""
        for at, fields in self._made.get(_subject(copy), ()):
            if copy.as_of is None or copy.as_of <= at:
                again = {name: fields[name] for name in fields.keys() - _KEPT_BY_IMPORTS}
                copy = copy.model_validate(copy.model_dump() | again)
        return copy

    def are_undone_in(self, old: Order, new: Order) -> bool:
        """Whether a newer file has the order otherwise than staff had marked it."""
        made = self.fields_of(new)
        was_cancelled = "status" in made and new.status not in ("cancelled", "refunded")
        return (was_cancelled and old.status != new.status) or (
            "address" in made and old.address != new.address
        )


def is_recorded(connection: Connection, change_id: str) -> bool:
    return bool(connection.scalar(select(amendments.c.id).where(amendments.c.id == change_id)))


def record(connection: Connection, change_id: str, at: datetime, old: Copy, new: Copy) -> None:
    changed = {name for name, value in new if value != getattr(old, name)}
    row = {"id": change_id, "subject": _subject(new), "at": at}
    fields = new.model_dump(mode="json", include=changed)
    connection.execute(insert(amendments).values(row | {"fields": fields}))


def _subject(copy: Order | Customer) -> str:
    return f"{'order' if isinstance(copy, Order) else 'account'} {copy.id}"
