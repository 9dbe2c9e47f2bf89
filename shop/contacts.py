"""Contacts and their SQL table. A contact is one sender's conversation on a channel."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from sqlalchemy import ColumnElement, delete, exists, insert, select, update

from regulars.shop.caller import Caller
from regulars.storage.database.tables import arrivals, contacts, departures, link_codes, links
from regulars.storage.home import Home
from regulars.storage.ids import channel_of, channel_thread, digest, owner_of

CHANNELS = "regulars:channels"
"""The owner of the relay's jobs. They are keyed by contact, since its customer may change."""
ANSWER, SEND, PULL = "channel_answer", "channel_send", "channel_pull"
"""The kinds of job that answer incoming messages, send outgoing ones, and fetch new ones."""
RESOLVE, WATCH = "channel_resolve", "channel_watch"
"""The kinds of job that close a finished conversation, and see if staff still have one."""

Route = dict[str, Any]
"""The data that a channel needs in order to reply in a conversation."""


@dataclass(frozen=True)
class Sender:
    """The person who wrote a message on a channel."""

    id: str
    """An id that the channel guarantees to be the same from one message to the next."""
    proven: str | None = None
    """Their customer id, if the channel has verified it."""
    claims: str | None = None
    """An unverified address. Such a sender is a guest, remembered only in this conversation."""

    @classmethod
    def guest(cls, address: str, conversation: str) -> Self:
        """Return a sender with an unverified address, known only in this conversation."""
        return cls(f"{address} {conversation}", claims=address)


@dataclass(frozen=True)
class Contact:
    """One sender's conversation on a channel."""

    id: str
    channel: str
    sender: str
    """A digest that identifies the sender across conversations."""
    claims: str | None
    """A digest of the unverified address that a guest wrote from."""
    owner: str
    customer_id: str | None
    thread_id: str
    """The thread that the contact's messages now go to."""
    queued_through: str | None = None
    """The id of the last message in the thread that has been queued for sending."""
    heard_at: datetime | None = None
    """When the sender last wrote."""
    sent_since: int = 0
    """How many messages have been sent to them since then."""

    @property
    def key(self) -> str:
        """The name of the key that encrypts its route and queues. Unlike `owner`, it is fixed."""
        return f"contact:{self.id}"

    @property
    def caller(self) -> Caller:
        return Caller(self.customer_id, self.thread_id)

    @property
    def is_unlinked(self) -> bool:
        """Whether the sender has no shop account linked, so that nobody shares its owner."""
        return self.customer_id in (None, channel_customer_id(self.channel, self.sender))


def channel_customer_id(channel: str, sender: str) -> str:
    """Return the customer id of a sender who is known only by the channel."""
    return f"{channel}:{sender[:12]}"


def contact_id(channel: str, who: Sender, conversation: str) -> str:
    return digest(_sender_digest(channel, who), conversation)


class Contacts:
    """The table of contacts. Hold a contact's "contact" lock while adding to its queues."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def get(self, contact: str) -> Contact | None:
        return next(iter(self._where(contacts.c.id == contact)), None)

    def of(self, owner: str) -> list[Contact]:
        return self._where(contacts.c.owner == owner)

    def of_sender(self, sender: str) -> list[Contact]:
        return self._where(contacts.c.sender == sender)

    def delivers_to_customer(self, thread_id: str) -> bool:
        """Whether a message added to the thread will reach its customer.

        On a channel, only the contact's current thread does.
        """
        channel_and_contact = channel_of(thread_id)
        contact = self.get(channel_and_contact[1]) if channel_and_contact else None
        return channel_and_contact is None or (
            contact is not None and contact.thread_id == thread_id
        )

    def add(self, channel: str, who: Sender, conversation: str, route: Route) -> Contact:
        name, sender = contact_id(channel, who, conversation), _sender_digest(channel, who)
        customer_id = who.proven or (None if who.claims else channel_customer_id(channel, sender))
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
        """Move the contact to another thread, new by default, that belongs to this customer."""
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
        """Delete a contact and both its queues.

        The ids of its incoming messages are kept, so that a repeated delivery is still ignored.
        """
        with self._home.locks.hold("contact", contact.id):
            self._remove(contact)

    def remove_idle(self, owner: str) -> None:
        """Remove the owner's contacts that have no incoming or outgoing message waiting."""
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
        """Remove the customer's contacts and account links.

        Return the contacts of guests who wrote from the customer's address.
        """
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


def _sender_digest(channel: str, who: Sender) -> str:
    return digest(channel, who.id, who.proven or "")
