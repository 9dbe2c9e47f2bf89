"""A reply for staff to edit, on a ticket. The run only looks things up, and leaves no trace."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langgraph.pregel import Pregel

from regulars.agent.metadata import USAGE
from regulars.graphs.guard.graph import GuardedGraph
from regulars.graphs.messenger import Messenger
from regulars.llm.budget import Budget
from regulars.llm.messages import text_of
from regulars.memory.records import SavedTurn
from regulars.memory.wordlists.lexicon import has
from regulars.shop.caller import DRAFT, Context, DraftRequest
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.errors import InputError
from regulars.text.yes_no import bare_answer
from regulars.tools.tickets import HAND_OFF

TURNS_SHOWN = 20


class ReplySuggestions:
    def __init__(self, graph: GuardedGraph, messenger: Messenger, budget: Budget) -> None:
        self._guarded = graph
        self._messenger = messenger
        self._budget = budget

    def for_ticket(self, ticket: Ticket) -> str:
        if not ticket.owner:
            raise InputError(f"The customer of {ticket.id} has been erased.")
        turns = _up_to_their_matter(self._messenger.story(ticket))[-TURNS_SHOWN:]
        messages: list[AnyMessage] = [
            HumanMessage(turn.text) if turn.role == "user" else AIMessage(turn.text)
            for turn in turns
        ]
        terms = {"thread_id": ticket.thread_id, DRAFT: DraftRequest(ticket.order_id, ticket.id)}
        state = self._graph.invoke(
            {"messages": messages or [HumanMessage(ticket.notes[0])]},
            {"configurable": terms},
            context=Context(customer_id=ticket.customer_id),
        )
        answer = state["messages"][-1]
        usage = answer.response_metadata[USAGE]
        self._budget.spend(usage["input_tokens"] + usage["output_tokens"])
        return text_of(answer)

    @cached_property
    def _graph(self) -> Pregel[Any, Any, Any, Any]:
        """The same nodes, with no checkpointer."""
        return self._guarded.builder.compile(name="suggestion")


def _up_to_their_matter(turns: Sequence[SavedTurn]) -> Sequence[SavedTurn]:
    """The turns up to the customer's last that is no yes, no pleasantry and no call for staff."""
    for at, turn in reversed([*enumerate(turns)]):
        tools = [
            use["name"] for after in turns[at + 1 :][:1] for use in after.trace.get("tools", ())
        ]
        is_idle = any(has(marker, turn.text) for marker in ("small_talk", "is_anyone_there"))
        is_an_answer = bare_answer(turn.text) is not None
        if turn.role == "user" and not (is_idle or is_an_answer or HAND_OFF in tools):
            return turns[: at + 1]
    return []
