"""Writing to a ticket's customer, in whichever conversation they were last."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import uuid4

from langchain_core.messages import AIMessage, HumanMessage

from regulars.agent.language import language_in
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
from regulars.text.words import Language

NOTICE = "notice"
"""The name on a turn in which code says what staff have done."""
THREADS_CONSIDERED = 20
CHANNEL_IN_USE = timedelta(hours=48)


class Messenger:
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
        self._is_reached = Contacts(home).is_reached_in

    def can_reach(self, ticket: Ticket) -> bool:
        """A customer can always be written to, and a guest while their conversation lasts."""
        return bool(ticket.customer_id or self.thread_for(ticket))

    def thread_for(self, ticket: Ticket) -> Thread | None:
        """The thread in which they wait for staff just now, or else their latest.

        A ticket from a marketplace stays there, and no other goes there. One from a channel stays
        there while they use it, since a channel tells them of a reply and the web chat cannot.
        """
        threads, now = self._home.threads, self._home.clock()
        own = threads.get(ticket.current_thread)
        found = []
        if own and own.owner == ticket.owner and self._is_reached(own.id):
            idle = now - own.active_at
            is_waiting = ticket.holds_thread and idle < timedelta(minutes=self._hand_offs.minutes)
            is_in_use = channel_of(own.id) and idle < CHANNEL_IN_USE
            if is_waiting or is_in_use or own.id.startswith(DRAFT_THREAD):
                return own
            found.append(own)
        if ticket.customer_id:
            others = threads.newest_first(ticket.customer_id, THREADS_CONSIDERED)
            found += [
                t for t in others if not t.id.startswith(DRAFT_THREAD) and self._is_reached(t.id)
            ]
        return max(found, key=lambda thread: thread.active_at, default=None)

    def story(self, ticket: Ticket) -> list[SavedTurn]:
        """The ticket's own conversation, and any other from where it has come into that one."""
        if not ticket.owner:
            return []
        threads = {ticket.thread_id}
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
        """Send staff's words. False if they have been sent before, under the same `key`."""
        message = AIMessage(text, id=digest(key, text), name=STAFF)
        with self._reaching(ticket) as thread:
            if not self._conversations.post(thread, message, {"ticket": ticket.id, "by": by}):
                return False
            self._home.threads.mark(thread.id, unread=True)
            self._tickets.add_reply(ticket, text)
            self._hand_offs.answered(ticket, thread.id, text)
            return True

    def announce(self, ticket: Ticket, words: Callable[[Language], str], key: str) -> str:
        """Say what staff have done, once for each `key`, and give the words if they were said.

        It asks nothing, so it leaves the thread's messages, and any question in them, as they are.
        """
        if not self.can_reach(ticket):
            return ""
        with self._reaching(ticket) as thread:
            text = words(self._language(ticket, thread))
            turn = Turn(turn_id(ticket.id, key), "assistant", text, name=NOTICE)
            self._conversations.send_out(thread.id)
            last = OwnReply((), {"ticket": ticket.id})
            if not self._memory.conversations.save_turns(
                thread.owner, thread.id, [turn], last=last
            ):
                return ""
            self._home.threads.mark(thread.id, unread=True)
            return text

    @contextmanager
    def _reaching(self, ticket: Ticket) -> Iterator[Thread]:
        """The thread to write in, locked. A customer who has deleted theirs gets a new one."""
        with self._home.locks.hold("reach", ticket.owner):
            known = self.thread_for(ticket)
            thread_id = known.id if known else str(uuid4())
            with self._home.locks.hold("thread", thread_id):
                is_erased = not self._tickets.get(ticket.id).owner
                if not known and ticket.customer_id and not is_erased:
                    self._home.threads.enter(thread_id, ticket.customer_id)
                thread = self._home.threads.get(thread_id)
                if thread is None or thread.owner != ticket.owner:
                    raise InputError(f"The conversation of {ticket.id} has been deleted.")
                yield thread

    def _language(self, ticket: Ticket, thread: Thread) -> Language:
        """That of the thread; or else of their other words, of the ticket, or of their orders."""
        snapshot = self._memory.reader.snapshot(ticket.owner)
        turns = sorted(snapshot.turns, key=lambda turn: turn.thread_id == thread.id)
        said = [] if ticket.is_one_request else list(ticket.notes[:1])
        said += [fact.quote for fact in snapshot.facts]
        said += [turn.text for turn in turns if turn.role == "user"]
        orders = self._orders.copies_of(ticket.owner)
        return language_in([HumanMessage(words) for words in said[-20:]], orders)
