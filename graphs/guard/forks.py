"""Dropping the turns that are abandoned when a run continues from an older checkpoint."""

from regulars.agent.state import State, may_be_a_fork
from regulars.memory.service import MemoryService
from regulars.shop.caller import Caller


def drop_abandoned_branch(memory: MemoryService, state: State) -> None:
    """Remove the saved turns that are not among `state`'s messages, if the run may be a fork.

    Call this just before recall, which must not see the abandoned branch.
    """
    if may_be_a_fork():
        caller = Caller.current()
        memory.conversations.keep_branch(caller.owner, caller.thread_id, state["messages"])
