"""Expiring guests' conversations, so that the next user of a shared browser cannot read them."""

from datetime import timedelta
from itertools import takewhile

from regulars.graphs.container import Container
from regulars.memory.records import Turn
from regulars.memory.store.transcripts import OwnReply
from regulars.storage.ids import owner_of
from regulars.storage.threads import Thread

VERIFICATION_LASTS = timedelta(hours=1)
"""How long an idle guest keeps access to an order that they have verified."""
ENDED_KNOWN_FOR = timedelta(days=30)
"""How long the id of a thread that a guest has ended is refused."""


class Guests:
    """Expires idle guests' threads, and remembers which threads guests have ended."""

    def __init__(self, container: Container) -> None:
        self._home = container.home
        self._memory = container.memory
        self._conversations = container.conversations
        self._orders = container.orders
        self._tickets = container.tickets

    def current(self, thread: Thread | None) -> Thread | None:
        """Return the thread, after expiring it if its guest verified an order and went idle.

        An expired thread is deleted, and None is returned. If it has a ticket it is emptied
        instead, of all but staff's unread messages.
        """
        if thread is None or not self._has_expired(thread):
            return thread
        if not self._tickets.of(thread.owner):
            self._conversations.clear(thread.id)
            return None
        with self._home.locks.hold("thread", thread.id):
            thread = self._home.threads.get(thread.id)
            if thread and self._has_expired(thread):
                self._empty(thread)
        return thread

    def end(self, thread_id: str) -> None:
        """Refuse a guest's thread from now on, even if its first message is still on its way."""
        self._home.counters.add(f"ended {thread_id}", ENDED_KNOWN_FOR.total_seconds())

    def has_ended(self, thread_id: str) -> bool:
        """Whether a guest has ended the thread.

        Its id must not be used again, since that would show their tickets to whoever used it.
        """
        if self._home.counters.get(f"ended {thread_id}"):
            return True
        is_gone = self._conversations.find(thread_id) is None
        return is_gone and bool(self._tickets.of(owner_of(None, thread_id)))

    def _has_expired(self, thread: Thread) -> bool:
        is_idle = self._home.clock() - thread.active_at > VERIFICATION_LASTS
        return not thread.customer_id and is_idle and self._orders.has_grants(thread.id)

    def _empty(self, thread: Thread) -> None:
        """Delete the thread's turns, except staff's unread ones, and revoke its order access."""
        turns = self._memory.reader.transcript(thread.owner, thread.id)
        self._conversations.copy_transcript_to_tickets(thread)
        unread = [*takewhile(lambda turn: thread.unread and "ticket" in turn.trace, turns[::-1])]
        self._memory.conversations.drop_thread(thread.owner, thread.id, everything=True)
        self._home.checkpointer.delete_thread(thread.id)
        for turn in reversed(unread):
            copy = Turn(turn.turn_id, turn.role, turn.text, turn.at, turn.name)
            last = OwnReply((), turn.trace)
            self._memory.conversations.save_turns(thread.owner, thread.id, [copy], last=last)
        self._orders.revoke(thread.id)  # last, so that all this is redone after a crash
