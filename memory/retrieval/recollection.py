"""What belongs in a context whatever a search finds: health, wishes and open matters."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from regulars.memory.forgetting.outdated import as_of_now
from regulars.memory.learning.by_rules import claims_in
from regulars.memory.records import SELF, Episode, Fact, SavedTurn, Searchable, turn_key
from regulars.memory.retrieval.context import MATTERS_SHOWN, Recollection
from regulars.memory.retrieval.relevance import worth_showing
from regulars.memory.retrieval.search import Hit, in_context
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.lexicon import ATTRIBUTES, family_of, has
from regulars.memory.wordlists.statements import read
from regulars.text.cut_marks import OUTDATED, unmarked
from regulars.text.words import mentions, terms

PROVISIONAL_TURNS = 10
TURNS_LOOKED_BACK = 30
FACTS_CARRIED = 8
STORIES_BEFORE_FACTS = 1
FACTS_IN_FULL = 3


def recollect(
    snapshot: Snapshot, query: str, hits: Sequence[Hit], thread_id: str | None
) -> Recollection:
    """A search's `hits`, together with what must be shown beside them."""
    facts = snapshot.holding
    pinned = [fact for fact in snapshot.facts if fact.pinned]
    pinned.sort(key=lambda fact: (not fact.is_allergy, not fact.is_safety, -fact.importance))
    name = [f for f in facts if (f.subject, f.attribute, f.scope) == (SELF, "name", None)]

    related = [hit.record for hit in hits if hit.related]
    topics = {(fact.subject, fact.attribute) for fact in related if isinstance(fact, Fact)}
    rivals = [fact for fact in facts if fact.disputed and (fact.subject, fact.attribute) in topics]
    urgent = {
        turn_key(fact.sources[0])
        for fact in provisional_facts(snapshot, thread_id)
        if fact.pinned or (fact.subject, fact.attribute) in topics
    }
    just_said = [turn for turn in snapshot.unreflected if turn.id in urgent]

    always: list[Searchable] = [*pinned, *just_said, *name, *_matters(snapshot, query), *rivals]
    always += _standing(facts, query, related)
    named, shown = _used_before(snapshot, thread_id) if thread_id else ([], [])
    relevant = worth_showing(in_context(query, snapshot, thread_id), hits)
    return Recollection([*always, *named], hits, relevant, shown)


def with_other_facts(
    found: Recollection, facts: Sequence[Fact], *, turns_were_read: bool
) -> Recollection:
    """`found`, with the customer's other `facts` to fill the room that it leaves.

    What bears on a request often shares no word with it, as a steep staircase bears on the choice
    of a sofa. Where a model has drawn facts from the turns, only the best turn or episode comes
    before them. No turn is shown that gave a fact, claims a right or told what has since changed.
    """
    rank = {hit.record.id: place for place, hit in enumerate(found.hits)}
    others = sorted(
        (fact for fact in reversed(facts) if fact.attribute != "solution"),
        key=lambda fact: (not _is_their_home(fact), -fact.importance, rank.get(fact.id, len(rank))),
    )
    if not turns_were_read:
        return replace(found, background=[*found.background, *others])
    read = {source for fact in facts for source in fact.sources}
    sound = [record for record in found.relevant if not _may_mislead(record, read)]
    stories = [record for record in sound if isinstance(record, SavedTurn | Episode)]
    later = stories[STORIES_BEFORE_FACTS:]
    relevant = [record for record in sound if record not in later]
    in_full = [*found.always, *[one for one in relevant if one not in stories][:FACTS_IN_FULL]]
    return replace(
        found,
        relevant=relevant,
        background=[*found.background, *others, *later],
        brief=frozenset(fact.id for fact in others) - {record.id for record in in_full},
    )


def _is_their_home(fact: Fact) -> bool:
    return fact.subject == SELF and fact.attribute in ("city", "address")


def unread_turns(snapshot: Snapshot, now: datetime, *, by_rules: bool) -> list[Searchable]:
    """The newest of their words that no model has read, which outside a shop are all there is."""
    unread = [t for t in (snapshot.turns if by_rules else snapshot.unreflected) if t.role == "user"]
    told = [t for t in unread[-TURNS_LOOKED_BACK:] if not (t.private or has("question", t.text))]
    live = [turn for turn in told if turn.expires_at is None or turn.expires_at > now]
    return [as_of_now(turn, snapshot) for turn in reversed(live)]


def within_thread(snapshot: Snapshot, thread_id: str | None) -> Recollection:
    """What is shown with memory off: this thread's own turns that state an allergy or a wish."""
    facts = provisional_facts(snapshot, thread_id)
    urgent = dict.fromkeys(turn_key(fact.sources[0]) for fact in facts if fact.pinned)
    return Recollection([turn for turn in snapshot.turns if turn.id in urgent])


def provisional_facts(
    snapshot: Snapshot, thread_id: str | None, just_said: SavedTurn | None = None
) -> list[Fact]:
    """What the rules read in turns that await the model, since an allergy cannot wait.

    With memory off, no turn is ever reflected on, and these are all of the thread's own.
    """
    if snapshot.consent.off:
        waiting = [turn for turn in snapshot.transcript(thread_id or "") if turn.role == "user"]
    else:
        waiting = [t for t in snapshot.unreflected if t.role == "user"][-PROVISIONAL_TURNS:]
    if just_said:
        waiting.append(just_said)

    cache = snapshot.fact_views.provisional
    found = {}
    for turn in waiting:
        facts = cache.get((turn.id, turn.text))
        if facts is None:
            facts = [claim.fact for claim in claims_in(turn, snapshot.facts, snapshot)]
        found[turn.id, turn.text] = facts
    cache.clear()  # drops the turns that have been reflected on since
    cache.update(found)
    return [fact for facts in found.values() for fact in facts]


def _may_mislead(record: Searchable, read: Collection[str]) -> bool:
    """A turn that was `read` for its facts stays as it was said, while they are kept up to date.

    The clauses beside one that is outdated or forgotten often tell the same in other words.
    """
    if isinstance(record, SavedTurn):
        is_stale = record.sources[0] in read or OUTDATED in record.text or record.redacted
        return record.claims_a_right or (record.reflected and is_stale)
    return isinstance(record, Episode) and not terms(unmarked(record.text))


def _matters(snapshot: Snapshot, query: str) -> list[Episode]:
    """The open matters; and, for a customer who asks for news, the last one the shop acted on."""
    matters = [e for e in snapshot.episodes if e.open and (e.is_told or e.updates)]
    matters = matters[-MATTERS_SHOWN:]
    acted_on = [episode for episode in snapshot.episodes if episode.updates]
    if acted_on and (has("asks_for_news", query) or has("looks_back", query)):
        matters.append(max(acted_on, key=lambda episode: episode.used_at or episode.at))
    return [as_of_now(matter, snapshot) for matter in matters]


def _standing(facts: Sequence[Fact], query: str, related: Sequence[Searchable]) -> list[Fact]:
    """The standing values to which the message, or a fact that was found, is an exception."""
    excepted = {family_of(f.attribute) for f in related if isinstance(f, Fact) and f.scope}
    if has("occasion", query):
        excepted |= {family_of(said.attribute or "") for said in read(query, facts)}
        excepted |= {name for name, known in ATTRIBUTES.items() if known.cue.search(query[:500])}
    return [f for f in facts if not f.scope and {f.attribute, family_of(f.attribute)} & excepted]


def _used_before(snapshot: Snapshot, thread_id: str) -> tuple[list[Fact], list[Fact]]:
    """The facts that this thread's replies were written with: those that one names, and others."""
    named: dict[str, Fact] = {}
    shown: dict[str, Fact] = {}
    replies = snapshot.transcript(thread_id)[-TURNS_LOOKED_BACK:] if snapshot.facts else []
    for reply in reversed(replies):
        for key in reply.trace.get("recalled", ()):
            fact = snapshot.records.get(key)
            if isinstance(fact, Fact) and not (fact.pinned or fact.ended):
                group = named if mentions(reply.text, fact.value) else shown
                group[key] = fact
    return [*named.values()][:FACTS_CARRIED], [*shown.values()][:FACTS_CARRIED]
