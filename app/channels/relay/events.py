"""Handling the arrivals that are not a customer's: what staff do, and reports on deliveries."""

from collections.abc import Sequence

from regulars.app.channels.channel import Channel, Outgoing
from regulars.app.channels.relay.arrivals import QueuedArrival
from regulars.app.channels.relay.outbox import OutboxMessage
from regulars.app.channels.relay.sending import SENT_ON_CHANNEL, ReplySender, was_handed_over
from regulars.graphs.container import Container
from regulars.llm.messages import STAFF
from regulars.memory.records import Turn, turn_id
from regulars.memory.store.transcripts import OwnReply
from regulars.shop.actions.proposals import Proposal
from regulars.shop.contacts import Contact
from regulars.shop.tickets.ticket import Ticket


class EventHandler:
    """Keeps the transcript, proposals and tickets in step with what happens on a channel."""

    def __init__(self, container: Container, sending: ReplySender) -> None:
        self._memory = container.memory
        self._changes = container.changes
        self._tickets = container.tickets
        self._staff_requests = container.staff_requests
        self._sending = sending

    def handle(
        self,
        channel: Channel,
        contact: Contact,
        event: QueuedArrival,
        queue: Sequence[QueuedArrival],
    ) -> None:
        """Handle one event of the `queue`: a staff message, a takeover, a close or a delivery."""
        arrival, kind = event.arrival, event.arrival.kind
        if kind in ("from_staff", "delivered") and self._sending.recognise_own_message(
            channel, contact, arrival
        ):
            return
        if kind == "from_staff":
            staff_turn = Turn(turn_id(contact.id, event.id), "assistant", arrival.text, name=STAFF)
            self._sending.record(contact, staff_turn, OwnReply((), {SENT_ON_CHANNEL: channel.name}))
        elif kind == "lost":
            self._handle_loss(channel, contact, key=arrival.text)
        elif kind == "ended":
            for ticket in self.handed_over(contact):
                self.close_unless_undecided(ticket)
        if arrival.takes_over and all(queued.arrival.kind != "ended" for queued in queue):
            transfer = [Outgoing("", kind="hand_off")]
            self._sending.outbox.add(contact, event.id, transfer, "waiting", is_a_turn=False)
        for proposal in self._changes.unanswered(contact.caller):
            # The next yes may be meant for staff or another bot, unless that bot wrote earlier.
            is_later = kind == "delivered" and event.at >= proposal.proposed_at
            if is_later or kind in ("taken", "from_staff"):
                self._changes.decline(proposal)

    def is_taken(self, channel: Channel, contact: Contact, queue: Sequence[QueuedArrival]) -> bool:
        """Whether the channel's staff have the conversation, or are just being given it."""
        unsent = self._sending.outbox.of(contact, "waiting", "sending")
        if any(queued.message and queued.message.kind == "hand_off" for queued in unsent):
            return True
        arrivals = [queued.arrival for queued in queue]
        return any(arrival.kind in ("taken", "aside") for arrival in arrivals) or any(
            not self._sending.recognise_own_message(channel, contact, arrival)
            for arrival in arrivals
            if arrival.takes_over
        )

    def handed_over(self, contact: Contact) -> list[Ticket]:
        """Return the open tickets of the contact's thread that the channel's own staff have."""
        return [
            ticket
            for ticket in self._tickets.of(contact.owner)
            if (ticket.status, ticket.current_thread) == ("open", contact.thread_id)
            and was_handed_over(ticket)
        ]

    def close_unless_undecided(self, ticket: Ticket) -> None:
        """Close a ticket that the channel's staff are done with, unless it has an open request."""
        if not self._staff_requests.undecided(ticket):
            self._tickets.close(ticket)

    def _handle_loss(self, channel: Channel, contact: Contact, key: str) -> None:
        """Show staff a message that was not delivered. If it asked for a yes, none counts."""
        lost = self._sending.sent_as(contact, key)
        if lost is None:
            return
        asked = self._asked_by(lost)
        for proposal in self._changes.unanswered(contact.caller):
            if proposal in asked:
                self._changes.decline(proposal)
        self._sending.hold_undelivered(channel, lost, asked[0].id if asked else None)

    def _asked_by(self, message: OutboxMessage) -> list[Proposal]:
        """Return the proposals that a message asked about, first or again."""
        contact = message.contact
        turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
        is_the_agents = any(turn.turn_id == message.turn and turn.name is None for turn in turns)
        still_open = self._changes.unanswered(contact.caller) if is_the_agents else []
        return [
            proposal
            for proposal in self._changes.proposals.of(contact.owner)
            if proposal.asked_in == message.turn
            or (proposal in still_open and proposal.proposed_at <= message.at)
        ]
