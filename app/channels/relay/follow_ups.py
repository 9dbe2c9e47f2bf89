"""The jobs that look at a conversation again once it has gone quiet."""

from regulars.app.channels.channel import Channel, Outgoing
from regulars.app.channels.relay.events import EventHandler
from regulars.app.channels.relay.outbox import FOR_STAFF
from regulars.app.channels.relay.sending import (
    RELAY,
    SENT_ON_CHANNEL,
    WATCH_SECONDS,
    ReplySender,
)
from regulars.graphs.container import Container
from regulars.shop.contacts import RESOLVE, WATCH, Contacts


class FollowUps:
    """Closes what the agent has finished, and takes back what a channel's staff let lapse."""

    def __init__(
        self, container: Container, contacts: Contacts, sending: ReplySender, events: EventHandler
    ) -> None:
        self._memory = container.memory
        self._tickets = container.tickets
        self._languages = container.languages
        self._contacts = contacts
        self._sending = sending
        self._events = events

    def resolve(self, channel: Channel, contact_id: str) -> None:
        """Close the conversation on its channel. While staff have work in it, look again later."""
        contact, wait = self._contacts.get(contact_id), channel.limits.resolves_after
        if contact is None or wait is None:
            return
        has_a_ticket = any(
            (ticket.status, ticket.current_thread) == ("open", contact.thread_id)
            for ticket in self._tickets.of(contact.owner)
        )
        if has_a_ticket or self._sending.outbox.of(contact, *FOR_STAFF):
            self._sending.schedule(RESOLVE, contact, wait.total_seconds())
        else:
            channel.send(self._contacts.route(contact), Outgoing("", kind="resolve"), contact.id)

    def watch(self, channel: Channel, contact_id: str) -> None:
        """See whether the channel's staff still have the conversation that they were handed.

        Once they do not, its ticket is closed if they answered, and otherwise is the console's.
        """
        contact = self._contacts.get(contact_id)
        tickets = self._events.handed_over(contact) if contact else []
        if not (contact and tickets):
            return
        if channel.is_with_staff(self._contacts.route(contact)):
            self._sending.schedule(WATCH, contact, WATCH_SECONDS)
            return
        turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
        for ticket in tickets:
            if any(SENT_ON_CHANNEL in turn.trace and turn.at >= ticket.opened_at for turn in turns):
                self._events.close_unless_undecided(ticket)
            else:
                text = self._languages.shop.text
                self._tickets.add_note(ticket, text("ticket.session_lapsed"))
                self._tickets.add_remark(ticket, RELAY, text("ticket.taken_back"))
                self._tickets.change(ticket, spoke_last="customer")
