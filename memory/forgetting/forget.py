"""Forgetting on request: deleting memories, and redacting whatever repeats them.

Text that only shares a word with a forgotten memory is kept. See `targets` for what a target is.
"""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from regulars.memory.forgetting.redaction import (
    ClauseTest,
    cut_record,
    cut_text,
    forgotten_mark,
    full_text,
    without_held_back,
)
from regulars.memory.forgetting.repetitions import (
    is_about_orders,
    long_numbers,
    may_reveal,
    repeats_phrases,
    reveals_fact,
)
from regulars.memory.forgetting.requests import (
    FORGET_REQUEST,
    Places,
    rounds_asking_to_forget,
    split_request,
    without_question,
    without_request,
)
from regulars.memory.forgetting.targets import (
    clauses_of,
    dependent_facts,
    distinctive_terms,
    was_learnt_from,
)
from regulars.memory.records import (
    Episode,
    Fact,
    Forgetting,
    Record,
    SavedTurn,
    Searchable,
    Summary,
    Thought,
    Version,
)
from regulars.memory.short_term.summary import excerpts_of
from regulars.memory.store.snapshot import Edit, Snapshot
from regulars.memory.wordlists.lexicon import attribute_label
from regulars.text.cut_marks import strip_cut_marks
from regulars.text.locales import shipped
from regulars.text.locales.detection import language_of
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import mentions, normalize_text, terms

RARE_WORD_RECORDS = 3
"""A word is rare if at most this many records contain it."""
_REMEMBER_PREFIX = re.compile(
    r"\b(?:please|remember|note|that)\b|请?(?:帮我)?记[住得一下]+", re.IGNORECASE
)
"""The words that introduce a note and say nothing themselves: "please remember that"."""


def forget(
    edit: Edit, targets: Sequence[Searchable], now: datetime, *, were_shown: bool = False
) -> list[str]:
    """Delete `targets`, and redact their traces from the customer's other records.

    In order, it removes the targets, the earlier values that facts took from them, the requests to
    forget them, every clause that repeats them, and the replies, summaries and episodes that were
    written from their turns. Then it writes the `Forgetting` marker.

    `were_shown` means that the customer confirmed a list of the targets. That list has all that is
    to go from episodes that cannot be rewritten, so those episodes are not emptied.

    Returns the forgotten phrases, so that the caller can cut them from text that it still holds.
    """
    snapshot = edit.snapshot
    targets = [*targets, *dependent_facts(targets, snapshot)]
    facts = [target for target in targets if isinstance(target, Fact)]
    other_phrases = [*_cut_targets(edit, targets), *_cut_earlier_values(edit, targets)]
    phrases = [*phrases_of(facts), *other_phrases]
    request_rounds = [*rounds_asking_to_forget({target.id for target in targets}, edit.result())]
    request_clauses: list[str] = []
    for request, reply, places in request_rounds:
        request_clauses += _cut_request(edit, request, reply, places, phrases)
    phrases += request_clauses
    phrases += _cut_repetitions(edit, facts, other_phrases)
    removed = [*targets, *(request for request, _, _ in request_rounds)]
    source_ids = {source for record in removed for source in _source_turn_ids(record)}
    _cut_derived_records(edit, source_ids, were_shown)
    edit.put(*(without_held_back(turn) for turn in edit.result().turns if turn.held_back))
    edit.put(Forgetting(at=now, position=snapshot.turns[-1].position if snapshot.turns else 0))
    return [phrase for phrase in dict.fromkeys(phrases) if strip_punctuation(phrase)]


def possible_leftovers(
    targets: Sequence[Searchable], search_words: Sequence[str], thread_id: str, snapshot: Snapshot
) -> list[Searchable]:
    """Return the records that would survive forgetting `targets`, yet might reveal them.

    Only a model can judge these. First come the remains of the targets' source messages, and the
    thread's last customer message if the reply to it asked a question. Then come the records that
    contain a target's value, one of `search_words`, or a rare word of a target. Nothing is changed.
    """
    edit = Edit(snapshot)
    forget(edit, targets, targets[0].at, were_shown=True)
    remaining = [r for r in edit.result().searchable if terms(strip_cut_marks(r.text))]
    remaining = [record for record in remaining if not isinstance(record, Thought)]
    sources = {
        source for target in targets for source in (*target.sources, *_source_turn_ids(target))
    }
    for message, reply in pairwise(snapshot.transcript(thread_id)[-2:]):
        if FORGET_REQUEST not in reply.trace and set(reply.text) & set("?？"):
            sources |= set(message.sources)
    leftovers = [record for record in remaining if not sources.isdisjoint(record.sources)]

    texts = [normalize_text(full_text(record)) for record in remaining]
    values = [target.value for target in targets if isinstance(target, Fact)]
    search_phrases = [
        normalize_text(strip_punctuation(phrase))
        for phrase in (*values, *search_words)
        if len(strip_punctuation(phrase).encode()) > 3  # longer than one Chinese character
    ]
    for needle in (*search_phrases, *sorted(distinctive_terms(target.text for target in targets))):
        matching = [record for record, text in zip(remaining, texts, strict=True) if needle in text]
        if needle in search_phrases or len(matching) <= RARE_WORD_RECORDS:
            leftovers += matching
    return list({record.id: record for record in leftovers}.values())


def _cut_targets(edit: Edit, targets: Sequence[Searchable]) -> list[str]:
    """Remove the targets themselves, and return the clauses of those that are not facts.

    Very short clauses of a longer target, such as a greeting, are not returned, since they would
    then be cut from every other record.
    """
    phrases: list[str] = []
    for target in targets:
        record = edit.snapshot.records.get(target.id)
        parts = clauses_of(target)
        if isinstance(record, SavedTurn) or (isinstance(record, Episode) and record != target):
            edit.put(cut_record(record, _is_one_of(parts), forgotten_mark(record.text)))
        else:
            edit.delete(target)
        if isinstance(target, Episode) and target == record:
            # Other episodes may have the same action and outcome, and must keep them.
            parts = clauses_of(target.model_copy(update={"action": "", "outcome": ""}))
        if not isinstance(target, Fact):
            phrases += [
                strip_punctuation(part) for part in parts if len(parts) == 1 or len(terms(part)) > 2
            ]
    return phrases


def _cut_earlier_values(edit: Edit, targets: Sequence[Searchable]) -> list[str]:
    """Remove from the remaining facts the earlier values that came from the targeted turns.

    Returns the quote and the text of each removed value.
    """
    target_turns = [target for target in targets if isinstance(target, SavedTurn)]
    phrases: list[str] = []
    for fact in edit.result().facts:
        removed = [
            old for old in (*fact.history, *fact.retracted) if was_learnt_from(old, target_turns)
        ]
        phrases += [phrase for old in removed for phrase in (old.quote, old.text)]
        if fact.ended and any(old.quote == fact.quote for old in removed):
            edit.delete(fact)
        elif removed:
            history = tuple(old for old in fact.history if old not in removed)
            retracted = tuple(old for old in fact.retracted if old not in removed)
            edit.put(fact.model_copy(update={"history": history, "retracted": retracted}))
    return phrases


def _cut_repetitions(edit: Edit, facts: Sequence[Fact], phrases: Sequence[str]) -> list[str]:
    """Cut the clauses that repeat `facts` or `phrases` from every record.

    Returns the clauses that this cut from notes.
    """
    snapshot = edit.result()
    affected_notes = [
        note
        for note in snapshot.facts
        if _is_a_note(note) and redact_record(note, facts, phrases, set()) != note
    ]
    # A clause cut from a note is cut from the turns too, where no fact's wording may match it.
    note_clauses = [
        clause
        for note in affected_notes
        for clause in clauses(note.text)
        if _is_cut_from_note(note, clause, facts, phrases)
    ]
    spared = {
        normalize_text(strip_punctuation(fact.quote))
        for fact in snapshot.facts
        if fact not in affected_notes
    }
    spared -= {normalize_text(strip_punctuation(fact.quote)) for fact in facts}

    versions = [version for fact in facts for version in _versions(fact)]
    has_phrases = bool(phrases or note_clauses)
    for record in snapshot.records.values():
        if not has_phrases and not any(may_reveal(version, record) for version in versions):
            continue
        if isinstance(record, SavedTurn) and record.role == "user":
            # A customer's other message may resemble a phrase and be about something else,
            # so only an exact match is cut.
            rest = cut_record(record, _is_one_of(phrases), forgotten_mark(record.text))
            redacted = redact_record(rest, facts, [*note_clauses, *long_numbers(phrases)], spared)
        else:
            redacted = redact_record(record, facts, [*phrases, *note_clauses], spared)
        if redacted is None:
            edit.delete(record)
        elif redacted != record:
            edit.put(redacted)
    return note_clauses


def _cut_request(
    edit: Edit, message: SavedTurn, reply: SavedTurn, places: Places, phrases: Sequence[str]
) -> list[str]:
    """Redact a request to forget and its reply, and delete any fact learnt from the request alone.

    Returns the request's longer clauses.
    """
    remaining_text, request_clauses = split_request(message.text, places)
    edit.put(without_request(message, places, phrases), without_question(reply, phrases))
    for fact in edit.snapshot.facts:
        if fact.sources != message.sources:
            continue
        wordings = (strip_punctuation(fact.quote), fact.value)
        is_in_request = any(mentions(" ".join(request_clauses), wording) for wording in wordings)
        if is_in_request and not any(mentions(remaining_text, wording) for wording in wordings):
            edit.delete(fact)
    return [clause for clause in request_clauses if len(terms(clause)) > 2]


def _is_one_of(phrases: Sequence[str]) -> ClauseTest:
    """Return a test for the clauses that equal one of `phrases`, ignoring case and punctuation."""
    wanted = {normalize_text(strip_punctuation(phrase)) for phrase in phrases}
    return lambda clause, _: normalize_text(strip_punctuation(clause)) in wanted


def phrases_of(facts: Sequence[Fact]) -> list[str]:
    """Return every quote, text and value that these facts have had."""
    return [
        phrase
        for fact in facts
        for version in _versions(fact)
        for phrase in (version.quote, version.text, version.value)
    ]


def _is_a_note(fact: Fact) -> bool:
    """Whether the fact is free text, which can be cut clause by clause."""
    return fact.attribute in ("note", "solution")


def _is_cut_from_note(
    note: Fact, clause: str, facts: Sequence[Fact], phrases: Sequence[str]
) -> bool:
    """Whether forgetting cuts this clause from the note, and the clause has a forgotten value."""
    rest = redact_record(note, facts, phrases, set())
    return (
        bool(terms(clause))
        and strip_punctuation(clause) not in (rest.text if rest else "")
        and any(mentions(clause, version.value) for fact in facts for version in _versions(fact))
    )


def _versions(fact: Fact) -> list[Fact | Version]:
    """Return the fact itself, followed by its earlier and its retracted values."""
    return [fact, *fact.history, *fact.retracted]


def _source_turn_ids(target: Searchable) -> list[str]:
    """Return the ids of the turns behind a fact or a turn. Other kinds of target give none."""
    if isinstance(target, Fact):
        return [source for version in _versions(target) for source in version.sources]
    return list(target.sources) if isinstance(target, SavedTurn) else []


def redact_record(
    record: Record, facts: Sequence[Fact], phrases: Sequence[str], spared: set[str]
) -> Record | None:
    """Return `record` with what repeats `facts` or `phrases` cut, or None if it must be deleted.

    A thought is deleted if any of it matches, and a note if nothing meaningful is left. The
    `spared` clauses are quoted by facts that stay, so they are cut only from notes.
    """
    if isinstance(record, Fact) and not _is_a_note(record):
        return _without_forgotten_values(record, facts)

    tests = [reveals_fact(fact, version, record) for fact in facts for version in _versions(fact)]
    tests.append(repeats_phrases(phrases))

    def unwanted(clause: str, sentence: str) -> bool:
        is_spared = normalize_text(strip_punctuation(clause)) in spared
        if is_spared and not isinstance(record, Fact):
            return False
        return any(test(clause, sentence) for test in tests)

    mark = forgotten_mark(record.text)
    redacted = cut_record(record, unwanted, mark)
    if redacted is record or not isinstance(redacted, Fact | Thought):
        return redacted
    return _remaining_note(redacted, unwanted, mark) if isinstance(redacted, Fact) else None


def _remaining_note(note: Fact, unwanted: ClauseTest, mark: str) -> Fact | None:
    """Cut a note's value and quote as its text was cut.

    Returns None if the text now says nothing.
    """
    if not terms(_REMEMBER_PREFIX.sub("", strip_cut_marks(note.text))):
        return None
    cut = {name: cut_text(getattr(note, name), unwanted, mark) for name in ("value", "quote")}
    return note.model_copy(update=cut)


def _without_forgotten_values(fact: Fact, forgotten: Sequence[Fact]) -> Fact:
    """Return the fact without the forgotten values that share its quote.

    If "allergic to nuts and shrimp" gave two facts and shrimp is forgotten, the fact about nuts
    must stop quoting that clause.
    """
    values = [other.value for other in forgotten if other.quote == fact.quote]
    values = [value for value in values if not mentions(fact.value, value)]
    if not any(mentions(fact.quote, value) for value in values):
        return fact
    text = fact.text
    if any(mentions(text, value) for value in values):
        language = shipped(language_of(text))
        key = "memory.negated_fact" if fact.negated else "memory.fact"
        text = language.text(key, label=attribute_label(fact.attribute, language), value=fact.value)
    return fact.model_copy(update={"text": text, "quote": fact.value})


def _cut_derived_records(edit: Edit, source_ids: set[str], spare_old_episodes: bool) -> None:
    """Redact the replies, summaries and episodes that were written from the source turns.

    They may repeat what is forgotten in other words. Emptied episodes are rewritten later. That is
    impossible for one that spans several threads or whose turns have expired, and
    `spare_old_episodes` leaves those alone.
    """
    snapshot = edit.result()
    for thread_id in {turn.thread_id for turn in snapshot.turns if turn.turn_id in source_ids}:
        transcript = snapshot.transcript(thread_id)
        for message, reply in pairwise(transcript):
            if message.turn_id in source_ids and reply.role != "user":
                edit.put(orders_only(reply, forgotten_mark(message.text)))
        for record in snapshot.records.values():
            if isinstance(record, Summary) and record.thread_id == thread_id:
                edit.put(record.model_copy(update={"text": excerpts_of(transcript)}))
    for episode in snapshot.episodes:
        is_old = episode.earlier_threads or not snapshot.transcript(episode.thread_id)
        is_spared = spare_old_episodes and is_old
        if source_ids & set(episode.sources) and not is_spared:
            edit.put(episode.emptied(forgotten_mark(episode.text)))


def orders_only(reply: SavedTurn, mark: str) -> SavedTurn:
    """Return the reply with `mark` in place of everything but its sentences about orders."""
    cut = cut_record(reply, lambda _, sentence: not is_about_orders(sentence, reply), mark)
    text = cut.text if strip_cut_marks(cut.text) else mark
    return cut.model_copy(update={"text": text, "redacted": True, "offered": ()})
