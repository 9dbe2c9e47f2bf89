"""Readable views of memory, for a developer in Studio. They enter no checkpoint."""

import os
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any, NotRequired

from langgraph.channels import EphemeralValue, UntrackedValue
from langgraph.graph import END, START, StateGraph
from langgraph.pregel import Pregel
from typing_extensions import TypedDict

from regulars.agent.briefing import Briefing
from regulars.agent.settings import Settings
from regulars.memory.manager import MemoryManager
from regulars.memory.records import Recalled, recalled
from regulars.memory.service import MemoryService
from regulars.shop.caller import Caller
from regulars.storage.errors import SettingsError
from regulars.storage.ids import validate_id

SEARCH_LIMIT = 20
"""The most memories that a search returns."""

View = dict[str, Any]


def shows_memory(settings: Settings) -> bool:
    """Whether Studio may show memories: only under `langgraph dev`, with no secret set."""
    is_dev = os.environ.get("LANGSMITH_LANGGRAPH_API_VARIANT") == "local_dev"
    return is_dev and settings.secret is None


def what_was_recalled(briefing: Briefing) -> View:
    """Return a view of the memories, profile and summary that went into the prompt."""
    summary = briefing.memory.history.summary
    return {
        "recalled": _rows([recalled(record) for record in briefing.memory.shown]),
        "profile": asdict(briefing.profile),
        "summary": summary.text if summary else None,
    }


def what_was_learnt(memory: MemoryService, caller: Caller) -> View:
    """Return a view of the memories that have been learnt from this thread so far.

    With a model, reflection runs in the background, so a turn's facts show only in later turns.
    """
    turns = memory.reader.transcript(caller.owner, caller.thread_id)
    turn_ids = {turn.turn_id for turn in turns}
    learnt = [
        r
        for r in memory.reader.live(caller.owner)
        if r.kind != "turn" and turn_ids & set(r.sources)
    ]
    summary = memory.reader.summary(caller.owner, caller.thread_id)
    return {
        "learnt_in_this_thread": _rows([recalled(record) for record in learnt]),
        "awaiting_reflection": sum(turn.role == "user" and not turn.reflected for turn in turns),
        "summary": summary.text if summary else None,
    }


class MemoryQuery(TypedDict):
    """With no `query`, all of the customer's memories but their turns are listed."""

    customer_id: str
    query: NotRequired[Annotated[str, EphemeralValue]]


class MemoryListing(TypedDict):
    memories: Annotated[list[View], UntrackedValue]


class _State(MemoryQuery, MemoryListing):
    pass


def memory_graph(
    memory: MemoryService, manager: MemoryManager, settings: Settings
) -> Pregel[Any, Any, Any, Any]:
    """Build a one-node graph that lists or searches a customer's memories."""

    def look(state: MemoryQuery) -> MemoryListing:
        if not shows_memory(settings):
            raise SettingsError(
                "Memory is shown only under `langgraph dev` with no REGULARS_SECRET."
            )
        owner = validate_id(state.get("customer_id"), "customer_id")
        if query := state.get("query"):
            return {"memories": _rows(manager.search(owner, query, SEARCH_LIMIT))}
        return {
            "memories": _rows([recalled(r) for r in memory.reader.live(owner) if r.kind != "turn"])
        }

    graph = StateGraph(_State, input_schema=MemoryQuery, output_schema=MemoryListing)
    graph.add_node("look", look).add_edge(START, "look").add_edge("look", END)
    return graph.compile(name="memory")


def _rows(memories: Sequence[Recalled]) -> list[View]:
    return [
        {"kind": m.kind, "text": m.text, "since": f"{m.at:%Y-%m-%d}", "id": m.id} for m in memories
    ]
