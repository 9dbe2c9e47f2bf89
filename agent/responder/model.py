"""The responder as a chat model: it calls the same tools, and answers from templates."""

from typing import Any

from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import PrivateAttr

from regulars.agent.briefing import Briefing
from regulars.agent.llm.choose import BUILT_IN
from regulars.agent.prompting.notices import notice
from regulars.agent.responder.calls import (
    BONUS,
    call_for,
    calling,
    continued,
    eagerness,
    invoice_details,
)
from regulars.agent.responder.intents import INTENTS, Intent, Matcher
from regulars.agent.responder.slots import AWAITS, CUES, Slots, parsed
from regulars.agent.responder.wording import recollection, say
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.language.lexicon import asks_to_forget, has
from regulars.memory.language.masking import MASK
from regulars.memory.language.words import references, terms
from regulars.memory.messages import reported, rounds
from regulars.memory.records import SELF, Fact
from regulars.memory.service import Excerpt, look_up

UNSURE = "unsure"
LONGEST_CHOICE = 4


class Responder(BaseChatModel):
    """The built-in responder, as a chat model.

    A language model reads the briefing in its prompt. This one is handed it as `briefing`.
    """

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
            answer.content = f"{say(slots, 'standing_in')}\n{answer.content}"
        return ChatResult(generations=[ChatGeneration(message=answer)])

    def _begin(self, slots: Slots) -> AIMessage:
        """A question of the FAQ gets its row, beside whatever else it needs done."""
        answer = self._by_its_words(slots)
        if not slots.briefing.in_faq or MASK in slots.message:
            return answer
        has_orders = bool(slots.briefing.orders)
        done = [
            c
            for c in answer.tool_calls
            if c["name"] in _NEVER_ONLY_QUOTED or (has_orders and c["name"] in _ORDER_TOOLS)
        ]
        looked_up = call_for(INTENTS["policy"], slots, {}).tool_calls
        return AIMessage("", tool_calls=[*looked_up, *done])

    def _by_its_words(self, slots: Slots) -> AIMessage:
        if plain_case := invoice_details(slots) or _without_matching(slots):
            return plain_case
        remembered = self._look_up(slots)
        intent = self._intent(slots, remembered)
        if awaited := continued(slots, intent):
            return call_for(awaited, slots, slots.awaited["args"])
        if slots.asks_of_goods and (intent is None or intent.name in _MAY_BE_OF_GOODS):
            return call_for(INTENTS["recommend"], slots, {"in_stock": False})
        return _response(intent, slots, remembered)

    def _look_up(self, slots: Slots) -> list[Excerpt]:
        return look_up(slots.message, slots.briefing.memory.found.records, self._embedder)

    def _intent(self, slots: Slots, remembered: list[Excerpt]) -> Intent | None:
        if not slots.message.strip():
            return INTENTS["greeting"]
        if sure := [intent for intent in INTENTS.values() if intent.is_surely_in(slots.message)]:
            return sure[0]
        scores = self._matcher.scores(slots.message)
        complains = has("problem", slots.message) and scores["complaint"] > 0.2
        scores["complaint" if complains else "state"] += BONUS * slots.states_a_fact
        asks = slots.asks and not (slots.states_a_fact or slots.order or _asks_how(slots.message))
        if asks and remembered and has("me", slots.message):
            scores["recall"] += BONUS
        if remembered and not slots.briefing.orders and not slots.order:
            scores |= {name: 0 for name, intent in INTENTS.items() if intent.tool in _ORDER_TOOLS}
            scores["recall"] += BONUS * slots.asks
        # What cannot be undone needs its word said.
        forgets = asks_to_forget(slots.message)
        scores["forget"] = max(scores["forget"], scores["recall"]) + BONUS if forgets else 0
        whole = forgets and has("everything", slots.message)
        whole &= slots.person == SELF and not slots.names_a_fact
        scores["forget_everything"] = scores["forget"] + BONUS if whole else 0
        for intent in INTENTS.values():
            scores[intent.name] += eagerness(slots) if intent.cue else 0
            scores[intent.name] -= 2 * intent.is_ruled_out_by(slots.message)
        best = INTENTS[max(scores, key=lambda name: scores[name])]
        return best if scores[best.name] >= best.sure_from else None

    def _report(self, slots: Slots, results: list[ToolMessage]) -> AIMessage:
        """Put the tools' results into words.

        After a model's own calls, only what ours gave and could be read is told.
        """
        latest = {result.name or "": parsed(result) for result in results}
        goods = latest.get("search_products", {})
        if slots.asks_of_goods and goods.get("products") == [] and "left_out" not in goods:
            if "search_knowledge" not in latest:  # it may be the price of a service
                return call_for(INTENTS["policy"], slots, {})
            answered = latest["search_knowledge"].get("passages")
            del latest["search_products" if answered else "search_knowledge"]
        if latest.get("search_knowledge", {}).get("passages") == [] and (
            own := [said for said in self._look_up(slots) if _is_about_them(said, slots)]
        ):
            return AIMessage(recollection(slots, own))
        told = [
            say(slots, name, result=found)
            for name, found in latest.items()
            if name in _TOOLS_TOLD and "error" not in found
        ]
        failure = next((found for found in latest.values() if "error" in found), {})
        if told and not failure.get("reason"):
            awaits = {"intent": "add_contact", "missing": "summary", "args": {}}
            unreachable = "needs_contact" in latest.get("create_ticket", {})
            return AIMessage(
                "\n".join(told), response_metadata={AWAITS: awaits} if unreachable else {}
            )
        why = next(
            (words[slots.language] for words in reversed(reported(results, "refused"))), None
        )
        words = say(slots, "error", result=failure or {"error": "failed"}, why=why, tools=[*latest])
        unproved = failure.get("error") in ("guest", "no_match") and slots.unverified_order
        awaits = {"intent": "verify", "missing": "proof", "args": {}} if unproved else {}
        if "request_invoice" in latest and failure.get("error") in _LACKS_A_DETAIL:
            calls = [c for m in slots.rounds[-1] if isinstance(m, AIMessage) for c in m.tool_calls]
            awaits = {"intent": "invoice", "args": calls[-1]["args"]}
        return AIMessage("\n".join([*told, words]), response_metadata={AWAITS: awaits})


_ORDER_TOOLS = ("list_orders", "get_order", "track_shipment")
_NEVER_ONLY_QUOTED = {"hand_off", "manage_memory", *(i.tool for i in INTENTS.values() if i.cue)}
_TOOLS_TOLD = {i.tool for i in INTENTS.values() if not i.cue and i.tool != "hand_off"}
_MAY_BE_OF_GOODS = ("recommend", "policy", "other", "recall", "order", "orders", "track", "state")
_LACKS_A_DETAIL = ("missing", "bad_tax_number", "bad_email")
_SAYS_NOTHING = ("agreement", "other", "thanks")


def _without_matching(slots: Slots) -> AIMessage | None:
    """What the conversation so far settles, whatever the wording."""
    if slots.message.strip("。. ") == "确认" and not slots.awaited:
        return AIMessage(notice("zh", "nothing_pending"))
    if MASK in slots.message and not slots.states_a_fact:
        return AIMessage(say(slots, "secret"))
    if len(slots.rounds) > 1 and reported(slots.rounds[-2], "unsure") and _may_choose(slots):
        return calling([("forget", {"what": slots.message})])
    if slots.asks_for_news and not INTENTS["person"].is_surely_in(slots.message):
        return call_for(INTENTS["my_tickets"], slots, {})
    if slots.proof and slots.unverified_order and slots.awaited.get("intent") != "add_contact":
        return call_for(INTENTS["verify"], slots, {})
    if slots.briefing.hand_off and slots.briefing.hand_off[0] == "contact_taken" and not slots.asks:
        return AIMessage(say(slots, "contact"))
    if slots.briefing.answer.dropped and CUES["near_yes"].search(slots.message[:40]):
        earlier = [m for m in slots.rounds[-2:][0] if isinstance(m, AIMessage) and m.tool_calls]
        if earlier and len(terms(slots.message)) <= 2:
            return calling((call["name"], call["args"]) for call in earlier[-1].tool_calls)
    return None


def _may_choose(slots: Slots) -> bool:
    """Whether the message could say which of the memories just listed is to be forgotten."""
    refuses = has("declines", slots.message) or has("keep", slots.message)
    is_brief = len(terms(slots.message)) <= LONGEST_CHOICE
    return is_brief and not (refuses or slots.asks or has("request", slots.message))


def _response(intent: Intent | None, slots: Slots, remembered: list[Excerpt]) -> AIMessage:
    if slots.briefing.answer.dropped and (intent is None or intent.name in _SAYS_NOTHING):
        return AIMessage(say(slots, "unconfirmed"))
    if intent is None or intent.name == "other":
        if remembered and slots.asks:
            return AIMessage(recollection(slots, remembered))
        tells = has("me", slots.message) and not slots.asks
        return AIMessage(
            say(slots, "heard" if tells else UNSURE),
            response_metadata={} if tells else {UNSURE: True},
        )
    if intent.name == "recall":
        return AIMessage(recollection(slots, remembered))
    if intent.name == "state" and not (slots.states_a_fact or has("note_this", slots.message)):
        return AIMessage(say(slots, "heard"))
    if intent.tool is None:
        return AIMessage(say(slots, intent.name))
    return call_for(intent, slots, {})


def _is_about_them(said: Excerpt, slots: Slots) -> bool:
    """Whether the excerpt says something of the customer.

    An earlier question or request is no answer to a question on the shop.
    """
    request = has("question", said.text) or references(said.text) or has("how_to", said.text)
    return isinstance(said.record, Fact) or (has("me", slots.message) and not request)


def _asks_how(message: str) -> bool:
    """Whether it asks how something is done here.

    "How do I pay?" is about the shop. "How do I usually pay?" is about the customer.
    """
    return has("how_to", message) and not has("habit", message)
