"""What happens to a thread between its runs: ending, clearing and scrubbing it."""

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import Checkpoint, CheckpointTuple

from regulars.graphs.guard import GuardedGraph
from regulars.memory.archive import Archive
from regulars.memory.checkpoints import corrections
from regulars.memory.upkeep import SCRUB
from regulars.storage.errors import InputError
from regulars.storage.ids import checked_id
from regulars.storage.threads import Thread


class Conversations:
    def __init__(self, archive: Archive, graph: GuardedGraph) -> None:
        self._archive = archive
        self._home = archive.home
        self._graph = graph
        self._home.worker.handle(SCRUB, self._scrub)

    def get(self, thread_id: str) -> Thread:
        thread = self._home.threads.get(checked_id(thread_id, "thread_id"))
        if thread is None:
            raise InputError(f"There is no thread {thread_id!r}.")
        return thread

    def end(self, thread_id: str) -> None:
        """A guest's memory ends with their thread, so there is nothing to reflect on."""
        thread = self.get(thread_id)
        if thread.customer_id is None:
            self.clear(thread.id)
        else:
            self._home.worker.queue(*self._archive.upkeep.at_the_end(thread.owner, thread.id))

    def clear(self, thread_id: str) -> None:
        thread = self.get(thread_id)
        with self._home.locks.hold("thread", thread.id):
            self._archive.drop_thread(
                thread.owner, thread.id, everything=thread.customer_id is None
            )
            self._home.checkpointer.delete_thread(thread.id)
            self._home.threads.remove(thread.id)  # last, or a stranger could claim what is left

    def _scrub(self, owner: str, thread_id: str) -> None:
        """Take what was forgotten out of the newest checkpoint, and drop the older ones."""
        config: RunnableConfig = {"configurable": {"thread_id": thread_id}}
        with self._home.locks.hold("thread", thread_id):
            thread = self._home.threads.get(thread_id)
            saved = self._home.checkpointer.get_tuple(config)
            # A host graph's checkpoints are not ours to rewrite.
            if not thread or thread.owner != owner or not saved or not _is_ours(saved.checkpoint):
                return
            messages = self._graph.get_state(config).values.get("messages", [])
            page = self._archive.ledger.read(owner)
            updates = corrections(messages, thread_id, page, drop_unsaved=True)
            self._graph.update_state(config, {"messages": updates}, as_node="reflect")
            newest = self._home.checkpointer.get_tuple(config)
            try:
                self._home.checkpointer.prune([thread_id])
            except NotImplementedError:
                if newest:
                    self._start_again(thread_id, newest)

    def _start_again(self, thread_id: str, newest: CheckpointTuple) -> None:
        """Pruning, for a host's checkpointer that has none."""
        checkpointer, checkpoint = self._home.checkpointer, newest.checkpoint
        checkpointer.delete_thread(thread_id)
        config: RunnableConfig = {"configurable": {"thread_id": thread_id, "checkpoint_ns": ""}}
        checkpointer.put(config, checkpoint, newest.metadata, checkpoint["channel_versions"])


def _is_ours(checkpoint: Checkpoint) -> bool:
    return "branch:to:reason" in checkpoint["channel_versions"]
