"""What belongs in a context whatever a search finds: allergies, wishes and open matters."""

from collections.abc import Sequence

from regulars.memory.forgetting.redaction import as_of_now
from regulars.memory.language.lexicon import has
from regulars.memory.learning.by_rules import claims_in
from regulars.memory.records import SELF, Fact, SavedTurn, Searchable, turn_key
from regulars.memory.retrieval.context import MATTERS_SHOWN, Recollection
from regulars.memory.retrieval.search import Hit
from regulars.memory.store.snapshot import Snapshot

PROVISIONAL_TURNS = 10


def recollect(snapshot: Snapshot, query: str, hits: Sequence[Hit]) -> Recollection:
    """A search's `hits`, together with what must be shown beside them."""
    facts = snapshot.facts
    pinned = sorted((fact for fact in facts if fact.pinned), key=lambda fact: -fact.importance)
    name = [f for f in facts if (f.subject, f.attribute, f.scope) == (SELF, "name", None)]
    matters = [as_of_now(episode, snapshot) for episode in snapshot.episodes if episode.open]

    related = [hit.record for hit in hits if hit.related]
    topics = {(fact.subject, fact.attribute) for fact in related if isinstance(fact, Fact)}
    rivals = [fact for fact in facts if fact.disputed and (fact.subject, fact.attribute) in topics]
    urgent = {
        turn_key(fact.sources[0])
        for fact in provisional_facts(snapshot)
        if fact.pinned or (fact.subject, fact.attribute) in topics
    }
    just_said = [turn for turn in snapshot.unreflected if turn.id in urgent]

    about_themselves = has("recollect", query) or (has("me", query) and has("question", query))
    always: list[Searchable] = [*pinned, *just_said, *name, *matters[-MATTERS_SHOWN:], *rivals]
    return Recollection(always, hits, wide=about_themselves)


def provisional_facts(snapshot: Snapshot, just_said: SavedTurn | None = None) -> list[Fact]:
    """What the rules read in turns that await the model, since an allergy cannot wait."""
    waiting = [turn for turn in snapshot.unreflected if turn.role == "user"][-PROVISIONAL_TURNS:]
    if just_said:
        waiting.append(just_said)

    cache, found = snapshot.fact_views.provisional, {}
    for turn in waiting:
        facts = cache.get((turn.id, turn.text))
        if facts is None:
            facts = [claim.fact for claim in claims_in(turn, snapshot.facts, snapshot)]
        found[turn.id, turn.text] = facts
    cache.clear()  # of the turns that have been reflected on since
    cache.update(found)
    return [fact for facts in found.values() for fact in facts]
