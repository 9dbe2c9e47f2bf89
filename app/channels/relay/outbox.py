"""The queue of what is to go out. A message's words are kept, sealed, only until it has gone."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any, Literal
from uuid import uuid4

from sqlalchemy import ColumnElement, delete, func, select, update

from regulars.app.channels.channel import Outgoing
from regulars.shop.contacts import Contact, Contacts
from regulars.storage.database.engine import insert_for
from regulars.storage.database.tables import contacts, departures
from regulars.storage.home import Home
from regulars.storage.ids import digest

DeliveryState = Literal[
    "draft",  # for staff to approve
    "waiting",
    "sending",  # and so, after a kill, perhaps sent
    "held",  # until the customer writes again
    "unsure",
    "failed",
    "sent",
    "dropped",  # by staff
]
FOR_STAFF: tuple[DeliveryState, ...] = ("draft", "held", "unsure", "failed")
DONE = ("sent", "dropped")
DONE_KEPT_FOR = timedelta(days=7)


@dataclass(frozen=True)
class OutboxMessage:
    """One `part` of the thread's `turn`. `message` is None once it is done with."""

    id: str
    contact: Contact
    turn: str
    part: int
    state: DeliveryState
    why: str | None
    key: str
    tries: int
    at: datetime
    message: Outgoing | None


class Outbox:
    def __init__(self, home: Home, known: Contacts) -> None:
        self._home = home
        self._contacts = known

    def add(
        self, contact: Contact, turn: str, parts: Sequence[Outgoing], state: DeliveryState
    ) -> None:
        """Queue a turn's parts, unless they have been, and note that the turn is dealt with."""
        home, now = self._home, self._home.clock()
        with home.locks.hold("contact", contact.id):
            if self._contacts.get(contact.id) is None:
                return
            sealed = [home.vault.seal(contact.key, asdict(part)) for part in parts]
            last = select(func.max(departures.c.position)).where(departures.c.contact == contact.id)
            is_old = departures.c.state.in_(DONE) & (departures.c.at < now - DONE_KEPT_FOR)
            with home.database.begin() as connection:
                start = (connection.scalar(last) or 0) + 1
                adding = insert_for(connection.dialect.name, departures).on_conflict_do_nothing()
                for part, words in enumerate(sealed):
                    name = digest(contact.id, turn, str(part))
                    row = {"id": name, "key": name, "contact": contact.id, "turn": turn}
                    row |= {"state": state if parts[part].kind == "message" else "waiting"}
                    place = {"position": start + part, "part": part, "tries": 0, "at": now}
                    connection.execute(adding, {**row, **place, "sealed": words})
                this = update(contacts).where(contacts.c.id == contact.id)
                connection.execute(this.values(queued_through=turn))
                connection.execute(delete(departures).where(is_old))

    def move(
        self, one: OutboxMessage, state: DeliveryState, why: str | None = None, **values: object
    ) -> bool:
        """Whether it was this call that moved it from the state in which it was read."""
        if state in DONE:
            values["sealed"] = {}
        this = (departures.c.id == one.id) & (departures.c.state == one.state)
        with self._home.database.begin() as connection:
            moving = update(departures).where(this).values(state=state, why=why, **values)
            return bool(connection.execute(moving).rowcount)

    def again(self, one: OutboxMessage) -> None:
        """Queue it under a new key, since the channel may know the old one."""
        self.move(one, "waiting", key=uuid4().hex, tries=0)

    def take_back(self, one: OutboxMessage, message: Outgoing, why: str) -> None:
        """Hold a message that was accepted, and then not delivered."""
        with self._home.locks.hold("contact", one.contact.id):
            if self._contacts.get(one.contact.id):
                self.move(
                    one, "held", why, sealed=self._home.vault.seal(one.contact.key, asdict(message))
                )

    def of(self, contact: Contact, *states: DeliveryState) -> list[OutboxMessage]:
        theirs = (departures.c.contact == contact.id) & departures.c.state.in_(states)
        return self._where(theirs, departures.c.position)

    def get(self, name: str) -> OutboxMessage | None:
        return next(iter(self._where(departures.c.id == name, departures.c.id)), None)

    def for_staff(self, skip: int, most: int) -> list[OutboxMessage]:
        return self._where(departures.c.state.in_(FOR_STAFF), departures.c.at, skip, most)

    def count_for_staff(self) -> int:
        counting = select(func.count()).where(departures.c.state.in_(FOR_STAFF))
        with self._home.database.connect() as connection:
            return connection.scalar(counting) or 0

    def _where(
        self,
        condition: ColumnElement[bool],
        order: ColumnElement[Any],
        skip: int = 0,
        most: int | None = None,
    ) -> list[OutboxMessage]:
        query = select(departures).where(condition).order_by(order, departures.c.position)
        with self._home.database.connect() as connection:
            rows = connection.execute(query.offset(skip).limit(most)).mappings().all()
        theirs = {name: self._contacts.get(name) for name in {row["contact"] for row in rows}}
        found = []
        for row in rows:
            if contact := theirs[row["contact"]]:
                words = row["sealed"] and self._home.vault.unseal(contact.key, row["sealed"])
                fields = {name: row[name] for name in row.keys() - {"sealed", "position"}}
                fields |= {"contact": contact, "message": Outgoing(**words) if words else None}
                found.append(OutboxMessage(**fields))
        return found
