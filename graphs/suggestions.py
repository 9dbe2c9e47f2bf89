"""Suggested replies to tickets, for staff to edit."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langgraph.pregel import Pregel

from regulars.agent.language import LanguageChooser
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
from regulars.text.locales import Language, Message
from regulars.text.yes_no import bare_answer
from regulars.tools.tickets import HAND_OFF

MAX_TURNS = 20


class ReplySuggestions:
    """Drafts replies by running the graph read-only: it changes and saves nothing."""

    def __init__(
        self,
        graph: GuardedGraph,
        messenger: Messenger,
        language_chooser: LanguageChooser,
        budget: Budget,
    ) -> None:
        self._guarded_graph = graph
        self._messenger = messenger
        self._language_chooser = language_chooser
        self._budget = budget

    def for_ticket(self, ticket: Ticket) -> str:
        """Return a draft reply to the customer's last real request on the ticket."""
        if not ticket.owner:
            raise InputError(Message("error.ticket.customer_erased", ticket=ticket.id))
        language = self._language_chooser.for_thread(ticket.owner, ticket.current_thread)
        transcript = self._messenger.ticket_transcript(ticket)
        turns = _up_to_last_request(transcript, language)[-MAX_TURNS:]
        messages: list[AnyMessage] = [
            HumanMessage(turn.text) if turn.role == "user" else AIMessage(turn.text)
            for turn in turns
        ]
        configurable = {
            "thread_id": ticket.thread_id,
            DRAFT: DraftRequest(ticket.order_id, ticket.id),
        }
        state = self._graph.invoke(
            {"messages": messages or [HumanMessage(ticket.notes[0])]},
            {"configurable": configurable},
            context=Context(customer_id=ticket.customer_id),
        )
        answer = state["messages"][-1]
        usage = answer.response_metadata[USAGE]
        self._budget.spend(usage["input_tokens"] + usage["output_tokens"])
        return text_of(answer)

    @cached_property
    def _graph(self) -> Pregel[Any, Any, Any, Any]:
        """The support graph, compiled without a checkpointer."""
        return self._guarded_graph.builder.compile(name="suggestion")


def _up_to_last_request(turns: Sequence[SavedTurn], language: Language) -> Sequence[SavedTurn]:
    """Return the turns up to and including the customer's last message of substance.

    A bare yes or no, small talk and a message that led to a hand-off do not count.
    """
    for index, turn in reversed([*enumerate(turns)]):
        is_last = index == len(turns) - 1
        tool_uses = () if is_last else turns[index + 1].trace.get("tools", ())
        tools_in_reply = [use["name"] for use in tool_uses]
        is_small_talk = any(has(marker, turn.text) for marker in ("small_talk", "is_anyone_there"))
        is_yes_or_no = bare_answer(turn.text, language) is not None
        if turn.role == "user" and not (
            is_small_talk or is_yes_or_no or HAND_OFF in tools_in_reply
        ):
            return turns[: index + 1]
    return []
