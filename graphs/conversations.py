"""Reading and changing threads between runs: posting to them, ending, deleting and scrubbing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage, RemoveMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple

from regulars.agent.consent.approval import with_stored_reasons
from regulars.agent.language import LanguageChooser
from regulars.agent.metadata import MEMORY_NOTICE_GIVEN
from regulars.graphs.guard.graph import GuardedGraph
from regulars.graphs.guard.internals import is_ours
from regulars.llm.messages import text_of
from regulars.memory.records import SavedTurn, Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.memory.store.transcripts import OwnReply
from regulars.shop.actions.changes import CHECK, Changes
from regulars.shop.contacts import CHANNELS, SEND, Contacts
from regulars.shop.orders.shop import Order
from regulars.shop.photos.store import PhotoStore
from regulars.shop.tickets.hand_offs import HandOffs, hand_off_of
from regulars.shop.tickets.store import NOTIFY, Tickets
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.storage.ids import channel_of, validate_id
from regulars.storage.keys.sealed_rows import has_rows
from regulars.storage.threads import Thread
from regulars.storage.work.jobs import Job
from regulars.text.locales import Language, Message


@dataclass(frozen=True)
class WaitingFor:
    """What a thread is waiting for: the customer's yes or no, or staff."""

    asked: str | None
    """The id of the proposal that awaits the customer's answer."""
    asked_in: str | None
    """The id of the turn that first asked about that proposal."""
    with_staff: bool


class Conversations:
    """Finds threads, and changes them from outside a run."""

    def __init__(
        self,
        home: Home,
        memory: MemoryService,
        graph: GuardedGraph,
        changes: Changes,
        tickets: Tickets,
        hand_offs: HandOffs,
        photo_store: PhotoStore,
        language_chooser: LanguageChooser,
    ) -> None:
        self._home = home
        self._memory = memory
        self._graph = graph
        self._changes = changes
        self._tickets = tickets
        self._hand_offs = hand_offs
        self._photo_store = photo_store
        self._language_chooser = language_chooser
        memory.scrubber.on_scrub(self._scrub)

    def get(self, thread_id: str) -> Thread:
        """Return the thread, or raise `InputError` if there is none."""
        thread = self._home.threads.get(validate_id(thread_id, "thread_id"))
        if thread is None:
            raise InputError(Message("error.console.no_such_thread", id=repr(thread_id)))
        return thread

    def find(self, thread_id: str) -> Thread | None:
        return self._home.threads.get(thread_id)

    def find_own(self, thread_id: str, customer_id: str | None) -> Thread | None:
        """Return the thread, if it exists. Raise `NotYourThreadError` if it is somebody else's."""
        return self._home.threads.check(thread_id, customer_id)

    def newest_first(self, customer_id: str | None = None, most: int | None = None) -> list[Thread]:
        """Return one customer's threads, or with no `customer_id` everybody's."""
        return self._home.threads.newest_first(customer_id, most)

    def transcript(self, thread_id: str, customer_id: str | None) -> list[SavedTurn]:
        """Return the thread's turns, after checking that it is this customer's.

        If a hand-off has waited too long for staff, this expires it and posts an apology first.
        """
        thread = self._home.threads.check(validate_id(thread_id, "thread_id"), customer_id)
        if thread is None:
            return []
        ticket = hand_off_of(self._tickets.of(thread.owner), thread.id)
        if ticket and self._hand_offs.is_overdue(ticket):
            with self._home.locks.hold("thread", thread.id):
                if self._hand_offs.expire(self._tickets.get(ticket.id)):
                    apology = self.language(thread).text("notice.just_missed", ticket=ticket.id)
                    self.post(thread, AIMessage(apology, id=uuid4().hex), {})
        return self._memory.reader.transcript(thread.owner, thread.id)

    def language(self, thread: Thread, orders: Sequence[Order] = ()) -> Language:
        """Return the language in which to write in this thread."""
        return self._language_chooser.for_thread(thread.owner, thread.id, orders=orders)

    def waiting_for(self, owner: str, thread_id: str) -> WaitingFor:
        proposals = self._changes.awaiting(owner, thread_id)
        ticket = hand_off_of(self._tickets.of(owner), thread_id)
        proposal_id, asked_in = (
            (proposals[0].id, proposals[0].asked_in) if proposals else (None, None)
        )
        return WaitingFor(proposal_id, asked_in, bool(ticket and ticket.holds_thread))

    def mark_read(self, thread: Thread) -> None:
        if thread.unread:
            self._home.threads.mark(thread.id, unread=False)

    def end(self, thread_id: str) -> None:
        """Reflect on a customer's thread, or delete a guest's, whose memory ends with it."""
        thread = self.get(thread_id)
        if thread.customer_id is None:
            self.clear(thread.id)
        else:
            self._memory.conversations.end(thread.owner, thread.id)

    def clear(self, thread_id: str) -> None:
        """Delete the thread with its transcript and photos, and all of a guest's memory too."""
        thread = self.get(thread_id)
        with self._home.locks.hold("thread", thread.id):
            is_guest = thread.customer_id is None
            if is_guest:
                self.copy_transcript_to_tickets(thread)
            self._memory.conversations.drop_thread(thread.owner, thread.id, everything=is_guest)
            self._photo_store.keep_only(thread.owner, thread.id, ())
            if is_guest:
                self._delete_guest_data(thread.owner)
            self._remove(thread)

    def copy_transcript_to_tickets(self, thread: Thread) -> None:
        """Copy a guest's transcript onto their open tickets, where staff can still read it."""
        turns = self._memory.reader.transcript(thread.owner, thread.id)
        transcript_text = "\n".join(f"{'>' if t.role == 'user' else '<'} {t.text}" for t in turns)
        for ticket in self._tickets.of(thread.owner):
            if ticket.status == "open" and transcript_text:
                self._tickets.add_remark(ticket, "", transcript_text)

    def remove(self, thread: Thread) -> None:
        """Delete the thread and its checkpoints, once no run is in flight. Its saved turns stay."""
        with self._home.locks.hold("thread", thread.id):
            self._remove(thread)

    def _remove(self, thread: Thread) -> None:
        self._home.threads.check(thread.id, thread.customer_id)
        self._tickets.leave(thread.id)
        self._home.checkpointer.delete_thread(thread.id)
        self._home.threads.remove(thread.id)  # last, or a stranger could claim what is left
        self._home.upkeep.after_dropping_keys()

    def _delete_guest_data(self, guest: str) -> None:
        """Delete a departed guest's jobs, vectors, idle contacts and encryption key.

        The key is kept while rows sealed under it remain, such as a ticket.
        """
        home = self._home
        with home.locks.hold("tickets", guest), self._memory.forgetter.erasing(guest):
            if not has_rows(home.database, guest):
                home.vault.destroy_key(guest)
        home.jobs.drop(guest, but=(NOTIFY, CHECK))
        self._memory.forgetter.purge_vectors(guest)
        Contacts(home).remove_idle(guest)

    def post(self, thread: Thread, message: AIMessage, trace: dict[str, Any]) -> bool:
        """Add a message from the shop to the thread. Return False if it is there already.

        The caller must hold the thread's lock. Pending proposals are declined, since the customer's
        next yes might be meant for this message.
        """
        self.queue_channel_delivery(thread.id)
        turn = Turn(
            turn_id(thread.id, message.id), "assistant", text_of(message), name=message.name
        )
        if not self._memory.conversations.save_turns(
            thread.owner, thread.id, [turn], last=OwnReply((), trace)
        ):
            return False
        for proposal in self._changes.awaiting(thread.owner, thread.id):
            self._changes.decline(proposal)
        if self.is_checkpointed(thread.id):
            config: RunnableConfig = {"configurable": {"thread_id": thread.id}}
            self._graph.update_state(config, {"messages": [message]}, as_node="reflect")
        return True

    def retract(self, thread: Thread, turns: Sequence[SavedTurn]) -> None:
        """Remove replies that were never sent from the transcript and from the model's history."""
        config: RunnableConfig = {"configurable": {"thread_id": thread.id}}
        turn_ids = {turn.turn_id for turn in turns}
        unsent = []
        with self._home.locks.hold("thread", thread.id):
            if self.is_checkpointed(thread.id):
                messages = self._graph.get_state(config).values.get("messages", [])
                unsent = [m for m in messages if turn_id(thread.id, m.id) in turn_ids]
                removals = [RemoveMessage(message.id) for message in unsent]
                self._graph.update_state(config, {"messages": removals}, as_node="reflect")
            told = any(message.response_metadata.get(MEMORY_NOTICE_GIVEN) for message in unsent)
            self._memory.conversations.drop_turns(thread.owner, turns, told=told)

    def queue_channel_delivery(self, thread_id: str) -> None:
        """Queue a job that delivers the thread's new messages, if it belongs to a channel.

        Call this under the thread's lock, before adding the message. The job waits for the lock,
        and survives a crash.
        """
        if channel_and_contact := channel_of(thread_id):
            self._home.worker.queue(Job(SEND, CHANNELS, channel_and_contact[1]))

    def is_checkpointed(self, thread_id: str) -> bool:
        """Whether the thread's messages are in our checkpoints, not a host graph's or server's."""
        saved = self._home.checkpointer.get_tuple({"configurable": {"thread_id": thread_id}})
        return bool(saved and is_ours(saved.checkpoint))

    def _scrub(self, owner: str, thread_id: str) -> None:
        """Remove forgotten text and photos from the thread, and drop its older checkpoints."""
        config: RunnableConfig = {"configurable": {"thread_id": thread_id}}
        with self._home.locks.hold("thread", thread_id):
            kept_turn_ids = {
                turn.turn_id for turn in self._memory.reader.transcript(owner, thread_id)
            }
            self._photo_store.keep_only(owner, thread_id, kept_turn_ids)
            thread = self._home.threads.get(thread_id)
            saved = self._home.checkpointer.get_tuple(config)
            # A host graph's checkpoints are not ours to rewrite.
            if not thread or thread.owner != owner or not saved or not is_ours(saved.checkpoint):
                return
            is_an_expired_guest = not (thread.customer_id or self._has_ticket_or_records(owner))
            if is_an_expired_guest:
                self._delete_guest_data(owner)
                self._remove(thread)
                return
            messages = self._graph.get_state(config).values.get("messages", [])
            scrubbed = self._memory.scrubber.scrubbed(owner, thread_id, messages)
            latest = {message.id: message for message in (*messages, *scrubbed)}
            updates = [with_stored_reasons(m, self._changes.proposals) for m in latest.values()]
            self._graph.update_state(config, {"messages": updates}, as_node="reflect")
            newest = self._home.checkpointer.get_tuple(config)
            try:
                self._home.checkpointer.prune([thread_id])
            except NotImplementedError:
                if newest:
                    self._replace_checkpoints(thread_id, newest)
            self._home.upkeep.after_dropping_keys()

    def _has_ticket_or_records(self, guest: str) -> bool:
        """Whether a guest still has an open ticket or any record in memory."""
        has_a_ticket = any(ticket.status == "open" for ticket in self._tickets.of(guest))
        return has_a_ticket or bool(self._memory.reader.snapshot(guest).records)

    def _replace_checkpoints(self, thread_id: str, newest: CheckpointTuple) -> None:
        """Keep only the newest checkpoint, in a host's checkpointer that cannot prune."""
        checkpointer, checkpoint = self._home.checkpointer, newest.checkpoint
        checkpointer.delete_thread(thread_id)
        config: RunnableConfig = {"configurable": {"thread_id": thread_id, "checkpoint_ns": ""}}
        checkpointer.put(config, checkpoint, newest.metadata, checkpoint["channel_versions"])
