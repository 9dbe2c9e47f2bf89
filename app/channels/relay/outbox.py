"""The durable queue of outgoing messages.

A message's text is kept, sealed, only until it is sent.
"""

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
    "sending",  # if found after a crash, it may have been sent
    "held",  # until the customer writes again
    "unsure",  # it may or may not have been delivered
    "failed",
    "sent",
    "dropped",  # by staff
]
FOR_STAFF: tuple[DeliveryState, ...] = ("draft", "held", "unsure", "failed")
"""The states in which a message shows in the console's outbox."""
DONE = ("sent", "dropped")
DONE_KEPT_FOR = timedelta(days=7)


@dataclass(frozen=True)
class OutboxMessage:
    """One part of a turn, queued for sending."""

    id: str
    contact: Contact
    turn: str
    """The id of the turn that it comes from."""
    part: int
    """Its index among that turn's parts."""
    state: DeliveryState
    why: str | None
    """Why it has not been sent, for staff to read, in the shop's language."""
    key: str
    """The idempotency key for `Channel.send`, or the channel's own id once it is sent."""
    tries: int
    at: datetime
    message: Outgoing | None
    """The content, or None once it has been sent or dropped."""


class Outbox:
    """Stores outgoing messages and their delivery states."""

    def __init__(self, home: Home, contact_store: Contacts) -> None:
        self._home = home
        self._contacts = contact_store

    def add(
        self,
        contact: Contact,
        turn: str,
        parts: Sequence[Outgoing],
        state: DeliveryState,
        *,
        is_a_turn: bool = True,
    ) -> None:
        """Queue a turn's parts, unless they already are, and record it as the last turn queued.

        `state` applies to messages. Notes and hand-offs need no approval, and are always "waiting".
        Unless it `is_a_turn`, `turn` is only an id for what caused the parts.
        """
        home, now = self._home, self._home.clock()
        with home.locks.hold("contact", contact.id):
            if self._contacts.get(contact.id) is None:
                return
            sealed = [home.vault.seal(contact.key, asdict(part)) for part in parts]
            last_position = select(func.max(departures.c.position)).where(
                departures.c.contact == contact.id
            )
            is_old = departures.c.state.in_(DONE) & (departures.c.at < now - DONE_KEPT_FOR)
            with home.database.begin() as connection:
                start = (connection.scalar(last_position) or 0) + 1
                insert_new = insert_for(
                    connection.dialect.name, departures
                ).on_conflict_do_nothing()
                for part, content in enumerate(sealed):
                    message_id = digest(contact.id, turn, str(part))
                    row = {"id": message_id, "key": message_id, "contact": contact.id, "turn": turn}
                    row |= {"state": state if parts[part].kind == "message" else "waiting"}
                    place = {"position": start + part, "part": part, "tries": 0, "at": now}
                    connection.execute(insert_new, {**row, **place, "sealed": content})
                if is_a_turn:
                    update_contact = update(contacts).where(contacts.c.id == contact.id)
                    connection.execute(update_contact.values(queued_through=turn))
                connection.execute(delete(departures).where(is_old))

    def move(
        self, queued: OutboxMessage, state: DeliveryState, why: str | None = None, **values: object
    ) -> bool:
        """Change the message's state. Return False if it has changed since it was read."""
        if state in DONE:
            values["sealed"] = {}
        is_unchanged = (departures.c.id == queued.id) & (departures.c.state == queued.state)
        with self._home.database.begin() as connection:
            statement = (
                update(departures).where(is_unchanged).values(state=state, why=why, **values)
            )
            return bool(connection.execute(statement).rowcount)

    def again(self, queued: OutboxMessage) -> None:
        """Queue the message again under a new key, since the channel may ignore the old one."""
        self.move(queued, "waiting", key=uuid4().hex, tries=0)

    def hold_undelivered_part(self, queued: OutboxMessage, message: Outgoing, why: str) -> None:
        """Hold a message that the channel accepted but did not deliver, restoring its content."""
        with self._home.locks.hold("contact", queued.contact.id):
            if self._contacts.get(queued.contact.id):
                self.move(
                    queued,
                    "held",
                    why,
                    sealed=self._home.vault.seal(queued.contact.key, asdict(message)),
                )

    def of(self, contact: Contact, *states: DeliveryState) -> list[OutboxMessage]:
        """Return the contact's messages that are in one of these states, in sending order."""
        condition = (departures.c.contact == contact.id) & departures.c.state.in_(states)
        return self._where(condition, departures.c.position)

    def get(self, message_id: str) -> OutboxMessage | None:
        return next(iter(self._where(departures.c.id == message_id, departures.c.id)), None)

    def for_staff(self, skip: int, most: int) -> list[OutboxMessage]:
        """Return a page of the messages that need staff's attention, oldest first."""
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
        contacts_by_id = {
            name: self._contacts.get(name) for name in {row["contact"] for row in rows}
        }
        messages = []
        for row in rows:
            if contact := contacts_by_id[row["contact"]]:
                content = row["sealed"] and self._home.vault.unseal(contact.key, row["sealed"])
                fields = {name: row[name] for name in row.keys() - {"sealed", "position"}}
                fields |= {"contact": contact, "message": Outgoing(**content) if content else None}
                messages.append(OutboxMessage(**fields))
        return messages
