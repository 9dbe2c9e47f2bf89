"""The durable queue of incoming messages and events, deduplicated and in order for each contact."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import delete, func, insert, select, update

from regulars.app.channels.channel import Arrival
from regulars.shop.contacts import ANSWER, CHANNELS, Contact, Contacts, Sender, contact_id
from regulars.storage.database.tables import arrivals
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.work.jobs import Job

TRIES = 3
"""How many times a batch is tried before it is handed to staff."""
BURST_SECONDS = 2.0
"""How long to wait for a further message before answering."""
LONGEST_BURST = timedelta(seconds=10)
"""Once the oldest queued arrival has waited this long, a new one adds no delay."""
REPEATS_KNOWN_FOR = timedelta(days=7)
"""How long a processed arrival's id is kept, to recognise a duplicate."""


@dataclass(frozen=True)
class QueuedArrival:
    """An arrival in the queue."""

    id: str
    at: datetime
    batch: str | None
    """The id of the first arrival in its batch, once processing has begun."""
    tries: int
    """How many times that batch has been begun."""
    arrival: Arrival


class Arrivals:
    """Stores arrivals, sealed, until they have been processed."""

    def __init__(self, home: Home, contacts: Contacts) -> None:
        self._home = home
        self._contacts = contacts

    def add(self, channel: str, arrival: Arrival) -> None:
        """Store the arrival and queue a job to answer it, in one transaction.

        Ignore a duplicate.
        """
        arrival = self._keep_guest_sender(channel, arrival)
        arrival_id = digest(channel, arrival.id)
        sender_contact_id = contact_id(channel, arrival.sender, arrival.conversation)
        home, now = self._home, self._home.clock()
        with home.locks.hold("contact", sender_contact_id):
            queue = select(func.max(arrivals.c.position), func.min(arrivals.c.at))
            with home.database.connect() as connection:
                is_duplicate = connection.scalar(
                    select(arrivals.c.id).where(arrivals.c.id == arrival_id)
                )
                last_position, oldest = connection.execute(
                    queue.where(arrivals.c.contact == sender_contact_id)
                ).one()
            contact = self._contacts.get(sender_contact_id)
            may_begin = arrival.kind in ("message", "aside") or arrival.takes_over
            if is_duplicate or not (contact or may_begin):
                return
            contact = contact or self._contacts.add(
                channel, arrival.sender, arrival.conversation, arrival.route
            )
            row = {
                "id": arrival_id,
                "contact": sender_contact_id,
                "position": (last_position or 0) + 1,
                "kind": arrival.kind,
            }
            row |= {"at": now, "tries": 0, "sealed": home.vault.seal(contact.key, asdict(arrival))}
            more_may_follow = arrival.kind == "message" and not arrival.pressed
            waits = more_may_follow and now - (oldest or now) < LONGEST_BURST
            job = Job(ANSWER, CHANNELS, sender_contact_id, delay=BURST_SECONDS if waits else 0.0)
            is_old = arrivals.c.contact.is_(None) & (arrivals.c.at < now - REPEATS_KNOWN_FOR)
            with home.database.begin() as connection:
                connection.execute(insert(arrivals).values(row))
                connection.execute(delete(arrivals).where(is_old))
                home.worker.queue(job, within=connection)

    def waiting(self, contact: Contact) -> list[QueuedArrival]:
        """Return the contact's unprocessed arrivals, oldest first."""
        query = select(arrivals).where(arrivals.c.contact == contact.id)
        with self._home.database.connect() as connection:
            rows = connection.execute(query.order_by(arrivals.c.position)).all()
        queued = []
        for row in rows:
            fields = self._home.vault.unseal(contact.key, row.sealed)
            fields |= {"sender": Sender(**fields["sender"]), "kind": row.kind}
            queued.append(QueuedArrival(row.id, row.at, row.batch, row.tries, Arrival(**fields)))
        return queued

    def begin(self, batch: Sequence[QueuedArrival]) -> None:
        """Mark the arrivals as one batch and count the attempt, so a retry takes the same ones."""
        self._change(batch, batch=batch[0].id, tries=batch[0].tries + 1)

    def finish(self, batch: Sequence[QueuedArrival]) -> None:
        """Take the arrivals off the queue and delete their content. Their ids stay for a while."""
        self._change(batch, contact=None, batch=None, sealed={})

    def leave_to_staff(self, contact: Contact) -> None:
        """Mark the contact's unprocessed messages as for the channel's staff, after a hand-off."""
        unbegun = (arrivals.c.kind == "message") & arrivals.c.batch.is_(None)
        waiting = update(arrivals).where(arrivals.c.contact == contact.id, unbegun)
        with self._home.database.begin() as connection:
            connection.execute(waiting.values(kind="aside"))

    def _keep_guest_sender(self, channel: str, arrival: Arrival) -> Arrival:
        """Make the sender a guest if this conversation began as a guest's, even if now proven.

        The conversation is not moved to the customer, since anybody could have written its
        beginning.
        """
        sender, conversation = arrival.sender, arrival.conversation
        if not sender.proven or self._contacts.get(contact_id(channel, sender, conversation)):
            return arrival
        guest = Sender.guest(sender.id, conversation)
        if self._contacts.get(contact_id(channel, guest, conversation)):
            return replace(arrival, sender=guest)
        return arrival

    def _change(self, rows: Sequence[QueuedArrival], /, **values: object) -> None:
        statement = update(arrivals).where(arrivals.c.id.in_([row.id for row in rows]))
        with self._home.database.begin() as connection:
            connection.execute(statement.values(values))
