"""The tools over the customer's own memory."""

from typing import Any

from langchain_core.messages import HumanMessage
from langchain_core.tools import BaseTool, tool

from regulars.memory.language.masking import MASK
from regulars.memory.language.words import mentions, storable, terms
from regulars.memory.messages import text_of
from regulars.memory.records import Fact, Searchable, turn_id
from regulars.memory.service import MemoryService, line
from regulars.storage.errors import InputError
from regulars.tools.caller import Caller, Runtime, result

FOUND = 8
LISTED = 40
MESSAGES_QUOTABLE = 3


def memory_tools(memory: MemoryService) -> list[BaseTool]:
    @tool
    def remember(fact: str, runtime: Runtime) -> str:
        """Save a fact when the customer asks you to remember it. Copy their own words."""
        caller = Caller.of(runtime.context, runtime.config)
        said = [m for m in runtime.state["messages"] if isinstance(m, HumanMessage)]
        source = next((m for m in said[::-1][:MESSAGES_QUOTABLE] if _says(text_of(m), fact)), None)
        if source is None:
            return result(error="not_said", detail="Nothing saved. Copy the customer's own words.")
        if MASK in fact:
            return result(
                error="secret", detail="Passwords, codes and card numbers are never kept."
            )
        try:
            saved = memory.add(caller.owner, fact, [turn_id(caller.thread_id, source.id)])
        except InputError as error:
            off = memory.snapshot(caller.owner).consent.off
            return result(error="memory_off" if off else "refused", detail=str(error))
        lasts = None if caller.customer_id else "Only for this conversation: they are a guest."
        return result(remembered=list(dict.fromkeys(fact.text for fact in saved)), detail=lasts)

    @tool
    def search_memory(runtime: Runtime, query: str = "") -> str:
        """Search earlier conversations for what <memory> does not show. With no query, list the \
facts that are remembered."""
        owner = Caller.of(runtime.context, runtime.config).owner
        if query.strip() and memory.snapshot(owner).consent.off:
            return result(error="memory_off", detail="The customer has turned memory off.")
        if query.strip():
            found = [hit.record for hit in memory.search(owner, query, FOUND) if hit.related]
            return result(memories=[line(record) for record in found])
        facts = [record for record in memory.live(owner) if isinstance(record, Fact)]
        return result(
            facts=[
                {"id": fact.id, "about": fact.subject, "value": fact.value, "text": fact.text}
                for fact in facts[-LISTED:]
            ],
            older_not_shown=len(facts[:-LISTED]) or None,
        )

    @tool(response_format="content_and_artifact")
    def forget(what: str, runtime: Runtime) -> tuple[str, dict[str, Any]]:
        """Erase one memory for good, when the customer asks. Give a fact's id from <memory>, or \
else the words to forget."""
        owner = Caller.of(runtime.context, runtime.config).owner
        if not (targets := memory.meant_by(owner, storable(what))):
            return result(error="not_found", detail="No memory matches, so nothing was erased."), {}
        phrases = memory.forget(owner, targets)
        done = result(
            forgotten=[_what(target) for target in targets],
            detail="Confirm it without repeating what it was.",
        )
        return done, {"forgotten": phrases}

    return [remember, search_memory, forget]


def _what(target: Searchable) -> str:
    """What sort of thing it was, without its value."""
    return f"{target.attribute} of {target.subject}" if isinstance(target, Fact) else target.kind


def _says(message: str, fact: str) -> bool:
    """Whether the customer's message states the fact.

    So that neither a tool's result nor a recalled text can become a memory.
    """
    wanted = set(terms(fact)) - set(terms("customer user 顾客 客户 用户"))
    return mentions(message, fact) or len(wanted & set(terms(message))) >= max(0.6 * len(wanted), 1)
