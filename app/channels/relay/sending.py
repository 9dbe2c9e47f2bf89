"""From a channel's thread to the channel: what the shop adds to it goes out once, in order.

The transcript says what there is to send, so a kill between a turn and the outbox loses nothing.
"""

import logging
from collections.abc import Mapping
from dataclasses import replace

from regulars.agent.consent.answers import WORDS
from regulars.app.channels.channel import (
    STAFF_ONLY,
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
from regulars.memory.records import SavedTurn
from regulars.shop.caller import Caller
from regulars.shop.contacts import CHANNELS, SEND, Contact, Contacts
from regulars.shop.tickets.hand_offs import hand_off_of
from regulars.storage.work.jobs import Job

log = logging.getLogger(__name__)

SAID_THERE = "via"
"""The key in the trace of a turn that the channel's own staff wrote, and so is not to be sent."""
QUOTES_THEM = "quotes"
"""The key in the trace of a notice that quotes what came with an answer, and is no part of it."""
HANDED_OVER = "Handed to the channel's own staff · 已转给渠道的人工客服"
TRIES = 6
FIRST_WAIT_SECONDS = 5
FACTS_IN_A_NOTE = 20

_GONE: tuple[DeliveryState, ...] = ("sending", "unsure", "sent")
_UNDELIVERED = "A reply has not reached them. See the outbox · 有回复未送达，请查看发件箱"


class Sending:
    def __init__(self, container: Container, contacts: Contacts, arrivals: Arrivals) -> None:
        self._home = container.home
        self._memory = container.memory
        self._conversations = container.conversations
        self._tickets = container.tickets
        self._hand_offs = container.hand_offs
        self._contacts = contacts
        self._arrivals = arrivals
        self.outbox = Outbox(container.home, contacts)

    def run(self, channel: Channel, contact_id: str, live: Mapping[str, str] | None = None) -> None:
        """Queue the thread's new turns, and send what waits.

        `live` are replies as they were written, which may name what the transcript has forgotten.
        """
        with self._home.locks.hold("sending", contact_id):
            if (contact := self._contacts.get(contact_id)) is None:
                return
            self._queue_new_turns(channel, contact, live or {})
            for departure in self.outbox.of(contact, "sending", "waiting"):
                if not self._send(channel, departure):
                    return
            ticket = hand_off_of(self._tickets.of(contact.owner), contact.thread_id)
            if ticket and ticket.holds_thread and ticket.waiting_since:
                waited = (self._home.clock() - ticket.waiting_since).total_seconds()
                self._again(contact, max(self._hand_offs.minutes * 60 - waited, 0) + 1)

    def was_lost(self, channel: Channel, contact: Contact, key: str) -> None:
        """Hold again a message that the channel accepted, and then could not deliver."""
        turns = {
            turn.sources[0]: turn for turn in self._memory.reader.snapshot(contact.owner).turns
        }
        for one in self.outbox.of(contact, "sent"):
            if one.key == key and one.turn in turns:
                parts = channel.parts(Outgoing(turns[one.turn].text))
                self.outbox.take_back(one, parts[min(one.part, len(parts) - 1)], "not delivered")
                self._tell_staff(one)

    def take_echo(self, channel: Channel, contact: Contact, text: str) -> bool:
        """Whether a message to the customer is one that we sent. If so, it has surely arrived."""
        words = text.split()
        for one in self.outbox.of(contact, "unsure"):
            if one.message and one.message.text.split() == words:
                self.outbox.move(one, "sent")
        sent = {one.turn for one in self.outbox.of(contact, *_GONE)}
        turns = [
            t for t in self._memory.reader.snapshot(contact.owner).turns if t.sources[0] in sent
        ]
        for turn in turns:
            ours = [part.text.split() for part in channel.parts(Outgoing(turn.text))]
            # It may have gone out with words that the transcript has forgotten.
            ends_alike = turn.redacted and text.splitlines()[-1:] == turn.text.splitlines()[-1:]
            if words in ours or ends_alike:
                return True
        return False

    def turns_by_key(self, contact: Contact) -> dict[str, str]:
        """The turns that have gone out, by the keys of their parts."""
        return {one.key: one.turn for one in self.outbox.of(contact, *_GONE)}

    def _queue_new_turns(self, channel: Channel, contact: Contact, live: Mapping[str, str]) -> None:
        self._conversations.transcript(contact.thread_id, contact.customer_id)  # a wait may end
        with self._home.locks.hold("thread", contact.thread_id):
            turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
            asked = self._conversations.waiting_for(contact.owner, contact.thread_id).asked
        ours = [turn for turn in turns if turn.role != "user" and SAID_THERE not in turn.trace]
        ids = [turn.sources[0] for turn in ours]
        last_of_the_agent = next((turn for turn in reversed(ours) if turn.name is None), None)
        start = ids.index(contact.queued_through) + 1 if contact.queued_through in ids else 0
        new = ours[start:]
        if self._contacts.route(contact).get(STAFF_ONLY):
            for turn in new:
                typed = channel.parts(Outgoing(turn.text)) if turn.name == STAFF else []
                self.outbox.add(contact, turn.sources[0], typed, "waiting")
            return
        # A quote goes in the mail that asks again, so that whoever answers that one has seen it.
        joins = channel.limits.has_signatures and last_of_the_agent in new
        quotes = [turn for turn in new if joins and QUOTES_THEM in turn.trace]
        for turn in new:
            if turn in quotes:
                continue
            name = turn.sources[0]
            message = Outgoing(live.get(name, turn.text))
            if turn is last_of_the_agent and quotes:
                message = Outgoing("\n\n".join([*(one.text for one in quotes), message.text]))
                if new[-1] in quotes:
                    name = new[-1].sources[0]  # so that the quote counts as queued too
            if turn is last_of_the_agent and asked:
                message = replace(message, buttons=self._buttons(contact, asked))
            parts = channel.parts(message)
            if turn is last_of_the_agent:
                parts += self._handing_off(channel, contact)
            needs_approval = channel.limits.needs_approval and turn.name not in (STAFF, NOTICE)
            state: DeliveryState = "draft" if needs_approval else "waiting"
            self.outbox.add(contact, name, parts, state)

    def _buttons(self, contact: Contact, proposal_id: str) -> dict[str, str]:
        language = self._conversations.language(self._conversations.get(contact.thread_id))
        yes, no = WORDS[language]
        return {f"yes:{proposal_id}": yes.capitalize(), f"no:{proposal_id}": no.capitalize()}

    def _handing_off(self, channel: Channel, contact: Contact) -> list[Outgoing]:
        """The note and the transfer, if the turn has handed off and the channel has staff."""
        ticket = hand_off_of(self._tickets.of(contact.owner), contact.thread_id)
        if not (channel.limits.has_staff and ticket and ticket.hand_off == "waiting"):
            return []
        snapshot = self._memory.reader.snapshot(contact.owner)
        facts = [] if snapshot.consent.off else [f for f in snapshot.facts if not f.ended]
        facts = sorted(facts, key=lambda fact: (not fact.pinned, -fact.importance))
        known = [f"- {text}" for text in dict.fromkeys(f.text for f in facts[:FACTS_IN_A_NOTE])]
        lines = [" · ".join(filter(None, (ticket.id, ticket.order_id))), *ticket.notes]
        if known:
            lines += ["", "What we remember · 记忆:", *known]
        note = channel.parts(Outgoing("\n".join(lines), kind="note"))
        return [*(note if channel.limits.has_notes else ()), Outgoing("", kind="hand_off")]

    def _send(self, channel: Channel, one: OutboxMessage) -> bool:
        """Whether the next may follow. If not, this one is to be tried again later."""
        contact, message = self._contacts.get(one.contact.id), one.message
        if contact is None or message is None:
            return False
        may_repeat = channel.limits.drops_repeats or message.kind != "message"
        if one.state == "sending" and not may_repeat:
            return self._give_up(one, "unsure", "the server stopped while sending it")
        if message.kind == "message" and (why := self._is_closed(channel, contact)):
            return self._give_up(one, "held", why)
        self.outbox.move(one, "sending", tries=one.tries + 1)
        one = replace(one, state="sending")
        try:
            key = channel.send(self._contacts.route(contact), message, one.key)
        except ClosedChannelError as error:
            return self._give_up(one, "held" if message.kind == "message" else "failed", str(error))
        except ChannelError as error:
            is_unsure = isinstance(error, UnsureChannelError)
            is_passing = isinstance(error, BusyChannelError) or (is_unsure and may_repeat)
            if is_passing and one.tries + 1 < TRIES:
                self._again(contact, FIRST_WAIT_SECONDS * 3**one.tries)
                self.outbox.move(one, "waiting", str(error))
                return False
            return self._give_up(one, "unsure" if is_unsure else "failed", str(error))
        if message.kind == "hand_off":
            self._handed_off(contact)
        elif message.kind == "message":
            self._contacts.change(contact, sent_since=contact.sent_since + 1)
        self.outbox.move(one, "sent", key=key or one.key)
        return True

    def _is_closed(self, channel: Channel, contact: Contact) -> str | None:
        limits, now = channel.limits, self._home.clock()
        if limits.most_replies and contact.sent_since >= limits.most_replies:
            return f"{limits.most_replies} messages have been sent since they last wrote"
        if limits.within and now - (contact.heard_at or now) > limits.within:
            return f"they last wrote over {limits.within.total_seconds() / 3600:g} hours ago"
        return None

    def _handed_off(self, contact: Contact) -> None:
        """From here on the channel says whose the conversation is."""
        self._arrivals.leave_to_staff(contact)
        if ticket := hand_off_of(self._tickets.of(contact.owner), contact.thread_id):
            self._tickets.add_remark(ticket, contact.channel, HANDED_OVER)
            self._tickets.change(ticket, spoke_last="staff")
            self._hand_offs.give_back(ticket)

    def _give_up(self, one: OutboxMessage, state: DeliveryState, why: str) -> bool:
        log.warning("A message by %s is %s: %s", one.contact.channel, state, why)
        self._tell_staff(one)
        self.outbox.move(one, state, why)
        return True

    def _tell_staff(self, one: OutboxMessage) -> None:
        """On a ticket, unless it only told of one, which would open another at every close."""
        contact = one.contact
        turns = self._memory.reader.transcript(contact.owner, contact.thread_id)
        if not any(_tells_of_a_ticket(turn) for turn in turns if turn.sources[0] == one.turn):
            caller = Caller(contact.customer_id, contact.thread_id)
            self._tickets.open(caller, "question", _UNDELIVERED, None)

    def _again(self, contact: Contact, seconds: float) -> None:
        self._home.worker.queue(Job(SEND, CHANNELS, contact.id, seconds, can_hurry=False))


def _tells_of_a_ticket(turn: SavedTurn) -> bool:
    return turn.name == NOTICE and "ticket" in turn.trace
