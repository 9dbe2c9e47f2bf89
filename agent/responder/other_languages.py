"""Serving a conversation in a language that the responder cannot read, such as German.

It reads a bare yes or no and, by the embedder, a complaint or a request for a person. Anything else
it offers to pass on. Its messages must be in sections that every language has.
"""

from functools import cache

from regulars.agent.responder.classifier import Classifier, words_of
from regulars.agent.responder.intents import INTENTS, UNKNOWN, examples_in
from regulars.agent.responder.parts import Part
from regulars.agent.responder.planning import Step
from regulars.agent.responder.replies import Reply, offer_staff, say
from regulars.agent.responder.replies.memories import memory_managed
from regulars.agent.responder.slots import AWAITS, CONTACT, PASS_ON, Slots
from regulars.agent.responder.understanding import SMALL_TALK, IntentReader
from regulars.agent.situations.hand_off import took_contact_details
from regulars.llm.messages import text_of
from regulars.llm.tool_results import ToolResult, results_in
from regulars.shop.tickets.hand_offs import has_contact
from regulars.text.locales import Chosen, Language, shipped
from regulars.text.locales.codes import base_of
from regulars.text.locales.detection import language_of
from regulars.text.locales.files import WORD_LIST_CODES
from regulars.text.locales.languages import Languages
from regulars.text.yes_no import bare_answer, is_bare_answer
from regulars.tools.privacy import PrivacyResult
from regulars.tools.tickets import TicketResult

WANTS_STAFF_SCORE = 0.25
"""Scores are low in a language that has no examples, since only its meaning counts."""


def wants_staff(reader: IntentReader) -> str | None:
    """Return "person" or "complaint" if a message in another language means that."""
    text = reader.slots.text
    is_foreign = len(text.split()) > 2 and not any(_is_worded_in(text, c) for c in WORD_LIST_CODES)
    if (reader.slots.is_readable and not is_foreign) or not reader.classifier.knows_meaning:
        return None
    scores = reader.classifier.scores(text)
    best = max(scores, key=lambda name: scores[name])
    return best if best in ("person", "complaint") and scores[best] >= WANTS_STAFF_SCORE else None


def language_by_wording(slots: Slots, languages: Languages) -> Language | None:
    """Return the language of the example phrases that a message is worded like, if there is one.

    Most of its words must be in them, and it must be understood with no embedder, which knows
    other languages too. Anybody may say "hi", so small talk overrules only a guess from itself.
    """
    if slots.awaited and is_bare_answer(slots.text, slots.language):
        return None
    for code in WORD_LIST_CODES:
        if not (shipped(code).has_spaces or slots.language.has_spaces):
            continue  # Japanese shares too many words with Chinese
        if _is_worded_in(slots.text, code):
            parts = IntentReader(Classifier(None), INTENTS, slots).parts(slots.text)
            intents = {part.intent.name for part in parts}
            was_guessed = language_of(slots.text) == base_of(slots.language.code)
            if UNKNOWN.name not in intents and (was_guessed or intents - {*SMALL_TALK}):
                return languages.get(code)
    return None


def step_without_reading(slots: Slots) -> Step:
    """Return the step for a message: a ticket if it accepts our offer of one, or else the offer."""
    text, language = slots.text, slots.language
    part = Part(text, "statement", INTENTS["pass_on"])
    if CONTACT in slots.awaited and has_contact(text):
        return Step(part, [("create_ticket", {"summary": text, "category": "question"})])
    if took_contact_details(slots.briefing):
        return Step(part, reply=Reply())  # a note thanks them
    answers_the_offer = PASS_ON in slots.awaited and not slots.briefing.settlement.proposals
    if not (answers_the_offer and is_bare_answer(text, language)):
        return _cannot_help(slots)
    if bare_answer(text, language) is False:
        return Step(part, reply=say("action.declined"))
    words = _unanswered_words(slots)
    order_id = slots.for_text(words).own_order
    args = {"summary": words, "category": "question"} | ({"order_id": order_id} if order_id else {})
    return Step(part, [("create_ticket", args)])


def report_without_reading(slots: Slots, *, were_own_calls: bool) -> list[Step]:
    """Report what the round's tools changed or refused. What they looked up cannot be worded."""
    part = Part(slots.text, "statement", INTENTS["pass_on"])
    results = results_in(slots.rounds[-1], ToolResult)
    steps = [
        Step(part, reply=_report(r, slots), awaits=CONTACT if "needs_contact" in r.data else None)
        for r in results
    ]
    staff_have_it = any(isinstance(r, TicketResult) and not r.error for r in results)
    is_served = were_own_calls and not any(result.error for result in results)
    return steps if staff_have_it or is_served else [*steps, _cannot_help(slots)]


def _report(result: ToolResult, slots: Slots) -> Reply | None:
    if result.refused:
        return Reply(Chosen(result.refused[0]))
    if isinstance(result, PrivacyResult):
        return memory_managed(result.data, slots)
    if not isinstance(result, TicketResult) or result.error:
        return None
    if result.handed_off or result.left_for_staff:
        return Reply()  # the closing reports it
    key = "notice.contact_taken" if CONTACT in slots.awaited else "notice.passed_on"
    request = say("notice.leave_contact") if "needs_contact" in result.data else None
    return Reply(say(key, ticket=result.data["ticket_id"]), request)


def _cannot_help(slots: Slots) -> Step:
    return Step(Part(slots.text, "statement"), reply=offer_staff("notice.cannot_help"))


def _unanswered_words(slots: Slots) -> str:
    """Return the latest messages that got only our offer, or else all of the conversation's."""
    texts: list[str] = []
    for round_ in reversed(slots.rounds[:-1]):
        if PASS_ON not in round_[-1].response_metadata.get(AWAITS, ()):
            break
        if not is_bare_answer(text_of(round_[0]), slots.language):
            texts.insert(0, text_of(round_[0]))
    return "\n".join(texts) or slots.ticket_summary


def _is_worded_in(text: str, code: str) -> bool:
    words = [word for word in words_of(text) if word.isalpha()]
    return sum(word in _vocabulary(code) for word in words) > len(words) / 2


@cache
def _vocabulary(code: str) -> set[str]:
    return {word for phrase in examples_in(code) for word in words_of(phrase)}
