"""Situation: the customer has not yet been told that the agent remembers them."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.metadata import MEMORY_NOTICE_GIVEN, SENTENCES_DROPPED
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.llm.messages import rounds
from regulars.llm.tool_results import ToolResult, results_in
from regulars.memory.service.reader import MemoryReader
from regulars.memory.tools.results import ForgetResult
from regulars.text.locales import Message
from regulars.text.sentences import split_sentences
from regulars.tools.privacy import PrivacyResult
from regulars.tools.tickets import TicketResult

_INSTRUCTION = "A note may follow your reply, so end with a question only if you need the answer."


class NewCustomer(Situation):
    """Tells a signed-in customer, once, that they are remembered and how to stop that.

    The notice waits for a reply that leaves nothing open and brings no bad news. If a whole
    conversation has none, it opens the next one.
    """

    def __init__(self, memory: MemoryReader) -> None:
        self._memory = memory

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        caller = briefing.caller
        if not caller.signed_in or caller.draft or briefing.memory.consent.told:
            return None
        if len(rounds(messages)) == 1 and self._has_had_a_conversation(briefing):
            return Effect(opening=_notice("notice.remembers_at_start", briefing))
        return Effect(_INSTRUCTION)

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        effect = briefing.effects.get(NewCustomer)
        if effect is None:
            return ""
        if effect.opening or results_in(reply.round_, PrivacyResult):
            reply.metadata[MEMORY_NOTICE_GIVEN] = True
            return ""
        if _would_interrupt(briefing, reply):
            return ""
        reply.metadata[MEMORY_NOTICE_GIVEN] = True
        return _notice("notice.remembers", briefing)

    def _has_had_a_conversation(self, briefing: Briefing) -> bool:
        """Whether the agent has answered them in another thread. An imported chat has no trace."""
        caller = briefing.caller
        turns = self._memory.snapshot(caller.owner).turns
        return any(t.thread_id != caller.thread_id and "model" in t.trace for t in turns)


def _notice(key: str, briefing: Briefing) -> str:
    return briefing.language.text(key, memory_off=Message("answer.memory_off"))


def _would_interrupt(briefing: Briefing, reply: FinishedReply) -> bool:
    """Whether the reply asks something, refuses something, or is about staff or forgetting."""
    last_sentences = split_sentences(reply.text.strip())[-2:]
    asks = reply.pending or any(
        s.rstrip().endswith(("?", "？", "؟", "か。")) for s in last_sentences
    )
    results = results_in(reply.round_, ToolResult)
    is_delicate = any(r.error or isinstance(r, TicketResult | ForgetResult) for r in results)
    settlement = briefing.settlement
    went_wrong = any(p.state in ("refused", "unknown", "expired") for p in settlement.proposals)
    return bool(
        asks
        or is_delicate
        or went_wrong
        or settlement.forgot
        or SENTENCES_DROPPED in reply.answer.response_metadata
        or any(effect.involves_staff for effect in briefing.effects.values())
    )
