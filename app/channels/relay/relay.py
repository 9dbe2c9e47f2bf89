"""The relay's interface: attaching channels, receiving their calls, and staff's outbox actions."""

import json
import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from langchain_core.messages import AIMessage

from regulars.app.channels.channel import Arrival, Channel, Outgoing, PassedOver, WebhookCall
from regulars.app.channels.relay.follow_ups import FollowUps
from regulars.app.channels.relay.forms import demote_if_contact_form
from regulars.app.channels.relay.outbox import FOR_STAFF, DeliveryState, OutboxMessage
from regulars.app.channels.relay.processing import ArrivalProcessor
from regulars.app.channels.relay.sending import was_handed_over
from regulars.graphs.container import Container
from regulars.graphs.messenger import check_reply
from regulars.llm.messages import STAFF
from regulars.shop.contacts import ANSWER, CHANNELS, PULL, RESOLVE, SEND, WATCH
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.database.marks import get_mark, set_mark
from regulars.storage.errors import BusyError, InputError, SettingsError, one_line
from regulars.storage.ids import channel_of
from regulars.storage.work.jobs import Job
from regulars.text.locales import Message
from regulars.text.words import storable

log = logging.getLogger(__name__)


class Relay:
    """Connects the channels to the agent.

    Any process can add to the queues. Only one that is inside `attached` processes them.
    """

    def __init__(self, container: Container) -> None:
        self._home = container.home
        self._conversations = container.conversations
        self._turns = container.turns
        self._orders = container.orders
        self._changes = container.changes
        self._tickets = container.tickets
        self._activity = container.activity
        self._answering = ArrivalProcessor(container)
        self._contacts = self._answering.contacts
        self.links, self.outbox = self._answering.links, self._answering.sending.outbox
        self.passed_over = self._answering.passed_over
        self._follow_ups = FollowUps(
            container, self._contacts, self._answering.sending, self._answering.events
        )
        self.channels: dict[str, Channel] = {}

    @contextmanager
    def attached(self, channels: Sequence[Channel]) -> Iterator[None]:
        """Process these channels' jobs, and poll those that need it, until the block ends."""
        self.channels = {channel.name: channel for channel in channels}
        if channels:
            worker = self._home.worker
            worker.handle(ANSWER, partial(self._for_a_contact, self._answering.run), "answers")
            worker.handle(SEND, partial(self._for_a_contact, self._answering.sending.run))
            worker.handle(RESOLVE, partial(self._for_a_contact, self._follow_ups.resolve))
            worker.handle(WATCH, partial(self._for_a_contact, self._follow_ups.watch))
            worker.handle(PULL, self._pull_on_a_hint, "answers")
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
        """Verify a webhook call, store its arrivals, and return the body of the response."""
        received = self.channels[name].receive(call)
        for arrival in received.arrivals:
            self._store(name, arrival)
        if received.hint:
            self._home.worker.queue(Job(PULL, CHANNELS, f"{name} {received.hint}"))
        return received.reply

    def pull(self, channel: Channel, hint: str | None = None, patience: float = 60) -> None:
        """Fetch and store new arrivals.

        Only one process pulls from a channel at a time. `patience` is how many seconds to wait for
        that lock.
        """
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
        """Remove the customer's links, and the contacts and threads of the linked senders."""
        for contact in self._contacts.of(customer_id):
            if self.links.customer_of(contact):
                for thread in self._conversations.newest_first(customer_id):
                    if channel_of(thread.id) == (contact.channel, contact.id):
                        self._conversations.remove(thread)
                self._contacts.remove(contact)
        self.links.remove(customer_id)

    def unsent_in(self, thread_id: str) -> list[OutboxMessage]:
        """Return the messages of a channel's thread that are undelivered and await staff."""
        channel_and_contact = channel_of(thread_id)
        contact = self._contacts.get(channel_and_contact[1]) if channel_and_contact else None
        return self.outbox.of(contact, *FOR_STAFF) if contact else []

    def undelivered_turns(self, thread_ids: Iterable[str]) -> dict[str, DeliveryState]:
        """Map the id of each turn of these threads that has not gone out to its message's state."""
        contact_ids = {contact_id for _, contact_id in filter(None, map(channel_of, thread_ids))}
        states = {}
        for contact in filter(None, map(self._contacts.get, contact_ids)):
            for queued in self.outbox.of(contact, *FOR_STAFF, "dropped"):
                if queued.message is None or queued.message.kind == "message":
                    states[queued.turn] = queued.state
        return states

    def was_handed_over(self, ticket: Ticket) -> bool:
        """Whether the ticket is open and its conversation was handed to a channel's own staff."""
        return ticket.status == "open" and was_handed_over(ticket)

    def release(self, message_id: str, text: str | None, by: str) -> None:
        """Approve a draft or retry a message. A different `text` is sent instead, as staff's."""
        with self._awaiting_staff(message_id) as queued:
            contact = queued.contact
            if text is None or not queued.message or text.strip() == queued.message.text.strip():
                self._home.worker.queue(Job(SEND, CHANNELS, contact.id, delay=1))
                self.outbox.again(queued)
            else:
                self._send_instead(queued, queued.message, storable(text), by)
                self._discard(queued)
        self._activity.record(by, "released", owner=contact.customer_id)

    def drop(self, message_id: str, by: str) -> None:
        """Discard an unsent message. If it asked for a confirmation, the proposal is declined."""
        with self._awaiting_staff(message_id) as queued:
            if queued.message and queued.message.buttons:
                for proposal in self._changes.unanswered(queued.contact.caller):
                    self._changes.decline(proposal)
            self._discard(queued)
        self._activity.record(by, "dropped", owner=queued.contact.customer_id)

    def _send_instead(self, queued: OutboxMessage, draft: Outgoing, text: str, by: str) -> None:
        """Post staff's own text in the thread of a draft."""
        check_reply(text)
        contact = queued.contact
        if draft.buttons:  # it can confirm nothing now, so the answer must go to staff
            ticket, _ = self._tickets.open(contact.caller, "request", draft.text, None)
            self._turns.reply_as_staff(ticket, text, by, key=queued.id)
            return
        with self._home.locks.hold("thread", contact.thread_id):
            thread = self._conversations.get(contact.thread_id)
            self._conversations.post(thread, AIMessage(text, id=queued.id, name=STAFF), {"by": by})

    def _discard(self, queued: OutboxMessage) -> None:
        if queued.state == "draft":
            self._answering.sending.retract(queued)
        self.outbox.move(queued, "dropped")

    def _store(self, channel: str, arrival: Arrival | PassedOver) -> None:
        if isinstance(arrival, PassedOver):
            self.passed_over.add(channel, arrival)
            return
        attributed = demote_if_contact_form(arrival, self._orders, self._home.counters)
        self._answering.arrivals.add(channel, attributed)

    @contextmanager
    def _awaiting_staff(self, message_id: str) -> Iterator[OutboxMessage]:
        """Yield a message that awaits staff, while nobody else can send or discard it."""
        queued = self.outbox.get(message_id)
        with self._home.locks.hold("sending", queued.contact.id if queued else ""):
            queued = self.outbox.get(message_id)
            if queued is None or queued.state not in FOR_STAFF:
                raise InputError(Message("error.outbox.dealt_with"))
            yield queued

    def _for_a_contact(self, work: Callable[[Channel, str], None], _: str, contact_id: str) -> None:
        """Handle a job by calling `work` with the contact's channel and id, if it still exists."""
        if contact := self._contacts.get(contact_id):
            work(self._channel(contact.channel), contact_id)

    def _pull_on_a_hint(self, _: str, job_key: str) -> None:
        """Handle a pull job, whose key is "<channel> <hint>"."""
        name, _, hint = job_key.partition(" ")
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
