"""Forgetting on request: a memory, and every echo of it. What only shares a word with it stays."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from regulars.memory.forgetting.echoes import (
    echoes,
    is_order_record,
    long_numbers,
    may_echo,
    repeats,
)
from regulars.memory.forgetting.redaction import (
    Unwanted,
    cut_record,
    cut_text,
    forgotten_mark,
    words_of,
)
from regulars.memory.forgetting.requests import (
    REQUEST,
    Places,
    rounds_asking,
    split_request,
    without_question,
    without_request,
)
from regulars.memory.forgetting.targets import clauses_of, facts_within, rests_on, telling_words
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
from regulars.text.cut_marks import unmarked
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import language_of, mentions, normalize_text, terms

RARE_WORD_RECORDS = 3
_ONLY_AN_OPENING = re.compile(
    r"\b(?:please|remember|note|that)\b|请?(?:帮我)?记[住得一下]+", re.IGNORECASE
)


def forget(
    edit: Edit, targets: Sequence[Searchable], now: datetime, *, were_shown: bool = False
) -> list[str]:
    """Delete `targets`, and cut their echoes and the requests to forget them from other records.

    Targets that `were_shown` hold whatever is to go of episodes that cannot be written again.
    Returns their phrases, for a caller who still holds text that may have them.
    """
    snapshot = edit.snapshot
    targets = [*targets, *facts_within(targets, snapshot)]
    facts = [target for target in targets if isinstance(target, Fact)]
    told = [*_cut_targets(edit, targets), *_cut_earlier_values(edit, targets)]
    phrases = [*phrases_of(facts), *told]
    asking = [*rounds_asking({target.id for target in targets}, edit.result())]
    request_clauses: list[str] = []
    for said, reply, places in asking:
        request_clauses += _cut_request(edit, said, reply, places, phrases)
    phrases += request_clauses
    phrases += _cut_echoes(edit, facts, told)
    removed = [*targets, *(said for said, _, _ in asking)]
    source_ids = {source for record in removed for source in _sources(record)}
    _follow_sources(edit, source_ids, were_shown)
    edit.put(Forgetting(at=now, position=snapshot.turns[-1].position if snapshot.turns else 0))
    return [phrase for phrase in dict.fromkeys(phrases) if strip_punctuation(phrase)]


def left_beside(
    targets: Sequence[Searchable], words: Sequence[str], thread_id: str, snapshot: Snapshot
) -> list[Searchable]:
    """What would stay, and may give the targets away in words that only a model can judge.

    First come the rest of the messages that they came from, and the thread's last message if we
    asked something back. Then whatever has their values, `words`, or a rare word of theirs.
    """
    edit = Edit(snapshot)
    forget(edit, targets, targets[0].at, were_shown=True)
    left = [r for r in edit.result().searchable if terms(unmarked(r.text))]
    left = [record for record in left if not isinstance(record, Thought)]
    sources = {source for target in targets for source in (*target.sources, *_sources(target))}
    for said, reply in pairwise(snapshot.transcript(thread_id)[-2:]):
        if REQUEST not in reply.trace and set(reply.text) & set("?？"):
            sources |= set(said.sources)
    found = [record for record in left if not sources.isdisjoint(record.sources)]

    texts = [normalize_text(words_of(record)) for record in left]
    values = [target.value for target in targets if isinstance(target, Fact)]
    named = [
        normalize_text(strip_punctuation(one))
        for one in (*values, *words)
        if len(strip_punctuation(one).encode()) > 3
    ]
    for needle in (*named, *sorted(telling_words(target.text for target in targets))):
        having = [record for record, text in zip(left, texts, strict=True) if needle in text]
        if needle in named or len(having) <= RARE_WORD_RECORDS:
            found += having
    return list({record.id: record for record in found}.values())


def _cut_targets(edit: Edit, targets: Sequence[Searchable]) -> list[str]:
    """Take out the targets themselves. Returns the phrases of those that are no facts.

    A greeting is no such phrase, since it would be cut from everywhere else.
    """
    told: list[str] = []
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
            told += [
                strip_punctuation(part) for part in parts if len(parts) == 1 or len(terms(part)) > 2
            ]
    return told


def _cut_earlier_values(edit: Edit, targets: Sequence[Searchable]) -> list[str]:
    """Take from the facts that stay what they once were by the targets' words. Returns that."""
    said = [target for target in targets if isinstance(target, SavedTurn)]
    lost: list[str] = []
    for fact in edit.result().facts:
        gone = [old for old in (*fact.history, *fact.retracted) if rests_on(old, said)]
        lost += [phrase for old in gone for phrase in (old.quote, old.text)]
        if fact.ended and any(old.quote == fact.quote for old in gone):
            edit.delete(fact)
        elif gone:
            history = tuple(old for old in fact.history if old not in gone)
            retracted = tuple(old for old in fact.retracted if old not in gone)
            edit.put(fact.model_copy(update={"history": history, "retracted": retracted}))
    return lost


def _cut_echoes(edit: Edit, facts: Sequence[Fact], told: Sequence[str]) -> list[str]:
    """Cut what repeats the facts and the `told` phrases. Returns the clauses that notes lost."""
    snapshot = edit.result()
    cut = [
        note
        for note in snapshot.facts
        if _is_a_note(note) and without(note, facts, told, set()) != note
    ]
    # A clause cut from a note is cut from the turns too, where no fact's wording may match it.
    lost = [c for note in cut for c in clauses(note.text) if _is_lost(note, c, facts, told)]
    spared = {
        normalize_text(strip_punctuation(fact.quote)) for fact in snapshot.facts if fact not in cut
    }
    spared -= {normalize_text(strip_punctuation(fact.quote)) for fact in facts}

    versions = [version for fact in facts for version in _versions(fact)]
    for record in snapshot.records.values():
        if not (told or lost or any(may_echo(version, record) for version in versions)):
            continue
        if isinstance(record, SavedTurn) and record.role == "user":
            # A customer's other message may resemble a phrase and be about something else,
            # so only an exact match is cut.
            rest = cut_record(record, _is_one_of(told), forgotten_mark(record.text))
            after = without(rest, facts, [*lost, *long_numbers(told)], spared)
        else:
            after = without(record, facts, [*told, *lost], spared)
        if after is None:
            edit.delete(record)
        elif after != record:
            edit.put(after)
    return lost


def _cut_request(
    edit: Edit, said: SavedTurn, reply: SavedTurn, places: Places, phrases: Sequence[str]
) -> list[str]:
    """Cut a request, our reply, and any fact that was read in it. Returns the request's clauses."""
    left, request = split_request(said.text, places)
    edit.put(without_request(said, places, phrases), without_question(reply, phrases))
    for fact in edit.snapshot.facts:
        if fact.sources != said.sources:
            continue
        words = (strip_punctuation(fact.quote), fact.value)
        was_asked = any(mentions(" ".join(request), one) for one in words)
        if was_asked and not any(mentions(left, one) for one in words):
            edit.delete(fact)
    return [clause for clause in request if len(terms(clause)) > 2]


def _is_one_of(phrases: Sequence[str]) -> Unwanted:
    wanted = {normalize_text(strip_punctuation(phrase)) for phrase in phrases}
    return lambda clause, _: normalize_text(strip_punctuation(clause)) in wanted


def phrases_of(facts: Sequence[Fact]) -> list[str]:
    """Each wording and value that these facts have had."""
    return [p for fact in facts for v in _versions(fact) for p in (v.quote, v.text, v.value)]


def _is_a_note(fact: Fact) -> bool:
    return fact.attribute in ("note", "solution")


def _is_lost(note: Fact, clause: str, facts: Sequence[Fact], told: Sequence[str]) -> bool:
    rest = without(note, facts, told, set())
    return (
        bool(terms(clause))
        and strip_punctuation(clause) not in (rest.text if rest else "")
        and any(mentions(clause, v.value) for fact in facts for v in _versions(fact))
    )


def _versions(fact: Fact) -> list[Fact | Version]:
    return [fact, *fact.history, *fact.retracted]


def _sources(target: Searchable) -> list[str]:
    if isinstance(target, Fact):
        return [source for version in _versions(target) for source in version.sources]
    return list(target.sources) if isinstance(target, SavedTurn) else []


def without(
    record: Record, facts: Sequence[Fact], told: Sequence[str], spared: set[str]
) -> Record | None:
    """`record` without what is forgotten, or None if nothing is left of it.

    `spared` are the clauses that other facts rest on.
    """
    if isinstance(record, Fact) and not _is_a_note(record):
        return _on_its_own(record, facts)

    tests = [echoes(fact, version, record) for fact in facts for version in _versions(fact)]
    tests.append(repeats(told))

    def unwanted(clause: str, sentence: str) -> bool:
        is_spared = normalize_text(strip_punctuation(clause)) in spared
        if is_spared and not isinstance(record, Fact):
            return False
        return any(test(clause, sentence) for test in tests)

    mark = forgotten_mark(record.text)
    after = cut_record(record, unwanted, mark)
    if after is record or not isinstance(after, Fact | Thought):
        return after
    return _rest_of(after, unwanted, mark) if isinstance(after, Fact) else None


def _rest_of(note: Fact, unwanted: Unwanted, mark: str) -> Fact | None:
    """A note whose text has been cut, if it still says something."""
    if not terms(_ONLY_AN_OPENING.sub("", unmarked(note.text))):
        return None
    cut = {name: cut_text(getattr(note, name), unwanted, mark) for name in ("value", "quote")}
    return note.model_copy(update=cut)


def _on_its_own(fact: Fact, forgotten: Sequence[Fact]) -> Fact:
    """The fact without the forgotten values that were said in its clause: "nuts and shrimp"."""
    values = [other.value for other in forgotten if other.quote == fact.quote]
    values = [value for value in values if not mentions(fact.value, value)]
    if not any(mentions(fact.quote, value) for value in values):
        return fact
    text = fact.text
    if any(mentions(text, value) for value in values):
        label = attribute_label(fact.attribute, language_of(text) or "en")
        text = f"{'not ' if fact.negated else ''}{label}: {fact.value}"
    return fact.model_copy(update={"text": text, "quote": fact.value})


def _follow_sources(edit: Edit, sources: set[str], spares_old_stories: bool) -> None:
    """Remove what was written from these turns, since it may say the same in other words."""
    snapshot = edit.result()
    for thread_id in {turn.thread_id for turn in snapshot.turns if turn.sources[0] in sources}:
        transcript = snapshot.transcript(thread_id)
        for said, reply in pairwise(transcript):
            if said.sources[0] in sources and reply.role != "user":
                edit.put(orders_only(reply, forgotten_mark(said.text)))
        for record in snapshot.records.values():
            if isinstance(record, Summary) and record.thread_id == thread_id:
                edit.put(record.model_copy(update={"text": excerpts_of(transcript)}))
    for episode in snapshot.episodes:
        is_old = episode.earlier_threads or not snapshot.transcript(episode.thread_id)
        is_spared = spares_old_stories and is_old
        if sources & set(episode.sources) and not is_spared:
            edit.put(episode.emptied(forgotten_mark(episode.text)))


def orders_only(reply: SavedTurn, mark: str) -> SavedTurn:
    """A reply with nothing left but what it said of orders."""
    cut = cut_record(reply, lambda _, sentence: not is_order_record(sentence, reply), mark)
    text = cut.text if unmarked(cut.text) else mark
    return cut.model_copy(update={"text": text, "redacted": True, "offered": ()})
