"""Every use of LangGraph's private interface, and a check at start-up that it still exists.

If LangGraph renamed the hook, nothing would raise. Our override would just stop being called, and
the check of the thread's owner with it.
"""

import inspect
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import Checkpoint, CheckpointTuple
from langgraph.graph.state import CompiledStateGraph
from langgraph.pregel import Pregel
from langgraph.types import Interrupt
from langgraph.typing import ContextT, InputT, OutputT, StateT

from regulars.storage.errors import require_internal

_HOOK = "_state_checkpointer"
_USERS_OF_THE_HOOK = (
    "get_state",
    "aget_state",
    "get_state_history",
    "aget_state_history",
    "bulk_update_state",
    "abulk_update_state",
)
_OUR_CHANNEL = "branch:to:reason"
"""A LangGraph state channel by which the support graph's checkpoints are recognised."""


class WatchedState(CompiledStateGraph[StateT, ContextT, InputT, OutputT]):
    """A compiled graph with a hook that runs before its state is read or updated outside a run."""

    def before_state_is_used(self, config: RunnableConfig) -> None:
        raise NotImplementedError

    def _state_checkpointer(self, config: RunnableConfig) -> Any:
        self.before_state_is_used(config)
        return super()._state_checkpointer(config)


def is_ours(checkpoint: Checkpoint) -> bool:
    """Whether the support graph wrote the checkpoint, and not a host's graph."""
    return _OUR_CHANNEL in checkpoint["channel_versions"]


def interruption_in(saved: CheckpointTuple) -> Interrupt | None:
    """Return the interrupt at which the checkpoint is paused, if there is one."""
    writes = (
        value for _, channel, value in saved.pending_writes or () if channel == "__interrupt__"
    )
    return next((interruption for value in writes for interruption in value), None)


def check(support: Pregel[Any, Any, Any, Any]) -> None:
    """Fail if LangGraph no longer has, or no longer uses, a part that is relied on above."""
    require_internal(hasattr(CompiledStateGraph, _HOOK), "langgraph", _HOOK)
    for name in _USERS_OF_THE_HOOK:
        method = inspect.unwrap(getattr(CompiledStateGraph, name))
        require_internal(
            _HOOK in method.__code__.co_names, "langgraph", f"a call of {_HOOK} in {name}"
        )
    require_internal(_OUR_CHANNEL in support.channels, "langgraph", f"the channel {_OUR_CHANNEL}")
