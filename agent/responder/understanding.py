"""Dividing a message into parts, and choosing the intent of each."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from regulars.agent.responder.arguments import gives_a_detail
from regulars.agent.responder.classifier import Classifier, words_of
from regulars.agent.responder.cues import find_cue, pattern
from regulars.agent.responder.intents import INTENTS, UNKNOWN, Intent
from regulars.agent.responder.parts import Mood, Part, clauses_of, mood_of
from regulars.agent.responder.products import options_in
from regulars.agent.responder.slots import Slots
from regulars.memory.records import SELF
from regulars.memory.wordlists.lexicon import MAX_CHARACTERS_SEARCHED, asks_to_forget, has
from regulars.shop.catalog.kinds import parse_query
from regulars.shop.catalog.substances import is_worn, substances_in
from regulars.text.words import terms

EVIDENCE_BONUS = 0.25
"""The bonus to an intent's score when evidence other than the wording supports it."""
MARGIN_WITHOUT_EMBEDDER = 0.05
"""How much higher a score must be when there is no embedder."""
CONFIDENT_CLAUSE_SCORE = 0.5
"""The score from which a clause's intent is trusted without the rest of the message."""
SHARE_OF_ALIKE = 0.5
"""How much of the scores of intents that do much the same goes to the best of them."""
SAME_MEANING = 0.72
"""The similarity from which a text matches an action's description."""
SMALL_TALK = ("greeting", "thanks", "goodbye", "agreement", "preamble")
NON_REQUESTS = (*SMALL_TALK, "state", "solved")
"""The intents of clauses that ask for nothing."""
_READ_AN_ORDER = [name for name, intent in INTENTS.items() if intent.reads_an_order]
_ALIKE = _READ_AN_ORDER, SMALL_TALK, ("exchange", "items")
_VAGUE = ("recall", "other", "enquiry", "recommend", "goods", "request", "state")
"""The intents that give way to a question about a product's contents, or to a whole "recall"."""
_FOR_STAFF = ("other", "request", "complaint", "enquiry", "for_staff")
"""The intents that give way when the text means the same as a custom action's description."""


@dataclass(frozen=True)
class IntentReader:
    """Finds the intents in a customer's message."""

    classifier: Classifier
    intents: Mapping[str, Intent]
    slots: Slots
    """The slots of the message that is being read. `for_text` gives those of one clause."""

    def parts(self, message: str) -> list[Part]:
        """Split a message into one part per request. Other clauses join the part before them."""
        parts: list[Part] = []
        leading_text = ""
        for clause in map(self._classify, clauses_of(message)):
            if parts and (not _stands_alone(clause) or self._belong_together(parts[-1], clause)):
                # A clause that asks for a change gives its intent to the merged part.
                changes_something = clause.intent.action or clause.intent.name.startswith("forget")
                replaces_intent = changes_something and not parts[-1].intent.action
                main_clause = clause if replaces_intent and _stands_alone(clause) else parts[-1]
                parts[-1] = replace(main_clause, text=parts[-1].text + clause.text)
            elif _stands_alone(clause):
                parts.append(replace(clause, text=leading_text + clause.text))
                leading_text = ""
            else:
                leading_text += clause.text
        whole = self._classify(message)
        may_be_recall = all(part.intent.name in _VAGUE for part in parts)
        if not parts or (whole.intent.name == "recall" and may_be_recall):
            return [whole]
        return [*map(self._reclassify, parts)]

    def _reclassify(self, part: Part) -> Part:
        """Classify a part again with all its clauses, in case its main clause was misleading."""
        whole = self._classify(part.text)
        if whole.mood == "supposition" and part.mood != "refusal":
            part = replace(part, mood=whole.mood)
        if part.intent.action and find_cue("no_longer", part.text):
            return replace(part, mood="refusal")
        is_narrowed = whole.intent.name == "forget" and part.intent.name == "forget_everything"
        if is_narrowed or not _is_possible(part.intent, self.slots.for_text(part.text)):
            return whole  # as in "forget everything, but keep my address"
        is_clearer = part.score < min(whole.score, CONFIDENT_CLAUSE_SCORE)
        return whole if is_clearer and whole.intent.name not in NON_REQUESTS else part

    def _belong_together(self, first: Part, second: Part) -> bool:
        """Whether two neighbouring clauses make one request."""
        subjects = [
            self.slots.for_text(p.text).named_orders or parse_query(p.text).kinds
            for p in (first, second)
        ]
        if gives_a_detail(second.text, first.intent) and not second.intent.action:
            return True
        if "address" in first.intent.fields and _is_wholly("after_address", second.text):
            return True
        calls_no_tool = first.intent is UNKNOWN or not first.intent.tool
        if second.intent.name.startswith("forget") and calls_no_tool:
            # The first clause may be the thing to forget: "I live in Leeds. Forget that."
            return not has("question", first.text)
        if all(subjects) and subjects[0] != subjects[1]:
            return False
        is_alternative = first.intent.name == second.intent.instead  # "cancel" and "return"
        if first.intent is second.intent or is_alternative:
            # Each question about policy needs its own search, and "don't" applies to one clause.
            return not (first.intent.is_policy_question or "refusal" in (first.mood, second.mood))
        names = {first.intent.name, second.intent.name}
        return "complaint" in names and "faulty" in (*first.intent.fields, *second.intent.fields)

    def _classify(self, text: str) -> Part:
        """Return the text as a part with its best possible intent.

        The intent is `UNKNOWN` if its score is below its `sure_from`.
        """
        slots, mood = self.slots.for_text(text), mood_of(text)
        raw_scores = self.classifier.scores(text)
        # `_is_possible` lets "forget_everything" through only with its cue, which is evidence.
        supported = ["forget_everything", *self._supported_intents(slots, mood)]
        scores = {
            name: score + EVIDENCE_BONUS * supported.count(name)
            for name, score in raw_scores.items()
            if _is_possible(self.intents[name], slots)
        }
        intent = self.intents[max(scores, key=lambda name: scores[name])]
        alike = next((group for group in _ALIKE if intent.name in group), ())
        rivals = [name for name in alike if name in scores and name != intent.name]
        others = sum(max(raw_scores[name], 0) for name in rivals)
        score = scores[intent.name] + SHARE_OF_ALIKE * others
        margin = 0 if self.classifier.knows_meaning else MARGIN_WITHOUT_EMBEDDER
        if score < intent.sure_from + margin or intent is UNKNOWN:
            intent, score = UNKNOWN, 0
        if custom_action := self._custom_action(text, by_meaning=intent.name in _FOR_STAFF):
            intent, score = custom_action, 1
        if mood == "question" and intent.name in _VAGUE and _asks_about_contents(text):
            intent, score = self.intents["made_of"], 1
        if intent.name == "forget" and _means_everything(slots):
            intent = self.intents["forget_everything"]
        return Part(text, mood_of(text, intent.cue), intent, score)

    def _supported_intents(self, slots: Slots, mood: Mood) -> list[str]:
        """Return the intents that cues, the customer's orders or their memories support.

        An intent that is listed twice gets the bonus twice.
        """
        if asks_to_forget(slots.text):
            return ["forget", "forget"]
        is_in_another_script = any(map(str.isalpha, slots.text)) and not words_of(slots.text)
        if has("small_talk", slots.text) and not is_in_another_script:
            return ["greeting", "thanks", "goodbye", "agreement"]
        if mood == "question" and slots.asks_about_self:
            looks_back = has("recollect", slots.text) or has("habit", slots.text)
            if slots.matching_memories and (looks_back or not slots.orders):
                return ["recall", "recall"]
            if has("recollect", slots.text) or (slots.matching_memories and not slots.named_orders):
                return ["recall"]
        if mood == "question":
            return _supported_questions(slots)
        faults = ["complaint"] if find_cue("faulty", slots.text) else []
        if slots.named_orders:
            return [*faults, *(name for name, one in self.intents.items() if one.action), "request"]
        return ["state"] if slots.states_a_fact else faults

    def _custom_action(self, text: str, *, by_meaning: bool) -> Intent | None:
        """Return the shop's custom action whose title, or else description, the text matches.

        Only custom actions have a `title` and a `description`, in place of example phrases.
        """
        for intent in self.intents.values():
            titles = intent.title.values()
            if any(terms(title) and {*terms(title)} <= {*terms(text)} for title in titles):
                return intent
            description = intent.description if by_meaning else None
            if description and self.classifier.similarity(text, description) >= SAME_MEANING:
                return intent
        return None


def _is_possible(intent: Intent, slots: Slots) -> bool:
    """Whether the text allows the intent. One that changes or erases something needs its cue."""
    if intent.name == "forget":
        return asks_to_forget(slots.text)
    if intent.name == "state" and has("question", slots.text):
        return False
    if intent.name == "thanks" and find_cue("polite", slots.text) and clauses_of(slots.text)[1:]:
        return has("small_talk", slots.text)
    if intent.unless and pattern(intent.unless).search(slots.text[:MAX_CHARACTERS_SEARCHED]):
        return False
    return not intent.cue or bool(pattern(intent.cue).search(slots.text[:MAX_CHARACTERS_SEARCHED]))


def _supported_questions(slots: Slots) -> list[str]:
    """Return the intents that are likely for a question, by whose goods it mentions."""
    if has("business", slots.text) or has("me", slots.text) or slots.order_numbers:
        of_an_order = ["track", "dispatch", "order"] if slots.named_orders else []
        return [*of_an_order, "my_change"] if slots.changed_order else of_an_order
    names_goods = parse_query(slots.text).kinds or options_in(slots.text) or slots.named_orders
    return ["goods", "made_of", "enquiry"] if names_goods else []


def _asks_about_contents(text: str) -> bool:
    """Whether the text asks what a product contains, or whom it suits."""
    contents_asked_about = find_cue("has_in", text) or ""  # "does it have nuts" gives " nuts"
    names_an_ingredient = any(not is_worn(name) for name in substances_in(contents_asked_about))
    return (names_an_ingredient or bool(find_cue("suits", text))) and not has("recollect", text)


def _means_everything(slots: Slots) -> bool:
    """Whether a request to forget covers everything, and not one person or one fact."""
    return has("everything", slots.text) and slots.person == SELF and not slots.names_a_fact


def _is_wholly(cue: str, text: str) -> bool:
    """Whether the cue matches the whole text, and not just some of it."""
    return find_cue(cue, text) == text


def _stands_alone(clause: Part) -> bool:
    """Whether a clause is a request of its own, and not small talk, a reason or a detail."""
    if clause.intent.name in NON_REQUESTS or _is_wholly("but_keep", clause.text):
        return False
    if find_cue("mere_reason", clause.text):
        return False
    asks = clause.mood != "statement"
    words = [term for term in terms(clause.text) if term.isalpha()]
    if clause.intent is UNKNOWN:
        return asks and len(words) > 1
    is_clear = len(words) > 1 or clause.intent.is_policy_question
    return asks or bool(clause.intent.cue) or (clause.score >= CONFIDENT_CLAUSE_SCORE and is_clear)
