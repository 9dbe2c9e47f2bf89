"""Handling the arrivals that are not a customer's: what staff do, and reports on deliveries."""

from regulars.app.channels.channel import Channel
from regulars.app.channels.relay.arrivals import QueuedArrival
from regulars.app.channels.relay.sending import SENT_ON_CHANNEL, ReplySender, was_handed_over
from regulars.graphs.container import Container
from regulars.llm.messages import STAFF
from regulars.memory.records import Turn, turn_id
from regulars.memory.store.transcripts import OwnReply
from regulars.shop.contacts import Contact


class EventHandler:
    """Keeps the transcript, proposals and tickets in step with what happens on a channel."""

    def __init__(self, container: Container, sending: ReplySender) -> None:
        self._changes = container.changes
        self._tickets = container.tickets
        self._staff_requests = container.staff_requests
        self._sending = sending

    def handle(self, channel: Channel, contact: Contact, event: QueuedArrival) -> None:
        """Handle a staff message, a takeover, a close or a delivery."""
        kind, text = event.arrival.kind, event.arrival.text
        if kind in ("from_staff", "delivered") and self._sending.recognise_own_message(
            channel, contact, text
        ):
            return
        if kind == "from_staff":
            staff_turn = Turn(turn_id(contact.id, event.id), "assistant", text, name=STAFF)
            self._sending.record(contact, staff_turn, OwnReply((), {SENT_ON_CHANNEL: channel.name}))
        elif kind == "lost":
            self._sending.hold_undelivered(channel, contact, text)
        for proposal in self._changes.unanswered(contact.caller):
            # The next yes may be meant for staff or another bot, unless that bot wrote earlier.
            is_later = kind == "delivered" and event.at >= proposal.proposed_at
            if is_later or kind in ("taken", "from_staff"):
                self._changes.decline(proposal)
        if kind != "ended":
            return
        for ticket in self._tickets.of(contact.owner):
            is_here = ticket.current_thread == contact.thread_id
            if is_here and was_handed_over(ticket) and not self._staff_requests.undecided(ticket):
                self._tickets.close(ticket)
