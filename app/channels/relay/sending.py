"""Delivering the shop's messages in a thread to its channel, once each and in order.

What to send is read from the transcript, so a crash between a turn and the outbox loses nothing.
"""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import get_args

from regulars.agent.consent.answers import button_label
from regulars.app.channels.channel import (
    STAFF_ONLY,
    Arrival,
    BusyChannelError,
    Channel,
    ChannelError,
    ClosedChannelError,
    Outgoing,
    UnsureChannelError,
)
from regulars.app.channels.relay.arrivals import Arrivals
from regulars.app.channels.relay.outbox import DeliveryState, Outbox, OutboxMessage
from regulars.graphs.container import Container
from regulars.graphs.messenger import NOTICE
from regulars.llm.messages import STAFF
from regulars.memory.records import SavedTurn, Turn
from regulars.memory.store.transcripts import OwnReply
from regulars.shop.contacts import CHANNELS, RESOLVE, SEND, WATCH, Contact, Contacts
from regulars.shop.tickets.hand_offs import hand_off_of
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.ids import channel_of
from regulars.storage.work.jobs import Job
from regulars.text.locales import Message, message_of

log = logging.getLogger(__name__)

SENT_ON_CHANNEL = "via"
"""The trace key of a turn that staff wrote on the channel itself, and that is not to be sent."""
QUOTES_CUSTOMER = "quotes"
"""The trace key of a notice that quotes back extra text which came with a customer's answer."""
TRIES = 6
FIRST_WAIT_SECONDS = 5
FACTS_IN_A_NOTE = 20
WATCH_SECONDS = 600
"""How often to ask whether a channel's staff still have a conversation."""
RELAY = "Regulars"
"""The author of the remark which says that a channel's staff no longer have a ticket."""

_POSSIBLY_SENT: tuple[DeliveryState, ...] = ("sending", "unsure", "sent")
"""The states of a message that has, or may have, reached the channel."""


class ReplySender:
    """Copies a thread's new turns to the outbox, and sends them, with retries."""

    def __init__(self, container: Container, contacts: Contacts, arrivals: Arrivals) -> None:
        self._home = container.home
        self._memory = container.memory
        self._conversations = container.conversations
        self._tickets = container.tickets
        self._hand_offs = container.hand_offs
        self._languages = container.languages
        self._contacts = contacts
        self._arrivals = arrivals
        self.outbox = Outbox(container.home, contacts)

    def run(
        self, channel: Channel, contact_id: str, fresh_replies: Mapping[str, str] | None = None
    ) -> None:
        """Queue the thread's new turns, and send all that is waiting.

        `fresh_replies` has the text of replies that were just written, by id. It is used instead of
        the transcript's, from which something just forgotten has been redacted.
        """
        with self._home.locks.hold("sending", contact_id):
            if (contact := self._contacts.get(contact_id)) is None:
                return
            channel = channel.for_route(self._contacts.route(contact))
            self._queue_new_turns(channel, contact, fresh_replies or {})
            for queued in self.outbox.of(contact, "sending", "waiting"):
                if not self._send(channel, queued):
                    return
            ticket = hand_off_of(self._tickets.of(contact.owner), contact.thread_id)
            if ticket and ticket.holds_thread and ticket.waiting_since:
                waited = (self._home.clock() - ticket.waiting_since).total_seconds()
                self.schedule(SEND, contact, max(self._hand_offs.minutes * 60 - waited, 0) + 1)

    def record(self, contact: Contact, turn: Turn, last: OwnReply | None = None) -> None:
        """Save a turn to the transcript without running the graph."""
        with self._home.locks.hold("thread", contact.thread_id):
            if turn.text.strip() and self._conversations.find(contact.thread_id):
                self._memory.conversations.save_turns(
                    contact.owner, contact.thread_id, [turn], last=last
                )

    def sent_as(self, contact: Contact, key: str) -> OutboxMessage | None:
        """Return the sent message that has this key. If it is still being sent, wait for that."""
        with self._home.locks.hold("sending", contact.id):
            return next((one for one in self.outbox.of(contact, "sent") if one.key == key), None)

    def hold_undelivered(
        self, channel: Channel, queued: OutboxMessage, proposal_id: str | None
    ) -> None:
        """Hold a message that the channel accepted but could not deliver, and notify staff.

        If it asked about a proposal, it gets its buttons back, and so is never sent again.
        """
        contact = queued.contact
        self._notify_staff(queued)
        turns = self._memory.reader.snapshot(contact.owner).turns
        if turn := next((turn for turn in turns if turn.turn_id == queued.turn), None):
            buttons = self._buttons(contact, proposal_id) if proposal_id else {}
            parts = channel.parts(Outgoing(turn.text, buttons, by_staff=turn.name == STAFF))
            part = replace(parts[min(queued.part, len(parts) - 1)], buttons=buttons)
            why = self._languages.shop.text("error.outbox.not_delivered")
            self.outbox.hold_undelivered_part(queued, part, why)

    def recognise_own_message(self, channel: Channel, contact: Contact, report: Arrival) -> bool:
        """Whether a message that the channel reports as sent to the customer is one of ours.

        A matching message whose state is "unsure" is marked as sent.
        """
        if report.key and self.sent_as(contact, report.key):
            return True
        text, words = report.text, report.text.split()
        for queued in self.outbox.of(contact, "unsure"):
            if queued.message and queued.message.text.split() == words:
                self.outbox.move(queued, "sent", key=report.key or queued.key)
        sent = {queued.turn for queued in self.outbox.of(contact, *_POSSIBLY_SENT)}
        turns = [t for t in self._memory.reader.snapshot(contact.owner).turns if t.turn_id in sent]
        for turn in turns:
            sent_parts = [part.text.split() for part in channel.parts(Outgoing(turn.text))]
            # It may have gone out with words that the transcript has forgotten.
            ends_alike = turn.redacted and text.splitlines()[-1:] == turn.text.splitlines()[-1:]
            if words in sent_parts or ends_alike:
                return True
        return False

    def retract(self, draft: OutboxMessage) -> None:
        """Take a draft out of its thread, with any quotes that were merged into it.

        The caller must hold the contact's "sending" lock.
        """
        contact = draft.contact
        turns = _shop_turns(self._memory.reader.transcript(contact.owner, contact.thread_id))
        ids = [turn.turn_id for turn in turns]
        thread = self._conversations.find(contact.thread_id)
        if not (thread and draft.message and draft.turn in ids):
            return
        queued_alone = {queued.turn for queued in self.outbox.of(contact, *get_args(DeliveryState))}
        start = last = ids.index(draft.turn)
        while start and ids[start - 1] not in queued_alone:
            if not _fit_one_mail(turns[start - 1 : last + 1], draft.message.text):
                break
            start -= 1
        if contact.queued_through == draft.turn:  # or else the whole thread would be queued again
            self._contacts.change(contact, queued_through=ids[start - 1] if start else None)
        self._conversations.retract(thread, turns[start : last + 1])

    def schedule(self, kind: str, contact: Contact, seconds: float) -> None:
        """Schedule a job for the contact after this many seconds, or move the one there is."""
        self._home.worker.queue(Job(kind, CHANNELS, contact.id, seconds, can_hurry=False))

    def turns_by_key(self, contact: Contact) -> dict[str, str]:
        """Map the key of each message that has been sent to the id of its turn."""
        return {queued.key: queued.turn for queued in self.outbox.of(contact, *_POSSIBLY_SENT)}

    def _queue_new_turns(
        self, channel: Channel, contact: Contact, fresh_replies: Mapping[str, str]
    ) -> None:
        """Add to the outbox the shop's turns after the last one that was queued."""
        self._conversations.transcript(contact.thread_id, contact.customer_id)  # expires a hand-off
        with self._home.locks.hold("thread", contact.thread_id):
            turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
            proposal_id = self._conversations.waiting_for(contact.owner, contact.thread_id).asked
        shop_turns = _shop_turns(turns)
        ids = [turn.turn_id for turn in shop_turns]
        last_of_the_agent = next((turn for turn in reversed(shop_turns) if turn.name is None), None)
        start = ids.index(contact.queued_through) + 1 if contact.queued_through in ids else 0
        new_turns = shop_turns[start:]
        if self._contacts.route(contact).get(STAFF_ONLY):
            for turn in new_turns:
                message = Outgoing(turn.text, by_staff=True)
                staff_parts = channel.parts(message) if turn.name == STAFF else []
                self.outbox.add(contact, turn.turn_id, staff_parts, "waiting")
            return
        # A quote goes in the mail that asks again, so that whoever answers that one has seen it.
        merges_quotes = channel.limits.has_signatures and last_of_the_agent in new_turns
        quotes = [turn for turn in new_turns if merges_quotes and QUOTES_CUSTOMER in turn.trace]
        for turn in new_turns:
            if turn in quotes:
                continue
            reply_id = turn.turn_id
            message = Outgoing(fresh_replies.get(reply_id, turn.text), by_staff=turn.name == STAFF)
            if turn is last_of_the_agent and quotes:
                message = Outgoing("\n\n".join([*(quote.text for quote in quotes), message.text]))
                if new_turns[-1] in quotes:
                    reply_id = new_turns[-1].turn_id  # so that the quote counts as queued too
            if turn is last_of_the_agent and proposal_id:
                message = replace(message, buttons=self._buttons(contact, proposal_id))
            parts = channel.parts(message)
            if turn is last_of_the_agent:
                parts += self._hand_off_parts(channel, contact)
            needs_approval = channel.limits.needs_approval and turn.name not in (STAFF, NOTICE)
            state: DeliveryState = "draft" if needs_approval else "waiting"
            self.outbox.add(contact, reply_id, parts, state)

    def _buttons(self, contact: Contact, proposal_id: str) -> dict[str, str]:
        language = self._conversations.language(self._conversations.get(contact.thread_id))
        yes, no = button_label(True, language), button_label(False, language)
        return {f"yes:{proposal_id}": yes.capitalize(), f"no:{proposal_id}": no.capitalize()}

    def _hand_off_parts(self, channel: Channel, contact: Contact) -> list[Outgoing]:
        """Return a note and a transfer for the channel's staff, if a hand-off is waiting."""
        ticket = hand_off_of(self._tickets.of(contact.owner), contact.thread_id)
        if not (channel.limits.has_own_staff and ticket and ticket.hand_off == "waiting"):
            return []
        snapshot = self._memory.reader.snapshot(contact.owner)
        facts = [] if snapshot.consent.off else [f for f in snapshot.facts if not f.ended]
        facts = sorted(facts, key=lambda fact: (not fact.pinned, -fact.importance))
        fact_lines = [
            f"- {text}" for text in dict.fromkeys(f.text for f in facts[:FACTS_IN_A_NOTE])
        ]
        lines = [" · ".join(filter(None, (ticket.id, ticket.order_id))), *ticket.notes]
        if fact_lines:
            lines += ["", self._languages.shop.text("ticket.remembered"), *fact_lines]
        note = channel.parts(Outgoing("\n".join(lines), kind="note"))
        return [*(note if channel.limits.has_notes else ()), Outgoing("", kind="hand_off")]

    def _send(self, channel: Channel, queued: OutboxMessage) -> bool:
        """Send one message. Return False if it will be retried, so that later ones must wait."""
        contact, message = self._contacts.get(queued.contact.id), queued.message
        if contact is None or message is None:
            return False
        may_repeat = channel.limits.ignores_duplicates or message.kind != "message"
        if queued.state == "sending" and not may_repeat:
            return self._give_up(queued, "unsure", Message("error.outbox.stopped"))
        if message.kind == "message" and (why := self._why_closed(channel, contact)):
            return self._give_up(queued, "held", why)
        self.outbox.move(queued, "sending", tries=queued.tries + 1)
        queued = replace(queued, state="sending")
        try:
            key = channel.send(self._contacts.route(contact), message, queued.key)
        except ClosedChannelError as error:
            return self._give_up(
                queued, "held" if message.kind == "message" else "failed", message_of(error)
            )
        except ChannelError as error:
            is_unsure = isinstance(error, UnsureChannelError)
            is_retryable = isinstance(error, BusyChannelError) or (is_unsure and may_repeat)
            if is_retryable and queued.tries + 1 < TRIES:
                self.schedule(SEND, contact, FIRST_WAIT_SECONDS * 3**queued.tries)
                self.outbox.move(queued, "waiting", self._languages.shop.show(message_of(error)))
                return False
            return self._give_up(queued, "unsure" if is_unsure else "failed", message_of(error))
        self._record_sent(channel, contact, message)
        self.outbox.move(queued, "sent", key=key or queued.key)
        return True

    def _record_sent(self, channel: Channel, contact: Contact, message: Outgoing) -> None:
        """Count a sent message or record a transfer, and schedule what follows it up."""
        if message.kind == "hand_off":
            self._record_hand_off(contact)
            if channel.limits.staff_sessions_lapse:
                self.schedule(WATCH, contact, WATCH_SECONDS)
        elif message.kind == "message":
            self._contacts.change(contact, sent_since=contact.sent_since + 1)
            if channel.limits.resolves_after:
                self.schedule(RESOLVE, contact, channel.limits.resolves_after.total_seconds())

    def _why_closed(self, channel: Channel, contact: Contact) -> str | None:
        """Return why the channel accepts no message for this contact now, or None if it does."""
        limits, now = channel.limits, self._home.clock()
        if (
            limits.most_replies_per_message
            and contact.sent_since >= limits.most_replies_per_message
        ):
            return Message("error.outbox.too_many", count=limits.most_replies_per_message)
        if limits.reply_window and now - (contact.heard_at or now) > limits.reply_window:
            return Message("error.outbox.too_late", count=limits.reply_window // timedelta(hours=1))
        return None

    def _record_hand_off(self, contact: Contact) -> None:
        """Record a transfer, and end our own hand-off, as the channel now tracks who answers."""
        self._arrivals.leave_to_staff(contact)
        if ticket := hand_off_of(self._tickets.of(contact.owner), contact.thread_id):
            remark = self._languages.shop.text("ticket.handed_over")
            self._tickets.add_remark(ticket, contact.channel, remark)
            self._tickets.change(ticket, spoke_last="staff")
            self._hand_offs.give_back(ticket)

    def _give_up(self, queued: OutboxMessage, state: DeliveryState, why: str) -> bool:
        """Stop trying a message, and notify staff. Return True, so that later ones are sent."""
        log.warning("A message by %s is %s: %s", queued.contact.channel, state, why)
        self._notify_staff(queued)
        self.outbox.move(queued, state, self._languages.shop.show(why))
        return True

    def _notify_staff(self, queued: OutboxMessage) -> None:
        """Open a ticket about an undelivered message.

        A notice about a ticket gets none, or closing one ticket would always open another.
        """
        contact = queued.contact
        turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
        if not any(_is_a_ticket_notice(turn) for turn in turns if turn.turn_id == queued.turn):
            self._tickets.open(contact.caller, "question", Message("ticket.undelivered"), None)


def was_handed_over(ticket: Ticket) -> bool:
    """Whether the ticket is with its channel's own staff, as a remark by that channel shows."""
    threads = map(channel_of, (ticket.thread_id, ticket.current_thread))
    channels = {channel for channel, _ in filter(None, threads)}
    authors = [remark["by"] for remark in ticket.remarks if remark["by"] in (*channels, RELAY)]
    return bool(authors) and authors[-1] != RELAY


def _shop_turns(turns: Sequence[SavedTurn]) -> list[SavedTurn]:
    """Return the turns that it is for us to send."""
    return [turn for turn in turns if turn.role != "user" and SENT_ON_CHANNEL not in turn.trace]


def _fit_one_mail(turns: Sequence[SavedTurn], text: str) -> bool:
    """Whether the mail `text` may be made of these turns: one reply, and quotes."""
    replies = [turn for turn in turns if QUOTES_CUSTOMER not in turn.trace]
    return len(replies) <= 1 and turns[0].text in text


def _is_a_ticket_notice(turn: SavedTurn) -> bool:
    return turn.name == NOTICE and "ticket" in turn.trace
