"""The responder as a chat model: it calls the same tools, and answers from templates."""

import re
from dataclasses import asdict
from typing import Any
from uuid import uuid4

from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import PrivateAttr

from regulars.agent.briefing import Briefing
from regulars.agent.models import BUILT_IN
from regulars.agent.notices import notice
from regulars.agent.responder.intents import DATA, INTENTS, Intent, Matcher
from regulars.agent.responder.slots import AWAITS, CUES, Slots, parsed
from regulars.memory.embedder import Embedder
from regulars.memory.excerpts import Excerpt
from regulars.memory.lexicon import ATTRIBUTES, asks_to_forget, has, person_label
from regulars.memory.lookup import look_up
from regulars.memory.messages import rounds
from regulars.memory.records import SELF, Episode, Fact, Thought
from regulars.memory.resources import templates
from regulars.memory.secrets import MASK
from regulars.memory.words import Language, terms

BONUS = 0.3

_REPLIES = templates(DATA / "replies")


class Responder(BaseChatModel):
    """A language model reads the briefing in its prompt. This one is handed it as `briefing`."""

    _embedder: Embedder | None = PrivateAttr()
    _matcher: Matcher = PrivateAttr()

    def __init__(self, embedder: Embedder | None) -> None:
        super().__init__()
        self._embedder = embedder
        self._matcher = Matcher(embedder)

    @property
    def _llm_type(self) -> str:
        return BUILT_IN

    def _get_invocation_params(
        self, stop: list[str] | None = None, **options: Any
    ) -> dict[str, Any]:
        return {"_type": self._llm_type}  # the briefing is no parameter for tracers to copy

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **options: Any,
    ) -> ChatResult:
        briefing: Briefing = options["briefing"]
        slots = Slots(rounds(messages), briefing)  # type: ignore[arg-type]
        results = [message for message in slots.rounds[-1] if isinstance(message, ToolMessage)]
        answer = self._report(slots, results) if results else self._begin(slots)
        if options.get("standing_in") and not answer.tool_calls:
            answer.content = f"{_say(slots, 'standing_in')}\n{answer.content}"
        return ChatResult(generations=[ChatGeneration(message=answer)])

    def _begin(self, slots: Slots) -> AIMessage:
        if MASK in slots.message and not slots.states_a_fact:
            return AIMessage(_say(slots, "secret"))
        if slots.proof and slots.unverified_order:
            return _call(INTENTS["verify"], slots, {})
        if slots.briefing.hand_off and slots.briefing.hand_off[0] == "contact_taken":
            return AIMessage(_say(slots, "contact"))
        remembered = self._look_up(slots)
        intent = self._intent(slots, remembered)
        if awaited := _continued(slots, intent):
            return _call(awaited, slots, slots.awaited["args"])
        return _response(intent, slots, remembered)

    def _look_up(self, slots: Slots) -> list[Excerpt]:
        return look_up(slots.message, slots.briefing.found.records, self._embedder)

    def _intent(self, slots: Slots, remembered: list[Excerpt]) -> Intent | None:
        if not slots.message.strip():
            return INTENTS["greeting"]
        scores = self._matcher.scores(slots.message)
        if slots.states_a_fact:
            scores["state"] += BONUS
        asks = slots.asks and not (slots.states_a_fact or slots.order or _asks_how(slots.message))
        if asks and remembered and has("me", slots.message):
            scores["recall"] += BONUS
        if remembered and not slots.briefing.orders and not slots.order:
            scores |= {name: 0 for name, intent in INTENTS.items() if intent.tool in _ORDER_TOOLS}
            scores["recall"] += BONUS * slots.asks
        # What cannot be undone needs its word said.
        scores["forget"] = scores["forget"] + BONUS if asks_to_forget(slots.message) else 0
        for intent in (intent for intent in INTENTS.values() if intent.cue):
            scores[intent.name] += _eagerness(intent, slots)
        best = INTENTS[max(scores, key=lambda name: scores[name])]
        return best if scores[best.name] >= best.sure_from else None

    def _report(self, slots: Slots, results: list[ToolMessage]) -> AIMessage:
        """After a model's own calls, only what ours gave and could be read is told."""
        latest = {result.name or "": parsed(result) for result in results}
        if latest.get("search_knowledge", {}).get("passages") == [] and (
            own := [said for said in self._look_up(slots) if not has("question", said.text)]
        ):
            return AIMessage(_recollection(slots, own))
        told = [
            _say(slots, name, result=found)
            for name, found in latest.items()
            if name in _TOOLS_TOLD and "error" not in found
        ]
        failure = next((found for found in latest.values() if "error" in found), {})
        if told and not failure.get("reason"):
            return AIMessage("\n".join(told))
        why = failure.get("reason") and notice(slots.language, "refusal", reason=failure["reason"])
        words = _say(
            slots, "error", result=failure or {"error": "failed"}, why=why, tools=[*latest]
        )
        unproved = failure.get("error") in ("guest", "no_match") and slots.unverified_order
        awaits = {"intent": "verify", "missing": "proof", "args": {}} if unproved else {}
        return AIMessage("\n".join([*told, words]), response_metadata={AWAITS: awaits})


_ORDER_TOOLS = ("list_orders", "get_order", "track_shipment")
_TOOLS_TOLD = {i.tool for i in INTENTS.values() if not i.cue and i.tool != "hand_off"}
_SAYS_NOTHING = ("agreement", "other", "thanks")


def _response(intent: Intent | None, slots: Slots, remembered: list[Excerpt]) -> AIMessage:
    if slots.briefing.answer.proposals and (intent is None or intent.name in _SAYS_NOTHING):
        return AIMessage(_say(slots, "unconfirmed"))
    if intent is None or intent.name == "other":
        if remembered and slots.asks:
            return AIMessage(_recollection(slots, remembered))
        tells = has("me", slots.message) and not slots.asks
        return AIMessage(_say(slots, "heard" if tells else "unsure"))
    if intent.name == "recall":
        return AIMessage(_recollection(slots, remembered))
    if intent.name == "state" and not (slots.states_a_fact or has("note_this", slots.message)):
        return AIMessage(_say(slots, "heard"))
    if intent.tool is None:
        return AIMessage(_say(slots, intent.name))
    return _call(intent, slots, {})


def _call(intent: Intent, slots: Slots, known: dict[str, str]) -> AIMessage:
    """The tool call, or a question for the first argument that it lacks."""
    filled = {k: getattr(slots, v[1:]) if v[0] == "$" else v for k, v in intent.args.items()}
    args = {name: value for name, value in filled.items() if value is not None} | known
    if intent.cue and not slots.briefing.signed_in:
        return AIMessage(_say(slots, "error", result={"error": "sign_in"}, why=None, tools=[]))
    if missing := next((name for name in intent.needs if name not in args), None):
        orders = [o for o in slots.briefing.orders or () if o.status in intent.statuses][:5]
        offered = [order.id for order in orders] if missing == "order_id" else []
        awaits = {"intent": intent.name, "missing": missing, "args": args, "offered": offered}
        words = _say(slots, f"which_{missing}", intent=intent.name, orders=orders, args=args)
        return AIMessage(words, response_metadata={AWAITS: awaits})
    tool = "list_orders" if intent.tool == "get_order" and not args else intent.tool
    return AIMessage(
        "", tool_calls=[{"name": tool, "args": args, "id": f"call_{uuid4().hex[:16]}"}]
    )


def _continued(slots: Slots, heard: Intent | None) -> Intent | None:
    """The intent that was waiting, if this message gives what it asked for and asks no more."""
    if not slots.awaited or (heard and heard.tool and slots.asks):
        return None
    intent = INTENTS[slots.awaited["intent"]]
    other_change = heard and heard.cue and heard != intent
    given = getattr(slots, intent.args[slots.awaited["missing"]][1:])
    return intent if given and not other_change else None


def _eagerness(change: Intent, slots: Slots) -> float:
    """A change is proposed only when it is asked for in so many words."""
    message = slots.message[:1000]
    wonders = CUES["wonders"].search(message) and not CUES["polite_request"].search(message)
    about_memory = asks_to_forget(message) or (slots.states_a_fact and not slots.order)
    no_orders = slots.briefing.signed_in and not slots.briefing.orders and not slots.order
    if not re.search(change.cue or "", message, re.IGNORECASE | re.ASCII):
        return -1
    if wonders or about_memory or (no_orders and has("problem", message)):
        return -1
    return BONUS if slots.order and not slots.asks else 0


def _asks_how(message: str) -> bool:
    """ "How do I pay?" is about the shop. "How do I usually pay?" is about the customer."""
    return has("how_to", message) and not has("habit", message)


def _recollection(slots: Slots, remembered: list[Excerpt]) -> str:
    asked = set(terms(slots.message))
    records = slots.briefing.found.records
    thoughts = [
        r for r in records if isinstance(r, Thought) and len(asked & set(terms(r.text))) > 1
    ]
    if thoughts and has("when", slots.message):
        return _say(slots, "concluded", thought=thoughts[0].text)
    episodes = [record for record in records if isinstance(record, Episode)]
    if episodes and has("trouble", slots.message):
        matter = max(episodes, key=lambda episode: len(asked & set(terms(episode.text))))
        return _say(slots, "matter", matter=matter)
    answers = dict.fromkeys(_in_words(excerpt, slots) for excerpt in remembered[:3])
    disputed = any(isinstance(p.record, Fact) and p.record.disputed for p in remembered)
    return _say(slots, "recall", answers=list(answers), disputed=disputed)


def _in_words(excerpt: Excerpt, slots: Slots) -> str:
    """The customer's own clause, unless that also holds a value which has been replaced."""
    fact, language = excerpt.record, slots.language
    whose = "" if excerpt.subject == SELF else person_label(excerpt.subject, language)
    known = ATTRIBUTES.get(fact.attribute) if isinstance(fact, Fact) else None
    if isinstance(fact, Fact) and known and not fact.negated and not _reads_well(fact, slots):
        return _say(
            slots, "value", whose=whose, label=_label(known.label, language), value=fact.value
        )
    return _say(slots, "clause", text=excerpt.text)


def _reads_well(fact: Fact, slots: Slots) -> bool:
    facts = (record for record in slots.briefing.found.records if isinstance(record, Fact))
    outdated = {old.quote for other in facts for old in (*other.history, *other.retracted)}
    changed = fact.history or fact.retracted or fact.quote in outdated
    return ATTRIBUTES[fact.attribute].many and not changed


def _label(labels: tuple[str, str], language: Language) -> str:
    return labels[language == "en"]


def _say(slots: Slots, reply: str, **values: Any) -> str:
    briefing = slots.briefing
    matters = [r for r in briefing.found.always if isinstance(r, Episode) and r.open]
    shared = {
        "profile": asdict(briefing.profile),
        "open_matter": matters[-1] if matters and len(slots.rounds) == 1 else None,
        "slots": slots,
    }
    module = _REPLIES.get_template(f"{slots.language}.jinja").make_module(shared)
    return str(getattr(module, reply)(**values)).strip()
