"""The relay as the doors use it: attaching channels, taking their calls, and staff's outbox."""

import json
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from langchain_core.messages import AIMessage

from regulars.app.channels.channel import Arrival, Channel, WebhookCall
from regulars.app.channels.relay.answering import Answering
from regulars.app.channels.relay.forms import from_its_writer
from regulars.app.channels.relay.outbox import FOR_STAFF, OutboxMessage
from regulars.app.channels.relay.sending import HANDED_OVER
from regulars.graphs.container import Container
from regulars.llm.messages import STAFF
from regulars.shop.caller import Caller
from regulars.shop.contacts import ANSWER, CHANNELS, PULL, SEND
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.database.marks import get_mark, set_mark
from regulars.storage.errors import BusyError, InputError, SettingsError, one_line
from regulars.storage.ids import channel_of
from regulars.storage.work.jobs import Job
from regulars.text.masking import masked
from regulars.text.words import storable

log = logging.getLogger(__name__)


class Relay:
    """Any process can add to the queues. Those that have `attached` channels work through them."""

    def __init__(self, container: Container) -> None:
        self._home = container.home
        self._conversations = container.conversations
        self._turns = container.turns
        self._orders = container.orders
        self._changes = container.changes
        self._tickets = container.tickets
        self._activity = container.activity
        self._answering = Answering(container)
        self._contacts = self._answering.contacts
        self.links, self.outbox = self._answering.links, self._answering.sending.outbox
        self.channels: dict[str, Channel] = {}

    @contextmanager
    def attached(self, channels: Sequence[Channel]) -> Iterator[None]:
        """Serve these channels, and pull from those that need it, until the block ends."""
        self.channels = {channel.name: channel for channel in channels}
        if channels:
            self._home.worker.handle(
                ANSWER, partial(self._for_a_contact, self._answering.run), "answers"
            )
            self._home.worker.handle(
                SEND, partial(self._for_a_contact, self._answering.sending.run)
            )
            self._home.worker.handle(PULL, self._pull_on_a_hint, "answers")
        stopping = threading.Event()
        pullers = [
            threading.Thread(target=self._keep_pulling, args=(channel, stopping), daemon=True)
            for channel in channels
            if channel.limits.pull_seconds
        ]
        for puller in pullers:
            puller.start()
        try:
            yield
        finally:
            stopping.set()
            for puller in pullers:
                puller.join()

    def receive(self, name: str, call: WebhookCall) -> str:
        """Check a call, store what it brought, and give the body to acknowledge it with."""
        received = self.channels[name].receive(call)
        for arrival in received.arrivals:
            self._store(name, arrival)
        if received.hint:
            self._home.worker.queue(Job(PULL, CHANNELS, f"{name} {received.hint}"))
        return received.reply

    def pull(self, channel: Channel, hint: str | None = None, patience: float = 60) -> None:
        """Fetch and store what is new. One process pulls from a channel at a time."""
        home, mark = self._home, f"channel {channel.name}"
        with home.locks.hold("pulling", channel.name, patience=patience):
            with home.database.connect() as connection:
                saved = get_mark(connection, mark)
            state = json.loads(saved or "{}")
            for batch in channel.pull(state, hint):
                for arrival in batch:
                    self._store(channel.name, arrival)
                if json.dumps(state) != saved:
                    saved = json.dumps(state)
                    with home.database.begin() as connection:
                        set_mark(connection, mark, saved)

    def unlink(self, customer_id: str) -> None:
        """Undo the customer's links. Those senders are strangers again."""
        for contact in self._contacts.of(customer_id):
            if self.links.customer_of(contact):
                for thread in self._conversations.newest_first(customer_id):
                    if channel_of(thread.id) == (contact.channel, contact.id):
                        self._conversations.remove(thread)
                self._contacts.remove(contact)
        self.links.remove(customer_id)

    def unsent_in(self, thread_id: str) -> list[OutboxMessage]:
        """What has not reached the customer of a channel's thread, and awaits staff."""
        found = channel_of(thread_id)
        contact = self._contacts.get(found[1]) if found else None
        return self.outbox.of(contact, *FOR_STAFF) if contact else []

    def was_handed_over(self, ticket: Ticket) -> bool:
        """Whether a channel's own staff have been given the ticket's conversation, and keep it."""
        return ticket.status == "open" and any(r["text"] == HANDED_OVER for r in ticket.remarks)

    def release(self, name: str, text: str | None, by: str) -> None:
        """Approve a draft, or try a message again. Another `text` goes in its place."""
        one = self._awaiting_staff(name)
        contact = one.contact
        if text is None or not one.message or text.strip() == one.message.text.strip():
            self._home.worker.queue(Job(SEND, CHANNELS, contact.id, delay=1))
            self.outbox.again(one)
        elif not text.strip():
            raise InputError("The reply is empty.")
        else:
            words = masked(storable(text), only_numbers=True)
            if one.message.buttons:  # it can confirm nothing now, so the answer must go to staff
                caller = Caller(contact.customer_id, contact.thread_id)
                ticket, _ = self._tickets.open(caller, "request", one.message.text, None)
                self._turns.reply_as_staff(ticket, words, by, key=name)
            else:
                with self._home.locks.hold("thread", contact.thread_id):
                    message = AIMessage(words, id=name, name=STAFF)
                    thread = self._conversations.get(contact.thread_id)
                    self._conversations.post(thread, message, {"by": by})
            self.outbox.move(one, "dropped")
        self._activity.record(by, "released", owner=contact.customer_id)

    def drop(self, name: str, by: str) -> None:
        """Never send it. A question that it asked lapses."""
        one = self._awaiting_staff(name)
        if one.message and one.message.buttons:
            caller = Caller(one.contact.customer_id, one.contact.thread_id)
            for proposal in self._changes.unanswered(caller):
                self._changes.decline(proposal)
        self.outbox.move(one, "dropped")
        self._activity.record(by, "dropped", owner=one.contact.customer_id)

    def _store(self, channel: str, arrival: Arrival) -> None:
        theirs = from_its_writer(arrival, self._orders, self._home.counters)
        self._answering.arrivals.add(channel, theirs)

    def _awaiting_staff(self, name: str) -> OutboxMessage:
        one = self.outbox.get(name)
        if one is None or one.state not in FOR_STAFF:
            raise InputError("That message has been dealt with already.")
        return one

    def _for_a_contact(self, work: Callable[[Channel, str], None], _: str, name: str) -> None:
        if contact := self._contacts.get(name):
            work(self._channel(contact.channel), name)

    def _pull_on_a_hint(self, _: str, about: str) -> None:
        name, _, hint = about.partition(" ")
        self.pull(self._channel(name), hint)

    def _channel(self, name: str) -> Channel:
        if name not in self.channels:
            raise SettingsError(f"A message waits for {name}, which is no longer set up.")
        return self.channels[name]

    def _keep_pulling(self, channel: Channel, stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                with suppress(BusyError):  # another server is at it
                    self.pull(channel, patience=0)
            except Exception as error:
                log.warning("Nothing could be fetched from %s: %s", channel.name, one_line(error))
            stopping.wait(channel.limits.pull_seconds)
