"""Sending staff's replies and notices to a ticket's customer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import uuid4

from langchain_core.messages import AIMessage

from regulars.graphs.conversations import Conversations
from regulars.llm.messages import STAFF
from regulars.memory.records import SavedTurn, Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.memory.store.transcripts import OwnReply
from regulars.shop.contacts import Contacts
from regulars.shop.orders.access import Orders
from regulars.shop.tickets.hand_offs import HandOffs
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.storage.ids import DRAFT_THREAD, channel_of, digest
from regulars.storage.threads import Thread
from regulars.text.locales import Language, Message
from regulars.text.masking import masked

NOTICE = "notice"
"""The `name` of a turn that is an automatic notice, such as that a ticket was closed."""
THREADS_CONSIDERED = 20
CHANNEL_IN_USE = timedelta(hours=48)
"""How long after its last activity a channel's thread is preferred to newer threads."""


def check_reply(text: str) -> None:
    """Raise `InputError` if what staff have typed cannot be sent just as it is."""
    if not text.strip():
        raise InputError(Message("error.ticket.empty_reply"))
    if masked(text, only_numbers=True) != text:
        raise InputError(Message("error.ticket.would_be_masked"))


class Messenger:
    """Chooses the thread in which to reach a ticket's customer, and writes to it."""

    def __init__(
        self,
        home: Home,
        memory: MemoryService,
        conversations: Conversations,
        orders: Orders,
        tickets: Tickets,
        hand_offs: HandOffs,
    ) -> None:
        self._home = home
        self._memory = memory
        self._conversations = conversations
        self._orders = orders
        self._tickets = tickets
        self._hand_offs = hand_offs
        self._is_reached = Contacts(home).delivers_to_customer

    def can_reach(self, ticket: Ticket) -> bool:
        """Whether we can write to them: to a customer always, to a guest while a thread lasts."""
        return bool(ticket.customer_id or self.thread_for(ticket))

    def thread_for(self, ticket: Ticket) -> Thread | None:
        """Return the thread in which the customer is waiting for staff, or else their latest.

        A ticket from a marketplace thread stays in it, and no other ticket goes there. A ticket
        from a channel stays there while the channel is in use, since a channel notifies the
        customer of a reply and the web chat cannot.
        """
        threads, now = self._home.threads, self._home.clock()
        current = threads.get(ticket.current_thread)
        candidates = []
        if current and current.owner == ticket.owner and self._is_reached(current.id):
            idle = now - current.active_at
            is_waiting = ticket.holds_thread and idle < timedelta(minutes=self._hand_offs.minutes)
            is_in_use = channel_of(current.id) and idle < CHANNEL_IN_USE
            if is_waiting or is_in_use or current.id.startswith(DRAFT_THREAD):
                return current
            candidates.append(current)
        if ticket.customer_id:
            others = threads.newest_first(ticket.customer_id, THREADS_CONSIDERED)
            candidates += [
                t for t in others if not t.id.startswith(DRAFT_THREAD) and self._is_reached(t.id)
            ]
        return max(candidates, key=lambda thread: thread.active_at, default=None)

    def ticket_transcript(self, ticket: Ticket) -> list[SavedTurn]:
        """Return the turns that staff see on a ticket.

        They are those of its own threads, and those of any other from the first turn about the
        ticket onwards.
        """
        if not ticket.owner:
            return []
        threads = {ticket.thread_id, *ticket.other_threads}
        channel = channel_of(ticket.thread_id)
        if channel and channel_of(ticket.current_thread) == channel:
            threads.add(ticket.current_thread)  # linking an account moved it to a new thread
        turns = []
        for turn in self._memory.reader.snapshot(ticket.owner).turns:
            if turn.trace.get("ticket") == ticket.id:
                threads.add(turn.thread_id)
            if turn.thread_id in threads:
                turns.append(turn)
        return turns

    def reply(self, ticket: Ticket, text: str, by: str, key: str) -> bool:
        """Post staff's reply. Return False if the same text was already sent under this `key`."""
        message = AIMessage(text, id=digest(key, text), name=STAFF)
        with self._locked_thread(ticket) as thread:
            if not self._conversations.post(thread, message, {"ticket": ticket.id, "by": by}):
                return False
            self._home.threads.mark(thread.id, unread=True)
            self._tickets.add_reply(ticket, text)
            self._hand_offs.answered(ticket, thread.id, text)
            return True

    def announce(self, ticket: Ticket, text_in: Callable[[Language], str], key: str) -> str:
        """Post a notice of what staff did, once for each `key`. Return its text, or "" if unsent.

        `text_in` gives the text in a language. The notice goes only into the transcript, so the
        graph's messages and any pending proposal are left alone.
        """
        if not self.can_reach(ticket):
            return ""
        with self._locked_thread(ticket) as thread:
            orders = self._orders.copies_of(ticket.owner)
            text = text_in(self._conversations.language(thread, orders))
            turn = Turn(turn_id(ticket.id, key), "assistant", text, name=NOTICE)
            self._conversations.queue_channel_delivery(thread.id)
            last = OwnReply((), {"ticket": ticket.id})
            if not self._memory.conversations.save_turns(
                thread.owner, thread.id, [turn], last=last
            ):
                return ""
            self._home.threads.mark(thread.id, unread=True)
            return text

    @contextmanager
    def _locked_thread(self, ticket: Ticket) -> Iterator[Thread]:
        """Lock and yield the thread to write in.

        A customer who has deleted theirs gets a new one.
        """
        with self._home.locks.hold("reach", ticket.owner):
            existing = self.thread_for(ticket)
            thread_id = existing.id if existing else str(uuid4())
            with self._home.locks.hold("thread", thread_id):
                is_erased = not self._tickets.get(ticket.id).owner
                if not existing and ticket.customer_id and not is_erased:
                    self._home.threads.enter(thread_id, ticket.customer_id)
                thread = self._home.threads.get(thread_id)
                if thread is None or thread.owner != ticket.owner:
                    raise InputError(Message("error.ticket.conversation_deleted", ticket=ticket.id))
                yield thread
