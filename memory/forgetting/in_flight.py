"""Applying a forgetting to turns that were still running when it happened.

A turn recalls memory, calls the model and is saved. If something is forgotten in between, the reply
may repeat it. So each turn notes what it could read, and that is compared with memory when the turn
is saved.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from cachetools import TTLCache

from regulars.memory.forgetting.forget import orders_only, phrases_of, redact_record
from regulars.memory.forgetting.privacy_choices import PrivacyChoices
from regulars.memory.forgetting.redaction import cut_record, forgotten_mark
from regulars.memory.forgetting.repetitions import repeats_phrases
from regulars.memory.records import Fact, Forgetting, SavedTurn, Searchable
from regulars.memory.store.snapshot import Edit, Snapshot
from regulars.memory.wordlists.lexicon import has
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import normalize_text

TURNS_IN_FLIGHT = 10_000
LONGEST_TURN_SECONDS = 1800

Key = tuple[str, str | int]
"""An owner, and then a turn's id, the hash of its message's text, or a thread's id."""


@dataclass(frozen=True)
class TurnStart:
    """The customer's memory as a turn saw it when it began."""

    privacy: PrivacyChoices
    records: Sequence[Searchable]
    """The records that the turn could read."""
    relevant: set[str]
    """The ids of those that were relevant to the customer's message."""


class TurnStarts:
    """A cache of the `TurnStart` of each of this process's turns that is not yet saved."""

    def __init__(self) -> None:
        self._starts: TTLCache[Key, TurnStart] = TTLCache(TURNS_IN_FLIGHT, LONGEST_TURN_SECONDS)
        self._lock = threading.Lock()

    def add(self, key: Key, start: TurnStart, *, is_new_turn: bool) -> None:
        """Note a turn's start. A turn may recall before each model call, and the first is kept."""
        with self._lock:
            if is_new_turn or key not in self._starts:
                self._starts[key] = start

    def add_facts(self, owner: str, facts: Sequence[Fact]) -> None:
        """Add facts that a tool has just saved to what the owner's running turns could read."""
        with self._lock:
            for key in [key for key in self._starts if key[0] == owner]:
                if start := self._starts.get(key):
                    self._starts[key] = replace(start, records=[*start.records, *facts])

    def take(self, *keys: Key) -> TurnStart | None:
        """Remove the starts under all of `keys`, and return the first that exists."""
        with self._lock:
            starts = [self._starts.pop(key, None) for key in keys]
        return next(filter(None, starts), None)


class JustForgotten:
    """A cache, by thread, of the phrases that a customer has just confirmed forgetting.

    The confirming turn may repeat them, so they are held here and cut from it when it is saved.
    """

    def __init__(self) -> None:
        self._phrases: TTLCache[Key, list[str]] = TTLCache(TURNS_IN_FLIGHT, LONGEST_TURN_SECONDS)
        self._lock = threading.Lock()

    def add(self, owner: str, thread_id: str, phrases: Sequence[str]) -> None:
        with self._lock:
            key = owner, thread_id
            self._phrases[key] = [*self._phrases.get(key, ()), *phrases]

    def take(self, owner: str, thread_id: str) -> list[str]:
        """Remove and return the thread's phrases."""
        with self._lock:
            return self._phrases.pop((owner, thread_id), [])


def apply_forgetting_since(
    edit: Edit,
    turns: Sequence[SavedTurn],
    start: TurnStart,
    privacy: PrivacyChoices,
    own_phrases: Sequence[str],
    now: datetime,
) -> list[SavedTurn]:
    """Redact from unsaved `turns` whatever was forgotten since `start`, and return them.

    After an erasure no turn is returned, and after "forget everything" they are returned emptied. A
    forgotten fact that one of their tools saved again is deleted. `own_phrases` are what these
    turns themselves asked to forget, which the caller cuts.
    """
    snapshot = edit.snapshot
    was_cleared = privacy.cleared_at != start.privacy.cleared_at
    if not was_cleared and privacy.forgot_at == start.privacy.forgot_at:
        return [*turns]
    sources = {source for record in (*start.records, *turns) for source in record.sources}
    related_facts = [fact for fact in snapshot.facts if sources.intersection(fact.sources)]
    # The marker is dated now, after any ticket that this turn opened with forgotten text in it.
    marker = Forgetting(at=now, position=turns[-1].position)
    if was_cleared:
        edit.delete(*related_facts)
        if snapshot.forgetting is None:  # the customer was erased
            return []
        edit.put(marker)
        return [_emptied(turn) for turn in turns]

    # Marking a turn as redacted makes scrubbing drop its tool results, whatever they hold.
    turns = [turn.model_copy(update={"redacted": True}) for turn in turns]
    lost_phrases: dict[str, list[str]] = {}
    for record in start.records:
        if removed_text := _removed_text(record, snapshot):
            lost_phrases[record.id] = removed_text
    deleted_facts = [
        f for f in start.records if isinstance(f, Fact) and f.id not in snapshot.records
    ]
    forgot_it_themselves = own_phrases and all(fact.text in own_phrases for fact in deleted_facts)
    if not lost_phrases or forgot_it_themselves:
        return turns
    identities = {_fact_identity(fact) for fact in deleted_facts}
    edit.delete(*(fact for fact in related_facts if _fact_identity(fact) in identities))
    edit.put(marker)
    all_phrases = [phrase for phrases in lost_phrases.values() for phrase in phrases]
    lost_a_turn = any(isinstance(r, SavedTurn) and r.id in lost_phrases for r in start.records)
    # A reply may use what was lost without any clause matching: if the lost record was relevant to
    # the message, or if only a turn was lost, which has no value to search the reply for.
    lost_only_turns = lost_a_turn and not deleted_facts
    is_suspect = lost_only_turns or bool(lost_phrases.keys() & start.relevant)
    return _redact_turns(turns, deleted_facts, all_phrases, is_suspect=is_suspect)


def _fact_identity(fact: Fact) -> tuple[object, ...]:
    """Return what two records of the same fact have in common, whatever their ids and wording."""
    return fact.subject, fact.attribute, normalize_text(fact.value), fact.negated, fact.scope


def _removed_text(record: Searchable, snapshot: Snapshot) -> list[str]:
    """Return the parts of the record's text that `snapshot` no longer has.

    Clauses cut from replies and episodes are ignored, since those only repeat other records.
    """
    current = snapshot.records.get(record.id)
    if current is None:
        return [record.text]
    is_customer_turn = isinstance(record, SavedTurn) and record.role == "user"
    is_a_note = isinstance(record, Fact) and record.attribute == "note"
    if current.text == record.text or not (is_customer_turn or is_a_note):
        return []
    cut = [
        clause for clause in clauses(record.text) if strip_punctuation(clause) not in current.text
    ]
    return [clause for clause in cut if not has("small_talk", clause)]


def _redact_turns(
    turns: Sequence[SavedTurn], facts: Sequence[Fact], phrases: Sequence[str], *, is_suspect: bool
) -> list[SavedTurn]:
    """Return the turns without the clauses that repeat `facts` or `phrases`.

    A reply that may paraphrase them keeps only its sentences about orders. That is so if the
    customer's message had to be cut, or if `is_suspect` and no clause of the reply matched.
    """
    redacted = []
    message_was_cut = False
    for turn in turns:
        mark = forgotten_mark(turn.text)
        cut = redact_record(turn, facts, phrases, set())
        assert isinstance(cut, SavedTurn)
        if turn.role == "user":
            message_was_cut = cut.text != turn.text
        else:
            cut = cut_record(cut, repeats_phrases(phrases_of(facts)), mark)
            if message_was_cut or (is_suspect and cut.text == turn.text):
                cut = orders_only(cut, mark)
        redacted.append(cut)
    return redacted


def _emptied(turn: SavedTurn) -> SavedTurn:
    """Return the turn without its text.

    It is still saved, so that a retry does not run it again.
    """
    blank_fields = {"text": forgotten_mark(turn.text), "offered": (), "redacted": True}
    trace = {name: turn.trace[name] for name in turn.trace.keys() & {"model"}}
    return turn.model_copy(update=blank_fields | {"trace": trace, "reflected": True, "ended": True})
