"""Contacts in SQL: one for each sender's conversation on a channel."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from sqlalchemy import ColumnElement, delete, exists, insert, select, update

from regulars.storage.database.tables import arrivals, contacts, departures, link_codes, links
from regulars.storage.home import Home
from regulars.storage.ids import channel_of, channel_thread, digest, owner_of

CHANNELS = "regulars:channels"
"""The owner of the relay's jobs. They name a contact, whose customer may change."""
ANSWER, SEND, PULL = "channel_answer", "channel_send", "channel_pull"

Route = dict[str, Any]
"""Whatever a channel needs in order to answer a conversation."""


@dataclass(frozen=True)
class Sender:
    """Who writes. `id` is what the channel can vouch for from one message to the next.

    `proven` is their customer id, if the channel has proved it. One who `claims` a name that anyone
    could use is a guest, and has no memory beyond the conversation.
    """

    id: str
    proven: str | None = None
    claims: str | None = None

    @classmethod
    def guest(cls, address: str, conversation: str) -> Self:
        return cls(f"{address} {conversation}", claims=address)


@dataclass(frozen=True)
class Contact:
    """`sent_since` counts our messages since they were last heard."""

    id: str
    channel: str
    sender: str
    claims: str | None
    owner: str
    customer_id: str | None
    thread_id: str
    queued_through: str | None = None
    heard_at: datetime | None = None
    sent_since: int = 0

    @property
    def key(self) -> str:
        """Whom its route and queues are sealed for. Unlike its owner, that never changes."""
        return f"contact:{self.id}"

    @property
    def is_their_own(self) -> bool:
        """Whether its owner is nobody but this sender."""
        return self.customer_id in (None, own_id(self.channel, self.sender))


def own_id(channel: str, sender: str) -> str:
    return f"{channel}:{sender[:12]}"


def contact_id(channel: str, who: Sender, conversation: str) -> str:
    return digest(_sender(channel, who), conversation)


class Contacts:
    """Whoever adds to a contact's queues holds its lock, "contact"."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def get(self, contact: str) -> Contact | None:
        return next(iter(self._where(contacts.c.id == contact)), None)

    def of(self, owner: str) -> list[Contact]:
        return self._where(contacts.c.owner == owner)

    def of_sender(self, sender: str) -> list[Contact]:
        return self._where(contacts.c.sender == sender)

    def is_reached_in(self, thread_id: str) -> bool:
        """Whether what is added to the thread gets to its customer. A contact has one at a time."""
        found = channel_of(thread_id)
        contact = self.get(found[1]) if found else None
        return found is None or (contact is not None and contact.thread_id == thread_id)

    def add(self, channel: str, who: Sender, conversation: str, route: Route) -> Contact:
        name, sender = contact_id(channel, who, conversation), _sender(channel, who)
        customer_id = who.proven or (None if who.claims else own_id(channel, sender))
        thread_id = channel_thread(channel, name)
        claims = who.claims and digest(who.claims.lower())
        owner = owner_of(customer_id, thread_id)
        contact = Contact(name, channel, sender, claims, owner, customer_id, thread_id)
        sealed = self._home.vault.seal(contact.key, route)
        with self._home.database.begin() as connection:
            connection.execute(insert(contacts).values(vars(contact) | {"sealed": sealed}))
        return contact

    def change(self, contact: Contact, **values: Any) -> None:
        with self._home.database.begin() as connection:
            connection.execute(update(contacts).where(contacts.c.id == contact.id).values(values))

    def begin_thread(
        self, contact: Contact, customer_id: str | None, thread_id: str = ""
    ) -> Contact:
        thread_id = thread_id or channel_thread(contact.channel, contact.id)
        owner = owner_of(customer_id, thread_id)
        self.change(contact, thread_id=thread_id, customer_id=customer_id, owner=owner)
        return self.get(contact.id) or contact

    def route(self, contact: Contact) -> Route:
        with self._home.database.connect() as connection:
            sealed = connection.scalar(select(contacts.c.sealed).where(contacts.c.id == contact.id))
        return self._home.vault.unseal(contact.key, sealed) if sealed else {}

    def set_route(self, contact: Contact, route: Route) -> None:
        with self._home.locks.hold("contact", contact.id):
            if self.get(contact.id):
                self.change(contact, sealed=self._home.vault.seal(contact.key, route))

    def remove(self, contact: Contact) -> None:
        """Delete it with both its queues. What came in keeps its id, to stop a repeat."""
        with self._home.locks.hold("contact", contact.id):
            self._remove(contact)

    def remove_idle(self, owner: str) -> None:
        """Remove those of the owner's contacts that have nothing coming in or going out."""
        for contact in self.of(owner):
            unsent = departures.c.state.not_in(("sent", "dropped"))
            busy = exists().where(arrivals.c.contact == contact.id) | exists().where(
                departures.c.contact == contact.id, unsent
            )
            with self._home.locks.hold("contact", contact.id):
                with self._home.database.connect() as connection:
                    is_busy = connection.scalar(select(busy))
                if not is_busy:
                    self._remove(contact)

    def erase(self, owner: str) -> list[Contact]:
        """Remove the customer's contacts and links, and give the guests who wrote in their name."""
        with self._home.database.begin() as connection:
            for table in (links, link_codes):
                connection.execute(delete(table).where(table.c.customer_id == owner))
        for contact in self.of(owner):
            self.remove(contact)
        claiming = contacts.c.claims == digest(owner.lower())
        return self._where(claiming & contacts.c.customer_id.is_(None))

    def _remove(self, contact: Contact) -> None:
        waiting = update(arrivals).where(arrivals.c.contact == contact.id)
        with self._home.database.begin() as connection:
            connection.execute(waiting.values(contact=None, batch=None, sealed={}))
            connection.execute(delete(departures).where(departures.c.contact == contact.id))
            connection.execute(delete(contacts).where(contacts.c.id == contact.id))
        self._home.vault.destroy_key(contact.key)

    def _where(self, condition: ColumnElement[bool]) -> list[Contact]:
        columns = [contacts.c[name] for name in Contact.__dataclass_fields__]
        with self._home.database.connect() as connection:
            return [Contact(*row) for row in connection.execute(select(*columns).where(condition))]


def _sender(channel: str, who: Sender) -> str:
    return digest(channel, who.id, who.proven or "")
