"""Working out what a request to forget refers to, with no model. The customer then confirms."""

from regulars.agent.responder.cues import CUES, find_cue, without_cues
from regulars.agent.responder.slots import Slots
from regulars.memory.forgetting.requests import forget_request_phrases
from regulars.memory.forgetting.targets import facts_named, has_content_words
from regulars.memory.wordlists.lexicon import asks_to_forget, has
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.words import terms


def forget_arguments(slots: Slots) -> dict[str, list[str]]:
    """Return the arguments for the `forget` tool.

    If the request names nothing, as in "forget that", the text that it points to counts as part of
    it.
    """
    what, request = _targets(slots), forget_request_phrases(slots.text)
    if not any(map(has_content_words, request)):
        request += [target for target in what if target in slots.text]
    return {"what": what, "request": request or [slots.text]}


def _targets(slots: Slots) -> list[str]:
    """Return a description of each thing to forget. For "all except X", return fact ids instead."""
    facts, spared = slots.briefing.memory.facts, find_cue("spared", slots.text)
    if spared and (
        has("everything", slots.text) or not has_content_words(without_cues(slots.text, "spared"))
    ):
        kept = [fact for word in terms(spared) for fact in facts_named(word, facts)]
        kept = facts_named(spared, facts) or kept
        return [fact.id for fact in facts if kept and fact not in kept]
    text = without_cues(slots.text, "spared").replace(" but ", ", but ")
    candidates = [clause for clause in clauses(text) if has_content_words(clause)]
    candidates = [
        clause for clause in candidates if asks_to_forget(clause) or not has("keep", clause)
    ]
    requests = [
        clause for clause in candidates if asks_to_forget(clause) or clause.startswith("and my ")
    ]
    things = [
        thing for clause in requests or candidates for thing in CUES["and_another"].split(clause)
    ]
    return [*filter(None, map(strip_punctuation, things))] or [slots.previous or slots.text]
