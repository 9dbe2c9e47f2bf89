"""Dropping the turns that a run leaves behind when it goes on from an older checkpoint."""

from regulars.agent.state import State, may_be_a_fork
from regulars.memory.service import MemoryService
from regulars.shop.caller import Caller


def drop_abandoned_branch(memory: MemoryService, state: State) -> None:
    """Call this just before recall: a fork may begin there, and must not recall the old branch."""
    if may_be_a_fork():
        caller = Caller.current()
        memory.conversations.keep_branch(caller.owner, caller.thread_id, state["messages"])
