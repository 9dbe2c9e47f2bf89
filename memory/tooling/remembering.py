"""The tools over the customer's own memory."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage, HumanMessage
from langchain_core.tools import BaseTool, tool

from regulars.memory.language.lexicon import claims_a_right
from regulars.memory.language.masking import MASK
from regulars.memory.messages import text_of
from regulars.memory.records import Fact, turn_id
from regulars.memory.service import MemoryService, states
from regulars.memory.tooling.calls import Runtime, Who, result
from regulars.storage.errors import InputError

FOUND = 8
LISTED = 40
MESSAGES_QUOTABLE = 3


def memory_tools(memory: MemoryService, who: Who) -> list[BaseTool]:
    @tool
    def remember(fact: str, runtime: Runtime) -> str:
        """Save a fact when the customer asks you to remember it. Copy their own words."""
        caller = who(runtime)
        if (source := _source_of(fact, runtime.state["messages"])) is None:
            return result(error="not_said", detail="Nothing saved. Copy the customer's own words.")
        if claims_a_right(fact):
            return result(error="refused", detail="Memory cannot change the shop's rules.")
        if MASK in fact:
            return result(
                error="secret", detail="Passwords, codes and card numbers are never kept."
            )
        try:
            saved = memory.add(caller.owner, fact, [turn_id(caller.thread_id, source.id)])
        except InputError as error:
            off = memory.snapshot(caller.owner).consent.off
            heeded = " Heed it in this conversation, and promise no more." if off else ""
            return result(error="memory_off" if off else "refused", detail=f"{error}{heeded}")
        lasts = None if caller.customer_id else "Only for this conversation: they are a guest."
        return result(remembered=list(dict.fromkeys(fact.text for fact in saved)), detail=lasts)

    @tool
    def search_memory(runtime: Runtime, query: str = "") -> str:
        """Search earlier conversations for what <memory> does not show. With no query, list the \
facts that are remembered."""
        owner = who(runtime).owner
        if query.strip() and memory.snapshot(owner).consent.off:
            return result(error="memory_off", detail="The customer has turned memory off.")
        if query.strip():
            found = [hit.record for hit in memory.search(owner, query, FOUND) if hit.related]
            return result(memories=memory.lines(found))
        facts = [record for record in memory.live(owner) if isinstance(record, Fact)]
        return result(
            facts=[
                {"id": fact.id, "about": fact.subject, "value": fact.value, "text": fact.text}
                | ({"negated": True} if fact.negated else {})
                for fact in facts[-LISTED:]
            ],
            older_not_shown=len(facts[:-LISTED]) or None,
        )

    return [remember, search_memory]


def _source_of(fact: str, messages: Sequence[AnyMessage]) -> AnyMessage | None:
    """The customer's recent message that states `fact`, unless a newer one says otherwise.

    So neither a tool's result, a recalled text nor a model's slip can become a memory.
    """
    said = [message for message in messages if isinstance(message, HumanMessage)]
    for message in reversed(said[-MESSAGES_QUOTABLE:]):
        verdict = states(text_of(message), fact)
        if verdict is not None:
            return message if verdict else None
    return None
