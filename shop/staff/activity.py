"""The record of who replied, edited or erased. It holds none of a customer's words."""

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
    """`act` is a key of the console's texts, and `about` names a file or a colleague."""

    at: datetime
    staff: str
    act: str
    ticket: int | None
    owner: str | None
    about: str | None


class Activity:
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
        """Record an act. `about` is kept in the clear, so it is never a customer's words or id."""
        # The id is copied from a row that erasure clears, in case one has ended since the act.
        if ticket:
            whose = select(tickets.c.owner).where(tickets.c.number == ticket.number)
        else:
            whose = select(revisions.c.owner).where(revisions.c.owner == owner)
        subject = {"ticket": ticket.number if ticket else None, "owner": whose.scalar_subquery()}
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
