"""Adding to a search's hits what a prompt always needs: health, instructions and open issues."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from regulars.memory.forgetting.outdated import without_outdated
from regulars.memory.learning.by_rules import candidates_in
from regulars.memory.learning.reconcile import is_overruled
from regulars.memory.records import SELF, Episode, Fact, SavedTurn, Searchable, turn_key
from regulars.memory.retrieval.context import OPEN_ISSUES_SHOWN, Recollection
from regulars.memory.retrieval.relevance import worth_showing
from regulars.memory.retrieval.search import Hit, in_context
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.lexicon import ATTRIBUTES, family_of, has
from regulars.memory.wordlists.statements import parse_statements
from regulars.text.cut_marks import OUTDATED, strip_cut_marks
from regulars.text.words import mentions, terms

PROVISIONAL_TURNS = 10
TURNS_LOOKED_BACK = 30
FACTS_CARRIED = 8
"""How many facts of each kind are carried over from a thread's earlier replies."""
TURNS_OR_EPISODES_BEFORE_FACTS = 1
"""How many relevant turns or episodes rank above the customer's other facts."""
FACTS_IN_FULL = 3
"""How many relevant facts are shown with their id and label."""


def recollect(
    snapshot: Snapshot, query: str, hits: Sequence[Hit], thread_id: str | None
) -> Recollection:
    """Combine a search's `hits` with the memories that must be shown whatever it found.

    Those are pinned facts, urgent turns that await reflection, the customer's name, open issues,
    facts that conflict with a hit, the usual value behind an exception, and facts that this
    thread's replies have mentioned.
    """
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

    always: list[Searchable] = [
        *pinned,
        *just_said,
        *name,
        *_issues_to_show(snapshot, query),
        *rivals,
    ]
    always += _usual_values(facts, query, related)
    named, shown = _used_before(snapshot, thread_id) if thread_id else ([], [])
    relevant = worth_showing(in_context(query, snapshot, thread_id), hits)
    return Recollection([*always, *named], hits, relevant, shown)


def with_other_facts(
    recollection: Recollection, facts: Sequence[Fact], *, turns_were_read: bool
) -> Recollection:
    """Add the customer's other `facts` to the recollection, to fill any room that is left.

    A relevant fact often shares no word with the request: a steep staircase matters when choosing a
    sofa. If a model has extracted facts from the turns (`turns_were_read`), only the best turn or
    episode ranks above them, and turns that may mislead are dropped.
    """
    rank = {hit.record.id: index for index, hit in enumerate(recollection.hits)}
    others = sorted(
        (fact for fact in reversed(facts) if fact.attribute != "solution"),
        key=lambda fact: (
            not _is_own_address(fact),
            -fact.importance,
            rank.get(fact.id, len(rank)),
        ),
    )
    if not turns_were_read:
        return replace(recollection, background=[*recollection.background, *others])
    fact_sources = {source for fact in facts for source in fact.sources}
    reliable = [
        record for record in recollection.relevant if not _may_mislead(record, fact_sources)
    ]
    turns_and_episodes = [record for record in reliable if isinstance(record, SavedTurn | Episode)]
    deferred = turns_and_episodes[TURNS_OR_EPISODES_BEFORE_FACTS:]
    relevant = [record for record in reliable if record not in deferred]
    in_full = [
        *recollection.always,
        *[item for item in relevant if item not in turns_and_episodes][:FACTS_IN_FULL],
    ]
    return replace(
        recollection,
        relevant=relevant,
        background=[*recollection.background, *others, *deferred],
        brief=frozenset(fact.id for fact in others) - {record.id for record in in_full},
    )


def _is_own_address(fact: Fact) -> bool:
    return fact.subject == SELF and fact.attribute in ("city", "address")


def unread_turns(snapshot: Snapshot, now: datetime, *, by_rules: bool) -> list[Searchable]:
    """Return the customer's newest statements that no model has read, newest first.

    Outside a shop the rules extract few facts, so these turns may be all that is known.
    """
    unread = [t for t in (snapshot.turns if by_rules else snapshot.unreflected) if t.role == "user"]
    statements = [
        t for t in unread[-TURNS_LOOKED_BACK:] if not (t.private or has("question", t.text))
    ]
    live = [turn for turn in statements if turn.expires_at is None or turn.expires_at > now]
    return [without_outdated(turn, snapshot) for turn in reversed(live)]


def within_thread(snapshot: Snapshot, thread_id: str | None) -> Recollection:
    """Return what is shown with memory off: this thread's turns that state a pinned fact."""
    facts = provisional_facts(snapshot, thread_id)
    urgent = dict.fromkeys(turn_key(fact.sources[0]) for fact in facts if fact.pinned)
    return Recollection([turn for turn in snapshot.turns if turn.id in urgent])


def provisional_facts(
    snapshot: Snapshot, thread_id: str | None, just_said: SavedTurn | None = None
) -> list[Fact]:
    """Return the facts that the rules find in turns awaiting the model. An allergy cannot wait.

    With memory off no turn is ever reflected on, so all of the thread's own turns are read.
    """
    if snapshot.consent.off:
        waiting = [turn for turn in snapshot.transcript(thread_id or "") if turn.role == "user"]
    else:
        waiting = [t for t in snapshot.unreflected if t.role == "user"][-PROVISIONAL_TURNS:]
    if just_said:
        waiting.append(just_said)

    cache = snapshot.fact_views.provisional
    facts_by_turn = {}
    for turn in waiting:
        facts = cache.get((turn.id, turn.text))
        if facts is None:
            candidates = candidates_in(turn, snapshot.facts, snapshot)
            facts = [one.fact for one in candidates if not is_overruled(one, snapshot.facts)]
        facts_by_turn[turn.id, turn.text] = facts
    cache.clear()  # drops the turns that have been reflected on since
    cache.update(facts_by_turn)
    return [fact for facts in facts_by_turn.values() for fact in facts]


def _may_mislead(record: Searchable, fact_sources: Collection[str]) -> bool:
    """Whether a record is better left out of the prompt.

    That is an emptied episode, a turn that claims an entitlement, or a stale turn. A turn that gave
    a fact stays as it was said while the fact is kept up to date, and the clauses beside an
    outdated or forgotten one often say the same in other words.
    """
    if isinstance(record, SavedTurn):
        is_stale = record.turn_id in fact_sources or OUTDATED in record.text or record.redacted
        return record.claims_a_right or (record.reflected and is_stale)
    return isinstance(record, Episode) and not terms(strip_cut_marks(record.text))


def _issues_to_show(snapshot: Snapshot, query: str) -> list[Episode]:
    """Return the open issues and, if the customer asks for news, the one the shop last acted on."""
    issues = [e for e in snapshot.episodes if e.open and (e.is_written or e.updates)]
    issues = issues[-OPEN_ISSUES_SHOWN:]
    acted_on = [episode for episode in snapshot.episodes if episode.updates]
    if acted_on and (has("asks_for_news", query) or has("looks_back", query)):
        issues.append(max(acted_on, key=lambda episode: episode.used_at or episode.at))
    return [without_outdated(issue, snapshot) for issue in issues]


def _usual_values(facts: Sequence[Fact], query: str, related: Sequence[Searchable]) -> list[Fact]:
    """Return the usual values to which the message, or a related fact, makes an exception."""
    excepted = {family_of(f.attribute) for f in related if isinstance(f, Fact) and f.scope}
    if has("occasion", query):
        excepted |= {
            family_of(statement.attribute or "") for statement in parse_statements(query, facts)
        }
        excepted |= {
            name for name, definition in ATTRIBUTES.items() if definition.cue.search(query[:500])
        }
    return [f for f in facts if not f.scope and {f.attribute, family_of(f.attribute)} & excepted]


def _used_before(snapshot: Snapshot, thread_id: str) -> tuple[list[Fact], list[Fact]]:
    """Return the facts recalled for this thread's replies: those a reply mentions, and the rest."""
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
