"""Finding what a request to forget refers to, and making keys for it that hold none of its text.

A target is a record to forget. To target only some clauses of a turn or an episode, a copy of the
record is used whose text is just those clauses.

Targets are matched by id or by words, never by embedding similarity, which would match hay fever to
a peanut allergy.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from regulars.memory.forgetting.redaction import full_text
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
from regulars.text.cut_marks import strip_cut_marks
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import mentions, normalize_text, terms

STEM_LETTERS = 6
"""Words match if they share this many first letters, as "pregnant" and "pregnancy" do."""
MIN_PLURAL_LETTERS = 5
"""A shorter value keeps its final "s", since it may be no plural, as with "gas" or "XS"."""
MIN_DISTINCTIVE_TERMS = 3
"""A clause with fewer search terms is too common to look for inside other clauses."""
MIN_DISTINCTIVE_BYTES = 6
"""The shortest term that reveals a phrase: in UTF-8, six letters or two Chinese characters."""
# A key is stored while the customer is asked to confirm, so these lengths must not change.
_FINGERPRINT_LENGTH = 4
_CLAUSE_DIGEST_LENGTH = 5
_NOT_ABOUT_ONESELF = ("order_record", "problem", "question")
"""The markers of a clause that mentions an order, reports a problem or asks something."""
_ID = re.compile(r"[a-z0-9_-]+")


def named_by(description: str, snapshot: Snapshot) -> list[Searchable]:
    """Return the targets that `description` refers to.

    It is tried as record ids, then as a description of facts, then as clauses of turns or episodes.
    """
    by_id = _by_id(description, snapshot)
    return (
        by_id
        or [*facts_named(description, snapshot.facts)]
        or _clauses_named(description, snapshot)
    )


def surely_named_by(description: str, snapshot: Snapshot) -> list[Searchable]:
    """Return the targets that are unambiguous enough to forget without confirmation.

    These are records named by id, a single matching fact, or a single statement that the customer
    made about themselves. Anything else gives an empty list.
    """
    if by_id := _by_id(description, snapshot):
        return by_id
    if facts := facts_named(description, snapshot.facts):
        return [*facts] if len(facts) == 1 else []
    statements: list[Searchable] = [
        turn
        for turn in _clauses_named(description, snapshot)
        if isinstance(turn, SavedTurn) and turn.role == "user"
        if not any(has(marker, turn.text) for marker in _NOT_ABOUT_ONESELF)
    ]
    return (
        statements
        if len({normalize_text(strip_punctuation(turn.text)) for turn in statements}) == 1
        else []
    )


def facts_named(description: str, facts: Sequence[Fact]) -> list[Fact]:
    """Return the facts that match every content word of `description`.

    A word may match a fact's value, text or attribute. A named person limits the match to facts
    about them, and with no other words selects all of those. Otherwise the customer's own facts are
    preferred.
    """
    value = normalize_text(strip_punctuation(description))
    exact = [fact for fact in facts if normalize_text(fact.value) == value]
    if exact:
        return exact
    people, remainder = [], description
    for person, (start, end) in people_in(description, names_in(facts)):
        people.append(person)
        remainder = remainder[:start] + " " * (end - start) + remainder[end:]
    if people:
        facts = [f for f in facts if any(same_person(f.subject, person) for person in people)]
    if people and not _content_stems(remainder):
        return [*facts]
    matching = [fact for fact in facts if _fact_matches(fact, remainder)]
    matching = [fact for fact in matching if mentions_value(remainder, fact)] or matching
    if people:
        return matching
    return [fact for fact in matching if fact.subject == SELF] or matching


def mentions_value(description: str, fact: Fact) -> bool:
    """Whether `description` has the fact's value, or its singular, as in "my peanut allergy"."""
    may_be_plural = len(fact.value) >= MIN_PLURAL_LETTERS
    return mentions(description, fact.value.removesuffix("s") if may_be_plural else fact.value)


def has_content_words(description: str) -> bool:
    """Whether `description` says what to forget, unlike a bare "forget that"."""
    return bool(_content_stems(description))


def clauses_of(record: Searchable) -> list[str]:
    """Return the record's clauses, leaving out those that are only placeholders or punctuation."""
    text = full_text(record) if isinstance(record, SavedTurn | Episode) else record.text
    return [clause for clause in clauses(text) if strip_punctuation(strip_cut_marks(clause))]


def part_of(record: Searchable, wanted: Callable[[str], bool]) -> list[Searchable]:
    """Return a target for the `wanted` clauses of a turn or an episode.

    The list has one target, or is empty if no clause is wanted.
    """
    all_clauses = clauses_of(record)
    chosen = {strip_punctuation(clause): clause.strip() for clause in all_clauses if wanted(clause)}
    if not chosen:
        return []
    if len(chosen) == len(set(map(strip_punctuation, all_clauses))):
        return [record]
    blank_episode = dict.fromkeys(("event", "cause", "action", "outcome"), "") | {"updates": ()}
    blanked = blank_episode if isinstance(record, Episode) else {}
    return [record.model_copy(update=blanked | {"text": "\n".join(chosen.values())})]


def contains_clause_of(clause: str, text: str) -> bool:
    """Whether `clause` contains any clause of `text`.

    If `text` has several clauses, its very short ones match only a clause that equals them.
    """
    parts = [
        normalize_text(strip_punctuation(part)) for part in clauses(text) if strip_punctuation(part)
    ]
    distinctive = [
        part for part in parts if len(parts) == 1 or len(terms(part)) >= MIN_DISTINCTIVE_TERMS
    ]
    return normalize_text(strip_punctuation(clause)) in parts or any(
        mentions(clause, part) for part in distinctive
    )


def is_covered_by(clause: str, keep: str) -> bool:
    """Whether `keep`, the text that the customer wants kept, covers the clause.

    `keep` may lack one word of the clause. If it lacks more, those words could be the very thing
    that the customer wants forgotten.
    """
    uncovered = set(terms(clause)) - set(terms(keep))
    return contains_clause_of(clause, keep) and len(uncovered) <= 1


def merge_targets(targets: Iterable[Searchable], snapshot: Snapshot) -> list[Searchable]:
    """Merge the targets that are parts of the same record, so that each record has one."""
    by_record: dict[str, list[Searchable]] = {}
    for target in targets:
        by_record.setdefault(target.id, []).append(target)
    merged: list[Searchable] = []
    for key, parts in by_record.items():
        record = snapshot.records[key]
        if isinstance(record, SavedTurn | Episode):
            merged += _part_with_digests(
                record, {clause_digest(clause) for part in parts for clause in clauses_of(part)}
            )
        else:
            merged.append(parts[0])
    return merged


def dependent_facts(targets: Sequence[Searchable], snapshot: Snapshot) -> list[Fact]:
    """Return the other facts that were learnt from the targeted clauses, and must go with them."""
    target_turns = [target for target in targets if isinstance(target, SavedTurn)]
    return [
        fact
        for fact in snapshot.facts
        if fact not in targets and was_learnt_from(fact, target_turns)
    ]


def was_learnt_from(fact: Fact | Version, turns: Sequence[SavedTurn]) -> bool:
    """Whether the fact came from one of `turns`, and that turn's text has the fact's quote."""
    sources = [turn for turn in turns if fact.quote and turn.turn_id in fact.sources]
    return any(
        contains_clause_of(clause, fact.quote) for turn in sources for clause in clauses_of(turn)
    )


def episode_source_turns(targets: Sequence[Searchable], snapshot: Snapshot) -> list[Searchable]:
    """Return the customer's turns behind each episode that is targeted whole.

    They must go too, or the episode would be written again from them. An episode is skipped if
    some of its turns, or facts from them, are targets already. Its other turns then stay.
    """
    targeted_sources = {
        source for target in targets if not isinstance(target, Episode) for source in target.sources
    }
    whole_episodes = [
        t for t in targets if isinstance(t, Episode) and t == snapshot.records.get(t.id)
    ]
    episode_sources = {
        source
        for episode in whole_episodes
        if targeted_sources.isdisjoint(episode.sources)
        for source in episode.sources
    }
    return [
        turn
        for turn in snapshot.turns
        if turn.turn_id in episode_sources
        and turn.role == "user"
        and not has("small_talk", turn.text)
    ]


def orphaned_episodes(targets: Sequence[Searchable], snapshot: Snapshot) -> list[Searchable]:
    """Return targets for the episodes that share a turn with a targeted fact but lack a transcript.

    Such an episode cannot be rewritten without the fact, so its own text must be targeted. Its
    updates from the shop are left out.
    """
    sources = {
        source for target in targets if isinstance(target, Fact) for source in target.sources
    }
    target_ids = {target.id for target in targets}
    episode_targets: list[Searchable] = []
    for episode in snapshot.episodes:
        shares_a_turn = episode.id not in target_ids and not sources.isdisjoint(episode.sources)
        if shares_a_turn and not snapshot.transcript(episode.thread_id):
            text_without_updates = full_text(episode.model_copy(update={"updates": ()}))
            is_not_an_update = partial(contains_clause_of, text=text_without_updates)
            episode_targets += part_of(episode, is_not_an_update)
    return episode_targets


def key_of(target: Searchable, snapshot: Snapshot) -> str:
    """Return a key that identifies exactly this target, and contains none of its text.

    A fact gives "id:fingerprint", a whole record "id", and some clauses "id:digest:digest".
    """
    if isinstance(target, Fact):
        return f"{target.id}:{fingerprint(target)[:_FINGERPRINT_LENGTH]}"
    if target == snapshot.records[target.id]:
        return target.id
    return ":".join([target.id, *map(clause_digest, clauses_of(target))])


def target_for_key(key: str, snapshot: Snapshot) -> Searchable | None:
    """Return the target that `key_of` made this key for, or None if it has gone or changed."""
    record_id, *digests = key.split(":")
    record = snapshot.records.get(record_id)
    if not isinstance(record, Searchable):
        return None
    if isinstance(record, Fact):
        return record if key_of(record, snapshot) == key else None
    if not digests:
        return record
    return next(iter(_part_with_digests(record, set(digests))), None)


def record_id_of(key: str) -> str:
    """Return the record's id in a key from `key_of`."""
    return key.partition(":")[0]


def clause_digest(clause: str) -> str:
    """Return a short digest of a clause, enough to distinguish it from the others in one text."""
    return digest(normalize_text(strip_punctuation(clause)))[:_CLAUSE_DIGEST_LENGTH]


def distinctive_terms(phrases: Iterable[str]) -> set[str]:
    """Return the terms of `phrases` that are long enough to reveal them.

    Terms that begin with hiragana are left out, since they are mostly grammar.
    """
    all_terms = {term for phrase in phrases for term in terms(phrase)}
    return {
        term
        for term in all_terms
        if len(term.encode()) >= MIN_DISTINCTIVE_BYTES and not "ぁ" <= term[0] <= "ん"
    }


def _by_id(description: str, snapshot: Snapshot) -> list[Searchable]:
    """Return the records whose ids appear in `description`."""
    records = (
        snapshot.records.get(word) for word in dict.fromkeys(_ID.findall(description.lower()))
    )
    return [record for record in records if isinstance(record, Searchable)]


def _part_with_digests(record: Searchable, digests: set[str]) -> list[Searchable]:
    """Return a target for the record's clauses that have these digests."""
    return part_of(record, lambda clause: clause_digest(clause) in digests)


def _fact_matches(fact: Fact, description: str) -> bool:
    """Whether each content word of `description` names the fact's attribute or is in its text."""
    attributes = [
        ATTRIBUTES[attribute_name]
        for attribute_name in (fact.attribute, family_of(fact.attribute))
        if attribute_name in ATTRIBUTES
    ]
    name_patterns = [attribute.name_pattern for attribute in attributes]
    if fact.attribute.endswith("size"):
        name_patterns.append(MARKERS["any_size"])
    remainder = description
    for pattern in name_patterns:
        remainder = pattern.sub(" ", remainder)
    values = [fact.value, *(old.value for old in fact.history)]
    fact_stems = _stems(
        terms(" ".join([fact.text, fact.quote, fact.attribute.replace("_", " "), *values]))
    )
    gives_a_value = any(mentions(description, value) for value in values)
    names_the_attribute = remainder != description
    has_something_to_match = names_the_attribute or gives_a_value or bool(_content_stems(remainder))
    if gives_a_value:  # then words such as "live in" need not be in the fact's text
        for attribute in attributes:
            remainder = attribute.cue.sub(" ", remainder)
    return has_something_to_match and _content_stems(remainder) <= fact_stems


def _clauses_named(description: str, snapshot: Snapshot) -> list[Searchable]:
    """Return targets for the clauses that `description` refers to.

    The first search to find any wins: customer clauses that it quotes, customer clauses with all of
    its content words, and then clauses of episodes or replies that it quotes.
    """
    attributes = [
        attribute for attribute in ATTRIBUTES.values() if attribute.name_pattern.search(description)
    ]
    remainder = description
    for attribute in attributes:
        remainder = attribute.name_pattern.sub(" ", remainder)
    wanted_stems = _content_stems(remainder)

    def has_the_content_words(clause: str) -> bool:
        patterns = [
            pattern
            for attribute in attributes
            for pattern in (attribute.name_pattern, attribute.loose_signs)
            if pattern
        ]
        is_on_topic = (
            any(pattern.search(clause) for pattern in patterns)
            if attributes
            else bool(wanted_stems)
        )
        is_statement = not (asks_to_forget(clause) or has("question", clause))
        return is_on_topic and is_statement and wanted_stems <= _stems(terms(clause))

    def is_quoted(clause: str) -> bool:
        return contains_clause_of(clause, description) and not asks_to_forget(clause)

    customer_turns = [turn for turn in snapshot.turns if turn.role == "user"]
    others: list[Searchable] = [
        *snapshot.episodes,
        *(t for t in snapshot.turns if t.role != "user"),
    ]
    quote = strip_punctuation(description)
    can_be_a_quote = has_content_words(description)  # a bare "forget that" quotes nothing
    for records, test in (
        (
            [turn for turn in customer_turns if can_be_a_quote and mentions(turn.text, quote)],
            is_quoted,
        ),
        (customer_turns, has_the_content_words),
        (
            [other for other in others if can_be_a_quote and mentions(full_text(other), quote)],
            is_quoted,
        ),
    ):
        if targets := [part for record in records for part in part_of(record, test)]:
            return targets
    return []


def _content_stems(text: str) -> set[str]:
    """Return the stems of the words that say what to forget, without filler or "forget" itself."""
    without_request_words = MARKERS["meta"].sub(" ", text)
    return _stems(terms(MARKERS["filler"].sub(" ", without_request_words)))


def _stems(words: Iterable[str]) -> set[str]:
    return {word[:STEM_LETTERS] if word.isalpha() else word for word in words}
