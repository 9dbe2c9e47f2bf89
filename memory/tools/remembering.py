"""The tools over the customer's own memory."""

from collections.abc import Sequence
from dataclasses import replace

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langchain_core.tools import BaseTool

from regulars.llm.messages import rounds, text_of
from regulars.llm.tools import Runtime, Traits, tool
from regulars.memory.learning.by_rules import tells_a_fact
from regulars.memory.records import Fact, Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.memory.tools.results import MemorySearchResult, RememberResult
from regulars.memory.tools.speaker import Who
from regulars.memory.wordlists.lexicon import MARKERS, claims_a_right, has
from regulars.storage.errors import InputError
from regulars.text.masking import MASK
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import normalize_text, terms

FOUND = 8
LISTED = 40
MESSAGES_QUOTABLE = 3


def memory_tools(memory: MemoryService, who: Who) -> list[BaseTool]:
    @tool()
    def remember(fact: str, runtime: Runtime) -> RememberResult:
        """Save a fact when the customer asks you to. Copy their words."""
        caller = who(runtime)
        if MASK in fact:
            return RememberResult.of(
                error="secret", detail="Passwords, codes and card numbers are never kept."
            )
        turns = _last_turns(runtime.state["messages"], caller.thread_id)
        try:
            saved = memory.facts.remember(caller.owner, fact, turns, _own_words(fact, turns))
        except InputError as error:
            off = memory.reader.snapshot(caller.owner).consent.off
            heeded = " Heed it in this conversation, and promise no more." if off else ""
            return RememberResult.of(
                error="memory_off" if off else "refused", detail=f"{error}{heeded}"
            )
        if not saved:
            return RememberResult.of(
                error="not_said", detail="Nothing saved. Copy the customer's own words."
            )
        lasts = None if caller.customer_id else "Only for this conversation: they are a guest."
        kept = list(dict.fromkeys(fact.text for fact in saved if not fact.ended))
        ended = [fact.text for fact in saved if fact.ended]
        return RememberResult.of(remembered=kept, no_longer_true=ended or None, detail=lasts)

    @tool(Traits(read_only=True))
    def search_memory(runtime: Runtime, query: str = "") -> MemorySearchResult:
        """Search earlier conversations for what <memory> does not show. With no query, list the \
facts that are remembered."""
        owner = who(runtime).owner
        if query.strip() and memory.reader.snapshot(owner).consent.off:
            return MemorySearchResult.of(
                error="memory_off", detail="The customer has turned memory off."
            )
        if query.strip():
            found = [hit.record for hit in memory.reader.search(owner, query, FOUND) if hit.related]
            return MemorySearchResult.of(memories=memory.reader.lines(found))
        facts = [record for record in memory.reader.live(owner) if isinstance(record, Fact)]
        return MemorySearchResult.of(
            facts=[
                {"id": fact.id, "about": fact.subject, "value": fact.value, "text": fact.text}
                | ({"negated": True} if fact.negated else {})
                for fact in facts[-LISTED:]
            ],
            older_not_shown=len(facts[:-LISTED]) or None,
        )

    return [remember, search_memory]


def _last_turns(messages: Sequence[AnyMessage], thread_id: str) -> list[Turn]:
    """The customer's recent messages, and the replies between them.

    Only these are read, so a tool's result or a recalled text never becomes a memory.
    """
    turns = []
    for said, *steps in rounds(messages)[-MESSAGES_QUOTABLE:]:
        if isinstance(said, HumanMessage):
            turns.append(Turn(turn_id(thread_id, said.id), "user", text_of(said)))
        for reply in steps[-1:]:
            if isinstance(reply, AIMessage) and not reply.tool_calls:
                turns.append(Turn(turn_id(thread_id, reply.id), "assistant", text_of(reply)))
    return turns


def _own_words(fact: str, turns: Sequence[Turn]) -> Turn | None:
    """The customer's newest words that hold `fact` letter for letter, for the rules to read.

    They are whole clauses, since a part of one can leave out a "not" or a "used to".
    """
    wanted = [
        normalize_text(strip_punctuation(clause))
        for clause in clauses(fact)
        if strip_punctuation(clause)
    ]
    for turn in reversed([turn for turn in turns if turn.role == "user"]):
        parts = clauses(turn.text)
        places = [
            at for at, part in enumerate(parts) if any(w in normalize_text(part) for w in wanted)
        ]
        words = "".join(parts[places[0] : places[-1] + 1]) if places else ""
        if not words or not all(one in normalize_text(words) for one in wanted):
            continue
        before, _, after = normalize_text(words).partition(normalize_text(strip_punctuation(fact)))
        if has("note_this", before) and _only_asks(before) and not terms(after):
            words = fact
        elif has("question", words) and not tells_a_fact(words, ()):
            return None
        return None if claims_a_right(words) else replace(turn, text=strip_punctuation(words))
    return None


def _only_asks(words: str) -> bool:
    """Whether the words ask to remember something, and say no more."""
    rest = MARKERS["note_this"].sub(" ", words)
    return not (terms(rest) or has("negation", rest) or has("past", rest))
