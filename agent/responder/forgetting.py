"""What a request to forget is about, with no model to read it. The customer then confirms."""

from regulars.agent.responder.cues import CUES, found, without
from regulars.agent.responder.slots import Slots
from regulars.memory.language.lexicon import asks_to_forget, has
from regulars.memory.language.words import bare, clauses, terms
from regulars.memory.service import facts_named, says_what


def to_forget(slots: Slots) -> list[str]:
    """The words for each thing that is to go, or the ids of all but what is spared."""
    facts, spared = slots.briefing.memory.facts, found("spared", slots.text)
    if spared and (has("everything", slots.text) or not says_what(without(slots.text, "spared"))):
        kept = [fact for word in terms(spared) for fact in facts_named(word, facts)]
        kept = facts_named(spared, facts) or kept
        return [fact.id for fact in facts if kept and fact not in kept]
    parts = [part for part in clauses(without(slots.text, "spared")) if says_what(part)]
    parts = [part for part in parts if asks_to_forget(part) or not has("keep", part)]
    asking = [part for part in parts if asks_to_forget(part) or part.startswith("and my ")]
    things = [thing for part in asking or parts for thing in CUES["and_another"].split(part)]
    return [*filter(None, map(bare, things))] or [slots.previous or slots.text]
