"""The queue of what has come in. Each thing is stored once, and each contact's stay in order."""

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

BURST_SECONDS = 2.0
"""How long the answer waits for another message."""
LONGEST_BURST = timedelta(seconds=10)
REPEATS_KNOWN_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Waiting:
    """`batch` names the turn that it has been given to, which was begun `tries` times."""

    id: str
    at: datetime
    batch: str | None
    tries: int
    arrival: Arrival


class Arrivals:
    def __init__(self, home: Home, contacts: Contacts) -> None:
        self._home = home
        self._contacts = contacts

    def add(self, channel: str, arrival: Arrival) -> None:
        """Store it and queue its answer, in one transaction. A repeat adds nothing."""
        arrival = self._in_its_conversation(channel, arrival)
        name = digest(channel, arrival.id)
        theirs = contact_id(channel, arrival.sender, arrival.conversation)
        home, now = self._home, self._home.clock()
        with home.locks.hold("contact", theirs):
            queue = select(func.max(arrivals.c.position), func.min(arrivals.c.at))
            with home.database.connect() as connection:
                is_known = connection.scalar(select(arrivals.c.id).where(arrivals.c.id == name))
                last, oldest = connection.execute(queue.where(arrivals.c.contact == theirs)).one()
            contact = self._contacts.get(theirs)
            if is_known or not (contact or arrival.kind in ("message", "aside")):
                return
            contact = contact or self._contacts.add(
                channel, arrival.sender, arrival.conversation, arrival.route
            )
            row = {"id": name, "contact": theirs, "position": (last or 0) + 1, "kind": arrival.kind}
            row |= {"at": now, "tries": 0, "sealed": home.vault.seal(contact.key, asdict(arrival))}
            may_go_on = arrival.kind == "message" and not arrival.pressed
            waits = may_go_on and now - (oldest or now) < LONGEST_BURST
            job = Job(ANSWER, CHANNELS, theirs, delay=BURST_SECONDS if waits else 0.0)
            is_old = arrivals.c.contact.is_(None) & (arrivals.c.at < now - REPEATS_KNOWN_FOR)
            with home.database.begin() as connection:
                connection.execute(insert(arrivals).values(row))
                connection.execute(delete(arrivals).where(is_old))
                home.worker.queue(job, within=connection)

    def waiting(self, contact: Contact) -> list[Waiting]:
        query = select(arrivals).where(arrivals.c.contact == contact.id)
        with self._home.database.connect() as connection:
            rows = connection.execute(query.order_by(arrivals.c.position)).all()
        found = []
        for row in rows:
            fields = self._home.vault.unseal(contact.key, row.sealed)
            fields |= {"sender": Sender(**fields["sender"]), "kind": row.kind}
            found.append(Waiting(row.id, row.at, row.batch, row.tries, Arrival(**fields)))
        return found

    def begin(self, batch: Sequence[Waiting]) -> None:
        """Tie these together, so that a retry is the same turn, whatever has come since."""
        self._change(batch, batch=batch[0].id, tries=batch[0].tries + 1)

    def finish(self, batch: Sequence[Waiting]) -> None:
        self._change(batch, contact=None, batch=None, sealed={})

    def leave_to_staff(self, contact: Contact) -> None:
        """What still waits was written before a hand-off took effect, and is theirs to answer."""
        unbegun = (arrivals.c.kind == "message") & arrivals.c.batch.is_(None)
        waiting = update(arrivals).where(arrivals.c.contact == contact.id, unbegun)
        with self._home.database.begin() as connection:
            connection.execute(waiting.values(kind="aside"))

    def _in_its_conversation(self, channel: str, arrival: Arrival) -> Arrival:
        """A conversation that began with a guest goes on as theirs, even if they are proven later.

        It is not moved to the customer, since anybody could have written its beginning.
        """
        sender, conversation = arrival.sender, arrival.conversation
        if not sender.proven or self._contacts.get(contact_id(channel, sender, conversation)):
            return arrival
        guest = Sender.guest(sender.id, conversation)
        if self._contacts.get(contact_id(channel, guest, conversation)):
            return replace(arrival, sender=guest)
        return arrival

    def _change(self, rows: Sequence[Waiting], /, **values: object) -> None:
        these = update(arrivals).where(arrivals.c.id.in_([row.id for row in rows]))
        with self._home.database.begin() as connection:
            connection.execute(these.values(values))
