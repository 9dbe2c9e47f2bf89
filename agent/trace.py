"""What is kept with a reply: what was recalled, which tools ran, and the cards that it showed.

It holds ids and the shop's data, and none of the customer's words, so forgetting need not reach it.
"""

import re
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.metadata import ANSWERED_BY, PENDING
from regulars.agent.responder.reporting import UNSURE
from regulars.agent.responder.slots import AWAITS
from regulars.llm.messages import rounds, text_of
from regulars.llm.tool_results import ToolResult, result_of, results_in
from regulars.memory.forgetting.requests import (
    OTHER_BUSINESS,
    REQUEST,
    THIS_MESSAGE,
    ForgetRequest,
    places_of,
    words_that_ask,
)
from regulars.memory.tools.results import ForgetResult, MemorySearchResult, trace_of_request
from regulars.memory.wordlists.lexicon import has
from regulars.shop.actions.kinds.forgetting import FORGETTING_KINDS
from regulars.shop.reply_stats import ReplyKind
from regulars.text.words import mentions, normalize_text, terms
from regulars.tools.knowledge import PagesResult
from regulars.tools.orders import OrderResult
from regulars.tools.products import ProductsResult
from regulars.tools.tickets import TicketResult

CARDS_SHOWN = 5

_CARD = ("order_id", "status", "placed", "items", "total", "parcels", "data_as_of")
_ONLY_A_QUESTION = re.compile(r"(?:[^.。?？]{0,30}[.。!！])?(?:[^.。?？]++[?？])++\s*")
_DOES_NOT_KNOW = re.compile(
    r"\bI(?: do(?:n['’]t| not) (?:know|have (?:any |that |enough )?(?:information|details))"
    r"|(?:['’]m| am) not sure| (?:could|can)(?:n?['’]t| ?not) find (?:any|that|an answer))"
    r"|我(?:这边)?(?:也|还|暂时)?(?:不(?:太)?(?:知道|清楚|确定)|[无不][法能]确[定认])"
    r"|没有[查找]到(?:相关|这方面|有关)"
)


def trace_of(round_: Sequence[AnyMessage], briefing: Briefing | None) -> dict[str, Any]:
    reply = round_[-1]
    results = [message for message in round_ if isinstance(message, ToolMessage)]
    searches = results_in(round_, PagesResult)
    sources = list(dict.fromkeys(one["source"] for found in searches for one in found.passages))
    trace: dict[str, Any] = {
        "model": reply.response_metadata.get(ANSWERED_BY),
        "recalled": [record.id for record in briefing.memory.shown] if briefing else [],
        "tools": [{"name": m.name, "error": result_of(m).error} for m in results],
        "orders": _order_cards(round_)[:CARDS_SHOWN],
        "products": _product_cards(round_)[:CARDS_SHOWN],
        "sources": [source for source in sources if source in text_of(reply)] or sources[:1],
        "unanswered": bool(searches and not sources) or _gives_up(reply),
    } | _of_forgetting(round_, briefing)
    request = trace.get(REQUEST)
    found_nothing = request and not (request["keys"] or request["is_a_yes"])
    if found_nothing and any(map(_is_other_business, results)):
        trace[OTHER_BUSINESS] = True
    return trace


def _order_cards(round_: Sequence[AnyMessage]) -> list[dict[str, Any]]:
    """A card for each order that was looked up by itself, or else for each that was listed."""
    results = [result for result in results_in(round_, OrderResult) if not result.error]
    single = [result for result in results if not result.is_a_list]
    orders = {order["order_id"]: order for result in single or results for order in result.orders}
    return [{key: order[key] for key in _CARD if key in order} for order in orders.values()]


def _product_cards(round_: Sequence[AnyMessage]) -> list[dict[str, Any]]:
    """A card for each product that a tool gave and the reply names."""
    results = results_in(round_, ProductsResult)
    cards = {card["name"]: card for result in results for card in result.product_cards}
    return [cards[name] for name in products_named_in(text_of(round_[-1]), [*cards])]


def _is_other_business(message: ToolMessage) -> bool:
    """Whether a tool ran for anything but finding and forgetting memories."""
    is_of_memory = isinstance(result_of(message), ForgetResult | MemorySearchResult)
    return message.status != "error" and not is_of_memory


def _of_forgetting(round_: Sequence[AnyMessage], briefing: Briefing | None) -> dict[str, Any]:
    """The note by which a request to forget, a question about it, or a yes to it is found."""
    if (asked := trace_of_request(round_)) or briefing is None:
        return asked
    answered = [p for p in briefing.settlement.proposals if p.kind in FORGETTING_KINDS]
    keys = [k for p in answered if p.state == "asked" for k in p.arguments.get("memories", ())]
    if not (keys or briefing.settlement.forgot):
        return {}
    said, is_a_yes = text_of(round_[0]), briefing.settlement.complete and not keys
    places = {THIS_MESSAGE: places_of(words_that_ask(said), said)}
    return {REQUEST: ForgetRequest(keys=keys, places=places, is_a_yes=is_a_yes)}


def needed_staff(round_: Sequence[AnyMessage], briefing: Briefing | None) -> bool:
    requested = briefing is not None and any(p.ticket for p in briefing.settlement.proposals)
    passed_on = any(isinstance(r, TicketResult) or r.filed for r in results_in(round_, ToolResult))
    after_staff = briefing is not None and any(e.involves_staff for e in briefing.effects.values())
    return requested or passed_on or after_staff


def kind_of(messages: Sequence[AnyMessage], briefing: Briefing | None) -> ReplyKind:
    """What the newest reply does for the customer."""
    said, *_, reply = rounds(messages)[-1]
    used_a_tool = any(isinstance(message, ToolMessage) for message in rounds(messages)[-1])
    awaited = [question["missing"] for question in reply.response_metadata.get(AWAITS, ())]
    if PENDING in reply.response_metadata or set(awaited) - {"yes"}:
        return "asks"
    if used_a_tool or (briefing and (briefing.settlement.proposals or briefing.settlement.dropped)):
        return "answers"
    if has("small_talk", text_of(said)):
        return "greets"
    # A model's reply that is nothing but a question wants a detail.
    return "asks" if _ONLY_A_QUESTION.fullmatch(text_of(reply).partition("\n\n")[0]) else "answers"


def products_named_in(reply: str, titles: Sequence[str]) -> list[str]:
    """The products that a reply names, in full or by a word of their own, in its order."""
    places = {}
    for title in titles:
        in_full = mentions(reply, title)
        others = {term for other in titles if other != title for term in terms(other)}
        words = [title] if in_full else [term for term in terms(title) if term not in others]
        starts = [
            normalize_text(reply).find(normalize_text(word)) for word in words if len(word) > 1
        ]
        if found := [start for start in starts if start >= 0]:
            places[title] = (words != [title], min(found))
    return sorted(places, key=lambda title: places[title])


def _gives_up(reply: AnyMessage) -> bool:
    """Whether the reply says that it does not know, or offers staff in place of an answer."""
    marks = reply.response_metadata
    offers_staff = any(question["intent"] == "pass_on" for question in marks.get(AWAITS, ()))
    return UNSURE in marks or offers_staff or bool(_DOES_NOT_KNOW.search(text_of(reply)))
