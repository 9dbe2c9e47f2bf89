"""The `remember` and `search_memory` tools."""

from collections.abc import Sequence
from dataclasses import replace

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langchain_core.tools import BaseTool

from regulars.llm.messages import rounds, text_of
from regulars.llm.tools import Runtime, Traits, tool
from regulars.memory.learning.by_rules import states_a_fact
from regulars.memory.records import Fact, Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.memory.tools.results import MemorySearchResult, RememberResult
from regulars.memory.tools.speaker import GetSpeaker
from regulars.memory.wordlists.lexicon import MARKERS, claims_a_right, has
from regulars.storage.errors import InputError
from regulars.text.masking import MASK
from regulars.text.quoted_mail import surely_typed
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import normalize_text, terms

MAX_SEARCH_RESULTS = 8
MAX_FACTS_LISTED = 40
QUOTABLE_ROUNDS = 3

_NOT_SEARCHED = "The customer has turned memory off. With no query, you can list what is stored."
_STILL_STORED = (
    "These are from before they turned memory off. Say that they are still stored, are not used,"
    " and can be forgotten on request."
)


def memory_tools(memory: MemoryService, get_speaker: GetSpeaker) -> list[BaseTool]:
    """Build `remember` and `search_memory`, which work on the memory of the run's speaker."""

    @tool()
    def remember(fact: str, runtime: Runtime) -> RememberResult:
        """Save a fact when the customer asks you to. Copy their words."""
        caller = get_speaker(runtime)
        if MASK in fact:
            return RememberResult.of(
                error="secret", detail="Passwords, codes and card numbers are never kept."
            )
        turns = _recent_turns(runtime.state["messages"], caller.thread_id)
        try:
            saved = memory.facts.remember(
                caller.owner, fact, turns, _find_source_clauses(fact, turns)
            )
        except InputError as error:
            is_off = memory.reader.snapshot(caller.owner).consent.off
            advice = " Heed it in this conversation, and promise no more." if is_off else ""
            return RememberResult.of(
                error="memory_off" if is_off else "refused", detail=f"{error}{advice}"
            )
        if not saved:
            return RememberResult.of(
                error="not_said", detail="Nothing saved. Copy the customer's own words."
            )
        guest_note = None if caller.customer_id else "Only for this conversation: they are a guest."
        remembered = list(dict.fromkeys(fact.text for fact in saved if not fact.ended))
        ended = [fact.text for fact in saved if fact.ended]
        return RememberResult.of(
            remembered=remembered, no_longer_true=ended or None, detail=guest_note
        )

    @tool(Traits(read_only=True))
    def search_memory(runtime: Runtime, query: str = "") -> MemorySearchResult:
        """Search earlier conversations for what <memory> does not show. With no query, list the \
facts that are remembered."""
        owner = get_speaker(runtime).owner
        is_off = memory.reader.snapshot(owner).consent.off
        if query.strip() and is_off:
            return MemorySearchResult.of(error="memory_off", detail=_NOT_SEARCHED)
        if query.strip():
            records = [
                hit.record
                for hit in memory.reader.search(owner, query, MAX_SEARCH_RESULTS)
                if hit.related
            ]
            return MemorySearchResult.of(memories=memory.reader.lines(records))
        facts = [record for record in memory.reader.live(owner) if isinstance(record, Fact)]
        return MemorySearchResult.of(
            facts=[
                {"id": fact.id, "about": fact.subject, "value": fact.value, "text": fact.text}
                | ({"negated": True} if fact.negated else {})
                for fact in facts[-MAX_FACTS_LISTED:]
            ],
            older_not_shown=len(facts[:-MAX_FACTS_LISTED]) or None,
            memory_off=_STILL_STORED if is_off and facts else None,
        )

    return [remember, search_memory]


def _recent_turns(messages: Sequence[AnyMessage], thread_id: str) -> list[Turn]:
    """Return the customer's recent messages, and the replies between them.

    A fact may be quoted only from these, so a tool's result or recalled text never becomes a
    memory.
    """
    turns = []
    for first, *steps in rounds(messages)[-QUOTABLE_ROUNDS:]:
        if isinstance(first, HumanMessage):
            turns.append(Turn(turn_id(thread_id, first.id), "user", text_of(first)))
        reply = steps[-1] if steps else None
        if isinstance(reply, AIMessage) and not reply.tool_calls:
            turns.append(Turn(turn_id(thread_id, reply.id), "assistant", text_of(reply)))
    return turns


def _find_source_clauses(fact: str, turns: Sequence[Turn]) -> Turn | None:
    """Return the newest customer turn that contains `fact` verbatim, cut to those clauses.

    The rule-based learner reads the result. Clauses are kept whole, since part of one could leave
    out a "not" or a "used to". Returns None if no turn has the fact, or if the clauses are only a
    question or claim an entitlement.
    """
    fact_clauses = [
        normalize_text(strip_punctuation(clause))
        for clause in clauses(fact)
        if strip_punctuation(clause)
    ]
    for turn in reversed([turn for turn in turns if turn.role == "user"]):
        turn_clauses = clauses(surely_typed(turn.text))
        indexes = [
            index
            for index, part in enumerate(turn_clauses)
            if any(wanted in normalize_text(part) for wanted in fact_clauses)
        ]
        source = "".join(turn_clauses[indexes[0] : indexes[-1] + 1]) if indexes else ""
        if not source or not all(wanted in normalize_text(source) for wanted in fact_clauses):
            continue
        before, _, after = normalize_text(source).partition(normalize_text(strip_punctuation(fact)))
        if has("note_this", before) and _only_asks_to_remember(before) and not terms(after):
            source = fact
        elif has("question", source) and not states_a_fact(source, ()):
            return None
        return None if claims_a_right(source) else replace(turn, text=strip_punctuation(source))
    return None


def _only_asks_to_remember(text: str) -> bool:
    """Whether the text is a lead-in such as "please remember that", and nothing more."""
    rest = MARKERS["note_this"].sub(" ", text)
    return not (terms(rest) or has("negation", rest) or has("past", rest))
