"""Forgetting that comes while a reply is being written. The turn is saved without what went."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from cachetools import TTLCache

from regulars.memory.forgetting.echoes import repeats
from regulars.memory.forgetting.forget import orders_only, phrases_of, without
from regulars.memory.forgetting.privacy_choices import PrivacyChoices
from regulars.memory.forgetting.redaction import cut_record, forgotten_mark
from regulars.memory.records import Fact, Forgetting, SavedTurn, Searchable
from regulars.memory.store.snapshot import Edit, Snapshot
from regulars.memory.wordlists.lexicon import has
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import normalize_text

TURNS_IN_FLIGHT = 10_000
LONGEST_TURN_SECONDS = 1800

Key = tuple[str, str | int]
"""A turn's owner, and its id or else the hash of its message's words."""


@dataclass(frozen=True)
class TurnStart:
    """The memories that a turn could read as it began. `relevant` bore on its message."""

    privacy: PrivacyChoices
    records: Sequence[Searchable]
    relevant: set[str]


class TurnStarts:
    """The starts of this process's turns that have recalled memory, and are yet to be saved."""

    def __init__(self) -> None:
        self._starts: TTLCache[Key, TurnStart] = TTLCache(TURNS_IN_FLIGHT, LONGEST_TURN_SECONDS)
        self._lock = threading.Lock()

    def add(self, key: Key, start: TurnStart, *, is_new_turn: bool) -> None:
        """A turn may recall before each call of its model. Its first start is the one to keep."""
        with self._lock:
            if is_new_turn or key not in self._starts:
                self._starts[key] = start

    def add_facts(self, owner: str, facts: Sequence[Fact]) -> None:
        """Count facts that a tool has just saved among those that the owner's turns could read."""
        with self._lock:
            for key in [key for key in self._starts if key[0] == owner]:
                if start := self._starts.get(key):
                    self._starts[key] = replace(start, records=[*start.records, *facts])

    def take(self, *keys: Key) -> TurnStart | None:
        with self._lock:
            found = [self._starts.pop(key, None) for key in keys]
        return next(filter(None, found), None)


class JustForgotten:
    """What a yes has had forgotten, until the turn of that yes is saved."""

    def __init__(self) -> None:
        self._phrases: TTLCache[Key, list[str]] = TTLCache(TURNS_IN_FLIGHT, LONGEST_TURN_SECONDS)
        self._lock = threading.Lock()

    def add(self, owner: str, thread_id: str, phrases: Sequence[str]) -> None:
        with self._lock:
            key = owner, thread_id
            self._phrases[key] = [*self._phrases.get(key, ()), *phrases]

    def take(self, owner: str, thread_id: str) -> list[str]:
        with self._lock:
            return self._phrases.pop((owner, thread_id), [])


def forget_again(
    edit: Edit,
    turns: Sequence[SavedTurn],
    start: TurnStart,
    privacy: PrivacyChoices,
    own_phrases: Sequence[str],
    now: datetime,
) -> list[SavedTurn]:
    """Apply to unsaved `turns` what was forgotten since their `start`, and return them.

    A fact that a tool of theirs has saved again is deleted. `own_phrases` are those that these
    very turns asked to forget, which the caller cuts.
    """
    snapshot, before = edit.snapshot, start.privacy
    if (privacy.cleared_at, privacy.forgot_at) == (before.cleared_at, before.forgot_at):
        return [*turns]
    sources = {source for record in (*start.records, *turns) for source in record.sources}
    from_these = [fact for fact in snapshot.facts if sources.intersection(fact.sources)]
    # The marker is dated now, after any ticket that this turn opened with forgotten text in it.
    mark = Forgetting(at=now, position=turns[-1].position)
    if privacy.cleared_at != before.cleared_at:
        edit.delete(*from_these)
        if snapshot.forgetting is None:  # the customer was erased
            return []
        edit.put(mark)
        return [_emptied(turn) for turn in turns]

    # Marking a turn as redacted makes scrubbing drop its tool results, whatever they hold.
    turns = [turn.model_copy(update={"redacted": True}) for turn in turns]
    lost: dict[str, list[str]] = {}
    for record in start.records:
        if words := _lost_words(record, snapshot):
            lost[record.id] = words
    gone = [f for f in start.records if isinstance(f, Fact) and f.id not in snapshot.records]
    if not lost or (own_phrases and all(fact.text in own_phrases for fact in gone)):
        return turns
    meanings = {_meaning(fact) for fact in gone}
    edit.delete(*(fact for fact in from_these if _meaning(fact) in meanings))
    edit.put(mark)
    told = [phrase for phrases in lost.values() for phrase in phrases]
    lost_a_turn = any(isinstance(r, SavedTurn) and r.id in lost for r in start.records)
    has_no_value = lost_a_turn and not gone  # so the reply cannot be searched for one
    return _cut(turns, gone, told, is_suspect=has_no_value or bool(lost.keys() & start.relevant))


def _meaning(fact: Fact) -> tuple[object, ...]:
    return fact.subject, fact.attribute, normalize_text(fact.value), fact.negated, fact.scope


def _lost_words(record: Searchable, snapshot: Snapshot) -> list[str]:
    """What the record said, and `snapshot` no longer has. Replies and stories only echo others."""
    after = snapshot.records.get(record.id)
    if after is None:
        return [record.text]
    is_theirs = isinstance(record, SavedTurn) and record.role == "user"
    is_a_note = isinstance(record, Fact) and record.attribute == "note"
    if after.text == record.text or not (is_theirs or is_a_note):
        return []
    cut = [clause for clause in clauses(record.text) if strip_punctuation(clause) not in after.text]
    return [clause for clause in cut if not has("small_talk", clause)]


def _cut(
    turns: Sequence[SavedTurn], facts: Sequence[Fact], told: Sequence[str], *, is_suspect: bool
) -> list[SavedTurn]:
    """The turns without the clauses that repeat what is lost.

    A reply keeps only what it said of orders if it may have that in other words: if the message
    stated it, or if the reply `is_suspect` and none of its clauses is seen to have it.
    """
    kept = []
    was_stated = False
    for turn in turns:
        mark = forgotten_mark(turn.text)
        cut = without(turn, facts, told, set())
        assert isinstance(cut, SavedTurn)
        if turn.role == "user":
            was_stated = cut.text != turn.text
        else:
            cut = cut_record(cut, repeats(phrases_of(facts)), mark)
            if was_stated or (is_suspect and cut.text == turn.text):
                cut = orders_only(cut, mark)
        kept.append(cut)
    return kept


def _emptied(turn: SavedTurn) -> SavedTurn:
    """The turn with no words. It is kept so that a repeat of its request is not run again."""
    nothing = {"text": forgotten_mark(turn.text), "offered": (), "redacted": True}
    trace = {name: turn.trace[name] for name in turn.trace.keys() & {"model"}}
    return turn.model_copy(update=nothing | {"trace": trace, "reflected": True, "ended": True})
