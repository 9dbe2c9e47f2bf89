"""The audit log of what staff did, such as replying or erasing. It holds no customer's text."""

from dataclasses import dataclass
from datetime import datetime
from uuid import uuid4

from sqlalchemy import ColumnElement, insert, select

from regulars.shop.tickets.ticket import Ticket
from regulars.storage.database.tables import revisions, staff_acts, tickets
from regulars.storage.home import Home

_FIELDS = ("at", "staff", "act", "ticket", "owner", "about")


@dataclass(frozen=True)
class ActivityEntry:
    """One thing that a member of staff did."""

    at: datetime
    staff: str
    """The name of who did it."""
    act: str
    """What they did, as a key of the console's translated texts."""
    ticket: int | None
    owner: str | None
    """The customer concerned, if any."""
    about: str | None
    """The name of the file or colleague concerned, if any."""


class Activity:
    """Writes and reads the audit log. Entries are listed newest first."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def record(
        self,
        by: str,
        act: str,
        ticket: Ticket | None = None,
        *,
        owner: str | None = None,
        about: str | None = None,
    ) -> None:
        """Log an act. `about` is not encrypted, so it must never hold a customer's text or id."""
        # Copy the customer's id from a row that erasure clears, so that an erasure which has just
        # finished is not undone.
        if ticket:
            owner_query = select(tickets.c.owner).where(tickets.c.number == ticket.number)
        else:
            owner_query = select(revisions.c.owner).where(revisions.c.owner == owner)
        subject = {
            "ticket": ticket.number if ticket else None,
            "owner": owner_query.scalar_subquery(),
        }
        row = {"id": uuid4().hex, "at": self._home.clock(), "staff": by, "act": act, "about": about}
        with self._home.database.begin() as connection:
            connection.execute(insert(staff_acts).values(row | subject))

    def on_ticket(self, ticket: Ticket, most: int | None) -> list[ActivityEntry]:
        return self._newest(0, most, staff_acts.c.ticket == ticket.number)

    def on_customer(self, owner: str, most: int) -> list[ActivityEntry]:
        return self._newest(0, most, staff_acts.c.owner == owner)

    def all(self, skip: int, most: int) -> list[ActivityEntry]:
        return self._newest(skip, most)

    def _newest(
        self, skip: int, most: int | None, *conditions: ColumnElement[bool]
    ) -> list[ActivityEntry]:
        query = select(*(staff_acts.c[name] for name in _FIELDS)).where(*conditions)
        query = query.order_by(staff_acts.c.at.desc()).offset(skip).limit(most)
        with self._home.database.connect() as connection:
            return [ActivityEntry(*row) for row in connection.execute(query)]
