"""What is to be forgotten: finding it by id or by its words, and naming it without them.

A target is a record. Some clauses of a turn or an episode are that record with only those as its
text. Nearness in meaning names nothing: hay fever is near to an allergy to peanuts.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from regulars.memory.forgetting.redaction import words_of
from regulars.memory.records import SELF, Episode, Fact, SavedTurn, Searchable, Version, fingerprint
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.lexicon import (
    ATTRIBUTES,
    MARKERS,
    asks_to_forget,
    family_of,
    has,
    people_in,
    same_person,
)
from regulars.memory.wordlists.statements import names_in
from regulars.storage.ids import digest
from regulars.text.cut_marks import unmarked
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import mentions, normalize_text, terms

SAME_STEM = 6
"""So many letters make "pregnant" and "pregnancy" one word."""
_ID = re.compile(r"[a-z0-9_-]+")


def named_by(words: str, snapshot: Snapshot) -> list[Searchable]:
    """The memories with these ids; or else the facts, or else the clauses, that the words name."""
    by_id = _by_id(words, snapshot)
    return by_id or [*facts_named(words, snapshot.facts)] or _clauses_named(words, snapshot)


def surely_named_by(words: str, snapshot: Snapshot) -> list[Searchable]:
    """What may go unseen: ids, one fact, or one thing that the customer told of themselves."""
    if by_id := _by_id(words, snapshot):
        return by_id
    if facts := facts_named(words, snapshot.facts):
        return [*facts] if len(facts) == 1 else []
    told: list[Searchable] = [
        said
        for said in _clauses_named(words, snapshot)
        if isinstance(said, SavedTurn) and said.role == "user"
        if not any(has(marker, said.text) for marker in ("order_record", "problem", "question"))
    ]
    return told if len({normalize_text(strip_punctuation(said.text)) for said in told}) == 1 else []


def facts_named(words: str, facts: Sequence[Fact]) -> list[Fact]:
    """The facts that account for every word, by their value, their text or their attribute."""
    value = normalize_text(strip_punctuation(words))
    exact = [fact for fact in facts if normalize_text(fact.value) == value]
    if exact:
        return exact
    people, rest = [], words
    for person, (start, end) in people_in(words, names_in(facts)):
        people.append(person)
        rest = rest[:start] + " " * (end - start) + rest[end:]
    if people:
        facts = [f for f in facts if any(same_person(f.subject, person) for person in people)]
    if people and not _content(rest):
        return [*facts]
    named = [fact for fact in facts if _accounts_for(fact, rest)]
    named = [fact for fact in named if mentions_value(rest, fact)] or named
    if people:
        return named
    return [fact for fact in named if fact.subject == SELF] or named


def mentions_value(words: str, fact: Fact) -> bool:
    """Also without a plural's ending, as in "my peanut allergy"."""
    return mentions(words, fact.value.removesuffix("s") if len(fact.value) > 4 else fact.value)


def says_what(words: str) -> bool:
    """Whether they say more than "forget that"."""
    return bool(_content(words))


def clauses_of(record: Searchable) -> list[str]:
    """The clauses that can be cut from it."""
    text = words_of(record) if isinstance(record, SavedTurn | Episode) else record.text
    return [clause for clause in clauses(text) if strip_punctuation(unmarked(clause))]


def part_of(record: Searchable, wanted: Callable[[str], bool]) -> list[Searchable]:
    """The target for those clauses of a turn or an episode that are `wanted`, if any is."""
    found = clauses_of(record)
    chosen = {strip_punctuation(clause): clause.strip() for clause in found if wanted(clause)}
    if not chosen:
        return []
    if len(chosen) == len(set(map(strip_punctuation, found))):
        return [record]
    story = dict.fromkeys(("event", "cause", "action", "outcome"), "") | {"updates": ()}
    emptied = story if isinstance(record, Episode) else {}
    return [record.model_copy(update=emptied | {"text": "\n".join(chosen.values())})]


def overlaps(clause: str, words: str) -> bool:
    """Whether the clause has these words, or one of their clauses. A short one must equal it."""
    parts = [
        normalize_text(strip_punctuation(part))
        for part in clauses(words)
        if strip_punctuation(part)
    ]
    telling = [part for part in parts if len(parts) == 1 or len(terms(part)) > 2]
    return normalize_text(strip_punctuation(clause)) in parts or any(
        mentions(clause, part) for part in telling
    )


def is_kept(clause: str, keep: str) -> bool:
    """Whether `keep` copies the clause, give or take a word. With more, it may hold a secret."""
    uncovered = set(terms(clause)) - set(terms(keep))
    return overlaps(clause, keep) and len(uncovered) <= 1


def joined(targets: Iterable[Searchable], snapshot: Snapshot) -> list[Searchable]:
    """One target for each record."""
    by_record: dict[str, list[Searchable]] = {}
    for target in targets:
        by_record.setdefault(target.id, []).append(target)
    found: list[Searchable] = []
    for key, parts in by_record.items():
        record = snapshot.records[key]
        if isinstance(record, SavedTurn | Episode):
            found += _with_marks(record, {mark_of(c) for part in parts for c in clauses_of(part)})
        else:
            found.append(parts[0])
    return found


def facts_within(targets: Sequence[Searchable], snapshot: Snapshot) -> list[Fact]:
    """The other facts that rest on the targets' words, and so cannot outlast them."""
    said = [target for target in targets if isinstance(target, SavedTurn)]
    return [fact for fact in snapshot.facts if fact not in targets and rests_on(fact, said)]


def rests_on(fact: Fact | Version, said: Sequence[SavedTurn]) -> bool:
    """Whether it was read in one of these turns, which still has its quote."""
    sources = [turn for turn in said if fact.quote and turn.sources[0] in fact.sources]
    return any(overlaps(clause, fact.quote) for turn in sources for clause in clauses_of(turn))


def turns_told(targets: Sequence[Searchable], snapshot: Snapshot) -> list[Searchable]:
    """What the customer said in each whole episode, unless the targets say which of that goes.

    Were it left, the episode would be written again.
    """
    chosen = {s for target in targets if not isinstance(target, Episode) for s in target.sources}
    whole = [t for t in targets if isinstance(t, Episode) and t == snapshot.records.get(t.id)]
    told = {s for episode in whole if chosen.isdisjoint(episode.sources) for s in episode.sources}
    return [
        turn
        for turn in snapshot.turns
        if turn.sources[0] in told and turn.role == "user" and not has("small_talk", turn.text)
    ]


def stories_beside(targets: Sequence[Searchable], snapshot: Snapshot) -> list[Searchable]:
    """The stories of the targets' conversations that have no turns to be written again from."""
    sources = {
        source for target in targets if isinstance(target, Fact) for source in target.sources
    }
    named = {target.id for target in targets}
    stories: list[Searchable] = []
    for episode in snapshot.episodes:
        is_beside = episode.id not in named and not sources.isdisjoint(episode.sources)
        if is_beside and not snapshot.transcript(episode.thread_id):
            story = words_of(episode.model_copy(update={"updates": ()}))
            stories += part_of(episode, partial(overlaps, words=story))
    return stories


def key_of(target: Searchable, snapshot: Snapshot) -> str:
    """A name for exactly this target, which has none of its words."""
    if isinstance(target, Fact):
        return f"{target.id}:{fingerprint(target)[:4]}"
    if target == snapshot.records[target.id]:
        return target.id
    return ":".join([target.id, *map(mark_of, clauses_of(target))])


def by_key(key: str, snapshot: Snapshot) -> Searchable | None:
    """The target that `key_of` named, unless it has gone or changed."""
    name, *marks = key.split(":")
    record = snapshot.records.get(name)
    if not isinstance(record, Searchable):
        return None
    if isinstance(record, Fact):
        return record if key_of(record, snapshot) == key else None
    if not marks:
        return record
    return next(iter(_with_marks(record, set(marks))), None)


def id_in(key: str) -> str:
    return key.partition(":")[0]


def mark_of(clause: str) -> str:
    """Enough of a digest to tell the clauses of one text apart."""
    return digest(normalize_text(strip_punctuation(clause)))[:5]


def telling_words(phrases: Iterable[str]) -> set[str]:
    """The terms that are long enough to give a phrase away. Hiragana is mostly grammar."""
    found = {term for phrase in phrases for term in terms(phrase)}
    return {term for term in found if len(term.encode()) >= 6 and not "ぁ" <= term[0] <= "ん"}


def _by_id(words: str, snapshot: Snapshot) -> list[Searchable]:
    found = (snapshot.records.get(word) for word in dict.fromkeys(_ID.findall(words.lower())))
    return [record for record in found if isinstance(record, Searchable)]


def _with_marks(record: Searchable, marks: set[str]) -> list[Searchable]:
    return part_of(record, lambda clause: mark_of(clause) in marks)


def _accounts_for(fact: Fact, words: str) -> bool:
    kinds = [ATTRIBUTES[n] for n in (fact.attribute, family_of(fact.attribute)) if n in ATTRIBUTES]
    names = [kind.called for kind in kinds]
    if fact.attribute.endswith("size"):
        names.append(MARKERS["any_size"])
    rest = words
    for name in names:
        rest = name.sub(" ", rest)
    values = [fact.value, *(old.value for old in fact.history)]
    own = _stems(
        terms(" ".join([fact.text, fact.quote, fact.attribute.replace("_", " "), *values]))
    )
    gives_a_value = any(mentions(words, value) for value in values)
    is_named = rest != words or gives_a_value or bool(_content(rest))
    if gives_a_value:
        for kind in kinds:
            rest = kind.cue.sub(" ", rest)
    return is_named and _content(rest) <= own


def _clauses_named(words: str, snapshot: Snapshot) -> list[Searchable]:
    """The clauses that the words are copied from, or else those that have what they say."""
    kinds = [kind for kind in ATTRIBUTES.values() if kind.called.search(words)]
    rest = words
    for kind in kinds:
        rest = kind.called.sub(" ", rest)
    wanted = _content(rest)

    def has_it(clause: str) -> bool:
        signs = [sign for kind in kinds for sign in (kind.called, kind.hints) if sign]
        is_on_topic = any(sign.search(clause) for sign in signs) if kinds else bool(wanted)
        is_told = not (asks_to_forget(clause) or has("question", clause))
        return is_on_topic and is_told and wanted <= _stems(terms(clause))

    def is_copied(clause: str) -> bool:
        return overlaps(clause, words) and not asks_to_forget(clause)

    said = [turn for turn in snapshot.turns if turn.role == "user"]
    others: list[Searchable] = [
        *snapshot.episodes,
        *(t for t in snapshot.turns if t.role != "user"),
    ]
    # A request with no content words is a copy of nothing, so search for what no text holds.
    copy = strip_punctuation(words) if _content(words) else "\0"
    for records, test in (
        ([turn for turn in said if mentions(turn.text, copy)], is_copied),
        (said, has_it),
        ([other for other in others if mentions(words_of(other), copy)], is_copied),
    ):
        if found := [part for record in records for part in part_of(record, test)]:
            return found
    return []


def _content(text: str) -> set[str]:
    """The words that say what is to be forgotten."""
    return _stems(terms(MARKERS["filler"].sub(" ", MARKERS["meta"].sub(" ", text))))


def _stems(words: Iterable[str]) -> set[str]:
    return {word[:SAME_STEM] if word.isalpha() else word for word in words}
