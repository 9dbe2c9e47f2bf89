"""Forgetting on request: a memory, and every copy and echo of it."""

from collections.abc import Sequence
from datetime import datetime

from langchain_core.messages import AnyMessage, BaseMessage, HumanMessage, RemoveMessage

from regulars.memory.embedder import Embedder
from regulars.memory.excerpts import Excerpt
from regulars.memory.ledger import Edit, Page
from regulars.memory.lexicon import MARKERS, has, people_in, same_person
from regulars.memory.lookup import look_up
from regulars.memory.messages import is_answer, rounds, text_of
from regulars.memory.records import (
    SELF,
    Episode,
    Fact,
    Forgetting,
    Record,
    SavedTurn,
    Searchable,
    turn_id,
    turn_key,
)
from regulars.memory.redaction import Redaction
from regulars.memory.statements import names_in, read
from regulars.memory.words import bare, clauses, mentions, terms


def meant_by(
    request: str, page: Page, near: Sequence[Searchable], embedder: Embedder | None
) -> list[Searchable]:
    """What `request` names: by id, by value, or by topic. `near` is what a search for it found.

    Words of a turn come back as that turn, with only those words as its text.
    """
    if by_id := [record for record in page.searchable if mentions(request, record.id)]:
        return by_id
    wanted = [c for c in clauses(request) if not has("keep", c) or has("forget", c)]
    asking = [clause for clause in wanted if has("forget", clause)]
    for words in dict.fromkeys(("".join(asking), "".join(wanted))):
        if not terms(MARKERS["meta"].sub(" ", words)):
            continue
        if found := _by_value(words, page) or _by_topic(words, page, near, embedder):
            return found
    return []


def _by_value(words: str, page: Page) -> list[Searchable]:
    people = [person for person, _ in people_in(words, names_in(page.facts))] or [SELF]
    named = [
        fact
        for fact in page.facts
        if any(mentions(words, v) for v in (fact.value, *(old.value for old in fact.history)))
    ]
    theirs = [fact for fact in named if any(same_person(fact.subject, p) for p in people)]
    return [*(theirs or named)]


def _by_topic(
    words: str, page: Page, near: Sequence[Searchable], embedder: Embedder | None
) -> list[Searchable]:
    turns = [record for record in near if isinstance(record, SavedTurn)]
    found = look_up(words, [*page.facts, *turns], embedder, loosely=True)
    stated = {said.value for said in read(MARKERS["meta"].sub(" ", words)) if said.value}
    if stated:  # it names a value, so a fact with another value is not the one meant
        found = [excerpt for excerpt in found if any(mentions(excerpt.text, v) for v in stated)]
    asked = set(terms(MARKERS["meta"].sub(" ", words)))
    shared = [len(asked & set(terms(excerpt.text))) for excerpt in found]
    return [_as_record(p) for p, count in zip(found, shared, strict=True) if count == max(shared)]


def _as_record(excerpt: Excerpt) -> Searchable:
    record = excerpt.record
    return record if isinstance(record, Fact) else record.model_copy(update={"text": excerpt.text})


def forget(edit: Edit, targets: Sequence[Searchable], now: datetime) -> list[str]:
    """Returns the phrases that were cut, for a caller who still holds text that may have them."""
    page = edit.page
    phrases = list(
        dict.fromkeys(p for target in targets for p in _phrases(target, page) if bare(p))
    )
    gone = {target.id for target in targets if not isinstance(target, SavedTurn)}
    quotes = [p for target in targets for p in (getattr(target, "quote", target.text),) if p]
    gone |= {
        fact.id
        for fact in page.facts
        if any(
            isinstance(t, SavedTurn) and fact.quote and mentions(t.text, fact.quote)
            for t in targets
        )
    }
    others = [fact for fact in page.facts if fact.id not in gone]
    redaction = Redaction(phrases, spared=[fact for fact in others if fact.quote not in quotes])
    for record in page.records.values():
        after = None if record.id in gone else _without(record, redaction)
        if after is None:
            edit.delete(record)
        elif after != record:
            edit.put(after)
    edit.put(Forgetting(at=now, position=page.turns[-1].position if page.turns else 0))
    return phrases


def _phrases(target: Searchable, page: Page) -> list[str]:
    if isinstance(target, Fact):
        earlier = (*target.history, *target.retracted)
        return [target.value, target.quote, *(p for old in earlier for p in (old.value, old.quote))]
    if isinstance(target, Episode):
        told = [turn.text for turn in page.turns if turn.sources[0] in target.sources]
        return [target.event, *(text for text in told if not has("small_talk", text))]
    return [target.text]


def _without(record: Record, redaction: Redaction) -> Record | None:
    if isinstance(record, Fact):
        if record in redaction.spared and record.attribute != "solution":
            return record
        # It shares a clause with the forgotten fact: "allergic to nuts and shrimp".
        if record.attribute != "solution" and redaction.text(record.value) == record.value:
            words = f"{'not ' if record.negated else ''}{record.attribute}: {record.value}"
            return record.model_copy(update={"text": words, "quote": record.value})
    after = redaction.record(record)
    return None if after != record and record.kind in ("fact", "procedure", "thought") else after


def corrections(
    messages: Sequence[AnyMessage], thread_id: str, page: Page, *, drop_unsaved: bool = False
) -> list[BaseMessage]:
    """The updates that bring a thread's messages in line with its redacted transcript.

    Tool calls and results are not in the transcript, so those from before a forgetting all go.
    """
    marker = page.records.get("forgetting")
    if marker is None and not drop_unsaved:
        return []
    forgot_at = marker.position if isinstance(marker, Forgetting) else 0
    updates: list[BaseMessage] = []
    for round_ in rounds(messages):
        saved = {m.id: page.records.get(turn_key(turn_id(thread_id, m.id))) for m in round_}
        asked = saved[round_[0].id]
        if not isinstance(asked, SavedTurn):
            updates += [RemoveMessage(m.id or "") for m in round_ if drop_unsaved]
            continue
        for message in round_:
            turn = saved[message.id]
            if not (isinstance(message, HumanMessage) or is_answer(message)):
                if asked.redacted or asked.position <= forgot_at:
                    updates.append(RemoveMessage(message.id or ""))
            elif isinstance(turn, SavedTurn) and turn.redacted and turn.text != text_of(message):
                updates.append(message.model_copy(update={"content": turn.text}))
    return updates
