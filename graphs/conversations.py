"""What happens to a thread between its runs: a word from staff, its end, its scrubbing."""

from dataclasses import dataclass
from uuid import uuid4

from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple

from regulars.agent.nodes.recall import language_in
from regulars.agent.prompting.notices import notice
from regulars.graphs.guard.graph import GuardedGraph
from regulars.graphs.guard.internals import is_ours
from regulars.memory.language.words import Language
from regulars.memory.messages import STAFF
from regulars.memory.records import SavedTurn, Turn, turn_id
from regulars.memory.service import MemoryService, OwnReply
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.storage.ids import checked_id
from regulars.storage.threads import Thread
from regulars.tools.services import ShopServices
from regulars.tools.tickets.hand_offs import hand_off_of
from regulars.tools.tickets.queue import Ticket


@dataclass(frozen=True)
class Standing:
    """Whom a thread waits for: the customer, to answer the proposal `asked`, or staff."""

    asked: str | None
    with_staff: bool


class Conversations:
    """Finds threads, and changes them from outside a run."""

    def __init__(
        self, home: Home, memory: MemoryService, shop: ShopServices, graph: GuardedGraph
    ) -> None:
        self._shop = shop
        self._memory = memory
        self._home = home
        self._graph = graph
        memory.on_scrub(self._scrub)

    def get(self, thread_id: str) -> Thread:
        thread = self._home.threads.get(checked_id(thread_id, "thread_id"))
        if thread is None:
            raise InputError(f"There is no thread {thread_id!r}.")
        return thread

    def find(self, thread_id: str) -> Thread | None:
        return self._home.threads.get(thread_id)

    def find_own(self, thread_id: str, customer_id: str | None) -> Thread | None:
        """The thread, if there is one. Raises `NotYourThreadError` if it is somebody else's."""
        return self._home.threads.check(thread_id, customer_id)

    def newest_first(self, customer_id: str | None = None, most: int | None = None) -> list[Thread]:
        """One customer's threads, or everybody's."""
        return self._home.threads.newest_first(customer_id, most)

    def transcript(self, thread_id: str, customer_id: str | None) -> list[SavedTurn]:
        """The thread's turns, with an apology added if a hand-off has just gone unanswered."""
        thread = self._home.threads.check(checked_id(thread_id, "thread_id"), customer_id)
        if thread is None:
            return []
        ticket = hand_off_of(self._shop.tickets.of(thread.owner), thread.id)
        if ticket and self._shop.hand_offs.is_overdue(ticket):
            with self._home.locks.hold("thread", thread.id):
                if self._shop.hand_offs.expire(self._shop.tickets.get(ticket.id)):
                    words = notice(self.language(thread), "just_missed", ticket=ticket.id)
                    self._post(thread, words, None)
        return self._memory.transcript(thread.owner, thread.id)

    def language(self, thread: Thread) -> Language:
        turns = self._memory.transcript(thread.owner, thread.id)
        return language_in([HumanMessage(turn.text) for turn in turns if turn.role == "user"])

    def standing(self, owner: str, thread_id: str) -> Standing:
        theirs = self._shop.changes.proposals.of(owner)
        asked = [p.id for p in theirs if (p.thread_id, p.state) == (thread_id, "asked")]
        ticket = hand_off_of(self._shop.tickets.of(owner), thread_id)
        return Standing(asked[0] if asked else None, bool(ticket and ticket.holds_thread))

    def post_from_staff(self, ticket: Ticket, text: str) -> None:
        with self._home.locks.hold("thread", ticket.thread_id):
            thread = self._home.threads.get(ticket.thread_id)
            if thread is None or thread.owner != ticket.owner:
                raise InputError(f"The conversation of {ticket.id} has been deleted.")
            self._post(thread, text, STAFF)
            self._shop.tickets.add_reply(ticket, text)
            self._shop.hand_offs.answered(ticket)

    def end(self, thread_id: str) -> None:
        """Reflect on a customer's thread, or delete a guest's, whose memory ends with it."""
        thread = self.get(thread_id)
        if thread.customer_id is None:
            self.clear(thread.id)
        else:
            self._memory.end(thread.owner, thread.id)

    def clear(self, thread_id: str) -> None:
        thread = self.get(thread_id)
        with self._home.locks.hold("thread", thread.id):
            guest = thread.customer_id is None
            self._memory.drop_thread(thread.owner, thread.id, everything=guest)
            self._remove(thread)

    def remove(self, thread: Thread) -> None:
        """Delete the thread and its checkpoints, once no turn is in flight. Its turns stay."""
        with self._home.locks.hold("thread", thread.id):
            self._remove(thread)

    def _remove(self, thread: Thread) -> None:
        self._home.threads.check(thread.id, thread.customer_id)
        self._shop.tickets.leave(thread.id)
        self._home.checkpointer.delete_thread(thread.id)
        self._home.threads.remove(thread.id)  # last, or a stranger could claim what is left

    def _post(self, thread: Thread, text: str, name: str | None) -> None:
        """Add a message from the shop. An open question lapses, lest a yes be meant for this."""
        for proposal in self._shop.changes.proposals.of(thread.owner):
            if (proposal.thread_id, proposal.state) == (thread.id, "asked"):
                self._shop.changes.decline(proposal)
        message = AIMessage(text, id=uuid4().hex, name=name)
        turn = Turn(turn_id(thread.id, message.id), "assistant", text, name=name)
        self._memory.save_turns(thread.owner, thread.id, [turn], last=OwnReply())
        config: RunnableConfig = {"configurable": {"thread_id": thread.id}}
        saved = self._home.checkpointer.get_tuple(config)
        if saved and is_ours(saved.checkpoint):
            self._graph.update_state(config, {"messages": [message]}, as_node="reflect")

    def _scrub(self, owner: str, thread_id: str) -> None:
        """Take what was forgotten out of the newest checkpoint, and drop the older ones."""
        config: RunnableConfig = {"configurable": {"thread_id": thread_id}}
        with self._home.locks.hold("thread", thread_id):
            thread = self._home.threads.get(thread_id)
            saved = self._home.checkpointer.get_tuple(config)
            # A host graph's checkpoints are not ours to rewrite.
            if not thread or thread.owner != owner or not saved or not is_ours(saved.checkpoint):
                return
            messages = self._graph.get_state(config).values.get("messages", [])
            updates = self._memory.scrubbed(owner, thread_id, messages)
            self._graph.update_state(config, {"messages": updates}, as_node="reflect")
            newest = self._home.checkpointer.get_tuple(config)
            try:
                self._home.checkpointer.prune([thread_id])
            except NotImplementedError:
                if newest:
                    self._start_again(thread_id, newest)

    def _start_again(self, thread_id: str, newest: CheckpointTuple) -> None:
        """Keep only the newest checkpoint, in a host's checkpointer that cannot prune."""
        checkpointer, checkpoint = self._home.checkpointer, newest.checkpoint
        checkpointer.delete_thread(thread_id)
        config: RunnableConfig = {"configurable": {"thread_id": thread_id, "checkpoint_ns": ""}}
        checkpointer.put(config, checkpoint, newest.metadata, checkpoint["channel_versions"])
