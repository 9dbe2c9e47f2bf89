"""Dividing a message into parts, and choosing the intent of each."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from regulars.agent.responder.arguments import gives_a_detail
from regulars.agent.responder.classifier import Classifier
from regulars.agent.responder.cues import found, pattern
from regulars.agent.responder.intents import UNKNOWN, Intent
from regulars.agent.responder.parts import Mood, Part, clauses_of, mood_of
from regulars.agent.responder.products import options_in, product_in_focus
from regulars.agent.responder.slots import Slots
from regulars.memory.records import SELF
from regulars.memory.wordlists.lexicon import asks_to_forget, has
from regulars.shop.catalog.kinds import wish_in
from regulars.shop.catalog.substances import is_worn, substances_in
from regulars.text.words import terms

SUPPORT = 0.25
"""What an intent's score gains when something besides the wording speaks for it."""
BY_WORDING_ALONE = 0.05
"""How much higher a score must be with no embedder."""
SURE_ALONE = 0.5
SURE_TOGETHER = 0.6
SAME_MEANING = 0.65
ASIDES = ("greeting", "thanks", "goodbye", "agreement", "preamble", "state", "solved")
_MAY_LEAD_TO_RECALL = ("recall", "other", "enquiry", "recommend", "goods", "request")
_MAY_BE_OF_CONTENTS = ("recall", "other", "enquiry", "goods", "state", "recommend")
_FOR_STAFF = ("other", "request", "complaint", "enquiry", "for_staff")


@dataclass(frozen=True)
class IntentReader:
    classifier: Classifier
    intents: Mapping[str, Intent]
    slots: Slots

    def parts(self, message: str) -> list[Part]:
        """One part for each thing that is wanted. Other clauses stay with the part before them."""
        parts: list[Part] = []
        lead = ""
        for clause in map(self._read, clauses_of(message)):
            if parts and (not _stands_alone(clause) or self._belong_together(parts[-1], clause)):
                does = clause.intent.action or clause.intent.name.startswith("forget")
                takes_over = does and not parts[-1].intent.action
                head = clause if takes_over and _stands_alone(clause) else parts[-1]
                parts[-1] = replace(head, text=parts[-1].text + clause.text)
            elif _stands_alone(clause):
                parts.append(replace(clause, text=lead + clause.text))
                lead = ""
            else:
                lead += clause.text
        whole = self._read(message)
        is_vague = all(part.intent.name in _MAY_LEAD_TO_RECALL for part in parts)
        if not parts or (whole.intent.name == "recall" and is_vague):
            return [whole]
        return [*map(self._in_full, parts)]

    def _in_full(self, part: Part) -> Part:
        """The part, read again with its other clauses if its main one left a doubt."""
        whole = self._read(part.text)
        if whole.mood == "supposition" and part.mood != "refusal":
            part = replace(part, mood=whole.mood)
        if part.intent.action and found("no_longer", part.text):
            return replace(part, mood="refusal")
        if whole.intent.name == "forget" and part.intent.name == "forget_everything":
            return whole  # another clause spares something
        is_clearer = part.score < min(whole.score, SURE_ALONE) and whole.intent.name not in ASIDES
        return whole if is_clearer else part

    def _belong_together(self, first: Part, second: Part) -> bool:
        subjects = [self.slots.of(p.text).named or wish_in(p.text).kinds for p in (first, second)]
        if gives_a_detail(second.text, first.intent) and not second.intent.action:
            return True
        if "address" in first.intent.fields and found("after_address", second.text) == second.text:
            return True
        if second.intent.name.startswith("forget") and not first.intent.tool:
            return not has("question", first.text)  # it may say what is to be forgotten
        if all(subjects) and subjects[0] != subjects[1]:
            return False
        if first.intent is second.intent or first.intent.name == second.intent.instead:
            return not first.intent.is_policy and "refusal" not in (first.mood, second.mood)
        names = {first.intent.name, second.intent.name}
        return "complaint" in names and "faulty" in (*first.intent.fields, *second.intent.fields)

    def _read(self, text: str) -> Part:
        """The best intent that is possible, or `UNKNOWN` if it falls short of its `sure_from`."""
        slots, mood = self.slots.of(text), mood_of(text)
        scores = self.classifier.scores(text)
        for name in ("forget_everything", *self._supported(slots, mood)):
            scores[name] += SUPPORT
        possible = [name for name in scores if _is_possible(self.intents[name], slots)]
        intent = self.intents[max(possible, key=lambda name: scores[name])]
        score = scores[intent.name]
        caution = BY_WORDING_ALONE if self.classifier.meaning(text) is None else 0
        if score < intent.sure_from + caution and self._shared(intent, scores) >= SURE_TOGETHER:
            score = intent.sure_from + caution
        if score < intent.sure_from + caution or intent is UNKNOWN:
            intent, score = UNKNOWN, 0
        if own := self._shops_own(text, by_meaning=intent.name in _FOR_STAFF):
            intent, score = own, 1
        if intent.name in _MAY_BE_OF_CONTENTS and _asks_of_a_variant(slots):
            intent, score = self.intents["goods"], 1
        if mood == "question" and intent.name in _MAY_BE_OF_CONTENTS and _asks_of_contents(text):
            intent, score = self.intents["made_of"], 1
        if intent.name == "forget" and _means_everything(slots):
            intent = self.intents["forget_everything"]
        return Part(text, mood_of(text, intent.cue), intent, score)

    def _shared(self, intent: Intent, scores: dict[str, float]) -> float:
        """The score of all the intents that only look up what this one does, which split it."""
        if intent.looks_up is None:
            return 0
        alike = [name for name in scores if self.intents[name].looks_up == intent.looks_up]
        return sum(max(scores[name], 0) for name in alike)

    def _supported(self, slots: Slots, mood: Mood) -> list[str]:
        """The intents that the customer's orders, or what is remembered of them, speak for."""
        if asks_to_forget(slots.text):
            return ["forget", "forget"]
        if has("small_talk", slots.text):
            return ["greeting", "thanks", "goodbye", "agreement"]
        if mood == "question" and slots.asks_of_self and slots.remembered:
            is_plain = has("recollect", slots.text) or not slots.orders
            return ["recall", "recall"] if is_plain else ["recall"]
        if found("parcel", slots.text) and not slots.numbers:
            return ["track"]
        if found("chasing", slots.text) and not slots.named:
            return ["chase", "chase"]
        if mood == "question":
            return ["goods", "made_of"] if _asks_of_goods(slots) else []
        if slots.named:
            faults = ["complaint"] if found("faulty", slots.text) else []
            actions = [name for name, one in self.intents.items() if one.action and one.cue]
            return [*faults, *actions, "request"]
        return ["state"] if slots.states_a_fact else []

    def _shops_own(self, text: str, *, by_meaning: bool) -> Intent | None:
        """The action with no phrases whose title is said, or whose description is meant."""
        for intent in self.intents.values():
            if any(terms(title) and {*terms(title)} <= {*terms(text)} for title in intent.titles):
                return intent
            if by_meaning and intent.about:
                ours, theirs = map(self.classifier.meaning, (text, intent.about))
                if ours is not None and theirs is not None and ours @ theirs >= SAME_MEANING:
                    return intent
        return None


def _is_possible(intent: Intent, slots: Slots) -> bool:
    """What changes or erases something is never chosen unless its word is said."""
    if intent.name == "forget":
        return asks_to_forget(slots.text)
    if intent.unless and pattern(intent.unless).search(slots.text[:1000]):
        return False
    if intent.tool == "track_shipment" and found("not_yet_bought", slots.message):
        return False
    return not intent.cue or bool(pattern(intent.cue).search(slots.text[:1000]))


def _asks_of_goods(slots: Slots) -> bool:
    is_theirs = has("business", slots.text) or has("me", slots.text)
    return not is_theirs and bool(wish_in(slots.text).kinds or options_in(slots.text))


def _asks_of_a_variant(slots: Slots) -> bool:
    """Whether it is no more than "and in large?", after a reply about a product."""
    is_short = found("follows_up", slots.text) and len(terms(slots.text)) <= 3
    return bool(is_short and options_in(slots.text) and product_in_focus(slots))


def _asks_of_contents(text: str) -> bool:
    has_in = any(not is_worn(name) for name in substances_in(found("has_in", text) or ""))
    return (has_in or bool(found("suits", text))) and not has("recollect", text)


def _means_everything(slots: Slots) -> bool:
    return has("everything", slots.text) and slots.person == SELF and not slots.names_a_fact


def _stands_alone(clause: Part) -> bool:
    if clause.intent.name in ASIDES or found("but_keep", clause.text) == clause.text:
        return False
    if found("mere_reason", clause.text):
        return False
    asks, words = clause.mood != "statement", [t for t in terms(clause.text) if t.isalpha()]
    if clause.intent is UNKNOWN:
        return asks and len(words) > 1
    if clause.intent.name == "track" and not asks:
        return bool(found("parcel", clause.text))
    return asks or bool(clause.intent.cue) or (clause.score >= SURE_ALONE and len(words) > 1)
