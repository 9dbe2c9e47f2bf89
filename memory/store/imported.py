"""Converting another system's conversations and memories into records. No storage."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TypeVar

from regulars.memory.forgetting.privacy_choices import MEMORY_OFF, PrivacyChoices
from regulars.memory.learning.by_rules import candidates_in
from regulars.memory.learning.findings import Candidate
from regulars.memory.learning.reconcile import reconcile
from regulars.memory.records import SELF, Fact, Role, SavedTurn, Turn, fingerprint, new_id, turn_key
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.store.transcripts import new_turns, unsaved_turn
from regulars.memory.wordlists.lexicon import claims_a_right, has
from regulars.memory.wordlists.statements import parse_statements
from regulars.storage.ids import digest
from regulars.text.masking import masked
from regulars.text.words import terms

T = TypeVar("T")

IMPORTED = "imported:"
"""The prefix of an imported conversation's thread id, and of an imported memory's source."""

_FAR_FUTURE_MS = 10**13
"""Subtracted from a timestamp in milliseconds to give an imported turn a negative position."""


@dataclass(frozen=True)
class PastMessage:
    """One message of a `PastConversation`."""

    role: Role
    text: str
    at: datetime


@dataclass(frozen=True)
class PastConversation:
    """A conversation that was held in another system. Its messages are oldest first."""

    owner: str
    name: str
    messages: Sequence[PastMessage]

    @property
    def thread_id(self) -> str:
        return f"{IMPORTED}{self.name}:{digest(self.owner)[:8]}"


@dataclass(frozen=True)
class PastMemory:
    """A sentence about a customer from another system, such as "User wears size 38".

    `at` is when it was last changed. Parts of its text may be as old as `created_at`.
    """

    owner: str
    text: str
    at: datetime
    expires_at: datetime | None = None
    created_at: datetime | None = None

    @property
    def source(self) -> str:
        """A stable id for this memory, by which a repeated import recognises it."""
        return IMPORTED + digest(masked(self.text), str(self.at.timestamp()))[:20]


@dataclass
class Tally:
    """The counts of what an import did."""

    customers: int = 0
    added: int = 0
    already_there: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    """How many items were left out, by reason."""
    held_back: set[str] = field(default_factory=set)
    """The customers for whom `--restore` would add more."""

    def refuse(self, owner: str, reason: str) -> None:
        """Count one item that a privacy choice rules out."""
        self.left_out[reason] += 1
        if reason != MEMORY_OFF:
            self.held_back.add(owner)

    def allowed(
        self, owner: str, items: Iterable[T], refusal: Callable[[T], str | None]
    ) -> list[T]:
        """Return the items for which `refusal` gives no reason, and count every item's outcome."""
        kept = []
        for item in items:
            if reason := refusal(item):
                self.refuse(owner, reason)
            else:
                kept.append(item)
        self.added += len(kept)
        return kept


def privacy_for_import(privacy: PrivacyChoices, *, restore: bool) -> PrivacyChoices:
    """Return the privacy choices for an import.

    `restore` overrides deletions, but not memory off.
    """
    return PrivacyChoices(off=privacy.off) if restore else privacy


def reason_to_exclude_turn(
    turn: Turn | SavedTurn, thread_id: str, began: datetime | None, privacy: PrivacyChoices
) -> str | None:
    """Return why a turn may not be imported, or None if it may.

    A reply may repeat anything earlier in its conversation, so it is dated to when that `began`.
    """
    at = turn.at if turn.role == "user" else turn.at and began
    return privacy.reason_to_exclude(at, thread_id)


def past_turns(
    snapshot: Snapshot, conversation: PastConversation, now: datetime, retention: timedelta
) -> list[SavedTurn]:
    """Return the conversation's turns that are not saved yet.

    A turn's id comes from its text, since two exports may give it different times. Positions are
    negative and in time order, so imported turns come before every turn that was said here.
    """
    thread_id = conversation.thread_id
    seen = Counter[str]()
    turns = []
    for message in conversation.messages:
        text_digest = digest(thread_id, message.role, *masked(message.text).split())[:20]
        seen[text_digest] += 1
        turns.append(
            Turn(f"{text_digest}-{seen[text_digest]}", message.role, message.text, message.at)
        )

    placed = []
    position = -_FAR_FUTURE_MS
    for turn in new_turns(snapshot, thread_id, turns, None, now, retention):
        position = max(position + 1, int(turn.at.timestamp() * 1000) - _FAR_FUTURE_MS)
        placed.append(turn.model_copy(update={"position": position}))
    return placed


def sources_of_facts(snapshot: Snapshot) -> set[str]:
    """Return the source ids of every fact, including those of its earlier values."""
    return {
        source
        for fact in snapshot.facts
        for sources in (fact.sources, *(old.sources for old in (*fact.history, *fact.retracted)))
        for source in sources
    }


def is_outdated(candidate: Candidate, snapshot: Snapshot) -> bool:
    """Whether the candidate would change a fact that the customer has since stated or repeated."""
    outcome = reconcile(candidate, snapshot.facts)
    after = {fact.id: fingerprint(fact) for fact in outcome.put}
    after |= {fact.id: "" for fact in outcome.delete}
    changed = [f for f in snapshot.facts if f.id in after and after[f.id] != fingerprint(f)]
    turns = [snapshot.records.get(turn_key(source)) for fact in changed for source in fact.sources]
    return any(record.at > candidate.fact.at for record in (*changed, *turns) if record)


def candidates_in_import(snapshot: Snapshot, memory: PastMemory) -> list[Candidate]:
    """Return the facts that the rules find in an imported memory, and a note with the rest of it.

    A memory that will expire becomes only a note, so that it replaces no fact that would outlast
    it. A claim to an entitlement is dropped.
    """
    turn = unsaved_turn(memory.text, memory.at, [memory.source])
    turn = turn.model_copy(update={"position": -_FAR_FUTURE_MS})
    earlier_facts = [fact for fact in snapshot.facts if fact.at <= memory.at]
    candidates = (
        []
        if memory.expires_at
        else list(candidates_in(turn, earlier_facts, snapshot, on_request=True))
    )

    quotes = {candidate.fact.quote for candidate in candidates}
    unparsed = [clause for clause in parse_statements(turn.text) if clause.quote not in quotes]
    rest = ", ".join(clause.quote for clause in unparsed) if candidates else turn.text
    if not terms(rest) or claims_a_right(rest) or has("authority", rest):
        return candidates
    note = Fact(
        id=new_id("f"),
        subject=unparsed[0].subject if unparsed else SELF,
        attribute="note",
        value=rest,
        text=rest,
        quote=rest,
        at=memory.at,
        sources=turn.sources,
        expires_at=memory.expires_at,
    )
    return [*candidates, Candidate(note, many=True)]
