"""Tickets: matters that are passed to the shop's staff."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import insert, select, update

from regulars.storage.home import Home
from regulars.storage.tables import tickets

Category = Literal["complaint", "request", "question"]

FIRST_NUMBER = 1000


@dataclass(frozen=True)
class Ticket:
    number: int
    thread_id: str
    order_id: str | None
    category: str
    status: str
    opened_at: datetime
    notes: list[str]

    @property
    def id(self) -> str:
        return f"T{FIRST_NUMBER + self.number}"


class Tickets:
    def __init__(self, home: Home) -> None:
        self._home = home

    def of(self, owner: str) -> list[Ticket]:
        query = select(tickets).where(tickets.c.owner == owner).order_by(tickets.c.number)
        with self._home.database.connect() as connection:
            return [
                Ticket(
                    row.number,
                    row.thread_id,
                    row.order_id,
                    row.category,
                    row.status,
                    row.opened_at,
                    self._home.vault.unseal(owner, row.sealed)["notes"],
                )
                for row in connection.execute(query)
            ]

    def open(
        self, owner: str, thread_id: str, category: Category, note: str, order_id: str | None
    ) -> tuple[Ticket, bool]:
        """The ticket, and whether it is new. More on an open matter is added to its ticket."""
        with self._home.locks.hold("tickets", owner):
            known = self._matter(owner, thread_id, category, order_id)
            notes = list(dict.fromkeys([*(known.notes if known else ()), note]))
            sealed = self._home.vault.seal(owner, {"notes": notes})
            with self._home.database.begin() as connection:
                if known:
                    this = tickets.c.number == known.number
                    connection.execute(update(tickets).where(this).values(sealed=sealed))
                else:
                    connection.execute(
                        insert(tickets).values(
                            owner=owner,
                            thread_id=thread_id,
                            order_id=order_id,
                            category=category,
                            status="open",
                            opened_at=self._home.clock(),
                            sealed=sealed,
                        )
                    )
            return known or self.of(owner)[-1], known is None

    def _matter(
        self, owner: str, thread_id: str, category: str, order_id: str | None
    ) -> Ticket | None:
        same = (
            ticket
            for ticket in self.of(owner)
            if (ticket.status, ticket.category, ticket.order_id) == ("open", category, order_id)
            and (order_id or ticket.thread_id == thread_id)
        )
        return next(same, None)
